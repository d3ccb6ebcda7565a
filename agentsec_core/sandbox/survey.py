"""Finds the credentials, sockets and settings in a tree. A folder is listed again only once it has changed."""

import functools
import os
import stat
import time
from collections.abc import Container
from enum import Enum
from typing import NamedTuple

from agentsec_core.errors import SandboxError
from agentsec_core.rulepack.places import canonical
from agentsec_core.sandbox.knowledge import PROTECTED, Knowledge

MOST_FOLDERS = 100_000
STAND_IN = 0o1700  # The sticky bit tells ours from the person's, even after a run that was killed.
_SETTLED_NS = 20_000_000  # File times tick coarsely: a younger listing could miss a change in the same tick.
_GIT_CONTROLS = ("hooks", "config", "config.worktree", "commondir")
_GIT_NESTS = ("modules", "worktrees")


class Sort(Enum):
    SECRET = "secret"
    """Or a socket."""
    CLOSED = "closed"
    """A folder that cannot be looked into."""
    SETTINGS = "settings"


class _Listing(NamedTuple):
    stamp: tuple[int, int] | None
    folders: list[str]
    found: dict[str, Sort]


class Survey:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._listings: dict[bool, dict[str, _Listing]] = {False: {}, True: {}}
        # Stand-ins come and go with every run, so the working folder is listed again each time.
        self._places = functools.lru_cache(maxsize=64)(self._places_of)

    def of(self, root: str, empty: Container[str], visited: list[str] | None = None) -> dict[str, Sort]:
        """What lies under `root`, leaving out installed packages. Links are reported and not followed.

        The `empty` folders are not opened. Those that were searched are added to `visited`.
        """
        found: dict[str, Sort] = {}
        prunes = "installed" not in self._knowledge.places(root)
        listings = self._listings[prunes]
        if len(listings) > 2 * MOST_FOLDERS:
            listings.clear()
        folders = [root]
        for folder in folders:
            if folder in empty:
                continue
            try:
                status = os.stat(folder)
                listing = listings.get(folder)
                if listing is None or listing.stamp != (status.st_ino, status.st_ctime_ns):
                    listing = listings[folder] = self._list(folder, status, prunes)
            except (FileNotFoundError, NotADirectoryError):
                continue
            except PermissionError:
                if os.access(folder, os.X_OK) or _is_mine(folder):  # Its files could still be reached by name.
                    found[folder] = Sort.CLOSED
                continue
            except OSError as error:
                raise SandboxError(f"{root}: cannot be searched for credentials: {error.strerror}") from None
            folders += listing.folders
            if listing.found:
                found |= listing.found
            if len(folders) > MOST_FOLDERS:
                raise SandboxError(f"{root}: more than {MOST_FOLDERS} folders to search for credentials; name less")
        if visited is not None:
            visited += folders
        return found

    def _list(self, folder: str, status: os.stat_result, prunes: bool) -> _Listing:
        settled = time.time_ns() - status.st_ctime_ns > _SETTLED_NS
        listing = _Listing((status.st_ino, status.st_ctime_ns) if settled else None, [], {})
        knowledge = self._knowledge
        with os.scandir(folder) as scan:
            entries = list(scan)
        os.stat(folder + "/.")  # A folder can be readable and yet closed.
        in_git = folder.endswith("/.git") or (".git/" in folder + "/" and any(it.name == "HEAD" for it in entries))
        for entry, named in zip(entries, self._places(folder, tuple(it.name for it in entries)), strict=True):
            name, is_folder = entry.name, entry.is_dir(follow_symlinks=False)
            controls_git = name in _GIT_CONTROLS if in_git else name == ".git" and not is_folder
            if not knowledge.secret.isdisjoint(named) and not (is_folder and _is_an_environment(entry.path)):
                listing.found[entry.path] = Sort.SECRET
            elif controls_git or not PROTECTED.isdisjoint(named) or name in knowledge.agent_folders:
                listing.found[entry.path] = Sort.SETTINGS
                if is_folder:
                    listing.folders.append(entry.path)
            elif is_folder:
                skipped = in_git and name not in _GIT_NESTS
                if not skipped and not (prunes and ("installed" in named or name == "__pycache__")):
                    listing.folders.append(entry.path)
            elif not (entry.is_file(follow_symlinks=False) or entry.is_symlink()) and _is_a_channel(entry.path):
                listing.found[entry.path] = Sort.SECRET
        return listing

    def _places_of(self, folder: str, names: tuple[str, ...]) -> list[frozenset[str]]:
        places = self._knowledge.rules.places
        start = places.start(canonical(folder, self._knowledge.home))
        return [frozenset(places.of(start, [name.lower()])) for name in names]


def is_stand_in(folder: str) -> bool:
    try:
        return os.lstat(folder).st_mode & ~stat.S_ISGID == stat.S_IFDIR | STAND_IN and not os.listdir(folder)
    except OSError:
        return False


def _is_mine(path: str) -> bool:
    try:
        return os.stat(path).st_uid == os.getuid()
    except OSError:
        return False


def _is_an_environment(path: str) -> bool:
    """`.env` is also a common name for a virtual environment."""
    return os.path.basename(path) == ".env" and os.path.exists(path + "/pyvenv.cfg")


def _is_a_channel(path: str) -> bool:
    try:
        return stat.S_IFMT(os.lstat(path).st_mode) in (stat.S_IFSOCK, stat.S_IFIFO)
    except FileNotFoundError:
        return False
