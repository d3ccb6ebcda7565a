"""The buffer between a decision and the disk."""

import math
import os
import threading
import time
import weakref
from collections.abc import Callable, Sequence
from contextvars import ContextVar

from agentsec_core.auditor.chain import Link
from agentsec_core.auditor.journal import Entry, Journal
from agentsec_core.errors import StoreError
from agentsec_core.store.database import WAIT_SECONDS

FLUSH_SECONDS = 0.1
"""How long a record waits for others to share its write."""
EAGER = 384
"""With this many waiting, the thread writes them at once. The database's share of that runs beside the caller."""
BATCH = 2048
"""With this many waiting, the caller writes them itself."""
MOST_WAITING = 20_000
"""While the store cannot be written, records past this many are counted and dropped."""
URGENT_SECONDS = 3.0
"""How long a decision waits for a store that others have locked."""
_PATIENT_SECONDS = 10.0
_RETRY_SECONDS = 1.0
_MOMENT_SECONDS = 0.02


class Writer:
    """Writes a stream's records in batches, in the order they came.

    Its thread lives only while records wait, and is no daemon: Python waits for it when a program ends, as does a
    child of `multiprocessing`, where `atexit` would not run.
    """

    def __init__(
        self,
        journal: Journal,
        notice: Callable[[str, dict[str, object]], Entry],
        report: Callable[[Exception], None],
        exporters: list[str],
        on_stored: Callable[[], None],
    ) -> None:
        self._journal = journal
        self._notice = notice
        self._report = report
        self._exporters = exporters
        self._on_stored = on_stored
        self._reset()
        _WRITERS.add(self)

    def _reset(self) -> None:
        self._waiting: list[Entry] = []
        self._dropped = 0
        self._in_doubt = False
        """Whether a write of what waits has failed, and so may in truth have succeeded."""
        self._failed_at = -_RETRY_SECONDS
        self._trying_since = math.inf
        self._reported = ""
        self._wake: threading.Event | None = None
        self._lock = threading.Lock()
        self._writing = threading.Lock()

    def add(self, entry: Entry, urgent: bool, owed: "Owed | None" = None) -> bool:
        """Take a record, and say whether it is on disk already. Failures are reported, not raised.

        With `owed`, the caller never writes here: what it would have waited for is noted there.
        """
        with self._lock:
            kept = len(self._waiting) < MOST_WAITING * (2 if urgent else 1)
            if kept:
                self._waiting.append(entry)
            else:
                self._dropped += 1
            waiting = len(self._waiting)
            if waiting == EAGER and self._wake:
                self._wake.set()
            full = waiting >= BATCH and time.monotonic() - self._failed_at > _RETRY_SECONDS
            if owed is not None:
                if urgent or full or self._journal.shared:
                    owed.writers.add(self)
                owed.dropped = owed.dropped or not kept
                urgent = full = False
            if not (urgent or full) and (self._wake or self._schedule()):
                return False
        if self.try_flush():
            return kept
        with self._lock:
            self._schedule()
        return False

    @property
    def failing(self) -> bool:
        """Whether writes have been failing, or one has hung, for longer than a decision should wait."""
        return time.monotonic() - self._trying_since > URGENT_SECONDS

    def flush_if_quick(self) -> bool:
        """`flush`, if the store is a local file that nobody else is keeping locked."""
        if self._journal.shared or self._in_doubt:
            return False
        try:
            self.flush(_MOMENT_SECONDS)
        except Exception:  # The next try reports it.
            return False
        return True

    def add_once(self, entries: Sequence[Entry]) -> int:
        """Store those that are not stored yet and return their number, or raise `StoreError` and keep nothing."""
        links = self._append(entries, _PATIENT_SECONDS, again=True)
        self._tend(links, _PATIENT_SECONDS)
        return len(links)

    def flush(self, wait: float = WAIT_SECONDS) -> None:
        """Return once all that was added is on disk, or raise `StoreError` and keep it for the next try."""
        if not self._writing.acquire(timeout=wait):
            raise StoreError(f"{self._journal.database.name}: an earlier write is still waiting for it")
        try:
            self._trying_since = min(self._trying_since, time.monotonic())
            links = self._write(wait)
            self._trying_since = math.inf
            self._tend(links, max(wait, _RETRY_SECONDS))
        finally:
            self._writing.release()

    def close(self) -> None:
        """A last try. What cannot be written now is given up, so that the program can end."""
        written = self.try_flush(_PATIENT_SECONDS)
        with self._lock:
            if not written:
                self._dropped += len(self._waiting)
                self._waiting = []
            if self._wake:
                self._wake.set()

    def _write(self, wait: float) -> list[Link]:
        with self._lock:
            batch, self._waiting = self._waiting, []
            dropped = self._dropped
        if not batch:
            return []
        try:
            gap = [self._notice("audit_dropped", {"records": dropped})] if dropped else []
            links = self._append(batch + gap, wait, self._in_doubt)
        except BaseException:
            with self._lock:
                self._waiting[:0] = batch
                self._failed_at, self._in_doubt = time.monotonic(), True
                self._schedule()  # The thread may have found nothing waiting meanwhile, and ended.
            raise
        with self._lock:
            self._dropped -= dropped
            self._in_doubt = False
        return links

    def _append(self, entries: Sequence[Entry], wait: float, again: bool) -> list[Link]:
        return self._journal.append(
            entries, lambda why: self._notice("audit_break", {"reason": why}), self._exporters, wait, again
        )

    def _tend(self, links: list[Link], wait: float) -> None:
        if not links:
            return
        try:
            self._journal.tend(links, wait)
            self._reported = ""
        except Exception as error:
            self._report_once(StoreError(f"records were stored, but their upkeep failed: {error}"))
        self._on_stored()

    def try_flush(self, wait: float = URGENT_SECONDS) -> bool:
        """`flush`, with a failure reported instead of raised."""
        try:
            self.flush(wait)
        except Exception as error:
            self._report_once(StoreError(f"audit records could not be stored so far: {error}"))
            return False
        return True

    def _report_once(self, error: Exception) -> None:
        if str(error) != self._reported:
            self._reported = str(error)
            self._report(error)

    def _schedule(self) -> bool:
        """See that a thread will write what waits. False while the program ends, when none can be relied on."""
        if self._wake is None:
            if not threading.main_thread().is_alive():
                return False
            wake = threading.Event()
            try:
                threading.Thread(target=self._run, args=(wake,), name="agent-sec audit", daemon=False).start()
            except RuntimeError:
                return False
            self._wake = wake
        return True

    def _run(self, wake: threading.Event) -> None:
        pause = FLUSH_SECONDS
        while True:
            wake.wait(pause)
            wake.clear()
            last_try = not threading.main_thread().is_alive()
            written = self.try_flush(_PATIENT_SECONDS)
            pause = FLUSH_SECONDS if written else _RETRY_SECONDS
            with self._lock:
                if not self._waiting or (last_try and not written):
                    self._wake = None
                    return


class Owed:
    """The writes that one request has put off. Within `with`, its thread or task never waits for the disk."""

    __slots__ = ("_token", "dropped", "writers")

    def __init__(self) -> None:
        self.writers: set[Writer] = set()
        self.dropped = False

    def __enter__(self) -> "Owed":
        self._token = OWED.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        OWED.reset(self._token)


OWED: ContextVar[Owed | None] = ContextVar("agent-sec owed", default=None)


def _after_fork() -> None:
    """What was waiting is the parent's to write."""
    for writer in _WRITERS:
        writer._reset()


_WRITERS: "weakref.WeakSet[Writer]" = weakref.WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
