"""The notation of concepts and of the sequences that prompt rules are made of."""

import itertools
import re
from typing import NamedTuple

FAR = -1
"""The gap `..`, which may cross sentences."""
MAX_SPELLINGS = 2000

_CHOICE = re.compile(r"\(([^()]*)\)")
_PIECE = re.compile(r"\s*(?:(?P<gap>\d{1,2}|\.\.)(?=\s)|(?P<names>(?:(?:<[^<>]+>|[a-z_]+|\^|\$)\|?)+)(?P<cue>!)?)")
_NAME = re.compile(r"<[^<>]+>|[a-z_]+|\^|\$")


class Element(NamedTuple):
    """One step of a sequence."""

    names: tuple[str, ...]
    """Concepts, any of which will do. `<a, b>` lists its own terms; `^` and `$` are the edges of a sentence."""
    gap: int
    """How many words may lie between the previous step and this one."""
    cue: bool
    """Whether the first pass over a text looks for this step."""


def terms(listing: str) -> list[str]:
    """The terms of a comma-separated list, with each `(this|that)` multiplied out."""
    found = []
    for term in listing.split(","):
        if "(" not in term:
            found.append(term)
            continue
        parts = [part.split("|") if index % 2 else [part] for index, part in enumerate(_CHOICE.split(term))]
        spellings = list(itertools.islice(itertools.product(*parts), MAX_SPELLINGS + 1))
        if len(spellings) > MAX_SPELLINGS:
            raise ValueError(f"{term.strip()!r} has more than {MAX_SPELLINGS} spellings; split it into concepts")
        found += map("".join, spellings)
    return [term for term in map(str.strip, found) if term]


def sequence(text: str) -> list[Element]:
    """Parse `dismiss! 3 earlier|your 2 orders`. Without a `!`, the first step that has words is the cue."""
    elements: list[Element] = []
    gap, position, text = 0, 0, text.strip()
    while position < len(text):
        piece = _PIECE.match(text, position)
        if piece is None or (piece["gap"] and not elements):
            raise ValueError(f"expected a concept, <some, words> or a gap at {text[position:].strip()!r}")
        if piece["gap"]:
            gap = FAR if piece["gap"] == ".." else int(piece["gap"])
        else:
            elements.append(Element(tuple(_NAME.findall(piece["names"])), gap, bool(piece["cue"])))
            gap = 0
        position = piece.end()
    worded = [index for index, element in enumerate(elements) if not {"^", "$"} & set(element.names)]
    if not worded:
        raise ValueError("a sequence needs a step that is only concepts or <some, words>")
    cue = next((index for index in worded if elements[index].cue), worded[0])
    return [element._replace(cue=index == cue) for index, element in enumerate(elements)]
