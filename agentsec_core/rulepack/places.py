"""Tells which named places a path lies in, by one walk through a tree of all the packs' paths."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from agentsec_core._threads import cached_property

if TYPE_CHECKING:
    from agentsec_core.rulepack.schema import Place

# Other names for the same folder, each replaced by its group's name.
_ALIASES = re.compile(
    r"(?:/proc/[^/]+/root|/system/volumes/data|/private(?=/(?:etc|var|tmp)\b))*"
    r"(?:(?P<home>(?:(?:[a-z]:|/mnt/[a-z]|/[a-z])?/users|/home|/var/home)/(?!public\b|shared\b)[^/]+|/root|/var/root)"
    r"|(?P<drive>[a-z]:|/mnt/[a-z]|/cygdrive/[a-z]|/[c-e]|(?=/(?:windows|program files|programdata)\b))|)(?=/|$)"
)
_KEY = 2


def canonical(path: str, home: str) -> str:
    """An absolute path as packs spell it: any home folder is `~` and any drive `c:`.

    It is in lower case, because macOS and Windows ignore case and nothing is lost by doing so on Linux.
    """
    path, home = path.lower().replace("\\", "/").rstrip("/"), home.lower().rstrip("/")
    if home and (path + "/").startswith(home + "/"):
        return "~" + path[len(home) :]
    if match := _ALIASES.match(path):
        return {"home": "~", "drive": "c:", None: ""}[match.lastgroup] + path[match.end() :]
    return path


def is_glob(text: str) -> bool:
    return "*" in text or "?" in text or "[" in text


_End = tuple[int, bool]
"""An entry's index, and whether a path is one of its own rather than an exception."""


class _Node:
    """A part of some paths. Its children are made when a walk first reaches it, as most never are."""

    __slots__ = ("deep", "ends", "exact", "pending", "repeats", "wild")

    def __init__(self, pending: list[tuple[str, _End]], repeats: bool = False) -> None:
        self.pending = pending
        """The rest of each path that leads through here, with a slash after every part."""
        self.repeats = repeats

    def grow(self) -> None:
        pending = self.pending
        if not pending:  # Another thread was first.
            return
        groups: dict[str, list[tuple[str, _End]]] = {}
        for path, end in pending:
            if path:
                part, _, rest = path.partition("/")
                groups.setdefault(part, []).append((rest, end))
        deep = _Node(groups.pop("**"), repeats=True) if "**" in groups else None
        if deep:
            deep.grow()
        wild: dict[str, list[tuple[str, str, _Node]]] = {}
        for part in [part for part in groups if "*" in part]:
            head, _, tail = part.partition("*")
            key = tail[-_KEY:] if len(tail) >= _KEY else head[:_KEY] if len(head) >= _KEY else ""
            wild.setdefault(key, []).append((head, tail, _Node(groups.pop(part))))
        self.exact: dict[str, _Node] = {part: _Node(paths) for part, paths in groups.items()}
        self.wild: dict[str, list[tuple[str, str, _Node]]] = wild
        """The children named `head*tail`, filed under the first or the last letters that a match must have."""
        self.deep: _Node | None = deep
        """The child named `**`."""
        self.ends: list[_End] = [end for path, end in pending if not path]
        self.pending = []

    def may_have(self, part: str) -> bool:
        return part in self.exact or not self.wild.keys().isdisjoint((part[:_KEY], part[-_KEY:], ""))

    def could_expand_to(self, glob: str) -> list[_Node]:
        """The named children that a shell glob could become."""
        # `*.json` could be `credentials.json` in any folder at all; only a spelt-out start points at it.
        if self.repeats and glob[0] != "." and is_glob(glob[:2]):
            return []
        start = re.split(r"[*?[]", glob, maxsplit=1)[0]
        named = [
            *self.exact.items(),
            *((head + tail, node) for it in self.wild.values() for head, tail, node in it if head),
        ]
        return [
            node
            for name, node in named
            if name.startswith(start) and (start or name[:1] != ".") and (glob == "*" or fnmatchcase(name, glob))
        ]


class Places:
    """All places of all packs. Paths come in as lower-case parts, the first being `""`, `~`, `.` or `c:`."""

    def __init__(self, entries: Iterable[Place]) -> None:
        self._entries = list(entries)
        self.names = frozenset(entry["name"] for entry in self._entries)
        self.labels = {entry["name"]: entry["label"] for entry in self._entries if "label" in entry}
        self.outside_only = frozenset(entry["name"] for entry in self._entries if entry.get("outside_only"))
        self.harmless = frozenset(entry["name"] for entry in self._entries if entry.get("harmless"))
        self.shared = frozenset(entry["name"] for entry in self._entries if entry.get("shared"))

    @cached_property
    def _root(self) -> _Node:
        root = _Node(
            [
                (path.lower().rstrip("/") + "/", (index, wanted))
                for index, entry in enumerate(self._entries)
                for wanted, paths in ((True, entry["paths"]), (False, entry.get("but", ())))
                for path in paths
            ]
        )
        root.grow()
        return root

    def start(self, folder: str | None = None, anywhere: bool = True) -> list[_Node]:
        """The state of the walk after a folder, from which paths inside it can be looked up."""
        nodes = [self._root, self._root.deep] if self._root.deep else [self._root]
        nodes = self._walk(nodes, folder.split("/"), False) if folder is not None else nodes
        return nodes if anywhere else [node for node in nodes if node is not self._root.deep]

    def of(self, start: list[_Node], parts: Sequence[str], glob: bool = False) -> set[str]:
        """The places of a path. For a glob, also the sensitive places that it could reach."""
        ends: list[_End] = []
        for node in self._walk(start, parts, False):
            ends += node.ends
        if not ends and not glob:
            return set()
        found = {index for index, wanted in ends if wanted}
        if glob:
            reached = [end for node in self._walk(start, parts, True) for end in node.ends]
            found |= {index for index, wanted in reached if wanted and not self._entries[index].get("harmless")}
        return {self._entries[index]["name"] for index in found if (index, False) not in ends}

    def _walk(self, nodes: list[_Node], parts: Sequence[str], expand: bool) -> list[_Node]:
        anywhere = self._root.deep
        for part in parts:
            # Most paths soon leave all but the names that count anywhere, and most parts are none of those.
            if len(nodes) == 1 and (node := nodes[0]) is anywhere and not (expand or node.may_have(part)):
                continue
            reached = []
            for node in nodes:
                if part in node.exact:
                    reached.append(node.exact[part])
                wild = node.wild
                for key in (part[:_KEY], part[-_KEY:], "") if wild else ():
                    if key not in wild:
                        continue
                    for head, tail, child in wild[key]:
                        if part.startswith(head) and part.endswith(tail, len(head)):
                            reached.append(child)
                if expand and is_glob(part):
                    reached += node.could_expand_to(part)
            if reached:
                for node in reached:
                    if node.pending:
                        node.grow()
                reached += [node.deep for node in reached if node.deep]
                nodes = list({*reached, *(node for node in nodes if node.repeats)})
            elif len(nodes) != 1 or not nodes[0].repeats:
                nodes = [node for node in nodes if node.repeats]
        return nodes
