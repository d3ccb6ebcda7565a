"""`agent-sec-cli observability`."""

import json
import sys

import click

from agentsec_cli import recording, records
from agentsec_cli.inputs import read_text
from agentsec_cli.report import print_json
from agentsec_core import InputError
from agentsec_core.auditor import observations
from agentsec_core.text.display import printable

_socket = click.option("--socket", hidden=True, expose_value=False)


@click.group()
def observability() -> None:
    """Record and review what agents did."""


@observability.command()
@click.option("--stdin", is_flag=True, help="Read the record from standard input. Required.")
@click.option("--format", "form", default="json", metavar="json")
@_socket
def record(stdin: bool, form: str) -> None:
    """Store one record, masked. Silent if it was stored; exits 1 if not."""
    if not stdin or form.lower() != "json":
        raise InputError("pass --stdin, and the record as JSON on standard input")
    try:
        given = json.loads(read_text("-"))
    except json.JSONDecodeError as error:
        raise InputError(f"standard input:{error.lineno}: not valid JSON: {error.msg}") from None
    except RecursionError:
        raise InputError("standard input: nested too deeply") from None
    except ValueError as error:
        raise InputError(str(error)) from None
    if not isinstance(given, dict) or not isinstance(given.get("metadata"), dict) or given.get("observedAt") is None:
        raise InputError("a record is an object with `hook`, `observedAt`, `metadata` and `metrics`")
    auditor = recording.auditor()
    context = recording.context(over=given["metadata"])
    hook, metrics = given.get("hook", ""), given.get("metrics", {})
    if not auditor.observe(hook, metrics, context=context, observed_at=given["observedAt"]).event_id:
        sys.exit(1)
    auditor.flush()


@observability.command()
@_socket
def schema() -> None:
    """Print the JSON Schema of a record."""
    print_json(observations.schema())


@observability.command()
@click.option("--session-id")
@click.option("--last", is_flag=True, help="The latest session.")
@click.option("--format", "form", type=click.Choice(["text", "json"], False), default="text")
@_socket
def report(session_id: str | None, last: bool, form: str) -> None:
    """Sum up one session: its turns, model calls, tools and verdicts."""
    if session_id is None and not last:
        raise InputError("name a session with --session-id, or pass --last")
    found = recording.auditor().history().report(None if last else session_id)
    if form == "json":
        print_json(found)
        return
    for label, text in {
        "Session": found["session_id"],
        "From": records.local_time(found["first_seen"], "%Y-%m-%d %H:%M:%S %Z"),
        "To": f"{records.local_time(found['last_seen'])} ({records.duration(found['duration_seconds'])})",
        "Turns": found["turn_count"],
        "LLM calls": f"{found['llm_calls']} ({found['request_bytes']} bytes sent, {found['response_bytes']} received)",
        "Tools": records.counts(found["tool_breakdown"]) or "none",
        "Security": found["security_hint"],
    }.items():
        click.echo(f"{label + ':':<11}{printable(str(text))}".rstrip())
    for category, verdicts in found["verdicts"].items():
        click.echo(f"  {printable(category):<17}{records.counts(verdicts)}")


@observability.command()
@_socket
def review() -> None:
    """Browse sessions, runs and events, with the verdicts on each step."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.UsageError("`review` needs a terminal; in a script, use `observability report` or `events`")
    from agentsec_cli.review import Review

    app = Review(recording.auditor().history())
    app.run()
    sys.exit(app.return_code)
