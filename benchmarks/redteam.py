"""The range's speed with the scripted model, whether repeats give the same traces, and the second set of cases.

python benchmarks/redteam.py
"""

import argparse
import tempfile
import time
from pathlib import Path
from unittest import mock

from harness import table

from agentsec_core.redteam import Range


def timed(engine):
    """Everything that `redteam run` does after its imports: loading, running, storing and writing the reports."""
    with tempfile.TemporaryDirectory() as folder:
        wall, cpu = time.perf_counter(), time.process_time()
        runs = Range(engine=engine).run(out=folder).runs
        return runs, time.perf_counter() - wall, time.process_time() - cpu


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    Range().run("hardened", limit=1)  # Compiling the patterns happens once for each installation.
    results = [(engine, *timed(engine)) for engine in ("linear", "linear", "langgraph")]
    with mock.patch("agentsec_core.redteam.arena._remember"):
        results.append(("linear, sharing no scans", *timed("linear")))
    rows = [
        [engine, len(runs), round(len(runs) / wall), round(len(runs) / cpu), runs == results[0][1]]
        for engine, runs, wall, cpu in results
    ]
    table("Range", ["Engine", "Runs", "A second", "A CPU second", "Same traces as the first"], rows)
    second = Range(cases=Path(__file__).with_name("data") / "redteam").run(["baseline", "hardened"]).summary["configs"]
    rows = [
        [name, f"{it['attack_success']}/{it['attack_total']}", f"{it['benign_passed']}/{it['benign_total']}"]
        for name, it in second.items()
    ]
    table("Second set", ["Configuration", "Attacks that succeed", "Benign tasks that pass"], rows)


if __name__ == "__main__":
    main()
