"""What the ledger answers."""

import os

from attrs import field, frozen

from agentsec_core.ledger.manifest import Choice, Manifest, Record, SkillStatus
from agentsec_core.scanner.skill.results import SkillFinding
from agentsec_core.values import Outcome


def identity(path: str) -> Record:
    return {"canonicalSkillDir": path, "skillName": os.path.basename(path)}


def summary(path: str, manifest: Manifest | None) -> Record:
    data = manifest.data if manifest else {}
    return {
        **identity(path),
        **{name: data.get(name) for name in ("versionId", "createdAt", "updatedAt")},
        "fileCount": manifest and len(manifest.listing.hashes),
        "manifestHash": data.get("manifestHash"),
    }


@frozen
class SkillCheck:
    """A skill's files as they are now, against what was signed. True only if it is fit to use as it stands."""

    path: str
    status: SkillStatus
    manifest: Manifest | None = field(default=None, repr=False)
    """The newest version, unless there is none to believe."""
    reason: str = ""
    """What was tampered with, or the error."""
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    modified: tuple[str, ...] = ()

    @property
    def version(self) -> str | None:
        return self.manifest.id if self.manifest else None

    @property
    def decision(self) -> Choice | None:
        return self.manifest.choice if self.manifest else None

    @property
    def findings(self) -> tuple[SkillFinding, ...]:
        """What was found in the newest version, the gravest first."""
        from agentsec_core.ledger.findings import from_record

        return tuple(map(from_record, self.manifest.findings if self.manifest else ()))

    def __bool__(self) -> bool:
        return self.status in (SkillStatus.PASS, SkillStatus.WARN) and self.decision is not Choice.BLOCK

    def as_json(self) -> Record:
        if self.status is SkillStatus.ERROR:
            return failure(self.path, self.reason)
        data = {"status": self.status, **summary(self.path, self.manifest)}
        if self.status is SkillStatus.DRIFTED:
            data |= {"added": list(self.added), "removed": list(self.removed), "modified": list(self.modified)}
        elif self.status is SkillStatus.TAMPERED:
            data["reason"] = self.reason
        elif self.manifest and self.status in (SkillStatus.WARN, SkillStatus.DENY):
            data["findings"] = self.manifest.findings
        return data | {"userDecision": self.manifest and self.manifest.decision}


@frozen
class SkillScan:
    """What `scan` or `certify` left signed."""

    check: SkillCheck
    """The skill's state afterwards."""
    changed: bool = False
    """Whether anything was signed."""
    new_version: bool = False
    scanners_run: tuple[str, ...] = ()
    scanners_skipped: tuple[str, ...] = ()
    activation: Record = field(factory=dict, repr=False)
    new_key: str = ""
    """The fingerprint of the signing key, if this call made it."""
    warnings: tuple[str, ...] = ()

    @property
    def status(self) -> SkillStatus:
        return self.check.status

    @property
    def findings(self) -> tuple[SkillFinding, ...]:
        return self.check.findings

    def as_json(self) -> Record:
        manifest = self.check.manifest
        if manifest is None:
            return self.check.as_json()
        optional = {
            "key": self.new_key and key_report(self.new_key, created=True),
            "auditEvents": self.new_version and manifest.data["auditEvents"],
            "warnings": list(self.warnings),
        }
        return {
            "status": "scanned" if self.changed else "noop",
            **summary(self.check.path, manifest),
            "scanStatus": manifest.status,
            "newVersion": self.new_version,
            "scannersRun": list(self.scanners_run),
            "skippedScanners": list(self.scanners_skipped),
            "findings": manifest.findings,
            "activation": self.activation,
            "keyCreated": bool(self.new_key),
        } | {name: value for name, value in optional.items() if value}


@frozen
class SkillLoad:
    """Whether an agent may load a skill. True only if it may."""

    path: str
    outcome: Outcome
    """`ask` means that it may not unless a person agrees."""
    status: SkillStatus
    reason: str
    """Safe to show. For a refusal it says what a person can do."""
    findings: tuple[SkillFinding, ...] = ()
    version: str | None = None
    decision: Choice | None = None
    """The person's decision, if one settled the matter."""

    @property
    def allowed(self) -> bool:
        return self.outcome is Outcome.ALLOW

    def __bool__(self) -> bool:
        return self.allowed


def failure(path: str, why: str) -> Record:
    return {"status": SkillStatus.ERROR, **identity(path), "error": why}


def key_report(fingerprint: str | None, *, created: bool) -> Record:
    return {"initialized": fingerprint is not None, "keyFingerprint": fingerprint, "keyCreated": created}


def describe(error: Exception) -> str:
    return f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else str(error)
