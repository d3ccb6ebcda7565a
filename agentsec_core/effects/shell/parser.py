"""Parses sh, bash and the common ground of zsh, in one pass and without giving up.

A syntax error does not end the reading. The shell would run every line before it, and a shell of another
kind might run the rest, so stray tokens are skipped and all that looks like a command is kept.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from agentsec_core.effects.shell import syntax
from agentsec_core.effects.shell.syntax import (
    NOTHING,
    Assignment,
    Group,
    Node,
    Parameter,
    Redirect,
    Simple,
    Word,
)
from agentsec_core.effects.shell.words import UnclosedQuoteError, WordReader
from agentsec_core.effects.value import EMPTY, NONE, LimitError, Value

_BLANKS = re.compile(r"(?:[ \t\r]+|\\\n)*+(?:#[^\n]*)?")
_KEYWORD = re.compile(
    r"(?:if|then|elif|else|fi|while|until|for|select|do|done|case|esac|function|coproc|time|\[\[|[{}!])"
    r"(?=[ \t\r\n;&|()<>]|\\\n|\Z)"
)
_CLOSERS = frozenset(("then", "elif", "else", "fi", "do", "done", "esac", "}"))
_REDIRECT = re.compile(r"(\d*|\{\w+\})(&>>?|<<<|<<-?|<>|<&|>&|>>!?|>[|!]|[<>](?!\())")
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*+)(\[[^\]\n]{0,200}\])?(\+?)=", re.ASCII)
_FUNCTION_MARK = re.compile(r"\([ \t]*\)")
_COPROCESS_NAME = re.compile(r"(\w+)[ \t]+(?=[{(])")
_ARM_END = re.compile(r";;&?|;[&|]")
_DELIMITER_QUOTES = re.compile(r"""\\\n|\$?'([^']*)'|\$?"([^"]*)"|\\(.)""")
# `((a b))` is arithmetic to bash but two subshells to dash.
_COMMAND_IN_PARENTHESES = re.compile(r"\(\(\s*[a-z/][\w/.-]*\s+(?:-[a-zA-Z-]|[/~a-z])")
DECLARERS = frozenset(("declare", "typeset", "local", "export", "readonly"))


def parse(text: str, step: Callable[[], None], labels: frozenset[str] = NONE) -> tuple[Node, bool]:
    """The tree, and whether the text was well formed."""
    plain_quotes: set[int] = set()
    while len(plain_quotes) < 4:
        parser = Parser(text, step, labels)
        parser.plain_quotes = plain_quotes
        try:
            return parser.script(), not parser.malformed
        except UnclosedQuoteError as error:
            if error.args[0] in plain_quotes:
                break
            plain_quotes.add(error.args[0])
    raise LimitError("several quotes are never closed")


class Parser(WordReader):
    """The half of the parser that works between words."""

    def __init__(self, text: str, step: Callable[[], None], labels: frozenset[str], base: int = 0) -> None:
        super().__init__(text, step, labels, base)
        self._documents: list[tuple[Redirect, str]] = []
        self._substitutions = 0

    def script(self) -> Node:
        commands = [self._list()]
        while self._peek():
            self.malformed = True
            stray = _KEYWORD.match(self.text, self.position)
            self.position = stray.end() if stray else self.position + 1
            commands.append(self._list())
        return _sequence(commands)

    def substitution(self) -> Node:
        waiting, self._documents = self._documents, []
        self._substitutions += 1
        body = self._list()
        self._expect(")")
        self._substitutions -= 1
        self._documents = waiting + self._documents
        return body

    def _peek(self) -> str:
        """Skip blanks and a comment; returns the next character."""
        char = self.text[self.position : self.position + 1]
        if char in " \t\r\\#" and (blanks := _BLANKS.match(self.text, self.position)):
            self.position = blanks.end()
            return self.text[self.position : self.position + 1]
        return char

    def _skip_lines(self) -> str:
        while (char := self._peek()) == "\n":
            self.step()
            self.position += 1
            if self._documents:
                self._read_documents()
        return char

    def _keyword(self) -> str:
        match = _KEYWORD.match(self.text, self.position)
        return match[0] if match else ""

    def _accept(self, token: str) -> bool:
        self._skip_lines()
        found = self._keyword() == token if token in _CLOSERS else self.text.startswith(token, self.position)
        self.position += len(token) if found else 0
        return found

    def _expect(self, token: str) -> None:
        self.malformed |= not self._accept(token)

    def _list(self) -> Node:
        """Commands up to whatever closes the construct around them."""
        self.descend()
        commands: list[Node] = []
        while (char := self._skip_lines()) and char != ")" and self._keyword() not in _CLOSERS:
            if char in ";&|" and not self.text.startswith("&>", self.position):
                if _ARM_END.match(self.text, self.position):
                    break
                self.step()
                self.malformed = True
                self.position += 1
                continue
            command = self._chain()
            char = self._peek()
            if char == "&":
                command = Group("&", [command])
                self.position += 2 if self.text.startswith(("&!", "&|"), self.position) else 1
            elif char == ";" and not _ARM_END.match(self.text, self.position):
                self.position += 1
            commands.append(command)
        self.depth -= 1
        return _sequence(commands)

    def _chain(self) -> Node:
        node = self._pipeline()
        while self._peek() and (operator := self.text[self.position : self.position + 2]) in ("&&", "||"):
            self.position += 2
            self._skip_lines()
            if isinstance(node, Group) and node.operator == operator:
                node.commands.append(self._pipeline())
            else:
                node = Group(operator, [node, self._pipeline()])
        return node

    def _pipeline(self) -> Node:
        commands = [self._command()]
        while self._peek() == "|" and not self.text.startswith("||", self.position):
            self.position += 2 if self.text.startswith("|&", self.position) else 1
            self._skip_lines()
            commands.append(self._command())
        return commands[0] if len(commands) == 1 else Group("|", commands)

    def _command(self) -> Node:
        char, start, keyword = self._peek(), self.position, self._keyword()
        if char != "(" and (not keyword or keyword in _CLOSERS):
            return self._simple()
        self.descend()
        self.position += len(keyword)
        node = _COMPOUNDS[keyword](self)
        self.depth -= 1
        redirects: list[Redirect] = []
        while self._peek() and self._redirect(redirects):
            pass
        return syntax.Redirected(node, redirects, self.base + start, self.base + self.position) if redirects else node

    def _simple(self) -> Node:
        assignments: list[Assignment] = []
        words: list[Word] = []
        redirects: list[Redirect] = []
        start = end = self.position
        may_assign = True
        while (char := self._peek()) and char not in "\n;|)":
            if char in "<>&{0123456789" and self._redirect(redirects):
                pass
            elif may_assign and (match := _ASSIGNMENT.match(self.text, self.position)):
                assignments.append(self._assignment(match))
            elif char == "(" and words and (mark := _FUNCTION_MARK.match(self.text, self.position)):
                self.position = mark.end()
                return self._function_body(words[-1])
            elif (word := self.word()) is not None:
                words.append(word)
                may_assign = isinstance(words[0], Value) and words[0].text in DECLARERS
            else:
                self.malformed |= char == "("
                break
            end = self.position
        self.malformed |= end == start
        return Simple(assignments, words, redirects, self.base + start, self.base + end)

    def _assignment(self, match: re.Match[str]) -> Assignment:
        self.position = match.end()
        words: list[Word] = []
        if array := self.text.startswith("(", self.position):
            self.position += 1
            while self._skip_lines() and (word := self.word()) is not None:
                words.append(word)
            self._expect(")")
        else:
            words.append(self.word() or EMPTY)
        if match[2] and ("$(" in match[2] or "`" in match[2]):
            words.append([syntax.Arithmetic(self.inner(match[2], match.start(2)).template())])
        return Assignment(match[1], words, array or bool(match[2]), bool(match[2] or match[3]))

    def _redirect(self, redirects: list[Redirect]) -> bool:
        match = _REDIRECT.match(self.text, self.position)
        if not match:
            return False
        self.position = match.end()
        self._peek()
        start = self.position
        target = self.word()
        self.malformed |= target is None
        redirect = Redirect(match[1], match[2], target or EMPTY)
        if match[2] in ("<<", "<<-"):
            redirect.target = EMPTY
            self._documents.append((redirect, self.text[start : self.position]))
        redirects.append(redirect)
        return True

    def _read_documents(self) -> None:
        """Read the bodies of the here-documents that were opened on the line just ended."""
        documents, self._documents = self._documents, []
        crlf = self.text.endswith("\r\n", 0, self.position)
        for redirect, spelling in documents:
            delimiter = _DELIMITER_QUOTES.sub(lambda match: match[match.lastindex] if match.lastindex else "", spelling)
            expands = delimiter == spelling.replace("\\\n", "")
            strip = redirect.operator == "<<-"
            start = self.position
            body = self.text[start : self._find_delimiter(delimiter, crlf, strip, expands)]
            if strip:
                body = re.sub(r"(?m)^\t+", "", body)
            redirect.target = self.inner(body, start).template() if expands else self._text(body, True).value

    def _find_delimiter(self, delimiter: str, crlf: bool, strip: bool, joins: bool) -> int:
        """Move past the line that ends a here-document; returns where that line starts."""
        text = self.text
        while (start := self.position) < len(text):
            self.step()
            if not joins:  # Only a line that holds the delimiter can end it.
                found = text.find(delimiter, start)
                start = self.position = max(start, text.rfind("\n", start, found if found >= 0 else None) + 1)
            line = ""
            while True:
                end = text.find("\n", self.position)
                end = len(text) if end < 0 else end
                piece, self.position = text[self.position : end], min(end + 1, len(text))
                if not (joins and (len(piece) - len(piece.rstrip("\\"))) % 2 and end < len(text)):
                    break
                self.step()
                line = (line + piece[:-1])[: len(delimiter) + 1024]
            line = (line + piece).lstrip("\t" if strip else "")
            if (line.removesuffix("\r") if crlf else line) == delimiter:
                return start
            if self._substitutions and line.startswith(delimiter) and ")" in line:
                self.position = max(start, end - len(line) + len(delimiter))
                return start
        return len(text)

    def _parentheses(self) -> Node:
        if not _COMMAND_IN_PARENTHESES.match(self.text, self.position) and (node := self.arithmetic(self.position)):
            return node
        self.position += 1
        body = self._list()
        self._expect(")")
        return Group("(", [body])

    def _braces(self) -> Node:
        body = self._list()
        self._expect("}")
        return body

    def _if(self) -> Node:
        branches: list[tuple[Node, Node]] = []
        while not branches or self._accept("elif"):
            condition = self._list()
            self._expect("then")
            branches.append((condition, self._list()))
        node = self._list() if self._accept("else") else NOTHING
        self._expect("fi")
        for condition, then in reversed(branches):
            node = syntax.If(condition, then, node)
        return node

    def _loop_body(self) -> Node:
        if self._peek() == ";":
            self.position += 1
        if not self._accept("do"):
            return self._command()
        body = self._list()
        self._expect("done")
        return body

    def _while(self) -> Node:
        return syntax.While(self._list(), self._loop_body())

    def _until(self) -> Node:
        return syntax.While(Group("!", [self._list()]), self._loop_body())

    def _for(self) -> Node:
        self._peek()
        if header := self.arithmetic(self.position):
            return syntax.While(header, self._loop_body())
        name = self.word()
        words: list[Word] = [[Parameter("@", True)]]
        if (parenthesised := self._accept("(")) or self._accept("in"):
            words = []
            while self._peek() and (word := self.word()) is not None:
                words.append(word)
            if parenthesised:
                self._expect(")")
        return syntax.For(name.text if isinstance(name, Value) else "", words, self._loop_body())

    def _case(self) -> Node:
        self._peek()
        subject = self.word() or EMPTY
        self._expect("in")
        arms: list[tuple[list[Word], Node]] = []
        falls_through = False
        while not self._accept("esac"):
            start = self.position
            self._accept("(")
            patterns: list[Word] = []
            while self._peek() and (pattern := self.word()) is not None:
                patterns.append(pattern)
                if self._peek() != "|":
                    break
                self.position += 1
            if not self._accept(")"):
                self.malformed, self.position = True, start
                break
            arms.append((patterns, self._list()))
            if end := _ARM_END.match(self.text, self.position):
                self.position = end.end()
                falls_through |= end[0] != ";;"
        return syntax.Case(subject, arms, falls_through)

    def _function(self) -> Node:
        self._peek()
        name = self.word()
        if self._peek() and (mark := _FUNCTION_MARK.match(self.text, self.position)):
            self.position = mark.end()
        return self._function_body(name)

    def _function_body(self, name: Word | None) -> Node:
        self._skip_lines()
        self.descend()
        if self.text.startswith("{", self.position) and not self._keyword():
            self.position += 1  # zsh needs no blank after the brace.
            body = self._braces()
        else:
            body = self._command()
        self.depth -= 1
        return syntax.Function(name.text, body) if isinstance(name, Value) else body

    def _coprocess(self) -> Node:
        self._peek()
        named = _COPROCESS_NAME.match(self.text, self.position)
        self.position = named.end() if named else self.position
        return syntax.Coprocess(named[1] if named else "COPROC", self._command())

    def _time(self) -> Node:
        if self._peek() == "-" and not self._accept("-p "):
            self.position = self.text.rindex("time", 0, self.position)  # Those are the options of /usr/bin/time.
            return self._simple()
        return self._pipeline() if self._peek() not in "\n;" else NOTHING

    def _negation(self) -> Node:
        return Group("!", [self._pipeline()])

    def _condition(self) -> Node:
        """`[[ ... ]]`, where operators are only words."""
        start = self.position - 2
        words: list[Word] = [Value("[[")]
        while char := self._skip_lines():
            if char == ";" or self.text.startswith("]]", self.position):
                break
            word = self.word()
            self.position += word is None
            words.append(Value(char) if word is None else word)
        if not self._accept("]]"):
            self.malformed, self.position = True, start + 2
            return NOTHING
        return Simple([], words, [], self.base + start, self.base + self.position)


_COMPOUNDS: dict[str, Callable[[Parser], Node]] = {
    "": Parser._parentheses,
    "{": Parser._braces,
    "!": Parser._negation,
    "[[": Parser._condition,
    "if": Parser._if,
    "while": Parser._while,
    "until": Parser._until,
    "for": Parser._for,
    "select": Parser._for,
    "case": Parser._case,
    "function": Parser._function,
    "coproc": Parser._coprocess,
    "time": Parser._time,
}


def _sequence(commands: list[Node]) -> Node:
    return commands[0] if len(commands) == 1 else Group(";", commands)
