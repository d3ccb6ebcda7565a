"""One process that answers."""

import contextlib
import gc
import os
import socket
from collections.abc import Callable

import uvicorn

from agentsec_core import Action, ConfigError
from agentsec_integrations.service.app import create_app
from agentsec_integrations.service.context import Service
from agentsec_integrations.service.listening import BACKLOG
from agentsec_integrations.service.options import Options
from agentsec_integrations.service.unix import protocol_for
from agentsec_integrations.service.unix.lines import Lines
from agentsec_integrations.service.unix.skillfs import SkillFs

_LAST_SECONDS = 10


def work(options: Options, listeners: list[socket.socket], on_ready: Callable[[], None], parent: int = 0) -> None:
    """Until SIGINT or SIGTERM, or the end of the process `parent`. What was recorded is then on disk."""
    app = create_app(options)
    service: Service = app.state.service
    skillfs = SkillFs(service) if options.socket else None
    config = uvicorn.Config(
        app,
        http=protocol_for(Lines(service, skillfs)) if skillfs else "httptools",  # type: ignore[arg-type]
        ws="none",
        lifespan="on",
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        backlog=BACKLOG,
        timeout_keep_alive=options.keep_alive_seconds,
        timeout_graceful_shutdown=_LAST_SECONDS,
    )

    class Server(uvicorn.Server):
        async def main_loop(self) -> None:
            on_ready()
            await super().main_loop()
            if skillfs:
                await skillfs.finish()

        async def on_tick(self, counter: int) -> bool:
            return await super().on_tick(counter) or parent not in (0, os.getppid())

    _warm_up(service)
    server = Server(config)
    with contextlib.suppress(KeyboardInterrupt):
        server.run(listeners)
        if not server.started:
            raise ConfigError("the service could not start; the lines above say why")


def _warm_up(service: Service) -> None:
    """Load now what the first requests would wait for, and spare the collector from ever looking through it."""
    guard = service.guard.scratch()
    guard.auditor = None
    session = guard.session("List the files", can_ask=True)
    for action in (Action("bash", {"command": "git reset --hard"}), Action("python", {"code": "print(1)"})):
        guard.judge.decide(action)
        session.check_result(action, "Done")
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)
