"""The security layer for AI agents."""

from agentsec_core._version import __version__
from agentsec_core.errors import AgentSecError, ConfigError, InputError, IntegrityError, PinError
from agentsec_core.judge import Judge, Layer
from agentsec_core.scanner import Detector, Scanner
from agentsec_core.settings import Override, PackSource, Settings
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

__all__ = [
    "Action",
    "AgentSecError",
    "Category",
    "ConfigError",
    "Coverage",
    "CoverageStatus",
    "Decision",
    "Detector",
    "Finding",
    "InputError",
    "IntegrityError",
    "Judge",
    "Layer",
    "ModelSettings",
    "Outcome",
    "Override",
    "PackSource",
    "PinError",
    "Profile",
    "RiskLevel",
    "ScanResult",
    "Scanner",
    "Settings",
    "Severity",
    "Verdict",
    "__version__",
]
