"""Checks what a server says of itself: its tools' definitions, its instructions and its prompts.

Such text is meant to instruct the model, so it is scanned like a skill, and vouches for nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from attrs import evolve

from agentsec_core.auditor.records import Context as AuditContext
from agentsec_core.guard import decisions
from agentsec_core.guard.checks import described
from agentsec_core.guard.context import Policies
from agentsec_core.guard.masking import HIDDEN, Review
from agentsec_core.guard.rulebook import Hit
from agentsec_core.guard.spread import Edit, Spread, as_data
from agentsec_core.judge import decision_of
from agentsec_core.ledger.pins import Pin
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.pii.spans import MASK
from agentsec_core.values import COMPLETE, Decision, Outcome

if TYPE_CHECKING:
    from agentsec_core.guard import Guard

_CUT = "[agent-sec cut a passage that tried to instruct the model]"


class Definitions:
    """For one server, which `server` names in the same way every time."""

    def __init__(self, guard: Guard, server: str, policies: Callable[[], Policies], audit: AuditContext) -> None:
        self._guard = guard
        self._server = server
        self._in_force = policies
        self._audit = audit
        self._pins = guard.pins

    @property
    def _policies(self) -> Policies:
        return self._in_force()

    def check_text(self, data: object) -> Decision:
        """Pass on `.content`, in which injected passages are cut and credentials masked."""
        try:
            decision = self._scanned(data)
        except Exception as error:
            decision = decisions.under_mode(decisions.failure(error), "observe" * self._policies.observes)
            decision = evolve(decision, content=data if decision.outcome is Outcome.ALLOW else None)
        self._record("", decision)
        return decision

    def check_tool(self, definition: Mapping[str, Any]) -> Decision:
        """A tool that is poisoned, or has changed since its first use, waits for a person. Offer the others."""
        name = str(definition.get("name"))
        try:
            decision = self._tool(name, definition)
        except Exception as error:
            decision = decisions.under_mode(decisions.failure(error), "observe" * self._policies.observes)
            decision = evolve(decision, content=definition)
        self._record(name, decision)
        return decision

    def _scanned(self, data: object) -> Decision:
        review, policies = Review(data), self._policies
        spread, scanner, edits = Spread(as_data(data)), self._guard.scanner, []
        if "prompts" in policies.on:
            review.add(scan := scanner.scan_prompt(spread.text, "skill", policies.prompt_mode), "prompt")
            edits += [Edit(it.start, it.end, _CUT) for it in scan.findings if policies.enforces("prompt")]
        if policies.masks:
            review.add(secrets := scanner.scan_pii(spread.text, categories=HIDDEN), "pii")
            edits += [Edit(it.start, it.end, MASK) for it in secrets.findings]
        if edits:
            review.content = spread.rewritten(edits)
        return decisions.of_text(review, self._guard.book, policies, "the server's own text")

    def _tool(self, name: str, definition: Mapping[str, Any]) -> Decision:
        hints = definition.get("annotations")
        self._guard.describe(name, str(definition.get("description", "")), hints if isinstance(hints, dict) else {})
        pin = self._pins.pin_of(self._server, name, {key: it for key, it in definition.items() if key != "_meta"})
        status = self._pins.status(pin)
        dictated = self._guard.catalogue.dictated
        if status != "approved" and (names := described.dictated_by(definition, self._guard.book.wording)):
            dictated[name] = names
        else:
            dictated.pop(name, None)
        if status == "approved":
            return evolve(decision_of((), COMPLETE), content=definition)
        decision = self._scanned(definition)
        hits = [Hit("tool-changed", name)] * (status == "changed")
        injections = [it for it in decision.findings if it.risk_type == "prompt_injection"]
        hits += [Hit("tool-poisoned", name)] * any(it.severity == "deny" for it in injections)
        findings = tuple(filter(None, map(self._guard.book.finding, hits)))
        if not findings:
            if status == "new":
                self._pins.keep(pin)
            return decision
        stopped = evolve(decision_of(findings, decision.coverage), findings=(*findings, *decision.findings))
        stopped = decisions.under_mode(evolve(stopped, content=decision.content), self._policies.mode("skill"))
        return self._asked(stopped, pin, definition) if stopped.outcome is Outcome.ASK else stopped

    def _asked(self, decision: Decision, pin: Pin, definition: Mapping[str, Any]) -> Decision:
        approvals, grants = self._guard.approvals, [(pin.digest, pin.digest)]
        body = {
            "summary": excerpt(Spread(as_data(definition)).text.replace("\n\n", ", "), width=4000),
            "reason": decision.reason,
            "chain": (),
            "rules": [it.rule_id for it in decision.findings],
            "principal": "",
            "session_id": self._audit.session_id,
        }
        name, status = approvals.granted(grants), "approved"
        if not name:
            name, status = approvals.ask(pin.digest, body, grants)
        if status == "approved":
            self._pins.keep(pin, approved=True)
            return evolve(decision, outcome=Outcome.ALLOW, content=definition, approval_id=name)
        if status == "refused":
            return evolve(decision, outcome=Outcome.DENY, reason=f"The person refused. {decision.reason}")
        how = f"A person can read the definition with `agent-sec-cli approve`, and accept it with `approve {name}`."
        return evolve(decision, reason=f"{decision.reason} {how}", approval_id=name)

    def _record(self, tool: str, decision: Decision) -> None:
        if self._guard.auditor and (decision.findings or decision.coverage.reasons):
            request = {"tool": tool}
            self._guard.auditor.record("definition_decision", request=request, result=decision, context=self._audit)
