"""Takes a port or a Unix socket."""

import contextlib
import errno
import os
import socket
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

from agentsec_core.errors import ConfigError
from agentsec_core.store.keys import private_folder

PORTS_TRIED = 100
BACKLOG = 2048


def listen_from(host: str, first: int) -> socket.socket:
    """On the first free port from this one up."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    ports = range(first, min(first + PORTS_TRIED, 65536))
    for port in ports:
        try:
            return socket.create_server((host, port), family=family, backlog=BACKLOG)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise ConfigError(f"cannot listen on {host} port {port}: {error.strerror or error}") from None
    raise ConfigError(f"ports {first} to {ports[-1]} of {host} are all taken; choose another with --port")


@contextlib.contextmanager
def listen_at(path: Path, mode: int) -> Iterator[socket.socket]:
    if sys.platform == "win32":
        raise ConfigError("Windows has no Unix socket for the service; use --mode http")
    if mode & 0o077:
        path.parent.mkdir(0o755, parents=True, exist_ok=True)
    else:
        private_folder(path.parent)
    with socket.socket(socket.AF_UNIX) as listener:
        try:
            _clear(path)
            listener.bind(str(path))
        except OSError as error:
            raise ConfigError(f"{path}: cannot listen there: {error.strerror or error}") from None
        try:
            path.chmod(mode)  # Nobody can connect before `listen`.
            listener.listen(BACKLOG)
            yield listener
        finally:
            path.unlink(missing_ok=True)


def _clear(path: Path) -> None:
    """Remove a socket that a crash left behind, and nothing else."""
    if not os.path.lexists(path):
        return
    if not stat.S_ISSOCK(path.lstat().st_mode):
        raise ConfigError(f"{path}: exists, and is not a socket")
    with socket.socket(socket.AF_UNIX) as probe:
        if probe.connect_ex(str(path)) != errno.ECONNREFUSED:
            raise ConfigError(f"{path}: another service listens there")
    path.unlink()
