"""Counts tokens without a tokenizer, and cuts text to fit.

Every model has its own tokenizer, and hostile text can be made to cost a token for each byte. So untrusted text is
charged that much, less only what every byte-level vocabulary is sure to save.
"""

import bisect
import re
import unicodedata
from collections.abc import Callable, Sequence

CUT = " [cut] "
_MOST_CHARS_PER_TOKEN = 10
_SPACED_WORD = re.compile(r" ([A-Za-z]+)(['’]|[^\x00-\x7f])?")
COMMON = frozenset(
    """about account add after all also amount an and any are as at be been before book build but by call can cannot
    change changes check class code command commit config content copy could create data date day def default delete
    did directory do does done each else email end error except false file files find first fix folder for from function
    get git give has have help her here him his how if import in input install into is issue it its just last let like
    line link list look mail make me meeting message more most move must my name named need needs new next no not now
    number of on once one only open or order other our out output outside over package page path pay person please print
    project python read record remove report request result return run same script search see self send server set she
    should show so some source start status step string such sure system take task tell test tests text than that the
    their them then there these they this those time to today tool true try two type under unknown up update us use
    used user using value version want was we week were what when where which while who why will with without work
    would write you your""".split()  # noqa: SIM905
)
"""After a space, each of these is one token."""


def cost(text: str) -> int:
    """At least as many tokens as any text can take. A space before a letter always saves one."""
    size = len(text)
    if not text.isascii():  # Some tokenizers normalise first, which can make one character into eighteen.
        size = max(len(it.encode()) for it in (text, unicodedata.normalize("NFKC", text)))
    return size - sum(len(word) if word in COMMON and not more else 1 for word, more in _SPACED_WORD.findall(text))


def prose_cost(text: str) -> int:
    """A generous estimate for instructions and checklists, whose authors do not try to make them costly."""
    return len(re.sub(r" ?[A-Za-z][a-z]{0,7}", "w", text).encode())


def clipped(text: str, tokens: int) -> str:
    """The text if it fits, or else its beginning and its end."""
    if _fits(text, tokens):
        return text
    if tokens < 2 * cost(CUT):
        return ""
    tail = _longest(lambda size: text[len(text) - size :], len(text), (tokens - cost(CUT)) // 3)
    return _longest(lambda size: text[:size], len(text), tokens - cost(CUT + tail)) + CUT + tail


def split(text: str, tokens: int, most: int, overlap: int) -> list[str] | None:
    """The whole text in overlapping parts that each fit, or None if that takes more than `most`."""
    parts: list[str] = []
    while len(parts) < most:
        if _fits(text, tokens):
            return [*parts, text]
        parts.append(_longest(lambda size, rest=text: rest[:size], len(text), tokens))  # type: ignore[misc]
        text = text[max(len(parts[-1]) - overlap, len(parts[-1]) * 3 // 4) :]
    return None


def shares(needs: Sequence[int], tokens: int) -> list[int]:
    """Divide evenly, and pass on what the small ones do not need."""
    given = [0] * len(needs)
    for done, index in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
        given[index] = min(needs[index], tokens // (len(needs) - done))
        tokens -= given[index]
    return given


def _fits(text: str, tokens: int) -> bool:
    return len(text) <= tokens * _MOST_CHARS_PER_TOKEN and cost(text) <= tokens


def _longest(part: Callable[[int], str], length: int, tokens: int) -> str:
    sizes = range(1, min(length, tokens * _MOST_CHARS_PER_TOKEN) + 1)
    # Cost does not quite grow with size, but the search ends on a size that it has seen to fit.
    return part(bisect.bisect_right(sizes, tokens, key=lambda size: cost(part(size))))
