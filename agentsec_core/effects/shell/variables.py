"""Shell variables. Where branches disagree, a variable keeps every value it could have."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from agentsec_core.effects.value import Value, derived, join
from agentsec_core.limits import MAX_ALTERNATIVES

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

T = TypeVar("T")
Elements: TypeAlias = tuple[Value, ...]
"""An array. A plain variable has one element, and an unset one none."""
State: TypeAlias = dict[str, tuple[Elements | None, ...]]
"""The alternatives for each variable. None stands for whatever the environment holds."""

FOLDER = " folder"
"""The current folder is kept as a variable that no script can name."""
POSITIONAL = "@"


class Variables:
    """The variables of one shell process."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self.inherited = analysis.env
        self.state: State = {FOLDER: ((Value(analysis.cwd),),)}
        self.exported: set[str] = set()
        self.attributes: dict[str, str] = {}
        """The letters of `declare`, such as `r` for read-only."""
        self.forked = False
        self.touched: set[str] = set()
        """The names that were looked at or set."""
        self._choices: State = {}
        self._untried: list[State] | None = None

    def get(self, name: str) -> Elements | None:
        """The value, or None if the script has not set it. Inside `each_way`, one alternative at a time."""
        name = self._resolve(name)
        self.touched.add(name)
        alternatives = self.state.get(name)
        if alternatives is None:
            return None
        if len(alternatives) > 1:
            if (
                self._untried is None
                or self._analysis.skims
                or len(self._untried) + len(self._choices) > MAX_ALTERNATIVES
            ):
                return _unknown(alternatives)
            self._untried += [{**self._choices, name: (other,)} for other in alternatives[1:]]
            self.state[name] = self._choices[name] = alternatives[:1]
        return alternatives[0]

    def elements(self, name: str) -> Elements:
        """The value, wherever it comes from."""
        found = self.get(name)
        if found is not None:
            return found
        if name == "PWD":
            return self.elements(FOLDER)
        self._analysis.env = self.inherited
        return (self._analysis.getenv(name),)

    def set(self, name: str, *alternatives: Elements) -> None:
        name = self._resolve(name)
        self.touched.add(name)
        letters = self.attributes.get(name, "")
        if "l" in letters or "u" in letters:
            fold = str.lower if "l" in letters else str.upper
            alternatives = tuple(tuple(it.having(fold(it.text)) for it in each) for each in alternatives)
        # Whether `readonly` was reached may be in doubt, so the old value stays as one more alternative.
        self._store(self.state, name, [*alternatives, *(self.state.get(name, ()) if "r" in letters else ())])

    def snapshot(self) -> tuple[object, ...]:
        """All but the values: attributes, and how far `each_way` has got."""
        return set(self.exported), dict(self.attributes), self._untried is None, len(self._choices)

    def _resolve(self, name: str) -> str:
        """Follow `declare -n`."""
        return self.attributes.get("&" + name, name) if self.attributes else name

    def _store(self, state: State, name: str, alternatives: Sequence[Elements | None]) -> None:
        distinct = tuple(dict.fromkeys(alternatives))
        state[name] = distinct if len(distinct) <= MAX_ALTERNATIVES else (_unknown(distinct),)
        self.forked |= len(state[name]) > 1

    def merge(self, states: Sequence[State]) -> None:
        """Go on from any one of these states."""
        merged = dict(states[0])
        for state in states[1:]:
            if state == merged:
                continue
            self._analysis.step()
            differing = [name for name, theirs in state.items() if merged.get(name) is not theirs]
            for name in [*differing, *(merged.keys() - state.keys())]:
                ours, theirs = merged.get(name, (None,)), state.get(name, (None,))
                if ours != theirs:
                    self._store(merged, name, ours + theirs)
        self.state = merged

    def forget_changes(self, before: State) -> None:
        """Make every variable unknown that differs from an earlier state."""
        for name, alternatives in self.state.items():
            if alternatives != before.get(name):
                self.state[name] = (*alternatives[: MAX_ALTERNATIVES - 1], _unknown(alternatives))

    def each_way(self, work: Callable[[], T]) -> list[T]:
        """Do `work` once for each combination of the alternatives that it looks at."""
        if not self.forked:
            return [work()]
        outer = self._choices, self._untried
        before, states = self.state, []
        results: list[T] = []
        untried: list[State] = [{}]
        changed = False
        while untried:
            self._choices = untried.pop()
            self._untried = untried if len(results) < 2 * MAX_ALTERNATIVES else None
            self.state = before | self._choices
            results.append(work())
            states.append(self.state)
            changed = changed or self.state != before | self._choices
        self._choices, self._untried = outer
        self.merge(states if changed else [before])
        return results


class Environment(Mapping[str, Value]):
    """What a program inherits. A value is looked up late, so only one that is used has its alternatives tried."""

    def __init__(self, analysis: Analysis, variables: Variables) -> None:
        self._analysis = analysis
        self._variables = variables
        self._own = variables.exported | (variables.inherited.keys() & variables.state.keys())

    def __getitem__(self, name: str) -> Value:
        if name not in self._own:
            return self._variables.inherited[name]
        current = self._analysis.env
        value = join(self._variables.elements(name), " ")
        self._analysis.env = current
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys([*self._variables.inherited, *sorted(self._own)]))

    def __len__(self) -> int:
        return len(self._own.union(self._variables.inherited))


def _unknown(alternatives: Sequence[Elements | None]) -> Elements:
    return (derived(value for elements in alternatives for value in elements or ()),)
