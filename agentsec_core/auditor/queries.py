"""Pages and counts of events, at a cost that follows the answer and not the size of the store."""

import heapq
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import orjson

from agentsec_core.auditor.journal import SCATTERED, SEGMENT, Journal, span
from agentsec_core.auditor.masking import Masker
from agentsec_core.auditor.records import IDS, KIND, Record, columns, microseconds
from agentsec_core.auditor.relay import source_keys
from agentsec_core.auditor.results import Filter, Tally
from agentsec_core.errors import StoreError
from agentsec_core.store.database import Tables

_NEVER = (1 << 63) - 1
_MOST_MERGED = 64
_FEW = 2000
_BODIES_AT_ONCE = 100
_MOST_SEGMENTS = 1 << 18
"""Two billion events. Only a forged `seq` could ask for more."""
_KIND = ", ".join(KIND)

Clause = tuple[str, Sequence[object]]


def parse_body(seq: int, body: str) -> Record:
    try:
        record: Record = orjson.loads(body)
        columns(record)  # What can be indexed has the fields that readers rely on.
        return record | {"seq": seq}
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise StoreError(f"record {seq} is damaged; run `agent-sec-cli audit verify`") from None


class Query:
    """One filter, in one transaction."""

    def __init__(self, journal: Journal, tables: Tables, masker: Masker, where: Filter) -> None:
        self._journal = journal
        self._table = journal.table
        self._tables = tables
        self._since = microseconds(where.since) if where.since else -_NEVER
        self._until = microseconds(where.until) if where.until else _NEVER
        given = {name: value for name in (*IDS, *KIND, "machine") if (value := getattr(where, name)) is not None}
        # An id that held something sensitive was stored masked, and is found by the same mask.
        given = {name: value if name == "uid" else masker.label(value) for name, value in given.items()}
        self._kind = {name: given.pop(name) for name in KIND if name in given}
        self._ids = given
        self._seqs: list[Clause] = [] if where.after is None else [("seq > ?", [where.after])]
        if where.mentions is not None:
            digests = masker.digests_of(where.mentions, source_keys(journal, tables))
            listed = f"SELECT seq FROM {self._table}_mentions WHERE digest IN ({','.join('?' * len(digests))})"
            self._seqs.append((f"seq IN ({listed})", digests))
        scattered = not self._ids.keys().isdisjoint(SCATTERED)
        self._time = _unindexed("time_us") if self._seqs or scattered else "time_us"
        self._narrow = bool(self._ids or self._seqs)

    def page(self, limit: int | None, offset: int) -> Iterator[Record]:
        """The newest first."""
        stop = _NEVER if limit is None else min(_NEVER, offset + limit)
        clauses = [self._where()]
        if self._kind and not self._narrow:
            # The index leads with the whole kind. Each kind that fits is read in order, and the orders are merged.
            kinds = [self._of_kind(tally) for tally in self.tallies()]
            clauses = kinds if len(kinds) <= _MOST_MERGED else clauses
        order = f"ORDER BY {self._time} DESC, seq DESC LIMIT ?"
        fetch = self._tables.rows if stop <= _FEW else self._tables.stream
        found = [
            fetch(f"SELECT time_us, seq FROM {self._table} WHERE {sql} {order}", *values, stop)
            for sql, values in clauses
        ]
        chosen = itertools.islice(heapq.merge(*found, reverse=True), min(offset, stop), stop)
        while seqs := [seq for _, seq in itertools.islice(chosen, _BODIES_AT_ONCE)]:
            query = f"SELECT seq, body FROM {self._table} WHERE seq IN ({','.join('?' * len(seqs))})"
            bodies = dict(self._tables.rows(query, *seqs))
            yield from (parse_body(seq, bodies.get(seq, "")) for seq in seqs)

    def tallies(self) -> list[Tally]:
        """The count of each kind. Only blocks that the time range cuts through, and the newest, are really counted."""
        counts: Counter[tuple[Any, ...]] = Counter()
        for *kind, number in self._counted(self._where()) if self._narrow else self._from_blocks():
            counts[tuple(kind)] += int(number)
        return [Tally._make((*kind, number)) for kind, number in counts.items()]

    def count_by(self, field: str) -> dict[str, int]:
        """The largest first. Events without the field count under the empty name."""
        counts: Counter[str] = Counter()
        if field in KIND:
            for tally in self.tallies():
                counts[str(getattr(tally, field))] += tally.events
        else:
            sql, values = self._where()
            query = f"SELECT {field}, COUNT(*) FROM {self._table} WHERE {sql} AND {field} IS NOT NULL GROUP BY {field}"
            counts.update(dict(self._tables.rows(query, *values)))
            counts[""] += sum(tally.events for tally in self.tallies()) - counts.total()
        return {name: number for name, number in counts.most_common() if number}

    def _from_blocks(self) -> Iterator[Any]:
        tallies, (since, until) = f"{self._table}_tallies", (self._since, self._until)
        kind, values = _all([(f"{name} = ?", [value]) for name, value in self._kind.items()])
        cut = f"""SELECT DISTINCT block FROM {tallies}
                  WHERE {kind} AND last_us >= ? AND first_us < ? AND (first_us < ? OR last_us >= ?)"""
        cut_values = (*values, since, until, since, until)
        yield from self._tables.rows(
            f"""SELECT {_KIND}, SUM(n) FROM {tallies}
                WHERE {kind} AND first_us >= ? AND last_us < ? AND block NOT IN ({cut}) GROUP BY {_KIND}""",
            *(*values, since, until, *cut_values),
        )
        spans = [span(block) for (block,) in self._tables.rows(cut, *cut_values)]
        for bounds in (*spans, (self._journal.tallied(self._tables) + 1, _NEVER)):
            yield from self._counted(self._where(("seq BETWEEN ? AND ?", bounds)))

    def _counted(self, clause: Clause) -> Iterator[Any]:
        sql, values = clause
        groups = ", ".join(map(_unindexed, KIND))
        return self._tables.rows(f"SELECT {groups}, COUNT(*) FROM {self._table} WHERE {sql} GROUP BY {groups}", *values)

    def _where(self, *more: Clause) -> Clause:
        """The filter as SQL in which one index at most can serve, since a planner without statistics picks badly."""
        seqs = [*self._seqs, *more]
        lead = None if seqs else next(iter(self._ids), None)
        equal = [
            (f"{name if name == lead else _unindexed(name)} = ?", [value])
            for name, value in (self._ids | self._kind).items()
        ]
        if lead in SCATTERED:
            first, last = (self._tables.value(f"SELECT {end}(seq) FROM {self._table}") or 0 for end in ("MIN", "MAX"))
            segments = range(first // SEGMENT, last // SEGMENT + 1)[-_MOST_SEGMENTS:]
            equal.append((f"seq / {SEGMENT} IN ({','.join(map(str, segments))})", []))
        return _all([*seqs, *equal, *self._period(_unindexed("time_us") if more else self._time)])

    def _of_kind(self, tally: Tally) -> Clause:
        return _all([*((f"{name} = ?", [getattr(tally, name)]) for name in KIND), *self._period("time_us")])

    def _period(self, time: str) -> Iterator[Clause]:
        if self._since > -_NEVER:
            yield f"{time} >= ?", [self._since]
        if self._until < _NEVER:
            yield f"{time} < ?", [self._until]


def _unindexed(column: str) -> str:
    return f"{column} + 0" if column in ("uid", "time_us") else f"{column} || ''"


def _all(clauses: list[Clause]) -> Clause:
    return " AND ".join(sql for sql, _ in clauses) or "1 = 1", [value for _, values in clauses for value in values]
