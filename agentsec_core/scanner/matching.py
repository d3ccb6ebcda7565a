"""Matches effects against rules."""

from __future__ import annotations

from collections import defaultdict
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from agentsec_core.effects import paths
from agentsec_core.limits import MAX_PATTERN_SECONDS
from agentsec_core.rulepack.patterns import Command, Glob, SetTest
from agentsec_core.rulepack.vocabulary import HOLE, Kind
from agentsec_core.text.display import excerpt, printable
from agentsec_core.values import Finding, Severity

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis
    from agentsec_core.effects.effect import Effect
    from agentsec_core.rulepack import schema
    from agentsec_core.rulepack.ruleset import Adjustment, RuleSet

INCOMPLETE = "analysis-incomplete"
"""The id of the one finding that is not a rule, so that no pack or setting can take it away."""

_MAX_FINDINGS_PER_RULE = 20
_RANK = {"off": 0, "warn": 1, "deny": 2}


class _Clause:
    """One compiled way for a rule to match."""

    __slots__ = ("command", "content", "rule", "severity", "targets", "tests")

    def __init__(self, rule: schema.Rule, data: schema.Clause, command: str | None) -> None:
        self.rule = rule
        self.severity = data.get("severity", rule["severity"])
        self.command = Command(command) if command else None
        conditions = {"places": data.get("place"), "labels": data.get("data"), "tags": data.get("tags")}
        self.tests = [(field, SetTest(text)) for field, text in conditions.items() if text]
        # A target may hold spaces, so its only operators are `|` and one leading `!`.
        texts = {"language": data.get("language"), "target": data.get("target")}
        self.targets = [(field, text[0] != "!", Glob(text.removeprefix("!"))) for field, text in texts.items() if text]
        self.content = data.get("content")

    def matches(self, effect: Effect) -> bool:
        for field, test in self.tests:
            if not test.matches(getattr(effect, field)):
                return False
        if self.command:
            call = effect.call
            if call is None or not (self.command.name.matches(call.name) and self.command.arguments.matches(call)):
                return False
        for field, wanted, glob in self.targets:
            if glob.matches(getattr(effect, field).lower()) is not wanted:
                return False
        if self.content:
            import regex  # Most actions never get here.

            return bool(regex.search(self.content, effect.content, regex.IGNORECASE, timeout=MAX_PATTERN_SECONDS))
        return True


class Matcher:
    """The rules in force, indexed by kind of effect and by program, and compiled on first use."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self._index: dict[tuple[str, str], list[tuple[schema.Rule, schema.Clause, str | None]]] = defaultdict(list)
        self._compiled: dict[tuple[str, str], list[_Clause]] = {}
        for rule in rules.rules.values():
            for clause in rule["match"]:
                for kind in clause.get("effect") or [Kind.CALL if "call" in clause else Kind.RUN]:
                    for command in clause.get("command") or clause.get("call") or [""]:
                        names = command.partition(" ")[0].lower()
                        for name in [""] if "*" in names else names.split("|"):
                            self._index[kind, name].append((rule, clause, command))

    def _candidates(self, effect: Effect) -> list[_Clause]:
        key = (effect.kind.value, effect.call.name if effect.call else "")
        if key not in self._index:
            key = (key[0], "")
        if key not in self._compiled:
            entries = self._index.get((key[0], ""), []) + (self._index[key] if key[1] else [])
            self._compiled[key] = [_Clause(*entry) for entry in entries]
        return self._compiled[key]

    def findings(self, analysis: Analysis) -> list[Finding]:
        """One finding for each rule and place in the text."""
        hits: dict[str, dict[tuple[int, str], tuple[schema.Rule, Effect, str, bool]]] = {}
        for effect in analysis.effects:
            for clause in self._candidates(effect):
                try:
                    if not clause.matches(effect):
                        continue
                except TimeoutError:
                    analysis.unread(f"the pattern of {clause.rule['id']} ran out of time")
                    return self._report(hits, analysis)
                name = clause.rule.get("ids", {}).get(effect.language, clause.rule["id"])
                severity, advisory = self._adjusted(clause, name, effect, analysis)
                if severity != "off":
                    places = hits.setdefault(name, {})
                    old = places.get((effect.start, effect.script))
                    if old is None or _RANK[severity] > _RANK[old[2]]:
                        places[effect.start, effect.script] = clause.rule, effect, severity, advisory
        return self._report(hits, analysis)

    def _report(
        self,
        hits: dict[str, dict[tuple[int, str], tuple[schema.Rule, Effect, str, bool]]],
        analysis: Analysis,
    ) -> list[Finding]:
        found = [
            _finding(name, *hit, analysis.source)
            for name, places in hits.items()
            for hit in sorted(places.values(), key=lambda hit: -_RANK[hit[2]])[:_MAX_FINDINGS_PER_RULE]
        ]
        unread = {effect.target: effect for effect in analysis.effects if effect.kind is Kind.UNREAD}
        return found + [incomplete(why, it.start, it.end) for why, it in unread.items()][:_MAX_FINDINGS_PER_RULE]

    def _adjusted(self, clause: _Clause, name: str, effect: Effect, analysis: Analysis) -> tuple[str, bool]:
        """The severity after overrides, and whether the finding is still only advice."""
        severity: str = clause.severity
        advisory = clause.rule.get("advisory", False)
        for key in dict.fromkeys((clause.rule["id"], name)):
            for adjustment in self.rules.adjustments.get(key, ()):
                wanted = adjustment.override.severity
                tightens = _RANK[wanted] >= max(_RANK[severity], 1)
                if (adjustment.may_loosen or tightens) and self._in_scope(adjustment, effect, analysis):
                    severity, advisory = wanted, False
        return severity, advisory

    def _in_scope(self, adjustment: Adjustment, effect: Effect, analysis: Analysis) -> bool:
        override, call = adjustment.override, effect.call
        base = self.rules.project.as_posix() if self.rules.project and analysis.named_folder else analysis.workspace

        def within(path: str, scopes: tuple[str, ...] | str) -> bool:
            roots = [paths.absolute(scope, base, analysis.home) for scope in scopes]
            return HOLE not in path and any(fnmatchcase(path + "/", root.rstrip("/") + "/*") for root in roots)

        return not (
            override.expired
            or (override.paths and not within(effect.target, override.paths))
            or (override.projects and not within(analysis.workspace, override.projects))
            or (
                adjustment.commands
                and not (
                    call and any(c.name.matches(call.name) and c.arguments.matches(call) for c in adjustment.commands)
                )
            )
        )


def incomplete(why: str, start: int = 0, end: int = 0) -> Finding:
    """The finding for anything that was not fully checked."""
    return Finding(
        INCOMPLETE,
        Severity.WARN,
        f"Could not be fully checked: {excerpt(why, width=600)}.",
        start,
        end,
        message_zh="未能完整检查该操作。",
        risk_type="service_unavailable",
    )


def _finding(name: str, rule: schema.Rule, effect: Effect, severity: str, advisory: bool, source: str) -> Finding:
    # The text of a variable, an alias or a call may be anything, so only paths, hosts and verbs are shown.
    shown = effect.kind not in (Kind.RUN, Kind.CALL, Kind.TOOL, Kind.ASSIGN, Kind.DEFINE, Kind.EXECUTE)
    parts = [f"{effect.kind} {paths.shown(effect.target)}".strip()] if shown else []
    if effect.script:
        parts.append(f"in {effect.script}")
    safer: schema.Safer = rule.get("safer", {"text": ""})
    return Finding(
        name,
        Severity(severity),
        printable(rule["message"]["en"].strip()),
        effect.start,
        effect.end,
        excerpt(source, effect.start, effect.end),
        excerpt(", ".join(parts).replace(HOLE, "…")),
        printable(" For example: ".join([safer["text"].strip(), *safer.get("example", {}).values()])),
        printable(rule["message"]["zh"].strip()),
        rule.get("risk_type", "custom_rule"),
        tuple(rule.get("references", ())),
        printable(effect.script),
        advisory,
    )
