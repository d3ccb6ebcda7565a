"""The syntax tree of a shell script."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from agentsec_core.effects.value import EMPTY, Value


class Text(NamedTuple):
    value: Value
    quoted: bool


class Parameter(NamedTuple):
    """`$name`, or `${<prefix>name[subscript]<operator>operand}`."""

    name: str
    quoted: bool
    prefix: str = ""
    subscript: Word | None = None
    operator: str = ""
    operand: Word = EMPTY


class Substitution(NamedTuple):
    """`$(body)` and backticks (`kind` is `$`), or `<(body)` and `>(body)`."""

    kind: str
    body: Node
    quoted: bool


class Arithmetic(NamedTuple):
    """`$((...))` in a word, or `((...))` as a command."""

    expression: Word


Part: TypeAlias = Text | Parameter | Substitution | Arithmetic
Word: TypeAlias = Value | list[Part]
"""A word that needs no expansion is its value already."""


class Assignment(NamedTuple):
    name: str
    words: list[Word]
    array: bool
    append: bool
    """Also true for `name[i]=`, which keeps the other elements."""


class Redirect:
    """For a here-document, `target` becomes its body once the parser reaches that."""

    __slots__ = ("descriptor", "operator", "target")

    def __init__(self, descriptor: str, operator: str, target: Word) -> None:
        self.descriptor = descriptor
        self.operator = operator
        self.target = target


class Simple(NamedTuple):
    assignments: list[Assignment]
    """Those before the command and, for `declare` and its like, those among its arguments."""
    words: list[Word]
    redirects: list[Redirect]
    start: int
    end: int


class Group(NamedTuple):
    """Commands joined by `;`, `|`, `&&` or `||`, or one that is `(` a subshell, `&` a job or `!` negated."""

    operator: str
    commands: list[Node]


class Redirected(NamedTuple):
    command: Node
    redirects: list[Redirect]
    start: int
    end: int


class If(NamedTuple):
    condition: Node
    then: Node
    otherwise: Node


class While(NamedTuple):
    condition: Node
    body: Node


class For(NamedTuple):
    name: str
    words: list[Word]
    body: Node


class Case(NamedTuple):
    word: Word
    arms: list[tuple[list[Word], Node]]
    falls_through: bool


class Function(NamedTuple):
    name: str
    body: Node


class Coprocess(NamedTuple):
    name: str
    body: Node


Node: TypeAlias = Simple | Group | Redirected | If | While | For | Case | Function | Coprocess | Arithmetic

NOTHING = Group(";", [])
