"""What a loop that never ends or pauses uses up."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agentsec_core.effects.value import UNKNOWN
from agentsec_core.rulepack.vocabulary import Kind, Label

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis
    from agentsec_core.effects.effect import Effect

_ONLY_COMPUTE = ("new-object", ":", "true")


def _only_computes(effect: Effect) -> bool:
    return effect.kind is Kind.ASSIGN or effect.target in _ONLY_COMPUTE or effect.target.endswith("[].new")


def repeats_for_ever(analysis: Analysis, first: int, starts: bool = False, grows: bool = False) -> None:
    """Judge a loop by its effects from index `first` on, and by whether it starts processes or grows a variable."""
    effects = [effect for effect in analysis.effects[first:] if not _only_computes(effect)]
    if starts:
        analysis.emit(Kind.EXHAUST, "processes")
    elif grows and not effects:
        analysis.emit(Kind.EXHAUST, "memory")
    # A method or an unknown program may well wait for something.
    elif not any(effect.kind in (Kind.CALL, Kind.FETCH) or "unknown" in effect.tags for effect in effects):
        for effect in effects:
            if effect.kind is Kind.WRITE and "append" in effect.tags:
                analysis.emit(Kind.WRITE, effect.target, effect.tags, UNKNOWN.labelled(Label.ENDLESS), effect.places)
