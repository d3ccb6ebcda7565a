"""The shape of a pack's files (format 1).

The validated data is what gets cached and used, so other modules import these types for checking only.
"""

from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from agentsec_core.rulepack.schema import actions, checklists, pii, prompts, sandbox, sessions, skills
from agentsec_core.rulepack.schema.actions import Clause, Place, Program, Rule, Step
from agentsec_core.rulepack.schema.base import RuleBase, closed, shaped

__all__ = ["Clause", "Content", "Manifest", "Place", "Program", "Rule", "RuleBase", "Step"]


@closed
class Manifest(TypedDict):
    """`pack.yaml`."""

    format: Annotated[str, shaped("1", "format 1; a later format needs a later agent-sec")]
    name: Annotated[str, shaped(r"[a-z0-9]+(-[a-z0-9]+)*", "lower-case words joined by hyphens")]
    version: Annotated[str, shaped(r"(0|[1-9]\d*)(\.(0|[1-9]\d*))*", "a version such as 1.4.0")]
    description: NotRequired[str]


@closed
class Asset(TypedDict):
    """A file that is not YAML. Its digest brings it under the pack's own digest and signature."""

    file: Annotated[str, shaped(r"(\w[\w.-]*/)*\w[\w.-]*", "a path within the pack")]
    digest: Annotated[str, shaped(r"blake3:[0-9a-f]{64}", "blake3: and 64 hexadecimal digits")]


@closed
class Content(
    actions.Sections,
    checklists.Sections,
    pii.Sections,
    prompts.Sections,
    sandbox.Sections,
    sessions.Sections,
    skills.Sections,
    total=False,
):
    """Any other YAML file of a pack."""

    assets: dict[str, Asset]
