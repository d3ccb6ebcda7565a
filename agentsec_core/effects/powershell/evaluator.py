"""Works out expressions and assignments."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

from agentsec_core.effects.powershell import cmdlets, dotnet, operators, syntax
from agentsec_core.effects.powershell.binding import Argument
from agentsec_core.effects.powershell.objects import (
    TABLE,
    TYPE,
    Item,
    Items,
    Thing,
    each_way,
    flatten,
    one_of,
    text_of,
    unknown,
)
from agentsec_core.effects.powershell.syntax import Block, Node
from agentsec_core.effects.value import COUNTER, UNKNOWN, Value, join
from agentsec_core.rulepack.vocabulary import Kind, Label

if TYPE_CHECKING:
    from agentsec_core.effects.powershell.interpreter import Session

_RUNS_TEXT = ("invokescript", "addscript")
_FILLS_ARGUMENT = ("read", "receive", "copyto")


class Evaluator:
    """The expressions of one session."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._analysis = session.analysis
        self._variables = session.variables
        self._run = session.run

    def text(self, node: syntax.Text) -> Items:
        return each_way(lambda *parts: [join(map(text_of, parts))], *map(self._run, node.parts))

    def table(self, node: syntax.Hash) -> Items:
        table = Thing(TABLE)
        for key, value in node.pairs:
            self._store(table, text_of(self._run(key)).text.lower(), self._run(value))
        return [table]

    def unary(self, node: syntax.Unary) -> Items:
        operand = self._run(node.operand)
        if node.operator in ("++", "--"):
            self.assign(node.operand, [COUNTER])
            return []
        if node.operator.startswith(("[net.sockets.", "[io.streamreader")):
            return dotnet.construct(self._analysis, node.operator[1:-1], [operand])
        return each_way(functools.partial(operators.unary, node.operator), operand)

    def operations(self, node: syntax.Operations) -> Items:
        result = self._run(node.first)
        for operator, operand in node.rest:
            result = self._binary(operator, result, self._run(operand))
        return result

    def _binary(self, operator: str, left: Items, right: Items) -> Items:
        if operator == "??":
            return one_of([left, right])
        return each_way(functools.partial(operators.binary, operator), left, right)

    def index(self, node: syntax.Index) -> Items:
        return each_way(operators.index, self._run(node.target), self._run(node.position))

    def member(self, node: syntax.Member) -> Items:
        target, spelt = self._run(node.target), text_of(self._run(node.name))
        name = spelt.text.lower()
        if node.arguments is None:
            if name in ("count", "length") and len(target) > 1:
                return [len(target)]
            return each_way(lambda items: [it for item in items for it in dotnet.property_of(item, name)], target)
        if name == "invoke" and isinstance(node.target, syntax.Member) and node.target.arguments is None:
            target += self.member(node.target._replace(arguments=node.arguments))  # `$x.Method.Invoke(...)`
        arguments = [self._run(argument) for argument in node.arguments]
        if not spelt.known or Label.DECODED in spelt.labels:
            self._analysis.emit(Kind.EXECUTE, "powershell", ["unresolved"], spelt)
        self._session.synchronise()
        result = each_way(lambda items, *given: self.call(items, name, list(given)), target, *arguments)
        first = node.arguments[0] if node.arguments else None
        if name in _FILLS_ARGUMENT and isinstance(first, syntax.Variable):
            self._variables.set(first.name, unknown(target, arguments[0]))
        elif name == "reverse" and isinstance(first, syntax.Variable):
            self._variables.set(first.name, arguments[0][::-1])
        return result

    def call(self, target: Items, name: str, arguments: list[Items]) -> Items:
        """Call a method on each of some objects."""
        session = self._session
        first = arguments[0] if arguments else []
        if name in ("foreach", "where") and first and isinstance(first[0], Block):
            output = session.for_each(first[0], target)
            return output if name == "foreach" else cmdlets.narrow(target, first[0].source)
        if name in _RUNS_TEXT:
            return session.run_text(text_of(first, "\n"))
        if name == "newscriptblock":
            return [Thing("scriptblock", text_of(first, "\n"))]
        session.run_blocks([Argument("", items) for items in arguments], None)
        return [it for item in target or [UNKNOWN] for it in self._call_one(item, name, arguments)]

    def _call_one(self, item: Item, name: str, arguments: list[Items]) -> Items:
        self._analysis.step()
        if isinstance(item, Block) or (isinstance(item, Thing) and item.kind == "scriptblock"):
            if name.startswith("invoke"):
                return self._session.invoke([item], [Argument("", items) for items in arguments], None)
            return [item]
        if isinstance(item, Thing) and item.kind == TYPE:
            return dotnet.call_static(self._analysis, item.value.text, name, arguments)
        return dotnet.call_method(self._analysis, item, name, arguments)

    def assignment(self, node: syntax.Assignment) -> Items:
        value = self._run(node.value)
        if node.operator:
            self._session.grown += node.operator == "+" and not all(isinstance(it, int) for it in value)
            value = self._binary(node.operator, self._run(node.target), value)
        self.assign(node.target, value)
        return value

    def assign(self, target: Node, value: Items) -> None:
        if isinstance(target, syntax.Variable):
            self._variables.set(target.name, value)
            if target.name.lower().startswith("function:"):
                self._session.define(target.name.rpartition(":")[2].lower(), value)
        elif isinstance(target, syntax.Unary):
            self.assign(target.operand, each_way(functools.partial(operators.unary, target.operator), value))
        elif isinstance(target, syntax.Statements):
            for index, each in enumerate(target.items):
                share = value[index:] if index == len(target.items) - 1 else value[index : index + 1]
                self.assign(each, share if len(value) > 1 else value)
        elif isinstance(target, syntax.Member | syntax.Index):
            owners, name = self._run(target[0]), text_of(self._run(target[1])).text.lower()
            if isinstance(target, syntax.Member) or ":" in name:  # The second is a cmdlet's default parameter.
                self._analysis.emit(Kind.ASSIGN, f".{name}={text_of(value).text}", data=text_of(value))
            for owner in flatten(owners):
                if isinstance(owner, Thing):
                    self._store(owner, name, value)
            if isinstance(target, syntax.Index) and not any(isinstance(owner, Thing) for owner in owners):
                self.assign(target.target, one_of([owners, value]))

    def _store(self, owner: Thing, name: str, value: Items) -> None:
        uncertain = name in owner.members and "conditional" in self._analysis.context
        owner.members[name] = one_of([owner.members[name], value]) if uncertain else value
        if owner.kind == TABLE:
            # A table's text holds that of its entries, since it may become a request's body.
            owner.value = join([owner.value, Value(f" {name}="), text_of(value)])
        else:
            owner.absorb(text_of(value).labels - {Label.TOKEN})
