"""What a Python expression can evaluate to. Text, bytes, paths and unknown data are all a plain `Value`."""

from __future__ import annotations

import ast
import itertools
import math
import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from agentsec_core.effects.value import EMPTY, UNKNOWN, Value, derived, join
from agentsec_core.limits import MAX_ALTERNATIVES, MAX_WORDS
from agentsec_core.rulepack.vocabulary import HOLE, Label

if TYPE_CHECKING:
    from agentsec_core.effects.python.scope import Scope
    from agentsec_core.effects.python.source import Source

PARAMETER = UNKNOWN.labelled(Label.PARAMETER)
NAMELESS = "?"
"""The name of a `Thing` that comes from no known library."""
ENVIRONMENT = "os.environ"


class Items:
    """A list, tuple, set or generator. If it is not `exact`, its items only stand for the kinds that it holds."""

    __slots__ = ("exact", "items")

    def __init__(self, items: Iterable[Obj] = (), exact: bool = True) -> None:
        self.items = list(items)
        self.exact = exact


class Table:
    """A dictionary. Keys are kept as text, and all unknown keys share one entry."""

    __slots__ = ("entries",)

    def __init__(self, entries: dict[str, Obj]) -> None:
        self.entries = entries


class Choice:
    """One of several objects, because branches differ. Build it with `either`."""

    __slots__ = ("options",)

    def __init__(self, options: list[Obj]) -> None:
        self.options = options


class Thing:
    """A module, function or object, known by the dotted path that led to it: `requests.Session.get`."""

    __slots__ = ("attributes", "bases", "made", "name", "owner", "sink", "value")

    def __init__(
        self, name: str, value: Value = UNKNOWN, made: bool = False, sink: Callable[[Value], object] | None = None
    ) -> None:
        self.name = name
        self.value = value
        """The data that it holds or yields."""
        self.made = made
        """Whether it comes from a call, as opposed to being a module or a name that the code never sets."""
        self.sink = sink
        """Takes what is written to it."""
        self.owner: Obj = None
        """The object that it is an attribute of."""
        self.attributes: dict[str, Obj] = {}
        self.bases: Sequence[Class] = ()


class Class(Thing):
    """A class that the code defines. Its name is that of the library class it descends from."""

    __slots__ = ("sample",)
    sample: Thing
    """The instance on which methods that nobody calls are tried."""


class Function:
    """A function that the code defines."""

    __slots__ = ("called", "defaults", "home", "kind", "node", "scope", "source")

    def __init__(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, scope: Scope, source: Source) -> None:
        self.node = node
        self.scope = scope
        self.source = source
        self.defaults: dict[str, Obj] = {}
        self.home: Class | None = None
        self.kind = ""
        """`staticmethod`, `classmethod` or `property`."""
        self.called = False


class Arguments:
    """The arguments of one call."""

    __slots__ = ("keywords", "name", "positional")

    def __init__(self, positional: Iterable[Obj] = (), keywords: dict[str, Obj] | None = None, name: str = "") -> None:
        self.positional = list(positional)
        self.keywords = keywords or {}
        self.name = name
        """The function's full name, or a method's own."""

    def get(self, index: int | None, *keywords: str) -> Obj:
        """An argument by position or by any of its names; None if it is not given."""
        if index is not None and index < len(self.positional):
            return self.positional[index]
        return next((self.keywords[name] for name in keywords if name in self.keywords), None)

    def text(self, index: int | None, *keywords: str, default: Value = UNKNOWN) -> Value:
        found = self.get(index, *keywords)
        return default if found is None else text_of(found)

    def all(self) -> list[Obj]:
        return [*self.positional, *self.keywords.values()]


class Partial:
    """A callable with its first arguments given, such as a bound method."""

    __slots__ = ("arguments", "function")

    def __init__(self, function: Obj, arguments: Arguments) -> None:
        self.function = function
        self.arguments = arguments


Obj: TypeAlias = Value | Items | Table | Choice | Thing | Function | Partial | int | float | None


def options_of(obj: Obj) -> list[Obj]:
    return obj.options if isinstance(obj, Choice) else [obj]


def either(objects: Iterable[Obj]) -> Obj:
    """Any one of these. None is left out beside others, since nothing can be done with it."""
    distinct: dict[Hashable, Obj] = {}
    for obj in objects:
        for option in obj.options if isinstance(obj, Choice) else (obj,):
            if isinstance(option, Thing) and not (option.sink or option.attributes or option.bases):
                distinct[option.name, option.value, option.made] = option
            elif option is not None:
                distinct[option] = option
    options = list(distinct.values())
    if len(options) > MAX_ALTERNATIVES:
        # Paths from the root or home, dot files and callables are the likeliest to matter, so they are kept.
        options.sort(key=lambda it: isinstance(it, Value) and not it.text.startswith(("/", "~", ".")))
        rest = [text_of(option) for option in options[MAX_ALTERNATIVES - 1 :]]
        start = os.path.commonprefix([value.text for value in rest]).rstrip(HOLE)  # noqa: RUF071 - texts, not paths
        options[MAX_ALTERNATIVES - 1 :] = [derived(rest).having(start + HOLE)]
    return Choice(options) if len(options) > 1 else options[0] if options else None


def combinations(objects: Sequence[Obj]) -> Sequence[Sequence[Obj]]:
    """The ways to settle every choice. If there are too many, each option still turns up at least once."""
    if Choice not in map(type, objects):
        return (objects,)
    options = [options_of(obj) for obj in objects]
    if math.prod(map(len, options)) <= MAX_ALTERNATIVES:
        return list(itertools.product(*options))
    return [[each[turn % len(each)] for each in options] for turn in range(max(map(len, options)))]


def text_of(obj: Obj) -> Value:
    """An object as one piece of data."""
    if isinstance(obj, Value):
        return obj
    if isinstance(obj, Thing) and not obj.bases:
        return obj.value
    if obj is None or isinstance(obj, int | float):
        return Value(str(obj))
    leaves = _leaves(obj)
    if isinstance(obj, Items | Table) and sum(len(leaf.text) for leaf in leaves) < MAX_WORDS:
        return join(leaves, " ") if leaves else EMPTY
    return derived(leaves)


def _leaves(root: Obj) -> list[Value]:
    """The data within a container, which may hold itself or the same part many times over."""
    found, seen, waiting = [], set(), [root]
    while waiting:
        obj = waiting.pop()
        if isinstance(obj, Value | int | float):
            found.append(text_of(obj))
        elif id(obj) not in seen:
            seen.add(id(obj))
            if isinstance(obj, Items):
                waiting += reversed(obj.items)
            elif isinstance(obj, Table):
                waiting += reversed(obj.entries.values())
            elif isinstance(obj, Choice):
                waiting += obj.options
            elif isinstance(obj, Thing):
                waiting.append(obj.value)
    return found


def unknown_from(*objects: Obj) -> Value:
    """Unknown data computed from these objects."""
    labelled = [value for value in map(text_of, objects) if value.labels]
    return derived(labelled) if labelled else UNKNOWN


def known_text(obj: Obj) -> str | None:
    return obj.text if isinstance(obj, Value) and obj.known else None


def is_environment(obj: Obj) -> bool:
    """Whether this is all of `os.environ`, and not one of the names that a loop over it meets."""
    return isinstance(obj, Thing) and obj.name == ENVIRONMENT and not obj.made and Label.ENVIRONMENT in obj.value.labels


def with_tokens(obj: Obj) -> Obj:
    """An object that is being written out. The whole environment then shows its tokens."""
    return text_of(obj).labelled(Label.TOKEN) if is_environment(obj) else obj


def elements(obj: Obj) -> Items:
    """What a loop over an object would meet."""
    if isinstance(obj, Items):
        return obj
    if isinstance(obj, Table):
        return Items(map(Value, obj.entries), HOLE not in obj.entries)
    if isinstance(obj, Choice):
        return Items((item for option in obj.options for item in elements(option).items), exact=False)
    if isinstance(obj, Thing):
        if obj.value.known and len(obj.value.text) <= MAX_WORDS:
            return Items(map(obj.value.having, obj.value.text.splitlines()))
        return Items([Thing(obj.name, unknown_from(obj), made=True)], exact=False)
    if isinstance(obj, Value) and obj.known and len(obj.text) <= MAX_WORDS:
        return Items(map(obj.having, obj.text))
    return Items([unknown_from(obj)], exact=False)


def any_element(obj: Obj) -> Obj:
    items = elements(obj).items
    return either(items) if items else UNKNOWN


def signature(obj: Obj, depth: int = 2) -> Hashable:
    """Equal for objects that a function would do the same with."""
    if isinstance(obj, Thing):
        return obj.name, obj.value, tuple(obj.bases), obj.sink, obj if isinstance(obj, Class) else None
    if isinstance(obj, Function):
        return obj.node
    if isinstance(obj, Partial):
        return signature(obj.function, depth)
    if isinstance(obj, Items | Table | Choice):
        parts = obj.entries.values() if isinstance(obj, Table) else obj.items if isinstance(obj, Items) else obj.options
        return frozenset(signature(part, depth - 1) for part in parts) if depth else None
    return obj
