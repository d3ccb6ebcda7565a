"""A folder that a host can be pointed at: one link for each skill, to a copy of its trusted version."""

import os
from pathlib import Path

from agentsec_core.ledger.heads import skill_key
from agentsec_core.ledger.manifest import Manifest
from agentsec_core.ledger.snapshots import Snapshots, read_copy, remove, unique, write_copy
from agentsec_core.store.keys import private_folder


class Exposure:
    """Hosts get copies of their own, since running a skill can leave files in it. Writers hold the lock."""

    def __init__(self, folder: Path, copies: Path, snapshots: Snapshots) -> None:
        self.folder = folder
        self._copies = copies
        self._real_copies = os.path.realpath(copies)
        self._snapshots = snapshots

    def owner(self, path: str) -> str | None:
        """The key of the skill of which this real path is a copy."""
        parent, key = os.path.split(os.path.dirname(path))
        return key if parent == self._real_copies else None

    def link(self, skill: str) -> Path | None:
        return next((link for link in self._names(skill) if self._copy_behind(link, skill)), None)

    def switch(self, skill: str, version: Manifest | None) -> None:
        """Show this version, or nothing. A reader sees the old version or the new one, each of them whole."""
        link, copies = self.link(skill), self._copies / skill_key(skill)
        old = link and self._copy_behind(link, skill)
        if version is None:
            if link:
                link.unlink()
            remove(copies)
            return
        if old and read_copy(old, version.listing):
            return
        link = link or next((name for name in self._names(skill) if not os.path.lexists(name)), None)
        if link is None:
            raise FileExistsError(0, "something else has this name", str(self._names(skill)[-1]))
        new = copies / unique(version.id)
        write_copy(new, self._snapshots.read(version))
        private_folder(self.folder)
        partial = self.folder / ".partial"
        partial.unlink(missing_ok=True)
        partial.symlink_to(new, target_is_directory=True)
        partial.replace(link)
        if old and old.name.startswith(f"{version.id}-") and old.exists():  # It was written to; its path must not work.
            old = old.rename(copies / unique("changed"))
        for copy in copies.iterdir():
            if copy not in (old, new):  # A host may still be reading the last one.
                remove(copy)

    def _names(self, skill: str) -> list[Path]:
        """Of two skills with one name, the first keeps it."""
        name = os.path.basename(skill)
        return [self.folder / name, self.folder / f"{name[:60]}-{skill_key(skill)[:8]}"]

    def _copy_behind(self, link: Path, skill: str) -> Path | None:
        copy = link.readlink() if link.is_symlink() else None
        return copy if copy and copy.parent == self._copies / skill_key(skill) else None
