"""Operators and casts, worked out as far as they can build a name, a path or code."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable

from agentsec_core.effects.powershell.objects import (
    TABLE,
    Items,
    Thing,
    bounded,
    number_of,
    one_of,
    text_of,
    unknown,
    values_of,
)
from agentsec_core.effects.value import COUNTER, EMPTY, UNKNOWN, Value, derived, join
from agentsec_core.limits import MAX_CODE_CHARS, MAX_PATH_CHARS, MAX_PATTERN_SECONDS, MAX_WORDS
from agentsec_core.rulepack.vocabulary import Label

_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "bxor": operator.xor,
    "band": operator.and_,
    "bor": operator.or_,
}
_PLACEHOLDER = re.compile(r"\{(\d{1,4})[^{}]*\}|\{(\{)|\}(\})")
_PLAIN_PATTERN = re.compile(r"(?:[^\\^$.|?*+()\[\]{}]|\\\W)*+")
# Large repeat counts make a pattern slow to compile, which no timeout covers.
_COUNTED = re.compile(r"\{\d*,?\d{2}|\}.*\}")
_TESTS = frozenset(["and", "or", "xor", "is", "isnot", "in", "notin", "contains", "notcontains"])
_FILTERS = frozenset(["eq", "ne", "gt", "ge", "lt", "le", "like", "notlike", "match", "notmatch"])


def binary(name: str, left: Items, right: Items) -> Items:
    if name in _ARITHMETIC and len(left) == 1 and (isinstance(left[0], int) or name not in "+*"):
        a, b = number_of(left), number_of(right)
        return unknown(left, right) if a is None or b is None or abs(a) >> 64 else [_ARITHMETIC[name](a, b)]
    if name in _TESTS:
        return [UNKNOWN]
    if name in _FILTERS:
        # On a list these pick elements, and a file's content is a list of lines.
        return left if len(left) > 1 else [Value(UNKNOWN.text, text_of(left).labels - {Label.TOKEN})]
    return _BINARY[name](left, right) if name in _BINARY else unknown(left, right)


def _add(left: Items, right: Items) -> Items:
    if len(left) != 1:
        return bounded(left + right)
    if isinstance(left[0], Thing) and left[0].kind == TABLE:
        total = Thing(TABLE, derived(values_of(left + right)))
        for table in left + right:
            total.members |= table.members if isinstance(table, Thing) else {}
        return [total]
    return [join([text_of(left), text_of(right)])]


def _repeat(left: Items, right: Items) -> Items:
    text, count = text_of(left), number_of(right)
    fits = count is not None and len(left) == 1 and 0 <= count * (len(text.text) + 1) <= MAX_PATH_CHARS
    return [text.having(text.text * (count or 0))] if fits else unknown(left)


def _range(left: Items, right: Items) -> Items:
    first, last = number_of(left), number_of(right)
    if first is None or last is None:
        return [COUNTER]
    if abs(last - first) >= MAX_WORDS:
        return [COUNTER.labelled(Label.MANY)]
    return list(range(first, last + 1) if first <= last else range(first, last - 1, -1))


def format_text(template: Items, arguments: Items) -> Items:
    text, values = text_of(template), values_of(arguments)
    pieces, end = [], 0
    for match in _PLACEHOLDER.finditer(text.text):
        pieces.append(text.having(text.text[end : match.start()] + (match[2] or match[3] or "")))
        if match[1]:
            pieces.append(values[int(match[1])] if int(match[1]) < len(values) else derived(values))
        end = match.end()
    return [join([*pieces, text.having(text.text[end:])])]


def _pieces(value: Value, pattern: Value) -> list[Value] | None:
    """What lies between the matches of a regular expression."""
    if not pattern.known or len(value.text) > MAX_CODE_CHARS // 16 or len(pattern.text) > 200:
        return None
    if _PLAIN_PATTERN.fullmatch(pattern.text):
        return [value.having(text) for text in re.split(pattern.text, value.text, flags=re.I)]
    if not value.known or _COUNTED.search(pattern.text):
        return None
    import regex  # Slow to load, and only for patterns that could backtrack.

    try:
        compiled = regex.compile(pattern.text, regex.I)
        texts = compiled.split(value.text, timeout=MAX_PATTERN_SECONDS / 10)
    except (regex.error, TimeoutError):
        return None
    return [value.having(text) for text in texts[:: compiled.groups + 1]]


def _replace(left: Items, right: Items) -> Items:
    pattern, new, *_ = [*values_of(right), EMPTY, EMPTY]
    if len(left) > MAX_WORDS // 64 or re.search(r"\$[\d{&]", new.text):
        return unknown(left, right)
    found = [(value, _pieces(value, pattern)) for value in values_of(left)]
    return [interleave(pieces, new) if pieces else derived([value, new]) for value, pieces in found]


def interleave(pieces: list[Value], separator: Value) -> Value:
    return join(pieces, separator.text).labelled(*separator.labels)


def _split(left: Items, right: Items) -> Items:
    pieces = _pieces(text_of(left), text_of(right[:1]))
    return bounded([*pieces]) if pieces and len(left) == 1 else unknown(left)


_BINARY: dict[str, Callable[[Items, Items], Items]] = {
    "+": _add,
    "*": _repeat,
    "..": _range,
    "f": format_text,
    "join": lambda left, right: [interleave(values_of(left), text_of(right))],
    "replace": _replace,
    "split": _split,
    "as": lambda left, right: unary(f"[{text_of(right).text.lower()}]", left),
    "?": lambda _, right: right,
}


def unary(name: str, operand: Items) -> Items:
    if name == "join":
        return [text_of(operand, "")]
    if name == "[string]":
        return [text_of(operand)]
    if name in ("[char]", "[char[]]"):
        return characters(operand)
    if name in ("-", "[int]", "[byte]") and (number := number_of(operand)) is not None:
        return [-number if name == "-" else number]
    if name in ("!", "not", "++", "--", "[bool]"):
        return [UNKNOWN]
    if name == "[void]":
        return []
    return operand if name[0] in "[,+" else unknown(operand)


def characters(items: Items) -> Items:
    """Strings become their characters, and numbers the characters that they disguise."""
    found: Items = []
    for item, value in zip(items, values_of(items), strict=True):
        if isinstance(item, int) and 0 < item < 0xD800:
            found.append(Value(chr(item), frozenset([Label.DECODED] * chr(item).isalnum())))
        else:
            found = bounded([*found, *map(value.having, value.text[: MAX_WORDS + 1])])
    return found


def index(target: Items, positions: Items) -> Items:
    if len(target) == 1 and isinstance(target[0], Thing):
        return target[0].members.get(text_of(positions).text.lower()) or unknown(target)
    text = text_of(target)
    if len(target) == 1 and (not text.known or Label.FOUND in text.labels):
        return target  # It may well stand for a whole list.
    elements = characters([text]) if len(target) == 1 else target
    numbers = [number_of([position]) for position in positions]
    if None in numbers:
        return unknown(target)
    chosen = [elements[at] for at in numbers if at is not None and -len(elements) <= at < len(elements)]
    # A list of one string and the string itself look alike here.
    return one_of([target, chosen]) if len(target) == 1 and numbers in ([0], [-1]) else chosen
