"""The unit that keeps the service running."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import platformdirs

from agentsec_core.errors import ConfigError, InputError

MARK = "# Written by `agent-sec-cli install`, format 1."
_PASSED_ON = (
    *("AGENT_SEC_DATA_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME"),
    *("AGENT_MOSS_INSTANCE", "AGENT_MOSS_DATA_DIR", "AGENT_MOSS_CONFIG_PATH"),
)
"""They say where things are. Keys and tokens belong in the environment file, since anybody can read a unit."""


def unit_path(instance: str, for_user: bool) -> Path:
    folder = platformdirs.user_config_path("systemd") / "user" if for_user else Path("/etc/systemd/system")
    return folder / f"agent_moss{instance and '-'}{instance}.service"


def unit_text(arguments: Sequence[str], for_user: bool) -> str:
    """`arguments` are those of `server`. The sign-in link is not printed, since it would reach the journal."""
    command = [sys.executable, "-P", "-m", "agentsec_cli.moss", "server", "--no-link", *arguments]
    variables = {"HOME": str(Path.home())} | {name: os.environ[name] for name in _PASSED_ON if os.environ.get(name)}
    lines = [
        MARK,
        "[Unit]",
        "Description=agent-sec, the guard for AI agents",
        "After=network.target",
        "",
        "[Service]",
        f"ExecStart={' '.join(_quoted(it.replace('$', '$$')) for it in command)}",
        *(f"Environment={_quoted(f'{name}={value}')}" for name, value in variables.items()),
        f"EnvironmentFile=-{'%h/.config/agentmoss' if for_user else '/etc/agent_moss'}/agent_moss.env",
        "Restart=on-failure",
        "RestartSec=2",
        "NoNewPrivileges=yes",
        "",
        "[Install]",
        f"WantedBy={'default' if for_user else 'multi-user'}.target",
    ]
    return "\n".join(lines) + "\n"


def systemctl(for_user: bool, *arguments: str) -> None:
    command = ["systemctl", *["--user"] * for_user, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise ConfigError(f"`{' '.join(command)}` failed: {done.stderr.strip()}")


def _quoted(text: str) -> str:
    if not text.isprintable():
        raise InputError("a unit cannot hold a path or a value with control characters")
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'
