"""What the Auditor's questions take and return."""

import datetime
from typing import NamedTuple

from attrs import frozen

from agentsec_core.errors import InputError

_PHRASES = {
    "edited": "edited",
    "deleted": "deleted",
    "reordered": "reordered",
    "cut": "cut from the tail",
    "replaced": "replaced",
    "forged": "forged signature",
    "break": "break in the evidence",
    "unverified": "not verified",
    "unreadable": "unreadable",
}


@frozen(kw_only=True)
class Filter:
    """Which events are meant. Every part that is given must hold."""

    event_type: str | None = None
    category: str | None = None
    result: str | None = None
    verdict: str | None = None
    agent_name: str | None = None
    uid: int | None = None
    event_id: str | None = None
    tool_call_id: str | None = None
    call_id: str | None = None
    trace_id: str | None = None
    run_id: str | None = None
    session_id: str | None = None
    principal: str | None = None
    machine: str | None = None
    since: datetime.datetime | None = None
    """Inclusive. A time without a zone is local."""
    until: datetime.datetime | None = None
    """Exclusive."""
    after: int | None = None
    """Only those stored after the event with this `seq`."""
    mentions: str | None = None
    """An address, key or other value that was masked, in the clear or as its stored mask."""

    def __attrs_post_init__(self) -> None:
        if not all(isinstance(moment, datetime.datetime | None) for moment in (self.since, self.until)):
            raise InputError("`since` and `until` must be datetimes")


class Tally(NamedTuple):
    """How many events there are of one kind."""

    event_type: str
    category: str
    result: str
    verdict: str
    agent_name: str
    uid: int
    events: int


class Problem(NamedTuple):
    """One thing wrong with the evidence, and where. Records are numbered by their `seq`; 0 means none."""

    file: str
    kind: str
    first: int = 0
    last: int = 0
    remark: str = ""

    def __str__(self) -> str:
        place = f"record {self.first}" if self.first == self.last else f"records {self.first} to {self.last}"
        parts = (self.file, place if self.last else "", _PHRASES[self.kind])
        return ": ".join(filter(None, parts)) + (f" ({self.remark})" if self.remark else "")


@frozen
class Verification:
    """What was checked, and what was wrong."""

    records: int = 0
    checkpoints: int = 0
    archives: int = 0
    problems: tuple[Problem, ...] = ()

    @property
    def status(self) -> str:
        """`failed`, `verified`, or `empty` if there was nothing to check."""
        return "failed" if self.problems else "verified" if self.records or self.checkpoints else "empty"

    def __bool__(self) -> bool:
        return not self.problems
