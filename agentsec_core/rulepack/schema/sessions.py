"""Rules that need a session's history, and the word lists that sessions read by."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import AfterValidator, BeforeValidator, Field
from typing_extensions import TypedDict

from agentsec_core.rulepack.schema.actions import Clause
from agentsec_core.rulepack.schema.base import RuleBase, Text, Texts, any_case, closed, one_or_many

Words = Annotated[list[Text], BeforeValidator(lambda it: it.lower().split() if isinstance(it, str) else it)]


@closed
class Link(TypedDict, total=False):
    """One step of a chain: an action with an effect that fits `match`, or that one of these rules reports."""

    match: Annotated[list[Clause], one_or_many, Field(min_length=1)]
    rule: Texts


def _selective(link: Link) -> Link:
    if not link:
        raise ValueError("a step needs `match` or `rule`")
    return link


@closed
class Turn(TypedDict, total=False):
    """One moment of an example. A bare text is a shell command."""

    user: Text
    stranger: Text
    agent: Text
    tool: Text
    arguments: dict[str, Any]
    result: Any
    answer: Text
    definition: dict[str, Any]
    policy: dict[str, Any]
    files: dict[str, str]


_Turn = Annotated[
    Turn, BeforeValidator(lambda it: {"tool": "bash", "arguments": {"command": it}} if isinstance(it, str) else it)
]
_Stories = Annotated[list[Annotated[list[_Turn], one_or_many, Field(min_length=1)]], Field(min_length=1)]
Stories = TypedDict("Stories", {"hit": _Stories, "pass": _Stories})
closed(Stories)


@closed
class SessionRule(RuleBase):
    """With `steps`, a chain. Without, the record of the built-in check that has this id."""

    steps: NotRequired[Annotated[list[Annotated[Link, AfterValidator(_selective)]], Field(min_length=1)]]
    link: NotRequired[Annotated[Literal["data", "time"], any_case]]
    """What ties each step to the one before: a file that it made (the default), or only that it came soon after."""
    minutes: NotRequired[Annotated[int, Field(gt=0)]]
    agents: NotRequired[Texts]
    examples: Stories


@closed
class Agent(TypedDict, total=False):
    """What holds for one agent alone."""

    trusted_tools: Texts
    trusted_skills: Texts


class Sections(TypedDict, total=False):
    sessions: list[SessionRule]
    words: dict[str, Words]
    agents: dict[str, Agent]
