"""Signing a browser in. No cookie is used: a browser would send it to every other port of this machine."""

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.responses import RedirectResponse
from pydantic import BaseModel

from agentsec_integrations.service.access import anyone, person
from agentsec_integrations.service.callers import SIGNED_IN_SECONDS
from agentsec_integrations.service.context import Current
from agentsec_integrations.service.gate import bearer

router = APIRouter(tags=["access"], dependencies=[Depends(anyone)])


class Code(BaseModel):
    code: str = ""


class SignedIn(BaseModel):
    token: str
    expires_in: int


@router.get("/", include_in_schema=False)
async def home() -> RedirectResponse:
    return RedirectResponse("console/")


@router.post("/api/v1/sign-in")
def sign_in(body: Code, request: Request, service: Current) -> SignedIn:
    """Trade the code in a sign-in link, or the person's own token, for a token that stands for the person."""
    if token := service.tokens.sign_in(body.code, bearer(request.headers.get("authorization", ""))):
        return SignedIn(token=token, expires_in=SIGNED_IN_SECONDS)
    raise HTTPException(401, "this link is used or has expired; `agent-sec-cli server --link` prints a new one")


@router.post("/api/v1/sign-out", dependencies=[Depends(person)])
def sign_out(request: Request, service: Current) -> dict[str, bool]:
    """End the browser's token that this request carries. The person's own token stays good."""
    return {"ended": service.tokens.sign_out(bearer(request.headers["authorization"]))}
