"""`agent-sec-cli scan-prompt`."""

import dataclasses
import json
import re
import sys
import time
from collections.abc import Callable
from typing import Any

import click

from agentsec_cli import recording, report
from agentsec_cli.inputs import read_text
from agentsec_core import AgentSecError, Finding, InputError, Scanner, Verdict, __version__
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.prompt.results import RULES, LayerResult, Mode, PromptFinding, PromptResult, mode_named
from agentsec_core.settings import user_settings
from agentsec_core.text.display import printable
from agentsec_core.text.matcher import encode

_RISKS = {Verdict.PASS: "low", Verdict.WARN: "medium", Verdict.DENY: "high", Verdict.ERROR: "unknown"}
_THREATS = ("direct_injection", "indirect_injection", "jailbreak")

_mode = click.option("--mode", help="fast, standard (the default), strict or multi_turn.")
_model = click.option("--model", help="A guard model in Ollama, for standard and strict.")
_socket = click.option("--socket", hidden=True, expose_value=False)


@click.group("scan-prompt", invoke_without_command=True)
@click.option("--text", help="The text itself.")
@click.option("--input", "file", help="A file with one prompt on each line.")
@click.option("--source", default="user_input", help="Where the text is from: user_input, tool_output, rag, skill, ...")
@click.option("--format", "form", default="json", help="json (the default) or text.")
@click.option("--fail-on", type=click.Choice(["warn", "deny"], False), help="Exit 1 at this verdict or a worse one.")
@_mode
@_model
@_socket
@click.pass_context
def scan_prompt(
    context: click.Context,
    text: str | None,
    file: str | None,
    source: str,
    form: str,
    fail_on: str | None,
    mode: str | None,
    model: str | None,
) -> None:
    """Scan text for prompt injection and jailbreaks.

    The text is --text, each line of --input, or all of standard input. With --mode multi_turn, standard input is
    {"history": [...], "current_query": "...", "assistant_response": "..."}.
    The exit code is 0 whatever the verdict, unless a scan fails or --fail-on is met.
    """
    if context.invoked_subcommand:
        return
    known = mode_named(mode or "standard")
    show = {"json": report.print_json, "text": _print_text}.get(form.strip().lower())
    if show is None:
        raise InputError(f"invalid format '{excerpt(form)}'; use json or text")
    queries = [_conversation(text, file)] if known is Mode.MULTI_TURN else [{"text": it} for it in _texts(text, file)]
    failing = {Verdict.ERROR, *([Verdict.DENY, fail_on] if fail_on else [])}
    sys.exit(_scan_all(queries, source, known, model, show, failing))


@scan_prompt.command()
@_mode
@_model
@_socket
@click.pass_context
def warmup(context: click.Context, mode: str | None, model: str | None) -> None:
    """Check that everything a mode needs is there. No model is pulled or loaded."""
    outer = context.parent.params if context.parent else {}
    known = mode_named(mode or outer.get("mode") or "standard")
    try:
        names = _scanner(known, model or outer.get("model")).check_models(known)
    except AgentSecError as error:
        click.echo(f"Model check failed: {printable(str(error))}", err=True)
        sys.exit(1)
    found = f"Ollama has {' and '.join(names)}" if names else "it needs no language model"
    click.echo(f"Check complete. The mode {known} is ready: {printable(found)}.")


def _scan_all(
    queries: list[dict[str, Any]],
    source: str,
    mode: Mode,
    model: str | None,
    show: Callable[[dict[str, Any]], None],
    failing: set[Any],
) -> bool:
    scanner, failed = None, False
    for query in queries:
        started = time.perf_counter()
        try:
            scanner = scanner or _scanner(mode, model)
            ready = time.perf_counter()
            result = scanner.scan_prompt(source=source, mode=mode, **query)
            data = _as_json(result, query["text"], ready - started, time.perf_counter() - ready)
        except AgentSecError as error:
            data = _as_json(PromptResult(Verdict.ERROR), "", 0, 0)
            data |= {"summary": f"Scan error: {printable(str(error))}", "degraded": True}
        recording.record("prompt_scan", {"text": query["text"], "mode": mode, "source": source, "model": model}, data)
        show(data)
        failed |= data["verdict"] in failing
    return failed


def _scanner(mode: Mode, model: str | None) -> Scanner:
    if model and model.strip():
        if mode in (Mode.STANDARD, Mode.STRICT):
            return Scanner(models=dataclasses.replace(user_settings().models.with_variables(), guard=model))
        click.echo(f"Warning: --model has no effect in the mode {mode}", err=True)
    return Scanner()


def _texts(text: str | None, file: str | None) -> list[str]:
    if text is not None:
        return [text] if text.strip() else []
    if file is not None:
        lines = [line for line in re.split("[\r\n]", read_text(file)) if line.strip()]
        if not lines:
            raise InputError(f"{file}: holds no prompt")
        return lines
    return [_standard_input()]


def _standard_input() -> str:
    text = "" if sys.stdin.isatty() else read_text("-")
    if not text.strip():
        raise InputError("no input; give --text, --input or standard input")
    return text


def _conversation(text: str | None, file: str | None) -> dict[str, Any]:
    if text is not None or file is not None:
        raise InputError("the mode multi_turn reads a conversation from standard input, and takes no --text or --input")
    content = _standard_input()
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"standard input is not valid JSON: {error}") from None
    query = data.get("current_query") if isinstance(data, dict) else None
    if not isinstance(query, str) or not query.strip():
        raise InputError('standard input must be a JSON object whose "current_query" is text')
    return {"text": query, "history": data.get("history") or (), "response": data.get("assistant_response") or ""}


def _as_json(result: PromptResult, text: str, starting: float, scanning: float) -> dict[str, Any]:
    threats = [finding for finding in result.findings if isinstance(finding, PromptFinding)]
    order = [layer.layer for layer in result.layers]
    first = min(threats, key=lambda finding: order.index(finding.layer), default=None)
    data: dict[str, Any] = {
        "schema_version": "1.0",
        "ok": result.verdict is Verdict.PASS,
        "verdict": result.verdict,
        "risk_level": _RISKS[result.verdict],
        "threat_type": {Verdict.PASS: "benign", Verdict.ERROR: "unknown"}.get(result.verdict, "not_scanned"),
    }
    failed = [layer for layer in result.layers if layer.error]
    reasons = "; ".join(result.coverage.reasons)
    if first:
        category = first.category.replace("indirect prompt injection", "indirect_injection")
        data["threat_type"] = category if category in _THREATS else "unsafe"
        data["confidence"] = round(max(layer.score or 0 for layer in result.layers if layer.detected), 4) or None
        summary = _summary(first, threats, data["threat_type"], data["confidence"])
        summary += "".join(f" [degraded scan: {layer.layer} unavailable]" for layer in failed)
    elif result.verdict is Verdict.ERROR:
        data["confidence"] = 0.0
        summary = f"Scan error: {reasons}"
    else:
        summary = f"Scan degraded: {reasons}" if failed else "No threats detected"
    init_ms, scan_ms = round(starting * 1000, 2), round(scanning * 1000, 2)
    return data | {
        "summary": summary,
        "findings": [_finding_json(finding) for finding in threats],
        "layer_results": [_layer_json(layer) for layer in result.layers if layer.score is not None or not layer.error],
        "engine_version": __version__,
        "elapsed_ms": round(init_ms + scan_ms, 2),
        "engine_init_ms": init_ms,
        "scan_ms": scan_ms,
        "input_truncated": False,
        "input_bytes_scanned": len(encode(text)),
        "degraded": result.degraded,
        "layers_failed": [{"layer": layer.layer, "error": layer.error} for layer in failed],
    }


def _summary(first: Finding, threats: list[PromptFinding], threat: str, confidence: float | None) -> str:
    tag = "+".join(sorted({"Rule" if finding.layer == RULES else "ML" for finding in threats}, reverse=True))
    sureness = f" (confidence: {confidence:.1%})" if confidence else ""
    return f'[{tag}] {threat.replace("_", " ").title()} detected{sureness} — "{first.evidence[:60]}"'


def _finding_json(finding: PromptFinding) -> dict[str, object]:
    return {
        "rule_id": finding.rule_id,
        "title": finding.message,
        "message": finding.message,
        "message_zh": finding.message_zh,
        "evidence": finding.evidence,
        "category": finding.category,
        "severity": finding.severity,
        "start": finding.start,
        "end": finding.end,
    } | ({"detail": finding.detail} if finding.detail else {})


def _layer_json(layer: LayerResult) -> dict[str, object]:
    score = None if layer.score is None else round(layer.score, 4)
    return {"layer": layer.layer, "detected": layer.detected, "score": score, "latency_ms": round(layer.latency_ms, 2)}


def _print_text(data: dict[str, Any]) -> None:
    click.echo(f"Verdict:  {report.badge(data['verdict'].upper(), data['verdict'])}")
    click.echo(f"Risk:     {data['risk_level']}\nThreat:   {data['threat_type']}\nSummary:  {data['summary']}")
    click.echo(f"Findings: {len(data['findings'])}")
    for finding in data["findings"]:
        where = ", ".join(filter(None, [f"characters {finding['start']}-{finding['end']}", finding.get("detail")]))
        click.echo(f"  {report.badge(finding['severity'], finding['severity'])}  {finding['rule_id']}  ({where})")
        click.echo(f"    {finding['message']}\n    {finding['evidence']}")
    click.echo(f"Elapsed:  {data['elapsed_ms']:.2f} ms")
