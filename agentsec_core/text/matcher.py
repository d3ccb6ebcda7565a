r"""Runs any number of patterns over a text in one linear pass.

Patterns are Hyperscan's dialect of PCRE: no look-around and no back-references, and `\b`, `\w` and `\d` know ASCII
alone. A hit says only where a match ends, and every end of every match is a hit, so `a+` hits three times in `aaa`.
A hit costs far more than a byte does: end each pattern on something fixed, and keep hits rare.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from importlib.machinery import EXTENSION_SUFFIXES
from itertools import accumulate
from operator import itemgetter
from typing import Any, NamedTuple

import hyperscan
from blake3 import blake3

from agentsec_core._state import cached_bytes
from agentsec_core.errors import ConfigError


class Pattern(NamedTuple):
    """An expression and how to read it. `(?i)`, `(?s)` and `(?m)` work inside it."""

    expression: str
    unicode: bool = False
    """Classes, `.` and `(?i)` work on code points. Without it they work on bytes, which compiles and runs faster;
    non-ASCII literals and their alternatives match either way."""
    once: bool = False
    """Report the first hit alone."""


def encode(text: str) -> bytes:
    """The UTF-8 that a `Matcher` reads. A lone surrogate becomes `?`, so every code point keeps its place."""
    return text.encode("utf-8", "replace")


class Matcher:
    """A compiled set of patterns, loaded from the cache if it was compiled before.

    It holds no lock, so threads can share it and it survives a fork. A bad pattern raises `ConfigError`.
    """

    def __init__(self, patterns: Iterable[Pattern | str]) -> None:
        known = [Pattern(pattern) if isinstance(pattern, str) else pattern for pattern in patterns]
        self._database = _load(known) if known else None
        self._idle: list[hyperscan.Scratch] = []

    def hits(self, data: bytes) -> list[tuple[int, int]]:
        """Each `(index of the pattern, byte offset of the match's end)`, in order of end. `data` is from `encode`."""
        found: list[tuple[int, int]] = []
        if self._database is None:
            return found
        try:
            scratch = self._idle.pop()  # One scan at a time may use a scratch space.
        except IndexError:
            scratch = hyperscan.Scratch(self._database)
        self._database.scan(data, _collect, 0, found, scratch)
        self._idle.append(scratch)
        if len(found) > 1:
            found.sort(key=_END)  # Hyperscan may report an end that follows `\b` or `$` a little late.
        return found


class Offsets:
    """Turns byte offsets in `encode(text)` into code points. Each costs its distance from the last, so ask in order."""

    def __init__(self, text: str, data: bytes) -> None:
        self._data = data
        self._same = len(text) == len(data)
        self._byte = self._point = 0

    def __call__(self, offset: int) -> int:
        """An offset inside a character counts as that character's end."""
        if self._same:
            return offset
        if offset >= self._byte:
            self._point += len(self._data[self._byte : offset].translate(None, _CONTINUATIONS))
        else:
            self._point -= len(self._data[offset : self._byte].translate(None, _CONTINUATIONS))
        self._byte = offset
        return self._point


def encode_with_offsets(text: str) -> tuple[bytes, Callable[[int], int]]:
    """`encode(text)`, and a function like `Offsets` that reads one block at most, which pays where hits are few."""
    if text.isascii():
        return text.encode(), int
    if len(text) <= _BLOCK:
        return (data := encode(text)), Offsets(text, data)
    blocks = [encode(text[start : start + _BLOCK]) for start in range(0, len(text), _BLOCK)]
    starts = [0, *accumulate(map(len, blocks[:-1]))]
    within: dict[int, Offsets] = {}

    def offsets(offset: int) -> int:
        index = bisect_right(starts, offset) - 1
        if index not in within:
            within[index] = Offsets(text[index * _BLOCK : (index + 1) * _BLOCK], blocks[index])
        return index * _BLOCK + within[index](offset - starts[index])

    return b"".join(blocks), offsets


def check(pattern: Pattern | str) -> None:
    """Raise `ValueError` with the reason if a `Matcher` cannot take the pattern."""
    try:
        _compile([Pattern(pattern) if isinstance(pattern, str) else pattern])
    except hyperscan.error as error:
        raise ValueError(f"not a pattern that runs in one pass: {error}") from None


_BLOCK = 2048
_CONTINUATIONS = bytes(range(0x80, 0xC0))
_END = itemgetter(1)


def _collect(index: int, _start: int, end: int, _flags: int, found: Any) -> None:
    found.append((index, end))


def _compile(patterns: Sequence[Pattern]) -> hyperscan.Database:
    database = hyperscan.Database()
    database.compile(
        [encode(pattern.expression) for pattern in patterns],
        ids=list(range(len(patterns))),
        flags=[hyperscan.HS_FLAG_UTF8 * it.unicode | hyperscan.HS_FLAG_SINGLEMATCH * it.once for it in patterns],
    )
    return database


def _load(patterns: Sequence[Pattern]) -> hyperscan.Database:
    def build() -> bytes:
        try:
            return hyperscan.dumpb(_compile(patterns))
        except hyperscan.error as error:
            for pattern in patterns:
                try:
                    check(pattern)
                except ValueError as reason:
                    raise ConfigError(f"{pattern.expression[:200]!r} is {reason}") from None
            raise ConfigError(f"the patterns cannot be compiled together: {error}") from None

    # The suffix of compiled modules names the system and the processor's family.
    platform = hyperscan.__version__, EXTENSION_SUFFIXES[0]  # type: ignore[attr-defined]
    digest = blake3(ascii((platform, list(map(tuple, patterns)))).encode()).digest()
    stored = cached_bytes(f"matcher {digest[:2].hex()}", digest, build)  # Two that share a slot evict each other.
    try:
        return hyperscan.loadb(stored, hyperscan.HS_MODE_BLOCK)
    except hyperscan.DatabasePlatformError:  # A home folder shared with a machine that has a newer processor.
        return hyperscan.loadb(build(), hyperscan.HS_MODE_BLOCK)
