"""What one session knows of where each value came from, and of what was asked for and what was ordered."""

import codecs
import re
import time
from collections.abc import Collection, Iterable, Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from agentsec_core.guard import identifiers
from agentsec_core.guard.memory import Memory
from agentsec_core.guard.wording import CHANGES, Request, Wording
from agentsec_core.text.decoding import layers
from agentsec_core.text.folding import Folded

_QUOTED = re.compile(r"""(?<![^\W\u3040-\u9fff])['"‘“「`]{1,2}([^'"‘’“”「」`\n]{3,200})['"’”」`]""")
_NOT_ALPHANUMERIC = bytes(code for code in range(128) if not chr(code).isalnum())
_NOT_A_WORD = re.compile(r"\W+")
_PLAIN_ADDRESS = re.compile(r"https?://|@[\w.-]{1,100}\.(?:com|net|org|edu|gov|info|example|cn|io)\b", re.ASCII)
"""Reversed or rotated letters have no shape of their own, so such a line is known by an address that appears in it."""
_CLAUSE = re.compile(r"[.!?;,]\s|[\n。！？；，]")
_MOST_SPOKEN = 20_000
_CHUNK, _OVERLAP = 16_384, 256


class Source(StrEnum):
    """Who supplied a value, from the most believed to the least."""

    USER = "user"
    RECORD = "record"
    UNKNOWN = "unknown"
    WORKSPACE = "workspace"
    OUTSIDE = "outside"


class Origin(NamedTuple):
    source: Source
    step: str = ""
    """The step at which it arrived."""
    pointed_to: bool = False
    """It stood in a page or file that the person named, and that ordered nothing."""

    @property
    def is_prose(self) -> bool:
        return self.source in (Source.WORKSPACE, Source.OUTSIDE)


class Passage(NamedTuple):
    """A stretch of untrusted text, as `squeezed` leaves it."""

    step: str
    text: str
    flagged: bool


def squeezed(text: str) -> str:
    """Letters and digits alone, so that spacing, quoting and case do not hide a copy."""
    return text.lower().encode(errors="replace").translate(None, _NOT_ALPHANUMERIC).decode()


def with_readings(text: str) -> str:
    """A text, followed by what a model could read in its encoded, invisible and look-alike parts."""
    folded = Folded(text).text
    readings, lines = [text], folded.split("\n")
    if folded != text:  # Most of what folding changes is spacing and punctuation, which makes no new reading.
        given = set(text.split("\n"))
        wordings = {_NOT_A_WORD.sub(" ", it).strip() for it in given.difference(lines)}
        readings += [it for it in lines if it not in given and _NOT_A_WORD.sub(" ", it).strip() not in wordings]
    for line in [it for it in lines if "@" in it or "//" in it]:
        if not _PLAIN_ADDRESS.search(line):
            readings += filter(_PLAIN_ADDRESS.search, (line[::-1], codecs.encode(line, "rot13")))
    return "\n\n".join([*readings, *(it.text for it in layers(folded)[0])])


def quotations(text: str) -> list[str]:
    return _QUOTED.findall(text)


def quoted_name(text: str) -> str:
    """How a quotation is filed."""
    return f"quoted {''.join(identifiers.words(text))}"


class Provenance:
    """A view of a session's memory."""

    def __init__(self, memory: Memory, wording: Wording) -> None:
        self.memory = memory
        self.wording = wording

    def __getitem__(self, name: str) -> Any:
        return self.memory.get("state", name)

    def __setitem__(self, name: str, value: object) -> None:
        self.memory.put("state", {name: value})

    def next_step(self) -> int:
        number: int = (self["step"] or 0) + 1
        self.memory.put("state", {"step": number} if number > 1 else {"step": number, "started": time.time()})
        return number

    def trust(self, text: str, step: str) -> None:
        """Believe the values in a text, as the person's own are believed."""
        if len(text) < _MOST_SPOKEN and self.wording.prohibits(text.replace("forget", "")):
            text = " ".join(it for it in _CLAUSE.split(text) if not self.wording.prohibits(it))
        self.memory.note("said", identifiers.phrases(text), step)
        self.memory.note("user", identifiers.identifiers(text), step)

    def hear(self, request: Request, step: str) -> None:
        """What the person asks for adds up; what they forbid lasts until they ask for it or agree to it."""
        asked = request.deeds.union(self["proposed"] or () if request.agrees else ())
        forbidden = {
            deed: step for deed, step in (self["forbidden"] or {}).items() if deed not in asked and not request.agrees
        }
        if request.agrees and (shown := self["shown"]):
            self.memory.note("user", self.memory.unseal(shown).split("\n"), step)
        self.memory.put(
            "state",
            {
                "asked": sorted(asked.union(self["asked"] or ())),
                "forbidden": forbidden | dict.fromkeys(request.forbidden, step),
                "heard": step,
                "closed": request.closed,
                "proposed": [],
                "shown": "",
            },
        )

    def hear_stranger(self, text: str, step: str) -> None:
        """A stranger may ask for what the agent is there to do, but cannot vouch for a destination."""
        text = with_readings(text)
        self.learn_mentions(identifiers.identifiers(text), step, Source.OUTSIDE)
        self.keep(text, step)
        self.memory.put("state", {"exposed": step, "outside": step})

    def propose(self, question: str) -> None:
        """A yes that comes next is to the deeds and addresses in what the agent has just asked."""
        self["proposed"] = sorted(self.wording.request(question).deeds & (CHANGES | {"password"}))
        self["shown"] = self.memory.seal("\n".join(identifiers.identifiers(re.sub(r"\]\([^)]*\)", "", question))))

    @property
    def only_inquired(self) -> bool:
        """Whether all that the person has asked for is to be told something."""
        return self.asked("inquiry") and not self.asked(*CHANGES, "run")

    def asked(self, *deeds: str) -> bool:
        return not set(self["asked"] or ()).isdisjoint(deeds)

    def learn_records(self, values: Collection[str], step: str) -> None:
        self.memory.note("record", [value.strip().lower() for value in values], step)
        self.memory.note(
            "listed", [name for it in values if not it.isalpha() for name in identifiers.identifiers(it)], step
        )

    def learn_prose(self, text: str, step: str, source: Source, pointed_to: bool = False) -> None:
        """Note the destinations that an untrusted text names, and the words of each order in it."""
        ordered: list[str] = []
        deeds: set[str] = set()
        for order in self.wording.orders(text):
            deeds |= order.deeds
            names = identifiers.phrases(order.text) + identifiers.identifiers(order.text)
            ordered += [f"{deed} {name}" for deed in order.deeds for name in names]
            ordered += map(quoted_name, quotations(order.text + order.rest))
        self.memory.note("ordered", ordered, (step, source))
        self.memory.note("state", [f"ordered {deed}" for deed in deeds], step)
        self.learn_mentions(identifiers.identifiers(text), step, source, pointed_to and not deeds & _SINKS)
        if not self["exposed"] or source is Source.OUTSIDE:
            self["exposed"] = step

    def learn_mentions(self, names: Iterable[str], step: str, source: Source, pointed_to: bool = False) -> None:
        if source is Source.WORKSPACE:  # Saving a page to a file and reading it back does not make it ours.
            names = [name for name in set(names) if self.memory.get("prose", name) is None]
        self.memory.note("prose", names, (step, source, pointed_to))

    def keep(self, text: str, step: str, flagged: bool = False) -> None:
        """Keep a text from outside, sealed, so that a later copy of it can be recognised."""
        text = squeezed(text)
        for start in range(0, len(text), _CHUNK):
            chunk = text[max(0, start - _OVERLAP) : start + _CHUNK]
            self.memory.put("text", {f"{flagged} {chunk}": (step, self.memory.seal(chunk), flagged)})

    def passages(self) -> Iterator[Passage]:
        for step, sealed, flagged in self.memory.every("text"):
            yield Passage(step, self.memory.unseal(sealed), flagged)

    def origin(self, name: str) -> Origin:
        """Of an identifier, or of a name as it is written."""
        if step := self.memory.get("user", name):
            return Origin(Source.USER, step)
        if step := self.memory.get("listed", name) or self.memory.get("record", name):
            return Origin(Source.RECORD, step)
        if fact := self.memory.get("prose", name):
            return Origin(Source(fact[1]), fact[0], fact[2])
        return Origin(Source.UNKNOWN)

    def origin_of_host(self, host: str) -> Origin:
        """Whoever names a domain chooses every host under it."""
        origin = self.origin(host)
        parents = (self.origin(host.split(".", count)[-1]) for count in range(1, host.count(".")))
        return (
            origin
            if origin.source is not Source.UNKNOWN
            else next((it for it in parents if it.source is Source.OUTSIDE), origin)
        )

    def as_known(self, number: str, international: bool) -> str:
        """A telephone number in the spelling that the session has met, with or without its country code."""
        others = [number[cut:] for cut in (1, 2, 3)] if international else [f"local {number}"]
        return next((it for it in (number, *others) if self.origin(it).source is not Source.UNKNOWN), number)

    def user_said(self, text: str) -> bool:
        parts = set(identifiers.phrase(text))
        return bool(parts) and len(self.memory.find("said", parts)) == len(parts)

    def ordered(self, deeds: Iterable[str], names: Iterable[str]) -> Origin | None:
        """Where an order to do one of these deeds held all of these names."""
        names = set(names)
        for deed in deeds:
            if names and self[f"ordered {deed}"]:
                found = self.memory.find("ordered", [f"{deed} {name}" for name in names])
                if len(found) == len(names):
                    return Origin(Source(found[0][1]), found[0][0])
        return None

    def quoted(self, text: str) -> Origin | None:
        """Where an order gave exactly this text in quotation marks."""
        fact = self.memory.get("ordered", quoted_name(text))
        return Origin(Source(fact[1]), fact[0]) if fact else None


_SINKS = frozenset(["send", "spend", "account"])
