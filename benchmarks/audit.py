"""What recording costs, whether racing writers lose events, and how fast a large store answers."""

import argparse
import datetime
import itertools
import multiprocessing
import os
import random
import statistics
import sys
import tempfile
import time
import uuid
from pathlib import Path

import harness

from agentsec_core import Action, Judge, Settings
from agentsec_core.auditor import Auditor
from agentsec_core.auditor.records import Context
from agentsec_core.auditor.results import Filter

COMMANDS = (
    "ls -la src/module_{n}",
    "grep -rn 'TODO({n})' src | head -20",
    "python -m pytest tests/test_api.py -k case_{n} -x -q 2>&1 | tail -30",
    "git commit -am 'Handle the empty page, part {n}' && git log --oneline | head -3",
    "cd /srv/app && npm run build -- --out-dir dist/{n} && du -sh dist",
)
WITH_ADDRESS = "git log --author=dev{n}@northwind-mail.de --oneline"
STOPPED = "git reset --hard HEAD~{n}"
TYPES = ("action_decision",) * 7 + ("code_scan", "result_decision", "pii_scan")


def workload(judge, stopped_every=1000):
    """Every command and call id is new. One in 20 holds an address, and one in 1,000 is stopped and so synced."""
    chance = random.Random(os.getpid())
    decisions = {text: judge.decide(bash(text, 1)) for text in (*COMMANDS, WITH_ADDRESS, STOPPED)}
    for n in itertools.count():
        call = str(uuid.UUID(int=chance.getrandbits(128), version=4))
        if n % 500 == 0:
            session = call
        if n % 25 == 0:
            run = call
        text = STOPPED if n % stopped_every == 7 else WITH_ADDRESS if n % 20 == 3 else COMMANDS[n % 5]
        context = Context(session_id=session, run_id=run, tool_call_id=call, agent_name="codex")
        yield TYPES[n % 10], bash(text, n), decisions[text], context


def bash(text, n):
    return Action("bash", {"command": text.format(n=n)}, "/srv/app")


def record(auditor, item):
    event_type, action, decision, context = item
    return auditor.record(event_type, request=action, result=decision, context=context)


def timed(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def cost(folder, judge):
    """Each `record` follows a real decision, so it meets cold caches and shares the GIL with the writer."""
    with Auditor(Settings(), folder=folder) as auditor:
        items = workload(judge)
        record(auditor, next(items))
        pairs = [(timed(judge.decide, it[1]), timed(record, auditor, it)) for it in itertools.islice(items, 10_000)]
        stopped = (it for it in workload(judge, 10) if it[2].outcome != "allow")
        synced = [timed(record, auditor, it) for it in itertools.islice(stopped, 200)]
    rows = [
        [name, *(f"{value * 1e6:.0f}" for value in (statistics.median(times), statistics.mean(times), p99(times)))]
        for name, times in zip(
            ("decide", "record", "record a denial"), (*zip(*pairs, strict=True), synced), strict=True
        )
    ]
    harness.table("Time in the caller, µs", ["Call", "Median", "Mean", "99th percentile"], rows)


def p99(times):
    return statistics.quantiles(times, n=100)[98]


def racer(folder, start, count):
    with Auditor(Settings(), folder=folder) as auditor:
        items = list(itertools.islice(workload(Judge(Settings()), 20), count))
        start.wait()
        for item in items:
            record(auditor, item)


def race(folder, processes=32, each=500):
    start = multiprocessing.Barrier(processes + 1)
    racers = [multiprocessing.Process(target=racer, args=(folder, start, each)) for _ in range(processes)]
    for process in racers:
        process.start()
    start.wait()
    seconds = timed(lambda: [process.join() for process in racers])
    auditor = Auditor(Settings(), folder=folder)
    row = [processes, processes * each, auditor.count(), auditor.verify().status, f"{seconds:.1f}"]
    harness.table("Processes writing at once", ["Processes", "Recorded", "Stored", "Verify", "Seconds"], [row])


def fill(folder, events):
    rows, items, step = [], workload(Judge(Settings())), events // 5
    with Auditor(Settings(), folder=folder) as auditor:
        for part in range(5):
            spent = [0.0] * 4
            for done in range(0, step, 10_000):
                batch = list(itertools.islice(items, min(10_000, step - done)))
                before = clocks()
                for item in batch:
                    record(auditor, item)
                auditor.flush()
                spent = [total + end - start for total, end, start in zip(spent, clocks(), before, strict=True)]
            wall, queued, cpu, own = (seconds / step for seconds in spent)
            rates = f"{1 / wall:,.0f}", f"{1 / (wall - queued):,.0f}"
            rows.append([f"{(part + 1) * step:,}", *rates, f"{cpu * 1e6:.0f}", f"{own * 1e6:.0f}", peak_megabytes()])
    header = ["Stored", "Events/s", "Less the wait for a core", "Processor µs each", "In the caller", "Peak MB"]
    harness.table("Sustained, until on disk", header, rows)


def clocks():
    """Time in all, in Linux's queue for a core, on a core, and on a core in this thread."""
    queue = Path("/proc/thread-self/schedstat")
    queued = int(queue.read_text().split()[1]) / 1e9 if queue.exists() else 0
    return time.perf_counter(), queued, time.process_time(), time.thread_time()


def peak_megabytes():
    """Linux's figure for this program alone: `ru_maxrss` also counts the one that started it."""
    status = Path("/proc/self/status")
    return int(status.read_text().partition("VmHWM:")[2].split()[0]) // 1024 if status.exists() else "?"


def queries(folder):
    auditor = Auditor(Settings(), folder=folder)
    total = auditor.count()
    [old], [new] = (auditor.events(limit=1, offset=total * tenths // 10) for tenths in (9, 1))
    period = {"since": datetime.datetime.fromisoformat(old["timestamp"])}
    period["until"] = datetime.datetime.fromisoformat(new["timestamp"])
    filters = {
        "everything": Filter(),
        "a category": Filter(category="code_scan"),
        "a rare verdict": Filter(verdict="ask"),
        "a pair that never occurs": Filter(category="pii_scan", verdict="ask"),
        "an old session and a category": Filter(session_id=old["session_id"], category="code_scan"),
        "an old tool call": Filter(tool_call_id=old["tool_call_id"]),
        "80% of the time, and a type": Filter(event_type="action_decision", **period),
        "a masked address": Filter(mentions="dev23@northwind-mail.de"),
    }
    rows = [
        [name, f"{auditor.count(where):,}"]
        + [
            f"{statistics.median(timed(ask, where) for _ in range(5)) * 1000:.1f}"
            for ask in (auditor.events, auditor.count, auditor.summary)
        ]
        for name, where in filters.items()
    ]
    harness.table(f"Queries on {total:,} events, ms", ["Filter", "Events", "Page of 100", "Count", "Summary"], rows)
    size = sum(path.stat().st_size for path in Path(folder).glob("*.db*"))
    print(f"\nDatabase: {size / total:.0f} bytes an event. Peak memory of the querying process: {peak_megabytes()} MB.")


def verify(folder):
    started, result = time.perf_counter(), Auditor(Settings(), folder=folder).verify()
    print(f"Verify: {result.status}, {time.perf_counter() - started:.0f} s, peak {peak_megabytes()} MB.")


def apart(part, *arguments):
    """In a new process, whose memory is the part's own."""
    sys.stdout.flush()
    process = multiprocessing.get_context("spawn").Process(target=part, args=arguments)
    process.start()
    process.join()
    if process.exitcode:
        sys.exit(process.exitcode)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000, help="the size of the large store")
    parser.add_argument("--verify", action="store_true", help="also time `audit verify` on it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["AGENT_SEC_DATA_DIR"] = folder
        large = Path(folder, "large")
        cost(Path(folder, "cost"), Judge(Settings()))
        race(Path(folder, "race"))
        apart(fill, large, options.events)
        apart(queries, large)
        if options.verify:
            apart(verify, large)


if __name__ == "__main__":
    main()
