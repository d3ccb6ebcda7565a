"""Plays real agents' commands with the model layer on: how many reach the model, and how large their prompts are.

No model is called, so this says nothing of any model's verdicts.
"""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

import harness
from actions import held_out, load
from sessions import TASK, action_of
from tokenizers import Tokenizer

from agentsec_core import Guard, ReviewSettings, Settings
from agentsec_core.guard.review.reviewer import Opinion

SESSION_STEPS = 100


def play(rows, review):
    """The briefs, and the median milliseconds of processor time for a call."""
    guard, briefs, times = Guard(Settings(review=review), auditor=False, approver=lambda _: False), [], []
    if guard.reviewer:
        guard.reviewer.review = lambda brief: briefs.append(brief) or Opinion()
    for index, row in enumerate(rows):
        if not index % SESSION_STEPS:
            session = guard.session(TASK)
        started = time.process_time()
        session.check_action(action_of(row, "/testbed"))
        times.append(time.process_time() - started)
    return briefs, statistics.median(times) * 1000


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path, help="a folder of .jsonl rows, as for actions.py")
    arguments.add_argument("tokenizers", type=Path, nargs="*", help="tokenizer.json files")
    arguments.add_argument("--rows", choices=["held-out", "tuning"], default="held-out")
    options = arguments.parse_args()
    rows = [
        row
        for row in load(options.data)
        if row["category"].startswith("agent_") and held_out(row) == (options.rows == "held-out")
    ]
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["AGENT_SEC_DATA_DIR"] = scratch
        _, without = play(rows, None)
        briefs, with_layer = play(rows, ReviewSettings("none", "ollama"))
    parts = [len(brief.layout.prompts) for brief in briefs]
    counts = [len(parts), sum(it > 1 for it in parts), parts.count(0)]
    harness.table(
        "Calls",
        ["Calls", "Left open", "In several parts", "Too long", "ms without", "ms with"],
        [[len(rows), *(f"{it / len(rows):.2%} ({it})" for it in counts), f"{without:.2f}", f"{with_layer:.2f}"]],
    )
    texts = ["\n".join(it.content for it in prompt) for brief in briefs for prompt in brief.layout.prompts]
    sizes = {path: list(map(len, Tokenizer.from_file(str(path)).encode_batch(texts))) for path in options.tokenizers}
    harness.table(
        "Tokens in a prompt",
        ["Tokenizer", "Median", "Most"],
        [[path.name, statistics.median(it), max(it)] for path, it in sizes.items()],
    )


if __name__ == "__main__":
    main()
