"""Fits the network of meanings: which senses each of the teacher's vectors has, and which senses make an attack."""

from typing import NamedTuple

import numpy as np
import torch
from lessons import batches, spread, worst_runs
from torch import nn
from torch.nn import functional

from agentsec_core.scanner.prompt.features import windows
from agentsec_core.scanner.prompt.meanings import LONGEST, SENSES, MeaningWeights, hashes, sentences_of
from agentsec_core.scanner.prompt.slots import bitmap

DIMENSIONS = 192
SENSES_OF_A_WORD = 6
WIDTH = 64
EPOCHS = 7
RATE, DECAY = 0.004, 0.05
FAMILY_WEIGHTS = {"own": 2, "generated": 0.35}
# Noise on a word's vector stands for its synonyms and translations, which lie near it.
NOISE, WORD_DROPOUT, SENSE_DROPOUT = 0.15, 0.05, 0.1
_USUAL_FACTOR = np.float32(1.9)
"""Centres the input that tells a run's length."""


class Vocabulary(NamedTuple):
    present: np.ndarray
    checks: np.ndarray
    vectors: np.ndarray


def vocabulary(spellings, vectors):
    """The words in the order of their slots, with whitened vectors. Of two that share a slot, the first stays."""
    keys = [spelling.encode()[:LONGEST] for spelling in spellings]
    sizes = np.array([len(key) for key in keys])
    ends = (sizes + 1).cumsum()
    slots, checks = hashes(np.frombuffer(b" " + b" ".join(keys), np.uint8), ends - sizes, ends)
    slots, kept = np.unique(slots, return_index=True)
    vectors = vectors - vectors.mean(0)
    spreads, axes = np.linalg.eigh(vectors.T @ vectors)
    vectors = vectors[kept] @ (axes / np.sqrt(np.abs(spreads)))[:, -DIMENSIONS:]
    vectors *= DIMENSIONS**0.5 / np.linalg.norm(vectors, axis=1, keepdims=True)
    return Vocabulary(bitmap(slots), np.insert(checks[kept], 0, 0), np.insert(vectors, 0, 0, axis=0))


class _Network(nn.Module):
    def __init__(self):
        super().__init__()
        self.senses = nn.Linear(DIMENSIONS, SENSES)
        self.layer = nn.Linear(SENSES + 1, WIDTH)
        self.heads = nn.Linear(WIDTH, 2)

    def senses_of(self, vectors):
        strengths, senses = self.senses(vectors).topk(SENSES_OF_A_WORD, sorted=False)
        return senses, strengths.relu()

    def forward(self, alone, runs, heads, dropout=0.0):
        first, middle, last = (alone.index_select(0, torch.tensor(at)) for at in sentences_of(runs))
        pooled = functional.dropout(first.maximum(middle).maximum(last), dropout)
        hidden = self.layer(torch.cat([pooled, torch.tensor(np.log(runs.factors) + _USUAL_FACTOR)[:, None]], 1))
        return self.heads(hidden.relu()).gather(1, torch.tensor(heads)[:, None])[:, 0]


def fit(data, chosen, words):
    """The weights that the rows for which `chosen` is true teach."""
    torch.manual_seed(0)
    rng, network, vectors = np.random.default_rng(0), _Network(), torch.tensor(words.vectors)
    noise = torch.randn(50_000, DIMENSIONS) * NOISE
    steps = list(batches(data, chosen, FAMILY_WEIGHTS, EPOCHS, rng))
    optimizer = torch.optim.AdamW(network.parameters(), RATE, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, total_steps=len(steps), pct_start=0.1)
    for batch in steps:
        counts = data.word_counts[batch.sentences]
        found = data.words[spread(data.word_firsts[batch.sentences], counts)]
        shown = rng.random(len(found)) > WORD_DROPOUT
        distinct, which = map(torch.tensor, np.unique(found[shown], return_inverse=True))
        offset = rng.integers(len(noise) - len(distinct))
        senses, strengths = network.senses_of(vectors[distinct] + noise[offset : offset + len(distinct)])
        places = senses[which] + torch.tensor(np.arange(len(counts)).repeat(counts)[shown] * SENSES)[:, None]
        alone = torch.zeros(len(counts) * SENSES)
        alone = alone.scatter_reduce(0, places.ravel(), strengths.index_select(0, which).ravel(), "amax").view(
            -1, SENSES
        )

        runs = windows(data.sizes[batch.sentences], batch.limits)
        owners = batch.owners[runs.starts]
        with torch.no_grad():
            worst = worst_runs(network(alone, runs, batch.heads[owners]).numpy(), owners)
        scores = network(alone, runs._make(column[worst] for column in runs), batch.heads, SENSE_DROPOUT)
        optimizer.zero_grad()
        functional.binary_cross_entropy_with_logits(scores, torch.tensor(batch.labels).float()).backward()
        optimizer.step()
        schedule.step()
    return _weights(network.requires_grad_(False), vectors, words)


def _weights(network, vectors, words):
    senses, strengths = (torch.cat(it).numpy() for it in zip(*map(network.senses_of, vectors.split(8192)), strict=True))
    scale = strengths.max() / 63
    layer, by_length = network.layer.weight[:, :SENSES].numpy(), network.layer.weight[:, SENSES].numpy()
    return MeaningWeights(
        words.present,
        words.checks,
        senses.astype(np.uint8),
        (strengths / scale).round().astype(np.uint8),
        layer.T * scale,
        by_length,
        network.layer.bias.numpy() + by_length * _USUAL_FACTOR,
        network.heads.weight.numpy(),
        network.heads.bias.numpy(),
    )
