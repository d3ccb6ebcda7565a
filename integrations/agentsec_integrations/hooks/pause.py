"""The person's way out: for a while, hooks only observe. It needs no settings, since those may be what is broken."""

import json
import time
from pathlib import Path

from agentsec_core._state import data_dir, write_private
from agentsec_core.errors import InputError

FORMAT = 1
MOST_SECONDS = 24 * 3600


def _file() -> Path:
    return data_dir() / "pause.json"


def ends() -> float | None:
    """When the pause ends, if there is one. A file that cannot be read, or promises too long a one, pauses nothing."""
    try:
        data = json.loads(_file().read_bytes())
        until = float(data["until"])
        return until if data["format"] == FORMAT and 0 < until - time.time() <= MOST_SECONDS else None
    except (OSError, ValueError, TypeError, KeyError):
        return None


def begin(seconds: float) -> float:
    if not 0 < seconds <= MOST_SECONDS:
        raise InputError("a pause lasts at most 24h, and more than no time; for longer, set `observe` in the policy")
    until = time.time() + seconds
    write_private(_file(), json.dumps({"format": FORMAT, "until": until}).encode())
    return until


def end() -> None:
    _file().unlink(missing_ok=True)
