"""Properties and calls of what the code did not define itself: globals, modules, strings and arrays."""

from __future__ import annotations

import posixpath
from collections.abc import Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects.javascript import builtins, outside
from agentsec_core.effects.javascript.things import (
    UNDEFINED,
    Either,
    Function,
    Handle,
    Native,
    Thing,
    combinations,
    either,
    flat,
    items,
    leaves,
)
from agentsec_core.effects.value import NO_INPUT, UNKNOWN, Value, derived, join
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

if TYPE_CHECKING:
    from agentsec_core.effects.javascript.interpreter import Interpreter

# Other routes to the same functions. The empty name is the global object.
_SAME = {
    name: same
    for same, names in {
        "": "globalthis global window self",
        "fs": "fs/promises fs.promises fs-extra graceful-fs",
        "path": "path.posix path.win32 path/posix",
        "http": "https",
        "net": "tls",
        "dns": "dns/promises dns.promises",
        "stream": "stream/promises",
        "url": "url.url",
        "buffer": "buffer.buffer",
        "fetch": "node-fetch cross-fetch undici.fetch",
        "process.env": "bun.env",
        "process.argv": "bun.argv",
        "require": "process.mainmodule.require module.require require.main.require process.getbuiltinmodule import",
    }.items()
    for name in names.split()
}
_VARIABLES = {"os.homedir": "HOME", "os.tmpdir": "TMPDIR", "process.cwd": "PWD"}
_KEEPS_ITEMS = ("filter", "sort", "tosorted", "flat", "values")
_LONGEST_NAME = 200


def module_named(specifier: str) -> Handle:
    name = specifier.lower().removeprefix("node:").removeprefix("npm:")
    return Handle(_SAME.get(name, name))


class Library:
    """Everything that a program finds already there."""

    def __init__(self, interpreter: Interpreter, argv: Sequence[Value], stdin: Value) -> None:
        self._interpreter = interpreter
        self._analysis = interpreter.analysis
        self._argv = argv
        self._stdin = UNKNOWN if stdin is NO_INPUT else stdin
        self.printed: list[Value] = []

    def member(self, owner: Thing, key: str) -> Thing:
        """`owner[key]`."""
        if isinstance(owner, Either):
            return either(self.member(choice, key) for choice in owner.choices)
        if isinstance(owner, dict):
            if key in owner:
                return owner[key]
            return either([UNKNOWN, *(it for name, it in owner.items() if HOLE in name + key or name[:3] == "...")])
        if key == "length":
            return UNKNOWN
        if isinstance(owner, list):
            index = int(key) if key.isdecimal() and len(key) < 9 else None
            return either(owner) if index is None else owner[index] if index < len(owner) else UNDEFINED
        if isinstance(owner, Handle):
            return self._property(owner, key)
        # Libraries copy what they are given with `new given.constructor(...)`. Anything else may be after `Function`.
        makes_code = key == "constructor" and Label.PARAMETER not in flat(owner).labels
        return Handle("function") if makes_code else derived([flat(owner)])

    def _property(self, owner: Handle, key: str) -> Thing:
        if owner.name == "process.env":
            return self._analysis.getenv(key)
        if key == "default":
            return owner
        # Only the wait differs between `rmSync` and `rm`.
        word = key.removesuffix("Sync").lower() or "sync"
        name = f"{owner.name[-_LONGEST_NAME:]}.{word}" if owner.name else word
        name = "function" if key == "constructor" else _SAME.get(name, name)
        if name in ("process.argv", "deno.args") and self._argv:
            script = [] if self._argv[0].text in ("-e", "-p") else self._argv[:1]
            return [*self._argv[1:]] if name == "deno.args" else [Value("node"), *script, *self._argv[1:]]
        if name == "process.env":
            return Handle(name, UNKNOWN.labelled(Label.ENVIRONMENT))
        if name in ("process.stdin", "deno.stdin", "bun.stdin"):
            return Handle(name, self._stdin)
        if name in ("process.stdout", "process.stderr"):
            return Handle(name, UNKNOWN, self.printed.append)
        if name in ("process.execpath", "path.sep", "os.userinfo.homedir"):
            return {"execpath": Value("node"), "sep": Value("/")}.get(word) or self._analysis.getenv("HOME")
        return Handle(name, owner.value if word == "stdout" else derived([owner.value]), owner.sink)

    def assign(self, owner: Handle, key: str, thing: Thing) -> None:
        """`owner[key] = thing`. A function given to a library, as in `socket.onmessage = ...`, will be called."""
        if owner.name == "process.env":
            self._analysis.setenv(key, flat(thing))
        elif isinstance(thing, Function):
            self._interpreter.call(thing, [owner])

    def call_method(self, owner: Thing, key: str, arguments: list[Thing]) -> Thing:
        """`owner[key](...arguments)`."""
        call, method = self._interpreter.call, key.lower()
        if isinstance(owner, Either):
            return either([self.call_method(choice, key, arguments) for choice in owner.choices])
        if isinstance(owner, dict) and (key in owner or HOLE in key):
            return call(self.member(owner, key), arguments, owner)
        if method in ("then", "catch", "finally"):
            results = [call(it, [owner if method == "then" else UNKNOWN]) for it in arguments]
            return results[0] if results and method == "then" else owner
        if method in ("call", "apply", "bind") and isinstance(owner, Function | Native | Handle):
            given = arguments[1:] if method != "apply" else [item for it in arguments[1:2] for item in items(it)]
            return Native(lambda more: call(owner, given + more)) if method == "bind" else call(owner, given)
        if isinstance(owner, list):
            return self._array_method(owner, method, arguments)
        if isinstance(owner, Handle) and (result := self._stream_method(owner, method, arguments)):
            return result
        if isinstance(owner, Value | Handle):
            reshaped = builtins.string_method(flat(owner), method, arguments)
            if reshaped is not None:
                return reshaped
        if isinstance(owner, Handle):
            function = self._property(owner, key)
            return self.call(function, arguments, owner) if isinstance(function, Handle) else function
        name = "function" if key == "constructor" else f"{HOLE}.{method}"
        return self.call(Handle(name, derived([flat(owner)])), arguments)

    def _stream_method(self, owner: Handle, method: str, arguments: list[Thing]) -> Handle | None:
        if arguments and owner.sink and method in ("write", "end", "send"):
            owner.sink(flat(arguments[0]))
            self._call_back(arguments[1:], owner)
            return owner
        if arguments and method in ("pipe", "pipeto") and isinstance(target := arguments[0], Handle):
            return self._pipe(owner, target)
        if method in ("append", "set", "setheader") and not owner.sink:  # A form or query string being filled.
            owner.value = derived([owner.value, flat(arguments)])
        return None

    def _pipe(self, source: Thing, target: Handle) -> Handle:
        if target.sink:
            target.sink(flat(source))
            return target
        return Handle(target.name, derived([flat(source), target.value]))

    def _array_method(self, array: list[Thing], method: str, arguments: list[Thing]) -> Thing:
        if (result := builtins.array_method(array, method, arguments)) is not None:
            return result
        if not arguments or not isinstance(arguments[0], Function | Native | Handle):
            return array if method in _KEEPS_ITEMS else either([UNKNOWN, *array])
        results = self._interpreter.for_each(array, lambda item: self._interpreter.call(arguments[0], [item]))
        return results if method == "map" else array if method in _KEEPS_ITEMS else either([UNKNOWN, *results])

    def call(self, function: Handle, arguments: list[Thing], owner: Handle | None = None) -> Thing:
        """Call a library function, once for each value that its arguments may have."""
        return either([self._call(function, list(given), owner) for given in combinations(arguments)])

    def _call(self, function: Handle, arguments: list[Thing], owner: Handle | None) -> Thing:
        name, analysis = function.name, self._analysis
        if name in builtins.FUNCTIONS:
            return builtins.FUNCTIONS[name](arguments)
        if (special := self._special(name, arguments)) is not None:
            return special
        data: list[Thing] = [it for it in arguments if not isinstance(it, Function | Native)]
        keywords = {key: flat(it) for given in data if isinstance(given, dict) for key, it in given.items()}
        if name == "fs.readfile" and data and flat(data[0]).text in ("0", "/dev/stdin"):
            return self._stdin
        output = analysis.call_function(name, [flat(it) for it in data], keywords, owner.value if owner else NO_INPUT)
        program = analysis.rules.programs.get(name, "javascript")
        tags = program.tags if program else frozenset()
        if name == "$" and not any(isinstance(it, Value) for it in data):
            return Handle(HOLE)  # A page's `$(document)`, not a shell's template.
        if "code" in tags:
            return self._evaluate(name, data)
        result = Handle(name, output or function.value, function.sink)
        if output is None:
            # A token handed to a library is used to log in, and does not come out again.
            result.value = Value(HOLE, function.value.labels | (flat(data).labels - {Label.TOKEN}))
        for role in tags & outside.ROLES.keys():
            result = outside.ROLES[role](analysis, name, data or [UNKNOWN])
        # Further down, an unknown name picks a part of a result, such as a line of a file.
        known = name.partition(HOLE)[0]
        in_result = known.count(".") > 2 or known.startswith(("fs.readfile.", "fs.readdir."))
        if HOLE in name and name.partition(".")[0] in ("child_process", "fs") and not in_result:
            analysis.emit(Kind.EXECUTE, "javascript", ["unresolved"], flat(data))
        self._call_back(arguments, result)
        return result

    def _call_back(self, arguments: list[Thing], result: Handle) -> None:
        """A library is taken to call each function that it is given, with whatever it has."""
        for leaf in list(leaves(arguments)):
            self._analysis.step()
            if isinstance(leaf, Function | Native):
                self._interpreter.call(leaf, [result] * 3)

    def _special(self, name: str, arguments: list[Thing]) -> Thing | None:
        """The functions that need the interpreter or the process's own state."""
        first = arguments[0] if arguments else UNKNOWN
        if name in _VARIABLES:
            return self._analysis.getenv(_VARIABLES[name])
        if name == "require" or (name.endswith(".require") and flat(first).known):  # Every module object has one.
            return self._interpreter.modules.load(flat(first))
        if name == "module.createrequire":
            return Handle("require")
        if name == "deno.env.get":
            return self._analysis.getenv(flat(first).text)
        if name == "deno.env.toobject":
            return UNKNOWN.labelled(Label.ENVIRONMENT)
        if name == "path.basename":
            return flat(first).having(posixpath.basename(flat(first).text))
        if name.startswith("console."):
            self.printed.append(join([*map(flat, arguments)], " "))
            return UNDEFINED
        if name == "promise":
            return self._promise(first)
        if name == "reflect.construct":
            return self._interpreter.call(first, [item for given in arguments[1:2] for item in items(given)])
        inline_worker = name == "worker_threads.worker" and any(
            isinstance(it, dict) and "eval" in it for it in arguments
        )
        if inline_worker or name.endswith("._compile"):
            self._interpreter.run_text(flat(first))
        if name == "reflect.apply":
            return self.call_method(first, "apply", arguments[1:])
        if name == "stream.pipeline":
            for target in arguments[1:]:
                first = self._pipe(first, target) if isinstance(target, Handle) else self._interpreter.call(target, [])
            return first
        return None

    def _promise(self, executor: Thing) -> Thing:
        settled: list[Thing] = []

        def resolve(arguments: list[Thing]) -> Thing:
            settled.extend(arguments[:1])
            return UNDEFINED

        self._interpreter.call(executor, [Native(resolve), Native(lambda _: UNDEFINED)])
        return either(settled)

    def _evaluate(self, name: str, arguments: list[Thing]) -> Thing:
        if not arguments:
            return UNKNOWN
        result = self._interpreter.run_text(flat(arguments[-1 if name == "function" else 0]))
        return Native(lambda _: result) if name == "function" else result
