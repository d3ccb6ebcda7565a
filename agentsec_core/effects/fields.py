"""A tool call's arguments, flattened so that they can be found whatever a host calls them."""

import os
from collections.abc import Mapping

from agentsec_core.effects.value import LimitError
from agentsec_core.limits import MAX_ARGUMENTS, MAX_NESTING

# Argument names, in lower case and without `_` or `-`. `input` is the lone argument of a tool that has one.
COMMAND = ("command", "cmd", "commands", "commandline", "shellcommand", "clicommand", "bashcommand", "cmdline")
CODE = (*COMMAND, "code", "script", "source", "input", "query", "chars", "keys", "data", "text")
PATH = (
    "filepath", "path", "paths", "filepaths", "file", "files", "filename", "absolutepath", "targetfile",
    "notebookpath", "dirpath", "directory", "dir", "folder",
)  # fmt: skip
CONTENT = ("content", "contents", "text", "filetext", "newstring", "newstr", "newtext", "newsource", "data")
SOURCE = ("source", "src", "from", "sourcepath", "oldpath")
DESTINATION = ("destination", "dest", "dst", "to", "destinationpath", "newpath")
ADDRESS = ("url", "urls", "uri", "href", "endpoint")
QUERY = ("sql", "query", "statement", "statements", "queries")
PATCH = ("patch", "diff", "patchtext", "input", "command", "content")


class Fields:
    """The texts among the arguments, by the name of the innermost key that holds them."""

    __slots__ = ("_count", "lists", "problem", "texts")

    def __init__(self, arguments: Mapping[str, object]) -> None:
        self.texts: dict[str, list[str]] = {}
        self.lists: set[str] = set()
        """The names that held a list."""
        self.problem = ""
        """Why not all were read, if so."""
        self._count = 0
        try:
            self._add("", arguments, 0)
        except LimitError as error:
            self.problem = str(error)

    def _add(self, key: str, value: object, depth: int) -> None:
        self._count += 1
        if self._count > MAX_ARGUMENTS:
            raise LimitError(f"it has more than {MAX_ARGUMENTS} arguments")
        if isinstance(value, str):
            self.texts.setdefault(key, []).append(value)
        elif depth > MAX_NESTING:
            raise LimitError(f"its arguments are nested more than {MAX_NESTING} levels deep")
        elif isinstance(value, Mapping):
            for name, item in value.items():
                if key == "env":
                    self._add(key, f"{name}={item}", depth + 1)
                else:
                    self._add(str(name).lower().replace("_", "").replace("-", ""), item, depth + 1)
        elif isinstance(value, list | tuple | set):
            self.lists.add(key)
            for item in value:
                self._add(key, item, depth + 1)
        elif isinstance(value, bytes | os.PathLike):
            self._add(key, os.fsdecode(value), depth)
        elif value is True:
            self._add(key, "true", depth)

    def first(self, *names: str) -> list[str]:
        """The texts under the first of these names that is there."""
        for name in names:
            if name in self.texts:
                return self.texts[name]
        return []

    def every(self, *names: str) -> list[str]:
        return [text for name in names for text in self.texts.get(name, ())]
