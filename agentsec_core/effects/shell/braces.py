"""Brace expansion: `{a,b}` and `{1..3}`."""

import itertools
import re

from agentsec_core.effects.shell.syntax import Part, Text
from agentsec_core.effects.value import COUNTER, LimitError, Value
from agentsec_core.limits import MAX_WORDS

_OPEN, _COMMA, _CLOSE = (Text(Value(char), False) for char in "{,}")
_MARKS = re.compile(r"([{,}])")
_RANGE = re.compile(r"(-?\d{1,18})\.\.(-?\d{1,18})(?:\.\.-?\d+)?|([A-Za-z])\.\.([A-Za-z])(?:\.\.-?\d+)?")
_MAX_NUMBERS = 8


def expand(parts: list[Part]) -> list[list[Part]]:
    """The words that one word becomes."""
    if not any(isinstance(part, Text) and not part.quoted and "{" in part.value.text for part in parts):
        return [parts]
    tokens: list[Part] = []
    for part in parts:
        if isinstance(part, Text) and not part.quoted:
            pieces = _MARKS.split(part.value.text, MAX_WORDS)
            if len(tokens) + len(pieces) > 2 * MAX_WORDS:
                raise LimitError(f"a word holds more than {MAX_WORDS} braces and commas")
            tokens += [Text(part.value.having(text), False) for text in pieces if text]
        else:
            tokens.append(part)
    done: list[list[Part]] = []
    waiting, work = [tokens], 0
    while waiting:
        word = waiting.pop()
        work += len(word)
        if len(done) + len(waiting) > MAX_WORDS or work > 16 * MAX_WORDS:
            raise LimitError(f"braces expand to more than {MAX_WORDS} words")
        if group := _first_group(word):
            start, end, choices = group
            waiting += [word[:start] + choice + word[end + 1 :] for choice in reversed(choices)]
        else:
            done.append(word)
    return done


def _first_group(word: list[Part]) -> tuple[int, int, list[list[Part]]] | None:
    """The leftmost pair of braces that expands, and its choices."""
    stack: list[list[int]] = []
    best = None
    for index, token in enumerate(word):
        if token == _OPEN:
            stack.append([index])
        elif stack and token == _COMMA:
            stack[-1].append(index)
        elif stack and token == _CLOSE:
            marks = [*stack.pop(), index]
            if (len(marks) > 2 or (index - marks[0] == 2 and _range(word[index - 1]))) and (
                not best or marks[0] < best[0]
            ):
                best = marks
    if best is None:
        return None
    choices = [word[left + 1 : right] for left, right in itertools.pairwise(best)]
    return best[0], best[-1], choices if len(choices) > 1 else _range(choices[0][0])


def _range(part: Part) -> list[list[Part]]:
    match = _RANGE.fullmatch(part.value.text) if isinstance(part, Text) and not part.quoted else None
    if not match:
        return []
    first, last = (int(match[1]), int(match[2])) if match[1] else (ord(match[3]), ord(match[4]))
    codes = range(first, last + 1) if first <= last else range(first, last - 1, -1)
    if not match[1]:
        return [[Text(Value(chr(code)), False)] for code in codes]
    # The middle of a long run of numbers is read once.
    numbers = codes if len(codes) <= _MAX_NUMBERS else [*codes[:3], COUNTER.text, last]
    return [[Text(Value(str(number)), False)] for number in numbers]
