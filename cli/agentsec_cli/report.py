"""Shows findings to a person. Plain click styling, since importing rich would double a run's time."""

import json
import unicodedata
from collections.abc import Iterable

import click

from agentsec_core import Coverage, Finding
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.text.display import printable

_COLOURS = {"allow": "green", "pass": "green", "ask": "yellow", "warn": "yellow", "deny": "red", "error": "red"}
_CONTEXT = 40


def as_json(data: object, indent: int | None = None) -> str:
    """JSON that keeps Chinese readable and escapes what a terminal would act on or hide."""
    lines = json.dumps(data, indent=indent, ensure_ascii=False).split("\n")
    return "\n".join(
        line if line.isprintable() else "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in line)
        for line in lines
    )


def print_json(data: object) -> None:
    click.echo(as_json(data, 2))


def badge(text: str, level: str) -> str:
    return click.style(text, fg=_COLOURS[level], bold=True)


def position(text: str, offset: int) -> tuple[int, int]:
    """Line and column, counted from 1."""
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)


def print_findings(text: str, findings: Iterable[Finding], coverage: Coverage, file: str = "") -> None:
    """For each finding: the line with the offending part marked, why, and what would pass."""
    for finding in findings:
        level = "advice" if finding.advisory else finding.severity
        line, column = position(text, finding.start)
        where = f"{printable(file)}:{line}:{column}" if file else f"line {line}" if "\n" in text.strip() else ""
        where = where and click.style(f"  {where}", dim=True)
        click.echo(f"\n  {badge(level, finding.severity)}  {finding.rule_id}{where}")
        if finding.evidence:
            _print_marked(text, finding)
        for label, note in (("Why", finding.message), ("Effect", finding.detail), ("Instead", finding.safer)):
            if note:
                click.echo(f"    {click.style(f'{label}:'.ljust(9), dim=True)}{note}")
    for reason in coverage.reasons:
        click.echo(click.style(f"  Not checked: {reason}", dim=True))


def _print_marked(text: str, finding: Finding) -> None:
    line_start = text.rfind("\n", 0, finding.start) + 1
    line_end = finding.start + len(text[finding.start : finding.start + 4096].partition("\n")[0].rstrip("\r"))
    start, end = max(line_start, finding.start - _CONTEXT), min(finding.end, line_end)
    before = "…" * (start > line_start) + excerpt(text, start + _indent(text[start : finding.start]), finding.start)
    marked = excerpt(text, finding.start, end, width=100)
    click.echo(f"    {before}{badge(marked, finding.severity)}{excerpt(text, end, line_end, width=_CONTEXT)}")
    click.echo(f"    {' ' * _width(before)}{badge('^' * _width(marked), finding.severity)}")


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)
