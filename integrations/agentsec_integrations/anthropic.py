"""Guards an `anthropic` client's Messages API, sync and async, streamed or not."""

import json
from typing import Any, TypeVar

from agentsec_integrations._adapting import require

require("anthropic", "anthropic")
# ruff: noqa: E402

from agentsec_core import Guard, InputError, Session
from agentsec_core.guard.flows import Flow, OnBlock
from agentsec_integrations._adapting.clients import guarded_client
from agentsec_integrations._adapting.content import Kind, Part, Visit, visit_result, visit_texts
from agentsec_integrations._adapting.conversations import Conversations
from agentsec_integrations._adapting.items import ROLES
from agentsec_integrations._adapting.replies import Exchange, Json, StreamedText

__all__ = ["protect"]

Client = TypeVar("Client")


def protect(client: Client, guard: Guard | Session, *, on_block: OnBlock = "explain") -> Client:
    """A guarded copy of the client.

    A blocked message raises `BlockedError` before anything is sent. A blocked `tool_use` becomes a text block that
    says why; with `on_block="raise"` that raises too.
    """
    if not (hasattr(client, "messages") and hasattr(client, "request")):
        raise InputError(f"expected a client such as anthropic.Anthropic(), not {type(client).__name__}")
    return guarded_client(client, guard, (_Messages,), on_block)


class _Messages(Exchange):
    path = "/v1/messages"

    def __init__(self, conversations: Conversations, raises: bool) -> None:
        super().__init__(conversations, raises)
        self._texts: dict[int, StreamedText] = {}
        self._calls: dict[int, tuple[Json, list[str]]] = {}

    def walk(self, body: Json, visit: Visit) -> Json:
        body = dict(body)
        if body.get("system"):
            body["system"] = visit_texts(body["system"], visit, "system")
        body["messages"] = [
            {**it, "content": _walk(it.get("content"), visit, ROLES.get(it.get("role"), "context"))}
            for it in body.get("messages") or ()
        ]
        return body

    def with_note(self, body: Json, note: str) -> Json:
        system = body.get("system")
        if isinstance(system, list):
            return {**body, "system": [*system, {"type": "text", "text": note}]}
        return {**body, "system": f"{system}\n\n{note}" if system else note}

    def whole(self, reply: Json) -> Flow[Json]:
        content = []
        for block in reply.get("content") or ():
            if block.get("type") == "tool_use":
                content.append((yield from self._tool_use(block, block.get("input"))))
            else:
                content.append(visit_texts(block, lambda it: self.text(it.value), "assistant"))
        return self._stopped({**reply, "content": content})

    def event(self, event: Json) -> Flow[list[Json]]:
        index = event.get("index", -1)
        match event.get("type"):
            case "message_start":
                self.usage = event["message"].get("usage") or {}
                return [{**event, "message": (yield from self.whole(event["message"]))}]
            case "content_block_start":
                return self._start(index, event)
            case "content_block_delta" if index in self._calls:
                self._calls[index][1].append(event["delta"].get("partial_json", ""))
                return []
            case "content_block_delta" if event["delta"].get("type") == "text_delta":
                if index not in self._texts:
                    self._texts[index] = StreamedText(self.transcript)
                return _text_delta(index, self._texts[index].feed(event["delta"]["text"]))
            case "content_block_stop" if index in self._calls:
                block, pieces = self._calls.pop(index)
                block = yield from self._tool_use(block, "".join(pieces) or block.get("input"))
                return [*_opening(index, block), event]
            case "content_block_stop" if index in self._texts:
                text = self._texts.pop(index)
                rest = text.close()
                self.shows(text.shown)
                return [*_text_delta(index, rest), event]
            case "message_delta":
                self.usage = self.usage | {key: it for key, it in (event.get("usage") or {}).items() if it}
                return [{**event, "delta": self._stopped(event["delta"])}]
            case "message_stop":
                self.end()
        return [event]

    def _start(self, index: int, event: Json) -> list[Json]:
        block = event["content_block"]
        if block.get("type") == "tool_use":
            self._calls[index] = block, []
            return []
        if block.get("type") == "text":
            self._texts[index] = StreamedText(self.transcript)
            block = {**block, "text": self._texts[index].feed(block.get("text") or "")}
        return [{**event, "content_block": block}]

    def _tool_use(self, block: Json, given: object) -> Flow[Json]:
        answer = yield from self.call(block.get("id") or "", block.get("name"), given)
        return {"type": "text", "text": self.shows(answer)} if isinstance(answer, str) else {**block, "input": answer}

    def _stopped(self, message: Json) -> Json:
        has_none_left = message.get("stop_reason") == "tool_use" and all(it.kind != "call" for it in self.reply)
        return {**message, "stop_reason": "end_turn"} if has_none_left else message


def _walk(content: Any, visit: Visit, kind: Kind) -> Any:
    if isinstance(content, list):
        return [_walk(block, visit, kind) for block in content]
    match content:
        case {"type": "tool_use", "input": dict(arguments)}:
            return {**content, "input": visit(Part("call", arguments, content.get("id", ""), content.get("name", "")))}
        case {"type": "tool_result", "content": result}:
            return {**content, "content": visit_result(result, visit, content.get("tool_use_id"))}
    return visit_texts(content, visit, kind)


def _text_delta(index: int, text: str) -> list[Json]:
    return [{"type": "content_block_delta", "index": index, "delta": {"type": "text_delta", "text": text}}] * bool(text)


def _opening(index: int, block: Json) -> list[Json]:
    start = {"type": "content_block_start", "index": index}
    if block["type"] == "text":
        return [{**start, "content_block": {**block, "text": ""}}, *_text_delta(index, block["text"])]
    delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
    return [
        {**start, "content_block": {**block, "input": {}}},
        {"type": "content_block_delta", "index": index, "delta": delta},
    ]
