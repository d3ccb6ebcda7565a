"""Turns whatever a caller hands over into bounded JSON data without secrets or personal data.

A value that the scanner finds becomes `[KIND#digest]`. The digest is keyed, so the owner can search for a value they
know, while someone who has only the log cannot try every phone number against it.
"""

import dataclasses
import functools
import math
import re
from collections.abc import Callable, Mapping
from typing import Any

import attrs

from agentsec_core.auditor.records import CATEGORIES, KNOWN_TYPES, mentions
from agentsec_core.errors import AgentSecError, StoreError
from agentsec_core.scanner.pii.checker import Search
from agentsec_core.scanner.pii.data import _spans_under, mapped, masked
from agentsec_core.scanner.pii.spans import REPORTED, Kind, Span, replaced
from agentsec_core.store.keys import Keys
from agentsec_core.text.display import printable
from agentsec_core.values import Action, Decision, Finding, Outcome, Severity, Verdict

MOST_CHARS = 8192
"""Kept of one text. As much again is scanned, so that a secret across the cut is still recognised."""
MOST_RECORD_CHARS = 65_536
MOST_VALUES = 2000
"""These two hold for a request, a result and each metric, apart."""
MOST_DEPTH = 16
MOST_LABEL_CHARS = 256

CUT = "...[truncated]"
WITHHELD = "[withheld: could not be masked]"

TEXT_DIGESTS = frozenset({"text_sha256", "input_sha256", "scanned_input_sha256"})
"""Fields that hold the plain digest of a scanned text, from which a short text could be guessed."""

_OWN_WORDS = frozenset({*KNOWN_TYPES, *CATEGORIES.values(), "audit", *Verdict, *Outcome})
_LEAST_REPEATED = 6
_SHORT_KEY = 64
_FINDING_FIELDS = ("rule_id", "severity", "message", "start", "end", "evidence", "detail", "risk_type", "script")
_MASK = re.compile(r"(\[[A-Z0-9_]+#[0-9a-f]{16}\])")
_SPACING = str.maketrans("", "", " -.()+")
_HEX = "0123456789abcdef"
_TAIL = Kind("", "", "", Severity.WARN, "")


class Masker:
    """Masks with one user's rules and key. If the rules fail, what they should have seen is withheld."""

    def __init__(self, search: Callable[[], Search], keys: Keys, report: Callable[[Exception], None]) -> None:
        self._search = functools.cache(search)
        self._keys = keys
        self._report = report
        # Most of a record is keys and stock phrases, which need scanning only once.
        self._short_spans = functools.lru_cache(maxsize=4096)(self._find)
        self._is_clean = functools.lru_cache(maxsize=4096)(self._clean)
        self._labels = functools.lru_cache(maxsize=4096)(self._label)

    def data(self, fields: Mapping[str, object]) -> dict[str, Any]:
        found: dict[str, str] = {}

        def mask(span: Span, value: str) -> str:
            found[value] = self._mask(span, value)
            return found[value]

        copy = {}
        for name, value in fields.items():
            try:
                copier = _Copier(self._is_clean, self.text_digest)
                copy[name] = copier.copy(value, name, 0)
                if copier.suspect:
                    [copy[name]] = masked({name: copy[name]}, self._spans, mask).values()
            except Exception as error:
                self._failed(error)
                copy[name] = WITHHELD
        return _mask_repeats(copy, found) if found else copy

    def label(self, text: str) -> str:
        """An id or a name. The same text always gets the same mask, so records can still be grouped and found by it."""
        if text in _OWN_WORDS:
            return text
        text = str(text)
        try:
            return self._labels(text) if len(text) <= MOST_LABEL_CHARS else self._label(text[: 2 * MOST_CHARS])
        except Exception as error:
            self._failed(error)
            return f"[WITHHELD#{self._digest(text)}]"

    def text_digest(self, sha256: str) -> str:
        return "keyed:" + self._keys.digest("audit text", sha256.lower())

    def digests_of(self, sought: str) -> list[str]:
        """The digests under which a value, or anything sensitive within it, would have been stored."""
        if given := mentions(sought):
            return sorted(given)
        within = [sought[span.start : span.end] for span in self._search().spans(sought)]
        return sorted({self._digest(value) for value in (sought.strip(), *within)})

    def _label(self, text: str) -> str:
        if _MASK.fullmatch(text):  # As when an id is read from one record to look for others.
            return text
        # Ids are random by design, so that alone is no reason to doubt one.
        if spans := [span for span in self._search().spans(text) if span.confidence >= REPORTED]:
            text = replaced(text, spans, self._mask)
        text = printable(text)
        return text if len(text) <= MOST_LABEL_CHARS else text[: MOST_LABEL_CHARS - len(CUT)] + CUT

    def _clean(self, key: str, text: str) -> bool:
        return not self._short_spans(key) and not _spans_under(key, text, self._short_spans)

    def _spans(self, text: str) -> list[Span]:
        if len(text) <= MOST_LABEL_CHARS:
            return self._short_spans(text)
        spans = [span for span in self._find(text) if span.start < MOST_CHARS]
        end = max([MOST_CHARS, *(span.end for span in spans)])
        return [*spans, Span(end, len(text), _TAIL, 1.0)] if end < len(text) else spans

    def _find(self, text: str) -> list[Span]:
        """Doubtful values count too, but for counts and hashes, without which a record would say little."""
        spans = self._search().spans(text)
        return spans and [
            span
            for span in spans
            if span.confidence >= REPORTED or not span.kind.fallback or text[span.start : span.end].strip(_HEX)
        ]

    def _mask(self, span: Span, value: str) -> str:
        return CUT if span.kind is _TAIL else f"[{span.kind.type.upper()}#{self._digest(value)}]"

    def _digest(self, value: str) -> str:
        """The same for an address in any letter case, and for a number however it is spaced."""
        digits = value.translate(_SPACING)
        plain = digits if digits.isdigit() else value.lower() if "@" in value else value
        return self._keys.digest("audit value", plain, 8)

    def _failed(self, error: Exception) -> None:
        why = error if isinstance(error, AgentSecError | OSError) else type(error).__name__
        self._report(StoreError(f"part of an audit record was withheld, since it could not be masked: {why}"))


def _mask_repeats(copy: dict[str, Any], found: dict[str, str]) -> dict[str, Any]:
    """A password is known by the words around it, and may come again elsewhere without them."""
    repeats = [it for it in found.items() if len(it[0]) >= _LEAST_REPEATED and it[1] != CUT]
    repeats.sort(key=lambda it: -len(it[0]))

    def change(text: Any, name: str) -> Any:
        for value, mask in repeats if name and isinstance(text, str) else ():
            if value in text:
                parts = _MASK.split(text)
                parts[::2] = (part.replace(value, mask) for part in parts[::2])
                text = "".join(parts)
        return text

    result: dict[str, Any] = mapped(copy, change)
    return result


class _Copier:
    """Makes a plain copy of one value, within the bounds.

    On the way it clears the usual case, short texts under keys of their own. Anything else leaves it `suspect`.
    """

    __slots__ = ("_chars", "_is_clean", "_text_digest", "_values", "suspect")

    def __init__(self, is_clean: Callable[[str, str], bool], text_digest: Callable[[str], str]) -> None:
        self.suspect = False
        self._is_clean = is_clean
        self._text_digest = text_digest
        self._chars = MOST_RECORD_CHARS
        self._values = MOST_VALUES

    def copy(self, value: Any, key: str, depth: int) -> Any:
        kind = type(value)
        if kind is str:
            size = len(value)
            self._chars -= size if size < MOST_CHARS else MOST_CHARS
            self.suspect = self.suspect or size > MOST_LABEL_CHARS or not self._is_clean(key, value)
            return value[: 2 * MOST_CHARS] if self._chars >= 0 or size < len(CUT) else CUT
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
        return self.copy(_plain(value), key, depth + 1)

    def _number(self, number: float, key: str) -> float | str:
        if isinstance(number, float):
            if not 1e6 < number < 1e20 or number % 1:
                return number if math.isfinite(number) else str(number)
            number = int(number)  # It may be a card or a phone.
        if abs(number) >= 1 << 128:
            return CUT
        self.suspect = self.suspect or not self._is_clean(key, str(number))
        return number

    def _mapping(self, mapping: dict[Any, Any], depth: int) -> dict[str, Any]:
        copy: dict[str, Any] = {}
        for key, item in list(mapping.items()):
            self._values -= 1
            if self._values < 0:
                copy[CUT] = len(mapping) - len(copy)
                break
            name = key if type(key) is str and len(key) <= _SHORT_KEY else self.copy(str(key), "", depth)
            self._chars -= len(name)
            if name in TEXT_DIGESTS and isinstance(item, str):
                copy[name] = self._text_digest(item)
                continue
            # A key is cleared along with its text. A `value` takes its meaning from what stands beside it.
            if type(item) is not str:
                self.suspect = self.suspect or not self._is_clean(name, "")
            self.suspect = self.suspect or name.lower() in ("value", "number")
            copy[name] = self.copy(item, name, depth)
        return copy

    def _sequence(self, items: list[Any] | tuple[Any, ...], key: str, depth: int) -> list[Any]:
        copy = []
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
        plain = {"verdict": str(value.outcome), "reason": value.reason, "risk_level": str(value.risk_level)}
        more = {"findings": value.findings, "coverage": value.coverage.reasons and value.coverage}
        return plain | {name: part for name, part in more.items() if part}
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
