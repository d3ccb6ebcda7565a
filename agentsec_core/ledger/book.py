"""Reads a skill's chain and tells how its folder stands to it."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from agentsec_core.errors import InputError
from agentsec_core.ledger import mirror, policy
from agentsec_core.ledger.discovery import keeps_no_history
from agentsec_core.ledger.exposure import Exposure
from agentsec_core.ledger.heads import Head, Heads
from agentsec_core.ledger.keyring import Keyring
from agentsec_core.ledger.manifest import ForgeryError, Listing, Manifest, SkillStatus, version_id
from agentsec_core.ledger.mirror import Mirror
from agentsec_core.ledger.results import SkillCheck
from agentsec_core.ledger.snapshots import Snapshots
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.skill.bundle import SkillError, read_bundle
from agentsec_core.settings.ledger import LedgerSettings
from agentsec_core.store.keys import Keys

SkillPath = str | os.PathLike[str]

_SWAPPED = "its folder was replaced by a link"


class State(NamedTuple):
    """A skill's history, apart from its present files."""

    path: str
    head: Head | None = None
    latest: Manifest | None = None
    """The ledger's own newest manifest. It is there even if the copy in the skill was tampered with."""
    fault: str = ""

    def against(self, files: Listing) -> SkillCheck:
        if self.fault:
            return SkillCheck(self.path, SkillStatus.TAMPERED, reason=self.fault)
        if self.latest is None:
            return SkillCheck(self.path, SkillStatus.NONE)
        if files != self.latest.listing:
            added, removed, modified = files.changes_since(self.latest.listing)
            return SkillCheck(self.path, SkillStatus.DRIFTED, self.latest, "", added, removed, modified)
        return SkillCheck(self.path, self.latest.status, self.latest)


def named_path(path: SkillPath) -> str:
    """An absolute path with every link resolved but the last part."""
    if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in os.fspath(path):
        raise SkillError("skill-dir-required", repr(path), "expected the path of a skill's folder")
    parent, name = os.path.split(os.path.expanduser(path).rstrip("/" + os.sep) or os.sep)
    return os.path.normpath(os.path.join(os.path.realpath(parent), name))


def real_path(path: SkillPath) -> str:
    """A skill's identity. Hosts follow links, so one folder has one history by whichever way it is reached."""
    return os.path.realpath(named_path(path))


class Book:
    """All that the ledger stores, in one folder. Nothing here writes."""

    def __init__(self, folder: Path, settings: LedgerSettings) -> None:
        self.folder = folder / "ledger"
        self.heads = Heads(self.folder)
        self.keyring = Keyring(Keys(folder / "keys"), self.heads)
        self.snapshots = Snapshots(self.folder / "snapshots")
        exposed = Path(settings.exposure_dir).expanduser() if settings.exposure_dir else self.folder / "exposed"
        self.exposure = Exposure(exposed, self.folder / "copies", self.snapshots)
        self.snapshot_days = settings.snapshot_days
        self._mirrors = settings.skill_meta

    def may_mirror(self, path: str) -> bool:
        return self._mirrors and mirror.may_write(path) and not keeps_no_history(path)

    def check(self, path: SkillPath) -> SkillCheck:
        """Hash every byte of a skill and compare.

        1. A folder with a history has not been swapped for a link.
        2. The head, kept outside the skill, leads to an authentic manifest.
        3. The history in the skill ends with that same manifest.
        4. The files, modes and link targets are those that it lists.
        """
        state = self.state(self.resolve(path))  # 1, 2, 3
        return state.against(self.files(state))  # 4

    def resolve(self, path: SkillPath) -> str:
        """The real folder, unless a link now stands where a managed skill was."""
        folder = named_path(path)
        if not os.path.islink(folder) or ((head := self.heads.head(folder)) and head.managed):
            return folder
        return os.path.realpath(folder)

    def files(self, state: State) -> Listing:
        """What is in the folder now. A skill that has lost its `SKILL.md` has drifted, and can be rolled back."""
        if state.fault == _SWAPPED:
            return Listing({}, {})
        return Listing.of(read_bundle(state.path, needs_manifest=state.head is None).entries)

    def state(self, path: str, *, deep: bool = False) -> State:
        """`deep` also compares the older manifests in the skill, and the snapshot that is exposed from there."""
        head = self.heads.head(path)
        while True:
            state = self._state(path, head, deep)
            # Readers take no lock. What looks like tampering is a writer's work if the head has moved meanwhile.
            if not state.fault or (head := self.heads.head(path)) == state.head:
                return state

    def _state(self, path: str, head: Head | None, deep: bool) -> State:
        copy = Mirror(path)
        if head is None:
            foreign = copy.has_history() and self.may_mirror(path)
            return State(path, fault="it carries a history that this ledger did not sign for this folder" * foreign)
        if os.path.islink(path):
            return State(path, head, fault=_SWAPPED)
        try:
            latest = Manifest.verify(head.text, path, head.number, self.keyring.public_key)
        except ForgeryError as error:
            return State(path, head, fault=f"the ledger's manifest of {version_id(head.number)} {error}")
        fault = ""
        if head.mirrored and head.settled:
            fault = next(copy.faults(latest, head.target), "")
            if deep and not fault:
                chain = self.chain(path)
                shown = policy.active(chain)
                faults = [copy.file_fault(f"versions/{it.id}.json", it.text.encode()) for it in chain]
                if shown and not copy.holds(shown):
                    faults.append(f"the snapshot of {shown.id} is missing or was changed")
                fault = next(filter(None, faults), "")
        return State(path, head, latest, fault)

    def chain(self, path: str) -> list[Manifest]:
        """The authentic versions, the newest first."""
        return [found for _, found in self._versions(path) if isinstance(found, Manifest)]

    def _versions(self, path: str) -> Iterator[tuple[int, Manifest | ForgeryError]]:
        for number, text in sorted(self.heads.manifests(path).items(), reverse=True):
            try:
                yield number, Manifest.verify(text, path, number, self.keyring.public_key)
            except ForgeryError as error:
                yield number, error

    def version(self, path: str, name: str) -> Manifest:
        """The version called `latest`, `active` or `vNNNNNN`."""
        chain, wanted = self.chain(path), str(name).strip().lower()
        if not chain:
            raise InputError(f"{path}: has no signed version; scan it first")
        found = {"latest": chain[0], "active": policy.active(chain), **{it.id: it for it in chain}}.get(wanted)
        if found is None:
            known = f"its versions are {chain[-1].id} to {chain[0].id}"
            raise InputError(f"{path}: has no {'active version' if wanted == 'active' else excerpt(wanted)}; {known}")
        if found.number < (first := chain[0].first_snapshot):
            raise InputError(f"{path}: the files of {found.id} have expired; the oldest kept are {version_id(first)}'s")
        return found

    def faults(self, state: State, *, snapshots: bool) -> Iterator[tuple[int, str]]:
        """All that is wrong with a chain, each after the number of its version. The caller keeps writers out."""
        head, copy = state.head, Mirror(state.path)
        if head is None or state.fault == _SWAPPED:
            yield from [(0, state.fault)] if state.fault else ()
            return
        versions = dict(self._versions(state.path))
        mirrored = head.mirrored and head.settled
        previous: Manifest | ForgeryError | None = None
        for number in range(1, max([head.number, *versions]) + 1):
            found = versions.get(number, ForgeryError("is missing"))
            if isinstance(found, ForgeryError):
                yield number, f"the ledger's manifest {found}"
            else:
                link = previous.data["signature"]["value"] if isinstance(previous, Manifest) else None
                if found.data["previousManifestSignature"] != link:
                    yield number, "it does not follow from the version before it"
                if mirrored and (fault := copy.file_fault(f"versions/{found.id}.json", found.text.encode())):
                    yield number, fault
                kept = snapshots and number >= (state.latest.first_snapshot if state.latest else 1)
                if kept and self.snapshots.find(found) is None:
                    yield number, "the ledger's snapshot is missing or was changed"
                elif kept and mirrored and not copy.holds(found):
                    yield number, f"versions/{found.id}.snapshot is missing or was changed"
            previous = found
        if max(versions, default=0) > head.number:
            yield head.number, "the head was moved back to this version"
        if mirrored and state.latest:
            yield from ((head.number, fault) for fault in copy.faults(state.latest, head.target))
