"""The signed statement about one version of a skill. Nothing here touches a disk."""

import base64
import datetime
import functools
import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from blake3 import blake3

from agentsec_core._ed25519 import signed_by
from agentsec_core.errors import StoreError
from agentsec_core.scanner.skill.bundle import Entry, EntryKind
from agentsec_core.scanner.skill.results import SCANNERS

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

Record = dict[str, Any]

FORMAT = 3
"""AgentSecCore's manifests are 1 and 2. They sign neither modes nor links."""

_signed_by = functools.lru_cache(maxsize=4096)(signed_by)


class SkillStatus(StrEnum):
    """What is known of a skill. `error` means that it could not be found out."""

    PASS = "pass"
    NONE = "none"
    DRIFTED = "drifted"
    WARN = "warn"
    DENY = "deny"
    TAMPERED = "tampered"
    ERROR = "error"


class Choice(StrEnum):
    """What a person can decide about a skill."""

    ALLOW = "allow"
    ALWAYS_ALLOW = "always_allow"
    BLOCK = "block"
    ROLLBACK = "rollback"


class ForgeryError(Exception):
    """A manifest is not what a trusted key signed."""


class Listing(NamedTuple):
    """Everything about a skill's files that is signed."""

    hashes: dict[str, str]
    """By path, for all but folders: `blake3:<hex>`, `link:<target>`, `special:` or `unreadable:`."""
    modes: dict[str, str]
    """By path, folders included, in octal."""

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Listing":
        hashes, modes = {}, {}
        for entry in entries:
            modes[entry.path] = f"{entry.mode:04o}"
            if entry.kind is EntryKind.FILE:
                hashes[entry.path] = "blake3:" + blake3(entry.content).hexdigest()
            elif entry.kind is not EntryKind.FOLDER:
                hashes[entry.path] = f"{entry.kind}:{entry.target if entry.kind is EntryKind.LINK else ''}"
        return cls(hashes, modes)

    @property
    def digest(self) -> str:
        return blake3(canonical(self)).hexdigest()

    @property
    def content(self) -> str:
        """A digest that leaves out modes and empty folders, which say nothing of what a skill does."""
        return blake3(canonical(self.hashes)).hexdigest()

    def changes_since(self, old: "Listing") -> tuple[tuple[str, ...], ...]:
        """The paths that were added, removed and modified. A folder is named only if nothing in it is."""
        added, removed = self.modes.keys() - old.modes.keys(), old.modes.keys() - self.modes.keys()
        modified = {
            path
            for path in self.modes.keys() & old.modes.keys()
            if (self.modes[path], self.hashes.get(path)) != (old.modes[path], old.hashes.get(path))
        }
        added, removed = (paths - {path.rpartition("/")[0] for path in paths} for paths in (added, removed))
        return tuple(tuple(sorted(paths)) for paths in (added, removed, modified))


class Manifest:
    """A manifest that was just signed, or whose signature has been checked."""

    def __init__(self, data: Record, text: str) -> None:
        self.data = data
        self.text = text
        """As it is stored."""
        self.id: str = data["versionId"]
        self.number = int(self.id[1:])
        self.path: str = data["canonicalSkillDir"]
        self.first_snapshot: int = data["firstSnapshot"]
        """The number of the oldest version whose files are still kept."""
        self.status = SkillStatus(data["scanStatus"])
        self.listing = Listing(data["fileHashes"], data["fileModes"])
        self.decision: Record | None = data["userDecision"]
        self.choice = Choice(self.decision["action"]) if self.decision else None
        self.scans: dict[str, Record] = {scan["scanner"]: scan for scan in data["scans"]}

    @classmethod
    def sign(cls, fields: Record, key: "Ed25519PrivateKey") -> "Manifest":
        """Complete the fields with those that follow from them, and sign."""
        action = (fields["userDecision"] or {}).get("action")
        data = {
            **fields,
            "version": FORMAT,
            "scanStatus": status_of(fields["scans"]),
            "policy": "block" if action == Choice.BLOCK else "allow" if action else "warning",
            "updatedAt": now(),
        }
        data["manifestHash"] = _hash(data)
        data["signature"] = {
            "algorithm": "ed25519",
            "value": base64.b64encode(key.sign(data["manifestHash"].encode())).decode(),
            "keyFingerprint": fingerprint(key.public_key().public_bytes_raw()),
        }
        text = pretty(data).decode()
        return cls(json.loads(text), text)

    @classmethod
    def verify(cls, text: str, path: str, number: int, public_key: Callable[[str], str | None]) -> "Manifest":
        """Raise `ForgeryError` unless this untrusted text is a signed manifest of that skill and version.

        1. Its hash covers its fields.
        2. A key of the keyring signed that hash.
        3. Its format is known.
        4. It was signed for this folder and this place in the chain.
        """
        try:
            data = json.loads(text)
            if data["manifestHash"] != _hash(data):  # 1
                raise ForgeryError("was changed after signing")
            signature = data["signature"]
            key = public_key(signature["keyFingerprint"])  # 2
            if key is None or signature["algorithm"] != "ed25519":
                raise ForgeryError("is signed by a key that is not in the keyring")
            value = base64.b64decode(signature["value"], validate=True)
            if not _signed_by(key, value.hex(), data["manifestHash"].encode()):
                raise ForgeryError("has a signature that its key did not make")
            if data["version"] != FORMAT:  # 3
                raise StoreError(f"{path}: its history has the format {data['version']}; upgrade agent-sec")
            if data["canonicalSkillDir"] != path:  # 4
                raise ForgeryError("was signed for another folder")
            if data["versionId"] != version_id(number):
                raise ForgeryError(f"is that of {data['versionId']}, not of {version_id(number)}")
            return cls(data, text)
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise ForgeryError("is not a manifest") from None

    @property
    def findings(self) -> list[Record]:
        """Those of every scanner, the gravest first."""
        found = [{**finding, "scanner": name} for name, scan in self.scans.items() for finding in scan["findings"]]
        return sorted(found, key=lambda finding: -LEVELS.index(finding["level"]))

    @property
    def reviews(self) -> dict[str, Record]:
        """The scans that came in through `certify`."""
        return {name: scan for name, scan in self.scans.items() if name not in SCANNERS}


LEVELS = ("pass", "warn", "deny")


def gravest(levels: Iterable[str]) -> str:
    return max(levels, key=LEVELS.index, default="pass")


def status_of(scans: list[Record]) -> SkillStatus:
    """One scanner can deny a skill. To pass or merely warn, each of the built-in ones must have read it."""
    worst = SkillStatus(gravest(scan["status"] for scan in scans))
    complete = {scan["scanner"] for scan in scans}.issuperset(SCANNERS)
    return worst if complete or worst is SkillStatus.DENY else SkillStatus.NONE


def version_id(number: int) -> str:
    return f"v{number:06d}"


def fingerprint(public_key: bytes) -> str:
    return "sha256:" + hashlib.sha256(public_key).hexdigest()


def now() -> str:
    return datetime.datetime.now(datetime.UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")


def canonical(data: object) -> bytes:
    """Compact JSON with sorted keys. A byte of a name that is not UTF-8 stands as `\\udcXX`."""
    return json.dumps(data, ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode(errors="backslashreplace")


def pretty(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, indent=2).encode(errors="backslashreplace") + b"\n"


def _hash(data: Mapping[str, object]) -> str:
    covered = {name: value for name, value in data.items() if name not in ("manifestHash", "signature")}
    return "sha256:" + hashlib.sha256(canonical(covered)).hexdigest()
