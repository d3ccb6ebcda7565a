"""The exporters, against a collector on loopback, AcTrail's table and a telemetry file."""

import base64
import contextlib
import http.server
import json
import re
import sqlite3
import threading
import time

import pytest
from google.protobuf.json_format import ParseDict
from opentelemetry.proto.collector.logs.v1.logs_service_pb2 import ExportLogsServiceRequest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from agentsec_core import Action, Settings
from agentsec_core.auditor import Auditor, export
from agentsec_core.auditor.records import Context
from agentsec_core.settings.audit import AuditSettings, ExporterSettings
from agentsec_integrations.exporters import telemetry

RUN = Context(session_id="s1", run_id="r1", agent_name="codex")
CALL = RUN._replace(tool_call_id="c1")
ACTRAIL_COLUMNS = {
    "INTEGER NOT NULL": "trace_id observed_at process_id bootstrap_observed metadata_partial policy_modified",
    "TEXT NOT NULL": "collector kind payload_variant payload_fields payload_bytes policy_verdict policy_redactions "
    "policy_truncations",
    "TEXT": "policy_note",
    "INTEGER PRIMARY KEY": "event_id",
}


class Collector(http.server.BaseHTTPRequestHandler):
    """Holds each request to OTLP's protobuf schema, which refuses unknown fields and wrong types."""

    def do_POST(self):
        def ids_as_bytes(fields):  # OTLP's one departure from protobuf's JSON: ids are in hexadecimal.
            for name in fields.keys() & {"traceId", "spanId", "parentSpanId"}:
                fields[name] = base64.b64encode(bytes.fromhex(fields[name])).decode()
            return fields

        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])), object_hook=ids_as_bytes)
        server.open.wait(30)
        if server.status == 200 and self.path == "/v1/traces":
            server.spans += ParseDict(body, ExportTraceServiceRequest()).resource_spans[0].scope_spans[0].spans
        elif server.status == 200:
            server.logs += ParseDict(body, ExportLogsServiceRequest()).resource_logs[0].scope_logs[0].log_records
        server.token = self.headers["X-Token"]
        self.send_response(server.status)
        self.end_headers()
        self.wfile.write(json.dumps(server.reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def collector(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with http.server.HTTPServer(("127.0.0.1", 0), Collector) as server:
        server.spans, server.logs, server.status, server.reply, server.open = [], [], 200, {}, threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.open.set()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.open.set()
        server.shutdown()


@pytest.fixture
def exporting(tmp_path, monkeypatch):
    """An Auditor that exports only when it is told to."""
    monkeypatch.setattr(export.Shipper, "nudge", lambda self: None)
    with contextlib.ExitStack() as stack:

        def make(name, target, **options):
            audit = AuditSettings(exporters=[ExporterSettings(name, str(target), options)])
            return stack.enter_context(Auditor(Settings(audit=audit), folder=tmp_path / "store"))

        yield make


def counts(auditor):
    [status] = auditor.export()
    return status["sent"], status["dropped"], status["pending"]


def attributes(item):
    return {it.key: getattr(it.value, it.value.WhichOneof("value")) for it in item.attributes}


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def test_a_run_becomes_one_trace_in_the_genai_conventions(exporting, collector):
    auditor = exporting("otlp", collector.url, headers="X-Token=a%20b")
    auditor.observe("before_agent_run", {"prompt": "private words"}, context=RUN, observed_at=100)
    auditor.observe("before_llm_call", {"model_id": "m1", "model_provider": "openai"}, context=RUN, observed_at=101)
    auditor.observe("after_llm_call", {"input_tokens": 12, "stop_reason": "stop"}, context=RUN, observed_at=102)
    auditor.observe("before_tool_call", {"tool_name": "bash", "parameters": "private"}, context=CALL, observed_at=103)
    result = {"verdict": "deny", "findings": [{"rule_id": "x"}]}
    auditor.record("action_decision", request="private \ud800", result=result, context=CALL)
    assert counts(auditor) == (5, 0, 0)
    auditor.observe("after_tool_call", {"error": "private"}, context=CALL, observed_at=104)
    auditor.observe("after_agent_run", {"success": True}, context=RUN, observed_at=105)
    assert counts(auditor) == (7, 0, 0)

    chat, tool, run = collector.spans
    assert [(it.name, it.start_time_unix_nano / 1e9, it.end_time_unix_nano / 1e9) for it in collector.spans] == [
        ("chat m1", 101, 102),
        ("execute_tool bash", 103, 104),
        ("invoke_agent codex", 100, 105),
    ]
    assert chat.parent_span_id == tool.parent_span_id == run.span_id
    assert (len(run.trace_id), len(run.span_id), tool.status.code, run.status.code) == (16, 8, 2, 0)
    assert {"gen_ai.provider.name": "openai", "gen_ai.usage.input_tokens": 12}.items() <= attributes(chat).items()
    assert {"gen_ai.tool.call.id": "c1", "gen_ai.conversation.id": "s1"}.items() <= attributes(tool).items()
    denial = collector.logs[0]
    assert (denial.trace_id, denial.span_id, denial.severity_text) == (run.trace_id, tool.span_id, "ERROR")
    assert "private" not in str(collector.spans) + str(collector.logs)
    assert collector.token == "a b"


def test_content_is_sent_only_if_asked_for_and_then_masked(exporting, collector):
    auditor = exporting("otlp", collector.url, content="true")
    auditor.record("code_scan", request="mail maria.keller@northwind-mail.de \ud800")
    assert counts(auditor) == (1, 0, 0)
    assert "mail [" in attributes(collector.logs[0])["agentsec.details"]
    assert "maria" not in str(collector.logs)


def test_an_outage_keeps_records_and_what_is_lost_is_counted(exporting, collector, monkeypatch):
    monkeypatch.setattr(export, "MOST_BEHIND", 4)
    monkeypatch.setattr(export, "_BATCH", 3)
    auditor, collector.status = exporting("otlp", collector.url), 503
    for _ in range(6):
        auditor.record("code_scan")
    assert counts(auditor) == (0, 2, 4)
    assert auditor.status()["exporters"][0]["error"] == "the collector answered 503"
    collector.status = 200
    assert counts(auditor) == (4, 2, 0)
    assert [attributes(it)["agentsec.seq"] for it in collector.logs] == [3, 4, 5, 6]
    for collector.status, collector.reply in ((400, {}), (200, {"partialSuccess": {"rejectedLogRecords": "1"}})):
        auditor.record("code_scan")
        counts(auditor)
    assert counts(auditor) == (4, 4, 0)


def test_what_was_recorded_without_an_exporter_is_never_sent(exporting, collector):
    auditor = exporting("otlp", collector.url)
    Auditor(Settings(), folder=auditor.folder).record("code_scan", durable=True)
    auditor.record("pii_scan")
    assert counts(auditor) == (1, 0, 0)


def test_a_misspelled_exporter_is_named(exporting):
    auditor = exporting("otpl", "")
    auditor.record("code_scan")
    assert "no exporter named 'otpl'; installed: actrail, otlp, telemetry" in auditor.export()[0]["error"]


def test_a_long_lived_program_exports_by_itself(tmp_path, collector, monkeypatch):
    monkeypatch.setattr(export, "_GATHER_SECONDS", 0.01)
    audit = AuditSettings(exporters=[ExporterSettings("otlp", collector.url)])
    with Auditor(Settings(audit=audit), folder=tmp_path) as auditor:
        auditor.record("code_scan")
        assert eventually(lambda: auditor.status()["exporters"][0]["sent"] == len(collector.logs) == 1)


def test_a_command_ends_while_the_collector_still_keeps_it_waiting(cli, state, write, collector):
    write(state / "settings.yaml", f"audit:\n  exporters:\n    - name: otlp\n      target: {collector.url}\n")
    collector.open.clear()
    assert (cli("analyze", "git reset --hard").returncode, collector.logs) == (1, [])
    collector.open.set()
    with Auditor() as auditor:
        assert eventually(lambda: auditor.status()["exporters"][0]["sent"] == len(collector.logs) == 1)


def decode(text):
    plain = {"\\\\": "\\", "\\n": "\n", "\\e": "="}
    pairs = (line.split("=") for line in text.split("\n"))
    return {key: re.sub(r"\\.", lambda found: plain[found[0]], value) for key, value in pairs}


def test_actrail_gets_decisions_in_its_own_encoding_once_its_database_is_there(exporting, tmp_path, judge):
    path = tmp_path / "actrail.sqlite"
    auditor = exporting("actrail", path, trace_id="7")
    action = Action("bash", {"command": "A=1 echo 'a\\n'\ngit reset --hard"})
    auditor.record("action_decision", request=action, result=judge.decide(action), context=CALL)
    auditor.record("code_scan")
    assert (counts(auditor), path.exists()) == ((0, 0, 2), False)
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("CREATE TABLE events (event_id INTEGER PRIMARY KEY, payload BLOB)")
        assert "schema version 16" in auditor.export()[0]["error"]
        columns = ", ".join(f"{name} {kind}" for kind, names in ACTRAIL_COLUMNS.items() for name in names.split())
        database.executescript(f"DROP TABLE events; CREATE TABLE events ({columns})")
        assert counts(auditor) == (1, 0, 0)
        [(trace, kind, payload)] = database.execute("SELECT trace_id, kind, payload_fields FROM events")
    fields = decode(payload)
    assert (trace, kind, fields["decision"], fields["result"]) == (7, "enforcement", "deny", "denied")
    assert list(fields) == sorted(fields)
    expected = {"tool.command": action.arguments["command"], "agent.session_id": "s1", "outcome": "ask"}
    assert expected.items() <= decode(fields["metadata"]).items()


def test_telemetry_is_free_of_content_and_obeys_its_marker(exporting, tmp_path, monkeypatch):
    path, marker = tmp_path / "telemetry.jsonl", tmp_path / "disabled"
    monkeypatch.setattr(telemetry, "OPT_OUT", str(marker))
    auditor = exporting("telemetry", path)

    def scan(**options):
        result = {"verdict": "deny", "elapsed_ms": 3, "findings": ["private"]}
        auditor.record("pii_scan", request="private", result=result, **options)
        return counts(auditor)

    assert (scan(), path.exists()) == ((0, 1, 0), False)
    path.touch()
    marker.touch()
    assert (scan(), path.read_text()) == ((0, 2, 0), "")
    marker.unlink()
    auditor.record("private_type")
    scan(context=CALL)
    assert scan(context={"agent_name": "private"}, error=OSError("private"), exit_code=1) == (2, 2, 0)
    first, second = map(json.loads, path.read_text().splitlines())
    assert list(first) == [
        *(f"component.{name}" for name in ("name", "version", "agent_name")),
        *(f"seccore.{name}" for name in ("result", "timestamp", "event_type", "category", "verdict", "elapsed_ms")),
    ]
    assert (first["component.agent_name"], second["seccore.error_type"]) == ("codex", "OSError")
    assert "private" not in path.read_text()


def test_a_variable_switches_telemetry_on_but_a_stray_otel_one_does_nothing(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", "http://127.0.0.1:1")
    assert Auditor().status()["exporters"] == []
    monkeypatch.delenv("OTEL_EXPORTER_OTLP_ENDPOINT")
    path = tmp_path / "telemetry.jsonl"
    path.touch()
    monkeypatch.setenv("AGENT_SEC_TELEMETRY_LOG_PATH", str(path))
    cli("scan-code", "--code", "ls")
    assert eventually(lambda: '"seccore.verdict": "pass"' in path.read_text())
