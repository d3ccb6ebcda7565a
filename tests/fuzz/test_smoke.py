"""The fuzzer starts, reaches every target and finds nothing in a short run."""

import subprocess
import sys
from pathlib import Path

import pytest


def test_a_short_run(tmp_path):
    pytest.importorskip("atheris")
    command = [sys.executable, Path(__file__).with_name("run.py"), "--runs=400", "--samples=4", f"--folder={tmp_path}"]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr[-2000:]
    assert "Done 400 runs" in done.stderr


def test_an_unclosed_substitution_is_marked_inside_the_text(decide):
    text = "${|rm -rf ~"
    assert {finding.end for finding in decide(text).findings} == {len(text)}
