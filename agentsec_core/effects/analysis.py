"""The state that every language shares while one action is read: effects so far, folder, files, budget."""

from __future__ import annotations

import contextlib
import re
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from agentsec_core.effects import disk, invocation, languages, paths, recipients
from agentsec_core.effects.arguments import Call
from agentsec_core.effects.effect import Effect
from agentsec_core.effects.files import Files
from agentsec_core.effects.value import EMPTY, NO_INPUT, NONE, UNKNOWN, LimitError, Value, derived
from agentsec_core.limits import MAX_CODE_CHARS, MAX_DEPTH, MAX_SECONDS
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

if TYPE_CHECKING:
    from agentsec_core.rulepack.ruleset import RuleSet
    from agentsec_core.values import Profile

_SECRET_NAME = re.compile(r"(?:^|_)(?:SECRET|TOKEN|PASSWORD|PASSWD|(?:API|ACCESS|PRIVATE|SECRET)_?KEY)$")
_NOT_TO_SHOW = frozenset([Label.TOKEN, Label.ENDLESS])
_SKIM_AFTER_STEPS = 20_000
_new = tuple.__new__  # Makes a named tuple at half the cost of calling its class.


class Analysis:
    """One action being read. Languages report what they meet here, and nothing is ever run."""

    __slots__ = (
        "__weakref__",
        "_code", "_counted", "_deadline", "_depth", "_next_look", "_offset", "_own_text", "_position", "_running",
        "_script", "_steps", "call", "context", "cwd", "disk", "effects", "end", "env", "files", "gaps", "home",
        "language", "main_language", "named_folder", "profile", "rules", "source", "start", "unread_parts", "workspace",
        "wrappers",
    )  # fmt: skip

    def __init__(self, rules: RuleSet, profile: Profile, cwd: str | None, source: str) -> None:
        self.rules = rules
        self.profile = profile
        self.effects: list[Effect] = []
        self.gaps: dict[str, None] = {}
        """Why coverage is partial, in order of discovery."""
        self.unread_parts: dict[str, tuple[int, int]] = {}
        """The gaps that could hide anything, each with its place in the text."""
        self.home = rules.home if profile is paths.HOST_PROFILE else paths.HOMES[profile]
        self.cwd = paths.absolute(cwd, paths.UNNAMED_PROJECT, self.home) if cwd else paths.UNNAMED_PROJECT
        self.workspace = self.cwd
        self.named_folder = self.cwd != paths.UNNAMED_PROJECT
        self.env: Mapping[str, Value] = {}
        """The variables that a program started now would inherit. Replace it; never change it in place."""
        self.disk: disk.Disk = disk
        self.files = Files(self)
        self.language = ""
        self.main_language = ""
        """The language of the code, or if that wraps code in another language, of the first such code."""
        self.call: Call | None = None
        self.context = NONE
        """Tags that every effect gets for now, such as `elevated` under `sudo`."""
        self.wrappers = 0
        self.start, self.end = 0, len(source)
        self.source = source
        self._code = ""
        self._offset: int | None = None
        self._script = ""
        self._own_text = False
        self._position = 0
        self._counted = 0, 1
        """A position in the script being read, and its line."""
        self._running: list[tuple[str, Sequence[Value]]] = []
        self._depth = 0
        self._steps = 0
        self._next_look = 64
        self._deadline = 0.0

    @property
    def in_script(self) -> bool:
        """Whether the code being read came from a file on disk."""
        return bool(self._script)

    @property
    def skims(self) -> bool:
        """Whether to stop telling alternatives apart: true once an established script has taken much work."""
        return self._steps > _SKIM_AFTER_STEPS and "established" in self.context

    def step(self, amount: int = 1) -> None:
        """Count small units of work, and stop the analysis once its time is up."""
        self._steps += amount
        if self._steps > self._next_look:
            self._next_look = self._steps + 32
            now = time.thread_time()
            self._deadline = self._deadline or now + MAX_SECONDS
            if now > self._deadline:
                raise LimitError(f"reading it takes more than {MAX_SECONDS} s")

    def at(self, start: int, end: int) -> None:
        """Say which part of the code now being interpreted causes the next effects, in code points."""
        if self._own_text:
            self._position = start
        if self._offset is not None:
            self.start, self.end = self._offset + start, self._offset + end

    def emit(
        self,
        kind: Kind,
        target: str = "",
        tags: Iterable[str] = NONE,
        data: Value = EMPTY,
        places: frozenset[str] = NONE,
    ) -> None:
        """Record an effect; `data` is what it writes, sends or runs."""
        self._steps += 1
        if self._steps > self._next_look:
            self.step()
        fields = (
            kind, target, places, self.context.union(tags) if tags else self.context, data.labels, data.text,
            self.call, self.language, self.start, self.end, self._script and self._line(),
        )  # fmt: skip
        self.effects.append(_new(Effect, fields))

    def _line(self) -> str:
        """`file:line` of the place being read in a script."""
        (before, line), here = self._counted, self._position
        self._counted = here, line + self._code.count("\n", before, here) - self._code.count("\n", here, before)
        return f"{self._script}:{self._counted[1]}"

    def unread(self, why: str) -> None:
        """Record that a part which could do anything was not analysed. The answer will be `ask`."""
        self.gaps[why] = None
        self.unread_parts.setdefault(why, (self.start, self.end))

    def show(self, output: Value, program: str = "", stdin: Value = NO_INPUT) -> None:
        """Note that a program's output reaches the agent. It is tagged `piped` if its secret was piped in."""
        if not _NOT_TO_SHOW.isdisjoint(output.labels):
            self.emit(Kind.PRINT, program, ["piped"] if Label.TOKEN in stdin.labels else NONE, output)
        elif output.path and Label.PRIVATE in output.labels:
            self.emit(Kind.PRINT, program, ["whole-file"], output, self.files.places(output.path))

    def getenv(self, name: str) -> Value:
        """A variable that the code being read has not set itself."""
        if name in self.env:
            return self.env[name]
        name = name.upper()
        if name in ("PWD", "CD"):
            return Value(self.cwd)
        if (usual := self.rules.variables.get(name)) is not None:
            return Value(self.home + usual[1:] if usual[:1] == "~" else usual)
        return UNKNOWN.labelled(Label.TOKEN, recipients.NAMED + name) if _SECRET_NAME.search(name) else UNKNOWN

    def setenv(self, name: str, value: Value) -> None:
        """Set a variable for the programs started from here on."""
        self.env = {**self.env, name: value}
        self.emit(Kind.ASSIGN, f"{name}={value.text}", ["exported"], value)

    def enter(self, folder: Value) -> None:
        """Change the current folder."""
        self.cwd, places = self.files.locate(folder)
        self.emit(Kind.ENTER, self.cwd, places=places)

    def fetch(self, address: Value, tags: Iterable[str] = NONE) -> Value:
        """Take data from a URL or host. Labelled data within the address thereby leaves the machine."""
        if address.text[:5].lower() == "file:":
            return self.files.read(address.having(paths.from_url(address.text)))
        self.emit(Kind.FETCH, address.text, tags)
        if address.labels:
            self.send(address, address, ["in-address"])
        return Value(HOLE, frozenset([Label.REMOTE, Label.SOCKET] if "socket" in tags else [Label.REMOTE]))

    def send(self, address: Value, data: Value, tags: Iterable[str] = NONE) -> None:
        """Give data to a URL or host."""
        self.emit(Kind.SEND, address.text, [*tags, *recipients.tags_of(address, data)], data)

    def run(self, argv: Sequence[Value], stdin: Value = NO_INPUT) -> Value:
        """Start a program or cmdlet; returns its output."""
        return invocation.run(self, argv, stdin) if argv else EMPTY

    def call_function(
        self,
        name: str,
        arguments: Sequence[Value] = (),
        keywords: Mapping[str, Value] | None = None,
        receiver: Value = NO_INPUT,
    ) -> Value | None:
        """Call a library function by its full name; returns None if the packs do not describe it."""
        return invocation.call_function(self, name, arguments, keywords or {}, receiver)

    def evaluate(self, language: str, code: Value, argv: Sequence[Value] = (), stdin: Value = NO_INPUT) -> Value:
        """Run data as code in a new process; returns its output."""
        return self._interpret(language, self.open_code(language, code), argv, stdin)

    def begin(self, language: str, code: str) -> None:
        """Read the caller's whole text as the only code. There is nothing to come back to, which saves work."""
        if len(code) > MAX_CODE_CHARS:
            raise LimitError(f"it is longer than {MAX_CODE_CHARS} characters")
        self.language = self.main_language = language
        self._offset, self._depth = 0, 1
        surroundings = self.cwd, self.env
        try:
            languages.interpreter(language)(self, _new(Value, (code, NONE, "")), (), NO_INPUT)
        finally:
            (self.cwd, self.env), self.start, self.end = surroundings, 0, len(code)

    def run_script(
        self, path: Value, language: str | None, arguments: Sequence[Value] = (), stdin: Value = NO_INPUT
    ) -> Value:
        """Run a file. Without a language, its first line or its name decides."""
        code = self.open_code(language or "program", self.files.content(path, stdin))
        if language is None:
            language = languages.language_of(path.text, code.text)
            if language is None and code.text.startswith("#!"):
                self.gaps["a script is in a language that is not analysed"] = None
                return derived([stdin, *arguments])
        return self._interpret(language or "bash", code, [path, *arguments], stdin)

    def open_code(self, language: str, code: Value) -> Value:
        """Record that data is about to run, reading it from disk if it is a file's content."""
        if not code.labels and HOLE not in code.text:
            return code
        if code.path and not code.known:
            return self._open_script(language, code)
        opaque = HOLE in code.text and not code.text.strip(HOLE + " \t\n;")
        if opaque:
            self.gaps["code is only known when it runs"] = None
        if opaque or code.labels:
            self.emit(Kind.EXECUTE, language, ["unresolved"] if opaque else NONE, code)
        return derived([code]) if opaque else code

    def _open_script(self, language: str, code: Value) -> Value:
        places = self.files.places(code.path)
        self.emit(Kind.EXECUTE, language, ["script"], code, places)
        try:
            text = self.disk.script_text(code.path) if self.files.local else None
        except disk.UnreadableError as error:
            self.unread(f"the script {paths.shown(code.path)} cannot be read: {error}")
            return UNKNOWN
        if text is None:
            self.gaps["a program or script that it runs was not there to read"] = None
            return UNKNOWN
        return Value(text, NONE, code.path)

    def _interpret(self, language: str, code: Value, argv: Sequence[Value], stdin: Value) -> Value:
        if code.text == HOLE or (code.path, argv) in self._running:
            return derived([code, stdin])
        outer = self.cwd, self.env
        self._running.append((code.path or HOLE, argv))
        frame = self._enter(language, code)
        try:
            return languages.interpreter(language)(self, code, argv, stdin)
        finally:
            self._leave(frame)
            self._running.pop()
            self.cwd, self.env = outer

    @contextlib.contextmanager
    def reading(self, language: str, code: Value) -> Iterator[None]:
        """Attribute effects to a nested piece of code that runs in the current process."""
        frame = self._enter(language, code)
        try:
            yield
        finally:
            self._leave(frame)

    def _enter(self, language: str, code: Value) -> tuple[Any, ...]:
        """Start on nested code. Its effects point at its own words if it stands verbatim in the caller's text."""
        if self._depth > MAX_DEPTH:
            raise LimitError(f"code is nested in code more than {MAX_DEPTH} levels deep")
        if len(code.text) > MAX_CODE_CHARS:
            raise LimitError(f"it is longer than {MAX_CODE_CHARS} characters")
        frame = (
            self.language, self.call, self.context, self.start, self.end,
            self._code, self._offset, self._script, self._own_text, self._position, self._counted, self._depth,
        )  # fmt: skip
        found = -1 if code.path or self._script else self.source.find(code.text, self.start)
        self._offset = found if found >= 0 else None
        self._own_text = bool(code.path)
        if code.path:
            self._script, self._code, self._position, self._counted = paths.shown(code.path), code.text, 0, (0, 1)
            self.context = self.context - {"established"} | self.files.standing(code.path)
        elif not self.main_language or (self._depth == 1 and self.main_language == "bash"):
            self.main_language = language
        self.language, self.call = language, None
        self._depth += 1
        return frame

    def _leave(self, frame: tuple[Any, ...]) -> None:
        (
            self.language, self.call, self.context, self.start, self.end,
            self._code, self._offset, self._script, self._own_text, self._position, self._counted, self._depth,
        ) = frame  # fmt: skip

    @contextlib.contextmanager
    def elsewhere(self, cwd: str = paths.UNNAMED_PROJECT) -> Iterator[None]:
        """Read what follows as running on another machine or in a container, whose disk is out of sight."""
        outer = self.cwd, self.env, self.files, self.context
        self.cwd, self.env, self.context = cwd, {}, self.context | {"elsewhere"}
        self.files = Files(self, local=False)
        try:
            yield
        finally:
            self.cwd, self.env, self.files, self.context = outer
