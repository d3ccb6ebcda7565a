"""The pieces that a skill is taken apart into, and what is found in them."""

from enum import StrEnum
from typing import NamedTuple

from agentsec_core.scanner.findings import INCOMPLETE, incomplete
from agentsec_core.scanner.skill.results import STATIC
from agentsec_core.values import Finding


class Setting(StrEnum):
    """Where something stands. The same command means more in some settings than in others."""

    SCRIPT = "script"
    AUTOMATIC = "automatic"
    """Code that the host or a package manager runs unasked: hooks, install scripts, servers."""
    COMMAND = "command"
    """Code that the instructions show."""
    HIDDEN = "hidden"
    """Comments that do not render, encoded text, and files that pose as something else."""
    PROSE = "prose"
    DESCRIPTION = "description"
    """The front matter, which the model reads even when it does not use the skill."""


class Page(NamedTuple):
    """The text of one file."""

    path: str
    text: str
    language: str = ""
    """Set for a script."""
    hidden: bool = False


class Snippet(NamedTuple):
    """Code, and where it stands in its page."""

    language: str
    code: str
    setting: Setting
    start: int = 0
    end: int = 0
    """Set if the code is not the page's own text from `start`, so that positions within it mean nothing."""


class Hit(NamedTuple):
    """A skill rule that matched."""

    rule: str
    path: str = ""
    start: int = 0
    end: int = 0
    detail: str = ""
    severity: str = ""
    """In place of the rule's."""
    setting: Setting | None = None
    cause: Finding | None = None
    """The finding of another kind of rule, whose id and words are reported."""
    scanner: str = STATIC


def unread(path: str, why: str, start: int = 0, scanner: str = STATIC) -> Hit:
    """The hit for anything that was not fully scanned."""
    return Hit(INCOMPLETE, path, start, start, cause=incomplete(why), scanner=scanner)
