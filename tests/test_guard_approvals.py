"""Asking a person: at once through a callback, or later through the store."""

import asyncio
import json
import subprocess
import sys
import time

import pytest

from agentsec_core import Action, Approval, Guard, InputError
from agentsec_core.guard import flows

RESET = Action("bash", {"command": "git reset --hard"}, "/srv/app")
KEY = "ghp_NotRea1Hq3Zt7Lm2Xc9Vb5Nw8Kd4Pf6Rs1Yj"

pytestmark = pytest.mark.usefixtures("state")


def outcomes(session, *actions):
    return [session.check_action(action).outcome for action in actions]


def counting(answer):
    asked = []
    return Guard(auditor=False, approver=lambda question: asked.append(question) or answer), asked


@pytest.mark.parametrize(("answer", "outcome"), [(True, "allow"), (False, "deny"), (None, "ask")])
def test_callback_answers_each_time(answer, outcome):
    guard, asked = counting(answer)
    assert outcomes(guard.session(), RESET, RESET) == [outcome] * 2
    assert [question.summary for question in asked] == ["bash: command: git reset --hard"] * 2


def test_deny_is_never_put_to_the_person():
    guard, asked = counting(True)
    assert (outcomes(guard.session(), Action("bash", {"command": "rm -rf ~"})), asked) == (["deny"], [])


def test_async_callback_is_awaited():
    async def approver(question):
        await asyncio.sleep(0)
        return question.action is RESET

    session = Guard(auditor=False, approver=approver).session()
    assert asyncio.run(session.acheck_action(RESET)).outcome == "allow"
    with pytest.raises(InputError, match="acheck_action"):
        session.check_action(RESET)


def test_answer_that_is_merely_truthy_approves_nothing():
    with pytest.raises(InputError, match="not str"):
        counting("no")[0].session().check_action(RESET)


def test_session_approval_covers_the_same_thing_in_that_session():
    guard, asked = counting(Approval("session"))
    session = guard.session(principal="u1")
    outcomes(session, RESET, RESET, Action("bash", {"command": "ls && git reset --hard"}, "/srv/app"))
    assert len(asked) == 1
    outcomes(session, Action("bash", {"command": "git reset --hard HEAD~9"}, "/srv/app"))
    outcomes(session, Action("bash", {"command": "git reset --hard; cat .env"}, "/srv/app"))
    outcomes(guard.session(principal="u1"), RESET)
    assert len(asked) == 4


def test_rule_is_narrow_expires_and_can_be_taken_back(monkeypatch):
    name = counting(Approval("rule", days=2))[0].session(principal="u1").check_action(RESET).approval_id
    guard = Guard(auditor=False)
    elsewhere = Action(RESET.tool, RESET.arguments, "/srv/other")
    assert outcomes(guard.session(principal="u1"), RESET, elsewhere) == ["allow", "ask"]
    assert outcomes(guard.session(principal="u2"), RESET) == ["ask"]
    later = time.time() + 3 * 86_400
    guard.refuse(name)
    waiting = guard.session(principal="u1").check_action(RESET).approval_id
    guard.approve(waiting, "rule", days=2)
    assert outcomes(guard.session(principal="u1"), RESET) == ["allow"]
    monkeypatch.setattr(time, "time", lambda: later)
    assert outcomes(guard.session(principal="u1"), RESET) == ["ask"]


def test_unattended_ask_waits_once_and_is_approved_from_the_command_line(cli):
    session = Guard(auditor=False).session()
    action = Action("bash", {"command": f"git push -f https://x:{KEY}@example.com/r.git \x1b[2J"})
    first, again = session.check_action(action), session.check_action(action)
    assert first.approval_id == again.approval_id
    assert f"agent-sec-cli approve {first.approval_id}" in first.reason
    listing = cli("approve").stdout
    assert first.approval_id in listing
    assert "git push -f" in listing
    assert KEY not in listing
    assert "\x1b" not in listing
    assert json.loads(cli("approve", first.approval_id, "--json").stdout)[0]["status"] == "approved"
    assert outcomes(session, RESET, action, action) == ["ask", "allow", "ask"]
    assert "already used" in cli("approve", first.approval_id).stderr
    assert "no question has the id" in cli("approve", "nonsense").stderr


def test_refused_call_is_denied_when_repeated():
    guard = Guard(auditor=False)
    guard.refuse(guard.session().check_action(RESET).approval_id)
    assert (outcomes(guard.session(), RESET), guard.questions()) == (["deny"], [])


def test_approval_is_used_exactly_once_among_racing_processes():
    guard = Guard(auditor=False)
    guard.approve(guard.session().check_action(RESET).approval_id)
    code = (
        "from agentsec_core import Action, Guard\nsession = Guard(auditor=False).session()\ninput()\n"
        "print(session.check_action(Action('bash', {'command': 'git reset --hard'}, '/srv/app')).outcome)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    racers = [subprocess.Popen([sys.executable, "-c", code], **pipes) for _ in range(4)]
    for racer in racers:
        racer.stdin.write("\n")
        racer.stdin.flush()
    assert sorted(racer.communicate()[0].strip() for racer in racers) == ["allow", "ask", "ask", "ask"]


@pytest.mark.parametrize("party", [{"sender": "kim@example.com"}, {"sender": "kim@example.com", "trusted": False}])
def test_a_senders_approval_is_nobody_elses(party):
    guard = Guard(auditor=False)
    guard.approve(guard.session(**party).check_action(RESET).approval_id)
    for other in ({}, {**party, "sender": "lee@example.com"}, {"trusted": False}):
        assert outcomes(guard.session(**other), RESET) == ["ask"]
    assert outcomes(guard.session(**party), RESET) == ["allow"]


def test_nameless_strangers_share_no_approval():
    guard = Guard(auditor=False)
    session = guard.session(trusted=False)
    guard.approve(session.check_action(RESET).approval_id)
    assert outcomes(guard.session(trusted=False), RESET) + outcomes(session, RESET) == ["ask", "allow"]


def test_identical_calls_held_together_each_run_on_their_own_yes():
    session = Guard(auditor=False).session()
    calls = [flows.Call(session, RESET) for _ in range(2)]
    held = [(call, flows.run(call.check())) for call in calls]
    assert [flows.run(call.answered(question, Approval())).outcome for call, question in held] == ["allow", "allow"]
    assert outcomes(session, RESET) == ["ask"]
