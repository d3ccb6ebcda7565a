"""Enrolled machines: the routes that they call, and those by which the person looks after them."""

import contextlib
from collections.abc import AsyncIterator, Iterator
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Path, Query, Request
from pydantic import Field

from agentsec_core.errors import InputError
from agentsec_core.fleet import registry
from agentsec_core.fleet.protocol import ROUTES, Acknowledgement, Admission, Application, Delivery, Orders, Report
from agentsec_core.fleet.registry import RefusedError, Registry, Roll, Token
from agentsec_integrations.service.access import Machine, anyone, person
from agentsec_integrations.service.callers import Caller, Role
from agentsec_integrations.service.shapes import Body

_ID = Annotated[str, Path(max_length=64)]


@contextlib.asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.fleet = fleet = Registry(app.state.service.auditor)

    def verify(token: str) -> Caller | None:
        machine = fleet.holder(token)
        return Caller(Role.MACHINE, machine, has_token=True) if machine else None

    app.state.service.tokens.verifiers.append(verify)
    yield


async def _fleet(request: Request) -> Registry:
    fleet: Registry = request.app.state.fleet
    return fleet


@contextlib.contextmanager
def _answering(kind: type[Exception], status: int) -> Iterator[None]:
    try:
        yield
    except kind as error:
        raise HTTPException(status, str(error)) from None


Fleet = Annotated[Registry, Depends(_fleet)]
router = APIRouter(prefix=ROUTES, tags=["fleet"], lifespan=_lifespan)


class TokenOrder(Body):
    uses: int = Field(1, ge=1, le=registry.MOST_USES)
    hours: float = Field(24, gt=0, le=registry.MOST_HOURS)
    note: str = Field("", max_length=200)


@router.get("/machines", dependencies=[Depends(person)])
def list_machines(
    fleet: Fleet, silent_after: Annotated[int, Query(ge=0, le=1 << 32)] = registry.SILENT_SECONDS
) -> Roll:
    """The enrolled machines. Those not heard from for `silent_after` seconds come first."""
    return fleet.machines(silent_after)


@router.post("/machines/{machine_id}/revoke", dependencies=[Depends(person)])
def revoke_machine(fleet: Fleet, machine_id: _ID) -> registry.Machine:
    """Stop listening to a machine. Its records stay."""
    with _answering(InputError, 404):
        return fleet.revoke(machine_id)


@router.post("/tokens", dependencies=[Depends(person)])
def make_enrolment_token(fleet: Fleet, order: TokenOrder) -> Token:
    """A token with which machines enrol. It is shown only here."""
    return fleet.token(order.uses, order.hours, order.note)


@router.delete("/tokens/{token_id}", dependencies=[Depends(person)], status_code=204)
def withdraw_enrolment_token(fleet: Fleet, token_id: _ID) -> None:
    """End a token early."""
    with _answering(InputError, 404):
        fleet.withdraw(token_id)


@router.post("/enrol", dependencies=[Depends(anyone)])
def enrol_machine(fleet: Fleet, application: Application) -> Admission:
    """Trade an enrolment token for a machine's own credential."""
    with _answering(RefusedError, 403):
        return fleet.enrol(application)


@router.post("/sync")
def check_in(fleet: Fleet, caller: Machine, report: Report) -> Orders:
    """A machine says how it is doing, and gets the signed policy if it has another version."""
    with _answering(RefusedError, 401):
        return fleet.check_in(caller.name, report)


@router.post("/records")
def receive_records(fleet: Fleet, caller: Machine, delivery: Delivery) -> Acknowledgement:
    """Store a machine's records. Sending them again changes nothing."""
    with _answering(RefusedError, 401):
        return fleet.receive(caller.name, delivery)


@router.post("/leave")
def leave_fleet(fleet: Fleet, caller: Machine) -> registry.Machine:
    """A machine gives up its credential."""
    return fleet.revoke(caller.name, by_itself=True)
