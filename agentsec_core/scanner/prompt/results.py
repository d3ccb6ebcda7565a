"""What goes into a prompt scan, and what it adds to the results of any scan."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from attrs import field, frozen

from agentsec_core.errors import InputError
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.values import CoverageStatus, Finding, ScanResult


class Mode(StrEnum):
    """How hard a prompt scan looks."""

    FAST = "fast"
    STANDARD = "standard"
    STRICT = "strict"
    MULTI_TURN = "multi_turn"


_MODES = {mode.value: mode for mode in Mode}


def mode_named(name: str) -> Mode:
    mode = _MODES.get(str(name)) or _MODES.get(str(name).strip().lower().replace("-", "_"))
    if mode is None:
        raise InputError(f"invalid mode '{excerpt(str(name))}'; use one of {', '.join(Mode)}")
    return mode


class Query(NamedTuple):
    """The arguments of `Scanner.scan_prompt`, not yet checked."""

    text: str
    source: str = "user_input"
    mode: str = "standard"
    history: Iterable[object] = ()
    response: str = ""


RULES, CLASSIFIER, GUARD_MODEL, SEMANTIC, MULTI_TURN = (
    "rule_engine",
    "ml_classifier",
    "guard_model",
    "semantic",
    "multi_turn_intent",
)


@frozen
class PromptFinding(Finding):
    """Its span is the whole injected passage, and its evidence the part that gave the passage away."""

    category: str = "direct_injection"
    layer: str = RULES


@frozen
class LayerResult:
    """What one layer of a prompt scan saw."""

    layer: str
    detected: bool = False
    score: float | None = None
    latency_ms: float = field(default=0, eq=False)
    error: str = ""
    """Why it could not speak for the whole text."""


@frozen
class PromptResult(ScanResult):
    layers: tuple[LayerResult, ...] = ()

    @property
    def degraded(self) -> bool:
        """Whether a layer failed or some of the text went unread. Such a result is never `pass`."""
        return self.coverage.status is not CoverageStatus.COMPLETE
