"""Finds what is risky in a piece of text."""

import os
from collections.abc import Iterable
from typing import Protocol

from agentsec_core._threads import off_loop
from agentsec_core.effects.languages import LANGUAGES, language_named
from agentsec_core.errors import InputError
from agentsec_core.scanner.engine import Engine
from agentsec_core.settings import Settings
from agentsec_core.text.display import excerpt
from agentsec_core.values import CoverageStatus, Finding, ScanResult, Severity, Verdict


class Detector(Protocol):
    """A check of your own. It can add findings but never remove any."""

    def detect(self, text: str, kind: str) -> Iterable[Finding]:
        """Look at a text. `kind` says which scan asks: `code` for `scan_code`."""


class Scanner:
    """Scans text. It records nothing, and one instance serves any number of threads.

    `settings` stand in for the user's settings file, and `profile` names the system that code would run on.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        profile: str | None = None,
        detectors: Iterable[Detector] = (),
    ) -> None:
        self._engine = Engine(settings, profile)
        self._detectors = tuple(detectors)

    def scan_code(self, code: str, language: str = "bash", *, cwd: str | os.PathLike[str] | None = None) -> ScanResult:
        """Report what running this code in the folder `cwd` would do that a rule forbids."""
        if not isinstance(code, str):
            raise InputError(f"code must be text, not {type(code).__name__}")
        known = language_named(str(language))
        if known is None:
            raise InputError(f"unsupported language '{excerpt(str(language))}'; use one of {', '.join(LANGUAGES)}")
        findings, coverage, inner = self._engine.check_code(
            code,
            known,
            None if cwd is None else os.fspath(cwd),
            lambda: [found for detector in self._detectors for found in detector.detect(code, "code")],
        )
        if any(finding.severity == Severity.DENY for finding in findings):
            verdict = Verdict.DENY
        elif coverage.status is CoverageStatus.UNAVAILABLE:
            verdict = Verdict.ERROR
        else:
            verdict = Verdict.WARN if findings else Verdict.PASS
        return ScanResult(verdict, findings, coverage, inner or known)

    async def ascan_code(
        self, code: str, language: str = "bash", *, cwd: str | os.PathLike[str] | None = None
    ) -> ScanResult:
        """`scan_code`, off the event loop."""
        return await off_loop(self.scan_code, code, language, cwd=cwd)
