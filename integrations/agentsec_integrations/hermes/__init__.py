"""The Hermes plugin. It is copied into Hermes's own environment, so it uses nothing but the standard library.

Each event goes to the command in `hook.json`. Hermes lets a tool run if a callback raises, so none does.
"""

import importlib
import json
import logging
import os
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

_FORMAT = 1
_SECONDS = 60
_REMEMBERED = 4096
_HERE = Path(__file__).parent
_ATTACHED = re.compile(r"\n\n--- (?:Context Warnings|Attached Context) ---\n")
_BUILT_IN = ("todo", "memory", "session_search", "clarify", "read_terminal", "delegate_task")
"""The tools for whose results Hermes does not call `transform_tool_result`."""
_log = logging.getLogger("agentsec")

Json = dict[str, Any]


def register(ctx: Any) -> None:
    plugin = Plugin()
    hooks = "pre_llm_call pre_tool_call transform_tool_result transform_llm_output pre_api_request post_api_request"
    for name in hooks.split():
        ctx.register_hook(name, getattr(plugin, name))
    for name in ("llm_request", "tool_execution"):
        ctx.register_middleware(name, getattr(plugin, name))


def settings(folder: Path) -> str:
    """The text of this plugin's `config.toml`, or else of AgentSecCore's."""
    files = (folder / "config.toml", folder.parent / "agent-sec-core-hermes-plugin" / "config.toml")
    return next((file.read_text("utf-8-sig") for file in files if file.is_file()), "")


class Plugin:
    def __init__(self) -> None:
        self._arguments: dict[str, Json] = {}
        """Of calls that must run with other arguments than the model gave."""
        self._prompts: dict[str, str] = {}
        """What the model is given in place of a prompt."""
        self._checked: dict[str, str] = {}
        self._turns: dict[str, str] = {}

    def pre_llm_call(self, user_message: object = "", **about: Any) -> Json | None:
        """It can neither block nor change a prompt, so `llm_request` does that."""
        _keep(self._turns, about.get("session_id") or "", about.get("turn_id") or "")
        notes = []
        for message in _texts(user_message):
            split = found.start() if (found := _ATTACHED.search(message)) else len(message)
            metrics = {"model_id": about.get("model")}
            reply = _ask("prompt", about, text=message[:split], attached=message[split:], metrics=metrics)
            if reply["outcome"] != "allow":
                reply["content"] = f"[The person's message was withheld. Tell them why: {reply['reason']}]"
            if "content" in reply:
                _keep(self._prompts, message, reply["content"])
            else:
                self._prompts.pop(message, None)
            _keep(self._checked, *[reply.get("content", message)] * 2)
            notes += [reply["context"]] if "context" in reply else []
        return {"context": " ".join(notes)} if notes else None

    def llm_request(self, request: Json, **about: Any) -> Json:
        """Masks prompts, also those of a resumed session, and the instruction and memory files in the system's."""

        def masked(text: str) -> str:
            for prompt in sorted(self._prompts, key=len, reverse=True):
                if f"\n{prompt}\n" in f"\n{text}\n":  # Hermes adds lines of context around it.
                    text = f"\n{text}\n".replace(f"\n{prompt}\n", f"\n{self._prompts.get(prompt)}\n")[1:-1]
            if text in self._checked:
                return self._checked[text]
            reply = _ask("instructions", about, text=text)
            if reply["outcome"] != "allow":
                return f"[{reply['reason']}]"
            content: str = reply.get("content", text)
            _keep(self._checked, text, content)
            return content

        changed = {name: _mapped(request[name], masked) for name in ("system", "instructions") if request.get(name)}
        for name in ("messages", "input"):
            if isinstance(request.get(name), list):
                changed[name] = [
                    it | {"content": _mapped(it["content"], masked)} if _is_said_to_the_model(it) else it
                    for it in request[name]
                ]
        return {"request": request | changed}

    def pre_tool_call(self, tool_name: str = "", args: object = None, **about: Any) -> Json | None:
        reply = _ask("call", about, tool=tool_name, arguments=args, attended=_can_ask())
        if "content" in reply:
            _keep(self._arguments, _call(tool_name, about), reply["content"])
        if reply["outcome"] == "ask":  # To Hermes, "approve" means to ask. Without a key, one "always" would fit all.
            return {"action": "approve", "message": reply["reason"], "rule_key": f"agent-sec:{reply['key']}"}
        return None if reply["outcome"] == "allow" else {"action": "block", "message": reply["reason"]}

    def tool_execution(self, tool_name: str, args: Json, next_call: Callable[[Json], Any], **about: Any) -> Any:
        result = next_call(self._arguments.pop(_call(tool_name, about), args))
        if tool_name in _BUILT_IN:
            return self.transform_tool_result(tool_name, args, result, **about) or result
        return result

    def transform_tool_result(
        self, tool_name: str = "", args: object = None, result: object = "", **about: Any
    ) -> str | None:
        failed, metrics = about.get("status") == "error", {"duration_ms": about.get("duration_ms")}
        reply = _ask("result", about, tool=tool_name, arguments=args, output=result, failed=failed, metrics=metrics)
        if reply["outcome"] != "allow":
            return json.dumps({"error": reply["reason"]})
        content = reply.get("content", result)
        if isinstance(content, str):
            content = "\n\n".join(filter(None, [content, reply.get("context")]))
        return None if content == result else content if isinstance(content, str) else json.dumps(content)

    def transform_llm_output(self, response_text: str = "", **about: Any) -> str | None:
        about.setdefault("turn_id", self._turns.get(about.get("session_id") or ""))
        reply = _ask("answer", about, text=response_text)
        text: str | None = reply.get("content") if reply["outcome"] == "allow" else reply["reason"]
        return text

    def pre_api_request(self, **about: Any) -> None:
        metrics = {"model_id": about.get("model"), "model_provider": about.get("provider")}
        _ask("note", about, step="before_llm_call", metrics=metrics)

    def post_api_request(self, **about: Any) -> None:
        usage = about.get("usage") or {}
        metrics = {name: usage[name] for name in ("input_tokens", "output_tokens") if name in usage}
        metrics |= {"latency_ms": round(1000 * (about.get("api_duration") or 0))}
        _ask("note", about, step="after_llm_call", metrics=metrics | {"stop_reason": about.get("finish_reason")})


def _ask(point: str, about: Json, **fields: object) -> Json:
    try:
        event = {
            "format": _FORMAT,
            "point": point,
            "session_id": about.get("session_id") or about.get("task_id"),
            "call_id": about.get("tool_call_id"),
            "cwd": _folder(about.get("task_id") or "default"),
            "ids": {"run_id": about.get("turn_id"), "call_id": about.get("api_request_id")},
            "settings": settings(_HERE),
        }
        command = json.loads((_HERE / "hook.json").read_bytes())["command"]
        content = json.dumps(event | fields, default=str).encode()
        reply: Json = json.loads(subprocess.run(command, input=content, capture_output=True, timeout=_SECONDS).stdout)
        if "notice" in reply:
            _log.warning("%s", reply["notice"])
        return reply | {"outcome": reply["outcome"]}
    except Exception as error:
        reason = f"agent-sec's hook did not answer ({type(error).__name__}). The person can run `agent-sec-cli doctor`."
        _log.error("%s", reason)
        return {"outcome": "deny", "reason": reason}


def _folder(task: str) -> str:
    """Where Hermes's tools work. It is not the process's own folder in a gateway, or after a `cd`."""
    recorded = getattr(sys.modules.get("tools.terminal_tool"), "get_session_cwd", lambda _: None)
    folders = (recorded(task), recorded("default"), os.path.expanduser(os.environ.get("TERMINAL_CWD", "")))
    return next((it for it in folders if it and os.path.isabs(it)), "")


def _can_ask() -> bool:
    """With its approvals off, as under `hermes -z`, Hermes answers each question with yes."""
    try:
        approval = importlib.import_module("tools.approval")
        at_hand = approval._is_gateway_approval_context() or (approval._is_interactive_cli() and sys.stdin.isatty())
        return bool(at_hand) and not approval.is_approval_bypass_active()
    except Exception:
        return False


def _call(tool: str, about: Json) -> str:
    return repr((about.get("session_id"), about.get("tool_call_id"), tool))


def _keep(table: dict[str, Any], key: str, value: object) -> None:
    table[key] = value
    if len(table) > _REMEMBERED:
        table.pop(next(iter(table)), None)


def _is_said_to_the_model(message: object) -> bool:
    return isinstance(message, dict) and message.get("role") in ("system", "developer", "user") and "content" in message


def _texts(content: object) -> list[str]:
    parts = content if isinstance(content, list) else [content]
    texts = [part.get("text") if isinstance(part, dict) else part for part in parts]
    return [text for text in texts if isinstance(text, str) and text]


def _mapped(content: Any, change: Callable[[str], str]) -> Any:
    if isinstance(content, list):
        return [_mapped(part, change) for part in content]
    if isinstance(content, dict) and isinstance(content.get("text"), str):
        return content | {"text": _mapped(content["text"], change)}
    return change(content) if isinstance(content, str) and content else content
