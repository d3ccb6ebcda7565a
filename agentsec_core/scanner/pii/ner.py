"""Finds names and places with a token-classification model. It needs the `ner` extra."""

import importlib
import re
from collections.abc import Iterator, Mapping
from typing import Any

from agentsec_core._threads import new_lock
from agentsec_core.errors import ConfigError
from agentsec_core.values import Category, Finding, Severity

_TYPES = {"PER": "person", "PERSON": "person", "LOC": "location", "LOCATION": "location", "GPE": "location"}
_PIECE = 4096
_HOUSE_NUMBER = r"(?<![\w.,:/-])\d{1,5}[A-Za-z]?,? $"


class NerDetector:
    """A detector for `Scanner(detectors=[...])`. The model is loaded, and fetched if need be, on first use.

    `model` is a name on the Hugging Face hub or a folder, and `types` maps its labels to types of finding.
    """

    categories = (Category.PERSONAL_DATA,)

    def __init__(self, model: str = "dslim/bert-base-NER", types: Mapping[str, str] = _TYPES) -> None:
        self._model = model
        self._types = dict(types)
        self._pipeline: Any = None
        self._lock = new_lock()  # A tokenizer serves one thread at a time.

    def detect(self, text: str, kind: str) -> list[Finding]:
        """The names and places in a text that `scan_pii` or `redact` was given."""
        if kind != "pii" or not text.strip():
            return []
        with self._lock:
            self._pipeline = self._pipeline or self._load()
            return [
                self._finding(text, start, entity)
                for start, piece in _pieces(text)
                for entity in self._pipeline(piece.encode("utf-8", "replace").decode())
                if entity["entity_group"] in self._types and not entity["word"].isdigit()
            ]

    def _load(self) -> Any:
        try:
            importlib.import_module("torch")
            from transformers import pipeline
        except ImportError:
            raise ConfigError('NerDetector needs the `ner` extra: run `pip install ".[ner]"` in a clone') from None
        try:
            # With a stride, a text longer than the model's window is read in overlapping windows, not cut off.
            return pipeline("token-classification", self._model, aggregation_strategy="first", stride=64)
        except (OSError, ValueError) as error:
            raise ConfigError(f"the model {self._model} cannot be loaded: {error}") from None

    def _finding(self, text: str, shift: int, entity: Mapping[str, Any]) -> Finding:
        name, start, end = self._types[entity["entity_group"]], shift + entity["start"], shift + entity["end"]
        if name == "location" and (number := re.search(_HOUSE_NUMBER, text[max(0, start - 10) : start])):
            name, start = "address", start - len(number[0])
        return Finding(
            f"ner-{name}",
            Severity.WARN,
            f"A name, place or address ({name}).",
            start,
            end,
            message_zh="人名、地名或地址。",
            category=Category.PERSONAL_DATA,
            type=name,
            confidence=float(entity["score"]),
        )


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    """Pieces that end with a line or a sentence where there is one, which bounds the model's memory."""
    start = 0
    while start < len(text):
        end = start + _PIECE
        if end < len(text):
            breaks = (text.rfind(mark, start + _PIECE // 2, end) + 1 for mark in ("\n", ". ", "。", " "))
            end = next(filter(None, breaks), end)
        if text[start:end].strip():
            yield start, text[start:end]
        start = end
