"""Serves a folder's dashboard and summary, and nothing else in it."""

import ipaddress
import os
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from agentsec_core.errors import InputError
from agentsec_core.redteam.report import FILES, suffix_of

_JSON, _HTML = "application/json", "text/html; charset=utf-8"


def make_server(folder: str | os.PathLike[str], tag: str, host: str, port: int) -> ThreadingHTTPServer:
    """Files are read for each request, so a later run shows on reloading."""
    summary, _, page = (Path(folder, name.format(suffix_of(tag))) for name in FILES)
    if not page.is_file():
        raise InputError(f"there is no {page}; make it with `agent-sec-cli redteam run`")
    routes = {"/": (page, _HTML), "/dashboard.html": (page, _HTML), "/api/summary": (summary, _JSON)}

    class Handler(BaseHTTPRequestHandler):
        timeout = 30

        def do_GET(self) -> None:
            path = self.path.partition("?")[0]
            if not _is_direct(self.headers.get("Host", ""), host):
                self._send(421, b'{"error": "use the address that the server listens on"}')
            elif path == "/healthz":
                self._send(200, b'{"status": "ok"}')
            elif path in routes and routes[path][0].is_file():
                self._send(200, routes[path][0].read_bytes(), routes[path][1])
            else:
                self._send(404, b'{"error": "not found"}')

        do_HEAD = do_GET  # noqa: N815

        def log_message(self, *_: Any) -> None:
            pass

        def _send(self, status: int, body: bytes, kind: str = _JSON) -> None:
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-store")
            self.send_header("X-Content-Type-Options", "nosniff")
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body)

    try:
        return ThreadingHTTPServer((host, port), Handler)
    except OSError as error:
        raise InputError(f"cannot listen on {host}:{port}: {error.strerror}") from None


def _is_direct(header: str, host: str) -> bool:
    """A web page could point its own name at this machine, and then read the traces."""
    name = header.partition(":")[0].lower()
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name in ("localhost", host.lower())
    return True
