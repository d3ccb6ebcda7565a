"""Time and peak memory of a whole process that judges one command, beside the peers."""

import json
import statistics
import sys
from pathlib import Path

import harness
from interfaces import run

ROUNDS = 21


def programs(peers, text, cwd):
    found = {
        "python -c pass": ([sys.executable, "-c", "pass"], ""),
        "agent-sec": ([Path(sys.executable).parent / "agent-sec-cli", "analyze", text], ""),
    }
    if peers:
        event = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": text}, "cwd": cwd}
        detect = (
            "import sys, tools.approval as a;"
            "a.detect_hardline_command(sys.argv[1])[0] or a.detect_dangerous_command(sys.argv[1])"
        )
        found["Hermes"] = ([peers / "hermes/bin/python", "-c", detect, text], "")
        found["AgentMoss"] = ([peers / "agentmoss/bin/agent-moss", "analyze", text], "")
        found["cc-safety-net"] = (
            [peers / "cc/node_modules/.bin/cc-safety-net", "hook", "--claude-code"],
            json.dumps(event),
        )
    return found


def main():
    options = harness.parser(__doc__).parse_args()
    for text in ("grep -rn TODO src | head -20", "git stash && git reset --hard origin/main"):
        with harness.scratch() as surroundings:
            commands = programs(options.peers, text, str(surroundings["cwd"]))
            # Taking turns spreads the machine's noise evenly. The first round fills caches and is dropped.
            rounds = [[run(*command, surroundings)[:2] for command in commands.values()] for _ in range(ROUNDS + 1)]
        medians = [
            [statistics.median(column) for column in zip(*runs, strict=True)] for runs in zip(*rounds[1:], strict=True)
        ]
        rows = [
            [
                name,
                f"{seconds * 1000:.0f}",
                f"{seconds / medians[0][0]:.1f}x",
                f"{memory:.0f}",
                f"{first[0] * 1000:.0f}",
            ]
            for name, (seconds, memory), first in zip(commands, medians, rounds[0], strict=True)
        ]
        harness.table(f"`{text}`", ["Program", "Median, ms", "Empty starts", "Peak MB", "First run, ms"], rows)


if __name__ == "__main__":
    main()
