"""The user's keys. Each is made on first use, and processes that race to make one all end up with the same."""

import contextlib
import functools
import os
from pathlib import Path
from typing import TYPE_CHECKING

from blake3 import blake3

from agentsec_core._ed25519 import from_pem, new_pem
from agentsec_core._state import data_dir
from agentsec_core.errors import StoreError

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

URL_VARIABLE = "AGENT_SEC_DATABASE_URL"
_SECRET_HEADER = b"agent-sec secret 1\n"


def server_url(folder: Path) -> str:
    """The URL of the server that holds this folder's databases, if any. Only the user's data folder has one."""
    url = os.environ.get(URL_VARIABLE, "").strip()
    return url if url and os.path.realpath(folder) == os.path.realpath(data_dir()) else ""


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


def _read_secret(path: Path) -> bytes:
    """As it was made, whatever line ends it was given on its way to another replica."""
    if not path.exists():
        create_once(path, _SECRET_HEADER + os.urandom(32).hex().encode() + b"\n")
    content = b" ".join(path.read_bytes().removeprefix(b"\xef\xbb\xbf").split())
    header, _, digits = content.rpartition(b" ")
    if header != _SECRET_HEADER.strip() or len(digits) != 64:
        raise StoreError(f"{path}: damaged, or made by a later agent-sec; restore it from a backup")
    return _SECRET_HEADER + digits + b"\n"


_shared_secret = functools.cache(_read_secret)
"""Read once by a process, so that the secret which the server has checked is the one that made every digest."""


class Keys:
    """The keys in one folder: a secret for keyed digests, and a signing key for each use."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_dir() / "keys"
        self.secret_path = self.folder / "secret.key"
        self.shared = bool(server_url(self.folder.parent))
        """Whether the secret is that of several replicas."""
        self._derived: dict[str, bytes] = {}

    def secret(self, purpose: str) -> bytes:
        """A key for `blake3(..., key=)` that serves one purpose and says nothing of the others."""
        key = self._derived.get(purpose)
        if key is None:
            content = (_shared_secret if self.shared else _read_secret)(self.secret_path)
            key = self._derived[purpose] = blake3(content, derive_key_context=f"agent-sec {purpose}").digest()
        return key

    def reload(self) -> None:
        """Read the secret again when it is next needed: the folder may have been replaced."""
        self._derived = {}

    def digest(self, purpose: str, text: str, size: int = 12) -> str:
        """A digest that nobody without the secret can test guesses against, however short the text."""
        return blake3(text.encode(errors="surrogatepass"), key=self.secret(purpose)).hexdigest(size)

    def derived_signing_key(self, use: str) -> "Ed25519PrivateKey":
        """An Ed25519 key that comes from the secret, so that replicas have nothing more to share."""
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

        return Ed25519PrivateKey.from_private_bytes(self.secret(f"signing key {use}"))

    def signing_path(self, use: str) -> Path:
        return self.folder / f"{use}-signing.pem"

    def signing_key(self, use: str, password: bytes | None = None) -> "Ed25519PrivateKey":
        """The Ed25519 key for one use, such as `audit`. With a password, it is kept encrypted."""
        path = self.signing_path(use)
        if not path.exists():
            create_once(path, new_pem(password))
        key = from_pem(path.read_bytes(), password)
        if key is None:
            why = "the passphrase does not open it" if password else "damaged; restore it from a backup"
            raise StoreError(f"{path}: {why}")
        return key
