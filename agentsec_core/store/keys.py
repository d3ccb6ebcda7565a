"""The user's keys. Each is made on first use, and processes that race to make one all end up with the same."""

import contextlib
import os
from pathlib import Path
from typing import TYPE_CHECKING

from blake3 import blake3

from agentsec_core._state import data_dir
from agentsec_core.errors import StoreError

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

_SECRET_HEADER = b"agent-sec secret 1\n"
_KEY_PREFIX = "ed25519:"


def private_folder(folder: Path) -> None:
    """Make a folder, and any above it, for its owner alone."""
    for path in (*reversed(folder.parents), folder):
        if not path.is_dir():
            path.mkdir(0o700, exist_ok=True)


def create_once(path: Path, content: bytes) -> None:
    """Give a private file its whole content in one durable step, unless it exists already."""
    import tempfile

    private_folder(path.parent)
    descriptor, temporary = tempfile.mkstemp(dir=path.parent)
    try:
        with open(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        with contextlib.suppress(FileExistsError):
            os.link(temporary, path)
    finally:
        os.unlink(temporary)


class Keys:
    """The keys in one folder: a secret for keyed digests, and a signing key for each use."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_dir() / "keys"
        self.secret_path = self.folder / "secret.key"
        self._derived: dict[str, bytes] = {}

    def secret(self, purpose: str) -> bytes:
        """A key for `blake3(..., key=)` that serves one purpose and says nothing of the others."""
        key = self._derived.get(purpose)
        if key is None:
            if not self.secret_path.exists():
                create_once(self.secret_path, _SECRET_HEADER + os.urandom(32).hex().encode() + b"\n")
            content = self.secret_path.read_bytes()
            if not content.startswith(_SECRET_HEADER) or len(content) != len(_SECRET_HEADER) + 65:
                raise StoreError(f"{self.secret_path}: damaged, or made by a later agent-sec; restore it from a backup")
            key = self._derived[purpose] = blake3(content, derive_key_context=f"agent-sec {purpose}").digest()
        return key

    def reload(self) -> None:
        """Read the secret again when it is next needed: the folder may have been replaced."""
        self._derived = {}

    def digest(self, purpose: str, text: str, size: int = 12) -> str:
        """A digest that nobody without the secret can test guesses against, however short the text."""
        return blake3(text.encode(errors="surrogatepass"), key=self.secret(purpose)).hexdigest(size)

    def signing_path(self, use: str) -> Path:
        return self.folder / f"{use}-signing.pem"

    def signing_key(self, use: str) -> "Ed25519PrivateKey":
        """The Ed25519 key for one use, such as `audit`. This imports `cryptography`, which is slow to load."""
        from cryptography.hazmat.primitives import serialization
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

        from agentsec_core.rulepack.signing import signing_key

        path = self.signing_path(use)
        if not path.exists():
            pem = Ed25519PrivateKey.generate().private_bytes(
                serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
            )
            create_once(path, pem)
        return signing_key(path)


def public_name(key: "Ed25519PrivateKey") -> str:
    """The public half, as `ed25519:<hex>`."""
    return _KEY_PREFIX + key.public_key().public_bytes_raw().hex()


def signed_by(public: str, signature: str, message: bytes) -> bool:
    """Whether the key named `ed25519:<hex>` made this hexadecimal signature."""
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(public.removeprefix(_KEY_PREFIX)))
        key.verify(bytes.fromhex(signature), message)
    except (InvalidSignature, ValueError):
        return False
    return True
