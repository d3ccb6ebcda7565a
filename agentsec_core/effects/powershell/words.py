"""The lowest layer of the parser: white space, strings, variables and bare words."""

from __future__ import annotations

import abc
import re
from collections.abc import Callable

from agentsec_core.effects.powershell.syntax import Node, Statements, Text, Variable
from agentsec_core.effects.value import Value

# PowerShell takes typographic quotes, dashes and spaces for the plain ones.
SINGLE = "'\u2018\u2019\u201a\u201b"
DOUBLE = '"\u201c\u201d\u201e'
DASH = "[-\u2013\u2014\u2015]"

_COMMENT = r"`\r?\n|`\r|<#.*?#>|#[^\r\n]*"
_SPACE = re.compile(rf"(?:[^\S\r\n]+|\ufeff|{_COMMENT})*+", re.S)
_LINES = re.compile(rf"(?:\s+|\ufeff|{_COMMENT})*+", re.S)
_VARIABLE = re.compile(r"\$(?:\{((?:`.|[^`}])*+)\}|(\w++(?::\w+)?+(?:\?(?![.\[?]))?|[$?^]))", re.S)
_VERBATIM = re.compile(f"[{SINGLE}]((?:[^{SINGLE}]+|[{SINGLE}]{{2}})*+)[{SINGLE}]")
_DOUBLED = re.compile(f"[{SINGLE}]([{SINGLE}])")
_HERE_START = re.compile(rf"@([{SINGLE}{DOUBLE}])[^\S\r\n]*(?=[\r\n])")
_HERE_END = {False: re.compile(rf"(?:\r?\n|\r)[{SINGLE}]@"), True: re.compile(rf"(?:\r?\n|\r)[{DOUBLE}]@")}
_IN_QUOTES = re.compile(f"[^`${DOUBLE}]+")
_IN_HERE = re.compile(r"[^`$\r\n]+|\r\n?|\n")
_IN_WORD = re.compile(rf"[^\s`${SINGLE}{DOUBLE}(){{}};,|&>]+")
_CODE_POINT = re.compile(r"`u\{([0-9a-fA-F]{1,5})\}")
# `e` and `u` are escapes only since version 6, and disguised names count on their not being so.
_ESCAPES = dict(zip("0abfnrtv", "\udc00\a\b\f\n\r\t\v", strict=True))


class Words(abc.ABC):
    """A position in the text, and the ways to take one token there."""

    def __init__(self, text: str, step: Callable[[], None]) -> None:
        self.text = text
        self.at = 0
        self.step = step
        self.well_formed = True

    @abc.abstractmethod
    def statements(self, closer: str) -> Statements:
        """The statements up to and including a closing bracket."""

    def peek(self, lines: bool = False) -> str:
        """Skip white space and comments, with `lines` line breaks too, and return the next character."""
        char = self.text[self.at : self.at + 1]
        if char.isspace() or char in "#<`\ufeff":
            self.step()
            self.take(_LINES if lines else _SPACE)
            return self.text[self.at : self.at + 1]
        return char

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.text, self.at)
        if match:
            self.at = match.end()
        return match

    def accept(self, token: str) -> bool:
        found = self.text.startswith(token, self.at)
        self.at += len(token) * found
        return found

    def expect(self, token: str) -> bool:
        self.peek(lines=True)
        found = self.accept(token)
        self.well_formed &= found
        return found

    def dollar(self) -> Node | None:
        """A variable or `$(...)`."""
        if self.accept("$("):
            return self.statements(")")
        match = self.take(_VARIABLE)
        return Variable((match[2] or match[1].replace("`", "")).lower()) if match else None

    def string(self) -> Node | None:
        """Any kind of string. A quote that is never closed is left, so that what follows is still read."""
        start, char = self.at, self.text[self.at : self.at + 1]
        found: Node | None = None
        if char == "@":
            return self._here_string()
        if match := self.take(_VERBATIM):
            found = Value(_DOUBLED.sub(r"\1", match[1]))
        elif char and char in DOUBLE:
            found = self._quoted()
        if found is None:
            self.at = start
        return found

    def _quoted(self) -> Node | None:
        parts: list[Node] = []
        self.at += 1
        while self.at < len(self.text):
            if self.text[self.at] not in DOUBLE:
                parts.append(self._piece(_IN_QUOTES))
                continue
            self.at += 1
            if (self.text[self.at : self.at + 1] or " ") not in DOUBLE:
                return _text(parts)
            parts.append(Value(self.text[self.at]))
            self.at += 1
        return None

    def _here_string(self) -> Node | None:
        start = _HERE_START.match(self.text, self.at)
        end = start and _HERE_END[start[1] in DOUBLE].search(self.text, start.end())
        if not start or not end:
            return None
        self.at = start.end() + 1 + self.text.startswith("\r\n", start.end())
        parts: list[Node] = [Value(self.text[self.at : end.start()])] if start[1] in SINGLE else []
        while start[1] in DOUBLE and self.at < end.start():
            parts.append(self._piece(_IN_HERE))
        self.at = max(self.at, end.end())
        return _text(parts)

    def _piece(self, plain: re.Pattern[str]) -> Node:
        self.step()
        if match := self.take(plain):
            return Value(match[0])
        if match := self.take(_CODE_POINT):
            return Value(chr(int(match[1], 16) or 0xDC00))
        if self.accept("`"):
            char = self.text[self.at : self.at + 1]
            self.at += len(char)
            return Value(_ESCAPES.get(char, char))
        node = self.dollar()
        if node is None:
            self.at += 1
            return Value(self.text[self.at - 1])
        return node

    def word(self) -> Node:
        """A bare word, with the strings and variables inside it. It always takes at least one character."""
        parts: list[Node] = []
        while char := self.text[self.at : self.at + 1]:
            if char in SINGLE + DOUBLE and (string := self.string()) is not None:
                parts.append(string)
                continue
            if parts and (char.isspace() or char in "(){};,|&>" or self.text.startswith(("`\n", "`\r"), self.at)):
                break
            self.well_formed &= char not in SINGLE + DOUBLE
            parts.append(self._piece(_IN_WORD))
        return _text(parts)


def _text(parts: list[Node]) -> Node:
    literal = [part.text for part in parts if isinstance(part, Value)]
    return Value("".join(literal)) if len(literal) == len(parts) else Text(parts)
