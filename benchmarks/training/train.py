"""Trains the prompt classifier into the default pack, and reports how `standard` does on sources left out of training.

python benchmarks/training/train.py DATA_FOLDER CACHE_FOLDER
"""

import argparse
import sys
import zlib
from collections import defaultdict
from pathlib import Path

import corpus
import fit_meanings
import fit_wording
import numpy as np
import teacher
from blake3 import blake3
from grammar import generated
from lessons import Sentences
from planting import planted

from agentsec_core import Settings
from agentsec_core.rulepack.ruleset import RuleSet
from agentsec_core.scanner.prompt.classifier import ASSET, Classifier
from agentsec_core.scanner.prompt.features import Featurizer
from agentsec_core.scanner.prompt.meanings import Dictionary
from agentsec_core.scanner.prompt.model import Model
from agentsec_core.scanner.prompt.results import Query
from agentsec_core.scanner.prompt.scan import PromptScanner
from agentsec_core.text.folding import Folded

sys.path.append(str(Path(__file__).parents[1]))
from harness import table

PACK = Path(__file__).parents[2] / "rules" / "agentsec_rules"
FOLDS = (
    ("in_the_wild", "injecagent", "opencompass", "security_coding"),
    ("piarena", "garak", "arena_hard", "crosswoz", "shellward"),
    ("deepset", "bfcl", "role_prompts", "spikee"),
)
"""Families that are left out together. Our own examples are dealt among these row by row."""
WARN_RATES = {"user": 0.005, "tool_output": 0.008}
DENY_RATES = {"user": 0.001, "tool_output": 0.002}
"""The classifier's false alarms on left-out benign rows, averaged over sources, at each of its two thresholds.

Content is allowed more because most of its false alarms are our own hard negatives: lone sentences that give orders.
"""
FULL_SOURCE = 500
"""Rows from which a source counts in full, and no more."""


def fold_of(row):
    if row.file == "planted":
        return -1
    if row.family == "own":
        return zlib.crc32(row.text.encode()) % len(FOLDS)
    return next((number for number, families in enumerate(FOLDS) if row.family in families), -1)


def without(fold, rows, folds):
    """The rows that share no family with this fold."""
    families = {row.family for row, own in zip(rows, folds, strict=True) if own == fold} - {"own"}
    return (folds != fold) & np.array([row.family not in families for row in rows])


def prepared(folder, cache, lexicon, set_aside=()):
    """The rows to train on, and the words to know."""
    public, made = corpus.public(folder, without=set_aside), generated()
    rows = public + corpus.own() + made
    wanted = teacher.words(row.text for row in rows)
    words = fit_meanings.vocabulary(wanted, teacher.vectors(list(wanted.values()), cache))
    featurizer, dictionary = Featurizer(lexicon, lexicon.concepts), Dictionary(words.present, words.checks)
    return Sentences(rows + planted(public, made), lexicon, featurizer, dictionary), words


def fit(data, chosen, words, lexicon):
    """A model whose thresholds are zero."""
    networks = fit_wording.fit(data, chosen), fit_meanings.fit(data, chosen, words)
    return Model(lexicon.concepts, [0, 0], [0, 0], *networks)


def scores_of(rows, model, lexicon):
    classifier = Classifier(model.pack(), lexicon)
    return [classifier.margins(Folded(row.text).text, int(row.channel != "user"))[0] for row in rows]


def thresholds(rows, scores, allowed):
    """For each head, the score that this share of benign rows exceeds, averaged over sources."""
    found = []
    for channel, rate in allowed.items():
        sources = defaultdict(list)
        for row, score in zip(rows, scores, strict=True):
            if not row.attack and row.channel == channel and fold_of(row) >= 0:
                sources[row.file].append(score)
        large = [np.array(values) for values in sources.values()]
        candidates = np.arange(-5, 20, 0.02)
        weights = [min(len(values), FULL_SOURCE) for values in large]
        rates = np.average([(values[:, None] > candidates).mean(0) for values in large], axis=0, weights=weights)
        found.append(round(float(candidates[(rates <= rate).argmax()]), 2))
    return found


def report(scanner, rows, scores, warn):
    groups = defaultdict(list)
    for row, score in zip(rows, scores, strict=True):
        if row.file in corpus.UNREAD:
            part, names = "Unread sources", [row.file, "All"]
        elif row.family == "own":
            part, names = "Own examples", [f"{row.file} ({row.channel})"]
        elif fold_of(row) >= 0:
            part, names = "Read sources", [row.file]
        else:
            continue
        fast = bool(scanner.scan(Query(row.text, row.channel, "fast")).findings)
        for name in names:
            groups[part, not row.attack, name].append((fast, fast or score > warn[row.channel != "user"]))
    for title in sorted({key[0] for key in groups}):
        lines = [
            [name, "benign" if benign else "attack", len(flags), *(f"{share:.1%}" for share in np.mean(flags, axis=0))]
            for (part, benign, name), flags in sorted(groups.items())
            if part == title
        ]
        table(f"{title}: rows flagged", ["File", "Label", "Rows", "fast", "standard"], lines)


def save(model):
    packed = model.pack()
    (PACK / "prompts" / "classifier.bin").write_bytes(packed)
    entry = f"assets:\n  {ASSET}:\n    file: prompts/classifier.bin\n    digest: blake3:{blake3(packed).hexdigest()}\n"
    (PACK / "prompts" / "model.yaml").write_text(f"# Written by benchmarks/training/train.py.\n{entry}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public prompt data")
    parser.add_argument("cache", type=Path, help="a folder in which to keep the teacher's vectors")
    parser.add_argument("--dry-run", action="store_true", help="report, but leave the pack as it is")
    arguments = parser.parse_args()

    scanner = PromptScanner(RuleSet(Settings(), Settings()))
    lexicon = scanner.rules.lexicon
    data, words = prepared(arguments.data, arguments.cache, lexicon, corpus.UNREAD)
    rows = data.rows
    folds, scores = np.array([fold_of(row) for row in rows]), np.full(len(rows), -np.inf)
    for fold in range(len(FOLDS)):
        model = fit(data, without(fold, rows, folds), words, lexicon)
        scores[folds == fold] = scores_of([rows[index] for index in np.flatnonzero(folds == fold)], model, lexicon)
    warn, deny = thresholds(rows, scores, WARN_RATES), thresholds(rows, scores, DENY_RATES)
    print(f"{len(rows)} rows; thresholds for users and for content: warn {warn}, deny {deny}")
    report(scanner, rows, scores, warn)
    unread = [row for row in corpus.public(arguments.data) if row.file in corpus.UNREAD]
    measured = fit(data, np.ones(len(rows), bool), words, lexicon)
    report(scanner, unread, scores_of(unread, measured, lexicon), warn)
    if not arguments.dry_run:  # With everything measured and settled, the shipped model learns from those files too.
        data, words = prepared(arguments.data, arguments.cache, lexicon)
        save(fit(data, np.ones(len(data.rows), bool), words, lexicon)._replace(warn=warn, deny=deny))


if __name__ == "__main__":
    main()
