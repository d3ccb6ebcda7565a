"""The effects of a tool call. Packs give the role of known tools; any other is told by its name and arguments."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from agentsec_core.effects import patches, paths
from agentsec_core.effects.arguments import Call
from agentsec_core.effects.fields import (
    ADDRESS,
    CODE,
    COMMAND,
    CONTENT,
    DESTINATION,
    PATCH,
    PATH,
    QUERY,
    SOURCE,
    Fields,
)
from agentsec_core.effects.languages import LANGUAGES, language_named
from agentsec_core.effects.value import EMPTY, UNKNOWN, Value
from agentsec_core.rulepack.programs import UNKNOWN_PROGRAM
from agentsec_core.rulepack.vocabulary import HOLE, Kind
from agentsec_core.values import Action, Profile

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis
    from agentsec_core.rulepack.ruleset import RuleSet

_TOOL = Kind.TOOL
_RUNS_CODE = ("shell", "input", *LANGUAGES)
_FILES = (*PATH, *SOURCE, "input")
_MAIN_ARGUMENT = dict.fromkeys(_RUNS_CODE, CODE) | {
    "sql": (*QUERY, *CODE),
    "patch": PATCH,
    "fetch": (*ADDRESS, "input"),
}
_VERBS = {
    "delete": "delete remove rm rmdir unlink erase",
    "move": "move rename mv",
    "copy": "copy cp",
    "upload": "upload send post share attach",
    "edit": "edit replace insert append modify update",
    "write": "write create save put overwrite download",
    "list": "list ls glob stat exists info tree find",
}
_NAME_WORDS = r"[A-Z]?[a-z0-9]+|[A-Z]+(?![a-z])"
_LONGEST_NAME = 200
_SQL_START = (
    r"(?i)\s*(?:--|/\*|(?:select|with|insert|update|begin|grant|exec|copy|truncate)\b|delete\s+from\b"
    r"|(?:drop|alter|create)\s+(?:table|database|schema|user|role|index|view)\b)"
)
_LEADING_VARIABLE = r"\$(?:env:)?(\w+)|\$\{(\w+)\}|%(\w+)%"


def run_code(analysis: Analysis, language: str, code: str) -> None:
    """Read the code that is the caller's whole text."""
    if HOLE in code:
        analysis.evaluate(language, _literal(analysis, code))
    else:
        analysis.begin(language, code)


def _literal(analysis: Analysis, text: str) -> Value:
    if HOLE in text:
        analysis.unread("it holds a NUL character, which programs read in different ways")
    return Value(text.replace(HOLE, " "))


def _guess_role(tool: str, fields: Fields) -> str:
    words = {word.lower() for word in re.findall(_NAME_WORDS, tool)}
    language = next(filter(None, map(language_named, [*fields.first("language"), *sorted(words)])), None)
    runs = not words.isdisjoint(("run", "exec", "execute", "eval", "repl", "interpreter", "terminal"))
    command = fields.first(*COMMAND)
    # An editor's `command` is a verb for its `path`.
    is_verb = command and command[0].isidentifier() and fields.first(*PATH, "resourcetype", "resource")
    if command and (runs or language or not is_verb):
        return language if language in ("powershell", "cmd") else "shell"
    if fields.first("code", "script", *["source"] * ("cell" in words)) and (runs or language):
        return language or ("shell" if fields.first("script") and not fields.first("code") else "python")
    queries = [] if "search" in words else fields.first(*QUERY, "input")
    if fields.first("sql") or any(re.match(_SQL_START, query) for query in queries):
        return "sql"
    if fields.first("input", "query") and (language or "terminal" in words) and (runs or fields.first("input")):
        return language or "shell"
    if fields.first(*PATH) or (fields.first(*SOURCE) and fields.first(*DESTINATION)):
        words.update(command)
        verb = next((role for role, verbs in _VERBS.items() if not words.isdisjoint(verbs.split())), None)
        return verb or ("write" if fields.first(*CONTENT) else "read" if fields.first(*PATH) else "other")
    return "fetch" if fields.first(*ADDRESS) else "other"


class ToolCall:
    """An action, with its role worked out."""

    __slots__ = ("_fields", "_main", "_role", "_tool", "text")

    def __init__(self, action: Action, rules: RuleSet) -> None:
        self._tool = action.tool
        self._fields = fields = Fields(action.arguments)
        name = action.tool.strip().lower()
        role = rules.tools.get(name)
        if role is None:
            # `mcp__files__read_file` is taken for `read_file`, but only if its arguments agree.
            role = rules.tools.get(name.rpartition("__")[2].rpartition(".")[2])
            if role in (None, "other") or not fields.first(*_MAIN_ARGUMENT.get(role or "", _FILES)):
                role = _guess_role(action.tool, fields)
        self._role = role or "other"
        names = _MAIN_ARGUMENT.get(self._role, _FILES)
        self._main = fields.texts.get(names[0]) or fields.first(*names)
        self.text = "\n".join(self._main)
        """The argument that findings' positions refer to: the code, the path or the address."""

    def perform(self, analysis: Analysis) -> None:
        """Report the call's effects."""
        fields, role = self._fields, self._role
        if fields.problem:
            analysis.unread(fields.problem)
        detail = self.text or " ".join(fields.every(*fields.texts))
        analysis.call = None if role in _RUNS_CODE else self._as_call()
        analysis.emit(_TOOL, self._tool, (role,), EMPTY.having(f"{self._tool}: {detail}"))
        analysis.call = None
        if role in LANGUAGES and len(self._main) == len(fields.texts) == 1 and not fields.lists:
            run_code(analysis, role, self.text)  # Nothing but the code was given.
            return
        if role in _RUNS_CODE:
            self._run(analysis)
            return
        if role == "fetch":
            self._fetch(analysis)
        elif role == "patch" or (role == "edit" and fields.first("patch", "diff")):
            if not patches.apply(analysis, _literal(analysis, "\n".join(fields.first(*PATCH))).text):
                self._touch_files(analysis, fields.every(*PATH))
        elif role not in ("other", "list"):
            self._touch_files(analysis, fields.every(*PATH) or self._main)
        for path in fields.every("attachment", "attachments", "attachmentpath", "attachmentpaths"):
            if "\n" not in path and len(path) < 1024:  # Otherwise it is the attachment's content.
                analysis.send(UNKNOWN, analysis.files.read(_path(analysis, path)))

    def _as_call(self) -> Call:
        """`mcp__git__git_reset(mode="hard")` as the command line `tool git reset --mode=hard`, for rules to match."""
        call, fields = Call("tool", UNKNOWN_PROGRAM, ()), self._fields
        for name in [self._tool.rpartition("__")[2], *fields.first("action", "operation", "verb", "command")[:1]]:
            for word in re.findall(_NAME_WORDS, name[:_LONGEST_NAME]):
                call.add_operand(Value(word))
        for name, texts in fields.texts.items():
            call.add_option("--" + name, Value(texts[0][:_LONGEST_NAME]))
        return call

    def _run(self, analysis: Analysis) -> None:
        fields = self._fields
        if not self._main and self._role != "input":
            analysis.unread("the call has no `command` or `code` text to read")
        codes = [self.text]
        if len(fields.texts) > 1 or fields.lists:
            for folder in fields.first("cwd", "workdir", "workingdirectory", "workingdir", "directory"):
                analysis.enter(_path(analysis, folder))
            for name, _, text in (assignment.partition("=") for assignment in fields.first("env")):
                analysis.setenv(name, _literal(analysis, text))
            codes += [code for code in fields.every(*COMMAND, "code", "script") if code not in self._main]
            if arguments := fields.first("args", "argv", "arguments"):
                codes.append(" ".join([self.text, *arguments]))
            # A list is one command's words to most hosts, and several commands to some.
            is_argv = not fields.lists.isdisjoint(("command", "cmd")) and " " not in "".join(self._main[:1])
            if is_argv or arguments:
                analysis.run([_literal(analysis, word) for word in [*self._main, *arguments]])
            codes = codes[is_argv:]
        for language in self._languages(analysis.profile):
            for code in codes:
                analysis.evaluate(language, _literal(analysis, code))

    def _languages(self, profile: Profile) -> list[str]:
        if self._fields.first("toolkind") == ["code_mode_exec"]:
            return ["javascript"]
        for name in self._fields.first("language", "shell"):
            if language := language_named(paths.basename(name).removesuffix(".exe")):
                # A tool that is named for its language may well ignore the argument.
                return [language] if self._role in ("shell", "input", language) else [language, self._role]
        if self._role in ("shell", "input"):
            return ["powershell" if profile is Profile.WINDOWS else "bash"]
        return [self._role]

    def _fetch(self, analysis: Analysis) -> None:
        method = [name.lower() for name in self._fields.first("method")]
        # Some hosts' fetch tools take the address only inside a prompt.
        in_prompt = [word for text in self._fields.first("prompt") for word in text.split() if "://" in word]
        for address in self._main or in_prompt:
            analysis.fetch(_literal(analysis, address.strip()), method)
            for body in self._fields.every("body", "data", "json"):
                analysis.send(Value(address), Value(body))

    def _touch_files(self, analysis: Analysis, names: list[str]) -> None:
        files, fields, role = analysis.files, self._fields, self._role
        if role == "edit" and fields.first("command") == ["view"]:
            role = "read"
        if role in ("search", "read") and (globs := fields.every("glob", "include", "fileglob")):
            names = [*names, *(f"{folder}/{glob}" for folder in names or ["."] for glob in globs)]
        elif not names and role != "search":
            analysis.unread("the call names no file")
        content = Value("\n".join(fields.every(*CONTENT)).replace(HOLE, " "))
        for path in (_path(analysis, name) for name in names):
            if role in ("read", "search"):
                files.read(path)
            elif role == "upload":
                analysis.send(Value("".join(fields.first(*ADDRESS)) or HOLE), files.read(path))
            elif role == "delete":
                whole = fields.first("recursive") or "file" not in self._tool.lower().rpartition("__")[2]
                files.delete(path, ["recursive"] if whole else [])
            elif role in ("move", "copy"):
                for destination in fields.every(*DESTINATION):
                    files.copy(path, _path(analysis, destination), [role])
            elif role == "write":
                files.write(path, content if fields.first(*CONTENT) else UNKNOWN)
            else:
                files.write(path, content if content.text else UNKNOWN, ["edit"])


def _path(analysis: Analysis, text: str) -> Value:
    """A path argument, in any of the spellings that some host accepts."""
    text = _literal(analysis, text).text.strip().removeprefix("@")
    if text[:5].lower() == "file:":
        return Value(paths.from_url(text))
    if text[:1] in "$%" and (match := re.match(_LEADING_VARIABLE, text)):
        return Value(analysis.getenv(match[match.lastindex or 0]).text + text[match.end() :])
    return Value(text)
