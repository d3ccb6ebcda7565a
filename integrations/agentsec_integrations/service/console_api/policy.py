"""Live policy and its drafts, in the core's own terms."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from agentsec_core.live import HISTORY_DAYS
from agentsec_core.live.operations import Operations, Reason
from agentsec_integrations.service.console_api.shared import AUTHOR, Json, Policy, new_router

router = new_router("/policy")


class Changes(BaseModel):
    changes: Operations
    reason: Reason = ""
    version: int | None = Field(None, description="Refuse the changes if the policy is no longer at this version")


class Proposed(BaseModel):
    changes: Operations
    days: float = HISTORY_DAYS


class Rejection(BaseModel):
    reason: Reason = ""


@router.get("")
def view(live: Policy) -> Json:
    """Every layer, mode, category, rule and checklist: how it stands, and what pins it."""
    return live.view()


@router.post("/changes")
def change(body: Changes, live: Policy) -> Json:
    """Make all these changes or none. They are in force everywhere when the answer comes."""
    live.change(body.changes, reason=body.reason, author=AUTHOR, version=body.version)
    return live.view()


@router.post("/preview")
def preview(body: Proposed, live: Policy) -> Json:
    """How the recorded calls would be decided with these changes. Nothing is kept."""
    return live.preview(body.changes, days=body.days)


@router.get("/history")
def history(live: Policy, limit: Annotated[int, Query(ge=0, le=200)] = 50) -> Json:
    """The latest versions, newest first."""
    return {"versions": live.history(limit)}


@router.get("/drafts")
def drafts(live: Policy, status: str = "") -> Json:
    """The drafted rules, or those with one status."""
    return {"drafts": live.drafts(status)}


@router.post("/drafts/learn")
def learn(live: Policy, days: float = HISTORY_DAYS) -> Json:
    """Draft rules from the recorded history, and list all that wait."""
    return {"drafts": live.learn(days=days)}


@router.get("/drafts/{draft_id}/preview")
def preview_draft(draft_id: str, live: Policy, days: float = HISTORY_DAYS) -> Json:
    """How the recorded calls would be decided with this draft in force."""
    return live.preview([live.draft(draft_id)["change"]], days=days)


@router.post("/drafts/{draft_id}/approve")
def approve_draft(draft_id: str, live: Policy) -> Json:
    """Put a draft in force."""
    return live.approve(draft_id, author=AUTHOR)


@router.post("/drafts/{draft_id}/reject")
def reject_draft(draft_id: str, live: Policy, body: Rejection | None = None) -> Json:
    """Turn a draft down for good."""
    return live.reject(draft_id, body.reason if body else "", author=AUTHOR)
