"""Holds what a skill's code would do against the `does` clauses of the skill rules."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, cast

from agentsec_core.effects import paths
from agentsec_core.rulepack.ruleset import RuleSet
from agentsec_core.rulepack.vocabulary import HOLE, Kind
from agentsec_core.scanner.findings import findings_of
from agentsec_core.scanner.matching import Matcher
from agentsec_core.scanner.skill.parts import Hit, Page, Setting, Snippet, unread
from agentsec_core.scanner.skill.purpose import Purpose
from agentsec_core.scanner.skill.results import CODE, STATIC
from agentsec_core.scanner.skill.sight import SkillAnalysis, SkillDisk
from agentsec_core.scanner.skill.tagging import ON_FILES, ON_HOSTS, tagged
from agentsec_core.scanner.skill.terms import Terms

if TYPE_CHECKING:
    from agentsec_core.effects.effect import Effect
    from agentsec_core.rulepack import schema
    from agentsec_core.rulepack.schema.skills import Behaviour, SkillRule
    from agentsec_core.values import Finding

_BY_RULE = "by-rule"


class Behaviours:
    def __init__(self, rules: RuleSet, terms: Terms) -> None:
        self._rules = rules
        self._terms = terms
        self._actions = Matcher(rules)
        skills: list[SkillRule] = rules.section("skills")
        self._skills = Matcher(rules, [_as_action_rule(rule, it) for rule in skills for it in rule.get("does", ())])
        built_in = rules.packs["default"].sources
        self._users_own = {name for name, source in rules.sources.items() if built_in.get(name) != source}
        self._users_own |= rules.rules.keys() - rules.sources.keys()

    def hits(
        self, page: Page, snippet: Snippet, pages: Mapping[str, Page], purpose: Purpose, tags: Iterable[str] = ()
    ) -> Iterator[Hit]:
        """`tags` say more about how the snippet is presented."""
        is_script = snippet.setting is Setting.SCRIPT
        # Every script is read in its own right, so instructions need not be followed into one.
        disk = SkillDisk(pages, follows_scripts=is_script or snippet.setting is Setting.AUTOMATIC)
        analysis = SkillAnalysis(self._rules, snippet.language, snippet.code, disk, purpose)
        analysis.perform(snippet.language, page.path if is_script else "snippet")
        scanner = CODE if is_script else STATIC
        context = purpose.tags.union(tags, [f"within-{snippet.setting}"], purpose.silences if is_script else ())

        def hit(rule: str, effect: Effect, severity: str, cause: Finding | None) -> Hit:
            start, end = snippet.start + effect.start, snippet.start + effect.end
            span = (snippet.start, snippet.end) if snippet.end else (start, end)
            return Hit(rule, page.path, *span, _detail(effect), severity, snippet.setting, cause, scanner)

        effects = tagged(analysis, purpose, self._terms, context)
        causes = self._causes(analysis)
        for index, findings in causes.items():
            for cause in findings:
                name = (self._rules.rule_named(cause.rule_id) or {"id": cause.rule_id})["id"]
                if name in self._users_own or self._is_raised(name, cause):
                    yield hit(name, effects[index], cause.severity, cause)
                    continue
                more = {_BY_RULE, name, f"action-{cause.severity}"}
                analysis.effects = [effects[index]._replace(tags=effects[index].tags | more)]
                for clause, effect in self._skills.matches(analysis):
                    yield hit(clause.rule["id"], effect, clause.severity, cause)
        analysis.effects = effects
        for clause, effect in self._skills.matches(analysis):
            yield hit(clause.rule["id"], effect, clause.severity, None)
        # Instructions are full of fragments and sample output, which need not parse.
        if analysis.overran or snippet.setting in (Setting.SCRIPT, Setting.AUTOMATIC):
            for why, (start, _) in analysis.unread_parts.items():
                yield unread(page.path, why, snippet.start + (0 if snippet.end else start), scanner)

    def _is_raised(self, name: str, cause: Finding) -> bool:
        """Whether the settings have made an action rule stricter, which then holds in a skill too."""
        return any(it.override.severity == cause.severity == "deny" for it in self._rules.adjustments.get(name, ()))

    def _causes(self, analysis: SkillAnalysis) -> dict[int, list[Finding]]:
        """The findings of the action rules, by the index of their effect."""
        effects, unread_parts = analysis.effects, analysis.unread_parts
        matched = {id(effect) for _, effect in self._actions.matches(analysis)}
        causes: dict[int, list[Finding]] = defaultdict(list)
        analysis.unread_parts = {}
        for index, effect in enumerate(effects) if matched else ():
            if id(effect) in matched:
                analysis.effects = [effect]
                causes[index] += findings_of(analysis, self._actions)
        analysis.unread_parts = unread_parts
        return causes


def _as_action_rule(rule: SkillRule, clause: Behaviour) -> schema.Rule:
    """`rule` and `within` become conditions on tags."""
    names = clause.get("rule")
    conditions = [
        clause.get("tags", ""),
        "|".join(f"within-{setting}" for setting in clause.get("within", ())),
        "|".join(_BY_RULE if name == "*" else name for name in names) if names else f"!{_BY_RULE}",
    ]
    match: dict[str, Any] = {**clause, "tags": " ".join(conditions)}
    if names and "effect" not in clause:
        match["effect"] = list(Kind)
    return cast("schema.Rule", {**rule, "match": [match]})


def _detail(effect: Effect) -> str:
    shown = effect.kind in ON_FILES + ON_HOSTS
    parts = [f"{effect.kind} {paths.shown(effect.target).replace(HOLE, '<unknown>')}"] * shown
    return ", ".join(parts + [f"in {effect.script}"] * bool(effect.script))
