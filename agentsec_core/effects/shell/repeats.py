"""Remembers what a function did, so that branches and loops do not read the same call again and again."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, NamedTuple

from agentsec_core.effects.effect import Effect
from agentsec_core.effects.shell.variables import POSITIONAL, State
from agentsec_core.effects.value import Value

if TYPE_CHECKING:
    from agentsec_core.effects.shell.interpreter import Shell

_KEPT = 16
"""How many readings of one call are remembered."""
_UNSET = (None,)


class _Reading(NamedTuple):
    surroundings: tuple[object, ...]
    callers: object
    """The functions that were running, if that made a difference."""
    before: State
    """Every variable that was looked at or set."""
    changes: State
    effects: list[Effect]
    output: Value


class Repeats:
    """A reading is used again only if all that it depended on is the same, and it changed nothing but variables."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._readings: dict[Hashable, list[_Reading]] = {}
        self.recursions = 0
        """Counts the calls of a function that was already running."""

    def read(self, call: Hashable, callers: object, work: Callable[[], Value]) -> Value:
        """Do `work`, or repeat what it did before."""
        variables, analysis = self._shell.variables, self._shell.analysis
        state, surroundings = dict(variables.state), self._surroundings()
        readings = self._readings.setdefault(call, [])
        for known in reversed(readings):
            analysis.step()
            if (
                all(state.get(name, _UNSET) == value for name, value in known.before.items())
                and known.callers in (None, callers)
                and known.surroundings == surroundings
            ):
                return self._repeat(known)
        first, recursions = len(analysis.effects), self.recursions
        outer, variables.touched = variables.touched, set(variables.inherited)
        output = work()
        names, variables.touched = variables.touched - {POSITIONAL}, outer
        outer |= names
        if self._surroundings() == surroundings:
            before = {name: state.get(name, _UNSET) for name in names}
            changes = {name: it for name in names if (it := variables.state.get(name, _UNSET)) != before[name]}
            effects = list({id(it): it for it in analysis.effects[first:]}.values())
            callers = callers if self.recursions > recursions else None
            readings[:] = [*readings[1 - _KEPT :], _Reading(surroundings, callers, before, changes, effects, output)]
        return output

    def _repeat(self, reading: _Reading) -> Value:
        variables, analysis = self._shell.variables, self._shell.analysis
        analysis.step(len(reading.effects))
        analysis.effects += reading.effects
        variables.touched.update(reading.before)
        variables.state.update(reading.changes)
        self.recursions += reading.callers is not None
        return reading.output

    def _surroundings(self) -> tuple[object, ...]:
        shell, analysis = self._shell, self._shell.analysis
        return (
            analysis.context, analysis.in_script, analysis.files.snapshot(), shell.variables.snapshot(),
            dict(shell.functions), dict(shell.aliases), list(shell.traps),
            -1 if shell.breaks is None else len(shell.breaks),
            dict(shell.descriptors.sinks), shell.descriptors.stdin, bool(shell.captured), shell.stops_on_error,
        )  # fmt: skip
