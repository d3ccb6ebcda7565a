"""Forwarding records from one store to another, each exactly once.

The sender's own store is its spool: it notes how far the receiver has acknowledged, and retention stops there.
The receiver leaves out what it already has, so a batch whose answer was lost can simply be sent again.
"""

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from agentsec_core.auditor.journal import Journal, entry
from agentsec_core.auditor.masking import VALUE_KEY, Masker
from agentsec_core.auditor.records import EVENTS, Record, Stream
from agentsec_core.auditor.writer import Writer
from agentsec_core.errors import StoreError
from agentsec_core.store.database import Tables
from agentsec_core.store.keys import Keys

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

MOST_RECORDS = 500
_MOST_BYTES = 512 << 10
"""A batch ends with the record that takes it past this."""


class Batch(NamedTuple):
    """The lines of the sealed records that follow `after`, up to `last`."""

    stream: Stream
    after: int
    last: int
    lines: list[bytes]


class Relay:
    def __init__(self, journals: Mapping[Stream, Journal], writers: Mapping[Stream, Writer], masker: Masker) -> None:
        self._journals, self._writers, self._keys = journals, writers, journals[EVENTS].keys
        self.label = masker.label

    def begin(self, history: bool) -> None:
        """Forward from here on, or with `history` from the oldest record. A spool that exists is kept."""
        for journal in self._journals.values():
            with journal.database.write(durable=True) as tables:
                first = tables.value(f"SELECT MIN(seq) FROM {journal.table}") if history else None
                if history or not tables.row(f"SELECT 1 FROM {journal.table}_forwarded"):
                    _keep_place(journal, tables, first - 1 if first else journal.end(tables)[0], 0)

    def end(self) -> None:
        for journal in self._journals.values():
            with journal.database.write(durable=True) as tables:
                tables.run(f"DELETE FROM {journal.table}_forwarded")

    def backlog(self) -> tuple[int, int]:
        """How many records wait, and how many could not be forwarded: deleted, edited or refused."""
        pending = lost = 0
        for journal in self._journals.values():
            with journal.database.read() as tables:
                seq, missed = _place(journal, tables)
                pending, lost = pending + max(0, journal.end(tables)[0] - seq), lost + missed
        return pending, lost

    def next_batch(self, stream: Stream, most: int = MOST_RECORDS) -> Batch | None:
        journal, lines, size = self._journals[stream], [], 0
        with journal.database.read() as tables:
            after = last = _place(journal, tables)[0]
            for link in journal.links(tables, after, most):
                last = link.seq
                if journal.chain.sealed(link):
                    lines.append(link.line())
                    if (size := size + len(lines[-1])) > _MOST_BYTES:
                        break
        return Batch(stream, after, last, lines) if last > after else None

    def acknowledge(self, batch: Batch, refused: int) -> None:
        journal = self._journals[batch.stream]
        with journal.database.write() as tables:
            seq, lost = _place(journal, tables)
            if seq == batch.after:  # Or another process has sent it too, and was quicker.
                _keep_place(journal, tables, batch.last, lost + batch.last - seq - len(batch.lines) + refused)

    def search_key(self) -> bytes:
        """With it, the receiver can search these records for a value that was masked. It opens nothing else."""
        return self._keys.secret(VALUE_KEY)

    def add_source(self, uid: int, search_key: bytes) -> None:
        journal, nonce = self._journals[EVENTS], os.urandom(12)
        sealed = nonce + _cipher(self._keys).encrypt(nonce, search_key, None)
        with journal.database.write(durable=True) as tables:
            tables.run(f"DELETE FROM {journal.table}_sources WHERE uid = ?", uid)
            tables.insert(f"{journal.table}_sources", [(uid, sealed.hex())])

    def receive(self, stream: Stream, records: Sequence[Record]) -> int:
        """Store checked records durably, and return how many of them were new."""
        return self._writers[stream].add_once([entry(record) for record in records]) if records else 0


def source_keys(events: Journal, tables: Tables) -> list[bytes]:
    """The search keys of the machines that forward here."""
    rows = list(tables.rows(f"SELECT sealed_key FROM {events.table}_sources"))
    if not rows:
        return []
    from cryptography.exceptions import InvalidTag

    cipher = _cipher(events.keys)
    try:
        return [cipher.decrypt(raw[:12], raw[12:], None) for (text,) in rows for raw in [bytes.fromhex(text)]]
    except (InvalidTag, ValueError, TypeError):
        raise StoreError(f"{events.database.name}: a machine's search key is damaged, or the secret changed") from None


def _cipher(keys: Keys) -> "ChaCha20Poly1305":
    from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

    return ChaCha20Poly1305(keys.secret("audit sources"))


def _place(journal: Journal, tables: Tables) -> tuple[int, int]:
    """A store that was made anew after enrolment has no place noted, and is forwarded whole."""
    return tables.row(f"SELECT seq, lost FROM {journal.table}_forwarded") or (0, 0)


def _keep_place(journal: Journal, tables: Tables, seq: int, lost: int) -> None:
    tables.run(f"DELETE FROM {journal.table}_forwarded")
    tables.insert(f"{journal.table}_forwarded", [(seq, lost)])
