"""What our own plugins, for Hermes and OpenClaw, say to the hook: an `Event` and a `Reply`, as JSON."""

from agentsec_core.errors import InputError
from agentsec_integrations.hooks.dialects import Json
from agentsec_integrations.hooks.events import Event, Point, Reply, field
from agentsec_integrations.hooks.hosts import Host

FORMAT = 1
_KINDS = {
    **dict.fromkeys(("cwd", "text", "attached", "tool", "call_id", "step"), str),
    **dict.fromkeys(("arguments", "ids", "metrics"), dict),
    "failed": bool,
}


def read(host: Host, data: Json, variables: dict[str, str]) -> Event | None:
    if data.get("format") != FORMAT or data.get("point") not in list(Point):
        raise InputError(f"the plugin is of another version; run `agent-sec-cli hooks install {host.name}`")
    settings, attended = data.get("settings"), data.get("attended")
    return Event(
        Point(data["point"]),
        field(data, "session_id", str),
        output=data.get("output"),
        attended=attended if isinstance(attended, bool) else None,
        from_owner=data.get("from_owner") is not False,
        settings=settings if isinstance(settings, str) else field(data, "settings", dict),
        **{name: field(data, name, kind) for name, kind in _KINDS.items()},
    )


def outline(data: Json) -> Event | None:
    return None  # The plugins understand a refusal at every point.


def write(host: Host, data: Json, event: Event | None, reply: Reply) -> Json:
    return {
        name: value for name, value in reply._asdict().items() if value is not None and (value or name == "content")
    }


def example(host: Host, command: str, cwd: str) -> Json:
    tool = "terminal" if host.name == "hermes" else "exec"
    return {"format": FORMAT, "point": "call", "cwd": cwd, "tool": tool, "arguments": {"command": command}}
