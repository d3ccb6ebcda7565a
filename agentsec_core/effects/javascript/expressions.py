"""Works out what expressions stand for. Statements, functions and calls are the interpreter's part."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from agentsec_core.effects.javascript import builtins
from agentsec_core.effects.javascript.library import module_named
from agentsec_core.effects.javascript.source import parts
from agentsec_core.effects.javascript.things import (
    UNDEFINED,
    Function,
    Handle,
    Scope,
    Thing,
    bounded,
    choices,
    combinations,
    either,
    flat,
    items,
)
from agentsec_core.effects.value import UNKNOWN, Value, derived, join
from agentsec_core.rulepack.vocabulary import HOLE

if TYPE_CHECKING:
    from tree_sitter import Node

    from agentsec_core.effects.javascript.interpreter import Interpreter

_MEMBERS = ("member_expression", "subscript_expression")


def concatenated(things: list[Thing]) -> Thing:
    return either([join(map(flat, pieces)) for pieces in combinations(things)])


def literal(js: Interpreter, node: Node) -> Thing:
    return js.scope.source.literal(js.text(node))


def string(js: Interpreter, node: Node) -> Thing:
    """A string or a template."""
    pieces: list[Thing] = []
    for part in node.named_children:
        if part.type == "escape_sequence":
            pieces.append(builtins.escaped(js.text(part)))
        else:
            pieces.append(js.evaluate(part) if part.type == "template_substitution" else literal(js, part))
    return concatenated(pieces)


def identifier(js: Interpreter, node: Node) -> Thing:
    name = js.text(node)
    names = js.scope.owner(name).names
    if name in names:
        return names[name]
    # `node -e` has every built-in module as a global.
    return js.scope.source.literal(HOLE) if HOLE in name else module_named(name)


def array(js: Interpreter, node: Node | None) -> list[Thing]:
    """An array, or the arguments of a call."""
    found: list[Thing] = []
    for part in parts(node):
        thing = js.evaluate(part)
        found += items(thing) if part.type == "spread_element" else [thing]
    return bounded(found)


def key_of(js: Interpreter, node: Node | None) -> str:
    """The name of a property."""
    if node is not None and node.type.endswith(("identifier", "identifier_pattern")):
        return js.text(node)
    return flat(js.evaluate(node)).text


def record(js: Interpreter, node: Node | None) -> dict[str, Thing]:
    """An object, or the body of a class."""
    found: dict[str, Thing] = {}
    for part in parts(node):
        field = part.child_by_field_name
        if part.type == "method_definition":
            found[key_of(js, field("name"))] = js.define(part)
        elif part.type in ("pair", "field_definition"):
            found[key_of(js, field("key") or field("property"))] = js.evaluate(field("value"))
        elif part.type == "shorthand_property_identifier":
            found[js.text(part)] = identifier(js, part)
        else:
            spread = js.evaluate(part)
            found.update(spread if isinstance(spread, dict) else {f"...{len(found)}": spread})
    return found


def access(js: Interpreter, node: Node) -> tuple[Thing, list[str]]:
    """The object of `a.b` or `a[b]`, and the names that the property may have."""
    owner = js.evaluate(node.child_by_field_name("object"))
    if node.type == "member_expression":
        return owner, [key_of(js, node.child_by_field_name("property"))]
    return owner, [flat(key).text for key in choices(js.evaluate(node.child_by_field_name("index")))]


def member(js: Interpreter, node: Node) -> Thing:
    owner, keys = access(js, node)
    return either([js.library.member(owner, key) for key in keys])


def call(js: Interpreter, node: Node) -> Thing:
    """A call, `new`, or a tagged template."""
    callee = node.child_by_field_name("function") or node.child_by_field_name("constructor")
    given = node.child_by_field_name("arguments")
    is_method = callee is not None and callee.type in _MEMBERS
    owner, keys = access(js, callee) if callee and is_method else (js.evaluate(callee), [])
    arguments = [string(js, given)] if given and given.type == "template_string" else array(js, given)
    js.point_at(node)
    if is_method:
        return either([js.library.call_method(owner, key, arguments) for key in keys])
    if node.type == "new_expression" and isinstance(owner, Function):
        instance: dict[str, Thing] = {}
        return either([js.call(owner, arguments, instance), instance])
    return js.call(owner, arguments)


def binary(js: Interpreter, node: Node) -> Thing:
    field = node.child_by_field_name
    left = js.evaluate(field("left"))
    operator = js.text(field("operator") or node).removesuffix("=" if node.type != "binary_expression" else "")
    if operator in ("&&", "||", "??"):
        right = js.maybe(field("right"))
        return right if operator == "&&" else either([left, right])
    right = js.evaluate(field("right"))
    if operator == "+":
        return concatenated([left, right])
    return UNKNOWN if operator[0] in "=!<>i" else derived([flat(left), flat(right)])


def unary(js: Interpreter, node: Node) -> Thing:
    operand = flat(js.evaluate(node.child_by_field_name("argument")))
    text = js.text(node)
    return Value(text) if text[0] == "-" and operand.text.isdigit() else UNKNOWN


def update(js: Interpreter, node: Node) -> Thing:
    bind(js, node.child_by_field_name("argument"), UNKNOWN, None)
    return UNKNOWN


def ternary(js: Interpreter, node: Node) -> Thing:
    js.evaluate(node.child_by_field_name("condition"))
    return either([js.maybe(node.child_by_field_name(name)) for name in ("consequence", "alternative")])


def assignment(js: Interpreter, node: Node) -> Thing:
    plain = node.type == "assignment_expression"
    thing = js.evaluate(node.child_by_field_name("right")) if plain else binary(js, node)
    js.point_at(node)
    bind(js, node.child_by_field_name("left"), thing, None)
    return thing


def bind(js: Interpreter, pattern: Node | None, thing: Thing, scope: Scope | None) -> None:
    """Give a thing to a name, a property or a destructuring pattern. With a scope, declare the names there."""
    if pattern is None:
        return
    js.analysis.step()
    kind, field = pattern.type, pattern.child_by_field_name
    if kind in _MEMBERS:
        _set_property(js, pattern, thing)
    elif kind in ("assignment_pattern", "object_assignment_pattern"):
        default = js.evaluate(field("right"))
        bind(js, field("left"), thing if flat(thing).known else either([thing, default]), scope)
    elif kind == "object_pattern":
        for part in parts(pattern):
            key = part.child_by_field_name("key") or part.child_by_field_name("left") or part
            taken = thing if part.type == "rest_pattern" else js.library.member(thing, key_of(js, key))
            bind(js, part.child_by_field_name("value") or part, taken, scope)
    elif kind == "array_pattern":
        bind_each(js, pattern, thing if isinstance(thing, list) else None, derived([flat(thing)]), scope)
    elif kind in ("rest_pattern", "parenthesized_expression"):
        bind(js, next(iter(parts(pattern)), None), thing, scope)
    elif pattern.named_child_count:  # `f()++` fails, but only after the call.
        js.evaluate(pattern)
    elif scope:
        scope.names[js.text(pattern)] = thing
    else:
        name = js.text(pattern)
        owner = js.scope.owner(name)
        certain = js.branches <= owner.branches or name not in owner.names
        owner.names[name] = thing if certain else either([owner.names[name], thing])


def bind_each(js: Interpreter, patterns: Node, things: list[Thing] | None, other: Thing, scope: Scope | None) -> None:
    """Bind by position. If the things are not known one by one, each pattern gets `other`."""
    index = 0
    for part in patterns.children:
        index += part.type == ","
        if part.is_named and not part.is_extra:
            rest = [other] if things is None else things[index:]
            bind(js, part, rest if part.type == "rest_pattern" else rest[0] if rest else UNDEFINED, scope)


def _set_property(js: Interpreter, pattern: Node, thing: Thing) -> None:
    owners, keys = access(js, pattern)
    for owner in choices(owners):
        for key in keys:
            if isinstance(owner, dict):
                owner[key] = either([owner[key], thing]) if key in owner and js.branches else thing
            elif isinstance(owner, list):
                index = int(key) if key.isdecimal() and len(key) < 9 else len(owner)
                owner[index : index + 1] = [thing]
            elif isinstance(owner, Handle):
                js.library.assign(owner, key, thing)


HANDLERS: dict[str, Callable[[Interpreter, Node], Thing]] = {
    **dict.fromkeys(("number", "true", "false"), literal),
    **dict.fromkeys(("null", "undefined"), lambda *_: UNDEFINED),
    **dict.fromkeys(("regex", "comment"), lambda *_: UNKNOWN),
    **dict.fromkeys(("string", "template_string"), string),
    **dict.fromkeys(("identifier", "this", "super", "import", "meta_property"), identifier),
    **dict.fromkeys(_MEMBERS, member),
    **dict.fromkeys(("call_expression", "new_expression"), call),
    **dict.fromkeys(("assignment_expression", "augmented_assignment_expression"), assignment),
    "array": array,
    "object": record,
    "binary_expression": binary,
    "unary_expression": unary,
    "update_expression": update,
    "ternary_expression": ternary,
}
