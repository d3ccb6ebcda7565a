"""The rotating JSONL copy of a stream, for scripts. It follows the database, so a crash can only leave it behind."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from agentsec_core.auditor.chain import LINE_END_BYTES, parse_line

_BLOCK = 1 << 16


class Mirror:
    """`NAME.jsonl`, and before it `NAME.jsonl.1`, `.2` and so on. Change them only under the stream's write lock."""

    def __init__(self, path: Path, limit: int, rotated: int) -> None:
        self.path = path
        self._limit = limit
        self._names = [f"{path}.{number}" for number in range(rotated, 0, -1)] + [str(path)]

    def files(self) -> list[str]:
        """Those that exist, the oldest first."""
        return [name for name in self._names if os.path.exists(name)]

    def resume(self) -> int | None:
        """Drop a half-written line, and return the number of the last record. None if the files do not say."""
        for name in self._names[:-3:-1]:
            with contextlib.suppress(FileNotFoundError), open(name, "r+b", buffering=0) as file:
                size = file.seek(0, os.SEEK_END)
                end = _after_last_line(file, size)
                if end < size:
                    file.truncate(end)
                if end:
                    file.seek(max(0, end - LINE_END_BYTES))
                    link = parse_line(file.read())
                    return link and link.seq
        return None

    def make_room(self) -> bool:
        """Rotate if the file is full. True if the next line will be the first of its file."""
        size = os.path.getsize(self.path) if self.path.exists() else 0
        if size < self._limit:
            return size == 0
        # Shift only as far as the first free name, so that a rotation that was cut short loses no more files.
        free = max((place for place, name in enumerate(self._names) if not os.path.exists(name)), default=0)
        for older, newer in zip(self._names[free:], self._names[free + 1 :], strict=False):
            os.replace(newer, older)
        return True

    def append(self, lines: Sequence[bytes]) -> None:
        with open(self.path, "ab", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(b"".join(lines))


def _after_last_line(file: BinaryIO, end: int) -> int:
    step = 1
    while end:
        start = file.seek(max(0, end - step))
        if (found := file.read(end - start).rfind(b"\n")) >= 0:
            return start + found + 1
        end, step = start, _BLOCK
    return 0
