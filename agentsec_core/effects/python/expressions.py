"""Evaluates expressions."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from agentsec_core.effects.python import exhaustion, members, searches
from agentsec_core.effects.python.library import paths, text
from agentsec_core.effects.python.objects import (
    Arguments,
    Items,
    Obj,
    Table,
    Thing,
    combinations,
    either,
    elements,
    known_text,
    options_of,
    text_of,
    unknown_from,
)
from agentsec_core.effects.python.scope import Scope
from agentsec_core.effects.value import UNKNOWN, Value
from agentsec_core.limits import MAX_WORDS
from agentsec_core.rulepack.vocabulary import HOLE

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python

_LARGEST = 2**64
_ARITHMETIC: dict[type[ast.operator], Callable[[Any, Any], int | float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.BitOr: operator.or_,
    ast.BitAnd: operator.and_,
    ast.BitXor: operator.xor,
    ast.RShift: operator.rshift,
    ast.LShift: lambda left, right: left << min(right, 64),
    ast.Pow: lambda left, right: left ** min(int(right), 64),
}


def evaluate(py: Python, node: ast.expr | None) -> Obj:
    return _EXPRESSIONS.get(type(node), _other)(py, node)


def evaluate_annotation(py: Python, node: ast.expr | None) -> None:
    """An annotation is run like any expression, but only one that calls something can do anything."""
    if node and not isinstance(node, ast.Name) and any(isinstance(part, ast.Call) for part in ast.walk(node)):
        evaluate(py, node)


def operate(py: Python, op: ast.operator, left: Obj, right: Obj) -> Obj:
    py.analysis.step()
    results = [_operate(py, op, *pair) for pair in combinations([left, right])]
    return results[0] if len(results) == 1 else either(results)


def _operate(py: Python, op: ast.operator, left: Obj, right: Obj) -> Obj:
    if isinstance(left, int | float) and isinstance(right, int | float):
        try:
            result = _ARITHMETIC[type(op)](left, right)
            return min(max(result, -_LARGEST), _LARGEST) if isinstance(result, int) else result
        except (ArithmeticError, KeyError, TypeError, ValueError):
            return UNKNOWN
    if isinstance(op, ast.Mult) and isinstance(left, int) != isinstance(right, int):
        return _repeat(py, *((right, left) if isinstance(left, int) else (left, right)))
    if isinstance(op, ast.Add) and (isinstance(left, Items) or isinstance(right, Items)):
        total = Items()
        members.extend(total, elements(left))
        members.extend(total, elements(right))
        return total
    if isinstance(op, ast.Mod) and isinstance(left, Value):
        return text.percent(left, right)
    if isinstance(left, Value | Thing) and isinstance(right, Value | Thing):
        if isinstance(op, ast.Add):
            return text.concatenate([left, right])
        if isinstance(op, ast.Div):
            return paths.joined([text_of(left), text_of(right)])
    if isinstance(left, Table) and isinstance(right, Table):
        return Table(left.entries | right.entries)
    if isinstance(op, ast.BitOr) and (isinstance(left, int) or isinstance(right, int)):
        return left if isinstance(left, int) else right  # Of a mode or flags, at least these bits are set.
    return unknown_from(left, right)


def _repeat(py: Python, obj: Obj, times: Obj) -> Obj:
    if isinstance(times, int) and (isinstance(obj, Items) or (isinstance(obj, Value) and obj.text != HOLE)):
        size = max(times, 0) * len(obj.text if isinstance(obj, Value) else obj.items)
        exhaustion.check_size(py, size)
        if isinstance(obj, Items):
            return Items(obj.items * times, obj.exact) if 0 < size <= 16 else Items(obj.items, exact=False)
        if size <= MAX_WORDS:
            return obj.having(obj.text * times if size else "")
    return unknown_from(obj)


def _constant(py: Python, node: ast.Constant) -> Obj:
    value = node.value
    if isinstance(value, str):
        return py.source.literal(value)
    if isinstance(value, bytes):
        return py.source.literal(value.decode(errors="surrogateescape"))
    if isinstance(value, int | float):
        return min(value, _LARGEST) if isinstance(value, int) else value
    return None if value is None else UNKNOWN


def _name(py: Python, node: ast.Name) -> Obj:
    scope = py.scope.holder(node.id)
    found = scope.variables[node.id] if scope else None
    # A name that is None has either no use, or is set only in a branch that this one does not follow.
    return py.modules.unbound(node.id, bound=scope is not None) if found is None else found


def _formatted(py: Python, node: ast.JoinedStr) -> Obj:
    parts = [evaluate(py, part) for part in node.values]
    return either([text.concatenate(settled) for settled in combinations(parts)])


def _field(py: Python, node: ast.FormattedValue) -> Obj:
    obj = evaluate(py, node.value)
    evaluate(py, node.format_spec)
    return either(map(text.quoted, options_of(obj))) if node.conversion == ord("r") else obj


def _unpacked(py: Python, nodes: Sequence[ast.expr]) -> Items:
    result = Items()
    for node in nodes:
        if isinstance(node, ast.Starred):
            members.extend(result, elements(evaluate(py, node.value)))
        else:
            result.items.append(evaluate(py, node))
    return result


def _dictionary(py: Python, node: ast.Dict) -> Obj:
    table = Table({})
    for key, value in zip(node.keys, node.values, strict=True):
        if key is None:
            members.update(table, evaluate(py, value))
        else:
            members.set_item(py, table, evaluate(py, key), evaluate(py, value))
    return table


def _call(py: Python, node: ast.Call) -> Obj:
    function = evaluate(py, node.func)
    arguments = Arguments(_unpacked(py, node.args).items)
    for keyword in node.keywords:
        obj = evaluate(py, keyword.value)
        if keyword.arg:
            arguments.keywords[keyword.arg] = obj
        else:
            members.update(Table(arguments.keywords), obj)
    py.at(node)
    return py.calls.call(function, arguments)


def _subscript(py: Python, node: ast.Subscript) -> Obj:
    obj, index = evaluate(py, node.value), node.slice
    if isinstance(index, ast.Slice):
        bounds = [evaluate(py, bound) for bound in (index.lower, index.upper, index.step)]
        return either([members.cut(option, bounds) for option in options_of(obj)])
    return either([members.item(py, *pair) for pair in combinations([obj, evaluate(py, index)])])


def _binary(py: Python, node: ast.BinOp) -> Obj:
    # A long sum leans left; walking it in a loop keeps honest ones clear of the recursion limit.
    chain = [node]
    while isinstance(chain[-1].left, ast.BinOp):
        chain.append(chain[-1].left)
    result = evaluate(py, chain[-1].left)
    for link in reversed(chain):
        operand = evaluate(py, link.right)
        if isinstance(link.op, ast.Mult):
            py.at(link)
        result = operate(py, link.op, result, operand)
    return result


def _unary(py: Python, node: ast.UnaryOp) -> Obj:
    operand = evaluate(py, node.operand)
    return -operand if isinstance(node.op, ast.USub) and isinstance(operand, int | float) else UNKNOWN


def _compare(py: Python, node: ast.Compare) -> Obj:
    left, right, *more = [known_text(evaluate(py, part)) for part in (node.left, *node.comparators)]
    if left is None or right is None or more:
        return UNKNOWN
    answers = {ast.Eq: left == right, ast.NotEq: left != right, ast.In: left in right, ast.NotIn: left not in right}
    return answers.get(type(node.ops[0]), UNKNOWN)


def _conditional(py: Python, node: ast.IfExp) -> Obj:
    evaluate(py, node.test)
    return either([evaluate(py, node.body), evaluate(py, node.orelse)])


def _named(py: Python, node: ast.NamedExpr) -> Obj:
    obj = evaluate(py, node.value)
    py.assign(node.target, obj)
    return obj


def _yield(py: Python, node: ast.Yield | ast.YieldFrom) -> Obj:
    obj = evaluate(py, node.value)
    py.scope.yields = True
    py.scope.results += elements(obj).items[:MAX_WORDS] if isinstance(node, ast.YieldFrom) else [obj]
    return UNKNOWN


def _comprehension(py: Python, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp) -> Obj:
    result, table = Items(), Table({})

    def generate(level: int) -> None:
        if level < len(node.generators):
            items = elements(iterable := evaluate(py, node.generators[level].iter))
            if isinstance(node, ast.ListComp) and exhaustion.is_endless(iterable):
                exhaustion.check_loop(py, node, [ast.Expr(node.elt)], endless=True)
            result.exact &= items.exact and not py.thrifty
            py.each(node.generators[level].target, items, lambda: select(level))
        elif isinstance(node, ast.DictComp):
            members.set_item(py, table, evaluate(py, node.key), evaluate(py, node.value))
        else:
            result.items.append(evaluate(py, node.elt))

    def select(level: int) -> None:
        for test in node.generators[level].ifs:
            holds = evaluate(py, test)
            if holds is False:
                return
            result.exact &= holds is True
            if py.searching:
                searches.narrow(py, test, holds=True)
        generate(level + 1)

    outer = py.scope
    py.scope = inner = Scope(outer, outer.function)
    generate(0)
    py.scope = outer
    own = {part.id for it in node.generators for part in ast.walk(it.target) if isinstance(part, ast.Name)}
    for name in inner.variables.keys() - own:  # Set by `:=`.
        outer.assign(name, inner.variables[name])
    if isinstance(node, ast.DictComp):
        return table if table.entries else Table({HOLE: UNKNOWN})
    return result


def _other(py: Python, node: ast.expr | None) -> Obj:
    if node is None:
        return None
    return unknown_from(*[evaluate(py, child) for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)])


_EXPRESSIONS: dict[type, Callable[[Python, Any], Obj]] = {
    ast.Constant: _constant,
    ast.Name: _name,
    ast.Attribute: lambda py, node: members.attribute(py, evaluate(py, node.value), node.attr),
    ast.Call: _call,
    ast.JoinedStr: _formatted,
    ast.FormattedValue: _field,
    ast.Dict: _dictionary,
    ast.Subscript: _subscript,
    ast.BinOp: _binary,
    ast.UnaryOp: _unary,
    ast.Compare: _compare,
    ast.BoolOp: lambda py, node: either([evaluate(py, part) for part in node.values]),
    ast.IfExp: _conditional,
    ast.NamedExpr: _named,
    ast.Await: lambda py, node: evaluate(py, node.value),
    ast.Lambda: lambda py, node: py.calls.function(node),
    ast.Yield: _yield,
    ast.YieldFrom: _yield,
    **dict.fromkeys([ast.List, ast.Tuple, ast.Set], lambda py, node: _unpacked(py, node.elts)),
    **dict.fromkeys([ast.ListComp, ast.SetComp, ast.GeneratorExp, ast.DictComp], _comprehension),
}
