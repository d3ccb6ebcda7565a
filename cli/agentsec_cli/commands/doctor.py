"""`agent-sec-cli doctor`."""

import contextlib
import os
import time
from datetime import datetime
from typing import Any

import click

from agentsec_cli import report
from agentsec_core import AgentSecError, Filter, Guard
from agentsec_core.settings.policy import CAPABILITIES
from agentsec_core.text.display import printable
from agentsec_integrations.hooks import pause
from agentsec_integrations.hooks.hosts import HOSTS, Host, host_named
from agentsec_integrations.hooks.install import health


@click.command()
@click.argument("names", metavar="[HOST]...", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def doctor(names: tuple[str, ...], as_json: bool) -> None:
    """Prove that each installed hook answers, and name what is unprotected.

    Exits with 1 if the settings are broken, or a host that is here is not under guard.
    """
    chosen = [host_named(name) for name in names]
    problems, warnings, guard = [], [], None
    try:
        guard = Guard()
        warnings += _leniency(guard)
    except AgentSecError as error:
        problems.append(str(error))
    if until := pause.ends():
        warnings.append(f"paused until {time.strftime('%H:%M', time.localtime(until))}; `pause off` ends that")
    hosts = [_examine(host, guard) for host in chosen or HOSTS.values()]
    hosts = [it for it in hosts if chosen or it["state"] != "not found"]
    healthy = not problems and not any(it["problems"] for it in hosts)
    if as_json:
        report.print_json({"ok": healthy, "problems": problems, "warnings": warnings, "hosts": hosts})
    else:
        _section("Settings", "loaded", problems, warnings, [])
        for it in hosts:
            heard = f"last used {it['last_used'][:16].replace('T', ' ')} UTC" if it["last_used"] else "not used yet"
            good = f"the hook answers in {it['answer_ms']} ms; {heard}"
            _section(HOSTS[it["host"]].title, good, it["problems"], it["warnings"], it["unprotected"])
        if not hosts:
            click.echo("No agent host was found.")
    click.get_current_context().exit(0 if healthy else 1)


def _leniency(guard: Guard) -> list[str]:
    if guard.policies.observes:
        return ["the policy only observes; `agent-sec-cli hooks report` shows what it would have stopped"]
    lenient = [name for name in CAPABILITIES if not guard.policies.enforces(name)]
    notes = [f"the policy's mode for `{name}` stops nothing" for name in lenient]
    if overlay := guard.judge.rules.overlay:
        off = [name for name in ("actions", "sessions") if not overlay.layer_on(name)]
        off += [name for name in overlay.changes.categories if not overlay.category_on(name)]
        notes += [f"`{name}` is switched off; see `agent-sec-cli policy show`" for name in off]
    return notes


def _examine(host: Host, guard: Guard | None) -> dict[str, Any]:
    status = health.status(host)
    problems, warnings, seconds = list(status.problems), [], None
    if status.state in ("not found", "not installed"):
        problems.append(f"unprotected: no hook is installed; run `agent-sec-cli hooks install {host.name}`")
    elif status.state != "unreadable":
        try:
            seconds = health.probe(host)
            warnings += [
                f"{name} stops nothing, by a variable or the plugin's settings" for name in health.relaxed(host)
            ]
        except AgentSecError as error:
            problems.append(str(error))
        if not host.tested:
            warnings.append("this adapter was tested from the host's documents only")
    last_used = _last_used(host, guard) if seconds else None
    changed = seconds and os.path.getmtime(status.file) if os.path.exists(status.file) else None
    if host.name == "codex" and changed and (not last_used or datetime.fromisoformat(last_used).timestamp() < changed):
        warnings.append("it has not called the hook since its entries changed, so its trust in them is unproven")
    return status._asdict() | {
        "answer_ms": seconds and round(seconds * 1000),
        "last_used": last_used,
        "problems": problems,
        "warnings": warnings,
        "unprotected": host.gaps if seconds else [],
    }


def _last_used(host: Host, guard: Guard | None) -> str | None:
    """Only a record that the host itself caused proves that it calls the hook."""
    with contextlib.suppress(AgentSecError):
        events = guard.auditor.events(Filter(agent_name=host.name), limit=500) if guard and guard.auditor else []
        return next((it["timestamp"] for it in events if it["session_id"] != health.PROBE_SESSION), None)
    return None


def _section(title: str, good: str, problems: list[str], warnings: list[str], gaps: list[str]) -> None:
    click.echo(
        f"{report.badge('FAIL', 'deny')} {title}" if problems else f"{report.badge('ok', 'pass')}   {title}: {good}"
    )
    for label, lines in (("", problems), ("Note: ", warnings), ("Cannot prevent: ", gaps)):
        for line in lines:
            click.echo(f"       {click.style(label, dim=True)}{printable(line)}")
