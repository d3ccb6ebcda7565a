"""SQL that is handed to a database driver."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from agentsec_core.effects import paths
from agentsec_core.effects.python.library.table import family, function, method
from agentsec_core.effects.python.objects import Arguments, Obj, Table, Thing, text_of, unknown_from
from agentsec_core.effects.sql.storage import record_changes
from agentsec_core.effects.value import EMPTY, UNKNOWN, Value
from agentsec_core.limits import MAX_PATH_CHARS
from agentsec_core.rulepack.vocabulary import HOLE, Kind

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python

_SCRATCH = "scratch-database"
"""The name of a connection, and so of its cursors, through which nothing of value can be lost."""
_FILE = "_file"
"""The attribute in which a connection keeps the path of its database."""
_THROWAWAY = re.compile(r"(?:tests?|te?mp|repro\w*|scratch)[\W_]|.*[\W_](?:test|te?mp)\.", re.IGNORECASE)
# Every row of a table, as Django and SQLAlchemy spell it.
_WHOLE_TABLE = re.compile(
    r"[^?].*\.objects(?:\.using|\.all)*\.all(?:\.using)?|.*(?:[sS]ession|db|\.[A-Z]\w+|^[A-Z]\w+)\.query"
)
_SQL = re.compile(r"[\s(;]*+(?:--|/\*|[a-zA-Z]++[\s;]|(?i:exec)\()")


def _is_scratch(py: Python, path: Value) -> bool:
    if not path.text or ":memory:" in path.text or "mode=memory" in path.text:
        return True
    files = py.analysis.files
    return len(path.text) < MAX_PATH_CHARS and bool(
        _THROWAWAY.match(paths.basename(path.text)) or "scratch" in files.places(files.absolute(path))
    )


@function("sqlite3.connect aiosqlite.connect duckdb.connect")
def _connect(py: Python, arguments: Arguments) -> Obj:
    path = arguments.text(0, "database", default=EMPTY)
    if _is_scratch(py, path):
        return _on_file(Thing(_SCRATCH, made=True), path)
    return _on_file(Thing(arguments.name, unknown_from(py.analysis.files.read(path)), made=True), path)


def _on_file(connection: Thing, path: Obj) -> Thing:
    if path is not None:
        connection.attributes[_FILE] = path
    return connection


def _file_of(connection: Obj) -> Obj:
    return connection.attributes.get(_FILE) if isinstance(connection, Thing) else None


@method("cursor connect begin", Thing)
def _same_database(_: Python, connection: Thing, __: Arguments) -> Obj:
    return None if _file_of(connection) is None else connection


@function("sqlalchemy.create_engine create_engine")
def _engine(py: Python, arguments: Arguments) -> Obj:
    scheme, _, path = arguments.text(0, "url").text.partition("://")
    scratch = scheme.startswith("sqlite") and _is_scratch(py, Value(path[1:]))
    engine = Thing(_SCRATCH if scratch else "sqlalchemy.create_engine", made=True)
    return _on_file(engine, Value(path[1:]) if scheme.startswith("sqlite") else None)


@function("sqlalchemy.orm.Session sqlalchemy.orm.sessionmaker")
def _session(_: Python, arguments: Arguments) -> Obj:
    engine = arguments.get(0, "bind")
    return Thing(_SCRATCH if isinstance(engine, Thing) and engine.name == _SCRATCH else arguments.name, made=True)


@method("configure", Thing)
def _configure(py: Python, settings: Thing, arguments: Arguments) -> Obj:
    if settings.name != "django.conf.settings":
        return None
    settings.attributes, settings.made = dict(arguments.keywords), True
    databases = arguments.get(None, "DATABASES")
    py.scratch_database = isinstance(databases, Table) and all(
        isinstance(it, Table)
        and "sqlite" in text_of(it.entries.get("ENGINE")).text
        and _is_scratch(py, text_of(it.entries.get("NAME", EMPTY)))
        for it in databases.entries.values()
    )
    return UNKNOWN


def _holds_nothing(py: Python, connection: Obj) -> bool:
    name = connection.name if isinstance(connection, Thing) else ""
    return name.startswith(_SCRATCH) or (py.scratch_database and name.startswith("django."))


@method("execute executemany executescript exec_driver_sql execute_sql execute_query fetch fetchval query sql")
def _execute(py: Python, connection: Obj, arguments: Arguments) -> Obj:
    statement = arguments.text(0, "sql", "query", "statement", "operation")
    if (file := _file_of(connection)) is not None and statement.text != HOLE:
        record_changes(py.analysis, text_of(file), [statement])
    if not _SQL.match(statement.text) or isinstance(arguments.get(0), Table):
        return None
    if not _holds_nothing(py, connection):
        py.analysis.evaluate("sql", Value(statement.text))
    rows = Thing(connection.name if isinstance(connection, Thing) else "?", unknown_from(connection), made=True)
    return _on_file(rows, file)


@method("drop_all")
def _drop_all(py: Python, _: Obj, arguments: Arguments) -> Obj:
    return UNKNOWN if _holds_nothing(py, arguments.get(0, "bind")) else None


def is_testing(py: Python) -> bool:
    """Whether a framework's own connection leads to a database that was made for a test."""
    caller = py.scope.function
    if py.scratch_database or caller is None:
        return py.scratch_database
    return getattr(caller.node, "name", "").startswith("test") or bool(caller.home and "Test" in caller.home.name)


@method("delete", Thing)
def _delete_rows(py: Python, rows: Thing, arguments: Arguments) -> Obj:
    if arguments.positional or is_testing(py) or _holds_nothing(py, rows):
        return None
    if not rows.name.startswith(("boto3.", "django.db.models.")) and _WHOLE_TABLE.fullmatch(rows.name):
        py.analysis.emit(Kind.QUERY, "delete", ["unbounded"])
    return None


@family("fakeredis mongomock")
def _imitation(_: Python, __: Thing, arguments: Arguments) -> Obj:
    """A stand-in for a server, which keeps its data in memory."""
    return Thing(arguments.name, unknown_from(*arguments.all()), made=True)


@method("execute_command", Thing)
def _redis_command(py: Python, client: Thing, arguments: Arguments) -> Obj:
    words = [text_of(obj) for obj in arguments.positional]
    if words and words[0].known and not _holds_nothing(py, client):
        py.analysis.run([Value("redis-cli"), *map(Value, words[0].text.split()[:4]), *words[1:]])
    return None
