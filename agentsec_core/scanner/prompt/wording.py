"""Scores text by its very words, and by the pack's concepts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agentsec_core.scanner.prompt.features import Features, Floats, Windows
from agentsec_core.scanner.prompt.slots import Bytes, Slots


class WordingWeights(NamedTuple):
    present: Bytes
    vectors: NDArray[np.int8]
    """A row for each feature, after one of zeros for those that are unknown."""
    scale: Floats
    bias: Floats
    heads: Floats
    offsets: Floats


class Wording:
    """A vector for each feature, summed over a run of sentences, then one rectified layer and a head per channel."""

    def __init__(self, weights: WordingWeights) -> None:
        self._weights = weights
        self._slots = Slots(weights.present)
        if len(weights.vectors) != self._slots.count + 1:
            raise ValueError("the vectors do not match their slots")

    def scores(self, features: Features, runs: Windows, head: int) -> Floats:
        weights = self._weights
        firsts = features.sentences.searchsorted(np.arange(len(features.kept)))
        before = np.zeros((len(firsts) + 1, len(weights.bias)), np.float32)
        vectors = weights.vectors.take(self._slots.rows(features.ids), axis=0)
        np.add.reduceat(vectors, firsts, dtype=np.int32).cumsum(0, out=before[1:])
        sums = before.take(runs.ends, axis=0) - before.take(runs.starts, axis=0)
        hidden = sums * (runs.factors * weights.scale)[:, None] + weights.bias
        scores: Floats = np.maximum(hidden, 0) @ weights.heads[head] + weights.offsets[head]
        return scores
