"""Who is asking, and the tokens that prove it.

No token is stored. Each is derived from the secret key, so replicas agree and no search of the disk turns one up.
"""

import hashlib
import hmac
import os
import secrets
import time
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from agentsec_core.errors import ConfigError
from agentsec_core.store.database import Database
from agentsec_core.store.keys import Keys
from agentsec_integrations.service.options import Options

LINK_SECONDS = 15 * 60
SIGNED_IN_SECONDS = 12 * 3600
OWN_UID = os.getuid() if hasattr(os, "getuid") else None

_MIGRATIONS = [
    [
        "CREATE TABLE spent_tokens (digest TEXT PRIMARY KEY, expires BIGINT NOT NULL)",
        "CREATE TABLE token_renewals (renewed BIGINT NOT NULL)",
    ]
]


class Role(StrEnum):
    PERSON = "person"
    AGENT = "agent"
    MACHINE = "machine"
    NOBODY = "nobody"


class Caller(NamedTuple):
    role: Role
    name: str = ""
    """The id of the agent or machine that the token belongs to."""
    uid: int | None = None
    """The OS user, as the kernel tells it on the Unix socket."""
    has_token: bool = False
    is_local: bool = False
    """Whether it is a program on this machine, rather than another site's page or a client behind a proxy."""

    @property
    def is_os_user(self) -> bool:
        """Whether the user on the socket asks for themselves, and is no proxy."""
        return self.uid is not None and self.is_local

    @property
    def is_other_user(self) -> bool:
        return self.uid not in (None, OWN_UID)

    @property
    def owner(self) -> str:
        """Callers with different owners share no session and no approval."""
        return "+".join(filter(None, ["service", self.name, f"osuser{self.uid}" * self.is_other_user]))


Verifier = Callable[[str], Caller | None]


class Tokens:
    """Recognises tokens. Links and browsers' tokens are signed with the person's, so a new one ends them all."""

    def __init__(self, options: Options) -> None:
        self._database = Database(options.folder / "access.db", "access", _MIGRATIONS)
        with self._database.read() as tables:
            renewals = tables.value("SELECT COUNT(*) FROM token_renewals")
        self._key = Keys(options.folder / "keys").secret("service tokens")
        self.person = options.console_token or f"agentsec_person1_{self.signature(f'person {renewals}')}"
        self.agent = options.agent_tokens.get("") or f"agentsec_agent1_{self.signature(f'agent {renewals}')}"
        self._run = "" if self._database.shared else options.run
        self.verifiers: list[Verifier] = [self._browser]
        """Asked in turn, in a worker thread, about a token that is not known here."""
        agents = {**options.agent_tokens, "": self.agent}
        self._known = {_digest(token): Caller(Role.AGENT, name, has_token=True) for name, token in agents.items()}
        self._known[_digest(self.person)] = Caller(Role.PERSON, has_token=True)
        if len(self._known) <= len(agents):
            raise ConfigError("the console and each agent need tokens that differ")

    def holder(self, token: str) -> Caller | None:
        return self._known.get(_digest(token))

    def ask_verifiers(self, token: str) -> Caller | None:
        return next(filter(None, (verify(token) for verify in self.verifiers)), None)

    def link(self, url: str) -> str:
        """A link to the console that signs the person in, once. A browser sends no fragment to any server."""
        return f"{url}/console/#code={self._issue('link', LINK_SECONDS)}"

    def sign_in(self, code: str, token: str = "") -> str | None:
        """Trade a link's code, or the person's own token, for a browser's token."""
        is_proven = _digest(token) == _digest(self.person) or self._spend("link", code)
        return self._issue("browser", SIGNED_IN_SECONDS) if is_proven else None

    def sign_out(self, token: str) -> bool:
        return self._spend("browser", token)

    def renew(self) -> None:
        """Services that start from now on derive other tokens."""
        with self._database.write(durable=True) as tables:
            tables.insert("token_renewals", [(int(time.time()),)])

    def signature(self, text: str) -> str:
        return hmac.digest(self._key, text.encode(errors="replace"), "sha256")[:20].hex()

    def close(self) -> None:
        self._database.close()

    def _issue(self, purpose: str, seconds: int) -> str:
        claim = f"{purpose}1.{int(time.time()) + seconds}.{secrets.token_hex(8)}"
        return f"{claim}.{self._seal(claim)}"

    def _seal(self, claim: str) -> str:
        """An open tab keeps sending its token to the port, which anybody can take once the service has stopped."""
        return self.signature(f"{claim} {self.person}{self._run * claim.startswith('browser')}")

    def _is_valid(self, purpose: str, token: str) -> bool:
        claim, _, signature = token.rpartition(".")
        return (
            token.isascii()
            and claim.startswith(f"{purpose}1.")
            and hmac.compare_digest(signature, self._seal(claim))
            and int(claim.split(".")[1]) > time.time()
        )

    def _spend(self, purpose: str, token: str) -> bool:
        """Whether it was good until now."""
        if not self._is_valid(purpose, token):
            return False
        with self._database.write(durable=True) as tables:
            tables.run("DELETE FROM spent_tokens WHERE expires < ?", int(time.time()) - LINK_SECONDS)
            row = _digest(token), int(token.split(".")[1])
            return bool(tables.run("INSERT INTO spent_tokens VALUES (?, ?) ON CONFLICT DO NOTHING", *row))

    def _browser(self, token: str) -> Caller | None:
        if not self._is_valid("browser", token):
            return None
        with self._database.read() as tables:
            spent = tables.row("SELECT 1 FROM spent_tokens WHERE digest = ?", _digest(token))
        return None if spent else Caller(Role.PERSON, has_token=True)


def _digest(token: str) -> str:
    """Looking up a digest takes a time that says nothing of the token."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
