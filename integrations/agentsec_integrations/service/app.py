"""Puts the routes together."""

import contextlib
from collections.abc import AsyncIterator

from fastapi import Depends, FastAPI

from agentsec_core import __version__
from agentsec_integrations.service import brain, console, console_api, fleet, signin
from agentsec_integrations.service.access import person
from agentsec_integrations.service.context import Service
from agentsec_integrations.service.failures import answer_failures
from agentsec_integrations.service.gate import Gate
from agentsec_integrations.service.options import Options


def create_app(options: Options | None = None) -> FastAPI:
    """The ASGI application. `options.host` must be the address that it will be served on."""
    service = Service(options or Options())

    @contextlib.asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with contextlib.closing(service):
            yield

    app = FastAPI(title="agent-sec", version=__version__, lifespan=lifespan, openapi_url=None)
    app.state.service = service
    answer_failures(app)
    app.add_middleware(Gate, service=service)
    app.include_router(signin.router)
    for router in (console_api.router, brain.router):
        app.include_router(router, dependencies=[Depends(person)])
    app.include_router(fleet.router)
    app.include_router(console.router)
    return app
