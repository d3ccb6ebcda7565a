"""Which module reads which language. Each is imported when first needed."""

from __future__ import annotations

import functools
import importlib
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects.value import Value

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

Interpreter = Callable[["Analysis", Value, Sequence[Value], Value], Value]
"""Takes the analysis, the code, its `argv` (name first) and its standard input; returns its output."""

_MODULES = {
    "bash": "shell",
    "powershell": "powershell",
    "cmd": "cmd",
    "python": "python",
    "javascript": "javascript",
    "sql": "sql",
    # No parser for these: their calls and string literals are picked out token by token.
    "perl": "scripting",
    "ruby": "scripting",
    "php": "scripting",
    "lua": "scripting",
    "awk": "scripting",
    "applescript": "scripting",
}
LANGUAGES = tuple(_MODULES)

_OTHER_NAMES = {
    "bash": "sh zsh ksh dash ash shell command",
    "powershell": "pwsh ps1 psm1",
    "cmd": "bat batch",
    "python": "py pyw pypy",
    "javascript": "js mjs cjs node nodejs bun deno",
    "perl": "pl",
    "ruby": "rb",
}
_NAMES = {name: name for name in _MODULES} | {
    name: language for language, names in _OTHER_NAMES.items() for name in names.split()
}


def language_named(name: str) -> str | None:
    """The language that a name, an interpreter or a file ending stands for."""
    name = name.strip().lower()
    return _NAMES.get(name) or _NAMES.get(name.rstrip("0123456789."))


def language_of(path: str, text: str) -> str | None:
    """The language of a script, by its `#!` line or else its file ending."""
    if text.startswith("#!"):
        words = re.split(r"[\s/]+", text[:200].partition("\n")[0])
        return next(filter(None, map(language_named, words)), None)
    name = path.replace("\\", "/").rpartition("/")[2]
    return language_named(name.rpartition(".")[2]) if "." in name else None


@functools.cache
def interpreter(language: str) -> Interpreter:
    found: Interpreter = importlib.import_module(f"agentsec_core.effects.{_MODULES[language]}").interpret
    return found
