"""PowerShell's variables. Where branches disagree, a variable keeps every value it could have."""

from __future__ import annotations

import posixpath
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from agentsec_core.effects.powershell.binding import FALSE, TRUE
from agentsec_core.effects.powershell.objects import Items, one_of, text_of
from agentsec_core.effects.value import UNKNOWN, Value

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

State: TypeAlias = dict[str, Items]

FOLDER = "pwd"
_SCOPES = ("global", "script", "local", "private", "using", "variable")
_CONSTANTS: State = {"true": [TRUE], "false": [FALSE], "null": []}
_USUAL = {
    "profile": "~/Documents/PowerShell/Microsoft.PowerShell_profile.ps1",
    "pshome": "C:/Windows/System32/WindowsPowerShell/v1.0",
    "shellid": "Microsoft.PowerShell",
    "verbosepreference": "SilentlyContinue",
}


class Variables:
    """The variables of one PowerShell process, its current folder among them."""

    def __init__(self, analysis: Analysis, script: Value | None) -> None:
        self._analysis = analysis
        self._inherited = {name.upper(): value for name, value in analysis.env.items()}
        self._shared = {FOLDER}
        """The names that outlive the function that sets them."""
        self._folders: list[Items] = []
        self.exits: list[tuple[str, State]] = []
        """The states in which code may have been left early, each with the keyword that left it."""
        self.state: State = {FOLDER: [Value(analysis.cwd)]}
        self.enter_script(analysis.files.absolute(script) if script else analysis.cwd + "/")

    def enter_script(self, path: str) -> None:
        self.state["psscriptroot"] = [Value(posixpath.dirname(path))]
        self.state["pscommandpath"] = [Value(path)]

    def get(self, name: str) -> Items:
        scope, _, short = name.partition(":")
        name = short if scope in _SCOPES and short else name
        if name in self.state:
            return self.state[name]
        if name == "home":
            return [Value(self._analysis.home)]
        if scope == "env":
            return [self._inherited.get(short.upper()) or self._getenv(short)]
        return _CONSTANTS.get(name, [Value(_USUAL[name]) if name in _USUAL else UNKNOWN])

    def has(self, name: str) -> bool:
        """Whether the code being read has set it."""
        return self.state.get(name, [UNKNOWN]) != [UNKNOWN]

    def _getenv(self, name: str) -> Value:
        outer, self._analysis.env = self._analysis.env, {}
        value = self._analysis.getenv(name)
        self._analysis.env = outer
        return value

    def set(self, name: str, items: Items) -> None:
        scope, _, short = name.partition(":")
        name = short if scope in _SCOPES and short else name
        if name in _CONSTANTS or name in ("home", FOLDER):
            return
        if scope in ("global", "script", "env"):
            self._shared.add(name)
        if scope == "env":
            self._analysis.setenv(short.upper(), text_of(items))
        self.state[name] = items

    def merge(self, states: Sequence[State]) -> None:
        """Go on from any one of these states. A branch that leaves a variable unknown does not count."""
        self.state = {}
        merged = dict(states[0])
        for name in {name for state in states for name in state}:
            self._analysis.step()
            options = [state[name] if name in state else self.get(name) for state in states]
            if any(option is not options[0] for option in options):
                kept = [it for it, state in zip(options, states, strict=True) if name in state or it != [UNKNOWN]]
                merged[name] = one_of(kept)
        self.state = merged

    def resume(self, first: int, *keywords: str) -> None:
        """Go on also from the exits, from number `first` on, that these keywords made."""
        recent = self.exits[first:]
        self._analysis.step(len(recent))
        if states := [state for keyword, state in recent if keyword in keywords]:
            self.exits[first:] = [it for it in recent if it[0] not in keywords]
            self.merge([self.state, *states])

    def leave_scope(self, outer: State, first_exit: int) -> None:
        def outside(state: State) -> State:
            return outer | {name: state[name] for name in self._shared if name in state}

        self.state = outside(self.state)
        self.exits[first_exit:] = [(keyword, outside(state)) for keyword, state in self.exits[first_exit:]]

    def push_folder(self) -> None:
        self._folders.append(self.state[FOLDER])

    def pop_folder(self) -> None:
        if self._folders:
            self.state[FOLDER] = self._folders.pop()
