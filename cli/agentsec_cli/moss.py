"""`agent-moss`: the commands that AgentMoss has, under its name."""

from typing import Any

import click

from agentsec_cli import main as root
from agentsec_core import __version__

_COMMANDS = ["analyze", "init", "install", "server", "status"]


class _Moss(type(root.main)):  # type: ignore[misc]
    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS


@click.group(cls=_Moss, context_settings=root.main.context_settings)
@click.version_option(__version__, "-V", "--version", prog_name="agent-moss", message="%(prog)s %(version)s")
@click.pass_context
def main(ctx: click.Context) -> Any:
    """agent-sec's judge and service, with AgentMoss's commands. `agent-sec-cli` has these and all the others."""
    ctx.invoke(root.main.callback, trace_context=None, otel_context=None)  # type: ignore[arg-type]
    if ctx.invoked_subcommand == "analyze":
        from agentsec_integrations.service.configuration import adopt_files

        adopt_files()


def run() -> None:
    main(prog_name="agent-moss")


if __name__ == "__main__":
    run()
