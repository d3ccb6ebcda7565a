"""Finds what is risky in a piece of text."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from agentsec_core._threads import off_loop, twin
from agentsec_core.effects.languages import LANGUAGES, language_named
from agentsec_core.errors import InputError
from agentsec_core.limits import MAX_VAULT_CHARS
from agentsec_core.scanner.engine import Engine
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.settings import Settings, user_settings
from agentsec_core.settings.models import ModelSettings
from agentsec_core.values import CoverageStatus, Finding, ScanResult, Severity, Verdict

if TYPE_CHECKING:
    from agentsec_core.scanner.pii.checker import Categories, Checker
    from agentsec_core.scanner.pii.stream import RedactionStream
    from agentsec_core.scanner.pii.vault import Vault
    from agentsec_core.scanner.prompt.results import PromptResult, Query
    from agentsec_core.scanner.prompt.scan import PromptScanner
    from agentsec_core.scanner.skill.bundle import Bundle
    from agentsec_core.scanner.skill.scan import SkillScanner

T = TypeVar("T")


class Detector(Protocol):
    """A check of your own. It can add findings but never remove any."""

    def detect(self, text: str, kind: str) -> Iterable[Finding]:
        """Look at a text. `kind` says which scan asks: `prompt`, `code`, or `pii` for `scan_pii` and all masking."""


class Scanner:
    """Scans text. It records nothing, and one instance serves any number of threads.

    `settings` stand in for the user's settings file, and `profile` names the system that code would run on.
    `pii_rules` is a file of custom rules for `scan_pii`, in place of the user's.

    It pickles as its arguments, so a worker reads its own settings files unless `settings` were given.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        profile: str | None = None,
        detectors: Iterable[Detector] = (),
        models: ModelSettings | None = None,
        pii_rules: str | os.PathLike[str] | None = None,
    ) -> None:
        self._engine = Engine(settings, profile)
        self._detectors = tuple(detectors)
        self._pii_rules = None if pii_rules is None else os.path.abspath(pii_rules)
        self._models = models or (settings and settings.models)
        self._arguments = settings, profile, self._detectors, models, self._pii_rules

    def __getstate__(self) -> tuple[Any, ...]:
        return self._arguments

    def __setstate__(self, arguments: tuple[Any, ...]) -> None:
        settings, profile, detectors, models, pii_rules = arguments
        Scanner.__init__(self, settings, profile=profile, detectors=detectors, models=models, pii_rules=pii_rules)

    @property
    def _prompts(self) -> "PromptScanner":
        return self._engine.derived(self._new_prompts)

    def _new_prompts(self) -> "PromptScanner":
        from agentsec_core.scanner.prompt.scan import PromptScanner

        def more(text: str) -> list[Finding]:
            return [found for detector in self._detectors for found in detector.detect(text, "prompt")]

        return PromptScanner(
            self._engine.rules,
            lambda: self._models or user_settings().models.with_variables(),
            more if self._detectors else None,
        )

    def scan_prompt(
        self,
        text: str,
        source: str = "user_input",
        mode: str = "standard",
        *,
        history: Iterable[object] = (),
        response: str = "",
    ) -> "PromptResult":
        """Look for prompt injection and jailbreaks. Each finding spans a whole injected passage.

        `source` says who wrote the text: `user_input`, `skill`, or `tool_output` and anything else from outside.
        `history` holds the earlier turns and `response` the answer to this one, for the mode `multi_turn`.
        """
        return self._prompts.scan(_query(text, source, mode, history, response))

    async def ascan_prompt(
        self,
        text: str,
        source: str = "user_input",
        mode: str = "standard",
        *,
        history: Iterable[object] = (),
        response: str = "",
    ) -> "PromptResult":
        """`scan_prompt`, off the event loop."""
        prompts = await off_loop(lambda: self._prompts)
        return await prompts.ascan(_query(text, source, mode, history, response))

    def check_models(self, mode: str = "standard") -> list[str]:
        """Get ready for `scan_prompt` in this mode, and name the language models it needs. Raises if one is absent."""
        return self._prompts.check(mode)

    acheck_models = twin(check_models)

    @property
    def _skills(self) -> "SkillScanner":
        return self._engine.derived(self._new_skills)

    def _new_skills(self) -> "SkillScanner":
        from agentsec_core.scanner.skill.scan import SkillScanner

        return SkillScanner(self._engine.rules, self._prompts)

    def scan_skill(
        self, path: "str | os.PathLike[str] | Bundle", *, scanners: Iterable[str] | None = None
    ) -> ScanResult:
        """Look through an agent skill's folder. Each finding names its `file`, `line` and `scanner`.

        `scanners` narrows the scan to `code-scanner`, which reads scripts, or `static-scanner`, which reads the rest.
        """
        return self._skills.scan(path, scanners)

    ascan_skill = twin(scan_skill)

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

    ascan_code = twin(scan_code)

    @property
    def _pii(self) -> "Checker":
        return self._engine.derived(self._new_pii)

    def _new_pii(self) -> "Checker":
        from agentsec_core.scanner.pii.checker import Checker

        return Checker(self._engine.rules, self._pii_rules, self._detectors)

    def scan_pii(
        self, text: str, *, categories: "Categories" = None, include_low_confidence: bool = False
    ) -> ScanResult:
        """Find secrets and personal data. `categories` narrows it to `credential`, `personal_data` or `custom`."""
        if not isinstance(text, str):
            raise InputError(f"expected text, not {type(text).__name__}")
        return self._pii.search(categories, include_low_confidence).scan(text)

    ascan_pii = twin(scan_pii)

    def redact(self, data: T, *, categories: "Categories" = None, include_low_confidence: bool = False) -> T:
        """A copy of text or JSON-like data with a mask over everything that `scan_pii` finds."""
        return self._pii.search(categories, include_low_confidence).redact(data)

    async def aredact(self, data: T, *, categories: "Categories" = None, include_low_confidence: bool = False) -> T:
        """`redact`, off the event loop."""
        return await off_loop(self.redact, data, categories=categories, include_low_confidence=include_low_confidence)

    def redaction_stream(self, *, categories: "Categories" = None) -> "RedactionStream":
        """`redact` for text that arrives in pieces."""
        from agentsec_core.scanner.pii.stream import RedactionStream

        return RedactionStream(self._pii.search(categories))

    def vault(
        self, *, categories: "Categories" = None, key: bytes | None = None, capacity: int = MAX_VAULT_CHARS
    ) -> "Vault":
        """An empty vault, whose masks can be undone."""
        from agentsec_core.scanner.pii.vault import Vault

        return Vault(self._pii.search(categories), key, capacity)


def _query(*parts: Any) -> "Query":
    from agentsec_core.scanner.prompt.results import Query  # Judging a command has no use for it.

    return Query(*parts)
