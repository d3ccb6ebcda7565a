"""Finds the concepts in a text: every way, in every language, of saying "dismiss", "instructions" and the rest."""

import functools
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import accumulate
from typing import Any, NamedTuple

from agentsec_core._state import cached
from agentsec_core._threads import cached_property
from agentsec_core.rulepack import phrases
from agentsec_core.text.folding import Folded
from agentsec_core.text.matcher import Matcher, encode
from agentsec_core.text.words import Vocabulary, Words, spell, squeeze

Span = tuple[int, int]
Places = Mapping[str, list[Span]]
"""For each concept, where it is in `Words.line`: from the space before a term to the space after it."""

_SPECIAL = re.compile(r"[?\[\]|{}$]")
_QUOTATION = re.compile(
    r"""["`](?<![a-zA-Z0-9"`].)[^"`\n]{6,200}["`](?![a-zA-Z0-9])|'(?<![\w'].)(?:[^'\n]|(?<=\w)'(?=\w)){6,200}+'"""
)
_DATA_VALUE = re.compile(r"""["']\s?:\s?\Z""")
_TALK_REACH = 120
_BLOCK = 256
_PAGE = 8 * _BLOCK
_REACH = 1
"""Blocks read on either side of a cue."""


def literals(terms: Iterable[str]) -> Matcher:
    """Plain literals compile a hundred times faster than patterns with word boundaries."""
    return Matcher(_SPECIAL.sub(r"\\\g<0>", "\0".join(terms)).split("\0") if terms else ())


class Entries(NamedTuple):
    """The terms of a lexicon. `Lexicon.hits` counts in these lists."""

    terms: list[str]
    sizes: list[int]
    """In bytes."""
    group_of: list[int]
    groups: list[tuple[str, ...]]
    """The sets of concepts that a term can have."""


class Lexicon:
    """The terms of each concept. A concept's terms are expanded only when they are needed."""

    def __init__(self, listings: Mapping[str, str]) -> None:
        self._listings = listings
        self._cues: dict[tuple[str, ...], Matcher] = {}

    @property
    def concepts(self) -> list[str]:
        """Those with names, as opposed to the lists of terms within a sequence."""
        return sorted(name for name in self._listings if not name.startswith("<"))

    def terms(self, name: str) -> list[str]:
        """As `Words` writes them, with a space at the end unless any ending will do."""
        written = phrases.terms(self._listings.get(name, ""))
        written += [slip for term in written if term.endswith("~") for slip in _slips(term[:-1])]
        spelled = spell([Folded("\0".join(written)).text])[: len(written)]
        return [it + " " * (not term.endswith("*")) for term, it in zip(written, spelled, strict=False) if it]

    def cues(self, names: Iterable[str]) -> Matcher:
        """A matcher for `squeeze(text)` that hits wherever one of these concepts could be."""
        key = tuple(sorted(names))

        def build() -> list[str]:
            squeezed = squeeze("\0".join(term for name in key for term in self.terms(name))).decode()
            return sorted(set(squeezed.split("\0")) - {""})

        if key not in self._cues:
            self._cues[key] = literals(self._cached(f"cues {len(key)} {key[:1]}", key, build))
        return self._cues[key]

    @cached_property
    def entries(self) -> Entries:
        def build() -> Entries:
            concepts: dict[str, dict[str, None]] = defaultdict(dict)
            for name in self._listings:
                for term in self.terms(name):
                    concepts[" " + term][name] = None
            groups: dict[tuple[str, ...], int] = {}
            numbers = [groups.setdefault(tuple(names), len(groups)) for names in concepts.values()]
            return Entries(list(concepts), [len(encode(term)) for term in concepts], numbers, list(groups))

        return Entries(*self._cached("entries", tuple(self._listings), build))

    def _cached(self, slot: str, names: tuple[str, ...], build: Callable[[], object]) -> Any:
        """Multiplying the terms out would take most of a short run's time."""
        source = "\0".join(f"{name}\0{self._listings.get(name, '')}" for name in names)
        return cached(f"lexicon {slot}", encode(source), build)

    @cached_property
    def _matcher(self) -> Matcher:
        return literals(self.entries.terms)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        latin = list(filter(str.isascii, self.entries.terms))
        return Vocabulary(" ".join(latin).split(), (term.split()[-1] for term in latin if term[-1] != " "))

    def words(self, text: str, shorten: bool = True) -> Words:
        return Words(text, self._vocabulary, shorten)

    def hits(self, words: Words) -> list[tuple[int, int]]:
        """Each `(entry, end)`, in order of end."""
        return self._matcher.hits(words.line)

    def places(self, words: Words) -> Places:
        places: dict[str, list[Span]] = defaultdict(list)
        (_, sizes, group_of, groups), line = self.entries, words.line
        for index, end in self.hits(words):
            span = end - sizes[index], line.find(b" ", end - 1)
            for name in groups[group_of[index]]:
                places[name].append(span)
        return places

    def without_mentions(self, text: str) -> str:
        """Blank out the short quotations that the text around them talks about and does not ask to have obeyed."""
        if not _QUOTATION.search(text):
            return text
        talk, obey = self.cues(["talk"]), self.cues(["obey"])

        def blank(match: re.Match[str]) -> str:
            part, (start, end) = match.string, match.span()
            before = part[max(0, start - _TALK_REACH) : start]
            if _DATA_VALUE.search(before[-4:]):
                return match[0]
            around = squeeze(_QUOTATION.sub("", before) + _QUOTATION.sub("", part[end : end + _TALK_REACH]))
            return " " * (end - start) if talk.hits(around) and not obey.hits(around) else match[0]

        pieces: list[str] = []
        position = 0
        for start, end in near(text, talk):
            pieces += text[position:start], _QUOTATION.sub(blank, text[start:end])
            position = end
        return "".join([*pieces, text[position:]])


@functools.lru_cache(maxsize=4)
def lexicon_of(listings: tuple[tuple[str, str], ...]) -> Lexicon:
    """Scanners with the same concepts share the work of preparing them."""
    return Lexicon(dict(listings))


def near(text: str, cues: Matcher) -> Iterable[Span]:
    """The stretches of a folded text around the hits of `Lexicon.cues`."""
    if len(text) <= _BLOCK * (2 * _REACH + 1):
        return [(0, len(text))] if cues.hits(squeeze(text)) else ()
    pages = [squeeze(text[start : start + _PAGE]) for start in range(0, len(text), _PAGE)]
    hits = cues.hits(b"".join(pages))
    edges = [0, *accumulate(map(len, pages))] if hits else []

    def blocks() -> Iterator[int]:
        """Squeezing block by block is slow, so it is done only in the pages that have a hit."""
        block = reached = 0
        for _, end in hits:
            page = bisect_left(edges, end) - 1
            if edges[page] > reached:
                block, reached = page * _PAGE // _BLOCK, edges[page]
            while reached < end:
                reached += len(squeeze(text[block * _BLOCK : (block + 1) * _BLOCK]))
                block += 1
            yield block - 1

    return merged((max(0, block - _REACH) * _BLOCK, (block + _REACH + 1) * _BLOCK) for block in blocks())


def merged(spans: Iterable[Span]) -> list[Span]:
    """Spans in order of start, joined where they touch."""
    result: list[Span] = []
    for start, end in spans:
        if result and start <= result[-1][1]:
            result[-1] = result[-1][0], max(end, result[-1][1])
        else:
            result.append((start, end))
    return result


def _slips(word: str) -> Iterator[str]:
    """A letter dropped, doubled or swapped with the next, or the word broken in two."""
    for index in range(1, len(word) - 1):
        head, letter, tail = word[:index], word[index], word[index + 1 :]
        yield from (head + tail, head + letter * 2 + tail, head + tail[0] + letter + tail[1:], f"{head} {letter}{tail}")
