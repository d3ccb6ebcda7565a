"""Where a stream's archives are kept: in a folder, or for replicas, in the database that they share."""

import io
from fnmatch import fnmatchcase
from pathlib import Path
from typing import BinaryIO, Protocol

from agentsec_core.auditor.journal import Journal
from agentsec_core.store.database import Tables
from agentsec_core.store.keys import create_once

SIGNATURE = ".sig"
"""Added to an archive's name, it names its signed statement."""


class Shelf(Protocol):
    def names(self, pattern: str) -> list[str]:
        """Those that fit this glob after the stream's name, in order: each archive before its signature."""

    def open(self, name: str) -> BinaryIO | None: ...

    def put(self, name: str, content: bytes) -> None: ...

    def remove(self, name: str) -> None: ...


def shelf_of(journal: Journal, tables: Tables) -> Shelf:
    if journal.shared:
        return _TableShelf(tables, f"{journal.table}_archives", journal.stream.name)
    return FolderShelf(journal.database.path.parent / "archives", journal.stream.name)


class FolderShelf:
    def __init__(self, folder: Path, stream: str) -> None:
        self._folder, self._stream = folder, stream

    def names(self, pattern: str) -> list[str]:
        return sorted(path.name for path in self._folder.glob(f"{self._stream}-{pattern}"))

    def open(self, name: str) -> BinaryIO | None:
        path = self._folder / name
        return path.open("rb") if path.is_file() else None

    def put(self, name: str, content: bytes) -> None:
        create_once(self._folder / name, content)

    def remove(self, name: str) -> None:
        (self._folder / name).unlink()


class _TableShelf:
    def __init__(self, tables: Tables, table: str, stream: str) -> None:
        self._tables, self._table, self._stream = tables, table, stream

    def names(self, pattern: str) -> list[str]:
        found = self._tables.rows(f"SELECT name FROM {self._table}")
        return sorted(name for (name,) in found if fnmatchcase(name, f"{self._stream}-{pattern}"))

    def open(self, name: str) -> BinaryIO | None:
        content = self._tables.value(f"SELECT content FROM {self._table} WHERE name = ?", name)
        return None if content is None else io.BytesIO(content)

    def put(self, name: str, content: bytes) -> None:
        self._tables.run(f"INSERT INTO {self._table} VALUES (?, ?)", name, content)

    def remove(self, name: str) -> None:
        self._tables.run(f"DELETE FROM {self._table} WHERE name = ?", name)
