"""How Windows cuts one command line into a program's arguments."""

import re
from collections.abc import Sequence

from agentsec_core.effects.value import Value, join
from agentsec_core.rulepack.vocabulary import HOLE, Label

_TOKEN = re.compile(r'(\\*+)"|\\++|\s++|[^\s"\\]++')
# `"C:\dir\"` is a folder to cmd's own commands and to whoever wrote it; `\"word` is an escaped quote.
_OPENS_WITH_ESCAPE = re.compile(r'(?:[^\\]|\\(?!"))*+\\"\S')
_PROGRAM = re.compile(r"\S*[\\/][^/]*\.(?:exe|bat|cmd|com)", re.IGNORECASE)


def split_arguments(line: Value) -> list[Value]:
    """The arguments, without their quotes. Only those with an unknown part keep the line's labels."""
    escapes = bool(_OPENS_WITH_ESCAPE.match(line.text))
    words: list[list[str]] = []
    quoted, between, closed_at = False, True, -1
    for match in _TOKEN.finditer(line.text):
        text, slashes = match[0], match[1]
        if text[0].isspace() and not quoted:
            between = True
            continue
        if slashes is not None:
            text = slashes[: len(slashes) // 2] if escapes else slashes
            if escapes and len(slashes) % 2:
                text += '"'
            else:
                text += '"' * (match.start() == closed_at and len(words[-1]) > 2)  # `""` within quotes.
                closed_at = match.end() if quoted else -1
                quoted = not quoted
        if between:
            words.append([])
        words[-1].append(text)
        between = False
    return [part_of(line, "".join(word)) for word in words]


def part_of(whole: Value, text: str) -> Value:
    """A stretch of a line, with the labels that can belong to it."""
    return whole.having(text) if HOLE in text else Value(text, whole.labels & {Label.FOUND})


def command_line(words: Sequence[Value]) -> Value:
    """The text that `cmd /c` runs, given its arguments. The first may be a whole command in quotes."""
    pieces = []
    for index, word in enumerate(words):
        spaced = " " in word.text and '"' not in word.text and (index or _PROGRAM.fullmatch(word.text))
        pieces.append(word.having(f'"{word.text}"') if spaced or not word.text else word)
    return join(pieces, " ")
