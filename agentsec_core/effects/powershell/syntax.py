"""The tree of a PowerShell script. Names of variables, types and operators are in lower case."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from agentsec_core.effects.value import Value


class Text(NamedTuple):
    """A string or word with variables and `$(...)` in it."""

    parts: list[Node]


class Number(NamedTuple):
    value: int


class Variable(NamedTuple):
    name: str


class Statements(NamedTuple):
    """Statements in a row, or the elements of an array: either way, the output of each in turn."""

    items: list[Node]


class Hash(NamedTuple):
    pairs: list[tuple[Node, Node]]


class Block(NamedTuple):
    """`{ ... }` as a value, or a whole script."""

    parameters: list[tuple[str, Node | None]]
    body: Statements
    source: str


class TypeName(NamedTuple):
    name: str


class Unary(NamedTuple):
    """A cast is the operator `[type]`."""

    operator: str
    operand: Node


class Operations(NamedTuple):
    """Binary operators, applied from left to right."""

    first: Node
    rest: list[tuple[str, Node]]


class Member(NamedTuple):
    """A property, or with `arguments`, a method call."""

    target: Node
    name: Node
    arguments: list[Node] | None = None


class Index(NamedTuple):
    target: Node
    position: Node


class Assignment(NamedTuple):
    target: Node
    operator: str
    value: Node


class Parameter(NamedTuple):
    """An unquoted `-Name` or `-Name:value`."""

    name: str
    value: Node | None


class Splat(NamedTuple):
    name: str


class Command(NamedTuple):
    head: Node
    arguments: list[Node | Parameter | Splat]
    dotted: bool
    """Whether it follows the `.` operator, and so shares its caller's variables."""
    start: int
    end: int


class Redirected(NamedTuple):
    stage: Node
    operator: str
    path: Node


class Pipeline(NamedTuple):
    stages: list[Node]
    start: int
    end: int


class Choice(NamedTuple):
    """Exactly one of the branches runs."""

    branches: list[Node]


class Loop(NamedTuple):
    condition: Node
    body: Node


class ForEach(NamedTuple):
    variable: str
    items: Node
    body: Node


class Leave(NamedTuple):
    """`return`, `throw`, `exit`, `break` or `continue`."""

    keyword: str


class Try(NamedTuple):
    body: Node


class Function(NamedTuple):
    name: str
    block: Block


Node: TypeAlias = (
    Value | Text | Number | Variable | Statements | Hash | Block | TypeName | Unary | Operations | Member | Index
    | Assignment | Command | Redirected | Pipeline | Choice | Loop | ForEach | Leave | Try | Function
)  # fmt: skip

NOTHING = Statements([])
