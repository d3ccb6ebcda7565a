"""The engine that replicas share.

No message from here holds the URL or a stored value, and no error is chained to the driver's, which may quote both.
"""

import contextlib
import functools
import itertools
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from blake3 import blake3

from agentsec_core.errors import ConfigError, StoreError
from agentsec_core.store.engine import FORKS, WAIT_SECONDS, Engine, Schema, Tables
from agentsec_core.store.keys import URL_VARIABLE, Keys

try:
    import psycopg
    from psycopg.adapt import Loader
    from psycopg.conninfo import conninfo_to_dict
except ImportError:
    raise ConfigError(f"{URL_VARIABLE} needs the `postgres` extra: pip install '.[postgres]' in agent-sec") from None

MOST_CONNECTIONS = 16
"""For each process, whatever its components."""
_DEFAULTS = {
    "fallback_application_name": "agent-sec",
    "connect_timeout": 5,
    # A server that vanishes without a word is given up after about 15 s.
    "keepalives_idle": 5,
    "keepalives_interval": 3,
    "keepalives_count": 3,
    "tcp_user_timeout": 15_000,
}
_FROZEN_SECONDS = 20
"""A writer that says nothing for this long loses its lock, so that one frozen replica cannot stop the others."""
_READ = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SELECT 1"  # The first query is what fixes the view.
_WIDER = {"INTEGER": "BIGINT", "REAL": "DOUBLE PRECISION", "BLOB": "BYTEA"}
_KEY_CHECK = Schema("store_keys", [["CREATE TABLE store_keys (name TEXT PRIMARY KEY, fingerprint TEXT NOT NULL)"]])
_CURSORS = itertools.count()

Connection = psycopg.Connection[Any]


@functools.lru_cache(maxsize=512)
def _translated(sql: str) -> str:
    """Numbered placeholders, and column types as wide as SQLite's."""
    if sql.startswith(("CREATE TABLE", "ALTER TABLE")):
        sql = re.sub(rf"\b({'|'.join(_WIDER)})\b", lambda found: _WIDER[found[0]], sql)
    numbers = itertools.count(1)
    return re.sub(r"'[^']*'|\?", lambda found: f"${next(numbers)}" if found[0] == "?" else found[0], sql)


def _plain(values: Sequence[object]) -> list[object]:
    """Values as SQLite takes them: an enumeration by its value and a truth as a number. Text here cannot hold NUL."""
    return [
        str.__str__(it).replace("\0", "\ufffd") if isinstance(it, str) else int(it) if isinstance(it, int) else it
        for it in values
    ]


class _Number(Loader):
    """A sum of integers is an integer."""

    def load(self, data: Any) -> float:
        text = bytes(data)
        return float(text) if b"." in text else int(text)


class _Tables(Tables):
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.cursors = contextlib.ExitStack()

    def _execute(self, sql: str, values: Sequence[object]) -> Any:
        return self._connection.execute(_translated(sql), _plain(values))

    def stream(self, sql: str, *values: object) -> Iterator[Any]:
        cursor = self.cursors.enter_context(psycopg.RawServerCursor(self._connection, f"c{next(_CURSORS)}"))
        cursor.itersize = 500
        return iter(cursor.execute(_translated(sql), _plain(values)))

    def insert(self, table: str, rows: Sequence[Sequence[object]]) -> None:
        if rows:
            with self._connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(_plain(row))

    def has(self, table: str) -> bool:
        return bool(self.value("SELECT to_regclass(?) IS NOT NULL", table))


@functools.cache
def server(url: str, folder: Path) -> "Server":
    """One for all components."""
    return Server(url, Keys(folder / "keys"))


class Server(Engine):
    """Every new connection proves that this process has the secret of the data. Another would only find nothing."""

    def __init__(self, url: str, keys: Keys) -> None:
        self._options = options = _parsed(url)
        port = f":{options['port']}" if "port" in options else ""
        super().__init__(f"postgresql://{options.get('host', '')}{port}/{options.get('dbname', '')}")
        self._keys = keys
        self._slots = threading.BoundedSemaphore(MOST_CONNECTIONS)

    def read(self, schema: Schema) -> AbstractContextManager[Tables]:
        return self._use(schema, _READ, WAIT_SECONDS)

    def write(self, schema: Schema, durable: bool, wait: float, part: str) -> AbstractContextManager[Tables]:
        return self._use(schema, _locking(f"{schema.component} {part}", wait), wait)

    @contextlib.contextmanager
    def _use(self, schema: Schema, begin: str, wait: float) -> Iterator[Tables]:
        with FORKS.held_off():
            if not self._slots.acquire(timeout=wait):
                raise StoreError(f"{self.name}: all {MOST_CONNECTIONS} connections of this process are busy")
            try:
                connection, installed = self._begun(schema, begin, wait)
                try:
                    with _transaction(connection) as tables:
                        yield tables
                finally:
                    if not connection.closed:
                        self._idle.append((connection, installed))
                return
            except psycopg.errors.LockNotAvailable:
                why = "database is locked"
            except psycopg.Error as error:
                why = self._reason(error)
            finally:
                self._slots.release()
        raise StoreError(f"{self.name}: {why}")

    def _begun(self, schema: Schema, begin: str, wait: float) -> tuple[Connection, set[tuple[str, int]]]:
        """A connection in a new transaction. Idle ones die with the server, and are only then found out."""
        for connection, installed in self._spare():
            with contextlib.suppress(_LostError):
                return self._begin(connection, installed, schema, begin, wait)
        connection = psycopg.connect(autocommit=True, cursor_factory=psycopg.RawCursor, **self._options)
        connection.adapters.register_loader("numeric", _Number)
        return self._begin(connection, set(), schema, begin, wait)

    def _begin(
        self, connection: Connection, installed: set[tuple[str, int]], schema: Schema, begin: str, wait: float
    ) -> tuple[Connection, set[tuple[str, int]]]:
        try:
            if not installed:
                self._admit(connection, wait)
            if (version := (schema.component, len(schema.migrations))) not in installed:
                self._install(connection, schema, wait)
                installed.add(version)
            connection.execute(begin, prepare=False)
            return connection, installed
        except BaseException as error:
            lost = connection.broken and isinstance(error, psycopg.Error)
            connection.close()
            if lost:
                raise _LostError("the connection was lost") from None
            raise

    def _install(self, connection: Connection, schema: Schema, wait: float) -> None:
        schema.install(
            self.name,
            lambda: _transaction(connection, _READ),
            lambda: _transaction(connection, _locking("schema_versions", wait)),
        )

    def _admit(self, connection: Connection, wait: float) -> None:
        if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
            raise StoreError(f"{self.name}: its encoding is {encoding}; create the database with ENCODING 'UTF8'")
        self._install(connection, _KEY_CHECK, wait)
        tables, query = _Tables(connection), "SELECT fingerprint FROM store_keys WHERE name = 'secret'"
        theirs, path = tables.value(query), self._keys.secret_path
        try:
            ours = self._keys.digest("store", "fingerprint", 8) if theirs is None or path.exists() else "missing"
        except OSError as error:
            raise StoreError(f"{path}: {error.strerror}") from None
        if theirs is None:
            tables.run("INSERT INTO store_keys VALUES ('secret', ?) ON CONFLICT DO NOTHING", ours)
            theirs = tables.value(query)
        if ours != theirs:
            raise StoreError(
                f"{self.name}: its data belongs to the secret {theirs}, and {path} is {ours}. "
                "Replicas must share that file: copy it from one that works, and start again"
            )

    def _reason(self, error: psycopg.Error) -> str:
        text = error.diag.message_primary or str(error).partition("\n")[0] or type(error).__name__
        if isinstance(error, psycopg.DataError):
            return f"a value does not fit ({type(error).__name__})"
        for secret in filter(None, map(self._options.get, ("password", "sslpassword"))):
            text = text.replace(secret, "***")
        return text


class _LostError(psycopg.OperationalError):
    """The connection broke before the transaction began, so another may be tried."""


def _parsed(url: str) -> dict[str, Any]:
    scheme, _, rest = url.partition("://")
    if scheme not in ("postgresql", "postgres"):
        raise ConfigError(f"{URL_VARIABLE} must look like postgresql://USER:PASSWORD@HOST:PORT/DATABASE")
    options: dict[str, Any] | None = None
    # With a bare @ or / in it, the end of a password would be taken for the host or the database, and printed.
    if rest.count("@") < 2 and "@" not in rest.partition("/")[2]:
        with contextlib.suppress(psycopg.Error, ValueError):
            options = conninfo_to_dict(url)
    if options is None or not re.fullmatch(r"[\d,]*", options.get("port", "")):
        raise ConfigError(f"{URL_VARIABLE} cannot be read; check its port and options, and percent-encode any @ / or %")
    return _DEFAULTS | options | {"client_encoding": "UTF8"}


def _locking(name: str, wait: float) -> str:
    """Begins a transaction that holds a lock, sees all that its last holder wrote, and is on disk once committed."""
    lock = int.from_bytes(blake3(f"agent-sec {name}".encode()).digest(8)) >> 1
    return f"""BEGIN ISOLATION LEVEL READ COMMITTED;
        SET LOCAL lock_timeout = {max(1, int(wait * 1000))};
        SET LOCAL idle_in_transaction_session_timeout = {_FROZEN_SECONDS * 1000};
        SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off';
        SELECT pg_advisory_xact_lock({lock})"""


@contextlib.contextmanager
def _transaction(connection: Connection, begin: str = "") -> Iterator[Tables]:
    tables = _Tables(connection)
    try:
        if begin:
            connection.execute(begin, prepare=False)
        with tables.cursors:
            yield tables
        connection.commit()
    except BaseException:
        try:
            connection.rollback()
        except psycopg.Error:
            connection.close()
        raise
