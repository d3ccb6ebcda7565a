"""AgentSecCore's mode variables and plugin settings, as changes to a policy. A variable beats a plugin's setting."""

import dataclasses
from collections.abc import Mapping
from typing import Any, NamedTuple

from agentsec_core.errors import ConfigError
from agentsec_core.settings.policy import MODES, Policy, Prompts

SCAN_MODE = "PROMPT_SCANNER_SCAN_MODE"
_SYNONYMS = {"debug": "observe", "deny": "block"}


class Capability(NamedTuple):
    name: str
    mode: str
    """Its key in a policy's `modes`."""
    prefix: str
    """Of its variables."""
    sections: tuple[str, ...]
    """Its names under `capabilities` in a plugin's settings."""


CAPABILITIES = (
    Capability("code-scan", "code", "CODE_SCANNER", ("code-scan", "scan-code")),
    Capability("observability", "", "OBSERVABILITY", ("observability",)),
    Capability("pii-check", "pii", "PII_CHECKER", ("pii-scan-user-input", "pii-check")),
    Capability("prompt-scan", "prompt", "PROMPT_SCANNER", ("prompt-scan-user-input", "prompt-scan")),
    Capability("skill-ledger", "skill", "SKILL_LEDGER", ("skill-ledger",)),
)
_SWITCHES = {"prompt": ("promptScanBlock", "block"), "code": ("codeScanRequireApproval", "ask")}


class Choice(NamedTuple):
    """What a caller has asked of one capability."""

    enabled: bool = True
    mode: str = ""
    """Empty leaves it to the policy."""


def flag(value: object) -> bool | None:
    return {"true": True, "false": False}.get(str(value).strip().lower())


def mode(value: object) -> str:
    word = str(value).strip().lower()
    return _SYNONYMS.get(word, word if word in MODES else "")


def scan_mode(value: object) -> str:
    word = str(value).strip().lower()
    return word if word in ("fast", "standard", "strict") else ""


def choice(capability: Capability, variables: Mapping[str, str], plugin: Mapping[str, Any]) -> Choice:
    """A value that is not understood counts as unset."""
    sections = _mapping(plugin.get("capabilities"))
    own = next((_mapping(sections[name]) for name in capability.sections if name in sections), {})
    legacy = variables.get("PII_CHECKER_ENABLED") if capability.mode == "pii" else None
    flags = map(flag, (variables.get(f"{capability.prefix}_HOOK_ENABLED"), legacy, own.get("enabled")))
    switch, when_on = _SWITCHES.get(capability.mode, ("", ""))
    modes = (
        mode(variables.get(f"{capability.prefix}_MODE")),
        mode(own.get("policy")),
        {True: "block", False: "observe", None: ""}[flag(own.get("enable_block", own.get("enableBlock")))],
        {True: when_on, False: "observe", None: ""}[flag(plugin.get(switch))],
    )
    enabled = next((it for it in flags if it is not None), True)
    return Choice(enabled, next(filter(None, modes), "") if capability.mode else "")


def choices(variables: Mapping[str, str], plugin: Mapping[str, Any] | str) -> dict[str, Choice]:
    """By the key in a policy's `modes`; that of `observability` is empty."""
    if isinstance(plugin, str):
        import tomllib

        try:
            plugin = tomllib.loads(plugin)
        except tomllib.TOMLDecodeError as error:
            raise ConfigError(f"the plugin's config.toml: {error}") from None
    return {it.mode: choice(it, variables, plugin) for it in CAPABILITIES}


def applied(policy: Policy, chosen: Mapping[str, Choice], variables: Mapping[str, str]) -> Policy | None:
    """None if nothing changes. A capability that is switched off still observes, so self-protection holds."""
    modes = {name: it.mode if it.enabled else "observe" for name, it in chosen.items() if name and it != Choice()}
    depth = scan_mode(variables.get(SCAN_MODE))
    if not modes and not depth:
        return None
    prompts = Prompts(policy.prompts.enabled and chosen["prompt"].enabled, depth or policy.prompts.mode)
    return dataclasses.replace(policy, modes=policy.modes | modes, prompts=prompts)


def _mapping(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, Mapping) else {}
