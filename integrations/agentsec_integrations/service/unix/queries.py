"""The read-only methods that feed AgentSight's dashboard. Each takes the one user whose records it may read."""

import datetime
import math
import os
import time
from collections import Counter
from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from agentsec_core import Auditor, InputError
from agentsec_core.auditor.records import EPOCH, FIELDS, Record, flat, microseconds, time_of, timestamp
from agentsec_core.auditor.results import Filter
from agentsec_integrations.service.context import Service
from agentsec_integrations.service.events import MOST_ITEMS, Paging, page

_Nanoseconds = Annotated[int, Field(ge=0, lt=2**63)]
_MOST_SESSIONS = 10_000


class Query(Paging):
    model_config = ConfigDict(extra="ignore")

    start_ns: _Nanoseconds | None = None
    end_ns: _Nanoseconds | None = None
    latest_limit: int = Field(5, ge=0, le=50)
    include_details: bool = False
    include_security: bool = True
    group_by: Literal[FIELDS] | None = None  # type: ignore[valid-type]

    def filter(self, only: int | None) -> Filter:
        bounds = {"since": self.start_ns, "until": self.end_ns}
        times = {name: EPOCH + datetime.timedelta(microseconds=ns // 1000) for name, ns in bounds.items() if ns}
        return Paging.filter(self.model_copy(update=times), only)

    def required(self, name: str) -> str:
        if not (value := getattr(self, name)):
            raise InputError(f"`{name}` is required")
        return str(value)

    def page_of(self, items: list[Record]) -> Record:
        return page(items[self.offset : self.offset + self.limit], len(items), self.limit, self.offset)


def health(service: Service, queued: int) -> Record:
    return {
        "status": "ok",
        "pid": os.getpid(),
        "uptime_seconds": round(time.time() - service.started, 3),
        "socket": service.options.socket,
        "prompt_scan": {"status": "ready", "loaded": True},  # Its classifier ships in the pack.
        "jobs": [],
        "queues": {"inflight": 0, "queued": queued},
    }


def _summary(auditor: Auditor, query: Query, only: int | None) -> Record:
    where = query.filter(only)
    tallies, counts = auditor.tallies(where), {}
    for field in ("category", "event_type", "result"):
        counted = counts[f"by_{field}"] = Counter[str]()
        for tally in tallies:
            counted[getattr(tally, field)] += tally.events
    return {
        "total": sum(tally.events for tally in tallies),
        **counts,
        "affected_sessions": sum(map(bool, auditor.count_by("session_id", where))),
        "affected_runs": sum(map(bool, auditor.count_by("run_id", where))),
        "latest_events": [_event(it, False) for it in auditor.events(where, limit=query.latest_limit)],
    }


def _events(auditor: Auditor, query: Query, only: int | None) -> Record:
    where = query.filter(only)
    items = [_event(it, query.include_details) for it in auditor.events(where, limit=query.limit, offset=query.offset)]
    return page(items, auditor.count(where), query.limit, query.offset)


def _one_event(auditor: Auditor, query: Query, only: int | None) -> Record:
    found = auditor.events(Filter(uid=only, event_id=query.required("event_id")), limit=1)
    return {"found": bool(found), "event": _event(found[0], True) if found else None}


def _counts(auditor: Auditor, query: Query, only: int | None) -> Record:
    counts = auditor.count_by(query.required("group_by"), query.filter(only))
    return {"group_by": query.group_by, "items": [{"value": value, "count": n} for value, n in counts.items() if value]}


def _sessions(auditor: Auditor, query: Query, only: int | None) -> Record:
    where = query.filter(only)
    sessions = auditor.history().sessions(uid=where.uid, limit=_MOST_SESSIONS)
    return query.page_of([it for it in sessions if _overlaps(where, it["first_seen_epoch"], it["last_seen_epoch"])])


def _runs(auditor: Auditor, query: Query, only: int | None) -> Record:
    where, session = query.filter(only), query.required("session_id")
    runs = auditor.history().runs(session, uid=where.uid)
    within = [it for it in runs if _overlaps(where, it["started_at_epoch"], it["ended_at_epoch"])]
    return {"session_id": session, **query.page_of(within)}


def _timeline(auditor: Auditor, query: Query, only: int | None) -> Record:
    where, session, run = query.filter(only), query.required("session_id"), query.required("run_id")
    steps = auditor.history().timeline(session, run, uid=where.uid)
    steps = [it for it in steps if _overlaps(where, time_of(it) / 1e6, time_of(it) / 1e6)]
    limit = query.limit if "limit" in query.model_fields_set else MOST_ITEMS
    items = []
    for step in steps[query.offset : query.offset + limit]:
        ids = {name: flat(step)[name] for name in ("session_id", "run_id", "call_id", "tool_call_id")}
        seen = {"id": step["seq"], **_times(step), **ids} | {
            name: step[name] for name in ("hook", "metadata", "metrics")
        }
        items.append({"kind": "observability", **seen})
        for event in step["security"] if query.include_security else ():
            linked = {"observability_event_id": step["seq"], "observability": seen, "match": event.pop("match")}
            items.append({"kind": "security", "hook": step["hook"], **ids, **_times(event), "event": event, **linked})
    return {"session_id": session, "run_id": run, "items": sorted(items, key=lambda it: it["timestamp_epoch"])}


def _event(event: Record, with_details: bool) -> Record:
    left_out = {"details": not with_details, "verdict": not event["verdict"]}
    return {name: value for name, value in event.items() if not left_out.get(name)} | _times(event)


def _times(record: Record) -> Record:
    return {"timestamp": timestamp(time_of(record)), "timestamp_epoch": time_of(record) / 1e6}


def _overlaps(where: Filter, first: float, last: float) -> bool:
    since = microseconds(where.since) / 1e6 if where.since else -math.inf
    until = microseconds(where.until) / 1e6 if where.until else math.inf
    return last >= since and first < until


METHODS: dict[str, Callable[[Auditor, Query, int | None], Record]] = {
    "sec.summary": _summary,
    "sec.events.list": _events,
    "sec.events.get": _one_event,
    "sec.events.count_by": _counts,
    "obs.sessions.list": _sessions,
    "obs.runs.list": _runs,
    "obs.timeline.get": _timeline,
}
