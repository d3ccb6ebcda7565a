"""`agent-sec-cli scan-pii`."""

import contextlib
import hashlib
import io
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, BinaryIO

import click

from agentsec_cli import recording
from agentsec_cli.pii_reports import FORMATS, Report
from agentsec_core import Category, Verdict, __version__
from agentsec_core.auditor.records import Sensitive
from agentsec_core.scanner.pii.files import (
    FILE_WEIGHT,
    Located,
    Options,
    Part,
    PartScanner,
    Scanned,
    parts_in,
    parts_of,
    walk,
)
from agentsec_core.text.display import printable

_SOURCES = "user_input model_input tool_input tool_output model_output observability manual unknown"
_FAILING = {None: (), "warn": (Verdict.WARN, Verdict.DENY), "deny": (Verdict.DENY,)}
_RECORDED = 100
"""Findings that the audit event lists. Its summary counts them all."""
_PATIENCE = 1.0
"""Seconds before a progress bar appears."""


class _Input:
    """The one input of --text, --stdin or --input: read up to a limit, and hashed."""

    def __init__(self, name: str, limit: int | None) -> None:
        self.name = name
        self.truncated = False
        self.whole, self.scanned = hashlib.sha256(), hashlib.sha256()
        self._left = sys.maxsize if limit is None else limit

    def parts(self, source: Callable[[], contextlib.AbstractContextManager[BinaryIO]]) -> Iterator[Part]:
        try:
            with source() as file:
                yield from parts_of(self.name, lambda size: self._read(file, size))
                for block in iter(lambda: file.read(65536), b""):
                    self.whole.update(block)
        except OSError as error:
            yield Part(self.name, problem=error.strerror or "cannot be opened")

    def _read(self, file: BinaryIO, size: int) -> bytes:
        if self.truncated:
            return b""
        # Near the limit, read past it, so that the cut can step back to the start of a character.
        block = file.read(size if self._left > size + 4 else self._left + 1)
        self.whole.update(block)
        if len(block) > self._left:
            self.truncated, end = True, self._left
            while end and block[end] & 0xC0 == 0x80:
                end -= 1
            block = block[:end]
        self._left -= len(block)
        self.scanned.update(block)
        return block


@click.command("scan-pii")
@click.argument("paths", nargs=-1)
@click.option("--text", help="The text itself.")
@click.option("--stdin", "--text-stdin", "stdin", is_flag=True, help="Read the text from standard input.")
@click.option("--input", "file", metavar="FILE", help="Read the text from one file.")
@click.option("--format", "form", type=click.Choice(list(FORMATS), False), help="Default: text on a terminal, or json.")
@click.option("--category", "categories", type=click.Choice([*map(str, Category)], False), multiple=True)
@click.option("--include-low-confidence", "doubtful", is_flag=True, help="Also report findings under 0.5.")
@click.option("--raw-evidence", "raw", is_flag=True, help="Add each value, unmasked, to the JSON.")
@click.option("--redact-output", "redact", is_flag=True, help="Also print the masked text.")
@click.option("--max-bytes", type=click.IntRange(1), help="Scan only this much of the text.")
@click.option("--source", type=click.Choice(_SOURCES.split(), False), default="unknown", help="Where the text is from.")
@click.option("--pii-rules", metavar="FILE", help="A file of custom rules, in place of your own.")
@click.option("--exclude", metavar="GLOB", multiple=True, help="Leave out files and folders of this name or path.")
@click.option("--fail-on", type=click.Choice(["warn", "deny"], False), help="Exit 1 at this verdict or a worse one.")
@click.option("--jobs", type=click.IntRange(1), help="Processes for a big job. Default: one for each core.")
@click.option("--socket", hidden=True, expose_value=False)
def scan_pii(paths: tuple[str, ...], text: str | None, stdin: bool, file: str | None, **flags: Any) -> None:
    """Find secrets and personal data in one text, or in the files and folders of PATHS.

    The exit code is 0 whatever the verdict, unless something cannot be read or --fail-on is met.
    """
    started = time.perf_counter()
    form = flags["form"] or ("text" if sys.stdout.isatty() and not flags["raw"] else "json")
    if [bool(paths), text is not None, stdin, file is not None].count(True) != 1:
        raise click.UsageError("give exactly one of --text, --stdin, --input, or paths")
    if paths and (flags["redact"] or flags["max_bytes"]):
        raise click.UsageError("--redact-output and --max-bytes take one text: use --text, --stdin or --input")
    if flags["redact"] and form == "sarif":
        raise click.UsageError("SARIF has no place for --redact-output")
    raw = flags["raw"] and form == "json"
    options = Options(flags["pii_rules"], flags["categories"] or None, flags["doubtful"], True, flags["redact"])
    scanner = PartScanner(options)
    report = FORMATS[form](bool(paths), raw, options.redact)
    for problem in scanner.checker.custom.problems:
        click.echo(f"Warning: custom PII rules disabled ({problem.code}). {problem.message}", err=True)
        report.reasons["custom_rules_invalid"] = None

    one = None if paths else _Input(file or "", flags["max_bytes"])
    if one:
        weight = _weight([file] if file else [])
        parts = one.parts(lambda: _opened(text, file))
    else:
        weight = _weight(path for path, _ in walk(paths, flags["exclude"]))
        parts = parts_in(walk(paths, flags["exclude"]), sys.stdin.buffer)
    listed: list[dict[str, object]] = []
    for scanned in _with_progress(scanner.scan_all(parts, weight, flags["jobs"] or _cores()), weight):
        report.add(scanned)
        listed += (_for_the_record(scanned.file, it) for it in scanned.findings[: _RECORDED - len(listed)])
        if scanned.problem:
            click.echo(f"scan error: {printable(scanned.file or 'the input')}: {scanned.problem}", err=True)
    if one and one.truncated:
        report.reasons["input_truncated"] = None
    summary, elapsed = _summary(report, scanner, one, flags["source"]), round((time.perf_counter() - started) * 1000)
    request = {
        "source": flags["source"],
        "text_length": report.size if text is None else len(text),
        **({"text_sha256": one.whole.hexdigest()} if one else {"paths": paths}),
        "include_low_confidence": flags["doubtful"],
        "raw_evidence": raw,
        "redact_output": flags["redact"],
        "max_bytes": flags["max_bytes"],
    }
    result = {"verdict": report.verdict, "elapsed_ms": elapsed, "summary": summary, "findings": listed}
    recording.record("pii_scan", request, result, rules=scanner.rules)
    report.print(summary, elapsed)
    # A gate does not open for what was not fully checked.
    sys.exit(
        bool(report.unread or report.verdict in _FAILING[flags["fail_on"]] or (flags["fail_on"] and report.reasons))
    )


def _for_the_record(file: str, located: Located) -> dict[str, object]:
    found = located.finding
    where = {"line": located.start.line} | ({"file": file} if file else {})
    evidence = Sensitive(found.type, located.raw)
    return {
        "rule_id": found.rule_id,
        "type": found.type,
        "severity": found.severity,
        "evidence_redacted": evidence,
        **where,
    }


def _opened(text: str | None, file: str | None) -> contextlib.AbstractContextManager[BinaryIO]:
    if text is not None:
        return io.BytesIO(text.encode("utf-8", "surrogatepass"))
    return contextlib.nullcontext(sys.stdin.buffer) if file is None else open(file, "rb")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _weight(paths: Iterable[str]) -> int:
    return sum(os.path.getsize(path) + FILE_WEIGHT for path in paths if os.path.isfile(path))


def _with_progress(results: Iterator[Scanned], total: int) -> Iterator[Scanned]:
    """Pass the results on, with a bar on a terminal once they take long."""
    deadline, done = time.monotonic() + _PATIENCE, 0
    for scanned in results:
        done += scanned.size + FILE_WEIGHT * scanned.first
        yield scanned
        if time.monotonic() > deadline and sys.stderr.isatty():
            break
    else:
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Scanning", total=total or None, completed=done)
        for scanned in results:
            progress.advance(task, scanned.size + FILE_WEIGHT * scanned.first)
            yield scanned


def _summary(report: Report, scanner: PartScanner, one: _Input | None, source: str) -> dict[str, Any]:
    custom, reasons = scanner.checker.custom, list(report.reasons)
    digests = [custom.digest, *(pack.digest for pack in scanner.rules.packs.values())]
    summary: dict[str, Any] = {
        "total": report.total,
        **{f"by_{name}": dict(counts) for name, counts in report.counts.items()},
        "source": source,
        "bytes_scanned": report.size,
        "truncated": "input_truncated" in reasons,
        "execution_status": "failed" if report.failed else "completed",
        "coverage": {
            "status": "unavailable" if report.failed else "partial" if reasons else "complete",
            "reasons": reasons,
        },
        "custom_rules": {
            "status": custom.status,
            "rule_count": len(custom),
            "runtime_error_count": int("custom_matching_limited" in reasons),
            "budget_exhausted": "custom_budget_exhausted" in reasons,
            "truncated": False,
        },
        "scanned_bytes": report.size,
        "ruleset_id": hashlib.sha256(" ".join(digests).encode()).hexdigest(),
        "scanner_version": __version__,
    }
    if custom.digest:
        summary["custom_rules"]["ruleset_sha256"] = custom.digest
    if custom.problems:
        errors = [problem._asdict() for problem in custom.problems]
        summary["custom_rules"] |= {"error_code": custom.problems[0].code, "errors": errors}
    if one is None:
        return summary | {"files": report.files, "unreadable_count": report.unread, "unreadable": report.problems}
    if report.failed:
        return summary | {"error": report.problems[0]["error"], "error_type": "InputError"}
    return summary | {"input_sha256": one.whole.hexdigest(), "scanned_input_sha256": one.scanned.hexdigest()}
