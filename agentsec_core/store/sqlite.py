"""The default engine. Each component gets a file of its own, so that one never waits for another's lock."""

import contextlib
import itertools
import sqlite3
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from agentsec_core.errors import StoreError
from agentsec_core.store.engine import FORKS, WAIT_SECONDS, Engine, Schema, Tables
from agentsec_core.store.keys import create_once

_ROWS_AT_ONCE = 512


class _Tables(Tables):
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def _execute(self, sql: str, values: Sequence[object]) -> sqlite3.Cursor:
        return self._connection.execute(sql, values)

    def has(self, table: str) -> bool:
        return bool(self.row("SELECT 1 FROM sqlite_master WHERE name = ?", table))

    def insert(self, table: str, rows: Sequence[Sequence[object]]) -> None:
        """Add many whole rows.

        `executemany` gives up the GIL for each row, and beside a busy thread waits 5 ms each time to get it back.
        Statements whose sizes are powers of two need few steps, and few of them have to be compiled. `OR FAIL` saves
        keeping what would undo each statement alone: a failure ends the whole transaction.
        """
        done = 0
        while done < len(rows):
            count = min(_ROWS_AT_ONCE, 1 << (len(rows) - done).bit_length() - 1)
            places = ",".join([f"({','.join('?' * len(rows[0]))})"] * count)
            values = list(itertools.chain.from_iterable(rows[done : done + count]))
            self._connection.execute(f"INSERT OR FAIL INTO {table} VALUES {places}", values)
            done += count

    def damage(self) -> list[str]:
        return [problem for (problem,) in self.rows("PRAGMA integrity_check(5)") if problem != "ok"]


class File(Engine):
    def __init__(self, path: Path) -> None:
        super().__init__(str(path))
        self.path = path

    @contextlib.contextmanager
    def read(self, schema: Schema) -> Iterator[Tables]:
        with self._connection(schema, WAIT_SECONDS) as connection, _transaction(connection, "BEGIN") as tables:
            yield tables

    @contextlib.contextmanager
    def write(self, schema: Schema, durable: bool, wait: float, part: str) -> Iterator[Tables]:
        with self._connection(schema, wait) as connection:
            connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            with _transaction(connection, "BEGIN IMMEDIATE", wait) as tables:
                yield tables

    @contextlib.contextmanager
    def _connection(self, schema: Schema, wait: float) -> Iterator[sqlite3.Connection]:
        with FORKS.held_off():
            try:
                connection, identity = self._reuse() or self._open(schema, wait)
                try:
                    yield connection
                finally:
                    self._idle.append((connection, identity))
            except sqlite3.Error as error:
                raise StoreError(f"{self.path}: {error}") from error
            except OSError as error:
                raise StoreError(f"{error.filename or self.path}: {error.strerror}") from error

    def _reuse(self) -> tuple[sqlite3.Connection, int] | None:
        """An idle connection, unless the file has been removed or replaced: what it wrote would be lost."""
        for connection, identity in self._spare():
            with contextlib.suppress(OSError):
                if self.path.stat().st_ino == identity:
                    return connection, identity
            connection.close()
        return None

    def _open(self, schema: Schema, wait: float) -> tuple[sqlite3.Connection, int]:
        if not self.path.exists():
            create_once(self.path, b"")  # SQLite gives its side files the mode of this one.
        connection = sqlite3.connect(self.path, timeout=0.05, isolation_level=None, check_same_thread=False)
        try:
            # Text that is not UTF-8 can only be damage, which the component should see and be able to name.
            connection.text_factory = lambda raw: raw.decode(errors="replace")
            _patiently(connection, "PRAGMA journal_mode = WAL", wait)
            connection.execute(f"PRAGMA journal_size_limit = {16 << 20}")
            connection.execute("PRAGMA cache_size = -8192")
            schema.install(
                self.name,
                lambda: _transaction(connection, "BEGIN", wait),
                lambda: _transaction(connection, "BEGIN IMMEDIATE", wait),
            )
            return connection, self.path.stat().st_ino
        except BaseException:
            connection.close()
            raise


@contextlib.contextmanager
def _transaction(connection: sqlite3.Connection, begin: str, wait: float = WAIT_SECONDS) -> Iterator[Tables]:
    _patiently(connection, begin, wait)
    try:
        if begin == "BEGIN":
            _patiently(connection, "PRAGMA schema_version", wait)  # The first read is what fixes the view.
        yield _Tables(connection)
        connection.commit()
    except BaseException:
        connection.rollback()
        raise


def _patiently(connection: sqlite3.Connection, sql: str, wait: float) -> None:
    """Wait for a lock. Left to itself SQLite polls ever more rarely, so whoever has waited longest starves."""
    deadline = time.monotonic() + wait
    while True:
        try:
            connection.execute(sql).fetchall()
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.001)
