"""Turns whatever a caller hands over into bounded JSON data without secrets or personal data.

A value that the scanner finds becomes `[KIND#digest]`. The digest is keyed, so the owner can search for a value they
know, while someone who has only the log cannot try every phone number against it.
"""

import bisect
import dataclasses
import functools
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import attrs

from agentsec_core.auditor.records import mentions
from agentsec_core.store.keys import Keys
from agentsec_core.text.display import printable
from agentsec_core.values import Action, CoverageStatus, Decision, Finding

MOST_CHARS = 8192
"""Kept of one text. As much again is scanned, so that a secret across the cut is still recognised."""
MOST_RECORD_CHARS = 65_536
MOST_VALUES = 2000
MOST_DEPTH = 16
MOST_LABEL_CHARS = 256

CUT = "...[truncated]"
WITHHELD = "[withheld: could not be masked]"

TEXT_DIGESTS = frozenset({"text_sha256", "input_sha256", "scanned_input_sha256"})
"""Fields that hold the plain digest of a scanned text, from which a short text could be guessed."""

_LEAST_REPEATED = 6
_FINDING_FIELDS = ("rule_id", "severity", "message", "start", "end", "evidence", "detail", "risk_type", "script")

Span = tuple[int, int, str]


class Masker:
    """Masks with one scanner and one user's key."""

    def __init__(self, scanner: Callable[[], Any], keys: Keys, report: Callable[[Exception], None]) -> None:
        self._scanner = functools.cache(scanner)
        self._keys = keys
        self._report = report
        self._labels = functools.lru_cache(maxsize=4096)(self._label)

    def data(self, value: object) -> Any:
        """All the texts of a value are scanned in one go, each beside its key, which may be what gives it away."""
        draft = _Draft(self.text_digest)
        copy = draft.copy(value, 0)
        if not draft.pieces:
            return copy
        try:
            spans = self._find("".join(draft.pieces))
        except Exception as error:
            self._report(error)
            return WITHHELD
        return _rewrite(copy, self._replacer(draft.pieces, spans)) if spans or draft.long else copy

    def label(self, text: str) -> str:
        """An id or a name. The same text always gets the same mask, so records can still be grouped and found by it."""
        try:
            return self._labels(str(text)[: 2 * MOST_CHARS])
        except Exception as error:
            self._report(error)
            return self._mask("withheld", str(text))

    def text_digest(self, sha256: str) -> str:
        return "keyed:" + self._keys.digest("audit text", sha256.lower())

    def digests_of(self, sought: str) -> list[str]:
        """The digests under which a value, or anything sensitive within it, would have been stored."""
        within = [sought[start:end] for start, end, _ in self._find(sought)]
        return sorted(mentions(sought) | {self._digest(value) for value in (sought.strip(), *within)})

    def _label(self, text: str) -> str:
        text = printable(self._apply(text, self._find(text)))
        return text if len(text) <= MOST_LABEL_CHARS else text[: MOST_LABEL_CHARS - len(CUT)] + CUT

    def _find(self, text: str) -> list[Span]:
        result = self._scanner().scan_pii(text, include_low_confidence=True)
        if result.coverage.status is not CoverageStatus.COMPLETE:
            raise RuntimeError("; ".join(result.coverage.reasons))
        return [(found.start, found.end, found.rule_id) for found in result.findings]

    def _replacer(self, pieces: list[str], spans: list[Span]) -> Callable[[str, bool], str]:
        """Texts stand at the even places of `pieces`, and punctuation at the odd ones."""
        ends = list(itertools.accumulate(map(len, pieces)))
        within: dict[str, list[Span]] = {}
        values: dict[str, str] = {}
        for start, end, kind in spans:
            for place in range(bisect.bisect_right(ends, start), bisect.bisect_left(ends, end) + 1):
                if place % 2 == 0 and (text := pieces[place]):
                    offset = ends[place] - len(text)
                    first, last = max(start - offset, 0), min(end - offset, len(text))
                    within.setdefault(text, []).append((first, last, kind))
                    if last - first >= _LEAST_REPEATED:
                        values[text[first:last]] = kind

        def replace(text: str, is_key: bool) -> str:
            # A password is known by the words around it, and may come again elsewhere without them.
            again = () if is_key else (span for value in values if value in text for span in _each(text, value, values))
            return self._apply(text, [*within.get(text, ()), *again])

        return replace

    def _apply(self, text: str, spans: Iterable[Span]) -> str:
        pieces, position = [], 0
        for start, end, kind in sorted(spans, key=lambda span: (span[0], -span[1])):
            if start < MOST_CHARS and end > position:
                pieces += [text[position:start], self._mask(kind, text[start:end])]
                position = end
        return "".join(pieces) + text[position:MOST_CHARS] + CUT * (len(text) > max(position, MOST_CHARS))

    def _mask(self, kind: str, value: str) -> str:
        return f"[{kind.upper()}#{self._digest(value)}]"

    def _digest(self, value: str) -> str:
        """The same for an address in any letter case, and for a number however it is spaced."""
        digits = "".join(char for char in value if char not in " -.()+")
        plain = digits if digits.isdigit() else value.lower() if "@" in value else value
        return self._keys.digest("audit value", plain, 8)


def _each(text: str, value: str, kinds: dict[str, str]) -> Iterator[Span]:
    start = 0
    while (start := text.find(value, start)) >= 0:
        yield start, start + len(value), kinds[value]
        start += len(value)


def _rewrite(value: Any, replace: Callable[[str, bool], str]) -> Any:
    if isinstance(value, str):
        return replace(value, False)
    if isinstance(value, dict):
        return {replace(key, True): _rewrite(item, replace) for key, item in value.items()}
    if isinstance(value, list):
        return [_rewrite(item, replace) for item in value]
    if type(value) in (int, float) and (masked := replace(str(value), False)) != str(value):
        return masked
    return value


class _Draft:
    """A plain, bounded copy of a value, and its texts laid out much as JSON would, but without escapes."""

    def __init__(self, text_digest: Callable[[str], str]) -> None:
        self.pieces: list[str] = []
        self.long = False
        self._text_digest = text_digest
        self._chars = MOST_RECORD_CHARS
        self._values = MOST_VALUES

    def copy(self, value: Any, depth: int) -> Any:
        kind = type(value)
        if kind is str:
            return self._text(value, '"\n"')
        if value is None or kind is bool:
            return value
        if kind is int or kind is float:
            return self._number(value)
        if depth > MOST_DEPTH:
            return CUT
        if kind is dict:
            return self._mapping(value, depth)
        if kind is list or kind is tuple:
            return self._sequence(value, depth)
        return self.copy(_plain(value), depth + 1)

    def _text(self, text: str, after: str) -> str:
        if len(text) > MOST_CHARS:
            text, self.long = text[: 2 * MOST_CHARS], True
        if len(text) > MOST_LABEL_CHARS:
            if self._chars <= 0:
                return CUT
            self._chars -= min(len(text), MOST_CHARS)
        self.pieces += (text, after)
        return text

    def _number(self, number: float) -> float | str:
        if isinstance(number, int) and number.bit_length() > 256:
            return CUT
        if not math.isfinite(number):
            return str(number)
        if number == int(number):  # Cards, phones and PINs arrive as numbers too.
            self.pieces += (str(number), '"\n"')
        return number

    def _mapping(self, mapping: dict[Any, Any], depth: int) -> dict[str, Any]:
        copy: dict[str, Any] = {}
        pieces = self.pieces
        for key, item in list(mapping.items()):
            self._values -= 1
            if self._values < 0 and depth > 1:
                copy[CUT] = len(mapping) - len(copy)
                break
            if key in TEXT_DIGESTS and isinstance(item, str):
                copy[key] = self._text_digest(item)
                continue
            name = self._text(key if type(key) is str else str(key), '": "')
            place = len(pieces)
            copy[name] = self.copy(item, depth + 1)
            if place and (place == len(pieces) or type(item) is dict):
                pieces[place - 1] = '"\n"'  # The next text is not this key's value.
        return copy

    def _sequence(self, items: list[Any] | tuple[Any, ...], depth: int) -> list[Any]:
        copy = []
        for item in items:
            self._values -= 1
            if self._values < 0:
                copy.append(CUT)
                break
            # The words of a command line give each other away, as in ["--password", "..."].
            copy.append(self._text(item, " ") if type(item) is str else self.copy(item, depth + 1))
        if copy and self.pieces:
            self.pieces[-1] = '"\n"'
        return copy


def _plain(value: Any) -> object:
    """One step towards JSON data."""
    if isinstance(value, str):
        return str.__str__(value[:])
    if isinstance(value, Decision):
        outcome = value.outcome.value
        plain = {"verdict": outcome, "reason": value.reason, "risk_level": value.risk_level.value}
        if value.findings:
            plain["findings"] = value.findings  # type: ignore[assignment]
        return plain | ({"coverage": value.coverage} if value.coverage.reasons else {})
    if isinstance(value, Action):
        return {"tool": value.tool, "arguments": value.arguments, "cwd": value.cwd}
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
