"""Lays out the records that are stored. Every field that a caller can fill passes through the masker."""

import contextlib
import functools
import itertools
import os
import time
from collections.abc import Iterator
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

from agentsec_core.auditor.masking import Masker
from agentsec_core.auditor.records import CAMEL, CATEGORIES, FORMAT, Context, Record, timestamp
from agentsec_core.values import Decision

if TYPE_CHECKING:
    from agentsec_core.auditor.observations import Observation

_POSIX = os.name == "posix"
_MACHINE = os.uname().nodename if _POSIX else os.environ.get("COMPUTERNAME", "")

URGENT = frozenset({"deny", "ask", "tampered", "drifted"})
"""The verdicts that are written at once."""

_ACTING_FOR: ContextVar[int | None] = ContextVar("agent-sec uid", default=None)


@contextlib.contextmanager
def acting_for(uid: int | None) -> Iterator[None]:
    """What this thread or task records within the block belongs to that OS user. None means the process's own."""
    token = _ACTING_FOR.set(uid)
    try:
        yield
    finally:
        _ACTING_FOR.reset(token)


def _uid() -> int:
    uid = _ACTING_FOR.get()
    return uid if uid is not None else os.getuid() if _POSIX else -1


def verdict_of(result: Any) -> str:
    """A scan's verdict, a decision's outcome or a skill's status."""
    if type(result) is Decision:
        return result.outcome
    is_mapping = hasattr(result, "keys")
    for name in ("verdict", "outcome", "status"):
        found = result.get(name) if is_mapping else getattr(result, name, None)
        if isinstance(found, str):
            return str(found)
    return ""


class Composer:
    def __init__(self, masker: Masker) -> None:
        self._masker = masker

    def event(
        self,
        event_type: str,
        category: str | None,
        request: object,
        result: object,
        context: Context,
        error: BaseException | str | None,
        exit_code: int | None,
        now: int,
    ) -> Record:
        label = self._masker.label
        details = {"request": {} if request is None else request, "result": {} if result is None else result}
        if error is not None:
            details |= {"error": str(error), "error_type": "Error" if isinstance(error, str) else type(error).__name__}
        if exit_code is not None:
            details["exit_code"] = exit_code
        verdict = verdict_of(result)
        trace, session, run, call, tool_call, agent, principal = context
        return {
            "format": FORMAT,
            "event_id": _PROCESS.new_id(now),
            "event_type": label(event_type),
            "category": label(category or CATEGORIES.get(event_type, event_type)),
            "result": "succeeded" if error is None and verdict != "error" else "failed",
            "verdict": label(verdict) if verdict else None,
            "timestamp": timestamp(now),
            "pid": _PROCESS.pid,
            "uid": _uid(),
            "machine": label(_MACHINE),
            "trace_id": label(trace) if trace else None,
            "session_id": label(session) if session else None,
            "run_id": label(run) if run else None,
            "call_id": label(call) if call else None,
            "tool_call_id": label(tool_call) if tool_call else None,
            "agent_name": label(agent) if agent else None,
            "principal": label(principal) if principal else None,
            "details": self._masker.data(details),
        }

    def observation(self, observation: "Observation", digests: list[str]) -> Record:
        hook, observed, context, metrics = observation
        label, now = self._masker.label, time.time_ns() // 1000
        return {
            "format": FORMAT,
            "event_id": _PROCESS.new_id(now),
            "hook": hook,
            "observedAt": timestamp(now if observed is None else observed),
            "recordedAt": timestamp(now),
            "pid": _PROCESS.pid,
            "uid": _uid(),
            "machine": label(_MACHINE),
            "metadata": {camel: label(value) for name, camel in CAMEL.items() if (value := getattr(context, name))},
            "metrics": self._masker.data(metrics),
            "digests": [self._masker.text_digest(digest) for digest in digests],
        }


class _Process:
    """What would else take a system call for each record."""

    def __init__(self) -> None:
        self.pid = os.getpid()
        self._serials = itertools.count(int.from_bytes(os.urandom(8)) >> 3 | 1 << 63)

    def new_id(self, now: int) -> str:
        """A UUID of version 7: the time, so that an index of them grows at one end, and a count from a random start."""
        digits = ((now // 1000 << 16 | 0x7000 | now % 1000 * 4) << 64 | next(self._serials)).to_bytes(16).hex()
        return f"{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:]}"


_PROCESS = _Process()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=functools.partial(_Process.__init__, _PROCESS))
