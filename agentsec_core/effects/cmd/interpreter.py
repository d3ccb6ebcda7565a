"""Walks the statements of cmd, and reports each command."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects import loops, paths
from agentsec_core.effects.cmd.parser import For, Group, Mark, Node, Simple, is_compound, parse
from agentsec_core.effects.cmd.variables import Variables
from agentsec_core.effects.cmd.words import part_of, split_arguments
from agentsec_core.effects.value import COUNTER, EMPTY, NO_INPUT, NONE, UNKNOWN, Value, derived, join
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

_PIECE = re.compile(
    r'"[^"]*+"?|\^\r?\n|\^(?P<escaped>.?)|\d?>&\d|(?P<join>[&|])'
    r'|(?P<stream>(?<!\S)\d)?(?P<arrow>>>?|<)\s*+(?P<path>(?:"[^"]*+"?|[^\s"<>&|])*+)|[^"^<>&|\d]++|\d',
    re.S,
)
# cmd's own commands end at any of these, as in `rd/s/q`, `cd..` and `echo.`.
_BUILT_IN = re.compile(
    r"[\s@,;]*+(?:(echo)(?:[\s.:(,;/]|$)|(set|call|goto|exit|cd|chdir|rd|rmdir|del|erase|dir|type)(?=[\s/,;=]|\.\.|\\|$)"
    r"|(cmd)(?:\.exe)?(?:\s*/[^ck\s]\S*)*+\s*/[ck])[\s,;=]*",
    re.I,
)
_SEPARATOR = re.compile(r'("[^"]*+")|[,;]')
_STARTS_ITSELF = re.compile(r"%(?:~\w*)?0\s*\|\s*%(?:~\w*)?0")
_PAUSES = ("timeout", "ping", "pause")
_DRIVE = re.compile(r"[a-zA-Z]:")


class Batch:
    """One cmd process."""

    def __init__(self, analysis: Analysis, argv: Sequence[Value]) -> None:
        self._analysis = analysis
        self._variables = Variables(analysis, argv)
        self._labels = NONE
        self._statements: list[Node] = []
        self._called: list[str] = []
        self._folders: list[str] = []
        self._other_folders: list[str] = []
        """Where it may be instead of the current folder, after a `cd` in one branch."""
        self._started: dict[str, bool] = {}
        """For each label passed, whether all that has happened since is `start`."""

    def run_program(self, code: Value, stdin: Value) -> Value:
        """Run every statement once, in order: a `goto` may skip any of them, or none."""
        self._labels = code.labels
        if match := _STARTS_ITSELF.match(code.text.rstrip().rpartition("\n")[2].lstrip("@ ")):
            self._analysis.at(*match.span())
            self._analysis.emit(Kind.EXHAUST, "processes")
        self._statements = parse(code.text, self._analysis.step)
        outputs = []
        for statement in self._statements:
            outputs.append(self._statement(statement, stdin))
            if Label.TOKEN in outputs[-1].labels:
                self._analysis.emit(Kind.PRINT, data=outputs[-1])
        return join(outputs)

    def _statement(self, node: Node, stdin: Value) -> Value:
        self._variables.before = self._variables.state
        return self._run(node, stdin)

    def _run(self, node: Node, stdin: Value) -> Value:
        self._analysis.step()
        if isinstance(node, Simple):
            self._analysis.at(node.start, node.end)
            lines = self._variables.expand(Value(node.text, self._labels))
            return join([self._line(line, stdin, line.text != node.text) for line in lines])
        if isinstance(node, For):
            return self._for(node)
        if isinstance(node, Mark):
            self._started[node.name] = False
            return EMPTY
        if node.operator == "?":
            return self._either(node, stdin)
        if node.operator == "&":
            return join([self._run(command, stdin) for command in node.commands])
        for command in node.commands:
            stdin = self._run(command, stdin)
        return stdin

    def _either(self, node: Group, stdin: Value) -> Value:
        analysis, variables = self._analysis, self._variables
        state, context, cwd = variables.state, analysis.context, analysis.cwd
        analysis.context |= {"conditional"}
        outputs, states, folders = [], [], list(self._other_folders)
        for command in node.commands:
            variables.state, analysis.cwd = state, cwd
            outputs.append(self._run(command, stdin))
            states.append(variables.state)
            folders.append(analysis.cwd)
        variables.merge(states)
        analysis.context = context
        self._other_folders = [folder for folder in dict.fromkeys(folders) if folder != analysis.cwd]
        return join(outputs)

    def _for(self, node: For) -> Value:
        self._analysis.at(node.items.start, node.items.end)
        loop = self._variables.loop
        lists = self._variables.expand(Value(node.items.text.strip(), self._labels))
        # `tokens=` fills the following letters too.
        letters = [chr(ord(node.variable) + more) for more in range(4 if "tokens" in node.options.lower() else 1)]
        outputs = []
        for item in dict.fromkeys(item for given in lists for item in self._items(node.options, given)):
            self._variables.loop = loop | dict.fromkeys(letters, derived([item])) | {node.variable: item}
            outputs.append(self._run(node.body, NO_INPUT))
        self._variables.loop = loop
        if "/l" in node.options.lower() and re.fullmatch(r"\s*(\d*[\s,]+0[\s,]+\d+)?\s*", node.items.text):
            self._started = {"": False}
            first = len(self._analysis.effects)
            self._run(node.body, NO_INPUT)
            if not any(effect.target in _PAUSES for effect in self._analysis.effects[first:]):
                loops.repeats_for_ever(self._analysis, first, self._started.get("", False))
        return join(outputs)

    def _items(self, options: str, given: Value) -> list[Value]:
        analysis = self._analysis
        switches = [word.text for line in self._variables.expand(Value(options)) for word in split_arguments(line)]
        lower = [switch.lower() for switch in switches]
        if "/l" in lower:
            return [COUNTER]
        if "/f" in lower:
            if given.text[:1] in ("'", "`"):
                stream = self._text(given.having(re.sub(r"\^(.)", r"\1", given.text[1:-1])), NO_INPUT)
            elif given.text[:1] == '"' and "usebackq" not in options.lower():
                stream = given.having(given.text.strip('"'))
            else:
                stream = join(map(analysis.files.read, split_arguments(given)), "\n")
            return [stream.having(line) for line in stream.text.splitlines() if line] or [UNKNOWN]
        names = _operands(given)
        if "/r" in lower:
            root = next((Value(switch) for switch in switches if switch[:1] != "/"), Value("."))
            return [analysis.run([Value("dir"), Value("/s"), join([root, name], "/")]) for name in names]
        return names

    def _text(self, code: Value, stdin: Value) -> Value:
        """Run text that an expansion made, in this same process."""
        with self._analysis.reading("cmd", code):
            outer, self._labels = self._labels, code.labels
            output = join([self._run(node, stdin) for node in parse(code.text, self._analysis.step)])
            self._labels = outer
            return output

    def _line(self, line: Value, stdin: Value, expanded: bool) -> Value:
        """Take the escapes and redirections out of a command, and run it."""
        if expanded and is_compound(line.text):
            return self._text(line, stdin)
        files = self._analysis.files
        pieces, outputs = [], []
        for match in _PIECE.finditer(line.text):
            self._analysis.step()
            if match["join"] and expanded:
                return self._text(line, stdin)
            if match["arrow"]:
                path = part_of(line, match["path"].replace('"', "").replace("^", ""))
                if match["arrow"] == "<":
                    stdin = files.read(path)
                else:
                    outputs.append((path, match["arrow"], match["stream"] == "2"))
            elif match[0][0] == "^" or ">&" in match[0][:3]:
                pieces.append(match["escaped"] or "")
            else:
                pieces.append(match[0])
        output = self._command(line.having("".join(pieces)), stdin)
        for path, arrow, errors in outputs:
            if path.text.lower() != "nul":
                files.write(path, UNKNOWN if errors else output, ["append"] if arrow == ">>" else [])
            output = output if errors else EMPTY
        return output

    def _command(self, line: Value, stdin: Value) -> Value:
        match = _BUILT_IN.match(line.text)
        if not match:
            return self._start(split_arguments(line.having(line.text.lstrip(" \t@,;"))), stdin)
        name, rest = (match[1] or match[2] or match[3]).lower(), line.having(line.text[match.end() :])
        if name == "echo":
            return rest.having(rest.text.rstrip() + "\n")
        if name == "set":
            return self._set(rest, stdin)
        if name == "call":
            return self._call(rest, stdin)
        if name == "cmd":
            head, quote, tail = rest.text[1:].rpartition('"')
            whole = rest.text[:1] == '"' and quote and not re.match(r'[^"]*\.(?:exe|bat|cmd)"', rest.text[1:], re.I)
            return self._start([Value("cmd"), Value("/c"), rest.having(head + tail) if whole else rest], stdin)
        if name in ("goto", "exit"):
            return self._jump(rest.text.strip(": ").lower())
        if name in ("cd", "chdir"):  # It needs no quotes around spaces.
            return self._start([Value("cd"), rest.having(re.sub(r'(?i)^/d\s*|"', "", rest.text.strip()))], stdin)
        return self._start([Value(name), *_operands(rest)], stdin)

    def _start(self, argv: list[Value], stdin: Value) -> Value:
        if not argv:
            return stdin
        analysis = self._analysis
        name = paths.basename(argv[0].text).lower()
        self._started = dict.fromkeys(self._started, True) if name == "start" else {}
        analysis.env = {name: join(values, " ") for name, values in self._variables.state.items()}
        if _DRIVE.fullmatch(name):
            argv = [Value("cd"), argv[0]]
        elif name == "pushd":
            self._folders.append(analysis.cwd)
        elif name == "popd" and self._folders:
            analysis.cwd = self._folders.pop()
        elif "." not in name and not analysis.rules.programs.get(name):
            scripts = (argv[0].having(argv[0].text + ending) for ending in (".bat", ".cmd"))
            argv = [next(filter(analysis.files.exists, scripts), argv[0]), *argv[1:]]
        cwd = analysis.cwd
        for index, analysis.cwd in enumerate(self._other_folders):
            analysis.run(argv, stdin)
            self._other_folders[index] = analysis.cwd
        analysis.cwd = cwd
        return analysis.run(argv, stdin)

    def _jump(self, label: str) -> Value:
        if self._started.get(label):
            self._analysis.emit(Kind.EXHAUST, "processes")
        return EMPTY

    def _set(self, rest: Value, stdin: Value) -> Value:
        switch, text = (rest.text[:2].lower(), rest.text[2:].lstrip()) if rest.text[:1] == "/" else ("", rest.text)
        if text[:1] == '"':
            text = text[1:].rpartition('"')[0] or text[1:]
        name, equals, text = text.partition("=")
        if not equals:
            return derived([self._analysis.getenv(name.strip())], Label.ENVIRONMENT)
        value = {"": part_of(rest, text), "/p": derived([stdin])}.get(switch, Value(HOLE))
        self._variables.state = {**self._variables.state, name.upper(): (value,)}
        self._analysis.setenv(name, value)
        return EMPTY

    def _call(self, rest: Value, stdin: Value) -> Value:
        variables = self._variables
        variables.before = variables.state
        if rest.text[:1] != ":":
            # `call` expands its line a second time.
            lines = variables.expand(rest.having(rest.text.replace("%%", "%")))
            return join([self._command(line, stdin) for line in lines])
        label, *arguments = split_arguments(rest)
        mark = Mark(label.text[1:].lower())
        if mark not in self._statements or mark.name in self._called:
            return EMPTY
        outer = variables.argv
        variables.argv = [outer[0] if outer else label, *arguments]
        self._called.append(mark.name)
        outputs = []
        for node in self._statements[self._statements.index(mark) :]:
            if isinstance(node, Simple) and re.match(r"exit\b|goto\s*:?eof", node.text, re.I):
                break
            outputs.append(self._statement(node, stdin))
        self._called.pop()
        variables.argv = outer
        return join(outputs)


def _operands(rest: Value) -> list[Value]:
    """To cmd's own commands, a comma or semicolon is as good as a space."""
    return split_arguments(rest.having(_SEPARATOR.sub(lambda match: match[1] or " ", rest.text)))
