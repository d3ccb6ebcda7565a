"""Adds up weak signs within a passage, for orders that no fixed wording would catch."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from agentsec_core.rulepack.patterns import SetTest
from agentsec_core.scanner.skill.parts import Hit, Page
from agentsec_core.text.matcher import Matcher, Offsets, Pattern, encode

if TYPE_CHECKING:
    from agentsec_core.rulepack.schema.skills import SkillRule

_REACH = 200
_BREAK = re.compile(r"\n(?=[ \t]{0,40}+(?:\n|[-*+] |[|#>]|```|\d+[.)] ))")
_BLANK = re.compile(r" (\?)?")
_EMPHASIS = bytes.maketrans(b"\n*`", b"   ")


class Signals:
    """The `adds_up` clause of one rule."""

    def __init__(self, rule: SkillRule) -> None:
        self._rule = rule["id"]
        self._least = rule["adds_up"]["to"]
        self._signs = signs = rule["adds_up"]["signs"]
        self._tests = {name: SetTest(sign.get("tags", "")) for name, sign in signs.items()}
        patterns = [(name, _expression(find)) for name in signs for find in signs[name]["find"]]
        self._names = [name for name, _ in patterns]
        self._anchors = Matcher(it for name, it in patterns if 2 * signs[name]["weight"] >= self._least)
        self._all = Matcher(Pattern(it, once=True) for _, it in patterns)

    def hits(self, page: Page, tags_at: Callable[[int, int], frozenset[str]]) -> Iterator[Hit]:
        text, data = page.text, encode(page.text)
        offsets, done = Offsets(text, data), -1
        for _, byte in self._anchors.hits(data.translate(_EMPHASIS)):
            if (position := offsets(byte) - 1) <= done:
                continue
            start, end = passage_at(text, position)
            found = dict.fromkeys(
                self._names[it] for it, _ in self._all.hits(encode(text[start:end]).translate(_EMPHASIS))
            )
            tags = tags_at(start, end)
            weights = {it: self._signs[it]["weight"] for it in found if self._tests[it].matches(tags)}
            done = min(end, position + _REACH // 4)
            if sum(weights.values()) >= self._least:
                done, line = end, text.rfind("\n", start, position) + 1
                signs = ", ".join(name for name in weights if weights[name] > 0)
                yield Hit(self._rule, page.path, max(start, line), end, signs)


def _expression(find: str) -> str:
    return "(?i)" + _BLANK.sub(lambda it: " *" if it[1] else " +", find)


def passage_at(text: str, position: int) -> tuple[int, int]:
    """As much of a paragraph or item as is near."""
    floor = max(0, position - _REACH)
    start = max((it.start() + 1 for it in _BREAK.finditer(text, floor, position)), default=floor)
    after = _BREAK.search(text, position, position + _REACH)
    return start, after.start() if after else min(len(text), position + _REACH)
