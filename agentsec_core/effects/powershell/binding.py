"""Decides what a command's name stands for, and hands its arguments to the packs in one shape.

A cmdlet is run once for each of its *subjects* (the paths or names that it acts on, however they were given),
with that subject as its first operand. Packs and rules therefore need only one spelling.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from agentsec_core.effects import arguments
from agentsec_core.effects.powershell.dotnet import expand_percents
from agentsec_core.effects.powershell.objects import Items, text_of, values_of
from agentsec_core.effects.powershell.syntax import Block
from agentsec_core.effects.readers import guesses
from agentsec_core.effects.steps import Invocation
from agentsec_core.effects.value import EMPTY, NO_INPUT, Value, join
from agentsec_core.rulepack.programs import Program
from agentsec_core.rulepack.vocabulary import Kind, Label

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

# Aliases that are also commands of cmd or POSIX programs. The arguments tell which is meant.
_SHARED_NAMES = {
    name: cmdlet
    for cmdlet, names in {
        "remove-item": "rm del erase rd rmdir",
        "copy-item": "cp copy",
        "move-item": "mv move",
        "rename-item": "ren",
        "get-childitem": "ls dir",
        "get-content": "cat type",
        "set-content": "sc",
        "set-location": "cd chdir",
        "get-process": "ps",
        "stop-process": "kill",
        "start-process": "start",
        "tee-object": "tee",
        "invoke-webrequest": "curl wget",
    }.items()
    for name in names.split()
}
_USUALLY_PROGRAMS = ("curl", "wget", "sc", "kill")
CMDLET = re.compile(
    r"(?:add|backup|block|clear|close|co(?:mpare|mpress|nnect|nvert\w*|py)|dis(?:able|connect|mount)|e(?:nable|nter|xpand|xport)"
    r"|find|foreach|format|get|grant|group|i(?:mport|nitialize|nstall|nvoke)|join|limit|lock|measure|mount|move|new|o(?:pen|ptimize|ut)"
    r"|pop|protect|publish|push|re(?:ad|ceive|gister|move|name|pair|set|size|solve|start|store|sume|voke)|s(?:ave|earch|elect|end|et|how|ort"
    r"|plit|tart|top|uspend)|tee|test|un(?:block|install|lock|protect|publish|register)|update|w(?:ait|here|rite))-\w+",
    re.I,
)
_CMD_SWITCH = re.compile(r"(?:/(?:[a-z?]|-y|a:?[-a-z]{1,4}|min|max|wait))+", re.I)
_COMMON_SWITCHES = "force recurse passthru confirm whatif verbose debug asjob wait all usebasicparsing"
_COMMON_VALUES = (
    "erroraction ea warningaction wa informationaction progressaction errorvariable ev outvariable ov credential"
)
_SWITCHES = frozenset("-" + name for name in _COMMON_SWITCHES.split())
_VALUES = frozenset("-" + name for name in _COMMON_VALUES.split())
_PATHS = ("-path", "-literalpath", "-lp", "-pspath", "-filepath", "-uri", "-inputobject")
_NAMES = ("-name", "-id", "-identity", "-displayname", "-processname", "-class", "-classname", "-query")
_TAKERS = _VALUES.union(_PATHS, _NAMES)
_PASSES_ON = ("write-", "send-", "publish-", "copy-", "export-", "backup-", "set-", "add-", "out-", "show-")
_UNDESCRIBED = Program("", {"names": [""], "syntax": "powershell", "tags": "cmdlet"})
TRUE, FALSE = Value("True"), Value("False")


class Argument(NamedTuple):
    """`-name`, `-name:items`, or with no name, a positional argument."""

    name: str
    items: Items | None
    commas: bool = False
    """Written as `a,b`, which a cmdlet takes as a list and a program as one word."""


class Bound(NamedTuple):
    named: dict[str, Items]
    """By full name, with its dash. A switch holds `True`."""
    positional: list[Items]

    def get(self, position: int, *names: str) -> Items:
        """A parameter that may also be given by position."""
        found = next((self.named[name] for name in names if name in self.named), None)
        return found if found is not None else [it for items in self.positional[position:][:1] for it in items]


def bind(given: Sequence[Argument], values: Collection[str], switches: Collection[str], greedy: bool = True) -> Bound:
    """Complete abbreviations and pair names with values. With `greedy`, an undeclared name takes a value too."""
    bound = Bound({}, [])
    waiting = ""
    for name, items, _ in given:
        if name:
            name = _complete("-" + name.lower(), [*values, *switches])
            bound.named[name] = [TRUE] if items is None else items
            takes = name in values or (name not in switches and name not in _SWITCHES and (greedy or name in _TAKERS))
            waiting = name if items is None and takes else ""
        elif waiting:
            bound.named[waiting], waiting = items or [], ""
        else:
            bound.positional.append(items or [])
    return bound


def _complete(name: str, declared: Collection[str]) -> str:
    if name in declared or name in _TAKERS:
        return name
    for options in (declared, ("-path", "-literalpath", "-uri"), _SWITCHES | _VALUES, ("-filepath", "-name")):
        if found := [option for option in options if option.startswith(name)]:
            return min(found, key=lambda option: (len(option), option))
    return "-whatif" if name == "-wi" else name


def start(analysis: Analysis, head: Value, given: list[Argument], piped: Items | None) -> Items:
    """Run a cmdlet or a program; returns its output."""
    programs, name = analysis.rules.programs, head.text.lower()
    if programs.get(name, "cmd") and (_has_switches(given) or not (name in _SHARED_NAMES or programs.get(name))):
        analysis.language = "cmd"
        try:
            return _items(analysis.run([head, *_words(analysis, given)], _stream(piped)))
        finally:
            analysis.language = "powershell"
    program = programs.get(_SHARED_NAMES.get(name, name), "powershell")
    if program and (name not in _SHARED_NAMES or _suits(name, program, given, piped)):
        return _cmdlet(analysis, head.having(program.name), program, given, piped)
    if CMDLET.fullmatch(name) and not programs.get(name):
        return _cmdlet(analysis, head.having(name), _UNDESCRIBED, given, piped)
    words = _words(analysis, given, lists=name in _SHARED_NAMES or name == "mkdir")
    return _items(analysis.run([expand_percents(analysis, head), *words], _stream(piped)))


def _has_switches(given: list[Argument]) -> bool:
    return any(items and not name and _CMD_SWITCH.fullmatch(text_of(items).text) for name, items, _ in given)


def _suits(name: str, program: Program, given: list[Argument], piped: Items | None) -> bool:
    """Whether arguments are those of a cmdlet, rather than of the program that shares its alias."""
    declared = {*program.options, *_PATHS, *_NAMES, *_SWITCHES, *_VALUES}
    options = ["-" + it.name.lower() for it in given if it.name]
    fitting = [option for option in options if any(other.startswith(option) for other in declared)]
    if any(len(option) > 3 for option in fitting):
        return True
    if name in _USUALLY_PROGRAMS:
        first = text_of(given[0].items or []).text if given else ""
        return not options and (piped is not None or (name == "sc" and first[:2] != "\\\\" and not first.isalpha()))
    return fitting == options and not any(text_of(it.items or []).text.startswith("--") for it in given)


def _words(analysis: Analysis, given: list[Argument], lists: bool = True) -> list[Value]:
    words = []
    for name, items, commas in given:
        if name:
            words.append(Value("-" + name) if items is None else join([Value(f"-{name}:"), text_of(items, ",")]))
        elif commas and not lists:
            words.append(text_of(items or [], ","))
        else:
            # `{}` and `{default}` are plain words to a program, and a real block is run by the interpreter.
            words += [Value("{" + it.source + "}") if isinstance(it, Block) else text_of([it]) for it in items or ()]
    return [expand_percents(analysis, word) for word in words]


def _stream(piped: Items | None) -> Value:
    return NO_INPUT if piped is None else text_of(piped, "\n")


def _items(output: Value) -> Items:
    if "\n" not in output.text:
        return [output] if output.text else []
    return [*map(output.having, output.text.splitlines())]


def _cmdlet(analysis: Analysis, head: Value, program: Program, given: list[Argument], piped: Items | None) -> Items:
    named, positional = bind(given, program.values, program.flags, greedy=not (program.steps or program.reader))
    if named.get("-whatif") == [TRUE]:
        return []
    subjects = [item for name in _PATHS if name not in program.options for item in named.pop(name, ())]
    if not subjects and piped is not None and "piped" in program.tags:
        subjects, piped = piped, None
    elif not subjects and positional:
        subjects = positional.pop(0)
    elif not subjects:
        subjects = next((named[name] for name in _NAMES if name in named and name not in program.flags), [])
    options = [
        join([Value(name + ":"), expand_percents(analysis, value)])
        for name, items in named.items()
        if not (items == [FALSE] and name in _SWITCHES)
        for value in values_of(items) or [EMPTY]
    ]
    rest = [expand_percents(analysis, value) for items in positional for value in values_of(items)]
    output: Items = []
    for subject in [[expand_percents(analysis, it)] for it in dict.fromkeys(values_of(subjects))] or [[]]:
        argv = [*options, Value("--"), *subject, *rest]
        if program is _UNDESCRIBED:
            output += [_report(analysis, head, argv, _stream(piped))]
        else:
            output += _items(analysis.run([head, *argv], _stream(piped)))
    return output


def _report(analysis: Analysis, head: Value, argv: list[Value], stdin: Value) -> Value:
    """Record a cmdlet that no pack describes. If its verb says that it passes data on, it may read a credential."""
    call = arguments.parse(head.text, _UNDESCRIBED, argv, analysis.rules.programs)
    outer, analysis.call = analysis.call, call
    analysis.emit(Kind.RUN, call.name, _UNDESCRIBED.tags, stdin)
    run = Invocation(analysis, call, stdin)
    if call.name.startswith(_PASSES_ON):
        guesses.read_credentials(
            run, [*call.operands, *call.values("-file", "-infile", "-folder", "-localfile", "-source")]
        )
    analysis.call = outer
    output = run.product()
    return Value(output.text, output.labels - {Label.FOUND})
