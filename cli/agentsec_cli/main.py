"""The root command. Subcommands are imported only when they run."""

import atexit
import gc
import importlib
import io
import os
import sys
from typing import Any

import click

from agentsec_cli import commands, recording
from agentsec_core import AgentSecError, __version__
from agentsec_core.text.display import printable


class _Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        files = os.listdir(commands.__path__[0])
        return sorted(file[:-3].replace("_", "-") for file in files if file.endswith(".py") and file[0] != "_")

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(importlib.import_module(f"{commands.__name__}.{name}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (AgentSecError, OSError) as error:
            message = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) else str(error)
            click.echo("Error: " + "\n".join(map(printable, message.splitlines())), err=True)
            ctx.exit(2 if ctx.invoked_subcommand == "analyze" else 1)  # To `analyze`, 1 means Deny.


@click.group(cls=_Root, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="agent-sec-cli")
@click.option("--trace-context", metavar="JSON", help="Ids for the audit record: session_id, run_id, tool_call_id, ...")
@click.option("--otel-context", hidden=True)
# AgentSecCore's hooks pass these two. There is no daemon to reach, and a scan keeps its own deadline.
@click.option("--socket", hidden=True, expose_value=False)
@click.option("--timeout-ms", type=int, hidden=True, expose_value=False)
def main(trace_context: str | None, otel_context: str | None) -> None:
    """Guard AI agents: judge their actions, scan their text and skills, and keep the evidence."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    atexit.register(gc.freeze)  # Collecting all garbage on the way out would be a sixth of a short run.
    recording.set_context(trace_context, otel_context)
