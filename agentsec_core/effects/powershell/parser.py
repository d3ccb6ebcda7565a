"""Parses PowerShell: statements, pipelines and the arguments of commands.

It never gives up. What does not fit the grammar is skipped a character at a time or taken for a command, so
a syntax error cannot hide what follows it.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from agentsec_core.effects.cmd.words import split_arguments
from agentsec_core.effects.powershell import syntax
from agentsec_core.effects.powershell.binding import CMDLET
from agentsec_core.effects.powershell.expressions import NUMBER, Expressions
from agentsec_core.effects.powershell.syntax import NOTHING, Choice, Node, Statements
from agentsec_core.effects.powershell.words import DASH, DOUBLE, SINGLE
from agentsec_core.effects.value import LimitError, Value
from agentsec_core.limits import MAX_PARSED_CHARS

_KEYWORD = re.compile(
    r"(?::\w+\s+)?(?:(if|foreach|for|while)\s*\(|(switch)(?:\s+-\w+)*\s*(?:\(|(?<=-file)\s)"
    r"|(do|try|finally|begin|process|end|clean|dynamicparam)\s*\{|(catch|trap|data)\b[\w\s.,\[\]-]{0,400}\{"
    r"|(function|filter|workflow)\s+(?:\w+:)?([^\s(){};|&]+)|(class|enum)\s+\w[\w\s:.,\[\]]{0,400}\{"
    r"|(return|throw|exit|break|continue)(?![\w.\\/-]))",
    re.I,
)
_ELSE = re.compile(r"elseif\s*\(|else\s*\{", re.I)
_LOOP_END = re.compile(r"(while|until)\s*\(", re.I)
_LOOP_VARIABLE = re.compile(r"\s*\$(\w+)\s+in\b", re.I)
_ASSIGNS = re.compile(r"(?:[-+*/%]|\?\?)?=")
# A hole before `.Name` or `=` is a variable that an outer shell has expanded.
_STARTS_EXPRESSION = re.compile(
    rf"\0(?:\.(?!exe|bat|cmd|ps1)\w|\s*=)|\$[\w({{$?^]|[(\[{{!+,{SINGLE}{DOUBLE}]|@[({{{SINGLE}{DOUBLE}]|{DASH}"
)
_STARTS_VALUE = re.compile(rf"[$@]?\(|@?[{{{SINGLE}{DOUBLE}]|\$(?:[\w:]++|\{{[^}}]*+\}})(?=[\s(){{}};,|&\[]|\.\w|$)")
_CALLS = re.compile(rf"&(?!&)|\.(?=[\s$({{{SINGLE}{DOUBLE}])")
_PARAMETER = re.compile(rf"{DASH}([^\W\d][\w-]*+|\?)(?:(:)|(?=[\s(){{}};|&]|$))")
_SPLAT = re.compile(r"@(\w++)(?=[\s)};|&]|$)")
_REDIRECTION = re.compile(r"[1-6*]?>&[12]|([1-6*]?>>?|<)")
_VERBATIM = re.compile(r"--%\s((?:\"[^\"\r\n]*\"|[^|\r\n])*+)")
_DECLARATION = re.compile(r"[^{}'\"#<=(]+|.", re.S)
_CMDLET_LINE = re.compile(rf"{CMDLET.pattern}[ \t]++[^\s,]", re.I)
_ENDS = ("", "\n", "\r", ";", ")", "}", "|", "&")


def parse(text: str, step: Callable[[], None]) -> tuple[syntax.Block, bool]:
    """The tree of a script, and whether its syntax was right."""
    if len(text) > MAX_PARSED_CHARS:
        raise LimitError(f"the PowerShell text is longer than {MAX_PARSED_CHARS} characters")
    parser = _Parser(text, step)
    return parser.block(""), parser.well_formed


class _Parser(Expressions):
    _rereading = False

    def statements(self, closer: str) -> Statements:
        items = []
        while char := self.peek(lines=True):
            self.step()
            start = self.at
            if char not in ";)}|":
                items.append(self.statement())
            if self.at == start:
                self.at += 1
                if char == closer:
                    return Statements(items)
                self.well_formed &= char == ";"
        self.well_formed &= not closer
        return Statements(items)

    def statement(self) -> Node:
        self.peek(lines=True)
        if match := self.take(_KEYWORD):
            return self._compound(next(filter(None, match.groups())).lower(), match)
        items = [self._pipeline()]
        while self.peek() in ("&", "|") and ((always := self.accept("&&")) or self.accept("||")):
            items.append(self._pipeline() if always else Choice([self._pipeline(), NOTHING]))
        self.accept("&")
        return Statements(items) if len(items) > 1 else items[0]

    def _body(self) -> Node:
        return self.statements("}") if self.expect("{") else NOTHING

    def _follows(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Take what continues a statement, perhaps on a later line."""
        start = self.at
        self.peek(lines=True)
        match = self.take(pattern)
        self.at = self.at if match else start
        return match

    def _compound(self, keyword: str, match: re.Match[str]) -> Node:
        if keyword == "if":
            return self._if()
        if keyword in ("foreach", "for", "while", "do"):
            return self._loop(keyword)
        if keyword == "switch":
            return self._switch(self.statements(")") if match[0].endswith("(") else self._argument())
        if match[6]:
            return self._function(match[6].lower())
        if match[7]:
            return self._declarations()
        if match[8]:
            value = NOTHING if self.peek() in _ENDS[:-1] else self._pipeline()
            return Statements([value, syntax.Leave(keyword)])
        body = self.statements("}")
        if keyword == "try":
            return syntax.Try(body)
        return Choice([body, NOTHING]) if keyword in ("catch", "trap") else body

    def _if(self) -> Node:
        conditions: list[Node] = [self.statements(")")]
        branches = [self._body()]
        while (match := self._follows(_ELSE)) and match[0].endswith("("):
            conditions.append(self.statements(")"))
            branches.append(self._body())
        branches.append(self.statements("}") if match else NOTHING)
        return Statements([syntax.Unary("[void]", Statements(conditions)), Choice(branches)])

    def _loop(self, keyword: str) -> Node:
        if keyword == "do":
            body = self.statements("}")
            end = self._follows(_LOOP_END)
            condition = self.statements(")") if end else Value("")
            return syntax.Loop(condition if end and end[1].lower() == "while" else syntax.Unary("!", condition), body)
        variable = self.take(_LOOP_VARIABLE) if keyword == "foreach" else None
        header = self.statements(")")
        if variable:
            return syntax.ForEach(variable[1].lower(), header, self._body())
        return syntax.Loop(header, self._body())

    def _switch(self, subject: Node) -> Node:
        arms: list[Node] = []
        if self.expect("{"):
            while self.peek(lines=True) not in ("}", ""):
                if not self.accept(";"):
                    arms.append(Statements([syntax.Unary("[void]", self._argument()), self._body()]))
            self.expect("}")
        return syntax.ForEach("_", subject, Choice([*arms, NOTHING]))

    def _function(self, name: str) -> Node:
        attributes: list[Node] = []
        self.peek(lines=True)
        parameters = self.parameters(attributes) if self.accept("(") else []
        if not self.expect("{"):
            return Statements(attributes)
        block = self.block("}")
        body = Statements(attributes + block.body.items)
        return syntax.Function(name, syntax.Block(parameters + block.parameters, body, block.source))

    def _declarations(self) -> Node:
        """The inside of a class. Only its methods and initial values matter."""
        items: list[Node] = []
        while (char := self.peek(lines=True)) not in ("}", ""):
            self.step()
            if self.accept("="):
                items.append(self.expression())
            elif char == "{":
                items.append(self.primary())
            elif self.string() is None:
                self.take(_DECLARATION)
        self.expect("}")
        return syntax.Unary("[void]", Statements(items))

    def _pipeline(self) -> Node:
        self.peek(lines=True)
        start = self.at
        stages = [self._stage()]
        end = self.at
        while self.peek(lines=True) == "|" and not self.text.startswith("||", self.at):
            self.at += 1
            self.peek(lines=True)
            stages.append(self._stage())
            end = self.at
        self.at = end
        return syntax.Pipeline(stages, start, end)

    def _stage(self) -> Node:
        start = self.at
        if operator := self.take(_CALLS):
            self.peek(lines=True)
            return self._command(self._argument(), start, operator[0] == ".")
        if not (_STARTS_EXPRESSION.match(self.text, start) or self._at_number()):
            if self.peek() in _ENDS:
                self.well_formed = False
                return NOTHING
            return self._command(self.word(), start)
        node = self.expression()
        if assigns := self.take(_ASSIGNS):
            return syntax.Assignment(node, assigns[0][:-1], self.statement())
        while self.peek() and (match := self.take(_REDIRECTION)):
            node = self._redirect(node, match)
        if self.peek() in _ENDS:
            return node
        # `$tool --all` is an error here, but a command to any other shell.
        self.well_formed = False
        return self._command(node, start) if isinstance(node, Value | syntax.Text | syntax.Variable) else node

    def _at_number(self) -> bool:
        match = NUMBER.match(self.text, self.at)
        return bool(match and not re.match(r"[.-][a-zA-Z]", self.text[match.end() : match.end() + 2]))

    def _redirect(self, node: Node, match: re.Match[str]) -> Node:
        self.well_formed &= match[1] != "<"
        if not match[1] or self.peek() in _ENDS:
            self.well_formed &= not match[1]
            return node
        return syntax.Redirected(node, match[1], self._argument())

    def _command(self, head: Node, start: int, dotted: bool = False) -> Node:
        arguments: list[Node | syntax.Parameter | syntax.Splat] = []
        redirections: list[syntax.Redirected] = []
        end = self.at
        while (char := self.peek()) not in _ENDS:
            self.step()
            if char in "<>*123456" and (match := self.take(_REDIRECTION)):
                if isinstance(found := self._redirect(NOTHING, match), syntax.Redirected):
                    redirections.append(found)
            elif match := self.take(_PARAMETER):
                has_value = match[2] and self.peek() not in _ENDS
                arguments.append(syntax.Parameter(match[1], self._argument_list() if has_value else None))
            elif match := self.take(_SPLAT):
                arguments.append(syntax.Splat(match[1].lower()))
            elif match := self.take(_VERBATIM):
                arguments += split_arguments(Value(match[1]))
            elif not self.accept(","):
                arguments.append(self._argument_list())
            end = self.at
        node: Node = syntax.Command(head, arguments, dotted, start, end)
        for redirection in redirections:
            node = redirection._replace(stage=node)
        return node

    def _argument_list(self) -> Node:
        items = [self._argument()]
        end = self.at
        while self.peek() == ",":
            self.at += 1
            ends_line = self.peek() in ("\r", "\n")
            if self.peek(lines=True) in _ENDS or _PARAMETER.match(self.text, self.at):
                self.well_formed = False
                end = self.at
                break
            if ends_line and not self._rereading and _CMDLET_LINE.match(self.text, self.at):
                items.append(self._as_command())
            items.append(self._argument())
            end = self.at
        self.at = end
        return syntax.Unary(",", Statements(items)) if len(items) > 1 else items[0]

    def _as_command(self) -> Node:
        """A comma joins the next line to a list. If it looks like a command, it is read as that as well."""
        start, self._rereading = self.at, True
        command = self._pipeline()
        self.at, self._rereading = start, False
        return syntax.Unary("[void]", command)

    def _argument(self) -> Node:
        start = self.at
        if _STARTS_VALUE.match(self.text, start):
            node = self.primary()
            if self.at > start:
                return node if self.text.startswith("--", self.at) else self.members(node)
        return self.word()
