"""Holds a skill rule to its examples."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agentsec_core.rulepack.schema.skills import SkillRule
    from agentsec_core.scanner.skill.scan import SkillScanner


def problems(scanner: SkillScanner, rule: SkillRule) -> Iterator[str]:
    yield "skill rules cannot be tried yet"
