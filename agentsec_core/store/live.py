"""Every version of the live policy, and the local copy of the version in force."""

import contextlib
import datetime
import json
import threading
import time
import weakref
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agentsec_core._state import write_private
from agentsec_core._threads import cached_property
from agentsec_core.errors import AgentSecError, ConfigError, InputError, StoreError
from agentsec_core.settings.live import Changes
from agentsec_core.store.following import COPY, DATABASE, PERIOD, warn

if TYPE_CHECKING:
    from agentsec_core.store.database import Database, Tables

MOST_VERSIONS = 200
POLL_SECONDS = 0.1
_REACHED = "live-policy-reached.json"
_DAMAGE = (ValueError, TypeError, AttributeError, RecursionError)


class Versions:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._copy = folder / COPY

    @cached_property
    def database(self) -> "Database":
        from agentsec_core.store.database import ROW_NUMBER, Database

        migrations = [
            [
                f"CREATE TABLE policy_versions (version {ROW_NUMBER}, managed_by TEXT NOT NULL, "
                "about TEXT NOT NULL, document TEXT NOT NULL)",
            ]
        ]
        return Database(self.folder / DATABASE, "policy", migrations)

    def local(self) -> Changes | None:
        """The version in force here. The database is opened only if the copy is lost or damaged."""
        if copy := self._read_copy():
            return copy
        stored = self.latest()
        if stored is None and self._copy.exists():
            raise ConfigError(f"{self._copy}: is damaged, and the store has no policy; remove it")
        return stored

    def latest(self) -> Changes | None:
        """The newest version. A copy that has fallen behind is written anew, and one that outlived its store counts."""
        stored, copy = self._one("1 = 1"), self._read_copy()
        if stored and stored != copy:
            with contextlib.suppress(StoreError):  # Reading must work on a full or read-only disk.
                self._publish()
        return stored or copy

    def number(self) -> int:
        """The newest stored version's, or 0."""
        if not self.database.exists():
            return 0
        with self.database.read() as tables:
            return tables.value("SELECT max(version) FROM policy_versions") or 0

    def numbered(self, version: int) -> Changes | None:
        return self._one("version = ?", version)

    def last_own(self) -> Changes | None:
        """The newest version that did not come from a fleet."""
        return self._one("managed_by = ''")

    def history(self, limit: int) -> list[dict[str, Any]]:
        if not self.database.exists():
            return []
        with self.database.read() as tables:
            rows = tables.rows("SELECT version, about FROM policy_versions ORDER BY version DESC LIMIT ?", limit)
            return [{"version": version, **json.loads(about)} for version, about in rows]

    def add(self, changes: Changes, about: dict[str, Any]) -> bool:
        """Store the next version, and return once it is in force. False if somebody else's came first."""
        about = {"time": datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")} | about
        with self.database.write(durable=True) as tables:
            if tables.value("SELECT max(version) FROM policy_versions") not in (None, changes.version - 1):
                return False
            row = (changes.version, changes.managed_by, json.dumps(about), json.dumps(changes.as_data()))
            tables.insert("policy_versions", [row])
            own = tables.value("SELECT max(version) FROM policy_versions WHERE managed_by = ''") or 0
            tables.run(
                "DELETE FROM policy_versions WHERE version <= ? AND version <> ?", changes.version - MOST_VERSIONS, own
            )
        self._publish()
        time.sleep(2 * (POLL_SECONDS if self.database.shared else PERIOD))
        return True

    def _publish(self) -> None:
        with self.database.write() as tables:  # The lock keeps an older version from being written last.
            try:
                write_private(self._copy, _newest(tables, "1 = 1").encode())
            except OSError as error:
                raise StoreError(f"{self._copy}: {error.strerror}; the stored policy is not yet in force") from None

    def _one(self, condition: str, *values: object) -> Changes | None:
        if not self.database.exists():
            return None
        with self.database.read() as tables:
            text = _newest(tables, condition, *values)
        try:
            return Changes.from_data(json.loads(text)) if text else None
        except InputError as error:
            raise ConfigError(f"{self.database.name}: {error}") from None
        except _DAMAGE:
            raise StoreError(f"{self.database.name}: the stored policy is damaged") from None

    def _read_copy(self) -> Changes | None:
        try:
            return Changes.from_data(json.loads(self._copy.read_bytes()))
        except (OSError, *_DAMAGE):
            return None


class Poller:
    """Keeps a folder's copy up to date with the server, for as long as anybody holds on to it."""

    def __init__(self, versions: Versions) -> None:
        self._versions = versions
        self._number: int | None = None
        self._failing = False
        self._mark = versions.folder / _REACHED
        self.has_reached = self._mark.exists() or (versions.folder / COPY).exists()
        """Whether any process of this folder ever has. Until then, no copy does not mean no policy."""
        self._thread: threading.Thread | None = None
        self._poll()
        self.keep_running()

    @classmethod
    def of(cls, folder: Path) -> "Poller | None":
        """None if the folder's store is its own."""
        versions = Versions(folder)
        if not versions.database.shared:
            return None
        key = folder, versions.database.name
        return _POLLERS.get(key) or _POLLERS.setdefault(key, cls(versions))

    def keep_running(self) -> None:
        """A fork leaves the thread behind."""
        if not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=_run, args=[weakref.WeakMethod(self._poll)], daemon=True)
            self._thread.start()

    def _poll(self) -> None:
        try:
            if (number := self._versions.number()) != self._number:
                self._versions.latest()
            if not self.has_reached:
                with contextlib.suppress(OSError):
                    write_private(self._mark, b'{"format": 1}')
                time.sleep(2 * PERIOD * bool(self._thread))  # Followers must first see the copy.
                self.has_reached = True
            self._number, self._failing = number, False
        except AgentSecError as error:
            if not self._failing:
                warn(error)
            self._failing = True


_POLLERS: "weakref.WeakValueDictionary[tuple[Path, str], Poller]" = weakref.WeakValueDictionary()


def _run(reference: "weakref.WeakMethod[Any]") -> None:
    while poll := reference():
        poll()
        del poll
        time.sleep(POLL_SECONDS)


def _newest(tables: "Tables", condition: str, *values: object) -> str:
    query = f"SELECT document FROM policy_versions WHERE {condition} ORDER BY version DESC LIMIT 1"
    return tables.value(query, *values) or ""
