"""Walks a program's statements: every branch once, and each function whenever it is called."""

from __future__ import annotations

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects.javascript import expressions
from agentsec_core.effects.javascript.expressions import bind, key_of
from agentsec_core.effects.javascript.library import Library
from agentsec_core.effects.javascript.modules import Modules
from agentsec_core.effects.javascript.source import Source, parts
from agentsec_core.effects.javascript.things import (
    UNDEFINED,
    Either,
    Function,
    Handle,
    Native,
    Scope,
    Thing,
    either,
    flat,
    items,
    signature,
)
from agentsec_core.effects.value import UNKNOWN, Value, derived, join
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

if TYPE_CHECKING:
    from tree_sitter import Node

    from agentsec_core.effects.analysis import Analysis

_PARAMETER = UNKNOWN.labelled(Label.PARAMETER)
_THOROUGH_RUNS = 8
_DECLARED_FUNCTIONS = ("function_declaration", "generator_function_declaration")
_ENDLESS = re.compile(r"(?:while\s*\(\s*(?:true|1)\s*\)|for\s*\(\s*;\s*;\s*\))")
_WAITS_OR_LEAVES = re.compile(r"\b(?:break|return|throw|await|yield|exit)\b|(?:exec|execFile|spawn)Sync\b")
_STARTS = ("child_process.", "cluster.fork", "worker_threads.worker")
_CALLED = re.compile(r"\b(\w++)\s*+\(")
_DOUBLES = re.compile(r"\b(\w++) ?\+= ?\1\b")
_STORES = frozenset(["push", "unshift", "concat", "appendFileSync"])
_ONLY_FILL = _STORES | {"while", "for", "require", "Array", "fill", "alloc", "allocUnsafe", "repeat", "random", "log"}


class Interpreter:
    """One JavaScript process."""

    scope: Scope

    def __init__(self, analysis: Analysis, argv: Sequence[Value], stdin: Value) -> None:
        self.analysis = analysis
        self.library = Library(self, argv, stdin)
        self.modules = Modules(self)
        self.branches = 0
        """How many conditions and loops the current statement depends on."""
        self._argv = argv
        self._source: Source | None = None
        """The text that positions now refer to."""
        self._returned: list[Thing] = []
        self._uncalled: dict[int, Function] = {}
        self._called: set[int] = set()
        self._runs: Counter[int] = Counter()
        self._idle: dict[Hashable, Value] = {}
        """Calls that had no effect, or are still being read, with where their results came from."""
        self._last: Thing = UNDEFINED

    def run_program(self, code: Value) -> Value:
        """Run the main module; returns what it prints."""
        name = self._argv[0] if self._argv else Value("-e")
        self.run_module(code, code.path or self.analysis.files.absolute(name))
        if name.text == "-p":
            self.library.printed.append(flat(self._last))
        # New code may reach a function in a way that is not followed, such as a getter or a prototype.
        while self._uncalled and "established" not in self.analysis.context:
            function = self._uncalled.pop(next(iter(self._uncalled)))
            self._call_function(function, None, _PARAMETER)
        output = join(self.library.printed, "\n")
        if output.labels and not self._argv:
            self.analysis.emit(Kind.PRINT, data=output)
        return output

    def run_module(self, code: Value, path: str) -> Thing:
        """Run a file that is now being read; returns its exports."""
        if code.text == HOLE:
            return Handle(HOLE)
        scope = Scope(None, Source(self.analysis, code), self.branches)
        exports: dict[str, Thing] = {}
        module: dict[str, Thing] = {"exports": exports, "require": Handle("require")}
        file, folder = Value(path), Value(posixpath.dirname(path))
        meta: dict[str, Thing] = {"url": Value("file://" + path), "dirname": folder, "dir": folder, "filename": file}
        scope.names = {
            "module": module,
            "exports": exports,
            "__dirname": folder,
            "__filename": file,
            "import.meta": meta,
        }
        self._last = self._run_source(scope)
        return module["exports"]

    def run_text(self, code: Value) -> Thing:
        """Run data as code in this same process."""
        code = self.analysis.open_code("javascript", code)
        if code.text == HOLE:
            return code
        with self.analysis.reading("javascript", code):
            return self._run_source(Scope(self.scope, Source(self.analysis, code), self.branches))

    def _run_source(self, scope: Scope) -> Thing:
        outer = self._source, self.scope if self._source else scope
        self._source, self.scope = scope.source, scope
        result = self._statements(scope.source.root)
        self._source, self.scope = outer[0] or scope.source, outer[1]
        return result

    def folder(self) -> str:
        """The folder of the module being run."""
        return flat(self.scope.owner("__dirname").names["__dirname"]).text

    def text(self, node: Node) -> str:
        return self.scope.source.text(node)

    def point_at(self, node: Node) -> None:
        """Attribute the next effects to a node, unless it is in a function from another file."""
        if self.scope.source is self._source:
            self.analysis.at(*self.scope.source.span(node))

    def evaluate(self, node: Node | None) -> Thing:
        """Run any node. One of no known kind, an error included, is the last of its children."""
        if node is None:
            return UNDEFINED
        self.analysis.step()
        if handler := _HANDLERS.get(node.type):
            return handler(self, node)
        result: Thing = UNDEFINED
        for child in node.named_children:
            if child.type != "comment":
                result = self.evaluate(child)
        return result

    def maybe(self, node: Node | None) -> Thing:
        """Run a node that may not run."""
        self.branches += 1
        result = self.evaluate(node)
        self.branches -= 1
        return result

    def for_each(self, things: list[Thing], visit: Callable[[Thing], Thing]) -> list[Thing]:
        """Visit the items of an array. One that looks empty may have been filled out of sight."""
        self.branches += 1
        results = [visit(thing) for thing in list(things) or [_PARAMETER]]
        self.branches -= 1
        return results

    def define(self, node: Node) -> Function:
        function = Function(node, self.scope)
        if node.id not in self._called and self.scope.source is self._source and not self.modules.loading:
            self._uncalled[node.id] = function
        return function

    def call(self, callee: Thing, arguments: list[Thing], this: Thing = UNDEFINED) -> Thing:
        """Call anything."""
        self.analysis.step()
        if isinstance(callee, Function):
            return self._call_function(callee, arguments, this)
        if isinstance(callee, Native):
            return callee.call(arguments)
        if isinstance(callee, Either):
            return either([self.call(choice, arguments, this) for choice in callee.choices])
        if isinstance(callee, dict):  # A class.
            instance = this if isinstance(this, dict) else dict(callee)
            if isinstance(constructor := callee.get("constructor"), Function):
                self._call_function(constructor, arguments, instance)
            return instance
        return self.library.call(callee if isinstance(callee, Handle) else Handle(HOLE, flat(callee)), arguments)

    def _call_function(self, function: Function, arguments: list[Thing] | None, this: Thing) -> Thing:
        """Run a function's body. Without a list of arguments, nothing is known of them."""
        node, given = function.node, arguments or []
        self._uncalled.pop(node.id, None)
        self._called.add(node.id)
        key = tuple(it for it in given if isinstance(it, Value) and it.text == HOLE)
        reusable = bool(given) and len(key) == len(given)
        if reusable and key in function.results:
            return function.results[key]
        self._runs[node.id] += 1
        # Closures of one function can call each other without end, so a much-used one is told by its arguments.
        worn = (node.id, *map(signature, [this, *given])) if self._runs[node.id] > _THOROUGH_RUNS else None
        if function.running or worn in self._idle:
            return derived(map(flat, [*given, self._idle.get(worn, UNKNOWN)]))
        if worn:
            self._idle[worn] = UNKNOWN
        outer = self.scope, self._returned, self.branches
        self.scope, self._returned = Scope(function.scope, function.scope.source, self.branches), []
        if node.type != "arrow_function":
            self.scope.names.update(this=this, arguments=given)
        function.running, before = True, len(self.analysis.effects)
        if parameters := node.child_by_field_name("parameters"):
            expressions.bind_each(self, parameters, arguments, _PARAMETER, self.scope)
        bind(self, node.child_by_field_name("parameter"), given[0] if given else _PARAMETER, self.scope)
        body = node.child_by_field_name("body")
        last = self.evaluate(body)
        result = either(self._returned) if body and body.type == "statement_block" else last
        function.running = False
        self.scope, self._returned, self.branches = outer
        idle = (reusable or worn) and all(it.kind is Kind.CALL for it in self.analysis.effects[before:])
        if reusable and idle:
            function.results[key] = result
        if worn and idle:
            self._idle[worn] = flat(result)
        elif worn:
            del self._idle[worn]
        return result

    def _statements(self, node: Node) -> Thing:
        statements = [child for child in node.named_children if child.type != "comment"]
        for statement in statements:  # Functions and imports are there from the start.
            declared = statement.child_by_field_name("declaration") or statement
            if declared.type in _DECLARED_FUNCTIONS:
                bind(self, declared.child_by_field_name("name"), self.define(declared), self.scope)
            elif statement.type == "import_statement":
                self._import(statement)
        result: Thing = UNDEFINED
        for statement in statements:
            if statement.type not in (*_DECLARED_FUNCTIONS, "import_statement"):
                result = self.evaluate(statement)
        return result

    def _block(self, node: Node) -> Thing:
        self.scope = Scope(outer := self.scope, outer.source, self.branches)
        result = self._statements(node)
        self.scope = outer
        return result

    def _expression(self, node: Node) -> Thing:
        if HOLE in (text := self.text(node)) and not text.strip(HOLE + "; "):
            self.point_at(node)
            self.analysis.open_code("javascript", self.scope.source.literal(HOLE))
        return either([self.evaluate(child) for child in node.named_children if child.type != "comment"][-1:])

    def _declaration(self, node: Node) -> Thing:
        scope = self.scope
        if node.type == "variable_declaration":  # `var` belongs to the function, not the block.
            while scope.parent and "this" not in scope.names:
                scope = scope.parent
        for declarator in node.named_children:
            if declarator.type != "variable_declarator":
                self.evaluate(declarator)
                continue
            name, thing = declarator.child_by_field_name("name"), self.evaluate(declarator.child_by_field_name("value"))
            if name and self.branches > scope.branches and self.text(name) in scope.names:
                thing = either([scope.names[self.text(name)], thing])
            bind(self, name, thing, scope)
        return UNDEFINED

    def _class(self, node: Node) -> Thing:
        base = either([self.evaluate(part) for part in parts(node) if part.type == "class_heritage"])
        self.scope = Scope(outer := self.scope, outer.source, self.branches)
        self.scope.names["super"] = base
        members = {
            **(base if isinstance(base, dict) else {}),
            **expressions.record(self, node.child_by_field_name("body")),
        }
        self.scope = outer
        bind(self, node.child_by_field_name("name"), members, self.scope)
        return members

    def _import(self, node: Node) -> None:
        self.point_at(node)
        module = self.modules.load(flat(self.evaluate(node.child_by_field_name("source"))))
        for part in [part for clause in parts(node) if clause.type == "import_clause" for part in parts(clause)]:
            if part.type == "identifier":
                bind(self, part, module.get("default", module) if isinstance(module, dict) else module, self.scope)
            for name in parts(part):
                original = name.child_by_field_name("name")
                thing = self.library.member(module, key_of(self, original)) if original else module
                bind(self, name.child_by_field_name("alias") or original or name, thing, self.scope)

    def _export(self, node: Node) -> Thing:
        field = node.child_by_field_name
        exports, declared = self.scope.owner("exports").names["exports"], field("declaration")
        found: dict[str, Thing] = {}
        if source := field("source"):
            module = self.modules.load(flat(self.evaluate(source)))
            found.update(module if isinstance(module, dict) else {})
        elif value := field("value"):
            found["default"] = self.evaluate(value)
        elif declared and declared.type not in _DECLARED_FUNCTIONS:
            self.evaluate(declared)
        named = [declared, *parts(declared)] if declared else [it for clause in parts(node) for it in parts(clause)]
        for part in named if not found else ():
            if name := part.child_by_field_name("name"):
                default = any(child.type == "default" for child in node.children)
                alias = "default" if default else self.text(part.child_by_field_name("alias") or name)
                found[alias] = self.scope.names.get(self.text(name), UNKNOWN)
        if isinstance(exports, dict):
            exports.update(found)
        return UNDEFINED

    def _return(self, node: Node) -> Thing:
        results = [self.evaluate(part) for part in parts(node)]
        self._returned += results
        self.branches += 1  # Until the function ends, whatever follows may not run.
        return UNDEFINED

    def _branch(self, node: Node) -> Thing:
        for child in node.named_children:
            self.maybe(child)
        return UNDEFINED

    def _catch(self, node: Node) -> Thing:
        self.scope = Scope(outer := self.scope, outer.source, self.branches)
        bind(self, node.child_by_field_name("parameter"), UNKNOWN, self.scope)
        self.maybe(node.child_by_field_name("body"))
        self.scope = outer
        return UNDEFINED

    def _loop(self, node: Node) -> Thing:
        before = len(self.analysis.effects)
        self._branch(node)
        text = self.text(node)
        if _ENDLESS.match(text) and not _WAITS_OR_LEAVES.search(text):
            self.point_at(node)
            if any(effect.target.startswith(_STARTS) for effect in self.analysis.effects[before:]):
                self.analysis.emit(Kind.EXHAUST, "processes")
            elif (called := set(_CALLED.findall(text))) <= _ONLY_FILL and (called & _STORES or _DOUBLES.search(text)):
                self.analysis.emit(Kind.EXHAUST, "disk" if "File" in text else "memory")
        return UNDEFINED

    def _loop_over(self, node: Node) -> Thing:
        field = node.child_by_field_name
        collection = self.evaluate(field("right"))
        by_key = self.text(field("operator") or node) == "in"

        def visit(thing: Thing) -> Thing:
            self.scope = Scope(outer := self.scope, outer.source, self.branches)
            bind(self, field("left"), thing, self.scope)
            self.evaluate(field("body"))
            self.scope = outer
            return UNDEFINED

        self.for_each([UNKNOWN] if by_key else items(collection), visit)
        return UNDEFINED


_HANDLERS: dict[str, Callable[[Interpreter, Node], Thing]] = {
    **expressions.HANDLERS,
    **dict.fromkeys(("arrow_function", "function_expression", "generator_function"), Interpreter.define),
    **dict.fromkeys(_DECLARED_FUNCTIONS, Interpreter.define),
    **dict.fromkeys(("lexical_declaration", "variable_declaration", "using_declaration"), Interpreter._declaration),
    **dict.fromkeys(("class", "class_declaration"), Interpreter._class),
    **dict.fromkeys(("if_statement", "switch_body", "try_statement"), Interpreter._branch),
    **dict.fromkeys(("for_statement", "while_statement", "do_statement"), Interpreter._loop),
    "statement_block": Interpreter._block,
    "expression_statement": Interpreter._expression,
    "export_statement": Interpreter._export,
    "return_statement": Interpreter._return,
    "catch_clause": Interpreter._catch,
    "for_in_statement": Interpreter._loop_over,
}
