"""What a JavaScript expression can stand for."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeAlias

from agentsec_core.effects.value import UNKNOWN, LimitError, Value, derived
from agentsec_core.limits import MAX_ALTERNATIVES, MAX_WORDS
from agentsec_core.rulepack.vocabulary import HOLE

if TYPE_CHECKING:
    from tree_sitter import Node

    from agentsec_core.effects.javascript.source import Source

UNDEFINED = Value(HOLE)
"""A variable that has not been given a value. Compare with `is`."""


class Handle:
    """Something from a library, known by the names that lead to it, such as `fs.readfile`."""

    __slots__ = ("name", "sink", "value")

    def __init__(self, name: str, value: Value = UNKNOWN, sink: Callable[[Value], object] | None = None) -> None:
        self.name = name
        self.value = value
        """The data that it holds or yields."""
        self.sink = sink
        """Takes what is written to it, if it is a file, a connection or a process."""


class Native:
    """A function that the analysis supplies, such as a promise's `resolve`."""

    __slots__ = ("call",)

    def __init__(self, call: Callable[[list[Thing]], Thing]) -> None:
        self.call = call


class Either:
    """One of several things, depending on a branch."""

    __slots__ = ("choices",)

    def __init__(self, choices: list[Thing]) -> None:
        self.choices = choices


class Scope:
    """The variables of one block or call."""

    __slots__ = ("branches", "names", "parent", "source")

    def __init__(self, parent: Scope | None, source: Source, branches: int) -> None:
        self.names: dict[str, Thing] = {}
        self.parent = parent
        self.source = source
        self.branches = branches
        """How many branches deep it was opened. An assignment from deeper down may not happen."""

    def owner(self, name: str) -> Scope:
        """The scope that holds a name, or else the outermost."""
        scope = self
        while name not in scope.names and scope.parent:
            scope = scope.parent
        return scope


class Function:
    """A function that the code defines."""

    __slots__ = ("node", "results", "running", "scope")

    def __init__(self, node: Node, scope: Scope) -> None:
        self.node = node
        self.scope = scope
        self.running = False
        self.results: dict[tuple[Value, ...], Thing] = {}
        """What it gave for unknown arguments without having any effect, so that it need not be read again."""


Thing: TypeAlias = "Value | Handle | Native | Either | Function | list[Thing] | dict[str, Thing]"


def choices(thing: Thing) -> list[Thing]:
    return thing.choices if isinstance(thing, Either) else [thing]


def either(things: Iterable[Thing]) -> Thing:
    """One of these. Too many count as unknown data, though functions and modules among them are kept."""
    unique = {
        choice if isinstance(choice, Value) else id(choice): choice
        for thing in things
        for choice in choices(thing)
        if choice is not UNDEFINED
    }
    found = list(unique.values())
    if len(found) > MAX_ALTERNATIVES:
        found = [flat(found), *[it for it in found if isinstance(it, Function | Handle)][: MAX_ALTERNATIVES - 1]]
    return Either(found) if len(found) > 1 else found[0] if found else UNDEFINED


def combinations(things: Sequence[Thing]) -> Iterable[Sequence[Thing]]:
    """Each way to pick one choice from every thing. With too many ways, each thing's choices are tried in turn."""
    options = [choices(thing) for thing in things]
    if math.prod(map(len, options)) <= MAX_ALTERNATIVES:
        return itertools.product(*options)
    turns = [[option[turn % len(option)] for option in options] for turn in range(max(map(len, options)))]
    return [*turns, [flat(thing) if isinstance(thing, Either) else thing for thing in things]]


def leaves(thing: Thing) -> Iterator[Thing]:
    """All that a thing holds, however its arrays and objects refer to each other."""
    waiting, seen = [thing], set()
    while waiting:
        item = waiting.pop()
        if not isinstance(item, list | dict | Either):
            yield item
        elif id(item) not in seen:
            seen.add(id(item))
            waiting += item.values() if isinstance(item, dict) else item if isinstance(item, list) else item.choices


def flat(thing: Thing) -> Value:
    """A thing as data."""
    if isinstance(thing, Value):
        return thing
    if isinstance(thing, Handle):
        return thing.value
    if isinstance(thing, dict) and not thing:
        return Value("{}")
    return derived(flat(leaf) for leaf in leaves(thing) if isinstance(leaf, Value | Handle))


def items(thing: Thing) -> list[Thing]:
    """What spreading or looping over a thing yields."""
    found: list[Thing] = []
    for choice in choices(thing):
        found += choice if isinstance(choice, list) else [derived([flat(choice)])]
    return bounded(found)


def bounded(array: list[Thing]) -> list[Thing]:
    if len(array) > 4 * MAX_WORDS:
        raise LimitError(f"it builds an array of more than {4 * MAX_WORDS} items")
    return array


def signature(thing: Thing) -> Hashable:
    """Equal for things that a function would do the same with."""
    return frozenset(
        leaf.node.id if isinstance(leaf, Function) else (leaf.name, leaf.value) if isinstance(leaf, Handle) else leaf
        for leaf in leaves(thing)
        if not isinstance(leaf, Native)
    )
