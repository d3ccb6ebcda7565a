"""Variables, with a record of assignments so that branches can be tried in turn and then joined."""

from __future__ import annotations

from agentsec_core.effects.python.objects import Function, Obj, either


class Scope:
    """The names of one module, class body, comprehension or function call."""

    __slots__ = ("function", "module", "outer_names", "parent", "results", "stars", "trail", "variables", "yields")

    def __init__(self, parent: Scope | None = None, function: Function | None = None) -> None:
        self.parent = parent
        self.module: Scope = parent.module if parent else self
        self.function = function
        self.variables: dict[str, Obj] = {}
        self.trail: list[tuple[str, Obj]] = []
        """Each name assigned, with what it held before."""
        self.outer_names: set[str] = set()
        """Declared `global` or `nonlocal`."""
        self.stars: list[str] = []
        """The modules that everything was imported from."""
        self.results: list[Obj] = []
        self.yields = False

    def holder(self, name: str) -> Scope | None:
        scope: Scope | None = self
        while scope and name not in scope.variables:
            scope = scope.parent
        return scope

    def assign(self, name: str, obj: Obj) -> None:
        if name in self.outer_names and self.parent:
            # Nothing says when this function runs, so the old value stays possible.
            outer = self.parent.holder(name) or self.module
            outer.variables[name] = either([outer.variables.get(name), obj])
        else:
            self.trail.append((name, self.variables.get(name)))
            self.variables[name] = obj

    def before(self, mark: int) -> dict[str, Obj]:
        """What the names assigned since a point in the trail held at that point."""
        return dict(reversed(self.trail[mark:]))

    def undo(self, mark: int) -> dict[str, Obj]:
        """Go back to a point in the trail; returns what the branch since then had set."""
        before = self.before(mark)
        outcome = {name: self.variables[name] for name in before}
        self.variables.update(before)
        del self.trail[mark:]
        return outcome

    def join(self, outcomes: list[dict[str, Obj]]) -> None:
        """Go on from the end of any one of these branches."""
        for name in {name: None for outcome in outcomes for name in outcome}:
            old = self.variables.get(name)
            self.assign(name, either([outcome.get(name, old) for outcome in outcomes]))

    def blur(self, mark: int) -> None:
        """Allow for the code since a point in the trail having stopped anywhere."""
        for name, old in self.trail[mark:]:
            if old is not None:
                self.variables[name] = either([old, self.variables[name]])
