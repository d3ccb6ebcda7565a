"""Reads shell words: quotes, escapes, parameters and substitutions."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Self

from agentsec_core.effects.decoding import unescape
from agentsec_core.effects.shell.syntax import Arithmetic, Node, Parameter, Part, Substitution, Text, Word
from agentsec_core.effects.value import EMPTY, NONE, LimitError, Value, join
from agentsec_core.limits import MAX_NESTING
from agentsec_core.rulepack.vocabulary import HOLE

_PLAIN_WORD = re.compile(r"""[^ \t\r\n|&;()<>'"`$\\{~]++(?=[ \t\r\n|&;)]|\Z)""")
_UNQUOTED = re.compile(r"""[^ \t\r\n|&;()<>'"`$\\]+""")
_QUOTED = re.compile(r"""[^"`$\\]+""")
_ENCLOSED = re.compile(r"""[^'"`$\\}\]()]+""")
_NAME = re.compile(r"[A-Za-z_]\w*|[\d@*#?$!-]", re.ASCII)
_BRACED = re.compile(r"(?:\([^()\n]{0,20}\)|[=~^])?([#!](?=[\w@*]))?([A-Za-z_]\w*|\d+|[@*#?$!-])?", re.ASCII)
_OPERATOR = re.compile(r":?[-=+?]|##?|%%?|/[/#%]?|\^\^?|,,?|[@:]|")
_ANSI_STRING = re.compile(r"\$'((?:[^'\\]|\\.)*+)'", re.DOTALL)
_BACKTICKS = re.compile(r"`((?:[^`\\]|\\.)*+)`", re.DOTALL)
_PARENTHESES = re.compile(r"[()]")


class UnclosedQuoteError(Exception):
    """A double quote is never closed. The argument is its position."""


class WordReader(ABC):
    """The half of the parser that works inside words."""

    def __init__(self, text: str, step: Callable[[], None], labels: frozenset[str], base: int = 0) -> None:
        self.text = text
        self.position = 0
        self.step = step
        self.labels = labels
        """What the holes in the text descend from."""
        self.base = base
        """Where this text starts in the whole script."""
        self.depth = 0
        self.malformed = False
        self.plain_quotes: set[int] = set()
        """The positions of quote marks that are read as ordinary characters, since nothing closes them."""

    @abstractmethod
    def script(self) -> Node:
        """Read all that is left."""

    @abstractmethod
    def substitution(self) -> Node:
        """Read commands up to and including a closing parenthesis."""

    def descend(self) -> None:
        self.step()
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise LimitError(f"it is nested more than {MAX_NESTING} levels deep")

    def inner(self, text: str, start: int) -> Self:
        """A reader for a stretch that the shell cuts out before it reads it."""
        reader = type(self)(text, self.step, self.labels, self.base + start)
        reader.depth, reader.plain_quotes = self.depth, self.plain_quotes
        reader.descend()
        return reader

    def _text(self, text: str, quoted: bool) -> Text:
        return Text(Value(text, self.labels if HOLE in text else NONE), quoted)

    def word(self) -> Word | None:
        """Read the word that starts here, if one does."""
        self.step()
        text = self.text
        if match := _PLAIN_WORD.match(text, self.position):
            self.position = match.end()
            return Value(match[0], self.labels if HOLE in match[0] else NONE)
        start = self.position
        parts: list[Part] = []
        while char := text[self.position : self.position + 1]:
            if match := _UNQUOTED.match(text, self.position):
                self.position = match.end()
                parts.append(self._text(match[0], False))
            elif char in "'\"`$\\":
                self._special(char, parts, False)
            elif char in "<>" and text.startswith("(", self.position + 1):
                self.position += 2
                parts.append(Substitution(char, self.substitution(), True))
            elif (
                char == "("
                and parts
                and text[self.position - 1] in "?*+@!"
                and not text.startswith("()", self.position)
            ):
                self._pattern_group(parts)
            else:
                break
        return _simplest(parts) if self.position > start and parts else None

    def _pattern_group(self, parts: list[Part]) -> None:
        """An extended glob such as `!(keep)`, which is read as `*`, or `@(a|b)`, read as `{a,b}`."""
        self.position += 1
        inside = self._enclosed(")", False)
        last = parts.pop()
        if isinstance(last, Text):
            glob = "*"
            if isinstance(inside, Value) and last.value.text[-1] != "!":
                glob = "{" + inside.text.replace("|", ",") + "}" if "|" in inside.text else inside.text
            last = Text(last.value.having(last.value.text[:-1] + glob), False)
        parts += [last] if isinstance(inside, Value) else [last, Arithmetic(inside)]

    def _special(self, char: str, parts: list[Part], quoted: bool) -> None:
        """Read what a quote mark, backslash, backtick or dollar sign begins."""
        self.step()
        text, start = self.text, self.position
        if char == "\\":
            following = text[start + 1 : start + 2]
            self.position += 1 + len(following)
            if following != "\n":
                parts.append(self._text(char + following if quoted and following not in '$`"\\' else following, True))
        elif char == "$":
            self._dollar(parts, quoted)
        elif char == "'" and (end := text.find("'", start + 1)) > 0:
            self.position = end + 1
            parts.append(self._text(text[start + 1 : end], True))
        elif char == '"' and self.base + start not in self.plain_quotes:
            self.position += 1
            parts.append(Text(EMPTY, True))
            if not self._quoted(parts, '"'):
                raise UnclosedQuoteError(self.base + start)
        elif char == "`" and (match := _BACKTICKS.match(text, start)):
            self.position = match.end()
            body = re.sub(r'\\([$`\\"])' if quoted else r"\\([$`\\])", r"\1", match[1])
            parts.append(Substitution("$", self.inner(body, start + 1).script(), quoted))
        else:
            self.malformed = True
            self.position += 1
            parts.append(self._text(char, True))

    def _quoted(self, parts: list[Part], closer: str) -> bool:
        text = self.text
        while char := text[self.position : self.position + 1]:
            if match := _QUOTED.match(text, self.position):
                self.position = match.end()
                parts.append(self._text(match[0], True))
            elif char == closer:
                self.position += 1
                return True
            elif char == '"' or (not closer and text.startswith('\\"', self.position)):
                self.position += 1
                parts.append(self._text(char, True))
            else:
                self._special(char, parts, True)
        return False

    def template(self) -> Word:
        """Read all the text as the body of a here-document is read."""
        parts: list[Part] = [Text(EMPTY, True)]
        self._quoted(parts, "")
        return _simplest(parts)

    def _enclosed(self, closer: str, quoted: bool) -> Word:
        """Read up to and including `closer`, where blanks and operators are ordinary characters."""
        self.descend()
        text = self.text
        parts: list[Part] = []
        open_groups = 0
        while char := text[self.position : self.position + 1]:
            if match := _ENCLOSED.match(text, self.position):
                self.position = match.end()
                parts.append(self._text(match[0], quoted))
            elif char in '"`$\\' or (char == "'" and not quoted):
                self._special(char, parts, quoted)
            else:
                self.position += 1
                if char == closer and not open_groups:
                    break
                open_groups += (char == "(") - (char == ")") if closer == ")" else 0
                parts.append(self._text(char, quoted))
        else:
            self.malformed = True
        self.depth -= 1
        return parts if closer == "}" else _simplest(parts)

    def _dollar(self, parts: list[Part], quoted: bool) -> None:
        text, start = self.text, self.position
        after = start + 1
        while text.startswith("\\\n", after):
            after += 2
        char = text[after : after + 1]
        self.position = after + 1
        if char == "(":
            arithmetic = self.arithmetic(after)
            parts.append(arithmetic or Substitution("$", self.substitution(), quoted))
        elif char == "{":
            parts.append(self._braced(quoted))
        elif char == "[":
            parts.append(Arithmetic(self._enclosed("]", True)))
        elif match := _NAME.match(text, after):
            self.position = match.end()
            parts.append(Parameter(match[0], quoted))
        elif not quoted and (match := _ANSI_STRING.match(text, start)):
            self.position = match.end()
            parts.append(Text(unescape(self._text(match[1], True).value), True))
        else:
            self.position = after
            if quoted or char != '"':
                parts.append(self._text("$", True))

    def arithmetic(self, start: int) -> Arithmetic | None:
        """Read `((...))` at `start`, unless it turns out to be one parenthesis inside another."""
        if not self.text.startswith("((", start):
            return None
        level = 0
        for match in _PARENTHESES.finditer(self.text, start + 1):
            self.step()
            level += 1 if match[0] == "(" else -1
            if not level:
                if not self.text.startswith(")", match.end()):
                    return None
                self.position = match.end() + 1
                return Arithmetic(self.inner(self.text[start + 2 : match.start()], start + 2).template())
        return None

    def _braced(self, quoted: bool) -> Part:
        text = self.text
        if text[self.position : self.position + 1] in (" ", "\t", "\n", "|"):  # ${ command; }
            end = text.find("}", self.position)
            end = len(text) if end < 0 else end
            start, self.position = self.position, min(end + 1, len(text))
            return Substitution("$", self.inner(text[start:end], start).script(), quoted)
        head = _BRACED.match(text, self.position)
        assert head  # Every part of the pattern is optional.
        self.position = head.end()
        subscript = None
        if text.startswith("[", self.position):
            self.position += 1
            subscript = self._enclosed("]", True)
        operator = _OPERATOR.match(text, self.position)
        assert operator
        self.position = operator.end()
        operand = self._enclosed("}", quoted)
        # Anything this shell would not understand, zsh's flags among it, has an unknown result.
        odd = head[0][:1] == "(" or not head[2] or (operand and not operator[0])
        return Parameter(head[2] or "", quoted, head[1] or "", subscript, "@" if odd else operator[0], operand)


def _simplest(parts: list[Part]) -> Word:
    values = []
    for part in parts:
        if not isinstance(part, Text) or (not part.quoted and ("{" in part.value.text or "~" in part.value.text)):
            return parts
        values.append(part.value)
    return join(values)
