"""The verdicts of a period, slot by slot, and what caused the latest stops."""

import datetime
import heapq
import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Annotated, Any

import attrs
from fastapi import APIRouter, Query

from agentsec_core import Auditor, Filter
from agentsec_core.auditor.records import Record
from agentsec_core.auditor.results import Tally
from agentsec_core.errors import InputError
from agentsec_integrations.service.context import Current

STOPS = ("deny", "ask")
MOST_STOPS = 1000
"""Rules are counted over this many of the latest stops, since each must be read."""
LAST_SECOND = 1 << 35

Moment = Annotated[float, Query(ge=0, le=LAST_SECOND, description="Seconds since 1970")]

router = APIRouter()


def moment(seconds: float) -> datetime.datetime:
    if not 0 <= seconds <= LAST_SECOND:
        raise InputError(f"a time must be from 0 to {LAST_SECOND} seconds since 1970")
    return datetime.datetime.fromtimestamp(seconds, datetime.UTC)


def verdicts(tallies: Iterable[Tally]) -> Counter[str]:
    """A check that failed before it had a verdict counts as `error`."""
    counts: Counter[str] = Counter()
    for tally in tallies:
        counts[tally.verdict or ("error" if tally.result == "failed" else "")] += tally.events
    return counts


def latest_stops(auditor: Auditor, where: Filter, limit: int) -> list[Record]:
    """Denials and questions, the newest first."""
    pages = [auditor.events(attrs.evolve(where, verdict=verdict), limit=limit) for verdict in STOPS]
    return heapq.nlargest(limit, itertools.chain(*pages), key=lambda event: event["timestamp"])


@router.get("/posture")
def posture(service: Current, edge: Annotated[list[float], Query(min_length=2, max_length=64)]) -> dict[str, Any]:
    """Count verdicts between rising times, in seconds since 1970. Only the page knows where its days begin."""
    edges, auditor = list(map(moment, edge)), service.auditor
    if edges != sorted(set(edges)):
        raise InputError("each `edge` must be later than the one before")
    period = Filter(since=edges[0], until=edges[-1])
    slots = [auditor.tallies(Filter(since=since, until=until)) for since, until in itertools.pairwise(edges)]
    stops = latest_stops(auditor, period, MOST_STOPS)
    rules: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for event in stops:
        for rule in itertools.islice(_rules_of(event), 1):
            rules[rule][event["verdict"]] += 1
    return {
        "summary": auditor.summary(period),
        "slots": list(map(verdicts, slots)),
        "agents": _grouped(itertools.chain(*slots), "agent_name"),
        "categories": _grouped(itertools.chain(*slots), "category"),
        "rules": rules,
        "stops_read": len(stops),
        "latest": stops[:6],
    }


@router.get("/kinds")
def kinds(service: Current) -> dict[str, list[str]]:
    """The verdicts, categories and agents that occur, for the menus of filters."""
    tallies = service.auditor.tallies()
    return {name: sorted({getattr(it, name) for it in tallies}) for name in ("verdict", "category", "agent_name")}


@router.get("/messages")
def messages(service: Current) -> dict[str, str]:
    """Each rule's Chinese message, by its English one. Events hold only the English."""
    texts = (rule["message"] for rule in service.guard.judge.rules.rules.values())
    return {text["en"].strip(): text["zh"].strip() for text in texts}


@router.get("/aliases")
def aliases(service: Current) -> dict[str, list[str]]:
    """The other ids under which a rule reports, by its own."""
    return {name: list(rule["ids"].values()) for name, rule in service.guard.judge.rules.rules.items() if "ids" in rule}


def _grouped(tallies: Iterable[Tally], field: str) -> dict[str, Counter[str]]:
    groups = defaultdict(list)
    for tally in tallies:
        groups[getattr(tally, field)].append(tally)
    return {name: verdicts(group) for name, group in groups.items()}


def _rules_of(event: Record) -> Iterator[str]:
    """The worst comes first. Any program may record a result, of any shape."""
    result = event["details"].get("result")
    findings = result.get("findings") if isinstance(result, dict) else None
    for finding in findings if isinstance(findings, list) else ():
        if isinstance(finding, dict) and isinstance(rule := finding.get("rule_id") or finding.get("type"), str):
            yield rule
