"""Imports. A module that lies beside the script is read too, while that stays cheap."""

from __future__ import annotations

import ast
import posixpath
import sys
from typing import TYPE_CHECKING

from agentsec_core.effects import disk
from agentsec_core.effects.python import library, members, names
from agentsec_core.effects.python.objects import NAMELESS, Obj, Thing, either, unknown_from
from agentsec_core.effects.python.scope import Scope
from agentsec_core.effects.python.source import PLACEHOLDER
from agentsec_core.effects.value import NONE, Value
from agentsec_core.rulepack.vocabulary import HOLE

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python

_MAX_IMPORTED_CHARS = 48 * 1024
"""All the local modules of one program together."""
_MAX_IMPORT_DEPTH = 2


class Modules:
    """The modules that one process has imported."""

    def __init__(self, py: Python) -> None:
        self._py = py
        self._loaded: dict[str, Thing] = {}
        self._folder = py.analysis.cwd
        self._allowance = _MAX_IMPORTED_CHARS
        self.importing = 0
        """How many local modules are being loaded within each other."""

    def locate_main(self, code: Value) -> Value:
        """The path of the main script, whose folder is where its imports are looked for."""
        py = self._py
        name = py.argv[0] if py.argv and py.argv[0].text[:1] != "-" else Value("script.py")
        path = code.path or py.analysis.files.absolute(name)
        self._folder = posixpath.dirname(path)
        return Value(path)

    def plain_import(self, node: ast.Import) -> None:
        for alias in node.names:
            module = self._load(alias.name, node)
            first = alias.name.partition(".")[0]
            if not alias.asname and first != alias.name:
                package = self._load(first, node)
                if module.made:
                    package.attributes[alias.name.rpartition(".")[2]] = module
                module = package
            self._py.scope.assign(alias.asname or first, module)

    def from_import(self, node: ast.ImportFrom) -> None:
        scope = self._py.scope
        module = self._load(node.module, node) if node.module and node.level < 2 else Thing(NAMELESS)
        for alias in node.names:
            if alias.name != "*":
                scope.assign(alias.asname or alias.name, members.attribute(self._py, module, alias.name))
                continue
            scope.module.stars.append(module.name)
            for name, obj in list(module.attributes.items()):
                scope.assign(name, obj)

    def named(self, name: Value) -> Thing:
        """The module of a computed name."""
        return self._load(name.text) if name.known else Thing(HOLE, unknown_from(name))

    def global_named(self, name: str) -> Obj:
        scope = self._py.scope.holder(name)
        return scope.variables[name] if scope else either([self.unbound(name), Thing(names.unbound(name))])

    def unbound(self, name: str, bound: bool = False) -> Obj:
        """What a name stands for when no assignment gives it a value: a built-in, or what a fragment leaves out."""
        py = self._py
        if PLACEHOLDER in name:
            return py.source.hole
        if bound and not library.describes(py, names.unbound(name)):
            return None
        for module in reversed(py.scope.module.stars):
            if library.describes(py, f"{module}.{name}") and name != "open":
                return members.attribute(py, self._load(module), name)
        if names.TEMPORARY.fullmatch(name):
            return Value(f"/tmp/{name}")
        full = names.unbound(name)
        owner, dot, last = full.rpartition(".")
        return members.attribute(py, self._load(owner), last) if dot else Thing(full)

    def _load(self, dotted: str, node: ast.stmt | None = None) -> Thing:
        if dotted not in self._loaded:
            self._loaded[dotted] = module = Thing(names.module(dotted))
            if self.importing < _MAX_IMPORT_DEPTH and (code := self._local_code(dotted, node)):
                scope = Scope()
                scope.variables["__file__"] = Value(code.path or f"{self._folder}/{dotted}.py")
                module.attributes = scope.variables
                # A file named like a library may or may not be what the import finds.
                module.made = dotted not in sys.stdlib_module_names
                self.importing += 1
                self._py.run_text(code, scope)
                self.importing -= 1
        return self._loaded[dotted]

    def _local_code(self, dotted: str, node: ast.stmt | None) -> Value | None:
        analysis = self._py.analysis
        path = f"{self._folder}/{dotted.replace('.', '/')}.py"
        written = analysis.files.written.get(path)
        if written is None and not (
            analysis.files.local
            and "." not in dotted
            and dotted not in sys.stdlib_module_names
            and analysis.disk.exists(path)
        ):
            return None
        if node:
            self._py.at(node)
        if written is not None:
            code = analysis.open_code("python", written) if written.labels - {"file"} or written.known else None
            return code if code and code.text != HOLE else None
        try:
            text = analysis.disk.script_text(path) or ""
        except disk.UnreadableError:
            text = None
        if text is None or len(text) > self._allowance:
            analysis.gaps["a module that it imports was not read"] = None
            return None
        self._allowance -= len(text)
        return Value(text, NONE, path)
