"""Which variables, and which of the tools' settings files, are too secret for a confined command."""

import functools
import itertools
import os
from collections.abc import Collection, Mapping
from pathlib import Path

from agentsec_core.sandbox.knowledge import Knowledge
from agentsec_core.scanner import Scanner
from agentsec_core.values import Category, CoverageStatus

_PLAIN = frozenset(["PATH", "HOME", "PWD", "OLDPWD", "LS_COLORS"])


class Sieve:
    def __init__(self, knowledge: Knowledge, scanner: Scanner) -> None:
        self._knowledge, self._scanner = knowledge, scanner
        self._secret = functools.lru_cache(maxsize=32)(self._find)

    def split(self, variables: Mapping[str, str], kept: Collection[str]) -> tuple[dict[str, str], list[str]]:
        """The variables to pass on, and the names of those that are held back."""
        items = tuple(variables.items())
        removed = self._secret(items).difference(kept)
        return {name: value for name, value in items if name not in removed}, sorted(removed)

    def secret_files(self) -> list[str]:
        """The tools' settings files that hold a credential, such as a password in the address of an index."""
        texts = {}
        for path in self._knowledge.tool_settings:
            if os.access(path, os.R_OK) and os.path.isfile(path):
                texts[path] = Path(path).read_text(errors="replace")
        return [path for path, text in texts.items() if self._secret((("text", text),))]

    def _find(self, items: tuple[tuple[str, str], ...]) -> frozenset[str]:
        named = {name for name, _ in items if self._knowledge.secret_variable.match(name)}
        lines = {name: f"{name}={value}\n" for name, value in items if name not in named and name not in _PLAIN}
        result = self._scanner.scan_pii("".join(lines.values()))
        if result.coverage.status is not CoverageStatus.COMPLETE:
            return frozenset([*named, *lines])
        starts = [it.start for it in result.findings if it.category == Category.CREDENTIAL]
        spans = itertools.pairwise(itertools.accumulate(map(len, lines.values()), initial=0))
        holding = (name for name, (a, b) in zip(lines, spans, strict=True) if any(a <= at < b for at in starts))
        return frozenset([*named, *holding])
