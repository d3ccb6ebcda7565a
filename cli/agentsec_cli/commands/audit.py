"""`agent-sec-cli audit`."""

import json
import sys
from pathlib import Path

import attrs
import click

from agentsec_cli import recording, records
from agentsec_cli.inputs import read_text
from agentsec_cli.report import as_json, print_json
from agentsec_core import InputError
from agentsec_core.auditor import Auditor
from agentsec_core.auditor.records import Record
from agentsec_core.auditor.verification import verify_archive
from agentsec_core.text.display import printable

_format = click.option("--format", "form", type=click.Choice(["text", "json"], False), default="text")


@click.group()
def audit() -> None:
    """Verify and look after the evidence store."""


@audit.command()
@click.argument("path", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--checkpoint", "files", multiple=True, metavar="FILE", help="Checkpoints that were kept elsewhere.")
@click.option("--key", default="", metavar="ed25519:HEX", help="The public key that must have signed. Default: yours.")
@_format
def verify(path: Path | None, files: tuple[str, ...], key: str, form: str) -> None:
    """Check that no record was edited, deleted, reordered or cut off. Exits 1, naming each place, if any was.

    PATH is a copy of a data folder, or one archive. The default is your own store.
    """
    key = key.strip().lower()
    if path and path.is_file():
        if not path.name.endswith(".jsonl.gz") or files:
            raise InputError("PATH must be a data folder, or an archive (*.jsonl.gz) without --checkpoint")
        result = verify_archive(path, key or recording.auditor().status()["key"])
    else:
        auditor = Auditor(folder=path) if path else recording.auditor()
        result = auditor.verify(key=key, checkpoints=[found for file in files for found in _checkpoints(file)])
        if path and result.status == "empty":
            raise InputError(f"{path}: holds no audit records")
    if form == "json":
        problems = [problem._asdict() | {"message": str(problem)} for problem in result.problems]
        print_json({"status": result.status, **attrs.asdict(result, recurse=False), "problems": problems})
    elif result.status == "empty":
        click.echo("Nothing to verify: no records have been stored.")
    else:
        for problem in result.problems:
            click.echo(printable(str(problem)))
        word = click.style("Verified" if result else "FAILED", fg="green" if result else "red", bold=True)
        click.echo(
            f"{word}. Records: {result.records}, checkpoints: {result.checkpoints}, archives: {result.archives}."
        )
    sys.exit(not result)


@audit.command()
def checkpoint() -> None:
    """Print a signed statement of where the record now ends. Keep it on another machine, for `verify --checkpoint`."""
    statements = recording.auditor().checkpoint()
    if not statements:
        raise InputError("no records have been stored")
    for statement in statements:
        click.echo(as_json(statement))


@audit.command()
def prune() -> None:
    """Archive and remove expired records now. Recording does so by itself, once a day."""
    click.echo(f"Records pruned: {recording.auditor().prune()}")


@audit.command()
@_format
def export(form: str) -> None:
    """Send what the exporters have pending. Exits 1 if some of it is left."""
    exporters = recording.auditor().export()
    if not exporters:
        raise InputError("no exporter is configured; add one under audit.exporters in your settings")
    if form == "json":
        print_json(exporters)
    else:
        _print_rows(exporters)
    sys.exit(any(exporter["pending"] for exporter in exporters))


@audit.command()
@_format
def status(form: str) -> None:
    """Show where the store is, what it holds, its public key and how the exporters are doing."""
    found = recording.auditor().status()
    if form == "json":
        print_json(found)
        return
    click.echo(f"Folder: {printable(found['folder'])}")
    click.echo(f"Public key: {found['key'] or 'none yet; the first checkpoint makes it'}")
    for rows in filter(None, (found["streams"], found["exporters"])):
        click.echo()
        _print_rows(rows)


def _print_rows(rows: list[Record]) -> None:
    cells = [["-" if value is None else str(value) for value in row.values()] for row in rows]
    records.print_table([name.upper() for name in rows[0]], cells)


def _checkpoints(file: str) -> list[Record]:
    """JSON objects, one after another, however they are laid out."""
    text = read_text(file).strip()
    found: list[Record] = []
    try:
        while text or not found:
            statement, end = json.JSONDecoder().raw_decode(text)
            found.append(statement)
            text = text[end:].lstrip()
    except (ValueError, RecursionError):
        raise InputError(f"{file}: not what `agent-sec-cli audit checkpoint` prints") from None
    return found
