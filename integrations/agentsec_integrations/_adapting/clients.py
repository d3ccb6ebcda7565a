"""Puts the guard into an `openai` or `anthropic` client, whose two code bases are generated alike.

Every method of such a client (`create`, `parse`, `stream`, raw responses, tool runners) passes through `request` with
its JSON body, and then through `_process_response` with the HTTP response. A subclass overrides those two, so retries,
signing and the client's own types work as before.
"""

import contextlib
import copy
import inspect
import json
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from typing import Any, ClassVar, TypeVar, cast

import httpx2

from agentsec_core import Guard, InputError, Session
from agentsec_core._threads import off_loop
from agentsec_core.guard import flows
from agentsec_integrations._adapting.conversations import Conversations
from agentsec_integrations._adapting.replies import Exchange, Json

C = TypeVar("C")
_exchange: ContextVar[Exchange | None] = ContextVar("agentsec_exchange", default=None)


def guarded_client(client: C, guard: Guard | Session, apis: Sequence[type[Exchange]], on_block: flows.OnBlock) -> C:
    base: Any = type(client)
    if isinstance(client, _Guarded):
        raise InputError("this client is guarded already; pass the original")
    if not hasattr(base, "_process_response"):
        raise InputError(f"this version of {base.__name__} cannot be guarded; install the one that the extra names")
    mixin = _Awaiting if inspect.iscoroutinefunction(base.request) else _Blocking
    settings = {"_conversations": Conversations(guard), "_apis": apis, "_raises": flows.raises(on_block)}
    # Copies, as from `with_options`, are made from the class, so they stay guarded.
    twin: Any = object.__new__(type(base.__name__, (mixin, base), settings))
    vars(twin).update(vars(client))
    return cast(C, twin.copy())


def plain(value: Any) -> Any:
    """A request may hold the client's own objects, such as an earlier reply."""
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items() if type(item).__name__ not in ("Omit", "NotGiven")}
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json", by_alias=True, exclude_unset=True)
    return [plain(item) for item in value] if isinstance(value, list | tuple | Iterator) else value


class _Guarded:
    _conversations: ClassVar[Conversations]
    _apis: ClassVar[Sequence[type[Exchange]]]
    _raises: ClassVar[bool]

    def _exchange_for(self, options: Any) -> Exchange | None:
        path = str(options.url).partition("?")[0].rstrip("/")
        api = next((api for api in self._apis if path.endswith(api.path)), None)
        return api(self._conversations, self._raises) if api and options.method.lower() == "post" else None


def _checked(exchange: Exchange, options: Any) -> Any:
    if not isinstance(options.json_data, Mapping):
        raise InputError("a guarded client needs the body of a request as a mapping")
    options = copy.copy(options)
    options.json_data = exchange.begin(plain({**options.json_data, **(options.extra_json or {})}))
    options.extra_json = None
    return options


@contextlib.contextmanager
def _during(exchange: Exchange | None) -> Iterator[None]:
    """Let `_process_response` find the exchange, and end it if the request fails."""
    token = _exchange.set(exchange)
    try:
        yield
    except BaseException:
        if exchange:
            exchange.end("error")
        raise
    finally:
        _exchange.reset(token)


class _Blocking(_Guarded):
    def request(self, cast_to: Any, options: Any, **rest: Any) -> Any:
        base: Any = super()
        if exchange := self._exchange_for(options):
            options = _checked(exchange, getattr(self, "_copy_and_prepare", copy.copy)(options))
        with _during(exchange):
            return base.request(cast_to, options, **rest)

    def _process_response(self, *, response: Any, **rest: Any) -> Any:
        base: Any = super()
        if (exchange := _exchange.get()) and response.is_success:
            if _is_stream(response):
                response = _replaced(response, stream=_Events(exchange, response))
            else:
                response.read()
                response = flows.run(_whole(exchange, response))
        return base._process_response(response=response, **rest)


class _Awaiting(_Guarded):
    async def request(self, cast_to: Any, options: Any, **rest: Any) -> Any:
        base: Any = super()
        if exchange := self._exchange_for(options):
            if hasattr(self, "_copy_and_prepare"):
                options = await self._copy_and_prepare(options)
            options = await off_loop(_checked, exchange, options)
        with _during(exchange):
            return await base.request(cast_to, options, **rest)

    async def _process_response(self, *, response: Any, **rest: Any) -> Any:
        base: Any = super()
        if (exchange := _exchange.get()) and response.is_success:
            if _is_stream(response):
                response = _replaced(response, stream=_Events(exchange, response))
            else:
                await response.aread()
                response = await flows.arun(_whole(exchange, response))
        return await base._process_response(response=response, **rest)


def _is_stream(response: Any) -> bool:
    return "text/event-stream" in response.headers.get("content-type", "").lower()


def _replaced(response: Any, **body: Any) -> httpx2.Response:
    stale = (b"content-length", b"content-encoding", b"transfer-encoding")
    headers = [(name, value) for name, value in response.headers.raw if name.lower() not in stale]
    return httpx2.Response(
        response.status_code, headers=headers, request=response.request, extensions=response.extensions, **body
    )


def _object(text: str | bytes) -> Json:
    try:
        data = json.loads(text)
    except ValueError:
        data = None
    if not isinstance(data, dict):
        raise InputError("the model's reply cannot be checked: it is neither a JSON object nor a stream of them")
    return data


def _whole(exchange: Exchange, response: Any) -> flows.Flow[httpx2.Response]:
    reply = _object(response.content)
    exchange.usage = reply.get("usage") or {}
    checked = yield from exchange.whole(reply)
    exchange.end()
    replaced = _replaced(response, content=json.dumps(checked).encode())
    with contextlib.suppress(RuntimeError):  # A response that was never sent, as from a mock, has no duration.
        replaced.elapsed = response.elapsed
    return replaced


class _Events(httpx2.SyncByteStream, httpx2.AsyncByteStream):
    """The provider's server-sent events, as the exchange rewrites them."""

    def __init__(self, exchange: Exchange, response: Any) -> None:
        self._exchange = exchange
        self._response = response
        self._source = httpx2.EventSource(response, max_event_size=None)

    def __iter__(self) -> Iterator[bytes]:
        for event in self._source:
            yield flows.run(self._pass(event.event, event.data))
        yield flows.run(self._finish())

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for event in self._source:
            yield await flows.arun(self._pass(event.event, event.data))
        yield await flows.arun(self._finish())

    def close(self) -> None:
        self._exchange.end("cancelled")
        self._response.close()

    async def aclose(self) -> None:
        self._exchange.end("cancelled")
        await self._response.aclose()

    def _pass(self, name: str, data: str) -> flows.Flow[bytes]:
        if not data:
            return b""
        if data.startswith("[DONE]"):
            return (yield from self._finish()) + b"data: [DONE]\n\n"
        event = _object(data)
        if name == "error":
            return _encoded([event], name)
        return _encoded((yield from self._exchange.event(event)))

    def _finish(self) -> flows.Flow[bytes]:
        events = yield from self._exchange.last_events()
        self._exchange.end()
        return _encoded(events)


def _encoded(events: Iterable[Json], name: str = "") -> bytes:
    lines = []
    for event in events:
        if kind := name or event.get("type"):
            lines.append(f"event: {''.join(str(kind).split())}\n")
        lines.append(f"data: {json.dumps(event)}\n\n")
    return "".join(lines).encode()
