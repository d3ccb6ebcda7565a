"""Where per-user state lives, and the cache that spares each start the cost of validation."""

import contextlib
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import platformdirs
from blake3 import blake3

from agentsec_core._version import __version__

APP = "agent-sec"


def data_dir() -> Path:
    """Keys and the cache. `AGENT_SEC_DATA_DIR` moves it."""
    return moved_dir() or platformdirs.user_data_path(APP, appauthor=False)


def config_dir() -> Path:
    """The user's settings and rules. `AGENT_SEC_DATA_DIR` moves it too."""
    return moved_dir() or platformdirs.user_config_path(APP, appauthor=False)


def moved_dir() -> Path | None:
    """What `AGENT_SEC_DATA_DIR` names. Whoever has moved our folder wants nothing of the home folder's."""
    folder = os.environ.get("AGENT_SEC_DATA_DIR", "").strip()
    return Path(folder).expanduser().absolute() if folder else None


def write_private(path: Path, content: bytes) -> None:
    """Replace a file in one step, readable by its owner alone, as are any folders made for it."""
    import tempfile

    for folder in reversed(path.parents):
        if not folder.is_dir():
            folder.mkdir(0o700, exist_ok=True)
    descriptor, temporary = tempfile.mkstemp(dir=path.parent)
    try:
        with open(descriptor, "wb") as file:
            file.write(content)
        os.replace(temporary, path)
    except BaseException:
        os.unlink(temporary)
        raise


def cached(slot: str, source: bytes, build: Callable[[], Any]) -> Any:
    """Return `build()`, which must be JSON data that depends on `source` alone."""
    return json.loads(cached_bytes(slot, source, lambda: json.dumps(build(), separators=(",", ":")).encode()))


def cached_bytes(slot: str, source: bytes, build: Callable[[], bytes]) -> bytes:
    """Return `build()`, which must depend on `source` alone.

    Each slot keeps its latest result behind a checksum of source, result and engine version, so an
    entry that is stale or damaged is simply rebuilt. A cache that cannot be written only costs time.
    """
    path = data_dir() / "cache" / blake3(slot.encode("utf-8", "surrogatepass")).hexdigest(12)
    prefix = blake3(__version__.encode() + source).digest()
    with contextlib.suppress(OSError), open(path, "rb", buffering=0) as file:
        checksum, body = file.read(65).rstrip(), file.readall()
        if checksum == blake3(body, key=prefix).hexdigest().encode():
            return body
    body = build()
    with contextlib.suppress(OSError):
        write_private(path, blake3(body, key=prefix).hexdigest().encode() + b"\n" + body)
    return body
