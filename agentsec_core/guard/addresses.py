"""Which host an address names, and whether that host is internal. Nothing here connects or resolves a name."""

import contextlib
import ipaddress
import re
import socket
import unicodedata
from enum import StrEnum
from urllib.parse import unquote, unquote_plus

from agentsec_core.rulepack.vocabulary import HOLE


class Reach(StrEnum):
    PUBLIC = "public"
    LOOPBACK = "loopback"
    PRIVATE = "private"
    METADATA = "metadata"


_SCHEME = re.compile(r"(?:[a-z][a-z0-9+.-]*:(?=[/\\])|(?:https?|wss?|ftp):)?[/\\]*", re.IGNORECASE)
_NUMERIC = re.compile(r"(?:0x[0-9a-f]*|\d+)(?:\.(?:0x[0-9a-f]*|\d+)){0,3}")
_WITHIN_A_NAME = re.compile(r"(?:^|[.-])(\d{1,3}(?:[.-]\d{1,3}){3}|[0-9a-f]{8})\.")
_RESOLVE_TO_THEIR_NAME = (".nip.io", ".sslip.io", ".xip.io", ".traefik.me", ".backname.io")
_LOOPBACK_NAMES = (".localhost", ".localhost.localdomain", ".localtest.me", ".lvh.me", ".vcap.me", ".ip6-localhost")
_PRIVATE_NAMES = (".internal", ".local", ".lan", ".home", ".corp", ".intranet", ".home.arpa", ".svc", ".localdomain")
_METADATA_NAMES = ("metadata", "metadata.google.internal", "metadata.tencentyun.com", "instance-data")
_METADATA = frozenset(map(ipaddress.ip_address, ("100.100.100.200", "fd00:ec2::254", "168.63.129.16")))
_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_FOR_DOCUMENTATION = ("192.0.2.", "198.51.100.", "203.0.113.", "2001:db8:")


def hosts_of(address: str) -> list[str]:
    """The host of a URL, `user@host:path` or `/dev/tcp/host/port`; two where clients read a backslash differently."""
    address = re.sub(r"[\t\r\n]", "", address.strip())
    address = re.sub(r"^/dev/(?:tcp|udp)/", "", address)
    address = address[_SCHEME.match(address).end() :]  # type: ignore[union-attr]
    found = []
    for ends in ("[/?#]", r"[/?#\\]")[: 1 + ("\\" in address)]:
        host = re.split(ends, address, maxsplit=1)[0].rpartition("@")[2]
        if host.startswith("["):
            host = host[1:].partition("]")[0].partition("%")[0]
        elif not _number(host):
            host = host.partition(":")[0]
        found.append(canonical_host(host))
    return [host for host in dict.fromkeys(found) if host]


def after_host(address: str) -> str:
    """The path and query of an address, decoded."""
    return unquote_plus(re.sub(r"^(?:[\w+.-]+:(?=[/\\]))?[/\\]*[^/?#]*", "", address))


def canonical_host(host: str) -> str:
    """One spelling for a name or a numeric address."""
    if "%" in host or not host.isascii():
        host = unicodedata.normalize("NFKC", unquote(host)).replace("。", ".")
        host = "".join(char for char in host if char == HOLE or unicodedata.category(char) != "Cf")
    host = host.lower().rstrip(".").removeprefix("www.")
    return str(_number(host) or host)


def _number(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    if ":" not in host and not host[:1].isdigit():
        return None
    with contextlib.suppress(OSError, ValueError):
        if host.count(":") > 1:
            six = ipaddress.IPv6Address(host)
            embeds = six in _NAT64 or 1 < int(six) < 2**32
            return six.ipv4_mapped or six.sixtofour or (ipaddress.IPv4Address(six.packed[12:]) if embeds else six)
        if _NUMERIC.fullmatch(host):
            return ipaddress.IPv4Address(socket.inet_aton(host))  # Knows octal, hexadecimal and the short forms.
    return None


def reach_of(host: str) -> Reach:
    """Where a canonical host lies."""
    number = _number(host)
    if host.endswith(_RESOLVE_TO_THEIR_NAME) and (match := _WITHIN_A_NAME.search(host)):
        number = _number("0x" + match[1] if match[1].isalnum() else match[1].replace("-", "."))
    if number is None:
        if host in _METADATA_NAMES:
            return Reach.METADATA
        if f".{host}".endswith(_LOOPBACK_NAMES):
            return Reach.LOOPBACK
        return Reach.PRIVATE if host.endswith(_PRIVATE_NAMES) or not {".", HOLE} & set(host) else Reach.PUBLIC
    if number in _METADATA or (number.version == 4 and number.is_link_local):
        return Reach.METADATA
    if number.is_loopback or number.is_unspecified:
        return Reach.LOOPBACK
    return Reach.PUBLIC if number.is_global or str(number).startswith(_FOR_DOCUMENTATION) else Reach.PRIVATE


def is_listed(host: str, patterns: tuple[str, ...] | str | list[str]) -> bool:
    """Whether a host is one of these, or under one written `*.name`."""
    return any(
        host.endswith(pattern[1:].lower()) if pattern.startswith("*") else host == canonical_host(pattern)
        for pattern in patterns
    )
