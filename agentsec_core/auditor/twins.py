"""Makes the async twin of a blocking method."""

import functools
from collections.abc import Callable, Coroutine
from typing import Any, ParamSpec, TypeVar

from agentsec_core._threads import off_loop

P = ParamSpec("P")
T = TypeVar("T")


def twin(method: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
    @functools.wraps(method)
    async def awaited(*args: P.args, **kwargs: P.kwargs) -> T:
        return await off_loop(method, *args, **kwargs)

    awaited.__doc__ = f"`{method.__name__}`, off the event loop."
    return awaited
