"""Runs the application on its port, its Unix socket, or both."""

import contextlib
import errno
import gc
import os
import signal
import socket
import stat
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import uvicorn
from attrs import evolve

from agentsec_core import Action, ConfigError
from agentsec_core.store.keys import private_folder
from agentsec_integrations.service import instances
from agentsec_integrations.service.app import create_app
from agentsec_integrations.service.context import Service
from agentsec_integrations.service.options import Options
from agentsec_integrations.service.unix import protocol_for
from agentsec_integrations.service.unix.lines import Lines
from agentsec_integrations.service.unix.skillfs import SkillFs

PORTS_TRIED = 100
_BACKLOG = 2048
_LAST_SECONDS = 10


def serve(options: Options, on_ready: Callable[[Service], None]) -> None:
    """Until SIGINT or SIGTERM. What was recorded is on disk when this returns."""
    with contextlib.ExitStack() as stack:
        listeners = []
        if options.mode != "socket":
            listeners.append(stack.enter_context(listen_from(options.host, options.port)))
            options = evolve(options, port=listeners[0].getsockname()[1])
        if options.mode != "http":
            listeners.append(stack.enter_context(_listen_at(Path(options.socket), options.socket_mode)))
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
            backlog=_BACKLOG,
            timeout_keep_alive=options.keep_alive_seconds,
            timeout_graceful_shutdown=_LAST_SECONDS,
        )

        class Server(uvicorn.Server):
            async def main_loop(self) -> None:
                stack.enter_context(instances.announced(options))
                on_ready(service)
                await super().main_loop()
                if skillfs:
                    await skillfs.finish()

        _warm_up(service)
        # Uvicorn stops in good order and then raises the signal again, which must not skip the tidying here.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with contextlib.suppress(KeyboardInterrupt):
            Server(config).run(listeners)


def listen_from(host: str, first: int) -> socket.socket:
    """On the first free port from this one up."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    ports = range(first, min(first + PORTS_TRIED, 65536))
    for port in ports:
        try:
            return socket.create_server((host, port), family=family, backlog=_BACKLOG)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise ConfigError(f"cannot listen on {host} port {port}: {error.strerror or error}") from None
    raise ConfigError(f"ports {first} to {ports[-1]} of {host} are all taken; choose another with --port")


@contextlib.contextmanager
def _listen_at(path: Path, mode: int) -> Iterator[socket.socket]:
    if sys.platform == "win32":
        raise ConfigError("Windows has no Unix socket for the service; use --mode http")
    if mode & 0o077:
        path.parent.mkdir(0o755, parents=True, exist_ok=True)
    else:
        private_folder(path.parent)
    with socket.socket(socket.AF_UNIX) as listener:
        try:
            _clear(path)
            listener.bind(str(path))
        except OSError as error:
            raise ConfigError(f"{path}: cannot listen there: {error.strerror or error}") from None
        try:
            path.chmod(mode)  # Nobody can connect before `listen`.
            listener.listen(_BACKLOG)
            yield listener
        finally:
            path.unlink(missing_ok=True)


def _clear(path: Path) -> None:
    """Remove a socket that a crash left behind, and nothing else."""
    if not os.path.lexists(path):
        return
    if not stat.S_ISSOCK(path.lstat().st_mode):
        raise ConfigError(f"{path}: exists, and is not a socket")
    with socket.socket(socket.AF_UNIX) as probe:
        if probe.connect_ex(str(path)) != errno.ECONNREFUSED:
            raise ConfigError(f"{path}: another service listens there")
    path.unlink()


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
