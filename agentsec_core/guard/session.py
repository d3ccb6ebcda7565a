"""One conversation under guard: four checks, each with an async twin."""

from __future__ import annotations

import contextlib
import functools
import inspect
import os
import threading
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import evolve

from agentsec_core._threads import off_loop
from agentsec_core.auditor.records import Context as AuditContext
from agentsec_core.errors import AgentSecError, InputError, StoreError
from agentsec_core.guard import answers, calls, current, decisions, identifiers, results
from agentsec_core.guard.aftermath import Aftermath
from agentsec_core.guard.approvals import Approval, Question, Remember
from agentsec_core.guard.checks import skills
from agentsec_core.guard.context import Context
from agentsec_core.guard.files import Taints
from agentsec_core.guard.masking import HIDDEN, Review, mask
from agentsec_core.guard.memory import Memory
from agentsec_core.guard.provenance import Provenance, Source
from agentsec_core.guard.rulebook import Hit
from agentsec_core.guard.spread import Spread, applied, as_data
from agentsec_core.guard.streams import AnswerStream
from agentsec_core.guard.vault import USER, Vault
from agentsec_core.guard.wording import CHANGES
from agentsec_core.judge import decision_of
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.pii.spans import MASK
from agentsec_core.settings.policy import Policy
from agentsec_core.values import Action, CoverageStatus, Decision, Finding, Outcome

if TYPE_CHECKING:
    from agentsec_core.guard import Guard
    from agentsec_core.guard.definitions import Definitions
    from agentsec_core.guard.review.reviewer import Brief, Opinion

_MOST_IN_FLIGHT = 64


class Party(NamedTuple):
    """Whom a session serves. This comes from the application each time, and is never taken from stored state."""

    principal: str
    agent: str
    trusted: bool
    identities: frozenset[str]
    tools: tuple[str, ...] | None
    in_charge: bool
    can_ask: bool
    rewrites: bool
    policy: Policy | None


class State:
    """What `Session` objects with one id share within a process."""

    def __init__(self, memory: Memory, shared: State | None = None) -> None:
        self.memory = memory
        self.shared: Memory = shared.memory if shared else memory
        self.lock: threading.RLock = shared.lock if shared else threading.RLock()
        self.owner = shared
        self.in_flight: dict[str, tuple[Aftermath, bool]] = {}
        """The calls whose results are awaited, and whether each is already counted as having run."""
        self.attached: dict[type, Any] = {}
        """What adapters keep about the conversation, which must last exactly as long as the session does."""

    def expect(self, key: str, aftermath: Aftermath, has_run: bool) -> None:
        self.in_flight[key] = aftermath, has_run
        if len(self.in_flight) > _MOST_IN_FLIGHT:
            del self.in_flight[next(iter(self.in_flight))]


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


class Session:
    """Get one from `Guard.session`. It is thread-safe."""

    def __init__(self, guard: Guard, name: str, state: State, party: Party) -> None:
        self.id = name
        self.principal = party.principal
        self.run_id = ""
        """Names the current turn in the audit log. Each `check_input` starts one."""
        self.ids: dict[str, str] = {}
        """A host's own ids for the audit log, such as `trace_id` or `run_id`, which replace the session's."""
        self._guard = guard
        self._state = state
        self._party = party
        self._policies = guard.policies_for("", party.policy)

    def __repr__(self) -> str:
        return f"Session(id={self.id!r})"

    def __enter__(self) -> Session:
        """Guarded tools and adapters used within the block, in this thread or task, belong to this session."""
        current.enter(self)
        return self

    def __exit__(self, *_: object) -> None:
        current.leave(self)

    @property
    def guard(self) -> Guard:
        return self._guard

    def audit_context(self, call_id: str = "") -> AuditContext:
        """For records of your own that belong to this session."""
        own = AuditContext("", self.id, self.run_id or self.id, "", call_id, self._party.agent, self.principal)
        return own._replace(**self.ids) if self.ids else own

    def loggable(self, data: object) -> object:
        """The data, or a mask if it holds a secret that this session knows and the Auditor might not recognise."""
        with self._open() as context:
            return MASK if context.vault.carried(Spread(as_data(data)).text) else data

    def check_instructions(self, text: str, name: str = "instructions") -> Decision:
        """Check a file that is meant to direct the model, such as `AGENTS.md`. Ordinary orders in it are no finding."""
        decision = self._check_text(_text(text), excerpt(name, width=80), results.instructions)
        self._record("result_decision", {"instructions": name}, decision)
        return decision

    def trust(self, text: str) -> None:
        """Believe the addresses, names and requests in a text of your own, such as the task or the system prompt."""
        with self._open() as context:
            known, text = context.known, _text(text)
            digest = known.memory.digest(text)
            if not known.memory.get("seen", digest):
                known.memory.note("seen", [digest], "trusted")
                known.trust(text, "the task")
                known.hear(known.wording.request(text), "the task")
                self._tell_reviewer(context, "task", text)

    def enter_phase(self, name: str) -> None:
        """From now on only the tools that the policy lists for this phase may be called."""
        phases = [phase for policy in self._policies.every for phase in policy.allowlist.phases]
        if name not in phases:
            raise InputError(f"the policy has no phase {excerpt(str(name))!r}; it has {', '.join(phases) or 'none'}")
        with self._open() as context:
            context.known["phase"] = name

    def check_input(self, text: str) -> Decision:
        """Check a message from the person. Pass on `.content`, in which credentials are masked."""
        self.run_id = os.urandom(8).hex()
        stops = "nothing" if self._party.in_charge else "prompt"
        decision = self._check_text(_text(text), "the person's message", self._hear, stops)
        self._record("input_decision", {"text": text if decision.content is None else decision.content}, decision)
        return decision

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

    def check_result(self, action: Action, output: object, *, call_id: str = "") -> Decision:
        """Check what a tool returned, as text or JSON-like data. Give the model `.content`."""
        _check_type(action)

        def receive(context: Context, output: object, _: str) -> Review:
            call = self._aftermath(context, action)
            review = results.receive(context, call, output)
            if call.result == "user":
                self._tell_reviewer(context, "answer to the agent's question", Spread(as_data(output)).text)
            return review

        decision = self._check_text(output, "", receive)
        if decision.outcome is not Outcome.ALLOW:
            decision = evolve(decision, content=f"[agent-sec withheld this result. {decision.reason}]")
        self._record("result_decision", {"tool": action.tool}, decision, call_id)
        return decision

    def check_output(self, text: object) -> Decision:
        """Check the model's answer, as text or JSON-like data. Show `.content`."""
        decision = self._check_text(text, "the answer", self._answer)
        self._record("output_decision", {}, decision)
        return decision

    def stream_output(self) -> AnswerStream:
        """`check_output` for an answer that comes in pieces."""

        def check(text: str, before: str) -> Decision:
            return self._check_text(text, "the answer", functools.partial(self._answer, before=before), counts=False)

        policies = self._policies
        vault = self._guard.scanner.vault(categories=HIDDEN) if policies.masks else None
        return AnswerStream(vault, check, lambda it: self._record("output_decision", {}, it))

    def definitions(self, server: str) -> Definitions:
        """The checks on what a tool server says of itself. Its tools are pinned under the name `server`."""
        from agentsec_core.guard.definitions import Definitions

        return Definitions(self._guard, server, self._policies, self.audit_context())

    async def atrust(self, text: str) -> None:
        """`trust`, off the event loop."""
        await off_loop(self.trust, text)

    async def aloggable(self, data: object) -> object:
        """`loggable`, off the event loop."""
        return await off_loop(self.loggable, data)

    async def acheck_instructions(self, text: str, name: str = "instructions") -> Decision:
        """`check_instructions`, off the event loop."""
        return await off_loop(self.check_instructions, text, name)

    async def aenter_phase(self, name: str) -> None:
        """`enter_phase`, off the event loop."""
        await off_loop(self.enter_phase, name)

    async def acheck_input(self, text: str) -> Decision:
        """`check_input`, off the event loop."""
        return await off_loop(self.check_input, text)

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

    async def acheck_result(self, action: Action, output: object, *, call_id: str = "") -> Decision:
        """`check_result`, off the event loop."""
        return await off_loop(self.check_result, action, output, call_id=call_id)

    async def acheck_output(self, text: object) -> Decision:
        """`check_output`, off the event loop."""
        return await off_loop(self.check_output, text)

    @contextlib.contextmanager
    def _open(self, action: Action | None = None) -> Iterator[Context]:
        state, guard, party = self._state, self._guard, self._party
        with state.lock:
            try:
                yield Context(
                    guard.scanner,
                    guard.policies_for(os.fspath(action.cwd), party.policy)
                    if action and action.cwd
                    else self._policies,
                    Provenance(state.memory, guard.book.wording),
                    Vault(state.memory),
                    state.shared,
                    Taints(state.shared),
                    party.agent,
                    party.tools,
                    party.trusted,
                    party.identities,
                )
            finally:
                state.memory.save()
                state.shared.save()

    def _check_text(
        self,
        value: object,
        what: str,
        check: Callable[[Context, object, str], Review],
        stops: str = "",
        counts: bool = True,
    ) -> Decision:
        policies = self._policies
        try:
            with self._open() as context:
                step = f"step {context.known.next_step()}: {what}" if what and counts else what
                review = check(context, value, step)
            return decisions.of_text(review, self._guard.book, policies, review.step or step, stops)
        except Exception as error:
            decision = decisions.under_mode(decisions.failure(error), "observe" * policies.observes)
            return evolve(decision, content=value if decision.outcome is Outcome.ALLOW else None)

    def _hear(self, context: Context, value: object, step: str) -> Review:
        text, known, review = str(value), context.known, Review(value)
        if "prompts" in context.policies.on:
            review.add(context.scanner.scan_prompt(text, "user_input", context.policies.prompt_mode), "prompt")
        if edits := mask(context, text, USER, step, review):
            review.content = applied(text, sorted(edits))
        blocked = review.stops.get("prompt") and not self._party.in_charge and not context.policies.mode("prompt")
        if not blocked:
            known.hear(known.wording.request(text), step)
            self._tell_reviewer(context, "person" if context.trusted else "untrusted stranger", text)
            if context.trusted:
                known.trust(text, step)
            else:  # A stranger may ask for what the agent is there to do, but cannot vouch for a destination.
                known.learn_mentions(identifiers.identifiers(text), step, Source.OUTSIDE)
                known.keep(text, step)
                known.memory.put("state", {"exposed": step, "outside": step})
        return review

    def _tell_reviewer(self, context: Context, speaker: str, text: str) -> None:
        if self._guard.reviewer:
            self._guard.reviewer.hear(context, speaker, text)

    def _answer(self, context: Context, value: object, step: str, before: str = "") -> Review:
        review = answers.answer(context, value, step, before)
        if isinstance(value, str) and ("?" in value or "？" in value):  # A "yes" next will be about these deeds.
            context.known["proposed"] = sorted(context.known.wording.request((before + value)[-600:]).deeds & _PROPOSED)
        return review

    def _aftermath(self, context: Context, action: Action) -> Aftermath:
        """A result proves that its call ran, even if somebody else approved it or another process judged it."""
        aftermath, counted = self._state.in_flight.get(key := self._key(action), (None, False))
        if aftermath is None:
            number = context.known["step"] or context.known.next_step()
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
        _check_type(action)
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
        step = found.step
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
        findings = decisions.worst_first([*found.report.findings, *reversed(own)]) if own else found.report.findings
        decision = decision_of(findings, found.report.coverage)
        grants = []
        if decision.outcome is not Outcome.ALLOW:
            trail = next((own[it].trail for it in findings if it in own and own[it].trail), ())
            name = (aftermath.step,) if aftermath else ()
            decision = evolve(decision, chain=(*(trail or (step.files.trail if step else ())), *name))
            if found.holds_secret:
                decision = _without_quotes(decision)
            if guard.is_locked(findings):
                decision = evolve(decision, outcome=Outcome.DENY)
            else:
                decision = decisions.under_modes(decision, context.policies)
            source = step.analysis.source if step else ""
            grants = [self._grant(it, own.get(it), source, key, folder) for it in findings if not it.advisory]
        if decision.outcome is Outcome.ASK:
            decision = self._remembered(context, decision, grants)
        if aftermath and decision.outcome is not Outcome.DENY:
            runs = decision.outcome is Outcome.ALLOW
            if runs:
                aftermath.happen(context, time.time())
            aftermath.expect(context)
            self._state.expect(key, aftermath, runs)
        decision = evolve(decision, content=found.arguments)
        return _Case(action, key, decision, call_id, grants, found.holds_secret)

    def _grant(self, finding: Finding, hit: Hit | None, source: str, key: str, folder: str) -> tuple[str, str]:
        """The names under which a yes to this finding is remembered, for the session and as a rule."""
        if hit:
            subject = hit.subject or key
        else:
            subject = f"{finding.detail} {source[finding.start : finding.end]}" if finding.evidence else key
        name = f"{self.principal}\0{finding.rule_id}\0{folder}\0{subject}"
        return self._state.memory.digest(f"{name}\0{self.id}"), self._state.memory.digest(name)

    def _remembered(self, context: Context, decision: Decision, grants: list[tuple[str, str]]) -> Decision:
        open_ones = [names for names in grants if not context.known.memory.get("grant", names[0])]
        name = self._guard.approvals.granted(open_ones) if open_ones else "session"
        return _approved(decision, name) if name else decision

    def _question(self, case: _Case) -> Question:
        return Question(case.action, evolve(case.decision, content=None), self._summary(case), self.id, self.principal)

    def _summary(self, case: _Case) -> str:
        if case.holds_secret:
            return f"{excerpt(case.action.tool, width=40)}: {MASK}"
        text = Spread(as_data(case.action.arguments)).text.strip().replace("\n\n", ", ")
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
                return evolve(decision, reason=f"{decision.reason} {how}", approval_id=name)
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
        rules = sorted({it.rule_id for it in case.decision.findings})
        return self._state.memory.digest(f"{self.principal}\0{case.key}\0{rules}")

    def _body(self, case: _Case) -> dict[str, object]:
        decision = case.decision
        return {
            "summary": self._summary(case),
            "reason": decision.reason,
            "chain": decision.chain,
            "rules": list(dict.fromkeys(it.rule_id for it in decision.findings)),
            "principal": excerpt(self.principal),
            "session_id": excerpt(self.id),
        }

    def _record(self, event_type: str, request: object, decision: Decision, call_id: str = "") -> None:
        if auditor := self._guard.auditor:
            failed = decision.coverage.status is CoverageStatus.UNAVAILABLE
            error = decision.coverage.reasons[0] if failed else None
            auditor.record(
                event_type, request=request, result=decision, context=self.audit_context(call_id), error=error
            )


_PROPOSED = CHANGES | {"password"}


def _approved(decision: Decision, name: str) -> Decision:
    return evolve(decision, outcome=Outcome.ALLOW, reason=f"A person approved. {decision.reason}", approval_id=name)


def _without_quotes(decision: Decision) -> Decision:
    """A secret that only the session knows would slip through the masking of quoted parts."""
    findings = [evolve(it, evidence="", detail="") if it.evidence else it for it in decision.findings]
    return evolve(decision_of(tuple(findings), decision.coverage), chain=decision.chain)


def _check_type(action: object) -> None:
    if not isinstance(action, Action):
        raise InputError(f"expected an Action such as Action('bash', {{'command': 'ls'}}), not {type(action).__name__}")


def _text(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"expected text, not {type(text).__name__}")
    return text
