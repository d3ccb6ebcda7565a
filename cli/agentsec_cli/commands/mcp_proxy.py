"""`agent-sec-cli mcp-proxy`."""

import os
import shutil
import sys

import click

from agentsec_cli import recording
from agentsec_core import Guard, InputError
from agentsec_core.text.display import printable
from agentsec_integrations.mcp import relay
from agentsec_integrations.mcp.messages import AGENT, Translator


@click.command("mcp-proxy", context_settings={"allow_interspersed_args": False})
@click.argument("server", nargs=-1, required=True)
@click.option("--name", help="What the server's tools are pinned under. Default: its whole command line.")
@click.option("--policy", help="A policy file, in place of the one in your settings.")
@click.option("--session", "session_id", help="Share state with the other proxies that are given this id.")
@click.option("--cwd", help="The project folder that paths in calls are judged against. Default: this one.")
def mcp_proxy(
    server: tuple[str, ...], name: str | None, policy: str | None, session_id: str | None, cwd: str | None
) -> None:
    """Run a stdio MCP SERVER behind the guard: agent-sec-cli mcp-proxy -- SERVER ARGUMENTS...

    Calls, results and tool definitions are checked. A call that needs approval is refused with the command that
    approves it.
    """
    program = shutil.which(server[0])
    if program is None:
        raise InputError(f"{server[0]}: no such program")
    guard = Guard(policy=policy, auditor=recording.auditor(), stored=bool(session_id))
    session = guard.session(id=session_id or os.urandom(8).hex(), agent=AGENT)
    definitions = session.definitions(name or "\0".join(server))
    translator = Translator(session, definitions, os.path.abspath(cwd or "."), _warn)
    sys.exit(relay.run([program, *server[1:]], translator, _warn))


def _warn(text: str) -> None:
    click.echo(f"agent-sec: {printable(text)}", err=True)
