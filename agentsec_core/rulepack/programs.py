"""Program data from the packs, compiled when a program is first met."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from agentsec_core._threads import cached_property
from agentsec_core.rulepack.patterns import Arguments

if TYPE_CHECKING:
    from agentsec_core.rulepack import schema


class Step:
    """One thing a program does. The fields are those of the pack format, split into words."""

    def __init__(self, data: schema.Step) -> None:
        self.effect = data["effect"]
        self.target = data.get("target", "").split()
        self.default = data.get("default", "").split()
        self.source = data.get("source", "").split()
        self.when = Arguments(data["when"]) if "when" in data else None
        self.tags = frozenset(data.get("tags", "").split())
        self.tags_if = [(tag, Arguments(when)) for tag, when in data.get("tags_if", {}).items()]
        self.language = data.get("language", "bash")
        self.labels = frozenset([data["label"]] if "label" in data else [])
        self.elsewhere = data.get("elsewhere", False)


class Program:
    """How one program, subcommand or function takes its arguments, and what it does with them."""

    def __init__(self, name: str, data: schema.Program, parent: Program | None = None) -> None:
        self.name = name if data.get("distinct") else data["names"][0].lower()
        self.syntax: str = data.get("syntax", parent.syntax if parent else "posix")
        self.flags = frozenset(data.get("flags", "").split())
        self.attached = frozenset(data.get("attached", "").split())
        self.values: frozenset[str] = frozenset(data.get("values", "").split())
        if parent:
            self.values |= parent.values - self.flags - self.attached
        self.options = self.values | self.flags | self.attached
        self.final = frozenset(data.get("final", "").split())
        self.options_end = data.get("options_end", -1)
        self.inert = Arguments(data["inert"]) if "inert" in data else None
        self.tags = frozenset(data.get("tags", "").split())
        self.steps = [Step(step) for step in data.get("does", ())]
        self.reader = data.get("reader")
        self.output = data.get("output")


_NAMING_OPTIONS = "--name --id --title --label --tag --tags --filter --select --exclude --folder --message --pattern"
UNKNOWN_PROGRAM = Program(
    "", {"names": [""], "tags": "unknown", "values": _NAMING_OPTIONS + " --role --roles --rolename"}
)
"""In nearly every program these options take a value, which is then not mistaken for a verb."""


class Programs:
    """Finds programs by name. A later entry replaces an earlier one."""

    def __init__(self, entries: Iterable[schema.Program]) -> None:
        self._entries = list(entries)
        self._compiled: dict[tuple[str, str], Program] = {}

    @cached_property
    def _data(self) -> dict[tuple[str, str], schema.Program]:
        return {
            (language, name.lower()): entry
            for entry in self._entries
            for language in entry.get("language", "").split() or [""]
            for name in entry["names"]
        }

    def get(self, name: str, language: str = "", parent: Program | None = None) -> Program | None:
        """The entry that one language has for a name, or with no language, the program of that name."""
        key = (language, name)
        if key in self._compiled:
            return self._compiled[key]
        return self._compiled.setdefault(key, Program(name, self._data[key], parent)) if key in self._data else None

    @cached_property
    def parents(self) -> frozenset[str]:
        """The programs and subcommands that have subcommands."""
        return frozenset(name.rpartition(" ")[0] for _, name in self._data if " " in name)

    def subcommand(self, parent: Program, word: str) -> Program | None:
        return self.get(f"{parent.name} {word}", "", parent)

    def names(self) -> list[str]:
        """The programs that any shell can start."""
        return [name for language, name in self._data if not language and " " not in name]
