"""The shape of a pack's files (format 1).

The validated data is what gets cached and used, so other modules import these types for checking only.
"""

from collections.abc import Callable
from typing import Annotated, Literal, NotRequired

import regex
from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, with_config
from typing_extensions import TypedDict

from agentsec_core.rulepack.patterns import Arguments, Command, SetTest
from agentsec_core.rulepack.vocabulary import Kind, Label

_closed = with_config(ConfigDict(extra="forbid"))


def _checked(check: Callable[[str], object]) -> AfterValidator:
    def validate(text: str) -> str:
        check(text)
        return text

    return AfterValidator(validate)


def _shaped(pattern: str, expected: str) -> AfterValidator:
    def check(text: str) -> None:
        if not regex.fullmatch(pattern, text):
            raise ValueError(f"expected {expected}")

    return _checked(check)


def _compiles(pattern: str) -> None:
    try:
        regex.compile(pattern)
    except regex.error as error:
        raise ValueError(f"not a regular expression: {error}") from None


def _known_labels(text: str) -> None:
    if unknown := SetTest(text).names - set(Label):
        raise ValueError(f"unknown label {min(unknown)!r}; the labels are {', '.join(Label)}")


_one_or_many = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
_any_case = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)

Text = Annotated[str, Field(min_length=1)]
Texts = Annotated[list[Text], _one_or_many]
Name = Annotated[str, _shaped(r"[A-Za-z0-9]+([_.-][A-Za-z0-9]+)*", "letters and digits joined by hyphens")]
Condition = Annotated[Text, _checked(Arguments)]
Commands = Annotated[list[Annotated[str, _checked(Command)]], _one_or_many, Field(min_length=1)]
SeverityName = Annotated[Literal["warn", "deny"], _any_case]
Selector = Annotated[
    str,
    _shaped(
        r"\s*((operands|arguments|last|stdin|self|data|\d+(\.\.)?|\.\.last|-\S+|=\S*)(\s+|$))+",
        "selectors such as `operands`, `2..`, `last`, `--output` or `=literal`",
    ),
]


@_closed
class Manifest(TypedDict):
    """`pack.yaml`."""

    format: Annotated[str, _shaped("1", "format 1; a later format needs a later agent-sec")]
    name: Annotated[str, _shaped(r"[a-z0-9]+(-[a-z0-9]+)*", "lower-case words joined by hyphens")]
    version: Annotated[str, _shaped(r"(0|[1-9]\d*)(\.(0|[1-9]\d*))*", "a version such as 1.4.0")]
    description: NotRequired[str]


@_closed
class Message(TypedDict):
    en: Text
    zh: Text


@_closed
class Clause(TypedDict, total=False):
    """One way for a rule to match an effect. Every key given must hold."""

    effect: Annotated[list[Annotated[Kind, _any_case]], _one_or_many]
    command: Commands
    call: Commands
    place: Text
    tags: Text
    data: Annotated[Text, _checked(_known_labels)]
    target: Text
    content: Annotated[Text, _checked(_compiles)]
    language: Text
    severity: SeverityName


def _selective(clause: Clause) -> Clause:
    if not clause.keys() & {"effect", "command", "call"}:
        raise ValueError("a match needs `effect`, `command` or `call`")
    if "command" in clause and "call" in clause:
        raise ValueError("a match takes `command` or `call`, not both")
    return clause


Example = Annotated[
    dict[str, Text],
    BeforeValidator(lambda value: {"bash": value} if isinstance(value, str) else value),
    Field(min_length=1, max_length=1),
]
"""Shell text, or one `language: code` pair."""

_Examples = Annotated[list[Example], _one_or_many, Field(min_length=1)]
Examples = TypedDict("Examples", {"hit": _Examples, "pass": _Examples})
_closed(Examples)


@_closed
class Safer(TypedDict):
    text: Text
    example: NotRequired[Example]


@_closed
class Rule(TypedDict):
    id: Name
    severity: SeverityName
    message: Message
    match: Annotated[list[Annotated[Clause, AfterValidator(_selective)]], _one_or_many, Field(min_length=1)]
    examples: Examples
    safer: NotRequired[
        Annotated[Safer, BeforeValidator(lambda value: {"text": value} if isinstance(value, str) else value)]
    ]
    references: NotRequired[Texts]
    risk_type: NotRequired[Name]
    ids: NotRequired[dict[str, Name]]
    """The id to report when the effect comes from the given language."""
    advisory: NotRequired[bool]
    locked: NotRequired[bool]


@_closed
class Place(TypedDict):
    """A named set of paths. Entries with the same name add up."""

    name: Name
    paths: Annotated[
        list[
            Annotated[
                str,
                _shaped(
                    r"(|~|\.|\*\*|[a-z]+:)(/(\*\*|[^*/]*\*?[^*/]*))*",
                    "a path that starts with /, ~, ./, **/ or c:/ and has at most one * in each part",
                ),
            ]
        ],
        _one_or_many,
    ]
    but: NotRequired[Texts]
    label: NotRequired[Label]
    """What data read from here carries."""
    harmless: NotRequired[bool]
    """A glob counts as being here only if all it could match is."""
    outside_only: NotRequired[bool]
    """Does not apply within the project folder."""
    shared: NotRequired[bool]
    """A folder here is never taken for a project."""


@_closed
class Step(TypedDict):
    """One thing a program does with its arguments."""

    effect: Literal[
        "read", "write", "delete", "permit", "copy", "move", "link", "enter", "fetch", "send",
        "run", "eval", "script", "label", "assign",
    ]  # fmt: skip
    target: NotRequired[Selector]
    default: NotRequired[Selector]
    source: NotRequired[Selector]
    when: NotRequired[Condition]
    tags: NotRequired[str]
    tags_if: NotRequired[dict[str, Condition]]
    language: NotRequired[str]
    label: NotRequired[Label]
    elsewhere: NotRequired[bool]


@_closed
class Program(TypedDict):
    """What the arguments of a program, subcommand, cmdlet or library function mean."""

    names: Annotated[Texts, Field(min_length=1)]
    language: NotRequired[str]
    distinct: NotRequired[bool]
    """The names are different programs that behave alike, not spellings of the first."""
    syntax: NotRequired[Literal["posix", "gnu", "go", "keyvalue", "windows", "powershell", "raw"]]
    values: NotRequired[str]
    attached: NotRequired[str]
    flags: NotRequired[str]
    final: NotRequired[str]
    options_end: NotRequired[int]
    inert: NotRequired[Condition]
    tags: NotRequired[str]
    does: NotRequired[Annotated[list[Step], _one_or_many]]
    reader: NotRequired[Annotated[str, _shaped(r"[a-z]+\.[a-z][a-z0-9_]*", "a reader such as `files.find`")]]
    output: NotRequired[Literal["same", "none"]]


@_closed
class Content(TypedDict, total=False):
    """Any other YAML file of a pack."""

    rules: list[Rule]
    places: list[Place]
    programs: list[Program]
    variables: dict[str, str]
    tools: dict[str, list[str]]
