"""Lets a process notice a change of live policy, for the price of reading the clock.

Whoever stores a version also writes it to one local file, and waits for `PERIOD` before saying that it is done.
Everyone else looks at that file at most once in a `PERIOD`. So no check that starts afterwards can miss the change.
Where the store is on a server, a thread also brings the file up to date with changes made on other machines.
"""

import os
import time
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from agentsec_core._state import data_dir, moved_dir
from agentsec_core.errors import AgentSecError, StoreError

if TYPE_CHECKING:
    from agentsec_core.settings import Settings
    from agentsec_core.settings.live import Changes, Live

PERIOD = 0.01
COPY, DATABASE = "live-policy.json", "policy.db"

_Stamp = tuple[int, ...]


class _Seen(NamedTuple):
    live: "Live | None"
    stamps: dict[str, _Stamp]
    until: float


def takes_changes(admin: "Settings", user: "Settings") -> bool:
    """Either of the two can turn live policy off."""
    return bool(user.live) and admin.live is not False


class Follower:
    """Needs no lock: a thread that stores an old view also stores that it is out of date."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_dir()
        self.variables = {
            name: value for name in os.environ if name.startswith("AGENT_MOSS_") and (value := os.environ[name].strip())
        }
        self._usual = "" if moved_dir() else os.path.expanduser("~/.config/agentmoss")
        self._poller = None
        if "AGENT_SEC_DATABASE_URL" in os.environ:
            from agentsec_core.store.live import Poller

            self._poller = Poller.of(self.folder)
        self._seen = self._read(time.monotonic() + PERIOD)

    @classmethod
    def of(cls, admin: "Settings", user: "Settings") -> "Follower | None":
        """None if these settings take no live changes."""
        return cls() if takes_changes(admin, user) else None

    def current(self) -> "Live | None":
        """None while nothing is changed. It stays the same object for as long as it holds."""
        seen, now = self._seen, time.monotonic()
        if now < seen.until:
            return seen.live
        if self._poller:
            self._poller.keep_running()
        stamps = {path: _stamp(path) for path in seen.stamps}
        try:
            seen = seen._replace(until=now + PERIOD) if stamps == seen.stamps else self._read(now + PERIOD)
        except AgentSecError as error:
            warn(error)
            seen = _Seen(seen.live, stamps, now + PERIOD)
        self._seen = seen
        return seen.live

    def problem(self) -> StoreError | None:
        """Why `current` cannot be relied on. Ask this first."""
        if self._poller and not self._poller.has_reached:
            return StoreError("the live policy is unknown, since its database has never been reached from here")
        return None

    def around(self, stored: "Changes | None") -> "Live":
        """What would be in force with this document."""
        from agentsec_core.settings.agentmoss import live_from

        return live_from(stored, self.variables, self._usual)

    def _read(self, until: float) -> _Seen:
        copy = os.path.join(self.folder, COPY)
        stamps, stored = {copy: _stamp(copy)}, None
        if stamps[copy] or (not self._poller and os.path.exists(os.path.join(self.folder, DATABASE))):
            from agentsec_core.store.live import Versions

            stored = Versions(self.folder).local()
        if not (stored or self.variables or os.path.isdir(self._usual)):
            return _Seen(None, stamps, until)
        live = self.around(stored)
        return _Seen(live, stamps | {path: _stamp(path) for path in live.files if not live.frozen_by}, until)


def warn(error: Exception) -> None:
    import logging

    logging.getLogger("agentsec").warning("agent-sec: the last usable policy stays in force: %s", error)


def _stamp(path: str) -> _Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
