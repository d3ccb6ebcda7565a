"""The packs' session rules, word lists and agents, compiled once for each set of rules in force."""

from __future__ import annotations

import os
import weakref
from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any, NamedTuple

from agentsec_core.errors import ConfigError
from agentsec_core.guard.wording import Wording
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.matching import Matcher
from agentsec_core.text.display import printable
from agentsec_core.values import Finding, Severity

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis
    from agentsec_core.rulepack.ruleset import Adjustment, RuleSet
    from agentsec_core.rulepack.schema.sessions import SessionRule


class Hit(NamedTuple):
    """What a check found, before the rule's record and the overrides have their say."""

    rule: str
    detail: str
    """It may hold raw text."""
    trail: tuple[str, ...] = ()
    """The earlier steps that led here."""
    subject: str = ""
    """What a remembered approval of it would cover. Empty means this exact call."""
    severity: str = ""


class _Steps(Matcher):
    def _finds(self, clause: Any, effect: Any, analysis: Analysis, spent: dict[int, float]) -> bool:
        """The call's coverage is settled by now, so a pattern that runs out of time has to count as found."""
        unread = len(analysis.unread_parts)
        return super()._finds(clause, effect, analysis, spent) or len(analysis.unread_parts) > unread


class Rulebook:
    def __init__(self, rules: RuleSet) -> None:
        self._rules = weakref.proxy(rules)
        self.records: dict[str, SessionRule] = {rule["id"]: rule for rule in rules.section("sessions")}
        lists: dict[str, list[str]] = {}
        self._agents: dict[tuple[str, str], list[str]] = {}
        overlay = rules.overlay
        for pack, may_loosen in rules.stack:
            if may_loosen:
                for name, entries in pack.content["words"].items():
                    lists.setdefault(name, []).extend(entries)
                for agent, traits in pack.content["agents"].items():
                    for kind in ("trusted_tools", "trusted_skills"):
                        self._agents.setdefault((agent.lower(), kind), []).extend(
                            name
                            for name in traits.get(kind, ())  # type: ignore[attr-defined]
                            if not (overlay and overlay.distrusts(agent.lower(), kind, name))
                        )
        if "destination" not in lists:
            raise ConfigError("the default rule pack in force has no session rules; install a later one")
        self.wording = Wording(lists)
        steps = [(rule["id"], *it) for rule in self.records.values() for it in enumerate(rule.get("steps", ()))]
        self._matched: list[Any] = [
            {"id": name, "severity": "warn", "match": step["match"], "step": index}
            for name, index, step in steps
            if "match" in step
        ]
        self._named_agents = {it.lower() for rule in self.records.values() for it in rule.get("agents", ())}
        self._matchers: dict[str, Matcher] = {}
        self.steps_of_rule: dict[str, list[tuple[str, int]]] = {}
        for name, index, step in steps:
            for other in step.get("rule", ()):
                if (rule := rules.rule_named(other)) is None:
                    raise ConfigError(f"{rules.sources[name]}: no pack defines the rule {other!r}")
                for spelling in {rule["id"], *rule.get("ids", {}).values()}:
                    self.steps_of_rule.setdefault(spelling, []).append((name, index))

    def is_for(self, rule: str, agent: str) -> bool:
        return agent in map(str.lower, self.records[rule].get("agents", [agent]))

    def steps_for(self, agent: str) -> Matcher:
        """Finds the effects that are a step of one of this agent's chains."""
        agent = agent if agent in self._named_agents else ""
        if agent not in self._matchers:
            self._matchers[agent] = _Steps(self._rules, [it for it in self._matched if self.is_for(it["id"], agent)])
        return self._matchers[agent]

    def trusts(self, agent: str, kind: str, name: str) -> bool:
        trusted = [*self._agents.get((agent, kind), ()), *self._agents.get(("*", kind), ())]
        return any(fnmatchcase(name.lower(), it.lower()) for it in trusted)

    def permitted(self, analysis: Analysis) -> list[str]:
        """What the rules that a person has switched off, one by one, would have said of a call."""
        overlay = self._rules.overlay
        names = set(overlay.changes.off).difference(overlay.changes.untold) if overlay else ()
        rules = [it for it in self._rules.section("rules") if it["id"] in names and not self._rules.is_locked(it)]
        matches = Matcher(self._rules, rules).matches(analysis) if rules else ()
        return list(dict.fromkeys(clause.rule["message"]["en"].strip() for clause, _ in matches))

    def finding(self, hit: Hit, folder: str = "") -> Finding | None:
        """The finding for a hit, unless its rule is switched off."""
        rule = self.records.get(hit.rule)
        if rule is None:
            raise ConfigError(f"the default rule pack in force lacks the rule {hit.rule}; install a later one")
        severity = hit.severity or rule["severity"]
        severity = self._rules.overridden(rule, hit.rule, severity, _applies_in(folder)) or severity
        if severity == "off":
            return None
        return Finding(
            hit.rule,
            Severity(severity),
            printable(rule["message"]["en"].strip()),
            detail=excerpt(hit.detail),
            safer=printable(rule["safer"]["text"].strip()) if "safer" in rule else "",
            message_zh=printable(rule["message"]["zh"].strip()),
            risk_type=rule.get("risk_type", "custom_rule"),
            references=tuple(rule.get("references", ())),
        )


def _applies_in(folder: str) -> Callable[[Adjustment], bool]:
    """A session's finding has no one path or command, so only an override's `projects` can select it."""

    def applies(adjustment: Adjustment) -> bool:
        override = adjustment.override
        roots = [os.path.expanduser(root).replace("\\", "/").rstrip("/") for root in override.projects]
        within = not roots or any(fnmatchcase(folder + "/", root + "/*") for root in roots)
        return within and not override.paths and not override.commands

    return applies


_BOOKS: weakref.WeakKeyDictionary[RuleSet, Rulebook] = weakref.WeakKeyDictionary()


def rulebook_of(rules: RuleSet) -> Rulebook:
    if (book := _BOOKS.get(rules)) is None:
        book = _BOOKS[rules] = Rulebook(rules)
    return book
