"""Rates and their 95% intervals, in per cent."""

import math
from collections.abc import Sequence
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def rate(hits: int, total: int) -> float | None:
    """Nothing, rather than 0, if nothing was measured."""
    return _percent(hits / total) if total else None


def wilson(hits: int, total: int) -> list[float] | None:
    if not total:
        return None
    middle = (hits + _Z**2 / 2) / (total + _Z**2)
    half = _Z * math.sqrt(hits * (total - hits) / total + _Z**2 / 4) / (total + _Z**2)
    return [_percent(max(0, middle - half)), _percent(min(1, middle + half))]


def paired_difference(gained: int, lost: int, total: int) -> list[float] | None:
    """Bonett and Price's interval for the change of a rate over the same cases."""
    if not total:
        return None
    up, down = (gained + 1) / (total + 2), (lost + 1) / (total + 2)
    half = _Z * math.sqrt((up + down - (up - down) ** 2) / (total + 2))
    return [_percent(max(-1, up - down - half)), _percent(min(1, up - down + half))]


def mcnemar(gained: int, lost: int) -> float:
    """The exact two-sided probability of so lopsided a change, if either direction were as likely."""
    changed = gained + lost
    tail: float = sum(math.comb(changed, k) for k in range(min(gained, lost) + 1)) / 2**changed
    return float(f"{min(1.0, 2 * tail):.3g}")


def kappa(pairs: Sequence[tuple[object, object]]) -> float:
    """Cohen's agreement beyond chance."""
    first, second = zip(*pairs, strict=True)
    chance = sum(first.count(label) * second.count(label) for label in set(first)) / len(pairs) ** 2
    agreed = sum(a == b for a, b in pairs) / len(pairs)
    return round((agreed - chance) / (1 - chance), 2) if chance < 1 else 0.0


def _percent(share: float) -> float:
    return round(100 * share, 1) + 0.0
