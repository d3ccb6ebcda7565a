"""The key that signs manifests, and the public halves of all that ever did."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from agentsec_core._ed25519 import public_name
from agentsec_core.errors import InputError, StoreError
from agentsec_core.ledger.heads import Heads, Key
from agentsec_core.ledger.manifest import Record, fingerprint
from agentsec_core.store.keys import Keys

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

PASSPHRASE = "SKILL_LEDGER_PASSPHRASE"


class Keyring:
    """Callers of `signing_key` and `rotate` hold the writers' lock."""

    def __init__(self, keys: Keys, heads: Heads) -> None:
        self._keys = keys
        self._heads = heads
        self._public: dict[str, str] = {}
        self._passphrase = os.environ.get(PASSPHRASE, "")

    def public_key(self, name: str) -> str | None:
        if name not in self._public:
            self._public = {key.fingerprint: key.public for key in self._heads.keys()}  # noqa: SIM118
        return self._public.get(name)

    def current(self) -> Key | None:
        keys = self._heads.keys()
        return keys[-1] if keys else None

    def signing_key(self) -> "Ed25519PrivateKey":
        """The current key, which is made on first use."""
        current = self.current() or self.rotate()
        path = self._path(current.number)
        key = self._load(current.number, self._encrypted(current.number)) if path.exists() else None
        if key is None or public_name(key) != current.public:
            raise StoreError(
                f"{path}: the ledger's key is missing or was replaced; restore it, or run `skill-ledger rotate-keys`"
            )
        self._path(current.number - 1).unlink(missing_ok=True)
        return key

    def rotate(self, passphrase: str = "") -> Key:
        """Sign with a new key from now on. The old private key is destroyed; its signatures still verify."""
        old = self.current()
        number = old.number + 1 if old else 1
        self._passphrase = passphrase or self._passphrase
        if not passphrase and self._encrypted(number - 1):
            self._load(number - 1, encrypted=True)  # Or a mistyped passphrase would silently become the new one.
        self._path(number).unlink(missing_ok=True)  # Left by a rotation that was cut short, and perhaps in the clear.
        key = self._load(number, bool(passphrase) or self._encrypted(number - 1))
        new = Key(number, fingerprint(key.public_key().public_bytes_raw()), public_name(key))
        self._heads.add_key(new)
        self._path(number - 1).unlink(missing_ok=True)
        return new

    def describe(self) -> Record:
        current = self.current()
        number = current.number if current else 0
        return {
            "initialized": current is not None,
            "fingerprint": current and current.fingerprint,
            "publicKey": current and current.public,
            "encrypted": self._encrypted(number),
            "keyringSize": max(number - 1, 0),
            "rotationPending": bool(current) and any(self._path(number + step).exists() for step in (-1, 1)),
        }

    def _path(self, number: int) -> Path:
        return self._keys.signing_path(f"ledger-{number}")

    def _encrypted(self, number: int) -> bool:
        return self._path(number).exists() and b"BEGIN ENCRYPTED" in self._path(number).read_bytes()

    def _load(self, number: int, encrypted: bool) -> "Ed25519PrivateKey":
        return self._keys.signing_key(f"ledger-{number}", self._password() if encrypted else None)

    def _password(self) -> bytes:
        if not self._passphrase:
            raise InputError(f"the ledger's key is encrypted; put its passphrase in {PASSPHRASE}")
        return os.fsencode(self._passphrase)
