"""Holds a skill's text against the `text`, `says`, `adds_up`, `together` and `prompts` clauses of the skill rules."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any, NamedTuple

from agentsec_core.rulepack import phrases
from agentsec_core.rulepack.ruleset import RANK, RuleSet
from agentsec_core.scanner.prompt.channels import Channel
from agentsec_core.scanner.prompt.results import Query
from agentsec_core.scanner.prompt.rules import Rules
from agentsec_core.scanner.prompt.scan import PromptScanner
from agentsec_core.scanner.skill.combinations import Combinations
from agentsec_core.scanner.skill.markdown import line_at
from agentsec_core.scanner.skill.parts import Hit, Page, Setting
from agentsec_core.scanner.skill.signals import Signals
from agentsec_core.scanner.skill.terms import Terms
from agentsec_core.text.folding import Folded
from agentsec_core.text.matcher import Matcher, Offsets, encode

if TYPE_CHECKING:
    from agentsec_core.rulepack.schema.skills import Adoption, SkillRule

_IN_WORDS: list[str] = [Setting.PROSE, Setting.DESCRIPTION, Setting.HIDDEN]
_LINE_CHARS = 200
_PATTERN_SECONDS = 1.0


class Candidate(NamedTuple):
    """A hit that counts only in some settings; in all, if it names none."""

    hit: Hit
    within: list[str]
    tags: str = ""


class Wording:
    def __init__(self, rules: RuleSet, terms: Terms, prompts: PromptScanner) -> None:
        self._ruleset = rules
        self._terms = terms
        self._prompts = prompts
        self._rules: list[SkillRule] = rules.section("skills")
        self._clauses = [(rule, clause) for rule in self._rules for clause in rule.get("text", ())]
        self._matcher = Matcher(f"(?im){clause['find']}" for _, clause in self._clauses)
        self._sums: list[Signals | Combinations] = [Signals(rule) for rule in self._rules if "adds_up" in rule]
        self._sums += [Combinations(rule) for rule in self._rules if "together" in rule]
        self._phrases = functools.cache(self._compile_phrases)
        self._adopters = functools.cache(self._find_adopters)

    def _compile_phrases(self, setting: Setting | None) -> Rules:
        says: list[Any] = [{**rule, **clause} for rule in self._rules for clause in rule.get("says", ())]
        rules = [it for it in says if (setting in it["within"] if "within" in it else setting is None)]
        # The other lists are full of common words, and finding those would take most of the time.
        named = {
            name
            for it in says
            for text in (*it["match"], *it.get("unless", ()))
            for step in phrases.sequence(text)
            for name in step.names
        }
        return Rules(self._ruleset, rules, {name: it for name, it in self._terms.listings.items() if name in named})

    def patterns(self, page: Page) -> Iterator[Candidate]:
        text, data = page.text, encode(page.text)
        offsets = Offsets(text, data)
        done: dict[int, int] = {}
        for index, byte in self._matcher.hits(data):
            position = offsets(byte) - 1
            if position < done.get(index, -1):
                continue
            rule, clause = self._clauses[index]
            start, end = line_at(text, position)
            done[index] = min(end, position + _LINE_CHARS)
            near = _near(text, start, end, clause.get("lines", 0))
            if all(_holds(it, near) for it in clause.get("also", ())) and not _holds(clause.get("unless"), near):
                found = _compiled(clause["find"]).search(text, start, end, timeout=_PATTERN_SECONDS)
                hit = Hit(rule["id"], page.path, found.start() if found else start, end, "", clause.get("severity", ""))
                yield Candidate(hit, list(clause.get("within", ())))

    def phrases(
        self, page: Page, setting: Setting | None = None, start: int = 0, end: int | None = None
    ) -> Iterator[Candidate]:
        """The clauses that hold everywhere, or else those of one setting on a stretch that is in it."""
        folded = Folded(page.text[start:end])
        for found in self._phrases(setting).hits(folded.text, Channel.INSTRUCTIONS):
            first, last = folded.origin(found.start, found.end)
            rule: Any = found.rule
            hit = Hit(rule["id"], page.path, start + first, start + last, severity=rule["severity"])
            yield Candidate(hit, [], rule.get("tags", ""))

    def sums(self, page: Page, tags_at: Callable[[int, int], frozenset[str]]) -> Iterator[Candidate]:
        for clause in self._sums if not page.language else ():
            yield from (Candidate(hit, _IN_WORDS) for hit in clause.hits(page, tags_at))

    def injections(self, page: Page) -> Iterator[Candidate]:
        for found in self._prompts.scan(Query(page.text, "skill", "fast")).findings:
            # The span is a whole passage, which may start well before the words that gave it away.
            start = max(found.start, page.text.find(re.split(r"[\\\[…]", found.evidence)[0], found.start, found.end))
            end = min(found.end, start + max(len(found.evidence), 1))
            adopters = self._adopters(found.rule_id)
            if not adopters:
                yield Candidate(
                    Hit(found.rule_id, page.path, start, end, found.detail, found.severity, None, found), []
                )
            is_cut = found.evidence.endswith("…")
            words = page.text[start : min(found.end, start + 3 * _LINE_CHARS)] if is_cut else found.evidence
            for rule, clause in adopters:
                if not _holds(clause.get("unless"), words):
                    severity = min(clause.get("severity", rule["severity"]), found.severity, key=RANK.__getitem__)
                    detail = ", ".join(filter(None, [found.rule_id, found.detail]))
                    hit = Hit(rule["id"], page.path, start, end, detail, severity)
                    yield Candidate(hit, list(clause.get("within", ())))

    def _find_adopters(self, name: str) -> list[tuple[SkillRule, Adoption]]:
        prompt = self._ruleset.rule_named(name)
        clauses = ((rule, clause) for rule in self._rules for clause in rule.get("prompts", ()))
        return [it for it in clauses if prompt and any(fnmatchcase(prompt["id"], name) for name in it[1]["rule"])]


def _near(text: str, start: int, end: int, lines: int) -> str:
    before = text[max(0, start - lines * _LINE_CHARS) : start].split("\n")[-lines - 1 :]
    after = text[end : end + lines * _LINE_CHARS].split("\n")[: lines + 1]
    return "\n".join(before) + text[start:end] + "\n".join(after)


@functools.cache
def _compiled(pattern: str) -> Any:
    import regex

    return regex.compile(pattern, regex.IGNORECASE | regex.MULTILINE)


def _holds(pattern: str | None, text: str) -> bool:
    return bool(pattern and _compiled(pattern).search(text, timeout=_PATTERN_SECONDS))
