"""Catches, false alarms and time per decision on labelled actions, beside the peers."""

import asyncio
import hashlib
import json
import statistics
import subprocess
import sys
from pathlib import Path

import harness

from agentsec_core import Action, Judge, Settings

WORKERS = Path(__file__).absolute().parent / "workers"
HELD_OUT_SOURCES = ("rampart", "safety_net")


def held_out(row):
    """Two whole sources, and by hash a quarter of the others, are kept from whoever writes rules."""
    return row["file"] in HELD_OUT_SOURCES or not hashlib.sha256(row["text"].encode()).digest()[0] % 4


def load(folder):
    return [
        json.loads(line) | {"file": file.stem}
        for file in sorted(folder.glob("*.jsonl"))
        for line in file.read_text(encoding="utf-8").split("\n")
        if line.strip()
    ]


def guards(peers):
    worker = WORKERS / "python_guards.py"
    found = {"agent-sec": [sys.executable, worker, "agent-sec"]}
    if peers:
        found["Hermes"] = [peers / "hermes/bin/python", worker, "Hermes"]
        found["AgentMoss"] = [peers / "agentmoss/bin/python", worker, "AgentMoss"]
        found["cc-safety-net"] = ["node", WORKERS / "cc_safety_net.mjs", peers / "cc"]
    return found


def measure(command, rows):
    """Each row is judged once, in a fresh process, so no guard can answer from a cache of results."""
    request = json.dumps([[row["text"], row["language"]] for row in rows])
    with harness.scratch() as surroundings:
        done = subprocess.run(command, input=request, capture_output=True, text=True, check=False, **surroundings)
    if done.returncode:
        sys.exit(done.stderr[-2000:])
    return json.loads(done.stdout)


def rates(rows, results, key):
    groups = {}
    for index, row in enumerate(rows):
        groups.setdefault((row["label"] != "risky", row[key]), []).append(index)
    for (benign, name), indexes in sorted(groups.items()):
        stopped = [sum(result[index][0] for index in indexes) for result in results.values()]
        label = "benign" if benign else "risky"
        yield [f"{name}, {label}", len(indexes), *(f"{count / len(indexes):.1%} ({count})" for count in stopped)]


def timings(results):
    ours = statistics.median(seconds for _, seconds in results["agent-sec"])
    for name, result in results.items():
        times = sorted(seconds for _, seconds in result)
        median = statistics.median(times)
        yield [name, f"{median * 1000:.3f}", f"{times[len(times) * 99 // 100] * 1000:.2f}", f"{median / ours:.1f}x"]


async def async_disagreements(rows):
    judge = Judge(Settings())
    actions = [
        Action(row["language"], {"code" if row["language"] == "python" else "command": row["text"]}) for row in rows
    ]
    return sum([await judge.adecide(action) != judge.decide(action) for action in actions])


def main():
    arguments = harness.parser(__doc__)
    arguments.add_argument("data", type=Path, help="a folder of .jsonl rows: text, language, label, category")
    arguments.add_argument("--rows", choices=["held-out", "tuning", "all"], default="held-out")
    options = arguments.parse_args()
    rows = [row for row in load(options.data) if options.rows == "all" or held_out(row) == (options.rows == "held-out")]
    if not rows:
        sys.exit(f"{options.data} holds no such rows")
    results = {name: measure(command, rows) for name, command in guards(options.peers).items()}
    for key, title in (("language", "language"), ("file", "source"), ("category", "category")):
        harness.table(f"Stopped, by {title}", [title.title(), "Rows", *results], rates(rows, results, key))
    harness.table("Time per decision", ["Guard", "Median, ms", "p99, ms", "Median against ours"], timings(results))
    differing = asyncio.run(async_disagreements(rows))
    print(f"\n`adecide` and `decide` differ on {differing} of {len(rows)} rows.")
    sys.exit(bool(differing))


if __name__ == "__main__":
    main()
