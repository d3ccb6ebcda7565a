"""Reads Perl, Ruby, PHP, Lua, awk and AppleScript token by token: literals, simple variables and calls."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects.value import Value, derived
from agentsec_core.rulepack.vocabulary import HOLE

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

_AWK_REACHES_OUT = re.compile(r"system|getline|ENVIRON|@")
_ONE_SUBSTITUTION = re.compile(
    r"\s*s([/|#,])(?:(?!\1)[^\\@$(]|\\.|\((?![?*])|\$(?!\{))*+\1(?:(?!\1)[^\\@{\[]|\\.)*+\1[gimsx]*;?\s*"
)


def interpret(analysis: Analysis, code: Value, argv: Sequence[Value], stdin: Value) -> Value:
    """Report the effects of a program in `analysis.language`; returns its output."""
    if _only_filters(analysis.language, code.text):
        return derived([stdin, code])
    from agentsec_core.effects.scripting.evaluator import Evaluator

    return Evaluator(analysis, argv, stdin).run_program(code)


def _only_filters(language: str, text: str) -> bool:
    """The everyday one-liners, told at a glance."""
    if language == "awk":
        printed = text.partition("print")[2]
        return not (_AWK_REACHES_OUT.search(text) or "|" in printed or ">" in printed)
    return language == "perl" and HOLE not in text and bool(_ONE_SUBSTITUTION.fullmatch(text))
