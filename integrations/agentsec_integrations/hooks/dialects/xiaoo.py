"""xiaoO. It skips a hook that fails or says nothing, so every answer is JSON, with a `result` that fits the stage."""

from agentsec_integrations.hooks.dialects import Json
from agentsec_integrations.hooks.events import Event, Point, Reply, field
from agentsec_integrations.hooks.hosts import Host

_NO_OBJECTION = {"post": "accept", "chat_message": "accept", "error": "propagate"}


def read(host: Host, data: Json, variables: dict[str, str]) -> Event | None:
    stage, trace = field(data, "stage", str) or "pre", field(data, "metadata", dict).get("trace_id")
    cwd = field(data, "workspace", str) or field(data, "cwd", str)
    event = Event(Point.PROMPT, field(data, "session_id", str), cwd, ids={"trace_id": trace})
    if stage == "chat_message":
        return event._replace(text="\n".join(field(block, "text", str) for block in _blocks(data) if _is_text(block)))
    if stage not in ("pre", "post", "error"):
        return None
    call = field(data, "call", dict, required=True)
    event = event._replace(
        tool=field(call, "tool_name", str, required=True),
        arguments=field(call, "input", dict, required=stage == "pre"),
        call_id=field(call, "call_id", str),
    )
    if stage == "pre":  # After a question the same call comes again, with the answer.
        return event._replace(point=Point.CALL, text=field(data, "prompt_session", str))
    outcome = field(data, "outcome" if stage == "post" else "error", dict)
    output = outcome.get("output", outcome.get("message"))
    return event._replace(point=Point.RESULT, output=output, failed=outcome.get("type") != "success")


def _blocks(data: Json) -> list[Json]:
    blocks: list[Json] = field(field(data, "message", dict, required=True), "blocks", list)
    return blocks


def _is_text(block: object) -> bool:
    return isinstance(block, dict) and block.get("type") == "text"


def _is_confirmed(interaction: object, reply: Reply) -> bool:
    """Whether the person said yes, and to the reasons that there are now."""
    yes = {"response": {"kind": "confirmed", "allowed": True}, "continuation": {"key": reply.key}}
    return isinstance(interaction, dict) and all(interaction.get(name) == value for name, value in yes.items())


def outline(data: Json) -> Event | None:
    """Only before a call is `deny` an answer. A prompt or a result must be replaced."""
    stage = data.get("stage")
    if stage == "chat_message":
        return Event(Point.PROMPT) if isinstance(data.get("message"), dict) else None
    return Event(Point.RESULT, output="", failed=stage == "error") if stage in ("post", "error") else None


def write(host: Host, data: Json, event: Event | None, reply: Reply) -> Json:
    if event and event.point is Point.PROMPT:
        if (text := reply.reason if reply.outcome == "deny" else reply.content) is not None:
            others = [] if reply.outcome == "deny" else [block for block in _blocks(data) if not _is_text(block)]
            blocks = [{"type": "text", "text": text}, *others]
            return {"result": "transform", "message": data["message"] | {"blocks": blocks}}
    elif event and event.point is Point.RESULT:
        if reply.content is not None:
            return {"result": "transform", "modified_output": reply.content}
    elif reply.outcome == "ask" and "interaction" not in data:
        question = {"kind": "confirm", "prompt": f"{reply.reason} Allow it?"}
        return {"action": "ask_user", "request": question, "continuation": {"key": reply.key}}
    elif reply.outcome == "deny" or (reply.outcome == "ask" and not _is_confirmed(data["interaction"], reply)):
        return {"result": "deny", "reason": reply.reason}
    elif reply.content is not None:
        return {"result": "transform", "modified_input": reply.content}
    return {"result": _NO_OBJECTION.get(str(data.get("stage")), "allow")}


def example(host: Host, command: str, cwd: str) -> Json:
    return {"stage": "pre", "workspace": cwd, "call": {"tool_name": "bash", "input": {"command": command}}}
