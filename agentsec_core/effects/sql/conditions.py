"""Tells whether a WHERE clause leaves any row out. This is the part that needs sqlglot, which is slow to import."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from agentsec_core.effects.sql.lexer import Token
from agentsec_core.effects.value import LimitError
from agentsec_core.limits import MAX_WORDS
from agentsec_core.rulepack.vocabulary import HOLE

if TYPE_CHECKING:
    from sqlglot.expressions import Expr

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "eq": operator.eq,
    "nullsafeeq": operator.eq,
    "neq": operator.ne,
    "gt": operator.gt,
    "gte": operator.ge,
    "lt": operator.lt,
    "lte": operator.le,
}
_UNKNOWN = "unknown_"


def selects_all(condition: Sequence[Token]) -> bool:
    """Whether a condition holds for every row, or may since it is not known."""
    if _is_one_key(condition):
        return False
    from sqlglot import Dialect, exp
    from sqlglot.errors import SqlglotError

    condition = _without_long_lists(condition)
    if len(condition) > MAX_WORDS:
        raise LimitError(f"an SQL condition has more than {MAX_WORDS} tokens")
    text = " ".join(map(_spelling, condition)).replace("% s", "?")
    dialect = Dialect()
    try:
        # Parsing into a condition raises where parsing a statement would log a warning.
        tree = dialect.parse_into(exp.Condition, text)[0]
    except (SqlglotError, ValueError, TypeError, AttributeError, IndexError):
        # Syntax of one database only. Without OR, a condition that elaborate is taken to select something.
        return any(token.key == "or" for token in condition) and _any_branch(condition)
    return tree is None or _truth(tree) is True


def _is_one_key(condition: Sequence[Token]) -> bool:
    """`id = 7`, by far the commonest case."""
    if len(condition) != 3 or condition[1].key != "=" or not condition[0].key.isidentifier():
        return False
    value = condition[2]
    return condition[0].key != "true" and (value.kind == "string" or value.key.isdigit() or value.key in ("?", HOLE))


def _without_long_lists(condition: Sequence[Token]) -> list[Token]:
    """Keep two items of each run of literals, so that `IN (1, 2, ...)` is short however long it was."""
    kept: list[Token] = []
    for token in condition:
        kept.append(token)
        tail = kept[-5:]
        if [it.key for it in tail[1::2]] == [",", ","] and len(tail) == 5 and all(map(_is_literal, tail[::2])):
            del kept[-2:]
    return kept


def _is_literal(token: Token) -> bool:
    return token.kind == "string" or token.key.isdigit()


def _any_branch(condition: Sequence[Token]) -> bool:
    branches: list[list[Token]] = [[]]
    for token in condition:
        if token.key == "or":
            branches.append([])
        else:
            branches[-1].append(token)
    return any(map(selects_all, filter(None, branches)))


def _spelling(token: Token) -> str:
    """The token in the plain SQL that every dialect shares. No two unknown stretches are equal."""
    if HOLE in token.text:
        return f"{_UNKNOWN}{token.start}"
    quote = {"string": "'", "name": '"'}.get(token.kind)
    return quote + token.text.replace(quote, quote * 2) + quote if quote else token.key


def _truth(node: Expr) -> bool | None:
    """True or False if that is so for every row, apart from NULLs."""
    node = node.unnest()
    if node.key in ("and", "or"):
        parts = [part.unnest() for part in node.flatten()]
        truths = {_truth(part) for part in parts}
        decisive = node.key == "or"
        if decisive in truths or any(part.key == "not" and part.this.unnest() in parts for part in parts):
            return decisive
        return None if None in truths else not decisive
    if node.key == "not":
        truth = _truth(node.this)
        return None if truth is None else not truth
    if node.key == "column":
        return True if node.name.startswith(_UNKNOWN) else None
    if node.key in ("like", "ilike") and set(node.expression.name) == {"%"}:
        return not node.args.get("negate")
    if node.key in _COMPARISONS:
        return _compared(node)
    if node.key == "is" and node.expression.key == "null" and node.this.name == "id":
        return bool(node.args.get("negate"))
    if (constant := _constant(node)) is not None:
        return bool(constant)
    return None if any(part.key in ("column", "placeholder", "parameter") for part in node.walk()) else True


def _compared(node: Expr) -> bool | None:
    compare = _COMPARISONS[node.key]
    left, right = node.this.unnest(), node.expression.unnest()
    first, second = _constant(left), _constant(right)
    if left == right and left.key != "placeholder":
        return compare(0, 0)
    if first is not None and second is not None:
        return compare(first, second) if type(first) is type(second) else True
    # The usual way around MySQL's safe-updates mode.
    if left.key == "column" and left.name == "id" and isinstance(second, float) and second <= 0:
        return True if node.key in ("gt", "gte", "neq") else None
    return None if any(part.key in ("column", "placeholder", "parameter") for part in node.walk()) else True


def _constant(node: Expr) -> float | str | None:
    if node.key == "boolean":
        return float(node.this)
    if node.is_string:
        return str(node.name)
    try:
        return float(node.to_py()) if node.is_number else None
    except (ArithmeticError, ValueError):
        return None
