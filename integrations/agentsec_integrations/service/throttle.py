"""Bounds each caller apart from the others, so that a flood from an agent cannot lock the person out."""

import time
from collections.abc import Hashable

from attrs import define
from starlette.exceptions import HTTPException

_MOST_CALLERS = 10_000
_RETRY = {"Retry-After": "1"}


@define
class Allowance:
    left: float
    since: float
    inflight: int = 0


class Throttle:
    """A token bucket for each caller. For the event loop's thread alone."""

    def __init__(self, rate: float, burst: float, most_inflight: int) -> None:
        self._rate, self._burst, self._most_inflight = rate, max(burst, 1), most_inflight
        self._allowances: dict[Hashable, Allowance] = {}

    def enter(self, caller: Hashable) -> Allowance:
        """Count one request, or refuse it. Lower the result's `inflight` when the request ends."""
        now = time.monotonic()
        allowance = self._allowances.get(caller)
        if allowance is None:
            if len(self._allowances) >= _MOST_CALLERS:
                del self._allowances[next(iter(self._allowances))]
            allowance = self._allowances[caller] = Allowance(self._burst, now)
        if self._rate:
            allowance.left = min(self._burst, allowance.left + (now - allowance.since) * self._rate)
            allowance.since = now
            if allowance.left < 1:
                raise HTTPException(429, f"more than {self._rate:g} requests a second", _RETRY)
            allowance.left -= 1
        if allowance.inflight >= self._most_inflight:
            raise HTTPException(503, f"{self._most_inflight} requests of this caller are under way", _RETRY)
        allowance.inflight += 1
        return allowance
