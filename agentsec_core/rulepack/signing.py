"""Ed25519 signatures over a pack's digest."""

import json
from pathlib import Path

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from agentsec_core._state import data_dir, write_private
from agentsec_core.errors import ConfigError, IntegrityError

_FORMAT = 1
_DOMAIN = b"agent-sec rule pack\x00"
_KEY_PREFIX = "ed25519:"


def signing_key(path: Path | None = None) -> Ed25519PrivateKey:
    """Read a PEM key. Without a path it is the user's own, which is made on first use."""
    if path is None:
        path = data_dir() / "keys" / "pack-signing.pem"
        if not path.exists():
            pem = Ed25519PrivateKey.generate().private_bytes(
                serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
            )
            write_private(path, pem)
    try:
        key = serialization.load_pem_private_key(path.read_bytes(), password=None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise ConfigError(
            f"{path}: not an unencrypted Ed25519 key in PEM form; make one with `openssl genpkey -algorithm ed25519`"
        )
    return key


def sign(digest: str, key: Ed25519PrivateKey) -> bytes:
    """The content of a signature file."""
    record = {
        "format": _FORMAT,
        "digest": digest,
        "key": _KEY_PREFIX + key.public_key().public_bytes_raw().hex(),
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
        key = bytes.fromhex(record["key"].removeprefix(_KEY_PREFIX))
        signature = bytes.fromhex(record["signature"])
        Ed25519PublicKey.from_public_bytes(key).verify(signature, _DOMAIN + digest.encode())
    except InvalidSignature:
        raise IntegrityError(f"{name}: the signature was not made by the key it names") from None
    except (ValueError, KeyError, TypeError, AttributeError):
        raise IntegrityError(f"{name}: not a signature file; reinstall the pack") from None
    return _KEY_PREFIX + key.hex()
