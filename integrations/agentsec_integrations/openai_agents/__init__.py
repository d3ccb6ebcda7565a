"""Guards an agent of the OpenAI Agents SDK, its tools, and the agents that it hands off to or calls."""

import copy
import functools
import inspect
import json
import os
import threading
import warnings
from typing import Any, cast

from agentsec_integrations._adapting import require

require("agents", "openai-agents")
# ruff: noqa: E402

from agents import (
    Agent,
    AgentHooks,
    FunctionTool,
    GuardrailFunctionOutput,
    InputGuardrail,
    ModelResponse,
    OutputGuardrail,
    RunContextWrapper,
    Tool,
    ToolApprovalItem,
    ToolGuardrailFunctionOutput,
    ToolInputGuardrail,
    ToolInputGuardrailData,
    ToolOutputFileContent,
    ToolOutputImage,
    ToolOutputText,
)
from agents.exceptions import AgentsException
from agents.tool_context import ToolContext
from agents.util._approvals import evaluate_function_tool_approval

from agentsec_core import Action, Approval, BlockedError, Decision, Guard, InputError, Outcome, Session
from agentsec_core._threads import off_loop
from agentsec_core.guard import flows
from agentsec_core.guard.spread import as_data
from agentsec_integrations._adapting.content import Part, arguments_of, parts_of, read, visit_result, with_result
from agentsec_integrations._adapting.conversations import Conversations
from agentsec_integrations._adapting.items import walk_items
from agentsec_integrations._adapting.replies import ModelCall, unreadable_call
from agentsec_integrations._adapting.transcript import Transcript, digest
from agentsec_integrations.openai_agents import streams

__all__ = ["UncoveredWarning", "protect"]

Context = RunContextWrapper[Any]
_MARK = "_agentsec"
_RICH = ToolOutputText | ToolOutputImage | ToolOutputFileContent
_attaching = threading.Lock()


class UncoveredWarning(UserWarning):
    """An agent has tools whose calls the guard does not see."""


def protect(
    agent: Agent[Any], guard: Guard | Session, *, interrupts: bool = True, cwd: str | os.PathLike[str] | None = None
) -> list[str]:
    """Guard the agent in place. Returns the tools that cannot be covered, as `agent: tool`, and warns of them.

    An `ask` pauses the run with `result.interruptions`. With `interrupts` off, the model is told of it instead.
    """
    if not isinstance(agent, Agent):
        raise InputError(f"expected an Agent, not {type(agent).__name__}")
    streams.install()
    return _Protector(Conversations(guard), interrupts, cwd).cover(agent)


class _Protector:
    def __init__(self, conversations: Conversations, interrupts: bool, cwd: str | os.PathLike[str] | None) -> None:
        self.conversations = conversations
        self._guard = conversations.guard
        self._interrupts = interrupts
        self._cwd = cwd
        self._reported: set[str] = set()
        # In parallel, which is the default, the model and its tools could run before the guardrail trips.
        self._first = InputGuardrail[Any](self._input, "agent-sec", run_in_parallel=False)
        self._last = OutputGuardrail[Any](self._output, "agent-sec")

    def cover(self, agent: Agent[Any]) -> list[str]:
        """Guard each agent that can be reached from this one, and return the tools that cannot be covered."""
        waiting, visited, uncovered = [agent], set(), []
        for member in waiting:
            if id(member) in visited:
                continue
            visited.add(id(member))
            with _attaching:
                self._attach(member)
            for tool in member.tools:
                if not isinstance(tool, FunctionTool):
                    uncovered.append(f"{member.name}: {tool.name}")
                elif isinstance(inner := tool._agent_instance, Agent):
                    waiting.append(inner)
            for handoff in member.handoffs:
                target = handoff if isinstance(handoff, Agent) else handoff._agent_ref and handoff._agent_ref()
                if isinstance(target, Agent):
                    waiting.append(target)
                else:
                    uncovered.append(f"{member.name}: {cast(Any, handoff).tool_name}")
        if new := [it for it in uncovered if it not in self._reported]:
            self._reported.update(new)
            warnings.warn(f"agent-sec cannot check calls of {', '.join(new)}", UncoveredWarning, stacklevel=3)
        return uncovered

    def _attach(self, agent: Agent[Any]) -> None:
        if earlier := getattr(agent, _MARK, None):
            if earlier.conversations.source is not self.conversations.source:
                raise InputError(
                    f"the agent {agent.name!r} is protected already, by another guard or session; "
                    "protect it once with the guard, and run it inside `with session:`"
                )
            return
        base: Any = type(agent)

        async def get_all_tools(member: Agent[Any], run_context: Context) -> list[Tool]:
            self.cover(member)  # Handoffs are often added afterwards, since agents refer to each other.
            return [self._tool(it) for it in await base.get_all_tools(member, run_context)]

        async def get_system_prompt(member: Agent[Any], run_context: Context) -> str | None:
            prompt = await base.get_system_prompt(member, run_context)
            return "\n\n".join(filter(None, [prompt, self._guard.system_note])) or prompt

        def set_attribute(member: Agent[Any], name: str, value: Any) -> None:
            base.__setattr__(member, name, self._with_ours(name, value))

        # MCP servers list their tools anew at each turn. Being the class's, this also reaches clones of the agent.
        methods = {"get_all_tools": get_all_tools, "get_system_prompt": get_system_prompt, "__setattr__": set_attribute}
        agent.__class__ = type(base.__name__, (base,), {**methods, _MARK: self})
        agent.tools = [self._tool(it) for it in agent.tools]
        for name in ("hooks", "input_guardrails", "output_guardrails"):
            setattr(agent, name, getattr(agent, name))

    def _with_ours(self, name: str, value: Any) -> Any:
        """Hooks and guardrails that are set later, or given to a clone, join ours and do not replace them."""
        if name == "hooks":
            return value if isinstance(value, _Hooks) and value.protector is self else _Hooks(self, value)
        if name == "input_guardrails" and self._first not in value:
            return [self._first, *value]
        return [*value, self._last] if name == "output_guardrails" and self._last not in value else value

    def transcript(self, context: Context, history: Any = ()) -> Transcript:
        """A run has no id. Its `usage` is what all its contexts share, and what a paused run takes along."""
        notes, session = vars(context.usage), self.conversations.named()
        if session is None and _MARK in notes:
            session = self.conversations.with_id(notes[_MARK])
        elif session is None:
            session = self.conversations.claim(parts_of(lambda visit: walk_items(history, visit)))
            notes[_MARK] = session.id
        return Transcript(session)

    async def _input(self, context: Context, agent: Agent[Any], items: Any) -> GuardrailFunctionOutput:
        def check() -> GuardrailFunctionOutput:
            try:
                self.transcript(context, items).rewrite(lambda visit: walk_items(items, visit))
            except BlockedError as error:
                return GuardrailFunctionOutput(error.decision, tripwire_triggered=True)
            return GuardrailFunctionOutput(None, tripwire_triggered=False)

        return await off_loop(check)

    async def _output(self, context: Context, agent: Agent[Any], output: Any) -> GuardrailFunctionOutput:
        """The model's text has been checked by now. This trips on an output that was made some other way."""
        transcript = self.transcript(context)
        if isinstance(output, str) and transcript.was_said(output):
            return GuardrailFunctionOutput(None, tripwire_triggered=False)
        decision = await transcript.session.acheck_output(output)
        return GuardrailFunctionOutput(decision, tripwire_triggered=as_data(decision.content) != as_data(output))

    def _tool(self, tool: Tool) -> Tool:
        if not isinstance(tool, FunctionTool):
            return tool
        if getattr(tool, _MARK, None) is self:
            return tool
        original: FunctionTool = getattr(tool, f"{_MARK}_original", tool)  # It may come from another guard's agent.
        hints = tool.mcp_annotations.model_dump(by_alias=True, exclude_none=True) if tool.mcp_annotations else None
        self._guard.describe(tool.name, tool.description, hints)

        async def needs_approval(context: Context, arguments: dict[str, Any], call_id: str) -> bool:
            text = json.dumps(arguments)
            own = await evaluate_function_tool_approval(original, context, text, call_id)
            _, decision = await flows.arun(self._decide(context, tool.name, arguments, call_id, may_pause=True))
            is_denied = decision.outcome is Outcome.DENY
            return not is_denied and (own.outcome != "invoke" or self._pauses(decision))

        async def invoke(context: ToolContext[Any], text: str) -> Any:
            return await flows.arun(self._invoke(original, context, text))

        guarded = copy.copy(original)
        guarded.on_invoke_tool = invoke
        guarded.needs_approval = needs_approval
        guardrail = ToolInputGuardrail[Any](self._tool_input, "agent-sec")
        guarded.tool_input_guardrails = [*(original.tool_input_guardrails or ()), guardrail]
        vars(guarded).update({_MARK: self, f"{_MARK}_original": original})
        return guarded

    def _pauses(self, decision: Decision) -> bool:
        return self._interrupts and decision.outcome is Outcome.ASK and bool(decision.approval_id)

    def _decide(
        self, context: Context, tool: str, arguments: dict[str, Any], call_id: str, may_pause: bool = False
    ) -> flows.Flow[tuple[flows.Call, Decision]]:
        """The SDK comes to one call up to three times: for approval, for guardrails, and to run it."""
        transcript, key = self.transcript(context), digest(call_id, tool, arguments)
        call, decision, was_shown, is_answered = transcript.pending.get(key) or (None, None, may_pause, False)
        if call is None or decision is None:
            call = flows.Call(transcript.session, Action(tool, arguments, self._cwd), call_id)
            decision = yield from call.check()
        if self._pauses(decision) and not (may_pause or is_answered) and _is_approved(context, was_shown):
            decision = yield from call.answered(decision, Approval())
            is_answered = True  # If it is an `ask` again, that is for a reason which the person has not seen.
        transcript.pending.put(key, (call, decision, was_shown, is_answered))
        return call, decision

    async def _tool_input(self, data: ToolInputGuardrailData) -> ToolGuardrailFunctionOutput:
        context = data.context
        tool, call_id, arguments = context.tool_name, context.tool_call_id, arguments_of(context.tool_arguments)
        transcript = self.transcript(context)
        if arguments is None:
            error = unreadable_call()
        else:
            _, decision = await flows.arun(self._decide(context, tool, arguments, call_id))
            is_undecided = _status(context) is None  # Guardrails can be set to run before approval.
            if decision.outcome is Outcome.ALLOW or (self._pauses(decision) and is_undecided):
                return ToolGuardrailFunctionOutput.allow(decision)
            transcript.pending.pop(digest(call_id, tool, arguments))
            error = flows.refusal(decision)
        transcript.passed(Part("result", str(error), call_id))
        return ToolGuardrailFunctionOutput.reject_content(str(error), error.decision)

    def _invoke(self, tool: FunctionTool, context: ToolContext[Any], text: str) -> flows.Flow[Any]:
        """A guardrail can neither change arguments nor see an exception, so the call itself is wrapped."""
        transcript, call_id, arguments = self.transcript(context), context.tool_call_id, arguments_of(text)
        if arguments is None:
            return str(unreadable_call())
        call, decision = yield from self._decide(context, tool.name, arguments, call_id)
        transcript.pending.pop(digest(call_id, tool.name, arguments))
        if decision.outcome is not Outcome.ALLOW:
            return str(flows.refusal(decision))

        def run(allowed: dict[str, Any]) -> Any:
            return tool.on_invoke_tool(context, text if allowed == arguments else json.dumps(allowed))

        output = yield from call.perform(decision, run, (AgentsException,))
        blocks = [_block(it) for it in (output if isinstance(output, list | tuple) else [output])]
        if blocks and all(blocks):
            checked = with_result(blocks, lambda it: call.result(it).content)
            output = output if checked == blocks else checked
            texts = [it["text"] for it in checked if "text" in it] if isinstance(checked, list) else checked
            transcript.passed(*parts_of(lambda visit: visit_result(texts, visit, call_id)))
        else:
            output = call.result(output).content
            transcript.passed(Part("result", str(output), call_id))
        return output


def _block(output: Any) -> Any:
    """The SDK hands these to the model as text, an image or a file, and anything else as a string."""
    if isinstance(output, _RICH):
        return output.model_dump(exclude_none=True)
    match output:
        case {"type": "text", "text": str()}:
            return output
        case {"type": "image" | "file"} if output.keys() & {"image_url", "file_id", "file_data", "file_url"}:
            return output
    return None


def _approval_item(context: Any) -> ToolApprovalItem:
    return ToolApprovalItem(
        context.agent, context.tool_call, tool_name=context.tool_name, tool_namespace=context.tool_namespace
    )


def _status(context: Any) -> bool | None:
    status: bool | None = context.get_approval_status(
        context.tool_name,
        context.tool_call_id,
        tool_namespace=context.tool_namespace,
        current_invocation=_approval_item(context),
    )
    return status


def _is_approved(context: Any, was_shown: bool) -> bool:
    """An `always_approve` that was said of another call does not answer the guard's question about this one."""
    if context.tool_call is None or not _status(context):
        return False
    return was_shown or bool(context._has_per_call_approval(_approval_item(context), context.tool_call_id))


class _Hooks(AgentHooks[Any]):
    """Guardrails cannot alter a text. These hooks are handed the very objects that are sent on and read back."""

    def __init__(self, protector: _Protector, own: Any) -> None:
        self.protector = protector
        self._own = own or AgentHooks()
        for name, hook in inspect.getmembers(self._own):
            if name.startswith("on_") and name not in vars(_Hooks):
                setattr(self, name, hook)

    async def on_start(self, context: Any, agent: Agent[Any]) -> None:
        session = self.protector.transcript(context, context.turn_input).session
        await off_loop(flows.observe, session, "before_agent_run", history_messages_count=len(context.turn_input))
        await self._own.on_start(context, agent)

    async def on_end(self, context: Any, agent: Agent[Any], output: Any) -> None:
        await off_loop(flows.observe, self.protector.transcript(context).session, "after_agent_run", success=True)
        await self._own.on_end(context, agent, output)

    async def on_llm_start(
        self, context: Context, agent: Agent[Any], system_prompt: str | None, input_items: list[Any]
    ) -> None:
        await off_loop(self._check_request, context, agent, system_prompt, input_items)
        await self._own.on_llm_start(context, agent, system_prompt, input_items)

    async def on_llm_end(self, context: Context, agent: Agent[Any], response: ModelResponse) -> None:
        await off_loop(self._check_response, context, response)
        await self._own.on_llm_end(context, agent, response)

    def _check_request(self, context: Context, agent: Agent[Any], system_prompt: str | None, items: list[Any]) -> None:
        transcript = self.protector.transcript(context, items)
        streams.watch(context, transcript)
        if system_prompt:
            transcript.rewrite(lambda visit: visit(Part("system", system_prompt)))
        history, _ = reading = read(walk := functools.partial(walk_items, items))
        items[:] = transcript.rewrite(walk, reading=reading)
        model = agent.model if isinstance(agent.model, str) else None
        transcript.pending.put(id(context.usage), (ModelCall(transcript.session, model, len(items)), history))

    def _check_response(self, context: Context, response: ModelResponse) -> None:
        transcript = self.protector.transcript(context)
        begun: Any = transcript.pending.pop(id(context.usage)) or (None, [])
        record, history = begun
        if record:
            record.end(usage=vars(response.usage))
        is_final = True
        for item in response.output:
            if item.type == "function_call":
                transcript.passed(Part("call", arguments_of(item.arguments) or {}, item.call_id))
                is_final = False
            elif item.type == "message":
                for part in item.content:
                    if part.type == "output_text":
                        part.text = transcript.answer(part.text)
                        history.append(Part("assistant", part.text))
        if is_final and transcript.session.id == vars(context.usage).get(_MARK):
            self.protector.conversations.park(history, transcript.session)
