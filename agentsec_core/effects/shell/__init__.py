"""Reads sh, bash and zsh."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects.shell import plain
from agentsec_core.effects.value import EMPTY, Value

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis


def interpret(analysis: Analysis, code: Value, argv: Sequence[Value], stdin: Value) -> Value:
    """Report the effects of a script; returns its output."""
    if code.text[:3] == "cat" and not code.labels and (document := plain.split_document(code.text)):
        path, content, appends = document
        analysis.at(0, code.text.index("\n"))
        analysis.files.write(path, analysis.run([Value("cat")], content), ["append"] * appends)
        return EMPTY
    commands = plain.split_pipeline(code.text)
    if commands is None:
        from agentsec_core.effects.shell.interpreter import Shell

        return Shell(analysis, argv).run_program(code, stdin)
    given = stdin
    for words, start, end in commands:
        analysis.at(start, end)
        given, stdin = stdin, analysis.run(words, stdin)
    analysis.show(stdin, words[0].text, given)
    return stdin
