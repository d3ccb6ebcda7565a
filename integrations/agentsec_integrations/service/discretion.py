"""The judge reads the scripts that a command runs. A request must not learn what a file holds by naming it."""

import os
import stat
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from attrs import evolve

from agentsec_core import Decision, Finding, ScanResult
from agentsec_core.effects.disk import UnreadableError, before_reading
from agentsec_core.judge import decision_of
from agentsec_core.scanner.findings import INCOMPLETE, incomplete
from agentsec_core.settings import project_of
from agentsec_integrations.service.callers import Caller

Verdict = TypeVar("Verdict", Decision, ScanResult)

_WITHHELD = "the reason could quote a file on the service's disk, so it is in the audit record alone"


def discreetly(caller: Caller, cwd: object, check: Callable[[], Verdict]) -> Verdict:
    """The result of `check`, with whatever could quote a file left out if one was read."""
    read = []

    def note(path: str) -> None:
        if caller.is_other_user and caller.uid and not _may_read(caller.uid, path):
            raise UnreadableError("Permission denied")
        read.append(path)

    previous = before_reading.set(note)
    try:
        result = check()
    finally:
        before_reading.reset(previous)
    # A project's settings are a file too, and an error in them is quoted.
    if read or (result.coverage.status == "unavailable" and cwd and project_of(str(cwd))):
        return _without_quotes(result)
    return result


def _without_quotes(result: Verdict) -> Verdict:
    findings = tuple(map(_bare, result.findings))
    coverage = evolve(result.coverage, reasons=(_WITHHELD,) * bool(result.coverage.reasons))
    if isinstance(result, ScanResult):
        return evolve(result, findings=findings, coverage=coverage)
    # What a person or a mode had to say stands around the judge's own words.
    quoting, bare = decision_of(result.findings, result.coverage).reason, decision_of(findings, coverage).reason
    reason = result.reason.replace(quoting, bare) if quoting in result.reason else bare
    return evolve(result, reason=reason, findings=findings, coverage=coverage, chain=())


def _bare(finding: Finding) -> Finding:
    """Its `evidence` stays: that is always a part of the request."""
    if finding.rule_id == INCOMPLETE:
        return evolve(finding, message=incomplete(_WITHHELD).message, detail="")
    return evolve(finding, detail=finding.script and f"in {finding.script}")


def _may_read(uid: int, path: str) -> bool:
    """By the permission bits of the file and of each folder above it."""
    import pwd

    try:
        user = pwd.getpwuid(uid)
        groups = os.getgrouplist(user.pw_name, user.pw_gid)
    except KeyError:
        groups = []

    def allows(place: Path, bit: int) -> bool:
        status = place.stat()
        return bool(status.st_mode & bit << (6 if status.st_uid == uid else 3 if status.st_gid in groups else 0))

    real = Path(path).resolve()
    return allows(real, stat.S_IROTH) and all(allows(folder, stat.S_IXOTH) for folder in real.parents)
