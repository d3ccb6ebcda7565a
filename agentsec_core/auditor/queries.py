"""Pages and counts of events, at a cost that follows the answer and not the size of the store."""

import heapq
import itertools
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from agentsec_core.auditor.journal import Journal, span
from agentsec_core.auditor.masking import Masker
from agentsec_core.auditor.records import IDS, KIND, Record, microseconds
from agentsec_core.auditor.results import Filter, Tally
from agentsec_core.errors import InputError, StoreError
from agentsec_core.store.database import Tables

_NEVER = (1 << 63) - 1
_MOST_MERGED = 64
_KIND = ", ".join(KIND)

Clause = tuple[str, Sequence[object]]


def parse_body(seq: int, body: str) -> Record:
    try:
        record: Record = json.loads(body)
        return record | {"seq": seq}
    except (ValueError, TypeError, RecursionError):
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
        self._ids: list[Clause] = [(f"{name} = ?", [value]) for name, value in given.items()]
        if where.mentions is not None:
            digests = masker.digests_of(where.mentions)
            listed = f"SELECT seq FROM {self._table}_mentions WHERE digest IN ({','.join('?' * len(digests))})"
            self._ids.insert(0, (f"seq IN ({listed})", digests))

    def page(self, limit: int | None, offset: int) -> Iterator[Record]:
        """The newest first."""
        if offset < 0 or (limit is not None and limit < 0):
            raise InputError("`limit` and `offset` must not be negative")
        stop = _NEVER if limit is None else min(_NEVER, offset + limit)
        clauses = [self._where()]
        if self._kind and not self._ids:
            # The index leads with the whole kind. Each kind that fits is read in order, and the orders are merged.
            kinds = [self._where(zip(KIND, tally, strict=False)) for tally in self.tallies()]
            clauses = kinds if len(kinds) <= _MOST_MERGED else clauses
        order = "ORDER BY time_us DESC, seq DESC LIMIT ?"
        found = [
            self._tables.rows(f"SELECT time_us, seq FROM {self._table} WHERE {sql} {order}", *values, stop)
            for sql, values in clauses
        ]
        for _, seq in itertools.islice(heapq.merge(*found, reverse=True), min(offset, stop), stop):
            yield parse_body(seq, self._tables.value(f"SELECT body FROM {self._table} WHERE seq = ?", seq))

    def tallies(self) -> list[Tally]:
        """The count of each kind. Only blocks that the time range cuts through, and the newest, are really counted."""
        counts: Counter[tuple[Any, ...]] = Counter()
        for *kind, number in self._counted(self._where()) if self._ids else self._from_blocks():
            counts[tuple(kind)] += int(number)
        return [Tally._make((*kind, number)) for kind, number in counts.items()]

    def count_by(self, field: str) -> dict[str, int]:
        """The largest first. Events without the field count under the empty name."""
        if field not in (*KIND, *IDS, "machine"):
            raise InputError(f"events can be counted by {', '.join((*KIND, *IDS, 'machine'))}")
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
            yield from self._counted(self._where(lead=("seq BETWEEN ? AND ?", bounds)))

    def _counted(self, clause: Clause) -> Iterator[Any]:
        sql, values = clause
        groups = ", ".join(map(_unindexed, KIND))
        return self._tables.rows(f"SELECT {groups}, COUNT(*) FROM {self._table} WHERE {sql} GROUP BY {groups}", *values)

    def _where(self, kind: Iterable[tuple[str, object]] | None = None, lead: Clause | None = None) -> Clause:
        """The filter as SQL in which one index at most can serve, since a planner without statistics picks badly."""
        if kind is not None:
            clauses: list[Clause] = [(f"{name} = ?", [value]) for name, value in kind]
        else:
            first, *others = [lead, *self._ids] if lead else self._ids or [("1 = 1", [])]
            rest = [(sql.partition(" ")[0], values) for sql, values in others]
            rest += [(name, [value]) for name, value in self._kind.items()]
            clauses = [first, *((f"{_unindexed(name)} = ?", values) for name, values in rest)]
        time = _unindexed("time_us") if clauses[0][0].startswith("seq ") else "time_us"
        if self._since > -_NEVER:
            clauses.append((f"{time} >= ?", [self._since]))
        if self._until < _NEVER:
            clauses.append((f"{time} < ?", [self._until]))
        return _all(clauses)


def _unindexed(column: str) -> str:
    return f"{column} + 0" if column in ("uid", "time_us") else f"{column} || ''"


def _all(clauses: list[Clause]) -> Clause:
    return " AND ".join(sql for sql, _ in clauses) or "1 = 1", [value for _, values in clauses for value in values]
