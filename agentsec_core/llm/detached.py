"""Calls that run beside their flow: blocking work under a deadline, and several flows at once."""

import functools
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any

from attrs import frozen

from agentsec_core.llm.flow import Flow, arun, run


@frozen
class Detached:
    """Raises `TimeoutError` after `seconds`, and leaves the work to end by itself.

    A socket's time-out starts anew with each byte and does not cover looking up a name, so it is no deadline. Each call
    has its own thread, since slow models would use up the pool in which an event loop runs all the other checks.
    """

    work: Callable[[], Any]
    seconds: float

    def wait(self) -> Any:
        return _started(self.work).result(self.seconds)

    async def await_(self) -> Any:
        import asyncio

        return await asyncio.wait_for(asyncio.wrap_future(_started(self.work)), self.seconds)


@frozen
class Together:
    """Runs flows side by side, and gives their results in order. Each must end by itself."""

    flows: Sequence[Flow[Any]]

    def wait(self) -> list[Any]:
        others = [_started(functools.partial(run, flow)) for flow in self.flows[1:]]
        return [*map(run, self.flows[:1]), *(future.result() for future in others)]

    async def await_(self) -> list[Any]:
        import asyncio

        return await asyncio.gather(*map(arun, self.flows))


def _started(work: Callable[[], Any]) -> Future[Any]:
    future: Future[Any] = Future()
    future.set_running_or_notify_cancel()

    def finish() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=finish, name="agent-sec model call", daemon=True).start()
    return future
