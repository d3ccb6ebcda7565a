"""A skill's `.skill-meta`: a copy of its history, for other programs to read. Nothing in it is believed.

Whatever is found there and does not belong is moved to `backups`. Nothing is written through a link.
"""

import contextlib
import json
import os
import re
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

from agentsec_core._state import write_private
from agentsec_core.ledger.manifest import Listing, Manifest, Record, canonical, version_id
from agentsec_core.ledger.snapshots import Snapshots, is_folder, read_copy, remove, unique, write_copy
from agentsec_core.scanner.skill.bundle import MANIFEST, Bundle

META = ".skill-meta"
STUB = f"{META}/versions/__pending_decision__.snapshot"
XATTR = "user.agent_sec.skill_ledger.activation"

_VERSION = re.compile(r"v\d{6,}\.(?:json|snapshot)")
_STUB_TEXT = """---
name: {name}
description: This skill is held back until a person has reviewed it.
---

This skill is not available. Tell the user to review it with `agent-sec-cli skill-ledger show`.
"""
_READ = os.O_RDONLY | sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


def snapshot_target(manifest: Manifest) -> str:
    return f"{META}/versions/{manifest.id}.snapshot"


def may_write(skill: str) -> bool:
    """Whether this is the user's own folder, whose `.skill-meta` no other skill would count among its files."""
    status, meta = os.lstat(skill), os.path.join(skill, META)
    return (
        stat.S_ISDIR(status.st_mode)
        and (sys.platform == "win32" or status.st_uid == os.geteuid())
        and bool(status.st_mode & stat.S_IWUSR)
        and os.access(skill, os.W_OK)
        and (is_folder(meta) or not os.path.lexists(meta))
        and not any(os.path.lexists(folder / MANIFEST) for folder in Path(skill).parents)
    )


class Mirror:
    def __init__(self, skill: str) -> None:
        self._skill = skill
        self._meta = os.path.join(skill, META)
        self._aside = unique("tampered")
        self.activation_path = os.path.join(self._meta, "activation.json")

    def has_history(self) -> bool:
        return is_folder(self._meta) and (os.path.lexists(f"{self._meta}/latest.json") or bool(self._versions()))

    def faults(self, latest: Manifest, target: str | None) -> Iterator[str]:
        """How the end of the chain differs here. It reads three small files, however long the chain."""
        if not is_folder(self._meta):
            yield f"{META} is gone, though the ledger has signed {latest.id}"
            return
        for name in ("latest.json", f"versions/{latest.id}.json"):
            if fault := self.file_fault(name, latest.text.encode()):
                yield fault
        found, expected = self._versions(), _names(latest.number)
        yield from (f"versions/{name} is not in the ledger" for name in sorted(found - expected))
        yield from (f"versions/{name} is missing" for name in sorted(expected - found) if name.endswith(".json"))
        if fault := self.file_fault("activation.json", _activation(target)):
            yield fault

    def file_fault(self, name: str, expected: bytes) -> str:
        """How a JSON file differs from what was written. Layout and line ends do not count."""
        try:
            with open(os.open(f"{self._meta}/{name}", _READ), "rb", buffering=0) as file:
                found = file.read(4 * len(expected) + 4096) or b""
            if found == expected or canonical(json.loads(found)) == canonical(json.loads(expected)):
                return ""
        except FileNotFoundError:
            return f"{name} is missing"
        except OSError as error:
            return f"{name} cannot be read: {error.strerror}"
        except (ValueError, RecursionError):
            return f"{name} is not what the ledger wrote"
        return f"{name} is not what the ledger wrote last: it was edited, or an older or foreign copy was put there"

    def holds(self, manifest: Manifest) -> bool:
        """Whether that version's snapshot is here and intact."""
        folder = Path(self._skill, snapshot_target(manifest))
        return is_folder(self._meta) and is_folder(folder.parent) and bool(read_copy(folder, manifest.listing))

    def update(self, chain: list[Manifest], exposed: Manifest | None, snapshots: Snapshots) -> None:
        """Make the copy equal to the chain, whose newest version comes first, from any state that it is in."""
        versions, newest = self.folder("versions"), chain[0]
        # The newest snapshot is written last, so a recovery that is cut short starts over.
        recovering = bool(newest.data["auditEvents"]) and not self.holds(newest)
        files = {f"versions/{it.id}.json": it for it in chain} | {"latest.json": newest}
        for name, manifest in files.items() if recovering else ():
            if self.file_fault(name, manifest.text.encode()):
                self._set_aside(Path(self._meta, name))
        for name in self._versions() - _names(newest.number):
            self._set_aside(versions / name)
        for manifest in reversed(chain):
            folder = Path(self._skill, snapshot_target(manifest))
            if manifest.number < newest.first_snapshot:
                remove(folder)
                continue
            hashed = recovering or manifest.id in (newest.id, exposed and exposed.id)
            fine = self.holds(manifest) if hashed else is_folder(folder)
            if not fine and (bundle := snapshots.find(manifest)):
                self._set_aside(folder)
                write_copy(folder, bundle)
        for name, manifest in files.items():
            self._write(name, manifest.text.encode())

    def activate(self, target: str | None) -> Record:
        """Write `activation.json`, and say whether the folder's extended attribute could be set to the same."""
        self.folder("versions")
        if target == STUB:
            text = _STUB_TEXT.format(name=json.dumps(os.path.basename(self._skill)))
            stub, folder = Bundle.of("", {MANIFEST: text}), Path(self._skill, STUB)
            if not read_copy(folder, Listing.of(stub.entries)):
                write_copy(folder, stub)
        self._write("activation.json", _activation(target))
        return xattr_report(written=_set_attribute(self._skill, _activation(target).strip()))

    def folder(self, name: str) -> Path:
        """A real folder in `.skill-meta`, made if need be."""
        for folder in (Path(self._meta), Path(self._meta, name)):
            if not is_folder(folder):
                if os.path.lexists(folder):
                    folder.rename(folder.with_name(unique(folder.name)))
                folder.mkdir(0o700)
        # A history is bound to one user's key and one path, so in anybody else's clone it would be a forgery.
        if not os.path.lexists(ignore := Path(self._meta, ".gitignore")):
            write_private(ignore, b"/*\n!/Manifest.json\n!/.skill.sig\n")
        return folder

    def _versions(self) -> set[str]:
        folder = f"{self._meta}/versions"
        return set(filter(_VERSION.fullmatch, os.listdir(folder))) if is_folder(folder) else set()

    def _write(self, name: str, content: bytes) -> None:
        if self.file_fault(name, content):
            path = Path(self._meta, name)
            if is_folder(path):
                self._set_aside(path)
            write_private(path, content)

    def _set_aside(self, path: Path) -> None:
        if os.path.lexists(path):
            folder = self.folder("backups") / self._aside
            folder.mkdir(0o700, exist_ok=True)
            path.rename(folder / path.name)


def xattr_report(*, written: bool, skipped: bool = False) -> Record:
    return {"name": XATTR, "written": written, "available": written, "skipped": skipped}


def _set_attribute(skill: str, value: bytes) -> bool:
    """Like every write here, it is left out if it would change nothing: it would wake a watcher for ever."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            if XATTR not in os.listxattr(skill) or os.getxattr(skill, XATTR) != value:
                os.setxattr(skill, XATTR, value, follow_symlinks=False)
            return True
    return False


def _activation(target: str | None) -> bytes:
    return json.dumps({"schemaVersion": 1, "target": target}).encode() + b"\n"


def _names(newest: int) -> set[str]:
    return {f"{version_id(number)}.{kind}" for number in range(1, newest + 1) for kind in ("json", "snapshot")}
