"""`agent-sec-cli hooks`."""

import collections
import datetime
import difflib
import sys
from collections.abc import Callable
from typing import Any

import click

from agentsec_cli import recording, report
from agentsec_core import AgentSecError, ConfigError, Filter, Scanner, Settings
from agentsec_core.text.display import printable
from agentsec_integrations.hooks import install as installer
from agentsec_integrations.hooks.hosts import HOSTS, Host, host_named
from agentsec_integrations.hooks.install import health

_HOSTS = click.argument("names", metavar="[HOST]...", nargs=-1)
_JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def _changing(command: Callable[..., None]) -> click.Command:
    command = click.option("--dry-run", is_flag=True, help="Show the change, and make none.")(command)
    command = click.option("-y", "--yes", is_flag=True, help="At a terminal, do not ask first.")(command)
    return hooks.command()(_HOSTS(command))


@click.group(epilog=f"HOST is one of {', '.join(HOSTS)}.")
def hooks() -> None:
    """Put agent hosts under guard."""


@_changing
def install(names: tuple[str, ...], yes: bool, dry_run: bool) -> None:
    """Register the hook with each HOST, or with all that are found. It is safe to repeat."""
    chosen = [host_named(name) for name in names] or list(filter(installer.is_present, HOSTS.values()))
    if not chosen:
        raise click.ClickException(f"no host was found; name one of {', '.join(HOSTS)}")
    _change(chosen, True, yes, dry_run)
    if not dry_run:  # The first prompt should not have to wait for these rules to compile.
        Scanner().scan_prompt("Hello.")


@_changing
def uninstall(names: tuple[str, ...], yes: bool, dry_run: bool) -> None:
    """Take the hook out of each HOST, or out of all."""
    here = [it for it in HOSTS.values() if it.home.is_dir() or installer.protection_file(it).exists()]
    _change([host_named(name) for name in names] or here, False, yes, dry_run)


def _change(chosen: list[Host], wanted: bool, yes: bool, dry_run: bool) -> None:
    failed, done = False, "installed" if wanted else "uninstalled"
    for host in chosen:
        try:
            changes = installer.plan(host, wanted)
            for change in changes:
                _show(change)
            if not changes:
                click.echo(f"{host.title}: {'already' if wanted else 'not'} installed.")
            elif dry_run or not (yes or not sys.stdin.isatty() or click.confirm(f"Change {host.title}?", True)):
                click.echo(f"{host.title}: nothing was changed.")
                continue
            else:
                installer.apply(changes)
                recording.record(
                    "hooks", {"host": host.name, "files": [str(it.path) for it in changes]}, {"status": done}
                )
                click.echo(f"{host.title}: {done}. Restart it if it is running.")
            if wanted and not dry_run:
                again = [health.TRUST_CODEX] * (host.name == "codex" and any(not it.is_ours for it in changes))
                for problem in dict.fromkeys([*health.status(host).problems, *again]):
                    click.echo(f"  {report.badge('To do:', 'warn')} {printable(problem)}.")
                health.probe(host)
        except (ConfigError, OSError) as error:
            click.echo(f"Error: {host.title}: {printable(str(error))}", err=True)
            failed = True
    if failed:
        click.get_current_context().exit(1)


def _show(change: installer.Change) -> None:
    verb = "Create" if change.before is None else "Remove" if change.after is None else "Change"
    click.secho(f"{verb} {printable(str(change.path))}", bold=True)
    if not change.is_ours:
        lines = difflib.unified_diff((change.before or "").splitlines(), (change.after or "").splitlines(), n=0)
        text = "\n".join(line for line in list(lines)[2:] if not line.startswith("@@"))
        try:  # A line that only gains a comma may hold the user's key.
            text = Scanner(Settings()).redact(text, categories=["credential"])
        except AgentSecError:
            text = "\n".join(line for line in text.splitlines() if installer.NAME in line)
        for line in text.splitlines():
            click.secho(f"  {printable(line.expandtabs(4))}", fg="green" if line.startswith("+") else "red")


@hooks.command()
@_HOSTS
@_JSON
def status(names: tuple[str, ...], as_json: bool) -> None:
    """Say where the hook is installed. `doctor` also tries it."""
    found = [(host, health.status(host)) for host in [host_named(name) for name in names] or HOSTS.values()]
    if as_json:
        report.print_json([it._asdict() for _, it in found])
        return
    for host, it in found:
        click.echo(f"{host.name:12} {it.state:14} {'' if it.state == 'not found' else printable(it.file)}".rstrip())
        for problem in it.problems:
            click.echo(f"  {report.badge('!', 'warn')} {printable(problem)}")


@hooks.command("report")
@click.option("--days", type=click.FloatRange(0, 36_500, min_open=True), default=7, help="How far back. 7 by default.")
@_JSON
def would_have(days: float, as_json: bool) -> None:
    """What would have been blocked or asked about, had it not been for `observe`, a lenient mode or a pause."""
    since = datetime.datetime.now(datetime.UTC) - datetime.timedelta(days=days)
    groups: dict[tuple[str, str], dict[str, Any]] = {}
    checks = 0
    for kind in ("action_decision", "input_decision", "result_decision", "output_decision", "hook_decision"):
        for event in recording.auditor().iter_events(Filter(event_type=kind, verdict="allow", since=since)):
            checks += event["session_id"] != health.PROBE_SESSION
            _count(event, groups)
    rows = sorted(groups.values(), key=lambda it: (it["outcome"] != "deny", -it["count"]))
    if as_json:
        report.print_json({"since": since.isoformat(timespec="seconds"), "allowed": checks, "would_have": rows})
        return
    total = sum(row["count"] for row in rows)
    click.echo(f"Of {checks} checks that passed in the last {days:g} days, {total} would have been stopped.")
    for row in rows:
        hosts = ", ".join(map(str, row["hosts"]))
        click.echo(f"\n  {report.badge(row['outcome'], row['outcome'])}  {row['rule']}  {row['count']}x  {hosts}")
        for line in (row["reason"], *row["examples"]):
            click.echo(f"    {printable(line)}")


def _count(event: dict[str, Any], groups: dict[tuple[str, str], dict[str, Any]]) -> None:
    request, result = event["details"]["request"], event["details"]["result"]
    if not isinstance(result, dict) or not result.get("observed"):
        return
    worst = (result.get("findings") or [{}])[0]
    key = result["observed"], worst.get("rule_id", "credential-in-prompt" if "findings" not in result else "failure")
    reason = worst.get("message") or result.get("reason", "")
    row = groups.setdefault(
        key,
        {
            "outcome": key[0],
            "rule": key[1],
            "count": 0,
            "reason": reason,
            "hosts": collections.Counter(),
            "examples": [],
        },
    )
    row["count"] += 1
    row["hosts"][event["agent_name"] or "application"] += 1
    example = worst.get("evidence") or worst.get("detail") or (isinstance(request, dict) and request.get("tool"))
    if example and example not in row["examples"] and len(row["examples"]) < 3:
        row["examples"].append(example)
