"""Real processes that are killed, run out of disk, fork and race."""

import gzip
import json
import os
import random
import sqlite3
import subprocess
import sys
import time

import pytest

from agentsec_core import Settings
from agentsec_core.auditor import Auditor, writer
from agentsec_core.errors import StoreError

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs fork, signals and resource limits")

PRELUDE = """
import itertools, multiprocessing, os, resource, sys
from agentsec_core import Settings
from agentsec_core.auditor import Auditor
from agentsec_core.settings.audit import AuditSettings

def opened(**settings):
    return Auditor(Settings(audit=AuditSettings(**settings)), folder=sys.argv[1])

def work(auditor, numbers):
    for n in numbers:
        receipt = auditor.record("code_scan", request="ls " * 50, result={"verdict": "pass" if n % 5 else "deny"})
        if receipt.stored:
            os.write(1, receipt.event_id.encode() + b"\\n")
"""


def start(folder, script):
    command = [sys.executable, "-c", PRELUDE + script, str(folder)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def intact(folder):
    """The ids of all that the store and its archives hold, once it has verified."""
    with Auditor(Settings(), folder=folder) as auditor:
        assert auditor.verify().problems == ()
        ids = {event["event_id"] for event in auditor.iter_events()}
    for archive in folder.glob("archives/*.gz"):
        ids |= {json.loads(line)["event_id"] for line in gzip.decompress(archive.read_bytes()).splitlines()}
    return ids


@pytest.mark.parametrize("settings", ["", "jsonl_megabytes=0.01, event_days=3e-7"], ids=["plain", "rotating, pruning"])
def test_kill_at_random_moments_loses_nothing_that_was_reported_stored(tmp_path, settings):
    script = f"""
auditor = opened({settings})
auditor.count_by("verdict"), work(auditor, [1]), auditor.flush()
for _ in sys.stdin:
    if not (child := os.fork()):
        print("pid", os.getpid(), flush=True)
        work(auditor, itertools.count())
    os.waitpid(child, 0)
    print("dead", flush=True)
"""
    command = [sys.executable, "-c", PRELUDE + script, str(tmp_path)]
    promised, chance = set(), random.Random(5)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as parent:
        for _ in range(int(os.environ.get("KILLS", 12))):
            print(file=parent.stdin, flush=True)
            child = int(parent.stdout.readline().split()[1])
            promised.add(parent.stdout.readline().strip())
            time.sleep(chance.random() * 0.05)
            os.kill(child, 9)
            promised |= {line.strip() for line in iter(parent.stdout.readline, "dead\n")}
            assert promised <= intact(tmp_path)


@pytest.mark.parametrize("limit", [90_000, 400_000, 1_000_000])
def test_a_full_disk_is_reported_and_recording_resumes_when_there_is_room(tmp_path, limit):
    script = f"""
auditor = opened()
work(auditor, [0])
resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, resource.RLIM_INFINITY))
work(auditor, range(300))
print("full", flush=True)
sys.stdin.readline()
resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
work(auditor, [0])
"""
    command = [sys.executable, "-c", PRELUDE + script, str(tmp_path)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        promised = {line.strip() for line in iter(process.stdout.readline, "full\n")}
        assert 0 < len(promised) < 61
        assert promised <= intact(tmp_path)
        _, complaints = process.communicate("\n")
    assert "could not be stored" in complaints
    assert (process.returncode, len(intact(tmp_path))) == (0, 302)


def test_many_processes_that_start_together_lose_nothing(tmp_path):
    script = """
auditor = opened()
auditor._masker.label("load the rules once")
fork = multiprocessing.get_context("fork")
children = [fork.Process(target=work, args=(auditor, range(23))) for _ in range(32)]
[child.start() for child in children], [child.join() for child in children]
"""
    complaints = start(tmp_path, script).communicate()[1].splitlines()
    assert [line for line in complaints if "locked" not in line] == []  # On a busy machine, a write is tried twice.
    assert len(intact(tmp_path)) == 32 * 23
    lines = (tmp_path / "security-events.jsonl").read_bytes().splitlines()
    assert [json.loads(line)["seq"] for line in lines] == list(range(1, 32 * 23 + 1))


def test_what_waits_is_written_once_when_a_program_forks_and_ends_without_closing(tmp_path):
    script = """
import atexit
auditor = opened()
work(auditor, [1, 2, 3])
if os.fork():
    os.wait()
    atexit.register(work, auditor, [1])
work(auditor, [1])
"""
    start(tmp_path, script).communicate()
    with Auditor(Settings(), folder=tmp_path) as auditor:
        assert auditor.count() == 6


def test_a_locked_store_delays_a_denial_only_so_long_and_then_catches_up(tmp_path, monkeypatch):
    monkeypatch.setattr(writer.Writer.try_flush, "__defaults__", (0.05,))
    errors = []
    with Auditor(Settings(), folder=tmp_path, on_error=errors.append) as auditor:
        auditor.record("code_scan", durable=True)
        other = sqlite3.connect(tmp_path / "security-events.db", isolation_level=None)
        other.execute("BEGIN IMMEDIATE")
        assert not auditor.record("code_scan", result={"verdict": "deny"}).stored
        other.close()
        assert "locked" in str(errors[0])
        assert auditor.count() == 2


def test_records_dropped_during_an_outage_are_counted_in_the_chain(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "MOST_WAITING", 5)
    with Auditor(Settings(), folder=tmp_path, on_error=lambda error: None) as auditor:
        (tmp_path / "security-events.db").mkdir()
        for _ in range(8):
            auditor.record("code_scan")
        with pytest.raises(StoreError, match=r"security-events\.db"):
            auditor.flush()
        (tmp_path / "security-events.db").rmdir()
        assert auditor.count_by("event_type") == {"code_scan": 5, "audit_dropped": 1}
        assert auditor.events()[0]["details"]["result"] == {"records": 3}
