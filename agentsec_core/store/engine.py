"""What SQLite and PostgreSQL each provide, and what they have in common."""

import contextlib
import os
import threading
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from agentsec_core.errors import StoreError

Migrations = Sequence[Sequence[str]]
"""The statements that lead to version 1, those that lead from there to version 2, and so on. Only ever append."""

WAIT_SECONDS = 30.0


class Tables(ABC):
    """One transaction. Values go in `?` placeholders."""

    @abstractmethod
    def _execute(self, sql: str, values: Sequence[object]) -> Any:
        """A DB-API cursor."""

    @abstractmethod
    def insert(self, table: str, rows: Sequence[Sequence[object]]) -> None:
        """Add many whole rows."""

    @abstractmethod
    def has(self, table: str) -> bool:
        """Whether there is such a table."""

    def run(self, sql: str, *values: object) -> int:
        """Run a statement and return how many rows it changed."""
        changed: int = self._execute(sql, values).rowcount
        return changed

    def rows(self, sql: str, *values: object) -> Iterator[Any]:
        """The rows of a query. Use them before the transaction ends."""
        found: Iterator[Any] = iter(self._execute(sql, values))
        return found

    def stream(self, sql: str, *values: object) -> Iterator[Any]:
        """`rows`, for more than should be in memory at once."""
        return self.rows(sql, *values)

    def row(self, sql: str, *values: object) -> Any:
        """The first row, or None."""
        return self._execute(sql, values).fetchone()

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        row = self.row(sql, *values)
        return row[0] if row else None

    def damage(self) -> list[str]:
        """What the database finds wrong with its own pages and indexes."""
        return []


Begin = Callable[[], AbstractContextManager[Tables]]


class Schema(NamedTuple):
    component: str
    migrations: Migrations

    def install(self, place: str, read: Begin, write: Begin) -> None:
        """Bring the component's tables up to date, in one transaction."""
        with read() as tables:
            if self._version(place, tables) == len(self.migrations):
                return
        with write() as tables:
            tables.run("CREATE TABLE IF NOT EXISTS schema_versions (component TEXT PRIMARY KEY, version INTEGER)")
            for statements in self.migrations[self._version(place, tables) :]:
                for statement in statements:
                    tables.run(statement)
            tables.run("DELETE FROM schema_versions WHERE component = ?", self.component)
            tables.insert("schema_versions", [(self.component, len(self.migrations))])

    def _version(self, place: str, tables: Tables) -> int:
        if not tables.has("schema_versions"):
            return 0
        version = tables.value("SELECT version FROM schema_versions WHERE component = ?", self.component) or 0
        if not isinstance(version, int) or version > len(self.migrations):
            raise StoreError(
                f"{place}: its schema version is {version!r} and this agent-sec knows {len(self.migrations)}; "
                "upgrade agent-sec"
            )
        return version


class Engine(ABC):
    """Hands out transactions, and keeps connections for the next. Its failures are all `StoreError`s."""

    def __init__(self, name: str) -> None:
        self.name = name
        """Safe to print."""
        self._idle: list[tuple[Any, Any]] = []
        """Connections, each with what the engine has noted about it."""
        weakref.finalize(self, _close_all, self._idle)
        with FORKS.gate:
            FORKS.engines.add(self)

    @abstractmethod
    def read(self, schema: Schema) -> AbstractContextManager[Tables]: ...

    @abstractmethod
    def write(self, schema: Schema, durable: bool, wait: float, part: str) -> AbstractContextManager[Tables]: ...

    def close(self) -> None:
        _close_all(self._idle)

    def _spare(self) -> Iterator[tuple[Any, Any]]:
        """Takes idle connections, one at a time."""
        while True:
            try:
                spare = self._idle.pop()
            except IndexError:
                return
            yield spare


def _close_all(idle: list[tuple[Any, Any]]) -> None:
    with contextlib.suppress(IndexError):
        while True:
            idle.pop()[0].close()


class _Forks:
    """Lets no connection cross a fork: the child would believe that it holds its parent's locks, or its socket."""

    def __init__(self) -> None:
        self.gate = threading.Condition()
        self.engines: weakref.WeakSet[Engine] = weakref.WeakSet()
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
        for engine in self.engines:
            engine.close()

    def in_parent(self) -> None:
        self._forking = False
        self.gate.notify_all()
        self.gate.release()

    def in_child(self) -> None:
        self._forking = False
        self._users = [thread for thread in self._users if thread == threading.get_ident()]
        self.gate = threading.Condition()


FORKS = _Forks()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=FORKS.before, after_in_parent=FORKS.in_parent, after_in_child=FORKS.in_child)
