"""Reads PowerShell, and the cmd and POSIX lines that agents hand to a PowerShell tool."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects.powershell.binding import CMDLET
from agentsec_core.effects.powershell.interpreter import Session
from agentsec_core.effects.powershell.parser import parse
from agentsec_core.effects.value import EMPTY, Value, join

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

_NOT_CODE = re.compile(r"""<#.*?(?:#>|\Z)|(?<!\S)#[^\n]*+|@'.*?(?:\n'@|\Z)|'[^']*+'|"[^"]*+\"""", re.S)
_ONLY_POWERSHELL = re.compile(rf"\$env:|\$\w++\s*=|\$_|\]::|(?:^|[;|({{=])[ \t]*+{CMDLET.pattern}", re.I | re.M)
_CMD = re.compile(
    r"\^|%[\w()]++(?::[^%\n]*+)?%|%0|(?:^|[&|(])[ \t]*+(?:@echo|for\s++[/%]"
    r"|if\s++(?:not\s++)?(?:exist|defined|errorlevel|/i|==)"
    r"|set\s++(?:/|\w*+=|$)|set\s*+(?:$|[|>&])|call\s|goto\s|rem\s|::|[a-z]:\s*+(?:&|$)|(?:rd|rmdir|del|erase)[/,;=])",
    re.I | re.M,
)
_PERCENT_VARIABLE = re.compile(r"%[A-Za-z_][\w()]++%")
_POSIX = re.compile(
    r";\s*(?:do|then)\s|^[ \t]*+(?:do|then|fi|done)\b|<<|<\(|>&\s*/|\(\)\s*\{|\$'|\beval\s|`[^`\n]+`|\w=", re.M
)


def interpret(analysis: Analysis, code: Value, argv: Sequence[Value], stdin: Value) -> Value:
    """Report the effects of a script; returns its output."""
    tree, well_formed = parse(code.text, analysis.step)
    other = None if code.path or analysis.wrappers else _other_language(code.text, well_formed)
    output = analysis.evaluate(other, code, argv, stdin) if other else EMPTY
    if not well_formed:
        if other:
            return output  # PowerShell would refuse all of it.
        analysis.gaps["the PowerShell text has a syntax error, so it was read leniently"] = None
    session = Session(analysis, argv[0] if argv else None)
    return join([output, session.run_program(tree, code, argv, stdin)])


def _other_language(text: str, well_formed: bool) -> str | None:
    """The shell that the text was written for, if it shows signs of one and none of PowerShell."""
    bare = _NOT_CODE.sub("_", text)
    language = None
    if _CMD.search(bare) or ("'" not in text and _PERCENT_VARIABLE.search(text)):
        language = "cmd"
    elif not well_formed and _POSIX.search(bare):
        language = "bash"
    return None if language is None or _ONLY_POWERSHELL.search(bare) else language
