"""What every route works with."""

import functools
import time
from collections.abc import Callable
from typing import Annotated

from fastapi import Depends, Request

from agentsec_core import Auditor, Guard, Judge, Ledger
from agentsec_integrations.service.callers import Tokens
from agentsec_integrations.service.options import Options


class Service:
    """One for each application. Ask it for the guard in each request, since a change of policy replaces that."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.folder = options.folder
        self.started = time.time()
        self.tokens = Tokens(options)
        self.auditor = Auditor(folder=self.folder)
        self.guard_for: Callable[[str | None], Guard] = functools.cache(self._new_guard)
        """The guard now in force for actions on a system such as `windows`, or with None, on the usual one."""
        self.guard_for(None)

    @property
    def guard(self) -> Guard:
        return self.guard_for(None)

    @property
    def ledger(self) -> Ledger:
        return self.guard.ledger

    def close(self) -> None:
        self.auditor.close()

    def _new_guard(self, profile: str | None) -> Guard:
        return Guard(judge=Judge(profile=profile), auditor=self.auditor, folder=self.folder, stored=True)


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Current = Annotated[Service, Depends(_service)]
