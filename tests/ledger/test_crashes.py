"""Writers that die, and writers that race. Run as a program, this file is the process that is killed."""

import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from agentsec_core import Ledger, Scanner, Settings

CHANGES = {"os.mkdir", "os.rename", "os.remove", "os.rmdir", "os.symlink", "os.link", "os.chmod", "os.setxattr"}
OPERATIONS = {
    "first scan": lambda ledger, skill: ledger.scan(skill),
    "update": lambda ledger, skill: ledger.scan(skill),
    "recovery": lambda ledger, skill: ledger.scan(skill),
    "block": lambda ledger, skill: ledger.decide(skill, "block"),
    "rollback": lambda ledger, skill: ledger.decide(skill, "rollback", version="v000001"),
    "rotation": lambda ledger, skill: ledger.rotate_keys(),
}
TEXT = "---\nname: tables\ndescription: Counts the lines of a table.\n---\n{}\n"


def prepare(ledger, skill, operation):
    skill.mkdir(parents=True)
    (skill / "SKILL.md").write_text(TEXT.format("One."))
    if operation != "first scan":
        ledger.scan(skill)
    if operation in ("update", "rollback"):
        (skill / "SKILL.md").write_text(TEXT.format("Two."))
        (skill / "notes.md").write_text("Only here.")
    if operation == "recovery":
        shutil.rmtree(skill / ".skill-meta")


def die_before(step):
    """Send this process SIGKILL just before its `step`th change to a file or commit to the database."""
    steps = itertools.count()

    def count():
        if next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    def on_event(event, arguments):
        if event in CHANGES or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)):
            count()

    sys.addaudithook(on_event)
    sys.setprofile(lambda _, event, function: event == "c_call" and function.__name__ == "commit" and count())


def kill_at_each_step(root, operation):
    scanner = Scanner(Settings())
    with Ledger(Settings(), scanner=scanner, folder=root.parent / "warm/data") as ledger:
        prepare(ledger, root.parent / "warm/tables", "update")  # So that no child has to import anything.
    for step in itertools.count():
        folder = root / f"{step:03}"
        with Ledger(Settings(), scanner=scanner, folder=folder / "data") as ledger:
            prepare(ledger, folder / "tables", operation)
        if not (child := os.fork()):
            die_before(step)
            OPERATIONS[operation](ledger, folder / "tables")
            os._exit(0)
        if (code := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])) != -signal.SIGKILL:
            sys.exit(code)


def race(root, name):
    with Ledger(Settings(), folder=root / "data") as ledger:
        print("ready", flush=True)
        sys.stdin.readline()
        for turn in range(12):
            (draft := root / name).write_text(f"{name} {turn}")
            draft.replace(root / "skills/tables/notes.md")
            scan = ledger.scan(root / "skills/tables").as_json()
            assert "auditEvents" not in scan
            if scan["newVersion"]:
                print(scan["versionId"])
            ledger.decide(root / "skills/tables", "allow") if turn % 5 else ledger.rotate_keys()


@pytest.mark.parametrize("operation", OPERATIONS)
def test_a_kill_at_any_step_leaves_a_valid_chain(operation, skill_scanner, home, tmp_path):
    (root := tmp_path / "runs").mkdir()
    subprocess.run([sys.executable, __file__, "kill", root, operation], check=True)
    runs, seen = sorted(root.iterdir()), set()
    assert len(runs) > 4
    for run in runs:
        skill = run / "tables"
        with Ledger(Settings(), scanner=skill_scanner, folder=run / "data") as ledger:
            check = ledger.check(skill)
            seen.add((check.status, check.version, check.decision, ledger.keys()["keyringSize"]))
            if operation != "recovery" or check.version:
                assert check.status != "tampered", (run, check.reason)
                assert ledger.audit(skill, verify_snapshots=True)["errors"] == [], run
            for copy in (*ledger.exposure_dir.glob("tables"), *activated(skill)):
                files = {path.name: path.read_text() for path in copy.iterdir()}
                assert files in (
                    {"SKILL.md": TEXT.format("One.")},
                    {"SKILL.md": TEXT.format("Two."), "notes.md": "Only here."},
                )
            if operation == "rollback":
                assert [path.read_text() for path in skill.rglob("notes.md")] == ["Only here."]
                assert TEXT.format("Two.") in [path.read_text() for path in skill.rglob("SKILL.md")]
            OPERATIONS[operation](ledger, skill)
            assert ledger.scan(skill).status == "pass"
            assert ledger.audit(skill, verify_snapshots=True)["errors"] == [], run
            assert json.loads((skill / ".skill-meta/latest.json").read_text()) == ledger.check(skill).manifest.data
            assert (ledger.exposure_dir / "tables").exists() == (operation != "block")
    assert len(seen) > 1, "the kills must fall both before and after the commit"


def activated(skill):
    for file in skill.glob(".skill-meta/activation.json"):
        if target := json.loads(file.read_text())["target"]:
            yield skill / target


def test_two_processes_write_while_a_third_reads(ledger, skill, tmp_path):
    ledger.scan(skill)
    command, pipes = [sys.executable, __file__, "race", tmp_path], {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*command, "a"], **pipes) as one, subprocess.Popen([*command, "b"], **pipes) as two:
        assert one.stdout.readline() == two.stdout.readline() == b"ready\n"
        one.stdin.close()
        two.stdin.close()
        while one.poll() is None or two.poll() is None:
            assert (check := ledger.check(skill)).status != "tampered", check.reason
            assert (ledger.exposure_dir / "tables").is_symlink()
            time.sleep(0.002)
        made = sorted((one.stdout.read() + two.stdout.read()).decode().split())
    assert (one.returncode, two.returncode) == (0, 0)
    assert made == [f"v{number:06}" for number in range(2, len(made) + 2)]
    audit = ledger.audit(skill, verify_snapshots=True)
    assert (audit["errors"], audit["versions_checked"]) == ([], len(made) + 1)
    assert ledger.check(skill).status == "pass"


def test_threads_that_meet_a_new_skill_make_one_key_and_one_version(ledger, skill):
    together = threading.Barrier(6)

    def scan(_):
        together.wait()
        return ledger.scan(skill)

    with ThreadPoolExecutor(6) as pool:
        scans = list(pool.map(scan, range(6)))
    assert sum(it.new_version for it in scans) == sum(bool(it.new_key) for it in scans) == 1
    assert ledger.audit(skill, verify_snapshots=True)["errors"] == []


if __name__ == "__main__":
    {"kill": kill_at_each_step, "race": race}[sys.argv[1]](Path(sys.argv[2]), sys.argv[3])
