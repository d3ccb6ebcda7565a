"""What makes objects safe for threads, forks and event loops."""

import functools
import os
import threading
import weakref
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


async def off_loop(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run `work` in a worker thread: even a short command can lead to reading a long script."""
    import asyncio  # Slow to import, and already loaded by whoever awaits this.

    return await asyncio.to_thread(work, *args, **kwargs)


def twin(method: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
    """The async twin of a blocking method."""

    @functools.wraps(method)
    async def awaited(*args: P.args, **kwargs: P.kwargs) -> T:
        own: Callable[..., T] = getattr(args[0], method.__name__)  # A subclass may have overridden it.
        return await off_loop(own, *args[1:], **kwargs)

    awaited.__doc__ = f"`{method.__name__}`, off the event loop."
    return awaited


if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    class cached_property(functools.cached_property):  # noqa: N801
        """Python 3.11's has one lock for all instances, which a fork can leave held. Here the first value wins."""

        def __get__(self, instance, owner=None):
            return self if instance is None else instance.__dict__.setdefault(self.attrname, self.func(instance))


_LOCKS: weakref.WeakSet[Any] = weakref.WeakSet()


def new_lock() -> "threading.RLock":
    """A lock that is free in a forked child, where the thread that held it does not exist."""
    _LOCKS.add(lock := threading.RLock())
    return lock


def _free_locks() -> None:
    for lock in _LOCKS:
        if not lock._is_owned():
            lock._at_fork_reinit()  # As `logging` and `threading` do with theirs.


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_free_locks)
