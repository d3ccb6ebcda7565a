"""Turns a command line or function call into effects, by following the packs' data about the program."""

from __future__ import annotations

import functools
import importlib
import re
from collections.abc import Callable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from agentsec_core.effects import arguments, lists, paths
from agentsec_core.effects.arguments import Call
from agentsec_core.effects.steps import Invocation
from agentsec_core.effects.value import NO_INPUT, LimitError, Value, derived
from agentsec_core.limits import MAX_NESTING, MAX_WORDS
from agentsec_core.rulepack.places import is_glob
from agentsec_core.rulepack.programs import UNKNOWN_PROGRAM, Program
from agentsec_core.rulepack.vocabulary import HOLE, Kind

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

Reader = Callable[[Invocation], Value | None]
"""Code for what pack data cannot say. It runs after the program's steps and may return the output."""

_SUBCOMMAND = re.compile(r"[a-z][\w:-]*")
_RUN = Kind.RUN  # Looking a member up in its enumeration is slow.
_HELP = ("--help", "--version", "/?", "-?")


@functools.cache
def reader(name: str) -> Reader:
    """The function that `reader: module.function` names, in the `readers` package."""
    module, _, function = name.partition(".")
    found: Reader = getattr(importlib.import_module(f"agentsec_core.effects.readers.{module}"), function)
    return found


def run(analysis: Analysis, argv: Sequence[Value], stdin: Value) -> Value:
    """Start a program."""
    if len(argv) > MAX_WORDS:
        raise LimitError(f"a command has more than {MAX_WORDS} words")
    analysis.step(len(argv))
    head, rest = argv[0], argv[1:]
    if head.text.replace("-", "").isalnum() and not (head.labels or analysis.files.written):
        return _start(analysis, head.text.lower(), rest, stdin)  # A plain name, which nothing can have replaced.
    name = paths.basename(head.text).lower().removesuffix(".exe").removesuffix(".com")
    if HOLE in name:
        analysis.gaps["a program's name is only known when it runs"] = None
        analysis.emit(Kind.EXECUTE, "program", ["unresolved"], head)
        return derived([*argv, stdin])
    if head.text[:2] == "\\\\" and not head.text.lower().startswith(("wsl", "?", ".", "localhost"), 2):
        analysis.emit(Kind.EXECUTE, "program", data=analysis.fetch(head))  # On another machine's share.
    if head.labels:
        analysis.emit(Kind.EXECUTE, "program", data=head)
    if is_glob(name) and name.strip("[]"):
        paths.check_glob(name)
        matches = [other for other in analysis.rules.programs.names() if fnmatchcase(other, name)]
        if "/" in head.text or len(matches) == 1:
            analysis.emit(Kind.EXECUTE, "program", ["unresolved"], head)
            return derived(run(analysis, [Value(match), *rest], stdin) for match in matches[:8])
    output = None
    if _may_be_a_file(analysis, head, name):
        content = analysis.files.content(head)
        if content.path and "programs" in analysis.files.places(content.path):
            name = paths.basename(content.path).lower().removesuffix(".exe")  # A copy acts as the original.
        else:
            output = analysis.run_script(head, None, rest, stdin)
    result = _start(analysis, name, rest, stdin)
    return output if output and _program(analysis, name) is UNKNOWN_PROGRAM else result


def _start(analysis: Analysis, name: str, argv: Sequence[Value], stdin: Value) -> Value:
    program = _program(analysis, name)
    call = arguments.parse(program.name or name, program, argv, analysis.rules.programs)
    return _perform(analysis, _RUN, call, stdin, program is UNKNOWN_PROGRAM)


def call_function(
    analysis: Analysis, name: str, given: Sequence[Value], keywords: Mapping[str, Value], receiver: Value
) -> Value | None:
    """Call a library function. An entry named `*.method` stands for that method on any object."""
    name, programs = name.lower(), analysis.rules.programs
    program = programs.get(name, analysis.language) or (
        programs.get("*." + name.rpartition(".")[2], analysis.language) if "." in name else None
    )
    call = Call(name, program or UNKNOWN_PROGRAM, [*given, *keywords.values()])
    call.receiver = receiver
    for value in given:
        call.add_operand(value)
    for keyword, value in keywords.items():
        call.add_option("--" + keyword.lower(), value)
    result = _perform(analysis, Kind.CALL, call, NO_INPUT)
    return result if program else None


def _may_be_a_file(analysis: Analysis, head: Value, name: str) -> bool:
    if "/" in head.text or "\\" in head.text or name.endswith((".bat", ".cmd", ".ps1")):
        return True
    # cmd looks in the current folder first, and any shell's PATH may have been pointed at it.
    return bool(analysis.files.written) and analysis.files.absolute(head) in analysis.files.written


def _program(analysis: Analysis, name: str) -> Program:
    programs = analysis.rules.programs
    return (
        (analysis.language in ("powershell", "cmd") and programs.get(name, analysis.language))
        or programs.get(name)
        or programs.get(name.rstrip("0123456789.-"))  # python3.12
        or programs.get(name.partition(".")[0] + ".*")  # mkfs.ext4
        or (programs.get(name, "cmd") if analysis.language == "powershell" else None)  # sudo rd
        or UNKNOWN_PROGRAM
    )


def _only_shows_help(call: Call) -> bool:
    """`tool verb --help`. With anything else on the line, a BSD tool might well act."""
    return call.program.syntax != "raw" and all(_SUBCOMMAND.fullmatch(word.text) for word in call.argv[:-1])


def _perform(analysis: Analysis, kind: Kind, call: Call, stdin: Value, guess: bool = False) -> Value:
    program = call.program
    invocation = Invocation(analysis, call, stdin)
    asks_for_help = call.argv and call.argv[-1].text in _HELP and _only_shows_help(call)
    if asks_for_help or (program.inert and program.inert.matches(call, call.first)):
        return invocation.output()
    if analysis.wrappers > MAX_NESTING:
        raise LimitError(f"commands are wrapped in each other more than {MAX_NESTING} levels deep")
    outer = analysis.call, analysis.context
    surroundings = analysis.cwd, analysis.env
    analysis.call = call
    analysis.wrappers += 1
    try:
        analysis.emit(kind, call.name, program.tags, stdin)
        if "side-runner" in program.tags:
            analysis.context |= {"stowaway"}
        for step in program.steps:
            if step.when is None or step.when.matches(call, call.first):
                invocation.perform(step)
        code = "guesses.unknown_program" if guess else program.reader
        result = reader(code)(invocation) if code else None
    finally:
        analysis.wrappers -= 1
        analysis.call, analysis.context = outer
        # A function or a built-in command acts on its caller; a program cannot.
        if kind is _RUN and "builtin" not in program.tags:
            analysis.cwd, analysis.env = surroundings
    output = invocation.output() if result is None else result
    return lists.passed_on(call, output) if lists.WHOLE in output.labels else output
