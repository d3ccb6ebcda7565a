"""Tells which named places a path lies in, by one walk through a tree of all the packs' paths."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agentsec_core.rulepack.schema import Place

# Other names for the same folder, each replaced by its group's name.
_ALIASES = re.compile(
    r"(?:/proc/[^/]+/root|/system/volumes/data|/private(?=/(?:etc|var|tmp)\b))*"
    r"(?:(?P<home>(?:(?:[a-z]:|/mnt/[a-z]|/[a-z])?/users|/home|/var/home)/(?!public\b|shared\b)[^/]+|/root|/var/root)"
    r"|(?P<drive>[a-z]:|/mnt/[a-z]|/cygdrive/[a-z]|/[c-e]|(?=/(?:windows|program files|programdata)\b))|)(?=/|$)"
)


def canonical(path: str, home: str) -> str:
    """An absolute path as packs spell it: any home folder is `~` and any drive `c:`.

    It is in lower case, because macOS and Windows ignore case and nothing is lost by doing so on Linux.
    """
    path, home = (name.lower().replace("\\", "/").rstrip("/") for name in (path, home))
    if home and (path + "/").startswith(home + "/"):
        return "~" + path[len(home) :]
    if match := _ALIASES.match(path):
        return {"home": "~", "drive": "c:", None: ""}[match.lastgroup] + path[match.end() :]
    return path


def is_glob(text: str) -> bool:
    return "*" in text or "?" in text or "[" in text


class _Node:
    __slots__ = ("deep", "ends", "exact", "heads", "repeats", "tails", "wild")

    def __init__(self, repeats: bool = False) -> None:
        self.exact: dict[str, _Node] = {}
        self.wild: dict[tuple[str, str], _Node] = {}
        # What a part must start or end with for any of `wild` to be worth trying.
        self.heads: tuple[str, ...] = ()
        self.tails: tuple[str, ...] = ()
        self.deep: _Node | None = None
        self.repeats = repeats
        self.ends: tuple[tuple[int, bool], ...] = ()

    def child(self, part: str) -> _Node:
        if part == "**":
            self.deep = self.deep or _Node(repeats=True)
            return self.deep
        head, star, tail = part.partition("*")
        if not star:
            return self.exact.get(part) or self.exact.setdefault(part, _Node())
        if head:
            self.heads += (head,)
        else:
            self.tails += (tail,)
        return self.wild.setdefault((head, tail), _Node())

    def could_expand_to(self, glob: str) -> list[_Node]:
        """The named children that a shell glob could become."""
        # `*.json` could be `credentials.json` in any folder at all; only a spelt-out start points at it.
        if self.repeats and glob[0] != "." and is_glob(glob[:2]):
            return []
        return [
            node for name, node in self.exact.items() if (name[:1] != "." or glob[0] == ".") and fnmatchcase(name, glob)
        ]


class Places:
    """All places of all packs. Paths come in as lower-case parts, the first being `""`, `~`, `.` or `c:`."""

    def __init__(self, entries: Iterable[Place]) -> None:
        self._entries = list(entries)
        self._root = _Node()
        for index, entry in enumerate(self._entries):
            for wanted, paths in ((True, entry["paths"]), (False, entry.get("but", ()))):
                for path in paths:
                    node = self._root
                    for part in path.lower().rstrip("/").split("/"):
                        node = node.child(part)
                    node.ends += ((index, wanted),)
        self.names = frozenset(entry["name"] for entry in self._entries)
        self.labels = {entry["name"]: entry["label"] for entry in self._entries if "label" in entry}
        self.outside_only = frozenset(entry["name"] for entry in self._entries if entry.get("outside_only"))
        self.harmless = frozenset(entry["name"] for entry in self._entries if entry.get("harmless"))
        self.shared = frozenset(entry["name"] for entry in self._entries if entry.get("shared"))

    def of(self, parts: Sequence[str], glob: bool = False) -> set[str]:
        """The places of a path. For a glob, also the sensitive places that it could reach."""
        ends = self._walk(parts, False)
        if not ends and not glob:
            return set()
        found = {index for index, wanted in ends if wanted}
        if glob:
            reached = self._walk(parts, True)
            found |= {i for i, wanted in reached if wanted and not self._entries[i].get("harmless")}
        return {self._entries[index]["name"] for index in found if (index, False) not in ends}

    def _walk(self, parts: Sequence[str], expand: bool) -> list[tuple[int, bool]]:
        nodes = [self._root, self._root.deep] if self._root.deep else [self._root]
        for part in parts:
            reached = []
            for node in nodes:
                if node.repeats:
                    reached.append(node)
                if part in node.exact:
                    reached.append(node.exact[part])
                if node.wild and (part.startswith(node.heads) or part.endswith(node.tails)):
                    for (head, tail), child in node.wild.items():
                        if part.startswith(head) and part.endswith(tail, len(head)):
                            reached.append(child)
                if expand and is_glob(part):
                    reached += node.could_expand_to(part)
            nodes = reached + [node.deep for node in reached if node.deep]
            if len(nodes) > 8:
                nodes = list(set(nodes))
        return [end for node in nodes for end in node.ends]
