"""Follows data through redirections and file descriptors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects.shell.syntax import Node, Redirect
from agentsec_core.effects.value import EMPTY, NO_INPUT, UNKNOWN, Value

if TYPE_CHECKING:
    from agentsec_core.effects.shell.interpreter import Shell

Sink = tuple[Value, bool]
"""A path that a descriptor writes to, and whether it appends."""


class Descriptors:
    """The open descriptors of one shell. What descriptor N can read is kept as the file `/dev/fd/N`."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._next = 63
        self.sinks: dict[str, Sink] = {}
        self.stdin = NO_INPUT
        """What `exec <...` made the standard input."""
        self._consumers: dict[str, Node] = {}

    def open(self, content: Value = EMPTY, consumer: Node | None = None) -> str:
        """A new descriptor. `consumer` is run on whatever gets written to it."""
        self._next += 1
        path = f"/dev/fd/{self._next}"
        self._shell.analysis.files.written[path] = content
        if consumer:
            self._consumers[path] = consumer
            self.sinks[str(self._next)] = Value(path), False
        return str(self._next)

    def content(self, descriptor: str) -> Value:
        """What reading from a descriptor gives."""
        files = self._shell.analysis.files
        if descriptor in self.sinks and f"/dev/fd/{descriptor}" not in files.written:
            return files.content(self.sinks[descriptor][0])
        return files.written.get(f"/dev/fd/{descriptor}", UNKNOWN)

    def around(self, redirects: Sequence[Redirect], stdin: Value, work: Callable[[Value], Value]) -> Value:
        """Do `work` on the redirected input, and deliver its output; returns what is left for the caller."""
        outer, self.sinks = self.sinks, dict(self.sinks)
        self.sinks.pop("1", None)
        span = self._shell.span
        opened: list[Sink] = []
        stdin = self.apply(redirects, stdin, opened)
        sink = self.sinks.get("1")
        self._shell.captured += bool(sink)
        output = work(stdin)
        self._shell.captured -= bool(sink)
        self._shell.point_at(*span)
        # Output sent to descriptor 3 by the code inside does not come back as its standard output.
        for other in opened:
            if other is not sink:
                self.write(other, UNKNOWN)
        self.sinks = {**self.sinks, **outer} if self._consumers else outer
        if "1" not in outer:
            self.sinks.pop("1", None)
        return self.write(sink, output) if sink else output

    def write(self, sink: Sink, output: Value) -> Value:
        path, append = sink
        if path.text in ("/dev/stdout", "/dev/fd/1"):
            return output
        self._shell.analysis.files.write(path, output, ["append"] if append else [])
        return EMPTY

    def apply(self, redirects: Sequence[Redirect], stdin: Value, opened: list[Sink]) -> Value:
        """Open each redirection in turn; returns the new standard input."""
        for redirect in redirects:
            operator, descriptor = redirect.operator, redirect.descriptor
            if descriptor[:1] == "{":
                self._next += 1
                self._shell.variables.set(descriptor[1:-1], (Value(str(self._next)),))
                descriptor = str(self._next)
            descriptor = descriptor or ("0" if operator[0] == "<" else "1")
            expander = self._shell.expander
            targets = [expander.text(redirect.target)] if operator[:2] == "<<" else expander.fields([redirect.target])
            for target in targets:
                content = self._connect(descriptor, operator, target, stdin, opened)
                if content is not None and descriptor == "0":
                    stdin = content
                elif content is not None:
                    self._shell.analysis.files.written[f"/dev/fd/{descriptor}"] = content
        return stdin

    def _connect(self, descriptor: str, operator: str, target: Value, stdin: Value, opened: list[Sink]) -> Value | None:
        """Point a descriptor at its target; returns what can now be read from it."""
        if operator[:2] == "<<":
            return target.having(target.text + "\n") if operator == "<<<" and not target.path else target
        source = target.text.removesuffix("-")
        if operator in ("<&", ">&") and (source.isdecimal() or not source or (operator == "<&")):
            if source in self.sinks:
                self.sinks[descriptor] = self.sinks[source]
            elif source in ("1", "2"):
                self.sinks.pop(descriptor, None)
            return stdin if source == "0" else self.content(source) if descriptor not in ("1", "2") else None
        if operator != "<":
            self.sinks[descriptor] = sink = target, ">>" in operator or operator == "<>"
            opened.append(sink)
        return self._shell.analysis.files.read(target, stdin=stdin) if operator[0] == "<" else None

    def feed_consumers(self) -> None:
        """Run each `>(...)` and coprocess that has been written to."""
        written = self._shell.analysis.files.written
        for path, consumer in list(self._consumers.items()):
            if (content := written.get(path, EMPTY)).text:
                written[path] = EMPTY
                self._shell.subshell(consumer, content)
