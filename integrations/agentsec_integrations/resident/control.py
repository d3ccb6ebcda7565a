"""Starts, lists and stops resident processes. One holds its `.lock` file for as long as it takes requests."""

import contextlib
import fcntl
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import Any

from agentsec_integrations.resident import client

_BACKLOG = 1024
_BINDING_SECONDS = 2
_STOPPING_SECONDS = 15


def start(place: str, name: str) -> None:
    """See that a process will answer. Its socket is bound here, so that callers can queue while it loads."""
    _make(place)
    if not client.is_private(place):
        raise PermissionError(0, "must be yours alone, with mode 0700", place)
    address = os.path.join(place, f"{name}.sock")
    with _opened(place, name) as lock:
        until = time.monotonic() + _BINDING_SECONDS
        while not _take(lock):
            if os.path.exists(address) and _pid_in(lock):
                return
            if time.monotonic() > until:
                raise BlockingIOError(0, "another process is taking too long to start", address)
            time.sleep(0.01)
        os.ftruncate(lock, 0)
        with contextlib.suppress(FileNotFoundError):
            os.unlink(address)
        with socket.socket(socket.AF_UNIX) as listener:
            client.within(place, listener.bind, f"{name}.sock")
            os.chmod(address, 0o600)
            listener.listen(_BACKLOG)
            _spawn(address, lock, listener.fileno())


def _spawn(address: str, lock: int, listener: int) -> None:
    flags = ["-P", *["-E"] * sys.flags.ignore_environment]
    command = [sys.executable, *flags, "-m", "agentsec_integrations.resident", address, str(lock), str(listener)]
    environment = os.environ | client.ONE_THREAD
    if environment.get("AGENT_SEC_DATA_DIR", "").strip():
        environment["AGENT_SEC_DATA_DIR"] = os.path.dirname(os.path.dirname(address))  # It may have been relative.
    quiet: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    # It forks at once, so this does not wait long, and the host sees no child left behind.
    subprocess.run(command, cwd="/", env=environment, pass_fds=(lock, listener), start_new_session=True, **quiet)


def running() -> list[dict[str, Any]]:
    """What each of this user's processes says of itself."""
    found = []
    for name, pid in _holders():
        try:
            about: Any = client.exchange(client.folder(), name, "status", time.monotonic() + 10)
        except (OSError, EOFError):
            about = {"status": "not answering", "pid": pid}
        found.append(about)
    return found


def stop() -> list[int]:
    """End them all, once they have answered what they were asked and written their records."""
    stopped = []
    for name, pid in _holders():
        if not os.path.exists(os.path.join(client.folder(), f"{name}.sock")):
            continue  # It is leaving by itself.
        try:
            client.exchange(client.folder(), name, "stop", time.monotonic() + _STOPPING_SECONDS)
        except TimeoutError:  # It listens on this machine and holds the lock, so the number is still its own.
            os.kill(pid, signal.SIGKILL)
        except (OSError, EOFError):
            continue
        stopped.append(pid)
    return stopped


def _holders() -> Iterator[tuple[str, int]]:
    place = client.folder()
    for file in sorted(os.listdir(place)) if os.path.isdir(place) else ():
        name, _, kind = file.partition(".")
        if kind == "lock":
            with _opened(place, name) as lock:
                pid = 0 if _take(lock) else _pid_in(lock)
            if pid:
                yield name, pid


@contextlib.contextmanager
def _opened(place: str, name: str) -> Iterator[int]:
    lock = os.open(os.path.join(place, f"{name}.lock"), os.O_RDWR | os.O_CREAT, 0o600)
    try:
        yield lock
    finally:
        os.close(lock)


def _take(lock: int) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _pid_in(lock: int) -> int:
    text = os.pread(lock, 32, 0).strip()
    return int(text) if text.isdigit() else 0


def _make(folder: str) -> None:
    """`os.makedirs` gives its mode to the last folder alone."""
    if not os.path.isdir(folder):
        _make(os.path.dirname(folder))
        with contextlib.suppress(FileExistsError):
            os.mkdir(folder, 0o700)
