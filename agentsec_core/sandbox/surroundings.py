"""What ordinary work needs from outside its folder: its programs' installations and its repository."""

import contextlib
import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from agentsec_core.sandbox.knowledge import Knowledge, real_path, within

_BESIDE_PROGRAMS = ("lib", "lib64", "libexec", "include")
_LARGEST_FIXTURE = 1 << 20


def is_environment(prefix: str) -> bool:
    """Whether a folder is a virtual or conda environment."""
    return os.path.exists(f"{prefix}/pyvenv.cfg") or os.path.exists(f"{prefix}/conda-meta")


def installation(folder: str, knowledge: Knowledge) -> Iterator[str]:
    """A folder of programs, with the libraries that go with it."""
    prefix = os.path.dirname(folder)
    if within(knowledge.home, folder) or not os.path.isdir(folder):
        return
    if within(knowledge.home, prefix) or os.path.basename(folder) != "bin":
        yield folder
    elif is_environment(prefix):
        yield prefix
        base = os.path.dirname(real_path(f"{folder}/python"))
        if os.path.basename(base) == "bin" and not within(base, real_path(prefix)):
            yield from (base, *_libraries(os.path.dirname(base)))
    else:
        yield from (folder, *_libraries(prefix))


def _libraries(prefix: str) -> list[str]:
    return [path for name in _BESIDE_PROGRAMS if os.path.isdir(path := os.path.join(prefix, name))]


def repository(folder: str, home: str) -> str:
    """The top of the repository that a folder lies in. A home folder kept in git does not count."""
    while not within(home, folder) and folder not in ("/", "/tmp"):
        if os.path.exists(f"{folder}/.git"):
            return folder
        folder = os.path.dirname(folder)
    return ""


def git_folders(top: str) -> tuple[str, str]:
    """A checkout's own git folder and the one it shares. A linked one must be named back by its repository."""
    link = f"{top}/.git"
    with contextlib.suppress(OSError, ValueError):
        if os.path.isfile(link):
            own = os.path.realpath(os.path.join(top, Path(link).read_text().removeprefix("gitdir:").strip()))
            back = os.path.realpath(os.path.join(own, Path(own, "gitdir").read_text().strip()))
            if back == link and os.path.basename(os.path.dirname(own)) == "worktrees" and not within(own, top):
                return own, os.path.dirname(os.path.dirname(own))
    return link, link


def is_committed(path: str, top: str) -> bool:
    """Whether git holds a file's very content, so that hiding it would keep nothing back and only upset git.

    The index is searched for the content's hash, not the name: a command can add a name, but not what it cannot read.
    """
    index = Path(git_folders(top)[0], "index")
    with contextlib.suppress(OSError):
        if os.path.isfile(path) and os.path.getsize(path) < _LARGEST_FIXTURE and index.is_file():
            content = Path(path).read_bytes()
            return hashlib.sha1(b"blob %d\0%b" % (len(content), content)).digest() in index.read_bytes()
    return False
