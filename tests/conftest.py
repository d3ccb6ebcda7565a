"""Shared fixtures. Every risky command in these tests is text to be judged; none is ever run."""

import os
import shutil
import socket
import subprocess
import sys
import textwrap
from pathlib import Path

import httpx
import pytest
from hypothesis import settings

from agentsec_core import Action, Guard, Judge, Settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_state(tmp_path_factory):
    """Keep the developer's settings, variables and state out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("AGENT_SEC_", "AGENT_MOSS_"))]:
            patch.delenv(name)
        patch.setenv("AGENT_SEC_DATA_DIR", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session")
def judge(_own_state):
    return Judge(Settings(), profile="linux")


@pytest.fixture(scope="session")
def decide(judge):
    """`decide(code, language="bash", cwd=None)`. A failure inside the judge is not taken for a catch."""

    def decide(code, language="bash", cwd=None):
        decision = judge.decide(Action(language, {"code" if language == "python" else "command": code}, cwd))
        assert decision.coverage.status != "unavailable", decision.reason
        return decision

    return decide


@pytest.fixture(scope="session")
def program():
    """`program(name)` is the path of a system program. Without it the test skips, except in CI."""

    def find(name):
        path = shutil.which(name)
        if path is None:
            stop = pytest.fail if os.environ.get("REQUIRE_PROGRAMS") else pytest.skip
            stop(f"needs the system program {name}")
        return path

    return find


@pytest.fixture(scope="session")
def _warm_cache(_own_state):
    """Compile every set of patterns once."""
    guard = Guard(Settings())
    session, action = guard.session(), Action("bash", {"command": "git reset --hard"})
    session.check_input("Use the password: NotRea1-x7Kq2")
    session.check_action(action)
    session.check_result(action, "Done")
    session.check_output("Done")
    guard.auditor.close()


@pytest.fixture(scope="session")
def ollama(program, tmp_path_factory):
    """The address of a real Ollama that holds one small chat model, under its own name and as a guard model."""
    binary, home = program("ollama"), tmp_path_factory.mktemp("ollama")
    hub = pytest.importorskip("huggingface_hub")
    files = ["*.json", "model.safetensors"]
    hub.snapshot_download("HuggingFaceTB/SmolLM2-135M-Instruct", allow_patterns=files, local_dir=home / "weights")
    (home / "Modelfile").write_text(
        "FROM ./weights\nPARAMETER num_ctx 512\nPARAMETER num_predict 4\nPARAMETER num_thread 1"
    )
    with socket.create_server(("127.0.0.1", 0)) as probe:
        url = f"http://127.0.0.1:{probe.getsockname()[1]}"
    variables = {"PATH": os.environ["PATH"], "HOME": str(home), "OLLAMA_HOST": url, "OLLAMA_NO_CLOUD": "1"}
    options = {"env": variables, "cwd": home, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([binary, "serve"], **options) as process:
        try:
            with httpx.Client(transport=httpx.HTTPTransport(retries=7), trust_env=False, timeout=60) as client:
                client.get(url)
            subprocess.run([binary, "create", "smollm2"], check=True, **options)
            subprocess.run([binary, "cp", "smollm2", "qwen3guard"], check=True, **options)
            yield url
        finally:
            process.terminate()


@pytest.fixture
def state(_warm_cache, tmp_path_factory, monkeypatch):
    """A new folder for the user's settings and state, with the cache already warm."""
    folder = tmp_path_factory.mktemp("user")
    shutil.copytree(Path(os.environ["AGENT_SEC_DATA_DIR"], "cache"), folder / "cache")
    monkeypatch.setenv("AGENT_SEC_DATA_DIR", str(folder))
    return folder


@pytest.fixture(scope="session")
def write():
    """`write(path, text)` makes the file and its folders, without the text's indentation, and returns the path."""

    def write(path, text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def cli(state, tmp_path):
    """`cli(*arguments, stdin="")` runs `agent-sec-cli` in a process of its own, in `tmp_path`."""

    def run(*arguments, stdin="", cwd=tmp_path):
        command = [sys.executable, "-c", "from agentsec_cli.main import main; main(prog_name='agent-sec-cli')"]
        done = subprocess.run([*command, *arguments], input=stdin, cwd=cwd, capture_output=True, encoding="utf-8")
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


def pytest_sessionfinish(session):
    """With REQUIRE_PROGRAMS set, as in CI, a skip of any kind fails the run."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("REQUIRE_PROGRAMS") and reporter.stats.get("skipped"):
        reporter.write_line("\nREQUIRE_PROGRAMS is set, so no test may be skipped", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
