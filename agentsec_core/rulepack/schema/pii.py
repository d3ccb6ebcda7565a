"""Rules for secrets and personal data."""

from typing_extensions import TypedDict

from agentsec_core.rulepack.schema.base import RuleBase, TextExamples, closed


@closed
class PiiRule(RuleBase):
    examples: TextExamples


class Sections(TypedDict, total=False):
    pii: list[PiiRule]
