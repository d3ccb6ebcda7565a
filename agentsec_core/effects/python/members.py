"""Attributes and items of objects. Changes to an object add to what it may hold, since branches share it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects.python import names
from agentsec_core.effects.python.library import paths, system
from agentsec_core.effects.python.objects import (
    ENVIRONMENT,
    NAMELESS,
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
    options_of,
    signature,
    text_of,
    unknown_from,
)
from agentsec_core.effects.value import UNKNOWN, Value
from agentsec_core.limits import MAX_NESTING, MAX_WORDS
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python

_SAME_DATA = frozenset(["stdout", "text", "content", "buffer", "raw", "output"])
_NO_DATA = frozenset(["returncode", "status_code", "status", "ok", "shape", "closed"])
_SAME_OBJECT = frozenset(["__call__", "__dict__", "__wrapped__", "__func__"])
_SHOWN_OF_A_TOKEN = 12
"""Code shows this many characters of a key to tell which one is set."""


def attribute(py: Python, obj: Obj, name: str) -> Obj:
    if isinstance(obj, Choice):
        py.analysis.step()
        return either([attribute(py, option, name) for option in obj.options])
    if name in _SAME_OBJECT:
        return obj
    if isinstance(obj, Thing):
        return _attribute_of_thing(py, obj, name)
    if isinstance(obj, Value) and name in paths.ATTRIBUTES:
        return paths.ATTRIBUTES[name](obj)
    member = Thing(names.member(NAMELESS, name), unknown_from(obj) if isinstance(obj, Value) else UNKNOWN, made=True)
    member.owner = obj
    return member


def _attribute_of_thing(py: Python, thing: Thing, name: str) -> Obj:
    own = thing.attributes.get(name)
    if own is not None and not thing.bases and not isinstance(thing, Class):
        # An assignment to a library's attribute may be undone, or be in a branch that is not taken.
        return own if thing.made else either([own, _member(py, thing, name)])
    if own is not None:
        return _bound(py, own, thing) if isinstance(thing, Class) else own
    found = inherited(thing, name)
    return _member(py, thing, name) if found is None else _bound(py, found, thing)


def inherited(thing: Thing, name: str) -> Obj:
    """An attribute from the classes that the code defines."""
    return next((base.attributes[name] for base in thing.bases if name in base.attributes), None)


def lineage(parents: Sequence[Obj]) -> list[Class]:
    """These classes and their ancestors, the nearest first."""
    classes = [base for it in parents if isinstance(it, Class) for base in (it, *it.bases)]
    return list(dict.fromkeys(classes))[:MAX_NESTING]


def _bound(py: Python, found: Obj, thing: Thing) -> Obj:
    if not isinstance(found, Function) or found.kind == "staticmethod":
        return found
    if found.kind == "classmethod":
        return Partial(found, Arguments([thing if isinstance(thing, Class) else thing.bases[0]]))
    if isinstance(thing, Class):
        return found
    method = Partial(found, Arguments([thing]))
    return py.calls.call(method, Arguments()) if found.kind == "property" else method


def _member(py: Python, thing: Thing, name: str) -> Obj:
    if thing.name == names.NAMESPACE:
        return py.modules.global_named(name)
    full = names.member(thing.name, name)
    if (constant := system.constant(py, full)) is not None:
        return constant
    value = thing.value if name in _SAME_DATA else UNKNOWN if name in _NO_DATA else unknown_from(thing.value)
    if name == "pid":
        value = Value(HOLE, value.labels & {Label.FOUND})
    member = Thing(full, value, thing.made and "." in full, thing.sink)
    member.owner = thing
    return member


def set_attribute(py: Python, obj: Obj, name: str, value: Obj) -> None:
    for thing in options_of(obj):
        if isinstance(thing, Thing):
            thing.attributes[name] = either([thing.attributes.get(name), value])
            if not thing.bases:
                shown = value.name if isinstance(value, Thing) else text_of(value).text
                py.analysis.emit(Kind.ASSIGN, f"{thing.name}.{name}={shown[:80]}", ["attribute"])


def named_attribute(py: Python, obj: Obj, name: Value) -> Obj:
    """An attribute whose name is computed."""
    if isinstance(obj, Thing) and obj.name in names.POWERFUL and Label.DECODED in name.labels:
        py.analysis.emit(Kind.EXECUTE, "python", data=name)
    if name.known:
        return attribute(py, obj, name.text)
    if isinstance(obj, Thing) and obj.name in names.POWERFUL:
        return Thing(f"{obj.name}.{name.text}" if name.text == HOLE else NAMELESS, unknown_from(name))
    return unknown_from(obj, name)


def item(py: Python, obj: Obj, index: Obj) -> Obj:
    if isinstance(obj, Table):
        key = text_of(index)
        if key.known and key.text in obj.entries:
            return either([obj.entries[key.text], obj.entries.get(HOLE)])
        found = obj.entries.get(HOLE) if key.known else either(obj.entries.values())
        return UNKNOWN if found is None else found
    if isinstance(obj, Items):
        if isinstance(index, int) and obj.exact and -len(obj.items) <= index < len(obj.items):
            return obj.items[index]
        return any_element(obj)
    if isinstance(obj, Thing):
        return _item_of_thing(py, obj, index)
    if isinstance(obj, Value) and obj.known and isinstance(index, int):
        return obj.having(obj.text[index:][:1])
    return unknown_from(obj)


def _item_of_thing(py: Python, thing: Thing, index: Obj) -> Obj:
    key = text_of(index)
    if thing.name == ENVIRONMENT:
        return system.variable(py, key)
    if thing.name == "sys.modules":
        return py.modules.named(key)
    if isinstance(index, Value) and (thing.name in names.POWERFUL or key.text in thing.attributes):
        return named_attribute(py, thing, key)
    return Thing(thing.name, unknown_from(thing), made=True)


def cut(obj: Obj, bounds: Sequence[Obj]) -> Obj:
    """A slice."""
    start, stop, step = numbers = [bound if isinstance(bound, int) else None for bound in bounds]
    known = numbers == list(bounds) and step != 0
    if isinstance(obj, Items):
        return Items(obj.items[start:stop:step]) if known and obj.exact else Items(obj.items, exact=False)
    value = text_of(obj)
    if known and value.known and isinstance(obj, Value):
        part = value.having(value.text[start:stop:step])
        return part.labelled(Label.DECODED) if step not in (None, 1) else part
    if known and 0 < (stop or 0) - (start or 0) <= _SHOWN_OF_A_TOKEN:
        return Value(HOLE, value.labels - {Label.TOKEN})
    return unknown_from(value)


def set_item(py: Python, obj: Obj, index: Obj, value: Obj) -> None:
    for holder in options_of(obj):
        key = text_of(index)
        if isinstance(holder, Table):
            name = key.text if key.known else HOLE
            value = value if key.known or not key.labels else either([value, key])
            holder.entries[name] = either([holder.entries[name], value]) if name in holder.entries else value
        elif isinstance(holder, Items):
            if isinstance(index, int) and -len(holder.items) <= index < len(holder.items):
                holder.items[index] = either([holder.items[index], value])
            else:
                extend(holder, Items([value], exact=False))
        elif isinstance(holder, Thing):
            _set_item_of_thing(py, holder, key, value)


def _set_item_of_thing(py: Python, thing: Thing, key: Value, value: Obj) -> None:
    if thing.name == ENVIRONMENT:
        for option in options_of(value):
            py.analysis.setenv(key.text, text_of(option))
    elif thing.name == names.NAMESPACE:
        py.scope.module.assign(key.text, value)
    else:
        absorb(thing, unknown_from(value))


def absorb(thing: Thing, data: Value) -> None:
    """Note that an object was handed some data, and may give it out again."""
    if labels := data.labels - {Label.TOKEN, Label.PARAMETER, Label.FOUND} - thing.value.labels:
        thing.value = thing.value.labelled(*labels)


def extend(items: Items, more: Items) -> None:
    items.items += more.items
    items.exact &= more.exact
    if len(items.items) > MAX_WORDS:
        distinct = list({signature(it, 1): it for it in items.items}.values())
        items.items, items.exact = [*distinct[: MAX_WORDS // 2], either(distinct[MAX_WORDS // 2 :])], False


def update(table: Table, more: Obj) -> None:
    for other in options_of(more):
        entries = other.entries if isinstance(other, Table) else {HOLE: unknown_from(other)}
        for key, value in list(entries.items()):
            table.entries[key] = either([table.entries.get(key), value])
