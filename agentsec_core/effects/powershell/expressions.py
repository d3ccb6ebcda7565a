"""The middle layer of the parser: operators, literals, members and blocks."""

from __future__ import annotations

import abc
import re

from agentsec_core.effects.powershell import syntax
from agentsec_core.effects.powershell.syntax import NOTHING, Node, Statements
from agentsec_core.effects.powershell.words import DASH, Words
from agentsec_core.effects.value import UNKNOWN, Value
from agentsec_core.rulepack.vocabulary import HOLE

_COMPARISONS = "eq|ne|g[te]|l[te]|(?:not)?(?:like|match|contains|in)|replace|split"
_OPERATOR = re.compile(
    rf"{DASH}(?:[ic]?({_COMPARISONS})|(join|isnot|is|as|b?(?:and|x?or)|sh[lr]|f))(?![a-z])"
    rf"|(\.\.|\?\?|[+*%]|(?:/|{DASH})(?![a-z]|-[a-z]))(?!=|>)",
    re.I,
)
_COMPARISON_RANK = 3
_RANKS = {"and": 1, "or": 1, "xor": 1, "band": 2, "bor": 2, "bxor": 2, "+": 4, "-": 4, "*": 5, "/": 5, "%": 5}
_RANKS |= {"f": 6, "..": 7}
_UNARY = re.compile(rf"{DASH}(b?not|join|[ic]?split)(?![a-z])|\+\+|--|[!+,]|{DASH}", re.I)
NUMBER = re.compile(r"(0x[0-9a-f]{1,16}|\d{1,18})(\.\d+)?(e[-+]?\d+)?(?:u?[lsy]|[dun])?([kmgtp]b)?(?![\w\\])", re.I)
_TYPE = re.compile(
    r"\[\s*+([^\W\d][\w.+`]*+)"
    r"((?:[\w.+`,= ]|\[[\w.+`, ]{0,200}+(?:\[[\w.+`,\[ ]{0,200}+\]{1,4}?)?\]){0,200}+)\s*+([\](])"
)
_MEMBER = re.compile(r"(?:\??\.(?!\.)|::)(?=[\w$('\"\u2018\u201c]|\s*\n\s*\w)\s*")
_NAME = re.compile(r"\w+")
_KEY = re.compile(r"[\w.-]+")
_ARGUMENT_NAME = re.compile(r"[a-z]\w*\s*=?", re.I)
_PARAM = re.compile(r"param\s*\(", re.I)
_ATTRIBUTE_START = re.compile(r"\[\s*[\w.]+\s*\(")
_USING = re.compile(r"using +(?:namespace|assembly) +[\w.]+;?", re.I)
_OPERAND_START = re.compile(r"[$(@\[{'\"\u2018\u201c\d!]|[-+][\d$(]|-(?:join|not|split)\b", re.I)


def type_name(text: str) -> str:
    return text.strip("[ ").lower().removeprefix("system.")


class Expressions(Words):
    """Reads what PowerShell calls expression mode."""

    @abc.abstractmethod
    def statement(self) -> Node:
        """One statement."""

    def expression(self, commas: bool = True) -> Node:
        node = self._binary(0, commas)
        if self.peek() != "?":
            return node
        if self.text.startswith("??=", self.at):
            return node
        self.at += 1
        then = self.expression(commas)
        self.expect(":")
        return syntax.Operations(node, [("?", syntax.Choice([then, self.expression(commas)]))])

    def _binary(self, least: int, commas: bool) -> Node:
        first = self._list() if commas else self._unary()
        rest = []
        while self.peek() and (match := _OPERATOR.match(self.text, self.at)):
            operator = re.sub(DASH, "-", (match[1] or match[2] or match[3]).lower())
            rank = _RANKS.get(operator, _COMPARISON_RANK)
            if rank < least:
                break
            self.at = match.end()
            rest.append((operator, self._binary(rank + 1, commas)))
        return syntax.Operations(first, rest) if rest else first

    def _list(self) -> Node:
        items = [self._unary()]
        while self.peek() == ",":
            self.at += 1
            items.append(self._unary())
        return Statements(items) if len(items) > 1 else items[0]

    def _unary(self) -> Node:
        self.step()
        char = self.peek(lines=True)
        if match := self.take(_UNARY):
            return syntax.Unary((match[1] or match[0]).lower(), self._unary())
        if char != "[" or not (match := self.take(_TYPE)):
            return self.members(self.primary())
        if match[3] == "(":
            return Statements([self._attribute(), self._unary()])
        name = type_name(match[1]) + "[]" * match[2].endswith("[]")
        if not _MEMBER.match(self.text, self.at) and self.peek() and _OPERAND_START.match(self.text, self.at):
            return syntax.Unary(f"[{name}]", self._unary())
        return self.members(syntax.TypeName(name))

    def _attribute(self) -> Node:
        """The rest of `[Name(...)]`. It has no output, but the blocks in it can run."""
        arguments = self._arguments(named=True)
        self.expect("]")
        return syntax.Unary("[void]", Statements(arguments))

    def primary(self) -> Node:
        char = self.text[self.at : self.at + 1]
        if char == "$" and (node := self.dollar()) is not None:
            return node
        if self.accept(HOLE):
            return UNKNOWN
        if self.accept("(") or self.accept("@("):
            return self.statements(")")
        if self.accept("@{"):
            return self._hash()
        if self.accept("{"):
            return self.block("}")
        if match := self.take(NUMBER):
            digits = match[1].lower()
            whole = match[0] == match[1]
            return syntax.Number(int(digits, 16 if "x" in digits else 10)) if whole else Value(match[0])
        if (node := self.string()) is not None:
            return node
        self.well_formed = False
        return NOTHING

    def members(self, node: Node) -> Node:
        """The properties, calls and indexes that follow a value with no space between."""
        while True:
            self.step()
            if self.take(_MEMBER):
                name = Value(match[0]) if (match := self.take(_NAME)) else self.primary()
                if self.accept("{"):  # `.ForEach{ }`
                    node = syntax.Member(node, name, [self.block("}")])
                else:
                    node = syntax.Member(node, name, self._arguments() if self.accept("(") else None)
            elif self.accept("[") or self.accept("?["):
                node = syntax.Index(node, self.expression())
                self.expect("]")
            elif self.accept("++") or self.accept("--"):
                return syntax.Unary("++", node)
            else:
                return node

    def _arguments(self, named: bool = False) -> list[Node]:
        found: list[Node] = []
        while self.peek(lines=True) not in (")", ""):
            name = self.take(_ARGUMENT_NAME) if named else None
            if not name or name[0].endswith("="):
                found.append(self.expression(commas=False))
            if self.peek(lines=True) != ",":
                break
            self.at += 1
        if not self.accept(")"):
            self.well_formed = False
            found.append(self.statements(")"))
        return found

    def _hash(self) -> Node:
        pairs: list[tuple[Node, Node]] = []
        while char := self.peek(lines=True):
            if self.accept("}"):
                return syntax.Hash(pairs)
            if char == ";":
                self.at += 1
                continue
            key = Value(match[0]) if (match := self.take(_KEY)) else self._unary()
            if not self.expect("="):
                return syntax.Hash([*pairs, (key, self.statements("}"))])
            pairs.append((key, self.statement()))
        self.well_formed = False
        return syntax.Hash(pairs)

    def block(self, closer: str) -> syntax.Block:
        """The inside of a script block or script, with its `param(...)`."""
        start = self.at
        before: list[Node] = []
        while self.peek(lines=True) and self.take(_USING):
            pass
        while self.peek(lines=True) == "[" and self.take(_ATTRIBUTE_START):
            before.append(self._attribute())
        parameters = self.parameters(before) if self.take(_PARAM) else []
        body = self.statements(closer)
        source = self.text[start : self.at].removesuffix(closer)
        return syntax.Block(parameters, Statements(before + body.items), source)

    def parameters(self, attributes: list[Node]) -> list[tuple[str, Node | None]]:
        """The names and defaults up to `)`. A switch defaults to `$false`, which tells that it takes no value."""
        found: list[tuple[str, Node | None]] = []
        default: Node | None = None
        while (char := self.peek(lines=True)) not in (")", ""):
            if match := self.take(_TYPE):
                attributes += [self._attribute()] if match[3] == "(" else []
                default = syntax.Variable("false") if match[1].lower() == "switch" else default
            elif char == "$" and isinstance(variable := self.primary(), syntax.Variable):
                if self.peek(lines=True) == "=":
                    self.at += 1
                    default = self.expression(commas=False)
                found.append((variable.name, default))
                default = None
            elif not self.accept(","):
                self.well_formed = False
                attributes.append(self.statements(")"))
                return found
        self.expect(")")
        return found
