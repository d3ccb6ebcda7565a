"""What agents did, by session and run, with the verdicts beside each step."""

import contextlib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from agentsec_core._threads import twin
from agentsec_core.auditor import correlation
from agentsec_core.auditor.journal import Journal
from agentsec_core.auditor.masking import Masker
from agentsec_core.auditor.queries import parse_body
from agentsec_core.auditor.records import Record, flat, time_of, timestamp
from agentsec_core.auditor.relay import source_keys
from agentsec_core.errors import InputError

_PREVIEW_CHARS = 80


class History:
    """Reads observability records. `Auditor.history()` makes one.

    Each method takes a `uid`, to keep to one user of a shared store. Verdicts are never linked across users.
    """

    def __init__(self, observations: Journal, events: Journal, masker: Masker) -> None:
        self._observations = observations
        self._events = events
        self._masker = masker

    def sessions(self, *, uid: int | None = None, search: str = "", limit: int = 100, offset: int = 0) -> list[Record]:
        """The latest first. With `search`, those in which some record holds that text, or held it before masking."""
        where, values = self._scope(uid, search)
        found = self._rows(
            self._observations,
            f"""SELECT session_id, uid FROM {{}} WHERE session_id IS NOT NULL AND {where}
                GROUP BY session_id, uid ORDER BY MAX(time_us) DESC, session_id LIMIT ? OFFSET ?""",
            *(*values, limit, offset),
        )
        return [self._session(session, owner) for session, owner in list(found)]

    def runs(self, session_id: str, *, uid: int | None = None, search: str = "") -> list[Record]:
        """A session's runs, in order of time."""
        where, values = self._scope(uid, "", session_id)
        query = f"""SELECT run_id, uid, MIN(time_us), MAX(time_us), COUNT(*),
                           MIN(CASE WHEN event_type = 'before_agent_run' THEN seq END)
                    FROM {{}} WHERE {where} GROUP BY run_id, uid ORDER BY MIN(time_us)"""
        runs = list(self._rows(self._observations, query, *values))
        verdicts: dict[tuple[str, int], Counter[str]] = {}
        query = f"SELECT run_id, uid, verdict, COUNT(*) FROM {{}} WHERE {where} GROUP BY run_id, uid, verdict"
        for run, owner, verdict, number in self._rows(self._events, query, *values):
            verdicts.setdefault((run, owner), Counter())[verdict] = number
        where, values = self._scope(uid, search, session_id)
        wanted = set(self._rows(self._observations, f"SELECT DISTINCT run_id, uid FROM {{}} WHERE {where}", *values))
        return [
            {
                "run_id": run,
                "uid": owner,
                "started_at_epoch": first / 1e6,
                "ended_at_epoch": last / 1e6,
                "user_input_preview": self._preview(start),
                "observability_event_count": number,
                **_security(verdicts.get((run, owner), Counter())),
            }
            for run, owner, first, last, number, start in runs
            if (run, owner) in wanted
        ]

    def timeline(self, session_id: str, run_id: str, *, uid: int | None = None, search: str = "") -> list[Record]:
        """A run's records in order of time. Under `security`, each has its verdicts, and each of those a `match`."""
        where, values = self._scope(uid, search, session_id)
        steps = list(self._records(self._observations, f"{where} AND run_id = ?", *values, self._masker.label(run_id)))
        if not steps:
            return []
        where, values = self._scope(uid, "", session_id)
        reach = time_of(steps[0]) - correlation.WINDOW_US, time_of(steps[-1]) + correlation.WINDOW_US
        run = correlation.known_id(self._masker.label(run_id)) or ""
        by_call: dict[tuple[int, str | None], list[Record]] = {}
        for event in self._records(
            self._events, f"{where} AND (run_id = ? OR time_us BETWEEN ? AND ?)", *values, run, *reach
        ):
            by_call.setdefault((event["uid"], correlation.known_id(event["tool_call_id"])), []).append(event)
        for step in steps:
            calls = {None, correlation.known_id(flat(step)["tool_call_id"])}
            if step["hook"].endswith("tool_call") and len(calls) == 1:
                calls = {call for _, call in by_call}
            step["security"] = correlation.matches(
                step, (event for call in calls for event in by_call.get((step["uid"], call), ()))
            )
        return steps

    def report(self, session_id: str | None = None, *, uid: int | None = None) -> Record:
        """The totals of one session, by default the latest."""
        if session_id is None:
            where, values = self._scope(uid, "")
            query = f"SELECT session_id, uid FROM {{}} WHERE {where} AND session_id || '' <> '' ORDER BY time_us DESC"
            latest = list(self._rows(self._observations, query + " LIMIT 1", *values))
            if not latest:
                raise InputError("no session has been recorded")
            session_id, uid = latest[0]
        where, values = self._scope(uid, "", session_id)
        report = _totals(self._records(self._observations, where, *values))
        results: dict[str, Counter[str]] = {}
        verdicts: dict[str, Counter[str]] = {}
        query = f"SELECT category, result, verdict, COUNT(*) FROM {{}} WHERE {where} GROUP BY category, result, verdict"
        for category, result, verdict, number in self._rows(self._events, query, *values):
            results.setdefault(category, Counter())[result] += number
            verdicts.setdefault(category, Counter())[verdict or result] += number
        hint = "" if results else "No security event carries this session's id; pass it with --trace-context."
        return report | {"security_verdicts": results, "verdicts": verdicts, "security_hint": hint}

    asessions = twin(sessions)
    aruns = twin(runs)
    atimeline = twin(timeline)
    areport = twin(report)

    def _session(self, session: str, uid: int) -> Record:
        where = "FROM {} WHERE session_id = ? AND uid = ?"
        query = f"SELECT MIN(time_us), MAX(time_us), COUNT(DISTINCT run_id), COUNT(*), MAX(agent_name) {where}"
        [(first, last, turns, number, agent)] = self._rows(self._observations, query, session, uid)
        verdicts = self._rows(self._events, f"SELECT verdict, COUNT(*) {where} GROUP BY verdict", session, uid)
        return {
            "session_id": session,
            "uid": uid,
            "agent_name": agent,
            "first_seen_epoch": first / 1e6,
            "last_seen_epoch": last / 1e6,
            "turn_count": turns,
            "observability_event_count": number,
            **_security(Counter(dict(verdicts))),
        }

    def _preview(self, seq: int | None) -> str:
        for record in list(self._records(self._observations, "seq = ?", seq)):
            metrics = record["metrics"]
            return " ".join(str(metrics.get("user_input") or metrics.get("prompt") or "").split())[:_PREVIEW_CHARS]
        return ""

    def _scope(self, uid: int | None, search: str, session_id: str | None = None) -> tuple[str, list[object]]:
        clauses = ["1 = 1"]
        values: list[object] = []
        if session_id is not None:
            clauses.append("session_id = ?")
            values.append(self._masker.label(session_id))
        if uid is not None:
            clauses.append("uid = ?")
            values.append(uid)
        if search:
            # Bodies are JSON, so quotes and backslashes in the text are sought as JSON spells them.
            text = search.encode(errors="backslashreplace").decode().replace("\\", "\\\\").replace('"', '\\"')
            digests = self._masker.digests_of(search, self._source_keys())
            masked = f"SELECT seq FROM {{}}_mentions WHERE digest IN ({','.join('?' * len(digests))})"
            clauses.append(f"(LOWER(body) LIKE LOWER(?) ESCAPE '!' OR seq IN ({masked}))")
            values += ["%" + text.replace("!", "!!").replace("%", "!%").replace("_", "!_") + "%", *digests]
        return " AND ".join(clauses), values

    def _source_keys(self) -> list[bytes]:
        if not self._events.database.exists():
            return []
        with self._events.database.read() as tables:
            return source_keys(self._events, tables)

    def _records(self, journal: Journal, where: str, *values: object) -> Iterator[Record]:
        rows = self._rows(journal, f"SELECT seq, body FROM {{}} WHERE {where} ORDER BY time_us, seq", *values)
        return (parse_body(*row) for row in rows)

    def _rows(self, journal: Journal, query: str, *values: object) -> Iterator[Any]:
        if journal.database.exists():
            with journal.database.read() as tables:
                yield from tables.rows(query.replace("{}", journal.table), *values)


def _security(verdicts: Counter[str]) -> Record:
    return {"security_event_count": verdicts.total(), "verdicts": {name: n for name, n in verdicts.items() if name}}


def _totals(records: Iterator[Record]) -> Record:
    first = last = None
    runs: set[str] = set()
    hooks: Counter[str] = Counter()
    tools: Counter[str] = Counter()
    sizes: Counter[str] = Counter()
    for last in records:
        first = first or last
        metrics = last["metrics"]
        runs.add(last["metadata"]["runId"])
        hooks[last["hook"]] += 1
        if last["hook"] == "before_tool_call":
            tools[str(metrics.get("tool_name", "unknown"))] += 1
        for name in ("request_payload_bytes", "response_stream_bytes"):
            with contextlib.suppress(TypeError, ValueError):
                sizes[name] += int(metrics.get(name, 0))
    if first is None or last is None:
        raise InputError("no session with that id has been recorded")
    return {
        "session_id": first["metadata"]["sessionId"],
        "first_seen": timestamp(time_of(first)),
        "last_seen": timestamp(time_of(last)),
        "duration_seconds": (time_of(last) - time_of(first)) / 1e6,
        "turn_count": len(runs),
        "llm_calls": max(hooks["before_llm_call"], hooks["after_llm_call"]),
        "request_bytes": sizes["request_payload_bytes"],
        "response_bytes": sizes["response_stream_bytes"],
        "tool_breakdown": dict(tools.most_common()),
    }
