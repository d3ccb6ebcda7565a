"""Whether a host is really under guard: registered, switched on, and answered by a hook that can say no."""

import json
import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from agentsec_core.errors import ConfigError
from agentsec_core.text.display import printable
from agentsec_integrations.hooks import install, modes
from agentsec_integrations.hooks.dialects import dialect_of
from agentsec_integrations.hooks.hosts import Host
from agentsec_integrations.hooks.install.documents import Document
from agentsec_integrations.hooks.main import HOST_SECONDS

PROBE_SESSION = "agent-sec doctor"
_HARMLESS = "echo hello"
_REFUSED = "echo > .agent-sec/settings.yaml"
"""Refused in every mode. It is only judged, never run."""
TRUST_CODEX = "Codex skips a new or changed hook without a word until you trust it: start codex and enter /hooks"


class Status(NamedTuple):
    host: str
    state: str
    """`not found`, `not installed`, `installed`, `outdated` or `unreadable`."""
    file: str
    problems: tuple[str, ...] = ()
    """Why the hook does not run, or cannot be relied on."""


def status(host: Host) -> Status:
    file = str(host.home / host.file)
    try:
        file = str(install.settings_of(host).path)
        if all(it.path == install.protection_file(host) for it in install.plan(host, wanted=False)):
            return Status(host.name, "not installed" if install.is_present(host) else "not found", file)
        problems = tuple(_switches(host))
        if install.plan(host):
            cure = f"its entries are not those of this installation; run `agent-sec-cli hooks install {host.name}`"
            return Status(host.name, "outdated", file, (cure, *problems))
        return Status(host.name, "installed", file, problems)
    except (ConfigError, OSError) as error:
        return Status(host.name, "unreadable", file, (str(error),))


def _at(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _switches(host: Host) -> Iterator[str]:
    """The host's own settings, the user's or those of the current project, that keep hooks from running."""
    if host.name == "codex":
        config = Document(host.home / "config.toml").data.unwrap()
        if _at(config, "features", "hooks") is False:
            yield f"`features.hooks` is off in {host.home / 'config.toml'}"
        states = _at(config, "hooks", "state") or {}
        groups = _at(install.settings_of(host).data, "hooks", "PreToolUse") or ()
        keys = [
            f"{folder / host.file}:pre_tool_use:{number}:0"
            for number, group in enumerate(groups)
            for folder in (host.home, host.home.resolve())
            if install.SCRIPT in str(group)
        ]
        ours = [states.get(key) for key in keys]
        if not any(_at(it, "trusted_hash") and _at(it, "enabled") is not False for it in ours):
            yield TRUST_CODEX
    elif host.name == "openclaw":
        if _at(install.settings_of(host).data, "plugins", "enabled") is False:
            yield "`plugins.enabled` is false"
    elif host.dialect == "commands":
        project = Path.cwd() / host.folder
        for path in dict.fromkeys(
            [host.home / "settings.json", project / "settings.json", project / "settings.local.json"]
        ):
            data = install.settings_of(host, path).data
            if data.get("disableAllHooks") is True or _at(data, "hooksConfig", "enabled") is False:
                yield f"hooks are switched off in {path}"
            if install.NAME in (_at(data, "hooksConfig", "disabled") or ()):
                yield f"`hooksConfig.disabled` lists agent-sec in {path}"


def relaxed(host: Host) -> list[str]:
    """The capabilities that variables or the plugin's settings keep from stopping anything."""
    variables = dict(os.environ)
    plugin: Any = {}
    if host.name == "openclaw":
        plugin = _at(install.settings_of(host).data, "plugins", "entries", install.NAME, "config") or {}
    elif host.name == "hermes":
        from agentsec_integrations.hermes import settings

        plugin = settings(install.plugin_folder(host))
    elif host.dialect == "commands":
        given = install.settings_of(host, host.home / "settings.json").data.get("env")
        variables |= given if isinstance(given, dict) else {}
    chosen = modes.choices(variables, plugin)
    return [
        it.name
        for it in modes.CAPABILITIES
        if it.mode and (not chosen[it.mode].enabled or chosen[it.mode].mode in ("observe", "warn"))
    ]


def probe(host: Host) -> float:
    """Run the registered command as the host would. Return the seconds that it took, or raise `ConfigError`."""
    command = install.registered(host)
    if not command:
        raise ConfigError("no hook is registered for tool calls")
    if '"deny"' not in (output := _run(host, command, _REFUSED)):
        raise ConfigError("the hook lets a change to agent-sec's own settings through")
    if "could not check" in output:
        raise ConfigError(f"the hook refuses everything: {printable(output.strip())}")
    started = time.perf_counter()
    if '"deny"' in (output := _run(host, command, _HARMLESS)):
        raise ConfigError(f"the hook refuses `{_HARMLESS}`: {printable(output.strip())}")
    return time.perf_counter() - started


def _run(host: Host, command: list[str] | str, text: str) -> str:
    event = dialect_of(host).example(host, text, os.getcwd()) | {"session_id": PROBE_SESSION}
    try:
        done = subprocess.run(
            command,
            shell=isinstance(command, str),
            input=json.dumps(event),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=HOST_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ConfigError(f"the hook did not answer: {error}") from None
    if done.returncode:
        raise ConfigError(f"the hook exited with {done.returncode}: {printable(done.stderr.strip()[-300:])}")
    return done.stdout
