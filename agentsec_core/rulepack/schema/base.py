"""What every kind of rule shares."""

from collections.abc import Callable
from typing import Annotated, Literal, NotRequired

import regex
from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, with_config
from typing_extensions import TypedDict

closed = with_config(ConfigDict(extra="forbid"))


def checked(check: Callable[[str], object]) -> AfterValidator:
    def validate(text: str) -> str:
        check(text)
        return text

    return AfterValidator(validate)


def shaped(pattern: str, expected: str) -> AfterValidator:
    def check(text: str) -> None:
        if not regex.fullmatch(pattern, text):
            raise ValueError(f"expected {expected}")

    return checked(check)


def compiles(pattern: str) -> None:
    try:
        regex.compile(pattern)
    except regex.error as error:
        raise ValueError(f"not a regular expression: {error}") from None


one_or_many = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
any_case = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)

Text = Annotated[str, Field(min_length=1)]
Texts = Annotated[list[Text], one_or_many]
Name = Annotated[str, shaped(r"[A-Za-z0-9]+([_.-][A-Za-z0-9]+)*", "letters and digits joined by hyphens")]
SeverityName = Annotated[Literal["warn", "deny"], any_case]


@closed
class Message(TypedDict):
    en: Text
    zh: Text


Example = Annotated[
    dict[str, Text],
    BeforeValidator(lambda value: {"bash": value} if isinstance(value, str) else value),
    Field(min_length=1, max_length=1),
]
"""Shell text, or one `language: code` pair."""


@closed
class Safer(TypedDict):
    text: Text
    example: NotRequired[Example]


class RuleBase(TypedDict):
    id: Name
    severity: SeverityName
    message: Message
    safer: NotRequired[
        Annotated[Safer, BeforeValidator(lambda value: {"text": value} if isinstance(value, str) else value)]
    ]
    references: NotRequired[Texts]
    risk_type: NotRequired[Name]
    ids: NotRequired[dict[str, Name]]
    """The id to report when the effect comes from the given language."""
    advisory: NotRequired[bool]
    locked: NotRequired[bool]


_Texts = Annotated[Texts, Field(min_length=1)]
TextExamples = TypedDict("TextExamples", {"hit": _Texts, "pass": _Texts})
closed(TextExamples)
