"""The commands that change the shell's own state."""

from __future__ import annotations

import re
from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from agentsec_core.effects import arguments, lists, paths
from agentsec_core.effects.readers.text import format_text
from agentsec_core.effects.shell.variables import FOLDER, POSITIONAL
from agentsec_core.effects.value import EMPTY, NO_INPUT, UNKNOWN, Value, derived, join
from agentsec_core.rulepack.places import is_glob
from agentsec_core.rulepack.programs import Program
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

if TYPE_CHECKING:
    from agentsec_core.effects.shell.interpreter import Shell

Builtin = Callable[["Shell", list[Value], Value], Value | None]
"""Takes the shell, the words of the command and its input. None hands the command on to the pack's data."""

_BINDING = re.compile(r"""\s*(?:"(?:[^"\\]|\\.)*+"|[^\s:"]++)\s*:?\s*(?P<quote>["']?)(?P<text>.*)""", re.S)
_ENTER_KEY = re.compile(r"\\[nr]|(?:\\C-|\^)[mjMJ]")


def _options(shell: Shell, argv: list[Value], values: str = "") -> arguments.Call:
    program = Program("", {"names": [""], "values": values, "options_end": 0})
    return arguments.parse(argv[0].text, program, argv[1:], shell.analysis.rules.programs)


def _change_folder(shell: Shell, argv: list[Value], _: Value) -> Value:
    variables, name = shell.variables, argv[0].text
    operands = [word for word in argv[1:] if word.text == "-" or not word.text.startswith("-")]
    here, stack = variables.elements(FOLDER), variables.get("DIRSTACK") or ()
    if name == "popd":
        operands = list(stack[:1] or here)
        variables.set("DIRSTACK", stack[1:])
    elif name == "pushd":
        variables.set("DIRSTACK", here + stack)
    if operands and operands[0].text == "-":
        operands = list(variables.get("OLDPWD") or here)
    shell.analysis.enter((*operands, *variables.elements("HOME"), UNKNOWN)[0])
    if _is_missing(shell, here[0]):
        shell.failed_cd = shell.span, here
    variables.set("OLDPWD", here)
    variables.set(FOLDER, (Value(shell.analysis.cwd),))
    return EMPTY


def _is_missing(shell: Shell, origin: Value) -> bool:
    """Whether the folder just entered is not on the disk, and no earlier command names it and so may make it."""
    analysis, folder = shell.analysis, Value(shell.analysis.cwd)
    if analysis.in_script or shell.stops_on_error or not analysis.named_folder or not folder.known:
        return False
    if is_glob(folder.text) or analysis.files.exists(folder) or not analysis.files.exists(origin):
        return False
    analysis.step(analysis.start // 1000)
    return analysis.source.find(paths.basename(folder.text), 0, analysis.start) < 0


def declare(shell: Shell, argv: list[Value], assigned: list[str]) -> list[tuple[str, Value]]:
    """Give `declare`'s attributes to the names; returns the assignments that were among its plain words."""
    variables, command = shell.variables, argv[0].text
    letters = "".join(word.text[1:] for word in argv[1:] if word.text.startswith("-"))
    letters += {"export": "x", "readonly": "r"}.get(command, "")
    operands = [word for word in argv[1:] if word.text[:1] not in "-+"]
    pairs = [(word.text.partition("=")[0], word) for word in operands]
    for name in [*assigned, *(name for name, _ in pairs)]:
        if shell.locals and command in ("local", "declare", "typeset") and "g" not in letters:
            shell.locals[-1].setdefault(name, variables.state.get(name, (None,)))
        if "x" in letters:
            variables.exported.add(name)
        if kept := "".join(letter for letter in "lurn" if letter in letters and command != "export"):
            variables.attributes[name] = variables.attributes.get(name, "") + kept
    for _, word in pairs:
        shell.expander.arithmetic(word.having(word.text.partition("=")[0]))
    return [(name, word.having(word.text[len(name) + 1 :])) for name, word in pairs if "=" in word.text]


def _declare(shell: Shell, argv: list[Value], _: Value) -> Value:
    for name, value in declare(shell, argv, []):
        shell.assign(name, (value,))
    lists_all = all(word.text in ("-p", "-x") for word in argv[1:])
    return UNKNOWN.labelled(Label.ENVIRONMENT) if lists_all else EMPTY


def _unset(shell: Shell, argv: list[Value], _: Value) -> None:
    call = _options(shell, argv)
    for word in call.operands:
        if not call.has("-f"):
            shell.variables.set(word.text, ())
        if not call.has("-v"):
            shell.functions.pop(word.text, None)
        if call.has("-f") and not word.known:
            shell.functions.clear()


def _set(shell: Shell, argv: list[Value], _: Value) -> Value | None:
    call = _options(shell, argv, "-o +o")
    if call.has("-e") or any(word.text == "errexit" for word in call.values("-o")):
        shell.stops_on_error = True
    if any(word.text[:1] == "+" and "e" in word.text for word in argv[1:]):
        shell.stops_on_error = False
    operands = [word for word in call.operands if not word.text.startswith("+")]
    if operands or call.has("--"):
        shell.variables.set(POSITIONAL, tuple(operands))
    return None if argv[1:] else UNKNOWN.labelled(Label.ENVIRONMENT)


def _shift(shell: Shell, argv: list[Value], _: Value) -> Value:
    given = shell.variables.elements(POSITIONAL)
    count = argv[1].text if argv[1:] else "1"
    if not count.isdecimal():
        shell.variables.set(POSITIONAL, (derived(given),))
    elif [value.text for value in given] != [HOLE]:
        shell.variables.set(POSITIONAL, given[int(count[:9]) :])
    return EMPTY


def _read(shell: Shell, argv: list[Value], stdin: Value) -> Value:
    is_read = argv[0].text == "read"
    call = _options(shell, argv, "-a -d -i -n -N -p -t -u" if is_read else "-d -n -O -s -u -C -c")
    for callback in call.values("-C"):
        shell.run_text(callback, NO_INPUT)
    for descriptor in call.values("-u"):
        stdin = shell.descriptors.content(descriptor.text)
    stdin = UNKNOWN if stdin is NO_INPUT else stdin
    if is_read and call.operands[1:]:  # A loop that takes rows apart does so to choose among them.
        stdin = lists.thinned(stdin)
    lines = [stdin.having(line) for line in stdin.text.splitlines()] or [EMPTY]
    names = [word.text for word in call.operands] or ["REPLY" if is_read else "MAPFILE"]
    if not is_read:
        shell.variables.set(names[0], tuple(lines))
    elif call.has("-a"):
        name = call.values("-a")[0].text
        shell.variables.set(name, *(tuple(map(line.having, line.text.split())) for line in lines))
    elif len(names) == 1:
        shell.variables.set(names[0], *((line,) for line in lines))
    else:
        for index, name in enumerate(names):
            rows = [line.text.split(None, len(names) - 1)[index : index + 1] or [HOLE] for line in lines]
            shell.variables.set(name, *((stdin.having(row[0]),) for row in rows))
    return EMPTY


def _getopts(shell: Shell, argv: list[Value], _: Value) -> Value:
    for name in [word.text for word in argv[2:3]] + ["OPTIND"]:
        shell.variables.set(name, (UNKNOWN,))
    shell.variables.set("OPTARG", *[(value,) for value in shell.variables.elements(POSITIONAL)] or [(EMPTY,)])
    return EMPTY


def _printf(shell: Shell, argv: list[Value], _: Value) -> Value | None:
    if len(argv) < 4 or argv[1].text != "-v":
        return None
    shell.expander.arithmetic(argv[2])
    shell.assign(argv[2].text, (format_text(shell.analysis, argv[3:]),))
    return EMPTY


def _eval(shell: Shell, argv: list[Value], stdin: Value) -> Value:
    words = argv[2:] if argv[1:] and argv[1].text == "--" else argv[1:]
    return shell.run_text(join(words, " "), stdin)


def _source(shell: Shell, argv: list[Value], stdin: Value) -> Value:
    if not argv[1:]:
        return EMPTY
    content = shell.analysis.files.content(argv[1], stdin)
    shell.variables.set("BASH_SOURCE", (argv[1],))
    if argv[2:]:
        shell.variables.set(POSITIONAL, tuple(argv[2:]))
    return shell.run_text(content, stdin)


def _trap(shell: Shell, argv: list[Value], _: Value) -> Value:
    shell.traps += [word for word in argv[1:-1] if not word.text.startswith("-")][:1]
    return EMPTY


def _bind(shell: Shell, argv: list[Value], _: Value) -> None:
    """A key can be given a command, or text to type."""
    call = _options(shell, argv, "-m -f -q -u -r -x")
    for word in [*call.values("-x"), *call.operands]:
        match = _BINDING.match(word.text)
        if match and (match["quote"] or word not in call.operands):
            text = match["text"].rstrip().removesuffix(match["quote"])
            text = text.replace('\\"', '"') if match["quote"] else text
            shell.traps.append(word.having(_ENTER_KEY.sub("\n", text) if word in call.operands else text))


def _bindkey(shell: Shell, argv: list[Value], _: Value) -> None:
    call = _options(shell, argv, "-M")
    if call.has("-s"):
        shell.traps += [word.having(_ENTER_KEY.sub("\n", word.text)) for word in call.operands[1::2]]


def _fix_command(shell: Shell, argv: list[Value], stdin: Value) -> Value | None:
    """`fc` runs an editor on lines of the history, and then those lines."""
    call = _options(shell, argv, "-e")
    if call.has("-l", "-R", "-W", "-A", "-p", "-P") or (call.operands[1:] and not call.options):
        return None  # It lists or stores the history, or is the Windows program that compares two files.
    for editor in call.values("-e"):
        if editor.text != "-":
            shell.run_text(editor, stdin)
    return shell.run_text(UNKNOWN, stdin)


def _alias(shell: Shell, argv: list[Value], _: Value) -> Value:
    for word in argv[1:]:
        name, equals, body = word.text.partition("=")
        if equals:
            shell.aliases[name] = word.having(body)
            shell.analysis.emit(Kind.DEFINE, word.text, ["alias"], word.having(body))
    return EMPTY


def _hash(shell: Shell, argv: list[Value], _: Value) -> Value:
    call = _options(shell, argv, "-p")
    shell.aliases |= {name.text: path for path in call.values("-p") for name in call.operands}
    return EMPTY


def _command(shell: Shell, argv: list[Value], stdin: Value) -> Value:
    call = _options(shell, argv, "-a")
    if call.has("-v", "-V"):
        return join([Value("/usr/bin/"), *call.operands[:1]])
    return shell.start(call.operands, stdin) if call.operands else EMPTY


def _leave(shell: Shell, argv: list[Value], _: Value) -> None:
    """What follows is still read, but what it sets may never be set."""
    states = shell.returns if argv[0].text == "return" else shell.breaks
    if states is not None and "established" not in shell.analysis.context:
        states.append(dict(shell.variables.state))


def _let(shell: Shell, argv: list[Value], _: Value) -> Value:
    shell.expander.arithmetic(join(argv[1:], " "))
    return EMPTY


def _test(shell: Shell, argv: list[Value], _: Value) -> Value:
    """Work out simple comparisons, so that a script is followed down the branch its arguments select."""
    words = argv[1:-1] if argv[0].text == "[" else argv[1:]
    for word in words:
        if "[" in word.text:
            shell.expander.arithmetic(word)
    if all(word.known for word in words):
        match [word.text for word in words]:
            case ["-z" | "-n" as operator, text]:
                shell.status = bool(text) == (operator == "-n")
            case [left, "=" | "==" | "!=" as operator, right] if "*" not in left:
                same = fnmatchcase(left, right) if argv[0].text == "[[" else left == right
                shell.status = same == (operator != "!=")
    return EMPTY


BUILTINS: dict[str, Builtin] = {
    name: builtin
    for names, builtin in {
        "cd chdir pushd popd": _change_folder,
        "declare typeset local export readonly": _declare,
        "unset": _unset,
        "set": _set,
        "shift": _shift,
        "read mapfile readarray": _read,
        "getopts": _getopts,
        "printf": _printf,
        "eval": _eval,
        "source .": _source,
        "trap": _trap,
        "bind": _bind,
        "bindkey": _bindkey,
        "fc": _fix_command,
        "alias": _alias,
        "hash": _hash,
        "command builtin exec noglob nocorrect": _command,
        "let": _let,
        "return break continue": _leave,
        "test [ [[": _test,
    }.items()
    for name in names.split()
}
