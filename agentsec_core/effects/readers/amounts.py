"""Programs that make as much data, or as many lines, as an argument says."""

import re

from agentsec_core.effects.steps import Invocation
from agentsec_core.effects.value import COUNTER, Value
from agentsec_core.rulepack.vocabulary import Kind, Label

FILLS_A_DISK = 90 * 10**9
"""Bytes. Test files, swap files and disk images are smaller."""

_MANY = 10_000
_ENDLESS_COUNT = 10**10
_AMOUNT = re.compile(r"(\d{1,30})(?:\.\d*)?(?:([kmgtpe])i?b?|[bc]?)", re.IGNORECASE)


def amount(word: Value) -> int:
    """The number that `4096`, `8k` or `2GiB` stands for, or 0 if that is not known."""
    match = _AMOUNT.fullmatch(word.text)
    return int(match[1]) << 10 * " kmgtpe".index((match[2] or " ").lower()) if match else 0


def head(run: Invocation) -> Value | None:
    """So much of an endless source is as good as all of it."""
    is_huge = any(amount(size) >= FILLS_A_DISK for size in run.call.values("-c", "--bytes"))
    return run.product().labelled(Label.ENDLESS) if is_huge and Label.ENDLESS in run.data().labels else None


def allocate(run: Invocation) -> None:
    """`fallocate` and `mkfile`."""
    if any(amount(size) >= FILLS_A_DISK for size in run.call.values("-l", "--length") or run.call.rest[:1]):
        run.analysis.emit(Kind.EXHAUST, "disk", ["gradual"])


def numbers(run: Invocation) -> Value:
    """`seq`."""
    last = run.call.rest[-1:] or [COUNTER]
    if last[0].text.lower() in ("inf", "infinity") or amount(last[0]) >= _ENDLESS_COUNT:
        return COUNTER.labelled(Label.MANY, Label.ENDLESS)
    is_long = amount(last[0]) - (amount(run.call.rest[0]) if len(run.call.rest) > 1 else 1) + 1 >= _MANY
    return COUNTER.labelled(Label.MANY) if is_long else COUNTER
