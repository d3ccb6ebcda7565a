"""`agent-sec-cli install`."""

import os
import shutil
from typing import Any

import click

from agentsec_cli import serving
from agentsec_core.text.display import printable
from agentsec_integrations.service import require_extra, systemd


@click.command()
@serving.listening
@click.option("--enable", is_flag=True, help="Start it now, and at each boot or login.")
@click.option("--user", "for_user", is_flag=True, help="A unit of this user's own, as it always is without root.")
@click.option("--print", "only_print", is_flag=True, help="Print the unit and change nothing.")
def install(enable: bool, for_user: bool, only_print: bool, **flags: Any) -> None:
    """Install a systemd unit that runs `server` with these options."""
    require_extra()
    instance = serving.configured(**flags).instance
    for_user = for_user or not hasattr(os, "getuid") or os.getuid() != 0
    text, path = systemd.unit_text(_arguments(flags), for_user), systemd.unit_path(instance, for_user)
    if only_print:
        click.echo(text, nl=False)
        return
    if not shutil.which("systemctl"):
        raise click.ClickException("this system has no systemd; start the service with `agent-sec-cli server`")
    if path.exists() and not path.read_bytes().startswith(systemd.MARK.encode()):
        click.echo(f"The unit that was there is kept as {printable(str(path.replace(path.with_suffix('.old'))))}")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    click.echo(f"Unit written to {printable(str(path))}")
    systemd.systemctl(for_user, "daemon-reload")
    if enable:
        systemd.systemctl(for_user, "enable", path.name)
        systemd.systemctl(for_user, "restart", path.name)
        click.echo("Started. `agent-sec-cli server --link` prints a link that signs you in to the console.")
    else:
        click.echo(f"Start it with: systemctl {'--user ' * for_user}enable --now {path.stem}")


def _arguments(flags: dict[str, Any]) -> list[str]:
    paths = {name: os.path.abspath(os.path.expanduser(flags[name])) for name in ("socket", "config") if flags[name]}
    values = {name: flags[name] for name in ("host", "port", "mode", "workers") if flags[name] is not None} | paths
    arguments = [f"--{name}={value}" for name, value in values.items()]
    return arguments + ["--shared"] * flags["shared"] + [f"--allow-host={name}" for name in flags["allowed_hosts"]]
