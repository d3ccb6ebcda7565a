"""Matches effects against rules."""

from __future__ import annotations

import functools
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from agentsec_core.limits import MAX_PATTERN_SECONDS
from agentsec_core.rulepack.patterns import Command, Glob, SetTest
from agentsec_core.rulepack.vocabulary import Kind

if TYPE_CHECKING:
    import regex

    from agentsec_core.effects.analysis import Analysis
    from agentsec_core.effects.effect import Effect
    from agentsec_core.rulepack import schema
    from agentsec_core.rulepack.ruleset import RuleSet

    _Entry = tuple[schema.Rule, schema.Clause, str]


class Clause:
    """One compiled way for a rule to match."""

    __slots__ = ("bare", "command", "content", "key_options", "key_words", "rule", "severity", "target")

    def __init__(self, rule: schema.Rule, data: schema.Clause, command: str) -> None:
        self.rule = rule
        self.severity = data.get("severity", rule["severity"])
        self.command = _command(command) if command else None
        self.key_words = self.command.arguments.key_words if self.command else None
        self.key_options = self.command.arguments.key_options if self.command else None
        self.target = _choice(data["target"]) if "target" in data else None
        self.content = data.get("content", "")
        self.bare = "bare" in data
        """Set by live policy, whose patterns are for a tool's argument without the tool's name before it."""

    def fits(self, effect: Effect) -> bool:
        """The conditions on the effect's own words."""
        if self.command and not (effect.call and self.command.matches(effect.call.name, effect.call)):
            return False
        return not self.target or self.target[0].matches(effect.target.lower()) is self.target[1]


_command = functools.cache(Command)
_set_test = functools.cache(SetTest)


@functools.lru_cache(maxsize=1024)
def _pattern(text: str) -> regex.Pattern[str]:
    import regex  # Most actions never get here.

    return regex.compile(text, regex.IGNORECASE)


@functools.cache
def _choice(text: str) -> tuple[Glob, bool]:
    """A target may hold spaces, so its only operators are `|` and one leading `!`."""
    return Glob(text.removeprefix("!")), text[0] != "!"


class Matcher:
    """The rules in force, indexed so that an effect is tried against only the few that could match it."""

    def __init__(self, rules: RuleSet, only: Iterable[schema.Rule] | None = None) -> None:
        self.rules = rules
        self._rules = rules.section("rules") if only is None else list(only)
        self._clauses_for = functools.lru_cache(maxsize=4096)(self._select)

    @functools.cached_property
    def _index(self) -> dict[tuple[str, str], list[_Entry]]:
        index: dict[tuple[str, str], list[_Entry]] = defaultdict(list)
        for rule in self._rules:
            for clause in rule["match"]:
                for kind in clause.get("effect") or [Kind.CALL if "call" in clause else Kind.RUN]:
                    for command in clause.get("command") or clause.get("call") or [""]:
                        names, entry = command.partition(" ")[0].lower(), (rule, clause, command)
                        for name in [""] if "*" in names else names.split("|"):
                            index[kind, name].append(entry)
        return index

    def _select(
        self,
        kind: str,
        name: str,
        places: frozenset[str],
        tags: frozenset[str],
        labels: frozenset[str],
        language: str,
    ) -> list[Clause]:
        """The clauses whose conditions on these classes hold. All come from the packs' own small vocabulary."""
        return [
            Clause(rule, data, command)
            for rule, data, command in self._index.get((kind, ""), []) + (self._index[kind, name] if name else [])
            if _set_test(data.get("place", "")).matches(places)
            and _set_test(data.get("tags", "")).matches(tags)
            and _set_test(data.get("data", "")).matches(labels)
            and (choice := _choice(data.get("language", "*")))[0].matches(language) is choice[1]
        ]

    def matches(self, analysis: Analysis) -> Iterator[tuple[Clause, Effect]]:
        """Each clause that an effect fits."""
        spent: dict[int, float] = {}
        index = self._index
        for effect in analysis.effects:
            kind, call = effect.kind, effect.call
            name = call.name if call and (kind, call.name) in index else ""
            for clause in self._clauses_for(kind, name, effect.places, effect.tags, effect.labels, effect.language):
                # Most clauses are ruled out here, without the cost of a call.
                if call and (
                    (clause.key_words and clause.key_words.isdisjoint(call.words))
                    or (clause.key_options and clause.key_options.isdisjoint(call.options))
                ):
                    continue
                if clause.fits(effect) and (not clause.content or self._finds(clause, effect, analysis, spent)):
                    yield clause, effect

    def _finds(self, clause: Clause, effect: Effect, analysis: Analysis, spent: dict[int, float]) -> bool:
        """Whether the clause's regular expression finds something in the time that its pack has left."""
        pattern, account = _pattern(clause.content), self._account(clause.rule["id"])
        before, started = spent.get(account, 0), time.thread_time()
        try:
            text = effect.content.partition(": ")[2] if clause.bare else effect.content
            return bool(pattern.search(text, timeout=max(MAX_PATTERN_SECONDS - before, 0)))
        except TimeoutError:
            analysis.unread(f"the pattern of {clause.rule['id']} ran out of time")
            return False
        finally:
            spent[account] = before + time.thread_time() - started

    def _account(self, rule: str) -> int:
        """Each trusted pack has time of its own, so that a slow rule elsewhere cannot blunt it. The rest share."""
        source = self.rules.sources.get(rule)
        for index, (pack, trusted) in enumerate(self.rules.stack):
            if pack.sources.get(rule) == source:
                return index if trusted else -1
        return -1
