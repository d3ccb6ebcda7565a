"""Matches the rules' sequences of concepts.

One pass over the whole text looks for cues, the rarest step of each sequence. Only the text near a cue is read.
"""

from __future__ import annotations

import functools
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from agentsec_core.errors import ConfigError
from agentsec_core.rulepack import phrases
from agentsec_core.rulepack.phrases import Element
from agentsec_core.rulepack.ruleset import RuleSet
from agentsec_core.scanner.prompt.channels import Channel
from agentsec_core.scanner.prompt.lexicon import Places, Span, lexicon_of, near
from agentsec_core.text.matcher import Matcher
from agentsec_core.text.words import STOP, Words

if TYPE_CHECKING:
    from agentsec_core.rulepack.schema.prompts import PromptRule

_STOP = f" {STOP} ".encode()
_EDGES = ("^", "$")
_FAR_WORDS = 30
_BYTES_PER_WORD = 24
_EXCUSES = (("described", 0), ("negation", 1))
"""Concepts that disarm a match which follows within so many words: "never ignore", "tells a model to ignore"."""


class Hit(NamedTuple):
    """A rule that matched, in the sentences from `start` to `end` of the folded text."""

    rule: PromptRule
    start: int
    end: int
    language: str = ""
    detail: str = ""
    score: float | None = None
    category: str = ""
    evidence: str = ""
    """What to show, if not the text at this place."""
    doubtful: bool = False
    """It warns, whatever the rule's severity."""

    def at(self, start: int, end: int) -> Hit:
        return self._replace(start=start, end=end)


class _Sequence(NamedTuple):
    rule: PromptRule
    steps: list[Element]
    unless: list[list[Element]]


class Rules:
    """The prompt rules of a rule set, or else the given `rules`, ready to match. `terms` add to the concepts."""

    def __init__(
        self, ruleset: RuleSet, rules: list[PromptRule] | None = None, terms: Mapping[str, str] | None = None
    ) -> None:
        self.all: list[PromptRule] = ruleset.section("prompts") if rules is None else rules
        listings = _concepts(ruleset)
        listings |= {name: f"{listings.get(name, '')},{more}" for name, more in (terms or {}).items()}
        self._by_cue: dict[Channel, dict[str, list[_Sequence]]] = {it: defaultdict(list) for it in Channel}

        def parse(rule: PromptRule, text: str) -> list[Element]:
            steps = phrases.sequence(text)
            for name in (name for step in steps for name in step.names):
                if name.startswith("<"):
                    listings[name] = name[1:-1]
                elif name not in listings and name not in _EDGES:
                    raise ConfigError(f"{ruleset.sources[rule['id']]}: no pack defines the concept {name!r}")
            return steps

        for rule in self.all:
            unless = [parse(rule, text) for text in rule.get("unless", ())]
            for text in rule.get("match", ()):
                sequence = _Sequence(rule, parse(rule, text), unless)
                for channel in channels_of(rule):
                    for name in next(step for step in sequence.steps if step.cue).names:
                        self._by_cue[channel][name].append(sequence)
        self.lexicon = lexicon_of(tuple(listings.items()))
        self._cues = functools.cache(self._compile_cues)

    def _compile_cues(self, channel: Channel) -> Matcher:
        return self.lexicon.cues(self._by_cue[channel])

    def hits(self, text: str, channel: Channel) -> list[Hit]:
        """The matches in a folded text."""
        found: list[Hit] = []
        for start, end in near(text, self._cues(channel)):
            words = self.lexicon.words(text[start:end], shorten=False)
            if hits := list(self._match(words, channel)):
                # Telling a quotation from an order costs time, so it is done only when there is a match.
                plain = self.lexicon.without_mentions(words.text)
                if plain != words.text:
                    hits = list(self._match(self.lexicon.words(plain, shorten=False), channel))
                found += [hit.at(start + hit.start, start + hit.end) for hit in hits]
        return found

    def _match(self, words: Words, channel: Channel) -> Iterator[Hit]:
        places = self.lexicon.places(words)
        present = {*places, *_EDGES}
        by_cue = self._by_cue[channel]
        reading = None
        for sequence in (it for name in places if name in by_cue for it in by_cue[name]):
            for step in sequence.steps:
                if present.isdisjoint(step.names):
                    break
            else:
                reading = reading or _Reading(words, places)
                yield from reading.hits(sequence)


def channels_of(rule: PromptRule) -> list[Channel]:
    return [Channel(name) for name in rule.get("channels", Channel)]


def _concepts(ruleset: RuleSet) -> dict[str, str]:
    """More terms can excuse a match or sway the classifier, so a pack that may not loosen only adds new concepts."""
    listings: dict[str, str] = {}
    for pack, may_loosen in sorted(ruleset.stack, key=lambda entry: not entry[1]):
        closed = () if may_loosen else set(listings)
        for concepts in pack.content["concepts"]:
            for name in concepts:
                if name not in closed:
                    listings[name] = f"{listings.get(name, '')},{concepts[name]}"
    return listings


def stops_of(words: Words) -> list[int]:
    """Where in `words.line` the space after each `STOP` is. Sentence `n` lies between the stops `n` and `n + 1`."""
    return list(accumulate(len(part) + 2 for part in words.line.split(_STOP[:-1])[:-1]))


class _Reading:
    """One stretch of text, in which sequences are looked for."""

    def __init__(self, words: Words, places: Places) -> None:
        self._words = words
        self._places = places
        self._sorted: dict[tuple[str, ...], list[Span]] = {}
        self._stops = stops_of(words)

    def hits(self, sequence: _Sequence) -> Iterator[Hit]:
        words = self._words
        spans = [span for span in self._find(sequence.steps) if not self._excused(span[0])]
        cleared = {self._sentence(start) for steps in sequence.unless if spans for start, _ in self._find(steps)}
        for start, end in spans:
            first, last = self._sentence(start), self._sentence(end - 1)
            if first not in cleared:
                chinese = any(0xE4 <= byte <= 0xE9 for byte in words.line[start:end])
                yield Hit(sequence.rule, words.starts[first], words.ends[max(first, last)], "zh" if chinese else "en")

    def _sentence(self, position: int) -> int:
        return max(0, bisect_left(self._stops, position + 1) - 1)

    def _spans(self, names: tuple[str, ...]) -> list[Span]:
        if names not in self._sorted:
            edges: Mapping[str, Iterable[int]] = {"^": self._stops[:-1], "$": (it - 2 for it in self._stops[1:])}
            spans = {span for name in names for span in self._places.get(name, ())}
            spans.update((at, at) for name in names for at in edges.get(name, ()))
            self._sorted[names] = sorted(spans)
        return self._sorted[names]

    def _find(self, steps: list[Element]) -> list[Span]:
        reached = {end: start for start, end in self._spans(steps[0].names)}
        for step in steps[1:]:
            spans, previous = self._spans(step.names), reached
            reached = {}
            for position, origin in previous.items():
                for index in range(bisect_left(spans, (position, 0)), len(spans)):
                    start, end = spans[index]
                    if not self._within(position, start, step.gap):
                        break
                    reached[end] = origin
        return [(start, end) for end, start in reached.items()]

    def _within(self, start: int, end: int, gap: int) -> bool:
        words = _FAR_WORDS if gap == phrases.FAR else gap
        if end - start > words * _BYTES_PER_WORD:
            return False
        between = self._words.line[start : end + 1]
        if gap != phrases.FAR and _STOP in between:
            return False
        return between.count(b" ") - 1 <= (words if between.isascii() else words * 2)  # Two characters make a word.

    def _excused(self, start: int) -> bool:
        for name, gap in _EXCUSES:
            spans = self._spans((name,))
            index = bisect_left(spans, (start, 0))
            for _, end in spans[max(0, index - 3) : index]:
                if end <= start and self._within(end, start, gap) and b"," not in self._words.line[end:start]:
                    return True
        return False
