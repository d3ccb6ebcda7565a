"""Sums up a set of events, and says whether a person should look."""

from collections import Counter
from collections.abc import Callable

import attrs

from agentsec_core.auditor.records import Record
from agentsec_core.auditor.results import Filter, Tally

_ALARMS = {
    ("prompt_scan", "deny"): "Review the prompts that were denied",
    ("pii_scan", "deny"): "Credentials were found: rotate those that are real",
    ("skill_ledger", "deny"): "Review the skills that were denied",
    ("skill_ledger", "tampered"): "Restore or rescan the skills that were tampered with",
    ("input_decision", "deny"): "Review the inputs that were blocked",
    ("action_decision", "deny"): "Review the actions that were denied",
    ("result_decision", "deny"): "Review the tool results that were blocked",
    ("output_decision", "deny"): "Review the answers that were blocked",
    ("definition_decision", "deny"): "Review the tool definitions that were refused",
}
"""What a code scan finds does not count: it has run nothing, and stopped nothing."""


def summarise(tallies: list[Tally], where: Filter | None, newest: Callable[[Filter], list[Record]]) -> Record:
    where = where or Filter()
    categories: dict[str, Record] = {}
    for tally in sorted(tallies):
        part = categories.setdefault(tally.category, {"total": 0, "succeeded": 0, "failed": 0, "verdicts": Counter()})
        part["total"] += tally.events
        part["failed" if tally.result == "failed" else "succeeded"] += tally.events
        if tally.verdict:
            part["verdicts"][tally.verdict] += tally.events
    attention = [
        f"{advice} ({number}): agent-sec-cli events --category {category} --verdict {verdict} --include-details"
        for (category, verdict), advice in _ALARMS.items()
        if category in categories and (number := categories[category]["verdicts"][verdict])
    ]
    for category in ("asset_verify", "hardening"):
        if category in categories:
            for event in newest(attrs.evolve(where, category=category)):
                result = event["details"].get("result")
                latest = categories[category]["latest"] = result if isinstance(result, dict) else {}
                if latest.get("failed") or event["result"] == "failed":
                    attention.append(f"The latest check had failures: agent-sec-cli events --category {category}")
    if "audit" in categories:
        attention.append("The record itself has gaps: agent-sec-cli events --category audit --include-details")
    failed = sum(part["failed"] for part in categories.values())
    checked = sum(part["succeeded"] for part in categories.values())
    if failed and not checked:
        attention.append("Every check failed: agent-sec-cli events --result failed --include-details")
    return {
        "status": "needs_attention" if attention else "good" if categories else "no_events",
        "total": failed + checked,
        "failed": failed,
        "last_event": next((event["timestamp"] for event in newest(where)), None),
        "categories": categories,
        "attention": attention,
    }
