"""Code that runs other Python code, or finds things by a computed name."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agentsec_core.effects.python import members, names
from agentsec_core.effects.python.library.table import function, method
from agentsec_core.effects.python.objects import (
    NAMELESS,
    Arguments,
    Obj,
    Partial,
    Table,
    Thing,
    either,
    text_of,
    unknown_from,
)
from agentsec_core.effects.python.scope import Scope
from agentsec_core.effects.value import UNKNOWN, Value
from agentsec_core.limits import MAX_NESTING
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python


@function("exec eval timeit.timeit cProfile.run pdb.run types.FunctionType")
def _execute(py: Python, arguments: Arguments) -> Obj:
    given = arguments.get(0, "stmt")
    if not isinstance(given, Value | Thing):
        return unknown_from(given)
    code, scope = text_of(given), py.scope
    if tables := [it for it in arguments.positional[1:] if isinstance(it, Table)]:
        scope = Scope(py.scope.module)
        scope.variables = tables[-1].entries
    return run_code(py, code, scope)


def run_code(py: Python, code: Value, scope: Scope) -> Obj:
    code = py.analysis.open_code("python", code)
    return code if code.text == HOLE else py.run_text(code, scope)


@function("execfile")
def _execute_file(py: Python, arguments: Arguments) -> Obj:
    return run_code(py, py.analysis.files.content(arguments.text(0)), py.scope)


@function("compile ast.parse", pure=True)
def _compile(_: Python, arguments: Arguments) -> Obj:
    return arguments.text(0, "source")


@function("code.interact")
def _interact(py: Python, _: Arguments) -> Obj:
    return run_code(py, py.stdin, py.scope)


@function("importlib.util.spec_from_file_location importlib.machinery.SourceFileLoader imp.load_source")
def _load_file(py: Python, arguments: Arguments) -> Obj:
    """Code only asks for a file's module in order to run it."""
    code = py.analysis.files.content(arguments.text(1, "location", "path"))
    if code.known or code.labels - {Label.FILE, Label.FOUND, Label.PARAMETER}:
        run_code(py, code, Scope())
    return Thing(arguments.name, made=True)


@function("__import__ importlib.import_module importlib.__import__", pure=True)
def _import(py: Python, arguments: Arguments) -> Obj:
    name = arguments.text(0, "name")
    if Label.DECODED in name.labels:
        py.analysis.emit(Kind.EXECUTE, "python", data=name)
    if arguments.name.endswith("__") and arguments.get(3, "fromlist") is None:
        name = name.having(name.text.partition(".")[0])
    return py.modules.named(name)


@function("getattr", pure=True)
def _getattr(py: Python, arguments: Arguments) -> Obj:
    return either([members.named_attribute(py, arguments.get(0), arguments.text(1)), arguments.get(2)])


@method("__getattribute__ __getattr__ __getitem__ get", Thing)
def _get_by_name(py: Python, thing: Thing, arguments: Arguments) -> Obj:
    if thing.name == "sys.modules":
        return py.modules.named(arguments.text(0))
    if arguments.name == "get" and thing.name not in names.POWERFUL:
        return None
    return members.named_attribute(py, thing, arguments.text(0))


@function("setattr", pure=True)
def _setattr(py: Python, arguments: Arguments) -> Obj:
    members.set_attribute(py, arguments.get(0), arguments.text(1).text, arguments.get(2))
    return None


@function("globals locals vars", pure=True)
def _namespace(_: Python, arguments: Arguments) -> Obj:
    return arguments.get(0) or Thing(names.NAMESPACE)


@function("super", pure=True)
def _super(py: Python, _: Arguments) -> Obj:
    caller = py.scope.function
    first = next(iter(py.scope.variables.values()), None)
    if not (caller and caller.home and isinstance(first, Thing)):
        return UNKNOWN
    parent = Thing(caller.home.name if caller.home.bases else NAMELESS, first.value, made=True)
    parent.bases = caller.home.bases
    # The parent's methods set the same instance's attributes.
    parent.attributes = first.attributes if first.made else {}
    return parent


@function("operator.attrgetter operator.methodcaller", pure=True)
def _accessor(_: Python, arguments: Arguments) -> Obj:
    return Partial(Thing(arguments.name + ".call"), Arguments(arguments.positional, arguments.keywords))


@function("operator.attrgetter.call operator.methodcaller.call", pure=True)
def _access(py: Python, arguments: Arguments) -> Obj:
    """The object comes last, after what the accessor was made with."""
    found, name = next(reversed(arguments.positional), None), arguments.text(0)
    for part in name.text.split(".", MAX_NESTING):
        found = members.named_attribute(py, found, name.having(part))
    if "attrgetter" in arguments.name:
        return found
    return py.calls.call(found, Arguments(arguments.positional[1:-1], arguments.keywords))


@method("runsource runcode push", Thing)
def _run_in_console(py: Python, console: Thing, arguments: Arguments) -> Obj:
    if not console.name.startswith("code."):
        return None
    return run_code(py, arguments.text(0, "source", "code", "line"), Scope()) or UNKNOWN


@function("CDLL PyDLL WinDLL cdll.LoadLibrary windll.LoadLibrary", "ctypes")
def _load_library(py: Python, arguments: Arguments) -> Obj:
    """Loading a shared library runs its initialisers."""
    content = py.analysis.files.content(arguments.text(0, "name"))
    if content.labels & {Label.REMOTE, Label.DECODED}:
        py.analysis.emit(Kind.EXECUTE, "program", data=content)
    return Thing("ctypes.CDLL", made=True)
