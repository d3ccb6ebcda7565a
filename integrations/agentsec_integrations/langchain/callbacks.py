"""The guard as a callback handler, for any runnable. A handler can stop a run, but can alter nothing in it."""

import os
from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.documents import Document
from langchain_core.messages import BaseMessage, HumanMessage, ToolMessage
from langchain_core.outputs import LLMResult
from langgraph.errors import GraphBubbleUp
from langgraph.types import Command

from agentsec_core import Action, Decision, Guard, Outcome, RewriteError, Session
from agentsec_core.guard import flows
from agentsec_core.guard.spread import as_data
from agentsec_integrations._adapting.content import parts_of
from agentsec_integrations._adapting.conversations import Conversations
from agentsec_integrations._adapting.replies import ModelCall
from agentsec_integrations._adapting.transcript import Recent, Transcript
from agentsec_integrations.langchain.messages import describe, walker

_MOST_RUNS = 100_000


class _Run(NamedTuple):
    transcript: Transcript
    is_root: bool
    in_a_tool: bool
    work: Any = None


class GuardCallbackHandler(BaseCallbackHandler):
    """Raises `BlockedError` to stop a run, and `RewriteError` where `GuardMiddleware` would mask, cut or restore.

    It is sync on purpose: LangChain does not wait for an async handler before it runs a sync tool.
    """

    raise_error = True

    def __init__(self, guard: Guard | Session, *, cwd: str | os.PathLike[str] | None = None) -> None:
        self._conversations = Conversations(guard)
        self._cwd = cwd
        self._runs: Recent[_Run] = Recent(_MOST_RUNS)

    def on_chain_start(self, serialized: dict[str, Any], inputs: Any, *, run_id: UUID, **kwargs: Any) -> None:
        run = self._runs.put(run_id, self._start(kwargs))
        if run.is_root:
            flows.observe(run.transcript.session, "before_agent_run", model_provider="langchain")

    def on_chain_end(self, outputs: Any, *, run_id: UUID, **kwargs: Any) -> None:
        self._end_chain(run_id, True)

    def on_chain_error(self, error: BaseException, *, run_id: UUID, **kwargs: Any) -> None:
        self._end_chain(run_id, False)

    def on_chat_model_start(
        self, serialized: dict[str, Any], messages: list[list[BaseMessage]], *, run_id: UUID, **kwargs: Any
    ) -> None:
        run = self._start(kwargs)
        for prompt in messages:
            run.transcript.require_unchanged(walker(prompt), _rewrite_error, relayed=run.in_a_tool)
        model = (kwargs.get("metadata") or {}).get("ls_model_name")
        self._runs.put(run_id, run._replace(work=ModelCall(run.transcript.session, model, sum(map(len, messages)))))

    def on_llm_start(self, serialized: dict[str, Any], prompts: list[str], *, run_id: UUID, **kwargs: Any) -> None:
        self.on_chat_model_start(serialized, [[HumanMessage(it)] for it in prompts], run_id=run_id, **kwargs)

    def on_llm_end(self, response: LLMResult, *, run_id: UUID, **kwargs: Any) -> None:
        if run := self._runs.pop(run_id):
            answers = [it for choices in response.generations for it in choices]
            messages = [it.message for it in answers if hasattr(it, "message")]
            run.work.end(usage=getattr(messages[0], "usage_metadata", None) if messages else None)
            for text in filter(None, (str(it.text) for it in answers)):
                _require_same(run.transcript.session.check_output(text), text, "the answer")
                run.transcript.said(text, text)
            run.transcript.passed(*parts_of(walker(messages)))

    def on_llm_error(self, error: BaseException, *, run_id: UUID, **kwargs: Any) -> None:
        if run := self._runs.pop(run_id):
            run.work.end("error")

    def on_tool_start(self, serialized: dict[str, Any], input_str: str, *, run_id: UUID, **kwargs: Any) -> None:
        name, run = serialized["name"], self._start(kwargs)
        describe(self._conversations.guard, name, serialized.get("description") or "", kwargs.get("metadata"))
        # `input_str` is a repr, and is the argument itself only where a tool was given a bare string.
        arguments = {"input": input_str} if kwargs.get("inputs") is None else kwargs["inputs"]
        action = Action(name, arguments, self._cwd)
        call = flows.Call(run.transcript.session, action, kwargs.get("tool_call_id") or str(run_id))
        _require_same(flows.run(call.check()), arguments, "this call")
        self._runs.put(run_id, run._replace(in_a_tool=True, work=call))

    def on_tool_end(self, output: Any, *, run_id: UUID, **kwargs: Any) -> None:
        if run := self._runs.pop(run_id):
            update = output.update if isinstance(output, Command) and isinstance(output.update, dict) else {}
            messages = [it for it in [output, *update.get("messages", ())] if isinstance(it, ToolMessage)]
            for value in [it.value for it in parts_of(walker(messages))] if messages else [output]:
                _require_same(run.work.result(value), value, "this result")
            run.transcript.passed(*parts_of(walker(messages)))

    def on_tool_error(self, error: BaseException, *, run_id: UUID, **kwargs: Any) -> None:
        run = self._runs.pop(run_id)
        if run and not isinstance(error, GraphBubbleUp) and (replacement := run.work.failure(error)):
            raise replacement from None

    def on_retriever_start(self, serialized: dict[str, Any], query: str, *, run_id: UUID, **kwargs: Any) -> None:
        run = self._start(kwargs)
        call = flows.Call(run.transcript.session, Action("retrieve_documents", {"query": query}), str(run_id))
        _require_same(flows.run(call.check()), call.action.arguments, "this query")
        self._runs.put(run_id, run._replace(in_a_tool=True, work=call))

    def on_retriever_end(self, documents: Sequence[Document], *, run_id: UUID, **kwargs: Any) -> None:
        self.on_tool_end([it.page_content for it in documents], run_id=run_id)

    def on_retriever_error(self, error: BaseException, *, run_id: UUID, **kwargs: Any) -> None:
        self.on_tool_error(error, run_id=run_id)

    def _start(self, about: dict[str, Any]) -> _Run:
        if parent := self._runs.get(about.get("parent_run_id")):
            return _Run(parent.transcript, False, parent.in_a_tool)
        session = self._conversations.named((about.get("metadata") or {}).get("thread_id"))
        return _Run(Transcript(session or self._conversations.guard.session()), True, False)

    def _end_chain(self, run_id: UUID, success: bool) -> None:
        if (run := self._runs.pop(run_id)) and run.is_root:
            flows.observe(run.transcript.session, "after_agent_run", success=success)


def _require_same(decision: Decision, value: object, what: str) -> None:
    if decision.outcome is not Outcome.ALLOW:
        raise flows.refusal(decision, what)
    if decision.content is not value and as_data(decision.content) != as_data(value):
        raise _rewrite_error(decision, what)


def _rewrite_error(decision: Decision, what: str = "a message") -> RewriteError:
    return RewriteError(
        f"agent-sec would have to alter {what}, which a callback handler cannot; GuardMiddleware can. "
        f"{decision.reason}",
        decision,
    )
