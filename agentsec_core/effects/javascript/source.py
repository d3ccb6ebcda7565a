"""Parses one piece of code within bounds, and gives back the text and position of its nodes."""

from __future__ import annotations

import bisect
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from agentsec_core._threads import cached_property
from agentsec_core.effects.javascript.typescript import without_types
from agentsec_core.effects.value import LimitError, Value
from agentsec_core.limits import MAX_PARSED_CHARS
from agentsec_core.rulepack.vocabulary import HOLE

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

_GRAMMAR = Language(tree_sitter_javascript.language())
_CHUNK_BYTES = 32
_HOLE_LETTER = "\ua66e"
"""Stands in for a hole, so that the parser sees a name or part of a string."""
_REST_OF_NAME = re.compile(rb"[\w.]{1,64}")
_GRAVE = re.compile(
    r"\b(?:exec|spawn|fork|rm|rmdir|remove|unlink|(?:write|append|read)(?:Text)?File|copyFile|rename|eval|Function"
    r"|fetch|connect|drop|delete[A-Z]|child_process|Command)(?:[A-Z]\w{0,16})?\b"
)


class Source:
    """A parsed text."""

    def __init__(self, analysis: Analysis, code: Value) -> None:
        if len(code.text) > MAX_PARSED_CHARS:
            raise LimitError(f"its JavaScript is longer than {MAX_PARSED_CHARS} characters")
        self._analysis = analysis
        self._labels = code.labels
        self._text = code.text
        self.root = self._parse(code.text)
        if self.root.has_error:
            self.root = self._parse(without_types(code.text, analysis.step))
        if self.root.has_error:
            analysis.gaps["the JavaScript has a syntax error, so it was read leniently"] = None
            if any(_GRAVE.search(self._with_next_name(node)) for node in self._errors()):
                analysis.unread("a part of the JavaScript that could do harm does not parse")

    def _parse(self, text: str) -> Node:
        """Error recovery can take quadratic time, so the parser is fed in small pieces until the time is up."""
        self._bytes = data = text.replace(HOLE, _HOLE_LETTER).encode("utf-8", "replace")
        overrun: list[LimitError] = []

        def read(offset: int, _: object) -> bytes:
            try:
                self._analysis.step()
            except LimitError as error:
                overrun.append(error)
            # A character must not be cut in two, so pieces overlap by the longest one.
            return b"" if overrun else data[offset : offset - offset % _CHUNK_BYTES + _CHUNK_BYTES + 4]

        tree = Parser(_GRAMMAR).parse(read)
        if overrun:
            raise overrun[0]
        return tree.root_node

    def _errors(self) -> Iterator[Node]:
        waiting = [self.root]
        while waiting:
            self._analysis.step()
            node = waiting.pop()
            if node.is_error:
                yield node
            else:
                waiting += [child for child in node.children if child.has_error]

    def _with_next_name(self, error: Node) -> str:
        """An error can swallow the `fs` of `fs.rm(…)` and leave the rest looking like the call of an unknown name."""
        rest = _REST_OF_NAME.match(self._bytes, error.end_byte)
        return self.text(error) + (rest[0].decode() if rest else "")

    def text(self, node: Node) -> str:
        return self._bytes[node.start_byte : node.end_byte].decode("utf-8", "replace").replace(_HOLE_LETTER, HOLE)

    def literal(self, text: str) -> Value:
        """Text that stands in the code. What was pasted into a hole brought its labels along."""
        return Value(text, self._labels) if HOLE in text else Value(text)

    def span(self, node: Node) -> tuple[int, int]:
        """Where a node stands, in code points."""
        if len(self._bytes) == len(self._text):
            return node.start_byte, node.end_byte
        return self._position(node.start_byte), self._position(node.end_byte)

    def _position(self, offset: int) -> int:
        return offset - bisect.bisect_left(self._continuations, offset)

    @cached_property
    def _continuations(self) -> list[int]:
        """The offsets of the bytes that do not start a character."""
        return [match.start() for match in re.finditer(rb"[\x80-\xbf]", self._bytes)]


def parts(node: Node | None) -> list[Node]:
    """The children that are code, without punctuation and comments."""
    return [child for child in node.named_children if not child.is_extra] if node else []
