"""Walks a shell script's tree, working out values where it can and reporting each command."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from agentsec_core.effects.shell import builtins, control, syntax
from agentsec_core.effects.shell.expansion import Expander
from agentsec_core.effects.shell.parser import DECLARERS, parse
from agentsec_core.effects.shell.redirection import Descriptors
from agentsec_core.effects.shell.repeats import Repeats
from agentsec_core.effects.shell.syntax import Group, Node, Simple
from agentsec_core.effects.shell.variables import FOLDER, POSITIONAL, Elements, Environment, State, Variables
from agentsec_core.effects.value import EMPTY, NO_INPUT, UNKNOWN, Value, derived, join
from agentsec_core.limits import MAX_ALTERNATIVES
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

_HOLD_COMMANDS = frozenset(
    ["PROMPT_COMMAND", "PAGER", "MANPAGER", "SYSTEMD_PAGER", "LESSOPEN", "LESSCLOSE", "EDITOR", "VISUAL"]
)
"""The variables whose text a shell or a common program will run."""
_PROMPTS = ("PS0", "PS1", "PS2")
_PARAMETER = UNKNOWN.labelled(Label.PARAMETER)


class _Call(NamedTuple):
    """A function that is being read."""

    body: Node
    arguments: list[Value]
    jobs: int


class Shell:
    """One shell process."""

    def __init__(self, analysis: Analysis, argv: Sequence[Value]) -> None:
        self.analysis = analysis
        self.variables = Variables(analysis)
        self.variables.state[POSITIONAL] = (tuple(argv[1:]) if argv else (UNKNOWN,),)
        self.variables.state["0"] = self.variables.state["BASH_SOURCE"] = ((argv[0] if argv else Value("bash"),),)
        self.expander = Expander(self)
        self.descriptors = Descriptors(self)
        self.functions: dict[str, list[Node]] = {}
        self.aliases: dict[str, Value] = {}
        self.traps: list[Value] = []
        self.locals: list[State] = []
        """For each function being run, the outer values of the variables it made local."""
        self.returns: list[State] | None = None
        """The states in which the function being run may have been left early."""
        self.breaks: list[State] | None = None
        """Likewise for the loop."""
        self.status: bool | None = None
        """Whether the last command succeeded, where that is certain."""
        self.stops_on_error = False
        self.failed_cd: tuple[tuple[int, int], Elements] | None = None
        """Where a `cd` to a missing folder stands, and the folder that the shell then stays in."""
        self.captured = 0
        """How many pipes, substitutions and redirections stand between a command's output and the agent."""
        self.span = 0, 0
        self._stdin = NO_INPUT
        self._jobs = 0
        self._calls: list[_Call] = []
        self._repeats = Repeats(self)
        self._sourced: list[str] = []
        self._uncalled: dict[str, Node] = {}

    def run_program(self, code: Value, stdin: Value) -> Value:
        """Run a whole script, and then what it left behind to run later."""
        output = self._run_source(code, stdin)
        # An agent's shell may live on, so what is defined now can be called by a later, innocent line.
        lives_on, expanded = not self.analysis.in_script, set[tuple[str, Value]]()
        while True:
            self.analysis.step()
            if self.traps:
                self.run_text(self.traps.pop(), NO_INPUT)
            elif lives_on and self._uncalled:
                name, body = next(iter(self._uncalled.items()))
                self._around_pipes(functools.partial(self._call, name, [body], [_PARAMETER], NO_INPUT))
            elif lives_on and (alias := next((it for it in self.aliases.items() if it not in expanded), None)):
                expanded.add(alias)
                self._expand_alias(alias[0], [], NO_INPUT)
            else:
                return output

    def run_text(self, code: Value, stdin: Value) -> Value:
        """Run data as code in this same shell."""
        code = self.analysis.open_code("bash", code)
        if code.text == HOLE or code.path in self._sourced:
            return code.having(HOLE)
        self._sourced.append(code.path or HOLE)
        span = self.span
        with self.analysis.reading("bash", code):
            output = self._run_source(code, stdin)
        self.span = span
        self._sourced.pop()
        return output

    def _run_source(self, code: Value, stdin: Value) -> Value:
        text = " " + code.text[1:] if code.text.startswith("\ufeff") else code.text
        if "\\\r\n" in text:
            # To the shell this does not join the lines, but it will once the line ends are converted.
            self.subshell(parse(text.replace("\\\r\n", " \\\n"), self.analysis.step, code.labels)[0], stdin)
        tree, well_formed = parse(text, self.analysis.step, code.labels)
        if not well_formed:
            self.analysis.gaps["the shell text has a syntax error, so it was read leniently"] = None
        return self._around_pipes(lambda: self.run(tree, stdin))

    def _around_pipes(self, work: Callable[[], Value]) -> Value:
        """Do the work twice if it makes a named pipe, through which data flows back to an earlier command."""
        before, pipes = dict(self.variables.state), self.analysis.files.pipes
        output = work()
        if self.analysis.files.pipes > pipes:
            self.variables.state = before
            work()
        return output

    def point_at(self, start: int, end: int) -> None:
        self.span = start, end
        self.analysis.at(start, end)

    def run(self, node: Node, stdin: Value) -> Value:
        """Run any command; returns its output."""
        return _RUNNERS[type(node)](self, node, stdin)

    def subshell(self, node: Node, stdin: Value) -> Value:
        """Run a command whose changes to the shell do not last."""
        variables = self.variables
        outer = variables.state, self.functions, self.descriptors.sinks
        variables.state, self.functions, self.descriptors.sinks = dict(outer[0]), dict(outer[1]), dict(outer[2])
        output = self.run(node, stdin)
        variables.state, self.functions, self.descriptors.sinks = outer
        return output

    def substitute(self, part: syntax.Substitution) -> Value:
        """The word that `$(...)`, `<(...)` or `>(...)` becomes."""
        if part.kind == ">":
            self.subshell(part.body, UNKNOWN.labelled(Label.PARAMETER))
            return Value("/dev/fd/" + self.descriptors.open(consumer=part.body))
        span, stdin, cwd = self.span, self._stdin, self.analysis.cwd
        self.captured += 1
        output = self.subshell(part.body, stdin)
        self.captured -= 1
        self.point_at(*span)
        self._stdin, self.analysis.cwd = stdin, cwd
        if part.kind == "<":
            return Value("/dev/fd/" + self.descriptors.open(output))
        if "established" in self.analysis.context and output.text.count(HOLE) > MAX_ALTERNATIVES:
            output = derived([output])  # The output of many branches run together, which only grows from here.
        if Label.ENDLESS in output.labels:
            self.analysis.emit(Kind.EXHAUST, "memory", ["gradual"])
        return Value(output.text.rstrip("\n"), output.labels, output.path)

    def assign(self, name: str, elements: Elements) -> None:
        variables = self.variables
        if "n" in variables.attributes.get(name, "") and "&" + name not in variables.attributes:
            variables.attributes["&" + name] = join(elements).text
            return
        variables.set(name, elements)
        value = join(elements, " ")
        if name in _HOLD_COMMANDS and value.known:
            self.traps.append(value.having(value.text.lstrip("|-")))
        elif name in _PROMPTS and value.known and ("$(" in value.text or "`" in value.text):
            self.traps.append(value.having(f': "{value.text}"'))
        self.analysis.emit(Kind.ASSIGN, f"{name}={value.text}", data=value)

    def _assignment(self, assignment: syntax.Assignment, braces: bool = False) -> Elements:
        if assignment.array:
            elements = tuple(self.expander.fields(assignment.words))
        elif (
            braces and isinstance(word := assignment.words[0], list) and all(isinstance(it, syntax.Text) for it in word)
        ):
            elements = tuple(self.expander.fields([word])[-1:])  # `declare x={a,b}` assigns twice.
        else:
            elements = (self.expander.text(assignment.words[0]),)
        if assignment.append:
            before = self.variables.get(assignment.name) or (
                () if assignment.array else self.variables.elements(assignment.name)
            )
            return before + elements if assignment.array else (join(before[:1] + elements),)
        return elements

    def _simple(self, node: Simple, stdin: Value) -> Value:
        if self.variables.forked:
            results = self.variables.each_way(lambda: (self._simple_once(node, stdin), self.status))
            outputs, statuses = (set(column) for column in zip(*results, strict=True))
            self.status = statuses.pop() if len(statuses) == 1 else None
            output = join(sorted(outputs, key=lambda value: value.text), "\n")
        else:
            output = self._simple_once(node, stdin)
        self.descriptors.feed_consumers()
        return output

    def _simple_once(self, node: Simple, stdin: Value) -> Value:
        self.point_at(node.start, node.end)
        self.analysis.cwd = self.variables.elements(FOLDER)[0].text
        self._stdin = stdin = self.descriptors.stdin if stdin is NO_INPUT else stdin
        argv = self.expander.fields(node.words)
        self.status = None
        if not node.redirects:
            output = self._command(node, argv, stdin)
        elif argv and argv[0].text == "exec" and len(argv) == 1:
            opened: list[tuple[Value, bool]] = []
            self.descriptors.stdin = self.descriptors.apply(node.redirects, stdin, opened)
            output = join([self.descriptors.write(sink, UNKNOWN) for sink in opened])
        else:
            # With no command, `$(<file)` gives the file's content.
            return self.descriptors.around(
                node.redirects,
                stdin,
                lambda given: self._command(node, argv, given) if argv or node.assignments else given,
            )
        if "1" in self.descriptors.sinks and not self.captured:
            return self.descriptors.write((self.descriptors.sinks["1"][0], True), output)
        return output

    def _command(self, node: Simple, argv: list[Value], stdin: Value) -> Value:
        variables = self.variables
        declares = bool(argv and node.assignments) and argv[0].text in DECLARERS
        if declares:
            for name, value in builtins.declare(self, argv, [it.name for it in node.assignments]):
                self.assign(name, (value,))
        outer = {it.name: variables.state.get(it.name, (None,)) for it in node.assignments}
        for assignment in node.assignments:
            self.assign(assignment.name, self._assignment(assignment, braces=declares))
        if declares or not argv:
            return EMPTY
        temporary = outer.keys() - variables.exported
        variables.exported |= temporary
        name = argv[0].text
        # Only an interactive shell expands an alias, and only on a later line. So the name may mean either.
        aliased = self._expand_alias(name, argv[1:], stdin) if name in self.aliases else None
        if name in self.functions:
            output = self._call(name, self.functions[name], argv[1:], stdin)
        else:
            output = self.start(argv, stdin)
        output = join([aliased, output]) if aliased else output
        variables.exported -= temporary
        variables.state.update(outer)
        return output

    def start(self, argv: list[Value], stdin: Value) -> Value:
        """Run a built-in command or a program."""
        analysis, variables = self.analysis, self.variables
        analysis.env = Environment(analysis, variables) if variables.exported or variables.inherited else {}
        name = argv[0].text
        output = builtins.BUILTINS[name](self, argv, stdin) if name in builtins.BUILTINS else None
        if output is None:
            if name[:1] == "=":  # zsh's way to say "the program of this name".
                argv = [argv[0].having(name[1:]), *argv[1:]]
            output = analysis.run(argv, stdin)
        if not self.captured:
            analysis.show(output, name, stdin)
        return output

    def _expand_alias(self, name: str, arguments: list[Value], stdin: Value) -> Value:
        body = self.aliases.pop(name)
        outer = self.variables.state[POSITIONAL]
        self.variables.set(POSITIONAL, tuple(arguments))
        output = self.run_text(body.having(body.text + ' "$@"'), stdin)
        self.variables.state[POSITIONAL] = outer
        self.aliases.setdefault(name, body)  # Unless it has just redefined itself.
        return output

    def _call(self, name: str, bodies: list[Node], arguments: list[Value], stdin: Value) -> Value:
        self._uncalled.pop(name, None)
        running = [call for call in self._calls if call.body is bodies[0]]
        self._repeats.recursions += bool(running)
        if running and self._jobs > running[0].jobs:
            self.analysis.emit(Kind.EXHAUST, "processes")
        # A function that calls itself is read once more, if it hands itself other arguments that can be told.
        if running and (running[1:] or arguments == running[0].arguments or not all(it.known for it in arguments)):
            return UNKNOWN
        read = functools.partial(self._read_call, bodies, arguments, stdin)
        if not self.variables.forked:
            return read()
        call = (*map(id, bodies), *arguments, stdin, stdin is NO_INPUT)
        output = self._repeats.read(call, (self._jobs, *self._calls), read)
        self.status = None
        return output

    def _read_call(self, bodies: list[Node], arguments: list[Value], stdin: Value) -> Value:
        self._calls.append(_Call(bodies[0], arguments, self._jobs))
        self.locals.append({POSITIONAL: self.variables.state[POSITIONAL]})
        self.variables.set(POSITIONAL, tuple(arguments))
        outer, self.returns = self.returns, []
        output = control.either(self, bodies, stdin) if len(bodies) > 1 else self.run(bodies[0], stdin)
        self.variables.merge([self.variables.state, *self.returns])
        self.returns = outer
        self.variables.state.update(self.locals.pop())
        self._calls.pop()
        self.status = None
        return output

    def _function(self, node: syntax.Function, _: Value) -> Value:
        earlier = self.functions.get(node.name, [])
        if "conditional" in self.analysis.context or self._calls or self._jobs or self.breaks is not None:
            # The definition may never be reached or may not last, and then the name keeps its old meaning.
            program: list[syntax.Word] = [Value("command"), Value(node.name), [syntax.Parameter("@", True)]]
            earlier = earlier or [Simple([], program, [], *self.span)]
            self.functions[node.name] = [node.body, *(body for body in earlier if body is not node.body)]
        else:
            self.functions[node.name] = [node.body]
        self._uncalled[node.name] = node.body
        self.analysis.emit(Kind.DEFINE, node.name + "=", ["function"])
        return EMPTY

    def _group(self, node: Group, stdin: Value) -> Value:
        operator, commands = node
        if operator == ";":
            return control.sequence(self, commands, stdin)
        if operator == "|":
            return self._pipeline(commands, stdin)
        if operator in ("&&", "||"):
            return control.chain(self, commands, operator == "&&", stdin)
        if operator == "!":
            output = self.run(commands[0], stdin)
            self.status = None if self.status is None else not self.status
            return output
        self._jobs += operator == "&"
        output = self.subshell(commands[0], stdin)
        self._jobs -= operator == "&"
        return output

    def _pipeline(self, commands: list[Node], stdin: Value) -> Value:
        self._jobs += 1
        self.captured += 1
        for command in commands[:-1]:
            stdin = self.subshell(command, stdin)
        self.captured -= 1
        # bash runs the last command in a subshell, and zsh in the shell itself.
        before = dict(self.variables.state)
        output = self.run(commands[-1], stdin)
        self.variables.merge([before, self.variables.state])
        self._jobs -= 1
        return output

    def _redirected(self, node: syntax.Redirected, stdin: Value) -> Value:
        def work() -> Value:
            self.point_at(node.start, node.end)
            self.analysis.cwd = self.variables.elements(FOLDER)[0].text
            return self.descriptors.around(node.redirects, stdin, lambda given: self.run(node.command, given))

        output = join(self.variables.each_way(work))
        self.descriptors.feed_consumers()
        return output

    def _coprocess(self, node: syntax.Coprocess, _: Value) -> Value:
        ends = (
            self.descriptors.open(self.subshell(node.body, NO_INPUT)),
            self.descriptors.open(consumer=node.body),
        )
        self.variables.set(node.name, tuple(map(Value, ends)))
        return EMPTY

    def _arithmetic(self, node: syntax.Arithmetic, _: Value) -> Value:
        self.expander.arithmetic(self.expander.text(node.expression))
        self.status = None
        return EMPTY


_RUNNERS: dict[type, Callable[[Shell, Any, Value], Value]] = {
    Simple: Shell._simple,
    Group: Shell._group,
    syntax.Redirected: Shell._redirected,
    syntax.If: control.run_if,
    syntax.While: control.run_while,
    syntax.For: control.run_for,
    syntax.Case: control.run_case,
    syntax.Function: Shell._function,
    syntax.Coprocess: Shell._coprocess,
    syntax.Arithmetic: Shell._arithmetic,
}
