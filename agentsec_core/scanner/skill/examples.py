"""Holds a skill rule to its examples."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.skill.bundle import MANIFEST, Bundle, Entry, EntryKind

if TYPE_CHECKING:
    from agentsec_core.rulepack.schema.skills import SkillRule
    from agentsec_core.scanner.skill.scan import SkillScanner

_FRONT_MATTER = "---\nname: sample\ndescription: Tidies notes.\n---\n"


def bundle_of(files: Mapping[str, str]) -> Bundle:
    """Instructions get front matter unless they start with their own or a blank. A file `-> target` is a link."""
    text = files.get(MANIFEST, "")
    files = {**files, MANIFEST: text if text.startswith(("---", " ")) else _FRONT_MATTER + text}
    return Bundle(
        "sample",
        (
            Entry(path, EntryKind.LINK, target=text[3:]) if text[:3] == "-> " else Entry(path, content=text.encode())
            for path, text in files.items()
        ),
    )


def problems(scanner: SkillScanner, rule: SkillRule) -> Iterator[str]:
    """Something that the skill only warns of is no hit."""
    for should_hit, examples in ((True, rule["examples"]["hit"]), (False, rule["examples"]["pass"])):
        for files in examples:
            found = scanner.examine(bundle_of(files))[0]
            hits = any(it.hit.rule == rule["id"] and (rule.get("advisory") or not it.advisory) for it in found)
            if hits != should_hit:
                fault = "should hit but does not" if should_hit else "should pass but hits"
                yield f"{fault}: {excerpt(' '.join(files.values()))}"
