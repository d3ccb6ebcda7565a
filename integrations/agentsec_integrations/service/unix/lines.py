"""AgentSecCore's envelopes: one line of JSON each way."""

import asyncio
import contextlib
import json
import uuid
from collections.abc import Awaitable, Callable
from typing import Any

from pydantic import ValidationError
from starlette.exceptions import HTTPException

from agentsec_integrations.service.access import readable_by
from agentsec_integrations.service.callers import OWN_UID
from agentsec_integrations.service.context import Service
from agentsec_integrations.service.failures import refusal
from agentsec_integrations.service.throttle import Throttle
from agentsec_integrations.service.unix import handshake, queries
from agentsec_integrations.service.unix.skillfs import NOTICE, SkillFs

MOST_BYTES = 4 * 1024 * 1024
_READ_SECONDS = 5
_CODES = {
    400: ("bad_request", "invalid_request"),
    403: ("bad_request", "permission_denied"),
    404: ("unknown_method", "unknown_method"),
    413: ("payload_too_large", "resource_exhausted"),
    422: ("bad_request", "invalid_argument"),
    429: ("busy", "resource_exhausted"),
    500: ("internal_error", "internal"),
    503: ("unavailable", "unavailable"),
}
"""What an HTTP status is called in the first envelope, and in the second."""

Message = dict[str, Any]


class Lines:
    def __init__(self, service: Service, skillfs: SkillFs) -> None:
        self._service, self._skillfs = service, skillfs
        options = service.options
        self._throttle = Throttle(options.rate_limit, options.rate_limit, options.max_inflight)

    async def converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, uid: int) -> None:
        with contextlib.closing(writer), contextlib.suppress(OSError, EOFError, handshake.HandshakeError):
            try:
                allowance = self._throttle.enter(uid)
            except HTTPException as error:
                writer.write(_encoded(_envelope({}, error=error)) + b"\n")
                return
            try:
                await self._converse(reader, writer, uid)
            finally:
                allowance.inflight -= 1

    async def _converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, uid: int) -> None:
        try:
            line = await asyncio.wait_for(reader.readline(), _READ_SECONDS)
        except ValueError:
            reply = _envelope({}, error=HTTPException(413, f"a request may have {MOST_BYTES} bytes"))
        else:
            request = _decoded(line)
            if "authVersion" in request:
                channel = await handshake.accept(reader, writer, self._skillfs.notice_key, request)
                await channel.send(_encoded(await _answered(_decoded(await channel.receive()), self._signed)))
                return
            reply = await _answered(request, lambda method, params: self._plain(method, params, uid))
        writer.write(_encoded(reply) + b"\n")
        await asyncio.wait_for(writer.drain(), _READ_SECONDS)

    async def _signed(self, method: str, params: Message) -> Message:
        if method != NOTICE:
            raise HTTPException(404, f"SkillFS's key is good for {NOTICE} alone")
        return self._skillfs.notice(params)

    async def _plain(self, method: str, params: Message, uid: int) -> Message:
        if method == NOTICE:
            if self._skillfs.notice_key or uid not in (0, OWN_UID):
                raise HTTPException(403, "a change notice must be signed with SkillFS's key")
            return self._skillfs.notice(params)
        if method == "daemon.health":
            return queries.health(self._service, self._skillfs.queued)
        if method not in queries.METHODS:
            raise HTTPException(404, f"the methods are daemon.health, {', '.join(queries.METHODS)} and {NOTICE}")
        query = queries.Query.model_validate(params)
        return await asyncio.to_thread(queries.METHODS[method], self._service.auditor, query, readable_by(uid))


async def _answered(request: Message, answer: Callable[[str, Message], Awaitable[Message]]) -> Message:
    method, params = request.get("method"), request.get("params") or {}
    try:
        if not isinstance(method, str) or not isinstance(params, dict):
            raise HTTPException(400, "a request is one line of JSON, with `method` and `params`")
        return _envelope(request, await answer(method, params))
    except ValidationError as error:
        why = "; ".join(f"{it['loc'][0]}: {it['msg']}" for it in error.errors()[:5])
        return _envelope(request, error=HTTPException(422, why))
    except Exception as error:
        return _envelope(request, error=refusal(error))


def _envelope(request: Message, data: Message | None = None, error: HTTPException | None = None) -> Message:
    """A request with none of either envelope's own fields could be of both, and so gets the fields of both."""
    first = not request.keys().isdisjoint(["caller", "trace_context", "timeout_ms", "id"])
    second = not first and not request.keys().isdisjoint(["traceContext", "compatibility"])
    name = str(uuid.uuid4())
    reply: Message = {"error": {"code": _CODES[error.status_code][second], "message": error.detail}} if error else {}
    if not first:
        reply |= {"requestId": name} | ({} if error else {"result": data})
    if not second:
        reply |= {"request_id": name, "ok": not error, "data": data or {}, "exit_code": int(bool(error))}
        reply |= {"stdout": "", "stderr": error.detail if error else ""}
    return reply


def _decoded(line: bytes) -> Message:
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(line), dict):
            return message
    return {}


def _encoded(message: Message) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode()
