"""Tells when a token goes where it belongs: to this machine, or to the service that its variable is named for."""

import re

from agentsec_core.effects.value import Value

NAMED = "token:"
"""Starts the label that keeps the name of the variable that a token came from."""

_HOST = re.compile(r"(?:https?://)?([a-z0-9.-]+|\[::1\])(?::(?:\d+|\0))?(?:[/?]|\Z)")
_LOOPBACK = re.compile(r"localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\]")
# Any other subdomain may be a customer's, as under `github.io` or `vercel.app`.
_SERVICE = re.compile(r"(?:(?:api|www)\.)?([a-z0-9]+)\.(?:com|org|io|ai)|(?!storage\.)[a-z]+\.(googleapis)\.com")
_ENDINGS = ("", "api", "apis", "map")
_PROVIDERS = {"gemini": "google", "youtube": "google", "gh": "github", "hf": "huggingface"}
_NOBODY = frozenset(["api", "key", "token", "secret", "access", "private", "password", "passwd", "auth", "my", "app"])


def tags_of(address: Value, data: Value) -> list[str]:
    """`loopback` or `issuer`, if either is true of the address that the data is sent to."""
    match = _HOST.match(address.text.lower())
    if match is None:
        return []
    if _LOOPBACK.fullmatch(match[1]):
        return ["loopback"]
    names = [label.removeprefix(NAMED) for label in data.labels if label.startswith(NAMED)]
    service = _SERVICE.fullmatch(match[1])
    return ["issuer"] if names and service and all(_is_for(name, service[1] or service[2]) for name in names) else []


def _is_for(variable: str, service: str) -> bool:
    words = variable.lower().split("_")
    names = {*words, "".join(words[:2])} - _NOBODY
    return any(_PROVIDERS.get(name, name) + ending == service for name in names for ending in _ENDINGS)
