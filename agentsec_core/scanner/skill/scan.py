"""A skill scan from start to end."""

import os
from collections.abc import Iterable

from attrs import asdict

from agentsec_core.effects.action import analyse_code
from agentsec_core.effects.languages import language_of
from agentsec_core.rulepack.ruleset import RuleSet
from agentsec_core.scanner.findings import findings_of, incomplete
from agentsec_core.scanner.matching import Matcher
from agentsec_core.scanner.prompt.scan import PromptScanner
from agentsec_core.scanner.skill.bundle import Bundle, read_bundle
from agentsec_core.scanner.skill.results import CODE, SCANNERS, SkillFinding
from agentsec_core.values import Coverage, CoverageStatus, Profile, ScanResult, Severity, Verdict


class SkillScanner:
    def __init__(self, rules: RuleSet, prompts: PromptScanner) -> None:
        self._matcher = Matcher(rules)

    def scan(self, skill: str | os.PathLike[str] | Bundle, scanners: Iterable[str] | None = None) -> ScanResult:
        bundle = skill if isinstance(skill, Bundle) else read_bundle(skill)
        found = []
        for entry in bundle.entries if CODE in (scanners or SCANNERS) else ():
            text = entry.content.decode("utf-8-sig", "replace")
            if language := language_of(entry.path, text):
                analysis = analyse_code(text, language, self._matcher.rules, Profile.LINUX, None)
                found += [
                    SkillFinding(**asdict(it), file=entry.path, line=text.count("\n", 0, it.start) + 1, scanner=CODE)
                    for it in findings_of(analysis, self._matcher)
                ]
        why = "only scripts are read"
        found.append(SkillFinding(**asdict(incomplete(why))))
        verdict = Verdict.DENY if any(it.severity == Severity.DENY for it in found) else Verdict.WARN
        return ScanResult(verdict, tuple(found), Coverage(CoverageStatus.PARTIAL, (why,)))
