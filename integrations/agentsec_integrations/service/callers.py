"""Who is asking, and the tokens that prove it."""

import contextlib
import hashlib
import hmac
import secrets
import time
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path

from attrs import frozen

from agentsec_core.errors import ConfigError, StoreError
from agentsec_core.store.keys import create_once, private_folder
from agentsec_integrations.service.options import Options

LINK_SECONDS = 15 * 60
SIGNED_IN_SECONDS = 12 * 3600


class Role(StrEnum):
    PERSON = "person"
    AGENT = "agent"
    MACHINE = "machine"
    NOBODY = "nobody"


@frozen
class Caller:
    role: Role
    name: str = ""
    """The id of the agent or machine that the token belongs to."""
    uid: int | None = None
    """The OS user, as the kernel tells it on the Unix socket."""
    has_token: bool = False


Verifier = Callable[[str], Caller | None]


class Tokens:
    """Recognises tokens. Links and browser tokens are signed with the person's token, so a new one ends them all."""

    def __init__(self, options: Options) -> None:
        self._keys = options.folder / "keys"
        self.person = options.console_token or stored_token(self._keys, "console")
        self.agent = options.agent_tokens.get("") or stored_token(self._keys, "agent")
        self.verifiers: list[Verifier] = []
        """Asked in turn, in a worker thread, about a token that is not known here."""
        agents = {**options.agent_tokens, "": self.agent}
        self._known = {_digest(token): Caller(Role.AGENT, name, has_token=True) for name, token in agents.items()}
        self._known[_digest(self.person)] = Caller(Role.PERSON, has_token=True)
        if len(self._known) <= len(agents):
            raise ConfigError("the console and each agent need tokens that differ")

    def holder(self, token: str) -> Caller | None:
        if known := self._known.get(_digest(token)):
            return known
        return Caller(Role.PERSON, has_token=True) if self._is_signed("browser", token) else None

    def ask_verifiers(self, token: str) -> Caller | None:
        return next(filter(None, (verify(token) for verify in self.verifiers)), None)

    def link(self, url: str) -> str:
        """A link to the console that signs the person in, once. A browser sends no fragment to any server."""
        return f"{url}/console/#code={self._signed('link', LINK_SECONDS)}"

    def sign_in(self, code: str) -> str | None:
        """Trade a link's code for a browser's token."""
        if not self._is_signed("link", code):
            return None
        used = self._keys / "used-links"
        private_folder(used)
        for path in used.iterdir():
            with contextlib.suppress(FileNotFoundError):
                if path.stat().st_mtime < time.time() - 2 * LINK_SECONDS:
                    path.unlink()
        try:
            (used / _digest(code).hex()).touch(0o600, exist_ok=False)
        except FileExistsError:
            return None
        return self._signed("browser", SIGNED_IN_SECONDS)

    def _signed(self, purpose: str, seconds: int) -> str:
        claim = f"{purpose}1.{int(time.time()) + seconds}.{secrets.token_hex(8)}"
        return f"{claim}.{self._signature(claim)}"

    def _is_signed(self, purpose: str, token: str) -> bool:
        claim, _, signature = token.rpartition(".")
        return (
            token.isascii()
            and claim.startswith(f"{purpose}1.")
            and hmac.compare_digest(signature, self._signature(claim))
            and int(claim.split(".")[1]) > time.time()
        )

    def _signature(self, claim: str) -> str:
        return hmac.digest(self.person.encode(), claim.encode(), "sha256")[:20].hex()


def stored_token(keys: Path, whose: str) -> str:
    """The token in `WHOSE.token`, which is made on first use. Its prefix names its use and its format."""
    path = keys / f"{whose}.token"
    if not path.exists():
        create_once(path, f"agentsec_{whose}1_{secrets.token_hex(24)}\n".encode())
    if not (token := path.read_text(encoding="utf-8-sig", errors="replace").strip()):
        raise StoreError(f"{path}: empty; remove it, and a new token is made")
    return token


def _digest(token: str) -> bytes:
    """Looking up a digest takes a time that says nothing of the token."""
    return hashlib.sha256(token.encode(errors="replace")).digest()
