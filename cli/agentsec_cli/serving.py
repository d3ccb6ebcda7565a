"""What `server`, `install` and `status` share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from agentsec_core.text.display import printable
from agentsec_integrations.service import configuration
from agentsec_integrations.service.options import MODES, Options

F = TypeVar("F", bound=Callable[..., Any])

_LISTENING = [
    click.option(
        "--host", help="The address to listen on. Default: 127.0.0.1. Any other needs a token for everything."
    ),
    click.option("--port", type=click.IntRange(0, 65535), help="The first port to try. Default, and 0: 9090."),
    click.option("--mode", type=click.Choice(MODES, False), help="TCP (the default), the Unix socket, or both."),
    click.option("--socket", metavar="PATH", help="The Unix socket."),
    click.option("--shared", is_flag=True, help="Open the socket to every user. Each sees their own records."),
    click.option("--allow-host", "allowed_hosts", multiple=True, metavar="NAME", help="A name that a proxy passes on."),
    click.option("--workers", type=click.IntRange(1, 256), help="Processes, each of which uses a core. Default: 1."),
    click.option("-c", "--config", metavar="FILE", help="AgentMoss's configuration: JSON, YAML or TOML."),
]


def listening(command: F) -> F:
    for option in reversed(_LISTENING):
        command = option(command)
    return command


def configured(config: str | None = None, **flags: Any) -> Options:
    settings, notices = configuration.adopt_files(config)
    for notice in notices:
        click.echo(f"Warning: {printable(notice)}", err=True)
    options = configuration.options(settings, **flags)
    is_hidden = options.socket_mode & 0o077 and Path(options.socket).is_relative_to(options.folder)
    if is_hidden or (flags.get("shared") and not options.socket):
        raise click.UsageError("a shared socket needs a folder that other users can enter; name it with --socket PATH")
    return options
