"""`os.path`, `pathlib`, temporary names and searches. A path is plain text, whichever of them made it."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects.python import library
from agentsec_core.effects.python.library.table import function, method
from agentsec_core.effects.python.objects import Arguments, Items, Obj, Thing, text_of, unknown_from
from agentsec_core.effects.python.searches import SOME_MATCH
from agentsec_core.effects.value import EMPTY, UNKNOWN, Value, derived, join
from agentsec_core.limits import MAX_PATH_CHARS
from agentsec_core.rulepack.vocabulary import HOLE, Label

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python

_HERE = Value(".")
_ROOTED = re.compile(r"[/\\]|[A-Za-z]:[/\\]")
_VARIABLE = re.compile(r"\$(\w+)|\$\{(\w+)\}|%(\w+)%")
_ANCESTORS = 8


def joined(parts: Sequence[Value]) -> Value:
    start = max((index for index, part in enumerate(parts) if _ROOTED.match(part.text)), default=0)
    parts = [part for part in parts[start:] if part.text]
    if sum(len(part.text) for part in parts) > MAX_PATH_CHARS // 2:
        return derived(parts)
    path = join(parts, "/") if parts else _HERE
    return path.having(path.text[1:]) if path.text.startswith("//") else path


def _split(path: Value) -> tuple[str, str]:
    return posixpath.split(path.text.replace("\\", "/").rstrip("/") or path.text)


def _parent(path: Value) -> Value:
    folder, name = _split(path)
    return path.having(folder or (HOLE if HOLE in name else "."))


def _name(path: Value) -> Value:
    return path.having(_split(path)[1])


def _parents(path: Value) -> Items:
    return Items(path := _parent(path) for _ in range(_ANCESTORS)) if path.text != HOLE else Items([path], False)


ATTRIBUTES: dict[str, Callable[[Value], Obj]] = {
    "parent": _parent,
    "parents": _parents,
    "name": _name,
    "stem": lambda path: path.having(posixpath.splitext(_name(path).text)[0]),
    "path": lambda path: path.having(path.text),  # Of an entry from `os.scandir`.
}


@function("os.path.join", pure=True)
@function("Path PurePath PosixPath PurePosixPath WindowsPath PureWindowsPath", "pathlib", pure=True)
def _join(_: Python, arguments: Arguments) -> Obj:
    return joined([text_of(part) for part in arguments.positional])


@method("joinpath")
def _joinpath(_: Python, path: Obj, arguments: Arguments) -> Obj:
    return joined([text_of(part) for part in (path, *arguments.positional)])


@method("with_name with_suffix", Value)
def _renamed(_: Python, path: Value, arguments: Arguments) -> Obj:
    if arguments.name == "with_name":
        return joined([_parent(path), arguments.text(0)])
    return join([path.having(posixpath.splitext(path.text)[0]), arguments.text(0)])


@function("dirname basename split splitext", "os.path", pure=True)
def _part(_: Python, arguments: Arguments) -> Obj:
    path, part = arguments.text(0), arguments.name.rpartition(".")[2]
    if part == "splitext":
        return Items(map(path.having, posixpath.splitext(path.text)))
    return Items([_parent(path), _name(path)]) if part == "split" else (_parent if part == "dirname" else _name)(path)


@function("abspath realpath normpath normcase expanduser", "os.path", pure=True)
def _normalise(py: Python, arguments: Arguments) -> Obj:
    return _normalised(py, arguments.text(0, "path"), arguments)


@method("resolve absolute expanduser as_posix", Value)
def _normalised(py: Python, path: Value, arguments: Arguments) -> Obj:
    relative = path.text[:1] != "~" and not arguments.name.endswith(("abspath", "realpath", "resolve", "absolute"))
    if relative or len(path.text) > MAX_PATH_CHARS:
        return path
    return path.having(py.analysis.files.absolute(path, follow=False))


@function("os.path.expandvars", pure=True)
def _expand(py: Python, arguments: Arguments) -> Obj:
    path = arguments.text(0)
    pieces = enumerate(_VARIABLE.split(path.text))
    return join(py.analysis.getenv(text) if index % 4 else path.having(text) for index, text in pieces if text)


@function("pathlib.Path.home", pure=True)
def _home(py: Python, _: Arguments) -> Obj:
    return Value(py.analysis.home)


@function("os.getcwd pathlib.Path.cwd", pure=True)
def _cwd(py: Python, _: Arguments) -> Obj:
    return Value(py.analysis.cwd)


@function("tempfile.gettempdir", pure=True)
def _temporary_folder(_: Python, __: Arguments) -> Obj:
    return Value("/tmp")


@function("site.getsitepackages site.getusersitepackages distutils.sysconfig.get_python_lib", pure=True)
def _site_packages(py: Python, arguments: Arguments) -> Obj:
    folder = Value(f"{py.analysis.home}/.local/lib/python/site-packages")
    return Items([folder], exact=False) if arguments.name == "site.getsitepackages" else folder


def temporary(py: Python, arguments: Arguments) -> Value:
    """A fresh name. Wherever it is made, it holds nothing of value."""
    return Value(f"/tmp/tmp{py.steps}{arguments.text(None, 'suffix', default=EMPTY).text[:32]}")


@function("mkdtemp mktemp TemporaryDirectory", "tempfile", pure=True)
def _make_temporary(py: Python, arguments: Arguments) -> Obj:
    path = temporary(py, arguments)
    if arguments.name != "tempfile.TemporaryDirectory":
        return path
    folder = Thing(arguments.name, path, made=True)
    folder.attributes["name"] = path
    return folder


def _found(py: Python, path: Value) -> Items:
    py.searching = True
    return Items([path.labelled(Label.FOUND)], exact=False)


def _matches(py: Python, pattern: Value) -> Items:
    """What a glob finds. `**` is left out, since any depth under a folder is in the same places."""
    parts = pattern.text.split("/")
    if "**" in parts:
        last = parts[-1] if parts[-1].strip("*.") else "*"
        parts = [*parts[: parts.index("**")], *([] if last == "*" else [SOME_MATCH]), last]
    return _found(py, pattern.having("/".join(parts)))


@function("os.listdir")
def _list(py: Python, _: Arguments) -> Obj:
    return _found(py, Value("*"))


@function("os.scandir")
def _scan(py: Python, arguments: Arguments) -> Obj:
    return _found(py, joined([arguments.text(0, "path", default=_HERE), Value("*")]))


@function("os.walk os.fwalk")
def _walk(py: Python, arguments: Arguments) -> Obj:
    names = _found(py, Value("*"))
    folder = arguments.text(0, "top", default=_HERE).labelled(Label.FOUND)
    return Items([Items([folder, names, Items(names.items, exact=False)])], exact=False)


@function("glob.glob glob.iglob glob")
def _glob(py: Python, arguments: Arguments) -> Obj:
    return _matches(py, joined([arguments.text(None, "root_dir", default=EMPTY), arguments.text(0, "pathname")]))


@function("fnmatch.filter", pure=True)
def _filter(py: Python, arguments: Arguments) -> Obj:
    return _matches(py, joined([Value("**"), arguments.text(1)]))


@method("iterdir glob rglob walk")
def _search(py: Python, folder: Obj, arguments: Arguments) -> Obj:
    if arguments.name == "walk":
        return _walk(py, Arguments([folder])) if isinstance(folder, Value) else None
    pattern = arguments.text(0, "pattern", default=Value("*"))
    return _matches(py, joined([text_of(folder), Value("**" if arguments.name == "rglob" else ""), pattern]))


@method("unlink rmdir mkdir touch chmod lchmod rename replace symlink_to hardlink_to")
def _act(py: Python, path: Obj, arguments: Arguments) -> Obj:
    """A method of a path, which packs describe as a function that takes the path first."""
    takes_a_target = arguments.name in ("rename", "replace")
    if takes_a_target and not (isinstance(path, Value) and len(arguments.positional) == 1 and not arguments.keywords):
        return None
    given = Arguments([path, *arguments.positional], arguments.keywords)
    library.record(py, f"pathlib.Path.{arguments.name}", given)
    return unknown_from(*arguments.positional) if takes_a_target else UNKNOWN
