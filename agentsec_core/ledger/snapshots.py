"""Copies of a skill, written from the bytes that were scanned and never from its folder."""

import os
import shutil
import stat
from collections.abc import Iterable
from pathlib import Path

from agentsec_core.errors import StoreError
from agentsec_core.ledger.heads import skill_key
from agentsec_core.ledger.manifest import Listing, Manifest
from agentsec_core.scanner.skill.bundle import Bundle, Entry, EntryKind, SkillError, read_bundle
from agentsec_core.store.keys import private_folder

_PARTIAL = ".partial"


def unique(prefix: str) -> str:
    return f"{prefix}-{os.urandom(6).hex()}"


def is_folder(path: str | Path) -> bool:
    """A real one, not a link to one."""
    try:
        status = os.lstat(path)
    except OSError:
        return False
    return stat.S_ISDIR(status.st_mode) and not getattr(status, "st_reparse_tag", 0)


def remove(path: Path) -> None:
    if is_folder(path):
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def write_entries(folder: Path, entries: Iterable[Entry]) -> None:
    """Add entries to a folder, replacing nothing. Links come last, so that nothing is written through one."""
    for entry in sorted(entries, key=lambda entry: entry.kind is EntryKind.LINK):
        path = folder / entry.path
        if entry.kind is EntryKind.LINK:
            path.symlink_to(entry.target)
        elif entry.kind is EntryKind.FOLDER:
            path.mkdir(0o700)
            path.chmod(_copied_mode(entry.mode, is_folder=True))
        elif entry.kind is EntryKind.FILE:
            with open(path, "xb") as file:
                file.write(entry.content)
            path.chmod(_copied_mode(entry.mode, is_folder=False))


def write_copy(folder: Path, bundle: Bundle) -> None:
    """Make a folder that appears whole or not at all. The caller holds the writers' lock."""
    partial = folder.with_name(_PARTIAL)
    remove(partial)
    private_folder(partial)
    write_entries(partial, bundle.entries)
    remove(folder)
    partial.rename(folder)


def read_copy(folder: Path, signed: Listing) -> Bundle | None:
    """The content of a copy, if it is exactly what was signed."""
    try:
        bundle = read_bundle(folder)
    except SkillError:
        return None
    return bundle if Listing.of(bundle.entries) == as_copied(signed) else None


def as_copied(listing: Listing) -> Listing:
    """What a copy holds: no pipe or device, and modes that let its owner read and remove it."""
    kept = [path for path in listing.modes if listing.hashes.get(path) != "special:"]
    return Listing(
        {path: listing.hashes[path] for path in kept if path in listing.hashes},
        {path: f"{_copied_mode(int(listing.modes[path], 8), path not in listing.hashes):04o}" for path in kept},
    )


def _copied_mode(mode: int, is_folder: bool) -> int:
    """Without set-id bits: a copy may belong to somebody with more rights than the original's owner."""
    return mode & 0o777 | (0o700 if is_folder else 0o400)


class Snapshots:
    """The ledger's own copy of each version, in a folder for each skill. A skill's equal versions share one."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def path(self, manifest: Manifest) -> Path:
        return self._of(manifest.path) / manifest.listing.digest

    def keep(self, skill: str, bundle: Bundle, listing: Listing) -> None:
        if read_copy(folder := self._of(skill) / listing.digest, listing) is None:
            write_copy(folder, bundle)

    def find(self, manifest: Manifest) -> Bundle | None:
        return read_copy(self.path(manifest), manifest.listing)

    def read(self, manifest: Manifest) -> Bundle:
        if bundle := self.find(manifest):
            return bundle
        raise StoreError(f"{self.path(manifest)}: the snapshot of {manifest.id} is missing or was changed")

    def prune(self, chain: list[Manifest]) -> None:
        """Remove those that only versions before the newest manifest's `firstSnapshot` have."""
        first = chain[0].first_snapshot
        kept = {self.path(it) for it in chain if it.number >= first}
        for folder in {self.path(it) for it in chain if it.number < first} - kept:
            remove(folder)

    def _of(self, skill: str) -> Path:
        return self._folder / skill_key(skill)
