"""`require` and `import`: the project's own modules are read, and packages are known by name."""

from __future__ import annotations

import posixpath
from typing import TYPE_CHECKING

from agentsec_core.effects.javascript.library import module_named
from agentsec_core.effects.javascript.things import Handle, Thing, either
from agentsec_core.effects.value import UNKNOWN, Value
from agentsec_core.limits import MAX_PARSED_CHARS
from agentsec_core.rulepack.vocabulary import HOLE

if TYPE_CHECKING:
    from agentsec_core.effects.javascript.interpreter import Interpreter

_ENDINGS = (".js", ".ts", ".mjs", ".cjs", "/index.js", "/index.ts")


class Modules:
    """The modules of one process."""

    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter = interpreter
        self._analysis = interpreter.analysis
        self._loaded: dict[str, Thing] = {}
        self._characters = 0
        self.loading = 0
        """How many imports deep the code being run is."""

    def load(self, specifier: Value) -> Thing:
        """What a module exports."""
        text, analysis = specifier.text, self._analysis
        if text.startswith(("http://", "https://")):
            self._interpreter.run_text(analysis.fetch(specifier))
        elif text.startswith("data:"):
            self._interpreter.run_text(specifier.having(HOLE if ";base64" in text else text.partition(",")[2]))
        elif text.startswith((".", "/")) and specifier.known:
            return self._local(posixpath.normpath(posixpath.join(self._interpreter.folder(), text)))
        elif specifier.known:
            return module_named(text)
        # Whatever it is, a method named like one of these two modules' is taken for theirs.
        return either([Handle("child_process"), Handle("fs")]) if specifier.text == HOLE else Handle(HOLE)

    def _local(self, name: str) -> Thing:
        files = self._analysis.files
        if name.endswith(".json"):
            return files.read(Value(name))
        candidates = [name, name.removesuffix(".js") + ".ts"] if name.endswith(_ENDINGS) else []
        candidates += [name + ending for ending in _ENDINGS]
        path = next((candidate for candidate in candidates if files.exists(Value(candidate))), None)
        if path is None or self._left_out(path):
            self._analysis.gaps["a module that it imports was not read"] = None
            return Handle(HOLE)
        if path not in self._loaded:
            self._loaded[path] = UNKNOWN  # What a circular import sees.
            code = self._analysis.open_code("javascript", files.content(Value(path)))
            self._characters += len(code.text)
            self.loading += 1
            with self._analysis.reading("javascript", code):
                self._loaded[path] = self._interpreter.run_module(code, path)
            self.loading -= 1
        return self._loaded[path]

    def _left_out(self, path: str) -> bool:
        """A whole application cannot be read in time. What is new or changed in it always is."""
        files = self._analysis.files
        if path in files.written or path in self._loaded:
            return False
        places = files.places(path)
        plenty = self._characters > MAX_PARSED_CHARS // 8
        return "installed" in places or (plenty and ("build" in places or bool(files.standing(path))))
