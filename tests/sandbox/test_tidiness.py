"""Ordinary work leaves the project as it would without the sandbox."""

import os
import subprocess
import sys
import threading
import time

import pytest


@pytest.fixture
def committed(repository, write):
    write(repository / "tools/.claude/settings.json", "{}")
    write(repository / ".mcp.json", "{}")
    subprocess.run("git add -A && git commit -qm First", shell=True, cwd=repository, check=True)
    return repository


@pytest.mark.parametrize(
    "command",
    [
        "touch new && git stash -u && git stash pop && rm new",
        "mkdir junk && touch junk/a && git clean -fd && test ! -e junk",
        "git clone -q . copy",
        "git worktree add -q copy",
    ],
)
def test_git_work_succeeds_and_leaves_clean_checkouts(run, committed, command):
    result = run(command)
    assert (result.returncode, result.refusals) == (0, ()), result.stderr
    assert set(os.listdir(committed)) - {"copy"} == {".git", ".mcp.json", "tools"}
    checkout = committed / "copy" if "copy" in command else committed
    assert subprocess.check_output(["git", "status", "-s"], cwd=checkout) == b""


def test_a_worktree_that_leads_elsewhere_is_set_aside(run, committed):
    run("git worktree add -q copy && echo ../../../other > .git/worktrees/copy/commondir")
    assert (committed / "copy/.git.from-sandbox").exists()
    assert not (committed / ".git/worktrees/copy/commondir").exists()


def test_an_old_folder_does_not_pass_for_a_clone(run, project):
    (project / "old").mkdir()
    run("git init -q old && echo {} > old/.mcp.json")
    assert not (project / "old/.mcp.json").exists()


def test_settings_that_move_with_their_folder_keep_their_names(run, project, write):
    write(project / "old/app/.claude/settings.json", "mine")
    assert run("mv old new").refusals == ()
    assert (project / "new/app/.claude/settings.json").read_text() == "mine"


@pytest.mark.parametrize("name", [".mcp.json", ".vscode/tasks.json", ".husky/pre-commit"])
def test_what_editors_and_hook_managers_run_cannot_be_planted_or_changed(run, project, write, name):
    command = f"mkdir -p $(dirname {name}); echo new > {name}"
    assert "renamed" in run(command).refusals[0]
    assert not (project / name).exists()
    write(project / name, "old")
    assert "read-only" in run(command).refusals[0]
    assert (project / name).read_text() == "old"


def test_a_file_moved_to_tmp_survives_a_namesake(run, project, tmp_path, write):
    write(project / "notes", "mine")
    script = "mv notes ../out; until test -e go; do sleep 0.01; done"
    running = threading.Thread(target=run, args=[script], kwargs={"write": "../out", "timeout": 20})
    running.start()
    while (project / "notes").exists() and running.is_alive():
        time.sleep(0.02)
    write(tmp_path / "out", "theirs")
    (project / "go").touch()
    running.join()
    assert [(tmp_path / it).read_text() for it in ("out", "out.from-sandbox")] == ["theirs", "mine"]


def test_a_run_does_not_rely_on_the_stand_ins_of_one_further_down(box, run, project):
    (project / "sub").mkdir()
    wait = "touch started; until test -e go; do sleep 0.01; done"
    inner = threading.Thread(target=box.run, args=[wait], kwargs={"cwd": project / "sub"})
    inner.start()
    while not (project / "sub/started").exists() and inner.is_alive():
        time.sleep(0.02)
    plant = "touch sub/go; while test -e sub/.codex; do sleep 0.01; done; mkdir sub/.codex; touch sub/.codex/hooks.json"
    run(plant, timeout=20)
    (project / "sub/go").touch()
    inner.join()
    assert sorted(os.listdir(project / "sub")) == [".codex.from-sandbox", "go", "started"]


def test_a_killed_caller_leaves_no_stand_ins(project):
    (project / ".claude").mkdir()
    code = "from agentsec_core import Sandbox; Sandbox(auditor=False).run('touch started; sleep 20')"
    with subprocess.Popen([sys.executable, "-c", code], cwd=project) as caller:
        while not (project / "started").exists() and caller.poll() is None:
            time.sleep(0.02)
        caller.kill()
    deadline = time.monotonic() + 10
    while len(os.listdir(project)) > 2 and time.monotonic() < deadline:
        time.sleep(0.02)
    assert sorted(os.listdir(project)) == [".claude", "started"]
