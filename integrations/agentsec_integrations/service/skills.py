"""The ledger. A request can only name a skill that the ledger finds by itself, so it chooses no folder to write in."""

import os
from typing import Literal

from fastapi import APIRouter, Depends, HTTPException

from agentsec_core.ledger.manifest import Record
from agentsec_integrations.service.access import Agent, agent, person
from agentsec_integrations.service.context import Current, Service
from agentsec_integrations.service.shapes import Body, Id, PathName, Reply

router = APIRouter(prefix="/api/v1/ledger", tags=["ledger"])
_PERSON = [Depends(person)]


class Skill(Body):
    path: PathName


class Rescan(Skill):
    force: bool = False


class Ruling(Skill):
    action: Literal["allow", "always_allow", "block", "rollback"] | None
    """None takes a decision back."""
    version: Id | None = None
    reason: PathName | None = None


@router.get("/skills", dependencies=_PERSON)
def list_skills(service: Current) -> Reply:
    """Every skill that the ledger finds, as it is now against what was signed."""
    return Reply({"skills": [check.as_json() for check in service.ledger.check_all()]})


@router.post("/check", dependencies=_PERSON)
def check_skill(body: Skill, service: Current) -> Reply:
    """Compare a skill with what was signed."""
    return Reply(service.ledger.check(_known(service, body.path)).as_json())


@router.post("/show", dependencies=_PERSON)
def show_skill(body: Skill, service: Current) -> Reply:
    """A skill's newest and exposed versions, and its findings."""
    return Reply(service.ledger.show(_known(service, body.path)))


@router.post("/audit", dependencies=_PERSON)
def audit_skill(body: Skill, service: Current) -> Reply:
    """Verify a skill's whole history."""
    return Reply(service.ledger.audit(_known(service, body.path), verify_snapshots=True))


@router.post("/scan", dependencies=_PERSON)
def rescan_skill(body: Rescan, service: Current) -> Reply:
    """Scan a skill and sign the result."""
    scan = service.ledger.scan(_known(service, body.path), force=body.force)
    record(service, "scan", scan.status, answer := scan.as_json())
    return Reply(answer)


@router.post("/decide", dependencies=_PERSON)
def decide_on_skill(body: Ruling, service: Current) -> Reply:
    """Sign the person's decision."""
    answer = service.ledger.decide(_known(service, body.path), body.action, version=body.version, reason=body.reason)
    record(service, "decide", answer.get("scanStatus"), answer, durable=True)
    return Reply(answer)


@router.post("/gate", dependencies=[Depends(agent)])
def gate_skill(body: Skill, caller: Agent, service: Current) -> Reply:
    """Whether an agent may load a skill now. One that is new or has changed is scanned first."""
    load = service.ledger.gate(_known(service, body.path))
    answer = {"outcome": load.outcome, "status": load.status, "reason": load.reason, "version": load.version}
    record(service, "load", load.status, {"skillName": os.path.basename(load.path)}, agent=caller.name)
    return Reply(answer)


def record(
    service: Service, command: str, verdict: object, answer: Record, *, agent: str = "", durable: bool = False
) -> None:
    result = {key: answer[key] for key in ("skillName", "versionId", "userDecision", "skillFs") if key in answer}
    service.auditor.record(
        "skill_ledger",
        request={"command": command, "skillCount": 1},
        result=result | {"verdict": verdict},
        context={"agent_name": agent},
        durable=durable,
    )


def _known(service: Service, path: str) -> str:
    skills = service.ledger.discover().skills
    for name in (path, os.path.realpath(path) if os.path.isabs(path) else ""):
        if name in skills:
            return name
    raise HTTPException(404, "the ledger finds no skill there; `agent-sec-cli skill-ledger scan FOLDER` adds one")
