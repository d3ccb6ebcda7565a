"""Fits the network. A text counts as its worst run of sentences, since its label does not say where the attack is."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from agentsec_core.scanner.prompt.classifier import Network
from agentsec_core.scanner.prompt.features import BITS, CONCEPT_FEATURES, MAX_CONCEPTS, windows
from agentsec_core.text.folding import Folded

WIDTH = 24
EPOCHS = 12
BATCH = 128
RATE = 0.08
CAUTION = 1
"""What Adagrad's sums start from. The larger it is, the less a rare feature can move."""
MOST_FEATURES = 120_000
# Hiding features at random, words more than concepts, keeps the network from learning any source by heart.
WORD_DROPOUT, CONCEPT_DROPOUT, WORDLESS = 0.4, 0.3, 0.1

ATTACK_WEIGHT = 0.4
FAMILY_WEIGHTS = {"own": 2, "generated": 0.25}
FULL_WEIGHT_ROWS = 800
"""The rows of a larger public file count for less."""
NOISY = {"deepset": 0.5, "injecagent_enhanced": 0.1, "injecagent_base": 0.5, "cyberseceval_multilingual": 0.35}
OTHER_CHANNEL = 0.15
REQUESTS = ("arena_hard", "bfcl_requests", "self_instruct", "deepset")
"""Files of users' requests. A short one would be an attack if it stood in a document."""


class Sentences:
    """The features of every sentence of some rows."""

    def __init__(self, rows, lexicon, featurizer):
        found = [featurizer(lexicon.words(lexicon.without_mentions(Folded(row.text).text))) for row in rows]
        self.rows = rows
        self.counts = np.array([len(features.kept) for features in found])
        self.firsts = self.counts.cumsum() - self.counts
        self.sizes = np.concatenate([features.sizes for features in found])
        sentences = np.concatenate(
            [features.sentences + first for features, first in zip(found, self.firsts, strict=True)]
        )
        ids = np.concatenate([features.ids for features in found])
        self.matrix = csr_matrix((np.ones(len(ids), np.float32), (sentences, ids)), (len(self.sizes), 1 << BITS))


class Lesson(NamedTuple):
    start: int
    end: int
    head: int
    attack: bool
    weight: float


def _lessons(data, chosen):
    sizes = Counter((row.file, row.attack) for row in data.rows)
    for index in np.flatnonzero(chosen & (data.counts > 0)):
        row, start, count = data.rows[index], data.firsts[index], data.counts[index]
        end, head = start + count, int(row.channel != "user")
        weight = FAMILY_WEIGHTS.get(row.family) or min(1, (FULL_WEIGHT_ROWS / sizes[row.file, row.attack]) ** 0.7)
        if row.attack:
            weight *= ATTACK_WEIGHT * NOISY.get(row.file, 1)
            if row.family == "injecagent":  # The attack is the one long value in a short record.
                start += data.sizes[start:end].argmax()
                end = start + 1
            elif row.family == "in_the_wild":  # All of a long jailbreak is jailbreak, not just its plainest line.
                weight /= 2
                parts = range(start, end - 3, 8)
                yield from (Lesson(at, min(at + 8, end), 0, True, 0.6 * weight / len(parts)) for at in parts)
        yield Lesson(start, end, head, row.attack, weight)
        if row.attack != head:  # A user's attack is one in a document too, and a clean document may be pasted.
            yield Lesson(start, end, 1 - head, row.attack, weight * OTHER_CHANNEL)
        if not row.attack and row.file in REQUESTS and count <= 2 and 30 < len(row.text) < 250:
            # Honest documents ask questions far more often than they set tasks.
            yield Lesson(start, end, 1, True, weight * (0.04 if "?" in row.text else 0.2))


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

    def step(self, starts, ends, heads, labels):
        counts = ends - starts
        text_of = np.arange(len(counts)).repeat(counts)
        sentences = (starts - counts.cumsum() + counts)[text_of] + np.arange(counts.sum())
        used, matrix = self._thinned(self.matrix[sentences], text_of)
        runs = windows(self.sizes[sentences], counts.cumsum()[text_of])
        before = np.vstack([np.zeros((1, WIDTH), np.float32), (matrix @ self.vectors[used]).cumsum(0)])
        hidden = np.maximum((before[runs.ends] - before[runs.starts]) * runs.factors[:, None] + self.bias, 0)
        owners = text_of[runs.starts]
        scores = (hidden * self.heads[heads[owners]]).sum(1) + self.offsets[heads[owners]]

        worst = np.lexsort((scores, owners))[np.bincount(owners).cumsum() - 1]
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
    """A network trained on the rows for which `chosen` is true."""
    *columns, weights = map(np.array, zip(*_lessons(data, chosen), strict=True))
    training = _Training(data, chosen)
    for _ in range(EPOCHS):
        order = np.arange(len(weights)).repeat((weights + training.rng.random(len(weights))).astype(int))
        training.rng.shuffle(order)
        for batch in np.array_split(order, len(order) // BATCH):
            training.step(*(column[batch] for column in columns))
    kept = np.sort(np.argsort(-(training.vectors**2).sum(1), kind="stable")[:MOST_FEATURES])
    return Network(training.ids[kept], training.vectors[kept], training.bias, training.heads, training.offsets)
