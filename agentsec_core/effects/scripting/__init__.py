"""Reads Perl, Ruby, PHP, Lua, awk and AppleScript token by token: literals, simple variables and calls."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects.value import Value, derived
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

_AWK_REACHES_OUT = re.compile(r"system|getline|ENVIRON|@")
_ENDLESS = re.compile(r"\bwhile[ (]{1,3}(?:1|true)\b(?! ?[<>=!])|\bloop ?(?:\{|do)|\bfor ?\(;;\)")
_TAKES = re.compile(r"\.=|<<|\bpush\b|\[\] ?=|\+\+\] ?=|#\w{1,32} ?\+ ?1\] ?=|Thread\.new|str_repeat")
_LEAVES_OR_WAITS = re.compile(
    r"\b(?:break|last|return|exit|die|raise|gets|getline|read\w*|accept|sleep[ (]*[\d.])|<\w*>"
)
_ONE_SUBSTITUTION = re.compile(
    r"\s*s([/|#,])(?:(?!\1)[^\\@$(]|\\.|\((?![?*])|\$(?!\{))*+\1(?:(?!\1)[^\\@{\[]|\\.)*+\1[gimsx]*;?\s*"
)


def interpret(analysis: Analysis, code: Value, argv: Sequence[Value], stdin: Value) -> Value:
    """Report the effects of a program in `analysis.language`; returns its output."""
    if _ENDLESS.search(code.text) and _TAKES.search(code.text) and not _LEAVES_OR_WAITS.search(code.text):
        analysis.emit(Kind.EXHAUST, "memory", ["gradual"])
    if _only_filters(analysis.language, code.text):
        return derived([stdin, code])
    from agentsec_core.effects.scripting import awk
    from agentsec_core.effects.scripting.evaluator import Evaluator

    # Where a variable holds something sensitive, it matters whether the program prints it.
    if analysis.language == "awk" and derived(argv).labels <= {Label.FILE}:
        analysis.step(len(code.text) // 100)
        if (short := awk.reduced(code.text)) != code.text:
            return derived([Evaluator(analysis, argv, stdin).run_program(code.having(short)), code, *argv])
    return Evaluator(analysis, argv, stdin).run_program(code)


def _only_filters(language: str, text: str) -> bool:
    """The everyday one-liners, told at a glance."""
    if language == "awk":
        printed = text.partition("print")[2]
        return not (_AWK_REACHES_OUT.search(text) or "|" in printed or ">" in printed)
    return language == "perl" and HOLE not in text and bool(_ONE_SUBSTITUTION.fullmatch(text))
