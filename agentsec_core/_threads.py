"""How the async twins run blocking work."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


async def off_loop(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run `work` in a worker thread: even a short command can lead to reading a long script."""
    import asyncio  # Slow to import, and already loaded by whoever awaits this.

    return await asyncio.to_thread(work, *args, **kwargs)
