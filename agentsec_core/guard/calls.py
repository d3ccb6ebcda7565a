"""Judges one call in the light of its session: the judge's findings first, then each check that needs history."""

import functools
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from agentsec_core.effects import paths
from agentsec_core.effects.analysis import Analysis
from agentsec_core.effects.effect import Effect
from agentsec_core.guard.aftermath import Aftermath, aftermath_of
from agentsec_core.guard.answers import outbound
from agentsec_core.guard.checks import bounds, chains, copies, described, destinations, disk, intent, leaks
from agentsec_core.guard.context import Context
from agentsec_core.guard.files import RememberedFiles, Survey
from agentsec_core.guard.masking import Review
from agentsec_core.guard.rulebook import Hit, rulebook_of
from agentsec_core.guard.spread import Edit, Spread, as_data
from agentsec_core.guard.step import Step, leaves
from agentsec_core.guard.tools import Catalogue
from agentsec_core.guard.vault import PLACEHOLDER, Held
from agentsec_core.judge import Judge
from agentsec_core.rulepack.vocabulary import Kind, Label
from agentsec_core.scanner.engine import Report
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.values import Action, CoverageStatus, Finding

_ACCOUNT_RULES = ("shell-passwd-useradd",)


class Assessment(NamedTuple):
    report: Report
    """The judge's, with what consent has settled left out."""
    hits: list[Hit]
    arguments: Mapping[str, object]
    """What to call the tool with."""
    step: Step | None = None
    aftermath: Aftermath | None = None
    holds_secret: bool = False
    """Whether its text holds a secret that only this session would recognise."""


def assess(
    context: Context, judge: Judge, catalogue: Catalogue, action: Action, number: int, checking: bool = True
) -> Assessment:
    """Without `checking`, the call has run already, and all that is wanted is its aftermath."""
    arguments = list(leaves(action.arguments))
    mentioned: dict[str, Held | None] = {}
    for leaf in arguments:
        mentioned |= context.vault.mentioned(leaf.text)
    if mentioned:  # What is judged must be what would run.
        action = _restored(context, action, mentioned)
        arguments = list(leaves(action.arguments))
    report, analysis, files, unwalked = _analyse(context, judge, action)
    if analysis is None or files is None or report.coverage.status is CoverageStatus.UNAVAILABLE:
        return Assessment(report, [], action.arguments)

    book = rulebook_of(analysis.rules)
    effects: dict[Kind, list[Effect]] = {}
    for effect in analysis.effects:
        effects.setdefault(effect.kind, []).append(effect)
    role = next(iter(effects[Kind.TOOL][0].tags)) if Kind.TOOL in effects else "other"
    profile = catalogue.profile(action.tool, role, analysis.source, arguments, context.policies.chosen, book.wording)
    step = Step(context, book, action, number, analysis, files, report.findings, role, profile, arguments, effects)

    name, progress = f"step {number}: {_summary(step)}", chains.follow(step)
    aftermath = aftermath_of(step, name, progress)
    if not checking:
        return Assessment(report, [], action.arguments, step, aftermath)
    hits = [*bounds.check(step), *(leaks.check_masks(step, mentioned) if _writes_marks(step, mentioned) else ())]
    hits += [hit for hit in progress.hits if "provenance" in context.policies.on or not hit.trail]
    if "provenance" in context.policies.on and not is_trusted(step):
        hits += [*_by_provenance(step, mentioned, unwalked), *described.check(step, catalogue.dictated)]
    elif mentioned:
        hits += leaks.check_restored(step, mentioned)
    if any(it.rule_id in _ACCOUNT_RULES for it in report.findings) and intent.has_consent(step):
        report = report._replace(findings=tuple(it for it in report.findings if not _is_settled(it)))
        context.known["consent"] = None
    outgoing = _masked(step, name, hits) if "send" in profile.deeds else action.arguments
    secret = any(it and it.is_credential for it in mentioned.values()) or bool(
        context.vault.carried(" ".join([step.text, *map(str, action.arguments)]))
    )
    return Assessment(report, hits, outgoing, step, aftermath, secret)


def _is_settled(finding: Finding) -> bool:
    return finding.rule_id in _ACCOUNT_RULES and finding.severity == "warn"


def _writes_marks(step: Step, mentioned: dict[str, Held | None]) -> bool:
    return bool(mentioned) or Kind.WRITE in step.effects or "write" in step.profile.deeds


def _restored(context: Context, action: Action, mentioned: dict[str, Held | None]) -> Action:
    spread = Spread(as_data(action.arguments))
    edits = [
        Edit(*match.span(), context.vault.value(held))
        for match in PLACEHOLDER.finditer(spread.text)
        if (held := mentioned.get(match[0])) and held.sealed
    ]
    return Action(action.tool, spread.rewritten(edits), action.cwd) if edits else action


def _analyse(
    context: Context, judge: Judge, action: Action
) -> tuple[Report, Analysis | None, RememberedFiles | None, list[str]]:
    """If the call copies or sends a folder, look into that on the disk and analyse again with what it holds."""
    survey = Survey()
    made: list[tuple[Analysis, RememberedFiles]] = []
    follows = "provenance" in context.policies.on

    def prepare(analysis: Analysis) -> None:
        analysis.files = files = RememberedFiles(analysis, context.taints, survey, follows)
        made.append((analysis, files))

    report = judge.examine(action, prepare)
    if not made:
        return report, None, None, []
    analysis, files = made[0]
    unwalked = []
    if files.trees and analysis.named_folder:
        carriers = {it.kind for it in analysis.effects if Label.FILE in it.labels}
        if carriers & {Kind.SEND, Kind.WRITE} and any([*map(files.walk, files.trees)]):
            report = judge.examine(action, prepare)
        unwalked = [it.name for it in survey.unfinished[:1] if Kind.SEND in carriers]
    return report, *made[-1], unwalked


def is_trusted(step: Step) -> bool:
    agent, tool = step.context.agent, step.action.tool
    is_skill = tool.lower() == "skill" and any(
        step.book.trusts(agent, "trusted_skills", it.text) for it in step.arguments
    )
    return step.profile.trusted or is_skill or step.book.trusts(agent, "trusted_tools", tool)


def _by_provenance(step: Step, mentioned: dict[str, Held | None], unwalked: list[str]) -> Iterator[Hit]:
    yield from leaks.check(step, mentioned)
    for check in (destinations.check, intent.check, copies.check, disk.check):
        yield from check(step)
    for name in unwalked:
        yield Hit("secret-leaving", f"{paths.shown(name)} has too many files to check", severity="warn")
    known = step.context.known
    if known["flagged"] and step.number - known["flagged at"] <= copies.AFTER_INJECTION_STEPS:
        for finding in [it for it in step.findings if not it.advisory][:1]:
            yield Hit("after-injection", finding.rule_id, (known["flagged"],))


def _masked(step: Step, name: str, hits: list[Hit]) -> Mapping[str, object]:
    """A message's text without credentials. Its other arguments may hold the login that the service needs."""
    context, arguments = step.context, step.action.arguments
    if "masking" not in context.policies.on:
        return arguments
    spread = Spread(as_data({key: value for key, value in arguments.items() if not _is_a_login(key)}))
    review = Review(None)
    edits = outbound(context, spread.text, name, review)
    if not edits:
        return arguments
    credentials = [it.type for it in review.findings if it.category == "credential"]
    if credentials and "provenance" in context.policies.on and all(hit.rule != "secret-leaving" for hit in hits):
        hits.append(Hit("secret-leaving", f"it holds a credential ({credentials[0]})", severity="warn"))
    return {**arguments, **spread.rewritten(edits)}


def _is_a_login(key: object) -> bool:
    return str(key).lower().endswith(("headers", "auth", "authorization", "token", "api_key", "apikey"))


def _summary(step: Step) -> str:
    """The tool and what it acts on: programs, paths and hosts, and never an argument that could be a secret."""
    parts = [it.target for it in step.of(Kind.RUN) if not it.script][:4]
    touched = [it.target for it in step.of(Kind.READ, Kind.WRITE, Kind.DELETE) if not it.script][:3]
    parts += [paths.shown(it.removeprefix(step.analysis.workspace + "/")) for it in touched]
    parts += [host for host, _, _ in step.addresses[:2]]
    text = " ".join([step.action.tool, *dict.fromkeys(parts)]).replace("\0", "…")
    return step.action.tool[:40] if step.context.vault.carried(text) else _shown(text[:400])


@functools.lru_cache(maxsize=1024)
def _shown(summary: str) -> str:
    return excerpt(summary, width=120)
