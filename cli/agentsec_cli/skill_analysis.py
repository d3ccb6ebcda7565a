"""The report of `skill-ledger analyze`, as JSON and as SARIF."""

import os

from agentsec_cli import sarif
from agentsec_core import CoverageStatus, Scanner, Verdict, __version__
from agentsec_core.ledger.findings import scanner_of, to_record
from agentsec_core.ledger.manifest import Record, gravest
from agentsec_core.scanner.findings import INCOMPLETE
from agentsec_core.scanner.skill.bundle import read_bundle
from agentsec_core.scanner.skill.results import SCANNERS


def analyse(folder: str) -> Record:
    """Raises `SkillError` for a folder that cannot be read as a skill."""
    result = Scanner().scan_skill(read_bundle(folder))
    parts = [_part(name, [to_record(it) for it in result.findings if scanner_of(it) == name]) for name in SCANNERS]
    errors = [error for part in parts for error in part["errors"]]
    complete = result.coverage.status is CoverageStatus.COMPLETE
    if not complete and not errors:
        errors = [{"code": INCOMPLETE, "message": why} for why in result.coverage.reasons]
    return _report(result.verdict, complete, parts, errors)


def failed(code: str, message: str) -> Record:
    return _report(Verdict.ERROR, False, [], [{"code": code, "message": message}])


def _report(status: Verdict, complete: bool, parts: list[Record], errors: list[Record]) -> Record:
    head = {"schema_version": "1", "engine_version": __version__, "status": status, "coverage_complete": complete}
    return head | {"scanners": parts, "errors": errors}


def _part(name: str, findings: list[Record]) -> Record:
    errors = [
        {"code": INCOMPLETE, "message": it["message"]} | ({"file": it["file"]} if "file" in it else {})
        for it in findings
        if it["rule"] == INCOMPLETE
    ]
    status = gravest(finding["level"] for finding in findings)
    head = {"name": name, "version": __version__, "status": status, "coverage_complete": not errors}
    return head | {"findings": findings, "errors": errors}


def as_sarif(report: Record, folder: str) -> Record:
    findings = [finding for part in report["scanners"] for finding in part["findings"]]
    results = [
        sarif.result(
            it["rule"],
            it["level"],
            f"{it['message']} {it['metadata'].get('evidence', '')}".strip(),
            os.path.join(folder, it.get("file", "SKILL.md").partition("!")[0]),
            # The line of an archive's member is no line of the archive.
            {"startLine": it["line"]} if "line" in it and "!" not in it.get("file", "") else None,
        )
        for it in findings
    ]
    failure = report["status"] == Verdict.ERROR
    notes = [sarif.note("error" if failure else "warning", error["message"]) for error in report["errors"]]
    return sarif.log({it["rule"]: it["message"] for it in findings}, results, notes, successful=not failure)
