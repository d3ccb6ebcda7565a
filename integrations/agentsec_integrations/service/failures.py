"""Every failure is answered as `{"detail": ...}`, and never repeats what was sent."""

import logging
import os
import traceback
from collections.abc import Mapping

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.requests import ClientDisconnect

from agentsec_core.errors import ConfigError, InputError, StoreError
from agentsec_integrations.service.shapes import Reply

log = logging.getLogger("agentsec")


def failure(status: int, detail: object, headers: Mapping[str, str] | None = None) -> Reply:
    return Reply({"detail": detail}, status, headers)


def report(error: Exception) -> str:
    """Log an unexpected error's place and type, and return what to tell the caller. Its message could be a secret."""
    reference = os.urandom(6).hex()
    place = "".join(traceback.format_tb(error.__traceback__))
    log.error("agent-sec: internal error %s: %s\n%s", reference, type(error).__name__, place)
    return f"internal error; the service's log has it under {reference}"


def answer_failures(app: FastAPI) -> None:
    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Reply:
        return failure(422, [{key: it[key] for key in ("type", "loc", "msg")} for it in error.errors()[:20]])

    @app.exception_handler(InputError)
    async def unusable(_: Request, error: InputError) -> Reply:
        return failure(422, str(error))

    @app.exception_handler(ClientDisconnect)
    async def abandoned(_: Request, error: ClientDisconnect) -> Reply:
        return failure(400, "the body was cut short")

    @app.exception_handler(ConfigError)
    @app.exception_handler(StoreError)
    async def unavailable(_: Request, error: Exception) -> Reply:
        return failure(503, str(error), {"Retry-After": "5"})
