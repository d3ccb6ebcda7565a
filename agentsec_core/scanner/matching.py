"""Matches effects against rules."""

from __future__ import annotations

import functools
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from agentsec_core._threads import cached_property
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
    _Names = frozenset[str]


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


class _Sieve:
    """Tells at a glance that a word fits none of many globs."""

    __slots__ = ("exact", "heads", "tails")

    def __init__(self) -> None:
        self.exact: set[str] = set()
        self.heads: tuple[str, ...] = ()
        self.tails: tuple[str, ...] = ()

    def add(self, glob: Glob | None) -> bool:
        """Take a glob in, unless a word of any start and end could fit it."""
        if glob is None or "" in glob.heads:
            return False
        self.exact |= glob.exact
        self.heads += glob.heads
        self.tails += glob.tails
        return True

    def passes(self, words: Iterable[str]) -> bool:
        for word in words:  # noqa: SIM110 (a generator would take twice as long)
            if word in self.exact or word.endswith(self.tails) or word.startswith(self.heads):
                return True
        return False


class _Shortlist:
    """Clauses that hold for any program. Most need some name, word, option or target that few effects have."""

    __slots__ = ("_all", "_names", "_options", "_targets", "_unsieved", "_words")

    def __init__(self, clauses: list[Clause]) -> None:
        self._all = clauses
        self._names, self._words, self._targets = _Sieve(), _Sieve(), _Sieve()
        self._options: set[str] = set()
        unsieved = [clause for clause in clauses if not self._sieves(clause)]
        self._unsieved = unsieved if len(unsieved) < len(clauses) - 1 else clauses  # One is as soon tried as sieved.

    def _sieves(self, clause: Clause) -> bool:
        if clause.key_options:
            self._options |= clause.key_options
            return True
        if clause.command and (self._names.add(clause.command.name) or self._words.add(clause.command.arguments.key)):
            return True
        return bool(clause.target and clause.target[1] and self._targets.add(clause.target[0]))

    def clauses_for(self, effect: Effect) -> list[Clause]:
        call = effect.call
        if (
            self._unsieved is self._all
            or self._targets.passes((effect.target.lower(),))
            or (
                call
                and (
                    not self._options.isdisjoint(call.options)
                    or self._words.passes(call.words)
                    or self._names.passes((call.name,))
                )
            )
        ):
            return self._all
        return self._unsieved


class Matcher:
    """The rules in force, indexed so that an effect is tried against only the few that could match it."""

    def __init__(self, rules: RuleSet, only: Iterable[schema.Rule] | None = None) -> None:
        self.rules = rules
        self._rules = rules.section("rules") if only is None else list(only)
        self._compiled: dict[tuple[int, str], Clause] = {}
        self._named = functools.lru_cache(maxsize=4096)(self._select)
        self._general = functools.lru_cache(maxsize=4096)(self._shortlist)

    @cached_property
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
        self, kind: str, name: str, places: _Names, tags: _Names, labels: _Names, language: str
    ) -> list[Clause]:
        """The clauses whose conditions on these classes hold. All come from the packs' own small vocabulary."""
        return [
            self._compiled.get(key := (id(data), entry[2])) or self._compiled.setdefault(key, Clause(*entry))
            for entry in self._index.get((kind, name), ())
            if ("place" not in (data := entry[1]) or _set_test(data["place"]).matches(places))
            and ("data" not in data or _set_test(data["data"]).matches(labels))
            and ("tags" not in data or _set_test(data["tags"]).matches(tags))
            and ("language" not in data or (choice := _choice(data["language"]))[0].matches(language) is choice[1])
        ]

    def _shortlist(self, kind: str, places: _Names, tags: _Names, labels: _Names, language: str) -> _Shortlist | None:
        clauses = self._select(kind, "", places, tags, labels, language)
        return _Shortlist(clauses) if clauses else None

    def matches(self, analysis: Analysis) -> Iterator[tuple[Clause, Effect]]:
        """Each clause that an effect fits."""
        spent: dict[int, float] = {}
        index = self._index
        for effect in analysis.effects:
            kind, _, places, tags, labels, _, call, language, _, _, _ = effect
            shortlist = self._general(kind, places, tags, labels, language)
            clauses = shortlist.clauses_for(effect) if shortlist else []
            if call and (kind, call.name) in index and call.name:
                clauses = clauses + self._named(kind, call.name, places, tags, labels, language)
            for clause in clauses:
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
