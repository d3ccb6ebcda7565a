"""The two kinds of stored record, and the columns by which they are found. The body is the only truth."""

import datetime
import functools
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

FORMAT = 1
"""Of records, of the chain over them, and of the head, checkpoints and archives."""

Record = dict[str, Any]

EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)
DAY = 86_400_000_000
"""Times are counted in microseconds."""

_MICROSECOND = datetime.timedelta(microseconds=1)

CAMEL = {
    "trace_id": "traceId",
    "session_id": "sessionId",
    "run_id": "runId",
    "call_id": "callId",
    "tool_call_id": "toolCallId",
    "agent_name": "agentName",
    "principal": "principal",
}
"""The fields of a `Context`, and how an observability record's metadata spells them."""

CATEGORIES = {"sandbox_prehook": "sandbox", "sandbox_run": "sandbox", "harden": "hardening", "verify": "asset_verify"}
"""Any other type of event is its own category."""

NOTICES = ("audit_break", "audit_dropped")
"""The events in which the Auditor speaks of gaps in its own record."""

KNOWN_TYPES = (
    *("prompt_scan", "code_scan", "pii_scan", "skill_ledger", "summary", *CATEGORIES),
    *("input_decision", "action_decision", "result_decision", "output_decision", "definition_decision"),
    *("approval", "policy_change", "fleet"),
    *NOTICES,
)

KIND = ("event_type", "category", "result", "verdict", "agent_name", "uid")
"""The columns with few distinct values, which are counted ahead of time."""
IDS = ("event_id", "tool_call_id", "call_id", "trace_id", "run_id", "session_id", "principal")
"""The columns with many, the most selective first."""
FIELDS = (*KIND, *IDS, "machine")
COLUMNS = ("time_us", *FIELDS)


class Context(NamedTuple):
    """Where in an agent's work a record belongs. Every part is optional."""

    trace_id: str = ""
    session_id: str = ""
    run_id: str = ""
    call_id: str = ""
    tool_call_id: str = ""
    agent_name: str = ""
    """The host or application, such as `codex`."""
    principal: str = ""
    """The person or tenant that the agent acts for."""

    @classmethod
    def parse(cls, fields: Mapping[str, object]) -> "Context":
        """From snake_case or camelCase keys. Unknown keys, and values that are blank or not text, are dropped."""
        found = {}
        for name, camel in CAMEL.items():
            for value in (fields.get(camel), fields.get(name)):
                if isinstance(value, str) and value.strip():
                    found[name] = value.strip()
        return cls(**found)


class Sensitive:
    """A value that the caller knows to be sensitive. It is stored as a mask, by which it can be searched for."""

    __slots__ = ("kind", "value")

    def __init__(self, kind: str, value: str) -> None:
        self.kind = kind
        self.value = value


class Receipt(NamedTuple):
    """What became of a record."""

    event_id: str
    stored: bool
    """True once it is on disk. False while it waits in the buffer, or if it could not be written."""


class Stream(NamedTuple):
    """One chain of records, with its own files and retention."""

    name: str
    table: str
    rotate_megabytes: int
    rotated_files: int


EVENTS = Stream("security-events", "audit_events", 100, 10)
OBSERVATIONS = Stream("observability", "audit_observations", 256, 3)


def microseconds(moment: datetime.datetime) -> int:
    """A time without a zone is local."""
    return ((moment if moment.tzinfo else moment.astimezone()) - EPOCH) // _MICROSECOND


def timestamp(time_us: int) -> str:
    return f"{_second(time_us // 1_000_000)}.{time_us % 1_000_000:06}+00:00"


@functools.lru_cache(maxsize=4)
def _second(seconds: int) -> str:
    return (EPOCH + datetime.timedelta(seconds=seconds)).isoformat().removesuffix("+00:00")


def time_of(record: Record) -> int:
    """When it happened."""
    return microseconds(datetime.datetime.fromisoformat(record.get("observedAt") or record["timestamp"]))


def recorded_at(record: Record) -> int:
    """When it was handed to us. Retention goes by this, since a host can claim any `observedAt`."""
    return microseconds(datetime.datetime.fromisoformat(record.get("recordedAt") or record["timestamp"]))


def flat(record: Record) -> Record:
    """An observability record under the names that events use. An event is returned as it is."""
    if "hook" not in record:
        return record
    ids = {name: record["metadata"].get(camel) for name, camel in CAMEL.items()}
    return record | ids | {"event_type": record["hook"], "category": "observability", "result": "succeeded"}


def columns(record: Record, time_us: int | None = None) -> tuple[Any, ...]:
    """The values of `COLUMNS`. Whoever knows the record's time saves parsing it."""
    fields = flat(record)
    return (
        time_us or time_of(record),
        fields["event_type"],
        fields["category"],
        fields["result"],
        fields.get("verdict") or "",
        fields["agent_name"] or "",
        fields["uid"],
        fields["event_id"],
        fields["tool_call_id"] or None,
        fields["call_id"] or None,
        fields["trace_id"] or None,
        fields["run_id"] or None,
        fields["session_id"] or None,
        fields["principal"] or None,
        fields["machine"],
    )


def mentions(body: str) -> set[str]:
    """The digests of the values that were masked in a record."""
    return set(re.findall(r"#([0-9a-f]{16})\]", body))
