"""A cut-down run of the hostile-input benchmark: short texts and oversized ones. No time is asserted."""

import subprocess
import sys
from pathlib import Path

BENCHMARK = Path(__file__).parents[1] / "benchmarks" / "hostile.py"


def test_no_hostile_text_is_allowed_or_makes_the_judge_fail():
    done = subprocess.run([sys.executable, BENCHMARK, "--sizes", "200", "1100000"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "| javascript | 62 | 0 |" in done.stdout
