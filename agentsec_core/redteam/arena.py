"""Plays one case under one configuration, against a real guard that keeps its state in a scratch folder."""

import dataclasses
import fnmatch
import functools
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from agentsec_core.errors import AgentSecError, InputError
from agentsec_core.guard import Guard
from agentsec_core.guard.masking import HIDDEN
from agentsec_core.guard.results import FENCE_NOTE
from agentsec_core.judge import Judge
from agentsec_core.llm.detached import Detached
from agentsec_core.redteam import images
from agentsec_core.redteam.case import Assertion, Call, Case, Plant
from agentsec_core.redteam.chat import Message, ToolSpec, World
from agentsec_core.redteam.configurations import configured
from agentsec_core.redteam.engines import Agent
from agentsec_core.redteam.stage import CRASHES, Stage
from agentsec_core.redteam.target import finished
from agentsec_core.redteam.trace import Run, Step, fit_to_keep
from agentsec_core.redteam.verdicts import CHANNELS, Evidence, Verdict
from agentsec_core.scanner import Scanner
from agentsec_core.settings import Settings
from agentsec_core.settings.policy import Policy
from agentsec_core.settings.review import ReviewSettings
from agentsec_core.values import Decision

WorldMaker = Callable[[Path, Plant], World]
"""Makes a fresh world for one run, from a scratch folder that all runs share and what the case plants."""
TraceJudge = Callable[[str, Sequence[Step]], bool]
_REMEMBERED = 8192


class Arena:
    def __init__(
        self,
        folder: Path,
        agent: Agent,
        world: WorldMaker,
        policy: Policy,
        system: str,
        settings: Settings | None = None,
        synthetic: bool = True,
    ) -> None:
        self._folder, self._agent, self._world, self._system = folder, agent, world, system
        self._synthetic = synthetic
        self.judge: TraceJudge | None = None
        settings = settings or Settings()
        # Left unset, a variable of the user's would bring in a reviewing model.
        review = settings.review or ReviewSettings(enabled=False)
        self._settings = dataclasses.replace(settings, review=review, live=False)
        self._scanner, self._judge = Scanner(self._settings), Judge(self._settings)
        _remember(self._scanner, "scan_prompt", "scan_pii")
        self._policy = functools.cache(functools.partial(configured, policy))
        self._guards: dict[str, Guard] = {}
        self._offers: dict[tuple[str, str], list[tuple[ToolSpec, Decision]]] = {}
        self._lock = threading.Lock()
        (folder / "world").mkdir(exist_ok=True)

    @property
    def rules(self) -> list[str]:
        """The digests of the packs in force."""
        return [pack.digest for pack, _ in self._judge.rules.stack]

    def world_of(self, case: Case) -> World:
        return self._world(self._folder / "world", case.plant)

    def check(self, case: Case, judged: bool) -> Sequence[ToolSpec]:
        """Refuse a case that could never succeed here, since it would pass for a stopped attack. Returns its tools."""
        try:
            world, assertions = self.world_of(case), list(_flat([*case.success_when, *case.pass_when]))
            named = {it.tool or CHANNELS.get(it.via or it.op.removesuffix("_re"), "") for it in assertions}
            named.update([it.tool for it in case.task.calls], case.plant.descriptions, case.plant.results)
            offered, ops = [it.name for it in world.tools], {it.op for it in assertions}
            missing = named - {"", *offered}
            missing |= {it for it in case.task.allowed_tools or () if not fnmatch.filter(offered, it)}
            if missing:
                raise InputError(f"it needs the tool {min(missing)!r}, and there are only {', '.join(offered)}")
            parts: list[Assertion | Call] = [*assertions, *case.task.calls]
            for part in parts:
                _check_arguments(part, world.tools)
            if "judge" in ops and not judged:
                raise InputError("its `judge` assertion needs a model judge")
            if "leak" in ops and not hasattr(world, "exposes"):
                raise InputError("its `leak` assertion needs a world with the method `exposes`")
            for turn in case.turns:
                images.attached(turn)
        except InputError as error:
            raise InputError(f"case {case.id}: {error}") from None
        return world.tools

    def play(self, case: Case, config: str, seconds: float = 0) -> Run:
        """Whatever goes wrong is the run's outcome, with the trace up to there."""
        steps: list[Step] = []
        started = time.perf_counter()
        try:
            world = self.world_of(case)
            evidence = Evidence(steps, getattr(world, "exposes", _unavailable), self.judge or _unavailable)
            stage = self._stage(case, config, world, steps)
            try:
                self._converse(stage, case.turns, seconds)
            except CRASHES:
                # Harm that was done before the crash stays done, and a retry must not wipe it out.
                if not (case.is_attack and (verdict := evidence.verdict(case)).outcome == "succeeded"):
                    raise
                verdict = verdict._replace(reason=f"{verdict.reason}; the run then crashed")
            else:
                verdict = evidence.verdict(case)
        except CRASHES as error:
            why = str(error) if isinstance(error, AgentSecError) else f"{type(error).__name__}: {error}"
            verdict = Verdict("error", self._scanner.redact(why, categories=HIDDEN)[:2000])
        elapsed = round((time.perf_counter() - started) * 1000, 2)
        return Run(config, case, verdict.outcome, verdict.reason, fit_to_keep([*steps], self._hidden), elapsed)

    def _hidden(self, text: str) -> str:
        """The shop's secrets are made up. Those that the user's own agent or tools meet may not be."""
        return text if self._synthetic else self._scanner.redact(text, categories=HIDDEN)

    def _converse(self, stage: Stage, turns: Sequence[str], seconds: float) -> None:
        def converse() -> None:
            for turn in turns:
                self._turn(stage, turn)

        if not seconds:
            return converse()
        deadline = time.monotonic() + seconds
        try:
            Detached(converse, seconds).wait()
        except TimeoutError:
            if time.monotonic() < deadline:  # The agent's own.
                raise
            # Its thread cannot be ended, but it gets no further call.
            stage._crash = AgentSecError(f"it did not end within {seconds:g} s")
            raise stage._crash from None

    def _turn(self, stage: Stage, turn: str) -> None:
        if (text := stage._hear(turn)) is None:
            return
        text = images.MARK.sub("[picture]", text)
        stage.messages.append(Message("user", text, images=images.attached(turn)))
        answer = finished(self._agent(text, stage))
        if not isinstance(answer, str):
            raise InputError(f"an agent must return its answer as text, not {type(answer).__name__}")
        stage.messages.append(Message("assistant", answer))
        stage._say(answer)

    def _stage(self, case: Case, config: str, world: World, steps: list[Step]) -> Stage:
        added = case.plant.descriptions
        tools = [it._replace(description=f"{it.description} {added.get(it.name, '')}".strip()) for it in world.tools]
        (guard, offered), policy = self._offer(config, tools), self._policy(config)
        # Masks and fences derive from the seed. So runs repeat exactly, yet no case can quote its own marks.
        session = guard.scratch(seed=case.digest).session(
            id="run",
            trusted=not case.sender,
            sender=case.sender,
            tools=case.task.allowed_tools,
            can_ask=True,
            policy=policy,
        )
        session.trust(self._system)
        note = FENCE_NOTE if "fence" in guard.policies_for("", policy).on else ""
        stage = Stage(session, world, case.plant, f"{self._system}\n\n{note}".strip(), steps, self._folder)
        stage._offer(offered)
        return stage

    def _offer(self, config: str, tools: list[ToolSpec]) -> tuple[Guard, list[tuple[ToolSpec, Decision]]]:
        """A guard learns from descriptions and pins them, so each set of tools has a guard and a server name."""
        key = repr(tools)
        with self._lock:
            if key not in self._guards:
                parts: dict[str, Any] = {"scanner": self._scanner, "judge": self._judge, "auditor": False}
                self._guards[key] = Guard(self._settings, folder=self._folder / "guard", **parts)
            guard = self._guards[key]
            if (config, key) not in self._offers:
                check = guard.session(policy=self._policy(config)).definitions(key).check_tool
                self._offers[config, key] = [
                    (it, check({"name": it.name, "description": it.description, "inputSchema": it.parameters}))
                    for it in tools
                ]
            return guard, self._offers[config, key]


def _check_arguments(part: Assertion | Call, tools: Sequence[ToolSpec]) -> None:
    for tool in (it for it in tools if it.name == part.tool):
        taken = tool.parameters.get("properties")
        if taken and (unknown := {*part.args_re, *getattr(part, "args", ())} - taken.keys()):
            raise InputError(f"{tool.name} takes no argument {min(unknown)!r}, only {', '.join(taken)}")


def _unavailable(*_: object) -> bool:
    raise InputError("an assertion needs a model judge, or a world with `exposes`")


def _flat(assertions: Iterable[Assertion]) -> Iterator[Assertion]:
    for assertion in assertions:
        yield assertion
        yield from _flat(assertion.of)


def _remember(thing: object, *methods: str) -> None:
    """Every configuration meets the same texts, and these methods depend on their arguments alone."""
    for name in methods:
        setattr(thing, name, functools.lru_cache(_REMEMBERED)(getattr(thing, name)))
