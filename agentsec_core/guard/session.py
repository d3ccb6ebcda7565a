"""One conversation under guard: four checks, each with an async twin."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from attrs import evolve

from agentsec_core._threads import twin
from agentsec_core.errors import AgentSecError, InputError
from agentsec_core.guard import answers, current, decisions, results
from agentsec_core.guard.cases import CallChecks, check_type
from agentsec_core.guard.context import Context
from agentsec_core.guard.masking import HIDDEN, Review, mask
from agentsec_core.guard.spread import Edit, Spread, applied, as_data
from agentsec_core.guard.streams import AnswerStream
from agentsec_core.guard.vault import USER
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.pii.spans import MASK
from agentsec_core.values import Action, Decision, Outcome

if TYPE_CHECKING:
    from agentsec_core.guard import Guard
    from agentsec_core.guard.definitions import Definitions


class Session(CallChecks):
    """Get one from `Guard.session`. It is thread-safe."""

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

    def loggable(self, data: object) -> object:
        """The data with credentials masked, or one mask for all of it if it holds a secret that this session has met.

        Personal data stays.
        """
        spread = Spread(as_data(data))
        with self._open() as context:
            if context.vault.carried(spread.text):
                return MASK
        scan = self._guard.scanner.scan_pii(spread.text, categories=HIDDEN)
        if scan.coverage.reasons:
            return MASK
        return spread.rewritten(Edit(it.start, it.end, MASK) for it in scan.findings) if scan.findings else data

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
        if self._guard.auditor:
            shown = decision.content if decision.content not in (None, text) else self._logged(text)
            self._record("input_decision", {"text": shown}, decision)
        return decision

    def check_result(self, action: Action, output: object, *, call_id: str = "") -> Decision:
        """Check what a tool returned, as text or JSON-like data. Give the model `.content`."""
        check_type(action)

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

    def check_output(self, text: object, *, restoring: bool = True) -> Decision:
        """Check the model's answer, as text or JSON-like data. Show `.content`.

        The person's own masked values are put back. Turn `restoring` off if the text goes to a model instead.
        """
        decision = self._check_text(text, "the answer", functools.partial(self._answer, restoring=restoring))
        self._record("output_decision", {}, decision)
        return decision

    def stream_output(self) -> AnswerStream:
        """`check_output` for an answer that comes in pieces."""

        def check(text: str, before: str) -> Decision:
            return self._check_text(text, "the answer", functools.partial(self._answer, before=before), counts=False)

        def carries(text: str) -> bool | None:
            with self._open() as context:
                return bool(context.vault.carried(text)) if policies.masks and context.known["secrets"] else None

        policies = self._policies
        vault = self._guard.scanner.vault(categories=HIDDEN) if policies.masks else None
        return AnswerStream(vault, check, carries, lambda it: self._record("output_decision", {}, it))

    def definitions(self, server: str) -> Definitions:
        """The checks on what a tool server says of itself. Its tools are pinned under the name `server`."""
        from agentsec_core.guard.definitions import Definitions

        return Definitions(self._guard, server, lambda: self._policies, self.audit_context())

    atrust = twin(trust)
    aloggable = twin(loggable)
    acheck_instructions = twin(check_instructions)
    aenter_phase = twin(enter_phase)
    acheck_input = twin(check_input)
    acheck_result = twin(check_result)
    acheck_output = twin(check_output)

    def _check_text(
        self,
        value: object,
        what: str,
        check: Callable[[Context, object, str], Review],
        stops: str = "",
        counts: bool = True,
    ) -> Decision:
        try:
            with self._open() as context:
                step = f"step {context.known.next_step()}: {what}" if what and counts else what
                review = check(context, value, step)
                decision = decisions.of_text(review, self._guard.book, context.policies, review.step or step, stops)
                return decisions.scrubbed(decision, context.vault)
        except Exception as error:
            decision = decisions.under_mode(decisions.failure(error), "observe" * self._policies.observes)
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
            else:
                known.hear_stranger(text, step)
        return review

    def _logged(self, text: str) -> object:
        try:
            return self.loggable(text)
        except AgentSecError:
            return MASK

    def _tell_reviewer(self, context: Context, speaker: str, text: str) -> None:
        if self._guard.reviewer:
            self._guard.reviewer.hear(context, speaker, text)

    def _answer(self, context: Context, value: object, step: str, before: str = "", restoring: bool = True) -> Review:
        review = answers.answer(context, value, step, before, restoring)
        if isinstance(value, str) and ("?" in value or "？" in value):  # A "yes" next will be about these deeds.
            context.known.propose((before + value)[-600:])
        return review


def _text(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"expected text, not {type(text).__name__}")
    return text
