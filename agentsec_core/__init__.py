"""The security layer for AI agents."""

import importlib as _importlib
import typing as _typing

from agentsec_core._version import __version__
from agentsec_core.errors import (
    AgentSecError,
    BlockedError,
    ConfigError,
    InputError,
    IntegrityError,
    PinError,
    RewriteError,
    SandboxError,
    StoreError,
    ToolError,
)
from agentsec_core.judge import Judge, Layer
from agentsec_core.scanner import Detector, Scanner
from agentsec_core.scanner.pii.ner import NerDetector
from agentsec_core.settings import Override, PackSource, Settings
from agentsec_core.settings.audit import AuditSettings, ExporterSettings
from agentsec_core.settings.models import ModelSettings
from agentsec_core.values import (
    Action,
    Category,
    Coverage,
    CoverageStatus,
    Decision,
    Finding,
    Outcome,
    Profile,
    RiskLevel,
    ScanResult,
    Severity,
    Verdict,
)

if _typing.TYPE_CHECKING:
    from agentsec_core.auditor import Auditor
    from agentsec_core.auditor.records import Context, Receipt
    from agentsec_core.auditor.results import Filter, Verification
    from agentsec_core.guard import Guard
    from agentsec_core.guard.approvals import Approval, Question, StoredQuestion
    from agentsec_core.guard.session import Session
    from agentsec_core.ledger import Ledger
    from agentsec_core.live import LivePolicy
    from agentsec_core.sandbox import Sandbox, SandboxPolicy, SandboxResult
    from agentsec_core.settings.policy import Policy
    from agentsec_core.settings.review import ReviewSettings

# Imported on first use, so that judging one command does not load them.
_LATER = {
    "Approval": "guard.approvals",
    "Auditor": "auditor",
    "Context": "auditor.records",
    "Filter": "auditor.results",
    "Guard": "guard",
    "Ledger": "ledger",
    "LivePolicy": "live",
    "Policy": "settings.policy",
    "Question": "guard.approvals",
    "Receipt": "auditor.records",
    "ReviewSettings": "settings.review",
    "Sandbox": "sandbox",
    "SandboxPolicy": "sandbox",
    "SandboxResult": "sandbox",
    "Session": "guard.session",
    "StoredQuestion": "guard.approvals",
    "Verification": "auditor.results",
}

__all__ = [
    "Action",
    "AgentSecError",
    "Approval",
    "AuditSettings",
    "Auditor",
    "BlockedError",
    "Category",
    "ConfigError",
    "Context",
    "Coverage",
    "CoverageStatus",
    "Decision",
    "Detector",
    "ExporterSettings",
    "Filter",
    "Finding",
    "Guard",
    "InputError",
    "IntegrityError",
    "Judge",
    "Layer",
    "Ledger",
    "LivePolicy",
    "ModelSettings",
    "NerDetector",
    "Outcome",
    "Override",
    "PackSource",
    "PinError",
    "Policy",
    "Profile",
    "Question",
    "Receipt",
    "ReviewSettings",
    "RewriteError",
    "RiskLevel",
    "Sandbox",
    "SandboxError",
    "SandboxPolicy",
    "SandboxResult",
    "ScanResult",
    "Scanner",
    "Session",
    "Settings",
    "Severity",
    "StoreError",
    "StoredQuestion",
    "ToolError",
    "Verdict",
    "Verification",
    "__version__",
]


def __getattr__(name: str) -> object:
    if name not in _LATER:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(_importlib.import_module(f"{__name__}.{_LATER[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_LATER})
