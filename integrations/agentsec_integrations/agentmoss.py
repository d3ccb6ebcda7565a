"""Translates AgentMoss's analyze request into an `Action`, and a `Decision` into its response."""

import json
import unicodedata
from typing import Any, NamedTuple

import attrs

from agentsec_core import Action, Decision, InputError, Outcome

TEMPLATE = {
    "session_id": "session-001",
    "prompt_session": "Find out why the nightly job failed",
    "action_history": [],
    "a_next": {"action_type": "bash", "action_detail": "tail -n 50 logs/nightly.log"},
    "reason": "The error will be at the end of the log",
    "os_type": "",
    "cwd": "",
}

# Clients hand this to the Cerberus sandbox. It is the same for every allowed action.
SANDBOX_POLICY = """\
landlock_optional = false
mount_isolation_fallback = false

[path_groups]
system_binaries = true
system_libraries = true
temp_directories = true

[namespaces]
mount = true
network = true

[resources]
timeout_secs = 30
max_memory_bytes = 268435456

[environment]
whitelist = ["PATH", "LANG", "HOME", "USER"]
"""

_SHELLS = ("bash", "executebash", "terminal-executebash", "sh", "zsh", "shell", "terminal", "exec")
_HISTORY = ("action_history", "prompt_history", "session_history")


class Request(NamedTuple):
    session_id: str
    action: Action
    profile: str | None
    has_history: bool


def parse_request(body: object) -> Request:
    """Check and convert a decoded request, in either its usual or its raw form."""
    if not isinstance(body, dict):
        raise InputError("a request must be a JSON object; `agent-sec-cli init` writes one")
    raw = "a_next" not in body and "current_action" in body
    step = body.get("current_action" if raw else "a_next")
    if not isinstance(step, dict):
        raise InputError("`a_next` must be an object with `action_type` and `action_detail`")
    tool = _text(step, "tool" if raw and "tool" in step else "action_type", required=True)
    detail = _text(step, "command" if raw and "command" in step else "action_detail", required=True)
    tool = unicodedata.normalize("NFKC", tool)  # `bash` in full-width letters must not pass as an unknown tool.
    if not tool.strip() or not tool.isprintable():
        raise InputError("`action_type` must not be blank or hold control characters")
    if "\0" in detail:
        raise InputError("`action_detail` must not hold a NUL character")
    system = _text(body, "os_type").strip().lower()
    return Request(
        _text(body, "session_id", required=not raw) or "session",
        Action(tool, _arguments(tool, detail), _text(body, "cwd") or None),
        "linux" if system == "harmony" else system or None,
        any(body.get(key) for key in _HISTORY),
    )


def _text(fields: dict[str, Any], key: str, required: bool = False) -> str:
    value = fields.get(key)
    if value is None and not required:
        return ""
    if not isinstance(value, str):
        raise InputError(f"`{key}` must be a string" if key in fields else f"`{key}` is missing")
    return value


def _arguments(tool: str, detail: str) -> dict[str, object]:
    """A detail is either the tool's arguments as JSON or its one main argument."""
    try:
        arguments = json.loads(detail)
    except (ValueError, RecursionError):
        arguments = None
    if not isinstance(arguments, dict):
        return {"input": detail}
    if tool.strip().lower() not in _SHELLS:
        return arguments
    # A shell would also run `{"command": "ls", "x": "$(...)"}` as it stands, and only the host knows which is meant.
    return {"parsed": arguments, "script": detail} if arguments.keys() & {"command", "cmd"} else {}


def response(decision: Decision, milliseconds: float, has_history: bool = False) -> dict[str, object]:
    """The answer. AgentMoss knows no `ask`, so that is a `Deny` whose `outcome` tells it apart."""
    allowed = decision.outcome is Outcome.ALLOW
    risk_type = decision.findings[0].risk_type if decision.findings else ""
    stopping = [finding for finding in decision.findings if not finding.advisory]
    return {
        "decision": "Allow" if allowed else "Deny",
        "outcome": decision.outcome,
        "reason": decision.reason,
        "risk_level": decision.risk_level,
        "risk_type": risk_type,
        "violated_layers": sorted({"L1.2" if finding.script else "L1.1" for finding in stopping}),
        "violated_policy": "" if allowed else f"[{risk_type}] {decision.reason}",
        "policy": SANDBOX_POLICY if allowed else "",
        "confidence": 80 if decision.coverage.reasons else 100 if allowed else 95,
        "analysis_duration_ms": round(milliseconds, 3),
        "degraded": [*decision.coverage.reasons, *["earlier actions were not considered"] * has_history],
        "findings": [attrs.asdict(finding) for finding in decision.findings],
    }
