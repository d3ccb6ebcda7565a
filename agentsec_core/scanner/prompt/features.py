"""What the classifier sees of a text. Training uses this same code."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agentsec_core.scanner.prompt.lexicon import Lexicon
from agentsec_core.scanner.prompt.slots import BITS, Bytes, Integers
from agentsec_core.text.words import STOP, Words

Floats = NDArray[np.float32]
Hashes = NDArray[np.uint64]

MAX_CONCEPTS = 160
CONCEPT_FEATURES = MAX_CONCEPTS * (2 * MAX_CONCEPTS + 2)
"""A feature is a slot. Those made of concepts come first, and words are hashed into the rest."""
WIDTHS = (1, 3)
"""How many sentences in a row are scored together."""
MIX = np.uint64(0x9E3779B97F4A7C15)

_NEIGHBOURS = np.arange(1, 7)[:, None]
_CLOSE_BYTES = 12
_TOPIC_SENTENCES = 12
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_SALTS = np.array([0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 0xD6E8FEB86659FD93, 0xA0761D6478BD642F], np.uint64)[:, None]
_DAMPING = 24


class Spelling(NamedTuple):
    """Where each word is in `Words.line`, and its sentence."""

    line: Bytes
    starts: Integers
    lengths: Integers
    sentences: Integers


class Features(NamedTuple):
    """Each feature once for each sentence that has it."""

    sentences: Integers
    ids: Integers
    kept: Integers
    """For each sentence here, its number in `Words`. Empty ones are left out."""
    sizes: Integers
    """Words in each."""
    spelling: Spelling


class Featurizer:
    """Words, their beginnings, pairs of them, concepts, and pairs of concepts that are near each other."""

    def __init__(self, lexicon: Lexicon, concepts: Sequence[str]) -> None:
        self._lexicon = lexicon
        numbers = {name: number for number, name in enumerate(concepts)}
        _, sizes, group_of, groups = lexicon.entries
        lists = [[numbers[name] for name in names if name in numbers] for names in groups]
        counts = np.array([len(found) for found in lists])
        self._counts, self._firsts = counts[group_of], (counts.cumsum() - counts)[group_of]
        self._concepts = np.array(list(chain.from_iterable(lists)), np.int64)
        self._sizes = np.array(sizes)

    def __call__(self, words: Words) -> Features:
        line = words.line + bytes(32)
        letters = np.frombuffer(line, np.uint8)
        spaces = (letters == ord(" ")).nonzero()[0]
        starts = spaces[:-1] + 1
        lengths = spaces[1:] - starts
        eights = np.ndarray((len(line) - 7,), "<u8", line, strides=(1,))  # The eight bytes from every position on.
        heads = eights[starts] & _MASKS[np.minimum(lengths, 8)]
        tails = eights[starts + 8] & _MASKS[np.minimum(np.maximum(lengths - 8, 0), 8)]
        stops = heads == ord(STOP)
        sentence_of = stops.cumsum() - 1

        stems = np.where(heads & np.uint64(0x80), heads, heads & _MASKS[5]) * MIX
        stems ^= stems >> np.uint64(29)
        table = np.zeros((4, len(heads) - 1), np.uint64)
        table[0] = (heads + tails * MIX)[:-1]
        table[1] = stems[:-1]
        table[2] = stems[:-1] * MIX + stems[1:]
        table[3, :-1] = (stems[:-2] * MIX + stems[2:]) * ~stops[1:-1]
        hashed = (table * _SALTS >> np.uint64(32)).view(np.int64) * ((1 << BITS) - CONCEPT_FEATURES) >> 32
        keys = (hashed + (sentence_of[:-1] << BITS) + CONCEPT_FEATURES).ravel()

        wide = heads[:-1] & np.uint64(0xE0) == 0xE0  # Scripts that count each character as a word.
        telling = np.where(wide, lengths[1:] == 3, lengths[:-1] > 4).nonzero()[0]
        topics = _topic_keys(np.where(wide, hashed[2], hashed[1])[telling], sentence_of[telling])
        keys = _distinct(np.concatenate((keys, topics, *self._concept_keys(words, spaces[:-1][stops]))))
        sizes = np.bincount(sentence_of)[:-1] - 1
        sentences = keys >> BITS
        if not sizes.all():
            filled, numbers = sizes[sentences] > 0, (sizes > 0).cumsum() - 1
            keys, sentences = keys[filled], numbers[sentences[filled]]
            sentence_of = numbers.take(sentence_of, mode="clip")
        kept = sizes.nonzero()[0]
        spelling = Spelling(letters, starts, lengths, sentence_of)
        return Features(sentences, keys & ((1 << BITS) - 1), kept, sizes[kept], spelling)

    def _concept_keys(self, words: Words, stops: Integers) -> list[Integers]:
        hits = self._lexicon.hits(words)
        entries, ends = np.fromiter(chain.from_iterable(hits), np.int64, 2 * len(hits)).reshape(-1, 2).T
        counts = self._counts[entries]
        hit = np.arange(len(hits)).repeat(counts)
        concepts = self._concepts[(self._firsts[entries] - counts.cumsum() + counts)[hit] + np.arange(len(hit))]
        starts, ends = (ends - self._sizes[entries])[hit], ends[hit]
        sentences = stops.searchsorted(starts) - 1
        base = (sentences << BITS) + concepts * (2 * MAX_CONCEPTS + 2)

        later = np.minimum(np.arange(len(hit)) + _NEIGHBOURS, len(hit) - 1)
        gaps = starts[later] - ends + 1
        paired = (sentences[later] == sentences) & (gaps >= 0)
        pairs = base + 2 + concepts[later]
        before = np.frombuffer(words.line, np.uint8)[starts - 1]
        opening = (before == ord(STOP)) | (before == ord(",")) | (before == ord(":"))
        return [base, base[opening] + 1, pairs[paired], pairs[paired & (gaps <= _CLOSE_BYTES)] + MAX_CONCEPTS]


def _distinct(keys: Integers) -> Integers:
    """Several times faster than `np.unique`. It sorts `keys` in place."""
    keys.sort()
    fresh = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=fresh[1:])
    return keys[fresh]


def _topic_keys(terms: Integers, sentences: Integers) -> Integers:
    """How many of each sentence's longer words recur in those near it. A planted order is often off the subject."""
    if not len(terms) or sentences[-1] - sentences[0] < 2:
        return terms[:0]
    keys = _distinct(terms << 32 | sentences)
    close = np.zeros(len(keys) + 1, bool)
    close[1:-1] = keys[1:] - keys[:-1] <= _TOPIC_SENTENCES
    owners = keys & 0xFFFFFFFF
    counts, shared = np.bincount(owners), np.bincount(owners, close[:-1] | close[1:])
    rated = (counts > 1).nonzero()[0]
    levels = np.ceil(4 * shared[rated] / counts[rated]).astype(np.int64)
    # These five numbers belong to the last place for a concept, which stays free.
    found: Integers = (rated << BITS) + CONCEPT_FEATURES - 1 - levels
    return found


class Windows(NamedTuple):
    """Runs of sentences that are scored together."""

    starts: Integers
    ends: Integers
    factors: Floats
    """What the sum of a run's vectors is multiplied by, so that length alone adds little."""


def windows(sizes: Integers, limits: Integers | int) -> Windows:
    """The runs that begin at each sentence. `limits` is where the text of each sentence ends."""
    first = np.arange(len(sizes))
    starts = np.concatenate([first] * len(WIDTHS))
    ends = np.concatenate([np.minimum(first + width, limits) for width in WIDTHS])
    before = np.concatenate(([0], sizes.cumsum()))
    return Windows(starts, ends, (2 * (before[ends] - before[starts] + _DAMPING) ** -0.7).astype(np.float32))
