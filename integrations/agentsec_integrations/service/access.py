"""Who may use a route. Each route depends on one of these."""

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


async def nearby(request: Request) -> Caller:
    """A program on this machine, or whoever has a token."""
    caller: Caller = request.scope["caller"]
    return caller if caller.is_local or caller.has_token else admit(request, Role.AGENT)


async def reader(request: Request) -> int | None:
    """The one OS user whose records may be read, or None for all. An agent's token reads none."""
    caller: Caller = request.scope["caller"]
    if caller.is_os_user and not caller.has_token:
        return readable_by(caller.uid)
    admit(request, Role.PERSON)
    return None


def readable_by(uid: int | None) -> int | None:
    """Each user sees their own records, and root sees all."""
    return uid or None


def agent_of(caller: Caller, claimed: str) -> str:
    """The agent that a request speaks for. A token that was given to one agent cannot take another's rules."""
    if caller.name and claimed.strip().lower() not in ("", caller.name):
        raise HTTPException(403, f"this token speaks for the agent {caller.name} alone")
    return caller.name or claimed


Reader = Annotated[int | None, Depends(reader)]
Person = Annotated[Caller, Depends(person)]
Agent = Annotated[Caller, Depends(agent)]
Machine = Annotated[Caller, Depends(machine)]
