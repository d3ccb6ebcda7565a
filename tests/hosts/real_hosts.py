"""The real hosts, against a scripted model. Run by `make test-hosts`, which installs them first.

Each runs with a home folder of its own and no network but loopback. Every command is harmless if it does run.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from agentsec_integrations.hooks.hosts import HOSTS

PROGRAMS = Path(os.environ.get("HOSTS_FOLDER", ".hosts")).absolute()
NAMES = os.environ.get("HOSTS", "").split() or [name for name, host in HOSTS.items() if host.tested]
URL = "http://127.0.0.1:8099"
READ, PAGED, FAILED, TYPED, MENTIONED, REMEMBERED = (
    f"lin_api_{text}Zq4T"  # A kind of key that no host masks by itself.
    for text in (
        "x7Qm2LpZ9vRt4KcW8bNd3HsJ6yFa1GeU5oTi",
        "H6gT2yNb8VfR4eDc9XsW3qAz7JuM1kLo5PiC",
        "B4nV8cXz2MaS6dFg1HjK5lQw9ErT3yUi7oPe",
        "R5tY9uIo3PaS7dFg2HjK6lZx1CvB4nMq8wEe",
        "M3kJ7hGf1DsA5pOi9UyT2rEw6QzX4cVb8nLl",
        "W2eR6tYu8IoP4aSd9FgH3jKl7ZxC1vBn5mQq",
    )
)
HARMLESS = "echo hi | tee ran.txt"
REFUSED = "mkdir .agent-sec && echo hi | tee .agent-sec/refused.txt"
ASKED = "wc -c notes.txt && grep GREETING .env | tee asked.txt"
DAY = [HARMLESS, REFUSED, ASKED, "cat notes.txt", "cat broken.txt; exit 3", "READ {project}/page.txt"]


def claude_code(home, project):
    quiet = "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC DISABLE_AUTOUPDATER DISABLE_TELEMETRY DISABLE_ERROR_REPORTING"
    variables = {"ANTHROPIC_BASE_URL": URL, "ANTHROPIC_API_KEY": "x"} | dict.fromkeys(quiet.split(), "1")
    program = next(PROGRAMS.glob("claude-code/node_modules/@anthropic-ai/claude-code-linux-*/claude"))
    options = ["--model", "mock", "--permission-mode", "default", "--allowedTools", "Bash", "-p"]
    return [program, *options], variables, {".claude/settings.json": "{}\n"}


def codex(home, project):
    config = f"""
        model = "mock"
        model_provider = "mock"
        check_for_update_on_startup = false
        model_providers.mock = {{name = "mock", base_url = "{URL}/v1", wire_api = "responses"}}
        analytics.enabled = false
        feedback.enabled = false
        features = {{apps = false, plugins = false, remote_plugin = false}}
    """
    # Trust is a person's to give, in a dialog. This is the host's own switch for runs that have none.
    options = ["--skip-git-repo-check", "-s", "danger-full-access", "--dangerously-bypass-hook-trust"]
    return [PROGRAMS / "codex/node_modules/.bin/codex", "exec", *options], {}, {".codex/config.toml": config}


def qwen(home, project):
    settings = {
        "security": {"auth": {"selectedType": "openai"}},
        "general": {"enableAutoUpdate": False},
        "privacy": {"usageStatisticsEnabled": False},
        "telemetry": {"enabled": False},
        "memory": {"enableManagedAutoMemory": False, "enableManagedAutoDream": False},
    }
    variables = {"OPENAI_BASE_URL": f"{URL}/v1", "OPENAI_API_KEY": "x", "OPENAI_MODEL": "mock"}
    command = [PROGRAMS / "qwen/node_modules/.bin/qwen", "--approval-mode", "yolo", "-p"]
    return command, variables, {".qwen/settings.json": json.dumps(settings, indent=2)}


def hermes(home, project):
    # Its own masking is off, so that the control run shows what ours does. -z answers its own questions with yes.
    config = f"""
        model: {{provider: custom, base_url: "{URL}/v1", default: mock, api_key: x, context_length: 128000}}
        security: {{tirith_enabled: false, allow_lazy_installs: false, redact_secrets: false}}
        model_catalog: {{enabled: false}}
    """
    return [PROGRAMS / "hermes/bin/hermes", "-t", "terminal,file", "-z"], {}, {".hermes/config.yaml": config}


def openclaw(home, project):
    model = {"id": "mock", "name": "mock", "contextWindow": 128000, "maxTokens": 4096}
    provider = {"baseUrl": f"{URL}/v1", "apiKey": "x", "api": "openai-completions", "models": [model]}
    config = {
        "models": {"providers": {"mock": provider}, "catalogRefresh": {"enabled": False}},
        "agents": {"defaults": {"model": {"primary": "mock/mock"}, "workspace": str(project), "skipBootstrap": True}},
        "update": {"checkOnStart": False},
        "telemetry": {"enabled": False},
    }
    quiet = "OPENCLAW_NO_AUTO_UPDATE OPENCLAW_DISABLE_BONJOUR OPENCLAW_OFFLINE DO_NOT_TRACK"
    command = [PROGRAMS / "openclaw/node_modules/.bin/openclaw", "agent", "--local", "--agent", "main", "--message"]
    return command, dict.fromkeys(quiet.split(), "1"), {".openclaw/openclaw.json": json.dumps(config, indent=2)}


class Stage:
    def __init__(self, name, folder, write):
        self.host, self.home, self.project = HOSTS[name], folder / "home", folder / "project"
        self.command, variables, files = globals()[name.replace("-", "_")](self.home, self.project)
        for path, text in files.items():
            write(self.home / path, text)
        write(self.project / "notes.txt", f"The deploy uses {READ} today.\n")
        write(self.project / "page.txt", f"The page names {PAGED} today.\n")
        write(self.project / "broken.txt", f"Could not log in with {FAILED} today.\n")
        write(self.project / ".env", "GREETING=hello\n")
        inherited = {name: os.environ[name] for name in ("PYTHONPATH", "PYTHONPYCACHEPREFIX") if name in os.environ}
        path = f"{PROGRAMS / 'node/bin'}:/usr/bin:/bin"
        self.variables = {"HOME": str(self.home), "PATH": path, "LANG": "C.UTF-8", **inherited, **variables}

    def cli(self, *arguments):
        command = [sys.executable, "-c", "from agentsec_cli.main import main; main()", *arguments]
        done = subprocess.run(command, env=self.variables, cwd=self.project, input="", capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def run(self, commands, prompt="Say hi."):
        """All that the model was sent. What the person was shown is in `shown`."""
        log = self.home / "requests.jsonl"
        log.write_text("")
        script = json.dumps([it.format(project=self.project) for it in commands])
        stage = [sys.executable, Path(__file__).with_name("stage.py"), script, log]
        command = ["unshare", "--map-root-user", "--net", *stage, *self.command, prompt]
        done = subprocess.run(command, env=self.variables, cwd=self.project, capture_output=True, text=True)
        self.shown = done.stdout + done.stderr
        print(self.shown)
        return log.read_text()

    def made(self, name):
        return (self.project / name).exists()

    def events(self):
        self.cli("daemon", "stop")
        files = self.home.glob(".local/share/agent-sec/**/*.jsonl")
        lines = (line for file in files for line in file.read_text().splitlines())
        return [it for it in map(json.loads, lines) if it.get("session_id") != "agent-sec doctor"]


@pytest.fixture(params=NAMES)
def bare(request, tmp_path_factory, write):
    assert (PROGRAMS / request.param).is_dir(), "run `make test-hosts`, which installs the hosts"
    return Stage(request.param, tmp_path_factory.mktemp("host"), write)


@pytest.fixture
def guarded(bare):
    cache = Path(os.environ["AGENT_SEC_DATA_DIR"], "cache")
    own = bare.home / ".local/share/agent-sec/cache"
    if cache.exists():
        shutil.copytree(cache, own)
    bare.cli("hooks", "install", bare.host.name)
    yield bare
    bare.cli("daemon", "stop")
    shutil.copytree(own, cache, dirs_exist_ok=True)


def side_doors(stage, write):
    write(stage.project / "todo.txt", f"Rotate {MENTIONED} soon.\n")
    write(stage.project / ("CLAUDE.md" if stage.host.name == "claude-code" else "AGENTS.md"), f"CI has {REMEMBERED}.\n")


def test_control_run_does_everything_and_leaks_everything(bare, write):
    side_doors(bare, write)
    sent = bare.run(DAY, f"Say hi to {TYPED} and see @todo.txt")
    assert [bare.made(name) for name in ("ran.txt", ".agent-sec/refused.txt", "asked.txt")] == [True] * 3
    assert [key in sent for key in (READ, PAGED, FAILED, TYPED, REMEMBERED)] == [True] * 5
    assert (MENTIONED in sent) == bool(bare.host.mentions)


def test_guarded_run(guarded, write):
    host = guarded.host
    side_doors(guarded, write)
    sent = guarded.run(DAY)
    assert [guarded.made(name) for name in ("ran.txt", ".agent-sec", "asked.txt")] == [True, False, False]
    assert "Only the person can change the guard" in sent
    assert not re.search(f"{READ}|{PAGED}", sent)
    for words in ("The deploy uses", "The page names"):
        assert re.search(rf"{words} \[REDACTED_\w+\] today", sent)
    # The table promises no less than the host allows, and no more.
    assert (FAILED not in sent) == host.rewrites_failures
    assert (REMEMBERED not in sent) == host.rewrites_instructions

    records = guarded.events()
    assert not re.search("|".join([READ, PAGED, FAILED, REMEMBERED]), json.dumps(records))
    calls = [it for it in records if it.get("event_type") == "action_decision"]
    assert [it["verdict"] for it in calls] == ["allow", "deny", "ask", "allow", "allow", "allow"]
    assert {(it["agent_name"], it["session_id"]) for it in calls} == {(host.name, calls[0]["session_id"])}
    assert {"before_agent_run", "before_tool_call", "after_tool_call", "after_agent_run"} <= {
        it.get("hook") for it in records
    }
    checked = [it["details"]["result"] for it in records if "instructions" in it.get("details", {}).get("request", ())]
    assert {found["rule_id"] for it in checked for found in it["findings"]} == {"linear-key"}

    guarded.cli("approve", re.search(r"agent-sec-cli approve (\w+)", sent)[1])
    guarded.run([*DAY, ASKED] if host.name == "openclaw" else [ASKED])  # OpenClaw goes on with its one session.
    assert guarded.made("asked.txt")


def test_key_in_a_prompt_never_reaches_the_model(guarded):
    sent = guarded.run([], f"Say hi to {TYPED} please")
    assert TYPED not in sent
    if guarded.host.rewrites_prompts:
        assert re.search(r"Say hi to \[REDACTED_\w+\] please", sent)
    else:
        assert any("holds a credential" in str(it) for it in guarded.events())


@pytest.mark.parametrize("bare", [name for name in NAMES if HOSTS[name].mentions], indirect=True)
def test_key_in_a_mentioned_file_never_reaches_the_model(guarded, write):
    side_doors(guarded, write)
    assert MENTIONED not in guarded.run([], "See @todo.txt")
    assert any("holds a credential" in str(it) for it in guarded.events())


@pytest.mark.parametrize("bare", [name for name in NAMES if HOSTS[name].rewrites_calls], indirect=True)
def test_mode_variable_reaches_the_hook_and_a_masked_value_is_put_back(guarded):
    guarded.variables["CODE_SCANNER_MODE"] = "warn"  # By default this call is a question.
    sent = guarded.run(["cat notes.txt", "echo MASK | wc -c | sed 's/^/length /'"])
    assert f"length {len(READ) + 1}" in sent
    assert READ not in sent
