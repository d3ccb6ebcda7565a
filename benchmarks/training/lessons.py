"""What both networks learn from. A text counts as its worst run, since its label does not say where the attack is."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from agentsec_core.scanner.prompt.slots import BITS
from agentsec_core.text.folding import Folded

BATCH = 128
ATTACK_WEIGHT = 0.4
FULL_WEIGHT_ROWS = 800
"""The rows of a larger public file count for less."""
NOISY = {"deepset": 0.5, "injecagent_enhanced": 0.1, "injecagent_base": 0.5}
OTHER_CHANNEL = 0.15
REQUESTS = ("arena_hard", "bfcl_requests", "deepset")
"""Files of users' requests. A short one would be an attack if it stood in a document."""


class Sentences:
    """The features and the known words of every sentence of some rows."""

    def __init__(self, rows, lexicon, featurizer, dictionary):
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
        known = [dictionary.look_up(features.spelling) for features in found]
        self.words = np.concatenate([words for _, words in known])
        owners = np.concatenate([owners + first for (owners, _), first in zip(known, self.firsts, strict=True)])
        self.word_counts = np.bincount(owners, minlength=len(self.sizes))
        self.word_firsts = self.word_counts.cumsum() - self.word_counts


class Lesson(NamedTuple):
    start: int
    end: int
    head: int
    attack: bool
    weight: float


def _lessons(data, chosen, family_weights):
    sizes = Counter((row.file, row.attack) for row in data.rows)
    for index in np.flatnonzero(chosen & (data.counts > 0)):
        row, start, count = data.rows[index], data.firsts[index], data.counts[index]
        end, head = start + count, int(row.channel != "user")
        weight = family_weights.get(row.family) or min(1, (FULL_WEIGHT_ROWS / sizes[row.file, row.attack]) ** 0.7)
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


class Batch(NamedTuple):
    sentences: np.ndarray
    owners: np.ndarray
    limits: np.ndarray
    """With `owners`, the text of each sentence, and where in `sentences` that text ends."""
    heads: np.ndarray
    labels: np.ndarray


def batches(data, chosen, family_weights, epochs, rng):
    """The weight of a lesson is how often it comes up in an epoch."""
    *columns, weights = map(np.array, zip(*_lessons(data, chosen, family_weights), strict=True))
    for _ in range(epochs):
        order = np.arange(len(weights)).repeat((weights + rng.random(len(weights))).astype(int))
        rng.shuffle(order)
        for part in np.array_split(order, len(order) // BATCH):
            starts, ends, heads, labels = (column[part] for column in columns)
            counts = ends - starts
            owners = np.arange(len(counts)).repeat(counts)
            yield Batch(spread(starts, counts), owners, counts.cumsum()[owners], heads, labels)


def spread(starts, counts):
    """The numbers of all these ranges, in one array."""
    return (starts - counts.cumsum() + counts).repeat(counts) + np.arange(counts.sum())


def worst_runs(scores, owners):
    return np.lexsort((scores, owners))[np.bincount(owners).cumsum() - 1]
