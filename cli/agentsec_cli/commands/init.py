"""`agent-sec-cli init`."""

import json

import click

from agentsec_core import InputError
from agentsec_core.text.display import printable
from agentsec_integrations import agentmoss


@click.command()
@click.argument("file", required=False)
@click.option("-o", "--output", default="input.json", help="Where to write it, if no FILE is given.")
def init(file: str | None, output: str) -> None:
    """Write a request for `analyze` to fill in."""
    name = file or output
    try:
        with open(name, "x", encoding="utf-8") as template:
            template.write(json.dumps(agentmoss.TEMPLATE, indent=2) + "\n")
    except FileExistsError:
        raise InputError(f"{name} already exists; remove it or name another file") from None
    click.echo(f"Template written to {printable(name)}")
