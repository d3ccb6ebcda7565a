"""Live policy on a real PostgreSQL."""

import time

from agentsec_core import Action, Auditor, Judge
from agentsec_core.guard.review.usage import TokenStats
from agentsec_core.live import LivePolicy


def outcome(judge, command):
    return judge.decide(Action("bash", {"command": command})).outcome


def ban(program):
    return {"op": "add", "kind": "command", "value": program}


def reaches(judge, program, wanted="deny"):
    deadline = time.monotonic() + 30
    while outcome(judge, program) != wanted and time.monotonic() < deadline:
        time.sleep(0.02)
    return outcome(judge, program) == wanted


def test_a_replica_that_never_reached_the_database_allows_nothing_until_it_has(url, postgres, new_folder, on):
    with Auditor() as auditor:
        auditor.connect()
    known, new = new_folder(replica=True), new_folder(replica=True)
    with on(known):
        assert outcome(Judge(), "ls") == "allow"
    with postgres.down():
        with on(known):
            assert outcome(Judge(), "ls") == "allow"
        with on(new):
            judge = Judge()
        assert "never been reached" in judge.decide(Action("bash", {"command": "ls"})).reason
        assert [outcome(judge, "ls"), outcome(judge, "rm -rf /")] == ["ask", "deny"]
    assert reaches(judge, "ls", "allow")


def test_change_reaches_other_replicas_and_outlasts_an_outage(url, postgres, state, new_folder, on, caplog):
    with Auditor() as auditor:
        live = LivePolicy(auditor=auditor)
        live.change([ban("one")])
        with on(new_folder(replica=True)):
            judge = Judge()
        assert (outcome(judge, "one"), outcome(judge, "two")) == ("deny", "allow")
        live.approve(live.propose([ban("two")])[0]["id"])
        assert reaches(judge, "two")
        with postgres.down():
            deadline = time.monotonic() + 30
            while "last usable policy" not in caplog.text:
                assert time.monotonic() < deadline
                time.sleep(0.02)
            assert outcome(judge, "two") == "deny"
        live.change([ban("three")])
        assert reaches(judge, "three")
    assert postgres.sql(url, "SELECT count(*) FROM policy_versions") == [(3,)]
    stats = TokenStats(state)
    stats.add("s", "m", (7, 3), "ok")
    assert stats.summary()["total_tokens"] == 10
