"""What every route works with."""

import time
from typing import Annotated

from fastapi import Depends, Request

from agentsec_core import Auditor, Guard, Judge, Ledger, Scanner
from agentsec_core.effects.paths import HOST_PROFILE
from agentsec_core.settings import profile_named
from agentsec_integrations.service.callers import Tokens
from agentsec_integrations.service.metrics import Metrics
from agentsec_integrations.service.options import Options


class Service:
    """One for each application. Its guard follows changes of policy by itself."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.folder = options.folder
        self.started = time.time()
        self.metrics = Metrics()
        self.auditor = Auditor(folder=self.folder)
        self.auditor.connect()
        self.tokens = Tokens(options)
        self.guard = Guard(auditor=self.auditor, folder=self.folder, stored=True)
        self._guards = {self.guard.judge.rules.profile or HOST_PROFILE: self.guard}

    def guard_for(self, profile: str | None) -> Guard:
        """The guard for actions on a system such as `windows`, or with None, on the usual one."""
        if not profile:
            return self.guard
        if (system := profile_named(profile)) not in self._guards:
            scanner, judge = Scanner(profile=system), Judge(profile=system)
            self._guards[system] = Guard(
                scanner=scanner, judge=judge, auditor=self.auditor, folder=self.folder, stored=True
            )
        return self._guards[system]

    @property
    def ledger(self) -> Ledger:
        return self.guard.ledger

    def close(self) -> None:
        self.auditor.close()
        self.tokens.close()


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Current = Annotated[Service, Depends(_service)]
