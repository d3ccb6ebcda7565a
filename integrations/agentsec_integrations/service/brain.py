"""AgentMoss's routes for learned rules."""

import socket
from collections import Counter
from typing import Literal

from fastapi import HTTPException
from pydantic import BaseModel

from agentsec_core.live import UnknownError
from agentsec_core.live.drafts import Draft
from agentsec_integrations.service.console_api.shared import AUTHOR, Json, Policy, new_router

router = new_router("/api/v1/brain")
router.tags = ["learning"]

_TYPES = {"path": "deny_path", "command": "deny_command", "exception": "allow_pattern"}
_STATES = ("draft", "approved", "active", "disputed", "stale", "archived")


class BrainRule(BaseModel):
    """`change` is what our own export adds. Without it, the pattern is a path or a regular expression."""

    rule_type: Literal["deny_path", "deny_command", "deny_pattern", "allow_pattern", ""] = ""
    pattern: str
    layer: int = 1
    scope: str = "all"
    confidence: float = 0.9
    explanation: str = ""
    change: Json | None = None

    def addition(self) -> Json:
        if self.change:
            return self.change
        if self.rule_type == "allow_pattern":
            raise HTTPException(400, "a pattern cannot allow; an exception names its rule and project")
        kind = {"kind": "path", "deny_mode": "deny_both"} if self.rule_type == "deny_path" else {"kind": "pattern"}
        return {"op": "add", "value": self.pattern, "reason": self.explanation[:500], **kind}


def _rule(draft: Draft) -> Json:
    """Every rule that is learned looks at one call alone, which is layer 1."""
    change = draft["change"]
    return {
        "id": draft["id"],
        "layer": 1,
        "rule_type": _TYPES.get(change["kind"], "deny_pattern"),
        "pattern": change.get("value") or change["path"],
        "scope": change.get("project", "all"),
        "confidence": draft["confidence"],
        "explanation": draft["explanation"]["en"],
        "change": change,
    }


@router.get("/rules")
def brain_rules(live: Policy, layer: int | None = None, status: str = "active") -> Json:
    """The learned rules in force, whatever `status` says."""
    return {"rules": [_rule(it) for it in live.drafts("active") if layer in (None, 1)]}


@router.get("/rules/drafts")
def brain_drafts(live: Policy) -> Json:
    """Draft rules from the recorded history, and list all that wait."""
    return {"drafts": [_rule(it) | {"source_event_ids": it["event_ids"]} for it in live.learn()]}


@router.post("/rules/{rule_id}/approve")
def approve_brain_rule(rule_id: str, live: Policy) -> Json:
    live.approve(_known(live, rule_id), author=AUTHOR)
    return {"status": "approved"}


@router.post("/rules/{rule_id}/reject")
def reject_brain_rule(rule_id: str, live: Policy, reason: str = "") -> Json:
    live.reject(_known(live, rule_id), reason, author=AUTHOR)
    return {"status": "rejected"}


@router.get("/rules/export")
def export_brain_rules(live: Policy) -> Json:
    return {"rules": [_rule(it) | {"origin_node": socket.gethostname()} for it in live.drafts("active")]}


@router.post("/rules/import")
def import_brain_rules(rules: list[BrainRule], live: Policy) -> Json:
    """They become drafts. `imported` leaves out those that are in force or were rejected."""
    return {"imported": len(live.propose([it.addition() for it in rules])) if rules else 0}


@router.get("/stats")
def brain_stats(live: Policy) -> Json:
    counts = Counter("archived" if it["status"] == "rejected" else it["status"] for it in live.drafts())
    states = {name: counts[name] for name in _STATES}
    layers = {"1": counts["active"], "2": 0}
    return states | {"total": counts.total(), "by_layer": layers, "pattern_candidates": counts["draft"]}


@router.get("/skills")
def brain_skills(live: Policy) -> Json:
    """The checklists that a person has added. None is learned."""
    own = [row for row in live.view()["checklists"] if row["active"] and not row["builtin"]]
    return {"skills": [{"name": row["id"], "status": "active", "keywords": row["keywords"]} for row in own]}


def _known(live: Policy, rule_id: str) -> str:
    try:
        return str(live.draft(rule_id)["id"])
    except UnknownError as error:
        raise HTTPException(400, str(error)) from None
