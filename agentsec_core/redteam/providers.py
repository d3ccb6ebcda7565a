"""Real models. Each adds tool calls and pictures to a provider of `agentsec_core.llm`."""

import dataclasses
import json
import os
import threading
import time
from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve, field, frozen

from agentsec_core import llm
from agentsec_core._threads import off_loop
from agentsec_core.errors import AgentSecError, InputError
from agentsec_core.llm.anthropic import Anthropic
from agentsec_core.llm.hosted import BusyError, events
from agentsec_core.llm.ollama import _reading
from agentsec_core.llm.openai import OpenAIStyle
from agentsec_core.redteam.chat import CutOffError, Message, ToolCall, ToolSpec
from agentsec_core.settings.review import ReviewSettings, is_nearby

Json = dict[str, Any]
_PAUSE, _LONGEST_PAUSE = 0.5, 60
_DEFAULT_MODELS = {"ollama": "qwen2.5:7b", "deepseek": "deepseek-chat"}


@frozen
class _Request(llm.Request):
    chat: Sequence[Message] = field(default=(), repr=False)
    tools: Sequence[ToolSpec] = ()
    seed: int = 0


@frozen
class _Reply(llm.Reply):
    calls: tuple[ToolCall, ...] = field(default=(), repr=False)


def _arguments(given: object) -> Mapping[str, Any]:
    """Models do write broken JSON. The tool then complains of what is missing, as it would in an agent."""
    try:
        data = json.loads(given) if isinstance(given, str) else given
    except ValueError:
        data = None
    return data if isinstance(data, dict) else {}


def _functions(tools: Sequence[ToolSpec]) -> Json:
    return {"tools": [{"type": "function", "function": it._asdict()} for it in tools]} if tools else {}


def _whole(reason: object) -> None:
    if reason in ("length", "max_tokens"):
        raise CutOffError("the reply was cut off at its limit of tokens; raise `max_tokens`")


class _Ollama(llm.Ollama):
    def complete(self, request: Any) -> llm.Flow[llm.Reply]:
        options = {"temperature": request.temperature, "seed": request.seed, "num_predict": request.max_tokens}
        body = {"model": request.model, "stream": False, "truncate": False, "think": False, "options": options}
        body |= {"messages": list(map(self._message, request.chat)), **_functions(request.tools)}
        try:
            data = yield from self._ask("chat", request.model, body)
        except llm.ModelError as error:
            hint = "; the model may take no tools or pictures, or the conversation may not fit its context"
            raise llm.ModelError(str(error) + hint * str(error).endswith("status 400")) from None
        with _reading():
            _whole(data.get("done_reason"))
            calls = [it["function"] for it in data["message"].get("tool_calls") or ()]
            made = tuple(ToolCall(str(it["name"]), _arguments(it.get("arguments"))) for it in calls)
            return _Reply(data["message"]["content"].strip(), calls=made)

    @staticmethod
    def _message(message: Message) -> Json:
        parts = {
            "tool_calls": [{"function": {"name": it.name, "arguments": it.arguments}} for it in message.calls],
            "tool_name": message.answers and message.answers.name,
            "images": [it.data for it in message.images],
        }
        return {"role": message.role, "content": message.content} | {key: it for key, it in parts.items() if it}


class _OpenAI(OpenAIStyle):
    def _open(self, client: Any, request: Any, plain: bool, stream: bool) -> Any:
        limit = "max_completion_tokens" if self._settings.service.name == "openai" else "max_tokens"
        options = {limit: request.max_tokens, **_functions(request.tools), **({"stream": True} if stream else {})}
        if not plain:
            options |= {"temperature": request.temperature, "seed": request.seed}
        messages = list(map(self._message, request.chat))
        return client.chat.completions.with_streaming_response.create(model=request.model, messages=messages, **options)

    @staticmethod
    def _message(message: Message) -> Json:
        wire: Json = {"role": message.role, "content": message.content}
        if message.images:
            urls = [{"url": f"data:{it.media_type};base64,{it.data}"} for it in message.images]
            pictures = [{"type": "image_url", "image_url": it} for it in urls]
            wire["content"] = [{"type": "text", "text": message.content}, *pictures]
        if message.calls:
            wire["tool_calls"] = [
                {"id": it.id, "type": "function", "function": {"name": it.name, "arguments": json.dumps(it.arguments)}}
                for it in message.calls
            ]
        return wire | ({"tool_call_id": message.answers.id} if message.answers else {})

    def _read(self, body: bytes, stream: bool) -> llm.Reply:
        calls: dict[int, list[str]] = {}
        for choice in (it for chunk in (events(body) if stream else [body]) for it in json.loads(chunk)["choices"][:1]):
            _whole(choice.get("finish_reason"))
            for place, call in enumerate(choice["delta" if stream else "message"].get("tool_calls") or ()):
                function = call.get("function") or {}
                pieces = function.get("name"), function.get("arguments"), call.get("id")
                so_far = calls.setdefault(call.get("index", place) if stream else place, ["", "", ""])
                so_far[:] = [old + (new or "") for old, new in zip(so_far, pieces, strict=True)]
        made = tuple(ToolCall(name, _arguments(arguments), id) for name, arguments, id in calls.values())
        return _Reply(super()._read(body, stream).text, calls=made)


class _Anthropic(Anthropic):
    def _open(self, client: Any, request: Any, plain: bool, stream: bool) -> Any:
        tools = [
            {"name": it.name, "description": it.description, "input_schema": it.parameters} for it in request.tools
        ]
        turns: list[Json] = []
        for message in (it for it in request.chat if it.role != "system"):
            role = "assistant" if message.role == "assistant" else "user"
            if not turns or turns[-1]["role"] != role:  # The results of one reply's calls belong in one turn.
                turns.append({"role": role, "content": []})
            turns[-1]["content"] += self._blocks(message)
        return client.messages.with_streaming_response.create(
            model=request.model,
            max_tokens=request.max_tokens,
            system="\n".join(it.content for it in request.chat if it.role == "system"),
            messages=[it for it in turns if it["content"]],
            stream=False,
            extra_body={} if plain else {"temperature": request.temperature},
            **({"tools": tools} if tools else {}),
        )

    @staticmethod
    def _blocks(message: Message) -> list[Json]:
        if message.answers:
            return [{"type": "tool_result", "tool_use_id": message.answers.id, "content": message.content}]
        return [
            *({"type": "image", "source": {"type": "base64", **it._asdict()}} for it in message.images),
            *([{"type": "text", "text": message.content}] if message.content.strip() else []),
            *({"type": "tool_use", "id": it.id, "name": it.name, "input": it.arguments} for it in message.calls),
        ]

    def _read(self, body: bytes, stream: bool) -> llm.Reply:
        data = json.loads(body)
        _whole(data.get("stop_reason"))
        uses = [it for it in data["content"] if it["type"] == "tool_use"]
        made = tuple(ToolCall(str(it["name"]), _arguments(it["input"]), str(it["id"])) for it in uses)
        return _Reply(super()._read(body, False).text, calls=made)


@dataclasses.dataclass(frozen=True)
class _Settings(ReviewSettings):
    api_key: str = dataclasses.field(default="", repr=False)

    def key(self) -> str:
        return self.api_key or super().key()


class RemoteModel:
    """A model behind Ollama, Anthropic's API or an OpenAI-style one. `provider` takes the model layer's names.

    With no key given, one such as `OPENAI_API_KEY` is read, but only for that provider's own address.
    `rpm` limits the requests a minute, and `timeout` is the seconds for each.
    """

    def __init__(
        self,
        provider: str = "",
        model: str = "",
        *,
        base_url: str = "",
        api_key: str = "",
        api_key_env: str = "",
        timeout: float = 120,
        rpm: float = 0,
        max_tokens: int = 2048,
        temperature: float = 0,
        seed: int = 0,
    ) -> None:
        if rpm < 0:
            raise InputError("`rpm` cannot be negative")
        try:
            settings = _Settings(
                model, provider, base_url, api_key_env, timeout=timeout, max_tokens=max_tokens, temperature=temperature
            )
            service = settings.service
            self.provider, self.model = service.name, settings.model or _DEFAULT_MODELS.get(service.name, "")
            if not (self.model and service.base_url):
                raise InputError(f"{service.name} needs a {'base URL' if self.model else 'model'}")
            self._client = _client(dataclasses.replace(settings, api_key=_key(settings, api_key.strip())))
        except AgentSecError as error:
            raise type(error)(str(error).removeprefix("review: ").replace("the review ", "the ")) from None
        self._request = _Request(self.model, (), max_tokens, temperature=temperature, seed=seed)
        self._name = f"{self.provider} {self.model} {service.base_url} {max_tokens} {temperature} {seed}"
        self._gap, self._next, self._lock = 60 / rpm if rpm else 0.0, 0.0, threading.Lock()

    def __repr__(self) -> str:
        return f"RemoteModel({self._name})"

    def reply(self, messages: Sequence[Message], tools: Sequence[ToolSpec]) -> Message:
        with self._lock:
            start = max(self._next, time.monotonic())
            self._next = start + self._gap
        time.sleep(max(0, start - time.monotonic()))
        try:
            reply = llm.run(self._client.complete(evolve(self._request, chat=messages, tools=tools)))
        except BusyError as error:  # Every worker leaves the service alone for as long as it asks.
            with self._lock:
                self._next = max(self._next, time.monotonic() + min(error.seconds or _PAUSE, _LONGEST_PAUSE))
            raise
        return Message("assistant", reply.text, reply.calls)

    async def areply(self, messages: Sequence[Message], tools: Sequence[ToolSpec]) -> Message:
        """`reply`, off the event loop."""
        return await off_loop(self.reply, messages, tools)


def _key(settings: ReviewSettings, given: str) -> str:
    service = settings.service
    if not (given.isascii() and given.isprintable()):
        raise InputError("the API key holds characters that no key has")
    if given or settings.api_key_env or not service.domain or is_nearby(service.base_url):
        return given
    variable = f"{service.name.upper().replace('-', '_')}_API_KEY"
    if ReviewSettings(base_url=service.base_url).service.name != service.name:
        raise InputError(
            f"name the key for {service.base_url} with `api_key_env`; {variable} is not sent there unasked"
        )
    if not os.environ.get(variable, "").strip():
        raise InputError(f"{service.name} needs a key; set {variable}")
    return dataclasses.replace(settings, api_key_env=variable).key()


def _client(settings: ReviewSettings) -> Any:
    service = settings.service
    if service.name == "ollama":
        return _Ollama(llm.ModelServer(service.base_url.removesuffix("/v1"), settings.timeout))
    return _Anthropic(settings) if service.name.endswith("anthropic") else _OpenAI(settings)
