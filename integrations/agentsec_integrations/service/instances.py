"""Each running service leaves a note of where it listens, so that nobody has to search ports for it."""

import contextlib
import json
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agentsec_core._state import write_private
from agentsec_integrations.service.callers import Tokens
from agentsec_integrations.service.configuration import moss_folder
from agentsec_integrations.service.options import Options

_FORMAT = 1

Found = dict[str, Any]


def url_of(host: str, port: int) -> str:
    """By which a program on this machine reaches it."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@contextlib.contextmanager
def announced(options: Options) -> Iterator[None]:
    is_tcp = options.mode != "socket"
    moss: Found = {"port": options.port if is_tcp else None, "pid": os.getpid(), "started_at": time.time()}
    where = {"url": url_of(options.host, options.port) if is_tcp else "", "socket": options.socket}
    own = options.folder / "service" / f"{options.port if is_tcp else os.getpid()}{'' if is_tcp else '-socket'}.json"
    notes = {own: {"format": _FORMAT, "instance": options.instance, **moss, **where}}
    if is_tcp and moss_folder().is_dir():
        notes[moss_folder() / options.instance / "agent_moss_server.port.json"] = moss
    for path, note in notes.items():
        write_private(path, json.dumps(note).encode())
    try:
        yield
    finally:
        for path in notes:
            if _note(path).get("pid") == os.getpid():
                path.unlink(missing_ok=True)


def running(options: Options) -> list[Found]:
    """The services that have left a note in this data folder and still answer, the newest first."""
    notes = [
        note for path in (options.folder / "service").glob("*.json") if (note := _note(path)).get("format") == _FORMAT
    ]
    found = [note | health for note in notes if _is_alive(note["pid"]) and (health := probe(note, options))]
    return sorted(found, key=lambda it: -it["started_at"])


def probe(where: Found, options: Options | None = None) -> Found:
    """The health of the service at a `socket` or `url`, or nothing. With `options`, a token may be sent."""
    import httpx

    transport = httpx.HTTPTransport(uds=where.get("socket") or None, verify=False)
    url = f"{'http://localhost' if where.get('socket') else where['url']}/api/v1/health"
    with contextlib.suppress(httpx.HTTPError, ValueError), httpx.Client(transport=transport, trust_env=False) as client:
        reply = client.get(url)
        if reply.status_code == httpx.codes.UNAUTHORIZED and options:
            reply = client.get(url, headers={"Authorization": f"Bearer {Tokens(options).agent}"})
        if isinstance(health := reply.json(), dict) and health.get("status") == "healthy":
            facts = {name: str(health.get(name, "")) for name in ("status", "version", "instance")}
            return facts | {"layers": health.get("layers") or {}}
    return {}


def _is_alive(pid: int) -> bool:
    """After a crash, somebody else may listen on the port."""
    try:
        if os.name == "posix":
            os.kill(pid, 0)
    except OSError:
        return False
    return True


def _note(path: Path) -> Found:
    with contextlib.suppress(OSError, ValueError):
        if isinstance(note := json.loads(path.read_bytes()), dict):
            return note
    return {}
