"""Takes the secrets and personal data out of a record.

A value that the scanner finds becomes `[KIND#digest]`. The digest is keyed, so the owner can search for a value they
know, while someone who has only the log cannot try every phone number against it.
"""

import functools
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from blake3 import blake3

from agentsec_core.auditor.copying import CUT, MOST_CHARS, MOST_LABEL_CHARS, Copier
from agentsec_core.auditor.records import CATEGORIES, KNOWN_TYPES, Sensitive, mentions
from agentsec_core.errors import AgentSecError, StoreError
from agentsec_core.scanner.pii.checker import Search
from agentsec_core.scanner.pii.data import mapped, masked, spans_under
from agentsec_core.scanner.pii.spans import REPORTED, Kind, Span, distinct, replaced
from agentsec_core.scanner.pii.validators.candidate import lazy
from agentsec_core.store.keys import Keys
from agentsec_core.text.display import printable
from agentsec_core.values import Decision, Outcome, Severity, Verdict

WITHHELD = "[withheld: could not be masked]"
VALUE_KEY = "audit value"
"""The purpose of the key behind the digests in masks."""

_OWN_WORDS = {str(word): str(word) for word in (*KNOWN_TYPES, *CATEGORIES.values(), "audit", *Verdict, *Outcome)}
_REMEMBERED = 4096
_LEAST_REPEATED = 6
_MASK = lazy(r"(\[[A-Z0-9_]+#[0-9a-f]{16}\])")
_LONE_NUMBER = lazy(r'": "([\d+(][\d ().-]{7,40}[\dXx])"\Z')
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
        self._short_spans = functools.lru_cache(_REMEMBERED)(self._find)
        self._is_clean = functools.lru_cache(_REMEMBERED)(self._clean)
        self._labels = _OWN_WORDS.copy()
        self._usual: tuple[object, object] = None, None
        """The last plain decision and its copy. A judge gives the same one for all that it allows."""

    def data(self, fields: Mapping[str, object]) -> dict[str, Any]:
        found: dict[str, str] = {}

        def mask(span: Span, value: str) -> str:
            found[value] = self._mask(span, value)
            return found[value]

        copy = {}
        usual, usual_copy = self._usual
        for name, value in fields.items():
            if value is usual:
                copy[name] = usual_copy
                continue
            try:
                copier = Copier(self._is_clean, self._hide)
                copy[name] = copier.copy(value, name, 0)
                if copier.suspect:
                    [copy[name]] = masked({name: copy[name]}, self._spans, mask).values()
                elif type(value) is Decision and value.content is None and not value.findings:
                    self._usual = value, copy[name]
            except Exception as error:
                self._failed(error)
                copy[name] = WITHHELD
        return _mask_repeats(copy, found) if found else copy

    def label(self, text: str) -> str:
        """An id or a name. The same text always gets the same mask, so records can still be grouped and found by it."""
        label = self._labels.get(text)
        if label is not None:
            return label
        try:
            label = self._label(str(text)[: 2 * MOST_CHARS])
        except Exception as error:
            self._failed(error)
            return f"[WITHHELD#{self._digest(str(text))}]"
        if len(self._labels) > _REMEMBERED:
            self._labels = _OWN_WORDS.copy()
        if label == text:
            self._labels[text] = label
        return label

    def text_digest(self, sha256: str) -> str:
        return "keyed:" + self._keys.digest("audit text", sha256.lower())

    def digests_of(self, sought: str, others: Iterable[bytes] = ()) -> list[str]:
        """The digests under which a value, or anything sensitive within it, would have been stored.

        `others` are the keys of the machines whose records are here too.
        """
        if given := mentions(sought):
            return sorted(given)
        within = [sought[span.start : span.end] for span in self._search().spans(sought)]
        return sorted({self._digest(value, key) for key in (None, *others) for value in {sought.strip(), *within}})

    def _label(self, text: str) -> str:
        if text.startswith("[") and _MASK().fullmatch(text):  # As when one record's id is used to look for others.
            return text
        # Ids are random by design, so that alone is no reason to doubt one.
        if spans := [span for span in self._search().spans(text) if span.confidence >= REPORTED]:
            text = replaced(text, spans, self._mask)
        text = printable(text)
        return text if len(text) <= MOST_LABEL_CHARS else text[: MOST_LABEL_CHARS - len(CUT)] + CUT

    def _clean(self, key: str, text: str) -> bool:
        """Whether a key and its text can be cleared by themselves. A `value` depends on what stands beside it."""
        if (
            key == "verdict" and text in _OWN_WORDS
        ):  # `pass` would else be looked into, at the price of loading `regex`.
            return True
        if key.lower() in ("value", "number") or self._short_spans(key):
            return False
        return not spans_under(key, text, self._find)

    def _spans(self, text: str) -> list[Span]:
        if len(text) <= MOST_LABEL_CHARS:
            return self._short_spans(text)
        spans = [span for span in self._find(text) if span.start < MOST_CHARS]
        end = max([MOST_CHARS, *(span.end for span in spans)])
        return [*spans, Span(end, len(text), _TAIL, 1.0)] if end < len(text) else spans

    def _find(self, text: str) -> list[Span]:
        """Doubtful values count too, but for counts and hashes, without which a record would say little."""
        spans = self._search().spans(text)
        if text[-3:-2].isdigit() and (lone := _LONE_NUMBER().search(text, max(0, len(text) - 64))):
            # A scan lets a field's name explain its number away. Here a card is masked whatever it is called.
            found, shift = self._search().spans(lone[1]), lone.start(1)
            spans = distinct(spans + [it._replace(start=it.start + shift, end=it.end + shift) for it in found])
        return spans and [
            span
            for span in spans
            for value in [text[span.start : span.end]]
            if (span.confidence >= REPORTED or not span.kind.fallback or value.strip(_HEX))
            and not _MASK().fullmatch(value)
        ]

    def _hide(self, what: str | Sensitive) -> str:
        """What is hidden without a scan: a plain digest, or a value that the caller has marked."""
        if isinstance(what, str):
            return self.text_digest(what)
        return f"[{self.label(what.kind).upper()}#{self._digest(what.value)}]"

    def _mask(self, span: Span, value: str) -> str:
        return CUT if span.kind is _TAIL else f"[{span.kind.type.upper()}#{self._digest(value)}]"

    def _digest(self, value: str, key: bytes | None = None) -> str:
        """The same for an address in any letter case, and for a number however it is spaced."""
        digits = value.translate(_SPACING)
        plain = digits if digits.isdigit() else value.lower() if "@" in value else value
        return blake3(plain.encode(errors="surrogatepass"), key=key or self._keys.secret(VALUE_KEY)).hexdigest(8)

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
                parts = _MASK().split(text)
                parts[::2] = (part.replace(value, mask) for part in parts[::2])
                text = "".join(parts)
        return text

    result: dict[str, Any] = mapped(copy, change)
    return result
