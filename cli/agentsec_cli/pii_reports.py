"""The three formats of `scan-pii`. Findings wait in a temporary file, so their number does not bound a scan."""

import re
import tempfile
import textwrap
from collections import Counter
from collections.abc import Iterator
from typing import IO, Any

import click

from agentsec_cli import report, sarif
from agentsec_cli.report import as_json
from agentsec_core import Finding, Verdict
from agentsec_core.scanner.pii.checker import verdict_of
from agentsec_core.scanner.pii.files import Located, Scanned
from agentsec_core.text.display import printable

_IN_MEMORY = 4 * 1024 * 1024
_MAX_LISTED = 1000
_CONTROLS = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)"


def _spool(limit: int = _IN_MEMORY) -> IO[str]:
    return tempfile.SpooledTemporaryFile(limit, "w+", encoding="utf-8", errors="backslashreplace", newline="")


def _read_back(spool: IO[str]) -> Iterator[str]:
    with spool:
        spool.seek(0)
        yield from iter(lambda: spool.read(65536), "")


def _dumps(data: object) -> str:
    return as_json(data, 2)


class Report:
    """Counts what was found. Each subclass writes one format."""

    def __init__(self, many: bool, raw: bool, redact: bool) -> None:
        self.many = many
        self.raw = raw
        self.total = self.files = self.size = self.unread = 0
        self.counts: dict[str, Counter[str]] = {"type": Counter(), "category": Counter(), "severity": Counter()}
        self.reasons: dict[str, None] = {}
        self.problems: list[dict[str, str]] = []
        """The first files that could not be read."""
        self._entries = _spool(0 if raw else _IN_MEMORY)  # Raw values never reach the disk.
        self._redacted = _spool() if redact else None

    def add(self, scanned: Scanned) -> None:
        self.size += scanned.size
        self.files += scanned.first
        self.reasons |= dict.fromkeys(scanned.reasons)
        for located in scanned.findings:
            self._entries.write(self._entry(scanned.file, located))
            self.total += 1
            for name, counts in self.counts.items():
                counts[str(getattr(located.finding, name))] += 1
        if self._redacted:
            self._redacted.write(scanned.redacted)
        if scanned.problem:
            self.unread += 1
            self.reasons["input_unreadable" if self.many else "scan_failed"] = None
            if len(self.problems) < _MAX_LISTED:
                self.problems.append({"file": scanned.file, "error": scanned.problem})

    @property
    def failed(self) -> bool:
        return "scan_failed" in self.reasons

    @property
    def verdict(self) -> Verdict:
        if self.failed or (self.unread and not self.total):
            return Verdict.ERROR
        return verdict_of(self.counts["severity"])

    def print(self, summary: dict[str, Any], elapsed: int) -> None:
        raise NotImplementedError

    def _entry(self, file: str, located: Located) -> str:
        raise NotImplementedError

    def _print_around(self, document: dict[str, Any], key: str) -> None:
        """Print a JSON document with the entries in the empty list under `key`."""
        head, _, tail = _dumps(document).partition(f'"{key}": []')
        indent = head[head.rfind("\n") :]
        click.echo(f'{head}"{key}": [', nl=False)
        for piece in _read_back(self._entries):
            click.echo(piece.replace("\n", indent), nl=False)
        click.echo(indent * bool(self.total) + "]", nl=False)
        if self._redacted and not self.failed:
            click.echo(',\n  "redacted_text": "', nl=False)
            for piece in _read_back(self._redacted):
                click.echo(_dumps(piece)[1:-1], nl=False)
            click.echo('"', nl=False)
        click.echo(tail)

    def _item(self, data: object) -> str:
        return "," * bool(self.total) + "\n" + textwrap.indent(_dumps(data), "  ", lambda line: line[0] in " {}")


class JsonReport(Report):
    def _entry(self, file: str, located: Located) -> str:
        found = located.finding
        data: dict[str, object] = {
            "type": found.type,
            "category": found.category,
            "severity": found.severity,
            "confidence": found.confidence,
            "evidence_redacted": found.evidence,
            "span": {"start": located.start.offset, "end": located.end.offset},
            "metadata": {"detector": "custom_rule" if found.category == "custom" else "regex", "engine": "regex_v2"},
            "rule_id": found.rule_id,
            "message": found.message,
            "line": located.start.line,
            "column": located.start.column,
        }
        return self._item(
            data | ({"file": file} if self.many else {}) | ({"raw_evidence": located.raw} if self.raw else {})
        )

    def print(self, summary: dict[str, Any], elapsed: int) -> None:
        ok = self.verdict is not Verdict.ERROR
        document = {"ok": ok, "verdict": self.verdict, "summary": summary, "findings": [], "elapsed_ms": elapsed}
        self._print_around(document, "findings")


class TextReport(Report):
    def _entry(self, file: str, located: Located) -> str:
        found, at = located.finding, located.start
        where = f"{printable(file)}:{at.line}:{at.column}: " if self.many else "- "
        grade = f"{report.badge(found.severity, found.severity)}, confidence={found.confidence:.2f}"
        note = click.style(found.rule_id if self.many else f"{found.rule_id}, line {at.line}", dim=True)
        return f"{where}{found.type} ({grade}): {printable(found.evidence)}  {note}\n"

    def print(self, summary: dict[str, Any], elapsed: int) -> None:
        click.echo(f"Verdict: {report.badge(self.verdict, self.verdict)}\nFindings: {self.total}")
        click.echo(f"Files: {self.files}" if self.many else f"Source: {summary['source']}")
        if self.reasons:
            click.echo(f"Coverage: {summary['coverage']['status']} ({', '.join(self.reasons)})")
        with self._entries as entries:
            entries.seek(0)
            for line in entries:
                click.echo(line, nl=False)
        if self._redacted and not self.failed:
            click.echo("Redacted text:")
            for piece in _read_back(self._redacted):
                click.echo(re.sub(_CONTROLS, lambda match: printable(match[0]), piece), nl=False)
            click.echo()


class SarifReport(Report):
    """SARIF 2.1.0."""

    def __init__(self, many: bool, raw: bool, redact: bool) -> None:
        super().__init__(many, raw, redact)
        self._rules: dict[str, Finding] = {}

    def _entry(self, file: str, located: Located) -> str:
        found, start, end = located.finding, located.start, located.end
        self._rules.setdefault(found.rule_id, found)
        region = {"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column}
        return self._item(
            sarif.result(found.rule_id, found.severity, f"{found.message} {found.evidence}", file, region)
        )

    def print(self, summary: dict[str, Any], elapsed: int) -> None:
        rules = {name: found.message for name, found in self._rules.items()}
        notes = [sarif.note("warning", f"Not fully checked: {why}") for why in self.reasons]
        notes += [sarif.note("error", problem["error"], problem["file"]) for problem in self.problems]
        self._print_around(sarif.log(rules, [], notes, successful=not self.unread), "results")


FORMATS: dict[str, type[Report]] = {"json": JsonReport, "text": TextReport, "sarif": SarifReport}
