"""Turns whatever a caller hands over into JSON data of a bounded size."""

import dataclasses
import math
from collections.abc import Callable, Mapping
from typing import Any

import attrs

from agentsec_core.auditor.records import Sensitive
from agentsec_core.values import Action, Decision, Finding

MOST_CHARS = 8192
"""Kept of one text. As much again is scanned, so that a secret across the cut is still recognised."""
MOST_RECORD_CHARS = 65_536
MOST_VALUES = 1000
"""These two hold for a request, a result and each metric, apart."""
MOST_DEPTH = 16
MOST_LABEL_CHARS = 256

CUT = "...[truncated]"

TEXT_DIGESTS = frozenset({"text_sha256", "input_sha256", "scanned_input_sha256"})
"""Fields that hold the plain digest of a scanned text, from which a short text could be guessed."""

_SHORT = 64
_DECISION_FIELDS = ("findings", "coverage", "chain", "approval_id", "observed")
_FINDING_FIELDS = ("rule_id", "severity", "message", "start", "end", "evidence", "detail", "risk_type", "script")


class Copier:
    """Makes a plain copy of one value, within the bounds.

    On the way it clears the usual case, short texts under keys of their own. Anything else leaves it `suspect`.
    """

    __slots__ = ("_chars", "_hide", "_is_clean", "_values", "suspect")

    def __init__(self, is_clean: Callable[[str, str], bool], hide: Callable[[str | Sensitive], str]) -> None:
        self.suspect = False
        self._is_clean = is_clean
        self._hide = hide
        self._chars = MOST_RECORD_CHARS
        self._values = MOST_VALUES

    def copy(self, value: Any, key: str, depth: int) -> Any:
        kind = type(value)
        if kind is str:
            size = len(value)
            self._chars -= size if size < MOST_CHARS else MOST_CHARS
            if size > MOST_LABEL_CHARS:
                value, self.suspect = value[: 2 * MOST_CHARS], True
            if not value.isascii():
                value = value.encode(errors="replace").decode()  # A lone surrogate is no text.
            self.suspect = self.suspect or not self._is_clean(key, value)
            return value if self._chars >= 0 or size < len(CUT) else CUT
        if depth > MOST_DEPTH:
            return CUT
        if kind is dict:
            return self._mapping(value, depth + 1)
        if value is None or kind is bool:
            return value
        if kind is int or kind is float:
            return self._number(value, key)
        if kind is list or kind is tuple:
            return self._sequence(value, key, depth + 1)
        if kind is Sensitive:
            return self._hide(value)
        return self.copy(_plain(value), key, depth + 1)

    def _number(self, number: float, key: str) -> float | str:
        if isinstance(number, float):
            if not 1e6 < number < 1e20 or number % 1:
                return number if math.isfinite(number) else str(number)
            number = int(number)  # It may be a card or a phone.
        if abs(number) >= 1 << 63:
            return str(self.copy(str(number), key, 0)) if abs(number) < 1 << 256 else CUT
        self.suspect = self.suspect or not self._is_clean(key, str(number))
        return number

    def _mapping(self, mapping: dict[Any, Any], depth: int) -> dict[str, Any]:
        copy: dict[str, Any] = {}
        is_clean = self._is_clean
        for key, item in list(mapping.items()):
            self._values -= 1
            if self._values < 0:
                copy[CUT] = len(mapping) - len(copy)
                break
            plain_key = type(key) is str and len(key) <= _SHORT and key.isascii()
            name = key if plain_key else self.copy(str(key), "", depth)
            if type(item) is not str:
                self.suspect = self.suspect or not is_clean(name, "")
            elif name in TEXT_DIGESTS:
                copy[name] = self._hide(item)
                continue
            elif len(item) <= _SHORT and item.isascii():  # The commonest case, spared a call.
                self.suspect = self.suspect or not is_clean(name, item)
                copy[name] = item
                continue
            copy[name] = self.copy(item, name, depth)
        return copy

    def _sequence(self, items: list[Any] | tuple[Any, ...], key: str, depth: int) -> list[Any]:
        copy: list[Any] = []
        for item in items:
            self._values -= 1
            if self._values < 0:
                copy.append(CUT)
                break
            copy.append(self.copy(item, key, depth))
            self.suspect = self.suspect or type(copy[-1]) is not dict
        return copy


def _plain(value: Any) -> object:
    """One step towards JSON data."""
    if isinstance(value, Decision):
        plain: dict[str, object] = {
            "verdict": str(value.outcome),
            "reason": value.reason,
            "risk_level": str(value.risk_level),
        }
        if value.findings or value.chain or value.approval_id or value.observed or value.coverage.reasons:
            plain |= {name: part for name in _DECISION_FIELDS if (part := getattr(value, name))}
        return plain
    if isinstance(value, Action):
        return {"tool": value.tool, "arguments": value.arguments, "cwd": value.cwd}
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, Finding):
        return {name: found for name in _FINDING_FIELDS if (found := getattr(value, name)) != ""}
    if isinstance(value, bytes | bytearray | memoryview):
        return f"[{len(value)} bytes]"
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, list | tuple | set | frozenset):
        return list(value)
    # A field that is kept out of `repr` is kept out of the record.
    if attrs.has(type(value)):
        return {it.name: getattr(value, it.name) for it in attrs.fields(type(value)) if it.repr}
    if dataclasses.is_dataclass(value):
        return {it.name: getattr(value, it.name) for it in dataclasses.fields(value) if it.repr}
    return str(value)
