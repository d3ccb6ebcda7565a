"""Reports on a skill, or on all of them, in AgentSecCore's shapes."""

import os
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from agentsec_core.errors import InputError
from agentsec_core.ledger import policy
from agentsec_core.ledger.book import Book, State
from agentsec_core.ledger.manifest import Choice, Manifest, Record, SkillStatus, pretty, version_id
from agentsec_core.ledger.mirror import STUB, Mirror, snapshot_target
from agentsec_core.ledger.results import SkillCheck, identity
from agentsec_core.ledger.snapshots import is_folder, write_entries
from agentsec_core.store.keys import create_once, private_folder


class Shown(NamedTuple):
    """What hosts are given of a skill."""

    version: Manifest | None
    target: str | None
    """As `activation.json` has it."""


def shown(chain: list[Manifest]) -> Shown:
    if version := policy.active(chain):
        return Shown(version, snapshot_target(version))
    return Shown(None, None if chain and chain[0].choice is Choice.BLOCK else STUB)


def shown_now(book: Book, state: State) -> Shown:
    """After tampering, a version stays exposed only while its manifest and snapshot are beyond doubt."""
    found = shown(book.chain(state.path) if state.latest else [])
    if state.fault and state.head and state.head.mirrored and found.version:
        return found if Mirror(state.path).holds(found.version) else Shown(None, STUB)
    return found


def exposure(book: Book, state: State, check: SkillCheck, now: Shown) -> Record:
    code, message = policy.explain(check, now.version)
    target = now.target
    if not (state.head and state.head.mirrored):
        target = str(book.snapshots.path(now.version)) if now.version else None
    link = book.exposure.link(state.path)
    return {
        **identity(state.path),
        "latestStatus": check.status,
        "latestVersionId": state.latest and state.latest.id,
        "activeVersionId": now.version and now.version.id,
        "target": target,
        "userDecision": state.latest and state.latest.decision,
        "reasonCode": code,
        "message": message,
        "exposureState": "active" if now.version else "pending" if now.target else "hidden",
        "exposedAt": link and str(link),
    }


def show(book: Book, path: str, covered: bool) -> Record:
    state = book.state(path, deep=True)
    files = book.files(state)
    check, now = state.against(files), shown_now(book, state)
    matches = now.version and now.version.listing == files
    warnings = []
    if state.latest and state.latest.choice and not policy.standing(state.latest):
        warnings.append(f"The decision {state.latest.choice} does not cover {state.latest.id}.")
    if state.latest and state.latest.data["held"]:
        warnings.append(f"A guarded agent needs a person's consent to load it: {state.latest.data['held']}.")
    report = exposure(book, state, check, now) | {
        "managed": True,
        "activationPolicy": policy.POLICY,
        "latest": _version(state.latest, check.status),
        "active": _version(now.version),
        "rootMatchesActive": matches,
        "consistencyReason": f"the folder differs from {now.version.id}" if now.version and not matches else None,
        "findings": state.latest.findings if state.latest else [],
        "warnings": warnings,
    }
    if check.status is SkillStatus.NONE and not state.head and not covered:
        report |= {
            "latestStatus": "unmanaged",
            "reasonCode": "unmanaged_skill_root",
            "message": None,
            "exposureState": "hidden",
            "managed": False,
            "manageabilityReason": "it is in no host's folder or `skill_dirs` pattern, and was never scanned",
        }
    return report


def _version(manifest: Manifest | None, status: SkillStatus | None = None) -> Record | None:
    if manifest is None:
        return None
    fields = {name: manifest.data[name] for name in ("scanStatus", "manifestHash", "userDecision")}
    return {"versionId": manifest.id, "status": status or manifest.status, **fields}


def audit(book: Book, path: str, snapshots: bool) -> Record:
    with book.heads.locked():
        state = book.state(path)
        if state.head is None:
            book.files(state)
        faults = dict.fromkeys(book.faults(state, snapshots=snapshots))
    report = {
        **identity(path),
        "valid": not faults,
        "versions_checked": state.head.number if state.head else 0,
        "errors": [{"versionId": version_id(number) if number else None, "error": why} for number, why in faults],
    }
    return report if state.head or faults else report | {"message": "It has no history, so nothing was verified."}


def export(book: Book, path: str, output: Path, version: str) -> Record:
    manifest = book.version(path, version)
    bundle = book.snapshots.read(manifest)
    if any(output.resolve().is_relative_to(it.resolve()) for it in (Path(path), book.folder, book.exposure.folder)):
        raise InputError(f"{output}: lies within the skill or the ledger's folders; export to a folder elsewhere")
    if os.path.lexists(output):
        own = not hasattr(os, "geteuid") or output.lstat().st_uid == os.geteuid()
        if not own or not is_folder(output) or any(output.iterdir()):
            raise InputError(f"{output}: must be a new folder, or an empty one of your own")
    names = {"snapshot": "snapshot", "manifest": "manifest.json", "findings": "findings.json"}
    places = {what: output / name for what, name in names.items()}
    private_folder(places["snapshot"])
    write_entries(places["snapshot"], bundle.entries)
    create_once(places["manifest"], manifest.text.encode())
    create_once(places["findings"], pretty(manifest.findings))
    paths = {what: str(place) for what, place in places.items()}
    return {**identity(path), "versionId": manifest.id, "output": str(output), **paths}


def overview(checks: list[SkillCheck], *, complete: bool) -> Record:
    counts = Counter(check.status for check in checks)
    if counts.keys() & {SkillStatus.DENY, SkillStatus.TAMPERED, SkillStatus.ERROR}:
        health = "critical"
    elif not complete or counts.keys() & {SkillStatus.DRIFTED, SkillStatus.WARN}:
        health = "attention"
    elif counts.keys() <= {SkillStatus.NONE}:
        health = "unscanned" if checks else "empty"
    else:
        health = "attention" if counts[SkillStatus.NONE] else "healthy"
    return {"discovered": len(checks), "breakdown": {str(it): counts[it] for it in SkillStatus}, "health": health}
