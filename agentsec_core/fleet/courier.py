"""The process that keeps an enrolled machine in step. Storing a record starts it, and idleness ends it."""

import contextlib
import json
import os
import random
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from agentsec_core.auditor.detaching import COURIER_STAMP, call_courier
from agentsec_core.errors import AgentSecError, StoreError
from agentsec_core.fleet.line import FleetError
from agentsec_core.fleet.member import Member
from agentsec_core.store.database import Database

IDLE_SECONDS = 15 * 60
"""It ends this long after the last record, or a day after it while the service cannot be reached."""
_OFFLINE_SECONDS = 86_400
POLICY_SECONDS = 60
GATHER_SECONDS = 5
"""Records wait this long for others to share their request."""
_MOST_RETRY_SECONDS = 300
_TICK_SECONDS = 1.0


def keep_in_step(member: Member, forever: bool = False, report: Callable[[Exception], object] = bool) -> None:
    """Returns when the machine leaves its fleet, and unless `forever`, when it has been idle."""
    due = gathered = 0.0
    last_record, failures, left_over, offline = time.monotonic(), 0, 0, False
    while member.enrolled:
        now, pending = time.monotonic(), member.pending()
        if pending > left_over:
            last_record, left_over = now, pending
        if now >= due or (pending and not failures and now >= gathered):
            try:
                member.synchronise()
                failures, offline, left_over = 0, False, 0
            except AgentSecError as error:
                report(error)
                left_over = member.pending()
                # A policy that is refused holds no records up.
                failures = failures + 1 if left_over or isinstance(error, FleetError) else 0
                offline = bool(left_over) and getattr(error, "status", 0) != 401
            pause = min(GATHER_SECONDS * 2 ** min(failures, 8), _MOST_RETRY_SECONDS) if failures else POLICY_SECONDS
            # A service that comes back should not meet all its machines in the same second.
            due, gathered = time.monotonic() + pause * random.uniform(0.5, 1), time.monotonic() + GATHER_SECONDS
        if not forever and now - last_record > (_OFFLINE_SECONDS if offline else IDLE_SECONDS):
            return
        time.sleep(_TICK_SECONDS)


@contextlib.contextmanager
def announced(folder: Path) -> Iterator[None]:
    """Tells those who store records that they need start no courier."""
    stamp, done = folder / COURIER_STAMP, threading.Event()

    def touch() -> None:
        while not done.wait(_TICK_SECONDS * 3):
            with contextlib.suppress(OSError):
                stamp.touch(0o600)

    thread = threading.Thread(target=touch, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
        stamp.unlink(missing_ok=True)


def main() -> None:
    folder = Path(json.load(sys.stdin)["folder"])
    os.chdir(os.path.abspath(os.sep))  # Not some project's, whose settings would apply and whose disk would be held.
    if hasattr(os, "nice"):
        os.nice(10)
    member, lock = Member(folder), Database(folder / "fleet" / "courier.db", "courier", [[]])
    with contextlib.suppress(StoreError):  # Another courier holds the lock, or an upgrade has changed the store.
        with lock.write(wait=0.5), announced(folder):
            keep_in_step(member)
        if (
            member.enrolled and member.pending() and not member.status()["problem"]
        ):  # Stored just as this one was going.
            call_courier(folder)
