"""The file system as a confined command sees it: an empty root, and mounts on it."""

import contextlib
import glob
import os
import sys
from collections.abc import Callable, Container, Iterable
from enum import Enum

from agentsec_core.errors import InputError, SandboxError
from agentsec_core.rulepack.places import is_glob
from agentsec_core.sandbox import surroundings
from agentsec_core.sandbox.knowledge import Knowledge, real_path, within
from agentsec_core.sandbox.survey import Sort, Survey, is_stand_in
from agentsec_core.settings.sandbox import SandboxPolicy

MOST_MOUNTS = 2000
_KERNEL = ("/proc", "/dev", "/sys")
_OWN_CODE = ("agentsec_core", "agentsec_cli", "agentsec_rules")


class Access(Enum):
    ABSENT = "absent"
    HIDDEN = "hidden"
    READ = "read"
    WRITE = "write"
    PRIVATE = "private"
    """Writable, empty at first and gone afterwards."""


class View:
    """Every mount is at a path without links, and the deepest one above a path decides what that path is."""

    def __init__(self, knowledge: Knowledge, policy: SandboxPolicy, workspace: str, state: Iterable[str]) -> None:
        self.knowledge, self.policy, self.workspace = knowledge, policy, workspace
        self.mounts: dict[str, Access] = {}
        self.settings: set[str] = set()
        """The settings that were there before the run."""
        self.folders: list[str] = []
        """The folders that were there before the run."""
        self.stand_ins: set[str] = set()
        self.opened: set[str] = set()
        """The paths that the policy makes writable by name."""
        self.awaited: list[str] = []
        """Those of them under /tmp that the command has yet to make."""
        self.writable: list[str] = []
        self._named: set[str] = set()
        self._links: dict[str, str] = {}
        self._searched: list[str] = []
        self._state = [real_path(it) for it in state]
        self._home = real_path(knowledge.home or "/")
        self._top = surroundings.repository(workspace, self._home)

    def access(self, path: str) -> Access:
        while path:
            if path in self.mounts:
                return self.mounts[path]
            path = path[: path.rfind("/")]
        return Access.ABSENT

    def opens(self, path: str, settings: Container[str]) -> bool:
        """Whether the policy names this path, or a folder of settings above it."""
        return any(within(path, it) for it in self.opened if it == path or it in settings)

    def absolute(self, path: str) -> str:
        return os.path.normpath(os.path.join(self.workspace, self.knowledge.expanded(path)))

    def show(self, programs: Iterable[str]) -> None:
        """Lay out the system, the folders of `programs`, the working folder and the policy's grants."""
        knowledge, workspace = self.knowledge, self.workspace
        if workspace == "/" or knowledge.places(workspace) & {"system-root", "system", "credential"}:
            raise InputError(f"{workspace} is a system or credential folder; run the command in a project's folder")
        cache = os.path.join(self._home, ".cache")
        self.mounts = dict.fromkeys(["/tmp", "/var/tmp", cache], Access.PRIVATE)
        for path in (
            *knowledge.listed("system"),
            "/etc/resolv.conf",
            *knowledge.listed("toolchains"),
            *knowledge.tool_settings,
        ):
            self._show(knowledge.expanded(path))
        for folder in programs:
            if self.access(folder) is not Access.READ and not within(folder, workspace):
                for path in surroundings.installation(folder, knowledge):
                    self._show(path)
        own = Access.READ if self.policy.read_only else Access.WRITE
        if self._top:
            shared = surroundings.git_folders(self._top)[1]
            if self._top != workspace:
                self._grant(self._top, Access.READ)
            if not within(shared, self._top):
                self._grant(shared, own if self._top == workspace else Access.READ)
        self._grant(workspace, own)
        for path in map(self.absolute, self.policy.write):
            self._grant_writing(path)
        for path in map(self.absolute, self.policy.read):
            if not os.path.exists(path):
                raise InputError(f"{path} is granted for reading, but does not exist")
            self._named.add(real := real_path(path))
            if self.access(real) is not Access.WRITE:
                self._grant(path, Access.READ)
        if self.mounts[cache] is Access.PRIVATE and self.access(self._home) in (Access.READ, Access.WRITE):
            del self.mounts[cache]

    def restrict(self, survey: Survey, secret_files: Iterable[str]) -> None:
        """Hide the credentials, sockets and state in what is shown, and make the settings in it read-only."""
        found: dict[str, Sort] = {path: it for path, it in survey.of("/etc", ()).items() if it is not Sort.SETTINGS}
        for root in self._searched:
            found |= survey.of(root, self.stand_ins, self.folders)
        # A run further down may remove its stand-ins at any time, and a mount would go with them.
        for path in [it for it in found if os.path.basename(it) in self.knowledge.agent_folders]:
            if os.path.dirname(path) != self.workspace and (is_stand_in(path) or not os.path.lexists(path)):
                del found[path]
        shown = tuple(path for path, access in self.mounts.items() if access is not Access.PRIVATE and path != "/etc")
        for pattern in self.knowledge.secrets_in(shown):
            paths = glob.glob(pattern) if is_glob(pattern) else [pattern] * os.access(pattern, os.F_OK)
            found |= dict.fromkeys(paths, Sort.SECRET)
        for pattern in self.knowledge.project_secrets:
            found |= dict.fromkeys(glob.glob(glob.escape(self.workspace) + pattern, include_hidden=True), Sort.SECRET)
        found |= dict.fromkeys(secret_files, Sort.SECRET)
        if self.opened:
            self.opened |= {it for it in found if found[it] is Sort.SETTINGS and self.opens(it, found)}
        for path in sorted(found):
            if found[path] is not Sort.SETTINGS:
                self._hide_secret(path)
            else:
                self._protect(path)
        self.settings = {path for path in found if found[path] is Sort.SETTINGS}
        # What starts the next sandbox must not be changed from within this one.
        modules = [sys.modules[name].__path__[0] for name in _OWN_CODE if name in sys.modules]
        for path in (sys.prefix, *modules):
            if self.access(path) is Access.WRITE and path != self.workspace:
                self._protect(path)
        for path in (*self._state, *(real_path(self.absolute(it)) for it in self.policy.hide)):
            if within(self.workspace, path):
                raise InputError(f"the working folder lies in {path}, which the sandbox hides")
            self.mounts = {at: access for at, access in self.mounts.items() if not within(at, path)}
            self._hide(path)
        if len(self.mounts) > MOST_MOUNTS:
            raise SandboxError(f"more than {MOST_MOUNTS} paths to hide or protect; `hide` the folders that hold them")

    def arguments(self, temporary: str, hold: Callable[[str], int], offer: Callable[[bytes], int]) -> list[str]:
        """For bubblewrap. `temporary` is a folder to use as /tmp in place of memory.

        `hold` gives a descriptor for a path, and `offer` one for a file's content.
        """
        size = ["--size", str(self.policy.memory_mb << 20)] if self.policy.memory_mb else []
        words = ["--proc", "/proc", "--dev", "/dev"]
        if size:
            words += [*size, "--tmpfs", "/dev/shm", "--remount-ro", "/dev"]
        if os.getuid() == 0:  # These obey the owner's id, with or without capabilities.
            words += ["--remount-ro", "/proc"]
        sealed = ["/"]
        for path, access in sorted(self.mounts.items()):
            if access is Access.PRIVATE:
                words += ["--bind", temporary, path] if temporary and path == "/tmp" else [*size, "--tmpfs", path]
            elif access is Access.READ and path in self.stand_ins:
                # Git leaves an ignored folder alone, so `git stash -u` and `git clean -d` do not try to remove it.
                words += ["--tmpfs", path, "--file", str(offer(b"*\n")), f"{path}/.gitignore"]
                sealed.append(path)
            elif access is not Access.HIDDEN:
                bind = "--bind" if access is Access.WRITE else "--ro-bind"
                # Where commands write, one that is still running could swap the path for a link to anywhere.
                exposed = any(within(path, it) for it in self.writable if it != path)
                words += [f"{bind}-fd", str(hold(path)), path] if exposed else [bind, path, path]
            elif os.path.isdir(path):
                words += ["--tmpfs", path]
                sealed.append(path)
            else:
                words += ["--ro-bind", "/dev/null", path]  # Mounted without devices, it cannot be opened.
        for path, target in self._links.items():
            covered = any(within(path, other) for other in self._links if other != path)
            if not covered and self.access(path) in (Access.ABSENT, Access.PRIVATE):
                words += ["--symlink", target, path]
        return words + [word for path in sealed for word in ("--remount-ro", path)]

    def _resolved(self, path: str) -> str:
        """The real path. The first link on the way to it is made inside as well."""
        real = real_path(path)
        if real != path:
            parts = path.split("/")
            steps = ("/".join(parts[:end]) for end in range(2, len(parts) + 1))
            if link := next(filter(os.path.islink, steps), None):
                self._links[link] = real_path(link)
        return real

    def _show(self, path: str) -> None:
        if os.access(path, os.F_OK):
            real = self._resolved(path)
            if self.access(real) is not Access.READ and not within(real, self.workspace):
                self.mounts[real] = Access.READ

    def _grant(self, path: str, access: Access) -> None:
        real = self._resolved(path)
        if real == "/" or any(within(real, it) for it in _KERNEL):
            raise InputError(f"{real} cannot be granted; name the folders that the command needs")
        self.mounts[real] = access
        if os.path.isdir(real):
            self._searched.append(real)
            if access is Access.WRITE:
                self.writable.append(real)

    def _grant_writing(self, path: str) -> None:
        real = real_path(path)
        self.opened.add(real)
        if not os.path.exists(real):
            if self.access(real) is Access.WRITE:
                return
            if within(real, "/tmp") and not within(real, self._home):
                self.awaited.append(real)
                return
            if "scratch" in self.knowledge.places(real) or real in self.knowledge.caches:
                with contextlib.suppress(OSError):
                    os.makedirs(real)
            if not os.path.exists(real):
                raise InputError(f"{path} is granted for writing, but does not exist; grant its folder or make it")
        self._grant(path, Access.WRITE)

    def _hide_secret(self, path: str) -> None:
        real = real_path(path)
        if real in self._named or real in self.opened or within(self.workspace, real):
            return
        named = self.knowledge.places(path)
        by_name_alone = "credential" not in named and not self.knowledge.secret.isdisjoint(named)
        if by_name_alone and self._top and within(real, self._top) and surroundings.is_committed(real, self._top):
            return
        if self._hide(real) and self.knowledge.secret.isdisjoint(self.knowledge.places("/" + os.path.basename(real))):
            self._pin(os.path.dirname(real))

    def _hide(self, real: str) -> bool:
        shown = self.access(real) in (Access.READ, Access.WRITE) and os.path.exists(real)
        if shown:
            self.mounts[real] = Access.HIDDEN
        return shown

    def _protect(self, path: str) -> None:
        real = real_path(path)
        if real not in self.opened and self.access(real) is Access.WRITE and os.path.exists(real):
            self.mounts[real] = Access.READ
            self._pin(os.path.dirname(real))

    def _pin(self, folder: str) -> None:
        """A mount point cannot be renamed, so what it holds cannot be moved aside and replaced."""
        if self.access(folder) is Access.WRITE:
            self.mounts[folder] = Access.WRITE
