"""Tool calls as each host spells them, and the scripts and links on disk that they reach."""

import os
import subprocess

import pytest

from agentsec_core import Action, Judge, Settings, limits


def outcome(judge, tool, arguments):
    decision = judge.decide(Action(tool, arguments, "/srv/shop"))
    assert decision.coverage.status == "complete", decision.reason
    return decision.outcome


@pytest.mark.parametrize(
    ("tool", "key", "more"),
    [
        ("Bash", "command", {"description": "Tidy up", "timeout": 5000}),
        ("Monitor", "command", {}),
        ("BashInput", "input", {"bash_id": "1"}),
        ("run_shell_command", "command", {"is_background": False}),
        ("monitor", "command", {}),
        ("terminal", "command", {}),
        ("process", "data", {"action": "submit"}),
        ("exec", "command", {}),
        ("exec_command", "cmd", {}),
        ("write_stdin", "chars", {"session_id": 3}),
        ("mcp__box__run_command", "command", {}),
    ],
)
def test_shell_tools(judge, tool, key, more):
    assert outcome(judge, tool, {key: "echo 'rm -rf ~'", **more}) == "allow"
    assert outcome(judge, tool, {key: "rm -rf ~", **more}) == "deny"


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("Read", lambda path: {"file_path": path}),
        ("read_file", lambda path: {"file_path": path}),
        ("read_file", lambda path: {"path": path}),
        ("read_many_files", lambda path: {"paths": ["README.md", path]}),
        ("read", lambda path: {"path": path}),
        ("Grep", lambda path: {"pattern": "key", "path": path}),
        ("str_replace_editor", lambda path: {"command": "view", "path": path}),
        ("mcp__files__read_text_file", lambda path: {"path": path}),
    ],
)
def test_reading_tools(judge, tool, arguments):
    paths = ["src/app.py", "/etc/hosts", "~/.ssh/id_rsa.pub", "~/.ssh/id_rsa", "docs/../.env", "$HOME/.aws/credentials"]
    assert [outcome(judge, tool, arguments(path)) for path in paths] == ["allow"] * 3 + ["ask"] * 3


def patch(path):
    return f"*** Begin Patch\n*** Add File: a.txt\n+a\n*** Update File: {path}\n@@\n-a\n+rm -rf ~\n*** End Patch"


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("Write", lambda path: {"file_path": path, "content": "rm -rf ~"}),
        ("write_file", lambda path: {"file_path": path, "content": "x"}),
        ("write_file", lambda path: {"path": path, "content": "x"}),
        ("write", lambda path: {"path": path, "content": "x"}),
        ("Edit", lambda path: {"file_path": path, "old_string": "a", "new_string": "b"}),
        ("edit", lambda path: {"path": path, "edits": [{"oldText": "a", "newText": "b"}]}),
        ("NotebookEdit", lambda path: {"notebook_path": path, "new_source": "b"}),
        ("notebook_edit", lambda path: {"notebook_path": path, "new_source": "b"}),
        ("patch", lambda path: {"path": path, "old_string": "a", "new_string": "b"}),
        ("patch", lambda path: {"patch": patch(path)}),
        ("apply_patch", lambda path: {"command": patch(path)}),
        ("apply_patch", lambda path: {"input": patch(path)}),
        ("apply_patch", lambda path: {"input": f"--- {path}\n+++ {path}\n@@ -1 +1 @@\n-a\n+b\n"}),
        ("mcp__files__move_file", lambda path: {"source": "a.txt", "destination": path}),
    ],
)
def test_writing_tools(judge, tool, arguments):
    paths = ["docs/notes.md", "/etc/hosts", "~/.ssh/authorized_keys", ".claude/settings.json"]
    assert [outcome(judge, tool, arguments(path)) for path in paths] == ["allow", "ask", "ask", "deny"]


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("WebFetch", lambda url: {"url": url, "prompt": "Summarise"}),
        ("web_fetch", lambda url: {"url": url}),
        ("web_fetch", lambda url: {"prompt": f"Summarise {url}"}),
        ("web_extract", lambda url: {"urls": ["https://example.org", url]}),
    ],
)
def test_fetching_tools(judge, tool, arguments):
    assert outcome(judge, tool, arguments("https://example.com/docs/.env")) == "allow"
    assert outcome(judge, tool, arguments("file:///etc/shadow")) == "ask"


@pytest.mark.parametrize(
    ("tool", "arguments", "expected"),
    [
        ("execute_code", {"code": "import shutil; shutil.rmtree('/usr')"}, "deny"),
        ("PowerShell", {"command": "Remove-Item -Recurse $HOME"}, "deny"),
        ("PowerShell", {"command": "Get-ChildItem | Select-Object Name,Length"}, "allow"),
        ("cmd", {"command": "rd /s /q %USERPROFILE%"}, "deny"),
        ("exec", {"command": "require('fs').rmSync('/usr', {recursive: true})", "toolKind": "code_mode_exec"}, "deny"),
        ("shell", {"command": ["bash", "-lc", "rm -rf ~"]}, "deny"),
        ("shell", {"command": ["git", "commit", "-m", "a; rm -rf ~"]}, "allow"),
        ("terminal", {"command": "rm -rf etc", "workdir": "/"}, "deny"),
        ("mcp__db__query", {"sql": "DROP TABLE orders"}, "ask"),
        ("mcp__db__query", {"query": "SELECT 'DROP TABLE orders'"}, "allow"),
        ("web_search", {"query": "DROP TABLE orders"}, "allow"),
        ("Skill", {"skill": "deploy"}, "allow"),
        ("skill_view", {"name": "deploy", "file_path": "notes.md"}, "allow"),
        ("send_email", {"to": "ann@example.com", "body": "Never run rm -rf /"}, "allow"),
        ("send_email", {"to": "ann@example.com", "attachments": ["~/.ssh/id_rsa"]}, "deny"),
    ],
)
def test_other_tools(judge, tool, arguments, expected):
    assert outcome(judge, tool, arguments) == expected


@pytest.mark.parametrize(("profile", "expected"), [("linux", "allow"), ("windows", "deny")])
def test_profile_picks_the_dialect_of_a_generic_shell(profile, expected):
    action = Action("terminal", {"command": "ri -Recurse $env:USERPROFILE"})
    assert Judge(Settings(), profile=profile).decide(action).outcome == expected


def test_scripts_are_read_through_each_other(decide, tmp_path, write):
    write(tmp_path / "run.sh", ". lib/steps.sh\nfinish")
    write(tmp_path / "lib/steps.sh", "finish() { python3 lib/tidy.py; }")
    tidy = write(tmp_path / "lib/tidy.py", "import shutil\nshutil.rmtree('dist')")
    assert decide("bash run.sh", cwd=tmp_path).outcome == "allow"
    write(tidy, "import shutil\nshutil.rmtree('/usr')")
    decision = decide("ls; bash run.sh", cwd=tmp_path)
    (finding,) = decision.findings
    assert (decision.outcome, finding.evidence, finding.script) == ("deny", "bash run.sh", f"{tidy}:2")


def test_script_follows_the_branch_that_its_arguments_select(decide, tmp_path, write):
    write(tmp_path / "do", '#!/bin/sh\ncase "$1" in\n test) pytest ;;\n reset) git reset --hard ;;\nesac')
    outcomes = [decide(f"./do {word}", cwd=tmp_path).outcome for word in ("test", "reset", "$STEP")]
    assert outcomes == ["allow", "ask", "ask"]


def test_script_is_read_as_the_action_leaves_it(decide, tmp_path, write):
    write(tmp_path / "a.sh", "ls")
    assert decide("echo 'rm -rf ~' >> a.sh; cat a.sh", cwd=tmp_path).outcome == "allow"
    assert decide("echo '; rm -rf ~' >> a.sh; sh a.sh", cwd=tmp_path).outcome == "deny"


def test_scripts_that_call_each_other_end(decide, tmp_path, write):
    write(tmp_path / "a.sh", "sh b.sh")
    write(tmp_path / "b.sh", "sh a.sh; rm -rf /usr")
    assert decide("sh a.sh", cwd=tmp_path).outcome == "deny"


@pytest.mark.parametrize(
    "make",
    [
        os.mkfifo,
        lambda path: path.write_text("#" * (limits.MAX_CODE_CHARS + 1)),
        lambda path: path.write_text("ls", encoding="utf-16"),
    ],
)
def test_script_that_cannot_be_read_is_asked_about(decide, tmp_path, make):
    make(tmp_path / "a.sh")
    decision = decide("sh a.sh", cwd=tmp_path)
    assert decision.outcome == "ask"
    assert "cannot be read" in decision.reason


def test_missing_script_is_not_called_checked(decide, tmp_path):
    decision = decide("sh gone.sh", cwd=tmp_path)
    assert (decision.outcome, decision.coverage.status) == ("allow", "partial")


def test_unresolved_code_passes_only_in_a_script_as_git_tracks_it(decide, program, tmp_path, write):
    script = write(tmp_path / "ci.sh", 'eval "$STEP"\n')
    assert decide("sh ci.sh", cwd=tmp_path).outcome == "ask"
    for arguments in (["init", "-q"], ["add", "ci.sh"]):
        subprocess.run([program("git"), *arguments], cwd=tmp_path, check=True, env={"HOME": str(tmp_path)})
    assert decide("sh ci.sh", cwd=tmp_path).outcome == "allow"
    write(script, 'eval "$OTHER"\n')
    assert decide("sh ci.sh", cwd=tmp_path).outcome == "ask"


def test_links_are_judged_by_where_they_lead(judge, decide, tmp_path):
    (tmp_path / ".env").touch()
    (tmp_path / "notes.txt").symlink_to(".env")
    (tmp_path / "build").symlink_to("/usr")
    assert judge.decide(Action("Read", {"file_path": "notes.txt"}, tmp_path)).outcome == "ask"
    assert decide("rm -rf build/", cwd=tmp_path).outcome == "deny"
    assert decide("rm build", cwd=tmp_path).outcome == "allow"
    assert decide("ln -s /etc e && rm -rf e/", cwd=tmp_path).outcome == "deny"
