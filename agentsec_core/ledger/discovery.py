"""Where hosts keep their skills."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from agentsec_core._state import cached
from agentsec_core.errors import InputError
from agentsec_core.ledger.manifest import Record
from agentsec_core.scanner.skill.bundle import LEFT_OUT, MANIFEST, MAX_FOLDER_DEPTH
from agentsec_core.settings.ledger import LedgerSettings

SYSTEM_ROOTS = tuple(
    f"{prefix}/share/{owner}/skills" for prefix in ("/usr", "/usr/local") for owner in ("anolisa", "agent-sec-core")
)
MAX_FOLDERS = 50_000
"""Folders searched under one pattern."""


class _Host(NamedTuple):
    folder: str
    """In the home folder, and in a project."""
    variable: str
    """Moves the one in the home folder."""
    patterns: tuple[str, ...]
    """Within that folder, or absolute."""


_HOSTS = {
    "claude": _Host(
        ".claude", "CLAUDE_CONFIG_DIR", ("skills/*", "plugins/cache/**", "/etc/claude-code/.claude/skills/*")
    ),
    "codex": _Host(
        ".codex", "CODEX_HOME", ("skills/**", "skills/.system/*", "plugins/cache/**", "/etc/codex/skills/**")
    ),
    "cosh": _Host(".copilot-shell", "", ("skills/*", "extensions/**")),
    "hermes": _Host(".hermes", "HERMES_HOME", ("skills/**", "plugins/**")),
    "openclaw": _Host(".openclaw", "OPENCLAW_STATE_DIR", ("skills/**", "workspace/skills/**")),
    "qoder": _Host(".qoder", "", ("skills/*",)),
    "qwen": _Host(".qwen", "QWEN_HOME", ("skills/*", "extensions/**")),
}
_SHARED = ("~/.agents/skills/**", "~/.local/share/anolisa/skills/*", *(f"{root}/*" for root in SYSTEM_ROOTS))
_NEVER_SKILLS = (*LEFT_OUT, "node_modules", "__pycache__")
_SUPPORT = ("references", "templates", "assets", "scripts")
"""Within a skill, these hold its material. Any other folder may hold more skills."""
_NAME = re.compile(r"""^["']?name["']?[ \t]*:\s*(?:[>|][+-]?\s+)?["']?([^\r\n"'#]+)""", re.MULTILINE)


class Found(NamedTuple):
    """Skills' real folders, and the places that could not be searched."""

    skills: list[str]
    errors: list[Record]


def split(pattern: str) -> tuple[str, int]:
    """A pattern's folder, and how deep below it a skill may be."""
    pattern = os.path.expanduser(pattern)
    for suffix, depth in (("/**", MAX_FOLDER_DEPTH), ("/*", 1)):
        if pattern.endswith(suffix):
            return pattern.removesuffix(suffix) or "/", depth
    return pattern, 0


def is_skill(folder: str) -> bool:
    return os.path.lexists(os.path.join(folder, MANIFEST))


class Discovery:
    def __init__(self, settings: LedgerSettings) -> None:
        self._settings = settings

    def patterns(self, cwd: str | None = None) -> list[str]:
        return [*self._settings.skill_dirs, *(_host_patterns(cwd) if self._settings.default_dirs else ())]

    def find(self, cwd: str | None = None, more: Iterable[str] = ()) -> Found:
        """Every skill under the patterns. A folder that somebody named must exist; a host's need not."""
        named, search = [*self._settings.skill_dirs, *more], _Search()
        for pattern in dict.fromkeys([*named, *self.patterns(cwd)]):
            search.run(pattern, required=pattern in named)
        return Found(sorted(set(search.skills.values())), search.errors)

    def covers(self, skill: str) -> bool:
        """Whether a pattern of the settings or of a host, in any project, could find this folder."""
        for folder, depth in map(split, self.patterns(skill)):
            base = Path(os.path.realpath(folder))
            if Path(skill).is_relative_to(base) and len(Path(skill).relative_to(base).parts) <= depth:
                return True
        return False

    def locate(self, name: str, cwd: str | None, host: str | None) -> list[str]:
        """Every folder that a host could mean by this name."""
        if not isinstance(name, str) or "\0" in name:
            raise InputError("a skill's name must be text")
        name = name.strip()
        as_path = os.path.join(cwd or "", os.path.expanduser(name))
        if os.path.basename(name).lower() == MANIFEST.lower():
            as_path = os.path.dirname(os.path.abspath(as_path))
            if is_skill(as_path):
                return [_real_folder(as_path)]
            name = os.path.dirname(name)
        elif os.path.isabs(os.path.expanduser(name)) and is_skill(as_path):
            return [_real_folder(as_path)]
        name = name.lstrip("/$").replace("\\", "/").rstrip("/")
        return self._named(name, cwd, host) if name else []

    def _named(self, name: str, cwd: str | None, host: str | None) -> list[str]:
        space, _, short = name.lower().replace(":", "/").rpartition("/")
        patterns = [*self._settings.skill_dirs, *_host_patterns(cwd, host)]
        search = _Search(hidden=True)
        for pattern in dict.fromkeys(patterns):
            search.run(pattern, required=False)
        exact = [path for folder, _ in map(split, patterns) if is_skill(path := os.path.join(folder, name))]
        close = []
        for path in search.skills:
            names = {os.path.basename(path).lower(), _declared_name(path)}
            if name.lower() in names:
                exact.append(path)
            elif short in names:
                close.append(path)
        # `plugin:skill` or `category/skill`. A plugin's folder need not bear its name, so a miss narrows nothing.
        within = [path for path in close if f"/{space}/" in Path(path).as_posix().lower()]
        return list(dict.fromkeys(map(_real_folder, (*exact, *(within or close)))))


def keeps_no_history(skill: str) -> bool:
    """System folders belong to a package. Hermes would take each snapshot in `.skill-meta` for one more skill."""
    roots = [*SYSTEM_ROOTS, *(split(pattern)[0] for pattern in _hermes_patterns()), _home("hermes")]
    return ".hermes" in Path(skill).parts or any(Path(skill).is_relative_to(os.path.realpath(root)) for root in roots)


def _real_folder(folder: str) -> str:
    """Some installers link each file of a skill, not its folder. If nothing else is there, that is the same skill."""
    text = os.path.join(folder, MANIFEST)
    if os.path.islink(text):
        source = os.path.dirname(os.path.realpath(text))
        with contextlib.suppress(OSError):
            if all(os.path.samefile(Path(folder, name), Path(source, name)) for name in os.listdir(folder)):
                return source
    return os.path.realpath(folder)


def _home(name: str) -> str:
    host = _HOSTS[name]
    return os.path.abspath(os.path.expanduser(os.environ.get(host.variable, "").strip() or f"~/{host.folder}"))


def _host_patterns(cwd: str | None, only: str | None = None) -> list[str]:
    """Those of a project come first, the nearest foremost. A host that is not known could read any of them."""
    known = (only or "").lower().removesuffix("-code")
    hosts = {known: _HOSTS[known]} if known in _HOSTS else _HOSTS
    folders = [Path(cwd).absolute(), *Path(cwd).absolute().parents] if cwd else []
    names = [".agents", *(host.folder for name, host in hosts.items() if name != "hermes")]
    found = [
        f"{skills}/**" for folder in folders for name in names if os.path.isdir(skills := folder / name / "skills")
    ]
    if cwd and known == "openclaw":
        found.append(f"{folders[0]}/skills/**")
    if "openclaw" in hosts:
        found += [f"{it}/**" for it in sorted(Path(_home("openclaw")).glob("agents/*/agent/workshop-skills"))]
    found += [os.path.join(_home(name), pattern) for name, host in hosts.items() for pattern in host.patterns]
    return [*found, *(_hermes_patterns() if "hermes" in hosts else ()), *_SHARED]


def _hermes_patterns() -> list[str]:
    """The skills of its other profiles, and the `skills.external_dirs` of its settings."""
    home = Path(_home("hermes"))
    found = [f"{folder}/**" for folder in sorted(home.glob("profiles/*/skills"))]
    try:
        content = (home / "config.yaml").read_bytes()
    except OSError:
        return found

    def external() -> list[str]:
        import yaml

        try:
            folders = yaml.load(content, yaml.CSafeLoader)["skills"]["external_dirs"]
            return [folders] if isinstance(folders, str) else [str(folder) for folder in folders]
        except (yaml.YAMLError, KeyError, TypeError):
            return []  # Hermes finds none either.

    folders = cached(f"hermes skills {home}", content, external) if b"external_dirs" in content else []
    return found + [f"{home / os.path.expanduser(os.path.expandvars(it.strip()))}/**" for it in folders if it.strip()]


def _declared_name(folder: str) -> str:
    path = os.path.join(folder, MANIFEST)
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return ""
    with open(path, "rb") as file:
        found = _NAME.search(file.read(65536).decode("utf-8-sig", "replace").partition("\n---")[0])
    return found[1].strip().lower() if found else ""


class _Search:
    """Follows links to folders, as hosts do, and enters no folder twice under one pattern."""

    def __init__(self, *, hidden: bool = False) -> None:
        self.skills: dict[str, str] = {}
        """The real folder of each, by the path that led to it."""
        self.errors: list[Record] = []
        self._hidden = hidden

    def run(self, pattern: str, *, required: bool) -> None:
        root, deepest = split(pattern)
        real = os.path.realpath(root)
        if not deepest:
            if is_skill(root):
                self.skills[root] = _real_folder(root)
            elif required:
                self._fail(root, f"holds no {MANIFEST}; for the skills within a folder, add /* or /**")
            return
        waiting, seen = [(root, real, 0)], set()
        while waiting:
            path, real, depth = waiting.pop()
            skill = depth > 0 and is_skill(path)
            if skill:
                self.skills[path] = _real_folder(path) if os.path.islink(f"{path}/{MANIFEST}") else real
            if real in seen or (skill and depth == deepest):
                continue
            seen.add(real)
            if len(seen) > MAX_FOLDERS:
                self._fail(root, f"has more than {MAX_FOLDERS} folders, and was searched only in part")
                return
            try:
                below = list(self._folders(path, real, skill))
                waiting += [(*folder, depth + 1) for folder in below if depth < deepest]
            except OSError as error:
                if required or depth or not isinstance(error, FileNotFoundError | NotADirectoryError):
                    self._fail(path, str(error.strerror))

    def _folders(self, path: str, real: str, skill: bool) -> Iterator[tuple[str, str]]:
        with os.scandir(path) as entries:
            for entry in entries:
                name = entry.name
                if name in _NEVER_SKILLS or (skill and name in _SUPPORT) or (name[0] == "." and not self._hidden):
                    continue
                if not entry.is_symlink():
                    if entry.is_dir():
                        yield entry.path, os.path.join(real, name)
                elif os.path.isdir(entry.path):
                    yield entry.path, os.path.realpath(entry.path)
                elif not skill and not os.path.exists(entry.path):
                    self._fail(entry.path, "is a link that leads nowhere")

    def _fail(self, path: str, why: str) -> None:
        if (error := {"path": path, "error": why}) not in self.errors:
            self.errors.append(error)
