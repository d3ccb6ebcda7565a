"""Ed25519 signatures over a pack's digest."""

import json
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from agentsec_core._ed25519 import PREFIX, from_pem, new_pem, public_name, signed_by
from agentsec_core._state import data_dir, write_private
from agentsec_core.errors import ConfigError, IntegrityError

_FORMAT = 1
_DOMAIN = b"agent-sec rule pack\x00"


def signing_key(path: Path | None = None) -> Ed25519PrivateKey:
    """Read a PEM key. Without a path it is the user's own, which is made on first use."""
    if path is None:
        path = data_dir() / "keys" / "pack-signing.pem"
        if not path.exists():
            write_private(path, new_pem())
    key = from_pem(path.read_bytes())
    if key is None:
        raise ConfigError(
            f"{path}: not an unencrypted Ed25519 key in PEM form; make one with `openssl genpkey -algorithm ed25519`"
        )
    return key


def sign(digest: str, key: Ed25519PrivateKey) -> bytes:
    """The content of a signature file."""
    record = {
        "format": _FORMAT,
        "digest": digest,
        "key": public_name(key),
        "signature": key.sign(_DOMAIN + digest.encode()).hex(),
    }
    return json.dumps(record, indent=2).encode() + b"\n"


def signer(name: str, signature_file: bytes, digest: str) -> str:
    """The public key that signed this digest. Whether to trust that key is for a pin to say."""
    try:
        record = json.loads(signature_file)
        if record["format"] != _FORMAT:
            raise IntegrityError(f"{name}: this signature format needs a later agent-sec")
        if record["digest"] != digest:
            raise IntegrityError(
                f"{name}: the pack was changed after signing (its digest is now {digest}); reinstall it"
            )
        key = PREFIX + bytes.fromhex(record["key"].removeprefix(PREFIX)).hex()
        if not signed_by(key, record["signature"], _DOMAIN + digest.encode()):
            raise IntegrityError(f"{name}: the signature was not made by the key it names")
    except (ValueError, KeyError, TypeError, AttributeError):
        raise IntegrityError(f"{name}: not a signature file; reinstall the pack") from None
    return key
