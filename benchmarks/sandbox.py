"""What the sandbox adds to bubblewrap's own cost: `python benchmarks/sandbox.py`."""

import argparse
import os
import statistics
import subprocess
import sys
import time

from harness import scratch, table

BARE = ["bwrap", "--unshare-all", "--die-with-parent", "--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev"]
CLI = [sys.executable, "-c", "from agentsec_cli.start import run; run()"]


def repository(folder, folders):
    subprocess.run(["git", "init", "-q", folder], check=True)
    (folder / ".env").touch()
    for number in range(folders):
        inner = folder / f"part{number // 20}" / f"module{number}"
        inner.mkdir(parents=True)
        for name in "abcde":
            (inner / f"{name}.py").touch()
    return folder


def measure(project, seconds):
    from agentsec_core import Sandbox, SandboxPolicy

    small, large = repository(project / "small", 100), repository(project / "large", 2000)
    with Sandbox() as box:
        hosts = SandboxPolicy(hosts="example.com")
        ways = {
            "Bare bubblewrap": lambda: subprocess.run([*BARE, "--bind", small, small, "true"], capture_output=True),
            "`Sandbox.run`, 100 folders": lambda: box.run(["true"], cwd=small),
            "`Sandbox.run`, 2,000 folders": lambda: box.run(["true"], cwd=large),
            "`Sandbox.run`, named hosts": lambda: box.run(["true"], cwd=small, policy=hosts),
            "`agent-sec-cli sandbox run`": lambda: subprocess.run([*CLI, "sandbox", "run", "true"], cwd=small),
        }
        times = {name: [] for name in ways}
        working = dict.fromkeys(ways, 0.0)
        for way in ways.values():
            if way().returncode:
                sys.exit("a command failed")
        end = time.monotonic() + seconds
        while time.monotonic() < end:  # In turns, so that all meet the same load.
            for name, way in ways.items():
                for _ in range(1 if "cli" in name else 10):
                    start, used = time.perf_counter(), time.process_time()
                    way()
                    times[name].append((time.perf_counter() - start) * 1000)
                    working[name] += (time.process_time() - used) * 1000
    medians = {name: statistics.median(it) for name, it in times.items()}
    bare = medians["Bare bubblewrap"]
    rows = [
        [name, len(times[name]), f"{it:.1f}", f"{it - bare:.1f}", f"{working[name] / len(times[name]):.1f}"]
        for name, it in medians.items()
    ]
    table("Running `true`", ["Way", "Runs", "Median, ms", "Over bare, ms", "Caller's CPU, ms"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=15)
    seconds = parser.parse_args().seconds
    with scratch() as place:
        os.environ.pop("AGENT_SEC_DATA_DIR", None)
        os.environ.update(place["env"], PATH=f"{os.path.dirname(sys.executable)}:/usr/local/bin:/usr/bin:/bin")
        measure(place["cwd"], seconds)
