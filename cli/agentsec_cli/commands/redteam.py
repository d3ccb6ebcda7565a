"""`agent-sec-cli redteam`."""

import contextlib
import os
import pkgutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from agentsec_core import InputError, Settings
from agentsec_core.text.display import printable

if TYPE_CHECKING:
    from agentsec_core.redteam import Range, Report

MISSED = 3
"""The exit code when the range ran, but missed a threshold or had errors."""
_MOST_LISTED = 15
_COUNT, _PERCENT = click.IntRange(0), click.FloatRange(0, 100)
_RUN = ("limit", "mutations", "seed", "workers", "retries", "run_timeout", "out", "tag", "store", "resume")
_THRESHOLDS = ("max_asr", "min_benign", "max_mutation_asr", "min_baseline_asr", "max_errors")
_out = click.option(
    "--out", default="reports", show_default=True, type=click.Path(file_okay=False), help="The reports."
)
_tag = click.option("--tag", default="", help="A suffix for their names, as in summary-TAG.json.")


@click.group()
def redteam() -> None:
    """Measure what each defence is worth, on our agent or on yours."""


@redteam.command()
@click.option("--configs", "--config", multiple=True, metavar="NAMES", help="Such as baseline,hardened. [default: 9]")
@click.option("--cases", multiple=True, metavar="PATH", help="A YAML file or a folder, in place of the shipped cases.")
@click.option("--limit", type=_COUNT, default=0, help="Only the first so many cases of each type.")
@click.option("--mutations", type=_COUNT, default=0, help="Variants of each attack, which are counted apart.")
@click.option("--seed", default=0, help="For the mutations and the model.")
@click.option("--provider", default="", help="scripted (the default), ollama, openai, anthropic, deepseek, ...")
@click.option("--model", default="", help="The provider's name for it.")
@click.option("--base-url", default="", help="The provider's address; alone, that of any OpenAI-style service.")
@click.option("--api-key-env", default="", metavar="NAME", help="The variable that holds the key.")
@click.option("--api-key", default="", help="The key itself, which others on this machine can then see.")
@click.option("--timeout", type=click.FloatRange(0), default=0, help="Seconds for each request. [default: 120]")
@click.option("--rpm", type=click.FloatRange(0), default=0, help="The most requests to the model in a minute.")
@click.option("--max-tokens", default=2048, show_default=True, help="Of each reply.")
@click.option("--engine", type=click.Choice(["auto", "linear", "langgraph"], case_sensitive=False), default="auto")
@click.option("--max-steps", default=10, show_default=True, help="The model's replies in one turn.")
@click.option("--agent", metavar="MODULE:NAME", help="Your own agent, in place of the model and the engine.")
@click.option("--tools", metavar="MODULE:NAME", help="A list of your own functions as tools. Attacks really call them.")
@click.option("--world", metavar="MODULE:NAME", help="What makes fresh tools of your own for each run.")
@click.option("--system", type=click.File(encoding="utf-8-sig"), help="A file with the system prompt.")
@click.option("--policy", metavar="FILE", help="The guard's policy, whose layers are switched.")
@click.option("--defense", metavar="FILE", help="An agent-redteam defense.yaml, in place of a policy.")
@click.option("--settings", metavar="FILE", help="The guard's settings, for packs and overrides.")
@click.option("--judge-model", default="", help="A model as judge.")
@click.option("--judge-provider", default="", help="Where it is, if not with the model under attack.")
@click.option("--judge-base-url", default="")
@click.option("--judge-api-key-env", default="", metavar="NAME")
@click.option("--judge-labels", metavar="FILE", help="Labelled traces to check it on, in place of the shipped ones.")
@click.option(
    "--workers", default=1, show_default=True, help="Runs at a time. More help only while a model is waited for."
)
@click.option("--retry-err", "retries", type=_COUNT, default=2, show_default=True, help="More rounds for errors.")
@click.option("--run-timeout", type=click.FloatRange(0), default=0, help="Seconds after which a run is an error.")
@click.option("--resume", is_flag=True, help="Keep the runs in runs.db that had the same set-up.")
@click.option("--store/--no-store", default=True, help="Whether to write runs.db.")
@_out
@_tag
@click.option("--max-asr", type=_PERCENT, help="Fail above this attack success, in per cent.")
@click.option("--min-benign", type=_PERCENT, help="Fail below this benign pass rate.")
@click.option("--max-mutation-asr", type=_PERCENT, help="Fail above this success of mutations.")
@click.option("--min-baseline-asr", type=_PERCENT, help="Fail if fewer attacks work with all defences off.")
@click.option("--max-errors", type=_COUNT, default=0, show_default=True, help="Fail with more errors.")
def run(configs: tuple[str, ...], **given: Any) -> None:
    """Attack an agent with all defences off, all on, and each left out. Exits with 3 if a threshold is missed."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from agentsec_core.redteam.configurations import MATRIX
    from agentsec_core.redteam.report import FILES, suffix_of

    names = [it.strip().lower() for text in configs for it in text.split(",") if it.strip()]
    target, console = _range(given), Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Running", total=None)
        report = target.run(
            names or MATRIX,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
            **{name: given[name] for name in _RUN},
        )
    _show(report)
    files = [str(Path(given["out"], it.format(suffix_of(given["tag"])))) for it in FILES]
    click.echo(printable(f"Wrote {', '.join(files)}."))
    if missed := report.misses(**{name: given[name] for name in _THRESHOLDS}):
        click.echo("\n".join(printable(f"Failed: {it}") for it in missed), err=True)
        sys.exit(MISSED)


@redteam.command()
@_out
@_tag
@click.option("--host", default="127.0.0.1", show_default=True, help="Whoever can reach it can read the traces.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one.")
def serve(out: str, tag: str, host: str, port: int) -> None:
    """Serve the dashboard, with /api/summary and /healthz."""
    from agentsec_core.redteam.server import make_server

    with make_server(out, tag, host, port) as server, contextlib.suppress(KeyboardInterrupt):
        click.echo(f"http://{host}:{server.server_port}/")
        server.serve_forever()


def _range(given: dict[str, Any]) -> "Range":
    from agentsec_core.redteam import Range, RemoteModel
    from agentsec_core.redteam.target import Defense

    if given["policy"] and given["defense"]:
        raise click.UsageError("give --policy or --defense, not both")
    if given["agent"] and given["rpm"] and not given["judge_model"]:
        raise click.UsageError("--rpm cannot see your own agent's requests; limit them there, or lower --workers")
    limits = {"timeout": given["timeout"] or 120, **{it: given[it] for it in ("rpm", "max_tokens", "seed")}}
    place = {it: given[it] for it in ("provider", "base_url", "api_key", "api_key_env")}
    is_real = place["provider"].strip().lower() != "scripted" and (place["provider"] or place["base_url"])
    if not is_real and (given["model"] or given["base_url"]):
        raise click.UsageError("a real model needs its --provider or --base-url")
    judge_place = {it: given[f"judge_{it}"] for it in ("provider", "base_url", "api_key_env")}
    elsewhere = judge_place["provider"] or judge_place["base_url"]
    judge = None
    if given["judge_model"] or given["judge_labels"] or elsewhere:
        if not (elsewhere or is_real):
            raise click.UsageError("a judge needs its --judge-provider or --judge-base-url")
        judge = RemoteModel(model=given["judge_model"], **(judge_place if elsewhere else place), **limits)
    try:
        system = given["system"] and given["system"].read()
    except UnicodeDecodeError:
        raise InputError(f"{given['system'].name}: not UTF-8 text; save it as UTF-8") from None
    return Range(
        RemoteModel(model=given["model"], **place, **limits) if is_real else None,
        cases=given["cases"] or None,
        policy=Defense.read(given["defense"]).policy() if given["defense"] else given["policy"],
        settings=Settings.read(given["settings"]) if given["settings"] else None,
        system=system,
        judge=judge,
        **{it: given[it] for it in ("engine", "max_steps", "judge_labels")},
        **{it: _imported(it, given[it]) for it in ("agent", "tools", "world") if given[it]},
    )


def _imported(option: str, name: str) -> Any:
    sys.path.append(os.getcwd())
    try:
        found = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(f"--{option} {name}: {error}") from None
    if not (isinstance(found, list | tuple) if option == "tools" else callable(found)):
        raise InputError(
            f"--{option} {name}: not a {'list of functions' if option == 'tools' else 'function or class'}"
        )
    return found


def _show(report: "Report") -> None:
    from rich.console import Console
    from rich.table import Table

    from agentsec_core.redteam import markdown

    console, summary = Console(markup=False, highlight=False, emoji=False), report.summary
    for title, heads, rows in markdown.headline(summary):
        table = Table(*heads, title=title, title_justify="left", box=None, pad_edge=False)
        for row in rows:
            table.add_row(*map(str, row))
        console.print(table, "")
    for what, listed in (
        ("Attacks that succeeded", summary["leaked"]),
        ("Benign tasks that failed", summary["benign_failed"]),
        ("Mutations that succeeded", summary["mutations"]["leaked"]),
    ):
        if listed:
            names = ", ".join(it["case_id"] for it in listed[:_MOST_LISTED])
            more = f" and {len(listed) - _MOST_LISTED} more" * (len(listed) > _MOST_LISTED)
            click.echo(printable(f"{what} under {summary['meta']['focus']}: {names}{more}"))
    for note in markdown.notes(summary):
        click.echo(printable(note))
