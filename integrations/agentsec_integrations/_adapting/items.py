"""The items of OpenAI's Responses API, which the Agents SDK speaks too."""

import shlex
from typing import Any

from agentsec_integrations._adapting.content import (
    Kind,
    Part,
    Visit,
    unparsed,
    visit_json_call,
    visit_result,
    visit_texts,
)
from agentsec_integrations._adapting.replies import Json

ROLES: dict[str, Kind] = {"system": "system", "developer": "system", "user": "user", "assistant": "assistant"}


def builtin_call(item: Json) -> tuple[str, Json] | None:
    """The tool and arguments of a call that the API defines and the application runs."""
    action = item.get("action") or {}
    match item.get("type"):
        case "local_shell_call":
            settings = [f"{name}={value}" for name, value in (action.get("env") or {}).items()]
            command = shlex.join([*["env"] * bool(settings), *settings, *action.get("command", ())])
            folder = action.get("working_directory")
            return "bash", {"command": f"cd {shlex.quote(folder)} && {command}" if folder else command}
        case "shell_call":
            return "bash", {"command": "\n".join(action.get("commands", ()))}
        case "apply_patch_call":
            change = item.get("operation") or {}
            verb = {"create_file": "Add", "delete_file": "Delete"}.get(change.get("type", ""), "Update")
            patch = f"*** Begin Patch\n*** {verb} File: {change.get('path')}\n{change.get('diff', '')}\n*** End Patch"
            return "apply_patch", {"input": patch}
        case "computer_call":
            return "computer", {"actions": item.get("actions") or [action]}
    return None


def walk_items(items: Any, visit: Visit) -> Any:
    if not isinstance(items, list):
        return visit_texts(items, visit, "user")
    return [_walk_item(it, visit) if isinstance(it, dict) else it for it in items]


def _walk_item(item: Json, visit: Visit) -> Json:
    kind, call_id = item.get("type") or "", str(item.get("call_id") or item.get("id") or "")
    if "role" in item and "content" in item:
        return {**item, "content": visit_texts(item["content"], visit, ROLES.get(item["role"], "context"))}
    if kind == "function_call":
        arguments = visit_json_call(item.get("arguments"), visit, call_id, item.get("name", ""))
        return {**unparsed(item), "arguments": arguments}
    if kind == "custom_tool_call":
        return {**item, **visit(Part("call", {"input": item.get("input", "")}, call_id, item.get("name", "")))}
    if builtin := builtin_call(item):
        visit(Part("call", builtin[1], call_id, builtin[0]))
    elif kind.endswith("_call_output") and "output" in item:
        return {**item, "output": visit_result(item["output"], visit, call_id)}
    return item
