"""Scores text by what its words mean, in any language that the model has words of.

Each word has a few of 256 learnt senses, which its synonyms and translations share. Training uses this same code.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agentsec_core.scanner.prompt.features import MIX, Features, Floats, Hashes, Spelling, Windows
from agentsec_core.scanner.prompt.slots import BITS, Bytes, Integers, Slots
from agentsec_core.text.words import STOP

SENSES = 256
LONGEST = 24
"""Bytes of a word that count."""

_INVERSE = np.uint64(pow(int(MIX), -1, 1 << 64))
_BLOCK = 16
"""Rows multiplied at a time. Given more, numpy would wake a thread for each core."""


def _tries() -> NDArray[np.bool_]:
    """By a word's first byte and its length, which beginnings of the text there to look up, the longest first."""
    lengths, sizes = np.arange(LONGEST + 1)[:, None], np.arange(LONGEST, 0, -1)
    tries = np.zeros((256, LONGEST + 1, LONGEST), bool)
    for first, shortest in (0, 4), (0xC0, 6), (0xE0, 9):
        tries[first:] = (sizes == lengths) | ((shortest <= sizes) & (sizes < lengths))
    tries[0xE0:, 3] = sizes % 4 == 3  # Where each character stands alone, a word is several with spaces between.
    tries[0xE4:0xEA, 3] &= sizes < 16  # In Chinese, four at most.
    tries[ord(STOP)] = False
    return tries


_TRIES = _tries()


def hashes(line: Bytes, starts: Integers, ends: Integers) -> tuple[Integers, NDArray[np.uint16]]:
    """A slot for each of these parts of a line, and a number that tells apart those that share a slot."""
    sums: Hashes = (np.full(len(line), MIX).cumprod() * line).cumsum()
    found = (sums.take(ends - 1) - sums.take(starts - 1)) * np.full(len(line), _INVERSE).cumprod().take(starts - 1)
    found = (found ^ found >> np.uint64(32)) * MIX
    return (found >> np.uint64(64 - BITS)).view(np.int64), (found >> np.uint64(24)).astype(np.uint16)


class Dictionary:
    def __init__(self, present: Bytes, checks: NDArray[np.uint16]) -> None:
        self._slots, self._checks = Slots(present), checks
        if len(checks) != self._slots.count + 1:
            raise ValueError("the words do not match their slots")

    def look_up(self, spelling: Spelling) -> tuple[Integers, NDArray[np.int32]]:
        """The sentence and the row of each known word. An unknown one counts as its longest known beginning."""
        line, starts, lengths, sentences = spelling
        words, tried = np.divmod(_TRIES[line.take(starts), np.minimum(lengths, LONGEST)].ravel().nonzero()[0], LONGEST)
        starts = starts.take(words)
        ends = starts + LONGEST - tried
        slots, checks = hashes(line, starts, ends)
        rows = self._slots.rows(slots)
        ends *= (self._checks.take(rows) == checks) & (rows > 0)
        reached = np.maximum.accumulate(ends)
        ends[1:] -= reached[:-1]
        kept = (ends > 0).nonzero()[0]  # Not those that lie within a longer word.
        return sentences.take(words.take(kept)), rows.take(kept)


class MeaningWeights(NamedTuple):
    present: Bytes
    checks: NDArray[np.uint16]
    senses: Bytes
    strengths: Bytes
    """With `checks` and `senses`, a row for each word, after one that is unused."""
    layer: Floats
    by_length: Floats
    bias: Floats
    heads: Floats
    offsets: Floats


class Meanings:
    """The greatest strength of each sense in a run of sentences, then one rectified layer and a head per channel."""

    def __init__(self, weights: MeaningWeights) -> None:
        self._weights = weights
        self._dictionary = Dictionary(weights.present, weights.checks)

    def scores(self, features: Features, runs: Windows, head: int) -> Floats:
        weights, count = self._weights, len(runs.starts)
        within = sentences_of(runs)
        wanted = np.zeros(len(features.kept) + 1, bool)
        wanted[np.concatenate(within)] = True
        line, *columns = features.spelling
        words = wanted.take(features.spelling.sentences).nonzero()[0]
        sentences, rows = self._dictionary.look_up(Spelling(line, *(column.take(words) for column in columns)))
        alone = np.zeros((len(features.kept), SENSES), np.uint8)
        places = (sentences * SENSES)[:, None] + weights.senses.take(rows, axis=0)
        np.maximum.at(alone.ravel(), places.ravel(), weights.strengths.take(rows, axis=0).ravel())

        first, middle, last = (alone.take(at, axis=0) for at in within)
        block = min(count, _BLOCK)
        pooled = np.zeros((count + -count % block, SENSES), np.float32)
        pooled[:count] = np.maximum(np.maximum(first, middle), last)
        hidden = (pooled.reshape(-1, block, SENSES) @ weights.layer).reshape(len(pooled), -1)[:count]
        hidden += np.log(runs.factors)[:, None] * weights.by_length + weights.bias
        scores: Floats = np.maximum(hidden, 0) @ weights.heads[head] + weights.offsets[head]
        return scores


def sentences_of(runs: Windows) -> tuple[Integers, Integers, Integers]:
    """No run is longer than three."""
    last = runs.ends - 1
    return runs.starts, (runs.starts + last) >> 1, last
