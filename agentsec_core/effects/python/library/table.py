"""The functions and methods that are modelled in code, because what they return matters and packs cannot say it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from agentsec_core.effects.python.objects import Arguments, Obj

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python

Model = Callable[["Python", Arguments], Obj]
MethodModel = Callable[["Python", Any, Arguments], Obj]
"""Also takes the receiver. It returns None if the method is not the one it knows by that name."""

FUNCTIONS: dict[str, Model] = {}
PURE: set[str] = set()
"""Functions that only compute, so that calling one is not recorded as an effect."""
METHODS: dict[str, list[tuple[type, MethodModel]]] = {}
FAMILIES: dict[str, MethodModel] = {}
"""By the first part of a name, for libraries that make up their functions. The receiver is the function."""

_Model = TypeVar("_Model", bound=Model)
_MethodModel = TypeVar("_MethodModel", bound=MethodModel)


def function(names: str, module: str = "", pure: bool = False) -> Callable[[_Model], _Model]:
    """Register the model of some functions. Each call of it has every choice among its arguments settled."""

    def register(model: _Model) -> _Model:
        for name in names.split():
            full = f"{module}.{name}" if module else name
            FUNCTIONS[full] = model
            if pure:
                PURE.add(full)
        return model

    return register


def method(names: str, receiver: type = object) -> Callable[[_MethodModel], _MethodModel]:
    """Register the model of some methods, on any object of a type."""

    def register(model: _MethodModel) -> _MethodModel:
        for name in names.split():
            METHODS.setdefault(name, []).append((receiver, model))
        return model

    return register


def family(roots: str) -> Callable[[_MethodModel], _MethodModel]:
    """Register one model for everything that is reached through some modules or names."""

    def register(model: _MethodModel) -> _MethodModel:
        FAMILIES.update(dict.fromkeys(roots.split(), model))
        return model

    return register
