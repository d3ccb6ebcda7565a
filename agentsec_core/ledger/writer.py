"""Everything that changes a chain.

A change takes three steps, under one lock, and the process may die between or within any of them:

1. The ledger's snapshot is stored. Until a manifest names it, it means nothing.
2. The manifest and the head are committed together, marked unsettled. From here on the change has happened.
3. The exposure folder and `.skill-meta` are made to agree, expired snapshots go, and the mark is cleared. While it
   is set, readers go by the head alone, and the next writer does this step again.
"""

import os
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import evolve

from agentsec_core._version import __version__
from agentsec_core.errors import AgentSecError, InputError, StoreError
from agentsec_core.ledger import findings, policy, views
from agentsec_core.ledger.book import Book, State
from agentsec_core.ledger.heads import Head
from agentsec_core.ledger.manifest import FORMAT, Choice, Listing, Manifest, Record, SkillStatus, now, version_id
from agentsec_core.ledger.mirror import Mirror, xattr_report
from agentsec_core.ledger.results import SkillScan, describe, identity
from agentsec_core.ledger.snapshots import as_copied, is_folder, unique, write_entries
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.skill.bundle import LEFT_OUT, Bundle, EntryKind, SkillLimitError, read_bundle
from agentsec_core.scanner.skill.results import SCANNERS
from agentsec_core.store.keys import private_folder
from agentsec_core.text.display import printable
from agentsec_core.values import Verdict

if TYPE_CHECKING:
    from agentsec_core.scanner import Scanner


def unscanned(manifest: Manifest | None, wanted: Iterable[str] = SCANNERS) -> tuple[str, ...]:
    """The scanners of this release that have not read that version."""
    scans = manifest.scans if manifest else {}
    return tuple(name for name in wanted if scans.get(name, {}).get("version") != __version__)


class Writer:
    def __init__(self, book: Book, scanner: Callable[[], "Scanner"]) -> None:
        self._book = book
        self._scanner = scanner

    def record(
        self,
        path: str,
        wanted: tuple[str, ...] = SCANNERS,
        *,
        force: bool = False,
        review: Record | None = None,
        manage: bool = True,
        recover: bool = True,
    ) -> SkillScan:
        """Scan what has not been scanned, and sign. The folder is read once for the scan, signature and snapshot."""
        book = self._book

        def due(state: State) -> tuple[str, ...]:
            if state.fault:
                return wanted if recover else ()
            current = state.latest and state.latest.listing == files and not force
            return unscanned(state.latest if current else None, wanted)

        bundle = _readable(path)
        files = Listing.of(bundle.entries)
        scans = self._scan(bundle, due(book.state(path)))  # The slow part keeps no other writer waiting.
        with book.heads.locked():
            state = book.state(path, deep=True)
            if force and state.latest and not state.fault:
                state = state._replace(fault=_mirror_fault(book, state))
            if state.fault and not recover:
                return SkillScan(state.against(files), activation=self._activate(state, files))
            if state.latest and state.latest.listing != files:
                # Another writer may have signed newer files than were read here.
                bundle, stale = _readable(path), files
                files = Listing.of(bundle.entries)
                scans = scans if files == stale else {}
            scans = {name: scans[name] for name in due(state) if name in scans} | self._scan(
                bundle, tuple(name for name in due(state) if name not in scans)
            )
            had_key = book.keyring.current()
            result = self._sign(state, bundle, files, scans, review, manage)
            key = book.keyring.current()
        skipped = tuple(name for name in wanted if name not in scans)
        return evolve(result, scanners_skipped=skipped, new_key=key.fingerprint if key and not had_key else "")

    def _sign(
        self, state: State, bundle: Bundle, files: Listing, scans: Record, review: Record | None, manage: bool
    ) -> SkillScan:
        latest, warnings = state.latest, []
        same = latest if latest and latest.listing == files and not state.fault else None
        fields = dict(same.data) if same else self._next_version(state, files)
        known = {scan["scanner"]: scan for scan in fields["scans"]}
        if review:
            scans = scans | {review["scanner"]: findings.no_milder(review, known.get(review["scanner"]))}
            if scans[review["scanner"]]["status"] != review["status"]:
                warnings.append("Graver findings of an earlier review of these files stand; only `decide` lifts them.")
        fields["scans"] = list((known | scans).values())
        accepted = findings.denials(latest.scans.values()) if latest else set()
        fields["denialAccepted"] &= findings.denials(fields["scans"]) <= accepted
        self._book.snapshots.keep(state.path, bundle, files)  # 1
        state = self._commit(state, fields if scans else None, manage)
        if state.latest and state.latest.status is SkillStatus.NONE:
            warnings.append(f"It counts as unscanned until {' and '.join(unscanned(state.latest))} has read it too.")
        activation = self._activate(state, files)
        return SkillScan(
            state.against(files), bool(scans), not same, tuple(scans), activation=activation, warnings=tuple(warnings)
        )

    def _scan(self, bundle: Bundle, names: tuple[str, ...]) -> dict[str, Record]:
        if not names:
            return {}
        result = self._scanner().scan_skill(bundle, scanners=names)
        if result.verdict is Verdict.ERROR:
            raise InputError(f"{printable(bundle.name)}: could not be scanned: {'; '.join(result.coverage.reasons)}")
        found: dict[str, list[Record]] = {name: [] for name in names}
        for finding in result.findings:
            found.get(findings.scanner_of(finding), found[names[0]]).append(findings.to_record(finding))
        return {name: findings.scan_entry(name, __version__, records) for name, records in found.items()}

    def _next_version(self, state: State, files: Listing) -> Record:
        """The fields of a new version. No judgment on these same files is lost, and none on others is lent."""
        book, latest, content = self._book, state.latest, files.content
        chain = book.chain(state.path)
        twin = next((it for it in chain if it.listing.content == content), None)
        unchanged = latest if latest and latest.listing.content == content else None
        kept = unchanged or (latest if latest and latest.choice is Choice.ALWAYS_ALLOW else None)
        held = latest.data["held"] if latest else "the ledger's record of it was damaged" if state.head else None
        if latest and not unchanged and policy.refused(latest):
            held = f"its version {latest.id} was blocked by a person or denied by a review"
        elif not unchanged and book.heads.refused(content):
            held = "the same files were blocked by a person or denied by a review"
        number = max([state.head.number if state.head else 0, *book.heads.manifests(state.path)]) + 1
        return {
            "version": FORMAT,
            "versionId": version_id(number),
            "previousVersionId": version_id(number - 1) if number > 1 else None,
            **identity(state.path),
            "fileHashes": files.hashes,
            "fileModes": files.modes,
            "scans": list(twin.reviews.values()) if twin else [],
            "userDecision": kept and kept.decision,
            "denialAccepted": bool(unchanged and unchanged.data["denialAccepted"]),
            "held": held,
            "firstSnapshot": policy.first_to_keep(chain, book.snapshot_days),
            "auditEvents": [{"type": "tampered_recovered", "reason": state.fault, "at": now()}] if state.fault else [],
            "createdAt": now(),
            "previousManifestSignature": latest and latest.data["signature"]["value"],
        }

    def _commit(self, state: State, fields: Record | None, manage: bool) -> State:
        """Step 2. Without fields nothing is signed, but a skill may become managed."""
        book, path, old = self._book, state.path, state.head
        managed = manage or bool(old and old.managed)
        mirrored = managed and book.may_mirror(path)
        if fields is None:
            if old and (old.managed, old.mirrored) != (managed, mirrored):
                head = old._replace(managed=managed, mirrored=mirrored, settled=False)
                book.heads.put(path, head)
                return state._replace(head=head)
            return state
        manifest = Manifest.sign(fields, book.keyring.signing_key())
        chain = [manifest, *(it for it in book.chain(path) if it.number < manifest.number)]
        head = Head(manifest.number, views.shown(chain).target, managed, mirrored, False, manifest.text)
        book.heads.commit(path, head, manifest, policy.refused(manifest))
        return State(path, head, manifest)

    def activate(self, path: str) -> Record:
        with self._book.heads.locked():
            state = self._book.state(path, deep=True)
            return self._activate(state, self._present(state))

    def _present(self, state: State) -> Listing:
        """A signed skill that has grown too large to read has drifted. Bulk must not keep it from being blocked."""
        try:
            return self._book.files(state)
        except SkillLimitError:
            if state.head is None:
                raise
            return Listing({}, {})

    def _activate(self, state: State, files: Listing) -> Record:
        """Step 3. A failure here is reported and tried again later; it does not undo what was signed."""
        book, path, head = self._book, state.path, state.head
        shown, errors = views.shown_now(book, state), []
        xattr, written = xattr_report(written=False, skipped=True), False
        copy = Mirror(path)
        try:
            book.exposure.switch(path, shown.version if head and head.managed else None)
        except (AgentSecError, OSError) as error:
            errors.append(describe(error))
        try:
            if (head is None or head.mirrored) and book.may_mirror(path):
                if head and state.latest and not head.settled:
                    copy.update(book.chain(path), shown.version, book.snapshots)
                xattr, written = copy.activate(shown.target), True
            if head and not head.settled:
                if state.latest and state.latest.first_snapshot > 1:
                    book.snapshots.prune(book.chain(path))
                book.heads.put(path, head._replace(settled=True))
        except (AgentSecError, OSError) as error:
            errors.append(describe(error))
        report = views.exposure(book, state, state.against(files), shown)
        return report | {
            "schemaVersion": 1,
            "status": "error" if errors else "activated",
            "policy": policy.POLICY,
            "target": shown.target if written else report["target"],
            "activationPath": copy.activation_path if written else None,
            "contractWritten": written,
            "activationXattr": xattr,
            "activationPending": bool(errors),
            **({"activationError": "; ".join(errors)} if errors else {}),
        }

    def withdraw(self, path: str) -> None:
        """Stop managing a skill whose folder is gone. Its history is kept for whatever appears there next."""
        with self._book.heads.locked():
            if not is_folder(path) and (head := self._book.heads.head(path)) and head.managed:
                self._book.exposure.switch(path, None)
                self._book.heads.put(path, head._replace(managed=False))

    def decide(self, path: str, choice: Choice | None, reason: str | None) -> Record:
        """Sign a person's decision into the newest version, or take it out."""
        with self._book.heads.locked():
            state = self._book.state(path, deep=True)
            files = self._present(state)
            if state.fault:
                raise InputError(f"{path}: was tampered with: {state.fault}; scan it or roll it back first")
            if state.latest is None or state.latest.status is SkillStatus.NONE:
                raise InputError(f"{path}: has not been scanned; scan it first")
            allows = choice in (Choice.ALLOW, Choice.ALWAYS_ALLOW)
            decision = _decision(choice, None, reason, accepted=allows and state.latest.status is SkillStatus.DENY)
            return self._decided(self._commit(state, state.latest.data | decision, manage=False), files)

    def roll_back(self, path: str, version: str, reason: str | None) -> Record:
        """Put an earlier version in the folder. What is there is moved to a backup, and none of it is deleted."""
        book = self._book
        with book.heads.locked():
            state = book.state(path, deep=True)
            target = book.version(path, version)
            bundle, files = book.snapshots.read(target), as_copied(target.listing)
            scans = self._scan(bundle, SCANNERS)
            fields = self._next_version(state, files)
            fields["scans"] += scans.values()
            seen = findings.denials(fields["scans"]) <= findings.denials(target.scans.values())
            fields |= _decision(Choice.ROLLBACK, target.id, reason, accepted=seen and target.data["denialAccepted"])
            book.keyring.signing_key()  # Fail now, if at all.
            book.snapshots.keep(path, bundle, files)
            backup = self._replace_files(path, bundle)
            state = self._commit(state, fields, manage=False)
            return self._decided(state, book.files(state)) | {"rollbackBackup": str(backup)}

    def _replace_files(self, path: str, bundle: Bundle) -> Path:
        if not is_folder(path) or not os.access(path, os.W_OK):
            raise InputError(f"{path}: is not a folder that you can write to, so it cannot be rolled back")
        head = self._book.heads.head(path)
        inside = head and head.mirrored and self._book.may_mirror(path)
        backup = (Mirror(path).folder("backups") if inside else self._book.folder / "backups") / unique("rollback")
        private_folder(backup)
        try:
            for entry in sorted(Path(path).iterdir()):
                if entry.name not in LEFT_OUT or not is_folder(entry):
                    shutil.move(entry, backup / entry.name)
            write_entries(Path(path), bundle.entries)
        except OSError as error:
            raise StoreError(f"{describe(error)}; the rollback stopped, and what it moved is in {backup}") from None
        return backup

    def _decided(self, state: State, files: Listing) -> Record:
        data = state.latest.data if state.latest else {}
        return {
            "status": "decided",
            **identity(state.path),
            **{name: data[name] for name in ("versionId", "scanStatus", "manifestHash", "userDecision")},
            "activation": self._activate(state, files),
            "currentStatus": state.against(files).status,
        }


def _decision(choice: Choice | None, target: str | None, reason: str | None, *, accepted: bool) -> Record:
    decision = choice and {
        "action": choice,
        "targetVersionId": target,
        "reason": reason and excerpt(reason, width=2000),
    }
    return {"userDecision": decision, "denialAccepted": accepted, "held": None}


def _readable(path: str) -> Bundle:
    bundle = read_bundle(path)
    for entry in bundle.entries:
        if entry.kind is EntryKind.UNREADABLE:
            raise InputError(f"{printable(f'{path}/{entry.path}')}: cannot be read, and so not signed: {entry.target}")
    return bundle


def _mirror_fault(book: Book, state: State) -> str:
    """The first old snapshot in the skill that differs from the ledger's."""
    if state.head and state.head.mirrored and state.head.settled:
        for manifest in policy.restorable(book.chain(state.path)):
            if not Mirror(state.path).holds(manifest) and book.snapshots.find(manifest):
                return f"the snapshot of {manifest.id} is missing or was changed"
    return ""
