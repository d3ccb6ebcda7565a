"""Asks the ledger about each skill that a call would load."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from agentsec_core.guard.rulebook import Hit
from agentsec_core.guard.step import Step
from agentsec_core.rulepack.vocabulary import HOLE, Kind
from agentsec_core.values import Outcome

if TYPE_CHECKING:
    from agentsec_core.auditor.records import Context as AuditContext
    from agentsec_core.guard import Guard

RULE = "skill-not-trusted"
_HOSTS = ("claude-code", "codex", "cosh", "hermes", "openclaw", "qoder", "qwen")
_NAMES = ("skill", "name", "skillname", "command", "input")


def check(step: Step, guard: Guard, audit: AuditContext) -> Iterator[Hit]:
    context, analysis = step.context, step.analysis
    names = [it.target for it in step.of(Kind.READ) if it.target.lower().endswith("/skill.md") and not it.script]
    # Reading back what it has just written is how an agent works on a skill, not how it loads one.
    names = [it for it in names if HOLE not in it and context.known.memory.get("seen", it) != "written"]
    if step.action.tool.lower() in step.book.wording.names["skill_loaders"]:
        names += [leaf.text for leaf in step.arguments if leaf.key in _NAMES]
    if not names:
        return
    cwd = analysis.workspace if analysis.named_folder else None
    names = [name.replace(analysis.workspace, ".") if cwd is None else name for name in names]
    for folder in dict.fromkeys(
        it
        for name in names
        for it in guard.ledger.locate(name, cwd, host=context.agent if context.agent in _HOSTS else None)
    ):
        load = guard.ledger.gate(folder)
        if guard.auditor:
            result = {"verdict": load.status, "skill": load.path, "allowed": load.allowed}
            guard.auditor.record("skill_ledger", request={"command": "load"}, result=result, context=audit)
        if load.outcome is not Outcome.ALLOW:
            yield Hit(RULE, load.reason, (), f"{folder} {load.version}", "warn" if load.outcome is Outcome.ASK else "")
