"""Makes scanned text safe to show: credentials masked, control characters escaped."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

from agentsec_core.limits import MAX_SECRET_CHARS
from agentsec_core.text.display import printable

if TYPE_CHECKING:
    from agentsec_core.scanner.pii.finder import Finder


@functools.cache
def _credentials() -> Finder:
    """The bundled rules with all their doubtful guesses. No override applies: evidence ends up in logs."""
    from agentsec_core.rulepack.discovery import bundled_pack
    from agentsec_core.scanner.pii.finder import Finder

    rules = (rule for rule in bundled_pack().content["pii"] if rule["category"] == "credential")
    return Finder(((rule, "deny", True) for rule in rules), least=0)


def excerpt(text: str, start: int = 0, end: int | None = None, width: int = 240) -> str:
    """Part of a text, masked, printable and at most about `width` characters long.

    The text around the part is searched too, since that may be what gives a credential away.
    """
    from agentsec_core.scanner.pii.spans import MASK, distinct, replaced

    end = len(text) if end is None else end
    stop = min(end, start + width)
    if start >= stop:
        return ""
    key = text.rfind("-----BEGIN ", max(0, start - MAX_SECRET_CHARS), start)
    first = max(0, min(start - 2 * width, key if key >= 0 else start))
    around = text[first : stop + 2 * width]
    shown = replaced(around, distinct(_credentials().spans(around)), lambda *_: MASK, start - first, stop - first)
    return printable(shown) + ("…" if stop < end else "")
