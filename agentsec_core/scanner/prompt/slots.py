"""Finds the row of a hashed key in a table that has rows for few of the possible keys."""

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Bytes = NDArray[np.uint8]

BITS = 21
"""A slot is a number of this many bits."""
BITMAP_BYTES = (1 << BITS) // 8

_UP_TO = np.array([(2 << bit) - 1 for bit in range(64)], np.uint64)
_AT = np.array([1 << bit for bit in range(64)], np.uint64)


def bitmap(slots: Integers) -> Bytes:
    present = np.zeros(1 << BITS, bool)
    present[slots] = True
    return np.packbits(present, bitorder="little")


class Slots:
    """The rows are in the order of their slots, so counting the bits before a slot gives its row."""

    def __init__(self, present: Bytes) -> None:
        self._words = present.view("<u8")
        counts = np.bitwise_count(self._words).astype(np.int32)
        self._before = counts.cumsum(dtype=np.int32) - counts
        self.count = int(counts.sum())

    def rows(self, slots: Integers) -> NDArray[np.int32]:
        """Counted from 1. A slot without a row gets 0."""
        places, bits = slots >> 6, slots & 63
        words = self._words.take(places)
        rows: NDArray[np.int32] = self._before.take(places) + np.bitwise_count(words & _UP_TO.take(bits))
        rows *= (words & _AT.take(bits)).astype(bool)
        return rows
