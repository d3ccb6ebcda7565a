"""Who may use a route. Each route depends on one of `person`, `agent`, `machine` and `anyone`."""

from typing import Annotated

from fastapi import Depends, HTTPException, Request

from agentsec_integrations.service.callers import Caller, Role


def admit(request: Request, *roles: Role) -> Caller:
    caller: Caller = request.scope["caller"]
    if caller.role in roles:
        return caller
    if caller.has_token:
        raise HTTPException(403, f"this needs the {roles[0]}'s token, not the {caller.role}'s")
    raise HTTPException(
        401, f"this needs the {roles[0]}'s token, as `Authorization: Bearer TOKEN`", {"WWW-Authenticate": "Bearer"}
    )


async def person(request: Request) -> Caller:
    """The person in charge of the service: their token, or a browser that they have signed in."""
    return admit(request, Role.PERSON)


async def agent(request: Request) -> Caller:
    """An agent, which on this machine needs no token, or the person."""
    return admit(request, Role.AGENT, Role.PERSON)


async def machine(request: Request) -> Caller:
    """An enrolled machine."""
    return admit(request, Role.MACHINE)


async def anyone(request: Request) -> Caller:
    """For what holds no data or brings its own proof: the console's files, signing in and enrolling."""
    return admit(request, *Role)


Person = Annotated[Caller, Depends(person)]
Agent = Annotated[Caller, Depends(agent)]
Machine = Annotated[Caller, Depends(machine)]
