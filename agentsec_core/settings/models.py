"""The `models` section: which language models may be asked, and where. A project's settings have no say in it."""

import dataclasses
import ipaddress
import os
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from agentsec_core.errors import ConfigError, InputError
from agentsec_core.settings.base import Section

_VARIABLES = {
    "AGENT_SEC_MODEL_SERVICE_BACKEND": "backend",
    "AGENT_SEC_MODEL_SERVICE_BASE_URL": "base_url",
    "PROMPT_SCANNER_L2_MODEL": "guard",
    "AGENT_SEC_OLLAMA_MODEL": "chat",
}
_LONGEST_WAIT = 300


@dataclass(frozen=True)
class ModelSettings(Section):
    """With no model named, only the modes `strict` and `multi_turn` reach for one."""

    backend: str = "ollama"
    base_url: str = "http://localhost:11434"
    """On this machine only, since scanned text is sent there."""
    timeout: float = 30
    """Seconds for one answer."""
    guard: str = ""
    """A guard model, which answers `Safety: ...`. Naming one adds it to the mode `standard`."""
    chat: str = ""
    """A model that follows instructions, for `strict` and `multi_turn`."""

    def __post_init__(self) -> None:
        for name in ("base_url", "guard", "chat"):
            self._set(name, getattr(self, name).strip())
        self._set("backend", self.backend.strip().lower())
        if self.backend != "ollama":
            raise InputError("the model `backend` must be ollama")
        if not _is_loopback(self.base_url):
            raise InputError("the model `base_url` must be http or https on a loopback host, with no user name")
        if not 0 < self.timeout <= _LONGEST_WAIT:
            raise InputError(f"the model `timeout` must be more than 0 and at most {_LONGEST_WAIT} seconds")

    def with_variables(self) -> Self:
        """These settings with AgentSecCore's variables on top."""
        settings = self
        for variable, name in _VARIABLES.items():
            if value := os.environ.get(variable, "").strip():
                try:
                    settings = dataclasses.replace(settings, **{name: value})  # type: ignore[arg-type]
                except InputError as error:
                    raise ConfigError(f"{variable}: {error}") from None
        seconds = os.environ.get("AGENT_SEC_MODEL_SERVICE_TIMEOUT", "").strip()
        if seconds.isdecimal() and len(seconds) < 9 and 1 <= int(seconds) <= _LONGEST_WAIT:
            settings = dataclasses.replace(settings, timeout=int(seconds))
        return settings


def is_local_host(hostname: str) -> bool:
    """Whether the `hostname` of a split URL is this machine."""
    try:
        return ipaddress.ip_address(hostname).is_loopback
    except ValueError:
        return hostname == "localhost"


def _is_loopback(url: str) -> bool:
    try:
        parts = urlsplit(url)
        plain = url.isprintable() and not set(url) & set("@\\?# ") and parts.port != 0
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and plain and is_local_host(parts.hostname or "")
