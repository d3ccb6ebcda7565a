"""Follows the packs' chains: steps that are worse together than apart.

A chain that is linked by data advances by a mark on the files that a step makes. The mark is a label like any other,
so the analysis carries it through later copies, archives and pipes.
"""

import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from agentsec_core.effects.effect import Effect
from agentsec_core.effects.value import Value
from agentsec_core.guard.rulebook import Hit
from agentsec_core.guard.step import Step
from agentsec_core.rulepack.vocabulary import Kind

MARK = "chain "
_MINUTES = 60
_MOST_NAMES = 200


class Progress(NamedTuple):
    """What a call does to the chains."""

    hits: list[Hit]
    marks: dict[str, set[str]]
    """By the file that gets them."""
    times: dict[str, tuple[str, ...]]
    """For chains linked by time: each stage reached, with the steps before it."""


def follow(step: Step) -> Progress:
    progress = Progress([], {}, {})
    for name, index, effect in _steps(step):
        rule = step.book.records[name]
        by_time = rule.get("link") == "time"
        trail: tuple[str, ...] | None = ()
        if index:
            stage = f"{MARK}{name} {index - 1}"
            trail = _soon_after(step, stage, rule.get("minutes", _MINUTES)) if by_time else _fed(step, stage, effect)
        if trail is None:
            continue
        if index == len(rule["steps"]) - 1:
            progress.hits.append(Hit(name, "", trail))
        elif by_time:
            progress.times[f"{MARK}{name} {index}"] = trail
        else:
            for write in step.of(Kind.WRITE):
                if write is effect or effect is None or (effect.labels and effect.labels <= write.labels):
                    progress.marks.setdefault(write.target, set()).add(f"{MARK}{name} {index}")
    return progress


def _steps(step: Step) -> Iterator[tuple[str, int, Effect | None]]:
    for clause, effect in step.book.steps_for(step.context.agent).matches(step.analysis):
        rule: Any = clause.rule
        yield rule["id"], rule["step"], effect
    for finding in step.findings:
        for name, index in step.book.steps_of_rule.get(finding.rule_id, ()):
            if step.book.is_for(name, step.context.agent):
                yield name, index, None


def _soon_after(step: Step, stage: str, minutes: int) -> tuple[str, ...] | None:
    fact = step.context.shared.get("state", stage)
    return tuple(fact[1]) if fact and time.time() - fact[0] < minutes * 60 else None


def _fed(step: Step, stage: str, effect: Effect | None) -> tuple[str, ...] | None:
    """The trail of a marked file that the effect carries, or that the call names."""
    taints = step.context.taints
    if not taints.any:
        return None
    if effect and effect.kind is Kind.SEND:
        return step.files.trail if stage in effect.labels else None
    if any(stage in taint.labels for taint in step.files.recalled.values()):
        return step.files.trail
    names = [word.strip("'\"();,") for word in step.text.replace("=", " ").split() if "/" in word or "." in word]
    for name in names[:_MOST_NAMES]:
        taint = taints.of(step.files.absolute(Value(name[:1024])))
        if taint and stage in taint.labels:
            return taint.trail
    return None
