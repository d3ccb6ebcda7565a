"""The `review` section: the model that a `Guard` asks about calls left open. A project's settings have no say in it."""

import dataclasses
import ipaddress
import json
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from agentsec_core.errors import ConfigError, InputError
from agentsec_core.settings.base import Section


class Service(NamedTuple):
    """A known provider."""

    name: str
    base_url: str
    domain: str = ""
    """A base URL on this host, or under it, is taken for this provider's."""
    aliases: tuple[str, ...] = ()


_OTHER = Service("openai-compatible", "", aliases=("other", "custom", "local"))
_SERVICES = (
    Service("openrouter", "https://openrouter.ai/api/v1", "openrouter.ai"),
    Service("openai", "https://api.openai.com/v1", "api.openai.com"),
    Service("anthropic", "https://api.anthropic.com", "anthropic.com", ("claude",)),
    Service(
        "gemini",
        "https://generativelanguage.googleapis.com/v1beta/openai",
        "generativelanguage.googleapis.com",
        ("google",),
    ),
    Service("deepseek", "https://api.deepseek.com/v1", "api.deepseek.com"),
    Service("groq", "https://api.groq.com/openai/v1", "api.groq.com"),
    Service("mistral", "https://api.mistral.ai/v1", "api.mistral.ai"),
    Service("together", "https://api.together.xyz/v1", "api.together.xyz"),
    Service("xai", "https://api.x.ai/v1", "api.x.ai", ("xai-grok",)),
    Service("minimax", "https://api.minimaxi.com/v1", "api.minimaxi.com"),
    Service("minimax-anthropic", "https://api.minimaxi.com/anthropic"),
    Service("gitcode", "https://api-ai.gitcode.com/v1", "api-ai.gitcode.com"),
    Service("zai-coding-plan", "https://api.z.ai/api/coding/paas/v4", "api.z.ai"),
    Service("zhipu", "https://open.bigmodel.cn/api/paas/v4", "open.bigmodel.cn", ("zai", "glm-cn", "bigmodel")),
    Service("ollama", "http://localhost:11434"),
    _OTHER,
)
_NAMED = {name: service for service in _SERVICES for name in (service.name, *service.aliases)}
_OLLAMA_PORT = 11434

_RANGES = {
    "timeout": (0.1, 600),
    "retries": (0, 10),
    "temperature": (0, 2),
    "max_tokens": (64, 100_000),
    "max_prompt_tokens": (1200, 32_000),
    "max_parts": (1, 32),
    "cache_size": (0, 100_000),
}
_KEY = "AGENT_MOSS_LLM_API_KEY"
_VARIABLES: dict[str, tuple[str, Callable[[str], object]]] = {
    "AGENT_MOSS_LLM_MODEL": ("model", str),
    "AGENT_MOSS_LLM_BASE_URL": ("base_url", str),
    _KEY: ("api_key_env", lambda _: _KEY),
    "AGENT_MOSS_LLM_TIMEOUT": ("timeout", float),
    "AGENT_MOSS_LLM_RETRIES": ("retries", int),
    "AGENT_MOSS_LLM_TEMPERATURE": ("temperature", float),
    "AGENT_MOSS_LLM_MAX_TOKENS": ("max_tokens", int),
    "AGENT_MOSS_LLM_MAX_PROMPT_TOKENS": ("max_prompt_tokens", lambda text: int(text) or 1500),
    "AGENT_MOSS_LLM_FAIL_MODE": ("on_failure", lambda text: {"fail_open": "ask", "fail_closed": "deny"}[text.lower()]),
    "AGENT_MOSS_DISABLE_CACHE": ("cache_size", lambda text: 0 if text == "1" else None),
}
_AGENTMOSS_MODEL = "anthropic/claude-3.5-sonnet"


@dataclass(frozen=True)
class ReviewSettings(Section):
    """Name a `model`, and a `provider` or a `base_url`."""

    model: str = ""
    provider: str = ""
    """Empty means that the base URL decides."""
    base_url: str = ""
    api_key_env: str = ""
    """The variable that holds the key. No other is ever read, and no file holds the key itself."""
    enabled: bool = True
    timeout: float = 20
    """Seconds for the whole review of one call, with all its retries."""
    retries: int = 2
    temperature: float = 0
    max_tokens: int = 1024
    """Of the reply, and of any thinking before it."""
    max_prompt_tokens: int = 1500
    max_parts: int = 8
    """How many prompts a long command or script may take. A longer one counts as a failure."""
    cache_size: int = 1000
    on_failure: str = "ask"
    strictest: str = "deny"
    """With `ask`, a person can approve whatever the model objects to."""
    skip: tuple[str, ...] | str = ()
    """The checklists to switch off."""
    extra_body: str = "{}"
    """A JSON object of further fields for each request to an OpenAI-style or Anthropic service."""

    def __post_init__(self) -> None:
        self._as_tuples("skip")
        for name in ("model", "base_url", "api_key_env"):
            self._set(name, getattr(self, name).strip())
        for name in ("provider", "on_failure", "strictest"):
            self._set(name, getattr(self, name).strip().lower())
        if self.provider and self.provider not in _NAMED:
            raise InputError(f"the review `provider` must be one of {', '.join(it.name for it in _SERVICES)}")
        if not {self.on_failure, self.strictest} <= {"ask", "deny"}:
            raise InputError("`on_failure` and `strictest` must be ask or deny")
        if self.api_key_env and not re.fullmatch(r"[A-Z_][A-Z0-9_]{0,63}", self.api_key_env):
            raise InputError("`api_key_env` must be the name of a variable, in capitals, and not the key itself")
        if self.base_url:
            _check_url(self.base_url)
        if not _is_object(self.extra_body):
            raise InputError("""`extra_body` must be a JSON object in quotes, such as '{"top_k": 20}'""")
        for name, (least, most) in _RANGES.items():
            if not least <= getattr(self, name) <= most:
                raise InputError(f"the review `{name}` must be from {least} to {most}")

    @property
    def service(self) -> Service:
        """The provider, named or told from the base URL, with the URL to use."""
        service = _NAMED.get(self.provider) or _detected(self.base_url)
        url = (self.base_url or service.base_url).rstrip("/").removesuffix("/chat/completions")
        return service._replace(base_url=url)

    def key(self) -> str:
        """The key, or nothing for a server that needs none."""
        if not self.api_key_env:
            if self.service.name in ("ollama", _OTHER.name) or is_nearby(self.service.base_url):
                return ""
            raise ConfigError(f"review: {self.service.name} needs a key; set `api_key_env` or {_KEY}")
        key = os.environ.get(self.api_key_env, "").strip()
        if not re.fullmatch(r"[!-~]+", key):
            raise ConfigError(
                f"review: the variable that `api_key_env` names {'holds no key' if key else 'is not set'}"
            )
        return key


def review_in_force(admin: ReviewSettings | None, user: ReviewSettings | None) -> ReviewSettings | None:
    """The administrator's section as it stands, or else the user's with AgentMoss's variables on top."""
    settings = admin or _with_variables(user)
    if settings is None or not settings.enabled:
        return None
    if not settings.model:
        raise ConfigError("review: name a `model`, or set AGENT_MOSS_LLM_MODEL")
    if not settings.service.base_url:
        raise ConfigError("review: name a `provider` or a `base_url`, or set AGENT_MOSS_LLM_BASE_URL")
    return settings


def _with_variables(user: ReviewSettings | None) -> ReviewSettings | None:
    given = {name: text for name in _VARIABLES if (text := os.environ.get(name, "").strip())}
    if os.environ.get("AGENT_MOSS_DISABLE_LLM", "").strip().lower() in ("1", "true"):
        return None
    if user is None and given.keys().isdisjoint([_KEY, "AGENT_MOSS_LLM_MODEL", "AGENT_MOSS_LLM_BASE_URL"]):
        return None
    settings = user or ReviewSettings()
    for variable, text in given.items():
        name, read = _VARIABLES[variable]
        try:
            change: dict[str, Any] = {} if (value := read(text)) is None else {name: value}
            settings = dataclasses.replace(settings, **change)
        except InputError as error:
            raise ConfigError(f"{variable}: {error}") from None
        except ValueError:
            raise ConfigError(f"{variable}: expected a number") from None
        except KeyError:
            raise ConfigError(f"{variable}: expected fail_open or fail_closed") from None
    if _KEY in given and not settings.provider and not settings.base_url:
        settings = dataclasses.replace(settings, provider="openrouter")
    if _KEY in given and not settings.model and settings.service.name == "openrouter":
        settings = dataclasses.replace(settings, model=_AGENTMOSS_MODEL)
    return settings


def _detected(url: str) -> Service:
    parts = urlsplit(url)
    host = "." + (parts.hostname or "")
    service = next((it for it in _SERVICES if it.domain and host.endswith("." + it.domain)), _OTHER)
    if service.name == "minimax" and parts.path.startswith("/anthropic"):
        return _NAMED["minimax-anthropic"]
    return _NAMED["ollama"] if service is _OTHER and parts.port == _OLLAMA_PORT else service


def is_nearby(url: str) -> bool:
    """Whether a URL is on this machine or a private network, going by its spelling alone."""
    host = urlsplit(url).hostname or ""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".localhost", ".local", ".internal", ".lan", ".svc"))


def _is_object(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except (ValueError, TypeError):
        return False


def _check_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        plain = url.isprintable() and not set(url) & set("@\\?# ") and parts.port != 0
        valid = plain and parts.scheme in ("http", "https") and bool(parts.hostname)
    except ValueError:
        valid = False
    if not valid:
        raise InputError("the review `base_url` must be an http or https URL with no user name or query")
    if parts.scheme == "http" and not is_nearby(url):
        raise InputError("the review `base_url` must be https, unless it is on this machine or a private network")
