"""The one seam to the database. A component brings its schema and gets transactions.

    notes = Database(data_dir() / "notes.db", "notes", [["CREATE TABLE notes (id TEXT PRIMARY KEY, body TEXT)"]])
    with notes.write() as tables:
        tables.run("INSERT INTO notes VALUES (?, ?)", "n1", "text")
    with notes.read() as tables:
        body = tables.value("SELECT body FROM notes WHERE id = ?", "n1")

Only this module knows that the database is SQLite. Components keep to SQL that PostgreSQL also takes, and name
their tables after themselves, so that all of them can share one server. Each gets a file of its own, so that one
never waits for another's lock.
"""

import contextlib
import itertools
import os
import sqlite3
import threading
import time
import weakref
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from agentsec_core.errors import StoreError
from agentsec_core.store.keys import create_once

Migrations = Sequence[Sequence[str]]
"""The statements that lead to version 1, those that lead from there to version 2, and so on. Only ever append."""

ROW_NUMBER = "INTEGER PRIMARY KEY"
"""The type of a 64-bit key that the component assigns and by which rows are stored."""

WAIT_SECONDS = 30.0
_ROWS_AT_ONCE = 512


class Tables:
    """One transaction. Values go in `?` placeholders."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def run(self, sql: str, *values: object) -> int:
        """Run a statement and return how many rows it changed."""
        return self._connection.execute(sql, values).rowcount

    def rows(self, sql: str, *values: object) -> Iterator[Any]:
        """The rows of a query, fetched as they are used. Use them before the transaction ends."""
        return self._connection.execute(sql, values)

    def row(self, sql: str, *values: object) -> Any:
        """The first row, or None."""
        return self._connection.execute(sql, values).fetchone()

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        row = self.row(sql, *values)
        return row[0] if row else None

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
        """What the database finds wrong with its own pages and indexes."""
        return [problem for (problem,) in self.rows("PRAGMA integrity_check(5)") if problem != "ok"]


class Database:
    """One component's tables, for any number of threads and processes. Nothing is opened until it is used."""

    def __init__(self, path: Path, component: str, migrations: Migrations) -> None:
        self.path = path
        self._component = component
        self._migrations = migrations
        self._idle: list[tuple[sqlite3.Connection, int]] = []
        weakref.finalize(self, _close_all, self._idle)
        with _FORKS.gate:
            _FORKS.databases.add(self)

    def exists(self) -> bool:
        """Whether anything was ever written. Ask first where reading should not create the database."""
        return self.path.exists()

    @contextlib.contextmanager
    def read(self) -> Iterator[Tables]:
        """One consistent view, which neither waits for writers nor holds them up."""
        with self._connection(WAIT_SECONDS) as connection, _transaction(connection, "BEGIN") as tables:
            yield tables

    @contextlib.contextmanager
    def write(self, *, durable: bool = False, wait: float = WAIT_SECONDS) -> Iterator[Tables]:
        """The component's only writer until the block ends: committed then, or rolled back if it raises.

        A commit survives the death of the process. A `durable` one also survives a power cut, for one `fsync`.
        """
        with self._connection(wait) as connection:
            connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            with _transaction(connection, "BEGIN IMMEDIATE", wait) as tables:
                yield tables

    def close(self) -> None:
        """Close the connections that are not in use. The next use opens one again."""
        _close_all(self._idle)

    @contextlib.contextmanager
    def _connection(self, wait: float) -> Iterator[sqlite3.Connection]:
        with _FORKS.held_off():
            try:
                connection, identity = self._reuse() or self._open(wait)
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
        with contextlib.suppress(IndexError):
            while True:
                connection, identity = self._idle.pop()
                with contextlib.suppress(OSError):
                    if self.path.stat().st_ino == identity:
                        return connection, identity
                connection.close()
        return None

    def _open(self, wait: float) -> tuple[sqlite3.Connection, int]:
        if not self.path.exists():
            create_once(self.path, b"")  # SQLite gives its side files the mode of this one.
        connection = sqlite3.connect(self.path, timeout=0.05, isolation_level=None, check_same_thread=False)
        try:
            # Text that is not UTF-8 can only be damage, which the component should see and be able to name.
            connection.text_factory = lambda raw: raw.decode(errors="replace")
            _patiently(connection, "PRAGMA journal_mode = WAL", wait)
            connection.execute(f"PRAGMA journal_size_limit = {16 << 20}")
            connection.execute("PRAGMA cache_size = -8192")
            self._migrate(connection, wait)
            return connection, self.path.stat().st_ino
        except BaseException:
            connection.close()
            raise

    def _migrate(self, connection: sqlite3.Connection, wait: float) -> None:
        with _transaction(connection, "BEGIN", wait) as tables:
            if self._version(tables) == len(self._migrations):
                return
        with _transaction(connection, "BEGIN IMMEDIATE", wait) as tables:
            tables.run("CREATE TABLE IF NOT EXISTS schema_versions (component TEXT PRIMARY KEY, version INTEGER)")
            for statements in self._migrations[self._version(tables) :]:
                for statement in statements:
                    tables.run(statement)
            tables.run("DELETE FROM schema_versions WHERE component = ?", self._component)
            tables.insert("schema_versions", [(self._component, len(self._migrations))])

    def _version(self, tables: Tables) -> int:
        if not tables.row("SELECT 1 FROM sqlite_master WHERE name = 'schema_versions'"):
            return 0
        version = tables.value("SELECT version FROM schema_versions WHERE component = ?", self._component) or 0
        if not isinstance(version, int) or version > len(self._migrations):
            raise StoreError(
                f"{self.path}: its schema version is {version!r} and this agent-sec knows {len(self._migrations)}; "
                "upgrade agent-sec"
            )
        return version


@contextlib.contextmanager
def _transaction(connection: sqlite3.Connection, begin: str, wait: float = WAIT_SECONDS) -> Iterator[Tables]:
    _patiently(connection, begin, wait)
    try:
        if begin == "BEGIN":
            _patiently(connection, "PRAGMA schema_version", wait)  # The first read is what fixes the view.
        yield Tables(connection)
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


def _close_all(idle: list[tuple[sqlite3.Connection, int]]) -> None:
    with contextlib.suppress(IndexError):
        while True:
            idle.pop()[0].close()


class _Forks:
    """Lets no connection cross a fork. SQLite in the child would believe that it holds its parent's locks."""

    def __init__(self) -> None:
        self.gate = threading.Condition()
        self.databases: weakref.WeakSet[Database] = weakref.WeakSet()
        self._users: list[int] = []
        self._forking = False

    @contextlib.contextmanager
    def held_off(self) -> Iterator[None]:
        thread = threading.get_ident()
        with self.gate:
            while self._forking and thread not in self._users:
                self.gate.wait()
            self._users.append(thread)
        try:
            yield
        finally:
            with self.gate:
                self._users.remove(thread)
                self.gate.notify_all()

    def before(self) -> None:
        self.gate.acquire()
        self._forking = True
        self.gate.wait_for(lambda: set(self._users) <= {threading.get_ident()}, WAIT_SECONDS)
        for database in self.databases:
            database.close()

    def in_parent(self) -> None:
        self._forking = False
        self.gate.notify_all()
        self.gate.release()

    def in_child(self) -> None:
        self._forking = False
        self._users = [thread for thread in self._users if thread == threading.get_ident()]
        self.gate = threading.Condition()


_FORKS = _Forks()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_FORKS.before, after_in_parent=_FORKS.in_parent, after_in_child=_FORKS.in_child)
