"""Observability records, the verdicts linked to them, and the browser."""

import asyncio
import hashlib
import io
import time

import jsonschema
import pytest
from rich.console import Console
from textual.widgets import DataTable, Static

from agentsec_cli.review import Review
from agentsec_core import InputError, Settings
from agentsec_core.auditor import Auditor, observations
from agentsec_core.auditor.records import Context

ZERO = "00000000-0000-0000-0000-000000000000"
CALL = Context(session_id="s", run_id="r", tool_call_id="c")
LS = {"tool_name": "bash", "parameters": {"command": "ls   -la /tmp"}}


@pytest.fixture
def auditor(tmp_path):
    with Auditor(Settings(), folder=tmp_path, on_error=pytest.fail) as auditor:
        yield auditor


def linked(auditor, run="r"):
    [step] = auditor.history().timeline("s", run)
    return [(event["category"], event["match"]["reason"], event["match"]["rank"]) for event in step["security"]]


@pytest.mark.parametrize(
    ("hook", "metadata", "metrics", "valid"),
    [
        ("before_tool_call", {"sessionId": "s", "runId": "r", "toolCallId": "c", "x": 1}, LS | {"x": 1}, True),
        ("after_llm_call", {"sessionId": "s", "runId": "r"}, {"latency_ms": 3}, True),
        ("before_tool_call", {"sessionId": "s", "runId": "r"}, LS, False),
        ("before_agent_run", {"sessionId": " ", "runId": "r"}, {"prompt": "hi"}, False),
        ("before_agent_run", {"sessionId": 1, "runId": "r"}, {"prompt": "hi"}, False),
        ("before_agent_run", {"sessionId": "s", "runId": "r"}, LS, False),
        ("before_lunch", {"sessionId": "s", "runId": "r"}, LS, False),
    ],
)
def test_the_schema_and_the_check_agree(auditor, hook, metadata, metrics, valid):
    jsonschema.Draft202012Validator.check_schema(observations.schema())
    record = {"hook": hook, "observedAt": "2026-05-22T10:00:00Z", "metadata": metadata, "metrics": metrics}
    assert jsonschema.Draft202012Validator(observations.schema()).is_valid(record) == valid
    if valid:
        auditor.observe(hook, metrics, context=metadata)
        [step] = auditor.history().timeline("s", "r")
        assert "x" not in step["metrics"] | step["metadata"]
        jsonschema.validate(step, observations.schema())
    else:
        with pytest.raises(InputError):
            auditor.observe(hook, metrics, context=metadata)


@pytest.mark.parametrize("spelling", ["2026-05-22T18:00:00+08:00", "2026-05-22 10:00:00z", 1779444000, 1779444000000.0])
def test_times_are_stored_in_utc(auditor, spelling):
    auditor.observe("before_tool_call", LS, context=CALL, observed_at=spelling)
    assert auditor.history().report()["first_seen"] == "2026-05-22T10:00:00.000000+00:00"


@pytest.mark.parametrize("spelling", ["2026-05-22T10:00:00", "soon", True, float("nan"), 1e30, []])
def test_a_time_without_a_zone_is_refused(auditor, spelling):
    with pytest.raises(InputError, match="observedAt"):
        auditor.observe("before_tool_call", LS, context=CALL, observed_at=spelling)


def test_a_tool_call_gets_one_verdict_of_each_fitting_category_at_any_distance(auditor):
    auditor.observe("before_tool_call", LS, context=CALL, observed_at=time.time() - 3600)
    for kind in ("code_scan", "code_scan", "skill_ledger", "prompt_scan"):
        auditor.record(kind, context=CALL)
    for other in ({"session_id": "other"}, {"run_id": "other"}, {"tool_call_id": "other"}):
        auditor.record("pii_scan", context=CALL._replace(**other))
    assert linked(auditor) == [("code_scan", "tool_call_id", 0), ("skill_ledger", "tool_call_id", 0)]


@pytest.mark.parametrize(
    ("kind", "code", "ago", "rank"),
    [
        ("code_scan", "ls -la\n/tmp", 0, 0),
        ("code_scan", "cd /srv && ls -la /tmp", 0, 1),
        ("code_scan", "ls -la /tmp | wc", 0, 2),
        ("code_scan", "pwd", 0, None),
        ("code_scan", "ls -la /tmp", 11, None),
        ("skill_ledger", "ls -la /tmp", 0, None),
    ],
)
def test_without_ids_alike_text_near_in_time_is_a_weak_match(auditor, kind, code, ago, rank):
    auditor.record(kind, request={"code": code}, context={"session_id": "s", "run_id": ZERO})
    auditor.observe("before_tool_call", LS, context=CALL, observed_at=time.time() - ago)
    assert linked(auditor) == ([] if rank is None else [(kind, "field+time", rank)])


def test_a_pii_scan_is_matched_by_digest_although_the_text_is_masked(auditor):
    text = "write to maria.keller@northwind-mail.de"
    auditor.observe("before_agent_run", {"user_input": text}, context={"session_id": "s", "run_id": ZERO})
    for scanned in (text, "other"):
        request = {"text_sha256": hashlib.sha256(scanned.encode()).hexdigest()}
        auditor.record("pii_scan", request=request, context={"session_id": "s"})
    assert linked(auditor, ZERO) == [("pii_scan", "field+time", 0)]


def test_the_start_of_a_run_gets_the_runs_verdicts_but_not_a_tool_calls(auditor):
    run = CALL._replace(tool_call_id="")
    auditor.observe("before_agent_run", {"prompt": "hi"}, context=run)
    auditor.record("prompt_scan", context=run)
    auditor.record("pii_scan", context=CALL)
    assert linked(auditor) == [("prompt_scan", "run_id", 0)]


def test_verdicts_are_not_linked_across_users(auditor, monkeypatch):
    auditor.observe("before_tool_call", LS, context=CALL)
    monkeypatch.setattr("os.getuid", lambda: 54321, raising=False)
    auditor.record("code_scan", context=CALL)
    assert linked(auditor) == []
    assert auditor.history().sessions(uid=54321) == []


def test_the_report_adds_up_a_session(auditor):
    auditor.observe("before_agent_run", {"user_input": "tidy\nup"}, context=CALL, observed_at=100)
    for run, size in (("r", 700), ("r2", "50")):
        ids = CALL._replace(run_id=run)
        auditor.observe("after_llm_call", {"request_payload_bytes": size}, context=ids, observed_at=101)
        auditor.observe("before_tool_call", LS, context=ids, observed_at=102.5)
    assert "--trace-context" in auditor.history().report()["security_hint"]
    auditor.record("code_scan", result={"verdict": "warn"}, context=CALL)
    report = auditor.history().report("s")
    assert [report[name] for name in ("duration_seconds", "turn_count", "llm_calls", "request_bytes")] == [
        2.5,
        2,
        2,
        750,
    ]
    assert (report["tool_breakdown"], report["security_verdicts"]) == ({"bash": 2}, {"code_scan": {"succeeded": 1}})
    runs = auditor.history().runs("s")
    assert [(run["user_input_preview"], run["security_event_count"]) for run in runs] == [("tidy up", 1), ("", 0)]
    with pytest.raises(InputError, match="no session"):
        auditor.history().report("other")


def test_the_browser_leads_from_a_search_to_a_verdict_and_shows_hostile_text_as_text(auditor):
    hostile = "[bold]needle[/x] \x1b[2J"
    auditor.observe("before_tool_call", {"parameters": {"command": hostile}}, context=CALL)
    auditor.record("code_scan", result={"verdict": "deny", "reason": hostile}, context=CALL)
    auditor.observe("before_tool_call", LS, context=CALL._replace(session_id="[/later]"))

    async def browse():
        app = Review(auditor.history())
        async with app.run_test() as pilot:
            await pilot.pause()
            assert app.screen.query_one(DataTable).row_count == 2
            await pilot.press("slash", *"NEE", "enter")
            assert app.screen.query_one(DataTable).row_count == 1
            await pilot.press("enter", "enter", "enter")
            screen = Console(file=io.StringIO(), width=100, color_system=None)
            screen.print(*(widget.content for widget in app.screen.query(Static)))
            await pilot.press("escape", "q", "escape")
            assert app.return_code is None
            await pilot.press("q")
        return screen.file.getvalue(), app.return_code

    shown, code = asyncio.run(browse())
    assert code == 0
    for text in ("deny  code_scan", "match_reason  tool_call_id", "match_rank    0", r"[bold]needle[/x] \x1b[2J"):
        assert text in shown
    assert "\x1b" not in shown
