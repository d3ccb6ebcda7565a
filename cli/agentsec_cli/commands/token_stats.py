"""`agent-sec-cli token-stats`."""

from typing import Any

import click

from agentsec_cli import report
from agentsec_core._state import data_dir
from agentsec_core.guard.review.usage import TokenStats
from agentsec_core.text.display import printable


@click.command()
@click.option("--days", type=int, default=0, help="Only the last DAYS days (UTC), today included.")
@click.option("--start-date", metavar="YYYY-MM-DD", help="The first day to count.")
@click.option("--end-date", metavar="YYYY-MM-DD", help="The last day to count.")
@click.option("--recent", type=int, metavar="N", help="List the latest N calls instead.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def token_stats(days: int, start_date: str | None, end_date: str | None, recent: int | None, as_json: bool) -> None:
    """Show how many tokens the guard's model layer has used."""
    if recent is not None and (days or start_date or end_date):
        raise click.UsageError("--recent cannot be combined with --days or dates")
    stats = TokenStats(data_dir())
    data = stats.summary(days, start_date, end_date) if recent is None else stats.recent(recent)
    if as_json:
        report.print_json(data)
    elif not data.get("total_calls", data.get("total")):
        click.echo("No model call is on record.")
    elif recent is None:
        _print_summary(data)
    else:
        for it in data["records"]:
            names = printable(f"{it['model']}  {it['session_id']}")
            click.echo(f"{it['timestamp']}  {it['outcome']:<10}{it['total_tokens']:>8,} tokens  {names}")


def _print_summary(data: dict[str, Any]) -> None:
    columns = {"calls": "Calls", "failures": "Failed", "prompt_tokens": "Prompt", "completion_tokens": "Reply"}
    total = {name: data[f"total_{name}"] for name in columns}
    rows = [*data["by_date"].items(), *data["by_model"].items(), ("Total", total)]
    width = max(len(printable(name)) for name, _ in rows)
    click.secho(" " * width + "".join(f"{title:>13}" for title in columns.values()), bold=True)
    for name, counts in rows:
        click.echo(printable(name).ljust(width) + "".join(f"{counts[column]:>13,}" for column in columns))
