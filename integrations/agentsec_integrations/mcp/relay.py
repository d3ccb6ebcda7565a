"""Runs a server as a child, and relays one JSON-RPC message a line between it and the client."""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import IO

from agentsec_integrations.mcp.messages import Message, Route, Translator, decode, unreadable

MOST_LINE_BYTES = 64 * 1024 * 1024
"""Images travel inline."""
_GRACE_SECONDS = 1.5
"""Clients give a server two seconds to leave."""


class _Outlet:
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._lock = threading.Lock()

    def send(self, message: Message | bytes) -> None:
        line = message if isinstance(message, bytes) else json.dumps(message, separators=(",", ":")).encode()
        with self._lock, contextlib.suppress(OSError, ValueError):  # The other side has gone, which its reader sees.
            self._stream.write(line.rstrip(b"\r\n") + b"\n")
            self._stream.flush()


def _lines(stream: IO[bytes]) -> Iterator[bytes | None]:
    """Each line that is not blank, or None for one that is too long."""
    while line := stream.readline(MOST_LINE_BYTES + 1):
        if len(line) > MOST_LINE_BYTES:
            while line and not line.endswith(b"\n"):
                line = stream.readline(1 << 20)
            yield None
        elif not line.isspace():
            yield line


def _pump(
    source: IO[bytes],
    translate: Callable[[object], Route],
    onward: _Outlet,
    back: _Outlet,
    on_unreadable: Callable[[str, bool], None],
) -> None:
    for line in _lines(source):
        try:
            message = decode(line) if line else None
        except (ValueError, RecursionError):
            on_unreadable("a line is not JSON with unique keys", bool(line and b'"jsonrpc"' in line))
            continue
        if line is None:
            on_unreadable(f"a line is longer than {MOST_LINE_BYTES} bytes", True)
            continue
        route = translate(message)
        if route.back:
            back.send(route.back)
        if route.onward:
            # A reader that also ends lines at a bare CR would find a second message in this one.
            onward.send(line if route.onward is message and b"\r" not in line.rstrip() else route.onward)


def run(command: Sequence[str], translator: Translator, warn: Callable[[str], None]) -> int:
    """Relay until either side ends, and return the server's exit code. Its standard error is ours."""
    child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert child.stdin
    assert child.stdout
    # Streams of our own, since the interpreter cannot close its own while a thread is reading them.
    client_input = open(os.dup(sys.stdin.fileno()), "rb")  # noqa: SIM115
    to_client, to_server = _Outlet(sys.stdout.buffer), _Outlet(child.stdin)
    ended: queue.SimpleQueue[str] = queue.SimpleQueue()

    def from_server_unreadable(why: str, may_be_an_answer: bool) -> None:
        warn(f"dropped from the server: {why}")
        for failure in translator.unanswered(why) if may_be_an_answer else ():  # Or its request would wait for ever.
            to_client.send(failure)

    def start(name: str, work: Callable[[], None]) -> threading.Thread:
        def body() -> None:
            try:
                work()
            finally:
                ended.put(name)

        thread = threading.Thread(target=body, daemon=True)
        thread.start()
        return thread

    signal.signal(signal.SIGTERM, lambda *_: ended.put("signal"))
    output = child.stdout
    start(
        "client",
        lambda: _pump(
            client_input, translator.from_client, to_server, to_client, lambda why, _: to_client.send(unreadable(why))
        ),
    )
    reader = start(
        "server", lambda: _pump(output, translator.from_server, to_client, to_server, from_server_unreadable)
    )
    try:
        ended.get()
    finally:
        code = _stop(child)
        reader.join(_GRACE_SECONDS)
        for failure in translator.unanswered("the server has ended"):
            to_client.send(failure)
    return code


def _stop(child: "subprocess.Popen[bytes]") -> int:
    def close() -> None:
        with contextlib.suppress(OSError):
            child.stdin.close()  # type: ignore[union-attr]

    threading.Thread(target=close, daemon=True).start()  # It waits for a write that a stuck server never reads.
    for stop in (child.terminate, child.kill):
        try:
            code = child.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            stop()
        else:
            return code if code >= 0 else 128 - code
    return 128 - child.wait()
