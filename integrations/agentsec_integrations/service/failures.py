"""Every failure is answered as `{"detail": ...}`, and never repeats what was sent."""

import logging
import os
import traceback
from collections.abc import Mapping

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from agentsec_core.errors import ConfigError, InputError, StoreError

log = logging.getLogger("agentsec")


def failure(status: int, detail: object, headers: Mapping[str, str] | None = None) -> JSONResponse:
    if isinstance(detail, str):
        detail = detail.encode(errors="replace").decode()
    return JSONResponse({"detail": detail}, status, headers)


def unexpected(error: Exception) -> JSONResponse:
    """The log gets the place and the type. The message could quote a secret."""
    reference = os.urandom(6).hex()
    place = "".join(traceback.format_tb(error.__traceback__))
    log.error("agent-sec: internal error %s: %s\n%s", reference, type(error).__name__, place)
    return failure(500, f"internal error; the service's log has it under {reference}")


def answer_failures(app: FastAPI) -> None:
    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        return failure(422, [{key: it[key] for key in ("type", "loc", "msg")} for it in error.errors()[:20]])

    @app.exception_handler(InputError)
    async def unusable(_: Request, error: InputError) -> JSONResponse:
        return failure(422, str(error))

    @app.exception_handler(ConfigError)
    @app.exception_handler(StoreError)
    async def unavailable(_: Request, error: Exception) -> JSONResponse:
        return failure(503, str(error), {"Retry-After": "5"})
