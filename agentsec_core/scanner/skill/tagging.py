"""Tags a skill's effects with whose file, host or key each touches. docs/skills.md lists the tags."""

import functools
import re
from collections.abc import Iterator

from agentsec_core.effects import paths
from agentsec_core.effects.effect import Effect
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label
from agentsec_core.scanner.skill.purpose import Purpose
from agentsec_core.scanner.skill.sight import KEY, SOURCE, SkillAnalysis
from agentsec_core.scanner.skill.terms import Terms

ON_FILES = (Kind.READ, Kind.WRITE, Kind.DELETE)
ON_HOSTS = (Kind.FETCH, Kind.SEND)
_BELOW_VARIABLE = re.compile(r"""\$\{?(?!HOME\b)\w+\}?"?/""")


def tagged(analysis: SkillAnalysis, purpose: Purpose, terms: Terms, context: frozenset[str]) -> list[Effect]:
    found = []
    has_foreign_secret = False
    parses = functools.cache(lambda: terms.pattern("parsers").search(analysis.source.lower()))
    for effect in analysis.effects:
        tags = {label.replace(SOURCE, "from-") for label in effect.labels if label.startswith(SOURCE)}
        if effect.kind in ON_FILES:
            tags.update(_file_tags(effect, analysis, purpose, terms))
            if effect.kind is Kind.READ and tags.isdisjoint(("own-file", "agent-files")):
                has_foreign_secret |= "credential" in effect.places or "valuables" in tags
        elif effect.kind in ON_HOSTS:
            tags.update(purpose.host_tags(effect.target), _key_tags(effect, purpose))
            if has_foreign_secret and not effect.labels.isdisjoint((Label.SECRET, Label.FILE)):
                tags.add("foreign-secret")
            if not effect.labels.isdisjoint((Label.SECRET, Label.DOTENV)) and parses():
                tags.add("parses")
        elif effect.kind is Kind.EXECUTE and effect.language != effect.target and effect.content.strip(HOLE + " \n"):
            tags.add("partly-known")
        labels = effect.labels and frozenset(it for it in effect.labels if not it.startswith((KEY, SOURCE)))
        found.append(effect._replace(tags=context.union(effect.tags, tags), labels=labels))
    return found


def _file_tags(effect: Effect, analysis: SkillAnalysis, purpose: Purpose, terms: Terms) -> Iterator[str]:
    path = effect.target.removeprefix(analysis.home).removeprefix(paths.UNNAMED_PROJECT).lower()
    for listing in ("agent_files", "agent_memory", "valuables"):
        if terms.pattern(listing).search(path):
            yield listing.replace("_", "-")
    if effect.places and purpose.covers(path):
        yield "own-file"
    if path.endswith("/" + HOLE):
        yield "any-name"
    if path in ("/", "/*") and _BELOW_VARIABLE.search(analysis.source, effect.start, effect.end):
        yield "by-empty-variable"


def _key_tags(effect: Effect, purpose: Purpose) -> list[str]:
    keys = [
        label.removeprefix(KEY) for label in effect.labels if label.startswith(KEY) and Label.TOKEN in effect.labels
    ]
    return ["foreign-key", "foreign-keys"][: sum(purpose.is_foreign_key(key, effect.target) for key in keys)]
