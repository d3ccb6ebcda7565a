"""Ed25519 keys and signatures. `cryptography` is slow to load, so each function imports what it needs."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

PREFIX = "ed25519:"


def new_pem(password: bytes | None = None) -> bytes:
    """A new private key, as PKCS #8."""
    from cryptography.hazmat.primitives import serialization as formats
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    encryption = formats.BestAvailableEncryption(password) if password else formats.NoEncryption()
    return Ed25519PrivateKey.generate().private_bytes(formats.Encoding.PEM, formats.PrivateFormat.PKCS8, encryption)


def from_pem(pem: bytes, password: bytes | None = None) -> "Ed25519PrivateKey | None":
    """None unless it is an Ed25519 private key that opens with just this password."""
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
    from cryptography.hazmat.primitives.serialization import load_pem_private_key

    try:
        key = load_pem_private_key(pem, password)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        return None
    return key if isinstance(key, Ed25519PrivateKey) else None


def public_name(key: "Ed25519PrivateKey") -> str:
    """The public half, as `ed25519:<hex>`."""
    return PREFIX + key.public_key().public_bytes_raw().hex()


def signed_by(public: str, signature: str, message: bytes) -> bool:
    """Whether the key named `ed25519:<hex>` made this hexadecimal signature."""
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(public.removeprefix(PREFIX)))
        key.verify(bytes.fromhex(signature), message)
    except (InvalidSignature, ValueError):
        return False
    return True
