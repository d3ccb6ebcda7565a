"""A database that is a file is written to by the statements that change it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from agentsec_core.effects.sql.lexer import dialects_for, tokens
from agentsec_core.effects.value import Value, derived
from agentsec_core.rulepack.vocabulary import HOLE

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

_CHANGES = frozenset(["insert", "update", "delete", "drop", "alter", "create", "truncate"])
_OPENING_CHANGES = frozenset(["replace", "vacuum", "reindex", HOLE])
_CLIENT_CHANGES = (".import", ".restore", ".read")


def record_changes(analysis: Analysis, database: Value, statements: Iterable[Value]) -> None:
    """Report a write to the database, and to those that the statements open, unless they only read."""
    files, changes = [database], []
    for code in statements:
        before = first = ";"
        for token in tokens(code.text, dialects_for("sqlite", code.text)[0], analysis.step):
            first = token.key if before == ";" else first
            if token.kind == "client" and token.text.startswith(".open"):
                files.append(Value(token.text.split()[-1].strip("'\"")))
            elif first == "attach" and before in ("attach", "database") and token.kind in ("string", "name"):
                files.append(Value(token.text))
            elif (
                (token.kind == "client" and token.text.startswith(_CLIENT_CHANGES))
                or (token.kind == "word" and token.key in _CHANGES)
                or first in _OPENING_CHANGES
                or (first, token.key) == ("pragma", "=")
            ):
                changes.append(code)
            before = ";" if token.kind == "client" else token.key
    for file in files if changes else ():
        name = file.text.removeprefix("file:").partition("?")[0]
        if name not in ("", ":memory:") and "mode=ro" not in file.text:
            analysis.files.change(file.having(name), derived(changes), ["database"])
