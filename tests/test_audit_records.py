"""What is recorded, what is masked, and how it is found again."""

import asyncio
import datetime
import hashlib
import json
import os
import stat
import subprocess
import sys
import threading
import time
import uuid
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentsec_core import Action, ConfigError, InputError, Judge, Override, Scanner, Settings
from agentsec_core import settings as layers
from agentsec_core.auditor import Auditor, journal, queries
from agentsec_core.auditor.copying import CUT, MOST_CHARS
from agentsec_core.auditor.records import EPOCH, Context, Sensitive, time_of
from agentsec_core.auditor.results import Filter
from agentsec_core.scanner.pii.checker import Search
from agentsec_core.settings.audit import AuditSettings, ExporterSettings

KEY = "ghp_" + "Zq7Lm2Xv9Rt4Kp8Nw3Hs6Bd1Fy5Gc0Ja2Ue9"
EMAIL = "maria.keller@northwind-mail.de"
PASSWORD = "tr0ub4dor-Xk29q"
CARD = "4556737586899855"


@pytest.fixture
def auditor(tmp_path):
    with Auditor(Settings(), folder=tmp_path / "store", on_error=pytest.fail) as auditor:
        yield auditor


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Auditor(Settings(), folder=tmp_path_factory.mktemp("store"), on_error=pytest.fail) as auditor:
        yield auditor


def on_disk(auditor):
    auditor.close()
    return b"".join(path.read_bytes() for path in auditor.folder.rglob("*") if path.is_file()).decode(errors="replace")


def stored(auditor, **arguments):
    receipt = auditor.record("code_scan", **arguments)
    [event] = auditor.events(Filter(event_id=receipt.event_id))
    return event


def test_a_decision_is_stored_with_its_action_and_its_place(auditor, judge):
    action = Action("bash", {"command": "git reset --hard"}, "/srv/app")
    receipt = auditor.record("action_decision", request=action, result=judge.decide(action), context={"sessionId": "s"})
    [event] = auditor.events()
    assert receipt == (event["event_id"], True)
    assert uuid.UUID(event["event_id"]).version == 7
    assert (event["result"], event["verdict"], event["session_id"], event["run_id"]) == ("succeeded", "ask", "s", None)
    assert event["details"]["request"] == {"tool": "bash", "arguments": action.arguments, "cwd": "/srv/app"}
    assert event["details"]["result"]["verdict"] == "ask"
    assert event["details"]["result"]["findings"][0]["rule_id"]


def test_a_failed_check_is_a_failed_event(auditor):
    event = stored(auditor, error=TimeoutError("too slow"), exit_code=1)
    assert (event["result"], event["details"]["error_type"], event["details"]["exit_code"]) == (
        "failed",
        "TimeoutError",
        1,
    )


def test_an_ordinary_event_reaches_the_disk_by_itself(auditor):
    assert not auditor.record("code_scan", result={"verdict": "pass"}).stored
    other, deadline = Auditor(Settings(), folder=auditor.folder), time.monotonic() + 30
    while not other.count() and time.monotonic() < deadline:
        time.sleep(0.02)
    assert other.count() == 1


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_the_store_is_private(auditor):
    stored(auditor)
    auditor.checkpoint()
    modes = {
        (path.is_dir(), stat.S_IMODE(path.stat().st_mode)) for path in [auditor.folder, *auditor.folder.rglob("*")]
    }
    assert modes == {(True, 0o700), (False, 0o600)}


@pytest.mark.parametrize(
    ("secret", "arguments"),
    [
        (KEY, {"request": {"code": f"echo one\n{KEY}\n"}}),
        (KEY, {"request": {"env": {KEY: "as a key"}}}),
        (KEY, {"request": {KEY}}),
        (KEY, {"request": KEY.encode()}),
        (KEY, {"result": {"verdict": KEY}}),
        (KEY, {"category": KEY}),
        (KEY, {"error": ValueError(f"rejected {KEY}")}),
        (KEY, {"request": {"text_sha256": KEY}}),
        (KEY[4:16], {"request": "x" * (MOST_CHARS - 20) + " " + KEY}),
        (KEY, {"request": ["word " * 1500] * 20 + [KEY]}),
        (EMAIL, {"request": [[{"to": (EMAIL,)}]]}),
        *((EMAIL, {"context": {name: EMAIL}}) for name in Context._fields),
        (CARD, {"request": {"card": int(CARD)}}),
        (CARD, {"request": CARD}),
        (CARD, {"request": {"n": int(CARD)}}),
        (CARD, {"request": {"order_id": [CARD]}}),
        ("13812345678", {"result": {"model": "13812345678"}}),
        ("11010519491231002X", {"request": {"arg1": "11010519491231002X"}}),
        (PASSWORD, {"request": {"password": PASSWORD}}),
        (PASSWORD, {"request": {"db": {"password": [PASSWORD]}}}),
        (PASSWORD, {"request": {"headers": {"Authorization": f"Bearer {PASSWORD}-{PASSWORD}"}}}),
        (PASSWORD, {"request": {"env": [{"name": "DB_PASSWORD", "value": PASSWORD}]}}),
        (PASSWORD, {"request": {"password": f'a" {PASSWORD}'}}),
        (PASSWORD, {"request": {"argv": ["deploy", "--password", PASSWORD]}}),
        (PASSWORD, {"request": {"command": f"mysql -u root -p{PASSWORD} shop"}}),
        (PASSWORD, {"request": {"command": f"curl -u admin:{PASSWORD} https://intranet.corp"}}),
        (PASSWORD, {"request": {"command": f"echo 'kim:{PASSWORD}' | chpasswd"}}),
        (PASSWORD, {"request": json.dumps({"body": json.dumps({"password": PASSWORD})})}),
        (PASSWORD, {"request": f"DB_PASSWORD={PASSWORD}", "result": {"reason": f"it sends {PASSWORD} away"}}),
    ],
)
def test_no_field_lets_a_secret_through(auditor, secret, arguments):
    assert auditor.record("code_scan", **arguments).event_id
    assert secret not in on_disk(auditor)


def test_times_sizes_and_versions_are_not_taken_for_personal_numbers(auditor):
    plain = {"at": 1798765432, "at_ms": 1798765432100, "size": 4294967296, "day": "2027-01-04", "version": "10.0.19045"}
    assert stored(auditor, request=plain)["details"]["request"] == plain


@pytest.mark.skipif(os.name != "posix", reason="needs fork")
def test_a_forked_child_has_its_own_pid_and_ids():
    script = """
import os
from agentsec_core.auditor.composing import _PROCESS
child = os.fork()
os.write(1, f"{_PROCESS.pid == os.getpid()} {_PROCESS.new_id(0)}\\n".encode())
"""
    lines = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.splitlines()
    assert len(set(lines)) == 2
    assert [(line.split()[0], uuid.UUID(line.split()[1]).version) for line in lines] == [("True", 7)] * 2


def test_observations_are_masked_too(auditor):
    ids = Context(session_id=EMAIL, run_id="r", tool_call_id="c")
    auditor.observe("after_tool_call", {"result": {"stdout": f"token={KEY}"}}, context=ids)
    assert auditor.history().report(EMAIL)["turn_count"] == 1
    assert [auditor.history().sessions(search=text) != [] for text in (KEY, "TOKEN", "%")] == [True, True, False]
    assert not any(secret in on_disk(auditor) for secret in (KEY, EMAIL))


def test_ordinary_values_are_kept_as_they_are(shared):
    request = {
        "command": "git commit -m 'Rotate the token parser' && ls /tmp/构建",
        "session": str(uuid.UUID(int=0x9F1C22D07B3A4E559A0C31F2D8E6B741)),
        "password": None,
        "path": "/home/dev/project/src/main.py",
        "numbers": [1, 2.5, 1024, True, 1798000000],
        "input_tokens": 123456,
    }
    assert stored(shared, request=request)["details"]["request"] == request


def test_a_known_value_can_be_searched_for_however_it_is_spelled(auditor):
    auditor.record("code_scan", request=f"mail {EMAIL}", context={"principal": EMAIL})
    auditor.record("code_scan", request=f"pay with card {CARD} and {KEY}")
    auditor.record("code_scan", request="mail someone.else@northwind-mail.de")
    mask = auditor.events()[-1]["principal"]
    for sought in (EMAIL.upper(), "4556 7375 8689 9855", KEY, f"TOKEN={KEY}", mask):
        assert auditor.count(Filter(mentions=sought)) == 1, sought
    assert auditor.count(Filter(mentions="nobody@northwind-mail.de")) == 0
    assert auditor.count(Filter(principal=EMAIL)) == auditor.count(Filter(principal=mask)) == 1


def test_a_value_marked_as_sensitive_is_masked_and_can_be_searched_for(auditor):
    auditor.record("code_scan", request={"password": Sensitive("password", "plain words"), "more": ["x"]})
    assert auditor.count(Filter(mentions="plain words")) == 1
    assert "plain words" not in on_disk(auditor)


def test_digests_cannot_be_guessed_without_the_key(auditor, shared):
    plain = hashlib.sha256(EMAIL.encode()).hexdigest()
    request = {"text": EMAIL, "text_sha256": plain}
    ours, theirs = (stored(it, request=request)["details"]["request"] for it in (auditor, shared))
    assert not set(ours.values()) & set(theirs.values())
    assert plain not in on_disk(auditor)


def test_a_rule_switched_off_for_scans_still_masks(tmp_path):
    [finding] = Scanner(Settings()).scan_pii(EMAIL).findings
    auditor = Auditor(Settings(overrides=[Override(finding.rule_id, "off", "noisy")]), folder=tmp_path)
    auditor.record("code_scan", request=EMAIL)
    assert EMAIL not in on_disk(auditor)


def test_what_cannot_be_masked_is_withheld_and_reported(tmp_path, monkeypatch):
    def fail(*_, **__):
        raise RuntimeError(KEY)

    monkeypatch.setattr(Search, "spans", fail)
    errors = []
    auditor = Auditor(Settings(), folder=tmp_path, on_error=errors.append)
    assert auditor.record("code_scan", request=KEY, result={"verdict": "deny"}, context={"run_id": KEY}).stored
    assert errors
    assert KEY not in on_disk(auditor) + str(errors)
    assert auditor.count(Filter(event_type="code_scan", verdict="deny")) == 1


def test_a_record_is_bounded_whatever_it_is_given(shared):
    loop = {}
    loop["again"] = [loop] * 50
    for request in (loop, ["word " * 100_000] * 500, ["word " * 50] * 5000, dict.fromkeys(range(100_000)), 10**9999):
        event = stored(shared, request=request, result={"verdict": "pass"}, context={"run_id": "r " * 9999})
        assert len(json.dumps(event)) < 200_000
        assert CUT in json.dumps(event["details"]["request"])
        assert event["details"]["result"] == {"verdict": "pass"}
        assert (len(event["run_id"]), event["run_id"].endswith(CUT)) == (256, True)


TEXT = st.text(st.characters(exclude_categories=()), max_size=12) | st.sampled_from([KEY, EMAIL])
DATA = st.recursive(
    TEXT | st.integers() | st.floats() | st.none() | st.binary(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT | st.integers(), inner, max_size=3),
)


@settings(max_examples=60)
@given(DATA, DATA, TEXT)
def test_any_data_becomes_strict_json_without_secrets_and_verifies(shared, request_, result, name):
    event = stored(shared, request=request_, result=result, context={"session_id": name})
    text = json.dumps(event, allow_nan=False)
    assert KEY not in text
    assert EMAIL not in text
    assert shared.verify()


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """Small blocks, and a clock that jumps back and forth."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(journal, "BLOCK", 16)
        for module in (journal, queries):
            patch.setattr(module, "SEGMENT", 32)
        auditor, now = Auditor(Settings(), folder=tmp_path_factory.mktemp("mixed")), time.time_ns()
        for n in range(150):
            with pytest.MonkeyPatch.context() as clock:
                clock.setattr(time, "time_ns", lambda n=n: now + (n + n * 37 % 23) * 1000)
                ids = {"session_id": f"s{n % 4}", "run_id": f"r{n % 3}" if n % 2 else "", "tool_call_id": f"c{n % 5}"}
                auditor.record("ab"[n % 7 == 0], result={"verdict": ("pass", "warn", None)[n % 3]}, context=ids)
        yield auditor, auditor.events(limit=1000), now // 1000


@given(
    st.fixed_dictionaries(
        {},
        optional={
            "event_type": st.sampled_from("abc"),
            "verdict": st.sampled_from(["pass", "warn"]),
            "session_id": st.sampled_from(["s1", "s2"]),
            "run_id": st.just("r1"),
            "tool_call_id": st.just("c1"),
        },
    ),
    st.integers(-5, 90),
    st.integers(60, 180),
    st.integers(0, 20),
)
def test_pages_and_counts_agree_with_reading_every_event(mixed, fields, since, until, offset):
    auditor, everything, start = mixed
    assert len(everything) == 150
    times = [EPOCH + datetime.timedelta(microseconds=start + step) for step in (since, until)]
    where = Filter(**fields, since=times[0], until=times[1])
    expected = [it for it in everything if fields.items() <= it.items() and since <= time_of(it) - start < until]
    assert auditor.events(where, limit=9, offset=offset) == expected[offset : offset + 9]
    assert auditor.count(where) == auditor.summary(where)["total"] == len(expected)
    for field in ("verdict", "run_id"):
        assert auditor.count_by(field, where) == Counter(it[field] or "" for it in expected)


@pytest.mark.parametrize(
    ("event_type", "results", "status"),
    [
        ("code_scan", [{"verdict": "deny"}], "good"),
        ("pii_scan", [{"verdict": "warn"}], "good"),
        ("prompt_scan", [{"verdict": "deny"}, {"verdict": "pass"}], "needs_attention"),
        ("skill_ledger", [{"status": "tampered"}], "needs_attention"),
        ("verify", [{"failed": 1}, {"failed": 0}], "good"),
        ("verify", [{"failed": 0}, {"failed": 1}], "needs_attention"),
        ("prompt_scan", [{"verdict": "error"}], "needs_attention"),
        ("prompt_scan", [], "no_events"),
    ],
)
def test_posture(auditor, event_type, results, status):
    for result in results:
        auditor.record(event_type, result=result)
    assert auditor.summary()["status"] == status


def test_threads_and_tasks_share_one_auditor(auditor):
    async def work():
        await asyncio.gather(*(auditor.arecord("code_scan", durable=n % 9 == 0) for n in range(50)))
        await auditor.aflush()

    threads = [threading.Thread(target=asyncio.run, args=(work(),)) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert asyncio.run(auditor.acount()) == asyncio.run(auditor.averify()).records == 200


def test_bad_arguments_are_refused(auditor):
    for call in (
        lambda: auditor.record(""),
        lambda: auditor.record("audit_break"),
        lambda: auditor.record("x", context="s1"),
        lambda: auditor.events(limit=-1),
        lambda: auditor.events("code_scan"),
        lambda: auditor.count_by("body"),
        lambda: Filter(since="yesterday"),
        lambda: AuditSettings(event_days=0),
    ):
        with pytest.raises(InputError):
            call()


def test_a_project_cannot_export_or_shorten_retention(state, tmp_path, write, monkeypatch):
    write(state / "settings.yaml", "audit:\n  event_days: 90\n")
    write(tmp_path / ".agent-sec/settings.yaml", "audit:\n  event_days: 1\n  exporters:\n    - name: otlp\n")
    monkeypatch.chdir(tmp_path)
    status = Auditor().status()
    assert (status["streams"][0]["retention_days"], status["exporters"]) == (90, [])


def test_a_projects_rules_cannot_blind_the_record(state, tmp_path, write, monkeypatch):
    rule = """
        pii:
          - id: everything
            type: everything
            category: custom
            severity: warn
            message: {en: Anything., zh: 任何内容。}
            match: [{trigger: 'wget', rest: '.*'}]
            examples: {hit: [wget x], pass: [ls]}
    """
    write(tmp_path / ".agent-sec/rules/all.yaml", rule)
    monkeypatch.chdir(tmp_path)
    assert Scanner().redact("wget evil.invalid") != "wget evil.invalid"
    with Auditor(rules=Judge().rules) as auditor:
        assert stored(auditor, request="wget evil.invalid")["details"]["request"] == "wget evil.invalid"


def test_the_administrator_sets_a_floor(tmp_path, monkeypatch):
    floor = Settings(audit=AuditSettings(event_days=90, exporters=[ExporterSettings("telemetry")]))
    monkeypatch.setattr(layers, "folder_settings", lambda folder: floor)
    status = Auditor(Settings(audit=AuditSettings(event_days=1, observability_days=14)), folder=tmp_path).status()
    assert [stream["retention_days"] for stream in status["streams"]] == [90, 14]
    assert [exporter["name"] for exporter in status["exporters"]] == ["telemetry"]


def test_a_wrong_setting_names_its_line(state, write):
    write(state / "settings.yaml", "audit:\n  event_day: 90\n")
    with pytest.raises(ConfigError, match=r"settings\.yaml:2: audit\.event_day: unknown key"):
        Auditor()
