"""What the sandbox shows of the machine, and what programs need that their command lines do not say."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from agentsec_core.rulepack.schema.base import Texts, closed

ListName = Literal[
    "system",
    "toolchains",
    "tool_settings",
    "secret_variables",
    "plain_git_settings",
    "host_commands",
    "held_rules",
    "held_file_rules",
]


@closed
class Need(TypedDict):
    commands: Texts
    hosts: NotRequired[Texts]
    index_options: NotRequired[Texts]
    """Options whose value is an address to use in place of `hosts`."""
    extra_options: NotRequired[Texts]
    """Options whose value is one more address."""
    index_variables: NotRequired[Texts]
    """Variables that hold such an address."""
    caches: NotRequired[Texts]
    installs: NotRequired[bool]
    """It writes into the Python environment that it belongs to."""
    remotes: NotRequired[bool]
    """It reaches the remotes of the repository."""


class Sections(TypedDict, total=False):
    sandbox_lists: dict[ListName, Texts]
    sandbox_needs: list[Need]
