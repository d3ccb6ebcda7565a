"""Sends records to an OpenTelemetry collector, as OTLP over HTTP in its JSON encoding.

A finished run, model call or tool call becomes a span named by the GenAI conventions. Every other record becomes a
log event on the span that it is about. Ids are derived from the host's, so separate processes build one trace.
"""

import json
import os
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from blake3 import blake3

from agentsec_core import ConfigError, __version__
from agentsec_core.auditor.records import Record, flat, time_of
from agentsec_core.errors import StoreError
from agentsec_core.settings.audit import ExporterSettings

if TYPE_CHECKING:
    import httpx

_SECONDS = 10
_REFUSED_FOR_GOOD = (400, 413, 422)
_INTERNAL, _CLIENT, _ERROR = 1, 3, 2
_SEVERITIES = {
    **dict.fromkeys(("warn", "ask", "drifted"), (13, "WARN")),
    **dict.fromkeys(("deny", "tampered", "error"), (17, "ERROR")),
}
_OPERATIONS = {"after_agent_run": "invoke_agent", "after_llm_call": "chat", "after_tool_call": "execute_tool"}
_METRICS = {
    "model_provider": "gen_ai.provider.name",
    "model_id": "gen_ai.request.model",
    "final_model_id": "gen_ai.response.model",
    "tool_name": "gen_ai.tool.name",
    "input_tokens": "gen_ai.usage.input_tokens",
    "output_tokens": "gen_ai.usage.output_tokens",
}


class Otlp:
    """Options: `service_name`; `headers`, as `name=value,...`; and `content`, to send the masked texts too."""

    remote = True

    def __init__(self, settings: ExporterSettings) -> None:
        options = settings.options
        if unknown := set(options) - {"service_name", "headers", "content"}:
            raise ConfigError(f"unknown option {min(unknown)!r}; otlp takes service_name, headers and content")
        self._url = settings.target or os.environ.get("OTEL_EXPORTER_OTLP_ENDPOINT") or "http://localhost:4318"
        if not self._url.lower().startswith(("http://", "https://")):
            raise ConfigError("the target must be a collector's URL, such as http://localhost:4318")
        # The variable's credentials belong to the variable's endpoint.
        headers = options.get("headers", "" if settings.target else os.environ.get("OTEL_EXPORTER_OTLP_HEADERS", ""))
        pairs = (member.partition("=") for member in headers.split(",") if member.strip())
        self._headers = {name.strip(): unquote(value.strip()) for name, _, value in pairs}
        self._service = options.get("service_name") or os.environ.get("OTEL_SERVICE_NAME") or "agent-sec"
        self._content = options.get("content", "").lower() == "true"
        self._client: httpx.Client | None = None

    def export(self, records: Sequence[Record]) -> int:
        steps = [flat(record) for record in records]
        spans = [self._span(step) for step in steps if step.get("hook") in _OPERATIONS]
        logs = [self._log(step) for step in steps if step.get("hook") not in _OPERATIONS]
        return self._post("traces", "Spans", "spans", spans) + self._post("logs", "Logs", "logRecords", logs)

    def _post(self, signal: str, group: str, field: str, items: list[Record]) -> int:
        if not items:
            return 0
        import httpx

        scope = {"scope": {"name": "agent-sec", "version": __version__}, field: items}
        resource = {"resource": {"attributes": _attributes({"service.name": self._service})}, f"scope{group}": [scope]}
        self._client = self._client or httpx.Client(timeout=_SECONDS, limits=httpx.Limits(max_keepalive_connections=0))
        url = f"{self._url.rstrip('/').removesuffix('/v1/traces').removesuffix('/v1/logs')}/v1/{signal}"
        try:
            reply = self._client.post(url, json={f"resource{group}": [resource]}, headers=self._headers)
        except httpx.HTTPError as error:
            raise StoreError(f"the collector cannot be reached ({type(error).__name__})") from None
        if reply.status_code in _REFUSED_FOR_GOOD:
            return len(items)
        if not reply.is_success:
            raise StoreError(f"the collector answered {reply.status_code}")
        try:
            partial = reply.json()["partialSuccess"]
            return int(partial.get("rejectedSpans") or partial.get("rejectedLogRecords") or 0)
        except (ValueError, KeyError, TypeError, AttributeError):
            return 0

    def _span(self, step: Record) -> Record:
        start, operation = step.get("start"), _OPERATIONS[step["hook"]]
        metrics = (start["metrics"] if start else {}) | step["metrics"]
        took = metrics.get("duration_ms", metrics.get("latency_ms"))
        end = time_of(step)
        began = time_of(start) if start else end - int(took * 1000) if isinstance(took, int | float) else end
        failed = metrics.get("error") or metrics.get("error_category") or metrics.get("success") is False
        attributes = {
            **_common(step),
            "gen_ai.operation.name": operation,
            **{name: metrics.get(metric) for metric, name in _METRICS.items()},
            "gen_ai.response.finish_reasons": [str(metrics["stop_reason"])] if metrics.get("stop_reason") else None,
            "error.type": (metrics.get("error_category") or "_OTHER") if failed else None,
        }
        if self._content and operation == "execute_tool":
            attributes["gen_ai.tool.call.arguments"] = metrics.get("parameters")
            attributes["gen_ai.tool.call.result"] = metrics.get("result")
        elif self._content:
            attributes["agentsec.metrics"] = metrics
        subject = {"invoke_agent": step["agent_name"], "chat": metrics.get("model_id")}.get(
            operation, metrics.get("tool_name")
        )
        own = {"invoke_agent": "", "chat": f"llm {step['event_id']}"}.get(operation, step["tool_call_id"])
        return {
            **_ids(step, own or ""),
            **({"parentSpanId": _ids(step, "")["spanId"]} if own else {}),
            "name": f"{operation} {subject}" if subject else operation,
            "kind": _CLIENT if operation == "chat" else _INTERNAL,
            "startTimeUnixNano": str(max(0, min(began, end)) * 1000),
            "endTimeUnixNano": str(end * 1000),
            "attributes": _attributes(attributes),
            "status": {"code": _ERROR} if failed else {},
        }

    def _log(self, step: Record) -> Record:
        content = step.get("details") or step.get("metrics")
        result = step.get("details", {}).get("result")
        findings = result.get("findings") if isinstance(result, dict) else None
        found = [it for it in findings if isinstance(it, dict)] if isinstance(findings, list) else []
        rules = dict.fromkeys(str(name) for it in found if (name := it.get("rule_id") or it.get("type")))
        severity, level = _SEVERITIES.get(
            "error" if step["result"] == "failed" else step.get("verdict") or "", (9, "INFO")
        )
        attributes = {
            **_common(step),
            **{f"agentsec.{name}": step.get(name) for name in ("category", "result", "verdict")},
            "agentsec.rule_ids": list(rules) or None,
            "agentsec.details": content if self._content else None,
        }
        return {
            **(_ids(step, step["tool_call_id"] or "") if step["run_id"] else {}),
            "timeUnixNano": str(time_of(step) * 1000),
            "eventName": f"agentsec.{step['event_type']}",
            "severityNumber": severity,
            "severityText": level,
            "body": _value(f"{step['event_type']} {step.get('verdict') or ''}".strip()),
            "attributes": _attributes(attributes),
        }


def _common(step: Record) -> Record:
    return {
        "gen_ai.conversation.id": step["session_id"],
        "gen_ai.agent.name": step["agent_name"],
        "gen_ai.tool.call.id": step["tool_call_id"],
        "host.name": step["machine"],
        **{f"agentsec.{name}": step[name] for name in ("event_id", "run_id", "trace_id", "seq", "hash")},
    }


def _ids(step: Record, part: str) -> dict[str, str]:
    """The trace is the caller's own if its id has the W3C form, and else one for the run."""
    run = json.dumps([step["session_id"], step["run_id"]]).encode()
    given = (step["trace_id"] or "").lower()
    trace = given if re.fullmatch(r"(?!0+$)[0-9a-f]{32}", given) else blake3(run).hexdigest(16)
    return {"traceId": trace, "spanId": blake3(run + part.encode()).hexdigest(8)}


def _attributes(fields: Mapping[str, object]) -> list[Record]:
    return [{"key": key, "value": _value(value)} for key, value in fields.items() if value is not None]


def _value(value: Any) -> Record:
    if isinstance(value, bool):
        return {"boolValue": value}
    if isinstance(value, int) and value.bit_length() < 64:
        return {"intValue": str(value)}
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return {"arrayValue": {"values": [_value(item) for item in value]}}
    return {"stringValue": value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}
