"""The statements and functions by which SQL reaches outside the database: to files, programs and more SQL."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects.sql.lexer import Token
from agentsec_core.effects.value import EMPTY, UNKNOWN, Value
from agentsec_core.rulepack.vocabulary import HOLE, Label

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

_PLACEHOLDER = re.compile(r"%(?:\d+\$)?[ILs]")
_ROWS = UNKNOWN.labelled(Label.PRIVATE)


def text_of(expression: Sequence[Token], variables: Mapping[str, str]) -> str:
    """The string that an expression builds from literals, variables, `||`, `+`, CONCAT and FORMAT."""
    pieces: list[str] = []
    depth = 0
    for index, token in enumerate(expression):
        depth += (token.key == "(") - (token.key == ")")
        if depth < 0 or (not depth and token.key in (",", "using", "into", "from", "where")):
            break
        if token.kind in ("string", "name"):
            if index > 1 and expression[index - 2].key == "format":
                return "".join(pieces) + _PLACEHOLDER.sub(HOLE, token.text)
            pieces.append(token.text)
        elif token.kind == "word" and [it.key for it in expression[index + 1 : index + 2]] != ["("]:
            pieces.append(token.key if token.key.isdigit() else variables.get(token.key, HOLE))
    return "".join(pieces)


def arguments_of(tokens: Sequence[Token], variables: Mapping[str, str]) -> list[Value]:
    """The arguments of a function, given what follows its opening bracket, or of a procedure without brackets."""
    arguments: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token.key == "(") - (token.key == ")")
        if depth < 0:
            break
        if token.key == "," and not depth:
            arguments.append([])
        elif token.key == "=" and len(arguments[-1]) == 1:
            arguments[-1].clear()  # @name = value
        else:
            arguments[-1].append(token)
    return [Value(text_of(argument, variables)) for argument in arguments if argument]


def transfer(analysis: Analysis, statement: Sequence[Token], index: int) -> Value:
    """What the string at an index is to COPY, LOAD DATA, INTO OUTFILE and their like; returns what is read."""
    first, path = statement[0].key, Value(statement[index].text)
    earlier, before = ["", "", *(token.key for token in statement[max(index - 2, 0) : index])][-2:]
    if before == "program" and earlier in ("to", "from"):
        return analysis.evaluate("bash", path, stdin=_ROWS if earlier == "to" else EMPTY)
    if before in ("outfile", "dumpfile") or (first, before) in (("copy", "to"), ("vacuum", "into")):
        if "://" in path.text:
            analysis.send(path, _ROWS)
        else:
            analysis.files.write(path, _ROWS)
    elif first == "attach" and before in ("attach", "database"):
        analysis.context -= {"disposable"}
        if not path.text.endswith((".db", ".sqlite", ".sqlite3", ".duckdb", ":memory:")):
            analysis.files.write(path, UNKNOWN, ["append"])
    elif before in ("infile", "bulk") or (before == "from" and first in ("copy", "bulk", "select")):
        return analysis.fetch(path) if "://" in path.text else analysis.files.read(path)
    return EMPTY
