"""The values that cross the public interface."""

import os
from collections.abc import Mapping
from enum import StrEnum

from attrs import field, frozen

from agentsec_core.errors import InputError


class Severity(StrEnum):
    """How bad one finding is."""

    WARN = "warn"
    DENY = "deny"


class Verdict(StrEnum):
    """What a scan concluded. `error` means that it could not be done."""

    PASS = "pass"
    WARN = "warn"
    DENY = "deny"
    ERROR = "error"


class Outcome(StrEnum):
    """What should happen to an action."""

    ALLOW = "allow"
    ASK = "ask"
    DENY = "deny"


class RiskLevel(StrEnum):
    """How much harm an action could do."""

    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"
    CRITICAL = "critical"


class Category(StrEnum):
    """What kind of sensitive value a finding is."""

    CREDENTIAL = "credential"
    PERSONAL_DATA = "personal_data"
    CUSTOM = "custom"


class Profile(StrEnum):
    """The system an action would run on, which need not be the one that judges it."""

    LINUX = "linux"
    MACOS = "macos"
    WINDOWS = "windows"


class CoverageStatus(StrEnum):
    """How much of the input was understood."""

    COMPLETE = "complete"
    PARTIAL = "partial"
    UNAVAILABLE = "unavailable"


@frozen
class Coverage:
    """Whether a result speaks for the whole input, and if not, why."""

    status: CoverageStatus = CoverageStatus.COMPLETE
    reasons: tuple[str, ...] = ()


COMPLETE = Coverage()


@frozen
class Action:
    """A tool call that an agent wants to make."""

    tool: str
    """The tool's name, as the agent's host spells it."""
    arguments: Mapping[str, object] = field(factory=dict, repr=False)
    """Its arguments. They may hold secrets, so `repr` leaves them out."""
    cwd: str | os.PathLike[str] | None = None
    """The project folder it would run in."""

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.tool, str) or not self.tool.strip():
            raise InputError("an action needs the name of its tool, such as 'bash'")
        if not isinstance(self.arguments, Mapping):
            raise InputError(
                f"an action's arguments must be a mapping such as {{'command': 'ls'}}, "
                f"not {type(self.arguments).__name__}"
            )
        if not isinstance(self.cwd, str | os.PathLike | None):
            raise InputError(f"cwd must be a path, not {type(self.cwd).__name__}")


@frozen
class Finding:
    """One rule that matched. Safe to print: credentials are masked and control characters escaped."""

    rule_id: str
    severity: Severity
    message: str
    start: int = 0
    """Where the offending part begins, in code points of the caller's text."""
    end: int = 0
    evidence: str = ""
    """The offending part."""
    detail: str = ""
    """What it would do, such as `delete /etc`, and in which script if it is not in the text itself."""
    safer: str = ""
    """A way to the same end that would pass."""
    message_zh: str = ""
    risk_type: str = "custom_rule"
    references: tuple[str, ...] = ()
    script: str = ""
    """`file:line`, if the cause lies in a script that the text runs."""
    advisory: bool = False
    """True for poor practice that is reported but does not stop an action."""
    category: str = ""
    """For a sensitive value, its `Category`."""
    type: str = ""
    """For a sensitive value, what it is: `api_key`, `email`, `credit_card` and so on."""
    confidence: float = 1.0
    """How sure the rule is, from 0 to 1. It ranks findings and is not a probability."""


@frozen
class ScanResult:
    """What a scan found."""

    verdict: Verdict
    findings: tuple[Finding, ...] = ()
    coverage: Coverage = COMPLETE
    language: str = ""
    """The language of scanned code; for a lone `python -c '...'` and the like, that of the inner code."""


@frozen
class Decision:
    """What should happen to an action, and why."""

    outcome: Outcome
    reason: str
    risk_level: RiskLevel
    findings: tuple[Finding, ...] = ()
    """The worst comes first."""
    coverage: Coverage = COMPLETE
    content: object = field(default=None, repr=False)
    """From a session: what to pass on in place of the checked text or result, or the arguments to call with."""
    chain: tuple[str, ...] = ()
    """The steps that led to the worst finding, the checked one last."""
    approval_id: str = ""
    """The stored question that waits for a person, or the approval by which this was allowed."""
    observed: Outcome | None = None
    """What the outcome would have been, had a mode not relaxed it."""
