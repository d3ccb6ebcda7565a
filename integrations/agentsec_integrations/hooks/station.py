"""Answers hooks. The resident process keeps one of these; a hook without it makes its own."""

import contextlib
import dataclasses
import os
import threading
from collections.abc import Callable, Iterable
from pathlib import Path

from agentsec_core.auditor import Auditor
from agentsec_core.auditor.records import Context
from agentsec_core.errors import AgentSecError, ConfigError
from agentsec_core.guard import Guard
from agentsec_core.settings import PROJECT_FOLDER, Settings, project_of
from agentsec_integrations.hooks import faults, modes, pause
from agentsec_integrations.hooks.dialects import Exchange
from agentsec_integrations.hooks.events import Event, Reply
from agentsec_integrations.hooks.hosts import Host
from agentsec_integrations.hooks.visit import Visit
from agentsec_integrations.resident.client import Answer, Request

PRINCIPAL = "local-user"
"""All of a person's hosts work on the same disk, so their sessions remember marked files together."""
_MOST_PROJECTS = 8


class Station:
    """`on_project` hears of a project's settings folder before it is read, and `on_packs` of the packs loaded."""

    def __init__(
        self,
        on_project: Callable[[Path], object] = bool,
        on_packs: Callable[[Iterable[Path]], object] = bool,
    ) -> None:
        self.in_one_place = threading.RLock()
        """Held by whoever changes the process's current folder."""
        self._on_project, self._on_packs = on_project, on_packs
        self._guards: dict[tuple[Path | None, bool], Guard] = {}
        self._projects: dict[str, Path | None] = {}
        self._auditor: Auditor | None = None

    def answer(self, request: Request) -> Answer:
        exchange = Exchange.of(request)
        host, _, event, why = exchange
        try:
            if not why:
                return exchange.answer(self._reply(host, event, request[1]) if host and event else Reply())
        except Exception as error:  # Others' messages may quote the input.
            why = str(error) if isinstance(error, AgentSecError) else f"the check failed ({type(error).__name__})"
        reply = faults.reply_to(exchange, why)
        with contextlib.suppress(Exception):
            if auditor := self._guard_in(None, despite_settings=True).auditor:
                faults.record(auditor, exchange, reply, why)
        return exchange.answer(reply)

    def close(self) -> None:
        """Write the records that wait."""
        for auditor in {self._auditor, *(guard.auditor for guard in self._guards.values())}:
            if auditor:
                auditor.close()

    def _reply(self, host: Host, event: Event, variables: dict[str, str]) -> Reply:
        paused = pause.ends() is not None
        guard = self._guard_for(event.cwd, paused)
        chosen = modes.choices(variables, {} if paused else event.settings)
        policy = modes.applied(guard.policies.chosen, chosen, variables)
        if paused:
            policy = dataclasses.replace(policy or guard.policies.chosen, observe=True)
        ids = Context.parse(event.ids)
        session = guard.session(
            principal=PRINCIPAL,
            id=event.session or ids.session_id or f"{host.name} in {event.cwd}",
            agent=host.name,
            in_charge=event.from_owner,
            can_ask=host.asks and event.attended is True,
            rewrites=host.rewrites_calls,
            policy=policy,
        )
        session.ids = {"run_id": session.id} | {name: it for name, it in ids._asdict().items() if it}
        # A project's policy may tighten the user's, but it cannot take away their way out.
        excused = paused and not faults.has_floor()
        policies = guard.policies_for(event.cwd, policy)
        return Visit(host, event, guard, session, policies, chosen[""].enabled, excused).reply()

    def _guard_for(self, cwd: str, despite_settings: bool) -> Guard:
        project = project_of(cwd)
        with self.in_one_place:
            if self._projects.setdefault(cwd, project) != project:  # Each guard remembers the project of a folder.
                self._guards, self._projects = {}, {cwd: project}
            if project:
                self._on_project(project / PROJECT_FOLDER)
            return self._guard_in(project, despite_settings)

    def _guard_in(self, project: Path | None, despite_settings: bool) -> Guard:
        """With `despite_settings`, the defaults stand in for broken ones, so that self-protection outlasts them."""
        try:
            return self._guard(project, defaults=False)
        except ConfigError:
            if not despite_settings:
                raise
            return self._guard(None, defaults=True)

    def _guard(self, project: Path | None, defaults: bool) -> Guard:
        with self.in_one_place:
            guard = self._guards.pop((project, defaults), None)
            if guard is None:
                # A guard takes its project, whose rules also apply to prompts and results, from the current folder.
                with contextlib.chdir(project or os.path.abspath(os.sep)):
                    guard = Guard(Settings() if defaults else None, auditor=self._auditor, stored=True)
                self._auditor = self._auditor if defaults else guard.auditor
                self._on_packs(pack.path for pack, _ in guard.judge.rules.stack)
            self._guards[project, defaults] = guard
            if len(self._guards) > _MOST_PROJECTS:
                del self._guards[next(iter(self._guards))]
            return guard
