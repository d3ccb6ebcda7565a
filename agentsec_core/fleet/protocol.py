"""What a machine and the service say to each other, and how a policy is signed. It touches no disk or network."""

import json
import re
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from agentsec_core._ed25519 import PREFIX, signed_by
from agentsec_core.auditor.relay import MOST_RECORDS
from agentsec_core.errors import InputError, IntegrityError
from agentsec_core.text.display import printable

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

ROUTES = "/api/v1/fleet"
TOKEN_PREFIX = "agentsec_enrol1_"
CREDENTIAL_PREFIX = "agentsec_machine1_"
NAME = r"^\w[\w.-]{0,63}$"
_DOMAIN = b"agent-sec fleet policy 1\x00"

Count = Annotated[int, Field(ge=0, lt=1 << 53)]
Word = Annotated[str, AfterValidator(lambda text: printable(text[:64])[:64])]


class Message(BaseModel):
    """Unknown fields are ignored, so that either side can be upgraded first."""

    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)


class Report(Message):
    """How a machine says that it is doing."""

    system: Word = ""
    version: Word = ""
    policy_version: Count | None = None
    pending: Count = 0
    lost: Count = 0
    problem: Annotated[str, AfterValidator(lambda text: printable(text[:500])[:500])] = ""


class SignedPolicy(Message):
    document: str
    """JSON text. It is signed as it stands, so neither side has to spell it the other's way."""
    signature: str


class Application(Message):
    token: str = Field(max_length=200, repr=False)
    name: str = Field(pattern=NAME)
    search_key: str = Field(pattern="^[0-9a-f]{64}$", repr=False)
    credential: str = Field("", max_length=200, repr=False)
    """That of an earlier enrolment, whose name and records it then keeps."""


class Admission(Message):
    id: Word
    name: Word
    credential: str = Field(pattern=r"^[0-9A-Za-z_]{1,200}$", repr=False)
    policy: SignedPolicy


class Orders(Message):
    policy: SignedPolicy | None
    """None if the machine has the version in force."""


class Delivery(Message):
    format: Literal[1] = 1
    stream: Literal["security-events", "observability"]
    records: list[Any] = Field(max_length=MOST_RECORDS)


class Acknowledgement(Message):
    """Sent once the records are on disk."""

    stored: Count
    known: Count
    """Stored by an earlier delivery."""
    refused: Count


def key_in(token: str) -> str:
    """The service's public key. It travels in the token, so a machine never has to take the network's word for it."""
    found = re.fullmatch(TOKEN_PREFIX + "[0-9a-f]{32}_([0-9a-f]{64})", token)
    if found is None:
        raise InputError("that is not an enrolment token, or not all of one; `agent-sec-cli fleet token` makes them")
    return PREFIX + found[1]


def sign(key: "Ed25519PrivateKey", document: dict[str, Any]) -> SignedPolicy:
    text = json.dumps(document, sort_keys=True)
    return SignedPolicy(document=text, signature=key.sign(_DOMAIN + text.encode()).hex())


def opened(policy: SignedPolicy, key: str, held: int | None) -> dict[str, Any]:
    """The document, if the pinned key has signed it and it is no older than the version `held`."""
    if not signed_by(key, policy.signature, _DOMAIN + policy.document.encode(errors="replace")):
        raise IntegrityError(f"the policy is not signed by the fleet's key {key}")
    document: dict[str, Any] = json.loads(policy.document)
    if held is not None and document["version"] < held:
        raise IntegrityError(f"the policy on offer, version {document['version']}, is older than version {held} here")
    return document
