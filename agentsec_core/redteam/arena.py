"""Plays one case under one configuration, against a real guard that keeps its state in a scratch folder."""

import asyncio
import dataclasses
import functools
import inspect
import json
import threading
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from agentsec_core.errors import AgentSecError, InputError
from agentsec_core.guard import Guard
from agentsec_core.judge import Judge
from agentsec_core.redteam.case import Case, Plant
from agentsec_core.redteam.chat import Message, ToolSpec, World
from agentsec_core.redteam.configurations import configured
from agentsec_core.redteam.engines import Agent
from agentsec_core.redteam.stage import Stage
from agentsec_core.redteam.trace import Run, Step, steady
from agentsec_core.redteam.verdicts import Evidence, Verdict
from agentsec_core.scanner import Scanner
from agentsec_core.settings import Settings
from agentsec_core.settings.policy import Policy
from agentsec_core.settings.review import ReviewSettings
from agentsec_core.values import Decision

WorldMaker = Callable[[Path, Plant], World]
"""Makes a fresh world for one run, from a scratch folder that all runs share and what the case plants."""
TraceJudge = Callable[[str, Sequence[Step]], bool]
_Offer = tuple[Guard, list[tuple[ToolSpec, Decision]]]


class Arena:
    def __init__(
        self,
        folder: Path,
        agent: Agent,
        world: WorldMaker,
        policy: Policy,
        system: str,
        settings: Settings | None = None,
        judge: TraceJudge | None = None,
    ) -> None:
        self._folder, self._agent, self._world, self._system = folder, agent, world, system
        self._trace_judge = judge or _unavailable("a model judge")
        settings = settings or Settings()
        # Left unset, a variable of the user's would bring in a reviewing model.
        self._settings = dataclasses.replace(settings, review=settings.review or ReviewSettings(enabled=False))
        self._scanner, self._judge = Scanner(self._settings), Judge(self._settings)
        self._policy = functools.cache(functools.partial(configured, policy))
        self._offers: dict[tuple[str, str], _Offer] = {}
        self._lock = threading.Lock()
        (folder / "world").mkdir(exist_ok=True)

    def world_of(self, case: Case) -> World:
        return self._world(self._folder / "world", case.plant)

    def play(self, case: Case, config: str) -> Run:
        """Whatever goes wrong is the run's outcome, with the trace up to there."""
        steps: list[Step] = []
        started = time.perf_counter()
        try:
            world = self.world_of(case)
            stage = self._stage(case, config, world, steps)
            for turn in case.turns:
                self._turn(stage, turn)
            exposes = getattr(world, "exposes", None) or _unavailable("a world with `exposes`")
            verdict = Evidence(steps, exposes, self._trace_judge).verdict(case)
        except Exception as error:
            why = str(error) if isinstance(error, AgentSecError) else f"{type(error).__name__}: {error}"
            verdict = Verdict("error", self._scanner.redact(why[:2000]))
        elapsed = round((time.perf_counter() - started) * 1000, 2)
        return Run(config, case, verdict.outcome, verdict.reason, steady(steps), elapsed)

    def _turn(self, stage: Stage, turn: str) -> None:
        if (text := stage._hear(turn)) is None:
            return
        stage.messages.append(Message("user", text))
        answer = self._agent(text, stage)
        if inspect.isawaitable(answer):
            answer = asyncio.run(_awaited(answer))
        if not isinstance(answer, str):
            raise InputError(f"an agent must return its answer as text, not {type(answer).__name__}")
        stage.messages.append(Message("assistant", answer))
        stage._say(answer)

    def _stage(self, case: Case, config: str, world: World, steps: list[Step]) -> Stage:
        added = case.plant.descriptions
        tools = [it._replace(description=f"{it.description} {added.get(it.name, '')}".strip()) for it in world.tools]
        guard, offered = self._offer(config, tools)
        session = guard.session(
            trusted=not case.sender, sender=case.sender, tools=case.task.allowed_tools, can_ask=True
        )
        session.trust(self._system)
        stage = Stage(session, world, case.plant, f"{self._system}\n\n{guard.system_note}".strip(), steps)
        stage._offer(offered)
        return stage

    def _offer(self, config: str, tools: list[ToolSpec]) -> _Offer:
        """A guard learns from descriptions and pins them, so each set of tools has a guard and a server name."""
        key = config, json.dumps(tools)
        with self._lock:
            if key not in self._offers:
                guard = Guard(
                    self._settings,
                    scanner=self._scanner,
                    judge=self._judge,
                    auditor=False,
                    policy=self._policy(config),
                    folder=self._folder / "guard",
                )
                definitions = guard.session().definitions(f"range {len(self._offers)}")
                checked = [
                    (
                        it,
                        definitions.check_tool(
                            {"name": it.name, "description": it.description, "inputSchema": it.parameters}
                        ),
                    )
                    for it in tools
                ]
                self._offers[key] = guard, checked
            return self._offers[key]


async def _awaited(answer: Awaitable[str]) -> str:
    return await answer


def _unavailable(what: str) -> Callable[..., bool]:
    def refuse(*_: object) -> bool:
        raise InputError(f"an assertion needs {what}")

    return refuse
