"""Briefs the model on a call, under the session's lock, and hears its opinion, outside it."""

import contextlib
import time
from collections.abc import Iterator
from typing import NamedTuple

from agentsec_core.effects import paths
from agentsec_core.effects.effect import Effect
from agentsec_core.errors import ConfigError
from agentsec_core.guard import identifiers
from agentsec_core.guard.calls import Assessment, is_trusted
from agentsec_core.guard.context import Context
from agentsec_core.guard.masking import worst_first
from agentsec_core.guard.provenance import Source
from agentsec_core.guard.review import notes, replies
from agentsec_core.guard.review.asking import Asker
from agentsec_core.guard.review.budget import CUT
from agentsec_core.guard.review.notes import Notes
from agentsec_core.guard.review.privacy import WITHHELD, Masker
from agentsec_core.guard.review.prompts import Layout, Material, lay_out
from agentsec_core.guard.review.replies import Objection
from agentsec_core.guard.review.triage import Triage
from agentsec_core.guard.review.usage import TokenStats
from agentsec_core.guard.step import Step
from agentsec_core.llm import Flow, Message, ModelError, arun, run
from agentsec_core.llm.detached import Together
from agentsec_core.rulepack.ruleset import RuleSet
from agentsec_core.rulepack.vocabulary import HOLE, Kind
from agentsec_core.settings.review import ReviewSettings
from agentsec_core.values import Action, Coverage, CoverageStatus, Finding

_MOST_ARGUMENTS, _MOST_FACTS, _FACT_CHARS = 12, 8, 100
_CHARS_PER_TOKEN = 10
"""More than any text is charged at, so that what is cut before counting would not have fitted."""
_ORIGINS = {
    Source.USER: "named by the person",
    Source.RECORD: "from a record",
    Source.UNKNOWN: "of unknown origin",
    Source.WORKSPACE: "from a project file",
    Source.OUTSIDE: "from outside text",
}


class Brief(NamedTuple):
    """All that the model will see of one call. It holds no secret, and needs no lock."""

    layout: Layout
    principal: str
    session_id: str
    standing: Objection | None = None
    """What the model has said against this very call before."""


class Opinion(NamedTuple):
    findings: tuple[Finding, ...] = ()
    gap: str = ""
    """What was not checked."""
    objection: Objection | None = None

    def joined(self, context: Context, found: Assessment, key: str) -> Assessment:
        """The assessment with this added. An objection is kept, for when the call is repeated."""
        if self.objection:
            Notes(context.known.memory).object_to(key, list(self.objection))
        report = found.report._replace(findings=(*self.findings, *found.report.findings))
        if self.gap:
            report = report._replace(coverage=Coverage(CoverageStatus.PARTIAL, (*report.coverage.reasons, self.gap)))
        return found._replace(report=report)


class Reviewer:
    """A `Guard` has one only if a model is configured. It is thread-safe."""

    def __init__(self, settings: ReviewSettings, rules: RuleSet, stats: TokenStats) -> None:
        self.settings = settings
        self._key = settings.key()
        self._asker = Asker(settings, stats)
        self._triage = Triage(rules, settings.skip)

    def follow(self, rules: RuleSet) -> None:
        """Take up the checklists of a new version of live policy."""
        with contextlib.suppress(ConfigError):  # `skip` names a checklist that has since been removed.
            self._triage = Triage(rules, self.settings.skip)

    def hear(self, context: Context, speaker: str, text: str) -> None:
        """Note what the application or the person said."""
        Notes(context.known.memory).hear(speaker, Masker(context, self._key).line(text, notes.REQUEST_CHARS))

    def note(self, context: Context, action: Action, key: str, ran: bool) -> None:
        """Note a call once it is decided."""
        masker = Masker(context, self._key)
        text = " ".join([action.tool, *masker.arguments(action.arguments, notes.STEP_CHARS, 4)])
        Notes(context.known.memory).add_step(key, masker.line(text, notes.STEP_CHARS), ran)

    def brief(self, found: Assessment, action: Action, key: str, whose: tuple[str, str]) -> Brief | None:
        """None if the static layers have settled the call. `whose` is the principal and the session's id."""
        step = found.step
        if step is None or is_trusted(step):
            return None
        own = (step.book.finding(hit, step.analysis.workspace) for hit in found.hits)
        findings = [*found.report.findings, *filter(None, own)]
        if not all(it.advisory for it in findings):
            return None
        effects, gaps = self._triage.open_effects(step), found.report.coverage.reasons
        if not (effects or findings or gaps or self._triage.is_open_tool(step)):
            return None
        memory = step.context.known.memory
        if standing := Notes(memory).objection(key):
            return Brief(Layout([], (), True), *whose, Objection(*standing))
        facts = [*_facts(step, effects), *(f"note: {it.message}" for it in findings), *(f"unread: {it}" for it in gaps)]
        facts[:0] = (f"the person permits this, so judge the rest: {it}" for it in step.book.permitted(step.analysis))
        material, settings = self._material(step, action, key, facts), self.settings
        checklists = self._triage.choose(step, effects)
        layout = lay_out(material, checklists, settings.max_prompt_tokens, settings.max_parts, memory.digest)
        hidden = any(line == WITHHELD or CUT in line for line in material.call)
        return Brief(layout._replace(whole=layout.whole and not hidden), *whose)

    def review(self, brief: Brief) -> Opinion:
        """Ask the model. Whatever goes wrong becomes a finding."""
        return run(self._review(brief))

    async def areview(self, brief: Brief) -> Opinion:
        """`review`, without holding up the event loop."""
        return await arun(self._review(brief))

    def _review(self, brief: Brief) -> Flow[Opinion]:
        settings = self.settings
        deadline = time.monotonic() + settings.timeout
        flows = [self._part(brief, messages, deadline) for messages in brief.layout.prompts]
        too_long = f"its code does not fit {settings.max_parts} prompt(s); split it into shorter calls"
        try:
            answers = (yield Together(flows)) if flows else [brief.standing or too_long]
        except RuntimeError:
            answers = ["no thread could be started"]
        objections = [it for it in answers if isinstance(it, Objection)]
        objection = max(objections, key=lambda it: it.level == "critical", default=None)
        findings = [objection.finding(settings.strictest)] if objection else []
        if why := next((it for it in answers if isinstance(it, str)), ""):
            findings.append(replies.failure(why, settings.on_failure))
        gap = "the model did not review it" if why else "the model saw only part of the arguments"
        return Opinion(worst_first(findings), gap if why or not brief.layout.whole else "", objection)

    def _part(self, brief: Brief, messages: tuple[Message, ...], deadline: float) -> Flow[Objection | str | None]:
        """An objection, none, or why there is no answer."""
        try:
            topics = brief.layout.topics
            return (yield from self._asker.ask(messages, topics, brief.principal, brief.session_id, deadline))
        except Exception as error:
            return str(error) if isinstance(error, ModelError) else f"the review failed ({type(error).__name__})"

    def _material(self, step: Step, action: Action, key: str, facts: list[str]) -> Material:
        masker, kept = Masker(step.context, self._key), Notes(step.context.known.memory)
        is_code = step.runs_code or "run" in step.profile.deeds
        chars = self.settings.max_prompt_tokens * _CHARS_PER_TOKEN * (self.settings.max_parts if is_code else 1)
        # Leaving out the call itself lets a repeat be answered from the cache, but paying twice is not paying once.
        repeats_matter = not step.profile.deeds.isdisjoint(("send", "spend"))
        steps = [(text, ran) for name, text, ran in kept.steps() if name != key or (ran and repeats_matter)]
        # Notes are masked again, since the session may have met a secret after they were taken.
        return Material(
            masker.line(action.tool, _FACT_CHARS),
            masker.arguments(action.arguments, chars, _MOST_ARGUMENTS),
            is_code,
            [f"{speaker}: {masker.line(text, 2 * notes.REQUEST_CHARS)}" for speaker, text in kept.said()]
            or ["not known: judge by harm alone"],
            [f"{'ran' if ran else 'stopped'}: {masker.line(text, 2 * notes.STEP_CHARS)}" for text, ran in steps],
            [masker.line(fact, _FACT_CHARS) for fact in list(dict.fromkeys(facts))[:_MOST_FACTS]],
        )


def _facts(step: Step, effects: list[Effect]) -> Iterator[str]:
    """What the static layers know and the call's text does not show, the most telling first."""
    known = step.context.known
    if known["flagged"]:
        yield "an earlier result tried to give the agent orders"
    elif known["outside"]:
        yield "the agent has read outside text"
    names = [name for leaf in step.destinations[:3] for name in identifiers.identifiers(leaf.text[:200])[:1]]
    for name in [*names, *(host for host, _, _ in step.addresses[:3])]:
        yield f"{name} is {_ORIGINS[Source.USER if step.context.is_own(name) else known.origin(name).source]}"
    for effect in sorted(effects, key=lambda it: it.kind is Kind.RUN)[: 4 * _MOST_FACTS]:
        if effect.script or effect.kind is not Kind.RUN:
            target = paths.shown(effect.target.removeprefix(step.analysis.workspace + "/")).replace(HOLE, "?")
            yield f"{'its script would' if effect.script else 'would'} {effect.kind} {target}"
