"""Masks what a scan finds in a text, and gathers what one check of a text has to report."""

from collections.abc import Iterable

from attrs import define, field

from agentsec_core.errors import AgentSecError
from agentsec_core.guard import identifiers
from agentsec_core.guard.context import Context
from agentsec_core.guard.records import WITHHELD
from agentsec_core.guard.rulebook import Hit
from agentsec_core.guard.spread import Edit
from agentsec_core.guard.vault import FILE, FOREIGN, PUBLIC
from agentsec_core.values import Finding, ScanResult, Severity, Verdict

HIDDEN = ("credential", "custom")
"""The categories that are always masked."""
_MOST_FINDINGS = 100
_NAMES_A_PERSON = ("email", "phone")


def worst_first(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda it: (it.advisory, it.severity != Severity.DENY)))


@define
class Review:
    """The outcome of checking one text or result, before it becomes a `Decision`."""

    content: object
    step: str = ""
    findings: list[Finding] = field(factory=list)
    hits: list[Hit] = field(factory=list)
    notes: list[str] = field(factory=list)
    gaps: list[str] = field(factory=list)
    stops: dict[str, bool] = field(factory=dict)
    """For each capability that found something, whether it was grave."""

    def add(self, scan: ScanResult, capability: str) -> None:
        if scan.verdict is Verdict.ERROR:
            raise AgentSecError("; ".join(scan.coverage.reasons))
        self.findings += (
            worst_first(scan.findings)[:_MOST_FINDINGS] if len(scan.findings) > _MOST_FINDINGS else scan.findings
        )
        self.gaps += scan.coverage.reasons
        if scan.findings:
            self.stops[capability] = scan.verdict is Verdict.DENY


def mask(
    context: Context,
    text: str,
    owner: str,
    step: str,
    review: Review,
    foreign: bool = False,
    personal: bool = True,
    prized: bool = False,
) -> list[Edit]:
    """Hold each credential in the vault, and personal data too where the policy hides it.

    With `foreign`, personal data is taken for somebody else's unless the text names the conversation's own person.
    """
    policies = context.policies
    if not policies.on & {"masking", "provenance"}:
        return []
    scan = context.scanner.scan_pii(text, categories=None if personal else HIDDEN)
    review.add(scan, "pii")
    edits = []
    others = foreign and _is_about_others(context, text, scan)
    for finding in scan.findings:
        value, is_credential = text[finding.start : finding.end], finding.category != "personal_data"
        names_a_person = finding.type.startswith(_NAMES_A_PERSON)
        if not is_credential and foreign and (_is_another(context, value) if names_a_person and others else others):
            placeholder = context.vault.hold(value, finding.rule_id, False, FOREIGN, step)
        elif is_credential or (personal and policies.masks_personal):
            # A password in ordinary source is most often a test's.
            certain = prized or owner != FILE or finding.type not in ("password", "generic_secret_field")
            placeholder = context.vault.hold(value, finding.rule_id, is_credential, owner, step, certain, prized)
        else:
            continue
        edits.append(Edit(finding.start, finding.end, placeholder))
    if not policies.masks:
        return []
    if owner != PUBLIC or personal:  # A secret that is known may come again without the words that gave it away.
        edits += context.vault.masks(text, edits, surely=True)
    review.notes += [f"{len(edits)} value(s) were masked."] * bool(edits)
    return edits


def _is_another(context: Context, value: str) -> bool:
    names = identifiers.emails(value) or identifiers.accounts(value) or [value.lower()]
    known = context.known
    public = names[0].partition("@")[0] in known.wording.names["role_address"]
    return not (public or context.is_own(names[0]) or known.memory.get("user", names[0]))


def _is_about_others(context: Context, text: str, scan: ScanResult) -> bool:
    if WITHHELD in text and not any(it in text.lower() for it in context.identities):
        return True
    addresses = [text[it.start : it.end] for it in scan.findings if it.type == "email"]
    return any(_is_another(context, address) for address in addresses)
