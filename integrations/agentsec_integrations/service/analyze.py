"""AgentMoss's routes for judging calls."""

import json
import re
import time
from collections import Counter
from typing import Any, Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field, TypeAdapter
from starlette.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Receive, Scope, Send

from agentsec_core import Finding, InputError, Outcome, RiskLevel
from agentsec_integrations import agentmoss
from agentsec_integrations.service.access import Agent, admit, agent_of
from agentsec_integrations.service.callers import Caller, Role
from agentsec_integrations.service.context import Current, Service
from agentsec_integrations.service.discretion import Discretion
from agentsec_integrations.service.failures import failure
from agentsec_integrations.service.shapes import Reply, answers, described

router = APIRouter(prefix="/api/v1", tags=["AgentMoss"])

_SMALL_BYTES = 4096
_MAY_WAIT = re.compile(rb"commit|push|skill|stateful_incremental")
"""Judging such a request may run git, scan a skill or use the store."""


class Step(BaseModel):
    action_type: str = Field(min_length=1)
    action_detail: str
    output: Any = None
    called_at: str = ""


class RawStep(BaseModel):
    tool: str = Field(min_length=1)
    command: str


class Turn(BaseModel):
    text: str = ""
    actions: list[Step] = []


class Conversation(BaseModel):
    session_id: str
    action_history: list[Step] = []


class Setting(BaseModel):
    action_history: list[Step | RawStep] = []
    os_type: Literal["", "linux", "macos", "windows", "harmony"] = ""
    cwd: str = ""
    agent_id: str = ""
    metadata: dict[str, Any] | None = None


class UsualRequest(Setting):
    session_id: str
    a_next: Step
    prompt_session: str = ""
    reason: str = ""
    prompt_history: list[Turn] = []
    session_history: list[Conversation] = []


class RawRequest(Setting):
    session_id: str = ""
    current_action: RawStep
    prompt: str = ""


class Analysis(BaseModel):
    decision: Literal["Allow", "Deny"]
    outcome: Outcome
    reason: str
    risk_level: RiskLevel
    risk_type: str
    violated_layers: list[str]
    violated_policy: str
    violation_chain: list[tuple[str, int, str]]
    policy: str
    confidence: int
    analysis_duration_ms: float
    approval_id: str
    degraded: list[str]
    findings: list[described(Finding)]  # type: ignore[valid-type]


class ReviewRequest(BaseModel):
    agent_id: str = ""
    db_path: str = ""
    sessions: list[dict[str, Any]] = []
    a_next: dict[str, Any] | None = None


# `agentmoss.parse_request` reads the body, here as for the command line. The models above only describe it.
_BODY = TypeAdapter(UsualRequest | RawRequest).json_schema(ref_template="#/components/schemas/{model}")
SCHEMAS = _BODY.pop("$defs")


@router.post(
    "/analyze",
    responses=answers(Analysis),
    openapi_extra={"requestBody": {"required": True, "content": {"application/json": {"schema": _BODY}}}},
)
async def analyze(request: Request) -> Reply:
    """Judge one call, in the light of the history that comes with it. `ask` is a `Deny` with its own `outcome`."""
    service: Service = request.app.state.service
    caller, body = admit(request, Role.AGENT, Role.PERSON), await request.body()
    try:
        if _is_quick(service, body.lower()):
            return _analyze(service, caller, body)
        return await run_in_threadpool(_analyze, service, caller, body)
    except InputError as error:
        return failure(422, [{"type": "value_error", "loc": ["body"], "msg": str(error)}])


class Shortcut:
    """Takes the one route that every tool call waits for past the router, which costs as much as judging."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        [self._route] = [it for it in router.routes if getattr(it, "endpoint", None) is analyze]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("path") == "/api/v1/analyze" and scope.get("method") == "POST":
            scope["route"] = self._route
            await (await analyze(Request(scope, receive)))(scope, receive, send)
        else:
            await self._app(scope, receive, send)


def _is_quick(service: Service, body: bytes) -> bool:
    """Whether it waits for nothing. Handing such a request to a thread would cost more than judging it."""
    return (
        len(body) <= _SMALL_BYTES
        and not _MAY_WAIT.search(body)
        and service.guard.reviewer is None
        and not service.auditor.shared
    )


def _analyze(service: Service, caller: Caller, body: bytes) -> Reply:
    started = time.perf_counter()
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        raise InputError("the body is not valid JSON") from None
    request = agentmoss.parse_request(fields)
    request = request._replace(agent=agent_of(caller, request.agent))
    guard = service.guard_for(request.profile)
    if not request.incremental:
        guard = guard.scratch()
        guard.auditor = None  # The history was recorded when it was judged.
    with Discretion(caller) as discretion:
        session = agentmoss.replay(request, guard, f"{request.agent or 'an agent'} via {caller.owner}", can_ask=False)
        guard.auditor, session.ids["principal"] = service.auditor, ""
        decision = session.check_action(request.action)
    decision = discretion.told(decision, request.action.cwd, session if request.incremental else None)
    service.metrics.decided("analyze", decision.outcome)
    return Reply(agentmoss.response(decision, (time.perf_counter() - started) * 1000, request.session_id))


@router.post("/review")
def review(body: ReviewRequest, caller: Agent, service: Current) -> Reply:
    """Judge each call of a history that has already run. Nothing is remembered or recorded."""
    agent, guard = agent_of(caller, body.agent_id), service.guard.scratch()
    guard.auditor = None
    calls, numbers, violations = agentmoss.parse_review(dict(body)), Counter[str](), []
    gaps: set[str] = set()
    with Discretion(caller) as discretion:
        for conversation, action, output in calls:
            session = guard.session(principal="review", id=conversation, agent=agent, can_ask=True, rewrites=False)
            decision = discretion.told(session.check_action(action))
            gaps.update(decision.coverage.reasons)
            if decision.outcome is not Outcome.ALLOW:
                rule = decision.findings[0].rule_id if decision.findings else ""
                where = {"session_id": conversation, "seq": numbers[conversation], "property_id": rule}
                violations.append(where | agentmoss.response(decision, 0, conversation))
            session.check_result(action, output)
            numbers[conversation] += 1
    counts = {"seeded_nodes": len(calls), "state_nodes": len(calls), "pending_prefixes": [], "discovered_patterns": []}
    found = {"verified": not violations and not gaps, "violations": violations, "degraded": sorted(gaps)}
    return Reply({"agent_id": agent, **found, **counts})
