"""The named checks that rules refer to. Each gives a factor from 0 (no such value) to 1 for the rule's confidence."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from typing import TYPE_CHECKING

from agentsec_core.errors import ConfigError
from agentsec_core.scanner.pii.validators.candidate import Candidate, stands_alone

if TYPE_CHECKING:
    from agentsec_core.rulepack.schema.pii import PiiRule

__all__ = ["Candidate", "Validator", "stands_alone", "validator_named"]

Validator = Callable[[Candidate], float]

# A module is imported when one of its checks is first needed.
MODULES = {
    "keys": ("key", "random_key", "jwt", "bearer", "basic_auth", "private_key", "opaque_string"),
    "fields": (
        "password_field",
        "secret_field",
        "token_field",
        "key_field",
        "password",
        "chosen_password",
        "nearby_secret",
    ),
    "addresses": ("email", "spelled_email", "ip_address", "phone", "national_phone", "labelled_phone", "cn_mobile"),
    "numbers": ("card", "iban", "cn_id", "luhn", "hk_id", "tw_id", "sg_id", "document"),
}


def validator_named(name: str, rule: PiiRule) -> Validator:
    """`stdnum.br.cpf` and the like name a module of python-stdnum. No name means any key that is no placeholder."""
    if not name and rule["category"] != "credential":
        return lambda _: 1.0
    name = name or "key"
    try:
        if name.startswith("stdnum."):
            is_valid = importlib.import_module(name).is_valid
            return lambda it: len(set(it.digits)) > 1 and (is_valid(it.value) or is_valid(it.compact))
        (module,) = (module for module, names in MODULES.items() if name in names)
    except (ImportError, AttributeError, ValueError):
        raise ConfigError(f"the rule {rule['id']} names the validator {name!r}, which does not exist") from None
    validator: Validator = getattr(importlib.import_module(f"{__name__}.{module}"), name)
    return validator
