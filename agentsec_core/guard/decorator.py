"""`@guard.tool`: checks each call of a plain function, and what it returns or raises."""

from __future__ import annotations

import dataclasses
import functools
import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar, cast

from agentsec_core.errors import InputError
from agentsec_core.guard import current, flows
from agentsec_core.guard.spread import as_data
from agentsec_core.values import Action, Outcome

if TYPE_CHECKING:
    from agentsec_core.guard import Guard

F = TypeVar("F", bound=Callable[..., Any])

_INJECTED = frozenset(["RunContextWrapper", "ToolRuntime", "BaseCallbackManager"])
"""What the frameworks hand to a tool beside the model's arguments."""


class Options(TypedDict, total=False):
    name: str
    """The tool's name for the rules and the policy. The function's own by default."""
    ignore: str | Iterable[str]
    """Parameters that the application fills and the model does not, such as a connection."""
    cwd: str | os.PathLike[str]
    on_block: flows.OnBlock
    """`raise` a `BlockedError` (the default), or `explain`: return its message as the tool's result."""


def guarded(guard: Guard, function: F, options: Options) -> F:
    tool = _Tool(guard, function, options)

    @functools.wraps(function)
    def plain(*args: Any, **kwargs: Any) -> Any:
        return flows.run(tool.call(args, kwargs))

    @functools.wraps(function)
    async def awaited(*args: Any, **kwargs: Any) -> Any:
        return await flows.arun(tool.call(args, kwargs))

    return cast(F, awaited if inspect.iscoroutinefunction(function) else plain)


class _Tool:
    def __init__(self, guard: Guard, function: Callable[..., Any], options: Options) -> None:
        if unknown := options.keys() - Options.__annotations__.keys():
            raise InputError(f"@guard.tool has no option `{min(unknown)}`; it has {', '.join(Options.__annotations__)}")
        if not (inspect.isroutine(function) or isinstance(function, functools.partial)):
            raise InputError(
                f"@guard.tool takes a function, not {type(function).__name__}: put it below a framework's own "
                "decorator, and give a name as `name=`"
            )
        if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
            raise InputError("@guard.tool cannot check a generator's results before they are used; return a list")
        inner = function.func if isinstance(function, functools.partial) else function
        self._guard = guard
        self._function = function
        self._name = options.get("name") or inner.__name__
        self._cwd = options.get("cwd")
        self._raises = flows.raises(options.get("on_block", "raise"))
        self._signature = inspect.signature(function)
        parameters, ignore = self._signature.parameters, options.get("ignore", ())
        self._ignored = {ignore} if isinstance(ignore, str) else set(ignore)
        self._rest = next((name for name, it in parameters.items() if it.kind is it.VAR_KEYWORD), "")
        if (unknown := self._ignored - parameters.keys()) and not self._rest:
            raise InputError(f"`ignore` names `{min(unknown)}`, which is no parameter of {self._name}")
        self._ignored |= {"self", "cls"}.intersection(list(parameters)[:1])
        self._ignored |= {name for name, it in parameters.items() if "RunnableConfig" in str(it.annotation)}
        guard.describe(self._name, inspect.getdoc(inner) or "")

    def call(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> flows.Flow[Any]:
        bound = self._signature.bind(*args, **kwargs)
        bound.apply_defaults()
        places = self._places(bound)
        given = {label: as_data(holder[key]) for label, (holder, key) in places.items()}
        scope = current.scope_of(self._guard)
        if scope and scope.call and scope.call.tool == self._name and self._is_same(scope.call.arguments, given):
            # A framework's adapter has allowed this very call, and will check its result.
            itself = functools.partial(self._function, *args, **kwargs)
            return (yield flows.Wait(itself, itself))

        def invoke(allowed: dict[str, Any]) -> Any:
            for label, (holder, key) in places.items():
                if allowed[label] != given[label]:
                    holder[key] = like(holder[key], allowed[label])
            return self._function(*bound.args, **bound.kwargs)

        session = scope.session if scope else current.unnamed_session(self._guard)
        call = flows.Call(session, Action(self._name, given, self._cwd))
        decision = yield from call.check()
        if decision.outcome is not Outcome.ALLOW:
            if self._raises:
                raise flows.refusal(decision)
            return str(flows.refusal(decision))
        output = yield from call.perform(decision, invoke)
        if inspect.iscoroutine(output):
            output.close()
            raise InputError(f"{self._name} returned a coroutine, whose result cannot be checked; make it `async def`")
        return call.result(output).content

    def _places(self, bound: inspect.BoundArguments) -> dict[str, tuple[dict[str, Any], str]]:
        """Where each of the model's arguments is kept, by the name that the guard sees."""
        places = {name: (bound.arguments, name) for name in bound.arguments if name != self._rest}
        for name in (rest := bound.arguments.get(self._rest, {})):
            places[f"{self._rest}.{name}" if name in places else name] = rest, name
        return {
            label: (holder, key)
            for label, (holder, key) in places.items()
            if label not in self._ignored and _INJECTED.isdisjoint(it.__name__ for it in type(holder[key]).__mro__)
        }

    def _is_same(self, allowed: Mapping[str, object], given: Mapping[str, object]) -> bool:
        defaults = {name: as_data(it.default) for name, it in self._signature.parameters.items() if name in given}
        return given == defaults | dict(allowed)


def like(original: Any, data: Any) -> Any:
    """Rewritten data, in the types that the function was given."""
    if as_data(original) == data:
        return original
    if hasattr(original, "model_copy") or dataclasses.is_dataclass(original):
        fields = {name: like(getattr(original, name), it) for name, it in data.items() if hasattr(original, name)}
        if hasattr(original, "model_copy"):
            return original.model_copy(update=fields)
        return dataclasses.replace(original, **fields)
    if isinstance(original, Mapping):
        return {key: like(original[key], it) if key in original else it for key, it in data.items()}
    if type(original) in (list, tuple, set, frozenset):
        return type(original)(map(like, original, data))
    if isinstance(original, bytes):
        return data.encode()
    return type(original)(data) if isinstance(original, os.PathLike) else data  # type: ignore[call-arg]
