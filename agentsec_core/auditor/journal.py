"""One stream in the store: its tables, and how records are added to them."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from agentsec_core.auditor import checkpoints
from agentsec_core.auditor.chain import Chain, Head, Link, SharedChain, origin, parse_row
from agentsec_core.auditor.mirror import Mirror
from agentsec_core.auditor.records import COLUMNS, DAY, EVENTS, IDS, KIND, Record, Stream, columns, mentions
from agentsec_core.errors import StoreError
from agentsec_core.settings.audit import AuditSettings
from agentsec_core.store.database import ROW_NUMBER, WAIT_SECONDS, Database, Migrations, Tables
from agentsec_core.store.keys import Keys

BLOCK = 2048
"""Each full block of this many records gets a signed checkpoint, and a tally that spares queries counting it."""

SEGMENT = 8192
SCATTERED = ("tool_call_id", "call_id")
"""These ids are random, and new with nearly every record. In a plain index each would cost a page of its own to write,
so they are indexed within segments of the chain, and a search looks into each segment."""

_CATCH_UP = 4 * BLOCK
_IDS_AT_ONCE = 500
_UID, _ID = COLUMNS.index("uid"), COLUMNS.index("event_id")
_KIND = ", ".join(KIND)
_KIND_COLUMNS = "event_type TEXT, category TEXT, result TEXT, verdict TEXT, agent_name TEXT, uid BIGINT"


def migrations(table: str) -> Migrations:
    return [
        [
            f"""CREATE TABLE {table} (seq {ROW_NUMBER}, time_us BIGINT, {_KIND_COLUMNS},
                {", ".join(f"{name} TEXT" for name in IDS)}, machine TEXT, hash TEXT, seal TEXT, body TEXT)""",
            f"CREATE INDEX {table}_time ON {table} (time_us)",
            f"CREATE INDEX {table}_kind ON {table} ({_KIND}, time_us)",
            *(
                f"CREATE INDEX {table}_{name} ON {table} ({segment}{name}, time_us) WHERE {name} IS NOT NULL"
                for name in IDS
                for segment in [f"(seq / {SEGMENT}), " if name in SCATTERED else ""]
            ),
            f"CREATE TABLE {table}_mentions (seq BIGINT, digest TEXT, PRIMARY KEY (seq, digest))",
            f"CREATE INDEX {table}_digest ON {table}_mentions (digest, seq)",
            f"CREATE TABLE {table}_tallies (block BIGINT, {_KIND_COLUMNS}, n BIGINT, first_us BIGINT, last_us BIGINT)",
            f"CREATE INDEX {table}_block ON {table}_tallies (block)",
            f"CREATE TABLE {table}_checkpoints (kind TEXT, seq BIGINT, body TEXT, PRIMARY KEY (kind, seq))",
            f"""CREATE TABLE {table}_outbox (exporter TEXT, first_seq BIGINT, last_seq BIGINT,
                PRIMARY KEY (exporter, first_seq))""",
            f"""CREATE TABLE {table}_exports (exporter TEXT PRIMARY KEY, sent BIGINT, dropped BIGINT,
                busy_until BIGINT, error TEXT)""",
        ],
        [
            f"CREATE INDEX {table}_machine ON {table} (machine, time_us)",
            f"CREATE TABLE {table}_head (id INTEGER PRIMARY KEY, body TEXT)",
            f"CREATE TABLE {table}_archives (name TEXT PRIMARY KEY, content BLOB)",
            f"CREATE TABLE {table}_forwarded (seq BIGINT, lost BIGINT)",
            f"CREATE TABLE {table}_sources (uid BIGINT PRIMARY KEY, sealed_key TEXT)",
        ],
    ]


class Entry(NamedTuple):
    """A masked record, ready to be stored."""

    columns: tuple[Any, ...]
    body: bytes


def entry(record: Record, time_us: int | None = None) -> Entry:
    return Entry(columns(record, time_us), orjson.dumps(record))


class Journal:
    """The database, head, JSONL copy and archives of one stream.

    `append` alone decides what is stored. All else is done by `tend`, in a later transaction, from what the database
    then holds; so whoever writes next finishes the chores of a writer that was killed.
    """

    def __init__(self, folder: Path, stream: Stream, keys: Keys, settings: AuditSettings) -> None:
        self.stream = stream
        self.table = stream.table
        self.keys = keys
        self.settings = settings
        self.days = settings.event_days if stream is EVENTS else settings.observability_days
        self.database = Database(folder / f"{stream.name}.db", stream.table, migrations(stream.table))
        self.shared = self.database.shared
        self.chain = SharedChain(stream, keys, self.database.name) if self.shared else Chain(stream, keys)
        self.copies = settings.jsonl and not self.shared
        """Whether there is a JSONL copy. No replica sees the whole stream go by."""
        self._tended = 0
        limit = int((settings.jsonl_megabytes or stream.rotate_megabytes) * (1 << 20))
        self.mirror = Mirror(folder / f"{stream.name}.jsonl", max(1, limit), stream.rotated_files)

    def append(
        self,
        entries: Sequence[Entry],
        notice: Callable[[str], Entry],
        exporters: Sequence[str] = (),
        wait: float = WAIT_SECONDS,
        again: bool = False,
    ) -> list[Link]:
        """Store the entries durably, or raise. `notice` makes the record of a break in the evidence.

        `again` leaves out those that are stored already: a commit can succeed, and the news of it be lost.
        """
        with self.database.write(durable=True, wait=wait) as tables:
            if again and not (entries := self._unstored(tables, entries)):
                return []
            seq, previous = self.end(tables)
            head = self.chain.read_head(tables)
            if head is None:
                self.keys.reload()
                head = self.chain.read_head(tables)
            if head is None and seq:
                entries = [notice(f"{self.headless}, so the tail may have been cut"), *entries]
            elif head is None:
                head = Head(0, previous.hex(), tended=time.time_ns() // 1000)
                self.chain.write_head(tables, head)
            elif head.seq >= seq:
                # Carry on from where the chain really ended: a cut tail stays a gap, and is not written over.
                seq, previous = head.seq, bytes.fromhex(head.hash)
            links = self.chain.extend(seq, previous, [body for _, body in entries])
            rows = [
                (number, *values, hash_.hex(), seal.hex(), body.decode())
                for (number, hash_, seal, body), (values, _) in zip(links, entries, strict=True)
            ]
            mentioned = [(it.seq, digest) for it in links if b"#" in it.body for digest in mentions(it.body.decode())]
            tables.run(f"DELETE FROM {self.table}_mentions WHERE seq > ?", seq)
            tables.insert(self.table, rows)
            tables.insert(f"{self.table}_mentions", mentioned)
            for exporter in exporters:
                tables.run(
                    f"INSERT INTO {self.table}_outbox VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                    *(exporter, seq + 1, links[-1].seq),
                )
            if self.shared:
                self._tended = head.tended if head else 0
                self.chain.write_head(tables, Head(links[-1].seq, links[-1].hash.hex(), tended=self._tended))
        return links

    @property
    def headless(self) -> str:
        if self.shared:
            return "the head is missing or forged, or a replica saw another history"
        return "the head file is missing or forged"

    def tend(self, links: Sequence[Link], wait: float = WAIT_SECONDS) -> None:
        """The chores after `append`: move the head, copy to JSONL, close full blocks, and once a day, prune."""
        last, now = links[-1], time.time_ns() // 1000
        failure = None
        if self.shared:  # The head moved with the records. The lock is everyone's, and is taken only if there is work.
            if (links[0].seq - 1) // BLOCK < last.seq // BLOCK:
                with self.database.write(wait=wait) as tables:
                    self._close_blocks(tables, last.seq)
            try:
                self.chain.keep_on_disk(Head(last.seq, last.hash.hex()))
            except OSError as error:
                failure = StoreError(f"{self.chain.head_path}: {error.strerror}")
        else:
            with self.database.write(wait=wait) as tables:
                head = self.chain.read_head(tables) or Head(0, "")
                self._tended = head.tended
                if last.seq > head.seq:
                    head = head._replace(seq=last.seq, hash=last.hash.hex())
                    self.chain.write_head(tables, head)
                try:
                    if self.copies:
                        self._copy(tables, head, links)
                except OSError as error:  # The other chores matter more than the copy.
                    failure = StoreError(f"{self.mirror.path}: {error.strerror}")
                self._close_blocks(tables, last.seq)
        if abs(now - self._tended) > DAY * min(1, self.days):
            from agentsec_core.auditor.retention import prune_some

            prune_some(self, now, wait)
        if failure:
            raise failure

    def checkpoint(self) -> Record | None:
        """Sign the end of the chain, as the head knows it. None if nothing has been recorded."""
        if not self.database.exists():
            return None
        with self.database.write(durable=True) as tables:
            head = self.chain.read_head(tables)
            ends = [(head.seq, head.hash)] if head else []
            last = self.links(tables, self.end(tables)[0] - 1, 1)
            ends += [(link.seq, link.hash.hex()) for link in last if self.chain.sealed(link)]
            seq, hash_ = max(ends, default=(0, ""), key=lambda end: end[0])
            return self.sign(tables, "checkpoint", seq, hash_) if seq else None

    def status(self) -> Record:
        from agentsec_core.auditor.shelves import shelf_of

        first = last = None
        archives = 0
        if self.database.exists():
            with self.database.read() as tables:
                first, last = (tables.value(f"SELECT {end}(seq) FROM {self.table}") for end in ("MIN", "MAX"))
                archives = len(shelf_of(self, tables).names("*.jsonl.gz"))
        return {
            "name": self.stream.name,
            "first": first,
            "last": last,
            "retention_days": self.days,
            "archives": archives,
        }

    def end(self, tables: Tables) -> tuple[int, bytes]:
        """The number and hash of the last record that the database knows of."""
        row = tables.row(f"SELECT seq, hash, seal, '' FROM {self.table} ORDER BY seq DESC LIMIT 1")
        if row:
            return row[0], parse_row(*row).hash
        pruned = tables.value(f"SELECT MAX(seq) FROM {self.table}_checkpoints WHERE kind = 'pruned'")
        if pruned and (statement := self.statement(tables, "pruned", pruned)):
            return statement["seq"], bytes.fromhex(statement["hash"])
        return 0, origin(self.stream)

    def links(self, tables: Tables, after: int, limit: int) -> Iterator[Link]:
        query = f"SELECT seq, hash, seal, body FROM {self.table} WHERE seq > ? ORDER BY seq LIMIT ?"
        return (parse_row(*row) for row in tables.rows(query, after, limit))

    def statement(self, tables: Tables, kind: str, seq: int) -> Record | None:
        """A stored checkpoint, if it is authentic."""
        body = tables.value(f"SELECT body FROM {self.table}_checkpoints WHERE kind = ? AND seq = ?", kind, seq)
        return checkpoints.authentic(body, self.stream, checkpoints.own_key(self.keys))

    def sign(self, tables: Tables, kind: str, seq: int, hash_: str, **more: object) -> Record:
        """Make and keep a checkpoint."""
        statement = checkpoints.sign(self.keys, self.stream, kind, seq, hash_, **more)
        tables.run(
            f"INSERT INTO {self.table}_checkpoints VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
            *(kind, seq, json.dumps(statement)),
        )
        return statement

    def counting(self) -> str:
        """The query for one block's tallies. Its values are the block's number, its first `seq` and its last."""
        return f"""SELECT CAST(? AS BIGINT), {_KIND}, COUNT(*), MIN(time_us), MAX(time_us) FROM {self.table}
                   WHERE seq BETWEEN ? AND ? GROUP BY {_KIND}"""

    def tally(self, tables: Tables, block: int) -> None:
        tables.run(f"INSERT INTO {self.table}_tallies {self.counting()}", block, *span(block))

    def tallied(self, tables: Tables) -> int:
        """The last `seq` that the tallies cover."""
        block = tables.value(f"SELECT MAX(block) FROM {self.table}_tallies")
        return 0 if block is None else span(block)[1]

    def _unstored(self, tables: Tables, entries: Sequence[Entry]) -> list[Entry]:
        """An id counts within its `uid`, so that one machine cannot use up the ids of another."""
        new = {(it.columns[_ID], it.columns[_UID]): it for it in entries}
        ids = [name for name, _ in new]
        for start in range(0, len(ids), _IDS_AT_ONCE):
            some = ids[start : start + _IDS_AT_ONCE]
            query = f"SELECT event_id, uid FROM {self.table} WHERE event_id IN ({','.join('?' * len(some))})"
            for row in tables.rows(query, *some):
                new.pop(row, None)
        return list(new.values())

    def _close_blocks(self, tables: Tables, end: int) -> None:
        done = self.tallied(tables)
        while first := tables.value(f"SELECT MIN(seq) FROM {self.table} WHERE seq > ?", done):
            block = (first - 1) // BLOCK
            done = span(block)[1]
            if done > end:
                break
            self.tally(tables, block)
            for link in self.links(tables, done - 1, 1):
                if self.chain.sealed(link):
                    self.sign(tables, "checkpoint", link.seq, link.hash.hex())

    def _copy(self, tables: Tables, head: Head, links: Sequence[Link]) -> None:
        copied = self.mirror.resume()
        if copied is None or copied > self.end(tables)[0]:
            copied = head.copy_ends
        if copied + 1 != links[0].seq:
            links = list(self.links(tables, copied, max(_CATCH_UP, 2 * len(links))))
        if not links:
            return
        if self.mirror.make_room():
            head = head._replace(copy_starts=links[0].seq)
            self.chain.write_head(tables, head)
        self.mirror.append([link.line() for link in links])
        self.chain.write_head(tables, head._replace(copy_ends=links[-1].seq))


def span(block: int) -> tuple[int, int]:
    """The first and last `seq` of a block."""
    return block * BLOCK + 1, (block + 1) * BLOCK
