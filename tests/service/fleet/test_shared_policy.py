"""Live policy on a real PostgreSQL."""

import time

from agentsec_core import Action, Auditor, Judge
from agentsec_core.guard.review.usage import TokenStats
from agentsec_core.live import LivePolicy


def outcome(judge, command):
    return judge.decide(Action("bash", {"command": command})).outcome


def ban(program):
    return {"op": "add", "kind": "command", "value": program}


def reaches(judge, program):
    deadline = time.monotonic() + 30
    while outcome(judge, program) != "deny" and time.monotonic() < deadline:
        time.sleep(0.02)
    return outcome(judge, program) == "deny"


def test_change_reaches_other_replicas_and_outlasts_an_outage(url, postgres, state, new_folder, on):
    with Auditor() as auditor:
        live = LivePolicy(auditor=auditor)
        live.change([ban("one")])
        with on(new_folder(replica=True)):
            judge = Judge()
        assert (outcome(judge, "one"), outcome(judge, "two")) == ("deny", "allow")
        live.approve(live.propose([ban("two")])[0]["id"])
        assert reaches(judge, "two")
        with postgres.down():
            time.sleep(0.3)
            assert outcome(judge, "two") == "deny"
        live.change([ban("three")])
        assert reaches(judge, "three")
    assert postgres.sql(url, "SELECT count(*) FROM policy_versions") == [(3,)]
    stats = TokenStats(state)
    stats.add("s", "m", (7, 3), "ok")
    assert stats.summary()["total_tokens"] == 10
