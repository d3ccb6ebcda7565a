"""Scores each sentence, alone and with its neighbours, as the mean of two small networks that err in different ways."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Self

from agentsec_core.errors import ConfigError
from agentsec_core.rulepack.ruleset import RuleSet
from agentsec_core.scanner.prompt.channels import Channel
from agentsec_core.scanner.prompt.features import Features, Featurizer, Floats, Windows, windows
from agentsec_core.scanner.prompt.lexicon import Lexicon
from agentsec_core.scanner.prompt.meanings import Meanings
from agentsec_core.scanner.prompt.model import Model
from agentsec_core.scanner.prompt.rules import Hit
from agentsec_core.scanner.prompt.wording import Wording

if TYPE_CHECKING:
    from agentsec_core.rulepack.schema.prompts import PromptRule

ASSET = "prompt_classifier"

_STRETCH = 16 * 1024
"""Characters scored at a time, which keeps the arrays small."""
_OVERLAP = 512
_NEARLY = 2.0
_HARMLESS = -1.5
"""Nearly all honest text scores below this for its wording, too low for its meaning to lift it to a threshold."""


def allowance(sentences: int) -> float:
    """A long text has more chances to look bad by accident, so each of its parts must score this much higher."""
    return 0.6 * math.log(max(sentences, 10) / 10)


class Classifier:
    def __init__(self, data: bytes, lexicon: Lexicon) -> None:
        try:
            model = Model.unpack(data)
            self._wording = Wording(model.wording)
            self._meanings = Meanings(model.meanings) if model.meanings else None
            self._features = Featurizer(lexicon, model.concepts)
        except (ValueError, KeyError, TypeError):
            raise ConfigError("the prompt classifier's file is not a model; reinstall its rule pack") from None
        self._warn, self._deny = model.warn, model.deny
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
        scores = self._wording.scores(features, runs, head)
        doubted = (scores > _HARMLESS).nonzero()[0]
        if self._meanings and len(doubted):
            some = Windows(runs.starts[doubted], runs.ends[doubted], runs.factors[doubted])
            scores[doubted] = (scores[doubted] + self._meanings.scores(features, some, head)) / 2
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
