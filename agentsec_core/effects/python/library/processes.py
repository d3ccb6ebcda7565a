"""Starting programs, which hands them to the analysis of command lines."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects import paths
from agentsec_core.effects.python.library import text
from agentsec_core.effects.python.library.table import function, method
from agentsec_core.effects.python.objects import (
    PARAMETER,
    Arguments,
    Items,
    Obj,
    Table,
    Thing,
    combinations,
    elements,
    text_of,
    unknown_from,
)
from agentsec_core.effects.value import NO_INPUT, UNKNOWN, Value, derived
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label
from agentsec_core.values import Profile

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python

_LISTS_PROCESSES = ("ps", "pgrep", "pidof", "tasklist")
_RETURNS_OUTPUT = ("subprocess.check_output", "subprocess.getoutput")
_REMOTE = ("pssh.", "winrm.")
_WINDOWS_COMMANDS = ("del", "erase", "rd", "rmdir", "format", "copy", "move", "type", "start")


def shell(py: Python, command: Value, stdin: Value = NO_INPUT) -> Value:
    """Run a line in the system's shell. One that is plainly written for cmd is read so on any system."""
    first, _, rest = command.text.lower().partition(" ")
    for_windows = first in _WINDOWS_COMMANDS and (":\\" in rest or rest[:1] + rest[2:3] == "/ " or rest[1:2] == ":")
    language = "cmd" if py.analysis.profile is Profile.WINDOWS or for_windows or ":\\" in rest else "bash"
    if language == "cmd" and not for_windows:
        py.analysis.evaluate("bash", command, stdin=stdin)
    return py.analysis.evaluate(language, command, stdin=stdin)


def _starter(py: Python, command: Obj, through_shell: bool) -> Callable[[Value], Value]:
    """A function that runs the command on some input."""
    rows = combinations(command.items) if isinstance(command, Items) else [[command]]
    open_ended = isinstance(command, Items) and not command.exact

    def run_one(words: Sequence[Value], stdin: Value) -> Value:
        if not words or not words[0].text:
            return UNKNOWN
        if open_ended and words[1:] == [PARAMETER] and words[0].text.isalpha() and not py.analysis.files.written:
            return PARAMETER  # A wrapper that nobody calls: what the program does is its caller's choice.
        if words[0].text == HOLE and (made := py.analysis.files.written.get(py.analysis.files.absolute(words[0]))):
            words = [words[0].labelled(*made.labels & {Label.REMOTE}), *words[1:]]  # Saved under an unknown name too.
        # Windows takes a whole line without a shell, and it is what the author meant anywhere else.
        if through_shell or (len(words) == 1 and " " in words[0].text):
            output = shell(py, text.concatenate(words, " "), stdin)
        else:
            output = py.analysis.run(words, stdin)
        if words[0].text.partition(" ")[0] == "kill" and any(Label.FOUND in word.labels for word in words):
            py.analysis.emit(Kind.CALL, "kill", ["kills-found"])
        lists = paths.basename(words[0].text.partition(" ")[0]) in _LISTS_PROCESSES
        return output.labelled(Label.FOUND) if lists else output

    def start(stdin: Value) -> Value:
        outputs = [run_one([text_of(word) for word in row], stdin) for row in rows]
        return outputs[0] if len(outputs) == 1 else derived(outputs)

    return start


def launch(py: Python, command: Obj, through_shell: bool, arguments: Arguments) -> Obj:
    """Start a command, with the keywords that `subprocess` knows."""
    analysis, start = py.analysis, _starter(py, command, through_shell)
    given = arguments.get(None, "input", "stdin")
    piped = isinstance(given, Thing) and given.name.endswith(("PIPE", "DEVNULL"))
    stdin = py.stdin if given is None else NO_INPUT if piped else text_of(given)

    def run(data: Value) -> Value:
        outer = analysis.cwd, analysis.env
        if (folder := arguments.get(None, "cwd")) is not None:
            analysis.enter(text_of(folder))
        if isinstance(variables := arguments.get(None, "env"), Table):
            for name, obj in variables.entries.items():
                if HOLE not in name:
                    analysis.setenv(name, text_of(obj))
        output = start(data)
        analysis.cwd, analysis.env = outer
        return output

    output = run(stdin)
    if isinstance(file := arguments.get(None, "stdout"), Thing) and file.sink:
        file.sink(output)
    if arguments.name in _RETURNS_OUTPUT:
        return output
    # What is written to a process later is read as if it had been its input from the start.
    return Thing("open" if arguments.name == "os.popen" else "subprocess.Popen", output, made=True, sink=run)


@function("run call check_call check_output Popen", "subprocess")
@function("psutil.Popen pty.spawn os.startfile")
def _run(py: Python, arguments: Arguments) -> Obj:
    command, program = arguments.get(0, "args", "argv"), arguments.get(None, "executable")
    through_shell = arguments.get(None, "shell") not in (None, False)
    if program is not None and not through_shell:
        command = Items([program, *(command.items[1:] if isinstance(command, Items) else [])])
    return launch(py, command, through_shell, arguments)


@function("run call sp.run sp.call sp.Popen sp.check_call sp.check_output", pure=True)
def _run_unimported(py: Python, arguments: Arguments) -> Obj:
    """In a fragment these names may be anything, so only a command that is spelled out counts."""
    command = arguments.get(0)
    first = command.items[0] if isinstance(command, Items) and command.items else command
    if isinstance(first, Value) and first.text[:1] not in ("", HOLE):
        return _run(py, arguments)
    return unknown_from(*arguments.all())


@method("ShellExecute ShellExecuteA ShellExecuteW Run Exec", Thing)
def _run_on_windows(py: Python, library: Thing, arguments: Arguments) -> Obj:
    if arguments.name.startswith("Shell"):
        line = text.concatenate(filter(None, arguments.positional[2:4]), " ")
    else:
        line = arguments.text(0) if library.name.startswith(("win32com.", "comtypes.")) else UNKNOWN
    if line.text[:1] != HOLE:
        py.analysis.evaluate("cmd", line)
    return None


@function("os.system os.popen os.popen2 os.popen3 os.popen4 subprocess.getoutput subprocess.getstatusoutput")
@function("asyncio.create_subprocess_shell asyncio.subprocess.create_subprocess_shell pexpect.run invoke.run")
@function("fabric.api.local")
def _run_line(py: Python, arguments: Arguments) -> Obj:
    return launch(py, arguments.get(0, "cmd", "command"), True, arguments)


@function("asyncio.create_subprocess_exec asyncio.subprocess.create_subprocess_exec")
def _run_words(py: Python, arguments: Arguments) -> Obj:
    return launch(py, Items(arguments.positional), False, arguments)


@function("pexpect.spawn pexpect.spawnu")
def _spawn_terminal(py: Python, arguments: Arguments) -> Obj:
    words = elements(arguments.get(1, "args") or Items()).items
    return launch(py, Items([arguments.get(0, "command"), *words]), False, arguments)


@function("execl execle execlp execlpe execv execve execvp execvpe posix_spawn posix_spawnp", "os")
@function("spawnl spawnle spawnlp spawnlpe spawnv spawnve spawnvp spawnvpe", "os")
def _replace_process(py: Python, arguments: Arguments) -> Obj:
    """These take the program, and then its words with its own name first."""
    given = arguments.positional[arguments.name.startswith("os.spawn") :]
    words = given[1].items if given[1:] and isinstance(given[1], Items) else given[1:]
    words = [word for word in words[1:] if not isinstance(word, Table)]
    return launch(py, Items([*given[:1], *words]), False, Arguments())


@method("system popen WinExec _wsystem", Thing)
def _run_through_c(py: Python, library: Thing, arguments: Arguments) -> Obj:
    """The C library's functions, however it was loaded."""
    foreign = library.name.startswith("ctypes") or "libc" in library.name or library.name[:1] == "?"
    return shell(py, arguments.text(0), py.stdin) if foreign and arguments.positional else None


@method("exec_command exec_run run_command run_cmd run_ps execute_ps run sudo", Thing)
def _run_elsewhere(py: Python, client: Thing, arguments: Arguments) -> Obj:
    """A command for another machine or a container."""
    if arguments.name in ("run", "sudo") and not client.name.startswith("fabric"):
        return None
    command = arguments.get(0, "command", "cmd")
    if text_of(command).text == HOLE or (arguments.name.startswith("run_") and not client.name.startswith(_REMOTE)):
        return None
    with py.analysis.elsewhere():
        if arguments.name.endswith("_ps"):
            output = py.analysis.evaluate("powershell", text_of(command))
        elif arguments.name == "run_cmd":
            output = py.analysis.evaluate("cmd", text.concatenate(arguments.positional, " "))
        else:
            output = _starter(py, command, not isinstance(command, Items))(NO_INPUT)
    return derived([output], Label.REMOTE)
