"""A small network that scores each sentence, alone and with its neighbours."""

from __future__ import annotations

import json
import math
import zlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from agentsec_core.errors import ConfigError
from agentsec_core.rulepack.ruleset import RuleSet
from agentsec_core.scanner.prompt.channels import Channel
from agentsec_core.scanner.prompt.features import BITS, Features, Featurizer, Integers, Windows, windows
from agentsec_core.scanner.prompt.lexicon import Lexicon
from agentsec_core.scanner.prompt.rules import Hit

if TYPE_CHECKING:
    from agentsec_core.rulepack.schema.prompts import PromptRule

ASSET = "prompt_classifier"
FORMAT = 1

_STRETCH = 32 * 1024
"""Characters scored at a time, which keeps the arrays small."""
_OVERLAP = 512
_NEARLY = 2.0
_MAX_BYTES = 64 * 1024 * 1024

Floats = NDArray[np.float32]


class Network(NamedTuple):
    """A vector for each feature, summed over a run of sentences, then one rectified layer and a head per channel."""

    ids: Integers
    vectors: Floats
    bias: Floats
    heads: Floats
    offsets: Floats

    def pack(self, concepts: list[str], warn: Sequence[float], deny: Sequence[float]) -> bytes:
        """The model file: a line of JSON, then, deflated, a bitmap of the features and a byte for each weight."""
        scale = float(np.abs(self.vectors).max()) / 127
        present = np.zeros(1 << BITS, bool)
        present[self.ids] = True
        header = {"format": FORMAT, "concepts": concepts, "warn": list(warn), "deny": list(deny), "scale": scale}
        header |= {"bias": self.bias.tolist(), "heads": self.heads.tolist(), "offsets": self.offsets.tolist()}
        body = np.packbits(present).tobytes() + (self.vectors / scale).round().astype(np.int8).tobytes()
        return json.dumps(header).encode() + b"\n" + zlib.compress(body, 9)


def allowance(sentences: int) -> float:
    """A long text has more chances to look bad by accident, so each of its parts must score this much higher."""
    return 0.6 * math.log(max(sentences, 10) / 10)


class Classifier:
    def __init__(self, model: bytes, lexicon: Lexicon) -> None:
        line, _, packed = model.partition(b"\n")
        try:
            header = json.loads(line)
            if header["format"] != FORMAT:
                raise ConfigError(f"the prompt classifier has format {header['format']}, and needs another agent-sec")
            self._bias, self._heads = np.array(header["bias"], np.float32), np.array(header["heads"], np.float32)
            self._offsets, self._scale = header["offsets"], np.float32(header["scale"])
            self._warn, self._deny = header["warn"], header["deny"]
            body = zlib.decompressobj().decompress(packed, _MAX_BYTES)
            ids = np.unpackbits(np.frombuffer(body, np.uint8, (1 << BITS) // 8)).view(bool).nonzero()[0]
            vectors = np.frombuffer(body, np.int8, offset=(1 << BITS) // 8).reshape(len(ids), len(self._bias))
            self._features = Featurizer(lexicon, header["concepts"])
        except (ValueError, KeyError, TypeError, zlib.error):
            raise ConfigError("the prompt classifier's file is not a model; reinstall its rule pack") from None
        self._vectors = np.concatenate((np.zeros_like(vectors[:1]), vectors))  # Row 0 is for unknown features.
        self._rows = np.zeros(1 << BITS, np.int32)
        self._rows[ids] = np.arange(1, len(ids) + 1)
        self._lexicon = lexicon

    @classmethod
    def of(cls, ruleset: RuleSet, lexicon: Lexicon) -> Self:
        """The model of the last pack that has one and may loosen."""
        for pack, may_loosen in reversed(ruleset.stack):
            if may_loosen and ASSET in pack.content["assets"]:
                return cls(pack.asset(ASSET), lexicon)
        raise ConfigError(f"no rule pack has the asset {ASSET}")

    def hits(self, text: str, channel: Channel, rule: PromptRule) -> tuple[float, list[Hit]]:
        """A score for a folded text, above 0.5 if it is flagged, and the parts that flag it."""
        head = head_of(channel)
        best, parts = self.margins(text, head)
        sure = self._deny[head] - self._warn[head]
        category = "" if channel is Channel.USER else "indirect_injection"
        hits = [
            Hit(rule, start, end, score=_chance(margin), category=category, doubtful=margin < sure)
            for start, end, margin in parts
        ]
        return _chance(best), hits

    def margins(self, text: str, head: int) -> tuple[float, list[tuple[int, int, float]]]:
        """How far the worst part lies above the threshold, and `(start, end, margin)` of each that does."""
        text = self._lexicon.without_mentions(text)
        best, count, parts = -math.inf, 0, []
        for offset in range(0, max(len(text) - _OVERLAP, 1), _STRETCH):
            words = self._lexicon.words(text[offset : offset + _STRETCH + _OVERLAP])
            features = self._features(words)
            if not len(features.kept):
                continue
            runs = windows(features.sizes, len(features.kept))
            margins = self._scores(features, runs, head) - self._warn[head]
            best, count = max(best, float(margins.max())), count + len(features.kept)
            for index in (margins > 0).nonzero()[0].tolist():
                blamed = features.kept[_blamed(margins, int(runs.starts[index]), int(runs.ends[index]))]
                start, end = words.starts[blamed[0]], words.ends[blamed[-1]]
                parts.append((offset + start, offset + end, float(margins[index])))
        extra = allowance(count)
        return best - extra, [(start, end, margin - extra) for start, end, margin in parts if margin > extra]

    def _scores(self, features: Features, runs: Windows, head: int) -> Floats:
        firsts = features.sentences.searchsorted(np.arange(len(features.kept)))
        before = np.zeros((len(firsts) + 1, len(self._bias)), np.float32)
        vectors = self._vectors.take(self._rows.take(features.ids), axis=0)
        np.add.reduceat(vectors, firsts, dtype=np.int32).cumsum(0, out=before[1:])
        hidden = (before[runs.ends] - before[runs.starts]) * (runs.factors * self._scale)[:, None] + self._bias
        scores: Floats = np.maximum(hidden, 0) @ self._heads[head] + self._offsets[head]
        return scores


def head_of(channel: Channel) -> int:
    """Instructions may ask for whatever a user may."""
    return int(channel is Channel.CONTENT)


def _blamed(margins: Floats, start: int, end: int) -> list[int]:
    """The sentences of a run that look worst on their own. The first margins are those of single sentences."""
    alone = margins[start:end].tolist()
    return [index for index, margin in enumerate(alone, start) if margin >= max(alone) - _NEARLY]


def _chance(margin: float) -> float:
    return (1 + math.tanh(margin / 2)) / 2
