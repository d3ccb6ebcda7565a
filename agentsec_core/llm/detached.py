"""Blocking work as a call in a flow, with a deadline that holds whatever the work does."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from attrs import frozen


@frozen
class Detached:
    """Raises `TimeoutError` after `seconds`, and leaves the work to end by itself.

    A socket's time-out starts anew with each byte and does not cover looking up a name, so it is no deadline. Each call
    has its own thread, since slow models would use up the pool in which an event loop runs all the other checks.
    """

    work: Callable[[], Any]
    seconds: float

    def wait(self) -> Any:
        return self._start().result(self.seconds)

    async def await_(self) -> Any:
        import asyncio

        return await asyncio.wait_for(asyncio.wrap_future(self._start()), self.seconds)

    def _start(self) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()

        def run() -> None:
            try:
                future.set_result(self.work())
            except Exception as error:
                future.set_exception(error)

        threading.Thread(target=run, name="agent-sec model call", daemon=True).start()
        return future
