"""Reads a skill's folder once, so that what is scanned, signed and copied is the same bytes."""

import os
import stat
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from agentsec_core._threads import cached_property
from agentsec_core.errors import InputError
from agentsec_core.text.display import printable

MANIFEST = "SKILL.md"
LEFT_OUT = (".skill-meta", ".git")
"""Folders at the top of a skill that change while the skill does not. Code that is run from them is a finding."""

MAX_FILES = 2000
"""Files and links in one skill. It may hold as many folders again."""
MAX_BYTES = 50 * 1024 * 1024
MAX_FOLDER_DEPTH = 32

# Without O_NONBLOCK, a file that has just been swapped for a pipe would block for ever.
_FLAGS = os.O_RDONLY | sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
_BY_DESCRIPTOR = os.scandir in os.supports_fd


class SkillError(InputError):
    """A folder cannot be read as a skill. `code` names the reason for programs."""

    def __init__(self, code: str, path: str, why: str) -> None:
        super().__init__(f"{printable(path)}: {why}")
        self.code = code


class SkillLimitError(SkillError):
    """A skill has too many files, bytes or levels of folders."""


class EntryKind(StrEnum):
    FILE = "file"
    FOLDER = "folder"
    LINK = "link"
    SPECIAL = "special"
    """A pipe, socket or device. It is never opened."""
    UNREADABLE = "unreadable"


class Entry(NamedTuple):
    """One thing in a skill's folder."""

    path: str
    """Relative, with `/`. Bytes that are not UTF-8 stand as surrogates; `os.fsencode` restores them."""
    kind: EntryKind = EntryKind.FILE
    content: bytes = b""
    mode: int = 0o644
    """Permission bits."""
    target: str = ""
    """Where a link points, as written; or why an entry is unreadable."""


class Bundle:
    """A skill in memory, with its entries in order of path."""

    def __init__(self, name: str, entries: Iterable[Entry], left_out: Iterable[str] = ()) -> None:
        self.name = name
        self.left_out = tuple(sorted(left_out))
        """The full paths of its `LEFT_OUT` folders, if it was read from disk."""
        self.entries = tuple(sorted(entries))

    @classmethod
    def of(cls, name: str, files: Mapping[str, str | bytes]) -> "Bundle":
        """A skill that is not on disk."""
        return cls(
            name, (Entry(path, content=it if isinstance(it, bytes) else it.encode()) for path, it in files.items())
        )

    @cached_property
    def by_path(self) -> Mapping[str, Entry]:
        return {entry.path: entry for entry in self.entries}


def read_bundle(path: str | os.PathLike[str], *, needs_manifest: bool = True) -> Bundle:
    """Read everything in a folder but `LEFT_OUT`, following no link. Raises `SkillError`."""
    if not isinstance(path, str | os.PathLike) or not os.fspath(path):
        raise SkillError("skill-dir-required", repr(path), "expected the path of a skill's folder")
    root = os.path.abspath(path)
    try:
        mode = os.lstat(root).st_mode
        if stat.S_ISLNK(mode):
            raise SkillError("root-symlink", root, "is a symbolic link; name the folder that it points to")
        if not stat.S_ISDIR(mode):
            raise SkillError("root-not-directory", root, f"is not a folder; name the folder that holds {MANIFEST}")
        if needs_manifest and not _has_manifest(root):
            raise SkillError("skill-manifest-missing", root, f"holds no plain file named {MANIFEST}")
        reader = _Reader(root)
        reader.folder(root, None, "")
    except SkillError:
        raise
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise SkillError("root-not-found", root, "there is no such folder") from None
    except OSError as error:
        raise SkillError("root-unreadable", root, f"cannot be read: {error.strerror}") from None
    return Bundle(os.path.basename(root), reader.entries, reader.left_out)


def _has_manifest(root: str) -> bool:
    try:
        return stat.S_ISREG(os.lstat(os.path.join(root, MANIFEST)).st_mode)
    except FileNotFoundError:
        return False


class _Reader:
    """Opens each name relative to its open folder where the system can, so no swap for a link leads outside."""

    def __init__(self, root: str) -> None:
        self.entries: list[Entry] = []
        self.left_out: list[str] = []
        self._root = root
        self._files = self._folders = self._bytes = 0

    def folder(self, name: str, parent: int | None, prefix: str) -> None:
        if prefix.count("/") > MAX_FOLDER_DEPTH:
            raise SkillLimitError("depth-limit", self._root, f"has folders more than {MAX_FOLDER_DEPTH} levels deep")
        here = os.open(name, _FLAGS | os.O_DIRECTORY, dir_fd=parent) if _BY_DESCRIPTOR else None
        try:
            with os.scandir(name if here is None else here) as listing:
                for item in listing:
                    try:
                        self._add(item, here, prefix + item.name)
                    except OSError as error:
                        self.entries.append(Entry(prefix + item.name, EntryKind.UNREADABLE, target=str(error.strerror)))
        finally:
            if here is not None:
                os.close(here)

    def _add(self, item: os.DirEntry[str], parent: int | None, path: str) -> None:
        is_folder = item.is_dir(follow_symlinks=False)
        if is_folder and path in LEFT_OUT:
            self.left_out.append(os.path.join(self._root, path))
            return
        self._folders += is_folder
        self._files += not is_folder
        if max(self._files, self._folders) > MAX_FILES:
            raise SkillLimitError("file-count-limit", self._root, f"holds more than {MAX_FILES} files or folders")
        if item.is_file(follow_symlinks=False):
            self.entries.append(self._file(item.path, parent, path))
            return
        status = item.stat(follow_symlinks=False)
        if stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == _JUNCTION:
            self.entries.append(Entry(path, EntryKind.LINK, mode=0o777, target=os.readlink(item.path, dir_fd=parent)))
            return
        if is_folder:
            self.folder(item.path, parent, path + "/")
        kind = EntryKind.FOLDER if is_folder else EntryKind.SPECIAL
        self.entries.append(Entry(path, kind, mode=stat.S_IMODE(status.st_mode)))

    def _file(self, name: str, parent: int | None, path: str) -> Entry:
        with open(os.open(name, _FLAGS, dir_fd=parent), "rb", buffering=0) as file:
            status = os.fstat(file.fileno())
            if not stat.S_ISREG(status.st_mode):
                return Entry(path, EntryKind.SPECIAL, mode=stat.S_IMODE(status.st_mode))
            self._bytes += status.st_size
            if self._bytes > MAX_BYTES:
                raise SkillLimitError("total-size-limit", self._root, f"is larger than {MAX_BYTES} bytes")
            content = file.read(status.st_size + 1)
        if len(content) != status.st_size:
            return Entry(path, EntryKind.UNREADABLE, target="it changed while it was read")
        return Entry(path, EntryKind.FILE, content, stat.S_IMODE(status.st_mode))


_JUNCTION = 0xA0000003
"""The tag of a Windows junction, which is a link that `stat` calls a folder."""
