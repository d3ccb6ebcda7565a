"""The effects of a tool call. Packs give the role of known tools; any other is told by its name and arguments."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from agentsec_core.effects import languages, patches
from agentsec_core.effects.value import UNKNOWN, LimitError, Value
from agentsec_core.limits import MAX_CODE_CHARS, MAX_NESTING, MAX_WORDS
from agentsec_core.rulepack.vocabulary import HOLE, Kind
from agentsec_core.values import Action, Profile

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis
    from agentsec_core.rulepack.ruleset import RuleSet

# Argument names, in lower case and without `_` or `-`.
_COMMAND = ("command", "cmd", "commands", "commandline", "shellcommand")
_CODE = (*_COMMAND, "code", "script", "source", "input", "query", "chars", "data", "text")
_PATH = (
    "filepath", "path", "paths", "filepaths", "file", "files", "filename", "absolutepath", "targetfile",
    "notebookpath", "dirpath", "directory", "dir", "folder",
)  # fmt: skip
_CONTENT = ("content", "contents", "text", "filetext", "newstring", "newstr", "newtext", "newsource", "data")
_SOURCE = ("source", "src", "from", "sourcepath", "oldpath", "path")
_DESTINATION = ("destination", "dest", "dst", "to", "destinationpath", "newpath")
_ADDRESS = ("url", "urls", "uri", "href", "endpoint")
_QUERY = ("sql", "query", "statement", "statements", "queries")
_PATCH = ("patch", "diff", "input", "command", "patchtext", "content")
_ATTACHMENT = ("attachment", "attachments", "attachmentpath", "attachmentpaths")
_FOLDER = ("cwd", "workdir", "workingdirectory", "workingdir", "directory")

_NAME_WORDS = re.compile(r"[A-Z]?[a-z0-9]+|[A-Z]+(?![a-z])")
_VERBS = {
    "delete": "delete remove rm rmdir unlink erase",
    "move": "move rename mv",
    "copy": "copy cp",
    "upload": "upload send post share attach",
    "edit": "edit replace insert append modify update",
    "write": "write create save put overwrite download",
    "list": "list ls glob stat exists info tree find",
}
_SQL_START = re.compile(
    r"\s*(?:--|/\*|(?:select|with|insert|update|begin|grant|exec|copy)\b|delete\s+from\b"
    r"|(?:drop|alter|create|truncate)\s+(?:table|database|schema|user|role|index|view)\b)",
    re.IGNORECASE,
)


def run_code(analysis: Analysis, language: str, code: Value) -> None:
    """Read code that comes straight from the caller."""
    if HOLE in code.text:
        analysis.unread("it holds a NUL character, which programs read in different ways")
    analysis.evaluate(language, code.having(code.text.replace(HOLE, " ")))


class ToolCall:
    """An action, with its arguments flattened and its role worked out."""

    def __init__(self, action: Action, rules: RuleSet) -> None:
        self._action = action
        self._fields: dict[str, list[str]] = {}
        self._argv: list[str] = []
        self._problem = ""
        try:
            for count, (key, text) in enumerate(self._flatten("", action.arguments, 0)):
                self._fields.setdefault(key, []).append(text)
                if count > 16 * MAX_WORDS:
                    raise LimitError(f"it has more than {16 * MAX_WORDS} arguments")
        except LimitError as error:
            self._problem = str(error)
        # `mcp__server__tool` and `server.tool` are known by their last part.
        name = action.tool.strip().lower()
        self._role = rules.tools.get(name) or rules.tools.get(name.split("__")[-1].split(".")[-1]) or self._guess()
        keys = {"patch": _PATCH, "fetch": _ADDRESS, "sql": _QUERY}.get(self._role, _PATH)
        runs_code = self._role in ("shell", "input", *languages.LANGUAGES)
        self.text = "\n".join(self._first((*keys, *_CODE) if self._role == "sql" else _CODE if runs_code else keys))
        """The argument that findings' positions refer to: the code, the path or the address."""

    def _flatten(self, key: str, value: object, depth: int) -> Iterator[tuple[str, str]]:
        if isinstance(value, str):
            yield key, value
        elif depth > MAX_NESTING:
            raise LimitError(f"its arguments are nested more than {MAX_NESTING} levels deep")
        elif isinstance(value, Mapping):
            for name, item in value.items():
                if key == "env":
                    yield key, f"{name}={item}"
                else:
                    yield from self._flatten(str(name).lower().replace("_", "").replace("-", ""), item, depth + 1)
        elif isinstance(value, list | tuple):
            if key in ("command", "cmd", "args", "argv") and all(isinstance(item, str) for item in value):
                self._argv += value
            for item in value:
                yield from self._flatten(key, item, depth + 1)
        elif isinstance(value, bytes):
            yield key, value.decode(errors="replace")
        elif isinstance(value, bool):
            yield key, str(value).lower()
        elif hasattr(value, "__fspath__"):
            yield key, str(value)

    def _first(self, keys: tuple[str, ...]) -> list[str]:
        return next((self._fields[key] for key in keys if key in self._fields), [])

    def _all(self, keys: tuple[str, ...]) -> list[Value]:
        return [Value(text) for key in keys for text in self._fields.get(key, ())]

    def _guess(self) -> str:
        words = {word.lower() for word in _NAME_WORDS.findall(self._action.tool)}
        language = next(
            filter(None, map(languages.language_named, [*self._first(("language",)), *sorted(words)])), None
        )
        runs = not words.isdisjoint(("run", "exec", "execute", "eval", "repl", "interpreter"))
        if self._first(_COMMAND) and not (self._first(_PATH) and self._first(_COMMAND)[0].isidentifier()):
            return language if language in ("powershell", "cmd") else "shell"
        if self._first(("code", "script")) and (runs or language):
            return language or ("python" if "code" in self._fields else "shell")
        if "sql" in self._fields or ("search" not in words and any(map(_SQL_START.match, self._first(_QUERY)))):
            return "sql"
        if self._first(_PATH) or (self._first(_SOURCE) and self._first(_DESTINATION)):
            words |= set(self._first(_COMMAND))
            verb = next((role for role, verbs in _VERBS.items() if not words.isdisjoint(verbs.split())), None)
            return verb or ("write" if self._first(_CONTENT) else "read")
        return "fetch" if self._first(_ADDRESS) else "other"

    def perform(self, analysis: Analysis) -> None:
        """Report the call's effects."""
        if self._problem:
            analysis.unread(self._problem)
        detail = self.text or " ".join(text for texts in self._fields.values() for text in texts)
        analysis.emit(Kind.TOOL, self._action.tool, [self._role], Value(f"{self._action.tool}: {detail}"))
        if self._role in ("shell", "input", *languages.LANGUAGES):
            self._run(analysis)
        elif self._role == "fetch":
            self._fetch(analysis)
        elif self._role == "patch" or (self._role == "edit" and self._first(("patch", "diff"))):
            self._patch(analysis)
        elif self._role not in ("other", "list"):
            self._touch_files(analysis)
        for path in self._all(_ATTACHMENT):
            analysis.send(UNKNOWN, analysis.files.read(path))

    def _run(self, analysis: Analysis) -> None:
        if not self._first((*_CODE, *_QUERY)):
            if self._role != "input":
                analysis.unread("the call has no `command` or `code` text to read")
            return
        for folder in self._all(_FOLDER):
            analysis.enter(folder)
        for assignment in self._fields.get("env", ()):
            name, _, text = assignment.partition("=")
            analysis.setenv(name, Value(text))
        if self._argv and self._role != "input":
            # Hosts differ on whether a list is one command's words or several commands: read it both ways.
            head = [] if self._argv[: len(self._first(_COMMAND))] == self._first(_COMMAND) else self.text.split()
            analysis.run([Value(word) for word in [*head, *self._argv]])
            if " " not in self._argv[0] and not head:
                return
        others = [code for code in self._all((*_COMMAND, "code", "script")) if code.text not in self.text]
        for language in self._languages(analysis.profile):
            for code in [Value(self.text), *others]:
                run_code(analysis, language, code)

    def _languages(self, profile: Profile) -> list[str]:
        if self._first(("toolkind",)) == ["code_mode_exec"]:
            return ["javascript"]
        for name in self._first(("language", "shell")):
            if language := languages.language_named(name.replace("\\", "/").split("/")[-1].removesuffix(".exe")):
                return [language] if self._role in ("shell", language) else [language, self._role]
        if self._role in ("shell", "input"):
            return ["powershell" if profile is Profile.WINDOWS else "bash"]
        return [self._role]

    def _fetch(self, analysis: Analysis) -> None:
        method = "".join(self._first(("method",))).lower()
        # Some hosts' fetch tools take the address only inside a prompt.
        prompt = " ".join(self._first(("prompt",)))[:MAX_CODE_CHARS]
        for address in self._all(_ADDRESS) or [Value(word) for word in prompt.split() if "://" in word]:
            analysis.fetch(address, [method] if method else [])
            for body in self._all(("body", "data", "json")):
                analysis.send(address, body)

    def _patch(self, analysis: Analysis) -> None:
        if not patches.apply(analysis, "\n".join(self._first(_PATCH))):
            self._touch_files(analysis)

    def _touch_files(self, analysis: Analysis) -> None:
        files, role = analysis.files, self._role
        if role == "edit" and self._first(_COMMAND) == ["view"]:
            role = "read"
        paths = self._all(_SOURCE if role in ("move", "copy") else _PATH) or self._all(_SOURCE)
        if role == "search":
            paths = [
                Value(f"{path.text}/{glob.text}")
                for path in paths or [Value(".")]
                for glob in self._all(("glob", "include"))
            ] or paths
        elif not paths:
            analysis.unread("the call names no file")
        content = Value("\n".join(value.text for value in self._all(_CONTENT)))
        for path in paths:
            if role in ("read", "search"):
                files.read(path)
            elif role == "upload":
                analysis.send(Value("".join(self._first(_ADDRESS)) or HOLE), files.read(path))
            elif role == "delete":
                whole = "recursive" in self._fields or "file" not in self._action.tool.lower()
                files.delete(path, ["recursive"] if whole else [])
            elif role in ("move", "copy"):
                for destination in self._all(_DESTINATION):
                    files.copy(path, destination, [role])
            else:
                files.write(path, content, [] if role == "write" else ["edit"])
