"""Splits a command line into options and operands, the way the program itself would."""

from collections.abc import Callable, Iterator, Sequence

from agentsec_core.effects.value import EMPTY, NO_INPUT, Value
from agentsec_core.rulepack.programs import Program, Programs

_DASHED = ("posix", "gnu", "go")


class Call:
    """A parsed command line or function call.

    Options are stored under the spelling that patterns use: `-r`, `--force`, and also `-s` for cmd's `/S`,
    `-path` for PowerShell's `-Pa`, `--of` for dd's `of=` and `--verify` for Python's `verify=`.
    """

    __slots__ = ("argv", "first", "loose", "name", "operands", "options", "program", "receiver", "words")

    def __init__(self, name: str, program: Program, argv: Sequence[Value]) -> None:
        self.name = name
        self.program = program
        """The entry for the innermost subcommand."""
        self.argv = argv
        """The arguments as given, without the name."""
        self.operands: list[Value] = []
        self.words: list[str] = []
        self.options: dict[str, list[Value]] = {}
        self.loose: set[int] = set()
        self.first = 0
        """The index of the first operand that is not a subcommand."""
        self.receiver = NO_INPUT
        """The object that a method is called on."""

    def add_operand(self, value: Value) -> None:
        self.operands.append(value)
        self.words.append(value.text.lower())

    def add_option(self, name: str, value: Value = EMPTY) -> None:
        self.options.setdefault(name, []).append(value)

    def has(self, *names: str) -> bool:
        return not self.options.keys().isdisjoint(names)

    def values(self, *names: str) -> list[Value]:
        found: list[Value] = []
        for name in names:
            if name in self.options:
                found += self.options[name]
        return found

    @property
    def rest(self) -> list[Value]:
        """The operands after the subcommand."""
        return self.operands[self.first :]


def parse(name: str, program: Program, argv: Sequence[Value], programs: Programs) -> Call:
    """Parse `argv`, moving on to a subcommand's entry where the pack has one."""
    call = Call(name, program, argv)
    remaining = iter(argv)
    options_open = program.syntax != "raw"
    after_unknown = False
    operands, words = call.operands, call.words
    for argument in remaining:
        text = argument.text
        if options_open and (text[:1] == "-" or text in program.options or program.syntax not in _DASHED):
            if text == "--":
                call.add_option("--")
                options_open = after_unknown = False
                continue
            if len(text) > 1 and (option := _SYNTAXES[program.syntax](call, argument, remaining)):
                after_unknown = option not in program.options and "=" not in text
                options_open = option not in program.final
                continue
        index = len(operands)
        operands.append(argument)
        words.append(text.lower())
        place = index - call.first
        leading = program.name in programs.parents and (
            not place or (index - 1 in call.loose and place == len(call.loose))
        )
        if leading and (subcommand := programs.subcommand(program, words[index])):
            program = call.program = subcommand
            call.first = index + 1
        elif place == program.options_end:
            options_open = False
        elif after_unknown:
            call.loose.add(index)
        after_unknown = False
    return call


def _complete(name: str, program: Program) -> str:
    """The declared option that an abbreviation stands for."""
    if name in program.options:
        return name
    return min((option for option in program.options if option.startswith(name)), key=len, default=name)


def _take(call: Call, name: str, inline: Value | None, remaining: Iterator[Value]) -> str:
    if inline is None:
        inline = next(remaining, EMPTY) if name in call.program.values else EMPTY
    call.add_option(name, inline)
    return name


def _long(call: Call, argument: Value, remaining: Iterator[Value]) -> str:
    name, equals, value = argument.text.partition("=")
    if call.program.syntax == "gnu":
        name = _complete(name, call.program)
    return _take(call, name, argument.having(value) if equals else None, remaining)


def _posix(call: Call, argument: Value, remaining: Iterator[Value]) -> str:
    text, program = argument.text, call.program
    if text[0] != "-" and text not in program.options:
        return ""
    if len(text) == 2 and text not in program.options and text[1] != "-":
        call.options.setdefault(text, []).append(EMPTY)
        return text
    if text[1] == "-" or text.partition("=")[0] in program.options:
        return _long(call, argument, remaining)
    for index in range(1, len(text)):
        name = "-" + text[index]
        if name in program.values or name in program.attached:
            value = text[index + 1 :]
            return _take(call, name, argument.having(value) if value else None, remaining)
        call.add_option(name)
    return name


def _go(call: Call, argument: Value, remaining: Iterator[Value]) -> str:
    if argument.text[0] != "-":
        return ""
    return _long(call, argument.having("-" + argument.text.lstrip("-")), remaining)


def _keyvalue(call: Call, argument: Value, remaining: Iterator[Value]) -> str:
    if argument.text[0] == "-":
        return _posix(call, argument, remaining)
    return _long(call, argument.having("--" + argument.text), remaining) if "=" in argument.text else ""


def _windows(call: Call, argument: Value, remaining: Iterator[Value]) -> str:
    text = argument.text
    if text[0] not in "/-":
        return ""
    text = text[1:] if text[:2] == "//" else text  # Git Bash turns `//s` into `/s`.
    end = min((at for at in (text.find(":"), text.find("=")) if at > 0), default=len(text))
    *switches, name = names = text[1:end].lower().split("/")
    if (switches and max(map(len, names)) > 2) or "\\" in name or text in ("/root", "/tmp"):
        return ""  # A path, unlike `/s/q`. `%TEMP%` and `%USERPROFILE%` may have become one that starts with a slash.
    for switch in switches:
        call.add_option("-" + switch)
    return _take(call, "-" + name, argument.having(text[end + 1 :]) if end < len(text) else None, remaining)


def _powershell(call: Call, argument: Value, remaining: Iterator[Value]) -> str:
    text = argument.text
    if text[0] not in "-\u2013\u2014\u2015" or text[1].isdigit():
        return ""
    name, colon, value = text[1:].lstrip("-").partition(":")
    name = _complete("-" + name.lower(), call.program)
    return _take(call, name, argument.having(value) if colon else None, remaining)


# Each takes one argument if it is an option and returns the option's name, or else returns "".
_SYNTAXES: dict[str, Callable[[Call, Value, Iterator[Value]], str]] = {
    "posix": _posix,
    "gnu": _posix,
    "go": _go,
    "keyvalue": _keyvalue,
    "windows": _windows,
    "powershell": _powershell,
    "raw": lambda *_: "",
}
