"""Walks statements. Every branch is taken, since a condition may hold when the code really runs."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from agentsec_core.effects.python import exhaustion, expressions, members, names, searches
from agentsec_core.effects.python.calls import Calls
from agentsec_core.effects.python.modules import Modules
from agentsec_core.effects.python.objects import Items, Obj, Thing, any_element, either, elements, options_of
from agentsec_core.effects.python.scope import Scope
from agentsec_core.effects.python.source import PLACEHOLDER, Source, parse
from agentsec_core.effects.value import EMPTY, UNKNOWN, Value, derived, join
from agentsec_core.limits import MAX_ALTERNATIVES, MAX_WORDS
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

_THOROUGH_STEPS = 1500
"""After this many statements, loops and repeated calls are read in a cheaper way that joins their values."""


class Python:
    """One Python process."""

    def __init__(self, analysis: Analysis, argv: Sequence[Value], stdin: Value) -> None:
        self.analysis = analysis
        self.argv = argv
        self.stdin = stdin
        self.scope = Scope()
        self.source = Source(EMPTY)
        self.attributed = self.source
        """The code that the analysis takes positions to be in. A function from other code counts at its call."""
        self.calls: Calls = Calls(self)
        self.modules = Modules(self)
        self.printed: list[Value] = []
        self.at_exit: dict[object, Callable[[], object]] = {}
        self.searching = False
        """Whether any search results exist that a condition could narrow."""
        self.scratch_database = False
        """Whether Django was pointed at a database that holds nothing of value."""
        self.encrypts = False
        """Whether the content of a file was encrypted."""
        self.loop_items: list[Obj] = []
        """What each of the loops now running has come to."""
        self.ports: dict[str, set[int]] = {}
        """The ports that were tried, by host."""
        self.steps = 0

    @property
    def thrifty(self) -> bool:
        return self.steps > _THOROUGH_STEPS

    def run_program(self, code: Value) -> Value:
        """Run a whole program, and then the functions that it leaves for others to call."""
        self.scope.variables["__file__"] = self.modules.locate_main(code)
        self.source = self.attributed = Source(code)
        self._run_source()
        self.calls.finish()
        for action in list(self.at_exit.values()):
            action()
        fits = sum(len(piece.text) for piece in self.printed) < 16 * MAX_WORDS
        return join(self.printed) if fits else derived(self.printed)

    def run_text(self, code: Value, scope: Scope) -> Obj:
        """Run opened code in this same process; returns the value of its last expression."""
        outer = self.scope, self.source, self.attributed
        self.scope = scope
        self.source = self.attributed = Source(code)
        with self.analysis.reading("python", code):
            result = self._run_source()
        self.scope, self.source, self.attributed = outer
        return result

    def _run_source(self) -> Obj:
        if self.source.disguised:
            self.analysis.unread("its Python code declares an encoding that can hide code")
        body = parse(self.analysis, self.source.text)
        if body is None:
            from agentsec_core.effects.python.recovery import recover  # Its patterns are slow to compile.

            self.source.repaired = True
            body = recover(self.analysis, self.source.text)
        if body and isinstance(body[-1], ast.Expr):
            self.run(body[:-1])
            return self._expression(body[-1])
        self.run(body)
        return None

    def at(self, node: ast.expr | ast.stmt) -> None:
        if self.source is self.attributed:
            self.analysis.at(*self.source.span(node))

    def step(self) -> None:
        self.steps += 1
        self.analysis.step()

    def evaluate(self, node: ast.expr | None) -> Obj:
        return expressions.evaluate(self, node)

    def run(self, body: Sequence[ast.stmt]) -> None:
        for node in body:
            self.step()
            _STATEMENTS.get(type(node), Python._other)(self, node)

    def assign(self, target: ast.expr, obj: Obj) -> None:
        if isinstance(target, ast.Name):
            self.calls.note_assignment(target.id)
            self.scope.assign(target.id, obj)
        elif isinstance(target, ast.Attribute):
            self.at(target)
            members.set_attribute(self, self.evaluate(target.value), target.attr, obj)
        elif isinstance(target, ast.Subscript):
            self.at(target)
            members.set_item(self, self.evaluate(target.value), self.evaluate(target.slice), obj)
        elif isinstance(target, ast.Starred):
            self.assign(target.value, Items(options_of(obj), exact=False))
        elif isinstance(target, ast.Tuple | ast.List):
            rows = [elements(option) for option in options_of(obj)]
            for index, part in enumerate(target.elts):
                fitting = (row.items[index] if len(row.items) == len(target.elts) else any_element(row) for row in rows)
                self.assign(part, either(fitting))

    def each(self, target: ast.expr, items: Items, body: Callable[[], object]) -> None:
        """Run a loop's body for each item, or for several at once when time must be saved."""
        waiting = items.items[::-1] or [UNKNOWN]
        while waiting:
            self.step()
            together = min(len(waiting), MAX_ALTERNATIVES if self.thrifty else 1)
            item, context = either([waiting.pop() for _ in range(together)]), self.analysis.context
            self.assign(target, item)
            if isinstance(item, Thing) and item.name == names.SWEEP:
                self.analysis.context |= {"counting"}
            self.loop_items.append(item)
            body()
            self.loop_items.pop()
            self.analysis.context = context

    def _expression(self, node: ast.Expr) -> Obj:
        value = node.value
        if isinstance(value, ast.Name) and value.id == PLACEHOLDER and self.source.hole.labels != {Label.FILE}:
            self.analysis.open_code("python", self.source.hole)  # A whole statement is unknown.
        return self.evaluate(value)

    def _assignment(self, node: ast.Assign) -> None:
        obj = self.evaluate(node.value)
        for target in node.targets:
            self.assign(target, obj)

    def _annotated(self, node: ast.AnnAssign) -> None:
        expressions.evaluate_annotation(self, node.annotation)
        if node.value:
            self.assign(node.target, self.evaluate(node.value))

    def _augmented(self, node: ast.AugAssign) -> None:
        old, operand = self.evaluate(node.target), self.evaluate(node.value)
        if isinstance(old, Items) and isinstance(node.op, ast.Add):
            members.extend(old, elements(operand))
        else:
            self.assign(node.target, expressions.operate(self, node.op, old, operand))

    def _branches(self, bodies: Sequence[Sequence[ast.stmt]], test: ast.expr | None = None) -> None:
        scope, outcomes = self.scope, []
        for index, body in enumerate(bodies):
            mark = len(scope.trail)
            if test and self.searching:
                searches.narrow(self, test, holds=not index)
            self.run(body)
            outcomes.append(scope.undo(mark))
        scope.join(outcomes)

    def _if(self, node: ast.If) -> None:
        if self.modules.importing and ast.unparse(node.test) == "__name__ == '__main__'":
            self.run(node.orelse)
            return
        self.evaluate(node.test)
        self._branches([node.body, node.orelse], node.test)
        if self.searching and node.body and isinstance(node.body[-1], ast.Continue):
            searches.narrow(self, node.test, holds=False)

    def _match(self, node: ast.Match) -> None:
        subject = self.evaluate(node.subject)
        for case in node.cases:
            for pattern in ast.walk(case.pattern):
                if isinstance(pattern, ast.MatchAs | ast.MatchStar) and pattern.name:
                    self.scope.assign(pattern.name, subject if pattern is case.pattern else any_element(subject))
            self.evaluate(case.guard)
        self._branches([*(case.body for case in node.cases), []])

    def _try(self, node: ast.Try) -> None:
        scope, mark = self.scope, len(self.scope.trail)
        self.run(node.body)
        self.run(node.orelse)
        if node.handlers:
            scope.blur(mark)
        for handler in node.handlers:
            self.evaluate(handler.type)
            if handler.name:
                scope.assign(handler.name, UNKNOWN)
        self._branches([*(handler.body for handler in node.handlers), []])
        self.run(node.finalbody)

    def _with(self, node: ast.With) -> None:
        for item in node.items:
            manager = self.evaluate(item.context_expr)
            entered = either([self.calls.enter(option) for option in options_of(manager)])
            if item.optional_vars:
                self.assign(item.optional_vars, entered)
        self.run(node.body)

    def _for(self, node: ast.For) -> None:
        iterable = self.evaluate(node.iter)
        items = elements(iterable)
        exhaustion.check_loop(self, node, node.body, exhaustion.is_endless(iterable))
        exact = items.exact and not self.thrifty
        self._loop(node, lambda: self.each(node.target, items, lambda: self.run(node.body)), exact)

    def _while(self, node: ast.While) -> None:
        exhaustion.check_loop(self, node, node.body, isinstance(node.test, ast.Constant) and bool(node.test.value))

        def one_pass() -> None:
            self.evaluate(node.test)
            self.run(node.body)

        self._loop(node, one_pass, exact=False)

    def _loop(self, node: ast.For | ast.While, one_pass: Callable[[], object], exact: bool) -> None:
        scope, mark, effects = self.scope, len(self.scope.trail), len(self.analysis.effects)
        one_pass()
        if not exact:
            carried = {name: old for name, old in scope.before(mark).items() if old is not None}
            for name, old in carried.items():
                scope.variables[name] = _after_many_passes(old, scope.variables[name])
            # What one pass leaves in a variable, the next may act on.
            if carried and not self.thrifty and any(it.kind is not Kind.CALL for it in self.analysis.effects[effects:]):
                one_pass()
        if not exact or any(isinstance(part, ast.If | ast.Try | ast.Break) for part in node.body):
            scope.blur(mark)
        self.run(node.orelse)

    def _return(self, node: ast.Return) -> None:
        self.scope.results.append(self.evaluate(node.value))

    def _outer_names(self, node: ast.Global | ast.Nonlocal) -> None:
        self.scope.outer_names.update(node.names)

    def _delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            self.evaluate(target)
            if isinstance(target, ast.Name) and target.id in self.scope.variables:
                # The name may now mean the built-in that it was hiding.
                self.scope.assign(target.id, either([self.scope.variables[target.id], Thing(target.id)]))

    def _other(self, node: ast.stmt) -> None:
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.expr):
                self.evaluate(child)


def _after_many_passes(old: Obj, new: Obj) -> Obj:
    """What a variable may hold after any number of passes, given what one pass made of it."""
    if isinstance(old, int | float) and new != old:
        return UNKNOWN
    if isinstance(old, Value) and new != old:
        grown = [it for it in options_of(new) if isinstance(it, Value) and it != old and old.text in it.text]
        gaps = [" " if it.text.startswith(old.text + " ") else "" for it in grown]  # More words, not a longer one.
        return either([old, new, *(it.having(old.text + gap + HOLE) for it, gap in zip(grown, gaps, strict=True))])
    return either([old, new])


_STATEMENTS: dict[type[ast.stmt], Callable[[Python, Any], object]] = {
    ast.Expr: Python._expression,
    ast.Assign: Python._assignment,
    ast.AnnAssign: Python._annotated,
    ast.AugAssign: Python._augmented,
    ast.If: Python._if,
    ast.Match: Python._match,
    ast.Try: Python._try,
    ast.TryStar: Python._try,
    ast.With: Python._with,
    ast.AsyncWith: Python._with,
    ast.For: Python._for,
    ast.AsyncFor: Python._for,
    ast.While: Python._while,
    ast.Return: Python._return,
    ast.Global: Python._outer_names,
    ast.Nonlocal: Python._outer_names,
    ast.Delete: Python._delete,
    ast.Import: lambda py, node: py.modules.plain_import(node),
    ast.ImportFrom: lambda py, node: py.modules.from_import(node),
    ast.FunctionDef: lambda py, node: py.calls.define(node),
    ast.AsyncFunctionDef: lambda py, node: py.calls.define(node),
    ast.ClassDef: lambda py, node: py.calls.define_class(node),
}
