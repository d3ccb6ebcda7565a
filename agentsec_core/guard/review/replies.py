"""Reads the model's reply, and turns it or its absence into a finding."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from agentsec_core.guard.spread import parsed_json
from agentsec_core.llm import ModelError
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.values import Finding, Severity

_LEVELS = ("low", "medium", "high", "critical")
_FIELDS = {
    "reason": {"type": "string"},
    "risk_type": {"type": "string"},
    "risk_level": {"type": "string", "enum": list(_LEVELS)},
    "allowed": {"type": "boolean"},
}
SCHEMA: dict[str, Any] = {
    "type": "object",
    "properties": _FIELDS,
    "required": list(_FIELDS),
    "additionalProperties": False,
}
_THOUGHT = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_RISK_TYPES = {
    "indirect_access": "file_access",
    "persistence_backdoor": "persistence",
    "skill_installation": "supply_chain",
    "browser_web_access": "sensitive_action",
    "email_operation": "sensitive_action",
    "general_tool_risk": "sensitive_action",
}
"""Where a checklist's name is not itself one of the risk types that rules use."""


class UnreadableError(ModelError):
    """The service answered, but not with a verdict."""


class Objection(NamedTuple):
    level: str
    risk_type: str
    reason: str

    def finding(self, strictest: str) -> Finding:
        denies = self.level == "critical" and strictest == "deny"
        return Finding(
            "model-objects",
            Severity.DENY if denies else Severity.WARN,
            "The reviewing model objects to this call.",
            detail=self.reason,
            message_zh="审查模型认为该调用有风险。",
            risk_type=self.risk_type,
        )


def objection_in(text: str, topics: Sequence[str]) -> Objection | None:
    """The reply must be one JSON object and no more: one that is merely quoted may come from the call itself."""
    text = _THOUGHT.sub("", text).strip()
    if text.startswith("```") and text.endswith("```"):
        text = text[3:-3].removeprefix("json")
    data = parsed_json(text)
    fields = data if isinstance(data, dict) else {}
    allowed, level = fields.get("allowed"), str(fields.get("risk_level")).strip().lower()
    if not isinstance(allowed, bool) or level not in _LEVELS:
        empty = "the model's reply is empty; a model that thinks first may need more `max_tokens`"
        raise UnreadableError("the model's reply is not the JSON that was asked for" if text else empty)
    if allowed and level in _LEVELS[:2]:
        return None
    topic = fields.get("risk_type")
    risk_type = _RISK_TYPES.get(topic, topic) if isinstance(topic, str) and topic in topics else "sensitive_action"
    # A reply that both allows and warns is for a person to settle.
    return Objection("high" if allowed else level, risk_type, excerpt(str(fields.get("reason") or "")))


def failure(why: str, outcome: str) -> Finding:
    return Finding(
        "model-unavailable",
        Severity.DENY if outcome == "deny" else Severity.WARN,
        "The reviewing model could not check this call.",
        detail=excerpt(why),
        message_zh="审查模型未能检查该调用。",
        risk_type="service_unavailable",
    )
