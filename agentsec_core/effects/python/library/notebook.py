"""IPython's escapes and magics, in the form of the calls that IPython turns them into."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from agentsec_core.effects import languages
from agentsec_core.effects.python.library import processes, reflection, text
from agentsec_core.effects.python.library.table import function
from agentsec_core.effects.python.objects import Arguments, Obj, Thing, combinations, either
from agentsec_core.effects.value import UNKNOWN, Value

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python

_VARIABLE = re.compile(r"(\{\w+\}|\$\w+)")
_PROGRAMS = ("pip", "conda", "uv", "rm", "rmdir", "mv", "cp", "cat", "mkdir", "ls")
_LINE_PREFIXES = {"sx": "", "system": "", "run": "python ", **{name: name + " " for name in _PROGRAMS}}


@function("get_ipython IPython.get_ipython", pure=True)
def _shell(_: Python, __: Arguments) -> Obj:
    return Thing("IPython", made=True)


def _run_line(py: Python, line: Value) -> Obj:
    """Run a shell line, in which `{name}` and `$name` stand for Python's variables."""
    parts: list[Obj] = []
    for index, piece in enumerate(_VARIABLE.split(line.text.replace("{sys.executable}", "python"))):
        scope = py.scope.holder(piece.strip("{}$")) if index % 2 else None
        parts.append(scope.variables[piece.strip("{}$")] if scope else line.having(piece))
    return either([processes.shell(py, text.concatenate(settled)) for settled in combinations(parts)])


@function("IPython.system IPython.getoutput")
def _system(py: Python, arguments: Arguments) -> Obj:
    return _run_line(py, arguments.text(0))


@function("IPython.run_line_magic")
def _line_magic(py: Python, arguments: Arguments) -> Obj:
    name, line = arguments.text(0).text, arguments.text(1)
    if name in _LINE_PREFIXES:
        return _run_line(py, line.having(_LINE_PREFIXES[name] + line.text))
    if name == "cd":
        py.analysis.enter(line)
    elif name in ("time", "timeit", "prun"):
        return reflection.run_code(py, line, py.scope)
    return UNKNOWN


@function("IPython.run_cell_magic")
def _cell_magic(py: Python, arguments: Arguments) -> Obj:
    name, words, cell = arguments.text(0).text, arguments.text(1).text.split(), arguments.text(2)
    if name in ("writefile", "file") and words:
        py.analysis.files.write(Value(words[-1]), cell, ["append"] if "-a" in words else [])
    elif name == "script" and words:
        return py.analysis.run([Value(word) for word in words], cell)
    elif language := languages.language_named("sh" if name in ("sx", "system") else name):
        return py.analysis.evaluate(language, cell)
    return UNKNOWN
