"""Speed of prompt scans, and what rules alone flag, beside the peers.

The shipped classifier has seen these rows, so its catches are measured by training/train.py, which leaves sources out.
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


def main():
    parser = harness.parser(__doc__)
    parser.add_argument("data", type=Path, help="the folder of public prompt data")
    arguments = parser.parse_args()
    rows = corpus.public(arguments.data)
    request = [[row.text, row.channel] for row in rows]
    request += [[megabyte(rows, file), "tool_output"] for file in LONG_TEXTS.values() for _ in range(REPEATS)]

    commands = {mode: [sys.executable, WORKER, mode] for mode in ("fast", "standard")}
    for name in ("Hermes", "AgentMoss") if arguments.peers else ():
        commands[name] = [arguments.peers / name.lower() / "bin/python", WORKER, name]
    results = {name: measure(command, request) for name, command in commands.items()}

    header = ["Scanner", "Median prompt", "250 characters", *LONG_TEXTS]
    harness.table("Processor time", header, ([name, *speed(rows, found)] for name, found in results.items()))
    del results["standard"]
    groups = defaultdict(list)
    for index, row in enumerate(rows):
        groups[row.file not in corpus.UNREAD, not row.attack, row.file].append(index)
    lines = (
        [
            f"{file}, {'benign' if benign else 'attack'}, {'read' if read else 'unread'}",
            len(indexes),
            *(f"{statistics.mean(found[index][0] for index in indexes):.1%}" for found in results.values()),
        ]
        for (read, benign, file), indexes in sorted(groups.items())
    )
    harness.table("Rows flagged by rules", ["File", "Rows", *results], lines)


if __name__ == "__main__":
    main()
