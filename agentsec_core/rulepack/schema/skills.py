"""Rules for agent skills."""

from typing_extensions import TypedDict

from agentsec_core.rulepack.schema.base import RuleBase, closed


@closed
class SkillRule(RuleBase):
    pass


class Sections(TypedDict, total=False):
    skills: list[SkillRule]
