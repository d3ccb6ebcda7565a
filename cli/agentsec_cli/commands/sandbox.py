"""`agent-sec-cli sandbox`."""

import json
from typing import Any

import attrs
import click

from agentsec_cli import recording, report
from agentsec_core import AgentSecError
from agentsec_core.sandbox import Sandbox, SandboxPolicy
from agentsec_core.text.display import printable

_NOT_RUN = 125
_REST_IS_THE_COMMAND = {"allow_interspersed_args": False}
_WAY_OUT = (
    "This command ran in a sandbox. If it needs more than it got there, repeat it with the comment `# unconfined` "
    "at its end, and the person will be asked."
)


@click.group()
def sandbox() -> None:
    """Run a command confined to its folder, without credentials or network."""


@sandbox.command(context_settings=_REST_IS_THE_COMMAND)
@click.option("--policy", "file", metavar="FILE", help="A policy file. The other options add to it.")
@click.option("--auto", is_flag=True, help="Also grant what `sandbox explain` finds that the command needs.")
@click.option("--read", multiple=True, metavar="PATH", help="Show this too, read-only.")
@click.option("--write", multiple=True, metavar="PATH", help="Make this writable too.")
@click.option("--hide", multiple=True, metavar="PATH", help="Hide this too.")
@click.option("--host", "hosts", multiple=True, metavar="NAME[:PORT]", help="Let it reach this host, by a proxy.")
@click.option("--network", is_flag=True, help="Let it use the machine's whole network.")
@click.option("--variable", "variables", multiple=True, metavar="NAME", help="Pass on this secret variable.")
@click.option("--read-only", is_flag=True, help="Make the working folder read-only too.")
@click.option("--timeout", type=float, default=0, metavar="SECONDS", help="Stop it after this time.")
@click.option("--memory-mb", type=int, default=0, help="Limit its memory.")
@click.option("--processes", type=int, default=0, help="Limit the number of its processes.")
@click.option("--workspace", metavar="FOLDER", help="The working folder, if that lies above the current one.")
@click.option("--guarded", is_flag=True, hidden=True)
@click.argument("command", nargs=-1, required=True)
def run(
    command: tuple[str, ...], file: str | None, auto: bool, workspace: str | None, guarded: bool, **grants: Any
) -> None:
    """Run COMMAND confined, and exit as it does: 124 on a timeout, 125 if it could not be confined."""
    code, notes = _NOT_RUN, tuple[str, ...]()
    try:
        policy = SandboxPolicy(**grants).joined(SandboxPolicy.from_file(file) if file else SandboxPolicy())
        box = Sandbox(auditor=recording.auditor())
        if auto:
            policy = policy.joined(box.explain(command).policy)
        result = box.run(
            command, policy=policy, workspace=workspace, capture=False, signals=True, context=recording.context()
        )
    except AgentSecError as error:
        click.echo(f"Error: {printable(str(error))}", err=True)
    else:
        code, notes = result.returncode, result.refusals
    for note in (*notes, *([_WAY_OUT] if guarded and (code or notes) else [])):
        click.echo(f"sandbox: {note}", err=True)
    click.get_current_context().exit(code)


@sandbox.command(context_settings=_REST_IS_THE_COMMAND)
@click.option("--format", "form", type=click.Choice(["text", "json"], case_sensitive=False), default="text")
@click.argument("command", nargs=-1, required=True)
def explain(command: tuple[str, ...], form: str) -> None:
    """Print the least policy for COMMAND, as a file for `run --policy`. One argument is read as a line of bash."""
    found = Sandbox(auditor=False).explain(command[0] if len(command) == 1 else command)
    grants = found.policy.as_data()
    if form == "json":
        report.print_json({**attrs.asdict(found, recurse=False), "policy": grants})
        return
    remarks = {"": found.reasons, "Not granted: ": found.withheld, "Cannot work confined: ": found.needs_host}
    remarks["May need more: "] = found.gaps
    lines = [f"# {heading}{text}" for heading, texts in remarks.items() for text in texts]
    lines += [f"{name}: {json.dumps(value)}" for name, value in grants.items()]
    click.echo("\n".join(lines if grants else [*lines, "# The default policy, with no grants.", "{}"]))
