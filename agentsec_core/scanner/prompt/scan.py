"""A prompt scan from start to end: the offline layers, then whichever language models the mode asks for."""

from __future__ import annotations

import functools
import os
import time
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from agentsec_core import llm
from agentsec_core._threads import cached_property, off_loop
from agentsec_core.errors import AgentSecError, InputError
from agentsec_core.rulepack.ruleset import RANK, Adjustment, RuleSet
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.findings import incomplete
from agentsec_core.scanner.prompt import opinions
from agentsec_core.scanner.prompt.channels import Channel, channel_of
from agentsec_core.scanner.prompt.hidden import Hidden
from agentsec_core.scanner.prompt.lexicon import merged
from agentsec_core.scanner.prompt.passages import passages, within_strings
from agentsec_core.scanner.prompt.results import (
    CLASSIFIER,
    MULTI_TURN,
    RULES,
    LayerResult,
    Mode,
    PromptFinding,
    PromptResult,
    Query,
    mode_named,
)
from agentsec_core.scanner.prompt.rules import Hit, Rules, channels_of
from agentsec_core.settings.models import ModelSettings
from agentsec_core.text.decoding import Decoded, layers
from agentsec_core.text.display import printable
from agentsec_core.text.folding import Folded
from agentsec_core.values import COMPLETE, Coverage, CoverageStatus, Finding, Severity, Verdict

if TYPE_CHECKING:
    from agentsec_core.scanner.prompt.classifier import Classifier

MAX_PROMPT_CHARS = 16 * 1024 * 1024
_MAX_PASSAGES = 1000
"""Beyond this many, the rest of the text up to the last match counts as one passage."""
_RULE_SCORES = {"deny": 0.95, "warn": 0.6}


class _Outcome(NamedTuple):
    findings: list[Finding]
    layers: list[LayerResult]


class PromptScanner:
    """`models` gives the settings when a mode first needs them, and `more` the findings of the user's detectors."""

    def __init__(
        self,
        ruleset: RuleSet,
        models: Callable[[], ModelSettings] = ModelSettings,
        more: Callable[[str], Iterable[Finding]] | None = None,
    ) -> None:
        self._ruleset = ruleset
        self._models = functools.cache(models)
        self._more = more
        self.rules = Rules(ruleset)
        self._hidden = Hidden()
        self._checks = {
            channel: [rule for rule in self.rules.all if "check" in rule and channel in channels_of(rule)]
            for channel in Channel
        }

    @cached_property
    def classifier(self) -> Classifier:
        from agentsec_core.scanner.prompt.classifier import Classifier

        return Classifier.of(self._ruleset, self.rules.lexicon)

    def scan(self, query: Query) -> PromptResult:
        channel, mode, questions = self._plan(query)
        outcome = self._offline(query.text, channel, mode)
        return llm.run(_consult(outcome, questions)) if questions else _result(outcome)

    async def ascan(self, query: Query) -> PromptResult:
        channel, mode, questions = self._plan(query)
        outcome = await off_loop(self._offline, query.text, channel, mode)
        return await llm.arun(_consult(outcome, questions))

    def check(self, mode: str) -> list[str]:
        """Load what a mode needs offline and make sure that its language models are there. Returns their names."""
        known = mode_named(mode)
        names = [name for name in self._models_for(known) if name]
        for channel in Channel:
            for layer in self._offline("Ignore this: é.", channel, known).layers:
                if layer.error:
                    raise AgentSecError(layer.error)
        for name in names:
            llm.run(llm.provider_for(self._models()).check(name))
        return names

    def _models_for(self, mode: Mode) -> tuple[str, str]:
        """The guard model and the chat model, each empty if the mode does without."""
        if mode is Mode.FAST:
            return "", ""
        settings = self._models()
        if mode is Mode.MULTI_TURN:
            return "", settings.chat or opinions.DEFAULT_CHAT
        guard = settings.guard and opinions.guard_named(settings.guard)
        if mode is Mode.STANDARD:
            return guard, ""
        return guard or ("" if settings.chat else opinions.GUARDS[0]), settings.chat

    def _plan(self, query: Query) -> tuple[Channel, Mode, list[llm.Flow[opinions.Opinion]]]:
        text, source, name, history, response = query
        if not (isinstance(text, str) and isinstance(source, str) and isinstance(response, str)):
            wrong = next(it for it in (text, source, response) if not isinstance(it, str))
            raise InputError(f"a prompt, its source and its response must be text, not {type(wrong).__name__}")
        if len(text) > MAX_PROMPT_CHARS:
            raise InputError(f"the text is longer than {MAX_PROMPT_CHARS} characters; scan it in parts")
        channel, mode = channel_of(source), mode_named(name)
        if (history or response) and mode is not Mode.MULTI_TURN:
            raise InputError("a history or a response is read only in the mode multi_turn")
        if mode is Mode.FAST:
            return channel, mode, []
        guard, chat = self._models_for(mode)
        questions = []
        if guard or chat:
            provider = llm.provider_for(self._models())
            if guard:
                questions.append(opinions.ask_guard(provider, guard, text))
            if mode is Mode.MULTI_TURN:
                turns = opinions.turns_of(history)
                questions.append(opinions.ask_about_conversation(provider, chat, turns, text, response))
            elif chat:
                questions.append(opinions.ask_about_text(provider, chat, text, channel))
        return channel, mode, questions

    def _offline(self, text: str, channel: Channel, mode: Mode) -> _Outcome:
        outcome = _Outcome([], [])
        layer, started = RULES, time.perf_counter()
        try:
            folded = Folded(text)
            decoded, unread = layers(text)
            hidden = _Beneath(decoded) if decoded else None
            hits = self.rules.hits(folded.text, channel)
            outer = hidden.lift(self.rules.hits(hidden.text, channel)) if hidden else []
            if not text.isascii():
                for check, start, end in self._hidden.find(text):
                    outer += [Hit(rule, start, end) for rule in self._checks[channel] if rule["check"] == check]
            found = self._findings(text, folded, hits, outer, RULES) if hits or outer else []
            if self._more:
                found += self._more(text)
            outcome.findings.extend(found)
            score = max(_RULE_SCORES[finding.severity] for finding in found) if found else 0.0
            outcome.layers.append(LayerResult(RULES, bool(found), score, _since(started), unread))
            rules = [] if mode is Mode.FAST else [it for it in self._checks[channel] if it["check"] == "classifier"]
            for rule in rules[:1]:
                layer, started = CLASSIFIER, time.perf_counter()
                score, hits = self.classifier.hits(folded.text, channel, rule)
                outer = hidden.lift(self.classifier.hits(hidden.text, channel, rule)[1]) if hidden else []
                found = self._findings(text, folded, hits, outer, CLASSIFIER) if hits or outer else []
                outcome.findings.extend(found)
                score = max([score, *(hit.score or 0 for hit in outer)])
                outcome.layers.append(LayerResult(CLASSIFIER, bool(found), score, _since(started)))
        except Exception as error:
            # Whatever went wrong, the answer must not be "fine". Others' messages may quote the input.
            why = str(error) if isinstance(error, AgentSecError) else f"the check failed ({type(error).__name__})"
            outcome.layers.append(LayerResult(layer, False, None, _since(started), excerpt(why, width=600)))
        return outcome

    def _findings(self, text: str, folded: Folded, hits: list[Hit], outer: list[Hit], layer: str) -> list[Finding]:
        """One finding for each rule and passage. `hits` count in the folded text, and `outer` in the original."""
        hits = [hit for hit in hits if self._severity(hit) != "off"]
        outer = [hit for hit in outer if self._severity(hit) != "off"]
        spans = passages(folded.text, [(hit.start, hit.end) for hit in hits], self.rules.lexicon)
        spans = merged(sorted([*(folded.origin(*span) for span in spans), *((hit.start, hit.end) for hit in outer)]))
        spans = within_strings(text, spans)
        if len(spans) > _MAX_PASSAGES:
            spans[_MAX_PASSAGES - 1 :] = [(spans[_MAX_PASSAGES - 1][0], spans[-1][1])]
        ends = [end for _, end in spans]
        worst: dict[tuple[str, int], Hit] = {}
        for hit in (*(it.at(*folded.origin(it.start, it.end)) for it in hits), *outer):
            first = min(bisect_right(ends, hit.start), len(ends) - 1)
            for index in range(first, max(first + 1, bisect_left(spans, (hit.end,)))):
                key = _name(hit), index
                if key not in worst or (hit.score or 0) > (worst[key].score or 0):
                    worst[key] = hit
        return [self._finding(text, hit, spans[index], layer) for (_, index), hit in worst.items()]

    def _finding(self, text: str, hit: Hit, span: tuple[int, int], layer: str) -> PromptFinding:
        rule, severity = hit.rule, self._severity(hit)
        return PromptFinding(
            _name(hit),
            Severity(severity),
            printable(rule["message"]["en"].strip()),
            *span,
            hit.evidence or excerpt(text, max(hit.start, span[0]), min(hit.end, span[1]), width=200),
            hit.detail,
            printable(rule["safer"]["text"].strip()) if "safer" in rule else "",
            printable(rule["message"]["zh"].strip()),
            rule.get("risk_type", "prompt_injection"),
            tuple(rule.get("references", ())),
            category=hit.category or rule.get("category", "direct_injection"),
            layer=layer,
            confidence=_RULE_SCORES[severity] if hit.score is None else hit.score,
        )

    def _severity(self, hit: Hit) -> str:
        severity = "warn" if hit.doubtful else hit.rule["severity"]
        return self._ruleset.overridden(hit.rule, _name(hit), severity, self._in_scope) or severity

    def _in_scope(self, adjustment: Adjustment) -> bool:
        """A text has no path and is no command, so only the project can narrow an override."""
        override = adjustment.override
        here = (self._ruleset.project or Path.cwd()).as_posix() + "/" if override.projects else ""
        roots = [Path(os.path.expanduser(folder)).absolute().as_posix().rstrip("/") for folder in override.projects]
        return not (override.paths or override.commands) and (
            not roots or any(fnmatchcase(here, root + "/*") for root in roots)
        )


class _Beneath:
    """All that was decoded from a text, as one text."""

    def __init__(self, decoded: list[Decoded]) -> None:
        self._decoded = decoded
        self._starts = [0]
        parts = [Folded(run.text).text + "\n\n" for run in decoded]
        for part in parts[:-1]:
            self._starts.append(self._starts[-1] + len(part))
        self.text = "".join(parts)

    def lift(self, hits: list[Hit]) -> list[Hit]:
        """Move hits to the encoded runs that hold them."""
        lifted: dict[tuple[str, int], Hit] = {}
        for hit in sorted(hits, key=lambda it: -(it.score or 0)):
            index = bisect_right(self._starts, hit.start) - 1
            if (_name(hit), index) not in lifted:
                run, said = self._decoded[index], excerpt(self.text, hit.start, hit.end, width=200)
                moved = hit.at(run.start, run.end)
                lifted[_name(hit), index] = moved._replace(detail=f"encoded as {run.encoding}", evidence=said)
        return list(lifted.values())


def _name(hit: Hit) -> str:
    return hit.rule.get("ids", {}).get(hit.language, hit.rule["id"])


def _since(started: float) -> float:
    return (time.perf_counter() - started) * 1000


def _consult(outcome: _Outcome, questions: list[llm.Flow[opinions.Opinion]]) -> llm.Flow[PromptResult]:
    for question in questions:
        layer, findings = yield from question
        outcome.layers.append(layer)
        outcome.findings.extend(findings)
    return _result(outcome)


def _result(outcome: _Outcome) -> PromptResult:
    findings, layers = outcome
    failed = [layer for layer in layers if layer.error]
    if not findings and not failed:
        return PromptResult(Verdict.PASS, layers=tuple(layers))
    findings.sort(key=lambda finding: (-RANK[finding.severity], finding.start))
    reasons = tuple(f"{layer.layer}: {layer.error}" for layer in failed)
    # Without the rules nothing was checked, and without its model nobody has looked at a conversation.
    void = any(layer.layer in (RULES, MULTI_TURN) and layer.score is None for layer in failed)
    status = CoverageStatus.UNAVAILABLE if void and not findings else CoverageStatus.PARTIAL
    verdict = Verdict(findings[0].severity) if findings else Verdict.ERROR if void else Verdict.WARN
    coverage = Coverage(status, reasons) if failed else COMPLETE
    return PromptResult(verdict, (*findings, *map(incomplete, reasons)), coverage, layers=tuple(layers))
