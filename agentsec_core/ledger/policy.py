"""Which version is trusted, and whether a skill may load. Nothing here touches a disk."""

import itertools
import os
import shlex
import time
from collections.abc import Sequence
from datetime import datetime

from agentsec_core.ledger.manifest import Choice, Manifest, SkillStatus
from agentsec_core.ledger.results import SkillCheck, SkillLoad
from agentsec_core.text.display import printable
from agentsec_core.values import Outcome

POLICY = "pass_warn_only"
KEPT_VERSIONS = 10
USABLE = (SkillStatus.PASS, SkillStatus.WARN)


def standing(manifest: Manifest) -> Choice | None:
    """The person's decision, if it speaks for this version. Only one made on this very denial outweighs a denial."""
    if manifest.choice is Choice.BLOCK or manifest.status in USABLE or manifest.data["denialAccepted"]:
        return manifest.choice
    return None


def trusted(manifest: Manifest) -> bool:
    choice = standing(manifest)
    return choice is not Choice.BLOCK and (choice is not None or manifest.status in USABLE)


def refused(manifest: Manifest) -> bool:
    """Whether it is kept out by a judgment that no rescan would repeat: a person's, or a review's."""
    denied = any(scan["status"] == SkillStatus.DENY for scan in manifest.reviews.values())
    return not trusted(manifest) and (denied or manifest.choice is Choice.BLOCK)


def restorable(chain: Sequence[Manifest]) -> list[Manifest]:
    """The versions whose files are still kept, of a chain whose newest comes first."""
    return [manifest for manifest in chain if manifest.number >= chain[0].first_snapshot]


def first_to_keep(chain: Sequence[Manifest], days: float) -> int:
    """The oldest version whose files must be kept once this chain gains another."""
    kept, now = restorable(chain), time.time()
    fallback = next(filter(trusted, kept), None)
    needed = [*kept[: KEPT_VERSIONS - 1], *filter(None, [active(chain), fallback])]
    for successor, manifest in itertools.pairwise(kept):
        if now - datetime.fromisoformat(successor.data["createdAt"]).timestamp() < days * 86_400:
            needed.append(manifest)
    return min((manifest.number for manifest in needed), default=1)


def active(chain: Sequence[Manifest]) -> Manifest | None:
    """The version to expose, of a chain whose newest comes first."""
    rejected: set[str] = set()
    for manifest in restorable(chain):
        if not rejected and manifest.choice is Choice.BLOCK:
            return None
        # The same files under an older number are no safer for having been judged with less knowledge.
        if trusted(manifest) and manifest.listing.content not in rejected:
            return manifest
        rejected.add(manifest.listing.content)
    return None


def explain(check: SkillCheck, shown: Manifest | None) -> tuple[str, str | None]:
    """Why that version is the one exposed: a code, and a message if a person should look."""
    choice = check.manifest and standing(check.manifest)
    if check.status is SkillStatus.TAMPERED:
        return "tampered", _tampered(check)
    if choice is Choice.BLOCK:
        return "user_block", f"{_subject(check)} is blocked. {_review(check)}"
    if check.status is SkillStatus.DRIFTED:
        return "root_drift", f"{_subject(check)} has changed since {check.version}. {_rescan(check)}"
    if choice:
        return f"user_{choice}", None
    if check.status in USABLE:
        return "normal", None
    why = _denied(check) if check.status is SkillStatus.DENY else f"{_subject(check)} is unscanned. {_rescan(check)}"
    if shown:
        return "latest_risk_fallback_to_previous", f"{why} Meanwhile {shown.id} is exposed."
    return "latest_risk_pending_decision", why


def admit(check: SkillCheck) -> SkillLoad:
    """Judge a skill that has been scanned as it now is. A host reads the live files, so no older version helps."""
    manifest = check.manifest
    choice = standing(manifest) if manifest else None
    outcome = Outcome.DENY
    if check.status is SkillStatus.ERROR:
        reason = f"{_subject(check)} could not be checked: {printable(check.reason)}"
    elif manifest is None or check.status is SkillStatus.DRIFTED or not trusted(manifest):
        reason = explain(check, None)[1] or ""
    elif manifest.data["held"]:
        outcome, reason = Outcome.ASK, f"{_subject(check)} is held: {manifest.data['held']}. {_review(check)}"
    else:
        outcome = Outcome.ALLOW
        how = "was allowed by a person" if choice else "passed its scan"
        reason = f"{_subject(check)} {how}{_rules(check, ', with findings: ')}."
    return SkillLoad(check.path, outcome, check.status, reason, check.findings, check.version, choice)


def _subject(check: SkillCheck) -> str:
    return f"The skill {printable(os.path.basename(check.path))}"


def _rules(check: SkillCheck, lead: str) -> str:
    names = list(dict.fromkeys(finding.rule_id for finding in check.findings if not finding.advisory))
    return lead + ", ".join(names[:3]) + ", …" * (len(names) > 3) if names else ""


def _denied(check: SkillCheck) -> str:
    return f"{_subject(check)} was denied{_rules(check, ' for ')}. {_review(check)}"


def _tampered(check: SkillCheck) -> str:
    return f"{_subject(check)} was tampered with: {printable(check.reason)}. {_rescan(check)}"


def _command(name: str, check: SkillCheck) -> str:
    return f"`agent-sec-cli skill-ledger {name} {printable(shlex.quote(check.path))}`"


def _review(check: SkillCheck) -> str:
    return f"A person can review it with {_command('show', check)}, and then `decide`."


def _rescan(check: SkillCheck) -> str:
    return f"{_command('scan', check)} scans and signs it as it is now."
