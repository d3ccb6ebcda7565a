"""`agent-sec-cli approve`."""

import datetime

import attrs
import click

from agentsec_cli import report
from agentsec_core import Guard, StoredQuestion
from agentsec_core.guard.approvals import RULE_DAYS, Remember
from agentsec_core.text.display import printable


@click.command()
@click.argument("question_id", metavar="[ID]", required=False)
@click.option(
    "--remember",
    type=click.Choice([it.value for it in Remember], False),
    default="once",
    help="once (the default); for the rest of its session; or as a rule for the same thing in the same project.",
)
@click.option("--days", type=float, default=RULE_DAYS, show_default=True, help="How long a rule lasts.")
@click.option("--refuse", is_flag=True, help="Say no, or take back a remembered yes.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def approve(question_id: str | None, remember: str, days: float, refuse: bool, as_json: bool) -> None:
    """Approve the call that waits under ID. Without one, list what waits and what is remembered.

    The agent then repeats the call, and it runs.
    """
    guard = Guard()
    if question_id is None:
        if refuse:
            raise click.UsageError("name the ID to refuse")
        questions = guard.approvals.having("waiting", "approved", "remembered")
    else:
        questions = [guard.refuse(question_id) if refuse else guard.approve(question_id, remember, days)]
    if as_json:
        report.print_json([attrs.asdict(question) for question in questions])
        return
    for question in questions:
        _show(question)
    if not questions:
        click.echo("No call is waiting.")


def _show(question: StoredQuestion) -> None:
    level = {"waiting": "ask", "refused": "deny"}.get(question.status, "allow")
    until = datetime.datetime.fromtimestamp(question.expires).strftime("%Y-%m-%d %H:%M")
    click.echo(f"{question.id}  {report.badge(question.status, level)}  until {until}")
    lines = [("Call", question.summary), ("Why", question.reason), ("For", question.principal)]
    lines += [("" if index else "Chain", step) for index, step in enumerate(question.chain[:-1] and question.chain)]
    for label, text in lines:
        if text:
            click.echo(f"    {click.style(f'{label}:'.ljust(7) if label else ' ' * 7, dim=True)}{printable(text)}")
