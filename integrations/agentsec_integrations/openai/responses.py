"""The Responses API, with its history either resent or kept by the provider."""

import json
import os
from typing import Any

from agentsec_core import InputError, Session
from agentsec_core.guard.flows import Flow
from agentsec_integrations._adapting.content import Part, Visit, arguments_of, visit_texts
from agentsec_integrations._adapting.conversations import Conversations
from agentsec_integrations._adapting.items import builtin_call, walk_items
from agentsec_integrations._adapting.replies import Exchange, Json, StreamedText

_NOTICE = "msg_agentsec_"
_FIELDS = {"function_call": "arguments", "custom_tool_call": "input"}


def _is_call(item: Json) -> bool:
    return item.get("type") in _FIELDS or builtin_call(item) is not None


class Responses(Exchange):
    """The application is handed a message in place of a blocked call. The provider still expects an answer to that
    call, so the next request tells it of the call and its refusal instead.
    """

    path = "/responses"

    def __init__(self, conversations: Conversations, raises: bool) -> None:
        super().__init__(conversations, raises)
        self._follows = ""
        self._thread = ""
        self._turn = os.urandom(8).hex()
        self._owed: list[Json] = []
        self._held: set[int] = set()
        self._done: dict[int, Json] = {}
        self._texts: dict[tuple[int, int], StreamedText] = {}
        self._shown: dict[tuple[int, int], str] = {}

    def kept_session(self, body: Json) -> Session | None:
        if self._thread:
            return self.conversations.with_id(f"conversation {self._thread}")
        if self._follows:
            return self.conversations.aliases.get(self._follows) or self.conversations.with_id(self._follows)
        return None

    def begin(self, body: Json) -> Json:
        if body.get("background"):
            raise InputError("a background response is fetched later, where it would not be checked")
        thread = body.get("conversation") or ""
        self._thread = thread.get("id", "") if isinstance(thread, dict) else thread
        self._follows = body.get("previous_response_id") or ""
        body = super().begin(body)
        given = body.get("input", [])
        owed = self.transcript.pending.get(("owed", self._thread or self._follows)) or []
        if isinstance(given, list):
            items = [*owed, *(it for item in given for it in self._resent(item))]
            return {**body, "input": items} if items else body
        return {**body, "input": [*owed, {"role": "user", "content": given}]} if owed else body

    def walk(self, body: Json, visit: Visit) -> Json:
        # Only the new turn is sent on from a kept history, so the same words again are a new message.
        turn = self._follows or (self._thread and self._turn)

        def placed(part: Part) -> Any:
            return visit(part._replace(id=turn) if part.kind == "user" else part)

        body = dict(body)
        if body.get("instructions"):
            body["instructions"] = visit_texts(body["instructions"], visit, "system")
        if "input" in body:
            body["input"] = walk_items(body["input"], placed)
        return body

    def with_note(self, body: Json, note: str) -> Json:
        return {**body, "instructions": "\n\n".join(filter(None, [body.get("instructions"), note]))}

    def whole(self, reply: Json) -> Flow[Json]:
        output = []
        for index, item in enumerate(reply.get("output") or ()):
            output.append(self._done.get(index) or (yield from self._item(index, item)))
        if name := reply.get("id"):
            self.conversations.aliases.put(name, self.transcript.session)
        if self._owed or self._thread:
            self.transcript.pending.put(("owed", self._thread or name), self._owed)
        self.usage = reply.get("usage") or self.usage
        return {**{key: it for key, it in reply.items() if key != "output_text"}, "output": output}

    def event(self, event: Json) -> Flow[list[Json]]:
        kind, index = event.get("type", ""), event.get("output_index", -1)
        place = index, event.get("content_index", 0)
        if isinstance(event.get("response"), dict):
            checked = {**event, "response": (yield from self.whole(event["response"]))}
            if kind in ("response.completed", "response.incomplete", "response.failed"):
                self.end("error" if kind == "response.failed" else "success")
            return [checked]
        if kind == "response.output_item.added" and _is_call(event["item"]):
            self._held.add(index)
        if kind == "response.output_item.done":
            item = yield from self._item(index, event["item"])
            return [*(_opening(event, item) if index in self._held else ()), {**event, "item": item}]
        if index in self._held or kind.startswith(("response.function_call_", "response.custom_tool_call_")):
            return []
        if kind == "response.output_text.delta":
            if place not in self._texts:
                self._texts[place] = StreamedText(self.transcript)
            shown = self._texts[place].feed(event["delta"])
            return [{**event, "delta": shown}] * bool(shown)
        if kind == "response.output_text.done":
            events = []
            if text := self._texts.pop(place, None):
                bare = {key: value for key, value in event.items() if key != "text"}
                events = [{**bare, "type": "response.output_text.delta", "delta": text.close()}]
                self._shown[place] = self.shows(text.shown)
            return [*events, {**event, "text": self._text(place, event["text"])}]
        if kind == "response.content_part.done":
            return [{**event, "part": self._part(place, event["part"])}]
        return [event]

    def _text(self, place: tuple[int, int], text: str) -> str:
        if place not in self._shown:
            self._shown[place] = self.text(text)
        return self._shown[place]

    def _part(self, place: tuple[int, int], part: Json) -> Json:
        return {**part, "text": self._text(place, part["text"])} if part.get("type") == "output_text" else part

    def _item(self, index: int, item: Json) -> Flow[Json]:
        if item.get("type") == "message":
            parts = enumerate(item.get("content") or ())
            item = {**item, "content": [self._part((index, number), part) for number, part in parts]}
        elif _is_call(item):
            item = yield from self._call(item)
        self._done[index] = item
        return item

    def _call(self, item: Json) -> Flow[Json]:
        call_id, field = item.get("call_id") or "", _FIELDS.get(item["type"])
        own = {"input": item.get("input", "")} if field == "input" else item.get("arguments")
        tool, given = builtin_call(item) or (item.get("name"), own)
        answer = yield from self.call(call_id, tool, given, fixed=field is None)
        if isinstance(answer, dict):
            if answer == arguments_of(given):
                return item
            return item | (answer if field == "input" else {"arguments": json.dumps(answer, ensure_ascii=False)})
        name, refusal = _NOTICE + os.urandom(12).hex(), _refusal(item, answer)
        self._owed += refusal
        if refusal:
            self.transcript.pending.put(name, [item, *refusal])
        content = [{"type": "output_text", "text": self.shows(answer), "annotations": []}]
        return {"type": "message", "id": name, "role": "assistant", "status": "completed", "content": content}

    def _resent(self, item: Any) -> list[Any]:
        if not (isinstance(item, dict) and str(item.get("id")).startswith(_NOTICE)):
            return [item]
        text = "".join(part.get("text", "") for part in item["content"])
        return self.transcript.pending.get(item["id"]) or [{"role": "assistant", "content": text}]


def _refusal(call: Json, text: str) -> list[Json]:
    """The output that answers a blocked call. A computer's can only be a screenshot."""
    answer = {"type": f"{call['type']}_output", "call_id": call.get("call_id"), "output": text}
    match call["type"]:
        case "computer_call":
            return []
        case "shell_call":
            answer["output"] = [{"stdout": "", "stderr": text, "outcome": {"type": "exit", "exit_code": 1}}]
        case "apply_patch_call":
            answer["status"] = "failed"
        case "local_shell_call":
            answer["id"] = answer.pop("call_id")
    return [answer]


def _opening(done: Json, item: Json) -> list[Json]:
    """The events that lead up to a held item, now that it is known."""
    where = {"output_index": done["output_index"], "sequence_number": done.get("sequence_number")}

    def event(kind: str, **fields: Any) -> Json:
        return {"type": f"response.{kind}", **where, "item_id": item.get("id"), **fields}

    if item["type"] == "message":
        part, first = item["content"][0], {"content_index": 0}
        return [
            event("output_item.added", item={**item, "content": []}),
            event("content_part.added", part={**part, "text": ""}, **first),
            event("output_text.delta", delta=part["text"], logprobs=[], **first),
            event("output_text.done", text=part["text"], logprobs=[], **first),
            event("content_part.done", part=part, **first),
        ]
    if (field := _FIELDS.get(item["type"])) is None:
        return [event("output_item.added", item=item)]
    return [
        event("output_item.added", item={**item, field: ""}),
        event(f"{item['type']}_{field}.delta", delta=item[field]),
        event(f"{item['type']}_{field}.done", name=item.get("name"), **{field: item[field]}),
    ]
