"""What goes into a confined run, and what comes out."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple, TypedDict

from attrs import field, frozen

from agentsec_core.settings.sandbox import SandboxPolicy

if TYPE_CHECKING:
    from agentsec_core.auditor.records import Context


class Options(TypedDict, total=False):
    policy: SandboxPolicy | None
    """In place of the sandbox's own."""
    cwd: str | os.PathLike[str] | None
    workspace: str | os.PathLike[str] | None
    """The working folder, if that is not where the command starts."""
    env: Mapping[str, str] | None
    """In place of this process's variables. Secret ones are removed from these too."""
    input: str | bytes | None
    capture: bool
    """With False, the command uses this process's own streams."""
    signals: bool
    """Pass this process's signals on to the command. Only the main thread can."""
    context: Context | Mapping[str, object] | None
    """Ids for the audit record."""


class Request(NamedTuple):
    words: list[str]
    policy: SandboxPolicy
    cwd: str
    workspace: str
    variables: Mapping[str, str]
    input: bytes | None
    capture: bool


@frozen
class SandboxResult:
    """How a confined command ended."""

    returncode: int
    """As a shell gives it: 128 plus the number of a signal, 127 if it could not be started, 124 on a timeout."""
    stdout: bytes = field(default=b"", repr=False)
    stderr: bytes = field(default=b"", repr=False)
    refusals: tuple[str, ...] = ()
    """What was blocked and what to do instead, as far as that can be told. Fit to show to a model."""
    limit: str = ""
    """The limit that stopped it: `timeout`, `memory_mb`, `processes` or `output`."""

    def as_record(self, seconds: float) -> dict[str, object]:
        """For the audit log, which never holds a command's output."""
        status = "stopped" if self.limit else "blocked" if self.refusals else "confined"
        return {
            "status": status,
            "returncode": self.returncode,
            "refusals": self.refusals,
            "seconds": round(seconds, 3),
        }
