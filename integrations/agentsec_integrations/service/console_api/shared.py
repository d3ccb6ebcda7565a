"""What the policy routes have in common."""

from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Request

from agentsec_core.errors import InputError
from agentsec_core.live import LivePolicy, PinnedError, StaleError, UnknownError
from agentsec_integrations.service.context import Current

Json = dict[str, Any]
AUTHOR = "console"


def _live(request: Request, service: Current) -> LivePolicy:
    state = request.app.state
    if not hasattr(state, "live_policy"):
        state.live_policy = LivePolicy(auditor=service.auditor)
    live: LivePolicy = state.live_policy
    return live


Policy = Annotated[LivePolicy, Depends(_live)]


async def _refusals() -> AsyncIterator[None]:
    """Gives each refusal the status that AgentMoss gives its like."""
    try:
        yield
    except PinnedError as error:
        one_switch = error.pin.by == "variable" and error.what != "the policy"
        raise HTTPException(409 if one_switch else 403, str(error)) from None
    except InputError as error:
        status = 404 if isinstance(error, UnknownError) else 409 if isinstance(error, StaleError) else 400
        raise HTTPException(status, str(error).encode(errors="replace").decode()) from None


def new_router(prefix: str = "") -> APIRouter:
    responses: dict[int | str, Json] = {
        400: {"description": "The change is not valid"},
        403: {"description": "It is locked, built in or below the administrator's floor"},
        404: {"description": "Nothing has that name"},
        409: {"description": "A variable pins it, or the policy has changed meanwhile"},
    }
    return APIRouter(prefix=prefix, dependencies=[Depends(_refusals)], responses=responses)


def changed(live: LivePolicy, *changes: Json) -> Json:
    """The view after these changes."""
    if changes:
        live.change(changes, author=AUTHOR)
    return live.view()
