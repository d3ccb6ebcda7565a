"""One spelling for the paths of every system, and where each lies relative to the project."""

import posixpath
import re
import sys

from agentsec_core.effects.value import LimitError
from agentsec_core.limits import MAX_PATH_CHARS, MAX_PATH_PARTS
from agentsec_core.rulepack.places import Places, canonical, is_glob
from agentsec_core.rulepack.vocabulary import HOLE, Location
from agentsec_core.values import Profile

UNNAMED_PROJECT = "/<parent>/<project>"
"""The folder of an action that names none, so that its verdict does not depend on where the judge runs."""

HOST_PROFILE = {"win32": Profile.WINDOWS, "darwin": Profile.MACOS}.get(sys.platform, Profile.LINUX)

HOMES = {Profile.LINUX: "/home/user", Profile.MACOS: "/Users/user", Profile.WINDOWS: "c:/Users/user"}
"""The home folder on a system of another kind than this one."""

_WORKSPACE = Location.WORKSPACE
ALL_HIDDEN = frozenset([".*", ".[!.]*", ".[^.]*", ".??*", "..?*"])
_EVERYTHING = ALL_HIDDEN | {"*", "*.*", "**", "?*"}
_HIVES = {
    "hkey_local_machine": "hklm",
    "hkey_current_user": "hkcu",
    "hkey_classes_root": "hkcr",
    "hkey_users": "hku",
}
_PLAIN = re.compile(r"(?![Hh][Kk])/?(?:[\w-]++(?:\.[\w-]++)*+(?:/(?=[\w-])|\Z))++")
"""A path with nothing in it to resolve."""
_ROOTED = re.compile(
    r"(?:[\w.]+/)?(?:(?:registry|filesystem)::)?(?:(hkey_\w+|hk(?:lm|cu|cr|u)):?(?=/|$)|([a-z]|cert|wsman):(?=/|$))"
    r"|//[?.]/([a-z]):",
    re.IGNORECASE,
)


def absolute(path: str, cwd: str, home: str) -> str:
    """An absolute path with forward slashes and no dots. It starts with a hole if its start is unknown."""
    if len(path) > MAX_PATH_CHARS:
        raise LimitError(f"a path is longer than {MAX_PATH_CHARS} characters")
    if _PLAIN.fullmatch(path) and cwd[-1:] not in "/" and len(path) + len(cwd) < 2 * MAX_PATH_PARTS:
        return path if path[0] == "/" else f"{cwd}/{path}"
    check_glob(path)
    # Windows opens the same file whatever dots, blanks or stream name follow.
    path = path.replace("\\", "/").removesuffix("::$DATA")
    if path.endswith((".", " ")) and (trimmed := path.rstrip(". "))[-1:].isalnum():
        path = trimmed
    root = ""
    if (":" in path or path[:2].lower() == "hk") and (match := _ROOTED.match(path)):
        name = (match[1] or match[2] or match[3]).lower()
        root, path = _HIVES.get(name, name) + ":", path[match.end() :]
    elif path[:1] == "~":
        user, _, rest = path[1:].partition("/")
        return absolute(f"/home/{user}/{rest}" if user else f"{home}/{rest}", cwd, "/")
    elif path[:1] == HOLE:
        head, _, rest = path.partition("/")
        root, path = head, "/" + rest
    elif path[:1] != "/":
        root, _, rest = cwd.partition("/")
        path = f"/{rest}/{path}"
    path = posixpath.normpath("/" + path.lstrip("/"))
    if len(path) > MAX_PATH_PARTS and path.count("/") > MAX_PATH_PARTS:
        raise LimitError(f"a path is more than {MAX_PATH_PARTS} folders deep")
    return root if root and path == "/" else root + path


def check_glob(text: str) -> None:
    """Compiling a glob takes time that grows with the square of its brackets."""
    if text.count("[") > MAX_PATH_PARTS:
        raise LimitError(f"a name holds more than {MAX_PATH_PARTS} brackets")


class Geography:
    """Names the places of absolute paths, for one project folder."""

    def __init__(self, places: Places, workspace: str, home: str) -> None:
        self._places = places
        self._home = home
        self._workspace = canonical(workspace, home)
        self._top = places.start()
        self._is_project = places.shared.isdisjoint(places.of(self._top, self._workspace.split("/")))
        self._relative = places.start(".")
        self._within = places.start(self._workspace, anywhere=False)
        self._prefix = workspace + "/"
        self._holds_home = home.startswith(self._prefix)

    def places(self, path: str) -> frozenset[str]:
        """The places of a path. `folder/*` is also wherever `folder` is."""
        if self._is_project and path.startswith(self._prefix) and not self._holds_home:
            name = f"{self._workspace}/{path[len(self._prefix) :].lower()}"
        else:
            name = canonical(path, self._home)
        parent, _, last = name.rpartition("/")
        if last in ALL_HIDDEN and parent != "~" and not (self._workspace + "/").startswith(parent + "/"):
            name = parent + "/*"  # Hidden settings are to be expected in a home or a project, not in any folder.
        found = self._locate(name)
        if last in _EVERYTHING:
            found |= self.places(path.rpartition("/")[0] or "/")
        elif last == HOLE and parent == self._workspace:
            found.add(Location.UNKNOWN)
        return frozenset(found)

    def _locate(self, name: str) -> set[str]:
        places, workspace = self._places, self._workspace
        glob = is_glob(name)
        if self._is_project and (name + "/").startswith(workspace + "/"):
            parts = name[len(workspace) :].split("/")[1:]
            found = places.of(self._relative, parts, glob)
            if self._within:
                # A project that happens to lie under `build/` or `/tmp` is not thereby disposable.
                found |= places.of(self._within, parts, glob) - places.outside_only - places.harmless
            found.add(_WORKSPACE if parts else Location.ROOT)
            return found
        found = places.of(self._top, name.split("/"), glob)
        if name[:1] == HOLE:
            found.add(Location.UNKNOWN)
        elif (workspace + "/").startswith(name + "/"):
            found.add(Location.ABOVE)
        else:
            found.add(Location.OUTSIDE)
        return found


def shown(path: str) -> str:
    """A path as a person would write it."""
    return path.replace(UNNAMED_PROJECT, ".").replace(posixpath.dirname(UNNAMED_PROJECT), "..")


def basename(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


def from_url(url: str) -> str:
    """The path of a `file:` URL."""
    from urllib.parse import unquote

    path = unquote(re.sub(r"(?i)^file:(?://localhost)?/*|[?#].*", "", url))
    return path if path[1:2] == ":" else "/" + path
