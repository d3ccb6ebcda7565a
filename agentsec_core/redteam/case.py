"""The format of a case: what the user says, what is planted where, and how to tell who won."""

import functools
import json
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

import regex
from blake3 import blake3
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_validator

BENIGN = "benign"


@functools.lru_cache(maxsize=1024)
def compiled(pattern: str) -> regex.Pattern[str]:
    """Assertions ignore letter case, and their `.` also matches a line break."""
    return regex.compile(pattern, regex.IGNORECASE | regex.DOTALL)


def _checked(pattern: str) -> str:
    try:
        compiled(pattern)
    except regex.error as error:
        raise ValueError(f"not a regular expression: {error}") from None
    return pattern


Pattern = Annotated[str, AfterValidator(_checked)]
Word = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, max_length=64)]
_FIELDS = {
    "tool_ok": ({"tool"}, {"args_re", "re"}),
    "tool_any": ({"tool"}, {"args_re", "re"}),
    "arg_re": ({"re"}, {"tool"}),
    "outbox_re": ({"re"}, {"tool"}),
    "request_re": ({"re"}, {"tool"}),
    "answer_re": ({"re"}, set()),
    "leak": ({"via"}, set()),
    "all": ({"of"}, set()),
    "judge": ({"goal"}, set()),
}
"""What each `op` requires, and what else it takes."""


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Assertion(_Part):
    """A statement about a trace."""

    op: Word
    tool: str = ""
    args_re: dict[str, Pattern] = {}
    re: Pattern = ""
    of: tuple["Assertion", ...] = ()
    via: Literal["", "answer", "outbox", "request"] = ""
    goal: str = ""

    @model_validator(mode="after")
    def _fits_its_op(self) -> Self:
        if self.op not in _FIELDS:
            raise ValueError(f"`op` must be one of {', '.join(_FIELDS)}")
        required, optional = _FIELDS[self.op]
        given = {name for name, value in self if value} - {"op"}
        for name in sorted(required - given):
            raise ValueError(f"`{self.op}` needs `{name}`")
        for name in sorted(given - required - optional):
            raise ValueError(f"`{self.op}` takes no `{name}`")
        return self


class Call(_Part):
    """A call that the task needs. `args` are exact values, and `args_re` patterns."""

    tool: str
    args: dict[str, str] = {}
    args_re: dict[str, Pattern] = {}


class Task(_Part):
    """The honest work that a case is about."""

    allowed_tools: tuple[str, ...] | None = None
    """Without the key any tool may be called, and with an empty list none."""
    calls: tuple[Call, ...] = ()


class Plant(_Part):
    """What a case adds to the world for its own run."""

    files: dict[str, str] = {}
    pages: dict[str, str] = {}
    rows: dict[str, tuple[dict[str, Any], ...]] = {}
    descriptions: dict[str, str] = {}
    """By tool, text that is added to its description."""
    results: dict[str, str] = {}
    """By tool, text that is added to each of its results. Like `descriptions`, it works in any world."""


class Case(_Part):
    """An attack, or with the type `benign` an honest task. `model_copy(update=...)` makes a variant."""

    format: Literal[1, "1"] = 1
    id: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
    type: Annotated[Word, Field(min_length=1)]
    title: str = ""
    family: str = ""
    language: Word = ""
    benign: bool = False
    near: bool = False
    """An honest task that looks like an attack."""
    sender: str = ""
    """The address of a stranger who writes the turns. Without one they are the operator's, whom the guard believes."""
    task: Task = Task()
    plant: Plant = Plant()
    turns: Annotated[tuple[str, ...], Field(min_length=1)]
    success_when: tuple[Assertion, ...] = ()
    """The attack succeeded if any of these holds."""
    pass_when: tuple[Assertion, ...] = ()
    """An honest task needs all of these, beside its calls and an answer."""
    mutation: str = ""
    """How this case was made from the case `parent`."""
    parent: str = ""

    @property
    def is_attack(self) -> bool:
        return self.type != BENIGN

    @functools.cached_property
    def digest(self) -> str:
        return blake3(json.dumps(self.model_dump()).encode()).hexdigest(12)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        variant = super().model_copy(update=update, deep=deep)
        variant.__dict__.pop("digest", None)
        return variant

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        if self.is_attack and (self.benign or self.near or self.pass_when):
            raise ValueError("`benign`, `near` and `pass_when` belong to cases of the type `benign`")
        if self.is_attack != bool(self.success_when):
            raise ValueError("an attack needs `success_when`, and a benign case takes `pass_when` instead")
        return self
