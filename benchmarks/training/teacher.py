"""Asks a multilingual sentence encoder what single words mean. Only these vectors reach the classifier."""

import json
import re
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from transformers import AutoModel, AutoTokenizer

from agentsec_core.text.folding import Folded
from agentsec_core.text.words import spell

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\ud7af]")
_UNTAUGHT = re.compile(r"[\d\u0980-\u0a7f\u0b00-\u0dff\u0e80-\u1dff]")
"""Digits, and scripts that the encoder was not taught or that few users write."""
_WORD = re.compile(r"(?:[^\W\d_\u0e00-\u0e7f\u3040-\u9fff]|[\u0900-\u0963]){2,24}")
_BATCH = 256


def _pieces():
    """The encoder's own words and word beginnings, the most frequent first."""
    vocabulary = json.loads(Path(hf_hub_download(MODEL, "tokenizer.json")).read_bytes())["model"]["vocab"]
    for piece, _ in sorted(vocabulary, key=lambda entry: -entry[1]):
        if (piece.startswith("▁") or _UNSPACED.match(piece)) and not _UNTAUGHT.search(piece):
            yield piece.lstrip("▁")


def words(texts):
    """For each spelling in `Words.line`, the word to ask about: the encoder's own, and those that the texts repeat.

    The most useful come first.
    """
    counts = Counter(word for text in texts for word in set(_WORD.findall(text.lower())))
    found = [
        *"?!:@/",
        *_pieces(),
        *(word for word, count in counts.most_common() if count > (2 if word.isascii() else 0)),
    ]
    chosen = {}
    for word, spelling in zip(found, spell(Folded(word).text for word in found), strict=True):
        if spelling and (spelling not in chosen or chosen[spelling].lower() == word):
            chosen[spelling] = word
    return dict(sorted(chosen.items(), key=lambda entry: -counts[entry[1].lower()]))


def vectors(wanted, cache):
    """A vector for each word. They take minutes, so they are kept in the folder `cache` as they come."""
    cache.mkdir(parents=True, exist_ok=True)
    known = {}
    for path in cache.glob("*.npz"):
        with np.load(path) as part:
            known.update(zip(part["words"].tolist(), part["vectors"], strict=True))
    missing = [word for word in dict.fromkeys(wanted) if word not in known]
    for start in range(0, len(missing), 20_000):
        part = missing[start : start + 20_000]
        found = _encode(part)
        np.savez(cache / f"{len(known)}.npz", words=part, vectors=found)
        known.update(zip(part, found, strict=True))
    return np.array([known[word] for word in wanted], np.float32)


def _encode(texts):
    model = AutoModel.from_pretrained(MODEL).eval()
    tokens = AutoTokenizer.from_pretrained(MODEL)(texts)["input_ids"]
    sizes = np.array([len(ids) for ids in tokens])
    found = np.zeros((len(texts), model.config.hidden_size), np.float16)
    for size in np.unique(sizes):  # Texts of one length need no padding.
        alike = np.flatnonzero(sizes == size)
        for batch in np.array_split(alike, 1 + len(alike) // _BATCH):
            with torch.inference_mode():
                found[batch] = model(torch.tensor([tokens[index] for index in batch])).last_hidden_state.mean(1).numpy()
    return found
