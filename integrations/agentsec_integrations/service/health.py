"""What a monitor, or a client that looks for its service, may read."""

from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel

from agentsec_core import __version__
from agentsec_integrations.service.access import nearby
from agentsec_integrations.service.context import Current

router = APIRouter(tags=["monitoring"], dependencies=[Depends(nearby)])


class Health(BaseModel):
    status: str
    version: str
    instance: str
    port: int | None
    layers: dict[str, bool]


@router.get("/api/v1/health")
async def health(service: Current) -> Health:
    """That it answers, which instance it is, and which of the three layers are on."""
    options, overlay = service.options, service.guard.judge.rules.overlay
    layers = {name: not overlay or overlay.layer_on(name) for name in ("actions", "sessions")}
    layers["review"] = service.guard.reviewer is not None
    port = None if options.mode == "socket" else options.port
    return Health(status="healthy", version=__version__, instance=options.instance, port=port, layers=layers)


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
def metrics(service: Current) -> Response:
    """Counts and timings, in Prometheus's text format."""
    return Response(generate_latest(service.metrics.registry), media_type=CONTENT_TYPE_LATEST)


@router.get("/openapi.json", include_in_schema=False)
def openapi(request: Request) -> dict[str, Any]:
    document: dict[str, Any] = request.app.openapi()
    return document
