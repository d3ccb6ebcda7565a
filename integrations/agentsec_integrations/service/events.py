"""The audit record. The person reads all of it, and a user on the Unix socket their own part."""

import datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Query
from pydantic import AfterValidator, Field

from agentsec_core.auditor.records import FIELDS, Record
from agentsec_core.auditor.results import Filter
from agentsec_integrations.service.access import Agent, Reader, person
from agentsec_integrations.service.context import Current
from agentsec_integrations.service.scans import Ids
from agentsec_integrations.service.shapes import Body, Id, Reply

router = APIRouter(prefix="/api/v1", tags=["events"])

MOST_ITEMS = 1000
LARGEST = 2**53


def _in_range(moment: datetime.datetime) -> datetime.datetime:
    if not 1 < moment.year < 9999:
        raise ValueError("the year must be from 2 to 9998")
    return moment


Moment = Annotated[datetime.datetime, AfterValidator(_in_range)]


class Criteria(Body):
    """As for the SDK's `Filter`."""

    event_type: Id | None = None
    category: Id | None = None
    result: Id | None = None
    verdict: Id | None = None
    agent_name: Id | None = None
    uid: Annotated[int, Field(ge=-LARGEST, le=LARGEST)] | None = None
    event_id: Id | None = None
    tool_call_id: Id | None = None
    call_id: Id | None = None
    trace_id: Id | None = None
    run_id: Id | None = None
    session_id: Id | None = None
    principal: Id | None = None
    machine: Id | None = None
    since: Moment | None = None
    until: Moment | None = None
    after: Annotated[int, Field(ge=0, le=LARGEST)] | None = None
    mentions: Id | None = None

    def filter(self, only: int | None) -> Filter:
        if only is not None and self.uid not in (None, only):
            raise HTTPException(403, "each user may read their own records alone")
        given: dict[str, Any] = {name: getattr(self, name) or None for name in Criteria.model_fields}
        given["uid"] = self.uid if only is None else only
        return Filter(**given)


class Paging(Criteria):
    limit: int = Field(100, ge=1, le=MOST_ITEMS)
    offset: int = Field(0, ge=0, le=LARGEST)


class Grouping(Criteria):
    field: Literal[FIELDS]  # type: ignore[valid-type]


class Observation(Body):
    hook: Id
    metrics: dict[str, Any]
    context: Ids
    observed_at: Id | None = None


def page(items: list[Record], total: int, limit: int, offset: int) -> Record:
    following = offset + len(items) if offset + len(items) < total else None
    return {"items": items, "total": total, "limit": limit, "offset": offset, "next_offset": following}


@router.get("/events")
def list_events(query: Annotated[Paging, Query()], only: Reader, service: Current) -> Reply:
    """A page of events, the newest first."""
    where = query.filter(only)
    items = service.auditor.events(where, limit=query.limit, offset=query.offset)
    return Reply(page(items, service.auditor.count(where), query.limit, query.offset))


@router.post("/events/search")
def search_events(body: Paging, only: Reader, service: Current) -> Reply:
    """The same page. Use this for `mentions`: proxies log addresses, and what is sought may be a secret."""
    return list_events(body, only, service)


@router.get("/events/summary")
def summarise_events(query: Annotated[Criteria, Query()], only: Reader, service: Current) -> Reply:
    """Totals, a part for each category, and what needs attention."""
    return Reply(service.auditor.summary(query.filter(only)))


@router.get("/events/count-by")
def count_events(query: Annotated[Grouping, Query()], only: Reader, service: Current) -> Reply:
    """How many events there are for each value of a field, the most first."""
    counts = service.auditor.count_by(query.field, query.filter(only))
    return Reply({"field": query.field, "items": [{"value": value, "count": n} for value, n in counts.items()]})


@router.get("/events/verify", dependencies=[Depends(person)])
def verify_events(service: Current) -> Reply:
    """Check that no record was changed or removed."""
    found = service.auditor.verify()
    return Reply({"status": found.status, "records": found.records, "problems": list(map(str, found.problems))})


@router.get("/events/{event_id}")
def get_event(event_id: Id, only: Reader, service: Current) -> Reply:
    """One event."""
    for event in service.auditor.events(Filter(uid=only, event_id=event_id), limit=1):
        return Reply(event)
    raise HTTPException(404, "no event has this id")


@router.post("/observations")
def observe(body: Observation, caller: Agent, service: Current) -> dict[str, str]:
    """Record a step of an agent's life cycle, such as `before_tool_call`, for the timeline of its run."""
    context = body.context.of(caller)
    receipt = service.auditor.observe(body.hook, body.metrics, context=context, observed_at=body.observed_at)
    return {"event_id": receipt.event_id}
