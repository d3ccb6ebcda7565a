"""Holds each rule to the examples that it carries."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from agentsec_core.effects.languages import language_named
from agentsec_core.effects.paths import UNNAMED_PROJECT
from agentsec_core.rulepack.pack import Pack
from agentsec_core.scanner.engine import Engine
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.findings import INCOMPLETE
from agentsec_core.scanner.pii import examples as pii_examples
from agentsec_core.scanner.prompt import examples as prompt_examples
from agentsec_core.scanner.prompt.scan import PromptScanner
from agentsec_core.scanner.skill import examples as skill_examples
from agentsec_core.scanner.skill.scan import SkillScanner
from agentsec_core.settings import Settings

if TYPE_CHECKING:
    from agentsec_core.rulepack.schema import Rule


def failures(packs: Iterable[Pack], player: Callable[[Engine], Callable[[Any], Iterable[str]]]) -> Iterator[str]:
    """One line for each example that disagrees with its rule. The packs are tried on top of the default one.

    `player` makes what checks a session rule, which takes a whole guard.
    """
    packs = list(packs)
    engine = Engine(Settings(), "linux", packs, admin=Settings())
    prompts = functools.cache(lambda: PromptScanner(engine.rules))
    # What checks a rule of each section. A scanner is made only if a pack has a rule for it.
    makers: dict[str, Callable[[], Callable[[Any], Iterable[str]]]] = {
        "rules": lambda: functools.partial(_check, engine),
        "pii": lambda: pii_examples.checker(engine.rules),
        "prompts": lambda: functools.partial(prompt_examples.problems, prompts()),
        "sessions": lambda: player(engine),
        "skills": lambda: functools.partial(skill_examples.problems, SkillScanner(engine.rules, prompts())),
    }
    checker = functools.cache(lambda section: makers[section]())
    for pack in packs:
        for section, rule in pack.rules():
            for problem in checker(section)(rule):
                yield f"{pack.sources[rule['id']]}: {rule['id']}: {problem}"


def _check(engine: Engine, rule: Rule) -> Iterator[str]:
    names = {rule["id"], *rule.get("ids", {}).values()}
    safer = [rule["safer"]["example"]] if "example" in rule.get("safer", {}) else []
    for kind, examples in (
        ("hit", rule["examples"]["hit"]),
        ("pass", rule["examples"]["pass"]),
        ("safer", safer),
    ):
        for example in examples:
            ((name, code),) = example.items()
            if (language := language_named(name)) is None:
                yield f"'{excerpt(name)}' is not a language; quote a shell example that holds ': '"
                continue
            findings = engine.check_code(code, language, UNNAMED_PROJECT).findings
            found = {finding.rule_id for finding in findings}
            if INCOMPLETE in found:
                yield f"could not be read: {excerpt(code)}"
            elif kind == "hit" and names.isdisjoint(found):
                yield f"should hit but does not: {excerpt(code)}"
            elif kind == "pass" and names & found:
                yield f"should pass but hits: {excerpt(code)}"
            elif kind == "safer" and found:
                yield f"the safer way hits {', '.join(sorted(found))}: {excerpt(code)}"
