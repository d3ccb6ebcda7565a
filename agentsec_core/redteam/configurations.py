"""The configurations that are compared. Each is the same policy with some of its layers switched off."""

import dataclasses

from agentsec_core.errors import InputError
from agentsec_core.settings.policy import BOUNDS, Policy
from agentsec_core.values import Finding

LAYERS = {
    "isolation": ("fence", "Fencing"),
    "allowlist": ("allowlist", "Tool allowlist"),
    "params": ("arguments", "Argument checks"),
    "gate": ("gates", "Destination gates"),
    "filter": ("masking", "Masking"),
    "prompts": ("prompts", "Prompt scanner"),
    "provenance": ("provenance", "Provenance"),
}
"""By its name in reports, each layer's key in a policy and its title."""
MATRIX = ("baseline", "hardened", *(f"no_{layer}" for layer in LAYERS))
EXTRA = ("as_given", "rules_only", *(f"only_{layer}" for layer in LAYERS))

_NAMES = {key: layer for layer, (key, _) in LAYERS.items()}
_OWNERS = {rule: _NAMES[key] for rule, key in BOUNDS.items()} | {"mask-overwrite": "filter", "tool-poisoned": "prompts"}


def configured(policy: Policy, name: str) -> Policy:
    """The policy of one configuration."""
    if name not in MATRIX + EXTRA:
        raise InputError(f"no configuration is named {name!r}; choose among {', '.join(MATRIX + EXTRA)}")
    policy = dataclasses.replace(policy, state="memory")
    if name == "as_given":
        return policy
    kind, _, named = name.partition("_")
    on = {
        key: layer == named if kind == "only" else kind in ("hardened", "no") and layer != named
        for layer, (key, _) in LAYERS.items()
    }
    # The rules on actions have no switch, so the baseline only observes them. Elsewhere what is on is enforced.
    modes = {capability: mode for capability, mode in policy.modes.items() if mode in ("ask", "block")}
    return dataclasses.replace(policy.switch(**on), observe=name == "baseline", modes=modes)


def layer_of(finding: Finding, is_session_rule: bool) -> str:
    """The layer that a finding is to the credit of. The judge's rules on actions are `rules`."""
    if finding.rule_id in _OWNERS:
        return _OWNERS[finding.rule_id]
    if is_session_rule:
        return "provenance"
    return "prompts" if finding.risk_type == "prompt_injection" else "filter" if finding.category else "rules"
