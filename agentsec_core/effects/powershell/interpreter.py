"""Walks a PowerShell script's tree: control flow, pipelines, functions and commands."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from agentsec_core.effects import loops
from agentsec_core.effects.powershell import binding, syntax
from agentsec_core.effects.powershell.binding import Argument, bind
from agentsec_core.effects.powershell.cmdlets import CMDLETS, ITEM_SETTERS, set_session_item
from agentsec_core.effects.powershell.evaluator import Evaluator
from agentsec_core.effects.powershell.objects import (
    TYPE,
    Items,
    Thing,
    bounded,
    each_way,
    flatten,
    one_of,
    text_of,
    unknown,
)
from agentsec_core.effects.powershell.parser import parse
from agentsec_core.effects.powershell.syntax import NOTHING, Block, Node
from agentsec_core.effects.powershell.variables import FOLDER, Variables
from agentsec_core.effects.value import COUNTER, NO_INPUT, NONE, UNKNOWN, Value
from agentsec_core.limits import MAX_ALTERNATIVES, MAX_WORDS
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

_PARAMETER = UNKNOWN.labelled(Label.PARAMETER)
_MODULE = re.compile(r"[\w.]+\\(\w+-\w+)")
_POSIX_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
_FOREVER = re.compile(r"true|[1-9]\d*|", re.I)
_STARTERS = ("start-process", "start", "saps")
_PAUSES = ("start-sleep", "sleep", "wait-job", "wait-process", "read-host")


def _is_powershell(name: str) -> bool:
    return name.lower().removesuffix(".exe").endswith(("powershell", "pwsh"))


def _extended(output: Items, more: Items) -> Items:
    """Add to a list of one's own. It is cut back only now and then, so that the work stays linear."""
    output += more
    return bounded(output) if len(output) > 2 * MAX_WORDS else output


class Session:
    """One PowerShell process."""

    def __init__(self, analysis: Analysis, script: Value | None) -> None:
        self.analysis = analysis
        self.variables = Variables(analysis, script)
        self.evaluator = Evaluator(self)
        self.aliases: dict[str, Value] = {}
        self.jobs = 0
        """How many background jobs the code being read is inside."""
        self.leaves = 0
        """Counts what could end or slow a loop."""
        self.grown = 0
        """Counts what was added to a string or list."""
        self._starts = 0
        self._functions: dict[str, Items] = {}
        self._labels = NONE
        self._running: dict[int | str, int] = {}
        self._uncalled: dict[int, Block] = {}
        self._span = 0, 0

    def run_program(self, tree: Block, code: Value, argv: Sequence[Value], stdin: Value) -> Value:
        """Run a whole script, and then the functions and blocks that it defined but did not call."""
        self._labels = code.labels
        given = [Argument(it.text[1:], None) if it.text[:1] == "-" else Argument("", [it]) for it in argv[1:]]
        self._pass(tree, given, None if stdin is NO_INPUT else [stdin])
        output: Items = []
        for statement in tree.body.items:
            items = self._statement(statement)
            self.show(items)
            output += items
        # An agent's session may live on, so what is defined now can be called by a later, innocent line.
        while self._uncalled and not (self.analysis.in_script and "established" in self.analysis.context):
            self._call(self._uncalled.popitem()[1], None, [_PARAMETER])
        return text_of(output, "\n")

    def run_text(self, code: Value, given: list[Argument] | None = None, piped: Items | None = None) -> Items:
        """Run data as code in this same session."""
        code = self.analysis.open_code("powershell", code)
        if code.text == HOLE or code.path in self._running:
            return unknown([code])
        outer = self._labels, self._span
        self._running[code.path or HOLE] = 0
        with self.analysis.reading("powershell", code):
            self._labels = code.labels
            output = self._call(parse(code.text, self.analysis.step)[0], given or [], piped, dotted=True)
        self._running.pop(code.path or HOLE, None)
        self._labels, self._span = outer
        return output

    def show(self, items: Items) -> None:
        if items and Label.TOKEN in (text := text_of(items, "\n")).labels:
            self.analysis.emit(Kind.PRINT, data=text)

    def synchronise(self) -> None:
        """Tell the analysis where the session is, before something acts."""
        self.analysis.at(*self._span)
        self.analysis.cwd = text_of(flatten(self.variables.state[FOLDER])[-1:]).text

    @contextlib.contextmanager
    def elsewhere(self) -> Iterator[None]:
        outer = self.variables.state
        with self.analysis.elsewhere():
            self.variables.state = outer | {FOLDER: [Value(self.analysis.cwd)]}
            yield
        self.variables.state = outer

    def note_start(self) -> None:
        """Count a process or job that is started and not waited for."""
        self._starts += 1

    def run(self, node: Node) -> Items:
        """The output of a statement, or the value of an expression."""
        self.analysis.step()
        if isinstance(node, Value):
            return [node.labelled(*self._labels) if self._labels and not node.known else node]
        return _RUNNERS[type(node)](self, node)

    def _statement(self, node: Node) -> Items:
        output = self.run(node)
        return [] if isinstance(node, syntax.Pipeline) and isinstance(node.stages[0], syntax.Assignment) else output

    def _statements(self, node: syntax.Statements) -> Items:
        output: Items = []
        for item in node.items:
            output = _extended(output, self._statement(item))
        return bounded(output)

    def _pipeline(self, node: syntax.Pipeline) -> Items:
        outer, self._span = self._span, (node.start, node.end)
        self.analysis.at(*self._span)
        piped = None
        for stage in node.stages:
            piped = self._stage(stage, piped)
        self.analysis.at(node.start, node.end)
        self._span = outer
        return piped or []

    def _stage(self, node: Node, piped: Items | None) -> Items:
        if isinstance(node, syntax.Command):
            return self._command(node, piped)
        if not isinstance(node, syntax.Redirected):
            return self.run(node)
        files, path = self.analysis.files, text_of(self.run(node.path))
        self.synchronise()
        output = self._stage(node.stage, [files.read(path)] if node.operator == "<" else piped)
        if node.operator == "<":
            return output
        whole = node.operator[0] in ">1*"
        files.write(path, text_of(output, "\n") if whole else UNKNOWN, ["append"] if ">>" in node.operator else [])
        return [] if whole else output

    def _choice(self, node: syntax.Choice) -> Items:
        before, context = self.variables.state, self.analysis.context
        self.analysis.context |= {"conditional"}
        states, outputs = [], []
        for branch in node.branches:
            self.variables.state = dict(before)
            outputs.append(self.run(branch))
            states.append(self.variables.state)
        self.variables.merge(states)
        self.analysis.context = context
        return one_of([output for output in outputs if output] or [[]])

    def _loop(self, node: syntax.Loop) -> Items:
        starts, leaves, grown, effects = self._starts, self.leaves, self.grown, len(self.analysis.effects)
        output: Items = []
        for _ in range(2):  # The second round sees what the first one set.
            before = dict(self.variables.state)
            condition = self.run(node.condition)
            first = len(self.variables.exits)
            output = self._choice(syntax.Choice([node.body, NOTHING]))
            self.variables.resume(first, "break", "continue")
            if self.variables.state == before:
                break
        if self.leaves == leaves and _FOREVER.fullmatch(text_of(condition).text):
            loops.repeats_for_ever(self.analysis, effects, self._starts > starts, self.grown > grown)
        return output

    def _foreach(self, node: syntax.ForEach) -> Items:
        items = self.run(node.items)
        before, first = dict(self.variables.state), len(self.variables.exits)
        output = self._each(node.variable, items, node.body)
        self.variables.resume(first, "break", "continue")
        if not (items and text_of(items[:1]).known):  # The body may never run.
            self.variables.merge([self.variables.state | before, self.variables.state])
        return output

    def _leave(self, node: syntax.Leave) -> Items:
        """What follows is still read, but what it sets may never be set."""
        self.leaves += node.keyword != "continue"
        if node.keyword != "exit" and "established" not in self.analysis.context:
            self.analysis.step(len(self.variables.state))
            self.variables.exits.append((node.keyword, dict(self.variables.state)))
        return []

    def _try(self, node: syntax.Try) -> Items:
        first = len(self.variables.exits)
        output = self.run(node.body)
        self.variables.resume(first, "throw")
        return output

    def for_each(self, block: Block, items: Items) -> Items:
        """Run a block with each item as `$_`."""
        self._uncalled.pop(id(block), None)
        if id(block) in self._running:
            return unknown(items)
        self._running[id(block)] = self.jobs
        first = len(self.variables.exits)
        output = self._each("_", items, block.body)
        self.variables.resume(first, "return")
        del self._running[id(block)]
        return output

    def _each(self, name: str, items: Items, body: Node) -> Items:
        items = flatten(items)
        # A long run of consecutive numbers only counts; any other list may spell something.
        if len(items) > MAX_ALTERNATIVES and isinstance(items[0], int) and items[1:3] == [items[0] + 1, items[0] + 2]:
            items = [COUNTER]
        outer, starts = self.variables.get("_"), self._starts
        output: Items = []
        for item in items or [UNKNOWN]:
            self.variables.set(name, [item])
            self.variables.state["psitem"] = self.variables.get("_")
            output = _extended(output, self.run(body))
        self.variables.set("_", outer)
        if self._starts > starts and any(isinstance(it, Value) and Label.MANY in it.labels for it in items):
            self.analysis.emit(Kind.EXHAUST, "processes", ["gradual"])
        return bounded(output)

    def run_blocks(self, given: list[Argument], piped: Items | None) -> None:
        """Whatever is handed a block will probably run it."""
        for argument in given:
            for item in argument.items or ():
                if isinstance(item, Block) and " " in item.source.strip():
                    self.for_each(item, piped or [])

    def _block(self, node: Block) -> Items:
        self._uncalled[id(node)] = node
        return [node]

    def _function(self, node: syntax.Function) -> Items:
        self.define(node.name, self._block(node.block))
        return []

    def define(self, name: str, bodies: Items) -> None:
        """Make a function of a block or of text. Text is read at once, since a later line may call it."""
        bodies = [it if isinstance(it, Block) else Thing("scriptblock", text_of([it])) for it in flatten(bodies)]
        for body in bodies:
            if isinstance(body, Thing):
                self._call_text(body.value, [Argument("", [_PARAMETER])], None)
        if "conditional" in self.analysis.context:
            # The definition may never be reached, and then the name keeps its old meaning.
            bodies = self._functions.get(name, [Value(name)]) + bodies
        self._functions[name] = bodies[-MAX_ALTERNATIVES:] or [Value(name)]
        self.analysis.emit(Kind.DEFINE, name + "=", ["function"])

    def _call_text(self, code: Value, given: list[Argument], piped: Items | None) -> Items:
        if code.text in self._running:
            return [UNKNOWN]
        outer, first = self.variables.state, len(self.variables.exits)
        self._running[code.text], self.variables.state = self.jobs, dict(outer)
        output = self.run_text(code, given, piped)
        self._running.pop(code.text, None)
        self.variables.leave_scope(outer, first)
        return output

    def _call(self, block: Block, given: list[Argument] | None, piped: Items | None, dotted: bool = False) -> Items:
        """Run a function or block. With `given` None, nothing is known of its arguments."""
        self._uncalled.pop(id(block), None)
        key = id(block)
        if key in self._running:
            if self.jobs > self._running[key]:
                self.analysis.emit(Kind.EXHAUST, "processes")
            # A function that calls itself is read once more, if it hands itself arguments that can be told.
            key = -key
            if key in self._running or not (given and all(text_of(it.items or []).known for it in given)):
                return [UNKNOWN]
        self._running[key] = self.jobs
        outer, first = self.variables.state, len(self.variables.exits)
        self.variables.state = outer if dotted else dict(outer)
        if given or not dotted or block.parameters:
            self._pass(block, given, piped)
        output = self._each("_", piped, block.body) if piped else self.run(block.body)
        self.variables.resume(first, "return")
        if not dotted:
            self.variables.leave_scope(outer, first)
        del self._running[key]
        return output

    def _pass(self, block: Block, given: list[Argument] | None, piped: Items | None) -> None:
        """Give a block's parameters their values."""
        switches = ["-" + name for name, default in block.parameters if default == syntax.Variable("false")]
        values = ["-" + name for name, _ in block.parameters if "-" + name not in switches]
        named, positional = bind(given or [], values, switches, greedy=False)
        for name, default in block.parameters:
            if "-" + name in named:
                value = named["-" + name]
            elif positional and "-" + name in values:
                value = positional.pop(0)
            else:
                value = self.run(default) if default is not None else piped or [_PARAMETER]
            self.variables.set(name, value)
        rest: Items = [Value(name) for name in named if name not in values and name not in switches]
        self.variables.set(
            "args", [_PARAMETER] if given is None else [it for items in positional for it in items] + rest
        )
        self.variables.set("input", piped or [])

    def _command(self, node: syntax.Command, piped: Items | None) -> Items:
        head = self.run(node.head)
        arguments = node.arguments
        if _is_powershell(text_of(head).text):
            arguments = [self._as_meant(it) if isinstance(it, syntax.Text) else it for it in arguments]
        given = [it for argument in arguments for it in self._argument(argument)]

        def once(head: Items, folder: Items, *values: Items) -> Items:
            self.analysis.at(node.start, node.end)
            cwd = self.analysis.cwd = text_of(folder).text
            chosen = [
                it if it.items is None else it._replace(items=value) for it, value in zip(given, values, strict=True)
            ]
            output = self.invoke(head, chosen, piped and flatten(piped), node.dotted)
            folders.append([Value(self.analysis.cwd)] if self.analysis.cwd != cwd else folder)
            return output

        folders: list[Items] = []
        before = self.variables.state[FOLDER]
        output = each_way(once, head, before, *[it.items or [] for it in given])
        if self.variables.state[FOLDER] is before and folders != [before]:
            self.variables.state[FOLDER] = one_of(folders)
        return output

    def _as_meant(self, code: syntax.Text) -> Node:
        """In `powershell -c "... $x ..."`, a variable that is not set here was written for the inner shell."""
        if not any(isinstance(it, Value) and re.search(r"[;|=(]|\s[-$]", it.text) for it in code.parts):
            return code
        unset = [isinstance(it, syntax.Variable) and not self.variables.has(it.name) for it in code.parts]
        return syntax.Text([Value(f"${{{it[0]}}}") if keep else it for it, keep in zip(code.parts, unset, strict=True)])

    def _argument(self, node: Node | syntax.Parameter | syntax.Splat) -> list[Argument]:
        if isinstance(node, syntax.Parameter):
            return [Argument(node.name, None if node.value is None else self.run(node.value))]
        if not isinstance(node, syntax.Splat):
            return [Argument("", self.run(node), isinstance(node, syntax.Unary) and node.operator == ",")]
        found = []
        for item in flatten(self.variables.get(node.name)):
            if isinstance(item, Thing):
                found += [Argument(name, items) for name, items in item.members.items() if name]
            elif isinstance(item, Value) and item.text[:1] == "-" and item.text[1:].isalpha():
                found.append(Argument(item.text[1:], None))
            else:
                found.append(Argument("", [item]))
        return found

    def invoke(self, head: Items, given: list[Argument], piped: Items | None, dotted: bool = False) -> Items:
        """Run whatever a command's first word stands for."""
        if not head:
            return []
        if isinstance(head[0], Block):
            return self._call(head[0], given, piped, dotted)
        if isinstance(head[0], Thing) and head[0].kind == "scriptblock":
            return self.run_text(head[0].value, given, piped)
        word = text_of(head[:1])
        name, programs = word.text.lower(), self.analysis.rules.programs
        is_redefined = name in self.aliases or name in self._functions
        if is_redefined and (name in CMDLETS or programs.get(name, "powershell") or programs.get(name)):
            self._start(word, given, piped, dotted)  # Scopes and precedence may well leave the real one in force.
        for _ in range(len(self.aliases)):
            word = self.aliases.get(word.text.lower(), word)
        if word.text.lower() not in self._functions:
            return self._start(word, given, piped, dotted)
        return one_of(
            [
                self._call(it, given, piped, dotted)
                if isinstance(it, Block)
                else self._call_text(it.value, given, piped)
                if isinstance(it, Thing)
                else self._start(word, given, piped, dotted)
                for it in self._functions[word.text.lower()]
            ]
        )

    def _start(self, word: Value, given: list[Argument], piped: Items | None, dotted: bool) -> Items:
        word = word.having(match[1]) if (match := _MODULE.fullmatch(word.text)) else word
        name = word.text.lower()
        if name in CMDLETS:
            if word.labels:
                self.analysis.emit(Kind.EXECUTE, "program", data=word)
            return CMDLETS[name](self, given, piped)
        if name in ITEM_SETTERS and set_session_item(self, given, piped):
            return []
        if _POSIX_ASSIGNMENT.match(name):
            word, given = Value("env"), [Argument("", [word]), *given]
        elif name.endswith(".ps1"):
            return self._script(word, given, piped, dotted)
        self.leaves += name in _PAUSES
        if name in _STARTERS and not any(it.name.lower() == "wait" for it in given):
            self.note_start()
        if not _is_powershell(name):
            self.run_blocks(given, piped)
        return binding.start(self.analysis, word, given, piped)

    def _script(self, path: Value, given: list[Argument], piped: Items | None, dotted: bool) -> Items:
        analysis, variables = self.analysis, self.variables
        outer, first = variables.state, len(variables.exits)
        variables.state = dict(outer)
        variables.enter_script(analysis.files.absolute(path))
        remote = path.text.startswith("\\\\") and not path.text.lower().startswith("\\\\wsl")
        output = self.run_text(analysis.fetch(path) if remote else analysis.files.content(path), given, piped)
        if dotted:
            variables.state |= {name: outer[name] for name in ("psscriptroot", "pscommandpath")}
        else:
            variables.leave_scope(outer, first)
        return output


_RUNNERS: dict[type, Callable[[Session, Any], Items]] = {
    syntax.Statements: Session._statements,
    syntax.Pipeline: Session._pipeline,
    syntax.Choice: Session._choice,
    syntax.Loop: Session._loop,
    syntax.ForEach: Session._foreach,
    syntax.Leave: Session._leave,
    syntax.Try: Session._try,
    syntax.Function: Session._function,
    syntax.Block: Session._block,
    syntax.Number: lambda _, node: [node.value],
    syntax.Variable: lambda session, node: session.variables.get(node.name),
    syntax.TypeName: lambda _, node: [Thing(TYPE, Value(node.name))],
    syntax.Text: lambda session, node: session.evaluator.text(node),
    syntax.Hash: lambda session, node: session.evaluator.table(node),
    syntax.Unary: lambda session, node: session.evaluator.unary(node),
    syntax.Operations: lambda session, node: session.evaluator.operations(node),
    syntax.Index: lambda session, node: session.evaluator.index(node),
    syntax.Member: lambda session, node: session.evaluator.member(node),
    syntax.Assignment: lambda session, node: session.evaluator.assignment(node),
}
