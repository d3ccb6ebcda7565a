"""Registers the hook with a host. A plan is a list of changed files, which can be shown before it is carried out."""

import contextlib
import json
import os
import re
import shlex
import shutil
import stat
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from agentsec_core._state import config_dir, write_private
from agentsec_core.errors import ConfigError
from agentsec_integrations.hooks.hosts import Host
from agentsec_integrations.hooks.install.documents import Document
from agentsec_integrations.hooks.main import HOST_SECONDS

NAME, SCRIPT = "agent-sec", "agent-sec-hook"
_PACKAGE = Path(__file__).parents[2]
_PLUGINS = {
    "hermes": ("plugins", ("__init__.py", "plugin.yaml")),
    "openclaw": ("extensions", ("index.js", "openclaw.plugin.json", "package.json")),
}
_RELAXED = ("qwen", "qoder", "cosh", "openclaw")
_GATES = ("UserPromptSubmit", "PreToolUse")


class Change(NamedTuple):
    path: Path
    before: str | None
    after: str | None
    """None is no file."""
    is_ours: bool = False
    """Whether the whole file is."""


def command_for(host: Host) -> list[str]:
    """Absolute, and the same after an upgrade, since Codex stops trusting an entry that changes."""
    folders = (sysconfig.get_path("scripts"), sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user")))
    script = next((it for folder in folders if (it := Path(folder, SCRIPT)).is_file()), _PACKAGE / "hooks/bin" / SCRIPT)
    # With -E, a project's PYTHONPATH can neither break the hook nor put code into it.
    needed = _PACKAGE.parent in [Path(it).absolute() for it in os.environ.get("PYTHONPATH", "").split(os.pathsep) if it]
    python = Path(sys.executable)
    if sys.prefix != sys.base_prefix and (plain := python.with_name("python")).exists():
        python = plain  # It has several names in a virtual environment.
    return [python.as_posix(), *([] if needed else ["-E"]), script.as_posix(), host.name]


def is_present(host: Host) -> bool:
    return host.home.is_dir() or shutil.which(host.program) is not None


def settings_of(host: Host, path: Path | None = None) -> Document:
    variable = {"openclaw": "OPENCLAW_CONFIG_PATH", "xiaoo": "XIAOO_CONFIG"}.get(host.name, "")
    moved = os.environ.get(variable, "").strip() if variable else ""
    return Document(path or (Path(moved).expanduser() if moved else host.home / host.file), host.name in _RELAXED)


def plugin_folder(host: Host) -> Path:
    return host.home / (_PLUGINS[host.name][0] if host.name in _PLUGINS else "hookers") / NAME


def plan(host: Host, wanted: bool = True) -> list[Change]:
    """What must change for the hook to be installed, or gone. Nothing, if it is so already."""
    changes = [
        Change(path, path.read_text("utf-8", "replace") if path.is_file() else None, text if wanted else None, True)
        for path, text in (_own_files(host) | {protection_file(host): _protection(host)}).items()
    ]
    if host.name != "cosh":
        document = settings_of(host)
        edit = _EDITS.get(host.name, _edit_hooks)
        try:
            after = document.edited(lambda data: edit(host, data, wanted))
        except _ShapeError as error:
            raise ConfigError(f"{document.path}: `{error}` has an unexpected type, and was left as it is") from None
        if after != document.text:
            changes.append(Change(document.path, document.text if document.path.exists() else None, after))
    # The settings never name a plugin whose files are not there.
    return [it for it in (changes if wanted else reversed(changes)) if it.before != it.after]


def apply(changes: list[Change]) -> None:
    for change in changes:
        path = Path(os.path.realpath(change.path))  # Settings are often a link into a repository of dotfiles.
        if change.after is None:
            change.path.unlink(missing_ok=True)
            shutil.rmtree(change.path.parent / "__pycache__", ignore_errors=True)
            with contextlib.suppress(OSError):
                change.path.parent.rmdir()
            continue
        old = path.stat() if path.exists() else None
        if old and not change.is_ours and path.read_bytes().decode(errors="replace") != change.before:
            raise ConfigError(f"{change.path}: it has changed meanwhile; try again")
        write_private(path, change.after.encode())
        if old:
            path.chmod(stat.S_IMODE(old.st_mode))
            if sys.platform != "win32" and old.st_uid != os.getuid():
                os.chown(path, old.st_uid, old.st_gid)


def registered(host: Host) -> list[str] | str | None:
    """What the host would run before a tool call: a command's words, or a line for the shell."""
    try:
        if host.name in _PLUGINS:
            words: list[str] = Document(plugin_folder(host) / "hook.json").data["command"]
            return words
        if host.name == "xiaoo":
            entries = json.loads((plugin_folder(host) / "plugin.json").read_bytes())
        else:
            entries = [it for group in settings_of(host).data["hooks"]["PreToolUse"] for it in group.get("hooks", ())]
        return next((str(it["command"]) for it in entries if _is_ours(it)), None)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None


def protection_file(host: Host) -> Path:
    return config_dir() / "rules" / f"hook-{host.name}.yaml"


def _protection(host: Host) -> str:
    """The default rules know the usual places. These are the ones that this hook really depends on."""
    python, *_, script, _ = command_for(host)
    files = [settings_of(host).path, *_own_files(host), Path(python), Path(script)]
    files += [Path(os.path.realpath(files[0]))]
    folders = {folder for path in (*files, _PACKAGE) for folder in path.absolute().parents[:-2]}
    folders -= {Path.home(), *Path.home().parents}  # Other rules already stop the removal of these.
    places = [("guard", files), ("holds-guard", folders)]
    lines = [
        f"  - name: {name}\n    paths: {json.dumps(sorted({_pattern(it) for it in paths}))}\n" for name, paths in places
    ]
    return "# Written by `agent-sec-cli hooks install`, so that an agent cannot remove the hook.\nplaces:\n" + "".join(
        lines
    )


def _pattern(path: Path) -> str:
    return re.sub("^[A-Za-z]:", "c:", path.absolute().as_posix())


def _line(host: Host) -> str:
    words = command_for(host)
    return " ".join(f'"{it}"' if " " in it else it for it in words) if os.name == "nt" else shlex.join(words)


def _xiaoo_entries(host: Host) -> list[dict[str, str]]:
    return [
        {"id": f"agent_sec_{point.rpartition('.')[2]}", "hook_point": f"*.{point}", "command": _line(host)}
        for point in host.events
    ]


def _own_files(host: Host) -> dict[Path, str]:
    def as_json(data: object) -> str:
        return json.dumps(data, indent=2) + "\n"

    folder = plugin_folder(host)
    if host.name in _PLUGINS:
        files = {folder / name: (_PACKAGE / host.name / name).read_text("utf-8") for name in _PLUGINS[host.name][1]}
        return files | {folder / "hook.json": as_json({"format": 1, "command": command_for(host)})}
    if host.name == "xiaoo":
        return {folder / "plugin.json": as_json(_xiaoo_entries(host))}
    if host.name == "cosh":
        hooks = {event: [_group(host, event)] for event in host.events}
        return {host.home / host.file: as_json({"name": NAME, "version": "1.0.0", "hooks": hooks})}
    return {}


def _group(host: Host, event: str) -> dict[str, Any]:
    entry: dict[str, Any] = {"type": "command", "command": _line(host), "timeout": HOST_SECONDS}
    if host.name == "cosh":
        entry |= {"name": NAME, "timeout": HOST_SECONDS * 1000}
    if host.name in ("claude-code", "codex") and event in _GATES:
        entry["onFailure"] = "block"
    return {"hooks": [entry]}


def _is_ours(entry: object) -> bool:
    command = entry.get("command") if isinstance(entry, dict) else None
    return isinstance(command, str) and bool(re.search(rf"""(?:^|[/\\\s]){SCRIPT}(?:\.cmd)?["']?\s+[\w-]+$""", command))


class _ShapeError(Exception):
    """Names the key."""


def _part(data: Any, key: str, kind: type) -> Any:
    if data.get(key) is None:
        data[key] = kind()
    if not isinstance(data[key], kind):
        raise _ShapeError(key)
    return data[key]


def _list(data: Any, key: str, item: str, wanted: bool) -> None:
    """Put an item on a list, or take it off."""
    if wanted and item not in _part(data, key, list):
        data[key].append(item)
    elif not wanted and isinstance(data.get(key), list) and item in data[key]:
        data[key].remove(item)


def _prune(data: Any, *keys: str) -> None:
    for key in keys:
        if key in data and not data[key]:
            del data[key]


def _edit_hooks(host: Host, data: Any, wanted: bool) -> None:
    if not wanted and not isinstance(data.get("hooks"), dict):
        return
    hooks, removed = _part(data, "hooks", dict), False
    for event in dict.fromkeys([*hooks, *host.events]):
        own = _group(host, event) if wanted and event in host.events else None
        groups = _part(hooks, event, list) if own else hooks.get(event)
        if not isinstance(groups, list):
            continue
        found = False
        for group in list(groups):
            entries = group.get("hooks") if isinstance(group, dict) else None
            if group == own and not found:
                found = True
            elif isinstance(entries, list) and any(map(_is_ours, entries)):
                group["hooks"], removed = [it for it in entries if not _is_ours(it)], True
                groups[:] = [it for it in groups if it is not group or group["hooks"]]
                if not groups and not own:
                    del hooks[event]
        if own and not found:
            groups.append(own)
    if removed:
        _prune(data, "hooks")


def _edit_hermes(host: Host, data: Any, wanted: bool) -> None:
    if wanted or NAME in str(data.get("plugins")):
        plugins = _part(data, "plugins", dict)
        _list(plugins, "enabled", NAME, wanted)
        _list(plugins, "disabled", NAME, False)
        if not wanted and plugins == {"enabled": []}:
            del data["plugins"]


def _edit_openclaw(host: Host, data: Any, wanted: bool) -> None:
    if not wanted and NAME not in str(data.get("plugins")):
        return
    plugins = _part(data, "plugins", dict)
    entries = _part(plugins, "entries", dict)
    # An empty list allows every plugin, so we neither start one nor empty one.
    if plugins.get("allow") and plugins["allow"] != [NAME]:
        _list(plugins, "allow", NAME, wanted)
    if wanted:
        _list(plugins, "deny", NAME, False)
        _part(entries, NAME, dict)["enabled"] = True
        _part(entries[NAME], "hooks", dict)["allowConversationAccess"] = True  # Or prompts pass unseen.
    else:
        entries.pop(NAME, None)
        _prune(plugins, "entries")
        _prune(data, "plugins")


def _edit_xiaoo(host: Host, data: Any, wanted: bool) -> None:
    if not wanted and "hooker" not in data:
        return
    hooker = _part(data, "hooker", dict)
    _list(hooker, "plugins", str(plugin_folder(host) / "plugin.json"), wanted)
    for entry in _xiaoo_entries(host):
        _list(hooker, "enabled", entry["id"], wanted and str(hooker.get("default")).lower() == "none")
        _list(hooker, "disabled", entry["id"], False)


_EDITS: dict[str, Callable[[Host, Any, bool], None]] = {
    "hermes": _edit_hermes,
    "openclaw": _edit_openclaw,
    "xiaoo": _edit_xiaoo,
}
