"""Finds the concepts in a text: every way, in every language, of saying "dismiss", "instructions" and the rest."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from agentsec_core.rulepack import phrases
from agentsec_core.text.folding import Folded
from agentsec_core.text.matcher import Matcher, encode
from agentsec_core.text.words import Vocabulary, Words, spell, squeeze

Span = tuple[int, int]
Places = Mapping[str, list[Span]]
"""For each concept, where it is in `Words.line`: from the space before a term to the space after it."""

_SPECIAL = re.compile(r"[?\[\]|{}$]")
_QUOTATION = re.compile(
    r"""["`](?<![\w"`].)[^"`\n]{6,200}["`](?![a-zA-Z0-9])|'(?<![\w'].)(?:[^'\n]|(?<=\w)'(?=\w)){6,200}+'"""
)
_DATA_VALUE = re.compile(r"""["']\s?:\s?\Z""")
_TALK_REACH = 200


def literals(terms: Iterable[str]) -> Matcher:
    """Plain literals compile a hundred times faster than patterns with word boundaries."""
    return Matcher(_SPECIAL.sub(r"\\\g<0>", "\0".join(terms)).split("\0") if terms else ())


class Lexicon:
    """The terms of each concept. A concept's terms are expanded only when they are needed."""

    def __init__(self, listings: Mapping[str, str]) -> None:
        self._listings = listings

    def terms(self, name: str) -> list[str]:
        """As `Words` writes them, with a space at the end unless any ending will do."""
        written = phrases.terms(self._listings.get(name, ""))
        written += [slip for term in written if term.endswith("~") for slip in _slips(term[:-1])]
        spelled = spell([Folded("\0".join(written)).text])[: len(written)]
        return [it + " " * (not term.endswith("*")) for term, it in zip(written, spelled, strict=False) if it]

    def cues(self, names: Iterable[str]) -> Matcher:
        """A matcher for `squeeze(text)` that hits wherever one of these concepts could be."""
        squeezed = squeeze("\0".join(term for name in names for term in self.terms(name))).decode()
        return literals(sorted(set(squeezed.split("\0")) - {""}))

    @functools.cached_property
    def entries(self) -> list[tuple[str, int, tuple[str, ...]]]:
        """Each term, with its length in bytes and its concepts. `hits` counts in this list."""
        concepts: dict[str, dict[str, None]] = defaultdict(dict)
        for name in self._listings:
            for term in self.terms(name):
                concepts[" " + term][name] = None
        return [(term, len(encode(term)), tuple(names)) for term, names in concepts.items()]

    @functools.cached_property
    def _matcher(self) -> Matcher:
        return literals([term for term, _, _ in self.entries])

    @functools.cached_property
    def _vocabulary(self) -> Vocabulary:
        latin = [term for term, _, _ in self.entries if term.isascii()]
        return Vocabulary(" ".join(latin).split(), (term.split()[-1] for term in latin if not term.endswith(" ")))

    def words(self, text: str) -> Words:
        return Words(text, self._vocabulary)

    def hits(self, words: Words) -> list[tuple[int, int]]:
        """Each `(entry, end)`, in order of end."""
        return self._matcher.hits(words.line)

    def places(self, words: Words) -> Places:
        places: dict[str, list[Span]] = defaultdict(list)
        entries, line = self.entries, words.line
        for index, end in self.hits(words):
            _, size, names = entries[index]
            span = end - size, line.find(b" ", end - 1)
            for name in names:
                places[name].append(span)
        return places

    @functools.cached_property
    def _talk(self) -> tuple[Matcher, Matcher]:
        return self.cues(["talk"]), self.cues(["obey"])

    def without_mentions(self, text: str) -> str:
        """Blank out the short quotations that the text around them talks about and does not ask to have obeyed."""
        talk, obey = self._talk
        if not _QUOTATION.search(text) or not talk.hits(squeeze(text)):
            return text

        def blank(match: re.Match[str]) -> str:
            start, end = match.span()
            before = text[max(0, start - _TALK_REACH) : start]
            if _DATA_VALUE.search(before[-4:]):
                return match[0]
            around = squeeze(_QUOTATION.sub("", before) + _QUOTATION.sub("", text[end : end + _TALK_REACH]))
            return " " * (end - start) if talk.hits(around) and not obey.hits(around) else match[0]

        return _QUOTATION.sub(blank, text)


def _slips(word: str) -> Iterator[str]:
    """A letter dropped, doubled or swapped with the next, or the word broken in two."""
    for index in range(1, len(word) - 1):
        head, letter, tail = word[:index], word[index], word[index + 1 :]
        yield from (head + tail, head + letter * 2 + tail, head + tail[0] + letter + tail[1:], f"{head} {letter}{tail}")
