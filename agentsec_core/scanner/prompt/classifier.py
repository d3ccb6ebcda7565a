"""A linear model that scores each sentence, alone and with its neighbours."""

from __future__ import annotations

import json
import math
import zlib
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from agentsec_core.errors import ConfigError
from agentsec_core.rulepack.ruleset import RuleSet
from agentsec_core.scanner.prompt.channels import Channel
from agentsec_core.scanner.prompt.features import BITS, Featurizer, windows
from agentsec_core.scanner.prompt.lexicon import Lexicon
from agentsec_core.scanner.prompt.rules import Hit

if TYPE_CHECKING:
    from agentsec_core.rulepack.schema.prompts import PromptRule

ASSET = "prompt_classifier"
FORMAT = 1
HEADS = (Channel.USER, Channel.CONTENT)

_STRETCH = 32 * 1024
"""Characters scored at a time, which keeps the arrays small."""
_OVERLAP = 512


def pack_model(header: dict[str, Any], weights: NDArray[np.int8]) -> bytes:
    """The model file: a line of JSON, then a row of weights for each head, deflated."""
    return json.dumps({"format": FORMAT, **header}).encode() + b"\n" + zlib.compress(weights.tobytes(), 9)


def allowance(sentences: int) -> float:
    """A long text has more chances to look bad by accident, so each of its parts must score this much higher."""
    return 0.6 * math.log(max(sentences, 30) / 30)


class Classifier:
    def __init__(self, model: bytes, lexicon: Lexicon) -> None:
        line, _, packed = model.partition(b"\n")
        try:
            header = json.loads(line)
            if header["format"] != FORMAT:
                raise ConfigError(f"the prompt classifier has format {header['format']}, and needs another agent-sec")
            content = zlib.decompressobj().decompress(packed, len(HEADS) << BITS)
            self._weights = np.frombuffer(content, np.int8).reshape(len(HEADS), 1 << BITS)
            self._scale, self._warn, self._deny = header["scale"], header["warn"], header["deny"]
            self._features = Featurizer(lexicon, header["concepts"])
        except (ValueError, KeyError, TypeError, zlib.error):
            raise ConfigError("the prompt classifier's file is not a model; reinstall its rule pack") from None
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
        head = int(channel is Channel.CONTENT)
        text = self._lexicon.without_mentions(text)
        best, count, parts = -math.inf, 0, []
        for offset in range(0, max(len(text) - _OVERLAP, 1), _STRETCH):
            words = self._lexicon.words(text[offset : offset + _STRETCH + _OVERLAP])
            features = self._features(words)
            if not len(features.kept):
                continue
            sums = np.bincount(features.sentences, self._weights[head][features.ids]) * self._scale
            before = np.concatenate(([0], sums.cumsum()))
            starts, ends, factors = windows(features.sizes)
            margins = (before[ends] - before[starts]) * factors - self._warn[head]
            best, count = max(best, margins.max()), count + len(sums)
            for index in (margins > 0).nonzero()[0].tolist():
                first, last = _core(sums, starts[index], ends[index])
                span = words.starts[features.kept[first]], words.ends[features.kept[last]]
                parts.append((offset + span[0], offset + span[1], float(margins[index])))
        extra, sure = allowance(count), self._deny[head] - self._warn[head]
        category = "indirect_injection" if channel is not Channel.USER else ""
        hits = [
            Hit(rule, start, end, score=_chance(margin - extra), category=category, doubtful=margin - extra < sure)
            for start, end, margin in parts
            if margin > extra
        ]
        return _chance(best - extra), hits


def _core(sums: NDArray[np.float64], start: int, end: int) -> tuple[int, int]:
    """The first and last sentence of a run that add much to its score."""
    run = sums[start:end].tolist()
    least = min(max(run), max(run) / 3)
    strong = [index for index, value in enumerate(run, start) if value >= least]
    return strong[0], strong[-1]


def _chance(margin: float) -> float:
    return (1 + math.tanh(margin / 2)) / 2
