"""What a call does when pack steps cannot say it. A pack gives such a function its role, as a tag."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from agentsec_core.effects.decoding import decode
from agentsec_core.effects.value import UNKNOWN, Value, derived, join
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

if TYPE_CHECKING:
    from agentsec_core.effects.scripting.evaluator import Evaluator


class Term(NamedTuple):
    """What an expression stands for."""

    value: Value = UNKNOWN
    name: str = ""
    """The class or the calls that it came from, such as `tcpsocket.new`."""
    sink: Callable[[Value], object] | None = None
    """Takes what is written to it, if it is a file, a connection or a process."""
    items: tuple[Term, ...] | None = None
    variable: str = ""
    is_option: bool = False
    """Given as `key => value`, and so no positional argument."""


class Use(NamedTuple):
    """One call of a function that has a role."""

    script: Evaluator
    receiver: Term
    terms: Sequence[Term]

    @property
    def values(self) -> list[Value]:
        """The positional arguments, or if there are none, the receiver."""
        return [term.value for term in self.terms if not term.is_option] or [self.receiver.value]


_CONVERSION = re.compile(r"%[-+ #0]*\d*[sdq]")
_DESCRIPTOR = re.compile(r"\d?[<>]&\s*[3-9\x00]")
_PERL_MODE = re.compile(r"\s*(\|-?|-\||\+?(?:>>|[<>])&?=?|)(?::\S+)?\s*(.*?)(\|?)", re.DOTALL)
_FORKS_FOR_EVER = re.compile(
    r"fork\W{0,4}while\W{1,4}(?:fork|1|true)|(?:while\W{1,4}(?:1|true)|loop)\W{1,8}(?:do\s+)?\w{0,6}fork\W{0,6}(?:\}|end)"
)


def start(script: Evaluator, words: Sequence[Value]) -> Term:
    """Start a command line, or a program with its arguments. Writing to it starts it again, with that input."""
    analysis, connection = script.analysis, script.connection
    if connection:
        # These one-liners hand the connection on in too many ways to follow, so it is taken to be handed on.
        words = [word.having(_DESCRIPTOR.sub("", word.text)) for word in words]
        words = [derived([word, connection]) if not word.text.strip(HOLE) else word for word in words]

    def run(stdin: Value) -> Value:
        return analysis.evaluate("bash", words[0], stdin=stdin) if len(words) == 1 else analysis.run(words, stdin)

    return Term(run(connection or script.stdin), sink=run)


def connect(script: Evaluator, peer: Value) -> Term:
    script.connection = received = script.analysis.fetch(peer, ["socket"])
    return Term(received, sink=lambda data: script.analysis.send(peer, data, ["socket"]))


def open_stream(script: Evaluator, path: Value, mode: str) -> Term:
    """Open a file, a URL or one of the streams that are named like them."""
    analysis, text = script.analysis, path.text
    if text in ("php://stdin", "/dev/stdin", "-") and mode[:1] == "r":
        return Term(script.input())
    if text.startswith("php://"):
        return Term(sink=script.printed.append)
    if text.startswith("/inet"):
        return connect(script, path)
    if "://" in text:
        return Term(analysis.fetch(path), sink=lambda data: analysis.send(path, data))
    if text[:1] == "|" and script.language == "ruby":
        return start(script, [path.having(text[1:])])
    if mode[:1] not in ("w", "a", "x", "c") and "+" not in mode:
        return Term(analysis.files.read(path))
    analysis.files.write(path, UNKNOWN, [] if mode[:1] == "w" else ["append"])
    return Term(sink=lambda data: analysis.files.write(path, data, ["append"]))


def _command(use: Use) -> Term:
    """`system`: several arguments are a program and its own."""
    output = start(use.script, use.values)
    use.script.printed.append(output.value)
    return output


def _open(use: Use) -> Term:
    path, *rest = use.values
    return open_stream(use.script, path, rest[0].text if rest else "r")


def _open_handle(use: Use) -> Term:
    """Perl's `open(HANDLE, MODE, PATH)`, where the mode and the path may be one string."""
    if len(use.values) < 2:
        return Term()
    _, first, *rest = use.values
    match = _PERL_MODE.fullmatch(first.text.rstrip())
    mode, path, trailing = match.groups() if match else ("", HOLE, "")
    words = rest or [first.having(path)]
    if "&" in mode:
        return Term()
    if "|" in mode or trailing:
        opened = start(use.script, words)
    else:
        opened = open_stream(use.script, words[0], "a" if ">>" in mode or "+<" in mode else "w" if ">" in mode else "r")
    use.script.variables[use.terms[0].variable] = opened
    return Term()


def _socket(use: Use) -> Term:
    connection = connect(
        use.script, derived(term.value for term in use.terms) if len(use.values) > 2 else use.values[0]
    )
    if use.script.language == "perl" and use.terms and not use.receiver.name:
        use.script.variables[use.terms[0].variable] = connection
    return connection


def _print(use: Use) -> Term:
    """Write to the receiver, to a first argument that is a stream, or else to standard output."""
    terms, sink = use.terms, use.receiver.sink
    if not sink and terms and terms[0].sink and len(terms) > 1:
        terms, sink = terms[1:], terms[0].sink
    (sink or use.script.printed.append)(join(term.value for term in terms))
    return use.receiver


def _load(use: Use) -> Term:
    """`require` and `include`. A name that is no file here is a library."""
    script, path = use.script, use.values[0]
    if "://" in path.text or Label.REMOTE in path.labels:
        script.run_text(open_stream(script, path, "r").value)
    elif "." in path.text and script.analysis.files.exists(path):
        script.analysis.run_script(path, script.language)
    return Term(name=path.text.lower())


def formatted(template: Value, values: Sequence[Value]) -> Value:
    """What `sprintf` gives, but for padding."""
    pieces = [template.having(piece) for piece in _CONVERSION.split(template.text)]
    fillers = [*values, *[UNKNOWN] * len(pieces)][: len(pieces) - 1]
    return join([pieces[0], *(value for pair in zip(fillers, pieces[1:], strict=True) for value in pair)])


def _join(use: Use) -> Term:
    if use.receiver.items is not None:
        return Term(join((it.value for it in use.receiver.items), use.terms[0].value.text if use.terms else ""))
    return Term(join(use.values[1:], use.values[0].text) if use.terms and use.values[1:] else derived(use.values))


def _pack(use: Use) -> Term:
    """`pack("H*", text)` and `text.unpack("m")`."""
    form, data = use.values[0].text[:1], use.values[1] if use.values[1:] else use.receiver.value
    if use.receiver.items:
        data = use.receiver.items[0].value
    scheme = {"H": "hex", "m": "base64"}.get(form)
    return Term(decode(data, scheme) if scheme else derived([data], Label.DECODED))


def _character(use: Use) -> Term:
    codes = [int(it.text) if it.text.isdecimal() and len(it.text) < 4 else 0 for it in use.values]
    return Term(Value("".join(map(chr, codes)), derived(use.values, Label.DECODED).labels))


def _fork(use: Use) -> Term:
    if _FORKS_FOR_EVER.search(use.script.code.text):
        use.script.analysis.emit(Kind.EXHAUST, "processes")
    return Term()


def _decoder(scheme: str) -> Callable[[Use], Term]:
    return lambda use: Term(decode(use.values[0], scheme))


ROLES: dict[str, Callable[[Use], Term]] = {
    "command": _command,
    "captured": lambda use: start(use.script, use.values),
    "command-line": lambda use: start(use.script, use.values[:1]),
    "open": _open,
    "open-handle": _open_handle,
    "slurp": lambda use: open_stream(use.script, use.values[0], "r"),
    "socket": _socket,
    "print": _print,
    "input": lambda use: Term(use.script.input()),
    "code": lambda use: Term(use.script.run_text(use.values[0])),
    "load": _load,
    "indirect": lambda use: use.script.call(use.values[0].text, use.terms[1:]),
    "same": lambda use: use.terms[0] if use.terms else use.receiver,
    "format": lambda use: Term(formatted(use.values[0], use.values[1:])),
    "join": _join,
    "path": lambda use: Term(join(use.values, "/")),
    "variable": lambda use: Term(use.script.analysis.getenv(use.values[0].text)),
    "home": lambda use: Term(use.script.analysis.getenv("HOME")),
    "temporary": lambda use: Term(Value("/tmp/" + HOLE)),
    "pack": _pack,
    "character": _character,
    "reverse": lambda use: Term(use.values[0].having(use.values[0].text[::-1]).labelled(Label.DECODED)),
    "fork": _fork,
    **{scheme: _decoder(scheme) for scheme in ("base64", "hex", "percent", "rot13", "zlib")},
}
