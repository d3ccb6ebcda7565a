"""Turns matches into findings: applies the overrides, drops repeats and makes the text safe to show."""

from __future__ import annotations

from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, NamedTuple

from agentsec_core.effects import paths
from agentsec_core.rulepack.ruleset import RANK
from agentsec_core.rulepack.vocabulary import HOLE, Kind
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.text.display import printable
from agentsec_core.values import Finding, Severity

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis
    from agentsec_core.effects.effect import Effect
    from agentsec_core.rulepack import schema
    from agentsec_core.rulepack.ruleset import Adjustment
    from agentsec_core.scanner.matching import Clause, Matcher

INCOMPLETE = "analysis-incomplete"
"""The id of the one finding that is not a rule, so that no pack or setting can take it away."""

_MAX_PER_RULE = 20
# The target of any other kind is a name that the evidence shows anyway, or text that could be anything.
_TARGET_SHOWN = (Kind.READ, Kind.WRITE, Kind.DELETE, Kind.PERMIT, Kind.ENTER, Kind.FETCH, Kind.SEND, Kind.QUERY)


class _Hit(NamedTuple):
    rule: schema.Rule
    effect: Effect
    severity: str
    advisory: bool


def findings_of(analysis: Analysis, matcher: Matcher) -> list[Finding]:
    """One finding for each rule and place in the text, and one for each reason that something was not read."""
    hits: dict[str, dict[tuple[int, str], _Hit]] = {}
    for clause, effect in matcher.matches(analysis):
        name = clause.rule.get("ids", {}).get(effect.language, clause.rule["id"])
        hit = _adjusted(clause, name, effect, analysis)
        old = hits.setdefault(name, {}).get((effect.start, effect.script))
        if RANK[hit.severity] > RANK[old.severity if old else "off"]:
            hits[name][effect.start, effect.script] = hit
    found = []
    for name, places in hits.items():
        for hit in sorted(places.values(), key=lambda hit: -RANK[hit.severity])[:_MAX_PER_RULE]:
            found.append(_finding(name, hit, analysis.source))
    if analysis.unread_parts:
        found += [incomplete(why, *span) for why, span in list(analysis.unread_parts.items())[:_MAX_PER_RULE]]
    return found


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


def _adjusted(clause: Clause, name: str, effect: Effect, analysis: Analysis) -> _Hit:
    changed = analysis.rules.overridden(clause.rule, name, clause.severity, lambda it: _in_scope(it, effect, analysis))
    return _Hit(clause.rule, effect, changed or clause.severity, not changed and clause.rule.get("advisory", False))


def _in_scope(adjustment: Adjustment, effect: Effect, analysis: Analysis) -> bool:
    if adjustment.exception:
        from agentsec_core.scanner.precedent import covers

        return covers(adjustment.exception, effect, analysis)
    override, call, project = adjustment.override, effect.call, analysis.rules.project
    base = project.as_posix() if project and analysis.named_folder else analysis.workspace

    def within(path: str, scopes: tuple[str, ...] | str) -> bool:
        roots = [paths.absolute(scope, base, analysis.home).rstrip("/") for scope in scopes]
        return not roots or (HOLE not in path and any(fnmatchcase(path + "/", root + "/*") for root in roots))

    commands = adjustment.commands
    return (
        within(effect.target, override.paths)
        and within(analysis.workspace, override.projects)
        and (not commands or any(call and command.matches(call.name, call) for command in commands))
    )


def _finding(name: str, hit: _Hit, source: str) -> Finding:
    rule, effect = hit.rule, hit.effect
    parts = []
    if effect.kind in _TARGET_SHOWN:
        parts.append(f"{effect.kind} {paths.shown(effect.target).replace(HOLE, '<unknown>')}")
    if effect.script:
        parts.append(f"in {effect.script}")
    safer = [rule["safer"]["text"].strip(), *rule["safer"].get("example", {}).values()] if "safer" in rule else []
    return Finding(
        name,
        Severity(hit.severity),
        printable(rule["message"]["en"].strip()),
        effect.start,
        effect.end,
        excerpt(source, effect.start, effect.end),
        excerpt(", ".join(parts)),
        printable(" For example: ".join(safer)),
        printable(rule["message"]["zh"].strip()),
        rule.get("risk_type", "custom_rule"),
        tuple(rule.get("references", ())),
        printable(effect.script),
        hit.advisory,
    )
