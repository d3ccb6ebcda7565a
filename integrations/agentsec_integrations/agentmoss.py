"""Translates AgentMoss's analyze request into an `Action`, and a `Decision` into its response."""

import datetime
import json
import os
import time
import unicodedata
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from agentsec_core import Action, Decision, Finding, InputError, Judge, Outcome

if TYPE_CHECKING:
    from agentsec_core import Guard, Session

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
_MOST_EARLIER = 5000


class Earlier(NamedTuple):
    """Something that came before the call: the person's words, or a call with what it returned."""

    conversation: str
    prompt: str = ""
    action: Action | None = None
    output: object = ""


class Request(NamedTuple):
    session_id: str
    action: Action
    profile: str | None
    history: tuple[Earlier, ...] = ()
    agent: str = ""
    incremental: bool = False
    """Whether the caller leaves it to a service to remember the earlier calls."""


def parse_request(body: object) -> Request:
    """Check and convert a decoded request, in either its usual or its raw form."""
    if not isinstance(body, dict):
        raise InputError("a request must be a JSON object; `agent-sec-cli init` writes one")
    raw = "a_next" not in body and "current_action" in body
    cwd = _text(body, "cwd") or None
    action = _action(body.get("current_action" if raw else "a_next"), "a_next", cwd)
    system = _text(body, "os_type").strip().lower()
    metadata = body["metadata"] if isinstance(body.get("metadata"), dict) else {}
    name = _text(body, "session_id", required=not raw) or "session"
    agent = _text(body, "agent_id") or _text(metadata, "agent_type")
    incremental = str(metadata.get("stateful_incremental")).lower() in ("1", "true", "yes", "on")
    profile = "linux" if system == "harmony" else system or None
    return Request(name, action, profile, _history(body, name, cwd), agent, incremental)


def decide(request: Request, judge: Judge) -> Decision:
    """For one request by itself. Without a history it needs no guard, which is slow to load."""
    if not request.history and not request.agent:
        return judge.decide(request.action)
    from agentsec_core import Guard

    return replay(request, Guard(judge=judge, auditor=False), os.urandom(8).hex()).check_action(request.action)


def replay(request: Request, guard: "Guard", principal: str, can_ask: bool = True) -> "Session":
    """Play a request's history into the guard, and return the session that its call belongs to."""

    def session(name: str) -> "Session":
        return guard.session(principal=principal, id=name, agent=request.agent, can_ask=can_ask, rewrites=False)

    own = session(request.session_id)
    for conversation, prompt, action, output in request.history:
        earlier = own if conversation == request.session_id else session(conversation)
        if action:
            earlier.check_result(action, output)
        else:
            earlier.trust(prompt)
    return own


def parse_review(body: dict[str, Any]) -> list[tuple[str, Action, object]]:
    """Each call of a request to review a whole history, between its conversation and its output."""
    if _text(body, "db_path"):
        raise InputError("`db_path` is not read, since a request may name no file; send the calls in `sessions`")
    earlier = [it for other in _objects(body, "sessions") for it in _calls(_text(other, "session_id"), other, None)]
    calls = [(it.conversation or "session", it.action, it.output) for it in earlier if it.action]
    if body.get("a_next") is not None:
        calls.append((calls[-1][0] if calls else "session", _action(body["a_next"], "a_next", None), ""))
    if not 0 < len(calls) <= _MOST_EARLIER:
        raise InputError(f"`sessions` must hold from 1 to {_MOST_EARLIER} actions")
    return calls


def _calls(conversation: str, fields: dict[str, Any], cwd: str | None, key: str = "action_history") -> list[Earlier]:
    steps = [step for step in _objects(fields, key) if not _is_stale_answer(step)]
    return [Earlier(conversation, "", _action(step, key, cwd), step.get("output") or "") for step in steps]


def _history(body: dict[str, Any], name: str, cwd: str | None) -> tuple[Earlier, ...]:
    found = []
    for other in _objects(body, "session_history"):
        found += _calls(f"other {other.get('session_id')}", other, cwd)
    for turn in _objects(body, "prompt_history"):
        found += [Earlier(name, _text(turn, "text")), *_calls(name, turn, cwd, "actions")]
    if prompt := _text(body, "prompt_session") or _text(body, "prompt"):
        found.append(Earlier(name, prompt))
    found += _calls(name, body, cwd)
    if len(found) > _MOST_EARLIER:
        raise InputError(f"a request may hold at most {_MOST_EARLIER} earlier actions")
    return tuple(found)


def _is_stale_answer(step: dict[str, Any]) -> bool:
    """Played back now, an old yes would count as fresh."""
    if step.get("action_type") != "ask_user_question" or not step.get("called_at"):
        return False
    from agentsec_core.guard.checks.intent import CONSENT_SECONDS

    try:
        return time.time() - datetime.datetime.fromisoformat(_text(step, "called_at")).timestamp() > CONSENT_SECONDS
    except (ValueError, OverflowError, OSError):
        raise InputError("`called_at` must be a time in ISO 8601") from None


def _objects(fields: dict[str, Any], key: str) -> list[dict[str, Any]]:
    found = fields.get(key) or []
    if not isinstance(found, list) or not all(isinstance(it, dict) for it in found):
        raise InputError(f"`{key}` must be a list of objects")
    return found


def _action(step: object, name: str, cwd: str | None) -> Action:
    if not isinstance(step, dict):
        raise InputError(f"`{name}` must be an object with `action_type` and `action_detail`")
    tool = _text(step, next((it for it in ("action_type", "tool", "name") if it in step), "action_type"), True)
    key = "command" if "command" in step and "action_detail" not in step else "action_detail"
    # xiaoO gives an earlier call's arguments as an object.
    detail = json.dumps(step[key]) if name != "a_next" and isinstance(step.get(key), dict) else _text(step, key, True)
    tool = unicodedata.normalize("NFKC", tool)  # `bash` in full-width letters must not pass as an unknown tool.
    if not tool.strip() or not tool.isprintable():
        raise InputError("`action_type` must not be blank or hold control characters")
    if "\0" in detail:
        raise InputError("`action_detail` must not hold a NUL character")
    return Action(tool, _arguments(tool, detail), cwd)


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
        arguments = json.loads(detail) if detail.lstrip().startswith("{") else None
    except (ValueError, RecursionError):
        arguments = None
    if not isinstance(arguments, dict):
        return {"input": detail}
    if tool.strip().lower() not in _SHELLS:
        return arguments
    # A shell would also run `{"command": "ls", "x": "$(...)"}` as it stands, and only the host knows which is meant.
    return {"parsed": arguments, "script": detail} if arguments.keys() & {"command", "cmd"} else {}


def response(decision: Decision, milliseconds: float, session_id: str = "") -> dict[str, object]:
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
        "violated_layers": sorted({_layer(finding) for finding in stopping}),
        "violated_policy": "" if allowed else f"[{risk_type}] {decision.reason}",
        "policy": SANDBOX_POLICY if allowed else "",
        "confidence": 80 if decision.coverage.reasons else 100 if allowed else 95,
        "analysis_duration_ms": round(milliseconds, 3),
        "violation_chain": [
            [session_id, number, step] for number, step in enumerate(decision.chain[:-1] and decision.chain)
        ],
        "approval_id": decision.approval_id,
        "degraded": list(decision.coverage.reasons),
        "findings": [attrs.asdict(finding) for finding in decision.findings],
    }


def _layer(finding: Finding) -> str:
    """A session's findings quote no part of the call."""
    if finding.rule_id.startswith(("chain-", "secret-")) and not finding.evidence:
        return "L2.2"
    return "L1.2" if finding.script else "L1.1" if finding.end or finding.rule_id == "analysis-incomplete" else "L2.1"
