"""The little that the analysis asks of the real disk. Nothing here writes or runs anything."""

import glob
import itertools
import os
import stat
from collections.abc import Callable
from contextvars import ContextVar
from typing import Protocol

from agentsec_core.effects.paths import UNNAMED_PROJECT
from agentsec_core.effects.value import LimitError
from agentsec_core.limits import MAX_CODE_CHARS, MAX_WORDS
from agentsec_core.rulepack.vocabulary import HOLE

# ELF, Windows, and Mach-O in its thin and fat forms.
_EXECUTABLES = (b"\x7fELF", b"MZ\x90", b"MZx", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")

before_reading: ContextVar[Callable[[str], None] | None] = ContextVar("before_reading", default=None)
"""For whoever judges on behalf of others: it is told of each script first, and may raise `UnreadableError`."""


class UnreadableError(Exception):
    """A script is there, but its text cannot be had. The message says why."""


class Disk(Protocol):
    """The files that an analysis sees: those of this module's functions, unless it is given others."""

    def exists(self, path: str) -> bool: ...
    def script_text(self, path: str) -> str | None: ...
    def link_target(self, path: str, project: str) -> str | None: ...
    def expand(self, pattern: str) -> list[str]: ...
    def is_checked_in(self, path: str) -> bool: ...
    def is_folder(self, path: str) -> bool: ...


def _host_path(path: str) -> str:
    """An action with no folder of its own would run in this process's."""
    if path.startswith(UNNAMED_PROJECT):
        return "." + path[len(UNNAMED_PROJECT) :]
    parent = os.path.dirname(UNNAMED_PROJECT)
    return ".." + path[len(parent) :] if path.startswith(parent) else path


def exists(path: str) -> bool:
    return HOLE not in path and path.isprintable() and os.access(_host_path(path), os.F_OK)


def script_text(path: str) -> str | None:
    """The text of a script, or None if there is no such file or it is a compiled program."""
    if HOLE in path:
        return None
    try:
        mode = os.stat(_host_path(path)).st_mode
        if stat.S_ISDIR(mode):
            return None
        if not stat.S_ISREG(mode):
            raise UnreadableError("it is not a plain file")
        if tell := before_reading.get():
            tell(_host_path(path))
        with open(_host_path(path), "rb") as file:
            content = file.read(MAX_CODE_CHARS + 1)
    except (FileNotFoundError, NotADirectoryError, UnicodeError):
        return None
    except OSError as error:
        raise UnreadableError(error.strerror) from None
    if content.startswith(_EXECUTABLES) and b"\0" in content[:16]:
        return None
    if len(content) > MAX_CODE_CHARS:
        raise UnreadableError(f"it is larger than {MAX_CODE_CHARS} bytes")
    if b"\0" in content:
        raise UnreadableError("it is not UTF-8 text")
    return content.decode("utf-8-sig", "replace")


def link_target(path: str, project: str) -> str | None:
    """Where symbolic links really lead, if the path or its folder exists and there are any."""
    if HOLE in path or not path.isprintable():
        return None
    host = _host_path(path)
    folder = host.rpartition("/")[0] if path.count("/") > 1 and "/" in host else host
    if folder != "." and not os.access(folder, os.F_OK):
        return None
    # Links in the project folder's own path lead nowhere else.
    start = 2 if host[0] == "." else len(project) + 1 if host.startswith(project + "/") else 1
    end = start
    while end < len(host):
        end = (host + "/").index("/", end + 1)
        if os.path.islink(host[:end]):
            return os.path.realpath(host).replace("\\", "/")
    return None


def expand(pattern: str) -> list[str]:
    """The files that a glob in the last part of a path matches now."""
    folder, name = os.path.split(pattern)
    if not exists(folder) or HOLE in name:
        return []
    names = list(itertools.islice(glob.iglob(name, root_dir=_host_path(folder)), MAX_WORDS + 1))
    if len(names) > MAX_WORDS:
        raise LimitError(f"a glob matches more than {MAX_WORDS} files")
    return [f"{folder.rstrip('/')}/{name}" for name in sorted(names)]


def is_checked_in(path: str) -> bool:
    """Whether git's index holds the file exactly as it is now.

    An index entry has the blob's SHA-1, two bytes of flags and then the name, so finding the first
    followed by the last is enough. Other index formats give False, which is the careful answer.
    """
    import hashlib

    file = os.path.abspath(_host_path(path))
    folder = os.path.dirname(file)
    while not os.path.isdir(os.path.join(folder, ".git")):
        if folder == (folder := os.path.dirname(folder)):
            return False
    try:
        with open(file, "rb") as script, open(os.path.join(folder, ".git", "index"), "rb") as index:
            content, entries = script.read(), index.read()
    except OSError:
        return False
    name = os.fsencode(os.path.relpath(file, folder).replace("\\", "/"))
    blob = hashlib.sha1(b"blob %d\0" % len(content) + content, usedforsecurity=False).digest()
    return blob + len(name).to_bytes(2) + name + b"\0" in entries


def is_folder(path: str) -> bool:
    return exists(path) and os.path.isdir(_host_path(path))
