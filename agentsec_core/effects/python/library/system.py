"""The process itself: its environment, arguments, standard streams and constants."""

from __future__ import annotations

import itertools
import os
import stat
from typing import TYPE_CHECKING

from agentsec_core.effects.python.library import text
from agentsec_core.effects.python.library.table import function, method
from agentsec_core.effects.python.objects import (
    ENVIRONMENT,
    PARAMETER,
    Arguments,
    Items,
    Obj,
    Table,
    Thing,
    either,
    known_text,
    text_of,
    unknown_from,
    with_tokens,
)
from agentsec_core.effects.value import EMPTY, NO_INPUT, UNKNOWN, Value, derived
from agentsec_core.limits import MAX_WORDS
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python

WRITING, APPENDING = 1, 2
"""The bits that stand for the flags of `os.open`, whose real values depend on the system."""

_ALL_VARIABLES = UNKNOWN.labelled(Label.ENVIRONMENT)
_CONSTANTS: dict[str, Obj] = {
    "sys.executable": Value("python"),
    "os.sep": Value("/"),
    "os.path.sep": Value("/"),
    "os.curdir": Value("."),
    "os.pardir": Value(".."),
    "os.linesep": Value("\n"),
    "os.devnull": Value("/dev/null"),
    "mmap.PROT_READ": 1,
    "mmap.PROT_WRITE": 2,
    "mmap.PROT_EXEC": 4,
    "os.O_RDONLY": 0,
    "os.O_APPEND": APPENDING,
    **dict.fromkeys(["os.O_WRONLY", "os.O_RDWR", "os.O_TRUNC", "os.O_CREAT"], WRITING),
    **{f"stat.{name}": getattr(stat, name) for name in dir(stat) if name.startswith("S_I") and name[3] in "RWXSE"},
}
_CONSTANTS = {name: obj for name, obj in _CONSTANTS.items() if not callable(obj)}


def constant(py: Python, name: str) -> Obj:
    """The value of a library's attribute, if it is known."""
    if name == ENVIRONMENT:
        return Thing(name, _ALL_VARIABLES)
    if name == "sys.argv":
        return argv(py)
    if name == "sys.stdin":
        return Thing(name, _input(py, Arguments()), made=True)
    if name in ("sys.stdout", "sys.stderr"):
        return Thing(name, made=True, sink=lambda data: show(py, data, name == "sys.stdout"))
    return _CONSTANTS.get(name)


def argv(py: Python) -> Items:
    """The command line. An argument that it lacks would be supplied by whoever runs the code later."""
    return Items(py.argv) if py.argv[1:] else Items([PARAMETER], exact=False)


def variable(py: Python, name: Value) -> Value:
    return py.analysis.getenv(name.text) if name.known else derived([name])


def show(py: Python, data: Value, output: bool = True) -> None:
    if output and len(py.printed) < MAX_WORDS:
        py.printed.append(data)
    elif output:
        py.printed[-1] = derived([py.printed[-1], data])
    if Label.TOKEN in data.labels:
        py.analysis.emit(Kind.PRINT, data=data)
    if Label.DOTENV in data.labels and Label.FILE not in data.labels:
        py.analysis.files.read(Value(".env"))  # Loading settings is ordinary; showing them all is reading the file.


@function("print pprint.pprint", pure=True)
def _print(py: Python, arguments: Arguments) -> Obj:
    given = [with_tokens(obj) for obj in arguments.positional]
    words = text.concatenate(given, arguments.text(None, "sep", default=Value(" ")).text)
    line = text.concatenate([words, arguments.text(None, "end", default=Value("\n"))])
    file = arguments.get(None, "file")
    if isinstance(file, Thing) and file.sink:
        file.sink(line)
    else:
        show(py, line)
    return None


@function("debug info warning error critical", "logging")
@function("debug info warning error critical", "logging.getLogger")
@function("debug info warning error critical", "logger")
def _log(py: Python, arguments: Arguments) -> Obj:
    show(py, unknown_from(*map(with_tokens, arguments.positional)), output=False)
    return None


@function("pwd.getpwnam", pure=True)
def _account(_: Python, arguments: Arguments) -> Obj:
    account = Thing(arguments.name, made=True)
    if arguments.text(0).text == "root":
        account.attributes.update(pw_uid=0, pw_gid=0, pw_dir=Value("/root"))
    return account


@function("psutil.Process", pure=True)
def _process(_: Python, arguments: Arguments) -> Obj:
    """The first process is nobody's child."""
    pid = arguments.get(0, "pid")
    return Thing(arguments.name, UNKNOWN.labelled(Label.FOUND) if pid == 1 else unknown_from(pid), made=True)


@function("input raw_input", pure=True)
def _input(py: Python, _: Arguments) -> Value:
    return UNKNOWN if py.stdin is NO_INPUT else py.stdin


@function("os.getenv os.environ.get os.environ.pop", pure=True)
def _getenv(py: Python, arguments: Arguments) -> Obj:
    value, default = variable(py, arguments.text(0, "key")), arguments.get(1, "default")
    # A variable with a default is a setting: the default is what counts, unless someone chooses otherwise.
    return either([value.labelled(Label.PARAMETER), default]) if value.text == HOLE and default is not None else value


@function("os.environ.copy", pure=True)
def _copy_environment(py: Python, _: Arguments) -> Obj:
    return constant(py, ENVIRONMENT)


@function("dotenv.dotenv_values", pure=True)
def _dotenv(_: Python, __: Arguments) -> Obj:
    return Thing(ENVIRONMENT, UNKNOWN.labelled(Label.DOTENV))


@function("os.environ.items", pure=True)
def _list_environment(py: Python, _: Arguments) -> Obj:
    py.searching = True
    # The path tells the value from the name, so that a test of the name can tell that the value is no token.
    return Items([Items([_ALL_VARIABLES, _ALL_VARIABLES.labelled(Label.TOKEN)._replace(path=os.devnull)])], exact=False)


@function("os.putenv os.environ.setdefault os.environ.update")
def _setenv(py: Python, arguments: Arguments) -> Obj:
    first = arguments.get(0)
    pairs = {text_of(first).text: arguments.get(1)} if arguments.positional[1:] else arguments.keywords
    for name, obj in (first.entries if isinstance(first, Table) else pairs).items():
        py.analysis.setenv(name, text_of(obj))
    return UNKNOWN


@function("getpass.getuser os.getlogin", pure=True)
def _user(py: Python, _: Arguments) -> Obj:
    return py.analysis.getenv("USER")


@function("shutil.which", pure=True)
def _which(_: Python, arguments: Arguments) -> Obj:
    return arguments.text(0, "cmd")


@function("argparse.ArgumentParser", pure=True)
def _parser(_: Python, arguments: Arguments) -> Obj:
    parser = Thing(arguments.name, PARAMETER, made=True)
    parser.attributes["_declared"] = Table({})
    return parser


@method("add_argument", Thing)
def _declare(py: Python, parser: Thing, arguments: Arguments) -> Obj:
    """Work out at once what the command line gives this argument."""
    declared, flags = parser.attributes.get("_declared"), [known_text(obj) or "" for obj in arguments.positional]
    if not isinstance(declared, Table) or not flags:
        return None
    words = py.argv[1:]
    if flags[0].startswith("-"):
        given = [after for word, after in itertools.pairwise(words) if word.text in flags]
        given += [
            word.having(value) for word in words for flag, _, value in [word.text.partition("=")] if flag in flags
        ]
    else:
        given = [word for word in words if not word.text.startswith("-")]
    obj = either([word for word in given if word.text]) or either([arguments.get(None, "default"), PARAMETER])
    name = arguments.text(None, "dest", default=EMPTY).text or max(flags, key=len).lstrip("-").replace("-", "_")
    many = "nargs" in arguments.keywords and known_text(arguments.keywords["nargs"]) != "?"
    declared.entries[name] = Items(given) if many and given else obj
    return UNKNOWN


@method("parse_args", Thing)
def _parse_arguments(_: Python, parser: Thing, __: Arguments) -> Obj:
    options, declared = Thing("argparse.Namespace", PARAMETER, made=True), parser.attributes.get("_declared")
    options.attributes = dict(declared.entries) if isinstance(declared, Table) else {}
    return options
