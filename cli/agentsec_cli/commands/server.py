"""`agent-sec-cli server`."""

import os
from typing import Any

import click

from agentsec_cli import serving
from agentsec_core import __version__
from agentsec_core._state import write_private
from agentsec_core.text.display import printable
from agentsec_integrations.service import configuration, instances, require_extra
from agentsec_integrations.service.callers import LINK_SECONDS, Tokens
from agentsec_integrations.service.options import Options, is_loopback

_LEAST_TOKEN = 16


@click.command()
@serving.listening
@click.option("--no-link", is_flag=True, help="Print no sign-in link, as when the output goes to a log.")
@click.option("--link", is_flag=True, help="Only print a new sign-in link for the service that runs.")
@click.option("--token", type=click.Choice(["person", "agent"], False), help="Only print this token.")
@click.option("--new-tokens", is_flag=True, help="Only replace both tokens, from the service's next start.")
def server(no_link: bool, link: bool, token: str | None, new_tokens: bool, **flags: Any) -> None:
    """Serve the guard and its console over HTTP, until stopped. If the port is taken, the next free one is used."""
    options = serving.configured(**flags)
    if new_tokens:
        Tokens(options).renew()
        click.echo("Restart the service. That ends the old tokens, but for any that a variable or a file sets.")
    elif token:
        click.echo(getattr(Tokens(options), token))
    elif link:
        click.echo(_link(options))
    else:
        require_extra()
        from agentsec_integrations.service.serving import serve

        serve(options, lambda found: _greet(found, not no_link))


def _link(options: Options) -> str:
    for found in instances.running(options):
        if found["instance"] == options.instance and found["url"]:
            return Tokens(options).link(found["url"])
    raise click.ClickException("no service of this instance listens on a port; start one with `agent-sec-cli server`")


def _greet(options: Options, with_link: bool) -> None:
    tokens = Tokens(options)
    if os.environ.get("AGENT_MOSS_AUTH_MODE", "").strip().lower() == "auto" and not options.agent_tokens:
        write_private(configuration.moss_folder() / "auth_token", tokens.agent.encode())
    url = "" if options.mode == "socket" else instances.url_of(options.host, options.port)
    where = " and ".join(filter(None, [url, printable(options.socket)]))
    click.echo(f"agent-sec {__version__}{options.instance and f' ({options.instance})'} listens on {where}")
    if url and not is_loopback(options.host):
        click.echo(f"On {options.host} every request needs a token: `agent-sec-cli server --token agent` prints one.")
        click.echo("The service speaks plain HTTP. Put a proxy with TLS in front of it.")
    if 0 < len(options.console_token) < _LEAST_TOKEN:
        click.echo(f"Warning: an agent can guess a console token of fewer than {_LEAST_TOKEN} characters.", err=True)
    if url and with_link:
        click.echo(f"Console (this link signs you in once, within {LINK_SECONDS // 60} minutes):")
        click.echo(f"  {tokens.link(url)}")
    elif url:
        click.echo("`agent-sec-cli server --link` prints a link that signs you in to the console.")
