"""Expands words as the shell does: braces, tildes, parameters, substitutions and field splitting."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from agentsec_core.effects.shell import braces
from agentsec_core.effects.shell.parser import Parser
from agentsec_core.effects.shell.syntax import Parameter, Part, Substitution, Text, Word
from agentsec_core.effects.shell.variables import POSITIONAL, Elements
from agentsec_core.effects.value import EMPTY, UNKNOWN, Value, derived, join
from agentsec_core.rulepack.vocabulary import HOLE

if TYPE_CHECKING:
    from agentsec_core.effects.shell.interpreter import Shell

NUMBER = Value("1" + HOLE)
"""Some number. Whatever it is, it names neither a program nor a folder that matters."""

_OPENING_QUOTE = Text(EMPTY, True)
_IDENTIFIER = re.compile(r"[A-Za-z_]\w*")
_CHANGES = re.compile(r"(?<![=!<>])=(?!=)|\+\+|--|[<>]{2}=")
_MAX_EDITED_CHARS = 512


class Expander:
    """Turns the words of one shell into values."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._variables = shell.variables

    def fields(self, words: Iterable[Word]) -> list[Value]:
        """The arguments that these words become."""
        found: list[Value] = []
        for word in words:
            if isinstance(word, Value):
                found.append(word)
            else:
                for parts in braces.expand(word):
                    found += self._split(parts)
        return found

    def text(self, word: Word) -> Value:
        """A word as one value, as in an assignment."""
        if isinstance(word, Value):
            return word
        return join([join(self._part(part, not index), " ") for index, part in enumerate(word)])

    def _split(self, parts: Sequence[Part]) -> list[Value]:
        self._shell.analysis.step()
        fields: list[list[Value]] = [[]]
        for index, part in enumerate(parts):
            whole = not isinstance(part, Parameter | Substitution) or part.quoted
            elements = self._part(part, not index)
            if not elements and len(parts) == 2 and parts[0] == _OPENING_QUOTE:
                return []  # With no arguments, `"$@"` is no word at all.
            for number, element in enumerate(elements):
                for count, piece in enumerate([element] if whole else self._pieces(element)):
                    if number or count:
                        fields.append([])
                    if whole or piece.text:
                        fields[-1].append(piece)
        return [join(field) for field in fields if field]

    def _pieces(self, value: Value) -> list[Value]:
        separators = self._variables.get("IFS")
        text = separators[0].text if separators and separators[0].known else " \t\n"
        pieces = re.split(f"[{re.escape(text)}]+", value.text) if text else [value.text]
        return [value] if len(pieces) == 1 else [value.having(piece) for piece in pieces]

    def _part(self, part: Part, first: bool) -> Sequence[Value]:
        if isinstance(part, Text):
            text = part.value.text
            if first and not part.quoted and text[:1] == "~":
                prefix, slash, rest = text.partition("/")
                if name := {"~": "HOME", "~+": "PWD", "~-": "OLDPWD"}.get(prefix):
                    return [join([*self._variables.elements(name)[:1], part.value.having(slash + rest)])]
            return [part.value]
        if isinstance(part, Parameter):
            elements = self._parameter(part)
            return elements or ([] if "@" in (part.name, part.subscript and part.subscript[0]) else [EMPTY])
        if isinstance(part, Substitution):
            return [self._shell.substitute(part)]
        return [self.arithmetic(self.text(part.expression))]

    def arithmetic(self, expression: Value) -> Value:
        """Arithmetic is not worked out, but it can change variables and run what a subscript holds."""
        names = _IDENTIFIER.findall(expression.text)
        held = [value for name in names for value in self._variables.get(name) or ()]
        for value in [expression, *held]:
            if "[" in value.text and ("$(" in value.text or "`" in value.text):
                self._reread(value)
        if _CHANGES.search(expression.text):
            for name in names:
                self._variables.set(name, (NUMBER,))
        return NUMBER

    def _reread(self, value: Value) -> Value:
        analysis = self._shell.analysis
        with analysis.reading("bash", value):
            return self.text(Parser(value.text, analysis.step, value.labels).template())

    def _lookup(self, name: str) -> Elements:
        variables = self._variables
        if name in ("@", "*"):
            return variables.elements(POSITIONAL)
        if name.isdecimal() and name != "0":
            given = variables.elements(POSITIONAL)
            unknown_count = len(given) == 1 and given[0].text == HOLE
            return given if unknown_count else given[int(name[:9]) - 1 : int(name[:9])]
        if name in ("#", "?", "$", "!", "RANDOM", "BASHPID", "UID", "SECONDS", "LINENO"):
            return (NUMBER,)
        return variables.elements(name) if name else (UNKNOWN,)

    def _parameter(self, part: Parameter) -> Sequence[Value]:
        name = part.name
        if part.prefix == "!":
            pointer = join(self._lookup(name))
            name = pointer.text if pointer.known and part.subscript is None else ""
        elements = self._lookup(name)
        subscript = "@" if name in ("@", "*") else "0" if part.subscript is None else self.text(part.subscript).text
        if subscript == "0":
            elements = elements[:1]
        elif subscript not in ("@", "*"):
            in_range = subscript.isdecimal() and len(subscript) < 9 and int(subscript) < len(elements)
            elements = (elements[int(subscript)] if in_range else derived(elements),)
        if part.prefix == "#":
            return [NUMBER]
        if part.operator:
            elements = self._operate(part, name, elements, subscript in ("@", "*"))
        return [join(elements, " ")] if part.quoted and "*" in (name, subscript) else elements

    def _operate(self, part: Parameter, name: str, elements: Elements, is_list: bool) -> Elements:
        operator, operand = part.operator, self.text(part.operand)
        inherited = (
            self._variables.get(name) is None and name.isidentifier() and elements[:1] != () and not elements[0].known
        )
        missing = not elements or (operator[0] == ":" and not join(elements).text)
        if operator[-1] in "-=":
            # A fallback shows what the author means the variable to be.
            if not (missing or inherited):
                return elements
            if operator[-1] == "=":
                self._variables.set(name, (operand,))
            return (operand,)
        if operator[-1] == "+":
            return () if missing else tuple(self.fields([part.operand])) if not part.quoted else (operand,)
        if operator[-1] == "?":
            return elements or (UNKNOWN,)
        if operator == "@":
            return tuple(self._reread(it) if operand.text == "P" else derived([it]) for it in elements)
        if operator == ":" and is_list:
            span = _slice(operand.text)
            listed = (UNKNOWN, *elements) if name in ("@", "*") else elements
            return listed[span] if span and all(it.known for it in elements) else (derived(elements),)
        return tuple(self._edit(element, operator, operand) for element in elements)

    def _edit(self, value: Value, operator: str, operand: Value) -> Value:
        text = value.text
        if value.known and operand.known and len(text) <= _MAX_EDITED_CHARS:
            if operator in ("^^", ",,", "^", ","):
                length = len(text) if len(operator) == 2 else 1
                return value.having((str.upper if "^" in operator else str.lower)(text[:length]) + text[length:])
            if operator == ":":
                if span := _slice(operand.text):
                    return value.having(text[span])
            elif operator in ("/", "//"):
                old, _, new = operand.text.partition("/")
                if old and not set(old) & set("*?["):
                    return value.having(text.replace(old, new, 1 if operator == "/" else -1))
            elif operator[0] in "#%":
                return value.having(self._trim(text, operator, operand.text))
        return derived([value, operand])

    def _trim(self, text: str, operator: str, pattern: str) -> str:
        lengths = range(len(text) + 1)
        for length in reversed(lengths) if len(operator) == 2 else lengths:
            self._shell.analysis.step()
            cut = length if operator[0] == "#" else len(text) - length
            removed, kept = (text[:cut], text[cut:]) if operator[0] == "#" else (text[cut:], text[:cut])
            if fnmatchcase(removed, pattern):
                return kept
        return text


def _slice(bounds: str) -> slice | None:
    """`offset` or `offset:length`, if both are plain numbers."""
    try:
        start, *length = (int(number) for number in bounds.split(":"))
    except ValueError:
        return None
    return slice(start, None if not length else length[0] if length[0] < 0 else (start + length[0]) or None)
