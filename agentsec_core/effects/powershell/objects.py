"""What PowerShell code evaluates to. Everything is a flat list of items; `$null` is the empty one."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from agentsec_core.effects.powershell.syntax import Block
from agentsec_core.effects.value import UNKNOWN, Value, derived, join
from agentsec_core.limits import MAX_ALTERNATIVES, MAX_WORDS

TABLE = "hashtable"
TYPE = "type"
_INTEGER = re.compile(r"\s*(-?\d{1,18}|0x[0-9a-f]{1,16})\s*", re.I)


class Thing:
    """A hashtable, a type or a .NET object: anything that code can change in place."""

    __slots__ = ("kind", "members", "value")

    def __init__(self, kind: str, value: Value = UNKNOWN) -> None:
        self.kind = kind
        self.value = value
        """Its text, and the labels of all that went into it."""
        self.members: dict[str, Items] = {}

    def absorb(self, labels: Iterable[str]) -> None:
        self.value = self.value.labelled(*labels)


class Either(NamedTuple):
    """What branches disagree on: it is one of these."""

    options: list[Items]


Item: TypeAlias = Value | int | Block | Thing | Either
Items: TypeAlias = list[Item]


def text_of(items: Sequence[Item], separator: str = " ") -> Value:
    """The items as one string."""
    if len(items) == 1 and isinstance(items[0], Value):
        return items[0]
    return join(values_of(items), separator)


def values_of(items: Iterable[Item]) -> list[Value]:
    """Each item as a string."""
    return [item if isinstance(item, Value) else _value(item) for item in items]


def _value(item: int | Block | Thing | Either) -> Value:
    if isinstance(item, int):
        return Value(str(item))
    if isinstance(item, Block):
        return Value(item.source)
    return item.value if isinstance(item, Thing) else derived(map(text_of, item.options))


def unknown(*sources: Sequence[Item]) -> Items:
    """Something computed from these."""
    return [derived(value for items in sources for value in values_of(items))]


def number_of(items: Sequence[Item]) -> int | None:
    """The integer that a single item converts to."""
    match = _INTEGER.fullmatch(text_of(items).text) if len(items) == 1 else None
    return int(match[1], 16 if "x" in match[1].lower() else 10) if match else None


def one_of(options: Iterable[Items]) -> Items:
    """Any one of these."""
    distinct: list[Items] = []
    for option in options:
        for each in option[0].options if len(option) == 1 and isinstance(option[0], Either) else [option]:
            if each not in distinct:
                distinct.append(each)
    if len(distinct) > MAX_ALTERNATIVES:
        distinct[MAX_ALTERNATIVES - 1 :] = [unknown(*distinct)]
    return distinct[0] if len(distinct) == 1 else [Either(distinct)]


def flatten(items: Items) -> Items:
    """Every item that may be there."""
    found: Items = []
    for item in items:
        found += [it for option in item.options for it in flatten(option)] if isinstance(item, Either) else [item]
    return bounded(found)


def bounded(items: Items) -> Items:
    """A list that code can double in a loop. Past the limit its tail counts as unknown."""
    return items if len(items) <= MAX_WORDS else items[: MAX_WORDS - 1] + unknown(items[MAX_WORDS - 1 :])


def each_way(work: Callable[..., Items], *operands: Items) -> Items:
    """Do `work` once for each combination of the operands' alternatives, as far as there is room."""
    if not any(isinstance(item, Either) for items in operands for item in items):
        return work(*operands)
    room = 2 * MAX_ALTERNATIVES
    choices: list[list[Items]] = []
    for items in operands:
        ways: list[Items] = [[]]
        for item in items:
            options = [[item]]
            if isinstance(item, Either):
                options = [*map(flatten, item.options)] if len(item.options) <= room else [unknown([item])]
                room //= len(options)
            ways = [way + option for way in ways for option in options]
        choices.append(ways)
    return one_of([work(*chosen) for chosen in itertools.product(*choices)])
