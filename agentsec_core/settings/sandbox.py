"""What a confined command is granted, and the `sandbox` part of a guard's policy."""

import dataclasses
import ipaddress
import os
import re
from dataclasses import dataclass
from typing import Any, Self

from agentsec_core.errors import InputError
from agentsec_core.settings.base import Section, read_document

Names = tuple[str, ...] | str
LISTS = ("read", "write", "hide", "hosts", "variables")
LIMITS = ("timeout", "memory_mb", "processes")
_MOST = 2**31


def endpoint(text: str) -> tuple[str, int]:
    """`name`, `*.name`, an address or any of them with `:port`, as host and port. Port 0 stands for the web's."""
    parts = re.fullmatch(r"(?:\[([0-9a-f:.]+)\]|((?:\*\.)?[\w-]+(?:\.[\w-]+)*)\.?)(?::([0-9]{1,5}))?", text.lower())
    try:
        if parts and (parts[3] is None or 0 < int(parts[3]) < 65536):
            host = str(ipaddress.IPv6Address(parts[1])) if parts[1] else parts[2].encode("idna").decode()
            return host, int(parts[3] or 0)
    except ValueError:
        pass
    raise InputError("a host is written as example.com, *.example.com or localhost:8080, with no scheme or path")


@dataclass(frozen=True)
class SandboxPolicy(Section):
    """What a command gets beyond the default. Relative paths start at the working folder."""

    read: Names = ()
    write: Names = ()
    hide: Names = ()
    hosts: Names = ()
    """Reached through a proxy. Without a port, 80 and 443."""
    network: bool = False
    """The machine's whole network, loopback included."""
    variables: Names = ()
    """Passed on although they look secret."""
    read_only: bool = False
    """Makes the working folder read-only too."""
    timeout: float = 0
    """In seconds. For each limit, 0 means none."""
    memory_mb: int = 0
    processes: int = 0

    def __post_init__(self) -> None:
        for name in LISTS:
            given = getattr(self, name)
            items = [given] if isinstance(given, str | os.PathLike) else given
            texts = [os.fspath(it) if isinstance(it, os.PathLike) else it for it in items]
            if not all(isinstance(it, str) and it.strip() and "\0" not in it for it in texts):
                raise InputError(f"`{name}` must be a list of texts, none of them empty")
            self._set(name, tuple(dict.fromkeys(it.strip().lower() if name == "hosts" else it for it in texts)))
        for host in self.hosts:
            endpoint(host)
        for name in ("network", "read_only"):
            if not isinstance(getattr(self, name), bool):
                raise InputError(f"`{name}` must be true or false")
        for name in LIMITS:
            value = getattr(self, name)
            if not isinstance(value, int | float if name == "timeout" else int) or not 0 <= value < _MOST:
                raise InputError(f"`{name}` must be a number from 0, which means no limit, to {_MOST - 1}")

    @classmethod
    def from_file(cls, path: str | os.PathLike[str]) -> Self:
        """Read a YAML or JSON file."""
        return cls(**read_document(path, cls, "sandbox policy"))

    def joined(self, other: "SandboxPolicy") -> "SandboxPolicy":
        """The grants of both, under the stricter of each limit."""
        fields: dict[str, Any] = {name: (*getattr(self, name), *getattr(other, name)) for name in LISTS}
        for name in LIMITS:
            fields[name] = min(filter(None, [getattr(self, name), getattr(other, name)]), default=0)
        return SandboxPolicy(
            network=self.network or other.network, read_only=self.read_only or other.read_only, **fields
        )

    def as_data(self) -> dict[str, object]:
        """What differs from the default, as a policy file would hold it."""
        values = {it.name: getattr(self, it.name) for it in dataclasses.fields(SandboxPolicy)}
        return {name: list(value) if name in LISTS else value for name, value in values.items() if value}


@dataclass(frozen=True)
class Sandboxing(SandboxPolicy):
    """Has the guard run risky, unresolved and network commands confined, with these grants on top of their own."""

    enabled: bool = False
