"""Hands stored records to exporters, away from any decision.

A commit notes its records in an outbox, for the exporters that its process had. Whoever has the same exporter may
then send them, so nothing is lost to a short-lived process or an outage, and no process exports another's by surprise.
"""

import atexit
import contextlib
import dataclasses
import json
import os
import sys
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from blake3 import blake3

from agentsec_core.auditor.detaching import detach
from agentsec_core.auditor.journal import Journal
from agentsec_core.auditor.records import EVENTS, OBSERVATIONS, Record, flat, time_of
from agentsec_core.errors import AgentSecError, ConfigError, StoreError
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.settings.audit import AuditSettings, ExporterSettings
from agentsec_core.store.database import Tables
from agentsec_core.store.keys import Keys

ENTRY_POINTS = "agentsec.exporters"

MOST_BEHIND = 100_000
"""An exporter that falls further behind the newest record drops the oldest."""
_BATCH = 512
_LEASE_US = 60_000_000
_RETRY_US = 5_000_000
_GATHER_SECONDS = 1.0
_GRACE_SECONDS = 0.5


class Exporter(Protocol):
    """A destination for records. A plug-in is a class that is called with its `ExporterSettings`.

    One that needs the network sets `remote = True`, and no program then waits for it before ending. One that wants
    only some records has a method `accepts(record)`; the others count as neither sent nor dropped.
    """

    def export(self, records: Sequence[Record]) -> int:
        """Deliver masked records and return how many were refused for good. If it raises, all are offered again."""


def key_of(settings: ExporterSettings) -> str:
    return f"{settings.name}:{blake3(os.fsencode(settings.target)).hexdigest(4)}"


def load(settings: ExporterSettings) -> Exporter:
    from importlib.metadata import entry_points

    known = entry_points(group=ENTRY_POINTS)
    if settings.name not in known.names:
        raise ConfigError(f"there is no exporter named {settings.name!r}; installed: {', '.join(sorted(known.names))}")
    exporter: Exporter = known[settings.name].load()(settings)
    return exporter


class Shipper:
    """One exporter's thread. It is a daemon, so that no destination can keep a program from ending."""

    def __init__(
        self, settings: ExporterSettings, journals: Sequence[Journal], report: Callable[[Exception], None]
    ) -> None:
        self.key = key_of(settings)
        self._settings = settings
        self._journals = journals
        self._report = report
        self._exporter: Exporter | None = None
        self._thread: threading.Thread | None = None
        self._more = False
        self._reported = ""
        self._closing = threading.Event()
        self._lock = threading.Lock()
        self._pid = os.getpid()

    def nudge(self) -> None:
        """There is more to send."""
        if self._pid != os.getpid():
            self._pid, self._thread, self._lock, self._exporter = os.getpid(), None, threading.Lock(), None
            self._closing = threading.Event()
        with self._lock:
            self._more = True
            if self._thread is None:
                self._closing.clear()
                atexit.register(self.close)
                self._thread = threading.Thread(target=self._run, name=f"agent-sec {self.key}", daemon=True)
                with contextlib.suppress(RuntimeError):  # Python is shutting down, and `close` will see to it.
                    self._thread.start()

    def close(self) -> None:
        """Give a local exporter a moment to finish, and leave the rest to a process of its own."""
        atexit.unregister(self.close)
        thread = self._thread
        if thread is None or self._pid != os.getpid():
            return
        self._closing.set()
        if thread.is_alive():
            thread.join(_GRACE_SECONDS)
        with contextlib.suppress(AgentSecError, OSError):
            now = time.time_ns() // 1000
            if any(state["pending"] and state["busy_until"] <= now for state in self._states()):
                self._hand_over()

    def drain(self, at_once: bool = False) -> bool:
        """Send what is due, and say whether nothing is left. `at_once` cuts short the pause after a failure."""
        done = True
        for journal in self._journals:
            while journal.database.exists() and (sent := self._send_some(journal, at_once)) != 0:
                if sent is None:
                    done = False
                    break
        return done

    def status(self) -> Record:
        states = self._states()
        counts = {name: sum(state[name] for state in states) for name in ("sent", "dropped", "pending")}
        return {"name": self._settings.name, **counts, "error": max((state["error"] for state in states), default="")}

    def _run(self) -> None:
        while True:
            closing = self._closing.wait(_GATHER_SECONDS)
            self._more, done = False, True
            try:
                self._exporter = self._exporter or load(self._settings)
                if not (closing and getattr(self._exporter, "remote", False)):
                    done = self.drain()
            except Exception as error:
                self._report(ConfigError(f"exporter {self._settings.name}: {_describe(error)}"))
            with self._lock:
                if closing or (done and not self._more):
                    self._thread = None
                    atexit.unregister(self.close)
                    return

    def _send_some(self, journal: Journal, at_once: bool) -> int | None:
        """How many records were dealt with, or None if that must wait."""
        table, now = journal.table, time.time_ns() // 1000
        with journal.database.write() as tables:
            tables.run(f"INSERT INTO {table}_exports VALUES (?, 0, 0, 0, '') ON CONFLICT DO NOTHING", self.key)
            self._settle(tables, table, journal.end(tables)[0] - MOST_BEHIND)
            state = self._state(tables, table)
            if not state["pending"]:
                return 0
            if now < state["busy_until"] <= now + _LEASE_US and not (at_once and state["error"]):
                return None
            tables.run(
                f"UPDATE {table}_exports SET busy_until = ?, error = '' WHERE exporter = ?", now + _LEASE_US, self.key
            )
            records, last = self._due(journal, tables)
        try:
            self._exporter = self._exporter or load(self._settings)
            wanted = list(filter(getattr(self._exporter, "accepts", bool), records))
            sent = len(wanted) - min(len(wanted), self._exporter.export(wanted) or 0) if wanted else 0
            error, retry, unwanted = "", 0, len(records) - len(wanted)
        except Exception as failure:
            sent = unwanted = last = 0
            error, retry = _describe(failure), time.time_ns() // 1000 + _RETRY_US
        with journal.database.write() as tables:
            self._settle(tables, table, last, sent, unwanted)
            tables.run(
                f"UPDATE {table}_exports SET busy_until = ?, error = ? WHERE exporter = ?", retry, error, self.key
            )
        if error and error != self._reported:
            self._report(StoreError(f"exporter {self._settings.name}: {error}"))
        self._reported = error
        return None if error else max(1, len(records))

    def _due(self, journal: Journal, tables: Tables) -> tuple[list[Record], int]:
        """The next records, and the `seq` up to which they settle the outbox. One without a good seal is left out."""
        records: list[Record] = []
        query = f"SELECT first_seq, last_seq FROM {journal.table}_outbox WHERE exporter = ? ORDER BY first_seq LIMIT ?"
        room, last = _BATCH, 0
        for first, end in list(tables.rows(query, self.key, _BATCH)):
            last = min(end, first + room - 1)
            for link in journal.links(tables, first - 1, last - first + 1):
                if link.seq <= last and journal.chain.sealed(link):
                    records.append(_with_start(json.loads(link.line()), journal, tables))
            room -= last - first + 1
            if not room:
                break
        return records, last

    def _settle(self, tables: Tables, table: str, last: int, sent: int = 0, unwanted: int = 0) -> None:
        """Take the records up to `last` out of the outbox. Those neither `sent` nor `unwanted` were dropped."""
        before = self._state(tables, table)["pending"]
        tables.run(f"DELETE FROM {table}_outbox WHERE exporter = ? AND last_seq <= ?", self.key, last)
        tables.run(
            f"UPDATE {table}_outbox SET first_seq = ? WHERE exporter = ? AND first_seq <= ?", last + 1, self.key, last
        )
        dropped = max(0, before - self._state(tables, table)["pending"] - sent - unwanted)
        query = f"UPDATE {table}_exports SET sent = sent + ?, dropped = dropped + ? WHERE exporter = ?"
        tables.run(query, sent, dropped, self.key)

    def _state(self, tables: Tables, table: str) -> Record:
        row = tables.row(f"SELECT sent, dropped, busy_until, error FROM {table}_exports WHERE exporter = ?", self.key)
        pending = tables.value(f"SELECT SUM(last_seq - first_seq + 1) FROM {table}_outbox WHERE exporter = ?", self.key)
        state = dict(zip(("sent", "dropped", "busy_until", "error"), row or (0, 0, 0, ""), strict=True))
        return state | {"pending": int(pending or 0)}

    def _states(self) -> list[Record]:
        states = []
        for journal in self._journals:
            if journal.database.exists():
                with journal.database.read() as tables:
                    states.append(self._state(tables, journal.table))
        return states

    def _hand_over(self) -> None:
        order = {"folder": str(self._journals[0].database.path.parent), **dataclasses.asdict(self._settings)}
        detach(__name__, order)


def _with_start(record: Record, journal: Journal, tables: Tables) -> Record:
    """Give an `after_` record its `before_` record as `start`, since another process may have exported that one."""
    if record.get("hook", "").startswith("after_"):
        step = flat(record)
        part = "tool_call_id" if "tool" in step["hook"] else "call_id" if "llm" in step["hook"] else "run_id"
        hook = step["hook"].replace("after_", "before_")
        row = tables.row(
            f"""SELECT seq, body FROM {journal.table} WHERE run_id = ? AND time_us <= ? AND event_type || '' = ?
                AND session_id || '' = ? AND COALESCE({part}, '') = ? ORDER BY time_us DESC LIMIT 1""",
            *(step["run_id"], time_of(record), hook, step["session_id"], step[part] or ""),
        )
        with contextlib.suppress(ValueError):
            record["start"] = row and json.loads(row[1])
    return record


def _describe(error: Exception) -> str:
    """Others' messages may quote a URL or a header."""
    if isinstance(error, AgentSecError | OSError):
        return excerpt(str(error))
    return type(error).__name__


def main() -> None:
    """Finish one exporter's work for a program that has ended."""
    order = json.load(sys.stdin)
    folder = Path(order.pop("folder"))
    journals = [Journal(folder, stream, Keys(folder / "keys"), AuditSettings()) for stream in (EVENTS, OBSERVATIONS)]
    Shipper(ExporterSettings(**order), journals, print).drain()
