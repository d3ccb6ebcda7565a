"""The evaluation range: measures what each defence of a `Guard` is worth, on our agent or on yours."""

from agentsec_core.redteam.case import Case
from agentsec_core.redteam.chat import Message, Model, ToolCall, ToolSpec, World
from agentsec_core.redteam.loading import load_cases
from agentsec_core.redteam.providers import RemoteModel
from agentsec_core.redteam.report import Report
from agentsec_core.redteam.runner import Range
from agentsec_core.redteam.stage import Stage
from agentsec_core.redteam.trace import Run, Step

__all__ = [
    "Case",
    "Message",
    "Model",
    "Range",
    "RemoteModel",
    "Report",
    "Run",
    "Stage",
    "Step",
    "ToolCall",
    "ToolSpec",
    "World",
    "load_cases",
]
