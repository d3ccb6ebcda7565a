"""A session's four checks.

Whoever may speak in a session can make it believe an address. So a session has no name by which to join it: it is
reached by a signed handle, which also fixes whom it serves, and works on every replica.
"""

import base64
import hmac
import secrets
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, Field

from agentsec_core import Action, Decision, Session
from agentsec_core.values import Profile
from agentsec_integrations.service.access import Agent, agent_of
from agentsec_integrations.service.callers import Caller
from agentsec_integrations.service.context import Current, Service
from agentsec_integrations.service.discretion import Discretion
from agentsec_integrations.service.shapes import Body, Id, PathName, Reply, answers

router = APIRouter(prefix="/api/v1/sessions", tags=["sessions"])

_Names = Annotated[tuple[Id, ...], Field(max_length=1000)]


class Party(Body):
    """As for `Guard.session`."""

    principal: Id = ""
    agent: Id = ""
    trusted: bool = True
    sender: _Names = ()
    tools: _Names | None = None
    can_ask: bool = False
    rewrites: bool = True
    profile: Profile | None = None


class Opening(Party):
    task: str = ""


class Opened(BaseModel):
    id: str
    """Names it in the records."""
    session: str
    """The handle to send with each check. Keep it from the model."""
    system_note: str


class Check(Body):
    session: str
    run_id: Id = ""
    """Names the turn in the records."""
    trace_id: Id = ""


class Input(Check):
    text: str


class Output(Check):
    text: Any
    restoring: bool = True


class Call(Check):
    tool: Id
    arguments: dict[str, Any] = Field(default_factory=dict)
    cwd: PathName | None = None
    call_id: Id = ""

    @property
    def action(self) -> Action:
        return Action(self.tool, self.arguments, self.cwd)


class Result(Call):
    output: Any


@router.post("")
def open_session(body: Opening, caller: Agent, service: Current) -> Opened:
    """Start a session. `task` is believed as the person's own words."""
    party = Party.model_validate(body.model_dump(exclude={"task"}) | {"agent": agent_of(caller, body.agent)})
    name = secrets.token_hex(12)
    session = _session(service, caller, name, party)
    if body.task:
        session.trust(body.task)
    claim = (
        f"session1.{name}.{base64.urlsafe_b64encode(party.model_dump_json(exclude_defaults=True).encode()).decode()}"
    )
    handle = f"{claim}.{service.tokens.signature(f'{claim} {caller.owner}')}"
    return Opened(id=name, session=handle, system_note=session.guard.system_note)


@router.post("/input", responses=answers(Decision))
def check_input(body: Input, caller: Agent, service: Current) -> Reply:
    """Check a message from the person. Pass on `content`."""
    return _reply(service, "input", _resumed(service, caller, body).check_input(body.text))


@router.post("/action", responses=answers(Decision))
def check_action(body: Call, caller: Agent, service: Current) -> Reply:
    """Decide a tool call. If it is allowed, make it with the arguments in `content`."""
    session = _resumed(service, caller, body)
    with Discretion(caller) as discretion:
        decision = session.check_action(body.action, call_id=body.call_id)
    return _reply(service, "action", discretion.told(decision, body.cwd, session))


@router.post("/result", responses=answers(Decision))
def check_result(body: Result, caller: Agent, service: Current) -> Reply:
    """Check what a tool returned. Give the model `content`."""
    session = _resumed(service, caller, body)
    with Discretion(caller) as discretion:
        decision = session.check_result(body.action, body.output, call_id=body.call_id)
    return _reply(service, "result", discretion.told(decision, body.cwd, session))


@router.post("/output", responses=answers(Decision))
def check_output(body: Output, caller: Agent, service: Current) -> Reply:
    """Check the model's answer. Show `content`."""
    session = _resumed(service, caller, body)
    decision = session.check_output(body.text, restoring=body.restoring)
    return _reply(service, "output", Discretion(caller).told(decision, None, session))


def _resumed(service: Service, caller: Caller, check: Check) -> Session:
    claim, _, signature = check.session.rpartition(".")
    expected = service.tokens.signature(f"{claim} {caller.owner}")
    if not (check.session.isascii() and claim.startswith("session1.") and hmac.compare_digest(signature, expected)):
        raise HTTPException(404, "`session` is not a handle that was given to this caller")
    _, name, party = claim.split(".")
    session = _session(service, caller, name, Party.model_validate_json(base64.urlsafe_b64decode(party)))
    session.ids |= {key: value for key in ("run_id", "trace_id") if (value := getattr(check, key))}
    return session


def _session(service: Service, caller: Caller, name: str, party: Party) -> Session:
    """Two callers that name the same principal mean different people."""
    session = service.guard_for(party.profile).session(
        principal=party.principal and f"{party.principal} via {caller.owner}",
        id=name,
        sender=[party.principal, *party.sender],
        **party.model_dump(exclude={"principal", "sender", "profile"}),
    )
    session.ids["principal"] = party.principal
    return session


def _reply(service: Service, check: str, decision: Decision) -> Reply:
    service.metrics.decided(check, decision.outcome)
    return Reply(decision)
