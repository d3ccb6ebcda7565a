"""`events`, `observability` and `audit`, and the event that each scan leaves."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from agentsec_cli.main import main
from agentsec_core.auditor import Auditor

RECORD = {
    "hook": "before_tool_call",
    "observedAt": "2026-05-22T10:00:00Z",
    "metadata": {"sessionId": "s", "runId": "r", "toolCallId": "c"},
    "metrics": {"tool_name": "run_shell", "parameters": {"command": "ls"}},
}


@pytest.fixture
def run(state, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, stdin=None: CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)


@pytest.fixture
def filled(state):
    with Auditor() as auditor:
        for n in range(5):
            auditor.record(
                "code_scan", request={"code": f"echo {n}"}, result={"verdict": "pass"}, context={"run_id": "r"}
            )
        auditor.record("verify", result={"passed": 27, "failed": 1})
        auditor.record("prompt_scan", request={"text": "你好\x1b[2J\x9b\u202e"}, result={"verdict": "deny"})


def events(run, *arguments):
    return json.loads(run("events", "-o", "json", *arguments).stdout)


@pytest.mark.parametrize(
    ("arguments", "event_type", "verdict"),
    [
        (["analyze", "ls"], "action_decision", "allow"),
        (["analyze", "git reset --hard"], "action_decision", "ask"),
        (["scan-code", "--code", "ls"], "code_scan", "pass"),
        (["scan-prompt", "--mode", "fast", "--text", "hello"], "prompt_scan", "pass"),
        (["scan-code", "--code", "ls", "--language", "cobol"], "code_scan", "error"),
    ],
)
def test_every_scan_and_decision_records_one_event(run, arguments, event_type, verdict):
    run("--trace-context", '{"sessionId": "old", "session_id": " s ", "runId": "r", "callId": " ", "x": 1}', *arguments)
    [event] = events(run)
    assert (event["event_type"], event["verdict"], event["details"]["result"]["verdict"]) == (
        event_type,
        verdict,
        verdict,
    )
    assert event["result"] == ("failed" if verdict == "error" else "succeeded")
    assert (event["session_id"], event["run_id"], event["call_id"]) == ("s", "r", None)


def test_a_pii_scan_keeps_counts_and_searchable_masks_but_no_value(run, state):
    run("scan-pii", "--raw-evidence", "--redact-output", "--text", "DB_PASSWORD=tr0ub4dor-Xk29q for kim@corp-mail.io")
    [event] = events(run, "--mentions", "tr0ub4dor-Xk29q")
    summary = event["details"]["result"]["summary"]
    assert (event["event_type"], event["verdict"], summary["by_category"]["credential"]) == ("pii_scan", "deny", 1)
    assert not any(part in (state / "security-events.jsonl").read_text() for part in ("tr0u", "corp-mail", "PASSWORD="))


def test_ids_also_come_from_opentelemetry_and_from_a_variable(run, monkeypatch):
    monkeypatch.setenv("AGENT_SEC_INVOCATION_ID", "job-7")
    otel = json.dumps({"version": 1, "traceparent": f"00-{'ab' * 16}-{'1' * 16}-01", "baggage": "run_id=r%201"})
    for options in ([], ["--otel-context", otel], ["--otel-context", otel, "--trace-context", '{"traceId": "t"}']):
        run(*options, "analyze", "ls")
    assert [(it["trace_id"], it["run_id"]) for it in events(run)] == [("t", "r 1"), ("ab" * 16, "r 1"), ("job-7", None)]


@pytest.mark.parametrize(("command", "code", "word"), [("ls", 0, "Allow"), ("git reset --hard", 1, "Deny")])
def test_a_store_that_cannot_be_written_is_reported_and_changes_no_verdict(run, state, command, code, word):
    (state / "security-events.db").write_text("junk" * 500)
    done = run("analyze", command)
    assert (done.exit_code, done.stdout.split()[0]) == (code, word)
    assert done.stderr.count("Warning: audit records could not be stored") == 1
    assert run("audit", "verify").exit_code == 1


def test_recording_loads_nothing_heavy(state):
    script = (
        "import sys; from agentsec_cli.main import main\n"
        "try: main(['analyze', 'ls'])\n"
        "finally: print(*{'cryptography', 'importlib.metadata', 'logging', 'textual', 'httpx'} & set(sys.modules))"
    )
    outputs = [subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout for _ in range(2)]
    assert outputs[1].split() == ["Allow"]


@pytest.mark.usefixtures("filled")
def test_listing_paging_and_counting(run):
    page = events(run, "--category", "code_scan", "--limit", "2", "--offset", "1", "--last-hours", "1")
    assert [it["details"]["request"]["code"] for it in page] == ["echo 3", "echo 2"]
    assert len(run("events", "-o", "jsonl", "--since", "2020/1/5").stdout.splitlines()) == 7
    assert events(run, "--until", "2020-01-01T00:00:00Z") == []
    assert run("events", "--count", "--run-id", "r", "--offset", "2").stdout == "3\n"
    assert json.loads(run("events", "--count-by", "category").stdout) == {
        "code_scan": 5,
        "asset_verify": 1,
        "prompt_scan": 1,
    }
    table = run("events").stdout.splitlines()
    assert (table[0].split()[:4], table[-1]) == (["EVENT_TYPE", "CATEGORY", "RESULT", "TIMESTAMP"], "7 events")
    unknown = run("events", "--category", "cod_scan")
    assert (unknown.exit_code, unknown.stdout, "unknown category" in unknown.stderr) == (0, "No events found.\n", True)


@pytest.mark.usefixtures("filled")
@pytest.mark.parametrize("options", [["--include-details"], ["-o", "json"], ["-o", "jsonl"]])
def test_recorded_text_cannot_drive_the_terminal(run, options):
    shown = run("events", *options).stdout
    assert "你好" in shown
    assert shown.replace("\n", "").isprintable()


@pytest.mark.usefixtures("filled")
def test_summary(run):
    shown = run("events", "--summary").stdout
    for text in (
        "Security Posture Summary (last 24 hours)\n\nSystem Status: Needs attention",
        "27 passed, 1 failed\n    Integrity status: FAILURES DETECTED",
        "--- Code Scanning ---\n  Scans performed: 5 (succeeded: 5, failed: 0)\n  Verdict: pass: 5",
        "Total events: 7  |  Failed: 0  |  Last event: ",
        "events --category prompt_scan --verdict deny",
    ):
        assert text in shown
    assert "System Status: Good" in run("events", "--summary", "--run-id", "r").stdout


def test_follow_prints_new_events(state):
    command = [sys.executable, "-c", "from agentsec_cli.main import main; main()", "events", "-f", "--verdict", "deny"]
    with Auditor() as auditor:
        auditor.record("old", result={"verdict": "deny"})
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            process.stderr.readline()
            for verdict in ("pass", "deny"):
                auditor.record(f"new_{verdict}", result={"verdict": verdict})
            line = process.stdout.readline()
            process.terminate()
    assert json.loads(line)["event_type"] == "new_deny"


@pytest.mark.parametrize(
    "arguments",
    [
        "events --summary --count",
        "events --summary -o json",
        "events --count --count-by category",
        "events --count-by colour",
        "events --last-hours -1",
        "events --last-hours nan",
        "events --last-hours 1 --since 2026-01-01",
        "events --since 01/02/2026",
        "events --since 2026-02-01 --until 2026-01-01",
        "events -o xml",
        "events --result deny",
        "events --limit -1",
        "--trace-context [] events",
        "observability record",
        "observability report",
        "observability report --last",
        "audit checkpoint",
        "audit export",
        "audit verify .",
    ],
)
def test_bad_input_exits_1_with_its_cause(run, arguments):
    done = run(*arguments.split())
    assert (done.exit_code, done.stdout, done.stderr[:7]) == (1, "", "Error: ")


def test_a_record_is_stored_silently_and_reported_on(run, state):
    saved = b"\xef\xbb\xbf" + json.dumps(RECORD, indent=1).replace("\n", "\r\n").encode()
    done = run("observability", "record", "--stdin", "--format", "json", stdin=saved)
    assert (done.exit_code, done.output) == (0, "")
    assert json.loads((state / "observability.jsonl").read_text())["metrics"] == RECORD["metrics"]
    report = json.loads(run("observability", "report", "--session-id", "x", "--last", "--format", "json").stdout)
    assert (report["session_id"], report["tool_breakdown"]) == ("s", {"run_shell": 1})
    assert "run_shell: 1" in run("observability", "report", "--session-id", "s").stdout
    assert json.loads(run("observability", "schema").stdout)["required"] == list(RECORD)


@pytest.mark.parametrize("text", ["", "[]", "[" * 100_000, json.dumps(RECORD | {"observedAt": None})], ids=range(4))
def test_a_bad_record_exits_1(run, text):
    assert run("observability", "record", "--stdin", stdin=text).exit_code == 1


def test_a_record_that_cannot_be_stored_exits_1(run, state):
    (state / "observability.db").mkdir()
    assert run("observability", "record", "--stdin", stdin=json.dumps(RECORD)).exit_code == 1


def test_review_needs_a_terminal(run):
    assert run("observability", "review").exit_code == 2


@pytest.mark.usefixtures("filled")
def test_verify_names_the_place_and_takes_a_saved_checkpoint(run, state, tmp_path):
    (tmp_path / "kept.json").write_text("\ufeff" + run("audit", "checkpoint").stdout + "\r\n", encoding="utf-8")
    done = run("audit", "verify", "--checkpoint", "kept.json")
    assert (done.exit_code, done.stdout) == (0, "Verified. Records: 7, checkpoints: 1, archives: 0.\n")
    assert "ed25519:" in run("audit", "status").stdout
    log = state / "security-events.jsonl"
    log.write_bytes(log.read_bytes().replace(b"echo 2", b"echo 9"))
    done = run("audit", "verify")
    assert (done.exit_code, done.stdout.splitlines()[0]) == (1, "security-events.jsonl: record 3: edited")
    assert json.loads(run("audit", "verify", "--format", "json").stdout)["problems"][0]["first"] == 3
