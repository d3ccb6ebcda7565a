"""Defines and calls the code's own functions and classes."""

from __future__ import annotations

import ast
from collections import deque
from collections.abc import Hashable
from typing import TYPE_CHECKING

from agentsec_core.effects.python import exhaustion, expressions, library, members
from agentsec_core.effects.python.objects import (
    NAMELESS,
    PARAMETER,
    Arguments,
    Choice,
    Class,
    Function,
    Items,
    Obj,
    Partial,
    Table,
    Thing,
    any_element,
    either,
    signature,
    unknown_from,
)
from agentsec_core.effects.python.scope import Scope
from agentsec_core.effects.value import UNKNOWN, Value

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python

_MAX_CALL_DEPTH = 10
"""A deeper call is put off until the stack is empty again, and its result is unknown."""
_KINDS = {"staticmethod": "staticmethod", "classmethod": "classmethod"} | dict.fromkeys(
    ["property", "functools.cached_property"], "property"
)
_SETTING_UP = ("__init__", "setUpClass", "setUp", "setup_class", "setup_method", "asyncSetUp", "__enter__")


class Calls:
    """The call stack of one process, and the functions that are still to be read."""

    def __init__(self, py: Python) -> None:
        self._py = py
        self._stack: list[Function] = []
        self._defined: dict[ast.AST, Function] = {}
        self._uncalled: deque[Function] = deque()
        self._put_off: deque[tuple[Function, Arguments]] = deque()
        self._results: dict[Hashable, Obj] = {}

    def note_assignment(self, name: str) -> None:
        """A call that was read before may do something else once a global has changed."""
        if self._results and not self._stack and name in self._py.scope.variables:
            self._results.clear()

    def function(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> Function:
        py, parameters = self._py, node.args
        function = Function(node, py.scope, py.source)
        positional = [*parameters.posonlyargs, *parameters.args]
        for parameter, default in [
            *zip(reversed(positional), reversed(parameters.defaults), strict=False),
            *zip(parameters.kwonlyargs, parameters.kw_defaults, strict=True),
        ]:
            function.defaults[parameter.arg] = py.evaluate(default)
        for parameter in positional:
            expressions.evaluate_annotation(py, parameter.annotation)
        # An imported module offers far more than one script uses.
        if self._defined.setdefault(node, function) is function and not py.modules.importing:
            self._uncalled.append(function)
        return function

    def define(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        function = self.function(node)
        expressions.evaluate_annotation(self._py, node.returns)
        for decorator in map(self._py.evaluate, node.decorator_list):
            if isinstance(decorator, Thing):
                function.kind = _KINDS.get(decorator.name, function.kind)
            else:
                self.call(decorator, Arguments([function]))
        self._py.scope.assign(node.name, function)

    def define_class(self, node: ast.ClassDef) -> None:
        py, outer = self._py, self._py.scope
        parents = [py.evaluate(base) for base in node.bases]
        for part in [*node.decorator_list, *(keyword.value for keyword in node.keywords)]:
            py.evaluate(part)
        cls = Class(next((it.name for it in parents if isinstance(it, Thing) and it.name != "object"), NAMELESS))
        cls.bases = members.lineage(parents)
        cls.sample = _instance(cls, PARAMETER)
        py.scope = Scope(outer, outer.function)
        py.run(node.body)
        cls.attributes, py.scope = py.scope.variables, outer
        for member in cls.attributes.values():
            if isinstance(member, Function) and member.scope.variables is cls.attributes:
                member.home, member.scope = cls, outer
        outer.assign(node.name, cls)

    def call(self, function: Obj, arguments: Arguments) -> Obj:
        self._py.analysis.step()
        if isinstance(function, Class):
            instance = _instance(function, unknown_from(*arguments.all()))
            if members.inherited(instance, "__init__") is None:  # A data class takes its fields by keyword.
                instance.attributes.update(arguments.keywords)
            self._special(instance, "__init__", arguments)
            return instance
        if isinstance(function, Thing):
            if function.bases and members.inherited(function, "__call__"):
                return self._special(function, "__call__", arguments)
            return library.call(self._py, function, arguments)
        if isinstance(function, Function):
            return self._call_once(function, arguments)
        if isinstance(function, Partial):
            given = function.arguments
            joined = Arguments(given.positional + arguments.positional, given.keywords | arguments.keywords)
            return self.call(function.function, joined)
        if isinstance(function, Choice):
            return either([self.call(option, arguments) for option in function.options])
        return library.call(self._py, Thing(NAMELESS, unknown_from(function), made=True), arguments)

    def enter(self, manager: Obj) -> Obj:
        """What `with` binds."""
        if isinstance(manager, Items):  # A generator that was made a context manager.
            return any_element(manager)
        if isinstance(manager, Thing) and members.inherited(manager, "__enter__"):
            return self._special(manager, "__enter__", Arguments())
        return manager

    def _special(self, instance: Thing, name: str, arguments: Arguments) -> Obj:
        method = members.inherited(instance, name)
        return None if method is None else self.call(Partial(method, Arguments([instance])), arguments)

    def _call_once(self, function: Function, arguments: Arguments) -> Obj:
        """Call a function, unless time is short or it calls itself and it has been read with these arguments."""
        function.called = self._defined[function.node].called = True
        recursive = function in self._stack
        if recursive:
            exhaustion.check_recursion(self._py, function.node)
        if not (recursive or self._py.thrifty or len(self._stack) >= _MAX_CALL_DEPTH):
            return self._run(function, arguments)
        key = (function.node, *map(signature, arguments.all()), *arguments.keywords)
        if key not in self._results:
            self._results[key] = result = unknown_from(*arguments.all())
            if self._stack.count(function) > 1:
                return result
            if len(self._stack) >= _MAX_CALL_DEPTH:
                self._put_off.append((function, arguments))
            else:
                self._results[key] = self._run(function, arguments)
        return self._results[key]

    def _run(self, function: Function, arguments: Arguments, missing: Value | None = None) -> Obj:
        py, node = self._py, function.node
        outer = py.scope, py.source
        scope = Scope(function.scope, function)
        scope.variables = _bind(function, arguments, missing)
        py.scope, py.source = scope, function.source
        self._stack.append(function)
        if isinstance(node, ast.Lambda):
            py.step()
            scope.results.append(py.evaluate(node.body))
        else:
            py.run(node.body)
        self._stack.pop()
        py.scope, py.source = outer
        return Items(scope.results, exact=False) if scope.yields else either(scope.results)

    def finish(self) -> None:
        """Read the calls that were put off, and every function that nothing was seen to call."""
        while self._put_off or self._uncalled:
            if self._put_off:
                self._run(*self._put_off.popleft())
                continue
            # Callers tend to come last, and they know more of a helper's arguments than can be guessed.
            function = self._uncalled.pop()
            for name in _SETTING_UP if function.home and not function.called else ():
                if function.home and isinstance(first := members.inherited(function.home.sample, name), Function):
                    self._try_out(first, function.home)
            self._try_out(function, function.home)

    def _try_out(self, function: Function, home: Class | None) -> None:
        if function.called:
            return
        function.called = True
        given: list[Obj] = []
        if home and function.kind != "staticmethod":
            given.append(home if function.kind == "classmethod" else home.sample)
        result = self._run(function, Arguments(given), PARAMETER)
        # Unpickling calls what `__reduce__` returns.
        if getattr(function.node, "name", "").startswith("__reduce") and isinstance(result, Items) and result.items[1:]:
            callee, arguments = result.items[:2]
            self.call(callee, Arguments(arguments.items if isinstance(arguments, Items) else [arguments]))


def _instance(cls: Class, value: Value) -> Thing:
    instance = Thing(cls.name, value, made=True)
    instance.bases = [cls, *cls.bases]
    return instance


def _bind(function: Function, arguments: Arguments, missing: Value | None) -> dict[str, Obj]:
    """The parameters' values. With `missing`, those not given may be that as well as their default."""
    parameters = function.node.args
    positional = [parameter.arg for parameter in (*parameters.posonlyargs, *parameters.args)]
    bound: dict[str, Obj] = dict(zip(positional, arguments.positional, strict=False))
    keywords = dict(arguments.keywords)
    for name in [*positional[len(bound) :], *(parameter.arg for parameter in parameters.kwonlyargs)]:
        if name in keywords:
            bound[name] = keywords.pop(name)
        elif name in function.defaults:
            bound[name] = either([function.defaults[name], missing])
        else:  # It came in a `*` or `**` of unknown length.
            bound[name] = missing or (unknown_from(*arguments.all()) if arguments.all() else UNKNOWN)
    if parameters.vararg:
        extra = Items([missing], exact=False) if missing else Items(arguments.positional[len(positional) :])
        bound[parameters.vararg.arg] = extra
    if parameters.kwarg:
        bound[parameters.kwarg.arg] = missing or Table(keywords)
    return bound
