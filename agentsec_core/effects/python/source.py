"""Parses Python within bounds, and tells where a node stands in the text."""

from __future__ import annotations

import ast
import re
import warnings
from typing import TYPE_CHECKING

from agentsec_core.effects.value import NONE, LimitError, Value
from agentsec_core.limits import MAX_PARSED_CHARS
from agentsec_core.rulepack.vocabulary import HOLE

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

PLACEHOLDER = "__agentsec_hole__"
"""Stands for a hole in the code. It is valid as a name and within any kind of string."""
NUL = "\udc00"
"""Stands for a NUL in a literal, as it does in decoded data."""

_FILE = "<agent-sec>"
_LINE_END = re.compile(r"\r\n?|\n")
_SURROGATE = re.compile("[\ud800-\udfff]")
_CODING = re.compile(r"(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)")
_DISGUISING_CODEC = re.compile(r"u(?:tf)?[-_]?7|.*escape|rot|punycode|idna|hz|.*2022|(?:cp|ibm)(?:037|500|1140)|ebcdic")
# Before Python 3.12, each field of an f-string costs a pass over the text before it.
_MAX_FIELD_WORK = 200_000_000


def parse(analysis: Analysis, text: str) -> list[ast.stmt] | None:
    """The statements of a text, or None if it is not valid Python."""
    analysis.step(len(text) // 256)  # A parse cannot be interrupted, so the clock is read before each long one.
    if text.count("{") * len(text) > _MAX_FIELD_WORK and text.count("{") * 40 > len(text):
        raise LimitError("its Python code has too many braces to parse in time")
    # `catch_warnings` is not thread-safe. A filter for this one file name is, and it hides nobody else's warnings.
    if not warnings.filters or getattr(warnings.filters[0][3], "pattern", None) != _FILE:
        warnings.filterwarnings("ignore", module=_FILE)
    try:
        return ast.parse(text, _FILE).body
    except (SyntaxError, ValueError):
        return None
    except MemoryError:  # How the parser reports that its stack is full.
        raise LimitError("it is nested too deeply") from None


class Source:
    """One piece of code."""

    def __init__(self, code: Value) -> None:
        if len(code.text) > MAX_PARSED_CHARS:
            raise LimitError(f"its Python code is longer than {MAX_PARSED_CHARS} characters")
        text = code.text.replace(HOLE, PLACEHOLDER)
        self._ascii = text.isascii()
        self.text = text if self._ascii else _SURROGATE.sub("?", text).replace("\ufeff", "\f")
        self.hole = Value(HOLE, NONE if code.known else code.labels)
        """What each hole in it stands for."""
        self.repaired = False
        """Whether the tree is of a mended text, in which only the line numbers hold."""
        self._starts: list[int] = []

    @property
    def disguised(self) -> bool:
        """Whether it names an encoding under which Python would see other code than this text shows."""
        match = _CODING.match(self.text, 0, 1024)
        return bool(match and _DISGUISING_CODEC.match(match[1].lower()))

    def literal(self, text: str) -> Value:
        text = text.replace(HOLE, NUL)
        return self.hole.having(text.replace(PLACEHOLDER, HOLE)) if PLACEHOLDER in text else Value(text)

    def span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        """Where a node starts and ends, in code points."""
        if not self._starts:
            self._starts = [0, *[match.end() for match in _LINE_END.finditer(self.text)], len(self.text)]
        last = node.end_lineno or node.lineno
        if self.repaired:
            return self._offset(node.lineno, 0), self._offset(last + 1, 0)
        return self._offset(node.lineno, node.col_offset), self._offset(last, node.end_col_offset or 0)

    def _offset(self, line: int, column: int) -> int:
        start = self._starts[min(line, len(self._starts)) - 1]
        if not self._ascii:  # The parser counts columns in UTF-8 bytes.
            column = len(self.text[start : start + column].encode()[:column].decode(errors="ignore"))
        return min(start + column, len(self.text))
