"""Calls that start a process, open a connection or return a stream.

Their arguments are arrays and objects, which pack data cannot pick apart. A pack only gives such a function its
role, as a tag named after one of the functions here.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects.javascript.things import Handle, Thing, flat, items
from agentsec_core.effects.value import NO_INPUT, UNKNOWN, Value, derived, join

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

_ADDRESS = ("url", "uri", "baseURL", "hostname", "host", "path")
_BODY = ("body", "data", "json", "form", "params", "searchParams")


def _options(arguments: Sequence[Thing]) -> dict[str, Thing]:
    return {key: it for argument in arguments if isinstance(argument, dict) for key, it in argument.items()}


def _picked(options: dict[str, Thing], keys: Sequence[str]) -> list[Value]:
    return [flat(options[key]) for key in keys if key in options]


def _process(analysis: Analysis, name: str, options: dict[str, Thing], argv: list[Value], shell: bool) -> Handle:
    """Start a process. Writing to it later starts it again, with that input."""

    def start(stdin: Value) -> Value:
        outer = analysis.cwd
        for folder in _picked(options, ["cwd"]):
            analysis.enter(folder)
        output = analysis.evaluate("bash", join(argv, " "), stdin=stdin) if shell else analysis.run(argv, stdin)
        analysis.cwd = outer
        return output

    streams = [flat(stream) for key in ("stdio", "stdin") if key in options for stream in items(options[key])]
    given = _picked(options, ["input"]) + [stream for stream in streams if stream.labels]
    return Handle(name, start(given[0] if given else NO_INPUT), start)


def command(analysis: Analysis, name: str, arguments: Sequence[Thing]) -> Handle:
    """`exec(line, options)`."""
    return _process(analysis, name, _options(arguments[1:]), [flat(arguments[0])], shell=True)


def spawn(analysis: Analysis, name: str, arguments: Sequence[Thing]) -> Handle:
    """`spawn(file, words, options)`, with the words perhaps in one array or among the options."""
    options = _options(arguments)
    given: list[Thing] = [it for it in arguments[:2] if not isinstance(it, dict)]
    given += [options[key] for key in ("cmd", "args") if key in options]
    argv = [flat(word) for it in given for word in (it if isinstance(it, list) else [it])]
    shell = any(value.text != "false" for value in _picked(options, ["shell"]))
    return _process(analysis, name, options, argv, shell)


def fork(analysis: Analysis, name: str, arguments: Sequence[Thing]) -> Handle:
    """`fork(script, words)`."""
    words = arguments[1] if arguments[1:] and isinstance(arguments[1], list) else []
    return spawn(analysis, name, [[Value("node"), arguments[0], *words], _options(arguments)])


def request(analysis: Analysis, name: str, arguments: Sequence[Thing]) -> Handle:
    """`fetch(address, options)` and `request(options)`."""
    options = _options(arguments)
    given = [] if isinstance(arguments[0], dict) else [flat(arguments[0])]
    address = join(given or _picked(options, _ADDRESS) or [UNKNOWN])
    for body in _picked(options, _BODY):
        analysis.send(address, body)
    for header in _picked(options, ("headers", "auth")):
        analysis.send(address, header, ["header"])
    method = [value.text.lower() for value in _picked(options, ["method"])]
    return Handle(name, analysis.fetch(address, method), lambda data: analysis.send(address, data))


def post(analysis: Analysis, name: str, arguments: Sequence[Thing]) -> Handle:
    """`post(address, body, options)`."""
    return request(analysis, name, [arguments[0], {"body": list(arguments[1:2])}, *arguments[2:]])


def socket(analysis: Analysis, name: str, arguments: Sequence[Thing]) -> Handle:
    """`connect(port, host)`, and a server, whose callback is given each connection."""
    peer = (_picked(_options(arguments), _ADDRESS) or [flat(arguments[:2][-1])])[0]
    return Handle(name, analysis.fetch(peer, ["socket"]), lambda data: analysis.send(peer, data, ["socket"]))


def writer(analysis: Analysis, name: str, arguments: Sequence[Thing]) -> Handle:
    """`createWriteStream(path)`."""
    path = flat(arguments[0])
    analysis.files.write(path, derived([]), ["append"])
    return Handle(name, UNKNOWN, lambda data: analysis.files.write(path, data, ["append"]))


ROLES: dict[str, Callable[[Analysis, str, Sequence[Thing]], Handle]] = {
    role.__name__: role for role in (command, spawn, fork, request, post, socket, writer)
}
