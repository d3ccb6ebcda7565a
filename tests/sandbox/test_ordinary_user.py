"""Root gets different treatment from the kernel and from bubblewrap, so the guarantees are tested without it too."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

NOBODY = 65534
ROOT = Path(__file__).parents[2]


@pytest.mark.usefixtures("_cache")
def test_the_guarantees_hold_without_root(program):
    with tempfile.TemporaryDirectory(dir="/tmp") as scratch:
        command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", f"--basetemp={scratch}/tests"]
        if os.getuid() == 0:
            os.chown(scratch, NOBODY, NOBODY)
            # Python and the checkout may lie in root's home, so the user gets a view that holds just those.
            needed = [Path(it).resolve() for it in (sys.base_prefix, sys.prefix, ROOT)]
            closed = {it for path in needed for it in path.parents if not it.stat().st_mode & 0o001}
            view = [word for it in sorted(closed) for word in ("--tmpfs", it)]
            for path in (it for it in needed if closed.intersection(it.parents)):
                view += ["--dir", path, "--ro-bind", path, path]
            user = [program("setpriv"), f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", "--inh-caps=-all"]
            command = [shutil.which("bwrap"), "--dev-bind", "/", "/", *view, *user, *command]
        done = subprocess.run(
            [*command, "tests/sandbox/test_confinement.py"],
            cwd=ROOT,
            env={**os.environ, "HOME": scratch, "REQUIRE_PROGRAMS": "1", "PATH": "/usr/local/bin:/usr/bin:/bin"},
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0, done.stdout + done.stderr
