"""Installing into, and checking, a home folder made for the test."""

import json
import os
import runpy
import subprocess
import tomllib

import json5
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from agentsec_core import Action, ConfigError, Judge, Scanner
from agentsec_integrations.hooks import install
from agentsec_integrations.hooks.hosts import HOSTS
from agentsec_integrations.hooks.install import health
from agentsec_integrations.hooks.install.documents import _Splicer

KEY = "ghp_" + "x7Qm2LpZ9vRt4KcW8bNd3HsJ6yFa1GeU5oTi"
PATH = os.environ["PATH"]
THEIRS = {"matcher": "Bash", "hooks": [{"type": "command", "command": "lint.sh"}]}
JSON = json.dumps({"hooks": {"PreToolUse": [THEIRS]}, "name": "Zoë", "token": KEY}, indent=4, ensure_ascii=False) + "\n"
SETTINGS = {
    "claude-code": JSON,
    "codex": '{\n\t"description": "mine"\n}',
    "qwen": '// Mine\n{\n  "ui": {"theme": "dark"}, // why\n  /* more */\n  "a": 1.50\n}\n',
    "qoder": '{"model": "large"}\n',
    "xiaoo": '# Mine\n[hooker]\ndefault = "None" # why\nplugins = ["/a.json"]\nenabled = ["a"]\n',
    "hermes": "# Mine\napprovals:\n  mode: 'off'  # why\n  sure: no\nplugins:\n  enabled:\n  - other\n",
    "openclaw": "{\n  // Mine\n  plugins: {\n    allow: ['a', 'b'],\n  },\n  port: 0x10,\n}\n",
}


@pytest.fixture(scope="module", autouse=True)
def _compiled(judge):
    """Into the cache that each test's own is copied from."""
    Scanner().scan_prompt(Scanner().redact(KEY))


@pytest.fixture(autouse=True)
def home(state, tmp_path, monkeypatch):
    for name in ("OPENCLAW_CONFIG_PATH", "XIAOO_CONFIG", *filter(None, (host.variable for host in HOSTS.values()))):
        monkeypatch.delenv(name, raising=False)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setenv("PATH", str(tmp_path / "no programs"))
    monkeypatch.setenv("AGENT_SEC_RESIDENT", "off")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


def settings(name, text=None):
    path = HOSTS[name].home / HOSTS[name].file
    if text is not None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    return path


def change(name, wanted=True):
    install.apply(install.plan(HOSTS[name], wanted))


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["plain", "windows"])
@pytest.mark.parametrize("name", SETTINGS)
def test_installing_is_repeatable_and_uninstalling_restores_every_byte(name, saved, home):
    path = settings(name, saved(SETTINGS[name]))
    change(name)
    assert health.status(HOSTS[name]).state == "installed"
    assert install.plan(HOSTS[name]) == []
    assert path.read_bytes().count(b"Mine") == SETTINGS[name].count("Mine")
    change(name, wanted=False)
    assert path.read_bytes() == saved(SETTINGS[name]).encode()
    assert [it for it in home.rglob("*") if it.is_file()] == [path]
    assert health.status(HOSTS[name]).state == "not installed"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("qwen", '{\n  "hooks": {\n    // Mine\n  }\n}\n'),
        ("qwen", '{\n  "a": 1,\n  "hooks": {"Stop": [ /* Mine,\n too */ ]},\n  "b": 2\n}\n'),
        ("hermes", "plugins:\n  # Mine\nb: 2\n"),
        ("hermes", "# Mine\n"),
        ("hermes", "plugins:\n  enabled:\n  - a\n  - agent-sec\n\n# Mine\nz: 1\n"),
        ("hermes", "plugins:\n  disabled:\n  - agent-sec\n\n# Mine\nz: 1\n"),
    ],
)
def test_comment_outlasts_the_entry_that_it_stands_by(name, text):
    path = settings(name, text)
    for wanted in (True, False):
        change(name, wanted)
        assert path.read_text().count("Mine") == 1


def test_settings_with_a_key_twice_are_left_alone():
    settings("claude-code", f'{{"hooks": {{"Stop": [{json.dumps(THEIRS)}]}}, "hooks": {{}}}}')
    with pytest.raises(ConfigError, match="line 1 holds a key twice"):
        change("claude-code")


def test_each_host_gets_what_it_needs_to_call_the_hook():
    for name in HOSTS:
        settings(name, SETTINGS.get(name))
        change(name)
    theirs, ours = json.loads(settings("claude-code").read_bytes())["hooks"]["PreToolUse"]
    assert theirs == THEIRS
    assert (ours["hooks"][0]["timeout"], ours["hooks"][0]["onFailure"], "matcher" in ours) == (60, "block", False)
    assert "PostToolUseFailure" not in json.loads(settings("codex").read_bytes())["hooks"]
    assert json.loads(settings("cosh").read_bytes())["hooks"]["PreToolUse"][0]["hooks"][0]["timeout"] == 60_000
    assert yaml.safe_load(settings("hermes").read_text())["plugins"]["enabled"] == ["other", "agent-sec"]
    assert json5.loads(settings("openclaw").read_text())["plugins"] == {
        "allow": ["a", "b", "agent-sec"],
        "entries": {"agent-sec": {"enabled": True, "hooks": {"allowConversationAccess": True}}},
    }
    assert "agent_sec_pre" in tomllib.loads(settings("xiaoo").read_text())["hooker"]["enabled"]


@pytest.mark.parametrize("name", HOSTS)
def test_hook_in_a_new_home_answers_the_doctor(name):
    change(name)
    assert health.probe(HOSTS[name]) > 0


def test_entry_of_another_installation_is_replaced_and_its_neighbour_kept():
    old = {"hooks": [*THEIRS["hooks"], {"type": "command", "command": "/old/bin/agent-sec-hook claude-code"}]}
    path = settings("claude-code", json.dumps({"hooks": {"PreToolUse": [old]}}))
    assert health.status(HOSTS["claude-code"]).state == "outdated"
    with pytest.raises(ConfigError, match="exited with 127"):
        health.probe(HOSTS["claude-code"])
    change("claude-code")
    assert "/old/" not in path.read_text()
    assert json.loads(path.read_bytes())["hooks"]["PreToolUse"][0] == {"hooks": THEIRS["hooks"]}


def test_link_and_mode_of_a_settings_file_are_kept(tmp_path, write):
    real = write(tmp_path / "dotfiles/claude.json", "{}")
    real.chmod(0o640)
    settings("claude-code").parent.mkdir(parents=True)
    settings("claude-code").symlink_to(real)
    change("claude-code")
    assert settings("claude-code").is_symlink()
    assert ("agent-sec-hook" in real.read_text(), real.stat().st_mode & 0o777) == (True, 0o640)
    assert Judge().decide(Action("write", {"path": str(real), "content": "{}"})).outcome == "deny"


def test_agent_cannot_remove_a_hook_from_a_moved_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "tools/mine"))
    commands = [
        f"rm {tmp_path}/tools/mine/hooks.json",
        f"mv {tmp_path}/tools {tmp_path}/old",
        f"rm -r {tmp_path}/other",
    ]

    def outcomes():
        return [Judge().decide(Action("bash", {"command": it}, "/srv/app")).outcome for it in commands]

    assert outcomes() == ["allow"] * 3
    change("codex")
    assert outcomes() == ["deny", "deny", "allow"]


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("claude-code", '{"a": 1,}', "line 1"),
        ("claude-code", '{"hooks": []}', "`hooks` has an unexpected type"),
        ("qwen", "[]", "mapping"),
        ("hermes", f"a: [{KEY}\nb: 1", "YAML at line"),
        ("xiaoo", "[hooker", "line 1"),
    ],
)
def test_settings_that_cannot_be_read_are_left_alone(name, text, said):
    path = settings(name, text)
    with pytest.raises(ConfigError, match=said) as error:
        change(name)
    assert KEY not in str(error.value)
    assert path.read_text() == text


DATA = st.recursive(
    st.none() | st.integers(2, 4) | st.text('a,"}/é', max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=6,
)
OBJECTS = st.dictionaries(st.sampled_from("abc"), DATA)


@given(OBJECTS, OBJECTS, st.sampled_from([None, 2]), st.sampled_from(["\n", " // a, b\n", " /* , */\n"]))
def test_spliced_text_holds_the_new_data(old, new, indent, line_end):
    text = _Splicer(json.dumps(old, indent=indent, ensure_ascii=False).replace("\n", line_end)).text(old, new)
    assert (json.loads if line_end == "\n" else json5.loads)(text) == new


def test_command_finds_hosts_and_shows_the_change_without_their_keys(cli):
    assert "no host was found" in cli("hooks", "install").stderr
    path = settings("claude-code", json.dumps({"a": 1, "token": KEY}, indent=2))
    shown = cli("hooks", "install", "--dry-run").stdout
    assert '+  "hooks": {' in shown
    assert KEY not in shown
    assert "hooks" not in path.read_text()
    assert cli("doctor").returncode == 1
    assert cli("hooks", "install").returncode == 0
    states = {it["host"]: it["state"] for it in json.loads(cli("hooks", "status", "--json").stdout)}
    assert states == dict.fromkeys(HOSTS, "not found") | {"claude-code": "installed"}
    doctor = cli("doctor")
    assert doctor.returncode == 0
    assert "Cannot prevent: the output of a failed command" in doctor.stdout
    assert "uninstalled" in cli("hooks", "uninstall").stdout


def test_doctor_names_what_keeps_a_hook_from_running(cli, state, tmp_path, write, monkeypatch):
    for name in ("qwen", "codex"):
        change(name)
    write(tmp_path / ".qwen/settings.json", '{"disableAllHooks": true}')
    monkeypatch.setenv("PII_CHECKER_MODE", "observe")
    codex, qwen = json.loads(cli("doctor", "--json").stdout)["hosts"]
    assert codex["problems"] == [health.TRUST_CODEX]
    assert qwen["problems"] == [f"hooks are switched off in {tmp_path / '.qwen' / 'settings.json'}"]
    assert "pii-check stops nothing" in qwen["warnings"][0]
    write(state / "settings.yaml", "overides: []")
    with pytest.raises(ConfigError, match="refuses everything"):
        health.probe(HOSTS["qwen"])


def test_doctor_sees_through_a_hook_that_lets_everything_pass():
    entry = {"type": "command", "command": "true agent-sec-hook qwen"}
    settings("qwen", json.dumps({"hooks": {"PreToolUse": [{"hooks": [entry]}]}}))
    with pytest.raises(ConfigError, match="through"):
        health.probe(HOSTS["qwen"])


def test_plugins_block_when_the_hook_is_gone(program, monkeypatch):
    monkeypatch.setenv("PATH", PATH)
    for name in ("hermes", "openclaw"):
        change(name)
        (install.plugin_folder(HOSTS[name]) / "hook.json").write_text('{"command": ["/no/such/hook"]}')
    plugin = runpy.run_path(str(install.plugin_folder(HOSTS["hermes"]) / "__init__.py"))["Plugin"]()
    assert plugin.pre_tool_call("terminal", {"command": "ls"})["action"] == "block"
    assert KEY not in plugin.transform_tool_result("terminal", {"command": "ls"}, KEY)
    code = """
        const on = {};
        const api = { on: (name, handler) => (on[name] = handler), registerAgentToolResultMiddleware() {} };
        (await import("./index.js")).default.register(api);
        console.log((await on.before_tool_call({ toolName: "exec", params: { command: "ls" } }, {})).block);
    """
    command = [program("node"), "--input-type=module", "-e", code]
    assert subprocess.check_output(command, cwd=install.plugin_folder(HOSTS["openclaw"])) == b"true\n"
