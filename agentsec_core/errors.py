"""Every error this package raises on purpose.

AgentSecError
├── InputError          the caller passed something that cannot be judged
├── BlockedError        an adapter stopped a call or a text; `.decision` says why
│   └── RewriteError    it could have gone on in altered form, but the host lets nothing be altered
├── ToolError           a guarded tool failed, and its own message could not be passed on as it was
├── StoreError          the database, a key or a log cannot be read or written
├── SandboxError        a command could not be confined, and so was not run
└── ConfigError         a settings file, variable or rule pack is wrong
    ├── PinError        a pack is not the version, digest or key that was pinned
    └── IntegrityError  a pack's signature does not fit its content
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from agentsec_core.values import Decision


class AgentSecError(Exception):
    """The base of the family. Its message names the cause and, where there is one, the cure."""


class InputError(AgentSecError, ValueError):
    """An argument has the wrong type or an unsupported value."""


class BlockedError(AgentSecError):
    """The guard stopped something. The message is fit to show to the model or the person."""

    def __init__(self, message: str, decision: "Decision") -> None:
        super().__init__(message)
        self.decision = decision

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.decision)


class RewriteError(BlockedError):
    """Something had to be masked, cut or restored where an adapter can only watch."""


class ToolError(AgentSecError):
    """Stands in for a tool's exception whose message held a secret or an injection."""


class StoreError(AgentSecError):
    """Stored state cannot be read or written. The message starts with the file."""


class SandboxError(AgentSecError):
    """Confinement is unavailable or failed. The message says what to install or change."""


class ConfigError(AgentSecError):
    """Settings or rules cannot be used. The message starts with the file and line where known."""


class PinError(ConfigError):
    """A pack differs from what the settings pin."""


class IntegrityError(ConfigError):
    """A signed pack was changed after signing, or its signature is unreadable."""
