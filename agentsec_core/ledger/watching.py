"""Keeps every skill's scan current as files change."""

import contextlib
import os
import threading
import time
from collections.abc import Callable, Generator, Iterator
from pathlib import Path

import watchfiles

from agentsec_core.ledger.discovery import Found, split
from agentsec_core.ledger.manifest import Record
from agentsec_core.ledger.results import failure


class Watcher:
    """Notices from the system say where to look soon. A full sweep every `interval` seconds misses nothing."""

    def __init__(
        self, discover: Callable[[], Found], patterns: Callable[[], list[str]], refresh: Callable[[str], Record]
    ) -> None:
        self._discover = discover
        self._patterns = patterns
        self._refresh = refresh
        self._told: dict[str, object] = {}
        self._skills: list[str] = []

    def run(self, stop: threading.Event, interval: float) -> Iterator[Record]:
        self._skills = self._discover().skills
        while not stop.is_set():
            folders, swept = self._folders(), None
            with contextlib.closing(_changes(folders, stop)) as notices:
                for changed in notices:
                    if swept is None or time.monotonic() - swept >= interval:
                        yield from self.sweep()
                        swept = time.monotonic()
                    elif changed:
                        yield from self.sweep({str(it) for path in changed for it in (path, *Path(path).parents)})
                    else:
                        continue
                    if self._folders() != folders:
                        break

    def sweep(self, touched: set[str] | None = None) -> Iterator[Record]:
        """Refresh all skills, or those that are new or touched, and report each whose state is news."""
        found, before = self._discover(), set(self._skills)
        self._skills = found.skills
        for path in sorted(before.difference(found.skills)):
            self._told.pop(path, None)
            yield self._refresh(path)
        for error in found.errors:
            yield from self._news(failure(error["path"], error["error"]))
        for path in found.skills:
            if touched is None or path in touched or path not in before:
                yield from self._news(self._refresh(path))

    def _news(self, report: Record) -> Iterator[Record]:
        state = [report.get(name) for name in ("status", "manifestHash", "error")]
        if self._told.get(report["canonicalSkillDir"]) != state:
            self._told[report["canonicalSkillDir"]] = state
            yield report

    def _folders(self) -> set[str]:
        wanted = {os.path.realpath(split(pattern)[0]) for pattern in self._patterns()}.union(self._skills)
        present = set(filter(os.path.isdir, wanted))
        return {folder for folder in present if present.isdisjoint(map(str, Path(folder).parents))}


def _changes(folders: set[str], stop: threading.Event) -> Generator[set[str], None, None]:
    """The paths that changed, or none, several times a second. The first comes once the watch is in place."""
    if folders:
        # A folder may vanish, the system may run out of watches, and a name may not be UTF-8. Sweeps go on.
        with contextlib.suppress(OSError, RuntimeError):
            for changes in watchfiles.watch(
                *folders,
                watch_filter=None,
                stop_event=stop,
                rust_timeout=200,
                yield_on_timeout=True,
                ignore_permission_denied=True,
            ):
                yield {path for _, path in changes}
    while not stop.wait(0.2):
        yield set()
