"""Turns findings into a decision, and lets the policy's modes relax or tighten it."""

from attrs import evolve

from agentsec_core.errors import AgentSecError
from agentsec_core.guard.context import Policies
from agentsec_core.guard.masking import Review, worst_first
from agentsec_core.guard.rulebook import Rulebook
from agentsec_core.guard.vault import Vault
from agentsec_core.judge import decision_of
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.findings import incomplete
from agentsec_core.values import COMPLETE, Coverage, CoverageStatus, Decision, Finding, Outcome, RiskLevel

_CAPABILITIES = {"skill-not-trusted": "skill"}


def under_mode(decision: Decision, mode: str) -> Decision:
    """`observe` and `warn` let everything run, `ask` never denies outright, and `block` never asks."""
    outcome = decision.outcome
    if outcome is Outcome.ALLOW or not mode:
        return decision
    if mode in ("observe", "warn"):
        reason = f"{'Warning' if mode == 'warn' else 'Observed'}: {decision.reason}"
        return evolve(decision, outcome=Outcome.ALLOW, observed=outcome, reason=reason)
    return evolve(decision, outcome=Outcome.ASK if mode == "ask" else Outcome.DENY)


def under_modes(decision: Decision, policies: Policies) -> Decision:
    """Each finding on a call counts under the mode of its own capability, and the strictest result stands."""
    by_mode: dict[str, list[Finding]] = {}
    for finding in decision.findings:
        by_mode.setdefault(policies.mode(_CAPABILITIES.get(finding.rule_id, "code")), []).append(finding)
    if len(by_mode) == 1:
        return under_mode(decision, *by_mode)
    parts = [under_mode(decision_of(tuple(found), decision.coverage), mode) for mode, found in by_mode.items()]
    strictest = max(parts, key=lambda it: list(Outcome).index(it.outcome))
    return evolve(strictest, findings=decision.findings, chain=decision.chain)


def scrubbed(decision: Decision, vault: Vault) -> Decision:
    """A secret that only the session knows would slip through the masking of quoted parts."""
    quoted = [
        decision.reason,
        *decision.chain,
        *(text for it in decision.findings for text in (it.evidence, it.detail)),
    ]
    if not decision.findings or not vault.carried("\n".join(quoted)):
        return decision
    scrub = vault.scrubbed
    findings = tuple(evolve(it, evidence=scrub(it.evidence), detail=scrub(it.detail)) for it in decision.findings)
    return evolve(decision, reason=scrub(decision.reason), chain=tuple(map(scrub, decision.chain)), findings=findings)


def failure(error: Exception) -> Decision:
    """Nothing that could not be checked goes on. Others' messages may quote the input, so only ours are shown."""
    why = str(error) if isinstance(error, AgentSecError) else f"the check failed ({type(error).__name__})"
    coverage = Coverage(CoverageStatus.UNAVAILABLE, (excerpt(why, width=600),))
    return evolve(decision_of((incomplete(why),), coverage), outcome=Outcome.DENY)


def of_text(review: Review, book: Rulebook, policies: Policies, step: str, stops: str = "") -> Decision:
    """A text goes on, in the form that the review gave it, unless the capability `stops` found it grave."""
    if not (review.findings or review.hits or review.gaps):
        return Decision(Outcome.ALLOW, "Nothing was found.", RiskLevel.LOW, content=review.content)
    own = [finding for hit in review.hits if (finding := book.finding(hit))]
    findings = worst_first([*review.findings, *own])
    coverage = Coverage(CoverageStatus.PARTIAL, tuple(review.gaps)) if review.gaps else COMPLETE
    notes = [*review.notes, *dict.fromkeys(it.message for it in own), *(f"Not checked: {it}." for it in review.gaps)]
    reason = " ".join(notes) or (findings[0].message if findings else "Nothing was found.")
    risk = RiskLevel.HIGH if any(review.stops.values()) else RiskLevel.MEDIUM if findings else RiskLevel.LOW
    trail = next((hit.trail for hit in review.hits if hit.trail), ())
    chain = tuple(dict.fromkeys([*trail, step])) if findings else ()
    decision = Decision(Outcome.ALLOW, reason, risk, findings, coverage, review.content, chain)
    for capability, grave in review.stops.items():
        mode = policies.mode(capability)
        strict = mode in ("ask", "block") and (grave or capability == "prompt")
        if stops and (strict or (grave and capability == stops)):
            worst = next(it for it in findings if (it.risk_type == "prompt_injection") == (capability == "prompt"))
            stopped = under_mode(evolve(decision, outcome=Outcome.DENY, reason=worst.message), mode)
            if stopped.outcome is not Outcome.ALLOW:
                return evolve(stopped, content=None if stopped.outcome is Outcome.DENY else review.content)
            decision = stopped
    return decision
