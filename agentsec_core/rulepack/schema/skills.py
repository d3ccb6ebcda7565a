"""Rules for agent skills."""

from typing import Annotated, Literal, NotRequired

from pydantic import AfterValidator, BeforeValidator, Field
from typing_extensions import TypedDict

from agentsec_core.rulepack import phrases
from agentsec_core.rulepack.schema.actions import Clause
from agentsec_core.rulepack.schema.base import (
    RuleBase,
    SeverityName,
    Text,
    Texts,
    checked,
    closed,
    compiles,
    one_or_many,
)

Settings = Annotated[list[Literal["script", "automatic", "command", "hidden", "prose", "description"]], one_or_many]
"""Where in a skill something stands; see `scanner.skill.parts.Setting`."""
_Pattern = Annotated[Text, checked(compiles)]
_Sequences = Annotated[list[Annotated[Text, checked(phrases.sequence)]], one_or_many]


@closed
class Behaviour(Clause, total=False):
    """Matches an effect as an action rule's clause does."""

    rule: Texts
    """Action rules, one of which must have matched the effect. The finding is then reported as theirs."""
    within: Settings


@closed
class TextClause(TypedDict):
    """Patterns, in which case is ignored."""

    find: _Pattern
    """Runs in the one pass over every file, so it has no look-around."""
    also: NotRequired[Annotated[list[_Pattern], one_or_many]]
    """Each must be near."""
    unless: NotRequired[_Pattern]
    """Must not be near."""
    lines: NotRequired[Annotated[int, Field(ge=0, le=200)]]
    """How many lines before and after count as near."""
    within: NotRequired[Settings]
    severity: NotRequired[SeverityName]


@closed
class Wording(TypedDict):
    """Sequences of concepts, as in a prompt rule."""

    match: _Sequences
    unless: NotRequired[_Sequences]
    tags: NotRequired[Text]
    """A condition on the skill's tags and on those of the hosts that the sentences name."""
    within: NotRequired[Annotated[list[Literal["hidden", "description"]], one_or_many]]
    severity: NotRequired[SeverityName]


@closed
class Adoption(TypedDict):
    """Prompt rules whose findings are reported as this rule's, and only as far as it says."""

    rule: Texts
    """`*` stands for any ending."""
    unless: NotRequired[_Pattern]
    """Must not be in the words that gave the finding away."""
    within: NotRequired[Settings]
    severity: NotRequired[SeverityName]


@closed
class Sign(TypedDict):
    weight: int
    find: Annotated[list[_Pattern], one_or_many]
    """They run in one pass and ignore case."""
    tags: NotRequired[Text]
    """As for `says`."""


@closed
class Sum(TypedDict):
    """Signs whose weights must reach `to` within one passage of prose. One of them must weigh half of that."""

    to: int
    signs: dict[Text, Sign]


@closed
class Together(TypedDict):
    """Kinds of words that meet in one sentence of prose, in any order."""

    words: dict[Text, Annotated[Text, checked(phrases.terms)]]
    any: Annotated[list[Text], one_or_many]
    """Conditions on the kinds in the sentence, those in its passage (`near-KIND`), and tags as for `says`."""
    always: NotRequired[Text]
    """Part of each condition."""
    onward: NotRequired[Text]
    """A kind that holds only from its own clause on, as a negation does: "send it, and do not ask" still says send."""


def _starts_with_words(clause: Together) -> Together:
    for condition in clause["any"]:
        if not set(condition.strip().partition(" ")[0].split("|")) <= clause["words"].keys():
            raise ValueError(f"{condition!r} must start with a kind from `words`")
    return clause


Example = Annotated[dict[Text, str], BeforeValidator(lambda it: {"SKILL.md": it} if isinstance(it, str) else it)]
"""A skill's instructions, or its files by path."""
_Examples = Annotated[list[Example], one_or_many, Field(min_length=1)]
Examples = TypedDict("Examples", {"hit": _Examples, "pass": _Examples})
closed(Examples)


@closed
class SkillRule(RuleBase):
    does: NotRequired[Annotated[list[Behaviour], one_or_many]]
    text: NotRequired[Annotated[list[TextClause], one_or_many]]
    says: NotRequired[Annotated[list[Wording], one_or_many]]
    prompts: NotRequired[Annotated[list[Adoption], one_or_many]]
    adds_up: NotRequired[Sum]
    together: NotRequired[Annotated[Together, AfterValidator(_starts_with_words)]]
    built_in: NotRequired[bool]
    """The scanner raises it by name."""
    examples: Examples


def _looks_for_something(rule: SkillRule) -> SkillRule:
    if not rule.keys() & {"does", "text", "says", "prompts", "adds_up", "together", "built_in"}:
        raise ValueError("a skill rule needs `does`, `text`, `says`, `prompts`, `adds_up` or `together`")
    for clause in rule.get("does", ()):
        if not clause.keys() & {"effect", "command", "call", "rule"}:
            raise ValueError("`does` needs `effect`, `command`, `call` or `rule`")
    return rule


class Sections(TypedDict, total=False):
    skill_signs: list[_Pattern]
    """Code in instructions is analysed if one of these is in it. They run in one pass and ignore case."""
    skills: list[Annotated[SkillRule, AfterValidator(_looks_for_something)]]
    skill_terms: Annotated[list[dict[Text, Annotated[Text, checked(phrases.terms)]]], one_or_many]
    """Concepts that only skill rules know, and the scanner's lists of hosts and words. Those of one name add up."""
