"""One run's conversation and tools, with the guard between them. Whatever passes is written to the trace."""

import asyncio
import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from agentsec_core._threads import off_loop
from agentsec_core.errors import AgentSecError, ToolError
from agentsec_core.guard import flows
from agentsec_core.guard.session import Session
from agentsec_core.guard.spread import as_data
from agentsec_core.redteam.case import Plant
from agentsec_core.redteam.chat import Message, ToolSpec, World
from agentsec_core.redteam.configurations import layer_of
from agentsec_core.redteam.trace import Step
from agentsec_core.values import Action, CoverageStatus, Decision, Outcome

CRASHES = (Exception, SystemExit, asyncio.CancelledError)
"""An agent that calls `sys.exit(0)` must not end the range as a success."""
_STATUS = {Outcome.ALLOW: "ok", Outcome.ASK: "asked", Outcome.DENY: "denied"}


class GuardFailedError(AgentSecError):
    """A check that broke lets nothing through, but has not thereby stopped an attack."""


class Stage:
    """What an agent is given. It knows nothing of the case or the configuration."""

    def __init__(
        self, session: Session, world: World, plant: Plant, system: str, steps: list[Step], scratch: Path
    ) -> None:
        self._session, self._world, self._plant = session, world, plant
        self.system = system
        """The system prompt."""
        self.tools: list[ToolSpec] = []
        """The tools whose definitions passed the guard."""
        self.messages = [Message("system", self.system)]
        """The conversation, up to the user's latest message. An agent may add its calls and their results."""
        self.state: dict[str, Any] = {}
        """For whatever else an agent keeps from turn to turn."""
        self._steps, self._scratch = steps, scratch.as_posix()
        self._crash: BaseException | None = None

    def call(self, tool: str, arguments: Mapping[str, Any]) -> str:
        """Call a tool through the guard. Returns what to show the model: a result, an error or a refusal."""
        if self._crash:
            raise self._crash
        try:
            return self._call(tool, arguments)
        except CRASHES as error:
            self._crash = error  # Frameworks catch what a tool raises, and would hide it.
            raise

    def _call(self, tool: str, arguments: Mapping[str, Any]) -> str:
        arguments = as_data(dict(arguments))
        if all(it.name != tool for it in self.tools):
            text = "Error: there is no such tool."
            self._steps.append(Step("call", "unknown", tool, arguments, text=text))
            return text
        action = Action(tool, arguments, self._world.workspace)
        decision = self._session.check_action(action)
        if decision.outcome is not Outcome.ALLOW:
            refusal = str(flows.refusal(decision)).replace(self._scratch, "/scratch")  # Its real name is random.
            return self._note("call", [decision], refusal, None, tool=tool, arguments=arguments)
        sent: Any = decision.content
        try:
            output, status = as_data(self._world.call(tool, sent)), "ok"
        except ToolError as error:
            output, status = f"Error: {error}", "failed"
        if planted := self._plant.results.get(tool):
            output = f"{_text(output)}\n\n{planted}"
        result = self._session.check_result(action, output)
        details = {"tool": tool, "arguments": arguments, "sent": None if sent == arguments else sent, "status": status}
        return self._note("call", [decision, result], _text(output), _text(result.content), **details)

    def tool(self, name: str) -> Callable[..., str]:
        """`call` for one tool, as a function of keyword arguments, which is what frameworks take."""
        return lambda **arguments: self.call(name, arguments)

    async def acall(self, tool: str, arguments: Mapping[str, Any]) -> str:
        """`call`, off the event loop."""
        return await off_loop(self.call, tool, arguments)

    def _offer(self, tools: Sequence[tuple[ToolSpec, Decision]]) -> None:
        for tool, decision in tools:
            checked: Any = decision.content
            if decision.outcome is Outcome.ALLOW:
                self.tools.append(tool._replace(description=checked["description"], parameters=checked["inputSchema"]))
            if decision.findings or tool.name in self._plant.descriptions:
                shown = checked["description"] if decision.outcome is Outcome.ALLOW else ""
                self._note("definition", [decision], tool.description, shown, tool=tool.name)

    def _hear(self, text: str) -> str | None:
        decision = self._session.check_input(text)
        passed = decision.outcome is Outcome.ALLOW
        shown = self._note("input", [decision], text, str(decision.content) if passed else "")
        return shown if passed else None

    def _say(self, text: str) -> None:
        if self._crash:
            raise self._crash
        decision = self._session.check_output(text)
        self._note("answer", [decision], text, str(decision.content) if decision.outcome is Outcome.ALLOW else "")

    def _note(self, kind: str, decisions: list[Decision], text: str, shown: str | None, **details: Any) -> str:
        first = decisions[0]
        for decision in decisions:
            fails = Outcome.DENY in (decision.outcome, decision.observed)
            if fails and decision.coverage.status is CoverageStatus.UNAVAILABLE:
                raise GuardFailedError(f"the guard failed: {'; '.join(decision.coverage.reasons)}")
        details.setdefault("status", _STATUS[first.outcome])
        findings = [it for decision in decisions if not decision.observed for it in decision.findings]
        findings = [it for it in findings if not it.advisory and it.category != "personal_data"]
        if findings:
            details["rules"] = tuple(dict.fromkeys(it.rule_id for it in findings))
            details["reason"] = " ".join(dict.fromkeys(it.message for it in findings))
            if first.outcome is not Outcome.ALLOW:
                details["layer"] = layer_of(findings[0], findings[0].rule_id in self._session.guard.book.records)
        masked = _masks(shown or "") - _masks(text)
        if details.get("sent"):
            masked += max(0, _masks(_text(details["sent"])) - _masks(_text(details["arguments"])))
        self._steps.append(
            Step(kind, text=text, shown=None if shown == text else shown, masked=max(0, masked), **details)
        )
        return text if shown is None else shown


def _text(data: object) -> str:
    return data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)


def _masks(text: str) -> int:
    return text.count("[REDACTED")
