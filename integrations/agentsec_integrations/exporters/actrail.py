"""Writes each decision on an action into AcTrail's database, as an enforcement event."""

import contextlib
import json
import os
import sqlite3
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from agentsec_core import ConfigError
from agentsec_core.auditor.observations import CODE_KEYS
from agentsec_core.auditor.records import Record, time_of
from agentsec_core.errors import StoreError
from agentsec_core.settings.audit import ExporterSettings


class AcTrail:
    """It never creates the file or the table: AcTrail refuses a database that it did not make."""

    def __init__(self, settings: ExporterSettings) -> None:
        self._path = Path(settings.target or Path(tempfile.gettempdir(), "actrail.sqlite")).expanduser().absolute()
        self._shared_folder = not settings.target
        trace = settings.options.get("trace_id", "0")
        if not trace.isdecimal():
            raise ConfigError("the option trace_id must be the number of an AcTrail trace")
        self._trace = int(trace)

    def accepts(self, record: Record) -> bool:
        return record.get("event_type") == "action_decision" and record["verdict"] is not None

    def export(self, records: Sequence[Record]) -> int:
        if not self._path.is_file():
            raise StoreError(f"{self._path}: no such file; start AcTrail, which creates it")
        if self._shared_folder and hasattr(os, "getuid") and self._path.lstat().st_uid not in (0, os.getuid()):
            raise StoreError(f"{self._path}: belongs to another user; name it as the target if you trust it")
        rows = [self._row(record) for record in records]
        names = list(rows[0])
        try:
            with contextlib.closing(sqlite3.connect(f"{self._path.as_uri()}?mode=rw", uri=True)) as database, database:
                if {name for _, name, *_ in database.execute("PRAGMA table_info(events)")} != set(names):
                    raise StoreError(f"{self._path}: its events table is not that of AcTrail's schema version 16")
                insert = f"INSERT OR IGNORE INTO events ({', '.join(names)}) VALUES (:{', :'.join(names)})"
                return len(rows) - database.executemany(insert, rows).rowcount
        except sqlite3.Error as error:
            raise StoreError(f"{self._path}: {error}") from None

    def _row(self, event: Record) -> Record:
        request, result = (_mapping(event["details"].get(name)) for name in ("request", "result"))
        findings = result.get("findings")
        worst = _mapping(findings[0]) if isinstance(findings, list) and findings else {}
        arguments = _mapping(request.get("arguments"))
        allowed = event["verdict"] == "allow"
        metadata = {
            "tool.name": request.get("tool", ""),
            "tool.command": next((arguments[key] for key in CODE_KEYS if key in arguments), json.dumps(arguments)),
            "agent.session_id": event["session_id"] or "",
            "risk.level": result.get("risk_level", ""),
            "risk.type": worst.get("risk_type", ""),
            "reason": result.get("reason", ""),
            "outcome": event["verdict"],
            "pid": event["pid"],
            "audit.event_id": event["event_id"],
        }
        if "elapsed_ms" in result:
            metadata["duration_ms"] = result["elapsed_ms"]
        payload = {
            "backend": "agent-sec",
            "operation": "tool_call",
            "decision": "allow" if allowed else "deny",
            "result": "allowed" if allowed else "denied",
            "path": "",
            "rule_id": worst.get("rule_id", ""),
            "metadata": _encode(metadata),
        }
        return {
            # The time keeps clear of the numbers that AcTrail counts out, and makes a second delivery harmless.
            "event_id": time_of(event),
            "trace_id": self._trace,
            "observed_at": time_of(event) * 1000,
            "process_id": 0,  # AcTrail numbers processes itself; this is no pid.
            "collector": "agent-sec",
            "kind": "enforcement",
            **dict.fromkeys(("bootstrap_observed", "metadata_partial", "policy_modified"), 0),
            "payload_variant": "enforcement",
            "payload_fields": _encode(payload),
            "policy_verdict": "allow",  # Whether AcTrail kept the event, not what was decided.
            "policy_note": None,
            **dict.fromkeys(("payload_bytes", "policy_redactions", "policy_truncations"), ""),
        }


def _mapping(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def _encode(fields: Mapping[str, object]) -> str:
    def escape(value: object) -> str:
        return str(value).replace("\\", "\\\\").replace("\n", "\\n").replace("=", "\\e")

    return "\n".join(f"{escape(key)}={escape(value)}" for key, value in sorted(fields.items()))
