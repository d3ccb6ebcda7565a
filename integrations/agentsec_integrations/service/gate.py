"""What every request passes before it reaches a route.

1. A page of another site is turned away: by its `Origin`, or if it has rebound its name to loopback, by its `Host`.
2. The caller is identified, by a token or by being a program on this machine.
3. The caller's rate and the body's size are bounded.
"""

import contextlib
import functools
import time

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from agentsec_core.auditor import acting_for
from agentsec_integrations.service.callers import Caller, Role
from agentsec_integrations.service.context import Service
from agentsec_integrations.service.failures import failure, refusal
from agentsec_integrations.service.options import is_loopback
from agentsec_integrations.service.throttle import Throttle

_STRANGER_RATE, _STRANGER_BURST, _STRANGER_INFLIGHT, _STRANGER_BYTES = 50, 500, 32, 2 * 1024 * 1024
"""For each address whose requests prove nothing."""
_FORWARDING = frozenset(
    [b"forwarded", b"x-forwarded-for", b"x-forwarded-host", b"x-forwarded-proto", b"x-real-ip", b"via"]
)
_USUAL_HEADERS = [(b"x-content-type-options", b"nosniff"), (b"cache-control", b"no-store")]

_is_loopback = functools.lru_cache(maxsize=256)(is_loopback)


class Gate:
    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app, self._tokens, self._metrics = app, service.tokens, service.metrics
        self._options = options = service.options
        self._known = Throttle(options.rate_limit, options.rate_limit, options.max_inflight)
        self._strangers = Throttle(options.rate_limit and _STRANGER_RATE, _STRANGER_BURST, _STRANGER_INFLIGHT)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started, status = time.perf_counter(), 0

        async def sending(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                headers = message.get("headers", [])
                given = dict(headers)
                message["headers"] = [*headers, *(it for it in _USUAL_HEADERS if it[0] not in given)]
            await send(message)

        try:
            await self._pass(scope, receive, sending)
        except Exception as error:
            if status:
                raise
            refused = refusal(error)
            await failure(refused.status_code, refused.detail, refused.headers)(scope, receive, sending)
        self._metrics.answered(getattr(scope.get("route"), "path", ""), status, time.perf_counter() - started)

    async def _pass(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers: dict[bytes, bytes] = dict(scope["headers"])
        uid, address = scope.get("state", {}).get("uid"), (scope.get("client") or ("",))[0]
        is_local = self._is_local(headers, address if uid is None else None)
        scope["caller"] = caller = await self._identify(headers, uid, is_local)
        if caller.role is Role.NOBODY:
            allowance, most = self._strangers.enter((address, uid)), min(_STRANGER_BYTES, self._options.max_body_bytes)
        else:
            allowance, most = self._known.enter(caller), self._options.max_body_bytes
        try:
            if b"transfer-encoding" in headers:
                receive = _bounded(receive, most)
            elif int(headers.get(b"content-length", 0)) > most:
                raise _too_large(most)
            with contextlib.nullcontext() if uid is None else acting_for(uid):
                await self._app(scope, receive, send)
        finally:
            allowance.inflight -= 1

    def _is_local(self, headers: dict[bytes, bytes], address: str | None) -> bool:
        """Step 1. Raises for a page that may not call at all. On the Unix socket there is no address, and any name."""
        options = self._options
        host = headers.get(b"host", b"").decode("latin-1").lower()
        name = host if host.endswith("]") else host.rpartition(":")[0] or host
        on_loopback = address is not None and _is_loopback(options.host)
        if on_loopback and not _is_loopback(name) and name not in options.allowed_hosts:
            raise HTTPException(403, "this service does not go by that name; `server --allow-host NAME` adds one")
        origin = headers.get(b"origin", b"").decode("latin-1").lower()
        is_foreign = bool(origin) and origin.partition("://")[2] != host
        if is_foreign and origin not in options.allowed_origins:
            raise HTTPException(403, "pages of other sites may not call this service")
        return (
            (address is None or (on_loopback and _is_loopback(name) and _is_loopback(address)))
            and not is_foreign
            and headers.get(b"sec-fetch-site") in (None, b"none", b"same-origin")
            and _FORWARDING.isdisjoint(headers)
        )

    async def _identify(self, headers: dict[bytes, bytes], uid: int | None, is_local: bool) -> Caller:
        """Step 2. A wrong token is never taken for none."""
        if b"authorization" not in headers:
            role = Role.AGENT if is_local and not self._options.agents_need_token else Role.NOBODY
            return Caller(role, "", uid, False, is_local)
        token = bearer(headers[b"authorization"].decode("latin-1"))
        caller = self._tokens.holder(token) or await run_in_threadpool(self._tokens.ask_verifiers, token)
        return (caller or Caller(Role.NOBODY))._replace(uid=uid, is_local=is_local)


def bearer(authorization: str) -> str:
    scheme, _, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _too_large(most: int) -> HTTPException:
    return HTTPException(413, f"the body is larger than {most} bytes", {"Connection": "close"})


def _bounded(receive: Receive, most: int) -> Receive:
    """For a body that does not declare its length."""
    size = 0

    async def receiving() -> Message:
        nonlocal size
        message = await receive()
        if (size := size + len(message.get("body", b""))) > most:
            raise _too_large(most)
        return message

    return receiving
