"""What every request passes before it reaches a route."""

from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send

from agentsec_integrations.service.callers import Caller, Role
from agentsec_integrations.service.context import Service
from agentsec_integrations.service.failures import failure, unexpected
from agentsec_integrations.service.options import is_loopback


class Gate:
    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app, self._tokens, self._options = app, service.tokens, service.options

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        try:
            scope["caller"] = await self._identify(dict(scope["headers"]))
            await self._app(scope, receive, send)
        except HTTPException as error:
            await failure(error.status_code, error.detail, error.headers)(scope, receive, send)
        except Exception as error:
            await unexpected(error)(scope, receive, send)

    async def _identify(self, headers: dict[bytes, bytes]) -> Caller:
        if token := headers.get(b"authorization", b"").decode("latin-1").partition(" ")[2].strip():
            caller = self._tokens.holder(token) or await run_in_threadpool(self._tokens.ask_verifiers, token)
            if caller is None:
                raise HTTPException(401, "the token is unknown or has expired", {"WWW-Authenticate": "Bearer"})
            return caller
        host = urlsplit("//" + headers.get(b"host", b"").decode("latin-1")).hostname or ""
        return Caller(Role.AGENT if is_loopback(self._options.host) and is_loopback(host) else Role.NOBODY)
