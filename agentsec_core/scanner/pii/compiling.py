"""Compiles patterns for the `regex` package. Long ones take up to 25 ms, so they are kept in the cache."""

from __future__ import annotations

import functools
import sys
from typing import TYPE_CHECKING, Any, cast

from agentsec_core._state import cached_bytes

if TYPE_CHECKING:
    import regex

_WORTH_KEEPING = 400


@functools.cache
def compiled(pattern: str) -> regex.Pattern[str]:
    """Raises `regex.error` for a bad pattern."""
    import regex  # Most texts never get here.

    if len(pattern) < _WORTH_KEEPING:
        return regex.compile(pattern, regex.ASCII)
    import io
    import pickle

    class PatternsOnly(pickle.Unpickler):
        """Whoever can write to the cache must not be able to name a function to run."""

        def find_class(self, module: str, name: str) -> Any:
            if (module, name) != ("regex._regex", "compile"):
                raise pickle.UnpicklingError(f"{module}.{name} is no part of a pattern")
            return super().find_class(module, name)

    source = ascii((regex.__version__, sys.version)).encode()
    stored = cached_bytes(f"pattern {pattern}", source, lambda: pickle.dumps(regex.compile(pattern, regex.ASCII)))
    try:
        return cast("regex.Pattern[str]", PatternsOnly(io.BytesIO(stored)).load())
    except pickle.UnpicklingError:
        return regex.compile(pattern, regex.ASCII)
