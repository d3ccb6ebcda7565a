"""Reads JavaScript for Node, Deno, Bun and mongosh, and TypeScript once its types are blanked out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects.javascript.interpreter import Interpreter
from agentsec_core.effects.value import Value

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis


def interpret(analysis: Analysis, code: Value, argv: Sequence[Value], stdin: Value) -> Value:
    """Report the effects of a program; returns its output. If `argv[0]` is `-p`, that includes its last value."""
    return Interpreter(analysis, argv, stdin).run_program(code)
