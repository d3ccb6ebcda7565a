"""Judges the recorded calls again, under the policy as it is and as it would be."""

import datetime
import json
import time
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from agentsec_core.auditor import Auditor
from agentsec_core.auditor.copying import CUT
from agentsec_core.auditor.records import Record, mentions
from agentsec_core.auditor.results import Filter
from agentsec_core.effects.analysis import Analysis
from agentsec_core.errors import InputError
from agentsec_core.guard.decisions import under_modes
from agentsec_core.guard.masking import worst_first
from agentsec_core.guard.rulebook import Hit, rulebook_of
from agentsec_core.judge import decision_of
from agentsec_core.live.view import policies_of
from agentsec_core.rulepack.live import category_of
from agentsec_core.scanner.engine import Engine, Report
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.pii.spans import MASK
from agentsec_core.settings import Settings
from agentsec_core.settings.live import Live
from agentsec_core.settings.policy import BOUNDS
from agentsec_core.values import Action, Decision, Finding, Outcome, Severity

MOST_CALLS = 5000
MOST_SECONDS = 20
MOST_SAMPLES = 100
_MOST_DAYS = 3650
_TEXTS = ("input_decision", "result_decision", "output_decision", "definition_decision")


class Call(NamedTuple):
    """A recorded call that can be judged again."""

    event: Record
    action: Action
    result: dict[str, Any]
    found: dict[str, str]
    """The severity of each rule that it hit then."""


class History:
    """The calls of the last `days`, the newest first. `skipped` counts by reason those that cannot be judged again."""

    def __init__(self, auditor: Auditor, days: float) -> None:
        if not 0 < days <= _MOST_DAYS:
            raise InputError(f"`days` must be more than 0 and at most {_MOST_DAYS}")
        self._auditor = auditor
        self._since = datetime.datetime.now(datetime.UTC) - datetime.timedelta(days)
        self._events = self.events("action_decision")
        self.total = max(self.count("action_decision"), len(self._events))
        self.skipped = Counter(limit=self.total - len(self._events))

    def events(self, event_type: str) -> list[Record]:
        return self._auditor.events(Filter(event_type=event_type, since=self._since), limit=MOST_CALLS)

    def count(self, event_type: str, **ids: Any) -> int:
        return self._auditor.count(Filter(event_type=event_type, since=self._since, **ids))

    def calls(self) -> Iterator[Call]:
        deadline = time.monotonic() + MOST_SECONDS
        for event in self._events:
            call = _call(event) if time.monotonic() < deadline else "limit"
            if isinstance(call, str):
                self.skipped[call] += 1
            else:
                yield call


def _call(event: Record) -> Call | str:
    request, result = (event["details"].get(name) for name in ("request", "result"))
    if not (isinstance(request, dict) and isinstance(result, dict) and isinstance(request.get("arguments"), dict)):
        return "masked"
    text = json.dumps(request)
    if mentions(text) or MASK in text:
        return "masked"
    try:
        action = Action(request.get("tool", ""), request["arguments"], request.get("cwd"))
        found = {it["rule_id"]: Severity(it["severity"]).value for it in reversed(result.get("findings", ()))}
    except (ValueError, TypeError, KeyError):
        return "cut"
    return "cut" if CUT in text else Call(event, action, result, found)


class Trial:
    """One version of the policy. It judges as a session would, with what the session found then taken as found."""

    def __init__(self, admin: Settings, user: Settings, live: Live) -> None:
        self._engine = Engine(user, None, admin=admin, live=live)
        self.rules = self._engine.rules
        self.policies = policies_of(admin, user, live)
        self._reviews = live.layer_on("review") or admin.review is not None
        self._changes = live.changes
        self._known: dict[str, tuple[Report, Analysis | None]] = {}

    def examine(self, action: Action) -> tuple[Report, Analysis | None]:
        key = repr((action.tool, action.arguments, action.cwd))
        if key not in self._known:
            made: list[Analysis] = []
            self._known[key] = self._engine.check_action(action, prepare=made.append), made[0] if made else None
        return self._known[key]

    def can_repeat(self, call: Call) -> bool:
        """False if the call then hit a rule through something that is gone, such as a script or a marked file."""
        report, analysis = self.examine(call.action)
        if analysis is None:
            return False
        missed = map(analysis.rules.rule_named, call.found.keys() - {it.rule_id for it in report.findings})
        usual = [it["id"] for it in missed if it and analysis.rules.section_of(it["id"]) == "rules"]
        return all(name in analysis.rules.adjustments or analysis.rules.is_redefined(name) for name in usual)

    def decide(self, call: Call) -> Decision:
        report, analysis = self.examine(call.action)
        rules = analysis.rules if analysis else self.rules
        findings = worst_first([*report.findings, *(self._of_session(call, analysis) if analysis else ())])
        decision = decision_of(findings, report.coverage)
        denials = (rules.rule_named(it.rule_id) for it in findings if it.severity == "deny")
        if decision.outcome is Outcome.ALLOW or any(rule and rules.is_locked(rule) for rule in denials):
            return decision
        return under_modes(decision, self.policies)

    def on_texts(self) -> object:
        """Equal for two trials that treat texts alike."""
        policies = self.policies
        layers = policies.on & {"prompts", "fence", "masking"}
        return layers, policies.mode("prompt"), policies.mode("pii"), self._adjusted("prompts", "pii", "skills")

    def on_sessions(self) -> object:
        """Equal for two trials whose session checks and model are alike."""
        listed = {it for it in (*self._changes.off, *self._changes.categories) if it.startswith("checklist")}
        return self.policies.on, self._reviews, self._adjusted("sessions"), self._changes.checklists, listed

    def _adjusted(self, *sections: str) -> dict[str, list[str]]:
        adjusted = [it for it in self.rules.adjustments.items() if self.rules.section_of(it[0]) in sections]
        return {name: [it.override.severity for it in adjustments] for name, adjustments in adjusted}

    def _of_session(self, call: Call, analysis: Analysis) -> Iterator[Finding]:
        book, agent = rulebook_of(analysis.rules), (call.event.get("agent_name") or "").lower()
        trusted = book.trusts(agent, "trusted_tools", call.action.tool)
        single = {name for name, rule in book.records.items() if len(rule.get("steps", ())) == 1}
        hits = [Hit(it.rule["id"], "") for it, _ in book.steps_for(agent).matches(analysis) if it.rule["id"] in single]
        for name, severity in call.found.items():
            if name in book.records and name not in single:
                layer = BOUNDS.get(name) if category_of(analysis.rules, name) == "sessions/policy" else "provenance"
                if not layer or (layer in self.policies.on and not (trusted and layer == "provenance")):
                    hits.append(Hit(name, "", severity=severity))
            elif name.startswith("model-") and self._reviews and not trusted:
                yield Finding(name, Severity(severity), "")
        yield from filter(None, (book.finding(hit, analysis.workspace) for hit in hits))


def compare(history: History, before: Trial, after: Trial) -> dict[str, Any]:
    """What `after` would have decided differently."""
    order = list(Outcome)
    samples: list[dict[str, Any]] = []
    counts = Counter(replayed=0, changed=0, stricter=0, looser=0)
    for call in history.calls():
        if not before.can_repeat(call):
            history.skipped["context"] += 1
            continue
        old, new = before.decide(call), after.decide(call)
        counts["replayed"] += 1
        if old.outcome != new.outcome:
            counts.update(["changed", "stricter" if order.index(new.outcome) > order.index(old.outcome) else "looser"])
            samples += [_sample(call, old, new)] if len(samples) < MOST_SAMPLES else []
    notes = []
    if before.on_texts() != after.on_texts():
        history.skipped["texts"] = sum(map(history.count, _TEXTS))
        notes.append("This also changes how texts and skills are checked, which the record cannot show.")
    if before.on_sessions() != after.on_sessions():
        notes.append("Session checks and the model are not run again, so what they would newly find is not shown.")
    examined, skipped = history.total + history.skipped["texts"], dict(+history.skipped)
    return {"examined": examined, **counts, "not_replayed": skipped, "notes": notes, "samples": samples}


def _sample(call: Call, old: Decision, new: Decision) -> dict[str, Any]:
    differing = {(it.rule_id, it.severity) for it in old.findings} ^ {(it.rule_id, it.severity) for it in new.findings}
    return {
        **{name: call.event.get(name) or "" for name in ("event_id", "timestamp", "session_id")},
        "agent": call.event.get("agent_name") or "",
        "summary": excerpt(f"{call.action.tool}: {', '.join(map(str, call.action.arguments.values()))}"),
        "before": old.outcome.value,
        "after": new.outcome.value,
        "rules": sorted({name for name, _ in differing} or {it.rule_id for it in old.findings}),
    }
