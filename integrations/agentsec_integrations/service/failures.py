"""Every failure is answered as `{"detail": ...}`, and never repeats what was sent."""

import logging
import os
import traceback
from collections.abc import Mapping

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from agentsec_core.errors import ConfigError, InputError, StoreError
from agentsec_integrations.service.shapes import Reply

log = logging.getLogger("agentsec")

_DETAIL = {"anyOf": [{"type": "string"}, {"type": "array", "items": {"$ref": "#/components/schemas/ValidationError"}}]}
DESCRIPTION = {
    "description": "Why the request was not carried out.",
    "content": {"application/json": {"schema": {"type": "object", "properties": {"detail": _DETAIL}}}},
}
"""For the OpenAPI document."""


def failure(status: int, detail: object, headers: Mapping[str, str] | None = None) -> Reply:
    return Reply({"detail": detail}, status, headers)


def report(error: Exception) -> str:
    """Log an unexpected error's place and type, and return what to tell the caller. Its message could be a secret."""
    reference = os.urandom(6).hex()
    place = "".join(traceback.format_tb(error.__traceback__))
    log.error("agent-sec: internal error %s: %s\n%s", reference, type(error).__name__, place)
    return f"internal error; the service's log has it under {reference}"


def refusal(error: Exception) -> HTTPException:
    """What any error means for the caller."""
    if isinstance(error, HTTPException):
        return error
    if isinstance(error, InputError):
        return HTTPException(422, str(error))
    if isinstance(error, ConfigError | StoreError):
        return HTTPException(503, str(error), {"Retry-After": "5"})
    if isinstance(error, ClientDisconnect):
        return HTTPException(400, "the body was cut short")
    return HTTPException(500, report(error))


async def invalid(request: Request, error: RequestValidationError) -> Reply:
    if isinstance(error.body, bytes) and "json" not in request.headers.get("content-type", ""):
        return failure(415, "send the body with `Content-Type: application/json`")
    return failure(422, [{key: it[key] for key in ("type", "loc", "msg")} for it in error.errors()[:20]])
