"""Rules for prompt injection."""

from typing import Annotated, Literal, NotRequired

from pydantic import AfterValidator
from typing_extensions import TypedDict

from agentsec_core.rulepack import phrases
from agentsec_core.rulepack.schema.base import RuleBase, Text, TextExamples, checked, closed, one_or_many, shaped

_Sequences = Annotated[list[Annotated[Text, checked(phrases.sequence)]], one_or_many]
_Concepts = dict[
    Annotated[str, shaped(r"[a-z_]+", "lower-case words joined by underscores")],
    Annotated[Text, checked(phrases.terms)],
]


@closed
class PromptRule(RuleBase):
    category: NotRequired[Literal["direct_injection", "indirect_injection", "jailbreak"]]
    channels: NotRequired[Annotated[list[Literal["user", "instructions", "content"]], one_or_many]]
    """Where the rule applies; everywhere if left out. Its examples are tried in the first."""
    match: NotRequired[_Sequences]
    unless: NotRequired[_Sequences]
    """Sequences that clear the sentences they are in."""
    check: NotRequired[Literal["smuggled_text", "invisible_characters", "classifier"]]
    """Named code, in place of `match`."""
    examples: TextExamples


def _looks_for_something(rule: PromptRule) -> PromptRule:
    if bool(rule.get("match")) == ("check" in rule):
        raise ValueError("a prompt rule needs either `match` or `check`")
    return rule


class Sections(TypedDict, total=False):
    prompts: list[Annotated[PromptRule, AfterValidator(_looks_for_something)]]
    concepts: Annotated[list[_Concepts], one_or_many]
    """Terms by concept. Those of one name add up, across files and languages."""
