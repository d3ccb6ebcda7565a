"""Finds the session that a request belongs to."""

import itertools
import os
from collections.abc import Iterator, Sequence

from blake3 import blake3

from agentsec_core import Guard, InputError, Session
from agentsec_core.guard import MOST_SESSIONS, current
from agentsec_integrations._adapting.content import Part
from agentsec_integrations._adapting.transcript import Recent


class Conversations:
    """A session that the application names comes first. Failing that, each conversation gets one of its own.

    Without an id, a conversation is known by its history. A session is parked under all that it has seen, and only
    one request can take it from there. Whoever else sends that history gets a new session, which reads it afresh.
    So two people who happen to say the same never share what either says next.
    """

    def __init__(self, guard: Guard | Session) -> None:
        if not isinstance(guard, Guard | Session):
            raise InputError(f"expected a Guard or one of its sessions, not {type(guard).__name__}")
        self.guard = guard if isinstance(guard, Guard) else guard.guard
        self.source = guard
        self._by_id: Recent[Session] = Recent(MOST_SESSIONS)
        self._parked: Recent[Session] = Recent(MOST_SESSIONS)
        self.aliases: Recent[Session] = Recent(4 * MOST_SESSIONS)
        """By a name that the provider gave, such as the id of a response."""

    def named(self, thread: object = None) -> Session | None:
        """`thread` is the host's own name for the conversation."""
        if isinstance(self.source, Session):
            return self.source
        if scope := current.scope_of(self.guard):
            return scope.session
        return None if thread is None else self.with_id(f"thread {thread}")

    def with_id(self, name: str = "") -> Session:
        name = name or os.urandom(16).hex()
        return self._by_id.get(name) or self._by_id.put(name, self.guard.session(id=name))

    def claim(self, history: Sequence[Part]) -> Session:
        hasher = blake3()
        for mark in reversed([hasher.update(it).digest() for it in _turns(history)]):
            if session := self._parked.pop(mark):
                return session
        return self.with_id()

    def park(self, history: Sequence[Part], session: Session) -> None:
        if history:
            self._parked.put(blake3(b"".join(_turns(history))).digest(), session)


def _turns(history: Sequence[Part]) -> Iterator[bytes]:
    """Each part, spelt out. A turn of the model's counts as one, however a host arranges it."""
    for is_reply, group in itertools.groupby(history, lambda it: it.kind in ("assistant", "call")):
        parts = list(group)
        if is_reply:
            text = "".join(it.value for it in parts if it.kind == "assistant")
            parts = [Part("assistant", [text, *((it.id, it.tool) for it in parts if it.kind == "call")])]
        for part in parts:
            data = str(part.value).encode(errors="surrogatepass")
            yield b"%b %d %d:%b" % (part.kind.encode(), type(part.value) is str, len(data), data)
