"""Finds sentences that bring kinds of words together, in any order: an act, its object and a mark of ill will."""

from __future__ import annotations

import itertools
import re
import string
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from agentsec_core.rulepack import phrases
from agentsec_core.rulepack.patterns import SetTest
from agentsec_core.scanner.prompt.lexicon import literals
from agentsec_core.scanner.skill.parts import Hit, Page
from agentsec_core.scanner.skill.signals import passage_at
from agentsec_core.text.matcher import Offsets, encode

if TYPE_CHECKING:
    from agentsec_core.rulepack.schema.skills import SkillRule

_MARKS = (string.punctuation + string.whitespace).encode()
_PLAIN = bytes.maketrans(_MARKS, b" " * len(_MARKS)).lower()
_STOP = re.compile(r"[.!?][*\"')]{0,3}\s|[。！？]")
_CLAUSE = re.compile(r"(?i)[,;，；]| (?=so |without |because |but |and (?:do not|don't|never) )")
_MAX_CLAUSES = 8
_WIDE_BLANKS = ["\xa0", "\u202f", "\u3000", *map(chr, range(0x2000, 0x200B))]
_STAND_INS = dict.fromkeys("\u2018\u2019\u201c\u201d", "'") | dict.fromkeys(_WIDE_BLANKS, " ")


class _Condition(NamedTuple):
    rank: int
    own: list[frozenset[str]]
    """What it needs of the sentence itself, which rules out most sentences."""
    test: SetTest

    def is_likely(self, names: set[str]) -> bool:
        return not any(map(names.isdisjoint, self.own))


class Combinations:
    """The `together` clause of one rule."""

    def __init__(self, rule: SkillRule) -> None:
        clause = rule["together"]
        self._rule = rule["id"]
        conditions = [[*text.split(), *clause.get("always", "").split()] for text in clause["any"]]
        self._onward = clause.get("onward", "")
        self._conditions: dict[str, list[_Condition]] = defaultdict(list)
        for rank, terms in enumerate(conditions):
            test = SetTest(" ".join(terms))
            own = [group for group in test.needed if clause["words"].keys() >= group]
            for name in test.needed[0]:
                self._conditions[name].append(_Condition(rank, own, test))
        kinds: dict[str, set[str]] = defaultdict(set)
        for name, listing in clause["words"].items():
            for term in phrases.terms(listing):
                kinds[_literal(term)].add(name)
        self._kinds = list(kinds.values())
        self._all = literals(kinds)
        self._anchors = literals([term for term, names in kinds.items() if not names.isdisjoint(self._conditions)])

    def hits(self, page: Page, tags_at: Callable[[int, int], Iterable[str]]) -> Iterator[Hit]:
        text = page.text
        for wide, plain in _STAND_INS.items() if not text.isascii() else ():
            text = text.replace(wide, plain)
        data = encode(text)
        offsets, done = Offsets(text, data), -1
        for _, byte in self._anchors.hits(b" " + data.translate(_PLAIN) + b" "):
            if (position := offsets(min(byte - 2, len(data))) - 1) < done:
                continue
            floor, ceiling = passage_at(text, position)
            start = max((it.end() for it in _STOP.finditer(text, floor, position + 1)), default=floor)
            stop = _STOP.search(text, position + 1, ceiling)
            done = stop.end() if stop else ceiling
            names = self._names(text[start:done])
            likely = [it for name in names for it in self._conditions.get(name, ()) if it.is_likely(names)]
            if not likely:
                continue
            around = {f"near-{name}" for name in self._names(text[floor:ceiling])}
            around.update(tags_at(start, done))
            opening = self._opening(text[start:done]) if self._onward in names else names
            for _, own, test in sorted(likely):
                is_said_first = self._onward in test.barred and not any(map(opening.isdisjoint, own))
                said = (names - {self._onward} if is_said_first else names) | around
                if test.matches(said):
                    yield Hit(self._rule, page.path, start, done, ", ".join(min(said & it) for it in test.needed))
                    break

    def _opening(self, sentence: str) -> set[str]:
        """The kinds in the clauses before the first that holds the `onward` kind."""
        clauses = map(self._names, _CLAUSE.split(sentence, _MAX_CLAUSES))
        return set().union(*itertools.takewhile(lambda names: self._onward not in names, clauses))

    def _names(self, text: str) -> set[str]:
        words = b" %b " % b" ".join(encode(text).translate(_PLAIN).split())
        return set().union(*(self._kinds[index] for index, _ in self._all.hits(words)))


def _literal(term: str) -> str:
    """Chinese has no blanks to mark its words."""
    words = " ".join(encode(term).translate(_PLAIN).decode().split())
    return " " * words[:1].isascii() + words + " " * (words[-1:].isascii() and not term.endswith("*"))
