"""`agent-sec-cli events`."""

import contextlib
import datetime
import itertools
import math
import re
import textwrap
import time
from collections.abc import Iterator
from typing import Any

import attrs
import click

from agentsec_cli import recording, records
from agentsec_cli.inputs import read_text
from agentsec_cli.report import as_json, print_json
from agentsec_core import InputError
from agentsec_core.auditor import Auditor
from agentsec_core.auditor.records import CATEGORIES, EPOCH, KNOWN_TYPES, Record
from agentsec_core.auditor.results import Filter
from agentsec_core.text.display import printable

_KNOWN = {"event_type": KNOWN_TYPES, "category": [CATEGORIES.get(name, name) for name in KNOWN_TYPES]}
_TABLE_ROWS = 1000
_SECTIONS = {
    "hardening": ("Hardening", "Runs performed"),
    "asset_verify": ("Asset Verification", "Verifications performed"),
    "code_scan": ("Code Scanning", "Scans performed"),
    "sandbox": ("Sandbox Guard", "Total interventions"),
    "prompt_scan": ("Prompt Scan", "Scans performed"),
    "pii_scan": ("PII Scan", "Scans performed"),
    "skill_ledger": ("Skill Ledger", "Operations performed"),
    "input_decision": ("Inputs", "Decisions made"),
    "action_decision": ("Actions", "Decisions made"),
    "result_decision": ("Tool Results", "Decisions made"),
    "output_decision": ("Answers", "Decisions made"),
    "definition_decision": ("Tool Definitions", "Decisions made"),
    "approval": ("Approvals", "Answers given"),
}
_STATUS = {"good": ("Good ✓", "green"), "needs_attention": ("Needs attention ⚠", "yellow")}


@click.command()
@click.option("--event-type", help="Such as code_scan or action_decision.")
@click.option("--category")
@click.option("--verdict", help="Such as deny, ask, warn, allow or pass.")
@click.option("--result", help="succeeded or failed: whether the check ran, not what it found.")
@click.option("--trace-id")
@click.option("--session-id")
@click.option("--run-id")
@click.option("--call-id")
@click.option("--tool-call-id")
@click.option("--event-id")
@click.option("--agent-name")
@click.option("--principal")
@click.option("--mentions", metavar="VALUE", help="An address or key that was masked; - reads it from standard input.")
@click.option("--since", metavar="TIME", help="From this ISO 8601 time on. Without a zone it is local.")
@click.option("--until", metavar="TIME", help="Before this time.")
@click.option("--last-hours", type=float)
@click.option("--limit", type=int, default=100, show_default=True)
@click.option("--offset", type=int, default=0)
@click.option("--include-details", is_flag=True, help="In the table too; JSON always has them.")
@click.option("-o", "--output", metavar="[table|json|jsonl]", help="Default: table.")
@click.option("--count", is_flag=True, help="Print only how many there are.")
@click.option("--count-by", metavar="FIELD", help="Count by category, event_type, trace_id, verdict, session_id, ...")
@click.option("--summary", is_flag=True, help="The security posture, by default of the last 24 hours.")
@click.option("-f", "--follow", is_flag=True, help="Print new events as JSON lines, until interrupted.")
@click.option("--socket", hidden=True, expose_value=False)
def events(
    last_hours: float | None,
    limit: int,
    offset: int,
    include_details: bool,
    output: str | None,
    count: bool,
    count_by: str | None,
    summary: bool,
    follow: bool,
    **filters: Any,
) -> None:
    """List, count or sum up security events, the newest first."""
    if summary + count + follow + (count_by is not None) > 1:
        raise InputError("--summary, --count, --count-by and --follow exclude one another")
    if output and (summary or (follow and output.lower() != "jsonl")):
        raise InputError(f"--{'summary' if summary else 'follow'} has a form of its own; leave out --output")
    output = (output or "table").lower()
    if output not in ("table", "json", "jsonl"):
        raise InputError("--output must be table, json or jsonl")
    if limit < 0 or offset < 0:
        raise InputError("--limit and --offset must not be negative")
    if summary and last_hours is None and filters["since"] is None and filters["until"] is None:
        last_hours = 24
    auditor = recording.auditor()
    where = _filter(filters, last_hours)
    _warn_of_unknown_names(auditor, where)
    if summary:
        _print_summary(auditor, where, last_hours)
    elif follow:
        _follow(auditor, where)
    elif count:
        click.echo(max(0, auditor.count(where) - offset))
    elif count_by is not None:
        print_json(auditor.count_by(count_by.lower().replace("-", "_"), where))
    elif output == "table":
        _print_table(auditor.iter_events(where, limit=limit, offset=offset), include_details)
    else:
        _print_json(auditor.iter_events(where, limit=limit, offset=offset), output == "jsonl")


def _warn_of_unknown_names(auditor: Auditor, where: Filter) -> None:
    for name, known in _KNOWN.items():
        value = getattr(where, name)
        if value is not None and value not in known and not auditor.count(Filter(**{name: value})):
            click.echo(f"Warning: unknown {name} '{printable(value)}'; known: {', '.join(known)}", err=True)


def _follow(auditor: Auditor, where: Filter) -> None:
    seen = max((event["seq"] for event in auditor.iter_events(limit=_TABLE_ROWS)), default=0)
    click.echo("Waiting for new events; Ctrl-C stops.", err=True)
    with contextlib.suppress(KeyboardInterrupt):
        while True:
            for event in sorted(auditor.iter_events(attrs.evolve(where, after=seen)), key=lambda it: it["seq"]):
                click.echo(as_json(event))
                seen = event["seq"]
            time.sleep(0.25)


def _filter(filters: dict[str, Any], last_hours: float | None) -> Filter:
    for name in ("event_type", "category", "verdict", "result"):
        filters[name] = filters[name] and filters[name].strip()
    for name in ("verdict", "result"):
        filters[name] = filters[name] and filters[name].lower()
    if filters["result"] not in (None, "succeeded", "failed"):
        raise InputError("--result must be succeeded or failed; --verdict filters by what was found")
    if filters["mentions"] == "-":
        filters["mentions"] = read_text("-").strip()
    for name in ("since", "until"):
        filters[name] = _moment(name, filters[name])
    where = Filter(**filters)
    if last_hours is None:
        if where.since and where.until and where.since > where.until:
            raise InputError("--since is after --until")
        return where
    if where.since or where.until:
        raise InputError("--last-hours excludes --since and --until")
    if math.isnan(last_hours) or last_hours < 0:
        raise InputError("--last-hours must be 0 or more")
    return attrs.evolve(where, since=EPOCH + datetime.timedelta(seconds=max(0, time.time() - last_hours * 3600)))


def _moment(name: str, text: str | None) -> datetime.datetime | None:
    if text is None:
        return None
    padded = re.sub(
        r"^(\d{4})[-/.](\d\d?)[-/.](\d\d?)", lambda m: f"{m[1]}-{m[2]:0>2}-{m[3]:0>2}", text.strip().upper()
    )
    try:
        return datetime.datetime.fromisoformat(padded).astimezone()
    except (ValueError, OverflowError, OSError):
        raise InputError(
            f"--{name} must be an ISO 8601 time, such as 2027-01-04 or 2027-01-04T09:30:00+08:00"
        ) from None


def _print_json(found: Iterator[Record], as_lines: bool) -> None:
    """One event at a time, so that a long export needs no more memory than a short one."""
    opening = "[\n"
    for event in found:
        if as_lines:
            click.echo(as_json(event))
        else:
            click.echo(opening + textwrap.indent(as_json(event, 2), "  "), nl=False)
            opening = ",\n"
    if not as_lines:
        click.echo("[]" if opening == "[\n" else "\n]")


def _print_table(found: Iterator[Record], include_details: bool) -> None:
    total = 0
    while page := list(itertools.islice(found, _TABLE_ROWS)):
        rows = [
            [
                *(event["event_type"], event["category"], event["result"], records.local_time(event["timestamp"])),
                *(event["verdict"] or "-", records.gist(event["details"].get("request"), 48)),
            ]
            for event in page
        ]
        header = ["EVENT_TYPE", "CATEGORY", "RESULT", "TIMESTAMP", "VERDICT", "REQUEST"]
        records.print_table(header, rows, [event["details"] for event in page if include_details])
        total += len(page)
    click.echo(f"\n{total} event{'s' * (total != 1)}" if total else "No events found.")


def _print_summary(auditor: Auditor, where: Filter, hours: float | None) -> None:
    posture = auditor.summary(where)
    ends = [
        f"{name} {records.local_time(at.timestamp())}" for name in ("since", "until") if (at := getattr(where, name))
    ]
    click.echo(f"Security Posture Summary ({', '.join(ends) if hours is None else f'last {hours:g} hours'})\n")
    if posture["status"] == "no_events":
        click.echo("No events found.")
        return
    status, colour = _STATUS[posture["status"]]
    click.echo(f"System Status: {click.style(status, fg=colour, bold=True)}")
    categories = posture["categories"]
    for name in (name for name in dict.fromkeys([*_SECTIONS, *categories]) if name in categories):
        part, (title, doing) = categories[name], _SECTIONS.get(name, (printable(name), "Events"))
        results = "" if name == "sandbox" else f" (succeeded: {part['succeeded']}, failed: {part['failed']})"
        click.echo(f"\n--- {title} ---\n  {doing}: {part['total']}{results}")
        if part["verdicts"]:
            click.echo(f"  Verdict: {records.counts(dict(part['verdicts'].most_common()))}")
        if "failed" in (latest := part.get("latest", {})):
            passed, failed = (_how_many(latest.get(key)) for key in ("passed", "failed"))
            click.echo(f"\n  Latest result:\n    {passed} passed, {failed} failed")
            if name == "asset_verify":
                state = "FAILURES DETECTED" if failed else "ALL CLEAR" if passed else "NOTHING CHECKED"
                click.echo(f"    Integrity status: {state}")
    age = time.time() - datetime.datetime.fromisoformat(posture["last_event"]).timestamp()
    click.echo(
        f"\n---\nTotal events: {posture['total']}  |  Failed: {posture['failed']}  |  "
        f"Last event: {records.duration(age)} ago"
    )
    if posture["attention"]:
        click.echo("\nSuggested actions:\n" + "\n".join(f"  {advice}" for advice in posture["attention"]))


def _how_many(value: object) -> int:
    return len(value) if isinstance(value, list) else value if isinstance(value, int) else 0
