"""The page's files, and the routes that only it reads."""

import re
import time

import pytest

from agentsec_core import Action, Context
from agentsec_integrations.service.console import runs
from agentsec_integrations.service.console.files import ASSETS

VIEW = "/console/api/view"
SOURCES = {path: path.read_text(encoding="utf-8") for path in ASSETS.rglob("*.js")}


def test_files_are_open_and_carry_a_strict_policy(served):
    page = served.anonymous.get("/console", follow_redirects=True)
    policy = page.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "trusted-types 'none'" in policy
    assert "unsafe" not in policy
    for name in re.findall(r'"(assets/[^"]+)"', page.text):
        assert served.anonymous.get(f"/console/{name}").status_code == 200
    assert served.anonymous.get("/console/assets/..%2Ffiles.py").status_code == 404


def test_every_text_has_a_translation_with_the_same_values():
    used = {text for source in SOURCES.values() for text in re.findall(r'\bt\(\s*"([^"]+)"', source)}
    chinese = dict(re.findall(r'"([^"]+)":\s+"([^"]+)",', SOURCES[ASSETS / "locales/zh.js"]))
    assert used == chinese.keys()
    for text, translation in chinese.items():
        assert set(re.findall(r"{\w+}", text)) == set(re.findall(r"{\w+}", translation))


def test_posture_counts_each_event_in_its_own_slot(served, verdict):
    edges = [time.time()]
    for commands in (["ls", "git reset --hard"], [], ["rm -rf ~", "git reset --hard"]):
        for command in commands:
            verdict(command, agent="codex")
        edges.append(time.time() + 0.001)
        time.sleep(0.002)
    verdict("ls")
    posture = served.person.get(f"{VIEW}/posture", params={"edge": edges}).json()
    assert posture["slots"] == [{"allow": 1, "ask": 1}, {}, {"deny": 1, "ask": 1}]
    assert posture["agents"] == {"codex": {"allow": 1, "ask": 2, "deny": 1}}
    assert posture["rules"]["git-discard-work"] == {"ask": 2}
    assert [event["verdict"] for event in posture["latest"]] == ["ask", "deny", "ask"]


def test_bad_requests_are_refused(served):
    for query in ("edge=2&edge=1", "edge=1", "edge=1&edge=nan", "edge=1&edge=1e300"):
        assert served.person.get(f"{VIEW}/posture?{query}").status_code == 422
    assert served.person.get(f"{VIEW}/sessions?until=nan").status_code == 422
    assert served.person.post(f"{VIEW}/try", json={"tool": " "}).status_code == 422


@pytest.mark.parametrize("stopped", [False, True])
def test_looking_further_back_reaches_every_session(served, guard, monkeypatch, stopped):
    monkeypatch.setattr(runs, "SESSIONS", 2)
    monkeypatch.setattr(runs, "MOST_READ", 8)
    for name, events in enumerate([1, 1, 20, 1, 1]):
        for _ in range(events):
            guard.auditor.record("x", result={"verdict": "ask" if name else "allow"}, context={"session_id": str(name)})
    guard.auditor.flush()
    found, values = {}, {"stopped": stopped}
    while values.get("until", True):
        page = served.person.get(f"{VIEW}/sessions", params=values).json()
        found |= {it["session_id"]: sum(it["verdicts"].values()) for it in page["sessions"]}
        values["until"] = page["older"]
    assert list(found.items()) == [("4", 1), ("3", 1), ("2", 20), ("1", 1), ("0", 1)][: 4 if stopped else 5]


def test_a_timeline_joins_what_the_host_observed(served, guard):
    session = guard.session(id="s")
    session.check_input("List the files")
    guard.auditor.observe("after_llm_call", {"input_tokens": 7}, context=session.audit_context())
    guard.auditor.observe("before_tool_call", {"tool_name": "bash"}, context=session.audit_context("c1"))
    session.check_action(Action("bash", {"command": "ls"}), call_id="c1")
    guard.auditor.flush()
    steps = served.person.get(f"{VIEW}/timeline?session_id=s").json()["steps"]
    assert [it.get("hook") or it["category"] for it in steps] == ["input_decision", "after_llm_call", "action_decision"]
    assert steps[2]["metrics"] == {"tool_name": "bash"}


def test_a_long_timeline_opens_at_the_event_asked_for(served, guard):
    ids = [guard.auditor.record("x", context=Context(session_id="s")).event_id for _ in range(2 * runs.STEPS + 1)]
    guard.auditor.flush()
    for index, offset in [(0, 2 * runs.STEPS), (runs.STEPS, runs.STEPS), (runs.STEPS + 1, 0)]:
        page = served.person.get(f"{VIEW}/timeline", params={"session_id": "s", "event_id": ids[index]}).json()
        assert page["offset"] == offset
        assert ids[index] in [step["event_id"] for step in page["steps"]]


def test_a_trial_leaves_nothing_behind(served, guard):
    trial = {"arguments": {"command": "git reset --hard"}}
    assert served.person.post(f"{VIEW}/try", json=trial).json()["verdict"] == "ask"
    assert (served.service.auditor.count(), guard.questions()) == (0, [])
    assert served.service.guard.auditor is not None
