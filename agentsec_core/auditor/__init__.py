"""The evidence store: what agents did, and what was decided."""

import contextlib
import copy
import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

from agentsec_core._state import data_dir
from agentsec_core._threads import twin
from agentsec_core.auditor import checkpoints
from agentsec_core.auditor.composing import URGENT, Composer, acting_for
from agentsec_core.auditor.journal import Entry, Journal, entry
from agentsec_core.auditor.masking import Masker
from agentsec_core.auditor.records import EVENTS, FIELDS, NOTICES, OBSERVATIONS, Context, Receipt, Record, Stream
from agentsec_core.auditor.writer import OWED, Writer
from agentsec_core.errors import AgentSecError, InputError, StoreError
from agentsec_core.rulepack.ruleset import RuleSet
from agentsec_core.scanner.pii.checker import Checker, Search
from agentsec_core.settings import Settings, admin_settings, user_settings
from agentsec_core.settings.audit import AuditSettings
from agentsec_core.store.keys import Keys

if TYPE_CHECKING:  # What only reads or exports is imported when it is used, to keep a one-shot command light.
    from agentsec_core.auditor.export import Shipper
    from agentsec_core.auditor.history import History
    from agentsec_core.auditor.queries import Query
    from agentsec_core.auditor.relay import Relay
    from agentsec_core.auditor.results import Filter, Tally, Verification

__all__ = ["ENROLMENT", "Auditor", "acting_for"]

ENROLMENT = "fleet.json"
"""Among the keys of a machine that belongs to a fleet."""


class Auditor:
    """Keeps a masked, tamper-evident record. One instance serves any number of threads, and survives a fork.

    `settings` stand in for the user's settings file, and `folder` for the user's data folder. `on_error` is told of
    each failure to store or export; by default it is logged as a warning of the logger `agentsec`. `rules` are
    those that a judge or scanner has loaded from the same settings, which saves loading them again.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        folder: str | os.PathLike[str] | None = None,
        on_error: Callable[[Exception], None] | None = None,
        rules: RuleSet | None = None,
    ) -> None:
        user = user_settings() if settings is None else settings
        admin = admin_settings()
        own = user.audit or AuditSettings()
        audit = (own.with_variables() if settings is None else own).above(admin.audit)
        self.folder = Path(folder).expanduser().absolute() if folder else data_dir()
        self._on_error = on_error or _warn
        self._keys = Keys(self.folder / "keys")
        self.shared = self._keys.shared
        """Whether the record is on a PostgreSQL server."""
        self._masker = Masker(lambda: _search(user, admin, rules), self._keys, self._report)
        self._composer = Composer(self._masker)
        self._journals = {stream: Journal(self.folder, stream, self._keys, audit) for stream in (EVENTS, OBSERVATIONS)}
        self._shippers: list[Shipper] = []
        if audit.exporters:
            from agentsec_core.auditor import export

            wanted = {export.key_of(exporter): exporter for exporter in reversed(audit.exporters)}
            journals = list(self._journals.values())
            self._shippers = [export.Shipper(it, journals, self._report) for it in reversed(wanted.values())]
        self._writers = {
            stream: Writer(journal, self._notice, self._report, [it.key for it in self._shippers], self._nudge)
            for stream, journal in self._journals.items()
        }

    def record(
        self,
        event_type: str,
        *,
        request: object = None,
        result: object = None,
        context: Context | Mapping[str, object] | None = None,
        category: str | None = None,
        error: BaseException | str | None = None,
        exit_code: int | None = None,
        durable: bool = False,
    ) -> Receipt:
        """Record a security event of any type. A failure to store it goes to `on_error` and is never raised.

        `request` and `result` may be JSON-like data, an `Action`, a `Decision` or a `ScanResult`. With `error`, the
        event says that the check itself failed. A denial, a question or a `durable` event is on disk when this
        returns; any other within a tenth of a second.
        """
        if not isinstance(event_type, str) or not event_type.strip():
            raise InputError("an event needs a type, such as 'code_scan'")
        if event_type in NOTICES:
            raise InputError(f"only the Auditor records events of the type {event_type}")
        context, now = _context(context), time.time_ns() // 1000
        try:
            event = self._composer.event(event_type, category, request, result, context, error, exit_code, now)
            urgent, owed = durable or event["verdict"] in URGENT, None if durable else OWED.get()
            stored = self._writers[EVENTS].add(entry(event, now), urgent, owed)
            return Receipt(event["event_id"], stored)
        except Exception as failure:
            return self._lost(failure)

    def observe(
        self,
        hook: str,
        metrics: Mapping[str, object],
        *,
        context: Context | Mapping[str, object],
        observed_at: object = None,
        durable: bool = False,
    ) -> Receipt:
        """Record a step of an agent's life cycle, such as `before_tool_call`. Only bad arguments raise.

        The context needs a session and a run, and for a tool call its id too.
        """
        from agentsec_core.auditor import observations

        observation = observations.check(hook, metrics, _context(context), observed_at)
        try:
            record = self._composer.observation(observation, observations.scanned_digests(observation))
            stored = self._writers[OBSERVATIONS].add(entry(record), durable, None if durable else OWED.get())
            return Receipt(record["event_id"], stored)
        except Exception as failure:
            return self._lost(failure)

    def connect(self) -> None:
        """Open the store now, so that a wrong URL or secret raises `StoreError` here and not at the first record."""
        for journal in self._journals.values():
            with journal.database.read():
                pass

    def flush(self) -> None:
        """Return once everything recorded so far is on disk, or raise `StoreError`."""
        for writer in self._writers.values():
            writer.flush()

    def close(self) -> None:
        """Write what waits, reporting a failure to `on_error`, and release the files. Later use opens them again."""
        for writer in self._writers.values():
            writer.close()
        for shipper in self._shippers:
            shipper.close()
        for journal in self._journals.values():
            journal.database.close()

    def events(self, where: "Filter | None" = None, *, limit: int = 100, offset: int = 0) -> list[Record]:
        """A page of events, the newest first."""
        return list(self.iter_events(where, limit=limit, offset=offset))

    def iter_events(
        self, where: "Filter | None" = None, *, limit: int | None = None, offset: int = 0
    ) -> Iterator[Record]:
        """`events` one at a time, in flat memory, however many they are."""
        if offset < 0 or (limit is not None and limit < 0):
            raise InputError("`limit` and `offset` must not be negative")
        with self._query(where) as query:
            yield from query.page(limit, offset) if query else ()

    def tallies(self, where: "Filter | None" = None) -> "list[Tally]":
        """How many events there are for each combination of type, category, result, verdict, agent and user."""
        with self._query(where) as query:
            return query.tallies() if query else []

    def count(self, where: "Filter | None" = None) -> int:
        """How many events there are."""
        return sum(tally.events for tally in self.tallies(where))

    def count_by(self, field: str, where: "Filter | None" = None) -> dict[str, int]:
        """How many events there are for each value of a field, the most first."""
        if field not in FIELDS:
            raise InputError(f"events can be counted by {', '.join(FIELDS)}")
        with self._query(where) as query:
            return query.count_by(field) if query else {}

    def summary(self, where: "Filter | None" = None) -> Record:
        """The security posture: totals, a part for each category, and what needs attention."""
        from agentsec_core.auditor.posture import summarise

        return summarise(self.tallies(where), where, lambda narrower: self.events(narrower, limit=1))

    def history(self) -> "History":
        """Sessions, runs and timelines, from the observability records."""
        from agentsec_core.auditor.history import History

        return History(self._settled(OBSERVATIONS), self._settled(EVENTS), self._masker)

    def relay(self) -> "Relay":
        """Both ends of forwarding records to another store. For `agentsec_core.fleet`; not a stable interface."""
        from agentsec_core.auditor.relay import Relay

        return Relay(self._journals, self._writers, self._masker)

    def verify(self, *, key: str = "", checkpoints: Sequence[Mapping[str, object]] = ()) -> "Verification":
        """Check all the evidence. The result is false if anything is wrong, and its `problems` say what and where.

        `key` is the public key that must have signed, and `checkpoints` are ones that were kept elsewhere.
        """
        from agentsec_core.auditor.verification import verify

        return verify([self._settled(stream) for stream in self._journals], key, checkpoints)

    def checkpoint(self) -> list[Record]:
        """Sign where each chain now ends. Kept out of the agent's reach, this exposes any later rewriting."""
        journals = [self._settled(stream) for stream in self._journals]
        return [statement for journal in journals if (statement := journal.checkpoint())]

    def prune(self) -> int:
        """Archive and remove what has expired, and return how many records that was. Writing also does so, daily."""
        from agentsec_core.auditor.retention import prune_some

        now, removed = time.time_ns() // 1000, 0
        for journal in map(self._settled, self._journals):
            while journal.database.exists() and (some := prune_some(journal, now)):
                removed += some
        return removed

    def export(self) -> list[Record]:
        """Send now what exporters have pending. For each: its `name`, `sent`, `dropped`, `pending` and `error`."""
        self.flush()
        for shipper in self._shippers:
            shipper.drain(at_once=True)
        return [shipper.status() for shipper in self._shippers]

    def status(self) -> Record:
        """Where the store is, what it holds, its public key, and how the exporters are doing."""
        return {
            "folder": str(self.folder),
            "database": self._journals[EVENTS].database.name,
            "key": checkpoints.existing_key(self._keys),
            "streams": [self._settled(stream).status() for stream in self._journals],
            "exporters": [shipper.status() for shipper in self._shippers],
        }

    arecord = twin(record)
    aobserve = twin(observe)
    aconnect = twin(connect)
    aflush = twin(flush)
    aclose = twin(close)
    aevents = twin(events)
    atallies = twin(tallies)
    acount = twin(count)
    acount_by = twin(count_by)
    asummary = twin(summary)
    ahistory = twin(history)
    averify = twin(verify)
    acheckpoint = twin(checkpoint)
    aprune = twin(prune)
    aexport = twin(export)
    astatus = twin(status)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    @contextlib.contextmanager
    def _query(self, where: "Filter | None") -> Iterator["Query | None"]:
        from agentsec_core.auditor.queries import Query
        from agentsec_core.auditor.results import Filter

        if not isinstance(where, Filter | None):
            raise InputError("say which events with a Filter, such as Filter(verdict='deny')")
        journal = self._settled(EVENTS)
        if not journal.database.exists():
            yield None
            return
        with journal.database.read() as tables:
            yield Query(journal, tables, self._masker, where or Filter())

    def _settled(self, stream: Stream) -> Journal:
        """A reader sees what this Auditor has recorded, unless that cannot be written."""
        self._writers[stream].try_flush()
        return self._journals[stream]

    def _notice(self, event_type: str, result: dict[str, object]) -> Entry:
        return entry(
            self._composer.event(event_type, "audit", None, result, Context(), None, None, time.time_ns() // 1000)
        )

    def _nudge(self) -> None:
        for shipper in self._shippers:
            shipper.nudge()
        if os.path.exists(self._keys.folder / ENROLMENT):
            from agentsec_core.auditor.detaching import call_courier

            try:
                call_courier(self.folder)
            except OSError as error:
                self._report(StoreError(f"records wait to be forwarded; run `agent-sec-cli fleet sync`: {error}"))

    def _lost(self, failure: Exception) -> Receipt:
        why = failure if isinstance(failure, AgentSecError | OSError) else type(failure).__name__
        self._report(StoreError(f"an audit record could not be made: {why}"))
        return Receipt("", False)

    def _report(self, error: Exception) -> None:
        with contextlib.suppress(Exception):  # Nor may a broken handler stop the agent.
            self._on_error(error)


def _search(user: Settings, admin: Settings, loaded: RuleSet | None) -> Search:
    """The user's own rules mask too, as do rules switched off for scans. A project's could blind the record."""
    rules = copy.copy(loaded if loaded and loaded.project is None else RuleSet(admin, user))
    rules.adjustments = {}
    return Checker(rules).search(doubtful=True)


def _context(given: Context | Mapping[str, object] | None) -> Context:
    if isinstance(given, Context):
        return given
    if not isinstance(given, Mapping | None):
        raise InputError(f"`context` must be a Context or a mapping, not {type(given).__name__}")
    return Context.parse(given or {})


def _warn(error: Exception) -> None:
    import logging

    logging.getLogger("agentsec").warning("agent-sec: %s", error)
