"""Moves expired records from the start of a chain into signed archives, and lets old archives go."""

import gzip
import json
from collections.abc import Iterator

from blake3 import blake3

from agentsec_core.auditor.chain import Link, origin
from agentsec_core.auditor.faults import Walk
from agentsec_core.auditor.journal import BLOCK, Journal
from agentsec_core.auditor.records import DAY, Record, recorded_at
from agentsec_core.auditor.shelves import SIGNATURE, shelf_of
from agentsec_core.store.database import WAIT_SECONDS, Tables

_MOST_RECORDS = 2 * BLOCK
_MOST_BYTES = 8 << 20
"""One step is small, since a short-lived command may be the one to take it."""
_NUMBER = "[0-9]" * 12


def archive_name(journal: Journal, statement: Record) -> str:
    return f"{journal.stream.name}-{statement['first']:012}-{statement['seq']:012}.jsonl.gz"


def prune_some(journal: Journal, now: int, wait: float = WAIT_SECONDS) -> int:
    """Take one step of retention, and return how many records it removed. 0 means that the work is done."""
    with journal.database.write(durable=True, wait=wait) as tables:
        removed = _prune(journal, tables, now)
        if removed:
            return removed
        _let_archives_go(journal, tables, now)
    journal.checkpoint()
    with journal.database.write(wait=wait) as tables:
        _remove_expired(journal, tables)
        if head := journal.chain.read_head(tables):
            journal.chain.write_head(tables, head._replace(tended=now))
    return 0


def _prune(journal: Journal, tables: Tables, now: int) -> int:
    base = _latest(journal, tables, "pruned") or {"seq": 0, "hash": origin(journal.stream).hex()}
    links = list(_expired(journal, tables, base["seq"], now - int(journal.days * DAY)))
    while links and not journal.chain.sealed(links[-1]):
        links.pop()
    if not links:
        return 0
    # Pruning must not launder: what was wrong with these records goes into the signed statement.
    walk = Walk(journal.chain.sealed, base["seq"], bytes.fromhex(base["hash"]))
    for link in links:
        if walk.step(link):
            walk.read(link.seq, json.loads(link.body))
    last, table = links[-1], journal.table
    about: Record = {"first": base["seq"] + 1, "previous": base["hash"], "faults": walk.faults, "archive": ""}
    content = b""
    if journal.settings.archive_days:
        content = gzip.compress(b"".join(link.line() for link in links), compresslevel=3, mtime=0)
        about["archive"] = blake3(content).hexdigest()
    tables.run(f"DELETE FROM {table}_checkpoints WHERE kind = 'pruned' AND seq > ?", base["seq"])
    statement = journal.sign(tables, "pruned", last.seq, last.hash.hex(), **about, pruned_us=now)
    if content:
        shelf, name = shelf_of(journal, tables), archive_name(journal, statement)
        # An archive is never without its signature, so that one that is must have been planted.
        for stale in shelf.names(f"{about['first']:012}-{_NUMBER}.jsonl.gz*"):  # Left by a step that was cut short.
            shelf.remove(stale)
        shelf.put(name + SIGNATURE, json.dumps(statement).encode() + b"\n")
        shelf.put(name, content)
    tables.run(f"DELETE FROM {table} WHERE seq <= ?", last.seq)
    tables.run(f"DELETE FROM {table}_mentions WHERE seq <= ?", last.seq)
    tables.run(f"DELETE FROM {table}_checkpoints WHERE kind = 'checkpoint' AND seq <= ?", last.seq)
    block, tallied = (last.seq - 1) // BLOCK, journal.tallied(tables)
    tables.run(f"DELETE FROM {table}_tallies WHERE block <= ?", block)
    if tallied >= last.seq:
        journal.tally(tables, block)
    return len(links)


def _expired(journal: Journal, tables: Tables, after: int, cutoff: int) -> Iterator[Link]:
    """The oldest records, up to the first whose sealed time says that it must be kept, or that is yet to be sent."""
    size, forwarded = 0, tables.value(f"SELECT seq FROM {journal.table}_forwarded")
    for link in journal.links(tables, after, _MOST_RECORDS):
        sealed = journal.chain.sealed(link)
        if sealed and recorded_at(json.loads(link.body)) >= cutoff:
            return
        if forwarded is not None and link.seq > forwarded:
            return
        yield link
        size += len(link.body)
        if sealed and size > _MOST_BYTES:
            return


def _latest(journal: Journal, tables: Tables, kind: str) -> Record | None:
    query = f"SELECT seq FROM {journal.table}_checkpoints WHERE kind = ? ORDER BY seq DESC"
    return next(filter(None, (journal.statement(tables, kind, seq) for (seq,) in list(tables.rows(query, kind)))), None)


def _let_archives_go(journal: Journal, tables: Tables, now: int) -> None:
    """Sign that the archives up to some record have `expired`. With `archive_days` 0, those written earlier stay."""
    table, days, last = journal.table, journal.settings.archive_days, None
    done = (_latest(journal, tables, "expired") or {"seq": 0})["seq"]
    query = f"SELECT seq FROM {table}_checkpoints WHERE kind = 'pruned' AND seq > ? ORDER BY seq"
    for (seq,) in list(tables.rows(query, done)):
        statement = journal.statement(tables, "pruned", seq)
        if not statement or (statement["archive"] and not days):
            break
        if statement["pruned_us"] > now - (days or journal.days) * DAY:
            break
        last = statement
    if last:
        journal.sign(tables, "expired", last["seq"], last["hash"])
        tables.run(f"DELETE FROM {table}_checkpoints WHERE kind <> 'checkpoint' AND seq < ?", last["seq"])


def _remove_expired(journal: Journal, tables: Tables) -> None:
    """Delete the files of expired archives, once the statement that allows it is safely stored."""
    expired, shelf = _latest(journal, tables, "expired"), shelf_of(journal, tables)
    for name in shelf.names(f"{_NUMBER}-{_NUMBER}.jsonl.gz*"):
        if expired and int(name.partition(".")[0][-12:]) <= expired["seq"]:
            shelf.remove(name)
