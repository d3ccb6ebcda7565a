"""What the analysis knows of a piece of data: as much of its text as can be told, and where it came from."""

from collections.abc import Iterable
from typing import NamedTuple

from agentsec_core.limits import MAX_CODE_CHARS
from agentsec_core.rulepack.vocabulary import HOLE

NONE: frozenset[str] = frozenset()


class LimitError(Exception):
    """The input went past a bound in `limits`. The message says which."""


class Value(NamedTuple):
    """A word, a variable, a stream or a file's content."""

    text: str
    """The text, with a `HOLE` for each unknown stretch."""
    labels: frozenset[str] = NONE
    path: str = ""
    """Set when this is exactly the content of a file that has not been opened."""

    @property
    def known(self) -> bool:
        return HOLE not in self.text

    def having(self, text: str) -> "Value":
        """Other text of the same origin."""
        return tuple.__new__(Value, (text, self.labels, ""))

    def labelled(self, *labels: str) -> "Value":
        return Value(self.text, self.labels.union(labels), self.path)


UNKNOWN = Value(HOLE)
COUNTER = Value("#" + HOLE)
"""Any one of a long run of numbers."""
EMPTY = Value("")
NO_INPUT = Value("")
"""The standard input of a command that nothing is piped into. Compare with `is`."""


def derived(values: Iterable[Value], *labels: str) -> Value:
    """Unknown data computed from these values."""
    return Value(HOLE, NONE.union(labels, *[value.labels for value in values]))


def join(values: Iterable[Value], separator: str = "") -> Value:
    """The values one after another."""
    values = list(values) if separator else [value for value in values if value.text or value.labels]
    if len(values) == 1:
        return values[0]
    texts = [value.text for value in values]
    if sum(map(len, texts)) + len(separator) * len(texts) > 2 * MAX_CODE_CHARS:
        raise LimitError(f"it builds a text of more than {2 * MAX_CODE_CHARS} characters")
    return Value(separator.join(texts), NONE.union(*[value.labels for value in values]))
