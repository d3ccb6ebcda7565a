"""Puts the routes together."""

import contextlib
from collections.abc import AsyncIterator
from typing import Any

from fastapi import Depends, FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware

from agentsec_core import __version__
from agentsec_integrations.service import (
    analyze,
    approvals,
    brain,
    console,
    console_api,
    events,
    fleet,
    health,
    scans,
    sessions,
    signin,
    skills,
)
from agentsec_integrations.service.access import person
from agentsec_integrations.service.context import Service
from agentsec_integrations.service.failures import DESCRIPTION, invalid
from agentsec_integrations.service.fleet.receipts import Receipts
from agentsec_integrations.service.gate import Gate
from agentsec_integrations.service.options import Options


class _Application(FastAPI):
    def openapi(self) -> dict[str, Any]:
        document = super().openapi()
        components = document["components"]
        components["schemas"] |= analyze.SCHEMAS
        components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        document["security"] = [{"token": []}, {}]
        for operation in (it for path in document["paths"].values() for it in path.values()):
            operation["responses"].pop("422", None)
            operation["responses"]["default"] = {"$ref": "#/components/responses/Failure"}
        components["responses"] = {"Failure": DESCRIPTION}
        return document


def create_app(options: Options | None = None) -> FastAPI:
    """The ASGI application. `options.host` must be the address that it will be served on."""
    service = Service(options or Options())

    @contextlib.asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with contextlib.closing(service):
            yield

    app = _Application(
        title="agent-sec",
        version=__version__,
        lifespan=lifespan,
        openapi_url=None,
        # FastAPI's own telemetry would hand on queries and the messages of errors, which are not masked.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.service = service
    app.exception_handler(RequestValidationError)(invalid)
    app.add_middleware(analyze.Shortcut)
    app.add_middleware(Receipts)
    app.add_middleware(Gate, service=service)
    if origins := service.options.allowed_origins:
        app.add_middleware(CORSMiddleware, allow_origins=origins, allow_methods=["*"], allow_headers=["authorization"])
    for part in (analyze, sessions, scans, health, signin, approvals, skills, events):
        app.include_router(part.router)
    for router in (console_api.router, brain.router):
        app.include_router(router, dependencies=[Depends(person)])
    app.include_router(fleet.router)
    app.include_router(console.router)
    return app
