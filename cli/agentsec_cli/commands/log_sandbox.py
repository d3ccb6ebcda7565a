"""`agent-sec-cli log-sandbox`."""

import click

from agentsec_cli import recording


@click.command("log-sandbox", hidden=True)
@click.option("--decision", default="", help="What the hook did: block or sandbox.")
@click.option("--command", default="")
@click.option("--reasons", default="")
@click.option("--network-policy", default="", help="restricted or enabled.")
@click.option("--cwd", default="")
def log_sandbox(**request: str) -> None:
    """Record what another sandbox's hook decided."""
    recording.record("sandbox_prehook", request, {"status": request["decision"]})
