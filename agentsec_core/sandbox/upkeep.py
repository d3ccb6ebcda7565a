"""What is done to the real file system around a run.

A mount can only protect a path that exists. So agents' folders get empty stand-ins while a command runs, and any
other settings file that it has made is set aside when it ends.
"""

import contextlib
import fcntl
import itertools
import os
import shutil
import stat
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from agentsec_core.errors import SandboxError
from agentsec_core.sandbox import surroundings
from agentsec_core.sandbox.knowledge import Knowledge, within
from agentsec_core.sandbox.survey import STAND_IN, Sort, Survey, is_stand_in
from agentsec_core.sandbox.view import Access, View
from agentsec_core.settings import PROJECT_FOLDER, project_of

SET_ASIDE = ".from-sandbox"
_SWEEP = (
    "read _; sleep 0.2; flock -xn 1 && "
    f'find "$@" -maxdepth 0 -type d "(" -perm {STAND_IN:o} -o -perm {STAND_IN | stat.S_ISGID:o} ")" -delete'
)


@contextlib.contextmanager
def stand_ins(view: View) -> Iterator[None]:
    """Removing a stand-in would undo its mount in other runs, so the last run in a folder removes them all."""
    workspace = view.workspace
    if view.access(workspace) is not Access.WRITE:
        yield
        return
    folders = [f"{workspace}/{name}" for name in view.knowledge.agent_folders]
    if project_of(workspace):  # An empty one would take the place of the settings further up.
        folders.remove(f"{workspace}/{PROJECT_FOLDER}")
    if os.path.isfile(f"{workspace}/.git/HEAD"):
        folders.append(f"{workspace}/.git/hooks")
    removable = {*folders, f"{workspace}/{PROJECT_FOLDER}"}
    lock = os.open(workspace, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(lock, fcntl.LOCK_SH)
        with _sweeper(lock, removable):
            for folder in set(folders) - view.opened:
                with contextlib.suppress(OSError):  # It is there, or the command could not make it either.
                    os.mkdir(folder, STAND_IN)
            view.stand_ins = set(filter(is_stand_in, folders))
            yield
    finally:
        with contextlib.suppress(OSError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            for folder in filter(is_stand_in, removable):
                with contextlib.suppress(OSError):
                    os.rmdir(folder)
        os.close(lock)


@contextlib.contextmanager
def _sweeper(lock: int, folders: set[str]) -> Iterator[None]:
    """A shell that shares the lock, and removes the stand-ins if this process is killed before it can."""
    with subprocess.Popen(
        ["/bin/sh", "-c", _SWEEP, "agent-sec-sweeper", *folders],
        stdin=subprocess.PIPE,
        stdout=lock,
        stderr=subprocess.DEVNULL,
        env={"PATH": os.defpath},
        start_new_session=True,
    ) as shell:
        try:
            yield
        finally:
            shell.kill()


@contextlib.contextmanager
def temporary_folder(view: View) -> Iterator[str]:
    """A private /tmp on disk, if the command is to leave something there. That is moved to the real one."""
    if not view.awaited:
        yield ""
        return
    with tempfile.TemporaryDirectory(prefix="agent-sec-", dir="/tmp", ignore_cleanup_errors=True) as outer:
        folder = os.path.realpath(outer) + "/tmp"
        for path in view.awaited:
            parent = os.path.dirname(path)
            os.makedirs(folder + parent.removeprefix("/tmp") if os.path.isdir(parent) else folder, exist_ok=True)
        try:
            yield folder
        finally:
            for path in sorted(view.awaited):
                made = folder + path.removeprefix("/tmp")
                if os.path.exists(made) and os.path.realpath(made) == made:
                    os.makedirs(os.path.dirname(path), exist_ok=True)
                    os.rename(made, _spare_name(path) if os.path.lexists(path) else path)


def _spare_name(path: str) -> str:
    path += SET_ASIDE
    while os.path.lexists(path):
        path += "_"
    return path


@contextlib.contextmanager
def held(path: str) -> Iterator[int]:
    """A descriptor for what is at a path that has no link in it."""
    descriptor = os.open(path, os.O_PATH | os.O_NOFOLLOW)
    try:
        if os.readlink(f"/proc/self/fd/{descriptor}") != path or stat.S_ISLNK(os.fstat(descriptor).st_mode):
            raise SandboxError(f"{path} changed while the sandbox was being set up, so the command was not run")
        yield descriptor
    finally:
        os.close(descriptor)


def links_among(paths: set[str]) -> dict[str, str]:
    """A link cannot be mounted on, so a command can replace one."""
    return {path: os.readlink(path) for path in paths if os.path.islink(path)}


def fixed_settings(view: View) -> set[tuple[int, int] | None]:
    """The settings that a run cannot change, by identity: it can still move a folder further up."""
    fixed = (it for it in view.settings - view.stand_ins if view.access(it) is Access.READ and not os.path.islink(it))
    return set(map(_identity, fixed)) - {None}


def _identity(path: str) -> tuple[int, int] | None:
    try:
        status = os.lstat(path)
    except OSError:
        return None
    return status.st_dev, status.st_ino


def set_aside(view: View, survey: Survey, links: dict[str, str], fixed: set[tuple[int, int] | None]) -> list[str]:
    """Rename the settings that a run has added, so that nothing obeys them unread. Returns their paths."""
    now = links_among(set(links))
    added = {path for path in links if now.get(path) != links[path] and os.path.lexists(path)}
    for root in view.writable:
        added |= {path for path, sort in _reopened(root, view, survey).items() if sort is Sort.SETTINGS} - view.settings
    moved: list[str] = []
    settings, folders = view.settings | added, set(view.folders if added else ())
    for path in sorted(added):
        granted = view.opens(path, settings)
        is_new = view.access(path) is Access.WRITE and not any(within(path, it) for it in moved)
        if not is_new or granted or _identity(path) in fixed or _is_in_a_new_checkout(path, folders):
            continue
        if not _is_plain(path, view.knowledge) and not _links_a_worktree(path, view):
            parent = os.path.dirname(path)
            with contextlib.suppress(FileNotFoundError):
                if not os.access(parent, os.W_OK):
                    os.chmod(parent, os.stat(parent).st_mode | stat.S_IWUSR)
                os.rename(path, _spare_name(path))
                moved.append(path)
    return moved


def _reopened(root: str, view: View, survey: Survey) -> dict[str, Sort]:
    """The survey of a tree, once the folders that the command closed behind it have been opened again."""
    tried: set[str] = set()
    while True:
        found = survey.of(root, view.stand_ins)
        closed = {it for it in found if found[it] is Sort.CLOSED and view.access(it) is Access.WRITE} - tried
        if not closed:
            return found
        tried |= closed
        for folder in closed:
            with contextlib.suppress(OSError):
                os.chmod(folder, os.stat(folder).st_mode | stat.S_IRUSR | stat.S_IXUSR)


def _is_in_a_new_checkout(path: str, old_folders: set[str]) -> bool:
    """A clone comes with its own settings, and no agent or editor works in it yet. Git's own files do not count."""
    if ".git" in path.split("/"):
        return False
    new = itertools.takewhile(lambda it: str(it) not in old_folders, Path(path).parents)
    return any(os.path.exists(it / ".git") for it in new)


def _links_a_worktree(path: str, view: View) -> bool:
    """Whether it is one of the two files by which `git worktree add` leads to a repository that was there before."""
    folder, name = os.path.split(path)
    if name not in (".git", "commondir") or os.path.islink(path):
        return False
    own = surroundings.git_folders(folder)[0] if name == ".git" else folder
    shared, pointer = own.rpartition("/worktrees/")[0], Path(own, "commondir")
    with contextlib.suppress(OSError):
        if f"{shared}/config" in view.settings and os.path.dirname(own) == f"{shared}/worktrees":
            is_small = pointer.is_file() and not pointer.is_symlink() and pointer.stat().st_size < 8
            return is_small and pointer.read_bytes() == b"../..\n"
    return False


def _is_plain(path: str, knowledge: Knowledge) -> bool:
    """Whether it is no more than `git init` or `git clone` makes."""
    if os.path.islink(path):
        return False
    try:
        return all(name.endswith(".sample") for name in os.listdir(path))
    except FileNotFoundError:  # It was another run's stand-in.
        return True
    except OSError:
        pass
    git = shutil.which("git", path=os.defpath)
    if not (git and path.endswith("/config") and os.path.isfile(path)):
        return False
    listing = [git, "config", "--file", path, "--no-includes", "--name-only", "--list", "-z"]
    done = subprocess.run(listing, cwd="/", env={}, capture_output=True, text=True, errors="replace")
    return not done.returncode and all(map(knowledge.plain_git_setting.match, done.stdout.split("\0")[:-1]))
