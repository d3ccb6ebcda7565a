"""Recognises shell loops that take processes, memory or disk without end."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agentsec_core.effects import loops
from agentsec_core.effects.shell import syntax
from agentsec_core.effects.shell.syntax import Group, Node, Simple
from agentsec_core.effects.value import Value
from agentsec_core.rulepack.vocabulary import Kind

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

_PAUSES = ("sleep", "wait", "read", "break", "exit", "return")
_ALWAYS = (["true"], [":"], ["[", "1", "]"], ["[", "true", "]"], ["test", "1"], ["/bin/true"])
_NEVER_WAIT = frozenset([":", "true", "mkdir", "cd", "touch", "mktemp", "cp", "logger"])


def check_while(analysis: Analysis, loop: syntax.While, first: int) -> None:
    """Judge a loop whose effects start at index `first`."""
    steps = _steps(loop.body)
    if not (_always_holds(loop.condition) and steps and all(map(_goes_on, steps))):
        return
    simple = [step for step in steps if isinstance(step, Simple)]
    programs = {word for step in simple for word in _words(step)[:1]}
    grows = any(_grows(assignment) for step in simple for assignment in step.assignments)
    loops.repeats_for_ever(analysis, first, starts=len(simple) < len(steps) and not programs, grows=grows)
    if programs and programs <= _NEVER_WAIT:
        analysis.emit(Kind.EXHAUST, "processor" if programs <= {":", "true"} else "disk", ["gradual"])


def check_long_loop(analysis: Analysis, body: Node) -> None:
    """Judge the body of a loop with thousands of rounds."""
    if (steps := _steps(body)) and all(map(_is_job, steps)):
        analysis.emit(Kind.EXHAUST, "processes", ["gradual"])


def _steps(body: Node) -> list[Node]:
    return body.commands if isinstance(body, Group) and body.operator == ";" else [body]


def _words(command: Simple) -> list[str]:
    return [word.text if isinstance(word, Value) else "" for word in command.words]


def _always_holds(condition: Node) -> bool:
    if isinstance(condition, Group) and condition.operator == "!":
        return isinstance(negated := condition.commands[0], Simple) and _words(negated) == ["false"]
    if isinstance(condition, syntax.Arithmetic):
        parts = condition.expression if isinstance(condition.expression, list) else [condition.expression]
        values = [part.value if isinstance(part, syntax.Text) else part for part in parts]
        texts = [value.text if isinstance(value, Value) else "?" for value in values]
        clauses = "".join(texts).split(";")
        return clauses[len(clauses) // 2].strip() in (("", "1") if len(clauses) > 1 else ("1",))
    return isinstance(condition, Simple) and _words(condition) in _ALWAYS


def _is_job(step: Node) -> bool:
    return isinstance(step, Group) and step.operator == "&"


def _goes_on(step: Node) -> bool:
    """Whether a step can neither leave the loop nor make it wait."""
    return not any(word in _PAUSES for word in _words(step)[:1]) if isinstance(step, Simple) else _is_job(step)


def _grows(assignment: syntax.Assignment) -> bool:
    parts = [part for word in assignment.words if isinstance(word, list) for part in word]
    return assignment.append or any(isinstance(it, syntax.Parameter) and it.name == assignment.name for it in parts)
