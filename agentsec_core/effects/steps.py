"""Carries out the `does` steps of a program's entry."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects.arguments import Call
from agentsec_core.effects.files import STANDARD_INPUT
from agentsec_core.effects.value import EMPTY, NO_INPUT, NONE, UNKNOWN, Value, join
from agentsec_core.rulepack.programs import Step
from agentsec_core.rulepack.vocabulary import HOLE, Label

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

_NOT_FILTERED = frozenset([Label.SETUP, Label.MANY])
_NOT_INHERITED = _NOT_FILTERED | {Label.ENDLESS}
_UNSEEN = frozenset([Label.REMOTE, Label.DECODED])


def _could_be_code(stdin: Value) -> bool:
    return bool(stdin.text.strip(HOLE)) or not stdin.labels.isdisjoint(_UNSEEN)


class Invocation:
    """One run of a program or function, and the data that passes through it."""

    __slots__ = ("_labels", "analysis", "call", "result", "stdin", "taken")

    def __init__(self, analysis: Analysis, call: Call, stdin: Value) -> None:
        self.analysis = analysis
        self.call = call
        self.stdin = stdin
        self._labels = NONE
        self.taken: list[Value] = []
        """What it has read or fetched."""
        self.result: Value | None = None
        """The output of the command or code that it ran."""

    def data(self) -> Value:
        """What it works on: the things it took, or else its standard input."""
        return join(self.taken) if self.taken else self.stdin

    def product(self) -> Value:
        """What it makes of its data. Unless the pack says `output: same`, only the labels are known."""
        if self.call.program.output == "same":
            return self.data()
        labels = self.stdin.labels | self.call.receiver.labels
        for value in self.taken:
            labels |= value.labels
        for value in self.call.argv:
            if value.labels:
                # A token given as an argument is used, as for logging in, and does not come out again.
                labels |= {label for label in value.labels if not label.startswith(Label.TOKEN)}
        if not labels:
            return UNKNOWN
        spent = _NOT_FILTERED if "filter" in self.call.program.tags else _NOT_INHERITED
        return tuple.__new__(Value, (HOLE, labels - spent | self._labels, ""))

    def output(self) -> Value:
        if self.result is not None:
            return self.result
        return EMPTY if self.call.program.output == "none" else self.product()

    def select(self, selectors: Sequence[str]) -> list[Value]:
        """The values that selectors such as `operands`, `2..` or `--output` stand for."""
        call = self.call
        found: list[Value] = []
        for selector in selectors:
            if selector == "operands":
                found += call.operands[call.first :]
            elif selector[0] == "-":
                found += call.options.get(selector, ())
            elif selector[0] == "=":
                found.append(Value(selector[1:]))
            elif selector[0].isdigit():
                index = call.first + int(selector.rstrip(".")) - 1
                found += call.operands[index:] if selector[-1] == "." else call.operands[index : index + 1]
            elif selector in ("stdin", "self", "data"):
                value = {"stdin": self.stdin, "self": call.receiver}.get(selector) or self.data()
                found += [] if value is NO_INPUT else [value]
            elif selector == "arguments":
                found += call.argv
            else:
                found += call.rest[-1:] if selector == "last" else call.rest[:-1]
        return found

    def perform(self, step: Step) -> None:
        targets = self.select(step.target) or (self.select(step.default) if step.default else [])
        if not targets and step.effect != "label":
            return
        tags = step.tags
        for tag, condition in step.tags_if:
            if condition.matches(self.call, self.call.first):
                tags |= {tag}
        if step.effect in ("run", "eval", "script"):
            with self.analysis.elsewhere() if step.elsewhere else contextlib.nullcontext():
                self.analysis.context |= tags
                getattr(self, "_" + step.effect)(step, targets)
        elif step.effect == "label":
            self._labels |= step.labels
            self.taken.append(Value(UNKNOWN.text, step.labels))
        else:
            for target in targets:
                getattr(self, "_" + step.effect)(step, target, tags)

    def _payload(self, step: Step) -> Value:
        return join(self.select(step.source), " ") if step.source else self.product()

    def _read(self, _: Step, target: Value, tags: frozenset[str]) -> None:
        # Standard input as a target is a list of names.
        for path in map(target.having, target.text.splitlines()) if target is self.stdin else [target]:
            self.taken.append(self.analysis.files.read(path, tags, self.stdin))

    def _write(self, step: Step, target: Value, tags: frozenset[str]) -> None:
        self.analysis.files.write(target, self._payload(step), tags)

    def _delete(self, _: Step, target: Value, tags: frozenset[str]) -> None:
        self.analysis.files.delete(target, tags)

    def _permit(self, _: Step, target: Value, tags: frozenset[str]) -> None:
        self.analysis.files.permit(target, tags)

    def _copy(self, step: Step, target: Value, tags: frozenset[str]) -> None:
        for source in self.select(step.source):
            self.analysis.files.copy(source, target, tags)

    def _move(self, step: Step, target: Value, tags: frozenset[str]) -> None:
        self._copy(step, target, tags | {"move"})

    def _link(self, step: Step, target: Value, _: frozenset[str]) -> None:
        for source in self.select(step.source):
            self.analysis.files.link(source, target)

    def _enter(self, _: Step, target: Value, __: frozenset[str]) -> None:
        self.analysis.enter(target)

    def _assign(self, step: Step, target: Value, _: frozenset[str]) -> None:
        name, equals, text = target.text.partition("=")
        if equals or step.source:
            self.analysis.setenv(name, self._payload(step) if step.source else target.having(text))

    def _fetch(self, _: Step, target: Value, tags: frozenset[str]) -> None:
        self.taken.append(self.analysis.fetch(target, tags))

    def _send(self, step: Step, target: Value, tags: frozenset[str]) -> None:
        payload = self._payload(step) if step.source else self.data()
        if payload.text:
            self.analysis.send(target, payload, tags)

    def _run(self, _: Step, argv: list[Value]) -> None:
        # `env`, `sudo` and their like take `NAME=value` before the command.
        skipped = 0
        for word in argv:
            name, equals, text = word.text.partition("=")
            if not (equals and name.isidentifier()):
                break
            self.analysis.setenv(name, word.having(text))
            skipped += 1
        if argv := argv[skipped:]:
            self.result = self.analysis.run(argv, self.stdin)

    def _eval(self, step: Step, pieces: list[Value]) -> None:
        # Repeated options are separate statements; operands are words of one.
        code = join(pieces, "\n" if all(selector[0] == "-" for selector in step.target) else " ")
        stdin = NO_INPUT if code is self.stdin else self.stdin
        self.result = self.analysis.evaluate(step.language, code, self.select(step.source), stdin)

    def _script(self, step: Step, files: list[Value]) -> None:
        language = None if step.language == "any" else step.language
        for file in files:
            # A word such as `"$@"` may come to nothing, and then a shell runs its input.
            if language == "bash" and file.text in ("", HOLE) and _could_be_code(self.stdin):
                self.analysis.evaluate(language, self.stdin)
            if file.text not in STANDARD_INPUT:
                self.result = self.analysis.run_script(file, language, self.select(step.source), self.stdin)
            elif self.stdin is not NO_INPUT:
                argv = [file, *self.select(step.source)]
                self.result = self.analysis.evaluate(language or "bash", self.stdin, argv)
