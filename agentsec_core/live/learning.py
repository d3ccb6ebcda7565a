"""Finds what people keep approving and what the model keeps objecting to, and words the narrowest rule for each."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from agentsec_core.auditor.records import Record
from agentsec_core.effects.analysis import Analysis
from agentsec_core.effects.arguments import Call as CommandLine
from agentsec_core.live.replay import Call, History, Trial
from agentsec_core.rulepack.patterns import Command
from agentsec_core.rulepack.vocabulary import Kind
from agentsec_core.scanner.engine import Report
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.matching import Matcher
from agentsec_core.scanner.precedent import subject_of
from agentsec_core.settings.live import LEARNED, Entry

LEAST_REPEATS = 3
LEAST_SESSIONS = 2
"""For objections. Within one session, an agent that retries gets the same answer without the model being asked."""
_MOST_WORDS = 4
_PLAIN = re.compile(r"\w[\w./:@+-]{0,99}")
_OPTION = re.compile(r"--?\w[\w-]{0,40}")
_OBJECTION = "model-objects"


class Proposal(NamedTuple):
    source: str
    """`approvals`, `model` or `import`."""
    entry: Entry
    english: str
    chinese: str
    evidence: list[Record]


class _Question(NamedTuple):
    rule: str
    project: str
    command: str
    """Empty for reading a path, which is the same deed by any command."""
    path: str


class Learner:
    """`trial` is the policy in force, so that nothing is proposed which it has already settled."""

    def __init__(self, history: History, trial: Trial) -> None:
        self._history, self._trial = history, trial
        self._matcher_of = functools.cache(Matcher)
        answers = (it["details"] for it in history.events("approval"))
        self._refused = {it["request"].get("id") for it in answers if it["result"].get("status") == "refused"}
        self._routine = {
            tuple(entry.lower().split())
            for pack, may_loosen in trial.rules.stack
            for entry in (pack.content["routine"] if may_loosen else ())
        }
        self._yeses: dict[_Question, dict[str, tuple[Record, str]]] = defaultdict(dict)
        self._noes: set[_Question] = set()
        self._objections: dict[tuple[str, ...], dict[str, tuple[Call, CommandLine | None]]] = defaultdict(dict)
        self._accepted: dict[str, list[CommandLine]] = defaultdict(list)
        """By program or tool: the calls that ran with nobody against them."""

    def proposals(self) -> Iterator[Proposal]:
        for call in self._history.calls():
            report, analysis = self._trial.examine(call.action)
            if analysis:
                self._note(call, report, analysis)
        yield from self._exceptions()
        yield from self._rules()

    def _note(self, call: Call, report: Report, analysis: Analysis) -> None:
        answer = self._answer(call)
        for question, text in self._questions(call, report, analysis) if answer else ():
            if answer == "no":
                self._noes.add(question)
            else:
                self._yeses[question].setdefault(answer, (call.event, text))
        lines = [it.call for it in analysis.effects if it.kind is Kind.RUN and it.call]
        ran = answer not in ("", "no") or (call.event["verdict"] == "allow" and not call.result.get("observed"))
        if ran:
            self._accepted.setdefault(f"tool {call.action.tool.lower()}", [])
            for line in lines:
                self._accepted[line.name].append(line)
        elif _OBJECTION in call.found and all(it.advisory for it in report.findings):
            for key, command in self._candidates(call, analysis):
                self._objections[key][call.event["event_id"]] = call, command

    def _answer(self, call: Call) -> str:
        """`no`, nothing, or a name for one yes of a person, which is the same each time that yes is reused."""
        event, name = call.event, call.result.get("approval_id", "")
        if (name and name in self._refused) or str(call.result.get("reason")).startswith("The person refused."):
            return "no"
        if event["verdict"] == "allow":
            return "" if name == "session" else event["event_id"] if name == "approver" else str(name)
        if event["verdict"] == "ask" and not name and event.get("tool_call_id"):  # The host asked, and the call ran.
            ids = {key: event[key] for key in ("session_id", "tool_call_id")}
            return repr(ids) if self._history.count("result_decision", **ids) else ""
        return ""

    def _questions(self, call: Call, report: Report, analysis: Analysis) -> Iterator[tuple[_Question, str]]:
        asked = {(it.rule_id, it.start) for it in report.findings if it.severity == "warn" and not it.advisory}
        for clause, effect in self._matcher_of(analysis.rules).matches(analysis) if asked else ():
            name = clause.rule.get("ids", {}).get(effect.language, clause.rule["id"])
            was_asked = (name, effect.start) in asked and name in call.found
            if was_asked and not analysis.rules.is_locked(clause.rule) and (subject := subject_of(effect, analysis)):
                text, path = subject
                command = "" if effect.kind is Kind.READ else text
                yield _Question(clause.rule["id"], analysis.workspace, command, path), text

    def _exceptions(self) -> Iterator[Proposal]:
        for question, yeses in self._yeses.items():
            if len(yeses) >= LEAST_REPEATS and question not in self._noes:
                rule, project, _, path = question
                texts = {text for _, text in yeses.values()}
                command = texts.pop() if len(texts) == 1 else ""
                what = f"`{excerpt(command)}`" if command else f"reading {excerpt(path)}"
                what_zh = what if command else f"读取 {excerpt(path)}"
                where, count = excerpt(project), len(yeses)
                reason = f"Approved {count} times."
                yield Proposal(
                    "approvals",
                    Entry("exception", command, reason=reason, rule=rule, project=project, path=path, origin=LEARNED),
                    f"Stop {rule} from asking about {what} in {where}: approved {count} times and never refused.",
                    f"在 {where} 中，{rule} 不再就 {what_zh} 询问：已批准 {count} 次，从未拒绝。",
                    [event for event, _ in yeses.values()],
                )

    def _candidates(self, call: Call, analysis: Analysis) -> Iterator[tuple[tuple[str, ...], CommandLine | None]]:
        """Each program with its first operands, or else the tool."""
        tool = next((it for it in analysis.effects if it.kind is Kind.TOOL), None)
        if tool and "other" in tool.tags and _PLAIN.fullmatch(call.action.tool):
            yield (call.action.tool.lower(),), None
        # A wrapper such as `sudo` shares its place in the text with what it runs, which comes later.
        lines = {it.start: it.call for it in analysis.effects if it.kind is Kind.RUN and it.call and not it.script}
        for line in lines.values():
            words = (line.name, *line.words[:_MOST_WORDS])
            for count in range(min(len(words), 2), len(words) + 1):
                routine = any(words[:length] in self._routine for length in range(1, len(words) + 1))
                if not routine and all(map(_PLAIN.fullmatch, words[:count])):
                    yield words[:count], line

    def _rules(self) -> Iterator[Proposal]:
        explained: set[tuple[str, str]] = set()
        for key in sorted(self._objections, key=lambda it: (-len(it), it)):
            cases = [it for name, it in self._objections[key].items() if (key[0], name) not in explained]
            events, lines = [call.event for call, _ in cases], [line for _, line in cases if line]
            if len(cases) < LEAST_REPEATS or len({it["session_id"] for it in events}) < LEAST_SESSIONS:
                continue
            value = _pattern(key, lines) if lines else key[0]
            if lines:
                clashes = any(Command(value).matches(it.name, it) for it in self._accepted.get(key[0], ()))
            else:
                clashes = f"tool {value}" in self._accepted
            if not clashes:
                explained.update((key[0], it["event_id"]) for it in events)
                denies, count = all(call.found[_OBJECTION] == "deny" for call, _ in cases), len(cases)
                reason = f"The reviewing model objected to this {count} times."
                kind, severity = "command" if lines else "tool", "deny" if denies else "warn"
                yield Proposal(
                    "model",
                    Entry(kind, value, severity, reason, origin=LEARNED),  # type: ignore[arg-type]
                    f"{'Deny' if denies else 'Ask about'} `{value}`: the model objected {count} times; it never ran.",
                    f"{'拒绝' if denies else '询问'} `{value}`：模型已反对 {count} 次，且从未执行。",
                    events,
                )


def _pattern(words: tuple[str, ...], lines: list[CommandLine]) -> str:
    """All that the calls have in common: these words, the options that each gave, and that nothing followed."""
    options = sorted(set.intersection(*({name for name in it.options if _OPTION.fullmatch(name)} for it in lines)))
    ends = all(len(it.words) == len(words) - 1 for it in lines)
    return " ".join([*words, *["$"] * ends, *options])
