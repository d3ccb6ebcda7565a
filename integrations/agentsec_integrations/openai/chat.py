"""The Chat Completions API."""

import json
from typing import Any

from agentsec_core import InputError
from agentsec_core.guard.flows import Flow
from agentsec_integrations._adapting.content import (
    Part,
    Visit,
    arguments_of,
    unparsed,
    visit_json_call,
    visit_result,
    visit_texts,
)
from agentsec_integrations._adapting.conversations import Conversations
from agentsec_integrations._adapting.items import ROLES
from agentsec_integrations._adapting.replies import Exchange, Json, StreamedText


class _Choice:
    """What a stream has said so far of one choice. Its calls are held until they are whole."""

    def __init__(self, text: StreamedText) -> None:
        self.text = text
        self.calls: dict[object, Json] = {}

    def add(self, piece: Json) -> None:
        # Some servers give no index, or the same one to every call; a new id then starts a new call.
        place = piece.get("index")
        known = self.calls.get(place, {})
        if piece.get("id") and known.get("id") not in (None, piece["id"]):
            self.calls = {object() if key == place else key: it for key, it in self.calls.items()}
        call = self.calls.setdefault(place, {})
        for key, value in piece.items():
            if key in ("function", "custom") and value:
                for field, text in value.items():
                    call.setdefault(key, {}).setdefault(field, []).append(text or "")
            elif value is not None:
                call[key] = value

    def whole_calls(self) -> list[Json]:
        return [
            call | {key: {field: "".join(texts) for field, texts in call[key].items()} for key in call.keys() & _BODIES}
            for call in self.calls.values()
        ]


_BODIES = {"function", "custom"}


class Chat(Exchange):
    path = "/chat/completions"

    def __init__(self, conversations: Conversations, raises: bool) -> None:
        super().__init__(conversations, raises)
        self._choices: dict[int, _Choice] = {}
        self._envelope: Json = {}

    def walk(self, body: Json, visit: Visit) -> Json:
        if body.get("functions"):
            raise InputError("calls of the deprecated `functions` are not checked; pass them as `tools`")
        return {**body, "messages": [_walk_message(it, visit) for it in body.get("messages") or ()]}

    def with_note(self, body: Json, note: str) -> Json:
        first, *rest = body["messages"] or [{}]
        if ROLES.get(first.get("role", "")) == "system" and isinstance(first.get("content"), str):
            return {**body, "messages": [{**first, "content": f"{first['content']}\n\n{note}"}, *rest]}
        return {**body, "messages": [{"role": "system", "content": note}, *body["messages"]]}

    def whole(self, reply: Json) -> Flow[Json]:
        choices = []
        for choice in reply.get("choices") or ():
            message = dict(choice.get("message") or {})
            written = message.get("content")
            shown = visit_texts(written, lambda it: self.text(it.value), "assistant")
            calls, notice = yield from self._calls(message.get("tool_calls") or [], written, shown)
            if notice:
                shown = [*shown, {"type": "text", "text": notice}] if type(shown) is list else (shown or "") + notice
            message.pop("tool_calls", None)
            message |= {"content": shown} | ({"tool_calls": calls} if calls else {})
            choices.append(_finished(choice, calls, notice) | {"message": message})
        return {**reply, "choices": choices} if choices else reply

    def event(self, event: Json) -> Flow[list[Json]]:
        self.usage = event.get("usage") or self.usage
        if not event.get("choices"):
            return [event]
        self._envelope = {key: value for key, value in event.items() if key != "usage"}
        choices = []
        for choice in event["choices"]:
            index, delta = choice.get("index", 0), dict(choice.get("delta") or {})
            if index not in self._choices:
                self._choices[index] = _Choice(StreamedText(self.transcript))
            held = self._choices[index]
            if delta.get("content"):
                delta["content"] = held.text.feed(delta["content"])
            for piece in delta.pop("tool_calls", None) or ():
                held.add(piece)
            choice = {**choice, "delta": delta}
            choices.append((yield from self._close(choice)) if choice.get("finish_reason") else choice)
        return [{**event, "choices": choices}]

    def last_events(self) -> Flow[list[Json]]:
        events = []
        for index in list(self._choices):
            choice = yield from self._close({"index": index, "delta": {}, "finish_reason": None})
            events += [{**self._envelope, "choices": [choice]}] * bool(choice["delta"])
        return events

    def _close(self, choice: Json) -> Flow[Json]:
        held, delta = self._choices.pop(choice.get("index", 0)), choice["delta"]
        rest = held.text.close()
        calls, notice = yield from self._calls(held.whole_calls(), held.text.written, self.shows(held.text.shown))
        if rest or notice:
            delta["content"] = (delta.get("content") or "") + rest + notice
        if calls:
            delta["tool_calls"] = [call | {"index": index} for index, call in enumerate(calls)]
        return _finished(choice, calls, notice)

    def _calls(self, calls: list[Json], written: Any, shown: Any) -> Flow[tuple[list[Json], str]]:
        """The calls that may run, and the text to add about the others."""
        allowed, notice = [], ""
        for call in calls:
            key = "custom" if call.get("custom") else "function"
            inner = call.get(key) or {}
            given = {"input": inner.get("input", "")} if key == "custom" else inner.get("arguments")
            answer = yield from self.call(call.get("id") or "", inner.get("name"), given)
            if isinstance(answer, str):
                notice += "\n\n" * bool(shown or notice) + answer
            elif answer == arguments_of(given):
                allowed.append(call)
            else:
                changed = answer if key == "custom" else {"arguments": json.dumps(answer, ensure_ascii=False)}
                allowed.append({**call, key: inner | changed})
        if notice and not isinstance(shown, list):
            self.transcript.said((written or "") + notice, (shown or "") + notice)
        return allowed, self.shows(notice)


def _finished(choice: Json, calls: list[Json], notice: str) -> Json:
    has_none_left = notice and not calls and choice.get("finish_reason") == "tool_calls"
    return {**choice, "finish_reason": "stop"} if has_none_left else choice


def _walk_message(message: Json, visit: Visit) -> Json:
    message, role = unparsed(message), message.get("role", "")
    if role in ("tool", "function"):
        call_id, tool = message.get("tool_call_id"), message.get("name") or ""
        message["content"] = visit_result(message.get("content"), visit, call_id, tool)
    elif "content" in message:
        message["content"] = visit_texts(message["content"], visit, ROLES.get(role, "context"))
    if message.get("tool_calls"):
        message["tool_calls"] = [_walk_call(it, visit) for it in message["tool_calls"]]
    return message


def _walk_call(call: Json, visit: Visit) -> Json:
    call_id = call.get("id") or ""
    if custom := call.get("custom"):
        part = Part("call", {"input": custom.get("input", "")}, call_id, custom.get("name", ""))
        return {**call, "custom": custom | visit(part)}
    function = unparsed(call.get("function") or {})
    function["arguments"] = visit_json_call(function.get("arguments"), visit, call_id, function.get("name", ""))
    return {**call, "function": function}
