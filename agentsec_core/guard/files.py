"""Follows data through files from one call to the next, and into the folders that a call reads whole."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Callable, Iterable, Iterator
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, NamedTuple

from agentsec_core.effects.files import Files
from agentsec_core.effects.value import NO_INPUT, NONE, Value
from agentsec_core.guard.memory import Memory
from agentsec_core.rulepack.places import is_glob
from agentsec_core.rulepack.vocabulary import HOLE, Label

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

SECRET_LABELS = frozenset([Label.SECRET, Label.DOTENV, Label.TOKEN, Label.ENVIRONMENT])
SENSITIVE_LABELS = SECRET_LABELS | {Label.PRIVATE}
LITERAL = "literal"
"""Marks a file into which a secret was typed. An edit may take it out again, which the disk then shows."""
DELETED = "deleted"
MAX_WALKED = 50_000
"""Files and folders looked at under the folders that one call reads whole."""
_MOST_BELOW = 32
_MOST_STEPS = 8
_NOT_WALKED = frozenset([".git", "node_modules", "site-packages", "__pycache__", ".venv", "venv"])


class Taint(NamedTuple):
    """What a file's content descends from."""

    path: str
    labels: tuple[str, ...]
    trail: tuple[str, ...]
    sources: tuple[str, ...] = ()
    """The sensitive files that fed it."""


class Tree(NamedTuple):
    """A folder or pattern that a call reads through."""

    name: str
    excluded: tuple[str, ...]
    enumerated: bool
    """Code lists it and opens what it finds."""
    deep: bool = True
    """False for one file of an unknown name, which is looked for in its own folder alone."""


class Survey:
    """What one call has looked at on the disk, however often it is analysed."""

    def __init__(self) -> None:
        self.found: dict[Tree, list[Taint]] = {}
        self.unfinished: list[Tree] = []
        self.looked_at = 0


def folders_above(path: str) -> Iterator[str]:
    while path := path.rpartition("/")[0]:
        yield path


class Taints:
    """The files of one principal that hold secret or downloaded data."""

    def __init__(self, memory: Memory, holds_secret: Callable[[str], bool]) -> None:
        self._memory = memory
        self._holds_secret = holds_secret
        self.any = bool(memory.get("state", "tainted"))

    def of(self, path: str) -> Taint | None:
        fact = self._memory.get("file", path) if self.any else None
        if fact and DELETED in fact[1] and not os.path.lexists(path):
            return None
        if fact and LITERAL in fact[1] and os.path.isfile(path) and not self._holds_secret(path):
            return None
        return Taint(fact[0], *map(tuple, fact[1:])) if fact else None

    def below(self, folder: str) -> list[Taint]:
        paths = self._memory.get("file", f"below {folder}") if self.any else None
        return [taint for path in paths or () if (taint := self.of(path))]

    def around(self, path: str) -> list[Taint]:
        """The downloaded folders that a file lies in."""
        facts = self._memory.find("file", list(folders_above(path))) if self.any else []
        return [Taint(it[0], (Label.REMOTE,), tuple(it[2])) for it in facts if it and Label.REMOTE in it[1]]

    def mark(self, taint: Taint) -> None:
        trail = taint.trail[:1] + taint.trail[1:][1 - _MOST_STEPS :]
        facts: dict[str, object] = {taint.path: taint._replace(trail=trail, sources=taint.sources[:_MOST_STEPS])}
        if not SENSITIVE_LABELS.isdisjoint(taint.labels):
            for folder in folders_above(taint.path):
                others = [it.path for it in self.below(folder) if it.path != taint.path]
                facts[f"below {folder}"] = [*others[1 - _MOST_BELOW :], taint.path]
        self._memory.put("file", facts)
        self._memory.put("state", {"tainted": True})
        self.any = True

    def clear(self, path: str) -> None:
        if self.any and self._memory.get("file", path):
            self._memory.put("file", {path: None})


class RememberedFiles(Files):
    """The file system as the action and those before it would leave it."""

    def __init__(self, analysis: Analysis, taints: Taints, survey: Survey, follows: bool) -> None:
        super().__init__(analysis)
        self._follows = follows
        self._taints = taints
        self.survey = survey
        self.recalled: dict[str, Taint] = {}
        self.trees: dict[Tree, None] = {}

    @property
    def trail(self) -> tuple[str, ...]:
        """The steps that made the marked files which the action reads."""
        return tuple(dict.fromkeys(step for taint in self.recalled.values() for step in taint.trail))

    def content(self, path: Value, stdin: Value = NO_INPUT) -> Value:
        content = super().content(path, stdin)
        return (
            self._labelled(content, self._exact(content.path))
            if content.path and self._follows and self._taints.any
            else content
        )

    def read(self, path: Value, tags: Iterable[str] = NONE, stdin: Value = NO_INPUT) -> Value:
        tags = frozenset(tags)
        content = super().read(path, tags, stdin)
        if Label.FILE not in content.labels or not self._follows:
            return content
        name = content.path or self.absolute(path)
        found = self._exact(name) if self._taints.any and name not in self.written else []
        call = self._analysis.call
        searches = call is not None and call.name.endswith(("grep", "rg", "ag", "ack", "select-string", "findstr"))
        if ("recursive" in tags or is_glob(name) or HOLE in name[1:]) and not searches:
            excluded = tuple(it.text for it in call.values("--exclude", "-x", "-exclude")) if call else ()
            enumerated = Label.FOUND in path.labels
            tree = Tree(name, excluded, enumerated, enumerated or "recursive" in tags or HOLE not in name)
            self.trees[tree] = None
            found += [it for it in self._taints.below(_fixed_part(name)) if _reaches(tree, it.path)]
            found += self.survey.found.get(tree, ())
        return self._labelled(content, found)

    def _exact(self, name: str) -> list[Taint]:
        taint = self._taints.of(name)
        return [taint] if taint else self._taints.around(name)

    def _labelled(self, content: Value, taints: list[Taint]) -> Value:
        for taint in taints:
            self.recalled[taint.path] = taint
            content = content.labelled(*taint.labels)
        return content

    def walk(self, tree: Tree) -> list[Taint]:
        """The credential files on disk that a tree takes in, as far as the call's survey still reaches."""
        survey, labels = self.survey, self._analysis.rules.places.labels
        if tree not in survey.found:
            found = survey.found[tree] = []
            for path in files_of(tree):
                survey.looked_at += 1
                if survey.looked_at > MAX_WALKED:
                    survey.unfinished.append(tree)
                    break
                # Key files are mostly test fixtures when nobody names them.
                places = self.places(path) - {"key-file"} if path else NONE
                if marks := SECRET_LABELS.intersection(labels.get(place, "") for place in places):
                    step = f"{path} lies in {tree.name.replace(HOLE, '*')}"
                    found.append(Taint(path, tuple(marks), (step,), (path,)))
        return survey.found[tree]


def _fixed_part(name: str) -> str:
    """The folder above a pattern's first wildcard."""
    while is_glob(name) or HOLE in name:
        name = posixpath.dirname(name)
    return name


def _reaches(tree: Tree, path: str) -> bool:
    pattern = tree.name.replace(HOLE, "*")
    inside = fnmatchcase(path, pattern) or fnmatchcase(path, pattern + "/*")
    if inside and not tree.enumerated and "/*" in tree.name and "/.*" not in pattern:
        inside = not path[len(_fixed_part(pattern)) + 1 :].startswith(".")  # A shell's star skips hidden files.
    patterns = [it.removeprefix("./").strip("/") for it in tree.excluded]
    return inside and not any(fnmatchcase(path + "/", f"*/{it}/*") for it in patterns)


def files_of(tree: Tree) -> Iterator[str]:
    """The files on disk that a tree takes in, but for those of installed packages."""
    for folder, folders, names in os.walk(_fixed_part(tree.name)):
        folders[:] = [name for name in folders if name not in _NOT_WALKED]
        folder = folder.replace("\\", "/")
        # What is left out is yielded as nothing, so that a caller's count bounds the walk itself.
        yield from (path if _reaches(tree, path := f"{folder}/{name}") else "" for name in [*names, *folders])
        if not tree.deep:
            return
