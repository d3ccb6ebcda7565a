"""Reads SQL, and the commands that database clients accept among it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects.sql.lexer import dialects_for
from agentsec_core.effects.sql.statements import Batch
from agentsec_core.effects.value import Value

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

_OPENING = re.compile(
    r"[\s;]*+(?:--\s|(?:begin|commit|rollback);|start\s+transaction|/\*|(?:select|with|insert|update|begin|grant|revoke|exec|copy|set|use)\s|do\s+\$|exec\(|delete\s+from\b"
    r"|truncate\s+[^\s-]|(?:drop|alter|create)\s)",
    re.IGNORECASE,
)


def interpret(analysis: Analysis, code: Value, argv: Sequence[Value], stdin: Value) -> Value:
    """Report the effects of statements. `argv[0]` may name the dialect or client, and the rest the database."""
    database = tuple(word.text for word in argv[1:])
    hint = next((word.text for word in argv[:2] if word.text.isidentifier()), "")  # A script's path comes first.
    outputs = [Batch(analysis, dialect, database, code).run() for dialect in dialects_for(hint, code.text)]
    return outputs[0]


def resembles(text: str) -> bool:
    """Whether a string given to a method such as `query` or `run` is SQL."""
    return bool(_OPENING.match(text))
