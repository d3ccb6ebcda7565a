"""`agent-sec-cli capabilities`."""

import os
from collections.abc import Callable
from typing import Any

import click

from agentsec_cli import report
from agentsec_integrations.hooks import main, modes
from agentsec_integrations.hooks.hosts import HOSTS, Host, host_named

_DEFAULT = "protect"
"""No variable sets a mode: the policy decides, and by default it denies, asks and masks."""


@click.command()
@click.option("--agent", metavar="HOST", help=f"One of {', '.join(HOSTS)}.")
@click.option("--capability", type=click.Choice([it.name for it in modes.CAPABILITIES], False))
@click.option("--output", type=click.Choice(["table", "json"], False), default="table")
def capabilities(agent: str | None, capability: str | None, output: str) -> None:
    """Show what the mode variables in this environment make of each hook. `doctor` also reads the settings."""
    hosts = [host_named(agent)] if agent else [HOSTS[name] for name in sorted(HOSTS)]
    rows = [_row(host, it) for host in hosts for it in modes.CAPABILITIES if capability in (None, it.name)]
    if output == "json":
        report.print_json(rows)
        return
    columns = {"agent": 12, "capability": 14, "enabled": 9, "mode": 8, "scan_mode": 10, "timeout": 8}
    for row in [{name: name.upper() for name in columns} | {"diagnostics": ["DIAGNOSTICS"]}, *rows]:
        cells = [f"{row[name]:{width}}" for name, width in columns.items()]
        click.echo(" ".join([*cells, "; ".join(row["diagnostics"])]).rstrip())


def _row(host: Host, capability: modes.Capability) -> dict[str, Any]:
    chosen, prefix = modes.choice(capability, os.environ, {}), capability.prefix
    seconds, depth = f"{main.deadline(os.environ):g}", modes.scan_mode(os.environ.get(modes.SCAN_MODE)) or "standard"
    mode = (chosen.mode or _DEFAULT) if capability.mode else "observe"
    # For each variable: its effective value, its default, and whether a given text is valid.
    known: dict[str, tuple[object, object, Callable[[str], object]]] = {
        f"{prefix}_HOOK_ENABLED": (chosen.enabled, True, lambda text: modes.flag(text) is not None)
    }
    if capability.mode:
        known[f"{prefix}_MODE"] = mode, _DEFAULT, modes.mode
        known[f"{prefix}_TIMEOUT"] = seconds, str(main.SECONDS), main.seconds_in
    if capability.mode == "prompt":
        known[modes.SCAN_MODE] = depth, "standard", modes.scan_mode
    given = {name: text for name in known if (text := os.environ.get(name, "").strip())}
    diagnostics = [
        f"{name} has an invalid value, and counts as unset" for name, it in given.items() if not known[name][2](it)
    ]
    if mode == "ask" and not host.asks:
        diagnostics.append(f"{host.title} cannot ask, so a call waits for `agent-sec-cli approve`")
    return {
        "agent": host.name,
        "capability": capability.name,
        "enabled": "enabled" if chosen.enabled else "disabled",
        "mode": mode,
        "scan_mode": depth if capability.mode == "prompt" else "-",
        "timeout": seconds,
        "env": {name: {"effective": effective, "default": default} for name, (effective, default, _) in known.items()},
        "diagnostics": diagnostics,
    }
