"""Signed statements about a chain, which anyone who has the public key can check."""

import json
import time
from typing import TYPE_CHECKING

from agentsec_core._ed25519 import public_name, signed_by
from agentsec_core.auditor.records import FORMAT, Record, Stream, timestamp
from agentsec_core.store.keys import Keys

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

KEY_USE = "audit"
_DOMAIN = b"agent-sec audit checkpoint\x00"


def own_key(keys: Keys) -> str:
    return public_name(_private_key(keys))


def existing_key(keys: Keys) -> str:
    """The store's public key, or nothing: checking evidence must not make keys."""
    return own_key(keys) if (keys.secret_path if keys.shared else keys.signing_path(KEY_USE)).exists() else ""


def sign(keys: Keys, stream: Stream, kind: str, seq: int, hash_: str, **more: object) -> Record:
    """Say that record `seq` has this hash. The kind `pruned` adds that retention removed it and all before it."""
    key = _private_key(keys)
    statement = {
        "format": FORMAT,
        "stream": stream.name,
        "kind": kind,
        "seq": seq,
        "hash": hash_,
        "signed_at": timestamp(time.time_ns() // 1000),
        **more,
        "key": public_name(key),
    }
    return statement | {"signature": key.sign(_message(statement)).hex()}


def authentic(text: object, stream: Stream, public: str) -> Record | None:
    """The statement in this JSON text, if that key signed it for this stream."""
    try:
        statement: Record = json.loads(str(text))
        signature = statement.pop("signature")
        valid = statement["stream"] == stream.name and signed_by(public, signature, _message(statement))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None
    return statement if valid else None


def _private_key(keys: Keys) -> "Ed25519PrivateKey":
    return keys.derived_signing_key(KEY_USE) if keys.shared else keys.signing_key(KEY_USE)


def _message(statement: Record) -> bytes:
    return _DOMAIN + json.dumps(statement, sort_keys=True, separators=(",", ":")).encode()
