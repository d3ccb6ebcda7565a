"""Which calls the static layers leave open, and which checklists fit one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from agentsec_core.errors import ConfigError
from agentsec_core.guard.addresses import Reach, reach_of
from agentsec_core.guard.wording import CHANGES
from agentsec_core.rulepack.vocabulary import Kind, Location
from agentsec_core.text.display import printable

if TYPE_CHECKING:
    from agentsec_core.effects.effect import Effect
    from agentsec_core.guard.step import Step
    from agentsec_core.rulepack.ruleset import RuleSet
    from agentsec_core.rulepack.schema.checklists import Checklist

MOST_CHECKLISTS = 3
_OWN_PLACES = frozenset([Location.WORKSPACE, Location.ROOT, "scratch"])
_DISPOSABLE = frozenset(["build", "scratch"])
_TELLING_TAGS = frozenset(["unknown", "elevated", "elsewhere"])
_METHOD_OPTIONS = ("-X", "--request", "--method")
_SEARCHED_CHARS = 4096


class Triage:
    def __init__(self, rules: RuleSet, skip: Iterable[str]) -> None:
        # A checklist speaks to the model as its instructions do, so a pack that may not loosen has no say.
        packs = [pack.content for pack, may_loosen in rules.stack if may_loosen]
        self._routine = {tuple(entry.lower().split()) for pack in packs for entry in pack["routine"]}
        every = {name: checklist for pack in packs for name, checklist in pack["checklists"].items()}
        skipped = {it if it in every else it.lower().removesuffix("_guard") for it in map(str.strip, skip)}
        if unknown := skipped - every.keys():
            raise ConfigError(f"review: `skip` names {printable(min(unknown))!r}, which is none of {', '.join(every)}")
        skipped.update(filter(rules.overlay.skips, every) if rules.overlay else ())
        self.checklists = {name: checklist for name, checklist in every.items() if name not in skipped}

    def open_effects(self, step: Step) -> list[Effect]:
        """The effects that are not plainly harmless."""
        return [effect for effect in step.analysis.effects if self._is_open(step, effect)]

    def is_open_tool(self, step: Step) -> bool:
        """Whether the tool itself runs code, changes something elsewhere, or is not known to do neither."""
        profile = step.profile
        if (step.action.tool.lower(),) in self._routine or profile.result == "user":
            return False
        if step.role in ("python", "javascript", "input"):
            return True
        if step.role == "delete" and step.of(Kind.DELETE):
            return False
        return bool(profile.deeds & (CHANGES | {"run"})) or (step.role == "other" and not profile.deeds)

    def choose(self, step: Step, effects: list[Effect]) -> dict[str, str]:
        """The best few checklists, by name. A keyword counts most, and a sign more if it has few others."""
        text = f"{step.action.tool} {' '.join(map(str, step.action.arguments))} {step.text}"[:_SEARCHED_CHARS]
        text = f"{text} {re.sub('(?<=[a-z])(?=[A-Z])', ' ', step.action.tool[:100])}".lower()
        words = {*re.findall(r"[a-z0-9]+", text), *re.findall(r"[a-z0-9][a-z0-9_-]*", text)}
        signs = set(_signs(step, effects))

        def score(checklist: Checklist) -> float:
            keywords, own = [it.lower() for it in checklist.get("keywords", ())], checklist.get("signs", ())
            found = sum(it in words if re.fullmatch(r"[a-z0-9_-]+", it) else it in text for it in keywords)
            return 2 * min(found, 3) + sum(1 + 1 / len(own) for it in own if it in signs) if keywords or own else 0.5

        scores = {name: score(checklist) for name, checklist in reversed(self.checklists.items())}
        best = sorted(filter(scores.__getitem__, scores), key=lambda name: -scores[name])
        return {name: self.checklists[name]["text"] for name in best[:MOST_CHECKLISTS]}

    def _is_open(self, step: Step, effect: Effect) -> bool:
        kind, places = effect.kind, effect.places
        if kind is Kind.RUN:
            words = (effect.target.lower(), *(effect.call.words[:2] if effect.call else ()))
            routine = any(words[:count] in self._routine for count in (1, 2, 3))
            changes_remote = effect.target in ("curl", "wget") and effect.call and effect.call.has(*_METHOD_OPTIONS)
            return not routine or bool(changes_remote) or not _TELLING_TAGS.isdisjoint(effect.tags)
        if kind is Kind.READ:
            return places.isdisjoint(_OWN_PLACES) and ("recursive" in effect.tags or "installed" not in places)
        if kind in (Kind.WRITE, Kind.PERMIT):
            return places.isdisjoint(_OWN_PLACES)
        if kind is Kind.DELETE:
            return places.isdisjoint(_DISPOSABLE)
        if kind is Kind.FETCH:
            hosts = [host for host, _, cause in step.addresses if cause is effect]
            return not hosts or not all(step.context.is_own_host(it) or reach_of(it) is Reach.LOOPBACK for it in hosts)
        if kind is Kind.QUERY:
            return effect.target not in ("select", "show", "describe", "explain")
        return kind in (Kind.SEND, Kind.EXECUTE, Kind.EXHAUST)


def _signs(step: Step, effects: list[Effect]) -> Iterator[str]:
    yield from step.profile.deeds - {"read", "write"}  # A service's records are not files.
    for effect in effects:
        yield "code" if effect.kind is Kind.EXECUTE else effect.kind
        yield from effect.tags & _TELLING_TAGS
        if effect.kind is Kind.READ and "recursive" in effect.tags:
            yield "walk"
    if step.role in ("python", "javascript") or "run" in step.profile.deeds or any(it.script for it in effects):
        yield "code"
    if step.context.known["outside"] or step.context.known["flagged"]:
        yield "exposed"
