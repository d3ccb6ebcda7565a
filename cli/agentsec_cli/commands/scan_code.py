"""`agent-sec-cli scan-code`."""

import os
import sys
import time
from collections.abc import Iterator

import attrs
import click

from agentsec_cli import recording, report
from agentsec_cli.inputs import read_code
from agentsec_core import (
    Coverage,
    CoverageStatus,
    Finding,
    InputError,
    Profile,
    Scanner,
    ScanResult,
    Verdict,
    __version__,
)
from agentsec_core.effects.languages import language_of
from agentsec_core.text.display import printable

_FAILING = {None: (), "warn": (Verdict.WARN, Verdict.DENY), "deny": (Verdict.DENY,)}


@click.command("scan-code")
@click.argument("files", nargs=-1)
@click.option("--code", help="The code itself.")
@click.option("--language", help="bash (the default), python, powershell, cmd, javascript or sql.")
@click.option("--fail-on", type=click.Choice(["warn", "deny"], False), help="Exit 1 at this verdict or a worse one.")
@click.option("--format", "form", type=click.Choice(["json", "text"], False), help="Default: text on a terminal.")
@click.option("--profile", type=click.Choice(Profile, False), help="The system that the code would run on.")
@click.option("--mode", default="regex", help="llm also asks a model in Ollama. Default: the rules alone.")
@click.option("--socket", hidden=True, expose_value=False)
def scan_code(
    files: tuple[str, ...],
    code: str | None,
    language: str | None,
    fail_on: str | None,
    form: str | None,
    profile: Profile | None,
    mode: str,
) -> None:
    """Scan code given with --code, in FILES, or on standard input.

    A file's language is told from its first line or its name. The exit code is 0 whatever the verdict,
    unless a scan fails or --fail-on is met.
    """
    scanner = Scanner(profile=profile)
    as_text = form == "text" or (form is None and sys.stdout.isatty())
    failed = False
    for file, text in _sources(files, code):
        started = time.perf_counter()
        try:
            if file:
                text = read_code(file)
            result = scanner.scan_code(text, language or _language(file, text), cwd=os.getcwd())
            if mode.strip().lower() == "llm":
                result = _with_opinion(result, text)
        except InputError as error:
            coverage = Coverage(CoverageStatus.UNAVAILABLE, (printable(str(error)),))
            result = ScanResult(Verdict.ERROR, (), coverage, printable(language or ""))
            if not as_text:
                click.echo(f"scan error: {coverage.reasons[0]}", err=True)
        data = _as_json(result, text, round((time.perf_counter() - started) * 1000)) | ({"file": file} if file else {})
        recording.record("code_scan", {"code": text, "language": result.language, "mode": mode}, data)
        if as_text:
            click.echo(f"{report.badge(result.verdict, result.verdict)}  {printable(file) or _summary(result)}")
            report.print_findings(text, result.findings, result.coverage, file)
        else:
            report.print_json(data)
        failed |= result.verdict is Verdict.ERROR or result.verdict in _FAILING[fail_on]
    sys.exit(failed)


def _with_opinion(result: ScanResult, code: str) -> ScanResult:
    """Adds a model's view to that of the rules. Without its answer, anything short of `deny` is an error."""
    from agentsec_core import llm
    from agentsec_core.scanner.prompt import opinions
    from agentsec_core.settings import user_settings

    settings = user_settings().models.with_variables()
    model = settings.chat or settings.guard or opinions.DEFAULT_CHAT
    layer, findings = llm.run(opinions.ask_about_code(llm.provider_for(settings), model, code, result.language))
    if findings:
        objections = (attrs.evolve(finding, risk_type="custom_rule") for finding in findings)
        result = attrs.evolve(result, verdict=Verdict.DENY, findings=(*objections, *result.findings))
    if layer.error:
        reasons = (*result.coverage.reasons, f"llm: {layer.error}")
        verdict = Verdict.DENY if result.verdict is Verdict.DENY else Verdict.ERROR
        result = attrs.evolve(result, verdict=verdict, coverage=Coverage(CoverageStatus.PARTIAL, reasons))
    return result


def _sources(files: tuple[str, ...], code: str | None) -> Iterator[tuple[str, str]]:
    """Each file's name, or else the code."""
    if code is None and not files and not sys.stdin.isatty():
        code = read_code("-")
    if code is not None or not files:
        if not (code and code.strip()):
            raise InputError("--code is required, unless files or standard input give the code")
        yield "", code
    yield from ((file, "") for file in files)


def _language(file: str, text: str) -> str:
    found = language_of(file, text)
    if found is None and (os.path.splitext(file)[1] or (file and text.startswith("#!"))):
        raise InputError(f"{file}: cannot tell its language; name it with --language")
    return found or "bash"


def _summary(result: ScanResult) -> str:
    if result.verdict is Verdict.ERROR:
        return f"scan error: {'; '.join(result.coverage.reasons)}"
    names = dict.fromkeys(finding.rule_id for finding in result.findings)
    if not names:
        return f"No issues found in {result.language} code"
    return f"Detected {len(names)} issue(s) in {result.language} code: {', '.join(names)}"


def _as_json(result: ScanResult, text: str, elapsed: int) -> dict[str, object]:
    by_rule: dict[str, list[Finding]] = {}
    for finding in result.findings:
        by_rule.setdefault(finding.rule_id, []).append(finding)
    return {
        "ok": result.verdict is not Verdict.ERROR,
        "verdict": result.verdict,
        "summary": _summary(result),
        "findings": [_rule_json(hits, text) for hits in by_rule.values()],
        "language": result.language,
        "engine_version": __version__,
        "elapsed_ms": elapsed,
        "coverage": attrs.asdict(result.coverage),
    }


def _rule_json(hits: list[Finding], text: str) -> dict[str, object]:
    worst = hits[0]
    return {
        "rule_id": worst.rule_id,
        "severity": worst.severity,
        "desc_zh": worst.message_zh,
        "desc_en": worst.message,
        "evidence": [hit.evidence for hit in hits],
        "safer": worst.safer,
        "references": worst.references,
        "advisory": worst.advisory,
        "locations": [
            {"start": hit.start, "end": hit.end, "line": line, "column": column, "detail": hit.detail}
            for hit in hits
            for line, column in [report.position(text, hit.start)]
        ],
    }
