"""Which session the running code belongs to. A context variable holds it, so threads and tasks each have their own."""

from __future__ import annotations

import contextlib
import weakref
from collections.abc import Iterator
from contextvars import ContextVar
from typing import TYPE_CHECKING, NamedTuple

from agentsec_core._threads import new_lock
from agentsec_core.errors import InputError
from agentsec_core.values import Action

if TYPE_CHECKING:
    from agentsec_core.guard import Guard
    from agentsec_core.guard.session import Session


class Scope(NamedTuple):
    session: Session
    call: Action | None = None
    """The allowed call whose tool is running, with the arguments it was given."""


_scopes: ContextVar[tuple[Scope, ...]] = ContextVar("agentsec_scopes", default=())
_lock = new_lock()
_open_blocks: weakref.WeakKeyDictionary[Guard, int] = weakref.WeakKeyDictionary()


def enter(session: Session) -> None:
    """Begin a `with session:` block."""
    _scopes.set((*_scopes.get(), Scope(session)))
    with _lock:
        _open_blocks[session.guard] = _open_blocks.get(session.guard, 0) + 1


def leave(session: Session) -> None:
    """End a `with session:` block."""
    with _lock:
        _open_blocks[session.guard] -= 1
    scopes = _scopes.get()
    # Generators can end their blocks out of order, so this is not always the last one.
    if places := [place for place, scope in enumerate(scopes) if scope == Scope(session)]:
        _scopes.set(scopes[: places[-1]] + scopes[places[-1] + 1 :])


@contextlib.contextmanager
def running(session: Session, call: Action) -> Iterator[None]:
    """Whatever a tool starts, such as a sub-agent, belongs to the session that called it."""
    token = _scopes.set((*_scopes.get(), Scope(session, call)))
    try:
        yield
    finally:
        _scopes.reset(token)


def scope_of(guard: Guard) -> Scope | None:
    return next((scope for scope in reversed(_scopes.get()) if scope.session.guard is guard), None)


def is_in_a_tool(session: Session) -> bool:
    return any(scope.call and scope.session._state is session._state for scope in _scopes.get())


def unnamed_session(guard: Guard) -> Session:
    """The one session of a program that names none."""
    if _open_blocks.get(guard):
        raise InputError(
            "a guarded tool was called outside `with session:` while another thread or task is inside one, so it is "
            "not known whom it serves. Open the session here too, or start the thread with contextvars.copy_context()"
        )
    with _lock:
        if guard._unnamed is None:
            guard._unnamed = guard.session()
        return guard._unnamed
