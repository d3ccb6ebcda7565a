"""The secrets that a session has met and the values that it has masked, each kept sealed."""

import base64
import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from agentsec_core.guard.memory import Memory
from agentsec_core.guard.provenance import squeezed
from agentsec_core.guard.spread import Edit
from agentsec_core.scanner.pii import vault as reversible
from agentsec_core.scanner.pii.spans import MASK
from agentsec_core.text.decoding import layers

PLACEHOLDER = re.compile(reversible.PLACEHOLDER)
USER, FILE, PUBLIC, FOREIGN = "the person", "a file", "a public text", "another person"
"""The owners that are not a service or a host."""

_WINDOW, _STRIDE, _MOST_WINDOWS = 16, 8, 12
_ENCODED_BYTES = 18
_LONGEST = 16_384
_ARMOUR = re.compile(r"-----[A-Z ]+-----|^eyJ[\w-]+\.")


class Held(NamedTuple):
    """One value, and whose it is."""

    sealed: str
    kind: str
    is_credential: bool
    owner: str
    step: str
    certain: bool = True
    """False for what only looks random and stood in a secret file."""


class Vault:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def hold(self, value: str, kind: str, is_credential: bool, owner: str, step: str, certain: bool = True) -> str:
        """Remember a value and return its placeholder, which is the same each time within one session."""
        memory = self._memory
        name = re.sub(r"^[^A-Z]*|[^A-Z0-9]+", "_", kind.upper()).strip("_")[:64] or "VALUE"
        placeholder = reversible.placeholder(name, memory.digest(memory.scope + value))
        old = memory.get("masked", placeholder)
        if old is None or old[3] == PUBLIC:
            sealed = memory.seal(value) if owner != FOREIGN and len(value) <= _LONGEST else ""
            held = Held(sealed, kind, is_credential, owner, step, certain)
            memory.put("masked", {placeholder: held})
            if is_credential and owner != PUBLIC and (needles := " ".join(_needles(value))):
                memory.put("secret", {placeholder: held._replace(sealed=memory.seal(needles))})
                memory.put("state", {"secrets": True})
        return placeholder

    def mentioned(self, text: str) -> dict[str, Held | None]:
        """The placeholders in a text. One that this session did not make stands for nothing."""
        names = dict.fromkeys(it[0] for it in PLACEHOLDER.finditer(text)) if "[REDACTED_" in text else {}
        return {name: Held(*fact) if (fact := self._memory.get("masked", name)) else None for name in names}

    def value(self, held: Held) -> str:
        return self._memory.unseal(held.sealed)

    def carried(self, text: str) -> list[Held]:
        """The secrets of which a text holds a telling part, however it is spaced, cased, reversed or encoded."""
        if len(text) < 8 or not self._memory.get("state", "secrets"):
            return []
        forms = " ".join(map(squeezed, [text, unquote(text) * ("%" in text), *(it.text for it in layers(text)[0])]))
        forms += " " + forms[::-1] + " " + forms.translate(_ROT13)
        secrets = [Held(*fact) for fact in self._memory.every("secret")]
        found = [it for it in secrets if any(needle in forms for needle in self._memory.unseal(it.sealed).split())]
        return sorted(found, key=lambda it: not it.certain)

    def masks(self, text: str, masked: Sequence[Edit] = ()) -> list[Edit]:
        """A mask for each word, other than those masked already, that carries a secret."""
        found = self._masks(_blanked(text, masked), 0)
        return [Edit(0, len(text), MASK)] if found and self.carried(_blanked(text, [*masked, *found])) else found

    def _masks(self, text: str, offset: int) -> list[Edit]:
        """Halving finds the few words in time that grows with the text. What no half holds alone is masked whole."""
        if not self.carried(text):
            return []
        gaps = [it.span() for it in _GAP.finditer(text, 1, len(text) - 1)]
        for _, middle in [gaps[len(gaps) * part // 4] for part in (2, 1, 3)] if gaps else ():
            if found := self._masks(text[:middle], offset) + self._masks(text[middle:], offset + middle):
                return found
        return [Edit(offset + len(text) - len(text.lstrip()), offset + len(text.rstrip()), MASK)]


_GAP = re.compile(r"\s+")
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_ROT13 = str.maketrans(_LETTERS, _LETTERS[13:] + _LETTERS[:13])


def _blanked(text: str, edits: Sequence[Edit]) -> str:
    letters = list(text)
    for start, end, _ in edits:
        letters[start:end] = " " * (end - start)
    return "".join(letters)


def _needles(value: str) -> list[str]:
    """Parts that ordinary text would not hold. A secret that is a plain word has none."""
    text = squeezed(_ARMOUR.sub("", value))
    if len(text) < 8 or (len(text) < 20 and (text.isalpha() or text.isdigit())):
        return []
    # All keys of one format begin alike, so a long one is known by what comes after.
    text = text[len(text) // 4 :] if len(text) > 4 * _WINDOW else text
    stride = max(_STRIDE, len(text) // _MOST_WINDOWS)
    windows = [text[start : start + _WINDOW] for start in range(0, max(1, len(text) - _WINDOW + 1), stride)]
    # Base64 spells the same bytes in three ways, by what comes before them, and blurs the two ends.
    raw = _ARMOUR.sub("", value).strip().encode(errors="replace")[-_ENCODED_BYTES:]
    encoded = [
        squeezed(base64.b64encode(bytes(shift) + raw).decode().rstrip("=")[shift * 2 : -1]) for shift in range(3)
    ]
    return [it for it in {*windows, text[-_WINDOW:], *encoded, raw.hex()} if len(set(it)) > 5]
