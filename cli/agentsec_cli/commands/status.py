"""`agent-sec-cli status`."""

import click

from agentsec_cli import report, serving
from agentsec_core.text.display import printable
from agentsec_integrations.service import instances


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="Ask this loopback port, as for another user's service.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def status(port: int | None, as_json: bool) -> None:
    """Say whether the service of this AGENT_MOSS_INSTANCE runs, and where. Exits with 1 if not."""
    options = serving.configured()
    if port:
        where = {"url": instances.url_of("127.0.0.1", port), "port": port}
        found = [where | health] if (health := instances.probe(where)) else []
    else:
        found = instances.running(options)
    own = next((it for it in found if it["instance"] == options.instance), None)
    others = [it for it in found if it is not own]
    if as_json:
        report.print_json({"running": bool(own), "instance": options.instance, **(own or {}), "others": others})
    else:
        click.echo(f"{'Running' if own else 'Not running'}{options.instance and f': instance {options.instance}'}")
        facts: instances.Found = (own or {}) | {"console": own and own["url"] and f"{own['url']}/console/"}
        facts["layers"] = ", ".join(f"{name} {'on' if on else 'off'}" for name, on in facts.get("layers", {}).items())
        for name in ("version", "pid", "port", "socket", "console", "layers"):
            if facts.get(name):
                click.echo(f"  {name.capitalize() + ':':9}{printable(str(facts[name]))}")
        for it in others:
            click.echo(printable(f"Also running: instance {it['instance'] or '(none)'} on {it['url'] or it['socket']}"))
    click.get_current_context().exit(0 if own else 1)
