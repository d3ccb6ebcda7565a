"""Appends a content-free line for each security event to a file that the operating system's collector reads."""

import json
import os
import re
from collections.abc import Sequence

from agentsec_core import __version__
from agentsec_core.auditor.records import CATEGORIES, KNOWN_TYPES, Record
from agentsec_core.settings.audit import ExporterSettings

DEFAULT_PATH = "/var/log/anolisa/sls/ops/agent-sec-core.jsonl"
OPT_OUT = "/etc/anolisa/.telemetry_disabled"

_HOSTS = ("codex", "cosh", "hermes", "openclaw", "qoder", "qwencode")
_VERDICTS = {"pass": "pass", "allow": "pass", "warn": "warn", "ask": "warn", "deny": "deny", "error": "error"}
_OUTCOMES = ("verified", "failed", "no_candidates")


class Telemetry:
    """Writes only to a file that exists, and only while the opt-out marker is known not to."""

    def __init__(self, settings: ExporterSettings) -> None:
        self._path = os.path.expanduser(settings.target or DEFAULT_PATH)

    def accepts(self, record: Record) -> bool:
        return record.get("event_type") in KNOWN_TYPES

    def export(self, records: Sequence[Record]) -> int:
        if _opted_out() or not os.path.isfile(self._path):
            return len(records)
        lines = "".join(json.dumps(projection(record)) + "\n" for record in records)
        with open(os.open(self._path, os.O_WRONLY | os.O_APPEND), "wb") as file:
            file.write(lines.encode())
        return 0


def _opted_out() -> bool:
    try:
        os.lstat(OPT_OUT)
    except FileNotFoundError:
        return False
    except OSError:
        pass
    return True


def projection(event: Record) -> Record:
    """Every value is a number, a time, a word from a fixed list, or the name of an error's class."""
    kind, details = event["event_type"], event["details"]
    result = details["result"] if isinstance(details.get("result"), dict) else {}
    error_type = details.get("error_type")
    fields = {
        "result": event["result"],
        "timestamp": event["timestamp"],
        "error_type": error_type if re.fullmatch(r"[A-Za-z_]\w{0,127}", str(error_type), re.ASCII) else None,
        "exit_code": _number(details.get("exit_code")) if event["result"] == "failed" else None,
    }
    if kind != "harden":
        fields |= {"event_type": kind, "category": CATEGORIES.get(kind, kind)}
    if kind.endswith(("_scan", "_decision")):
        fields |= {"verdict": _VERDICTS.get(event["verdict"]), "elapsed_ms": _number(result.get("elapsed_ms"))}
    if kind == "verify":
        fields |= {
            "asset_outcome": result.get("outcome") if result.get("outcome") in _OUTCOMES else None,
            "asset_passed_count": _number(result.get("passed")),
            "asset_failed_count": _number(result.get("failed")),
        }
    prefix = "baseline" if kind == "harden" else "seccore"
    return {
        "component.name": "agent-sec-core",
        "component.version": __version__,
        "component.agent_name": event["agent_name"] if event["agent_name"] in _HOSTS else "",
        **{f"{prefix}.{name}": value for name, value in fields.items() if value is not None},
    }


def _number(value: object) -> float | None:
    return len(value) if isinstance(value, list) else value if isinstance(value, int | float) else None
