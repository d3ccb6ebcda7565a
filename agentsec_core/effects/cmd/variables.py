"""Expands `%NAME%`, `!NAME!`, `%1` and the variables of `for`."""

from __future__ import annotations

import itertools
import posixpath
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, TypeAlias

from agentsec_core.effects.value import EMPTY, UNKNOWN, Value, derived, join
from agentsec_core.limits import MAX_ALTERNATIVES
from agentsec_core.rulepack.vocabulary import Label

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

State: TypeAlias = Mapping[str, tuple[Value, ...]]
"""Every value that each variable could have, by its name in upper case. Replace it; never change it in place."""

_NAME = r"([^\s%!:\"=&|<>/\\~*\d][^\s%!:\"=&|<>/\\]{0,80})"
_REFERENCE = re.compile(rf"%{_NAME}(?::([^%\n]{{1,200}}))?%|!{_NAME}(?::([^!\n]{{1,200}}))?!|%(~[a-z]*)?([\d*])", re.I)
_SLICE = re.compile(r"~\s*(-?\d{1,9})?(?:,\s*(-?\d{1,9}))?")
_PARAMETER = UNKNOWN.labelled(Label.PARAMETER)


class Variables:
    """The variables of one cmd process."""

    def __init__(self, analysis: Analysis, argv: Sequence[Value]) -> None:
        self._analysis = analysis
        self._inherited = {name.upper(): (value,) for name, value in analysis.env.items()}
        self.state: State = self._inherited
        self.before: State = self._inherited
        """The state when the statement began, which is what `%NAME%` sees."""
        self.argv = argv
        self.loop: dict[str, Value] = {}

    def merge(self, states: Sequence[State]) -> None:
        """Go on from any one of these states. An unset variable expands to nothing of interest."""
        merged: dict[str, tuple[Value, ...]] = {}
        for state in states:
            for name, values in state.items():
                self._analysis.step()
                values = tuple(dict.fromkeys(merged.get(name, ()) + values))
                merged[name] = values if len(values) <= MAX_ALTERNATIVES else (derived(values),)
        self.state = merged

    def expand(self, line: Value) -> list[Value]:
        """Each text that a command could become."""
        for letter, item in self.loop.items():
            pieces = re.split(rf"%%?(~[a-z]*?)?{re.escape(letter)}", line.text)
            line = join(self._modified(item, it) if i % 2 else line.having(it) for i, it in enumerate(pieces))
        ways: list[list[Value]] = [[]]
        end = 0
        for match in _REFERENCE.finditer(line.text):
            self._analysis.step()
            values = self._values(match)
            if len(ways) * len(values) > MAX_ALTERNATIVES:
                values = [derived(values)]
            plain = line.having(line.text[end : match.start()])
            ways = [way.copy() for way in ways for _ in values] if len(values) != 1 else ways
            for way, value in zip(ways, itertools.cycle(values)):
                way += plain, value
            end = match.end()
        return [join([*way, line.having(line.text[end:])]) for way in ways]

    def _values(self, match: re.Match[str]) -> Sequence[Value]:
        if match[6]:
            return [self._argument(match)]
        name = (match[1] or match[3]).upper()
        usual = name in self._analysis.rules.variables or name == "CD"
        values = self.before.get(name) if match[1] else None
        # Without a value from before, the one that the statement itself sets is what its writer meant.
        if values is None and not (match[1] and usual):
            values = self.state.get(name)
        if values is None:
            if match[3] and not usual:
                return [Value(match[0])]
            self._analysis.env = {}
            values = (self._analysis.getenv(name),)
        edit = match[2] or match[4]
        return [_edited(value, edit) for value in values] if edit else values

    def _argument(self, match: re.Match[str]) -> Value:
        if not self.argv:
            return Value(match[0])  # Outside a batch file it is plain text, as in a URL.
        if match[6] == "*":
            return join(self.argv[1:], " ")
        index = int(match[6])
        value = self.argv[index] if index < len(self.argv) else _PARAMETER
        return self._modified(value, match[5])

    def _modified(self, value: Value, letters: str | None) -> Value:
        """`%~dp0` and its like."""
        if not letters:
            return value.having(f'"{value.text}"') if " " in value.text and self.argv and value in self.argv else value
        value = value.having(value.text.strip('"'))
        wanted = set(letters.lower())
        if wanted.isdisjoint("dpnx"):
            return value
        folder, name = posixpath.split(self._analysis.files.absolute(value))
        stem, ending = posixpath.splitext(name)
        # The stand-in for an unnamed project holds `<` and `>`, which would read as redirections.
        folder = posixpath.relpath(folder, self._analysis.cwd) if "<" in folder else folder
        return value.having((folder + "/") * ("p" in wanted) + stem * ("n" in wanted) + ending * ("x" in wanted))


def _edited(value: Value, edit: str) -> Value:
    """`%NAME:~start,length%` and `%NAME:old=new%`."""
    if not value.known:
        return derived([value])
    if match := _SLICE.fullmatch(edit):
        text = value.text[int(match[1] or 0) :]
        return value.having(text[: int(match[2])] if match[2] else text)
    old, _, new = edit.partition("=")
    if not old:
        return EMPTY
    pattern = "^.*?" + re.escape(old[1:]) if old[0] == "*" else re.escape(old)
    return join(map(value.having, re.split(pattern, value.text, flags=re.I)), new)
