"""Runs the service on its port, its Unix socket or both, in one process or several."""

import contextlib
import multiprocessing
import multiprocessing.connection
import os
import signal
import socket
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from attrs import evolve

from agentsec_core.errors import AgentSecError, ConfigError
from agentsec_integrations.service import instances
from agentsec_integrations.service.listening import listen_at, listen_from
from agentsec_integrations.service.options import Options


def serve(options: Options, on_ready: Callable[[Options], None]) -> None:
    """Until SIGINT or SIGTERM. `on_ready` is given the options with the port that was found."""
    # Uvicorn stops in good order and then raises the signal again, which must not skip the tidying here.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt), contextlib.ExitStack() as stack:
        listeners = []
        if options.mode != "socket":
            listeners.append(stack.enter_context(listen_from(options.host, options.port)))
            options = evolve(options, port=listeners[0].getsockname()[1])
        if options.mode != "http":
            listeners.append(stack.enter_context(listen_at(Path(options.socket), options.socket_mode)))

        def announce() -> None:
            stack.enter_context(instances.announced(options))
            on_ready(options)

        if options.workers > 1:
            # Prometheus's client looks at this when it is imported, and then adds up the workers' counts.
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = stack.enter_context(tempfile.TemporaryDirectory())
            _supervise(options, listeners, announce)
        else:
            from agentsec_integrations.service.worker import work

            work(options, listeners, announce)


def _supervise(options: Options, listeners: list[socket.socket], on_ready: Callable[[], None]) -> None:
    """If one worker ends they all do, and whatever started the service can start it again."""
    if sys.platform == "win32":
        raise ConfigError("on Windows the service has one worker")
    from agentsec_integrations.service.worker import work

    context, parent = multiprocessing.get_context("fork"), os.getpid()
    hearing, telling = context.Pipe(duplex=False)

    def run() -> None:
        try:
            work(options, listeners, lambda: telling.send(""), parent)
        except (AgentSecError, OSError) as error:
            telling.send(str(error))
        except KeyboardInterrupt:
            pass

    workers = []
    try:
        for _ in range(options.workers):
            workers.append(worker := context.Process(target=run))
            worker.start()
        ready = 0
        while hearing in multiprocessing.connection.wait([hearing, *(it.sentinel for it in workers)]):
            if why := hearing.recv():
                raise ConfigError(why)
            if (ready := ready + 1) == len(workers):
                on_ready()
        raise AgentSecError("a worker has ended, so the service has stopped")
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()
