"""Rules for secrets and personal data."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import AfterValidator, BeforeValidator, Field
from typing_extensions import TypedDict

from agentsec_core.rulepack.schema.base import RuleBase, Text, TextExamples, closed, one_or_many, shaped

_WAYS = ({"trigger"}, {"trigger", "rest"}, {"trigger", "pattern"}, {"labels", "shape"}, {"fields"})

Confidence = Annotated[float, Field(gt=0, le=1)]
Validator = Annotated[str, shaped(r"[a-z_]+|stdnum(\.[a-z_0-9]+)+", "a validator's name, such as stdnum.br.cpf")]
Words = Annotated[Text, shaped(r"[^,]*[^,\s][^,]*(,[^,]*[^,\s][^,]*)*", "words or phrases with commas between them")]


@closed
class Form(TypedDict, total=False):
    """One way in which a value is written."""

    trigger: Text
    """A pattern for the one-pass matcher. Without `pattern`, it is how the value starts."""
    rest: Text
    """How the value goes on after the trigger."""
    pattern: Text
    """Matched where the trigger ends. The value is its group `value`, or runs from its group `head` to its end."""
    labels: Words
    """Words that announce the value, as in `passport no. X1234567`."""
    shape: Text
    """The value that follows a label."""
    fields: Words
    """Names whose value is secret, in any syntax."""
    bare: bool
    """The value is a number that counts only if nothing beside it says that it is something else."""
    common: bool
    """The labels or fields include everyday words. For speed, they are passed over where no value could follow."""
    validator: Validator
    confidence: Confidence


def _one_way(form: Form) -> Form:
    if form.keys() - {"bare", "common", "validator", "confidence"} not in _WAYS:
        raise ValueError("expected `trigger` (with `rest` or `pattern`), `labels` with `shape`, or `fields`")
    return form


@closed
class PiiRule(RuleBase):
    type: Annotated[str, shaped(r"[a-z][a-z0-9_]{0,63}", "lower-case letters, digits and underscores")]
    category: Literal["credential", "personal_data", "custom"]
    match: Annotated[list[Annotated[Form, AfterValidator(_one_way)]], one_or_many, Field(min_length=1)]
    validator: NotRequired[Validator]
    confidence: NotRequired[Confidence]
    fallback: NotRequired[bool]
    """Not reported where another rule covers the value."""
    examples: TextExamples


def _with_defaults(rule: Any) -> Any:
    """Most rules are a vendor's key, for which `name` says enough."""
    if not isinstance(rule, dict):
        return rule
    category = rule.get("category", "credential" if rule.get("type", "api_key") in _CREDENTIALS else "personal_data")
    defaults: dict[str, object] = {"type": "api_key", "category": category}
    defaults["severity"] = "warn" if category == "personal_data" else "deny"
    if name := rule.get("name"):
        defaults["message"] = {"en": f"{name}.", "zh": f"疑似凭据：{name}。"}
    return defaults | {key: value for key, value in rule.items() if key != "name"}


_CREDENTIALS = ("api_key", "bearer_token", "generic_secret_field", "jwt", "private_key", "password", "webhook_url")


class Sections(TypedDict, total=False):
    pii: list[Annotated[PiiRule, BeforeValidator(_with_defaults)]]
