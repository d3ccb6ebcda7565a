"""Reads AgentMoss's variables and files. A variable beats `agent_moss_settings.json`, which beats the configuration."""

import json
import math
import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from agentsec_core._state import data_dir, moved_dir
from agentsec_core.errors import ConfigError, InputError
from agentsec_integrations.service.options import MODES, Options

PREFIX = "AGENT_MOSS_"
SYSTEM_SOCKET = "/var/run/agent_moss/agent_moss.sock"

_NAME = re.compile(r"[A-Za-z0-9][\w.-]{0,63}", re.ASCII)
_MODEL = {
    "llm.model": "LLM_MODEL",
    "llm.base_url": "LLM_BASE_URL",
    "llm.api_key": "LLM_API_KEY",
    "llm.temperature": "LLM_TEMPERATURE",
    "llm.max_tokens": "LLM_MAX_TOKENS",
    "timeout.total_timeout": "LLM_TIMEOUT",
    "retry.max_retries": "LLM_RETRIES",
}
_SWITCHES = {
    f"security.{layer}{joint}enabled": variable
    for layer, variable in [("heuristic", "HEURISTIC"), ("logic_rules", "LOGIC_RULES"), ("llm_analysis", "LLM")]
    for joint in "._"
} | {"cache.enabled": "CACHE"}
_LOOSENING = ("DISABLE_HEURISTIC", "DISABLE_LOGIC_RULES", "OVERRIDE_RULES_DIR", "RULES_ROOT", "DATA_DIR")
_UNUSED = ("security.rules_path", "security.skills_dir", "os_profile.dir", "llm.extra_body")
"""Keys that would change verdicts, so that leaving them out must not pass in silence."""


def moss_folder() -> Path:
    usual = data_dir() / "agentmoss" if moved_dir() else "~/.config/agentmoss"
    return Path(_variable("DATA_DIR") or usual).expanduser()


def instance() -> str:
    name = _variable("INSTANCE")
    if name and not _NAME.fullmatch(name):
        raise ConfigError(f"{PREFIX}INSTANCE: a name has up to 64 letters, digits, dots, dashes and underscores")
    return name


def adopt_files(named: str | None = None) -> tuple[dict[str, str], list[str]]:
    """Set the variables that the files stand for. Returns the configuration by dotted key, and notices."""
    notices: list[str] = []
    is_pointed_to = bool(_variable("DATA_DIR"))
    settings = Path(_variable("SETTINGS_PATH") or moss_folder() / "agent_moss_settings.json")
    if settings.is_file():
        words = {"true": "1", "false": "0"}
        found = {name: words.get(it.lower(), it) for name, it in _read(settings).items() if name.startswith(PREFIX)}
        notices += _adopt(settings, found, is_pointed_to or bool(_variable("SETTINGS_PATH")))
    candidates = (moss_folder() / f"config.{suffix}" for suffix in ("json", "yaml", "yml", "toml"))
    chosen = named or _variable("CONFIG_PATH")
    path = Path(chosen).expanduser() if chosen else next(filter(Path.is_file, candidates), None)
    if path is None:
        return {}, notices
    config = _read(path)
    try:
        variables = {f"DISABLE_{name}": "1" for key, name in _SWITCHES.items() if not _is_on(config, key)}
        variables |= _model_variables(config, bool(chosen))
    except InputError as error:
        raise ConfigError(f"{path}: {error}") from None
    notices += _adopt(path, {PREFIX + name: it for name, it in variables.items()}, is_pointed_to or bool(chosen))
    if system := config.get("os_profile.type"):
        os.environ.setdefault("AGENT_SEC_PROFILE", "linux" if system.lower() == "harmony" else system)
    unused = [key for key in _UNUSED if any(name.startswith(key) for name in config)]
    unused += ["security.enabled"] * (config.get("security.enabled", "").lower() == "false")
    unused += ["security.formal_observe_mode"] * (config.get("security.formal_observe_mode", "").lower() == "true")
    return config, notices + [f"{path}: `{key}` has no effect" for key in unused]


def _adopt(path: Path, variables: dict[str, str], is_pointed_to: bool) -> Iterator[str]:
    """A file that is merely found may be left over from a trial, so it switches no rules off."""
    for name, value in variables.items():
        if is_pointed_to or name.removeprefix(PREFIX) not in _LOOSENING:
            os.environ.setdefault(name, value)
        elif value != "0":
            yield f"{path}: {name} is not taken from it, unless {PREFIX}DATA_DIR names its folder"


def _model_variables(config: dict[str, str], is_chosen: bool) -> dict[str, str]:
    """AgentMoss writes a file that names a hosted model and no key. That is no request to call one."""
    if not any(key.startswith("llm.") for key in config):
        return {}
    from agentsec_core.settings import user_settings
    from agentsec_core.settings.review import ReviewSettings, is_nearby

    if not is_chosen and user_settings().review:
        return {}
    given = config | {"llm.api_key": config.get("llm.api_key") or os.environ.get(config.get("llm.api_key_env", ""), "")}
    if "llm.base_url" not in given:
        given["llm.base_url"] = ReviewSettings(provider=config.get("llm.provider", "")).service.base_url
    is_keyless = bool(given["llm.base_url"]) and is_nearby(given["llm.base_url"])
    if not (given["llm.api_key"] or _variable("LLM_API_KEY") or is_keyless):
        return {}
    return {name: given[key] for key, name in _MODEL.items() if given.get(key)}


def options(config: Mapping[str, str], **flags: Any) -> Options:
    """From the command line's `flags`, where they are not None, and else the variables and the configuration."""
    flags = {name: value for name, value in flags.items() if value is not None}
    usual, name = Options(), instance()
    mode = flags.get("mode") or ("socket" if "socket" in flags else config.get("server.mode", "http").lower())
    if mode not in MODES:
        raise ConfigError(f"`server.mode` must be one of {', '.join(MODES)}")
    port = config.get("server.http_port", "0")
    if not (port.isdecimal() and int(port) < 65536):
        raise ConfigError("`server.http_port` must be a number from 0 to 65535")
    socket_mode = _variable("SOCKET_MODE") or "600"
    if not re.fullmatch("(0o?)?[0-7]{3}", socket_mode):
        raise ConfigError(f"{PREFIX}SOCKET_MODE: expected permissions such as 600")
    socket = flags.get("socket") or os.environ.get("AGENT_SEC_DAEMON_SOCKET") or config.get("server.socket_path")
    tokens = _agent_tokens()
    return Options(
        host=flags.get("host") or config.get("server.http_host", usual.host),
        port=flags.get("port", int(port)) or usual.port,
        mode=mode,
        socket="" if mode == "http" else os.path.abspath(os.path.expanduser(socket or _usual_socket(name))),
        socket_mode=0o666 if flags.get("shared") else int(socket_mode, 8),
        instance=name,
        console_token=_token("CONSOLE_TOKEN", _variable("CONSOLE_TOKEN")),
        agent_tokens=tokens or _moss_token(),
        agents_need_token=bool(tokens) or _variable("AUTH_MODE").lower() == "auto",
        allowed_hosts=tuple(it.lower() for it in flags.get("allowed_hosts", ())),
        allowed_origins=tuple(_origins()),
        max_body_bytes=int(_number("MAX_BODY_BYTES", usual.max_body_bytes, 1)),
        rate_limit=_number("RATE_LIMIT_QPS", usual.rate_limit, 0),
        max_inflight=int(_number("MAX_QUEUE", usual.max_inflight, 1)),
        keep_alive_seconds=int(_number("KEEP_ALIVE_SEC", usual.keep_alive_seconds, 1)),
        workers=flags.get("workers") or int(_number("WORKERS", usual.workers, 1)),
    )


def _usual_socket(name: str) -> str:
    if hasattr(os, "getuid") and os.getuid() == 0 and not name and "AGENT_SEC_DATA_DIR" not in os.environ:
        return SYSTEM_SOCKET
    return str(data_dir() / "service" / f"{name or 'service'}.sock")


def _agent_tokens() -> dict[str, str]:
    tokens = {}
    for entry in filter(str.strip, _variable("AGENT_TOKENS").split(",")):
        name, _, token = map(str.strip, entry.partition("="))
        if not _NAME.fullmatch(name) or not token:
            raise ConfigError(f"{PREFIX}AGENT_TOKENS: expected id=token,id=token")
        tokens[name.lower()] = _token("AGENT_TOKENS", token)
    descriptor, file = _variable("AUTH_TOKEN_FD"), _variable("AUTH_TOKEN_FILE")
    if token := _variable("AUTH_TOKEN"):
        tokens[""] = _token("AUTH_TOKEN", token)
    elif descriptor or file:
        variable = "AUTH_TOKEN_FD" if descriptor else "AUTH_TOKEN_FILE"
        try:
            with open(int(descriptor) if descriptor else file, encoding="utf-8-sig") as source:
                tokens[""] = _token(variable, source.read(4096).strip() or " ")
        except (OSError, ValueError) as error:
            raise ConfigError(f"{PREFIX}{variable}: cannot be read ({type(error).__name__})") from None
    return tokens


def _moss_token() -> dict[str, str]:
    """Clients that were set up for AgentMoss send the token that it left in its folder."""
    path = moss_folder() / "auth_token"
    return {"": path.read_text("utf-8-sig", "replace").strip()} if path.is_file() else {}


def _token(variable: str, token: str) -> str:
    if not re.fullmatch("[!-~]*", token):
        raise ConfigError(f"{PREFIX}{variable}: a token is one word of ASCII")
    return token


def _origins() -> Iterator[str]:
    for origin in filter(None, (it.strip().lower().rstrip("/") for it in _variable("CORS_ORIGINS").split(","))):
        if not re.fullmatch(r"[a-z][\w+.-]*://[^/*\s]+", origin):
            raise ConfigError(f"{PREFIX}CORS_ORIGINS: name each origin in full, as in https://app.example")
        yield origin


def _variable(name: str) -> str:
    return os.environ.get(PREFIX + name, "").strip()


def _number(name: str, usual: float, least: int) -> float:
    try:
        if least <= (number := float(_variable(name) or usual)) < math.inf:
            return number
    except ValueError:
        pass
    raise ConfigError(f"{PREFIX}{name}: expected a number, at least {least}")


def _is_on(config: Mapping[str, str], key: str) -> bool:
    value = config.get(key, "true").lower()
    if value not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise InputError(f"`{key}` must be true or false")
    return value in ("true", "yes", "on", "1")


def _read(path: Path) -> dict[str, str]:
    content, suffix = path.read_bytes(), path.suffix.lower()
    try:
        if suffix == ".json":
            data = json.loads(content)
        elif suffix == ".toml":
            data = tomllib.loads(content.decode("utf-8-sig"))
        else:
            from agentsec_core._documents import Document

            data = Document(str(path), content).data
    except UnicodeError:
        raise ConfigError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise ConfigError(f"{path}: not valid {suffix[1:].upper()}: {error}") from None
    if not isinstance(data, dict):
        raise ConfigError(f"{path}: expected a mapping of keys to values")
    return dict(_flattened(data))


def _flattened(data: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in data.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        elif (text := value.strip() if isinstance(value, str) else json.dumps(value, default=str)) not in (
            "",
            "null",
            "~",
        ):
            yield prefix + key, text
