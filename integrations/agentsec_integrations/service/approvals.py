"""The calls that wait for a person."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException, Path, Query
from pydantic import Field

from agentsec_core import InputError, StoredQuestion
from agentsec_core.guard.approvals import RULE_DAYS, Remember
from agentsec_integrations.service.access import agent, person
from agentsec_integrations.service.context import Current, Service
from agentsec_integrations.service.shapes import Body, Reply, answers

router = APIRouter(prefix="/api/v1/approvals", tags=["approvals"])

Status = Literal["waiting", "approved", "used", "remembered", "refused"]
QuestionId = Annotated[str, Path(pattern="^[0-9a-fA-F]{1,64}$")]


class Yes(Body):
    remember: Remember = Remember.ONCE
    days: float = Field(default=RULE_DAYS, gt=0, le=366)


@router.get("", dependencies=[Depends(person)])
def list_approvals(service: Current, status: Annotated[list[Status] | None, Query()] = None) -> Reply:
    """The questions that have one of these statuses; by default, those that wait."""
    return Reply({"approvals": service.guard.approvals.having(*status or ["waiting"])})


@router.get("/{question_id}/status", dependencies=[Depends(agent)])
def approval_status(question_id: QuestionId, service: Current) -> dict[str, str]:
    """Whether the person has answered, and nothing more. Once they have, repeat the call."""
    return {"status": _question(service, question_id).status}


@router.post("/{question_id}/approve", dependencies=[Depends(person)], responses=answers(StoredQuestion))
def approve(question_id: QuestionId, service: Current, body: Yes | None = None) -> Reply:
    """Say yes: `once`, for its `session`, or as a `rule` that lasts for `days`."""
    question, yes = _question(service, question_id), body or Yes()
    try:
        return Reply(service.guard.approve(question.id, yes.remember, yes.days))
    except InputError as error:
        raise HTTPException(409, str(error)) from None


@router.post("/{question_id}/refuse", dependencies=[Depends(person)], responses=answers(StoredQuestion))
def refuse(question_id: QuestionId, service: Current) -> Reply:
    """Say no, or take back a remembered yes."""
    return Reply(service.guard.refuse(_question(service, question_id).id))


def _question(service: Service, name: str) -> StoredQuestion:
    if question := service.guard.approvals.get(name):
        return question
    raise HTTPException(404, "no question has this id; it may have expired")
