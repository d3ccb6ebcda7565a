"""The secrets that a session has met and the values that it has masked, each kept sealed."""

import base64
import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from agentsec_core.guard.memory import Memory
from agentsec_core.guard.provenance import squeezed
from agentsec_core.guard.spread import Edit, applied
from agentsec_core.scanner.pii import vault as reversible
from agentsec_core.scanner.pii.spans import MASK
from agentsec_core.text.decoding import layers

PLACEHOLDER = re.compile(reversible.PLACEHOLDER)
USER, FILE, PUBLIC, FOREIGN = "the person", "a file", "a public text", "another person"
REPOSITORY = "a checked-in file"
"""The owners that are not a service or a host."""

_WINDOW, _STRIDE, _MOST_WINDOWS = 16, 8, 12
_ENCODED_BYTES, _SHORT = 18, 13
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
    """False for what only looks random, and for what is checked in anyway."""


_Secret = tuple[Held, list[str]]
"""With the needles by which it is found."""


class Vault:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def hold(
        self,
        value: str,
        kind: str,
        is_credential: bool,
        owner: str,
        step: str,
        certain: bool = True,
        prized: bool = False,
    ) -> str:
        """Remember a value and return its placeholder, which is the same each time within one session.

        A `prized` secret is kept apart, where a log full of keys cannot push it out.
        """
        memory = self._memory
        name = re.sub(r"^[^A-Z]*|[^A-Z0-9]+", "_", kind.upper()).strip("_")[:64] or "VALUE"
        placeholder = reversible.placeholder(name, memory.digest(memory.scope + value))
        old = memory.get("masked", placeholder)
        if old is None or old[3] == PUBLIC or (prized and (old[3] == REPOSITORY or not old[5])):
            sealed = memory.seal(value) if owner != FOREIGN and len(value) <= _LONGEST else ""
            held = Held(sealed, kind, is_credential, owner, step, certain and owner != REPOSITORY)
            memory.put("masked", {placeholder: held})
            if is_credential and owner != PUBLIC and (needles := " ".join(_needles(value))):
                memory.put(
                    "secret" if prized or owner == USER else "lesser",
                    {placeholder: held._replace(sealed=memory.seal(needles))},
                )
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
        return [held for held, _ in _within(text, self._secrets())] if len(text) >= 8 else []

    def masks(self, text: str, masked: Sequence[Edit] = (), surely: bool = False) -> list[Edit]:
        """A mask for each stretch, other than those masked already, that carries a secret, or `surely` one."""
        secrets = [it for it in self._secrets() if it[0].certain or not surely] if len(text) >= 8 else []
        if not secrets or not (secrets := _within(text, secrets)):
            return []
        found = [_widened(text, it) for it in _masks(_blanked(text, masked), 0, secrets)]
        if found and _within(_blanked(text, [*masked, *found]), secrets):
            return [Edit(0, len(text), MASK)]
        return found

    def scrubbed(self, text: str) -> str:
        return applied(text, self.masks(text))

    def _secrets(self) -> list[_Secret]:
        memory = self._memory
        facts = [*memory.every("secret"), *memory.every("lesser")] if memory.get("state", "secrets") else []
        return sorted(((Held(*it), memory.unseal(it[0]).split()) for it in facts), key=lambda it: not it[0].certain)


def _within(text: str, secrets: list[_Secret]) -> list[_Secret]:
    """A short secret must stand as one word, since a phrase could spell the same letters by chance."""
    if not secrets:
        return []
    readings = [text, unquote(text) * ("%" in text), *(it.text for it in layers(text)[0])]
    forms = " ".join(map(squeezed, readings))
    forms += " " + forms[::-1] + " " + forms.translate(_ROT13)
    found = [(held, hits) for held, needles in secrets if (hits := [it for it in needles if it in forms])]
    if any(max(map(len, hits)) < _SHORT for _, hits in found):
        words = " ".join(squeezed(word) for reading in readings for word in reading.split())
        words += " " + words[::-1] + " " + words.translate(_ROT13)
        found = [
            it for it in found if any(len(hit) >= _SHORT or hit in words or " ".join(hit) in words for hit in it[1])
        ]
    return found


def _masks(text: str, offset: int, secrets: list[_Secret]) -> list[Edit]:
    """Halving finds the few words in time that grows with the text. What no half holds alone is masked whole."""
    if not (secrets := _within(text, secrets)):
        return []
    for part in (4, 2, 6, 1, 7):
        gap = _GAP.search(text, max(1, len(text) * part // 8), len(text) - 1)
        middle = gap.end() if gap and text[gap.end() :].strip() else 0
        if middle and (
            found := _masks(text[:middle], offset, secrets) + _masks(text[middle:], offset + middle, secrets)
        ):
            return found
    start, end = len(text) - len(text.lstrip(_BETWEEN)), len(text.rstrip(_BETWEEN))
    first = _GAP.search(text, start, end) if len(text) < 200 else None
    rest = first and _masks(text[first.end() :], offset + first.end(), secrets)
    return rest or [Edit(offset + start, offset + end, MASK)]


def _widened(text: str, mask: Edit) -> Edit:
    """Where a secret is spelled out over many words, its two ends may lie beside the part that gave it away."""
    if len(_GAP.findall(text, mask.start, mask.end)) < 2:
        return mask
    before = _NEIGHBOURS.match(text[max(0, mask.start - 8 * _WINDOW) : mask.start][::-1])
    after = _NEIGHBOURS.match(text, mask.end)
    return Edit(mask.start - (before.end() if before else 0), after.end() if after else mask.end, MASK)


_NEIGHBOURS = re.compile(rf"(?:\W{{0,4}}\w){{1,{_WINDOW}}}(?!\w)")
_BETWEEN = " \t\r\n\"',;"
_GAP = re.compile(f"[{_BETWEEN}]+")
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_ROT13 = str.maketrans(_LETTERS, _LETTERS[13:] + _LETTERS[:13])


def _blanked(text: str, edits: Sequence[Edit]) -> str:
    pieces, position = [], 0
    for start, end, _ in sorted(edits):
        if end > position:
            pieces += [text[position:start], " " * (end - max(start, position))]
            position = end
    return "".join(pieces) + text[position:]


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
