"""What makes two hits of a rule the same question, so that one answer can stand for both."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agentsec_core.rulepack.vocabulary import HOLE, Kind

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis
    from agentsec_core.effects.effect import Effect
    from agentsec_core.settings.live import Entry

_ON_PATHS = (Kind.READ, Kind.WRITE, Kind.DELETE, Kind.PERMIT)


def subject_of(effect: Effect, analysis: Analysis) -> tuple[str, str] | None:
    """The command as it was written, and the path that it acts on. None if these do not settle what it does."""
    text, call = analysis.source[effect.start : effect.end].strip(), effect.call
    words = [*call.words, *(it.text for values in call.options.values() for it in values)] if call else []
    if not (text and analysis.named_folder) or effect.script or not effect.tags.isdisjoint(("elsewhere", "found")):
        return None
    if any(HOLE in it for it in (effect.target, *words)) or (effect.labels and effect.kind is not Kind.READ):
        return None
    if effect.kind in _ON_PATHS:
        return text, effect.target
    if effect.kind is not Kind.RUN or effect.content or "$" in text:
        return None
    for other in analysis.effects:  # The same words mean something else in another folder or environment.
        apart = not effect.start <= other.start < effect.end
        if apart and (other.kind is Kind.ASSIGN or (other.kind is Kind.ENTER and other.target != analysis.workspace)):
            return None
    return text, ""


def covers(exception: Entry, effect: Effect, analysis: Analysis) -> bool:
    """An exception that names no command is for any way of reading its path."""
    subject = subject_of(effect, analysis) if analysis.workspace == exception.project else None
    if subject is None or subject[1] != exception.path:
        return False
    return subject[0] == exception.value if exception.value else effect.kind is Kind.READ
