"""Parses cmd's command lines and batch files. Variables are left as written, and no text is an error."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from agentsec_core.effects.value import LimitError
from agentsec_core.limits import MAX_PARSED_CHARS


class Simple(NamedTuple):
    """One command with its redirections, as written."""

    text: str
    start: int
    end: int


class Group(NamedTuple):
    operator: str
    """`&` for one after another, `|` for a pipe, `?` for exactly one of them."""
    commands: list[Node]


class For(NamedTuple):
    options: str
    variable: str
    items: Simple
    body: Node


class Mark(NamedTuple):
    """A label that `goto` and `call` can jump to."""

    name: str


Node: TypeAlias = Simple | Group | For | Mark
NOTHING = Group("&", [])

_QUOTED = r'"[^"\n]*+"?'
_WORD = rf'(?:{_QUOTED}|[^\s"=&|])++'
_SPACE = re.compile(r"(?:[^\S\n]|[@,;=\ufeff]|\^\r?\n)*+")
_REMARK = re.compile(r"(?:rem(?![^\s/])|::)[^\n]*+", re.I)
_MARK = re.compile(r":(\S*)[^\n]*+")
_IF = re.compile(
    rf"\^?i\^?f\s+(?:/i\s+)?(?:not\s+)?(?:(?:exist|defined|errorlevel|cmdextversion)\s+{_WORD}"
    rf"|{_WORD}\s*(?:==|\s(?:equ|neq|lss|leq|gtr|geq)\s)\s*{_WORD})",
    re.I,
)
_ELSE = re.compile(r"else(?![^\s(])", re.I)
_FOR = re.compile(
    rf"\^?f\^?o\^?r((?:\s++(?!%%?\S\s+in\b){_WORD}){{0,4}})\s+%%?(\S)\s+in\s*\(((?:{_QUOTED}|\^.|[^\"^])*?)\)\s*do\b",
    re.I | re.S,
)
_COMMAND = {
    False: re.compile(rf'(?:{_QUOTED}|\^\r?\n.?|\^.?|>&\d|[^"^&|\n])*+'),
    True: re.compile(rf'(?:{_QUOTED}|\^\r?\n.?|\^.?|>&\d|%[\w()]++%|[^"^&|\n)])*+'),
}
_OPERATOR = re.compile(r"&&?|\|\|")


def parse(text: str, step: Callable[[], None]) -> list[Node]:
    """The statements. cmd expands `%NAME%` in a whole statement before it runs any part of it."""
    if len(text) > MAX_PARSED_CHARS:
        raise LimitError(f"the cmd text is longer than {MAX_PARSED_CHARS} characters")
    return _Parser(text, step).statements(nested=False)


def is_compound(text: str) -> bool:
    """Whether a command is an `if` or a `for`, as it may turn out to be once its variables are expanded."""
    return bool(_IF.match(text) or _FOR.match(text))


class _Parser:
    def __init__(self, text: str, step: Callable[[], None]) -> None:
        self._text = text
        self._step = step
        self._at = 0

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self._text, self._at)
        if match:
            self._at = match.end()
        return match

    def _peek(self) -> str:
        self._step()
        self._take(_SPACE)
        return self._text[self._at : self._at + 1]

    def statements(self, nested: bool) -> list[Node]:
        found = []
        while char := self._peek():
            if char in "\n)":
                self._at += 1
                if char == ")" and nested:
                    break
            else:
                found.append(self._chain(nested))
        return found

    def _chain(self, nested: bool) -> Node:
        commands = [self._pipeline(nested)]
        while self._peek() and (match := self._take(_OPERATOR)):
            command = self._pipeline(nested)
            commands.append(Group("?", [command, NOTHING]) if match[0] == "||" else command)
        return Group("&", commands) if len(commands) > 1 else commands[0]

    def _pipeline(self, nested: bool) -> Node:
        commands = [self._command(nested)]
        while self._peek() == "|" and not self._text.startswith("||", self._at):
            self._at += 1
            commands.append(self._command(nested))
        return Group("|", commands) if len(commands) > 1 else commands[0]

    def _command(self, nested: bool) -> Node:
        if self._peek() == "(":
            self._at += 1
            block = Group("&", self.statements(nested=True))
            # A redirection after a block is a command that only passes its input on.
            return Group("|", [block, self._simple(nested)]) if self._peek() in (">", "1", "2") else block
        if self._take(_REMARK):
            return NOTHING
        if match := self._take(_MARK):
            return Mark(match[1].lower())
        if self._take(_IF):
            then = self._chain(nested)
            return Group("?", [then, self._chain(nested) if self._peek() and self._take(_ELSE) else NOTHING])
        if match := self._take(_FOR):
            return For(match[1], match[2], Simple(match[3], *match.span(3)), self._chain(nested))
        return self._simple(nested)

    def _simple(self, nested: bool) -> Simple:
        start = self._at
        self._take(_COMMAND[nested])
        text = self._text[start : self._at].rstrip()
        return Simple(text, start, start + len(text))
