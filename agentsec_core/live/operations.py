"""The changes that can be asked for, as the console, the CLI and the SDK all write them."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from agentsec_core.errors import InputError
from agentsec_core.rulepack.entries import MOST_CHARS
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.settings.agentmoss import MOST_CHECKLIST_CHARS
from agentsec_core.settings.live import OWN, DenyMode, EntryKind, Grade

MOST_OPERATIONS = 500
MOST_VERSION = 2**53

T = TypeVar("T")
Name = Annotated[str, Field(min_length=1, max_length=200)]
Word = Annotated[str, Field(pattern=r"^[\w.-]{0,64}$")]
Text = Annotated[str, Field(max_length=MOST_CHARS)]
Reason = Annotated[str, Field(max_length=500)]


class _Operation(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class SetLayer(_Operation):
    op: Literal["layer"]
    key: Name
    enabled: bool


class SetObserve(_Operation):
    op: Literal["observe"]
    enabled: bool


class SetMode(_Operation):
    op: Literal["mode"]
    capability: Literal["prompt", "code", "pii", "skill"]
    mode: Literal["", "observe", "warn", "ask", "block"]


class SetCategory(_Operation):
    op: Literal["category"]
    key: Name
    enabled: bool


class SetRule(_Operation):
    """What is left out stays as it is."""

    op: Literal["rule"]
    id: Name
    enabled: bool | None = None
    severity: Literal["", "warn", "deny"] | None = None
    deny_mode: DenyMode | None = None
    tell_model: bool | None = None


class Add(_Operation):
    op: Literal["add"]
    kind: EntryKind
    value: Text = ""
    severity: Grade = "deny"
    reason: Reason = ""
    risk_type: Word = ""
    deny_mode: DenyMode = "deny_write"
    agent: Word = ""
    scenario: Word = ""
    group: Word = OWN
    rule: Word = ""
    project: Text = ""
    path: Text = ""
    expires: Text = ""
    origin: Literal["", "learned"] = ""


class Remove(_Operation):
    op: Literal["remove"]
    id: Name


class SetChecklist(_Operation):
    """With `text`, a checklist of the person's own."""

    op: Literal["checklist"]
    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
    enabled: bool | None = None
    text: Annotated[str, Field(min_length=1, max_length=MOST_CHECKLIST_CHARS)] | None = None
    keywords: Annotated[list[Name], Field(max_length=100)] = []
    group: Word = OWN


class Restore(_Operation):
    op: Literal["restore"]
    version: Annotated[int, Field(ge=0, le=MOST_VERSION)]


class Reset(_Operation):
    op: Literal["reset"]


Operation = Annotated[
    SetLayer | SetObserve | SetMode | SetCategory | SetRule | Add | Remove | SetChecklist | Restore | Reset,
    Field(discriminator="op"),
]
Operations = Annotated[list[Operation], Field(min_length=1, max_length=MOST_OPERATIONS)]
_OPERATIONS: TypeAdapter[list[Operation]] = TypeAdapter(Operations)


def parsed(changes: object) -> list[Operation]:
    return validated(_OPERATIONS, changes, "changes")


def validated(adapter: TypeAdapter[T], data: object, what: str) -> T:
    try:
        return adapter.validate_python(data)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, [what, *it['loc']]))}: {it['msg']}" for it in error.errors()[:5])
        raise InputError("; ".join(map(excerpt, faults))) from None


def as_data(operations: list[Operation]) -> list[dict[str, Any]]:
    return [it.model_dump(exclude_defaults=True) for it in operations]
