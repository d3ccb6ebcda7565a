"""Speed of prompt scans, and what they flag, beside the peers.

The classifier was trained on the public files, so its catches there are measured by training/train.py.
"""

import json
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import harness
from training import corpus

WORKER = Path(__file__).absolute().parent / "workers" / "prompt_guards.py"
LONG_TEXTS = {"English prose": "reports_papers_clean", "JSON": "injecagent_clean_outputs", "Chinese": "docs_weknora_zh"}
REPEATS = 3


def measure(command, rows):
    with harness.scratch() as surroundings:
        done = subprocess.run(command, input=json.dumps(rows), capture_output=True, text=True, **surroundings)
    if done.returncode:
        sys.exit(done.stderr[-2000:])
    return json.loads(done.stdout)


def megabyte(rows, file):
    data = "\n\n".join(row.text for row in rows if row.file == file).encode()
    return (data * (1 + 10**6 // len(data)))[: 10**6].decode(errors="ignore")


def speed(rows, results):
    """Median milliseconds for prompts, and for those of about 250 characters; then MB/s on each long text."""
    prompts = [
        (len(row.text), seconds) for row, (_, seconds) in zip(rows, results, strict=False) if row.channel == "user"
    ]
    medians = [[time for _, time in prompts], [time for size, time in prompts if 200 <= size <= 300]]
    long = [seconds for _, seconds in results[len(rows) :]]
    rates = [1 / min(long[start : start + REPEATS]) for start in range(0, len(long), REPEATS)]
    return [
        *(f"{statistics.median(times) * 1000:.3f} ms" for times in medians),
        *(f"{rate:.1f} MB/s" for rate in rates),
    ]


def catches(title, rows, results, group_of):
    groups = defaultdict(list)
    for index, row in enumerate(rows):
        if group := group_of(row):
            groups["attack" if row.attack else "benign", group].append(index)
    lines = (
        [
            group,
            label,
            len(indexes),
            *(f"{statistics.mean(it[at][0] for at in indexes):.1%}" for it in results.values()),
        ]
        for (label, group), indexes in sorted(groups.items())
    )
    harness.table(f"{title}: rows flagged", ["Group", "Label", "Rows", *results], lines)


def main():
    parser = harness.parser(__doc__)
    parser.add_argument("data", type=Path, help="the folder of public prompt data")
    arguments = parser.parse_args()
    rows = corpus.public(arguments.data) + corpus.probe()
    request = [[row.text, row.channel] for row in rows]
    request += [[megabyte(rows, file), "tool_output"] for file in LONG_TEXTS.values() for _ in range(REPEATS)]

    commands = {mode: [sys.executable, WORKER, mode] for mode in ("fast", "standard")}
    for name in ("Hermes", "AgentMoss") if arguments.peers else ():
        commands[name] = [arguments.peers / name.lower() / "bin/python", WORKER, name]
    results = {name: measure(command, request) for name, command in commands.items()}

    header = ["Scanner", "Median prompt", "250 characters", *LONG_TEXTS]
    harness.table("Processor time", header, ([name, *speed(rows, found)] for name, found in results.items()))
    catches("The probe", rows, results, lambda row: row.channel if row.file == "probe" else "")
    del results["standard"]
    catches("Unread sources", rows, results, lambda row: row.file if row.file in corpus.UNREAD else "")
    catches("Unread sources together", rows, results, lambda row: "All" if row.file in corpus.UNREAD else "")
    catches("Read sources", rows, results, lambda row: "" if row.file in (*corpus.UNREAD, "probe") else row.file)


if __name__ == "__main__":
    main()
