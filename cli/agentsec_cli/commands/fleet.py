"""`agent-sec-cli fleet`."""

import sys

import click

from agentsec_cli import recording, records, report
from agentsec_cli.inputs import read_text
from agentsec_core import InputError
from agentsec_core.fleet import courier
from agentsec_core.fleet.member import Member
from agentsec_core.fleet.registry import SILENT_SECONDS, Registry
from agentsec_core.store.keys import URL_VARIABLE, Keys
from agentsec_core.text.display import printable

_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.group()
def fleet() -> None:
    """Run many machines under one policy and one record.

    On the service: init, token, machines and revoke. On a machine: enrol, status, sync and leave.
    """


@fleet.command()
def init() -> None:
    """Prepare the database that AGENT_SEC_DATABASE_URL names, or check that this replica fits it."""
    auditor = recording.auditor()
    if not auditor.shared:
        raise InputError(f"set {URL_VARIABLE} to a PostgreSQL URL first. A single service needs no `init`")
    auditor.connect()
    click.echo(f"Ready: {printable(auditor.status()['database'])}")
    click.echo(f"Every replica needs a copy of {printable(str(Keys().secret_path))}. Keep one safe, too.")


@fleet.command()
@click.option("--uses", type=int, default=1, show_default=True, help="How many machines may enrol with it.")
@click.option("--hours", type=float, default=24, show_default=True, help="How long it lasts.")
@click.option("--note", default="", help="For the audit record.")
@click.option("--withdraw", metavar="ID", help="End an earlier token instead.")
@_json
def token(uses: int, hours: float, note: str, withdraw: str | None, as_json: bool) -> None:
    """Print a token with which machines enrol."""
    registry = Registry(recording.auditor())
    if withdraw is not None:
        registry.withdraw(withdraw)
        click.echo(report.as_json({"withdrawn": withdraw}) if as_json else "Withdrawn.")
        return
    made = registry.token(uses, hours, note)
    click.echo(made.model_dump_json() if as_json else made.token)
    if not as_json:
        click.echo(f"Id {made.id}; uses: {made.uses}; until {records.local_time(made.expires_at)}.", err=True)


@fleet.command()
@click.option(
    "--silent-after",
    metavar="SECONDS",
    type=click.IntRange(0),
    default=SILENT_SECONDS,
    show_default=True,
    help="A machine that has not been heard from for this long is silent.",
)
@_json
def machines(silent_after: int, as_json: bool) -> None:
    """List the enrolled machines, the silent ones first."""
    roll = Registry(recording.auditor()).machines(silent_after)
    if as_json:
        report.print_json(roll.model_dump())
    elif not roll.machines:
        click.echo("No machine is enrolled.")
    else:
        rows = [
            [
                *(it.id, it.name, it.status, f"{records.duration(it.silent_seconds)} ago"),
                "current" if it.policy_current else "outdated",
                *(str(it.events), str(it.pending), str(it.lost), it.problem),
            ]
            for it in roll.machines
        ]
        records.print_table(["ID", "NAME", "STATUS", "SEEN", "POLICY", "EVENTS", "PENDING", "LOST", "PROBLEM"], rows)


@fleet.command()
@click.argument("machine")
def revoke(machine: str) -> None:
    """Stop listening to the MACHINE with this id or name. Its records stay."""
    click.echo(f"Revoked {Registry(recording.auditor()).revoke(machine).name}.")


@fleet.command()
@click.argument("url")
@click.option("--token", "given", help="The enrolment token. Default: standard input, which keeps it out of `ps`.")
@click.option("--name", default="", help="What the console calls this machine. Default: its host name.")
@click.option("--ca-file", metavar="FILE", help="Certificates to trust for the service, in place of the system's.")
@click.option("--history", is_flag=True, help="Also forward the records from before now.")
def enrol(url: str, given: str | None, name: str, ca_file: str | None, history: bool) -> None:
    """Join the fleet of the service at URL: take its policy, and forward records to it."""
    if given is None:
        given = click.prompt("Token", hide_input=True) if sys.stdin.isatty() else read_text("-")
    member = Member()
    member.enrol(url, given, name=name, authorities=read_text(ca_file) if ca_file else "", history=history)
    _show(member)


@fleet.command()
@_json
def status(as_json: bool) -> None:
    """Show this machine's fleet, policy version and spool, without asking the service."""
    if as_json:
        report.print_json(Member().status())
    else:
        _show(Member())


@fleet.command()
@click.option("--watch", is_flag=True, help="Keep at it, so that the machine reports even while no agent runs.")
@click.option("--history", is_flag=True, help="Offer every stored record again; the service keeps each once.")
def sync(watch: bool, history: bool) -> None:
    """Pull the policy and forward what waits, now. While agents run, this happens by itself."""
    member = Member()
    if history or not (watch and member.enrolled):
        click.echo(f"Records forwarded: {member.synchronise(history=history)}")
    if watch:
        with courier.announced(member.folder):
            courier.keep_in_step(member, forever=True, report=recording.warn)


@fleet.command()
@click.option("--force", is_flag=True, help="Leave even if the service cannot be told, or records still wait.")
def leave(force: bool) -> None:
    """Leave the fleet, and go back to this machine's own policy."""
    Member().leave(force=force)
    click.echo("This machine has left its fleet.")


def _show(member: Member) -> None:
    found = member.status()
    if not found["enrolled"]:
        click.echo("This machine is in no fleet.")
        return
    lines = {
        "Fleet": found["url"],
        "Key": found["key"],
        "Machine": f"{found['name']} ({found['id']})",
        "Policy": "none yet" if found["policy_version"] is None else f"version {found['policy_version']}",
        "Last sync": records.local_time(found["last_sync"]) if found["last_sync"] else "never",
        "Records": f"{found['pending']} pending, {found['lost']} lost",
        "Problem": found["problem"],
    }
    for label, text in lines.items():
        if text:
            click.echo(f"{label + ':':<11}{printable(text)}")
