"""Turns what a machine has sent into records of this store. A machine can say anything, but only about itself."""

import datetime
from collections.abc import Callable
from typing import Any, Literal

import orjson
from pydantic import AwareDatetime, Field

from agentsec_core.auditor.records import CAMEL, DAY, EVENTS, FORMAT, Record, Stream, microseconds, timestamp
from agentsec_core.errors import InputError
from agentsec_core.fleet.protocol import Count, Message

_MOST_KIND_BYTES = 2000
"""PostgreSQL cannot index much more in one row."""


class _Sent(Message):
    event_id: str = Field(pattern="^[0-9a-f-]{36}$")
    seq: Count
    hash: str = Field(pattern="^[0-9a-f]{64}$")
    pid: Count
    uid: int = Field(ge=-1, lt=1 << 32)
    machine: str


class _Event(_Sent):
    event_type: str = Field(min_length=1)
    category: str
    result: Literal["succeeded", "failed"]
    verdict: str | None
    timestamp: AwareDatetime
    details: dict[str, Any]


class _Observation(_Sent):
    hook: str = Field(pattern="^[a-z_]{1,64}$")
    observed: AwareDatetime = Field(alias="observedAt")
    metadata: dict[str, Any]
    metrics: dict[str, Any]
    digests: list[str]


class Intake:
    """`label` is the store's own masking of ids and names, by which filters find them."""

    def __init__(self, name: str, uid: int, label: Callable[[str], str], now: int) -> None:
        self._name, self._uid, self._label, self._now = name, uid, label, now

    def record(self, stream: Stream, data: Any) -> Record | None:
        """None if it is not a record. Machines and users are named by the store, and what was claimed is `origin`."""
        if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] > FORMAT:
            raise InputError(f"these records are of a later format than {FORMAT}; upgrade the service")
        try:
            record = self._event(data) if stream is EVENTS else self._observation(data)
            orjson.dumps(record)  # It refuses what is too deep, too large a number, or no text.
        except (ValueError, TypeError, OverflowError):
            return None
        return record

    def _event(self, data: Any) -> Record:
        event = _Event.model_validate(data)
        ids = {name: self._id(data.get(name)) for name in CAMEL}
        kind = {name: self._id(getattr(event, name)) for name in ("event_type", "category", "verdict")}
        if len(orjson.dumps([*kind.values(), ids["agent_name"]])) > _MOST_KIND_BYTES or not kind["category"]:
            raise ValueError
        details = {"request": {}, "result": {}, **event.details}
        return self._stamped(event, "timestamp", event.timestamp, **kind, result=event.result, **ids, details=details)

    def _observation(self, data: Any) -> Record:
        step = _Observation.model_validate(data)
        ids = {name: found for name in CAMEL.values() if (found := self._id(step.metadata.get(name)))}
        if not {"sessionId", "runId"} <= ids.keys():
            raise ValueError
        parts = {"hook": step.hook, "metadata": ids, "metrics": step.metrics, "digests": step.digests}
        return self._stamped(step, "observedAt", step.observed, **parts)

    def _stamped(self, sent: _Sent, time_field: str, moment: datetime.datetime, **parts: object) -> Record:
        origin = {"seq": sent.seq, "hash": sent.hash, "uid": sent.uid, "machine": self._label(sent.machine)}
        time_us = microseconds(moment)
        if not DAY < time_us < self._now + DAY:  # A wrong clock must not hold the top of every list.
            origin["time"], time_us = moment.isoformat(), self._now
        return {
            "format": FORMAT,
            "event_id": sent.event_id,
            time_field: timestamp(time_us),
            "recordedAt": timestamp(self._now),
            "pid": sent.pid,
            "uid": self._uid,
            "machine": self._label(self._name),
            **parts,
            "origin": origin,
        }

    def _id(self, value: object) -> str | None:
        if not isinstance(value, str | None):
            raise TypeError
        return self._label(value) if value else None
