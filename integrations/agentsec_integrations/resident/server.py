"""Answers hooks until it is idle, told to stop or out of date. It is never reloaded: the next hook starts another."""

import contextlib
import gc
import marshal
import os
import queue
import resource
import signal
import socket
import sys
import threading
import time
from typing import Any

from agentsec_core import __version__
from agentsec_core._state import data_dir
from agentsec_integrations.hooks.main import MOST_SECONDS
from agentsec_integrations.hooks.station import Station
from agentsec_integrations.resident import client
from agentsec_integrations.resident.changes import Changes, settings_in

IDLE_SECONDS = 15 * 60
_TICK = 2.0
_MOST_WORKERS = 16
_USUAL_MEGABYTES, _MOST_MEGABYTES = 60, 250


def _idle_seconds() -> float:
    with contextlib.suppress(ValueError):
        if (seconds := float(os.environ.get(client.IDLE, ""))) > 0:
            return seconds
    return IDLE_SECONDS


def _megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)


def _cache_time() -> int:
    with contextlib.suppress(OSError):
        return os.stat(data_dir() / "cache").st_mtime_ns
    return 0


class Server:
    def __init__(self, address: str, lock: int, listener: int) -> None:
        self._address, self._lock = address, lock
        self._listener = socket.socket(fileno=listener)
        self._changes = Changes()
        self._station = Station(
            on_project=lambda folder: self._changes.watch(settings_in(folder)), on_packs=self._changes.watch
        )
        self._started = self._last = time.monotonic()
        self._cache_time = _cache_time()
        self._answered = 0
        self._links: queue.SimpleQueue[socket.socket] = queue.SimpleQueue()
        self._busy: dict[socket.socket, float] = {}
        self._workers = 0
        self._stoppers: list[socket.socket] = []
        self._leaving = threading.Lock()

    def run(self) -> None:
        signal.signal(signal.SIGTERM, lambda *_: self._leave())
        gc.freeze()
        idle = _idle_seconds()
        self._listener.settimeout(min(idle, _TICK))
        while not self._leaving.locked():
            try:
                link, _ = self._listener.accept()
            except TimeoutError:
                if self._is_spent(idle):
                    self._leave()
                continue
            self._busy[link] = time.monotonic()
            self._links.put(link)
            if self._workers < min(len(self._busy), _MOST_WORKERS):
                self._workers += 1
                threading.Thread(target=self._work, daemon=True).start()
        self._listener.close()
        self._finish()

    def _is_spent(self, idle: float) -> bool:
        now = time.monotonic()
        if waiting := list(self._busy.values()):
            return now - min(waiting) > MOST_SECONDS
        # Compiling rules leaves memory behind that a successor, which finds them in the cache, never needs.
        most = _MOST_MEGABYTES if _cache_time() == self._cache_time else _USUAL_MEGABYTES
        return now - self._last > idle or _megabytes() > most or not os.path.exists(self._address)

    def _leave(self) -> None:
        """Make way for a successor at once. Callers that are still queued are hung up on, and go to that one."""
        if not self._leaving.acquire(blocking=False):
            return
        place, file = os.path.split(self._address)
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX) as waker:
            if os.path.samestat(os.fstat(self._lock), os.stat(self._address.removesuffix(".sock") + ".lock")):
                waker.setblocking(False)
                with contextlib.suppress(OSError), self._station.in_one_place:
                    client.within(place, waker.connect, file)
                os.unlink(self._address)
        os.close(self._lock)

    def _finish(self) -> None:
        until = time.monotonic() + 10
        while self._busy and time.monotonic() < until:
            time.sleep(0.005)
        self._station.close()
        for link in self._stoppers:
            with contextlib.suppress(OSError):
                link.sendall(marshal.dumps("stopped"))
        os._exit(0)

    def _work(self) -> None:
        while True:
            link = self._links.get()
            try:
                link.settimeout(MOST_SECONDS)
                self._serve(link, client.receive(link))
            except Exception:  # Hanging up makes the hook decide by itself, and say what is wrong.
                link.close()
            finally:
                self._last = time.monotonic()
                del self._busy[link]

    def _serve(self, link: socket.socket, message: Any) -> None:
        if message == "stop":
            self._stoppers.append(link)
            self._leave()
            return
        with link:
            if message == "status":
                link.sendall(marshal.dumps(self._status()))
            elif self._changes.any():
                self._leave()
            else:
                link.sendall(marshal.dumps(self._station.answer(message)))
                self._answered += 1

    def _status(self) -> dict[str, Any]:
        return {
            "status": "running",
            "pid": os.getpid(),
            "version": __version__,
            "socket": self._address,
            "uptime_seconds": round(time.monotonic() - self._started),
            "answered": self._answered,
            "peak_megabytes": round(_megabytes(), 1),
        }
