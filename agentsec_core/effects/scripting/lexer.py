"""Splits code into strings, names, operators and bracketed groups. Any text can be split."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable
from typing import NamedTuple

from agentsec_core.effects.value import LimitError
from agentsec_core.limits import MAX_NESTING


class Token(NamedTuple):
    kind: str
    """`name`, `operator`, `group`, `literal`, `template` (it interpolates), `command`, `words`, `pattern`, `code`
    or `handle` (Perl's `<FILE>`)."""
    text: str
    """Without its quotes; for a group, its opening bracket."""
    start: int
    end: int
    children: tuple[Token, ...] = ()


_SINGLE = r"'(?:[^'\\]++|\\.)*+'?"
_DOUBLE = r'"(?:[^"\\]++|\\.)*+"?'
_BACKTICKS = r"`(?:[^`\\]++|\\.)*+`?"
_WORD = r"[\w\x00]+"
_PHRASES = (
    "do shell script|do script|run script|write text|quoted form of|administrator privileges|hidden answer"
    "|make (?:new )?login item|empty (?:the )?trash|posix file|system attribute"
)
# For each language, the tokens that it spells in its own way. An earlier pattern wins.
_PATTERNS = {
    "perl": {
        "skip": r"#[^\n]*|^=[a-z].*?(?:^=cut|\Z)|^__(?:END|DATA)__$.*",
        "quote": r"(?:q[qxwr]?|m|s|tr|y)(?:[^\w\s,;=)}\x00]|\s+[^\w\s,;=)}#\x00]|,(?=\S))",
        "heredoc": r"<<~?(?:\"\w+\"|'\w+'|`\w+`|[A-Za-z_]\w*)",
        "literal": _SINGLE,
        "template": _DOUBLE,
        "command": _BACKTICKS,
        "name": rf"(?:\$#|[$@%])?{_WORD}(?:::\w+)*|\$[^\s\w{{$]",
    },
    "ruby": {
        "skip": r"#[^\n]*|^=begin.*?(?:^=end|\Z)|^__END__$.*",
        "quote": r"%[qQwWixr][^\w\s]|%[(\[{]",
        "heredoc": r"<<[~-]?(?:\"\w+\"|'\w+'|`\w+`|[A-Z_]+\b)",
        "literal": _SINGLE + r"|(?<![:\w\"')\]]):[A-Za-z_]\w*[?!]?",
        "template": r'"(?:#\{[^}\n]{0,200}+\}|[^"\\]|\\.)*+"?',
        "command": _BACKTICKS,
        "name": rf"[$@]{{0,2}}{_WORD}(?:::\w+)*(?:[?!](?!=))?|\$[^\s\w]",
    },
    "php": {
        "skip": r"(?:#|//)(?:[^\n?]|\?(?!>))*+|/\*.*?(?:\*/|\Z)|\?>.*?(?:<\?(?:php|=)?|\Z)|<\?php",
        "heredoc": r"<<<\s*(?:\"\w+\"|'\w+'|\w+)",
        "literal": _SINGLE,
        "template": _DOUBLE,
        "command": _BACKTICKS,
        "name": rf"\$?{_WORD}(?:::\w+)*",
    },
    "lua": {
        "skip": r"--\[(?P<level>=*)\[.*?(?:\](?P=level)\]|\Z)|--[^\n]*|\A#![^\n]*",
        "long": r"\[(?P<equals>=*)\[.*?(?:\](?P=equals)\]|\Z)",
        "template": f"{_SINGLE}|{_DOUBLE}",
        "name": _WORD,
    },
    "awk": {"skip": r"#[^\n]*", "template": _DOUBLE, "name": rf"\$?{_WORD}"},
    "applescript": {
        "skip": r"(?:#|--)[^\n]*|\(\*.*?(?:\*\)|\Z)|¬\s*",
        "template": _DOUBLE,
        "name": "(?i:" + _PHRASES.replace(" ", r"\s+") + rf")\b|{_WORD}",
    },
}
_OPERATOR = r"\.\.|->|=>|=~|!~|[=!<>]==?|\|\|=?|&&|\|&|<<|>>|&\.|[.+]=|\S"
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_QUOTES = {
    "q": "literal", "qq": "template", "qx": "command", "qw": "words",
    "%q": "literal", "%Q": "template", "%": "template", "%x": "command", "%w": "words", "%W": "words", "%i": "words",
}  # fmt: skip
_BEFORE_PATTERN = {"if", "unless", "while", "until", "and", "or", "not", "split", "grep", "map", "return", "when"}
_SLASHED = re.compile(r"/((?:[^/\\\n]++|\\.)*+)/[a-z]*")
_HANDLE = re.compile(r"<(<>|[^\s<>=;]{0,200})>")
_FLAGS = re.compile(r"[a-z]*")
_SPACE = re.compile(r"\s*")


@functools.cache
def _pattern(language: str) -> re.Pattern[str]:
    parts = {**_PATTERNS[language], "newline": r"\n", "operator": _OPERATOR}
    choices = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in parts.items())
    return re.compile(rf"(?:[^\S\n]|\\\n)*+(?:{choices})", re.DOTALL | re.MULTILINE)


class Lexer:
    """Splits one text."""

    def __init__(self, text: str, language: str, step: Callable[[], None]) -> None:
        self._text = text
        self._language = language
        self._step = step
        self._position = 0
        self._after_heredocs = 0

    def tokens(self, depth: int = 0) -> tuple[Token, ...]:
        """The tokens up to the next closing bracket that nothing opened, or at depth 0, to the end."""
        if depth > MAX_NESTING:
            raise LimitError(f"brackets are nested more than {MAX_NESTING} levels deep")
        found: list[Token] = []
        pattern = _pattern(self._language)
        while match := pattern.match(self._text, self._position):
            self._step()
            kind = match.lastgroup or ""
            text, start, self._position = match[kind], match.start(kind), match.end()
            if kind == "operator" and text in ")]}" and depth:
                break
            if kind == "operator" and text in "([{":
                children = self.tokens(depth + 1)
                found.append(Token("group", text, start, self._position, children))
            elif kind == "newline":
                self._position = max(self._position, self._after_heredocs)
                if self._language not in ("perl", "php") and found and found[-1].kind != "operator":
                    found.append(Token("operator", ";", start, start))
            elif kind != "skip":
                kind, text = self._finish(kind, text, start, found[-1] if found else None)
                found.append(Token(kind, text, start, self._position))
        return tuple(found)

    def _finish(self, kind: str, text: str, start: int, previous: Token | None) -> tuple[str, str]:
        """The kind and text of a token, reading on if the pattern matched only its start."""
        if kind == "quote":
            return self._quoted(text[:-1].strip(), text[-1])
        if kind == "heredoc":
            return self._heredoc(text)
        if kind == "long":
            return "literal", text.strip("[]=")
        if kind in ("literal", "template", "command"):
            return kind, text[1:].removesuffix(text[0])
        starts_value = not previous or previous.kind == "operator" or previous.text in _BEFORE_PATTERN
        if text == "/" and starts_value and self._language in ("perl", "ruby", "awk"):
            kind, match = "pattern", _SLASHED.match(self._text, start)
        elif text[0] == "<" and self._language == "perl" and (starts_value or _is_bare(previous)):
            kind, match = "handle", _HANDLE.match(self._text, start)
        else:
            return kind, "_".join(text.split())
        self._position = match.end() if match else self._position
        return (kind, match[1]) if match else ("operator", text)

    def _quoted(self, name: str, opener: str) -> tuple[str, str]:
        body = self._until(opener)
        if name in ("s", "tr", "y"):
            if opener in _CLOSERS:
                self._position = self._skip(_SPACE) + 1
                opener = self._text[self._position - 1 : self._position]
            replacement = self._until(opener)
            if "e" in self._text[self._position : self._skip(_FLAGS)] and name == "s":
                self._position = self._skip(_FLAGS)
                return "code", replacement
            body += " " + replacement
        if name not in _QUOTES:
            self._position = self._skip(_FLAGS)
        return _QUOTES.get(name, "pattern"), body

    def _skip(self, pattern: re.Pattern[str]) -> int:
        match = pattern.match(self._text, self._position)
        return match.end() if match else self._position

    def _until(self, opener: str) -> str:
        closer, depth, start = _CLOSERS.get(opener, opener), 1, self._position
        marks = re.compile(rf"{re.escape(closer)}|{re.escape(opener)}|\\.", re.DOTALL)
        for mark in marks.finditer(self._text, start):
            self._step()
            depth += -1 if mark[0] == closer else mark[0] == opener
            if not depth:
                self._position = mark.end()
                return self._text[start : mark.start()]
        self._position = len(self._text)
        return self._text[start:]

    def _heredoc(self, opening: str) -> tuple[str, str]:
        start = max(self._text.find("\n", self._position) + 1, self._after_heredocs)
        name = opening.strip("<~-\"'` \t\n")
        end = start and re.compile(rf"^[ \t]*{re.escape(name)}\b", re.MULTILINE).search(self._text, start)
        if not end:
            return "operator", "<<"
        self._after_heredocs = end.end()
        return {"'": "literal", "`": "command"}.get(opening[-1], "template"), self._text[start : end.start()]


def _is_bare(token: Token | None) -> bool:
    return token is not None and token.kind == "name" and token.text[0].isalpha()
