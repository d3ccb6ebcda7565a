"""Branches and loops. Where the way taken is not certain, every way is read."""

from __future__ import annotations

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from agentsec_core.effects.shell import exhaustion, syntax
from agentsec_core.effects.shell.syntax import Node
from agentsec_core.effects.shell.variables import FOLDER
from agentsec_core.effects.value import Value, join
from agentsec_core.rulepack.vocabulary import Label

if TYPE_CHECKING:
    from agentsec_core.effects.shell.interpreter import Shell

_LOOP_ROUNDS = 3


def _certain(shell: Shell) -> bool | None:
    """The last status, in a script on disk. Text that an agent wrote is read down every branch."""
    return shell.status if shell.analysis.in_script else None


def sequence(shell: Shell, commands: list[Node], stdin: Value) -> Value:
    """Commands in a row. Each runs even if a `cd` before it failed."""
    outputs = []
    for command in commands:
        outputs.append(shell.run(command, stdin))
        if shell.failed_cd:
            span, folder = shell.failed_cd
            steps = command[1] if isinstance(command, syntax.Group) and command[0] == "&&" else [command]
            if any(isinstance(it, syntax.Simple) and (it.start, it.end) == span for it in steps):
                shell.variables.set(FOLDER, *filter(None, shell.variables.state[FOLDER]), folder)
                shell.failed_cd = None
    return join(outputs)


def chain(shell: Shell, commands: list[Node], goes_on: bool, stdin: Value) -> Value:
    outputs = [shell.run(commands[0], stdin)]
    states = []
    context = shell.analysis.context
    for command in commands[1:]:
        if _certain(shell) is (not goes_on):
            break
        if _certain(shell) is None:
            states.append(dict(shell.variables.state))
            shell.analysis.context = context | {"conditional"}
        outputs.append(shell.run(command, stdin))
    shell.analysis.context = context
    if states:
        shell.variables.merge([shell.variables.state, *states])
        shell.status = None
    return join(outputs)


def either(shell: Shell, branches: Sequence[Node], stdin: Value) -> Value:
    """Run each branch from the same state, and go on from all their ends."""
    before, context = shell.variables.state, shell.analysis.context
    shell.analysis.context |= {"conditional"}
    states, outputs = [], []
    for branch in branches:
        shell.variables.state = dict(before)
        outputs.append(shell.run(branch, stdin))
        states.append(shell.variables.state)
    shell.variables.merge(states)
    shell.analysis.context, shell.status = context, None
    return join(outputs)


def run_if(shell: Shell, node: syntax.If, stdin: Value) -> Value:
    output = shell.run(node.condition, stdin)
    if (status := _certain(shell)) is not None:
        output = shell.run(node.then if status else node.otherwise, stdin)
        shell.status = None
        return output
    return join([output, either(shell, [node.then, node.otherwise], stdin)])


def run_while(shell: Shell, node: syntax.While, stdin: Value) -> Value:
    first = len(shell.analysis.effects)
    outer, shell.breaks = shell.breaks, []
    for round_number in range(_LOOP_ROUNDS + 1):
        before = dict(shell.variables.state)
        shell.run(node.condition, stdin)
        output = either(shell, [node.body, syntax.NOTHING], stdin)
        shell.variables.merge([before, shell.variables.state, *shell.breaks])
        shell.breaks.clear()
        if shell.variables.state == before or shell.analysis.skims:
            break
        if round_number == _LOOP_ROUNDS - 1:
            shell.variables.forget_changes(before)
    shell.breaks = outer
    exhaustion.check_while(shell.analysis, node, first)
    return output


def run_for(shell: Shell, node: syntax.For, stdin: Value) -> Value:
    lists = shell.variables.each_way(lambda: shell.expander.fields(node.words))
    # An unknown word may come to nothing, and then the body never runs.
    may_skip = any(not any(item.known for item in items) for items in lists)
    states, outputs = [dict(shell.variables.state)] if may_skip else [], []
    outer, shell.breaks = shell.breaks, states
    for item in dict.fromkeys(item for items in lists for item in items):
        shell.variables.set(node.name, (item,))
        if Label.MANY in item.labels:
            exhaustion.check_long_loop(shell.analysis, node.body)
        outputs.append(shell.run(node.body, stdin))
        states.append(dict(shell.variables.state))  # A `break` can end it after any round.
    shell.breaks = outer
    shell.variables.merge(states or [shell.variables.state])
    shell.status = None
    return join(outputs)


def run_case(shell: Shell, node: syntax.Case, stdin: Value) -> Value:
    def arms() -> list[int]:
        subject = shell.expander.text(node.word)
        decides = shell.analysis.in_script and subject.known and not node.falls_through and "*" not in subject.text
        chosen: list[int] = []
        for index, (words, _) in enumerate(node.arms):
            patterns = shell.expander.fields(words)
            if (
                any(it.text == "*" or (decides and fnmatchcase(subject.text, it.text)) for it in patterns)
                and not node.falls_through
            ):
                return [*chosen, index]
            if not decides or not all(it.known for it in patterns):
                chosen.append(index)
        return [*chosen, -1]

    indexes = sorted({index for found in shell.variables.each_way(arms) for index in found})
    return either(shell, [node.arms[index][1] if index >= 0 else syntax.NOTHING for index in indexes], stdin)
