"""File effects, and a memory of what the action has written so that data can be followed through files."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from agentsec_core.effects import disk, paths
from agentsec_core.effects.value import EMPTY, NO_INPUT, NONE, UNKNOWN, Value, derived, join
from agentsec_core.rulepack.places import is_glob
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

STANDARD_INPUT = ("-", "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0")
_STREAMS = ("-", "/dev/null", "/dev/stdout", "/dev/stderr", "/dev/tty", "nul", "NUL", "")
_SOCKETS = ("/dev/tcp/", "/dev/udp/")
_FILE = frozenset([Label.FILE])
_READ = Kind.READ

_geography = functools.lru_cache(maxsize=64)(paths.Geography)


class Files:
    """The file system as the action would leave it."""

    __slots__ = ("_analysis", "_geography", "_links", "_made", "local", "pipes", "written")

    def __init__(self, analysis: Analysis, local: bool = True) -> None:
        self._analysis = analysis
        self.local = local
        """Whether this machine's disk is the one the action would see."""
        workspace = analysis.cwd if local else paths.UNNAMED_PROJECT
        self._geography = _geography(analysis.rules.places, workspace, analysis.home)
        self.written: dict[str, Value] = {}
        self._links: dict[str, str] = {}
        self._made: set[str] = set()
        self.pipes = 0
        """How many named pipes were made, through which data can flow back to an earlier command."""

    def snapshot(self) -> tuple[object, ...]:
        """Compares equal for as long as the action leaves the files alone."""
        self._analysis.step(len(self.written) // 16)
        return dict(self.written), dict(self._links), set(self._made), self.pipes

    def absolute(self, path: Value, follow: bool = True) -> str:
        """The absolute path, through the links that the action itself has made."""
        name = paths.absolute(path.text, self._analysis.cwd, self._analysis.home)
        if "/fd/" in name and name.startswith("/proc/"):
            name = "/dev" + name[name.index("/fd/") :]
        for link, target in reversed(self._links.items()) if self._links else ():
            self._analysis.step()
            if name.startswith(link + "/") or (follow and name == link):
                name = target.rstrip("/") + name[len(link) :] or "/"
        return name

    def places(self, name: str) -> frozenset[str]:
        return self._geography.places(name)

    def locate(self, path: Value, follow: bool = True) -> tuple[str, frozenset[str]]:
        """The absolute path and its places, with those that links and globs on the disk lead to."""
        name = self.absolute(path, follow)
        places = self.places(name)
        if self.local:
            seen = self._analysis.disk
            others = seen.expand(name) if follow and is_glob(name) else []
            for other in tuple(others):
                self._analysis.step()
                others += filter(None, [seen.link_target(other, self._analysis.workspace)])
            if real := seen.link_target(name if follow else name.rpartition("/")[0], self._analysis.workspace):
                others.append(real if follow else f"{real}/{name.rpartition('/')[2]}")
            for other in others:
                self._analysis.step()
                harmless = self._analysis.rules.places.harmless
                found = self.places(other)
                places = (places | found) - (harmless - (places & found))
        return name, places

    def content(self, path: Value, stdin: Value = NO_INPUT) -> Value:
        """What a file holds, without recording a read."""
        if path.text in STANDARD_INPUT:
            return stdin
        if path.text.startswith(_SOCKETS):
            return self._analysis.fetch(path, ["socket"])
        name = self.absolute(path)
        if name in self.written:
            return self.written[name]
        # Perhaps a glob over written files, or something unpacked into a folder that was written whole.
        related = []
        for other, value in self.written.items():
            self._analysis.step()
            if fnmatchcase(other, name) or name.startswith(other + "/"):
                related.append(value)
        return join(related, "\n") if related else Value(HOLE, _FILE | path.labels, name)

    def read(self, path: Value, tags: Iterable[str] = NONE, stdin: Value = NO_INPUT) -> Value:
        """Read a file, or with the tag `recursive` a whole tree."""
        if path.text in STANDARD_INPUT or path.text.startswith(_SOCKETS):
            return self.content(path, stdin)
        if path.text in _STREAMS:
            return EMPTY
        name, places = self.locate(path)
        labels = self._analysis.rules.places.labels
        content = tuple.__new__(Value, (HOLE, _FILE, name))
        if self.written:
            inside = [value for other, value in self.written.items() if other.startswith(name + "/")]
            content = derived(inside, Label.FILE) if inside else self.content(path)
        if not places.isdisjoint(labels):
            content = content.labelled(*[labels[place] for place in places if place in labels])
        self._analysis.emit(_READ, name, self._tags(name, path, tags), content, places)
        return content

    def write(self, path: Value, content: Value = UNKNOWN, tags: Iterable[str] = NONE) -> None:
        """Write a file. The tag `append` keeps what it held; `edit` changes part of it."""
        if path.text in _STREAMS:
            return
        if path.text.startswith(_SOCKETS):
            self._analysis.send(path, content, ["socket"])
            return
        name, places = self.locate(path)
        tags = self._tags(name, path, tags)
        if not content.text and "append" not in tags:
            tags.add("emptied")
        if self.local and self._analysis.named_folder and HOLE not in name and not self._analysis.disk.exists(name):
            tags.add("new")
        self._analysis.emit(Kind.WRITE, name, tags, content, places)
        before = self.written.get(name)
        if "append" in tags or "edit" in tags:
            content = join([before or self._on_disk(name), content], "" if "append" in tags else "\n")
        elif before and before != content and "conditional" in self._analysis.context:
            content = join([before, content], "\n")
        self.written[name] = content

    def change(self, path: Value, content: Value, tags: Iterable[str]) -> None:
        """Put data somewhere inside a folder or a database, whose text is of no use to the analysis."""
        name, places = self.locate(path)
        self._analysis.emit(Kind.WRITE, name, {*tags, "edit"}, content, places)
        self.written[name] = derived([content, self.written.get(name, EMPTY)])

    def unpack(self, content: Value, folder: Value, names: Iterable[str]) -> None:
        """Write an archive's members. It may hold others too, so the folder is written to as a whole."""
        for name in names:
            self.write(folder.having(f"{folder.text}/{name}"), content, ["unpacked"])
        if self.absolute(folder) != self._analysis.workspace:
            self.change(folder, content, ["unpacked"])

    def _on_disk(self, name: str) -> Value:
        try:
            return Value((self.local and self._analysis.disk.script_text(name)) or "")
        except disk.UnreadableError:
            return Value(HOLE + "\n")

    def delete(self, path: Value, tags: Iterable[str] = NONE) -> None:
        """Delete a file, or with the tag `recursive` a whole tree."""
        if path.text:
            name, places = self.locate(path, follow=path.text.endswith(("/", "/.")))
            self._analysis.emit(Kind.DELETE, name, self._tags(name, path, tags), derived([path]), places)

    def permit(self, path: Value, tags: Iterable[str] = NONE) -> None:
        """Change a mode or owner. Tags: `recursive`, `setuid`, `world-writable`, `world-readable`, `owner`."""
        name, places = self.locate(path)
        self._analysis.emit(Kind.PERMIT, name, self._tags(name, path, tags), derived([path]), places)

    def copy(self, source: Value, destination: Value, tags: Iterable[str] = NONE) -> None:
        """Copy a file or tree; with the tag `move`, take the original away."""
        tags = {*tags, "copy"}
        content = self.read(source, tags)
        if "move" in tags:
            self.delete(source, tags | {"recursive"})
        self.place(content, source.text, destination, tags)

    def place(self, content: Value, name: str, destination: Value, tags: Iterable[str] = NONE) -> None:
        """Write to a destination that may be the file itself or a folder to put `name` in."""
        if paths.basename(name) in paths.ALL_HIDDEN and "home" not in self.locate(destination)[1]:
            # Only the names that are there arrive, not every hidden name that some rule protects.
            for found in [*self._matches(self.absolute(Value(name))), "*"]:
                self.write(destination.having(f"{destination.text}/{paths.basename(found)}"), content, tags)
            return
        inside = destination.having(f"{destination.text}/{paths.basename(name)}")
        if paths.basename(destination.text) in ("", ".", "..", "~") or self._is_folder(destination):
            self.write(inside, content, tags)
        else:
            self.write(destination, content, tags)
            self.written[self.absolute(inside)] = content

    def _matches(self, pattern: str) -> list[str]:
        """What a glob in the last part of a path finds, on the disk or among what the action has written."""
        self._analysis.step(len(self.written))
        depth = pattern.count("/") + 1
        made = {"/".join(name.split("/")[:depth]) for name in self.written}
        on_disk = self._analysis.disk.expand(pattern) if self.local else []
        return sorted({*on_disk, *(name for name in made if fnmatchcase(name, pattern))})

    def _is_folder(self, path: Value) -> bool:
        name = self.absolute(path)
        return (
            name in self._made or "folder" in self.places(name) or (self.local and self._analysis.disk.is_folder(name))
        )

    def exists(self, path: Value) -> bool:
        name = self.absolute(path)
        return name in self.written or (self.local and self._analysis.disk.exists(name))

    def link(self, target: Value, path: Value) -> None:
        """Make a link, so that later effects on it count against its target."""
        if self._is_folder(path) or paths.basename(path.text) in ("", "."):
            path = path.having(f"{path.text}/{paths.basename(target.text)}")
        name, places = self.locate(path, follow=False)
        content = self.content(target)
        self._analysis.emit(Kind.WRITE, name, ["link"], target, places)
        self._links[name] = self.absolute(target)
        labels = self._analysis.rules.places.labels
        self.written[name] = content.labelled(*[labels[p] for p in self.locate(target)[1] if p in labels])

    def make_folder(self, path: Value) -> None:
        """Note a new folder: deleting it again loses nothing."""
        name = self.absolute(path)
        if not (self.local and self._analysis.disk.is_folder(name)):
            self._made.add(name)

    def standing(self, script: str) -> frozenset[str]:
        """The tag `established` for a script that was installed or checked in rather than just written."""
        trusted = "installed" in self.places(script) or self._analysis.disk.is_checked_in(script)
        return frozenset(["established"]) if trusted else NONE

    def _tags(self, name: str, path: Value, tags: Iterable[str]) -> set[str]:
        tags = set(tags)
        if is_glob(path.text):
            tags.add("wildcard")
        if path.labels and Label.FOUND in path.labels:
            tags.add("found")
        if name in self._made:
            tags.add("own")
        return tags
