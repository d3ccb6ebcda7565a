"""The observability record: which hooks and metrics there are, its schema, and the check of one that comes in."""

import datetime
import hashlib
import json
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from agentsec_core.auditor.records import CAMEL, EPOCH, Context, Record, microseconds
from agentsec_core.errors import InputError

_PROMPT = "prompt system_prompt user_input history_messages_count images_count context_window_utilization model_id "
_ANSWER = "response output_kind stop_reason assistant_texts_count tool_calls_count tool_calls "

METRICS = {
    hook: tuple(names.split())
    for hook, names in {
        "before_agent_run": _PROMPT + "model_provider",
        "before_llm_call": _PROMPT + "model_provider api transport",
        "after_llm_call": _ANSWER + "latency_ms outcome error_category failure_kind request_payload_bytes "
        "response_stream_bytes time_to_first_byte_ms upstream_request_id_hash input_tokens output_tokens",
        "before_tool_call": "tool_name parameters",
        "after_tool_call": "tool_name result error duration_ms status exit_code result_size_bytes",
        "after_agent_run": _ANSWER + "success error duration_ms total_api_calls total_tool_calls final_model_id "
        "final_model_provider",
    }.items()
}

SCANNED = {
    "before_agent_run": ("user_input", "prompt"),
    "before_tool_call": ("parameters",),
    "after_tool_call": ("result", "error"),
}
"""The metrics that a hook may also have sent to a scanner."""

CODE_KEYS = ("command", "cmd", "code", "script", "input")
_MILLISECONDS_FROM = 2e10
"""As seconds, a larger number would lie six centuries ahead."""


class Observation(NamedTuple):
    """A record that has passed the check, and is not yet masked."""

    hook: str
    time_us: int | None
    context: Context
    metrics: dict[str, object]


def required_ids(hook: str) -> tuple[str, ...]:
    return ("sessionId", "runId", *["toolCallId"] * hook.endswith("tool_call"))


def check(hook: object, metrics: object, context: Context, observed_at: object) -> Observation:
    """Unknown metrics are dropped. Messages never quote the record, which may hold anything."""
    if not isinstance(hook, str) or hook not in METRICS:
        raise InputError(f"`hook` must be one of {', '.join(METRICS)}")
    if not isinstance(metrics, Mapping):
        raise InputError("`metrics` must be an object")
    for name, camel in CAMEL.items():
        if camel in required_ids(hook) and not getattr(context, name):
            raise InputError(f"`metadata.{camel}` must be text that is not blank")
    known = {name: value for name, value in metrics.items() if name in METRICS[hook]}
    if not known:
        raise InputError(f"`metrics` must hold at least one of {', '.join(METRICS[hook])}")
    return Observation(hook, None if observed_at is None else _time(observed_at), context, known)


def _time(value: object) -> int:
    try:
        if isinstance(value, int | float) and not isinstance(value, bool):
            value = EPOCH + datetime.timedelta(seconds=value / 1000 if value > _MILLISECONDS_FROM else value)
        elif isinstance(value, str):
            value = datetime.datetime.fromisoformat(value.strip().upper())
        if isinstance(value, datetime.datetime) and value.tzinfo and 1970 <= value.year < 9999:
            return microseconds(value)
    except (ValueError, OverflowError):
        pass
    raise InputError("`observedAt` must be a time with its zone, such as 2027-01-04T10:00:00Z, or a Unix time")


def scanned_digests(observation: Observation) -> list[str]:
    """The SHA-256 of each text that a PII scan of this step may have read. Masking would hide it later."""
    texts = (text for name in SCANNED.get(observation.hook, ()) for text in _texts(observation.metrics.get(name)))
    return sorted({hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest() for text in texts})


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        if isinstance(value, dict):
            yield from (text for key in CODE_KEYS if isinstance(text := value.get(key), str))
        try:
            yield json.dumps(value, ensure_ascii=False, separators=(",", ":"))
            yield json.dumps(value, ensure_ascii=False)
        except (ValueError, TypeError, RecursionError):
            return


def schema() -> Record:
    """JSON Schema of a record as it is handed in."""
    text = {"type": "string", "pattern": r"\S"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Observability record",
        "description": "One step in an agent's life cycle. Unknown keys are dropped.",
        "type": "object",
        "required": ["hook", "observedAt", "metadata", "metrics"],
        "properties": {
            "hook": {"enum": list(METRICS)},
            "observedAt": {
                "description": "A time with its zone, or seconds or milliseconds since 1970.",
                "anyOf": [{"type": "string", "format": "date-time"}, {"type": "number", "minimum": 0}],
            },
            "metadata": {"type": "object", "properties": {camel: {} for camel in CAMEL.values()}},
            "metrics": {"type": "object"},
        },
        "oneOf": [
            {
                "title": hook,
                "properties": {
                    "hook": {"const": hook},
                    "metadata": {
                        "required": list(required_ids(hook)),
                        "properties": dict.fromkeys(required_ids(hook), text),
                    },
                    "metrics": {
                        "properties": {name: {} for name in names},
                        "anyOf": [{"required": [name]} for name in names],
                    },
                },
            }
            for hook, names in METRICS.items()
        ],
    }
