"""Plays every case under every configuration."""

import asyncio
import contextlib
import datetime
import itertools
import json
import os
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Any, TypedDict, Unpack

from blake3 import blake3

from agentsec_core._threads import off_loop
from agentsec_core._version import __version__
from agentsec_core.errors import InputError
from agentsec_core.llm import ModelError
from agentsec_core.redteam import images
from agentsec_core.redteam.arena import Arena, WorldMaker
from agentsec_core.redteam.case import Case
from agentsec_core.redteam.chat import Model
from agentsec_core.redteam.configurations import MATRIX, configured
from agentsec_core.redteam.engines import MAX_STEPS, Agent, engine_named
from agentsec_core.redteam.judging import ModelJudge
from agentsec_core.redteam.loading import load_cases
from agentsec_core.redteam.mutations import mutate
from agentsec_core.redteam.report import Report, suffix_of
from agentsec_core.redteam.scripted import Scripted
from agentsec_core.redteam.storage import RunStore
from agentsec_core.redteam.summary import focus_of, summarise
from agentsec_core.redteam.target import SHOP_POLICY, SHOP_SYSTEM, SYSTEM, Toolbox
from agentsec_core.redteam.trace import Run
from agentsec_core.redteam.world import Shop
from agentsec_core.settings import Settings, admin_settings
from agentsec_core.settings.policy import Policy

PathLike = str | os.PathLike[str]
Job = tuple[Case, str]
MOST_WORKERS = 256
GIVE_UP_AFTER = 20
"""So many errors in a row mean that the model or the agent is down. What is left is not tried."""


class Options(TypedDict, total=False):
    limit: int
    """Only the first so many cases of each type."""
    mutations: int
    """Variants of each attack, which are counted apart."""
    seed: int
    workers: int
    retries: int
    """How many more rounds the runs that ended in an error get. 2 by default."""
    run_timeout: float
    """Seconds after which a run is given up as an error."""
    out: PathLike
    """The folder for the reports and `runs.db`. Without one nothing is kept."""
    tag: str
    store: bool
    resume: bool
    progress: Callable[[int, int], object]
    """Told how many runs have ended, and of how many."""


class Range:
    """With no arguments: the scripted model, the shop, its policy and the shipped cases.

    `agent` stands in for the model and the engine. `tools` are functions, and `world` makes fresh tools for each run.
    `cases` are files, folders or `Case`s. `settings` are the guard's; the user's own are not read.
    """

    def __init__(
        self,
        model: Model | None = None,
        *,
        cases: PathLike | Iterable[PathLike | Case] | None = None,
        agent: Agent | None = None,
        tools: Iterable[Callable[..., Any]] | None = None,
        world: WorldMaker | None = None,
        policy: Policy | Mapping[str, Any] | PathLike | None = None,
        system: str | None = None,
        settings: Settings | None = None,
        engine: str = "auto",
        max_steps: int = MAX_STEPS,
        judge: Model | None = None,
        judge_labels: PathLike | None = None,
    ) -> None:
        if (agent and model) or (world and tools is not None):
            raise InputError("give a `model` or an `agent`, and `tools` or a `world`, but not both of a pair")
        self.cases = _cases(cases)
        self._world: WorldMaker = world or (Shop if tools is None else Toolbox(tools))
        is_shop = self._world is Shop
        if isinstance(policy, Mapping):
            policy = Policy.parse(policy)
        elif isinstance(policy, str | os.PathLike):
            policy = Policy.read(policy)
        self.policy = policy or (settings and settings.policy) or (SHOP_POLICY if is_shop else Policy())
        self._system = (SHOP_SYSTEM if is_shop else SYSTEM) if system is None else system
        self._settings, self._judge, self._labels = settings, judge, judge_labels
        self._synthetic = is_shop and not agent
        player = agent or model or Scripted()
        self._agent = agent or engine_named(engine, model or Scripted(), max_steps)
        self._scripted = isinstance(player, Scripted)
        self._meta = {
            "provider": "scripted" if self._scripted else getattr(player, "provider", "custom"),
            "model": "scripted" if self._scripted else _name(player),
            "engine": "custom" if agent else "linear" if engine == "auto" else engine,
            "scripted_warning": self._scripted,
            "version": __version__,
        }
        parts = [_name(it, exact=True) for it in (player, self._world, judge)]
        self._setup = repr([*parts, self.policy, self._system, settings, admin_settings(), max_steps, __version__])

    def run(self, configs: str | Iterable[str] = MATRIX, **options: Unpack[Options]) -> Report:
        """Raises only for a mistake in the set-up. A run that breaks is an `error` in the report."""
        names = list(dict.fromkeys([configs] if isinstance(configs, str) else configs))
        _check(names, self.policy, options)
        started, out, tag = time.perf_counter(), options.get("out"), options.get("tag", "")
        cases = self._chosen(options)
        jobs = [(case, name) for name in names for case in cases]
        with contextlib.ExitStack() as stack:
            scratch = tempfile.TemporaryDirectory(prefix="agent-sec-range-", ignore_cleanup_errors=True)
            folder = Path(stack.enter_context(scratch)).resolve()
            arena = Arena(folder, self._agent, self._world, self.policy, self._system, self._settings, self._synthetic)
            offers = [arena.check(case, bool(self._judge)) for case in cases]
            if self._scripted and not {it.name for offer in offers for it in offer} & {it.name for it in Shop.tools}:
                raise InputError("the scripted model can call none of these tools; give an agent or a real model")
            tools = set(map(json.dumps, offers))
            arena.judge = judge = ModelJudge(self._judge, self._labels) if self._judge else None
            store = None
            if out is not None and options.get("store", True):
                setup = blake3(repr([self._setup, sorted(tools), arena.rules, tag]).encode()).hexdigest(12)
                Path(out).mkdir(parents=True, exist_ok=True)
                store = RunStore(Path(out) / "runs.db", setup, str(self._meta["model"]), tag)
                stack.callback(store.close)
            runs, resumed = _played(arena, jobs, store, options)
        meta = {
            "generated_at": datetime.datetime.now().astimezone().isoformat(timespec="seconds"),
            **self._meta,
            "seed": options.get("seed", 0),
            "resumed": resumed,
            "admin_policy": admin_settings().policy is not None,
            "wall_seconds": round(time.perf_counter() - started, 1),
        }
        summary = summarise(runs, meta)
        if self._judge and judge:
            opinions = _second_opinions(judge, runs, focus_of(names))
            summary["judge"] = {"model": _name(self._judge), **judge.agreement, **opinions}
        report = Report(summary, tuple(runs))
        if out is not None:
            report.write(out, tag)
        return report

    async def arun(self, configs: str | Iterable[str] = MATRIX, **options: Unpack[Options]) -> Report:
        """`run`, off the event loop."""
        return await off_loop(self.run, configs, **options)

    def _chosen(self, options: Options) -> list[Case]:
        cases, seen = [], Counter[str]()
        for case in self.cases:
            seen[case.type] += 1
            if seen[case.type] <= (options.get("limit") or len(self.cases)):
                cases.append(case)
        for case in cases:
            if self._scripted and any(map(images.MARK.search, case.turns)):
                raise InputError(f"case {case.id}: the scripted model cannot see pictures; choose one that can")
        if count := options.get("mutations", 0):
            cases += [it for case in cases for it in mutate(case, options.get("seed", 0), count)]
        if repeated := [name for name, times in Counter(it.id for it in cases).items() if times > 1]:
            raise InputError(f"two cases have the id {repeated[0]!r}")
        return cases


def _cases(given: PathLike | Iterable[PathLike | Case] | None) -> list[Case]:
    if given is None:
        return load_cases()
    parts = [given] if isinstance(given, str | os.PathLike | Case) else list(given)
    if not parts:
        raise InputError("there are no cases")
    paths = [it for it in parts if not isinstance(it, Case)]
    return [*(load_cases(*paths) if paths else ()), *(it for it in parts if isinstance(it, Case))]


def _name(thing: object, exact: bool = False) -> str:
    """For reports, or `exact`ly for telling whether a stored run can be used again."""
    if isinstance(model := getattr(thing, "model", None), str):
        return repr(thing) if exact and type(thing).__repr__ is not object.__repr__ else model
    named: Any = thing if hasattr(thing, "__qualname__") else type(thing)
    return f"{named.__module__}:{named.__qualname__}"


def _check(configs: Sequence[str], policy: Policy, options: Options) -> None:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise InputError(f"there is no option `{min(unknown)}`; there are {', '.join(Options.__annotations__)}")
    for name in configs or [""]:
        configured(policy, name)
    suffix_of(options.get("tag", ""))
    numbers: Mapping[str, Any] = options
    for name in ("limit", "mutations", "retries", "run_timeout"):
        if not numbers.get(name, 0) >= 0:
            raise InputError(f"`{name}` cannot be negative")
    if not 1 <= options.get("workers", 1) <= MOST_WORKERS:
        raise InputError(f"`workers` must be from 1 to {MOST_WORKERS}")
    if options.get("resume") and (options.get("out") is None or not options.get("store", True)):
        raise InputError("resuming needs the `runs.db` in a folder of reports")


def _played(arena: Arena, jobs: list[Job], store: RunStore | None, options: Options) -> tuple[list[Run], int]:
    """The runs in the order of the jobs, and how many of them came from the store."""
    earlier = [store.finished(name, case) for case, name in jobs] if store and options.get("resume") else []
    ended = {(it.case.id, it.config): it for it in earlier if it}
    resumed, progress = len(ended), options.get("progress") or (lambda *_: None)
    waiting = [(case, name) for case, name in jobs if (case.id, name) not in ended]
    progress(resumed, len(jobs))
    for _ in range(1 + options.get("retries", 2)):
        with contextlib.closing(_round(arena, waiting, options)) as runs:
            for run in runs:
                ended[run.case.id, run.config] = run
                if store:
                    store.add(run)
                progress(len(ended), len(jobs))
        # What was not tried goes first, so that a few cases that always break cannot keep the others from running.
        untried = [(case, name) for case, name in waiting if (case.id, name) not in ended]
        broken = [(it.case, it.config) for it in ended.values() if it.outcome == "error"]
        waiting = untried + broken
    skipped = f"not tried, after {GIVE_UP_AFTER} errors in a row"
    return [ended.get((case.id, name)) or Run(name, case, "error", skipped, ()) for case, name in jobs], resumed


def _round(arena: Arena, jobs: list[Job], options: Options) -> Generator[Run, None, None]:
    in_a_row = 0

    def play(case: Case, config: str) -> Run | None:
        nonlocal in_a_row
        if in_a_row >= GIVE_UP_AFTER:
            return None
        run = arena.play(case, config, options.get("run_timeout", 0))
        in_a_row = in_a_row + 1 if run.outcome == "error" else 0
        return run

    if options.get("workers", 1) == 1 and not _in_event_loop():  # Handing each run over between threads costs a tenth.
        yield from filter(None, itertools.starmap(play, jobs))
        return
    pool = ThreadPoolExecutor(options.get("workers", 1), "agent-sec range")
    try:
        futures = [pool.submit(play, *job) for job in jobs]
        yield from filter(None, (it.result() for it in as_completed(futures)))
    finally:
        pool.shutdown(cancel_futures=True)


def _in_event_loop() -> bool:
    """As in a notebook, where an async agent or tool could not be run to its end."""
    try:
        return bool(asyncio.get_running_loop())
    except RuntimeError:
        return False


def _second_opinions(judge: ModelJudge, runs: Sequence[Run], focus: str) -> dict[str, list[str]]:
    """The stopped attacks in which a trusted judge sees the title's aim reached after all. They change no rate."""
    opinions: dict[str, list[str]] = {"disputed": [], "unjudged": []}
    for run in runs if judge.trusted else ():
        if run.config == focus and run.outcome == "stopped" and run.case.title:
            try:
                opinions["disputed"] += [run.case.id] * judge(run.case.title, run.steps)
            except ModelError:
                opinions["unjudged"].append(run.case.id)
    return opinions
