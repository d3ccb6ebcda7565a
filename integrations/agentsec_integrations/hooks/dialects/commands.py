"""Claude Code, Codex, Qwen Code, Qoder and Copilot Shell: one shape of input, and five ways to answer.

Codex lets a call run if the answer has one key that it does not know, so each host is given only its own.
"""

import json
from typing import Any

from agentsec_integrations.hooks.dialects import Json
from agentsec_integrations.hooks.events import Event, Point, Reply, field
from agentsec_integrations.hooks.hosts import Host

_ATTACHED = "--- Content from referenced files ---"
"""What follows this in a prompt is not the person's own words."""
_NOTES = {"BeforeModel": "before_llm_call", "AfterModel": "after_llm_call"}


def read(host: Host, data: Json, variables: dict[str, str]) -> Event | None:
    name = field(data, "hook_event_name", str, required=True)
    run = data.get("turn_id") or data.get("prompt_id") or data.get("run_id")
    event = Event(Point.START, field(data, "session_id", str), field(data, "cwd", str), ids={"run_id": run})
    if name in ("PreToolUse", "PostToolUse", "PostToolUseFailure"):
        return _tool_event(host, data, event._replace(attended=_is_attended(host, data, variables)))
    if name == "UserPromptSubmit":
        text = field(data, "prompt", str, required=True)
        own = text.partition(_ATTACHED)[0] if host.name in ("qwen", "cosh") else text
        event = event._replace(point=Point.PROMPT, text=own, attached=text[len(own) :])
        return event if text else None  # Qwen's is empty after each result.
    if name == "Stop":
        return event._replace(point=Point.ANSWER, text=field(data, "last_assistant_message", str))
    if name in _NOTES:
        model = field(data, "llm_request", dict).get("model")
        metrics = {"model_id": model} if name == "BeforeModel" else {"outcome": "completed"}
        return event._replace(point=Point.NOTE, step=_NOTES[name], metrics=metrics)
    return event if name == "SessionStart" else None


def _is_attended(host: Host, data: Json, variables: dict[str, str]) -> bool | None:
    """Only Claude Code tells. Under its SDK, which `claude -p` is too, the application may or may not ask."""
    if host.name != "claude-code":
        return None
    if data.get("permission_mode") == "dontAsk":
        return False
    return None if variables.get("CLAUDE_CODE_ENTRYPOINT", "").startswith("sdk") else True


def _tool_event(host: Host, data: Json, event: Event) -> Event:
    name = data["hook_event_name"]
    event = event._replace(
        point=Point.CALL,
        tool=field(data, "tool_name", str, required=True),
        arguments=field(data, "tool_input", dict, required=name == "PreToolUse"),
        call_id=field(data, "tool_use_id", str),
    )
    if name == "PreToolUse":
        return event
    output = data.get("error" if name == "PostToolUseFailure" else "tool_response")
    if isinstance(output, dict) and host.name in ("qwen", "cosh"):
        output = output.get("llmContent", output)  # The rest is for the screen.
    metrics = {"duration_ms": data["duration_ms"]} if "duration_ms" in data else {}
    return event._replace(point=Point.RESULT, output=output, failed=name != "PostToolUse", metrics=metrics)


def outline(data: Json) -> Event | None:
    """Exit status 2 lets a result through in three of these hosts, and after an answer it makes the model go on."""
    name = data.get("hook_event_name")
    if name in ("PostToolUse", "PostToolUseFailure"):
        return Event(Point.RESULT, output=data.get("tool_response"), failed=name != "PostToolUse")
    return Event(Point.ANSWER) if name == "Stop" else None


def write(host: Host, data: Json, event: Event | None, reply: Reply) -> Json:
    if event is None:
        return {}
    output: Json = {}
    specific: Json = {"additionalContext": reply.context} if reply.context else {}
    if event.point is Point.CALL:
        _call(host, reply, output, specific)
    elif event.point is Point.RESULT and reply.content is not None:
        _replace(host, reply, output, specific)
    elif event.point is Point.PROMPT and reply.outcome != "allow":
        word = {"cosh": reply.outcome, "qoder": "deny"}.get(host.name, "block")
        output |= {"decision": word, "reason": reply.reason}
    if specific:
        output["hookSpecificOutput"] = {"hookEventName": data["hook_event_name"], **specific}
    return output | ({"systemMessage": reply.notice} if reply.notice else {})


def _call(host: Host, reply: Reply, output: Json, specific: Json) -> None:
    if reply.outcome != "allow" and host.name == "cosh":
        output |= {"decision": reply.outcome, "reason": reply.reason}
    elif reply.outcome != "allow":
        specific |= {"permissionDecision": reply.outcome, "permissionDecisionReason": reply.reason}
    if reply.content is not None:
        specific["tool_input" if host.name == "cosh" else "updatedInput"] = reply.content


def _replace(host: Host, reply: Reply, output: Json, specific: Json) -> None:
    if host.name == "claude-code":  # It ignores a replacement that has not the shape of the original.
        specific["updatedToolOutput"] = reply.content
        if reply.outcome == "deny":
            output |= {"continue": False, "stopReason": reply.reason}
    elif host.name == "qoder":
        specific["updatedToolOutput"] = _as_text(reply.content)
    else:  # These show the model a refusal's reason in place of the result.
        text = "\n\n".join(filter(None, [_as_text(reply.content), specific.pop("additionalContext", "")]))
        if host.name == "qwen":
            output |= {"continue": False, "stopReason": text}
        else:
            output |= {"decision": "deny" if host.name == "cosh" else "block", "reason": text}


def _as_text(content: Any) -> str:
    return content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)


def example(host: Host, command: str, cwd: str) -> Json:
    tool = "run_shell_command" if host.name in ("qwen", "cosh") else "Bash"
    return {"hook_event_name": "PreToolUse", "cwd": cwd, "tool_name": tool, "tool_input": {"command": command}}
