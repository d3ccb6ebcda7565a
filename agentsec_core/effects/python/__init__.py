"""Reads Python, by interpreting its syntax tree over values that may be partly unknown."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects.python.interpreter import Python
from agentsec_core.effects.value import Value

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis


def interpret(analysis: Analysis, code: Value, argv: Sequence[Value], stdin: Value) -> Value:
    """Report the effects of a program; returns what it prints."""
    return Python(analysis, argv, stdin).run_program(code)
