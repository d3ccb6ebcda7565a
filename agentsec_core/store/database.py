"""The one seam to the database. A component brings its schema and gets transactions.

    notes = Database(data_dir() / "notes.db", "notes", [["CREATE TABLE notes (id TEXT PRIMARY KEY, body TEXT)"]])
    with notes.write() as tables:
        tables.run("INSERT INTO notes VALUES (?, ?)", "n1", "text")
    with notes.read() as tables:
        body = tables.value("SELECT body FROM notes WHERE id = ?", "n1")

The tables are in that SQLite file. With `AGENT_SEC_DATABASE_URL`, those of each file directly in the user's data folder
are on that PostgreSQL server instead. So components keep to SQL that both take, and name their tables after themselves.
"""

from contextlib import AbstractContextManager
from pathlib import Path

from agentsec_core.store.engine import WAIT_SECONDS, Engine, Migrations, Schema, Tables
from agentsec_core.store.keys import server_url
from agentsec_core.store.sqlite import File

__all__ = ["ROW_NUMBER", "WAIT_SECONDS", "Database", "Migrations", "Tables"]

ROW_NUMBER = "INTEGER PRIMARY KEY"
"""The type of a 64-bit key that the component assigns and by which rows are stored."""


class Database:
    """One component's tables, for any number of threads and processes. Nothing is opened until it is used."""

    def __init__(self, path: Path, component: str, migrations: Migrations) -> None:
        self.path = path
        self._schema = Schema(component, migrations)
        self._engine: Engine
        if url := server_url(path.parent):
            from agentsec_core.store.postgres import server

            self._engine = server(url, path.parent)
        else:
            self._engine = File(path)
        self.shared = bool(url)
        """Whether the tables are on a server, where other machines use them too."""
        self.name = self._engine.name
        """The file or the server, safe to print."""

    def exists(self) -> bool:
        """Whether anything can have been written. Ask first where reading should not create a file."""
        return self.shared or self.path.exists()

    def read(self) -> AbstractContextManager[Tables]:
        """One consistent view, which neither waits for writers nor holds them up."""
        return self._engine.read(self._schema)

    def write(
        self, *, durable: bool = False, wait: float = WAIT_SECONDS, part: str = ""
    ) -> AbstractContextManager[Tables]:
        """The component's only writer until the block ends: committed then, or rolled back if it raises.

        A commit survives the death of the process. A `durable` one, and any on a server, also survives a power cut.
        Writers that name different `part`s promise to keep to different rows, and a server lets them run together.
        """
        return self._engine.write(self._schema, durable, wait, part)

    def close(self) -> None:
        """Close the connections that are not in use. The next use opens one again."""
        self._engine.close()
