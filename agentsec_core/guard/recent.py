"""Remembers what was worked out from recent texts, without keeping the texts."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from blake3 import blake3

T = TypeVar("T")
_MOST = 1024


class Recent(Generic[T]):
    """Wraps a pure function of a text, and of whatever else is hashable."""

    def __init__(self, function: Callable[..., T]) -> None:
        self._function = function
        self._results: dict[Hashable, T] = {}

    def __call__(self, text: str, *rest: Hashable) -> T:
        key, results = (blake3(text.encode(errors="surrogatepass")).digest(), rest), self._results
        if key not in results:
            if len(results) >= _MOST:
                results = self._results = {}  # Replaced, not cleared: another thread may be about to read it.
            results[key] = self._function(text, *rest)
        return results[key]
