"""Lets a condition narrow what a search found, as the tests of `find` do.

A walk of a folder yields `folder/*`. Under `if name.endswith(".pyc")` that becomes `folder/match…/*.pyc`, so that
deleting it is not taken for emptying the folder.
"""

from __future__ import annotations

import ast
import re
from typing import TYPE_CHECKING

from agentsec_core.effects.python.objects import Obj, either, options_of, text_of
from agentsec_core.effects.value import Value
from agentsec_core.rulepack.vocabulary import HOLE, Label

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python

SOME_MATCH = "match" + HOLE
"""The name of a file that passed a test other than one of its name."""

_ANY_FILE = frozenset(["isfile", "isdir", "islink", "exists", "is_file", "is_dir", "is_symlink", "access", "lexists"])
_SECRET = re.compile(r"key|secret|token|passw|credential", re.IGNORECASE)


def narrow(py: Python, test: ast.expr, holds: bool) -> None:
    """Rebind the search results in this scope to those for which the test comes out this way."""
    py.analysis.step()
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        narrow(py, test.operand, not holds)
    elif isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) == holds:
        for part in test.values:
            narrow(py, part, holds)
    elif _selects(test, holds):
        _rebind(py, list(ast.walk(test)))


def _selects(test: ast.expr, holds: bool) -> bool:
    """Whether the outcome picks some names out, as opposed to leaving a few aside."""
    if isinstance(test, ast.BoolOp):
        return all(_selects(part, holds) for part in test.values)
    if isinstance(test, ast.UnaryOp):
        return _selects(test.operand, not holds)
    if isinstance(test, ast.Compare):
        ordering = isinstance(test.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE)
        return ordering or isinstance(test.ops[0], ast.NotEq | ast.NotIn) != holds
    if isinstance(test, ast.Call):
        name = getattr(test.func, "attr", None) or getattr(test.func, "id", "")
        return name not in _ANY_FILE and holds != (name in ("listdir", "iterdir"))
    return False


def _rebind(py: Python, nodes: list[ast.AST]) -> None:
    scope = py.scope
    used = [py.evaluate(node) for node in nodes if isinstance(node, ast.Name)]
    labels = {label for obj in used for label in text_of(obj).labels}
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    if Label.ENVIRONMENT in labels and not any(map(_SECRET.search, texts)):
        for name, obj in list(scope.variables.items()):
            if isinstance(obj, Value) and Label.ENVIRONMENT in obj.labels and obj.path:
                scope.assign(name, obj._replace(labels=obj.labels - {Label.TOKEN}))
    if Label.FOUND not in labels:
        return
    texts += [word for obj in used if not (it := text_of(obj)).labels and it.known for word in it.text.split()]
    words = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    shape = "*{}" if words & {"endswith", "suffix", "splitext"} else "{}*" if "startswith" in words else "{}"
    patterns = [shape.format(text.rpartition("/")[2]) for text in texts if text.strip("*./")] or [SOME_MATCH]
    for name, obj in list(scope.variables.items()):
        if any(map(_is_open, options_of(obj))):
            scope.assign(name, either([_narrowed(it, pattern) for it in options_of(obj) for pattern in patterns]))


def _is_open(obj: Obj) -> bool:
    """Whether this is a search result that no test has narrowed yet."""
    return isinstance(obj, Value) and Label.FOUND in obj.labels and obj.text != HOLE and SOME_MATCH not in obj.text


def _narrowed(obj: Obj, pattern: str) -> Obj:
    if not (isinstance(obj, Value) and _is_open(obj)):
        return obj
    folder, slash, last = obj.text.rpartition("/")
    if "*" not in last:  # A folder that a walk went through.
        return obj.having(f"{obj.text}/{SOME_MATCH}/{pattern}")
    return obj.having(f"{folder}{slash}{SOME_MATCH}/{pattern}")
