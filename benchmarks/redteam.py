"""The range's speed with the scripted model, and whether a repeat and the other engine give the same traces.

python benchmarks/redteam.py
"""

import argparse
import tempfile
import time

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
    rows = [
        [engine, len(runs), round(len(runs) / wall), round(len(runs) / cpu), runs == results[0][1]]
        for engine, runs, wall, cpu in results
    ]
    table("Range", ["Engine", "Runs", "A second", "A CPU second", "Same traces as the first"], rows)


if __name__ == "__main__":
    main()
