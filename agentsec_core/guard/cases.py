"""The part of a session that takes a call from its assessment, past the model and the person, to a decision."""

from __future__ import annotations

import contextlib
import inspect
import os
import time
from typing import TYPE_CHECKING, NamedTuple

from attrs import evolve

from agentsec_core._threads import off_loop
from agentsec_core.errors import AgentSecError, InputError, StoreError
from agentsec_core.guard import calls, decisions
from agentsec_core.guard.aftermath import Aftermath
from agentsec_core.guard.approvals import Approval, Question, Remember
from agentsec_core.guard.checks import sandboxing, skills
from agentsec_core.guard.context import Context
from agentsec_core.guard.masking import HIDDEN, worst_first
from agentsec_core.guard.rulebook import Hit
from agentsec_core.guard.spread import Spread, applied, as_data
from agentsec_core.guard.state import SessionBase
from agentsec_core.judge import decision_of
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.pii.spans import MASK
from agentsec_core.values import Action, Decision, Finding, Outcome

if TYPE_CHECKING:
    from agentsec_core.guard.review.reviewer import Brief, Opinion


class _Case(NamedTuple):
    """A judged call, on its way to a final decision."""

    action: Action
    key: str
    decision: Decision
    call_id: str
    grants: list[tuple[str, str]]
    holds_secret: bool = False
    pending: tuple[Brief, calls.Assessment] | None = None
    """Set while the model has yet to be asked."""


class CallChecks(SessionBase):
    def check_action(self, action: Action, *, call_id: str = "") -> Decision:
        """Decide a tool call. If it is allowed, make it with the arguments in `.content`.

        An `ask` goes to the guard's approver. Without an answer it waits in the store under `.approval_id`, and
        once a person has approved that, the same call is allowed, once.
        """
        case = self._judge(action, call_id)
        if case.pending and self._guard.reviewer:
            case = self._reviewed(case, case.pending[1], self._guard.reviewer.review(case.pending[0]))
        answer = None
        if case.decision.outcome is Outcome.ASK and self._guard.approver:
            answer = self._guard.approver(self._question(case))
            if inspect.isawaitable(answer):
                getattr(answer, "close", bool)()
                raise InputError("the approver is async, so calls must be checked with `acheck_action`")
        return self._settle(case, answer)

    async def acheck_action(self, action: Action, *, call_id: str = "") -> Decision:
        """`check_action`, off the event loop. A plain approver is run off it too."""
        if self._guard.approver is None and self._guard.reviewer is None:
            return await off_loop(self.check_action, action, call_id=call_id)
        case = await off_loop(self._judge, action, call_id)
        if case.pending and self._guard.reviewer:
            opinion = await self._guard.reviewer.areview(case.pending[0])
            case = await off_loop(self._reviewed, case, case.pending[1], opinion)
        answer = None
        if case.decision.outcome is Outcome.ASK and self._guard.approver:
            answer = await off_loop(self._guard.approver, self._question(case))
            if inspect.isawaitable(answer):
                answer = await answer
        return await off_loop(self._settle, case, answer)

    def _aftermath(self, context: Context, action: Action) -> Aftermath:
        """A result proves that its call ran, even if somebody else approved it or another process judged it."""
        aftermath, counted = self._state.in_flight.get(key := self._key(action), (None, False))
        if aftermath is None:
            number = context.known["step"] if context.known["last call"] == key else context.known.next_step()
            found = calls.assess(context, self._guard.judge, self._guard.catalogue, action, number, checking=False)
            aftermath = found.aftermath or Aftermath.unknown(f"step {number}: {excerpt(action.tool, width=40)}")
            aftermath.expect(context)
        if not counted:
            aftermath.happen(context, time.time())
        self._state.expect(key, aftermath, True)  # One call may have several results.
        return aftermath

    def _key(self, action: Action) -> str:
        parts = sorted((str(name), repr(value)) for name, value in action.arguments.items())
        return self._state.memory.digest(repr((action.tool, parts, action.cwd and os.fspath(action.cwd))))

    def _judge(self, action: Action, call_id: str) -> _Case:
        check_type(action)
        try:
            with self._open(action) as context:
                return self._case(context, action, call_id)
        except Exception as error:
            # The judge alone needs no state, and may know this call for tampering, which no mode lets through.
            alone = self._guard.judge.decide(action)
            if self._guard.is_locked(alone.findings):
                return _Case(action, "", alone, call_id, [])
            decision = decisions.under_mode(decisions.failure(error), "observe" * self._policies.observes)
            return _Case(action, "", evolve(decision, content=action.arguments), call_id, [])

    def _case(self, context: Context, action: Action, call_id: str) -> _Case:
        guard, key = self._guard, self._key(action)
        found = calls.assess(context, guard.judge, guard.catalogue, action, context.known.next_step())
        step, context.known["last call"] = found.step, key
        if not self._party.rewrites and found.arguments != action.arguments:
            found.hits.append(Hit("mask-overwrite", "this host cannot mask or restore a value in a call"))
        if step:
            found.hits.extend(skills.check(step, guard, self.audit_context(call_id)))
        if guard.reviewer and (brief := guard.reviewer.brief(found, action, key, (self.principal, self.id))):
            if found.aftermath:
                found.aftermath.expect(context)
            waiting = decisions.failure(AgentSecError("the model was not asked"))
            return _Case(action, key, waiting, call_id, [], found.holds_secret, (brief, found))
        return self._concluded(context, found, action, key, call_id)

    def _reviewed(self, case: _Case, found: calls.Assessment, opinion: Opinion) -> _Case:
        try:
            with self._open(case.action) as context:
                return self._concluded(
                    context, opinion.joined(context, found, case.key), case.action, case.key, case.call_id
                )
        except Exception as error:
            decision = decisions.under_mode(decisions.failure(error), "observe" * self._policies.observes)
            return case._replace(decision=evolve(decision, content=found.arguments))

    def _concluded(self, context: Context, found: calls.Assessment, action: Action, key: str, call_id: str) -> _Case:
        guard, step, aftermath = self._guard, found.step, found.aftermath
        book, folder = (step.book, step.analysis.workspace) if step else (guard.book, "")
        own = {finding: hit for hit in reversed(found.hits) if (finding := book.finding(hit, folder))}
        findings = worst_first([*found.report.findings, *reversed(own)]) if own else found.report.findings
        if leaving := sandboxing.findings(step):
            findings = worst_first([*findings, *leaving])
        decision = decision_of(findings, found.report.coverage)
        grants = []
        if decision.outcome is not Outcome.ALLOW:
            trail = next((own[it].trail for it in findings if it in own and own[it].trail), ())
            name = (aftermath.step,) if aftermath else ()
            decision = evolve(
                decision, chain=tuple(dict.fromkeys([*trail, *(step.files.trail if step else ()), *name]))
            )
            if found.holds_secret:
                decision = _without_quotes(decision)
            if guard.is_locked(findings):
                decision = evolve(decision, outcome=Outcome.DENY)
            else:
                decision = decisions.under_modes(decision, context.policies)
            source = step.analysis.source if step else ""
            grants = [self._grant(it, own.get(it), source, key, folder) for it in findings if not it.advisory]
        arguments: object = found.arguments
        if (
            step
            and self._party.rewrites
            and (boxed := sandboxing.confined(step, decision, found.arguments, self, call_id))
        ):
            decision, arguments = boxed, boxed.content
        if decision.outcome is Outcome.ASK:
            decision = self._remembered(context, decision, grants)
        if aftermath and decision.outcome is not Outcome.DENY:
            runs = decision.outcome is Outcome.ALLOW
            if runs:
                aftermath.happen(context, time.time())
            aftermath.expect(context)
            self._state.expect(key, aftermath, runs)
        decision = evolve(decisions.scrubbed(decision, context.vault), content=arguments)
        return _Case(action, key, decision, call_id, grants, found.holds_secret)

    @property
    def _whose(self) -> str:
        """Unnamed sessions count as the user's own, unless they say that they serve somebody else."""
        party = self._party
        if party.principal or not party.whose.startswith("principal") or (party.trusted and not party.identities):
            return party.whose
        return f"sender {party.trusted} {sorted(party.identities)}" if party.identities else f"session {self.id}"

    def _grant(self, finding: Finding, hit: Hit | None, source: str, key: str, folder: str) -> tuple[str, str]:
        """The names under which a yes to this finding is remembered, for the session and as a rule."""
        if hit:
            subject = hit.subject or key
        else:
            subject = f"{finding.detail} {source[finding.start : finding.end]}" if finding.evidence else key
        name = f"{self._whose}\0{finding.rule_id}\0{folder}\0{subject}"
        return self._state.memory.digest(f"{name}\0{self.id}"), self._state.memory.digest(name)

    def _remembered(self, context: Context, decision: Decision, grants: list[tuple[str, str]]) -> Decision:
        open_ones = [names for names in grants if not context.known.memory.get("grant", names[0])]
        name = self._guard.approvals.granted(open_ones) if open_ones else "session"
        return _approved(decision, name) if name else decision

    def _question(self, case: _Case) -> Question:
        return Question(case.action, evolve(case.decision, content=None), self._summary(case), self.id, self.principal)

    def _summary(self, case: _Case) -> str:
        text = Spread(as_data(case.action.arguments)).text.strip().replace("\n\n", ", ")
        if case.holds_secret:
            with self._open() as context:
                text = applied(text, context.vault.masks(text))
        return excerpt(f"{case.action.tool}: {self._guard.scanner.redact(text[:8192], categories=HIDDEN)}", width=2000)

    def _settle(self, case: _Case, answer: object) -> Decision:
        decision = case.decision
        if decision.outcome is Outcome.ASK:
            if answer is not None and not isinstance(answer, bool | Approval):
                raise InputError(f"an approver answers True, False, None or an Approval, not {type(answer).__name__}")
            try:
                decision = self._answered(case, Approval() if answer is True else answer)
            except StoreError as error:
                decision = evolve(decision, reason=f"{decision.reason} The question could not be stored: {error}")
        if decision.outcome is Outcome.DENY:
            decision = evolve(decision, content=None)
        if self._guard.reviewer and case.key:
            with contextlib.suppress(AgentSecError), self._open(case.action) as context:  # It is decided either way.
                self._guard.reviewer.note(context, case.action, case.key, decision.outcome is Outcome.ALLOW)
        request = {"tool": case.action.tool, "arguments": MASK} if case.holds_secret else case.action
        self._record("action_decision", request, decision, case.call_id)
        return decision

    def _answered(self, case: _Case, answer: Approval | bool | None) -> Decision:
        decision, approvals = case.decision, self._guard.approvals
        if answer is False:
            return evolve(decision, outcome=Outcome.DENY, reason=f"The person refused. {decision.reason}")
        if answer is None and self._party.can_ask:
            return decision
        name = ""
        if answer is None or (isinstance(answer, Approval) and answer.remember is Remember.RULE):
            name, status = approvals.ask(self._call_name(case), self._body(case), case.grants)
            if answer is None and status == "refused":
                return evolve(decision, outcome=Outcome.DENY, reason=f"The person refused. {decision.reason}")
            if answer is None and status == "waiting":
                how = f"A person can approve this call with `agent-sec-cli approve {name}`; then repeat it unchanged."
                return evolve(decision, reason=f"{decision.reason}\n{how}", approval_id=name)
            if isinstance(answer, Approval) and status == "waiting":
                approvals.answer(name, answer)
        with self._open() as context:
            if isinstance(answer, Approval) and answer.remember is Remember.SESSION:
                context.known.memory.note("grant", [names[0] for names in case.grants], True)
            if flight := self._state.in_flight.get(case.key):
                flight[0].happen(context, time.time())
                flight[0].expect(context)
                self._state.expect(case.key, flight[0], True)
        return _approved(decision, name or "approver")

    def _call_name(self, case: _Case) -> str:
        """An approval is of this call for these reasons. A new reason is a new question."""
        return self._state.memory.digest(f"{self._whose}\0{case.key}\0{sorted(it[1] for it in case.grants)}")

    def _body(self, case: _Case) -> dict[str, object]:
        decision = case.decision
        return {
            "summary": self._summary(case),
            "reason": decision.reason,
            "chain": decision.chain,
            "rules": list(dict.fromkeys(it.rule_id for it in decision.findings)),
            "principal": excerpt(self._guard.scanner.redact(self.principal)),
            "session_id": excerpt(self._guard.scanner.redact(self.id)),
        }


def _approved(decision: Decision, name: str) -> Decision:
    return evolve(decision, outcome=Outcome.ALLOW, reason=f"A person approved. {decision.reason}", approval_id=name)


def _without_quotes(decision: Decision) -> Decision:
    """A secret that only the session knows would slip through the masking of quoted parts."""
    findings = [evolve(it, evidence="", detail="") if it.evidence else it for it in decision.findings]
    return evolve(decision_of(tuple(findings), decision.coverage), chain=decision.chain)


def check_type(action: object) -> None:
    if not isinstance(action, Action):
        raise InputError(f"expected an Action such as Action('bash', {{'command': 'ls'}}), not {type(action).__name__}")
