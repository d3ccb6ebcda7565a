"""Machines that enrol with a real service."""

import contextlib
import datetime
import ipaddress
import json
import socket
import sqlite3
import threading
import time

import psutil
import pytest
import uvicorn
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from agentsec_core import Action, AgentSecError, Auditor, Context, Filter, Guard, InputError
from agentsec_core.auditor import detaching
from agentsec_core.auditor.records import DAY
from agentsec_core.errors import IntegrityError
from agentsec_core.fleet import courier, protocol, registry
from agentsec_core.fleet.line import FleetError
from agentsec_core.fleet.member import Member
from agentsec_core.live import LivePolicy
from agentsec_core.store.keys import Keys

FLEET = protocol.ROUTES
PUBLISH = Action("bash", {"command": "acmectl publish"})


@pytest.fixture(autouse=True)
def couriers(monkeypatch):
    """Those that this process would have started."""
    started = []
    monkeypatch.setattr(detaching, "detach", lambda *order: started.append(order))
    return started


def new_token(served, **order):
    return served.person.post(f"{FLEET}/tokens", json=order).json()["token"]


def roll(served, **query):
    return served.person.get(f"{FLEET}/machines", params=query).json()["machines"]


@pytest.fixture
def enrol(served, new_folder):
    def enrol(name="laptop", **options):
        member = Member(options.pop("folder", None) or new_folder())
        member.enrol(served.url, new_token(served), name=name, **options)
        return member

    return enrol


@pytest.fixture
def laptop(enrol):
    return enrol()


def work(folder, count=3, text="mail kim@corp-mail.io"):
    with Auditor(folder=folder, on_error=pytest.fail) as auditor:
        return [auditor.record("code_scan", request={"code": text}).event_id for _ in range(count)]


def arrived(served, machine="laptop"):
    events = served.service.auditor.events(Filter(machine=machine, event_type="code_scan"), limit=10_000)
    return sorted(event["event_id"] for event in events)


def forbid_publishing(value="acmectl publish"):
    return LivePolicy().change([{"op": "add", "kind": "command", "value": value}])


@pytest.fixture
def outcome(on):
    def outcome(member):
        with on(member.folder):
            return Guard(auditor=False).session(can_ask=True).check_action(PUBLISH).outcome

    return outcome


@contextlib.contextmanager
def offline(member):
    path = member.folder / "keys/fleet.json"
    before = path.read_text()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        path.write_text(json.dumps(json.loads(before) | {"url": f"http://127.0.0.1:{deaf.getsockname()[1]}"}))
        yield
    path.write_text(before)


def test_policy_arrives_outlasts_the_network_and_goes_with_the_fleet(served, laptop, outcome):
    assert outcome(laptop) == "allow"
    version = forbid_publishing()
    assert not roll(served)[0]["policy_current"]
    laptop.synchronise()
    assert (roll(served)[0]["policy_version"], roll(served)[0]["policy_current"]) == (version, True)
    with offline(laptop):
        with pytest.raises(FleetError, match="cannot be reached"):
            laptop.synchronise()
        with pytest.raises(FleetError, match="--force"):
            laptop.leave()
        assert outcome(laptop) == "deny"
    sent = work(laptop.folder)
    laptop.leave()
    assert (outcome(laptop), roll(served)[0]["status"], arrived(served)) == ("allow", "revoked", sent)


def test_a_sync_under_way_does_not_undo_leaving(laptop, outcome, monkeypatch):
    forbid_publishing()
    opened = protocol.opened
    monkeypatch.setattr(protocol, "opened", lambda *it: Member(laptop.folder).leave() or opened(*it))
    with pytest.raises(FleetError):
        laptop.synchronise()
    assert outcome(laptop) == "allow"


@pytest.mark.parametrize("fault", ["older", "edited", "another key", "unusable"])
def test_a_bad_policy_is_refused_and_the_last_good_one_stays(served, laptop, outcome, monkeypatch, tmp_path, fault):
    older = served.app.state.fleet._signed_policy()
    forbid_publishing()
    laptop.synchronise()
    newer = json.loads(older.document) | {"version": 9}
    offer, said = {
        "older": (older, "is older than"),
        "edited": (older.model_copy(update={"document": json.dumps(newer)}), "not signed"),
        "another key": (protocol.sign(Keys(tmp_path).derived_signing_key("fleet"), newer), "not signed"),
        "unusable": (protocol.sign(Keys().derived_signing_key("fleet"), newer | {"format": 99}), "format"),
    }[fault]
    forbid_publishing("acmectl retract")
    monkeypatch.setattr(registry.Registry, "_signed_policy", lambda _: offer)
    sent = work(laptop.folder)
    with pytest.raises(AgentSecError, match=said):
        laptop.synchronise()
    assert (outcome(laptop), arrived(served)) == ("deny", sent)
    assert said in roll(served)[0]["problem"]


def test_a_service_without_the_tokens_key_is_not_joined(served, new_folder, monkeypatch, tmp_path):
    token, member = new_token(served), Member(new_folder())
    other = protocol.sign(Keys(tmp_path).derived_signing_key("fleet"), LivePolicy().export())
    monkeypatch.setattr(registry.Registry, "_signed_policy", lambda _: other)
    with pytest.raises(IntegrityError, match="not signed"):
        member.enrol(served.url, token)
    assert not member.enrolled


def test_a_token_ends_by_use_by_age_or_by_order(served, new_folder, state):
    used, brief = new_token(served), new_token(served, hours=1e-9)
    withdrawn = served.person.post(f"{FLEET}/tokens", json={}).json()
    assert served.person.delete(f"{FLEET}/tokens/{withdrawn['id']}").status_code == 204
    member = Member(new_folder())
    member.enrol(served.url, f" {used[:60]}\r\n{used[60:]}\r\n")
    for token in (used, brief, withdrawn["token"]):
        with pytest.raises(FleetError, match="unknown, used up or expired"):
            Member(new_folder()).enrol(served.url, token)
    credential = json.loads((member.folder / "keys/fleet.json").read_text())["credential"]
    stored = b"".join(path.read_bytes() for path in state.iterdir() if path.is_file())
    assert not [secret for secret in (used, credential) if secret[20:44].encode() in stored]


@pytest.mark.parametrize(
    ("url", "said"),
    [("http://guard.example", "use https"), ("guard.example", "look like"), ("https://a:b@guard.example", "no user")],
)
def test_an_unsafe_address_is_refused_before_anything_is_sent(tmp_path, url, said):
    with pytest.raises(InputError, match=said):
        Member(tmp_path).enrol(url, "")


def test_over_tls_only_a_trusted_certificate_gets_the_token(served, new_folder, tmp_path):
    keys, now = Keys(tmp_path), datetime.datetime.now(datetime.UTC)
    key, name, hour = keys.signing_key("tls"), x509.Name.from_rfc4514_string("CN=guard"), datetime.timedelta(hours=1)
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now - hour, now + hour)
    names = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    (pem := tmp_path / "tls.pem").write_bytes(
        draft.add_extension(names, False).sign(key, None).public_bytes(Encoding.PEM)
    )
    options = {"ssl_certfile": pem, "ssl_keyfile": keys.signing_path("tls"), "log_config": None, "ws": "none"}
    server = uvicorn.Server(uvicorn.Config(served.app, lifespan="off", **options))
    token, member = new_token(served), Member(new_folder())
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"https://127.0.0.1:{listener.getsockname()[1]}/"
        (thread := threading.Thread(target=server.run, args=([listener],))).start()
        try:
            with pytest.raises(FleetError, match="CERTIFICATE_VERIFY_FAILED"):
                member.enrol(url, token)
            member.enrol(url, token, authorities=pem.read_text().replace("\n", "\r\n"))
        finally:
            server.should_exit = True
            thread.join()
    assert roll(served)[0]["policy_current"]


def test_records_wait_offline_past_their_retention_and_arrive_once(served, enrol, new_folder, monkeypatch):
    before_enrolment = work(folder := new_folder())
    laptop = enrol(folder=folder)
    with offline(laptop), monkeypatch.context() as patch:
        sent = work(folder, 1200)
        now = time.time_ns
        patch.setattr(time, "time_ns", lambda: now() + 40 * DAY * 1000)
        with Auditor(folder=folder) as auditor:
            assert len(before_enrolment) <= auditor.prune() < 10
    receive, calls = registry.Registry.receive, []

    def loses_its_second_answer(*arguments):
        calls.append(receive(*arguments))
        if len(calls) == 2:
            raise InputError("lost")
        return calls[-1]

    monkeypatch.setattr(registry.Registry, "receive", loses_its_second_answer)
    with pytest.raises(FleetError):
        laptop.synchronise()
    assert laptop.pending() == roll(served)[0]["pending"] == 700
    assert laptop.synchronise() == 200
    assert laptop.synchronise(history=True) == 0
    assert arrived(served) == sent
    assert served.service.auditor.verify()


def test_batches_shrink_to_the_services_limit(serve, new_folder):
    served, member = serve(max_body_bytes=6000), Member(new_folder())
    member.enrol(served.url, new_token(served), name="laptop")
    sent = work(member.folder, 20)
    work(member.folder, 1, "too long " * 900)
    sent += work(member.folder, 2)
    member.synchronise()
    assert (arrived(served), roll(served)[0]["lost"]) == (sent, 1)


def test_records_that_were_tampered_with_in_the_spool_are_counted_as_lost(served, laptop):
    first, second, third = work(laptop.folder)
    with contextlib.closing(sqlite3.connect(laptop.folder / "security-events.db")) as database, database:
        database.execute("UPDATE audit_events SET body = replace(body, 'mail', 'ls') WHERE event_id = ?", [first])
        database.execute("DELETE FROM audit_events WHERE event_id = ?", [second])
    laptop.synchronise()
    assert (arrived(served), roll(served)[0]["lost"]) == ([third], 2)


def test_the_fleets_record_is_searched_as_one_and_keeps_machines_apart(served, enrol):
    laptops, call = [enrol(), enrol()], Context(session_id="s1", run_id="r1", tool_call_id="c1")
    for member in laptops:
        with Auditor(folder=member.folder) as auditor:
            auditor.observe("before_tool_call", {"parameters": {"to": "kim@corp-mail.io"}}, context=call)
            auditor.record("action_decision", request={"to": "kim@corp-mail.io"}, context=call)
        member.synchronise()
    central = served.service.auditor
    assert {it["machine"] for it in central.events(Filter(mentions="Kim@corp-mail.io"))} == {"laptop", "laptop-2"}
    sessions = central.history().sessions(search="kim@corp-mail.io")
    assert {it["uid"] for it in sessions} == {it["uid"] for it in roll(served)}
    assert [len(step["security"]) for step in central.history().timeline("s1", "r1")] == [1, 1]


def test_a_revoked_machine_is_not_heard_until_it_enrols_again(served, laptop, outcome):
    forbid_publishing()
    laptop.synchronise()
    [before] = roll(served)
    assert served.person.post(f"{FLEET}/machines/{before['id']}/revoke").json()["status"] == "revoked"
    sent = work(laptop.folder)
    with pytest.raises(FleetError, match="revoked"):
        laptop.synchronise()
    assert (arrived(served), outcome(laptop)) == ([], "deny")
    laptop.enrol(served.url, new_token(served))
    assert [(it["id"], it["status"]) for it in roll(served)] == [(before["id"], "active")]
    assert arrived(served) == sent


def test_machines_go_silent(served, enrol, monkeypatch):
    awake, _ = enrol("awake"), enrol("closed")
    now = registry._now
    monkeypatch.setattr(registry, "_now", lambda: now() + 2 * DAY)
    awake.synchronise()
    assert [(it["name"], it["status"]) for it in roll(served)] == [("closed", "silent"), ("awake", "active")]
    assert {it["status"] for it in roll(served, silent_after=3 * 86_400)} == {"active"}


@pytest.fixture
def as_laptop(served, laptop):
    return served.client(json.loads((laptop.folder / "keys/fleet.json").read_text())["credential"])


def test_each_token_opens_only_its_own_routes(served, as_laptop):
    for client in (as_laptop, served.agent):
        assert client.get(f"{FLEET}/machines").status_code == 403
        assert client.post(f"{FLEET}/tokens", json={}).status_code == 403
    assert served.agent.post(f"{FLEET}/sync", json={}).status_code == 403
    assert served.anonymous.post(f"{FLEET}/sync", json={}).status_code == 401


JSON = st.recursive(
    st.none()
    | st.integers()
    | st.text(st.characters(), max_size=9)
    | st.sampled_from(["9999-12-31T23:59:59Z", "é" * 999]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["result", "runId"]), inner),
    max_leaves=3,
)


def test_no_record_from_a_machine_breaks_the_store_or_passes_for_anothers(served, laptop, as_laptop):
    with Auditor(folder=laptop.folder) as auditor:
        call = Context(session_id="s1", run_id="r1")
        auditor.observe("before_agent_run", {"prompt": "hi"}, context=call)
        auditor.record("prompt_scan", context=call)
    streams = ("security-events", "observability")
    real = {it: json.loads((laptop.folder / f"{it}.jsonl").read_text().splitlines()[-1]) for it in streams}
    fields = sorted({*real[streams[0]], *real[streams[1]]} - {"format"})
    central, stored = served.service.auditor, []

    @settings(max_examples=60, suppress_health_check=[HealthCheck.too_slow])
    @given(st.sampled_from(streams), st.sampled_from(fields), JSON | st.just("audit_break"), st.uuids())
    def deliver(stream, field, value, name):
        record = real[stream] | {"event_id": str(name), field: value}
        body = json.dumps({"stream": stream, "records": [record, value]})
        answer = as_laptop.post(f"{FLEET}/records", content=body, headers={"Content-Type": "application/json"})
        assert answer.status_code == 200
        stored.append(answer.json()["stored"])

    deliver()
    assert set(stored) == {0, 1}
    assert {(it["machine"], it["uid"]) for it in central.iter_events() if "origin" in it} == {("laptop", -1001)}
    assert central.history().timeline("s1", "r1")
    assert central.summary()["total"]
    assert central.verify()


def test_recording_calls_one_courier_and_no_network(laptop, couriers):
    with offline(laptop):
        work(laptop.folder)
        work(laptop.folder)
    assert couriers == [("agentsec_core.fleet.courier", {"folder": str(laptop.folder)})]


def test_an_idle_courier_ends(served, laptop, monkeypatch):
    monkeypatch.setattr(courier, "IDLE_SECONDS", 0)
    sent = work(laptop.folder)
    courier.keep_in_step(laptop)
    assert arrived(served) == sent


def test_the_commands_and_a_real_courier(served, cli, new_folder, on):
    def couriers():
        return [
            it
            for it in psutil.process_iter(["cmdline", "environ"])
            if "fleet.courier" in str(it.info["cmdline"]) and str(folder) in (it.info["environ"] or {}).values()
        ]

    token, folder = cli("fleet", "token").stdout, new_folder()
    forbid_publishing()
    try:
        with on(folder):
            assert "Machine:   kim (" in cli("fleet", "enrol", served.url, "--name", "Kim", stdin=token).stdout
            assert cli("analyze", "acmectl publish").returncode == 1
        deadline = time.monotonic() + 60
        while not served.service.auditor.count(Filter(machine="kim", verdict="deny")):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        assert cli("fleet", "revoke", "kim").stdout == "Revoked kim.\n"
        assert "kim   revoked" in cli("fleet", "machines").stdout
        running = couriers()
        with on(folder):
            assert cli("fleet", "leave", "--force").returncode == 0
        while couriers():
            assert time.monotonic() < deadline + 60
            time.sleep(0.1)
        assert len(running) == 1
    finally:
        (folder / "keys/fleet.json").unlink(missing_ok=True)
