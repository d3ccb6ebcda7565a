"""What the model layer is told to look for, and which calls it is spared."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from agentsec_core.rulepack.schema.base import Name, Text, Texts, any_case, closed, one_or_many
from agentsec_core.rulepack.schema.sessions import Words

Sign = Literal[
    "read", "walk", "write", "delete", "permit", "fetch", "send", "spend", "account", "query", "code", "unknown",
    "elevated", "elsewhere", "exhaust", "exposed",
]  # fmt: skip


@closed
class Checklist(TypedDict):
    """Its `signs` and `keywords` choose it. One with neither fills a place that is left over."""

    text: Annotated[Text, Field(max_length=600)]
    signs: NotRequired[Annotated[list[Annotated[Sign, any_case]], one_or_many]]
    keywords: NotRequired[Words]


class Sections(TypedDict, total=False):
    checklists: dict[Name, Checklist]
    routine: Texts
    """Tools, and programs with their first words, that a model is not asked about for merely being run."""
