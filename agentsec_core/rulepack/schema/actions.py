"""Rules on effects, and what the analysis knows of places and programs."""

from typing import Annotated, Literal, NotRequired

from pydantic import AfterValidator, Field
from typing_extensions import TypedDict

from agentsec_core.rulepack.patterns import Arguments, Command, SetTest
from agentsec_core.rulepack.schema.base import (
    Example,
    Name,
    RuleBase,
    SeverityName,
    Text,
    Texts,
    any_case,
    checked,
    closed,
    compiles,
    one_or_many,
    shaped,
)
from agentsec_core.rulepack.vocabulary import Kind, Label, Location


def _known_labels(text: str) -> None:
    if unknown := SetTest(text).names - set(Label):
        raise ValueError(f"unknown label {min(unknown)!r}; the labels are {', '.join(Label)}")


def _not_built_in(name: str) -> None:
    if name in set(Location):
        raise ValueError(f"the place {name!r} is worked out from the action's folder; choose another name")


Condition = Annotated[Text, checked(Arguments)]
Commands = Annotated[list[Annotated[str, checked(Command)]], one_or_many, Field(min_length=1)]
Selector = Annotated[
    str,
    shaped(
        r"\s*((operands|arguments|last|stdin|self|data|\d+(\.\.)?|\.\.last|-\S+|=\S*)(\s+|$))+",
        "selectors such as `operands`, `2..`, `last`, `--output` or `=literal`",
    ),
]


@closed
class Clause(TypedDict, total=False):
    """One way for a rule to match an effect. Every key given must hold."""

    effect: Annotated[list[Annotated[Kind, any_case]], one_or_many]
    command: Commands
    call: Commands
    place: Text
    tags: Text
    data: Annotated[Text, checked(_known_labels)]
    target: Text
    content: Annotated[Text, checked(compiles)]
    language: Text
    severity: SeverityName


def _selective(clause: Clause) -> Clause:
    if not clause.keys() & {"effect", "command", "call"}:
        raise ValueError("a match needs `effect`, `command` or `call`")
    if "command" in clause and "call" in clause:
        raise ValueError("a match takes `command` or `call`, not both")
    return clause


_Examples = Annotated[list[Example], one_or_many, Field(min_length=1)]
Examples = TypedDict("Examples", {"hit": _Examples, "pass": _Examples})
closed(Examples)


@closed
class Rule(RuleBase):
    match: Annotated[list[Annotated[Clause, AfterValidator(_selective)]], one_or_many, Field(min_length=1)]
    examples: Examples


@closed
class Place(TypedDict):
    """A named set of paths. Entries with the same name add up."""

    name: Annotated[Name, checked(_not_built_in)]
    paths: Annotated[
        list[
            Annotated[
                str,
                shaped(
                    r"(|~|\.|\*\*|[a-z]+:)(/(\*\*|[^*/]*\*?[^*/]*))*",
                    "a path that starts with /, ~, ./, **/ or c:/ and has at most one * in each part",
                ),
            ]
        ],
        one_or_many,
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


@closed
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


@closed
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
    does: NotRequired[Annotated[list[Step], one_or_many]]
    reader: NotRequired[Annotated[str, shaped(r"[a-z]+\.[a-z][a-z0-9_]*", "a reader such as `files.find`")]]
    output: NotRequired[Literal["same", "none"]]


Role = Literal[
    "shell", "input", "bash", "powershell", "cmd", "python", "javascript", "sql", "read", "search", "list", "write",
    "edit", "patch", "delete", "move", "copy", "upload", "fetch", "other",
]  # fmt: skip


class Sections(TypedDict, total=False):
    rules: list[Rule]
    places: list[Place]
    programs: list[Program]
    variables: dict[str, str]
    tools: dict[Role, Texts]
