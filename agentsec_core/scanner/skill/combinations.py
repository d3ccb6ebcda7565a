"""Finds sentences that bring kinds of words together, in any order: an act, its object and a mark of ill will."""

from __future__ import annotations

import re
import string
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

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
_QUOTES = re.compile(r"[\u2018\u2019\u201c\u201d]")
_WIDE_BLANKS = re.compile(r"[\xa0\u2000-\u200a\u202f\u3000]")


class Combinations:
    """The `together` clause of one rule."""

    def __init__(self, rule: SkillRule) -> None:
        clause = rule["together"]
        self._rule = rule["id"]
        conditions = [[*text.split(), *clause.get("always", "").split()] for text in clause["any"]]
        # The part of a condition that the sentence alone decides rules out most sentences.
        self._tests = [
            (
                SetTest(" ".join(it for it in terms if clause["words"].keys() >= set(it.lstrip("!").split("|")))),
                SetTest(" ".join(terms)),
            )
            for terms in conditions
        ]
        kinds: dict[str, set[str]] = defaultdict(set)
        for name, listing in clause["words"].items():
            for term in phrases.terms(listing):
                kinds[_literal(term)].add(name)
        self._kinds = list(kinds.values())
        self._all = literals(kinds)
        first = frozenset().union(*(test.needed[0] for _, test in self._tests))
        self._anchors = literals([term for term, names in kinds.items() if not first.isdisjoint(names)])

    def hits(self, page: Page, tags_at: Callable[[int, int], Iterable[str]]) -> Iterator[Hit]:
        text = page.text if page.text.isascii() else _WIDE_BLANKS.sub(" ", _QUOTES.sub("'", page.text))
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
            tests = [test for words, test in self._tests if words.matches(names)]
            if tests:
                names.update([f"near-{name}" for name in self._names(text[floor:ceiling])], tags_at(start, done))
            for test in tests:
                if test.matches(names):
                    met = (min(names & group) for group in test.needed)
                    yield Hit(self._rule, page.path, start, done, ", ".join(met))
                    break

    def _names(self, text: str) -> set[str]:
        words = b" %b " % b" ".join(encode(text).translate(_PLAIN).split())
        return set().union(*(self._kinds[index] for index, _ in self._all.hits(words)))


def _literal(term: str) -> str:
    """Chinese has no blanks to mark its words."""
    words = " ".join(encode(term).translate(_PLAIN).decode().split())
    return " " * words[:1].isascii() + words + " " * (words[-1:].isascii() and not term.endswith("*"))
