"""Calls of anything that the code does not define itself.

In order, a call is: a function or a whole library modelled here, a function that a pack names, a method modelled here,
a method that a pack names as `*.method`, or unknown.
An unknown call passes the labels of its arguments on to its result.
"""

from __future__ import annotations

import functools
import importlib
from typing import TYPE_CHECKING

from agentsec_core.effects.python import names
from agentsec_core.effects.python.library.table import FAMILIES, FUNCTIONS, METHODS, PURE
from agentsec_core.effects.python.objects import (
    NAMELESS,
    Arguments,
    Choice,
    Items,
    Obj,
    Table,
    Thing,
    combinations,
    either,
    text_of,
)
from agentsec_core.effects.value import UNKNOWN, LimitError, Value, derived
from agentsec_core.limits import MAX_WORDS
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python

_MODELS = "text paths system containers reflection streams network processes wrappers databases registry notebook"
_SPENT = frozenset([Label.TOKEN, Label.ENDLESS, Label.SETUP])
"""Labels that do not come out of an unknown call: a key handed to a client is used, not returned."""


@functools.cache
def _load_models() -> None:
    """The models call back into the interpreter, so they can only be imported once it is."""
    for name in _MODELS.split():
        importlib.import_module(f"{__name__}.{name}")


def describes(py: Python, name: str) -> bool:
    """Whether anything is known of a full name."""
    from agentsec_core.effects.python.library import system

    _load_models()
    return name in FUNCTIONS or _in_pack(py, name) or system.constant(py, name) is not None


def _in_pack(py: Python, name: str) -> bool:
    return py.analysis.rules.programs.get(name.lower(), "python") is not None


def call(py: Python, function: Thing, arguments: Arguments) -> Obj:
    _load_models()
    objects = arguments.all()
    if Choice not in map(type, objects) or isinstance(function.owner, Items | Table):
        return _call(py, function, arguments)
    count, results = len(arguments.positional), []
    for settled in combinations(objects):
        py.analysis.step()
        keywords = dict(zip(arguments.keywords, settled[count:], strict=True))
        results.append(_call(py, function, Arguments(settled[:count], keywords)))
    return either(results)


def _call(py: Python, function: Thing, arguments: Arguments) -> Obj:
    name = _resolved(py, function)
    if model := FUNCTIONS.get(name):
        arguments.name = name
        if name not in PURE:
            record(py, name, arguments)
        return model(py, arguments)
    if family := FAMILIES.get(name.partition(".")[0]):
        arguments.name = name
        if (result := family(py, function, arguments)) is not None:
            return result
    if function.owner is not None and not _in_pack(py, name):
        arguments.name = name.rpartition(".")[2]
        for receiver, method in METHODS.get(arguments.name, ()):
            if isinstance(function.owner, receiver) and (result := method(py, function.owner, arguments)) is not None:
                return result
    return _foreign(py, name, function, arguments)


def _resolved(py: Python, function: Thing) -> str:
    """The name to look up, for a function of which the module or the name itself is unknown."""
    name = function.name
    if HOLE not in name:
        return name
    owner, _, last = name.rpartition(".")
    if last == HOLE and owner in names.POWERFUL and not function.made:
        py.analysis.open_code("python", function.value)
    return names.unbound(last) if owner == HOLE else name.replace(HOLE, NAMELESS)


def record(py: Python, name: str, arguments: Arguments, receiver: Value = UNKNOWN) -> Value | None:
    """Hand a call to the packs; returns its result if they describe it."""
    if len(py.analysis.effects) > MAX_WORDS:  # Each is matched against the rules, which the clock does not cover.
        raise LimitError(f"its Python code makes more than {MAX_WORDS} calls")
    keywords = {keyword: _shown(obj) for keyword, obj in arguments.keywords.items()}
    return py.analysis.call_function(name, [*map(_shown, arguments.positional)], keywords, receiver)


def _shown(obj: Obj) -> Value:
    """An argument as packs see it. A library's constant has its name after the hole: `….ssl.CERT_NONE`."""
    if isinstance(obj, Thing) and not obj.made and obj.name.rpartition(".")[2][:1].isupper():
        return obj.value.having(f"{HOLE}.{obj.name}")
    return Value("{}") if isinstance(obj, Table) and not obj.entries else text_of(obj)


def _foreign(py: Python, name: str, function: Thing, arguments: Arguments) -> Obj:
    from agentsec_core.effects.python import exhaustion, members
    from agentsec_core.effects.python.library import containers

    owner, objects = function.owner, arguments.all()
    receiver = text_of(owner) if isinstance(owner, Value | Thing) else function.value
    exhaustion.check_call(py, name, objects)
    described = record(py, name, arguments, receiver)
    containers.call_back(py, arguments)
    given = derived([it for it in map(text_of, objects) if it.labels])
    sink = function.sink
    for obj in objects:
        if isinstance(obj, Thing) and obj.sink:  # As in `json.dump(data, file)` or `csv.writer(file)`.
            sink = obj.sink
            sink(derived([receiver, *(text_of(other) for other in objects if other is not obj)]))
    if given.labels and isinstance(owner, Thing) and owner.made and described is None:
        members.absorb(owner, given)
    if Label.SOCKET in given.labels and name.startswith("code."):
        py.analysis.emit(Kind.EXECUTE, "python", data=given)
    result = described or Value(HOLE, receiver.labels - {Label.ENDLESS} | (given.labels - _SPENT))
    return Thing(name, result, made=True, sink=sink)
