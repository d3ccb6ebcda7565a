"""What the guard would say to a call or a text, with nothing run, recorded or left waiting."""

import copy
import time
from typing import Annotated, Any, Literal

import attrs
from fastapi import APIRouter
from pydantic import Field

from agentsec_core import Action
from agentsec_core.values import Profile
from agentsec_integrations.service.context import Current
from agentsec_integrations.service.shapes import Body

router = APIRouter()


class Trial(Body):
    point: Literal["action", "input", "result"] = "action"
    tool: str = "bash"
    arguments: dict[str, Any] = Field(default_factory=dict)
    text: Annotated[str, Field(max_length=1 << 20)] = ""
    cwd: Annotated[str, Field(max_length=4096)] = ""
    agent: Annotated[str, Field(max_length=256)] = ""
    profile: Profile | None = None


@router.post("/try")
def attempt(trial: Trial, service: Current) -> dict[str, Any]:
    """Decide as the first step of a new session would be decided, under the policy in force. No model is asked."""
    guard = copy.copy(service.guard_for(trial.profile))
    guard.auditor = guard.reviewer = None
    session, action = (
        guard.session(agent=trial.agent, can_ask=True),
        Action(trial.tool, trial.arguments, trial.cwd or None),
    )
    started = time.perf_counter()
    if trial.point == "action":
        decision = session.check_action(action)
    elif trial.point == "input":
        decision = session.check_input(trial.text)
    else:
        decision = session.check_result(action, trial.text)
    return attrs.asdict(attrs.evolve(decision, content=None)) | {
        "verdict": decision.outcome,
        "content": decision.content if trial.point != "action" and decision.content != trial.text else None,
        "milliseconds": 1000 * (time.perf_counter() - started),
    }
