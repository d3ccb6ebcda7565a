"""Rules for prompt injection."""

from typing_extensions import TypedDict

from agentsec_core.rulepack.schema.base import RuleBase, TextExamples, closed


@closed
class PromptRule(RuleBase):
    examples: TextExamples


class Sections(TypedDict, total=False):
    prompts: list[PromptRule]
