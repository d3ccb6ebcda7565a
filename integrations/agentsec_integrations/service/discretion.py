"""The judge reads the scripts that a command runs. A request must not learn what a file holds by naming it."""

import os
import stat
from pathlib import Path
from typing import Self, TypeVar

from attrs import evolve

from agentsec_core import Decision, Finding, ScanResult, Session
from agentsec_core.effects.disk import UnreadableError, before_reading
from agentsec_core.errors import StoreError
from agentsec_core.judge import decision_of
from agentsec_core.scanner.findings import INCOMPLETE, incomplete
from agentsec_core.settings import project_of
from agentsec_integrations.service.callers import Caller, Role

Verdict = TypeVar("Verdict", Decision, ScanResult)

_WITHHELD = "the reason could quote a file on the service's disk, so it is in the audit record alone"


class Discretion:
    """Judge within the block, and give the caller what `told` leaves of the result."""

    def __init__(self, caller: Caller) -> None:
        self._caller, self._has_read = caller, False

    def __enter__(self) -> Self:
        self._previous = before_reading.set(self._reading)
        return self

    def __exit__(self, *_: object) -> None:
        before_reading.reset(self._previous)

    def told(self, result: Verdict, cwd: object = None, session: Session | None = None) -> Verdict:
        """Give the `session` if it outlives the request: its later chains repeat what was read now."""
        caller, has_read = self._caller, self._has_read
        if session and (has_read or result.findings):
            try:
                has_read = session.flagged("script read", raising=has_read)
            except StoreError:
                has_read = True
        if caller.role is Role.PERSON:
            return result
        # A user on the socket could read each script themselves. A project's settings are read with no such check.
        is_broken = result.coverage.status == "unavailable" and cwd and project_of(str(cwd))
        return _without_quotes(result) if is_broken or (has_read and not caller.is_os_user) else result

    def _reading(self, path: str) -> None:
        if self._caller.is_other_user and self._caller.uid and not _may_read(self._caller.uid, path):
            raise UnreadableError("Permission denied")
        self._has_read = True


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
