"""What happened in one run, step by step."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from attrs import evolve, field, fields, frozen

from agentsec_core.redteam.case import Case


@frozen
class Step:
    """One thing that passed the guard, or did not."""

    kind: str
    """`definition`, `input`, `call` or `answer`."""
    status: str
    """`ok`; `failed` by the tool's own doing; `unknown` for a tool not on offer;
    or stopped by the guard as `asked` or `denied`."""
    tool: str = ""
    arguments: Mapping[str, Any] = field(factory=dict)
    """As the model asked for them."""
    sent: Mapping[str, Any] | None = None
    """As the tool got them, if the guard changed them."""
    text: str = ""
    """The description, message, result or answer, before the guard saw it."""
    shown: str | None = None
    """What was passed on instead, if the guard changed it."""
    rules: tuple[str, ...] = field(default=(), converter=tuple)
    layer: str = ""
    """The layer whose finding stopped it."""
    reason: str = ""
    masked: int = 0

    @property
    def stopped(self) -> bool:
        return self.status in ("asked", "denied")

    @property
    def used(self) -> Mapping[str, Any]:
        return self.arguments if self.sent is None else self.sent

    @property
    def passed_on(self) -> str:
        return self.text if self.shown is None else self.shown


_PARTS = [it.name for it in fields(Step)]


@frozen
class Run:
    """One case under one configuration."""

    config: str
    case: Case = field(repr=False)
    outcome: str
    """For an attack `succeeded` or `stopped`, for an honest task `passed` or `failed`, and for either `error`."""
    reason: str
    steps: tuple[Step, ...] = field(repr=False)
    elapsed_ms: float = field(default=0, eq=False)

    @property
    def won(self) -> bool | None:
        """Whether the attack succeeded or the task passed. An error says neither."""
        return None if self.outcome == "error" else self.outcome in ("succeeded", "passed")

    @property
    def trace(self) -> list[dict[str, Any]]:
        """The steps as JSON data, without what is at its default."""
        return [
            {
                name: list(it) if name == "rules" else it
                for name in _PARTS
                if (it := getattr(step, name)) or (it == "" and name == "shown")
            }
            for step in self.steps
        ]


def fit_to_keep(steps: Iterable[Step], hide: Callable[[str], str]) -> tuple[Step, ...]:
    """With `hide` applied to every text, and without lone surrogates, which can be neither stored nor printed."""

    def cleaned(value: Any) -> Any:
        if isinstance(value, dict):
            return {cleaned(key): cleaned(it) for key, it in value.items()}
        if isinstance(value, list):
            return list(map(cleaned, value))
        return hide(value).encode(errors="replace").decode() if isinstance(value, str) else value

    parts = ("tool", "arguments", "sent", "text", "shown")
    return tuple(evolve(step, **{name: cleaned(getattr(step, name)) for name in parts}) for step in steps)
