"""The course of a guarded tool call, written once for every adapter and for both sync and async hosts.

A flow is a generator. It does its blocking work itself, and yields a `Wait` for what an async host would await.
"""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Awaitable, Callable, Generator, Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, TypeVar, cast

from attrs import evolve

from agentsec_core._threads import off_loop
from agentsec_core.errors import BlockedError, InputError, ToolError
from agentsec_core.guard import current
from agentsec_core.values import Action, Decision, Outcome

if TYPE_CHECKING:
    from agentsec_core.guard.approvals import Approval
    from agentsec_core.guard.session import Session

T = TypeVar("T")
OnBlock = Literal["raise", "explain"]


class Wait(NamedTuple):
    plain: Callable[[], Any]
    awaited: Callable[[], Awaitable[Any]]


Flow: TypeAlias = Generator[Wait, Any, T]


def run(flow: Flow[T]) -> T:
    waits, value = _advance(flow.send, None)
    while waits:
        try:
            resume, answer = flow.send, value.plain()
        except Exception as error:
            resume, answer = flow.throw, error
        waits, value = _advance(resume, answer)
    return cast(T, value)


async def arun(flow: Flow[T]) -> T:
    """`run`, with the flow's own work off the event loop."""
    waits, value = await off_loop(_advance, flow.send, None)
    while waits:
        try:
            resume, answer = flow.send, await value.awaited()
        except Exception as error:
            resume, answer = flow.throw, error
        waits, value = await off_loop(_advance, resume, answer)
    return cast(T, value)


def _advance(resume: Callable[[Any], Wait], answer: object) -> tuple[bool, Any]:
    try:
        return True, resume(answer)
    except StopIteration as end:
        return False, end.value


def raises(on_block: OnBlock) -> bool:
    if on_block not in ("raise", "explain"):
        raise InputError('`on_block` must be "raise" or "explain"')
    return on_block == "raise"


def refusal(decision: Decision, what: str = "this call") -> BlockedError:
    verb = "is holding" if decision.outcome is Outcome.ASK else "blocked"
    return BlockedError(f"[agent-sec {verb} {what}. {decision.reason}]", decision)


def observe(session: Session, hook: str, call_id: str = "", **metrics: object) -> None:
    if auditor := session.guard.auditor:
        known = {name: value for name, value in metrics.items() if value is not None}
        auditor.observe(hook, known, context=session.audit_context(call_id))


def milliseconds(since: float) -> float:
    return round((time.perf_counter() - since) * 1000, 3)


class Call:
    """One tool call. The life-cycle records hold no arguments or results: the decisions have those, masked."""

    def __init__(self, session: Session, action: Action, call_id: str | None = None) -> None:
        self.session = session
        self.action = action
        self.id = call_id or os.urandom(8).hex()
        self._started = time.perf_counter()

    def check(self) -> Flow[Decision]:
        session, action = self.session, self.action
        observe(session, "before_tool_call", self.id, tool_name=action.tool)
        decision: Decision
        if session.guard.approver is None:
            decision = session.check_action(action, call_id=self.id)
        else:
            decision = yield Wait(
                lambda: session.check_action(action, call_id=self.id),
                lambda: session.acheck_action(action, call_id=self.id),
            )
        if decision.outcome is not Outcome.ALLOW:
            self._end("blocked")
        self._started = time.perf_counter()
        return decision

    def answered(self, question: Decision, approval: Approval | None) -> Flow[Decision]:
        """Decide again, now that the host has put an `ask` to a person. None is a no."""
        self._answer(question, approval)
        if approval is None:
            return evolve(question, outcome=Outcome.DENY, reason="The person refused.", content=None)
        decision = yield from self.check()
        # Identical calls that are held together wait under one id, and the first of them to run uses it up.
        is_anew = decision.outcome is Outcome.ASK and decision.approval_id not in ("", question.approval_id)
        if is_anew and decision.findings == question.findings:
            self._answer(decision, approval)
            decision = yield from self.check()
        return decision

    def _answer(self, question: Decision, approval: Approval | None) -> None:
        guard = self.session.guard
        with contextlib.suppress(InputError):  # It was answered elsewhere meanwhile, or has expired.
            if approval:
                guard.approve(question.approval_id, approval.remember, approval.days)
            else:
                guard.refuse(question.approval_id)

    def perform(
        self, decision: Decision, tool: Callable[[dict[str, Any]], Any], pauses: tuple[type[Exception], ...] = ()
    ) -> Flow[Any]:
        """Run an allowed call and return its result, not yet checked. `pauses` are the host's own control flow."""
        arguments = dict(cast(Mapping[str, Any], decision.content))
        allowed = Action(self.action.tool, arguments, self.action.cwd)

        def plain() -> Any:
            with current.running(self.session, allowed):
                return tool(arguments)

        async def awaited() -> Any:
            with current.running(self.session, allowed):
                return await tool(arguments)

        try:
            return (yield Wait(plain, awaited))
        except pauses:
            raise
        except Exception as error:
            if (replacement := self.failure(error)) is None:
                raise
        raise replacement  # Out here, so that no traceback prints the original beside it.

    def result(self, output: object, status: str = "success") -> Decision:
        decision = self.session.check_result(self.action, output, call_id=self.id)
        self._end(status)
        return decision

    def failure(self, error: BaseException) -> ToolError | None:
        """Hosts show the model what a tool raised. Returns what to raise instead, if the message may not be shown."""
        message = str(error)
        shown = str(self.result(message, "error").content)
        return None if message in shown else ToolError(f"{type(error).__name__}: {shown}")

    def _end(self, status: str) -> None:
        duration = milliseconds(self._started)
        observe(
            self.session, "after_tool_call", self.id, tool_name=self.action.tool, status=status, duration_ms=duration
        )
