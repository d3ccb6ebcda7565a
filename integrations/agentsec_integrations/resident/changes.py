"""Notices that the code, settings or rules which a process has loaded are no longer those on the disk."""

import os
import sys
from collections.abc import Iterable, Iterator

import agentsec_core
from agentsec_core._state import APP, config_dir
from agentsec_core.settings import ADMIN_FOLDER

_READ = ("settings.yaml", "settings.yml", "rules", "pii-checker", "skill-ledger")
"""What is read in a settings folder, which may also hold the ever-changing store."""
_MOST_FILES = 2000

Stamp = tuple[int, ...]


def settings_in(folder: str | os.PathLike[str]) -> list[str]:
    return [os.path.join(folder, name) for name in _READ]


def _stamp(path: str) -> Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _tree(root: str) -> Iterator[str]:
    yield root
    for folder, folders, files in os.walk(root):
        folders[:] = [name for name in folders if name[0] != "." and name != "__pycache__"]
        yield from (os.path.join(folder, name) for name in (*folders, *files))


class Changes:
    """A file that is added or removed changes its folder, so the paths that were there at first are enough."""

    def __init__(self) -> None:
        installed = [path for path in sys.path if path.endswith("-packages")]
        self._stamps = {path: _stamp(path) for path in (__file__, agentsec_core.__file__, *installed)}
        self._roots: set[str] = set()
        for folder in (ADMIN_FOLDER, config_dir(), os.path.expanduser(f"~/.config/{APP}")):
            self.watch(settings_in(folder))

    def watch(self, roots: Iterable[str | os.PathLike[str]]) -> None:
        for root in {os.fspath(it) for it in roots} - self._roots:
            self._roots.add(root)
            paths = [path for path, _ in zip(_tree(root), range(_MOST_FILES), strict=False)]
            self._stamps = {path: _stamp(path) for path in paths} | self._stamps

    def any(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())
