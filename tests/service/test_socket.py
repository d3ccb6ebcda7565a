"""The Unix socket, on a service in a process of its own."""

import base64
import contextlib
import hmac
import json
import os
import socket
import stat
import tempfile
import threading
import time
from pathlib import Path

import httpx
import pytest

from agentsec_core import Auditor, Ledger

KEY = bytes(range(32))
MANIFEST = "---\nname: notes\ndescription: Takes notes\n---\nWrite the notes down.\n"
NOTICE = "skill_ledger.skillfs_notify_change"


@pytest.fixture
def place():
    """A folder that every user can enter, with a path short enough for a socket."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@contextlib.contextmanager
def connected(path):
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(30)
        connection.connect(str(path))
        with connection.makefile("rwb", buffering=0) as stream:
            yield stream


def say(stream, message):
    stream.write(json.dumps(message).encode() + b"\n")


def ask(path, method, envelope=(("caller", "agentsight"),), **params):
    with connected(path) as stream:
        say(stream, {"method": method, "params": params, **dict(envelope)})
        return json.loads(stream.readline())


def http(path):
    return httpx.Client(transport=httpx.HTTPTransport(uds=str(path), verify=False), base_url="http://any", timeout=30)


def work(path, session, command, **more):
    """One tool call: its observation and its verdict."""
    ids = {"session_id": session, "run_id": "r1", "tool_call_id": "c1"}
    seen = {"hook": "before_tool_call", "metrics": {"tool_name": "bash"}, "context": ids}
    with http(path) as client:
        client.post("/api/v1/observations", json=seen).raise_for_status()
        return client.post("/api/v1/scan/code", json={"code": command, "context": ids, **more}).json()


def test_agentsights_queries(launch, place):
    path = place / "s.sock"
    service = launch("--socket", path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    work(path, "s1", "ls")
    work(path, "s2", "rm -rf /")

    def data(method, **params):
        reply = ask(path, method, **params)
        assert (reply["ok"], reply["exit_code"], "result" in reply) == (True, 0, False), reply
        return reply["data"]

    assert data("daemon.health")["pid"] == service.pid
    summary = data("sec.summary", latest_limit=1)
    assert (summary["total"], summary["by_category"], summary["affected_sessions"]) == (2, {"code_scan": 2}, 2)
    [latest] = summary["latest_events"]
    assert (latest["verdict"], "details" in latest) == ("deny", False)
    assert data("sec.events.get", event_id=latest["event_id"])["event"]["details"]["request"]["code"] == "rm -rf /"
    assert data("sec.events.get", event_id="none") == {"found": False, "event": None}
    assert data("sec.events.list", limit=1, include_details=True)["next_offset"] == 1
    assert data("sec.events.list", start_ns=time.time_ns())["total"] == 0
    assert data("sec.events.count_by", group_by="verdict", session_id="s2")["items"] == [{"value": "deny", "count": 1}]
    assert [it["session_id"] for it in data("obs.sessions.list")["items"]] == ["s2", "s1"]
    assert data("obs.sessions.list", until="2020-01-01T00:00:00Z")["total"] == 0
    assert data("obs.runs.list", session_id="s2")["items"][0]["security_event_count"] == 1
    step, verdict = data("obs.timeline.get", session_id="s2", run_id="r1")["items"]
    assert (step["kind"], verdict["event"]["verdict"], verdict["observability_event_id"]) == (
        "observability",
        "deny",
        step["id"],
    )
    assert ask(path, "sec.summary", {"traceContext": {}}).keys() == {"requestId", "result"}
    assert ask(path, "sec.events.list", {"traceContext": {}}, limit=1001)["error"]["code"] == "invalid_argument"
    assert [ask(path, it)["error"]["code"] for it in ("obs.runs.list", "x")] == ["bad_request", "unknown_method"]
    for line, code in [(b"{oops\n", "bad_request"), (b"{" + b" " * (4 << 20) + b" \n", "payload_too_large")]:
        with connected(path) as stream:
            stream._sock.sendall(line)
            assert json.loads(stream.readline())["error"]["code"] == code
    service.terminate()
    assert (service.wait(), path.exists()) == (0, False)


@contextlib.contextmanager
def as_user(uid):
    """The kernel reports the effective user at the time of connecting."""
    os.seteuid(uid)
    try:
        yield
    finally:
        os.seteuid(0)


def test_a_shared_socket_shows_each_user_their_own_records(launch, place, write):
    if os.getuid():
        pytest.skip("needs root, to connect as other users")
    path = place / "s.sock"
    launch("--socket", path, "--shared")
    write(place / "private.sh", "rm -rf /usr/payroll").chmod(0o600)
    assert work(path, "root's", f"bash {place}/private.sh")["findings"][0]["script"]
    roots = ask(path, "sec.events.list")["data"]["items"][0]["event_id"]
    for uid in (4001, 4002):
        with as_user(uid), http(path) as client:
            assert work(path, "same", f"bash {place}/private.sh")["findings"][0]["rule_id"] == "analysis-incomplete"
            events = client.get("/api/v1/events")
            assert [it["uid"] for it in events.json()["items"]] == [uid]
            assert "payroll" not in events.text
            assert client.get("/api/v1/events?uid=0").status_code == 403
            assert client.get(f"/api/v1/events/{roots}").status_code == 404
            assert client.get("/api/v1/approvals").status_code == 401
            assert not ask(path, "sec.events.list", uid=0)["ok"]
            assert not ask(path, "sec.events.get", event_id=roots)["data"]["found"]
            assert ask(path, "sec.summary")["data"]["total"] == 1
            assert [it["uid"] for it in ask(path, "obs.sessions.list")["data"]["items"]] == [uid]
            assert len(ask(path, "obs.timeline.get", session_id="same", run_id="r1")["data"]["items"]) == 2
            assert ask(path, "obs.runs.list", session_id="root's")["data"]["total"] == 0
            assert "SkillFS's key" in ask(path, NOTICE)["error"]["message"]
    assert [it["uid"] for it in ask(path, "sec.events.list")["data"]["items"]] == [4002, 4001, 0]


def test_no_route_but_their_own_is_open_to_a_user_or_a_proxy_on_the_socket(launch, place, routes):
    path = place / "s.sock"
    launch("--socket", path, "--shared", AGENT_MOSS_RATE_LIMIT_QPS=0)
    other = contextlib.nullcontext() if os.getuid() else as_user(4001)
    with other, http(path) as client:
        for method, address, whose in routes:
            status = client.request(method, address, json={}).status_code
            assert (status == 401) == (whose in ("person", "machine", "holder")), address
            for header in ("X-Forwarded-For", "Sec-Fetch-Site"):
                status = client.request(method, address, json={}, headers={header: "cross-site"}).status_code
                assert status == 401 or whose == "anyone", address
            assert client.request(method, address, headers={"Origin": "https://other.example"}).status_code == 403


def proof(domain, nonce, payload=None, key=KEY):
    tail = nonce if payload is None else b"frame\0" + nonce + len(payload).to_bytes(8, "big") + payload
    return base64.b64encode(hmac.digest(key, b"anolisa.skillfs.%s.v1\0" % domain + tail, "sha256")).decode()


def frame(kind, **fields):
    return {"authVersion": "1", "type": f"auth.{kind}", **fields}


def change(folder, paths=("SKILL.md",)):
    return {"schemaVersion": 2, "canonicalSkillDir": str(folder), "skillId": "n", "eventKind": "write", "paths": paths}


def signed_notice(path, params, method=NOTICE, key=KEY, altered=b""):
    """As SkillFS sends one. None if the service hangs up."""
    with connected(path) as stream:
        say(stream, frame("init"))
        nonce = base64.b64decode(json.loads(stream.readline())["nonce"])
        say(stream, frame("proof", proof=proof(b"notify.client", nonce, key=key)))
        if not (line := stream.readline()):
            return None
        assert json.loads(line) == frame("ok", proof=proof(b"notify.server", nonce))
        payload = json.dumps({"id": "1", "method": method, "params": params}).encode()
        stream.write(payload + altered + b"\n")
        say(stream, frame("frame", proof=proof(b"notify.client", nonce, payload)))
        if not (reply := stream.readline()[:-1]):
            return None
        assert json.loads(stream.readline()) == frame("frame", proof=proof(b"notify.server", nonce, reply))
        return json.loads(reply)


def resolve_once(listener, live):
    """SkillFS's control socket."""
    connection, nonce = listener.accept()[0], os.urandom(32)
    with connection, connection.makefile("rwb", buffering=0) as stream:
        assert json.loads(stream.readline()) == frame("init")
        say(stream, frame("challenge", nonce=base64.b64encode(nonce).decode()))
        assert json.loads(stream.readline()) == frame("proof", proof=proof(b"control.client", nonce))
        say(stream, frame("ok", proof=proof(b"control.server", nonce)))
        request = stream.readline()[:-1]
        assert json.loads(stream.readline()) == frame("frame", proof=proof(b"control.client", nonce, request))
        folder = json.loads(request)["canonicalSkillDir"]
        reply = {"ok": True, "result": {"managed": True, "canonicalSkillDir": folder, "liveSkillDir": str(live)}}
        say(stream, reply)
        say(stream, frame("frame", proof=proof(b"control.server", nonce, json.dumps(reply).encode())))


def test_a_signed_notice_has_the_live_folder_rescanned(launch, place, state, write):
    path, mounted, live = place / "s.sock", place / "skills/notes", write(place / "live/SKILL.md", MANIFEST).parent
    write(state / "settings.yaml", f"ledger: {{skill_dirs: ['{place}/skills/*']}}")
    (place / "key").write_bytes(KEY)
    (place / "key").chmod(0o600)
    keys = {f"AGENT_SEC_SKILLFS_{it}_AUTH_KEY_FILE": place / "key" for it in ("NOTIFY", "CONTROL")}
    service = launch("--socket", path, AGENT_SEC_SKILLFS_CONTROL_SOCKET=place / "control", **keys)

    assert not ask(path, NOTICE, **change(mounted))["ok"]
    assert signed_notice(path, change(mounted), key=KEY[::-1]) is None
    assert signed_notice(path, change(mounted), altered=b" ") is None
    assert signed_notice(path, {}, "sec.summary")["error"]["code"] == "unknown_method"
    for params in (change(live), change(f"{mounted}/../../live"), change(mounted, ["../x"]), {"schemaVersion": 1}):
        assert signed_notice(path, params)["error"]["code"] == "bad_request"
    assert signed_notice(path, change(mounted, [".skill-meta/latest.json"]))["data"]["ignored"]
    assert not (live / ".skill-meta").exists()

    with socket.create_server(str(place / "control"), family=socket.AF_UNIX) as listener:
        listener.settimeout(30)
        resolver = threading.Thread(target=resolve_once, args=(listener, live))
        resolver.start()
        assert signed_notice(path, change(mounted))["data"]["queued"]
        resolver.join()
    assert signed_notice(path, change(mounted))["data"]["queued"]
    service.terminate()
    service.wait()
    assert json.loads((live / ".skill-meta/activation.json").read_text())["target"].endswith("v000001.snapshot")
    with Auditor() as auditor:
        failed, scanned = auditor.events()
    assert scanned["verdict"] == "pass"
    assert scanned["details"]["result"]["skillFs"] == {"canonicalSkillDir": str(mounted), "liveSkillDir": str(live)}
    assert "skill_root_resolve_failed" in failed["details"]["error"]


def test_without_a_key_the_services_own_user_may_send_notices(launch, place, state, write):
    skill = write(place / "skills/notes/SKILL.md", MANIFEST).parent
    write(state / "settings.yaml", f"ledger: {{skill_dirs: ['{place}/skills/*']}}")
    service = launch("--socket", place / "s.sock", AGENT_SEC_SKILLFS_CONTROL_SOCKET=place / "none")
    assert ask(place / "s.sock", NOTICE, **change(skill))["data"]["accepted"]
    service.terminate()
    service.wait()
    with Ledger() as ledger:
        assert ledger.check(skill).status == "pass"
