"""Reads cmd's command lines and batch files."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects.cmd.interpreter import Batch
from agentsec_core.effects.value import Value

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis


def interpret(analysis: Analysis, code: Value, argv: Sequence[Value], stdin: Value) -> Value:
    """Report the effects of a command line or batch file; returns its output."""
    return Batch(analysis, argv).run_program(code, stdin)
