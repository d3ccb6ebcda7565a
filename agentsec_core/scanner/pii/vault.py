"""Masking that can be undone."""

from __future__ import annotations

import os
import re
from collections import OrderedDict
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from blake3 import blake3

from agentsec_core._threads import new_lock, off_loop, twin
from agentsec_core.limits import MAX_VAULT_CHARS
from agentsec_core.scanner.pii.data import mapped
from agentsec_core.scanner.pii.spans import Span
from agentsec_core.scanner.pii.stream import RedactionStream

if TYPE_CHECKING:
    from agentsec_core.scanner.pii.checker import Search

T = TypeVar("T")

PLACEHOLDER = r"\[REDACTED_([A-Z][A-Z0-9_]{0,63})_[a-p]{12}\]"
_LETTERS = str.maketrans("0123456789abcdef", "abcdefghijklmnop")  # Digits could be taken for a number.


def placeholder(kind: str, digest: str) -> str:
    """The placeholder for a type of value and a keyed hexadecimal digest of it."""
    return f"[REDACTED_{kind.upper()}_{digest[:12].translate(_LETTERS)}]"


class Placeholder(NamedTuple):
    """A placeholder that stands in some text."""

    text: str
    type: str
    category: str
    """Empty if the vault cannot restore it."""

    @property
    def known(self) -> bool:
        return bool(self.category)


class Vault:
    """Swaps sensitive values for placeholders such as `[REDACTED_EMAIL_kfbpaclmhdoe]`, and back.

    One value always gets one placeholder, which says nothing about it and cannot be guessed. Values live in memory
    alone; past `capacity` characters, those that were not seen for longest are forgotten. Vaults with the same `key`
    give the same placeholders.
    """

    def __init__(self, search: Search, key: bytes | None = None, capacity: int = MAX_VAULT_CHARS) -> None:
        self._search = search
        self._key = os.urandom(32) if key is None else blake3(key).digest()
        self._room = capacity
        self._values: OrderedDict[str, tuple[str, str]] = OrderedDict()
        self._by_tag: dict[str, str] = {}
        self._lock = new_lock()

    def redact(self, data: T) -> T:
        """Text or JSON-like data with a placeholder for each sensitive value. A masked number becomes text."""
        return self._search.redact(data, self._placeholder)

    def restore(self, data: T) -> T:
        """Text or JSON-like data with the values put back. A placeholder that is not known stays as it is."""

        def value_of(match: re.Match[str]) -> str:
            return self._values.get(match[0], (match[0], ""))[0]

        def change(value: Any, _: str) -> Any:
            return re.sub(PLACEHOLDER, value_of, value) if isinstance(value, str) else value

        with self._lock:
            return cast("T", mapped(data, change))

    def placeholders(self, data: object) -> list[Placeholder]:
        """Each placeholder in text or JSON-like data once, in order, whichever vault made it."""
        found: dict[str, Placeholder] = {}

        def note(value: Any, _: str) -> Any:
            for match in re.finditer(PLACEHOLDER, value) if isinstance(value, str) else ():
                found[match[0]] = Placeholder(match[0], match[1].lower(), self._values.get(match[0], ("", ""))[1])
            return value

        with self._lock:
            mapped(data, note)
        return list(found.values())

    def stream(self) -> RedactionStream:
        """`redact` for text that arrives in pieces."""
        return RedactionStream(self._search, self._placeholder)

    async def aredact(self, data: T) -> T:
        """`redact`, off the event loop."""
        return await off_loop(self.redact, data)

    async def arestore(self, data: T) -> T:
        """`restore`, off the event loop."""
        return await off_loop(self.restore, data)

    aplaceholders = twin(placeholders)

    def _placeholder(self, span: Span, value: str) -> str:
        new = placeholder(span.kind.type, blake3(value.encode("utf-8", "surrogatepass"), key=self._key).hexdigest(6))
        with self._lock:
            # A value keeps its first placeholder, even if another rule finds it the next time.
            text = self._by_tag.setdefault(new[-13:-1], new)
            if text not in self._values:
                self._values[text] = value, span.kind.category
                self._room -= len(text) + len(value)
            self._values.move_to_end(text)
            while self._room < 0 and self._values:
                oldest, (forgotten, _) = self._values.popitem(last=False)
                del self._by_tag[oldest[-13:-1]]
                self._room += len(oldest) + len(forgotten)
        return text
