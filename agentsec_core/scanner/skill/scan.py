"""A skill scan from start to end."""

import os
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple

from attrs import asdict, evolve

from agentsec_core.errors import AgentSecError, InputError
from agentsec_core.rulepack.ruleset import RANK, Adjustment, RuleSet
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.findings import INCOMPLETE
from agentsec_core.scanner.pii.checker import Checker
from agentsec_core.scanner.prompt.scan import PromptScanner
from agentsec_core.scanner.skill.behaviour import Behaviours
from agentsec_core.scanner.skill.bundle import MANIFEST, Bundle, SkillLimitError, read_bundle
from agentsec_core.scanner.skill.contents import Contents
from agentsec_core.scanner.skill.markdown import line_at
from agentsec_core.scanner.skill.parts import Hit, Page, unread
from agentsec_core.scanner.skill.purpose import Purpose
from agentsec_core.scanner.skill.reading import SHOWN, Reading, Tools
from agentsec_core.scanner.skill.results import CODE, SCANNERS, STATIC, SkillFinding
from agentsec_core.scanner.skill.structured import FrontMatter
from agentsec_core.scanner.skill.terms import Terms
from agentsec_core.scanner.skill.wording import Wording
from agentsec_core.text.display import printable
from agentsec_core.text.matcher import Matcher
from agentsec_core.values import COMPLETE, Category, Coverage, CoverageStatus, Finding, ScanResult, Severity, Verdict

MAX_SKILL_SECONDS = 20.0
"""Processor time for one skill. What is left by then is reported as unread."""
_MAX_PER_RULE = 20
_LEAD_CHARS = 120


class Graded(NamedTuple):
    hit: Hit
    severity: Severity
    advisory: bool


class SkillScanner:
    def __init__(self, rules: RuleSet, prompts: PromptScanner) -> None:
        self._rules = rules
        terms = Terms(rules)
        signs = Matcher(f"(?i){sign}" for pack, _ in rules.stack for sign in pack.content["skill_signs"])
        secrets = Checker(rules).search(Category.CREDENTIAL)
        self._tools = Tools(terms, Behaviours(rules, terms), Wording(rules, terms, prompts), signs, secrets)

    def scan(self, skill: str | os.PathLike[str] | Bundle, scanners: Iterable[str] | None = None) -> ScanResult:
        chosen = _chosen(scanners)
        try:
            bundle = skill if isinstance(skill, Bundle) else read_bundle(skill)
        except SkillLimitError as error:
            finding = self._finding(Graded(unread("", str(error)), Severity.WARN, False), {})
            return ScanResult(Verdict.ERROR, (finding,), Coverage(CoverageStatus.UNAVAILABLE, (excerpt(str(error)),)))
        graded, pages = self.examine(bundle, chosen)
        findings = tuple(self._finding(it, pages) for it in graded)
        gaps = tuple(f"{it.file or 'the skill'}: {it.message}" for it in findings if it.rule_id == INCOMPLETE)
        verdict = Verdict(findings[0].severity) if findings and not findings[0].advisory else Verdict.PASS
        return ScanResult(verdict, findings, Coverage(CoverageStatus.PARTIAL, gaps) if gaps else COMPLETE)

    def examine(self, bundle: Bundle, scanners: Iterable[str] = SCANNERS) -> tuple[list[Graded], Mapping[str, Page]]:
        """What was found, the worst first and each thing once, and the pages that it was found in."""
        contents = Contents(bundle, self._tools.terms)
        graded = filter(None, map(self._graded, self._hits(contents, tuple(scanners))))
        kept: dict[tuple[str, str, int], Graded] = {}
        counts: Counter[tuple[str, str]] = Counter()
        for it in sorted(graded, key=lambda it: (it.advisory, -RANK[it.severity], it.hit.path, it.hit.start)):
            hit, page = it.hit, contents.pages.get(it.hit.path)
            key = (
                hit.cause.rule_id if hit.cause else hit.rule,
                hit.path,
                line_at(page.text, hit.start)[0] if page else 0,
            )
            if key not in kept and counts[key[0], hit.scanner] < _MAX_PER_RULE:
                counts[key[0], hit.scanner] += 1
                kept[key] = it
        return list(kept.values()), contents.pages

    def _hits(self, contents: Contents, scanners: tuple[str, ...]) -> Iterator[Hit]:
        deadline = time.thread_time() + MAX_SKILL_SECONDS
        manifest = contents.pages.get(MANIFEST, Page(MANIFEST, ""))
        front = FrontMatter(manifest)
        purpose = Purpose(front, contents.pages, self._tools.terms)
        yield from (hit for hit in (*contents.hits, *front.hits) if hit.scanner in scanners)
        for page in sorted(contents.pages.values(), key=lambda page: (page is not manifest, len(page.text))):
            reading = Reading(self._tools, page, contents.pages, purpose, deadline)
            for scanner in scanners:
                try:
                    yield from (
                        reading.script() if scanner == CODE else reading.text(front if page is manifest else None)
                    )
                except TimeoutError:
                    yield unread(page.path, "the scan ran out of time", scanner=scanner)
                except AgentSecError:
                    raise
                except Exception as error:
                    # Whatever went wrong, the answer must not be "fine". Others' messages may quote the input.
                    yield unread(page.path, f"the check failed ({type(error).__name__})", scanner=scanner)

    def _graded(self, hit: Hit) -> Graded | None:
        rule = self._rules.rules.get(hit.rule)
        if rule is None:
            return Graded(hit, Severity(hit.cause.severity if hit.cause else Severity.WARN), hit.severity == SHOWN)
        if hit.severity == SHOWN:
            return Graded(hit, Severity.WARN, True)
        severity = hit.severity or rule["severity"]
        changed = None
        for name in dict.fromkeys([hit.rule, hit.cause.rule_id if hit.cause else hit.rule]):
            named = self._rules.rule_named(name) or rule
            changed = self._rules.overridden(named, name, changed or severity, lambda it: _in_scope(it, hit)) or changed
        if changed == "off":
            return None
        return Graded(hit, Severity(changed or severity), not changed and rule.get("advisory", False))

    def _finding(self, graded: Graded, pages: Mapping[str, Page]) -> SkillFinding:
        hit = graded.hit
        text = pages[hit.path].text if hit.path in pages else ""
        # The `sh` at the end of a pipe says little without the rest of its line.
        lead = min(hit.start - line_at(text, hit.start)[0], _LEAD_CHARS) if text and hit.end else 0
        finding = evolve(
            hit.cause or self._words(hit.rule),
            severity=graded.severity,
            start=hit.start,
            end=hit.end,
            evidence=excerpt(text, hit.start - lead, hit.end),
            detail=excerpt(hit.detail),
            script="",
            advisory=graded.advisory,
        )
        fields = asdict(finding, recurse=False, filter=lambda field, _: hasattr(Finding, field.name))
        line = text.count("\n", 0, hit.start) + 1 if hit.end else 0
        return SkillFinding(**fields, file=printable(hit.path), line=line, scanner=hit.scanner)

    def _words(self, name: str) -> Finding:
        rule = self._rules.rules[name]
        return Finding(
            name,
            Severity.WARN,
            printable(rule["message"]["en"].strip()),
            safer=printable(rule["safer"]["text"].strip()) if "safer" in rule else "",
            message_zh=printable(rule["message"]["zh"].strip()),
            risk_type=rule.get("risk_type", "custom_rule"),
            references=tuple(rule.get("references", ())),
        )


def _chosen(scanners: Iterable[str] | None) -> tuple[str, ...]:
    names = set(SCANNERS if scanners is None else [scanners] if isinstance(scanners, str) else scanners)
    if not names or not names <= set(SCANNERS):
        raise InputError(f"scanners must be one or both of {CODE} and {STATIC}")
    return tuple(name for name in SCANNERS if name in names)


def _in_scope(adjustment: Adjustment, hit: Hit) -> bool:
    """A skill is the same wherever it lies, so only a path within it can narrow an override."""
    override = adjustment.override
    in_path = not override.paths or any(fnmatchcase(hit.path + "/", it.rstrip("/") + "/*") for it in override.paths)
    return in_path and not (override.commands or override.projects)
