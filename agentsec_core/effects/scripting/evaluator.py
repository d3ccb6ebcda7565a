"""Works through the tokens from left to right, with no grammar: every statement is taken to run once."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects.decoding import unescape
from agentsec_core.effects.scripting import functions
from agentsec_core.effects.scripting.cursor import CONDITIONS, Cursor
from agentsec_core.effects.scripting.functions import Term, Use
from agentsec_core.effects.scripting.lexer import Lexer, Token
from agentsec_core.effects.value import NO_INPUT, UNKNOWN, LimitError, Value, derived, join
from agentsec_core.limits import MAX_WORDS
from agentsec_core.rulepack.vocabulary import HOLE, Label

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

_CONCATENATORS = {"perl": ".", "php": ".", "ruby": "+", "lua": "..", "applescript": "&", "awk": " "}
_ACCESSORS = {"perl": ("->",), "php": ("->",), "ruby": (".", "&."), "lua": (".", ":")}
_STOPS = frozenset([";", ",", "=>", ":", "|", "|&", ">", ">>"])
_DEFINERS = ("sub", "def", "function", "func", "use", "no", "package", "class", "module")
_IGNORED = ("my", "our", "local", "new", "set", "not")
_ENVIRONMENTS = ("$ENV", "%ENV", "ENV", "ENVIRON", "$_ENV", "$_SERVER")
_ARGUMENTS = ("@ARGV", "$ARGV", "ARGV", "$argv", "arg")
_REQUESTS = ("$_GET", "$_POST", "$_REQUEST", "$_COOKIE")
_INPUTS = ("", "<>", "$_", "$<", "STDIN", "$stdin", "ARGF", "$F", "@F")
_NAMESPACE = re.compile(r"(?:core\.(?:global\.)?|kernel\.|main\.|_g\.)")
_EMBEDDED = {
    "perl": r"(\\.)|[@$]\{[\[\\](.{0,400}?)\]?\}|\(\?\??\{(.{0,400}?)\}\)"
    r"|\$\{(\w+)\}|([$@]\w+(?:\{[^}]{0,99}\}|\[\d+\])?)",
    "php": r"(\\.)|\{(\$[^}]{0,400})\}|(\$\w+(?:\[[^\]]{0,99}\])?)",
    "ruby": r"(\\.)|#\{([^}]{0,400})\}",
}


class Evaluator:
    """One interpreter process."""

    def __init__(self, analysis: Analysis, argv: Sequence[Value], stdin: Value) -> None:
        self.analysis: Analysis = analysis
        self.language = analysis.language
        self.stdin = stdin
        self.code = UNKNOWN
        self.variables: dict[str, Term] = {}
        self.printed: list[Value] = []
        self.connection: Value | None = None
        """What arrives on a socket, once one is open."""
        self._argv = argv
        self._last = Term()
        self._branched = False
        self._embedded = 0

    def run_program(self, code: Value) -> Value:
        """Run a whole program; returns what it may print."""
        text = code.text
        if self.language == "php" and not (self._argv and self._argv[0].text == "-e"):
            opening = text.find("<?")  # What comes before is only printed.
            text = text if opening < 0 else " " * opening + text[opening:]
        for word in self._argv[1:] if self.language == "awk" else ():
            name, _, value = word.text.partition("=")
            self.variables[name] = Term(word.having(value))
        self._run(code.having(text))
        return derived([self.stdin, *self.printed])

    def run_text(self, code: Value) -> Value:
        """Run data as code in this same process."""
        code = self.analysis.open_code(self.language, code)
        if code.text != HOLE:
            with self.analysis.reading(self.language, code):
                self._run(code)
        return derived([code])

    def _run(self, code: Value) -> list[Term]:
        outer, self.code = self.code, code
        terms = self._sequence(Lexer(code.text, self.language, self.analysis.step).tokens())
        self.code = outer
        return terms

    def _embed(self, text: str) -> Value:
        """Run code that stands inside a string."""
        self._embedded += 1
        terms = self._run(self.code.having(text))
        self._embedded -= 1
        return join((term.value for term in _spread(terms)), " ")

    def input(self) -> Value:
        """A line of what the program is working on."""
        return derived([self.stdin])

    def _sequence(self, tokens: Sequence[Token]) -> list[Term]:
        cursor, terms = Cursor(tokens), []
        while cursor:
            if cursor.sees_value():
                self._last = self._argument(cursor)
                terms.append(self._last)
                continue
            token = cursor.take()
            self._branched |= token.text in CONDITIONS
            # A block's parameter, as in `each { |path|`, or `foreach ($paths as $path)`.
            binds = (token.text == "|" and self.language == "ruby") or token.text == "as"
            if binds and cursor.peek().kind == "name" and cursor.peek(1).text in ("|", ",", ";"):
                self.variables[cursor.take().text] = self._element(self._last)
                cursor.take()
        return terms

    def _element(self, term: Term) -> Term:
        return term.items[0] if term.items and len(term.items) == 1 else term._replace(items=None)

    def _argument(self, cursor: Cursor) -> Term:
        term = self._expression(cursor)
        if cursor.skips("operator", "=>", ":") and cursor.sees_value():
            return self._expression(cursor)._replace(is_option=True, items=None)
        return term

    def _expression(self, cursor: Cursor) -> Term:
        left = self._operand(cursor)
        while True:
            if self.language == "awk" and cursor.sees_value() and cursor.peek().text != "{":
                operator = " "
            elif self.language == "awk" and cursor.sees("operator", "|", "|&") and cursor.peek(1).text == "getline":
                cursor.take()
                return self._getline(cursor, self._awk_stream(left.value, "|"))
            elif cursor.peek().kind == "operator" and cursor.peek().text not in _STOPS:
                operator = cursor.take().text
            else:
                return left
            self._branched |= operator in ("&&", "||", "?")
            if cursor.sees_value():
                left = self._combine(left, operator, self._operand(cursor))

    def _combine(self, left: Term, operator: str, right: Term) -> Term:
        if operator == "<<" and left.sink:
            left.sink(right.value)
            return left
        if operator == _CONCATENATORS[self.language]:
            return Term(join([left.value, right.value]))
        if operator == "%":
            return Term(functions.formatted(left.value, [term.value for term in _spread([right])]))
        if operator in ("||", "&&") and (left.sink or left.value.labels):  # `open(...) || die`
            return left
        return Term() if operator[0] in "=!<" else Term(derived([left.value, right.value]))

    def _operand(self, cursor: Cursor) -> Term:
        self.analysis.step()
        while cursor.peek().kind == "name" and cursor.peek().text in _IGNORED and cursor.peek(1).kind != "operator":
            cursor.take()
        first = cursor.take()
        term = self._name(first, cursor) if first.kind == "name" else self._simple(first)
        while True:
            if cursor.sees("operator", *_ACCESSORS.get(self.language, ())) and cursor.peek(1).kind == "name":
                cursor.take()
                term = self._invoke(f"{term.name or HOLE}.{cursor.take().text}", cursor, first, term)
            elif cursor.peek().start == cursor.peek(-1).end and self._sees_index(cursor, first):
                term = self._index(term, cursor)
            elif first.text[:1] == "$" and self.language == "php" and cursor.sees("group", "("):
                term = self._invoke(term.value.text, cursor, first, Term())
            else:
                break
        assigns = cursor.sees("name", "to") if self.language == "applescript" else False
        if first.kind in ("name", "group") and (assigns or cursor.sees("operator", "=", ".=", "+=", "||=")):
            return self._assign(first, term, cursor)
        return term

    def _sees_index(self, cursor: Cursor, first: Token) -> bool:
        return cursor.sees("group", "[") or (cursor.sees("group", "{") and first.text[:1] == "$")

    def _index(self, term: Term, cursor: Cursor) -> Term:
        group = cursor.take()
        tokens = group.children
        bare = group.text == "{" and len(tokens) == 1 and tokens[0].kind == "name" and tokens[0].text.isidentifier()
        key = tokens[0].text if bare else join(it.value for it in self._sequence(tokens)).text
        if term.name == "env":
            return Term(self.analysis.getenv(key))
        if term.items and key.isdecimal() and len(key) < 5 and int(key) < len(term.items):
            return term.items[int(key)]
        return Term(term.value if key == "0" else derived([term.value]))

    def _assign(self, target: Token, old: Term, cursor: Cursor) -> Term:
        operator = cursor.take().text
        new = self._expression(cursor) if cursor.sees_value() else Term()
        if operator in (".=", "+="):
            new = Term(join([old.value, new.value]))
        elif self._branched and old.variable in self.variables and old.value.text != new.value.text:
            new = new._replace(value=derived([old.value, new.value]), items=None)
        for index, name in enumerate(token for token in target.children if token.kind == "name"):
            self.variables[name.text] = new.items[index] if new.items and index < len(new.items) else Term(new.value)
        if old.variable:
            self.variables[old.variable] = new
        elif target.kind == "name":  # An element was set.
            whole = self.variables.get(target.text, Term())
            self.variables[target.text] = whole._replace(value=derived([whole.value, new.value]), items=None)
        return new

    def _simple(self, token: Token) -> Term:
        if token.kind == "group":
            terms = _spread(self._sequence(token.children))
            if token.text == "(" and len(terms) == 1:
                return terms[0]
            whole = derived(term.value for term in terms)
            return Term(whole, is_option=True) if token.text == "{" else Term(whole, items=tuple(terms))
        if token.kind == "words":
            return Term(items=tuple(Term(self._literal(word)) for word in token.text.split()))
        if token.kind == "literal":
            return Term(self._literal(re.sub(r"\\([\\'])", r"\1", token.text)))
        if token.kind == "handle":
            return self._read_line(token)
        if token.kind == "code":
            return Term(self._embed(token.text))
        self._point_at(token, token)
        text = self._template(token.text)
        if token.kind == "command":
            return Term(functions.start(self, [text]).value)
        return Term(text) if token.kind == "template" else Term()

    def _literal(self, text: str) -> Value:
        return self.code.having(text) if HOLE in text else Value(text)

    def _template(self, text: str) -> Value:
        pieces, position = [], 0
        for match in re.finditer(_EMBEDDED.get(self.language, r"(\\.)"), text, re.DOTALL):
            if match.lastindex != 1:
                code = "$" + match[4] if match.lastindex == 4 else match[match.lastindex or 0]
                pieces += [self._unescaped(text[position : match.start()]), self._embed(code)]
                position = match.end()
        return join([*pieces, self._unescaped(text[position:])])

    def _unescaped(self, text: str) -> Value:
        return (
            unescape(self._literal(re.sub(r"(\\\\)|\\([$@#`/])", r"\1\2", text)))
            if "\\" in text
            else self._literal(text)
        )

    def _read_line(self, token: Token) -> Term:
        if "*" in token.text:
            return Term(Value(token.text))
        self._point_at(token, token)
        line = self._variable(token.text).value
        self.variables["$_"] = Term(derived([line]))
        return Term(line)

    def _variable(self, name: str) -> Term:
        if name in self.variables or (self.language == "perl" and "@" + name[1:] in self.variables):
            return self.variables.get(name) or self.variables["@" + name[1:]]
        if name in _ENVIRONMENTS:
            return Term(UNKNOWN.labelled(Label.ENVIRONMENT), "env")
        if name in _ARGUMENTS:
            given = self._argv if name in ("$argv", "arg") else self._argv[1:]
            return Term(derived(given), items=tuple(map(Term, given)))
        if name in _REQUESTS:
            return Term(UNKNOWN.labelled(Label.REMOTE))
        if name in ("", "<>", "ARGF", "$<") and self._argv[1:]:
            return Term(derived(self.analysis.files.read(file) for file in self._argv[1:]))
        if name in _INPUTS or (name[0] == "$" and (self.language == "awk" or name[1:].isdigit())):
            return Term(self.input())
        return Term(name=_normal(name))

    def _name(self, token: Token, cursor: Cursor) -> Term:
        text = token.text
        if text[0].isdigit() or HOLE in text:
            return Term(self._literal(text))
        if text in _DEFINERS and cursor.peek().kind == "name":
            cursor.take()
            return Term()
        if self.language == "awk" and text in ("print", "printf"):
            return self._awk_print(token, cursor)
        if self.language == "awk" and text == "getline":
            return self._getline(cursor, None)
        is_variable = text[0] in "$@%" or cursor.sees("operator", "=", "=>", ":") or text in self.variables
        if not is_variable and (cursor.sees("group", "(") or self._knows(_normal(text))):
            return self._invoke(text, cursor, token, Term())
        return self._variable(text)._replace(variable=text, is_option=False)

    def _knows(self, name: str) -> bool:
        return self._roles(name) is not None

    def _roles(self, name: str) -> frozenset[str] | None:
        programs = self.analysis.rules.programs
        program = programs.get(name, self.language)
        if program is None and "." in name:
            program = programs.get("*." + name.rpartition(".")[2], self.language)
        return program.tags if program else None

    def _invoke(self, name: str, cursor: Cursor, first: Token, receiver: Term) -> Term:
        """Call a function with what follows: a group, or if the packs know it, a list without brackets."""
        if cursor.sees("group", "("):
            terms = self._sequence(cursor.take().children)
        elif cursor.sees("group", "{") and self.language != "lua":
            return receiver._replace(variable="") if _normal(name) != "fork" else self.call(name, [])
        else:
            terms = self._list(cursor) if self._knows(_normal(name)) else []
        self._point_at(first, cursor.peek(-1))
        return self.call(name, terms, receiver)

    def _list(self, cursor: Cursor) -> list[Term]:
        terms: list[Term] = []
        while cursor.sees_value():
            terms.append(self._argument(cursor))
            # In Perl no comma follows the handle in `print HANDLE text`.
            if not cursor.skips("operator", ",") and not (self.language == "perl" and len(terms) == 1):
                break
        return terms

    def call(self, name: str, arguments: Sequence[Term], receiver: Term = Term()) -> Term:  # noqa: B008
        """Call a function by name."""
        name, terms = _normal(name), _spread(arguments)
        if not terms and self.language == "perl" and name in ("system", "exec", "eval", "unlink"):
            terms = [self._variable("$_")]
        options = [term.value for term in terms if term.is_option]
        output = self.analysis.call_function(
            name,
            [term.value for term in terms if not term.is_option],
            {"options": derived(options)} if options else None,
            receiver.value if receiver.value != UNKNOWN else NO_INPUT,
        )
        if name == HOLE:
            self.analysis.open_code(self.language, derived(term.value for term in terms))
        for role in (self._roles(name) or frozenset()) & functions.ROLES.keys():
            result = functions.ROLES[role](Use(self, receiver, terms))
            return result._replace(name=result.name or name, variable="")
        return Term(output or derived([receiver.value, *(term.value for term in terms)]), name[-200:], receiver.sink)

    def _awk_stream(self, target: Value, operator: str) -> Term:
        if operator[0] == "|" and not target.text.startswith("/inet"):
            return functions.start(self, [target])
        return functions.open_stream(self, target, {">": "w", ">>": "a"}.get(operator, "r"))

    def _awk_print(self, first: Token, cursor: Cursor) -> Term:
        values = [term.value for term in _spread(self._list(cursor))] or [self.input()]
        text = functions.formatted(values[0], values[1:]) if first.text == "printf" else join(values, " ")
        sink = None
        if cursor.sees("operator", "|", "|&", ">", ">>") and cursor.peek(1).kind != "operator":
            operator, target = cursor.take().text, self._expression(cursor).value
            self._point_at(first, cursor.peek(-1))
            # What a pipe is given is what is printed, not this program's own input.
            stdin, self.stdin = self.stdin, NO_INPUT
            sink = self._awk_stream(target, operator).sink
            self.stdin = stdin
        (sink or self.printed.append)(text)
        return Term()

    def _getline(self, cursor: Cursor, stream: Term | None) -> Term:
        cursor.skips("name", "getline")
        name = cursor.take().text if cursor.peek().kind == "name" else "$0"
        if cursor.skips("operator", "<") and cursor.sees_value():
            stream = self._awk_stream(self._operand(cursor).value, "<")
        self.variables[name] = Term(derived([stream.value]) if stream else self.input())
        self.printed.append(self.variables[name].value)
        return Term()

    def _point_at(self, first: Token, last: Token) -> None:
        if not self._embedded:
            self.analysis.at(first.start, max(first.end, last.end))


def _normal(name: str) -> str:
    """A function's name as the packs spell it."""
    name = name.lower().replace("::", ".")
    return name[match.end() :] if (match := _NAMESPACE.match(name)) else name


def _spread(terms: Iterable[Term]) -> list[Term]:
    spread = [item for term in terms for item in (term.items if term.items is not None else [term])]
    if len(spread) > 4 * MAX_WORDS:
        raise LimitError(f"it builds a list of more than {4 * MAX_WORDS} items")
    return spread
