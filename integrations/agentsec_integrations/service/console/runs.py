"""Sessions and their steps, from security events: a guard records those even without an adapter."""

from collections.abc import Iterator
from typing import Annotated, Any

import attrs
from fastapi import APIRouter, Query

from agentsec_core import Auditor, Filter
from agentsec_core.auditor.records import Record, time_of
from agentsec_integrations.service.console.posture import Moment, latest_stops, moment, verdicts
from agentsec_integrations.service.context import Current

SESSIONS = 20
MOST_READ = 4000
"""How far back one request looks for sessions, in events."""
STEPS = 200
MOST_OBSERVED = 2000
"""A run with more observability records than this is shown by its security events alone."""

router = APIRouter()


@router.get("/sessions")
def sessions(service: Current, stopped: bool = False, until: Moment | None = None) -> dict[str, Any]:
    """The latest sessions, or those with a denial or a question. `older` is the `until` that looks further back."""
    auditor, where = service.auditor, Filter(until=None if until is None else moment(until))
    events = latest_stops(auditor, where, MOST_READ // 4) if stopped else auditor.events(where, limit=MOST_READ)
    full = len(events) == (MOST_READ // 4 if stopped else MOST_READ)
    found: dict[tuple[str, int], Record] = {}
    older = None
    for event in events:
        older = time_of(event) / 1e6
        if event["session_id"]:
            found.setdefault((event["session_id"], event["uid"]), event)
        if len(found) == SESSIONS:
            break
    return {
        "sessions": [_session(auditor, event) for event in found.values()],
        "older": older if full or len(found) == SESSIONS else None,
    }


@router.get("/timeline")
def timeline(
    service: Current,
    session_id: Annotated[str, Query(min_length=1, max_length=1024)],
    uid: Annotated[int | None, Query(ge=-(1 << 62), le=1 << 62)] = None,
    offset: Annotated[int, Query(ge=0, le=1 << 40)] = 0,
    event_id: Annotated[str, Query(max_length=64, description="Go back far enough to show this event")] = "",
) -> dict[str, Any]:
    """A session's latest events in order of time, and what its host observed between them."""
    auditor, where = service.auditor, Filter(session_id=session_id, uid=uid)
    for event in auditor.events(attrs.evolve(where, event_id=event_id), limit=1) if event_id else ():
        offset = (auditor.count(attrs.evolve(where, since=moment(time_of(event) / 1e6))) - 1) // STEPS * STEPS
    events = auditor.events(where, limit=STEPS, offset=offset)[::-1]
    counts = verdicts(auditor.tallies(where))
    first = time_of(events[0]) if events and offset + STEPS < counts.total() else 0
    last = time_of(events[-1]) if events and offset else float("inf")
    by_id = {event["event_id"]: event for event in events}
    steps = list(events)
    for step in _observed(auditor, session_id, uid, {event["run_id"] for event in events}):
        linked = [by_id[it["event_id"]] for it in step.pop("security") if it["event_id"] in by_id]
        for event in linked:
            event["metrics"] = step["metrics"]
        if not linked and first <= time_of(step) <= last:
            steps.append(step | {"timestamp": step["observedAt"], "run_id": step["metadata"]["runId"]})
    steps.sort(key=time_of)
    return {"steps": steps, "verdicts": counts, "total": counts.total(), "limit": STEPS, "offset": offset}


def _session(auditor: Auditor, event: Record) -> Record:
    where = Filter(session_id=event["session_id"], uid=event["uid"])
    tallies = auditor.tallies(where)
    heard = any(tally.category == "input_decision" for tally in tallies)
    inputs = auditor.events(attrs.evolve(where, category="input_decision"), limit=1) if heard else []
    return {
        **{name: event[name] for name in ("session_id", "uid", "principal", "machine", "timestamp")},
        "agent_name": max(tally.agent_name for tally in tallies) if tallies else "",
        "verdicts": verdicts(tallies),
        "about": inputs[0] if inputs else event,
    }


def _observed(auditor: Auditor, session_id: str, uid: int | None, wanted: set[str]) -> Iterator[Record]:
    history = auditor.history()
    for run in history.runs(session_id, uid=uid):
        if run["run_id"] in wanted and run["observability_event_count"] <= MOST_OBSERVED:
            yield from history.timeline(session_id, run["run_id"], uid=run["uid"])
