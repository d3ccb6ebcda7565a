"""How one service is set up."""

import ipaddress
import os
from collections.abc import Mapping
from pathlib import Path

from attrs import field, frozen

from agentsec_core._state import data_dir

FIRST_PORT = 9090
MODES = ("http", "socket", "both")


@frozen(kw_only=True)
class Options:
    """The defaults suit one person's machine."""

    host: str = "127.0.0.1"
    """The address that it listens on. On any but loopback, every request needs a token."""
    port: int = FIRST_PORT
    mode: str = "http"
    """`http` for TCP, `socket` for the Unix socket, or `both`."""
    socket: str = ""
    socket_mode: int = 0o600
    instance: str = ""
    """Tells several services of one user apart."""
    folder: Path = field(factory=data_dir, converter=Path)
    """Keys, records and sessions."""
    console_token: str = field(default="", repr=False)
    """The person's token. Without one, it is derived from the secret key."""
    agent_tokens: Mapping[str, str] = field(factory=dict, repr=False)
    """By agent id. The token under the empty id may speak for any agent."""
    agents_need_token: bool = False
    """Even on this machine."""
    allowed_hosts: tuple[str, ...] = ()
    """Names besides loopback's by which a proxy reaches a service on loopback."""
    allowed_origins: tuple[str, ...] = ()
    """Other sites whose pages may call it, with a token."""
    max_body_bytes: int = 16 * 1024 * 1024
    rate_limit: float = 5000
    """Requests a second for each caller; 0 lifts the limit."""
    max_inflight: int = 256
    """Requests of one caller that may be under way at once."""
    keep_alive_seconds: int = 30
    workers: int = 1
    """Processes that answer side by side."""
    run: str = field(factory=lambda: os.urandom(8).hex(), eq=False, repr=False)
    """Tells this start of the service from all others. Its workers share it."""


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"
