"""A machine's connection to the service."""

import contextlib
import json
import ssl
import time
from typing import Self, TypeVar
from urllib.parse import urlsplit

import httpx

from agentsec_core.errors import AgentSecError, InputError
from agentsec_core.fleet.protocol import ROUTES, Message
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.settings.models import is_local_host

M = TypeVar("M", bound=Message)
_TIMEOUT_SECONDS = 30
_MOST_REPLY_BYTES = 16 << 20


class FleetError(AgentSecError):
    """The service could not be reached, or said no. `status` is that of its reply, or 0."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


def checked_url(url: str) -> str:
    """Credentials and records cross the network only under TLS."""
    try:
        parts = urlsplit(url.strip())
        host, usable = parts.hostname or "", parts.port != 0 and not (parts.query or parts.fragment)
    except ValueError:
        usable = False
    if not usable or not host or parts.scheme not in ("http", "https") or "@" in parts.netloc:
        raise InputError("the service's address must look like https://guard.example.com, with no user or query")
    if parts.scheme == "http" and not is_local_host(host):
        raise InputError("plain http would show the token and the records to the network; use https")
    return parts.geturl().rstrip("/")


class Line:
    """It follows no redirect. `authorities` are PEM certificates to trust in place of the system's."""

    def __init__(self, url: str, authorities: str, credential: str = "") -> None:
        self._url = url
        try:
            trust = url.startswith("https:") and ssl.create_default_context(cadata=authorities or None)
        except (ssl.SSLError, ValueError, TypeError):
            raise InputError("the authorities to trust must be certificates in PEM form") from None
        headers = {"Content-Type": "application/json", "Accept-Encoding": "identity"}
        if credential:
            headers["Authorization"] = f"Bearer {credential}"
        remote = not is_local_host(urlsplit(url).hostname or "")
        self._client = httpx.Client(headers=headers, timeout=_TIMEOUT_SECONDS, verify=trust, trust_env=remote)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def ask(self, route: str, body: bytes, kind: type[M]) -> M:
        reply, deadline = bytearray(), time.monotonic() + 4 * _TIMEOUT_SECONDS
        try:
            with self._client.stream("POST", f"{self._url}{ROUTES}/{route}", content=body) as response:
                for chunk in response.iter_raw():
                    reply += chunk
                    if len(reply) > _MOST_REPLY_BYTES or time.monotonic() > deadline:
                        raise FleetError(f"{self._url}: its reply is too long or too slow")
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            why = error if isinstance(error, httpx.ConnectError) else type(error).__name__
            raise FleetError(f"{self._url} cannot be reached: {why}") from None
        if response.status_code != 200:
            raise FleetError(f"{self._url}: {self._refusal(response.status_code, reply)}", response.status_code)
        try:
            return kind.model_validate_json(reply)
        except ValueError:
            raise FleetError(f"{self._url}: its reply is not that of an agent-sec service") from None

    def _refusal(self, status: int, reply: bytearray) -> str:
        if status == 401 and "Authorization" in self._client.headers:
            return "it has revoked this machine, or does not know it; enrol again with a new token"
        with contextlib.suppress(ValueError, TypeError, KeyError, RecursionError):
            return f"{excerpt(str(json.loads(reply)['detail']), width=300)} ({status})"
        return f"it answered with the status {status}"
