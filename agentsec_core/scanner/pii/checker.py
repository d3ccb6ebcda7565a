"""Joins pack rules, overrides, custom rules and detectors into one search."""

from __future__ import annotations

import functools
import os
import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from agentsec_core.errors import AgentSecError, InputError
from agentsec_core.scanner.pii.custom import CustomRules
from agentsec_core.scanner.pii.data import masked
from agentsec_core.scanner.pii.finder import Finder
from agentsec_core.scanner.pii.spans import REPORTED, UNSCANNED, Kind, Masker, Span, distinct, finding, mask
from agentsec_core.values import COMPLETE, Category, Coverage, CoverageStatus, Finding, ScanResult, Severity, Verdict

if TYPE_CHECKING:
    from agentsec_core.rulepack.ruleset import Adjustment, RuleSet
    from agentsec_core.rulepack.schema.pii import PiiRule
    from agentsec_core.scanner import Detector
    from agentsec_core.scanner.pii.layouts import Series

T = TypeVar("T")
Categories = Iterable[str] | str | None
_CLEAN = ScanResult(Verdict.PASS)


class Search:
    """Looks for the values of some categories."""

    def __init__(
        self,
        finder: Finder,
        custom: CustomRules | None,
        detectors: Sequence[Detector],
        categories: frozenset[str],
        least: float,
    ) -> None:
        self._finder = finder
        self._custom = custom if custom and len(custom) else None
        self._detectors = detectors
        self._categories = categories
        self._least = least
        self._reasons = ["custom_rules_invalid"] if custom is not None and custom.problems else []
        self.finds_numbers = Category.PERSONAL_DATA in categories

    def spans(self, text: str, reasons: list[str] | None = None) -> list[Span]:
        """The sensitive values in order. `reasons` gains the codes of whatever kept the search from being complete."""
        spans = self._finder.spans(text)
        if reasons is not None and spans and spans[-1].kind is UNSCANNED:
            reasons.append("custom_budget_exhausted")
        if self._custom:
            spans += self._custom.spans(text, [] if reasons is None else reasons)
        for detector in self._detectors:
            detected = (_span_of(found, text) for found in detector.detect(text, "pii"))
            spans += (it for it in detected if it.kind.category in self._categories and it.confidence >= self._least)
        return distinct(spans)

    def redact(self, data: T, masker: Masker = mask) -> T:
        return cast("T", masked(data, self.spans, masker))

    def unfinished(self, text: str, start: int) -> int:
        """Where the first value begins that more text could complete or lengthen."""
        first = self._finder.unfinished(text)
        if self._detectors:  # What they need is not known, so they get whole sentences.
            first = min(first, max(text.rfind(end) + len(end) for end in ("\n", ". ", "。")))
        return min(first, self._custom.unfinished(text, start)) if self._custom else first

    def open_series(self, text: str) -> Series | None:
        """The table or list that more text could go on with."""
        return self._finder.open_series(text)

    def scan(self, text: str) -> ScanResult:
        reasons = self._reasons.copy()
        try:
            spans = self.spans(text, reasons)
        except AgentSecError:
            raise
        except Exception as error:
            # A detector failed. Its message may quote the text.
            message = f"Could not be checked: the scan failed ({type(error).__name__})."
            failed = Finding(UNSCANNED.id, Severity.WARN, message, risk_type="service_unavailable")
            return ScanResult(Verdict.ERROR, (failed,), Coverage(CoverageStatus.UNAVAILABLE, ("scan_failed",)))
        if not spans and not reasons:
            return _CLEAN
        coverage = Coverage(CoverageStatus.PARTIAL, tuple(dict.fromkeys(reasons))) if reasons else COMPLETE
        findings = tuple([finding(span, text) for span in spans])
        return ScanResult(verdict_of({span.kind.severity for span in spans}), findings, coverage)


def verdict_of(severities: Iterable[str]) -> Verdict:
    found = set(severities)
    return Verdict.DENY if Severity.DENY in found else Verdict.WARN if found else Verdict.PASS


def _span_of(found: Finding, text: str) -> Span:
    name = re.sub(r"[^a-z0-9]+", "_", (found.type or found.rule_id).lower())[:64]
    category = found.category or Category.CUSTOM
    kind = Kind(found.rule_id, name, category, found.severity, found.message, found.message_zh, found.safer)
    placed = 0 <= found.start < found.end <= len(text)  # A finding that names no place is about all of the text.
    return Span(found.start if placed else 0, found.end if placed else len(text), kind, found.confidence)


class Checker:
    """Makes a `Search` for each set of options, when it is first asked for."""

    def __init__(self, rules: RuleSet, custom_file: str | None = None, detectors: Sequence[Detector] = ()) -> None:
        self.custom = CustomRules(custom_file)
        self._rules = rules
        self._detectors = detectors
        self._pack_rules: list[PiiRule] = rules.section("pii")
        self._adjusted = [rule for rule in self._pack_rules if rule["id"] in rules.adjustments]
        self._make = functools.lru_cache(maxsize=32)(self._made)
        self._usual: dict[tuple[object, bool], Search] = {}

    def search(self, categories: Categories = None, doubtful: bool = False, file: str = "") -> Search:
        """`doubtful` includes values of low confidence, and `file` brings in the overrides for its path."""
        if not isinstance(categories, str | None):
            categories = frozenset(categories)
        if file and self._adjusted:
            return self._make(_categories(categories), doubtful, self._severities(file))
        search = self._usual.get((categories, doubtful))
        if search is None:
            search = self._make(_categories(categories), doubtful, self._severities(""))
            self._usual[categories, doubtful] = search
        return search

    def _severities(self, file: str) -> tuple[tuple[str, str], ...]:
        def in_scope(adjustment: Adjustment) -> bool:
            override = adjustment.override
            return not override.commands and self._within(file, override.paths) and self._within(".", override.projects)

        changed = ((it["id"], self._rules.overridden(it, it["id"], it["severity"], in_scope)) for it in self._adjusted)
        return tuple((name, severity) for name, severity in changed if severity)

    def _within(self, path: str, scopes: Iterable[str]) -> bool:
        roots = [Path(self._rules.project or ".", os.path.expanduser(scope)) for scope in scopes]
        return not roots or (bool(path) and any(fnmatchcase(_folder(path), _folder(root) + "*") for root in roots))

    def _made(self, categories: frozenset[str], doubtful: bool, changed: tuple[tuple[str, str], ...]) -> Search:
        severities = dict(changed)
        ours = set(map(id, self._rules.packs["default"].content["pii"]))
        rules = [
            (rule, severities.get(rule["id"], rule["severity"]), id(rule) in ours)
            for rule in self._pack_rules
            if rule["category"] in categories
        ]
        detectors = [it for it in self._detectors if not categories.isdisjoint(getattr(it, "categories", Category))]
        least = 0.0 if doubtful else REPORTED
        custom = self.custom if Category.CUSTOM in categories else None
        return Search(Finder(rules, least), custom, detectors, categories, least)


def _folder(path: str | Path) -> str:
    return Path(os.path.abspath(path)).as_posix().rstrip("/") + "/"


def _categories(names: frozenset[str] | str | None) -> frozenset[str]:
    chosen = frozenset(Category) if names is None else frozenset([names]) if isinstance(names, str) else names
    if not chosen or not chosen <= frozenset(Category):
        raise InputError(f"categories must be among {', '.join(Category)}")
    return chosen
