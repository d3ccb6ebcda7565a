"""Gives every scan and decision its audit event. Nothing here can change a verdict or an exit code."""

import json
import os
import re
from typing import TYPE_CHECKING, Any

import click

from agentsec_core import AgentSecError
from agentsec_core.text.display import printable

if TYPE_CHECKING:
    from agentsec_core.auditor import Auditor
    from agentsec_core.auditor.records import Context
    from agentsec_core.rulepack.ruleset import RuleSet

_IDS, _AUDITOR = f"{__name__}.ids", f"{__name__}.auditor"


def set_context(trace_context: str | None, otel_context: str | None) -> None:
    """Keep the root command's ids, the weakest source first."""
    otel = _json_object(otel_context, "OpenTelemetry")
    parent = re.match(r"[0-9a-f]{2}-([0-9a-f]{32})-", str(otel.get("traceparent")))
    baggage = {}
    if otel.get("baggage"):
        from urllib.parse import unquote

        members = re.findall(r"([\w.]+)\s*=([^,;]*)", str(otel["baggage"]))
        baggage = {name.rpartition(".")[2]: unquote(value) for name, value in members}
    click.get_current_context().meta[_IDS] = [
        {"trace_id": os.environ.get("AGENT_SEC_INVOCATION_ID")},
        baggage,
        {"trace_id": parent and parent[1]},
        _json_object(trace_context, "trace"),
    ]


def context(*, under: dict[str, object] | None = None, over: dict[str, object] | None = None) -> "Context":
    """The ids of this call. Those `under` give way to the command line's, and those `over` do not."""
    from agentsec_core.auditor.records import Context

    sources = [under or {}, *click.get_current_context().meta.get(_IDS, ()), over or {}]
    parsed = [Context.parse(source) for source in reversed(sources)]
    return Context(*(next(filter(None, values), "") for values in zip(*parsed, strict=True)))


def auditor(rules: "RuleSet | None" = None) -> "Auditor":
    """This call's Auditor, which is closed when the command ends."""
    from agentsec_core.auditor import Auditor

    root = click.get_current_context().find_root()
    if _AUDITOR not in root.meta:
        root.meta[_AUDITOR] = root.with_resource(Auditor(on_error=warn, rules=rules))
    found: Auditor = root.meta[_AUDITOR]
    return found


def record(
    event_type: str,
    request: object,
    result: object = None,
    *,
    error: BaseException | str | None = None,
    session_id: str = "",
    rules: "RuleSet | None" = None,
) -> None:
    """Record one event. Pass texts as they are: the Auditor masks them, sooner if it is given the `rules`."""
    try:
        ids = context(under={"session_id": session_id})
        exit_code = None if error is None else 1
        receipt = auditor(rules).record(
            event_type, request=request, result=result, context=ids, error=error, exit_code=exit_code
        )
    except (AgentSecError, OSError) as failure:
        warn(failure)
        return
    if os.environ.get("RUST_LOG", "").strip().lower() == "info":  # AgentSecCore's switch for diagnostics.
        click.echo(json.dumps({"level": "INFO", "event_type": event_type, "event_id": receipt.event_id}), err=True)


def _json_object(text: str | None, name: str) -> dict[str, Any]:
    try:
        fields = json.loads(text) if text and text.strip() else {}
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise click.ClickException(f"invalid {name} context JSON")
    return fields


def warn(error: Exception) -> None:
    click.echo(f"Warning: {printable(str(error))}", err=True)
