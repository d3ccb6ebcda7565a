"""Libraries that spell a command line as a call: `sh.rm("-r", path)`, `repo.git.reset(hard=True)`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agentsec_core.effects.python.library import databases, processes, text
from agentsec_core.effects.python.library.table import family, function
from agentsec_core.effects.python.objects import Arguments, Items, Obj, Partial, Thing
from agentsec_core.effects.value import UNKNOWN, Value

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python

_PREPARED = "sh.Command.call"


def _run(py: Python, leading: list[str], arguments: Arguments) -> Obj:
    words: list[Obj] = [Value(word) for word in leading]
    for keyword, obj in arguments.keywords.items():
        if keyword[:1] != "_" and obj not in (False, None):
            flag = Value(("-" if len(keyword) == 1 else "--") + keyword.replace("_", "-"))
            words.append(flag if obj is True else text.concatenate([flag, obj], "=" if keyword[1:] else ""))
    for obj in arguments.positional:
        words += obj.items if isinstance(obj, Items) else [obj]
    own = {keyword[1:]: obj for keyword, obj in arguments.keywords.items() if keyword in ("_cwd", "_env")}
    return processes.launch(py, Items(words), False, Arguments(keywords=own))


@family("sh plumbum")
def _program(py: Python, program: Thing, arguments: Arguments) -> Obj:
    parts = arguments.name.removeprefix("plumbum.cmd.").removeprefix("sh.").removeprefix("contrib.").split(".")
    if program.made or parts[0] in ("plumbum", "sh"):
        return None
    if parts[-1] == "bake":
        given = [*map(Value, parts[:-1]), *arguments.positional]
        return Partial(Thing(_PREPARED), Arguments(given))
    return _run(py, parts, arguments)


@function("sh.Command", pure=True)
def _prepare(_: Python, arguments: Arguments) -> Obj:
    return Partial(Thing(_PREPARED), Arguments(arguments.positional[:1]))


@function(_PREPARED, pure=True)
def _run_prepared(py: Python, arguments: Arguments) -> Obj:
    return _run(py, [arguments.text(0).text], Arguments(arguments.positional[1:], arguments.keywords))


@family("git repo")
def _git(py: Python, _: Thing, arguments: Arguments) -> Obj:
    """GitPython. `repo` is what a fragment calls its repository."""
    *path, verb = arguments.name.split(".")
    if path[1:] and path[-1] in ("git", "Git") and verb != "execute":
        return _run(py, ["git", verb.replace("_", "-")], arguments)
    if verb == "reset" and arguments.get(None, "working_tree") is True:
        return _run(py, ["git", "reset", "--hard"], Arguments())
    if verb == "push":
        flags: dict[str, Obj] = {keyword: obj for keyword, obj in arguments.keywords.items() if obj is True}
        return _run(py, ["git", "push", "origin"], Arguments(filter(None, [arguments.get(0, "refspec")]), flags))
    return None


@function("django.core.management.call_command call_command")
def _manage(py: Python, arguments: Arguments) -> Obj:
    if databases.is_testing(py) or not arguments.text(0).known:
        return UNKNOWN
    return _run(py, ["django-admin"], Arguments(arguments.positional))
