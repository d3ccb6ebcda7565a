"""What a skill scan adds to the results of any scan."""

from attrs import frozen

from agentsec_core.values import Finding

CODE, STATIC = SCANNERS = "code-scanner", "static-scanner"
"""The two parts of a scan: what the skill's scripts do, and everything else."""


@frozen
class SkillFinding(Finding):
    """Its span counts in the text of its file."""

    file: str = ""
    """Within the skill, or empty if it is about the whole skill. A member of an archive is `archive!member`."""
    line: int = 0
    """From 1; 0 if it is about the whole file."""
    scanner: str = STATIC
