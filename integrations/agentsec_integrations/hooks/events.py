"""What a host reports and what it is told, in terms that no host owns."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from agentsec_core.errors import InputError


class Point(StrEnum):
    START = "start"
    PROMPT = "prompt"
    INSTRUCTIONS = "instructions"
    """Text that the host itself is about to give the model."""
    CALL = "call"
    RESULT = "result"
    ANSWER = "answer"
    NOTE = "note"
    """A step that is only recorded."""


class Event(NamedTuple):
    point: Point
    session: str = ""
    cwd: str = ""
    text: str = ""
    """The prompt, instructions or answer. With a call, the person's request, where a host repeats it."""
    attached: str = ""
    """What the host has added to a prompt from files and pages."""
    tool: str = ""
    arguments: Mapping[str, Any] = {}
    output: Any = None
    failed: bool = False
    call_id: str = ""
    ids: Mapping[str, object] = {}
    """For the audit log, such as `run_id`."""
    attended: bool | None = None
    """Whether a person is there to be asked. None if the host does not tell."""
    from_owner: bool = True
    step: str = ""
    """Of a note: its name among the Auditor's life-cycle hooks."""
    metrics: Mapping[str, object] = {}
    settings: Mapping[str, Any] | str = {}
    """A plugin's own, as data or as TOML."""


class Reply(NamedTuple):
    outcome: str = "allow"
    """`allow` is no objection. It is never passed on as a permission."""
    reason: str = ""
    content: Any = None
    """What replaces the arguments, result or text. None leaves it as it is."""
    notice: str = ""
    """For the person."""
    context: str = ""
    """For the model."""
    key: str = ""
    """Names what an `ask` is about, for a host that remembers answers."""


def field(data: Mapping[str, Any], name: str, kind: type, required: bool = False) -> Any:
    """A value of the host's input. One that is absent or null is empty."""
    value = data.get(name)
    if value is None and not required:
        return kind()
    if not isinstance(value, kind):
        raise InputError(f"the host's `{name}` is {'missing' if value is None else 'of the wrong type'}")
    return value
