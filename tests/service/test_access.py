import time

import pytest

from agentsec_core import Action, ConfigError, Guard, Policy
from agentsec_integrations.service import Options, callers, create_app
from agentsec_integrations.service.callers import Tokens

LS = {"session_id": "s", "a_next": {"action_type": "bash", "action_detail": "ls"}}


def sign_in(served):
    code = served.link().partition("#code=")[2]
    return code, served.anonymous.post("/api/v1/sign-in", json={"code": code}).json()["token"]


def reached(client, routes, **headers):
    """Whose routes let this client in."""
    statuses = [(whose, client.request(*route, json={}, headers=headers).status_code) for *route, whose in routes]
    admitted = {whose for whose, status in statuses if status not in (401, 403)}
    assert not [it for it in statuses if it[0] in admitted and it[1] in (401, 403, 429)]
    return admitted - {"anyone"}


def test_each_caller_reaches_its_own_routes_and_no_others(serve, routes, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))  # The ledger's routes look for skills there.
    served = serve(rate_limit=0)
    application = {"token": served.person.post("/api/v1/fleet/tokens", json={}).json()["token"], "name": "laptop"}
    admission = served.anonymous.post("/api/v1/fleet/enrol", json=application | {"search_key": "00" * 32}).json()
    assert reached(served.anonymous, routes) == reached(served.agent, routes) == {"agent", "nearby"}
    assert reached(served.client(application["token"]), routes) == {"nearby"}
    assert reached(served.client(admission["credential"]), routes) == {"machine", "nearby"}
    assert reached(served.anonymous, routes, Forwarded="for=203.0.113.9") == set()
    assert reached(served.person, routes, Origin="https://other.example") == set()
    assert reached(served.person, routes, Host="other.example") == set()
    assert served.person.get("/console/api/policy/history").json() == {"versions": []}
    assert reached(served.person, routes) == {"person", "holder", "reader", "agent", "nearby"}


def test_off_loopback_everything_needs_a_token(serve, routes):
    served = serve(host="0.0.0.0")
    assert reached(served.anonymous, routes) == set()
    assert served.agent.post("/api/v1/analyze", json=LS, headers={"Host": "guard.example"}).status_code == 200
    assert served.agent.get("/api/v1/health").status_code == 200
    assert served.anonymous.get("/", follow_redirects=True).url.path == "/console/"


def test_a_wrong_token_is_not_taken_for_none(served):
    for header in ("Bearer wrong", "Bearer", f"Basic {served.service.tokens.person}", "Bearer é".encode()):
        reply = served.anonymous.post("/api/v1/analyze", json=LS, headers={"Authorization": header})
        assert (reply.status_code, reply.headers["www-authenticate"]) == (401, "Bearer")


def test_agents_can_be_made_to_need_a_token_that_names_them(serve):
    served = serve(agent_tokens={"xiaoo": "one"}, agents_need_token=True)
    assert served.anonymous.post("/api/v1/analyze", json=LS).status_code == 401
    assert served.anonymous.get("/api/v1/health").status_code == 200
    xiaoo = served.client("one")
    assert xiaoo.post("/api/v1/analyze", json=LS | {"agent_id": "opendesk"}).status_code == 403
    assert xiaoo.post("/api/v1/analyze", json=LS).status_code == 200
    assert [it["agent_name"] for it in served.service.auditor.events()] == ["xiaoo"]


def test_one_token_cannot_serve_both_the_person_and_an_agent(state):
    with pytest.raises(ConfigError, match="tokens that differ"):
        create_app(Options(console_token="same", agent_tokens={"a": "same"}))


def test_a_link_signs_in_once_until_signing_out(served):
    code, token = sign_in(served)
    assert served.anonymous.post("/api/v1/sign-in", json={"code": code}).status_code == 401
    assert served.client(code).get("/api/v1/events").status_code == 401
    assert served.anonymous.post("/api/v1/sign-in", json={"code": token}).status_code == 401
    browser = served.client(token)
    assert browser.get("/api/v1/events").status_code == 200
    assert browser.post("/api/v1/sign-out").json() == {"ended": True}
    assert browser.get("/api/v1/events").status_code == 401


def test_a_browsers_token_ends_with_the_service_and_cannot_be_renewed(serve):
    served = serve()
    token = served.person.post("/api/v1/sign-in", json={}).json()["token"]
    assert served.client(token).get("/api/v1/approvals").status_code == 200
    assert served.client(token).post("/api/v1/sign-in", json={}).status_code == 401
    assert serve().client(token).get("/api/v1/approvals").status_code == 401


def test_links_and_browsers_expire_and_cannot_be_extended(served, monkeypatch):
    _, token = sign_in(served)
    code, tokens, now = served.link().partition("#code=")[2], served.service.tokens, time.time()
    monkeypatch.setattr(callers, "time", type("Clock", (), {"time": lambda: now + callers.SIGNED_IN_SECONDS + 1}))
    assert tokens.sign_in(code) is None
    assert tokens.ask_verifiers(token) is None
    assert tokens.ask_verifiers(token.replace("browser1.", "browser1.9")) is None


def test_new_tokens_end_the_old_ones_and_none_is_stored(served, state):
    _, browser = sign_in(served)
    old = served.service.tokens
    assert Tokens(served.service.options).ask_verifiers(browser)
    assert Tokens(Options()).person == old.person
    old.renew()
    new = Tokens(served.service.options)
    assert [new.holder(old.person), new.holder(old.agent), new.ask_verifiers(browser)] == [None] * 3
    stored = b"".join(path.read_bytes() for path in state.rglob("*") if path.is_file())
    assert not any(token.encode() in stored for token in (old.person, new.person, browser))


@pytest.mark.parametrize(
    ("tool", "argument"),
    [
        ("bash", "cat {state}/keys/secret.key"),
        ("bash", "cd {state} && tar cf /tmp/all.tar ."),
        ("read_file", "{state}/keys/secret.key"),
        ("python", "print(open('{state}/keys/secret.key').read())"),
        ("bash", "agent-sec-cli server --token person"),
        ("bash", "agent-moss server --link"),
        ("bash", "echo '{{}}' > ~/.config/agentmoss/agent_moss_settings.json"),
    ],
)
def test_a_guarded_call_cannot_get_the_persons_token_even_when_only_observed(state, tool, argument):
    session = Guard(policy=Policy(observe=True), auditor=False).session()
    assert session.check_action(Action(tool, {"input": argument.format(state=state)})).outcome == "deny"


def test_other_sites_and_rebound_names_are_turned_away(served):
    def status(**headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        return served.anonymous.post("/api/v1/analyze", json=LS, headers=headers).status_code

    assert [status(Origin=it) for it in ("https://evil.example", "null", "http://127.0.0.1:1")] == [403] * 3
    assert [status(Host=it) for it in ("evil.example:9090", "127.0.0.1.evil.example", "")] == [403] * 3
    assert status(Host="evil.example", Origin="http://evil.example") == 403
    assert [status(Sec_Fetch_Site="cross-site"), status(X_Forwarded_For="203.0.113.9")] == [401] * 2
    assert [status(Origin=served.url), status(Host="LOCALHOST:1"), status(Host="[::1]:1")] == [200] * 3
    assert served.person.get("/api/v1/events", headers={"Origin": "https://evil.example"}).status_code == 403


def test_an_allowed_site_or_name_still_needs_a_token(serve):
    served = serve(allowed_origins=("https://app.example",), allowed_hosts=("guard.example",))
    for headers in ({"Origin": "https://app.example"}, {"Host": "guard.example"}):
        assert served.anonymous.post("/api/v1/analyze", json=LS, headers=headers).status_code == 401
        assert served.agent.post("/api/v1/analyze", json=LS, headers=headers).status_code == 200
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization,content-type"}
    reply = served.anonymous.options("/api/v1/analyze", headers=asking | {"Origin": "https://app.example"})
    assert (reply.status_code, reply.headers["access-control-allow-origin"]) == (200, "https://app.example")


@pytest.mark.parametrize("path", ["/api/v1/analyze", "/api/v1/scan/pii"])
def test_a_large_body_is_refused_whether_or_not_it_says_so(serve, path):
    served = serve(max_body_bytes=1000)
    assert served.agent.post(path, content=b" " * 1001).status_code == 413
    assert served.agent.post(path, content=iter([b" " * 600] * 2)).status_code == 413
    assert served.agent.post(path, content=b" " * 1000).status_code in (415, 422)


def test_a_flood_is_refused_and_does_not_lock_the_person_out(serve):
    served = serve(rate_limit=0.01)
    assert served.anonymous.get("/api/v1/health").status_code == 200
    reply = served.anonymous.get("/api/v1/health")
    assert (reply.status_code, reply.headers["retry-after"]) == (429, "1")
    assert served.person.get("/api/v1/approvals").status_code == 200


def test_errors_quote_nothing(served, monkeypatch, caplog):
    secret = "hunter2-" + "x7Kq"
    assert secret not in served.agent.post("/api/v1/scan/pii", json={"text": [secret]}).text
    monkeypatch.setattr(served.service.guard.scanner, "redact", lambda text, **_: int(text))
    reply = served.agent.post("/api/v1/redact", json={"data": secret})
    assert reply.status_code == 500
    assert reply.json()["detail"].split()[-1] in caplog.text
    assert secret not in reply.text + caplog.text


def test_its_own_tokens_are_masked_like_any_other_credential(served):
    enrolment = served.person.post("/api/v1/fleet/tokens", json={}).json()["token"]
    application = {"token": enrolment, "name": "laptop", "search_key": "00" * 32}
    tokens = [served.service.tokens.person, served.service.tokens.agent, *sign_in(served), enrolment]
    tokens.append(served.anonymous.post("/api/v1/fleet/enrol", json=application).json()["credential"])
    tokens.append(served.agent.post("/api/v1/sessions", json={}).json()["session"])
    for token in tokens:
        served.agent.post("/api/v1/scan/code", json={"code": f"echo {token}"}).raise_for_status()
    recorded = served.person.get("/api/v1/events").text
    assert recorded.count("echo ") == len(tokens)
    assert not [it for it in tokens if it[-30:] in recorded]
