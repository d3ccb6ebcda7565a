"""The one way out of a sandbox that is granted named hosts: an HTTP proxy that runs outside and listens inside."""

import base64
import contextlib
import ipaddress
import os
import socket
import subprocess
import sys
import threading
import urllib.request
from collections.abc import Iterable
from urllib.parse import unquote, urlsplit

from agentsec_core.errors import SandboxError
from agentsec_core.settings.sandbox import endpoint

PORT = 31280
_MOST_CONNECTIONS = 256
_MOST_REFUSALS = 20
_LONGEST_HEAD = 65536
_PATIENCE = 30
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class _RefusedError(Exception):
    """The policy does not grant this host."""


class Proxy:
    def __init__(self, hosts: Iterable[str]) -> None:
        self._granted = list(map(endpoint, hosts))
        self.refused: list[str] = []
        self._open: set[socket.socket] = set()
        self._closed = False
        self._room = threading.Semaphore(_MOST_CONNECTIONS)

    def variables(self) -> dict[str, str]:
        """What tells programs to use it. Loopback stays the sandbox's own, unless the policy names it."""
        own = ",".join(name for name in _LOOPBACK if all(name != host for host, _ in self._granted))
        found = dict.fromkeys(["http_proxy", "https_proxy", "all_proxy"], f"http://127.0.0.1:{PORT}")
        found["no_proxy"] = own
        return found | {name.upper(): value for name, value in found.items()} | {"NODE_USE_ENV_PROXY": "1"}

    def attach(self, pid: int) -> None:
        """Start to serve the network of this process."""
        ours, theirs = socket.socketpair()
        with ours, theirs:
            script = os.path.join(os.path.dirname(__file__), "listener.py")
            command = [sys.executable, "-I", "-S", script, str(pid), str(PORT), str(theirs.fileno())]
            done = subprocess.run(command, pass_fds=[theirs.fileno()], stdin=subprocess.DEVNULL, capture_output=True)
            if done.returncode:
                why = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
                raise SandboxError(f"the proxy for named hosts could not start: {why}")
            server = socket.socket(fileno=socket.recv_fds(ours, 1, 1)[1][0])
        server.set_inheritable(False)
        self._open.add(server)
        threading.Thread(target=self._accept, args=[server], daemon=True).start()

    def close(self) -> None:
        self._closed = True
        for connection in self._open.copy():
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def _accept(self, server: socket.socket) -> None:
        with server, contextlib.suppress(OSError):
            while self._room.acquire():
                threading.Thread(target=self._serve, args=[server.accept()[0]], daemon=True).start()

    def _serve(self, client: socket.socket) -> None:
        with client, contextlib.suppress(OSError):
            try:
                client.settimeout(_PATIENCE)
                remote = self._opened(client)
            except _RefusedError as refusal:
                if str(refusal) not in self.refused and len(self.refused) < _MOST_REFUSALS:
                    self.refused.append(str(refusal))
                client.sendall(_reply("403 Forbidden", f"The sandbox does not grant {refusal}."))
            except ValueError:
                client.sendall(_reply("400 Bad Request", "The sandbox's proxy takes CONNECT and http:// requests."))
            except OSError as error:
                client.sendall(_reply("502 Bad Gateway", f"The host could not be reached: {error}."))
            else:
                self._relay(client, remote)
        self._room.release()

    def _opened(self, client: socket.socket) -> socket.socket:
        """Read one request, connect to its host and pass on what has been read."""
        data = b""
        while b"\r\n\r\n" not in data:
            data += (more := client.recv(_LONGEST_HEAD))
            if not more or len(data) > 2 * _LONGEST_HEAD:
                raise ValueError
        head, _, body = data.partition(b"\r\n\r\n")
        first, *headers = head.decode("latin-1").split("\r\n")
        method, target, version = first.split(" ")
        tunnels = method == "CONNECT"
        url = urlsplit("//" + target if tunnels else target)
        if not tunnels and url.scheme != "http":
            raise ValueError
        host, port = endpoint(url.netloc)
        port = port or 80
        remote = self._connect(host, port, "https" if tunnels else "http")
        try:
            if tunnels:
                client.sendall(b"HTTP/1.1 200 Connection established\r\n\r\n")
            else:  # One request to a connection, as the next might be meant for another host.
                kept = [it for it in headers if not it.lower().startswith(("proxy-", "connection:", "host:"))]
                line = f"{method} {url.path or '/'}{'?' * bool(url.query)}{url.query} {version}"
                lines = [line, f"Host: {url.netloc}", *kept, "Connection: close", "", ""]
                body = "\r\n".join(lines).encode("latin-1") + body
            remote.sendall(body)
        except OSError:
            remote.close()
            raise
        return remote

    def _connect(self, host: str, port: int, scheme: str) -> socket.socket:
        names = [name for name, it in self._granted if it == port or (not it and port in (80, 443))]
        refusal = _RefusedError(f"[{host}]:{port}" if ":" in host else f"{host}:{port}")
        if host not in names and not any(name[0] == "*" and host.endswith(name[1:]) for name in names):
            raise refusal
        upstream = urllib.request.getproxies().get(scheme)
        if upstream and host not in _LOOPBACK and not urllib.request.proxy_bypass(host):
            return _through(upstream, host, port)
        failure: Exception = refusal
        for *_, address in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM):
            if may_stand_for(host, str(address[0]), host in names):
                try:
                    return socket.create_connection((str(address[0]), port), _PATIENCE)
                except OSError as error:
                    failure = error
        raise failure

    def _relay(self, client: socket.socket, remote: socket.socket) -> None:
        with remote:
            self._open |= {client, remote}
            if not self._closed:
                for end in (client, remote):
                    end.settimeout(None)
                sender = threading.Thread(target=_copy, args=[client, remote], daemon=True)
                sender.start()
                _copy(remote, client)
                sender.join()
            self._open -= {client, remote}


def may_stand_for(host: str, address: str, named_exactly: bool) -> bool:
    """Whoever controls a name must not be able to point it at this machine, nor a wildcard at the local network."""
    number = ipaddress.ip_address(address)
    number = getattr(number, "ipv4_mapped", None) or number
    if host == address or (host == "localhost" and number.is_loopback):
        return True
    is_here = number.is_loopback or number.is_link_local or number.is_unspecified
    return number.is_global or (named_exactly and not is_here)


def _through(upstream: str, host: str, port: int) -> socket.socket:
    """A tunnel through the proxy that this machine itself has to use."""
    import http.client

    url = urlsplit(upstream if "://" in upstream else f"//{upstream}")
    login = base64.b64encode(unquote(f"{url.username}:{url.password or ''}").encode()).decode()
    connection = http.client.HTTPConnection(url.hostname or "", url.port, timeout=_PATIENCE)
    connection.set_tunnel(host, port, {"Proxy-Authorization": f"Basic {login}"} if url.username else None)
    connection.connect()
    tunnel: socket.socket = connection.sock
    return tunnel


def _copy(source: socket.socket, sink: socket.socket) -> None:
    with contextlib.suppress(OSError):
        while data := source.recv(1 << 16):
            sink.sendall(data)
    with contextlib.suppress(OSError):
        sink.shutdown(socket.SHUT_WR)


def _reply(status: str, text: str) -> bytes:
    body = f"{text}\n".encode()
    return f"HTTP/1.1 {status}\r\nContent-Length: {len(body)}\r\nConnection: close\r\n\r\n".encode() + body
