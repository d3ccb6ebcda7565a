"""Shows audit records to a person, for `events` and `observability`. Recorded text is never trusted to be printable."""

import datetime
from collections.abc import Mapping, Sequence

import click

from agentsec_cli.report import as_json
from agentsec_core.auditor.records import Record
from agentsec_core.text.display import printable

COLOURS = {
    **dict.fromkeys(("allow", "pass"), "green"),
    **dict.fromkeys(("ask", "warn", "drifted"), "yellow"),
    **dict.fromkeys(("deny", "error", "tampered", "failed"), "red"),
}


def local_time(moment: str | float, pattern: str = "%Y-%m-%d %H:%M:%S") -> str:
    """A stored time, given as ISO 8601 or as seconds since 1970, in this machine's zone."""
    seconds = datetime.datetime.fromisoformat(moment).timestamp() if isinstance(moment, str) else moment
    return datetime.datetime.fromtimestamp(seconds, datetime.UTC).astimezone().strftime(pattern)


def duration(seconds: float) -> str:
    for unit, size in (("d", 86400), ("h", 3600), ("m", 60)):
        if seconds >= size:
            return f"{seconds // size:.0f}{unit}"
    return f"{max(seconds, 0):.0f}s"


def counts(numbers: Mapping[str, int]) -> str:
    return ", ".join(f"{printable(name)}: {number}" for name, number in numbers.items())


def gist(value: object, width: int = 80) -> str:
    """The most telling text of a request or of a step's metrics, on one line."""
    if isinstance(value, dict):
        for name in _TELLING:
            if value.get(name):
                return gist(value[name], width)
        value = " ".join(f"{name}={item if isinstance(item, str) else as_json(item)}" for name, item in value.items())
    text = " ".join((value if isinstance(value, str) else as_json(value) if value else "").split())
    return printable(text[:width]) + "…" * (len(text) > width)


_TELLING = (
    *("arguments", "parameters", "command", "cmd", "code", "input", "text", "user_input", "prompt"),
    *("error", "result", "response"),
)


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]], notes: Sequence[Record] = ()) -> None:
    """Aligned columns. Each row's note, if there are notes, follows it as JSON."""
    cells = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for place, row in enumerate(cells):
        styled = (
            (click.style(cell, fg=COLOURS[cell]) if cell in COLOURS else cell) + " " * (width - len(cell))
            for cell, width in zip(row, widths, strict=True)
        )
        click.echo("  ".join(styled).rstrip())
        if place and notes:
            click.echo("\n".join("    " + line for line in as_json(notes[place - 1], 2).split("\n")))
