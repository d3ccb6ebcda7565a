"""The guard as agent middleware. Its `wrap_tool_call` pair also fits a hand-built graph's `ToolNode`."""

import contextlib
import dataclasses
import os
from collections.abc import Awaitable, Callable, Mapping
from typing import Annotated, Any, NotRequired, cast

from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest, ModelResponse, hook_config
from langchain.agents.middleware.types import PrivateStateAttr
from langchain_core.messages import AIMessage, SystemMessage, ToolMessage, convert_to_messages
from langgraph.config import get_config
from langgraph.errors import GraphBubbleUp
from langgraph.prebuilt.tool_node import ToolCallRequest
from langgraph.runtime import Runtime
from langgraph.types import Command, interrupt

from agentsec_core import Action, Approval, BlockedError, Decision, Guard, InputError, Outcome, Session
from agentsec_core._threads import off_loop
from agentsec_core.guard import flows
from agentsec_core.guard.decorator import like
from agentsec_core.guard.spread import as_data
from agentsec_integrations._adapting.content import Part, parts_of, with_result
from agentsec_integrations._adapting.conversations import Conversations
from agentsec_integrations._adapting.replies import ModelCall
from agentsec_integrations._adapting.transcript import Transcript, digest, shown_of
from agentsec_integrations.langchain.messages import describe, walker, with_content
from agentsec_integrations.langchain.tokens import Reply

ToolAnswer = ToolMessage | Command[Any]
_CHECKPOINTER = "__pregel_checkpointer"


class GuardState(AgentState[Any]):
    agentsec_session: NotRequired[Annotated[str, PrivateStateAttr]]


class GuardMiddleware(AgentMiddleware[GuardState, Any, Any]):
    """List it after other middleware, so that it sees calls as they will run and requests as they will be sent.

    The session is the first of: the one passed here, what `session_for(runtime)` returns, that of an enclosing
    `with session:`, one for the run's `thread_id`, one for this conversation. Where the graph has a checkpointer, an
    `ask` is an interrupt, unless `interrupts` is off.
    """

    state_schema = GuardState

    def __init__(
        self,
        guard: Guard | Session,
        *,
        session_for: Callable[[Any], Session] | None = None,
        interrupts: bool = True,
        cwd: str | os.PathLike[str] | None = None,
        name: str = "GuardMiddleware",
    ) -> None:
        self._conversations = Conversations(guard)
        if session_for and isinstance(guard, Session):
            raise InputError("pass either a session or `session_for`, not both")
        self._guard = self._conversations.guard
        self._session_for = session_for
        self._interrupts = interrupts
        self._cwd = cwd
        self._name = name

    @property
    def name(self) -> str:
        return self._name

    @hook_config(can_jump_to=["end"])
    def before_agent(self, state: GuardState, runtime: Runtime[Any]) -> dict[str, Any] | None:
        """Check the person's message. What is masked or blocked is replaced in the state, too."""
        messages, update = state["messages"], {}
        session = self._named(runtime)
        if session is None:
            session = self._conversations.claim(parts_of(walker(messages)))
            update["agentsec_session"] = session.id
        transcript, walk = Transcript(session), walker(messages)
        ending = []
        try:
            checked = transcript.rewrite(walk)
        except BlockedError as error:
            checked, ending = transcript.rewrite(walk, raising=False), [AIMessage(str(error))]
            update["jump_to"] = "end"
        flows.observe(session, "before_agent_run", history_messages_count=len(messages))
        changed = [new for new, old in zip(checked, messages, strict=True) if new is not old and old.type != "ai"]
        return {**update, "messages": [*changed, *ending]} if changed or ending else update or None

    @hook_config(can_jump_to=["end"])
    async def abefore_agent(self, state: GuardState, runtime: Runtime[Any]) -> dict[str, Any] | None:
        return await off_loop(self.before_agent, state, runtime)

    def after_agent(self, state: GuardState, runtime: Runtime[Any]) -> None:
        session = self._session(state, runtime)
        if session.id == state.get("agentsec_session"):
            self._conversations.park(parts_of(walker(state["messages"])), session)
        flows.observe(session, "after_agent_run", success=True)

    async def aafter_agent(self, state: GuardState, runtime: Runtime[Any]) -> None:
        await off_loop(self.after_agent, state, runtime)

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        return flows.run(self._model_call(request, handler))

    async def awrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]]
    ) -> ModelResponse[Any]:
        return await flows.arun(self._model_call(request, handler))

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], ToolAnswer]) -> ToolAnswer:
        return flows.run(self._tool_call(request, handler))

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[ToolAnswer]]
    ) -> ToolAnswer:
        return await flows.arun(self._tool_call(request, handler))

    def _named(self, runtime: Any) -> Session | None:
        if self._session_for:
            if not isinstance(session := self._session_for(runtime), Session):
                raise InputError(f"`session_for` must return a session, not {type(session).__name__}")
            return session
        return self._conversations.named(_configured("thread_id"))

    def _session(self, state: Any, runtime: Any) -> Session:
        return self._named(runtime) or self._conversations.with_id(_field(state, "agentsec_session") or "")

    def _model_call(self, request: ModelRequest[Any], handler: Callable[..., Any]) -> flows.Flow[ModelResponse[Any]]:
        transcript = Transcript(self._session(request.state, request.runtime))
        if transcript.is_empty:
            self._catch_up(transcript, request.state)
        system = request.system_message
        if system:
            (system,) = transcript.rewrite(walker([system]))
        if note := self._guard.system_note:
            content: Any = system.content if system else ""
            noted = [*content, {"type": "text", "text": note}] if type(content) is list else f"{content}\n\n{note}"
            system = SystemMessage(noted if content else note)
        # The person's words came in before the agent began. Any new since, other middleware wrote.
        messages = transcript.rewrite(walker(request.messages, "context"), raising=False)
        request = request.override(messages=messages, system_message=system)
        reply = Reply(transcript)

        def plain() -> Any:
            with reply.checking_callbacks():
                return handler(request)

        async def awaited() -> Any:
            with reply.checking_callbacks():
                return await handler(request)

        record = ModelCall(transcript.session, getattr(request.model, "model_name", None), len(messages))
        try:
            response: ModelResponse[Any] = yield flows.Wait(plain, awaited)
        except Exception:
            record.end("error")
            raise
        record.end(usage=getattr(response.result[0], "usage_metadata", None) if response.result else None)
        structured = response.structured_response
        if structured is not None:
            decision = transcript.session.check_output(structured)
            if decision.content is None:
                raise flows.refusal(decision, "the answer")
            structured = like(structured, as_data(decision.content))
        return ModelResponse([self._answer(transcript, reply, it) for it in response.result], structured)

    def _answer(self, transcript: Transcript, reply: Reply, message: Any) -> Any:
        if isinstance(message, ToolMessage):  # It repeats a structured answer.
            content = with_result(message.content, lambda it: shown_of(transcript.session.check_output(it)))
            return _passed(transcript, with_content(message, content))
        for call in getattr(message, "tool_calls", ()):
            transcript.passed(Part("call", call["args"], call["id"] or ""))
            transcript.pending.put(("made", call["id"]), True)
        return reply.message(message)

    def _catch_up(self, transcript: Transcript, state: Any) -> None:
        """A run that resumes in another process skips `before_agent`, and a hand-built graph has none."""
        messages = state if isinstance(state, list) else _field(state, "messages") or []
        transcript.rewrite(walker([it for it in messages if hasattr(it, "content")]), raising=False)

    def _tool_call(self, request: ToolCallRequest, handler: Callable[..., Any]) -> flows.Flow[ToolAnswer]:
        asked, transcript = request.tool_call, Transcript(self._session(request.state, request.runtime))
        if not transcript.pending.pop(("made", asked["id"])):  # The model call that made it has read the history.
            self._catch_up(transcript, request.state)
        if tool := request.tool:
            describe(self._guard, tool.name, tool.description, tool.metadata)
        action = Action(asked["name"].strip() or "unnamed", asked["args"], self._cwd)
        call = flows.Call(transcript.session, action, asked["id"])
        decision = yield from self._decide(call, transcript)
        if decision.outcome is not Outcome.ALLOW:
            text = str(flows.refusal(decision))
            return _passed(transcript, ToolMessage(text, tool_call_id=call.id, name=asked["name"], status="error"))
        answer = yield from call.perform(
            decision, lambda args: handler(request.override(tool_call={**asked, "args": args})), (GraphBubbleUp,)
        )
        return cast(ToolAnswer, _checked(transcript, call, answer))

    def _decide(self, call: flows.Call, transcript: Transcript) -> flows.Flow[Decision]:
        """After an interrupt the node starts again from its top, and `interrupt` then returns the answer."""
        key = digest("asked", call.id, call.action.tool, call.action.arguments)
        decision: Decision = transcript.pending.get(key) or (yield from call.check())
        if not (decision.outcome is Outcome.ASK and decision.approval_id):
            return decision
        if not (self._interrupts and _configured(_CHECKPOINTER)):
            return decision
        transcript.pending.put(key, decision)
        answer = interrupt(
            {
                "type": "agent-sec",
                "tool": call.action.tool,
                "tool_call_id": call.id,
                "reason": decision.reason,
                "chain": list(decision.chain),
                "approval_id": decision.approval_id,
            }
        )
        transcript.pending.pop(key)
        return (yield from call.answered(decision, _approval(answer)))


def _approval(answer: object) -> Approval | None:
    """Only a plain yes is a yes: "no" is a true value too."""
    match answer:
        case True | "approve" | {"type": "approve"} | {"decisions": [{"type": "approve"}]}:
            return Approval()
        case "once" | "session" | "rule":
            return Approval(answer)
    return None


def _checked(transcript: Transcript, call: flows.Call, answer: Any) -> Any:
    if isinstance(answer, list):
        return [_checked(transcript, call, it) for it in answer]
    if isinstance(answer, ToolMessage) and answer.tool_call_id == call.id:
        content = with_result(answer.content, lambda it: call.result(it, answer.status).content)
        return _passed(transcript, with_content(answer, content))
    if isinstance(answer, Command) and isinstance(answer.update, dict) and answer.update.get("messages"):
        messages = answer.update["messages"]
        checked = _checked(transcript, call, convert_to_messages(messages if type(messages) is list else [messages]))
        checked = transcript.rewrite(walker(checked, "context"), raising=False)
        return dataclasses.replace(answer, update={**answer.update, "messages": checked})
    return answer


def _passed(transcript: Transcript, message: ToolMessage) -> ToolMessage:
    transcript.passed(*parts_of(walker([message])))
    return message


def _field(state: Any, name: str) -> Any:
    return state.get(name) if isinstance(state, Mapping) else getattr(state, name, None)


def _configured(name: str) -> Any:
    with contextlib.suppress(RuntimeError):  # A node that is called outside a graph has no configuration.
        return get_config().get("configurable", {}).get(name)
    return None
