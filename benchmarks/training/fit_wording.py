"""Fits the network of wording."""

import numpy as np
from lessons import batches, worst_runs
from scipy.sparse import csr_matrix

from agentsec_core.scanner.prompt.features import CONCEPT_FEATURES, MAX_CONCEPTS, windows
from agentsec_core.scanner.prompt.slots import BITS, bitmap
from agentsec_core.scanner.prompt.wording import WordingWeights

WIDTH = 24
EPOCHS = 12
RATE = 0.08
CAUTION = 1
"""What Adagrad's sums start from. The larger it is, the less a rare feature can move."""
MOST_FEATURES = 80_000
# Hiding features at random, words more than concepts, keeps the network from learning any source by heart.
WORD_DROPOUT, CONCEPT_DROPOUT, WORDLESS = 0.4, 0.3, 0.1
FAMILY_WEIGHTS = {"own": 2, "generated": 0.25}


class _Training:
    """Adagrad on mini-batches. Only the vectors of the features in a batch move."""

    def __init__(self, data, chosen):
        self.rng = np.random.default_rng(0)
        self.sizes = data.sizes
        attacks = np.array([row.attack for row in data.rows]) & chosen
        seen, in_attacks = (
            np.bincount(data.matrix[mask.repeat(data.counts)].indices, minlength=1 << BITS)
            for mask in (chosen, attacks)
        )
        self.ids = np.flatnonzero(seen >= np.where(in_attacks, 2, 6))
        self.matrix = data.matrix[:, self.ids]
        self.is_concept = self.ids < CONCEPT_FEATURES
        single = self.is_concept & (self.ids % (2 * MAX_CONCEPTS + 2) < 2)
        self.vectors = np.zeros((len(self.ids), WIDTH), np.float32)
        self.vectors[single] = self.rng.normal(0, 0.3, (single.sum(), WIDTH))
        self.vector_history = np.full(len(self.ids), CAUTION, np.float32)
        self.bias = self.rng.normal(0, 0.1, WIDTH).astype(np.float32)
        self.heads = np.tile(np.float32([-0.5, 0.5]), (2, WIDTH // 2))
        self.offsets = np.full(2, -1, np.float32)
        self.histories = [np.ones_like(part) for part in (self.bias, self.heads, self.offsets)]

    def step(self, sentences, text_of, limits, heads, labels):
        used, matrix = self._thinned(self.matrix[sentences], text_of)
        runs = windows(self.sizes[sentences], limits)
        before = np.vstack([np.zeros((1, WIDTH), np.float32), (matrix @ self.vectors[used]).cumsum(0)])
        hidden = np.maximum((before[runs.ends] - before[runs.starts]) * runs.factors[:, None] + self.bias, 0)
        owners = text_of[runs.starts]
        scores = (hidden * self.heads[heads[owners]]).sum(1) + self.offsets[heads[owners]]

        worst = worst_runs(scores, owners)
        errors = ((1 + np.tanh(scores[worst] / 2)) / 2 - labels).astype(np.float32)
        to_hidden = errors[:, None] * self.heads[heads] * (hidden[worst] > 0)
        edges = np.zeros_like(before)
        edges[runs.starts[worst]] += to_hidden * runs.factors[worst, None]
        edges[runs.ends[worst]] -= to_hidden * runs.factors[worst, None]
        to_vectors = matrix.T @ edges.cumsum(0)[:-1]

        self.vector_history[used] += (to_vectors**2).mean(1)
        self.vectors[used] -= RATE * to_vectors / np.sqrt(self.vector_history[used])[:, None]
        by_head = np.eye(2, dtype=np.float32)[heads].T
        gradients = to_hidden.sum(0), by_head @ (errors[:, None] * hidden[worst]), by_head @ errors
        for part, history, gradient in zip(
            (self.bias, self.heads, self.offsets), self.histories, gradients, strict=True
        ):
            history += gradient**2
            part -= 0.1 * gradient / np.sqrt(history)

    def _thinned(self, matrix, text_of):
        used, columns = np.unique(matrix.indices, return_inverse=True)
        concept = self.is_concept[matrix.indices]
        dropout = np.where(concept, CONCEPT_DROPOUT, WORD_DROPOUT)
        worded = (self.rng.random(text_of[-1] + 1) > WORDLESS)[text_of].repeat(np.diff(matrix.indptr))
        values = ((self.rng.random(len(columns)) > dropout) & (concept | worded)) / (1 - dropout)
        return used, csr_matrix((values.astype(np.float32), columns, matrix.indptr), (matrix.shape[0], len(used)))


def fit(data, chosen):
    """The weights that the rows for which `chosen` is true teach."""
    training = _Training(data, chosen)
    for batch in batches(data, chosen, FAMILY_WEIGHTS, EPOCHS, training.rng):
        training.step(*batch)
    kept = np.sort(np.argsort(-(training.vectors**2).sum(1), kind="stable")[:MOST_FEATURES])
    scale = np.abs(training.vectors).max(keepdims=True)[0] / 127
    vectors = np.insert((training.vectors[kept] / scale).round().astype(np.int8), 0, 0, axis=0)
    return WordingWeights(bitmap(training.ids[kept]), vectors, scale, training.bias, training.heads, training.offsets)
