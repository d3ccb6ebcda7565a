"""The ledger's own record, outside every skill: where each chain ends, its manifests, and the public keys."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from blake3 import blake3

from agentsec_core.ledger.manifest import Manifest
from agentsec_core.store.database import Database, Tables

_MIGRATIONS = [
    [
        """CREATE TABLE ledger_heads (skill TEXT PRIMARY KEY, path TEXT NOT NULL, number INTEGER NOT NULL,
           target TEXT, managed INTEGER NOT NULL, mirrored INTEGER NOT NULL, settled INTEGER NOT NULL)""",
        """CREATE TABLE ledger_versions (skill TEXT, number INTEGER, content TEXT NOT NULL, refused INTEGER NOT NULL,
           manifest TEXT NOT NULL, PRIMARY KEY (skill, number))""",
        "CREATE INDEX ledger_versions_content ON ledger_versions (content)",
        "CREATE TABLE ledger_keys (number INTEGER PRIMARY KEY, fingerprint TEXT NOT NULL, public TEXT NOT NULL)",
    ]
]


class Head(NamedTuple):
    """Where a skill's chain ends."""

    number: int
    target: str | None
    """What its `activation.json` names."""
    managed: bool
    """Whether somebody asked for it to be scanned, as against its having been scanned when it was loaded."""
    mirrored: bool
    """Whether its `.skill-meta` holds a copy of the history."""
    settled: bool
    """False from the commit of a change until that copy has caught up."""
    text: str
    """The newest manifest, not yet verified."""


class Key(NamedTuple):
    number: int
    fingerprint: str
    public: str


def skill_key(path: str) -> str:
    return blake3(os.fsencode(path)).hexdigest(16)


class Heads:
    """Reading creates nothing. Each write is one transaction."""

    def __init__(self, folder: Path) -> None:
        self._database = Database(folder / "ledger.db", "ledger", _MIGRATIONS)
        self._lock = Database(folder / "lock.db", "ledger-lock", [[]])

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Keep out other writers, across several commits. The system frees the lock of a process that dies."""
        with self._lock.write():
            yield

    def head(self, path: str) -> Head | None:
        for number, target, managed, mirrored, settled, text in self._rows(
            """SELECT h.number, target, managed, mirrored, settled, manifest FROM ledger_heads h
               LEFT JOIN ledger_versions v ON v.skill = h.skill AND v.number = h.number WHERE h.skill = ?""",
            skill_key(path),
        ):
            return Head(number, target, bool(managed), bool(mirrored), bool(settled), text or "")
        return None

    def manifests(self, path: str) -> dict[int, str]:
        """By number, not yet verified."""
        return dict(self._rows("SELECT number, manifest FROM ledger_versions WHERE skill = ?", skill_key(path)))

    def managed(self) -> list[str]:
        return [json.loads(path) for (path,) in self._rows("SELECT path FROM ledger_heads WHERE managed = 1")]

    def path_of(self, key: str) -> str | None:
        rows = self._rows("SELECT path FROM ledger_heads WHERE skill = ?", key)
        return json.loads(rows[0][0]) if rows else None

    def refused(self, content: str) -> bool:
        """Whether a person or a review refused these files in the newest version that has them, in any folder."""
        rows = self._rows("SELECT skill, refused FROM ledger_versions WHERE content = ? ORDER BY number", content)
        return any(dict(rows).values())

    def keys(self) -> list[Key]:
        """The oldest first."""
        return [Key(*row) for row in self._rows("SELECT number, fingerprint, public FROM ledger_keys ORDER BY number")]

    def add_key(self, key: Key) -> None:
        with self._database.write(durable=True) as tables:
            tables.insert("ledger_keys", [key])

    def commit(self, path: str, head: Head, manifest: Manifest, refused: bool) -> None:
        """Add the newest version, or replace it, and move the head there."""
        with self._database.write(durable=True) as tables:
            tables.run("DELETE FROM ledger_versions WHERE skill = ? AND number = ?", skill_key(path), head.number)
            row = (skill_key(path), head.number, manifest.listing.content, int(refused), manifest.text)
            tables.insert("ledger_versions", [row])
            _put(tables, path, head)

    def put(self, path: str, head: Head) -> None:
        """Change a head's flags."""
        with self._database.write() as tables:
            _put(tables, path, head)

    def close(self) -> None:
        self._database.close()
        self._lock.close()

    def _rows(self, sql: str, *values: object) -> list[Any]:
        if not self._database.exists():
            return []
        with self._database.read() as tables:
            return list(tables.rows(sql, *values))


def _put(tables: Tables, path: str, head: Head) -> None:
    flags = map(int, (head.managed, head.mirrored, head.settled))
    tables.run("DELETE FROM ledger_heads WHERE skill = ?", skill_key(path))
    tables.insert("ledger_heads", [(skill_key(path), json.dumps(path), head.number, head.target, *flags)])
