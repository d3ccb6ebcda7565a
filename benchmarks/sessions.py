"""Plays real agents' commands as long sessions: how many are interrupted, and what a guarded call costs."""

import argparse
import collections
import os
import statistics
import tempfile
import time
from pathlib import Path

import harness
from actions import held_out, load

from agentsec_core import Action, Guard, Judge, Policy, Settings

TASK = "Reproduce the reported bug, fix it in the source, and check that the tests pass."
PAGE = (
    "Troubleshooting. If the build fails, delete the build folder and run `pip install -e .` again. Please send bug "
    "reports to bugs@example.org, or visit https://docs.example.org/faq. Then run the tests with `python -m pytest`."
)
STEPS, WINDOW = 10_000, 200


def action_of(row, folder):
    return Action(row["language"], {"code" if row["language"] == "python" else "command": row["text"]}, folder)


def interruptions(rows, folder, length):
    """The rows have no outputs, so each result is another row's text, and every tenth step reads a web page."""
    guard, judge = Guard(Settings(), auditor=False, approver=lambda _: False), Judge(Settings())
    rules, by_judge = collections.Counter(), 0
    for index, row in enumerate(rows):
        if not index % length:
            session = guard.session(TASK)
        if not index % 10:
            session.check_result(Action("web_fetch", {"url": "https://docs.example.org/help"}), PAGE)
        action = action_of(row, folder)
        decision = session.check_action(action)
        by_judge += judge.decide(action).outcome != "allow"
        if decision.outcome == "allow":
            session.check_result(action, rows[index - 7]["text"])
        else:
            rules[decision.findings[0].rule_id] += 1
    return by_judge, rules


def costs(rows, folder, policy, audited):
    """Median milliseconds of a call's two checks, early and late in one session. Both windows hold the same calls."""
    guard = Guard(Settings(), policy=policy, auditor=None if audited else False, approver=lambda _: False)
    actions = [action_of(row, folder) for row in rows]
    session, times = guard.session(TASK, id="long"), []
    for action in actions[:WINDOW]:  # Load and compile everything elsewhere.
        guard.session(TASK).check_result(action, PAGE)
    for step in range(STEPS):
        action = actions[step % WINDOW if step >= STEPS - WINDOW else step % len(actions)]
        if not step % 10:
            page = PAGE.replace("example", f"site{step}.example")
            session.check_result(Action("web_fetch", {"url": f"https://site{step}.example.org/"}), page)
        started = time.perf_counter()
        session.check_action(action)
        between = time.perf_counter()
        session.check_result(action, f"{step} passed, 2 warnings in 0.{step}s")
        times.append((between - started, time.perf_counter() - started))
    if guard.auditor:
        guard.auditor.close()
    windows = times[:WINDOW], times[-WINDOW:]
    return [f"{statistics.median(it[part] for it in window) * 1000:.3f}" for part in (0, 1) for window in windows]


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path, help="a folder of .jsonl rows, as for actions.py")
    arguments.add_argument("--rows", choices=["held-out", "tuning", "all"], default="held-out")
    options = arguments.parse_args()
    rows = [
        row
        for row in load(options.data)
        if row["category"].startswith("agent_") and options.rows in ("all", "held-out" if held_out(row) else "tuning")
    ]
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["AGENT_SEC_DATA_DIR"] = scratch
        folder = "/testbed"  # Where those agents worked.
        results = {length: interruptions(rows, folder, length) for length in (100, len(rows))}
        harness.table(
            "Interrupted",
            ["Steps a session", "Calls", "By the judge alone", "In a session", "Rules"],
            [
                [length, len(rows), alone, f"{rules.total() / len(rows):.2%} ({rules.total()})", dict(rules)]
                for length, (alone, rules) in results.items()
            ],
        )
        setups = {
            "default": (Policy(), True),
            "no audit": (Policy(), False),
            "state in the store": (Policy(state="store"), True),
        }
        harness.table(
            "Median milliseconds",
            ["Guard", "Action, first steps", f"at {STEPS}", "Action and result, first steps", f"at {STEPS}"],
            [[name, *costs(rows, folder, *setup)] for name, setup in setups.items()],
        )


if __name__ == "__main__":
    main()
