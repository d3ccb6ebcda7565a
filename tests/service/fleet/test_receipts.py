"""A reply that stands for a denial is sent only once that is on disk."""

import contextlib
import sqlite3
import time

from agentsec_core.auditor import writer


def analyze(served, command):
    body = {"session_id": "s", "a_next": {"action_type": "bash", "action_detail": command}}
    return served.agent.post("/api/v1/analyze", json=body)


def denials(database):
    return database.execute("SELECT COUNT(*) FROM audit_events WHERE verdict = 'deny'").fetchone()[0]


def test_a_denial_is_acknowledged_only_if_it_is_stored(served, state, monkeypatch):
    monkeypatch.setattr(writer.Writer.try_flush, "__defaults__", (0.05,))
    monkeypatch.setattr(writer, "_PATIENT_SECONDS", 0.05)
    assert "agent-sec-stored" not in analyze(served, "ls").headers
    with contextlib.closing(sqlite3.connect(state / "security-events.db", isolation_level=None)) as database:
        assert analyze(served, "rm -rf ~").headers["agent-sec-stored"] == "true"
        assert denials(database) == 1
        database.execute("BEGIN IMMEDIATE")
        answer = analyze(served, "rm -rf ~")
        assert (answer.json()["outcome"], answer.headers["agent-sec-stored"]) == ("deny", "false")
        database.execute("ROLLBACK")
        deadline = time.monotonic() + 30
        while denials(database) < 2:
            assert time.monotonic() < deadline
            time.sleep(0.05)
