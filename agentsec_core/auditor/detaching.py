"""Leaves network traffic to a process of its own, so that no decision and no exit waits for it."""

import contextlib
import json
import os
import sys
import time
from collections.abc import Mapping
from pathlib import Path

COURIER_STAMP = "fleet/courier"
"""In the data folder. The courier touches it for as long as it runs."""
_FRESH_SECONDS = 20


def detach(module: str, order: Mapping[str, object]) -> None:
    """Start the `main` of a module, which finds its order as JSON on standard input."""
    import subprocess
    import warnings

    # -P keeps the current folder, which may be a stranger's project, off the module path.
    command = [sys.executable, "-P", "-c", f"from {module} import main; main()"]
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True)
    assert process.stdin
    with process.stdin as pipe:
        pipe.write(json.dumps(order).encode())
    with warnings.catch_warnings(action="ignore", category=ResourceWarning):
        del process  # It is meant to outlive us.


def call_courier(folder: Path) -> None:
    """See that the process runs which forwards an enrolled machine's records. If it does, this is one `stat`."""
    stamp = folder / COURIER_STAMP
    with contextlib.suppress(FileNotFoundError):
        if abs(time.time() - os.stat(stamp).st_mtime) < _FRESH_SECONDS:
            return
    stamp.parent.mkdir(0o700, exist_ok=True)
    stamp.touch(0o600)
    detach("agentsec_core.fleet.courier", {"folder": str(folder)})
