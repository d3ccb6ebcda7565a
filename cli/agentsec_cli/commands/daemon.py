"""`agent-sec-cli daemon`."""

import os
import time
from typing import Any

import click

from agentsec_cli import report
from agentsec_integrations.resident import client

_JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.group()
def daemon() -> None:
    """The resident process that keeps hooks fast. They start it by themselves, and it ends when it is idle."""
    if not client.AVAILABLE:
        raise click.ClickException("this system has no resident process; each hook decides by itself")


@daemon.command()
@_JSON
def start(as_json: bool) -> None:
    """Start it, unless it runs."""
    from agentsec_integrations.resident import control

    place, name = client.folder(), client.name_for(dict(os.environ))
    control.start(place, name)
    try:
        about = client.exchange(place, name, "status", time.monotonic() + 60)
    except (OSError, EOFError):
        raise click.ClickException("it did not start; `agent-sec-cli doctor` may say why") from None
    _show([about], as_json)


@daemon.command()
def stop() -> None:
    """Stop it, once its records are written. The next hook starts another."""
    from agentsec_integrations.resident import control

    stopped = control.stop()
    click.echo(f"Stopped {', '.join(map(str, stopped))}." if stopped else "Not running.")


@daemon.command()
@_JSON
def status(as_json: bool) -> None:
    """Say whether it runs. Exits with 1 if not."""
    from agentsec_integrations.resident import control

    found = control.running()
    _show(found, as_json)
    click.get_current_context().exit(0 if any(it["status"] == "running" for it in found) else 1)


def _show(processes: list[Any], as_json: bool) -> None:
    if as_json:
        report.print_json(processes)
        return
    for it in processes:
        more = "; `agent-sec-cli daemon stop` ends it"
        if it["status"] == "running":
            more = f", version {it['version']}, up {it['uptime_seconds']} s, {it['answered']} hooks answered"
            more += f", at most {it['peak_megabytes']:.0f} MB"
        click.echo(f"{it['status'].capitalize()}: pid {it['pid']}{more}.")
    if not processes:
        click.echo("Not running.")
