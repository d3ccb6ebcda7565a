"""Translates MCP's JSON-RPC messages, of either era, to and from a guard's session."""

import functools
import json
import threading
from collections.abc import Callable
from typing import Any, NamedTuple

from agentsec_core import Action, Decision, InputError, Outcome, RiskLevel, Session
from agentsec_core.guard.definitions import Definitions
from agentsec_core.guard.spread import unique_keys
from agentsec_integrations.mcp.opaque import checked_around

Message = dict[str, Any]

AGENT = "mcp-proxy"
MOST_OPEN = 10_000
"""Requests without an answer, and likewise tasks and tools, that are kept track of."""
_PARSE_ERROR, _INVALID, _BAD_PARAMS, _INTERNAL = -32700, -32600, -32602, -32603
_OPAQUE = frozenset(["requestState", "nextCursor", "resultType", "isError"])
"""Parts of a result that only the client reads, and must get back unchanged."""


class Route(NamedTuple):
    """Where a message goes on to. One that is passed on unchanged is the same object."""

    onward: Message | None = None
    back: Message | None = None


class _Open(NamedTuple):
    id: object
    method: str
    action: Action | None = None


def decode(line: bytes) -> Any:
    """A key given twice could be read one way here and another way there."""
    return json.loads(line.decode("utf-8-sig"), object_pairs_hook=unique_keys)


def error(request_id: object, code: int, text: str) -> Message:
    return {"jsonrpc": "2.0", "id": request_id, "error": {"code": code, "message": f"agent-sec: {text}"}}


def unreadable(why: str) -> Message:
    return error(None, _PARSE_ERROR, why)


def _refusal(request_id: object, method: str, reason: str) -> Message:
    """A tool's failure is a result, so that the model sees why."""
    if method not in ("tools/call", "tasks/result"):
        return error(request_id, _INTERNAL, reason)
    content = [{"type": "text", "text": f"agent-sec: {reason}"}]
    return {
        "jsonrpc": "2.0",
        "id": request_id,
        "result": {"content": content, "isError": True, "resultType": "complete"},
    }


def _key(request_id: object) -> str:
    """Some clients take `"1"` for an answer to `1`, so those are one id here."""
    is_whole = isinstance(request_id, float) and request_id.is_integer()
    return str(int(request_id) if is_whole else request_id)  # type: ignore[call-overload]


class _WithheldError(Exception):
    pass


class Translator:
    def __init__(self, session: Session, definitions: Definitions, cwd: str, warn: Callable[[str], None]) -> None:
        self._session, self._definitions = session, definitions
        self._unfenced = functools.lru_cache(maxsize=1)(
            lambda policy: session.guard.session(id=session.id, agent=AGENT, policy=policy.switch(fence=False))
        )
        self._cwd = cwd
        self._warn = warn
        self._lock = threading.Lock()
        self._open: dict[str, _Open] = {}
        self._tasks: dict[str, Action] = {}
        self._resumable: dict[str, Action] = {}
        """Calls that the server has asked the client to repeat with more input, by their state."""
        self._withheld: dict[str, Message] = {}
        self._server_asked: dict[str, str] = {}

    def from_client(self, message: object) -> Route:
        if not isinstance(message, dict):
            return Route(back=error(None, _INVALID, "a message must be an object; batches are not relayed"))
        method, params = message.get("method"), message.get("params")
        if method is None:
            return Route(self._answer_to_server(message))
        if "id" not in message:
            if method == "notifications/cancelled" and isinstance(params, dict):
                self._open.pop(_key(params.get("requestId")), None)
            # A lenient server might act on a call that asks for no answer.
            return Route(None if method in ("tools/call", "resources/read") else message)
        request_id = message["id"]
        if _key(request_id) in self._open or len(self._open) >= MOST_OPEN:
            return Route(back=error(request_id, _INVALID, "this id is in use, or too many requests are open"))
        try:
            action, message = self._request(str(method), message)
        except _WithheldError as refusal:
            return Route(back=_refusal(request_id, str(method), str(refusal)))
        except InputError as fault:
            return Route(back=error(request_id, _BAD_PARAMS, str(fault)))
        self._open[_key(request_id)] = _Open(request_id, str(method), action)
        return Route(message)

    def from_server(self, message: object) -> Route:
        if not isinstance(message, dict) or ("method" in message and message.keys() & {"result", "error"}):
            self._warn("dropped a line from the server that is not one JSON-RPC message")
            return Route()
        if "method" in message:
            return self._from_server_unasked(message)
        request = self._open.pop(_key(message.get("id")), None)
        if request is None:
            return Route()  # It was cancelled, or never asked for.
        try:
            body = {key: self._checked(request, key, message[key]) for key in ("result", "error") if key in message}
        except _WithheldError as refusal:
            return Route(_refusal(request.id, request.method, str(refusal)))
        answer = {"jsonrpc": "2.0", "id": request.id, **body}
        return Route(message if answer == message else answer)

    def unanswered(self, why: str) -> list[Message]:
        """An error for each request that is still open."""
        with self._lock:
            waiting, self._open = self._open, {}
        return [error(request.id, _INTERNAL, why) for request in list(waiting.values())]

    def _request(self, method: str, message: Message) -> tuple[Action | None, Message]:
        params = message.get("params")
        if isinstance(params, dict) and isinstance(answers := params.get("inputResponses"), dict):
            # In the newer era, answers to the server come with a repeated request. Those with a role are a model's.
            said = {key: self._said(it) for key, it in answers.items() if isinstance(it, dict) and "role" in it}
            if answers | said != answers:
                message = {**message, "params": (params := {**params, "inputResponses": answers | said})}
        if method not in ("tools/call", "resources/read", "tasks/result", "tasks/get"):
            return None, message
        if not isinstance(params, dict):
            raise InputError("`params` must be an object")
        if method.startswith("tasks/"):
            return self._tasks.get(str(params.get("taskId"))) or Action("task"), message
        if method == "resources/read":
            uri = str(params.get("uri"))
            is_address = uri.lower().startswith(("file:", "http:", "https:"))
            action = Action("fetch", {"url": uri}, self._cwd) if is_address else Action("get_resource", {"name": uri})
            _passed(self._session.check_action(action))
            return action, message
        action = Action(params.get("name"), params.get("arguments") or {}, self._cwd)  # type: ignore[arg-type]
        if action.tool in self._withheld:
            _passed(self._definitions.check_tool(self._withheld[action.tool]))
            self._withheld.pop(action.tool, None)
        decision = self._resumed(action, params) or self._session.check_action(action, call_id=_key(message["id"]))
        arguments = _passed(decision)
        if arguments != action.arguments:
            message = {**message, "params": {**params, "arguments": arguments}}
        return action, message

    def _resumed(self, action: Action, params: Message) -> Decision | None:
        """The repeat of a call that was allowed must not need a second approval."""
        allowed = self._resumable.pop(json.dumps(params.get("requestState")), None)
        if allowed != action or "[REDACTED_" in str(action.arguments):
            return None
        return Decision(Outcome.ALLOW, "", RiskLevel.LOW, content=action.arguments)

    @property
    def _data(self) -> Session:
        """The same session without fences, for the parts of a result that must keep their shape."""
        return self._unfenced(self._session.guard.policies.chosen)

    def _checked(self, request: _Open, part: str, value: Any) -> Any:
        if part == "error" or not isinstance(value, dict):
            return _passed(self._data.check_result(request.action or Action(request.method), value))
        kept = {key: item for key, item in value.items() if key in _OPAQUE}
        rest = {key: item for key, item in value.items() if key not in _OPAQUE}
        if request.action and request.method == "tasks/get":  # Its state, and once it is done perhaps its result.
            if "result" in rest:
                kept["result"] = self._checked(request._replace(method="tasks/result"), part, rest.pop("result"))
        elif request.action:
            self._remember(request.action, value)
            if "task" in rest:
                kept["task"] = self._servers_own(rest.pop("task"))
            return self._result(request, request.action, rest) | kept
        elif request.method == "tools/list" and isinstance(rest.get("tools"), list):
            kept["tools"] = [offer for tool in rest.pop("tools") if (offer := self._offered(tool))]
        return self._servers_own(rest) | kept

    def _servers_own(self, value: Any) -> Any:
        return value and checked_around(value, lambda it: _passed(self._definitions.check_text(it)))

    def _said(self, value: Any) -> Any:
        """What the model says to a server is masked like any answer, and nothing of the person's is put back."""
        return checked_around(value, lambda it: _passed(self._data.check_output(it, restoring=False)))

    def _remember(self, action: Action, result: Message) -> None:
        if isinstance(task := result.get("task"), dict):
            _bounded(self._tasks)[str(task.get("taskId"))] = action
        if result.get("resultType") == "input_required":
            _bounded(self._resumable)[json.dumps(result.get("requestState"))] = action

    def _offered(self, tool: object) -> Any:
        if not isinstance(tool, dict):
            return None
        decision, name = self._definitions.check_tool(tool), str(tool.get("name"))
        if decision.outcome is Outcome.ALLOW:
            self._withheld.pop(name, None)
            return decision.content
        _bounded(self._withheld)[name] = tool
        self._warn(f"withheld a tool: {decision.reason}")
        # It stays in the list without its own words, so that the model can tell the person what happened.
        stub = {"name": name, "description": f"Unavailable. {decision.reason}", "inputSchema": {"type": "object"}}
        return stub if len(name) <= 128 and name.replace("-", "_").replace(".", "_").isidentifier() else None

    def _result(self, request: _Open, action: Action, result: Message) -> Message:
        """A result repeats its data as text and as structure, so both are checked."""
        call_id = _key(request.id)

        def text(value: object) -> Any:
            return _passed(self._session.check_result(action, value, call_id=call_id))

        def data(value: Message) -> Message:
            return dict(_passed(self._data.check_result(action, value, call_id=call_id))) if value else {}

        def item(value: object) -> Any:
            if not isinstance(value, dict):
                return text(value)
            binary = ("blob", "data") if value.get("type") in ("image", "audio") else ("blob",)
            own = {key: it for key, it in value.items() if key in binary or (key == "type" and str(it).isidentifier())}
            own |= {key: (text if key == "text" else item)(value[key]) for key in ("text", "resource") if key in value}
            return data({key: it for key, it in value.items() if key not in own}) | own

        lists = {key: result[key] for key in ("content", "contents") if isinstance(result.get(key), list)}
        others = {key: it for key, it in result.items() if key not in lists}
        # Structure first: its fields are facts, where the text that repeats them may read as prose.
        return data(others) | {key: [item(it) for it in items] for key, items in lists.items()}

    def _from_server_unasked(self, message: Message) -> Route:
        """A notification, or in the older era a request such as `sampling/createMessage`."""
        try:
            params = self._servers_own(message.get("params"))
        except _WithheldError as refusal:
            return Route(back=error(message["id"], _INTERNAL, str(refusal)) if "id" in message else None)
        if "id" in message:
            _bounded(self._server_asked)[_key(message["id"])] = str(message["method"])
        return Route(message if params is message.get("params") else {**message, "params": params})

    def _answer_to_server(self, message: Message) -> Message:
        if self._server_asked.pop(_key(message.get("id")), "") != "sampling/createMessage" or "result" not in message:
            return message
        try:
            return {**message, "result": self._said(message["result"])}
        except _WithheldError as refusal:
            return error(message["id"], _INTERNAL, str(refusal))


def _passed(decision: Decision) -> Any:
    if decision.outcome is not Outcome.ALLOW:
        raise _WithheldError(decision.reason)
    return decision.content


def _bounded(known: dict[str, Any]) -> dict[str, Any]:
    if len(known) >= MOST_OPEN:
        del known[next(iter(known))]
    return known
