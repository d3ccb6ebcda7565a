"""Masks text that arrives in pieces."""

from __future__ import annotations

import functools
import threading
from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator
from typing import TYPE_CHECKING

from agentsec_core._threads import twin
from agentsec_core.errors import InputError
from agentsec_core.limits import MAX_SECRET_CHARS
from agentsec_core.scanner.pii.forms import UNSPACED
from agentsec_core.scanner.pii.layouts import could_be_header
from agentsec_core.scanner.pii.spans import Masker, mask, merged, replaced

if TYPE_CHECKING:
    import regex

    from agentsec_core.scanner.pii.checker import Search

_CONTEXT = 256
_EAGER = 1024


@functools.cache
def _open_ending(numbers: bool) -> regex.Pattern[str]:
    """Read backwards: the last word, and the number, wrapped base64 or key header that it may continue."""
    import regex

    word = rf"(?:[^\s{UNSPACED}]|[\u200b-\u2013\u2060\u202f\u3000\ufeff\d＠-Ｚａ-ｚ＋（）－．＿／＝])*+"
    wrapped = r"(?:[A-Za-z0-9+/]{60,76}+\r?\n[ \t]{0,16})*"
    groups = r"(?:[^\s\d]{0,8}\d[\w()./-]{0,24}[ \xa0]{1,2}(?:[A-Za-z]{1,4}[ ]|-[ ])?|(?<![A-Za-z])[A-Z]{1,4}[ ]){0,10}"
    key_header = r"-{4,5}[ ]?(?:BEGIN[A-Z0-9 ]{0,32})?"
    return regex.compile(f"(?r)(?:{key_header}|{wrapped}{groups * numbers}){word}")


class RedactionStream:
    """Feed it pieces, pass on what it returns, and close it for the rest. Together that equals `redact` of the whole.

    It holds back only what more text could still make sensitive: the last word, a number in groups, an open quote
    after a secret's name, a table's row, or a private key.
    """

    def __init__(self, search: Search, masker: Masker = mask) -> None:
        self._search = search
        self._masker = masker
        self._lock = threading.Lock()
        self._context = ""
        """The end of what was released, as it came in."""
        self._held: list[str] = []
        self._size = self._next_look = 0

    def feed(self, piece: str) -> str:
        """The masked text that is now safe to pass on, which may be none."""
        if not isinstance(piece, str):
            raise InputError(f"a stream takes text, not {type(piece).__name__}")
        with self._lock:
            self._held.append(piece)
            self._size += len(piece)
            return self._release(final=False) if self._size > self._next_look else ""

    def close(self) -> str:
        """What was still held back. The stream can then take a new text."""
        with self._lock:
            rest = self._release(final=True)
            self._context = ""
            return rest

    afeed = twin(feed)
    aclose = twin(close)

    def through(self, pieces: Iterable[str]) -> Iterator[str]:
        """Feed all the pieces and close."""
        yield from filter(None, map(self.feed, pieces))
        if rest := self.close():
            yield rest

    async def athrough(self, pieces: AsyncIterable[str]) -> AsyncIterator[str]:
        """`through`, for an asynchronous source."""
        async for piece in pieces:
            if safe := await self.afeed(piece):
                yield safe
        if rest := await self.aclose():
            yield rest

    def _release(self, final: bool) -> str:
        text = self._context + "".join(self._held)
        start = len(self._context)
        cut = len(text) if final else self._undecided(text, start)
        released = ""
        if cut > start:
            spans = [span for span in self._search.spans(text) if span.end > start]
            for span in merged(spans):
                if span.start < cut <= span.end and not final:
                    # A span that nothing ends, such as a custom rule's, is released in parts.
                    cut = max(start, span.start) if span.end - span.start <= 2 * MAX_SECRET_CHARS else span.end
            released = replaced(text, spans, self._masker, start, cut) if cut > start else ""
        if cut > start and not final:
            self._context = self._remembered(text[:cut])
        self._held, self._size = [text[cut:]], len(text) - cut
        # Looking at a long remainder again for every small piece would take quadratic time.
        self._next_look = self._size + (self._size // 8 if self._size > _EAGER else 0)
        return released

    def _remembered(self, text: str) -> str:
        """The end of the text, behind the head of a table or list that is still open."""
        start = len(text) - _CONTEXT
        if start <= 0:
            return text
        series = self._search.open_series(text)
        if series and series.start < start:
            return text[series.start : series.head_end] + text[series.end :]
        line = text.rfind("\n") + 1
        return text[line if could_be_header(text[line:]) and line < start else start :]

    def _undecided(self, text: str, start: int) -> int:
        """Where the part begins that more text could change the reading of."""
        floor = max(start, len(text) - MAX_SECRET_CHARS)
        unfinished = max(floor, self._search.unfinished(text, start))
        if (series := self._search.open_series(text)) and series.tabular:
            unfinished = max(floor, min(unfinished, series.end))
        endings = (_open_ending(self._search.finds_numbers).match(text, floor, end) for end in {unfinished, len(text)})
        return min(match.start() for match in endings if match)
