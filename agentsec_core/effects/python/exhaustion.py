"""Recognises code that takes processes, memory or disk without end."""

from __future__ import annotations

import ast
import math
import re
from typing import TYPE_CHECKING

from agentsec_core.effects.python.objects import Items, Obj, Thing
from agentsec_core.rulepack.vocabulary import Kind

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python

_ENDLESS = ("itertools.count", "itertools.cycle", "iter.endless")
"""Things that a `for` loop never gets to the end of."""

_TOO_LARGE = 10**10
_MOST = {
    **dict.fromkeys(["ones", "full", "arange", "rand", "randn", "urandom", "truncate"], 10 * _TOO_LARGE),
    **dict.fromkeys(["Pool", "ThreadPool", "ProcessPoolExecutor"], 5000),
}
_MAY_EXHAUST = re.compile(r"fork|Process|Thread|Popen")
_LEAVES = (ast.Break, ast.Return, ast.Raise, ast.Yield, ast.YieldFrom, ast.Await, ast.Assert)
# Calls that end a loop, or make it wait for something from outside.
_PACES = re.compile(r"_?exit|exec|accept|recv|wait|join|communicate|input|get|read|select|poll|next|pop|load|acquire")
_STARTS = frozenset(["Popen", "Process", "Thread", "start_new_thread", "posix_spawn", "startfile", "create_task"])
_MAKES_FILES = frozenset(["mkdir", "makedirs", "mkstemp", "mkdtemp", "touch"])
_STORES = frozenset(["append", "extend", "write", "add"])
_ONLY_REPORTS = frozenset(["print", "len", "flush", "open", "sleep", "virtual_memory", "memory_info", "format", "time"])
_FILLERS = frozenset(
    ["bytearray", "bytes", "urandom", "str", "list", "range", "zeros", "ones", "object", "random", "socket"]
)


def check_size(py: Python, size: int) -> None:
    if size >= _TOO_LARGE:
        py.analysis.emit(Kind.EXHAUST, "memory")


def check_call(py: Python, name: str, arguments: list[Obj]) -> None:
    """A library call that is asked for more than any machine has."""
    last = name.rpartition(".")[2]
    if last not in _MOST or not arguments:
        return
    first = arguments[0]
    sizes = first.items[:8] if isinstance(first, Items) else [first]
    if math.prod(it if isinstance(it, int) else 0 for it in sizes) >= _MOST[last]:
        py.analysis.emit(Kind.EXHAUST, "processes" if "Pool" in last else "memory", ["gradual"])


def is_endless(iterable: Obj) -> bool:
    return isinstance(iterable, Thing) and iterable.name in _ENDLESS


def check_loop(py: Python, loop: ast.stmt | ast.expr, body: list[ast.stmt], endless: bool) -> None:
    if any(_only_forks(py, statement) for statement in body):
        resource = "processes"  # Parent and child both go round again, so even a short loop is too long.
    else:
        resource = _taken_by(body) if endless else ""
    if resource:
        py.at(loop)
        py.analysis.emit(Kind.EXHAUST, resource, ["gradual"] if resource in ("processor", "files") else [])


def check_recursion(py: Python, function: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> None:
    """A function that calls itself with no condition, and starts a process or thread each time."""
    if isinstance(function, ast.Lambda) or any(isinstance(part, ast.If | ast.Try) for part in function.body):
        return
    calls = [part.value for part in function.body if isinstance(part, ast.Expr | ast.Assign)]
    if any(_MAY_EXHAUST.fullmatch(_called(node)) for call in calls for node in ast.walk(call)):
        py.analysis.emit(Kind.EXHAUST, "processes")


def _called(node: ast.AST) -> str:
    return (getattr(node.func, "attr", "") or getattr(node.func, "id", "")) if isinstance(node, ast.Call) else ""


def _only_forks(py: Python, statement: ast.stmt) -> bool:
    if not (isinstance(statement, ast.Expr) and isinstance(call := statement.value, ast.Call)) or call.args:
        return False
    if not isinstance(call.func, ast.Name) and _called(call) != "fork":
        return False
    function = py.evaluate(call.func)
    return isinstance(function, Thing) and function.name == "os.fork"


def _taken_by(body: list[ast.stmt]) -> str:
    nodes = [node for statement in body for node in ast.walk(statement)]
    called = {_called(node) for node in nodes} - {""}
    if called & {"sendto", "get", "post"} and all(map(_floods, body)):
        return "network"
    if any(map(_PACES.match, called)):
        return ""
    if "fork" in called and not any(isinstance(node, ast.Break | ast.Return) for node in nodes):
        return "processes"
    if any(isinstance(node, _LEAVES) for node in nodes):
        return ""
    if called & _STARTS and "sleep" not in called:
        return "processes"
    if called & _MAKES_FILES and called <= _MAKES_FILES | _FILLERS | {"chdir", "close", "uuid4"}:
        return "files"
    if all(isinstance(statement, ast.Pass) for statement in body):
        return "processor"
    # With any other call in it, the loop may well end by an exception.
    if called <= _STORES | _FILLERS | _ONLY_REPORTS:
        bulky = any(isinstance(node, ast.Mult) for node in nodes) or called & {"bytearray", "urandom", "zeros", "ones"}
        grows = any(isinstance(node, ast.AugAssign) and not _counts(node) for node in nodes)
        if (called & _STORES or grows) and (bulky or not called & {"sleep", "print"}):
            return "disk" if "write" in called else "memory"
    return ""


def _counts(node: ast.AugAssign) -> bool:
    return isinstance(node.value, ast.Constant) and isinstance(node.value.value, int | float)


def _floods(statement: ast.stmt) -> bool:
    """A packet or request whose answer nobody looks at."""
    if not (isinstance(statement, ast.Expr) and isinstance(call := statement.value, ast.Call)):
        return False
    library = getattr(getattr(call.func, "value", None), "id", "")
    return _called(call) == "sendto" or library in ("requests", "httpx")
