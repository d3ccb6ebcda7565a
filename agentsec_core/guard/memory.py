"""What a session or a principal remembers: small facts, filed by kind under the digest of a name.

Each kind has a bound of its own, so a flood of one cannot push out another. Names are never kept, and whatever must
be read back whole is sealed first.
"""

import functools
import itertools
import json
import os
import time
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from blake3 import blake3

from agentsec_core.store.database import Database
from agentsec_core.store.keys import Keys

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

BOUNDS = {
    "state": 1_000,
    "user": 20_000,
    "said": 50_000,
    "record": 50_000,
    "listed": 50_000,
    "prose": 20_000,
    "ordered": 40_000,
    "text": 256,
    "secret": 256,
    "lesser": 64,
    "masked": 10_000,
    "seen": 10_000,
    "file": 5_000,
    "grant": 1_000,
}
"""How many facts of each kind are kept. Past that the oldest go, and `forgot` says so."""

KEPT_SECONDS = 30 * 86_400
MIGRATIONS = [
    [
        "CREATE TABLE session_facts (scope TEXT, kind TEXT, name TEXT, value TEXT NOT NULL, written BIGINT NOT NULL, "
        "PRIMARY KEY (scope, kind, name))",
        "CREATE TABLE session_sizes (scope TEXT, kind TEXT, added BIGINT NOT NULL, touched BIGINT NOT NULL, "
        "PRIMARY KEY (scope, kind))",
        "CREATE INDEX session_sizes_by_age ON session_sizes (kind, touched)",
    ]
]
_AT_ONCE = 500


@functools.lru_cache(maxsize=8)
def _cipher(key: bytes) -> "ChaCha20Poly1305":
    from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

    return ChaCha20Poly1305(key)


class Memory(ABC):
    """Facts are JSON data. Its user serialises access within one process."""

    def __init__(self, key: bytes, scope: str) -> None:
        self._key = key
        self.scope = self.digest(scope)

    @abstractmethod
    def find(self, kind: str, names: Collection[str]) -> list[Any]:
        """The facts under those of these names that have one."""

    @abstractmethod
    def put(self, kind: str, facts: Mapping[str, Any]) -> None:
        """File facts, replacing any of the same names."""

    @abstractmethod
    def every(self, kind: str) -> Iterable[Any]:
        """All the facts of a kind."""

    def save(self) -> None:  # noqa: B027
        """Make what was filed visible to other processes, and from now on see what they have filed."""

    def get(self, kind: str, name: str) -> Any:
        found = self.find(kind, (name,))
        return found[0] if found else None

    def note(self, kind: str, names: Iterable[str], fact: Any) -> None:
        """File one fact under many names."""
        if facts := dict.fromkeys(names, fact):
            self.put(kind, facts)

    def forgot(self, kind: str) -> bool:
        return bool(self.get("state", f"forgot {kind}"))

    def digest(self, text: str) -> str:
        return blake3(text.encode(errors="surrogatepass"), key=self._key).hexdigest(10)

    def seal(self, text: str) -> str:
        nonce = os.urandom(12)
        content = text.encode(errors="surrogatepass")
        return (nonce + _cipher(self._key).encrypt(nonce, content, self.scope.encode())).hex()

    def unseal(self, sealed: str) -> str:
        raw = bytes.fromhex(sealed)
        return _cipher(self._key).decrypt(raw[:12], raw[12:], self.scope.encode()).decode(errors="surrogatepass")


class ProcessMemory(Memory):
    """Lives and dies with this process, whose own salted `hash` can therefore name the facts."""

    def __init__(self, key: bytes, scope: str) -> None:
        super().__init__(key, scope)
        self._kinds: dict[str, dict[int, Any]] = {kind: {} for kind in BOUNDS}

    def get(self, kind: str, name: str) -> Any:
        return self._kinds[kind].get(hash(name))

    def find(self, kind: str, names: Collection[str]) -> list[Any]:
        facts = self._kinds[kind]
        return [facts[key] for key in map(hash, names) if key in facts] if facts else []

    def put(self, kind: str, facts: Mapping[str, Any]) -> None:
        known = self._kinds[kind]
        for name, fact in facts.items():
            if (key := hash(name)) in known:
                del known[key]  # So that it counts as new.
            known[key] = fact
        if len(known) > BOUNDS[kind]:
            self._kinds[kind] = dict(itertools.islice(known.items(), len(known) - _after_eviction(kind), None))
            self.put("state", {f"forgot {kind}": True})

    def every(self, kind: str) -> Iterable[Any]:
        return list(self._kinds[kind].values())


def _after_eviction(kind: str) -> int:
    """Evicting an eighth at a time keeps the cost of filing flat."""
    return BOUNDS[kind] * 7 // 8


class StoredMemory(Memory):
    """Kept in the database, where every process that names the same scope sees it."""

    def __init__(self, database: Database, keys: Keys, scope: str) -> None:
        super().__init__(keys.secret("session state"), scope)
        self._database = database
        self._unsaved: dict[str, dict[str, Any]] = {}
        self._state_key = functools.cache(self.digest)
        self._state: dict[str, Any] | None = None
        """That whole kind, which is small and asked for often, as it was at this check's first look."""

    def get(self, kind: str, name: str) -> Any:
        if kind != "state":
            return super().get(kind, name)
        if self._state is None:
            self._state = self._load(kind)
        key, unsaved = self._state_key(name), self._unsaved.get(kind, {})
        return unsaved[key] if key in unsaved else self._state.get(key)

    def find(self, kind: str, names: Collection[str]) -> list[Any]:
        unsaved = self._unsaved.get(kind, {})
        keys = [self.digest(name) for name in names]
        facts = self._load(kind, [key for key in keys if key not in unsaved])
        facts |= {key: unsaved[key] for key in keys if key in unsaved}
        return [facts[key] for key in keys if key in facts]

    def put(self, kind: str, facts: Mapping[str, Any]) -> None:
        self._unsaved.setdefault(kind, {}).update({self.digest(name): fact for name, fact in facts.items()})

    def every(self, kind: str) -> Iterable[Any]:
        return (self._load(kind) | self._unsaved.get(kind, {})).values()

    def _load(self, kind: str, keys: list[str] | None = None) -> dict[str, Any]:
        if keys == []:
            return {}
        query = "SELECT name, value FROM session_facts WHERE scope = ? AND kind = ?"
        with self._database.read() as tables:
            rows = list(tables.rows(query, self.scope, kind)) if keys is None else []
            for start in range(0, len(keys or ()), _AT_ONCE):
                some = (keys or [])[start : start + _AT_ONCE]
                rows += tables.rows(f"{query} AND name IN ({','.join('?' * len(some))})", self.scope, kind, *some)
        values = json.loads(f"[{','.join(value for _, value in rows)}]")
        return {name: value for (name, _), value in zip(rows, values, strict=True)}

    def save(self) -> None:
        self._state = None
        if not self._unsaved:
            return
        now = time.time_ns()
        with self._database.write(part=self.scope) as tables:
            # Evicting notes that it did so, which is one more fact to save.
            for kind in sorted(BOUNDS, key=lambda kind: kind == "state"):
                if facts := self._unsaved.get(kind):
                    self._save_kind(tables, kind, list(facts.items())[-BOUNDS[kind] - 1 :], now)
        self._unsaved = {}

    def _save_kind(self, tables: Any, kind: str, facts: list[tuple[str, Any]], now: int) -> None:
        for start in range(0, len(facts), _AT_ONCE):
            rows = [
                (self.scope, kind, name, json.dumps(fact), now + index)
                for index, (name, fact) in enumerate(facts[start : start + _AT_ONCE], start)
            ]
            tables.run(
                f"INSERT INTO session_facts VALUES {','.join(['(?,?,?,?,?)'] * len(rows))} ON CONFLICT "
                "(scope, kind, name) DO UPDATE SET value = excluded.value, written = excluded.written",
                *itertools.chain.from_iterable(rows),
            )
        added = tables.value(
            "INSERT INTO session_sizes VALUES (?,?,?,?) ON CONFLICT (scope, kind) DO UPDATE "
            "SET added = session_sizes.added + excluded.added, touched = excluded.touched RETURNING added",
            *(self.scope, kind, len(facts), now),
        )
        if added == len(facts) and kind == "state":
            _drop_idle_scopes(tables, now)
        # `added` also counts facts that only replaced others, so it is an upper bound until it is counted again.
        if added > BOUNDS[kind]:
            these = "FROM session_facts WHERE scope = ? AND kind = ?"
            size = tables.value(f"SELECT count(*) {these}", self.scope, kind)
            if size > _after_eviction(kind):
                newest = f"SELECT written {these} ORDER BY written DESC LIMIT 1 OFFSET ?"
                cut = tables.value(newest, self.scope, kind, _after_eviction(kind))
                size -= tables.run(f"DELETE {these} AND written <= ?", self.scope, kind, cut)
                self.put("state", {f"forgot {kind}": True})
            tables.run("UPDATE session_sizes SET added = ? WHERE scope = ? AND kind = ?", size, self.scope, kind)


def _drop_idle_scopes(tables: Any, now: int) -> None:
    """Each new scope clears away a few old ones."""
    idle = "SELECT scope FROM session_sizes WHERE kind = 'state' AND touched < ? ORDER BY touched, scope LIMIT 4"
    for (scope,) in list(tables.rows(idle, now - KEPT_SECONDS * 10**9)):
        tables.run("DELETE FROM session_facts WHERE scope = ?", scope)
        tables.run("DELETE FROM session_sizes WHERE scope = ?", scope)
