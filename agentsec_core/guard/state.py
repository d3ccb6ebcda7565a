"""Whom a session serves, what it shares with others of its id, and how a check gets at both."""

from __future__ import annotations

import contextlib
import functools
import os
import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from agentsec_core._threads import new_lock
from agentsec_core.auditor.records import Context as AuditContext
from agentsec_core.guard.aftermath import Aftermath
from agentsec_core.guard.checks.contents import holds_secret
from agentsec_core.guard.context import Context, Policies
from agentsec_core.guard.files import Taints
from agentsec_core.guard.memory import Memory
from agentsec_core.guard.provenance import Provenance
from agentsec_core.guard.vault import Vault
from agentsec_core.settings.policy import Policy
from agentsec_core.values import Action, CoverageStatus, Decision

if TYPE_CHECKING:
    from agentsec_core.guard import Guard

_MOST_IN_FLIGHT = 64


class Party(NamedTuple):
    """Whom a session serves. This comes from the application each time, and is never taken from stored state."""

    principal: str
    agent: str
    trusted: bool
    identities: frozenset[str]
    tools: tuple[str, ...] | None
    in_charge: bool
    can_ask: bool
    rewrites: bool
    policy: Policy | None
    whose: str
    """Whom an approval is for: the principal, or else the session if it has an id, or else this user."""


class State:
    """What `Session` objects with one id share within a process."""

    def __init__(self, memory: Memory, shared: State | None = None) -> None:
        self.memory = memory
        self.shared: Memory = shared.memory if shared else memory
        self.lock: threading.RLock = shared.lock if shared else new_lock()
        self._keeps_alive = shared
        self.in_flight: dict[str, tuple[Aftermath, bool]] = {}
        """The calls whose results are awaited, and whether each is already counted as having run."""
        self.attached: dict[type, Any] = {}
        """What adapters keep about the conversation, which must last exactly as long as the session does."""

    def expect(self, key: str, aftermath: Aftermath, has_run: bool) -> None:
        self.in_flight[key] = aftermath, has_run
        if len(self.in_flight) > _MOST_IN_FLIGHT:
            del self.in_flight[next(iter(self.in_flight))]


class SessionBase:
    def __init__(self, guard: Guard, name: str, state: State, party: Party) -> None:
        self.id = name
        self.principal = party.principal
        self.run_id = ""
        """Names the current turn in the audit log. Each `check_input` starts one."""
        self.ids: dict[str, str] = {}
        """A host's own ids for the audit log, such as `trace_id` or `run_id`, which replace the session's."""
        self._guard = guard
        self._state = state
        self._party = party

    @property
    def _policies(self) -> Policies:
        return self._guard.policies_for("", self._party.policy)

    def audit_context(self, call_id: str = "") -> AuditContext:
        """For records of your own that belong to this session."""
        own = AuditContext("", self.id, self.run_id or self.id, "", call_id, self._party.agent, self.principal)
        return own._replace(**self.ids) if self.ids else own

    def flagged(self, name: str, raising: bool = False) -> bool:
        """A flag that lasts with all its principal's sessions. For the service; not a stable interface."""
        with self._open() as context:
            if raising and not context.shared.get("state", f"flag {name}"):
                context.shared.put("state", {f"flag {name}": True})
            return bool(context.shared.get("state", f"flag {name}"))

    @contextlib.contextmanager
    def _open(self, action: Action | None = None) -> Iterator[Context]:
        state, guard, party = self._state, self._guard, self._party
        vault = Vault(state.memory)
        with state.lock:
            try:
                yield Context(
                    guard.scanner,
                    guard.policies_for(os.fspath(action.cwd), party.policy)
                    if action and action.cwd
                    else self._policies,
                    Provenance(state.memory, guard.book.wording),
                    vault,
                    state.shared,
                    Taints(state.shared, functools.partial(holds_secret, guard.scanner, vault)),
                    party.agent,
                    party.tools,
                    party.trusted,
                    party.identities,
                )
            finally:
                state.memory.save()
                state.shared.save()

    def _record(self, event_type: str, request: object, decision: Decision, call_id: str = "") -> None:
        if auditor := self._guard.auditor:
            failed = decision.coverage.status is CoverageStatus.UNAVAILABLE
            error = decision.coverage.reasons[0] if failed else None
            auditor.record(
                event_type, request=request, result=decision, context=self.audit_context(call_id), error=error
            )
