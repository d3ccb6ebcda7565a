"""Every error this package raises on purpose.

AgentSecError
├── InputError          the caller passed something that cannot be judged
├── StoreError          the database, a key or a log cannot be read or written
└── ConfigError         a settings file, variable or rule pack is wrong
    ├── PinError        a pack is not the version, digest or key that was pinned
    └── IntegrityError  a pack's signature does not fit its content
"""


class AgentSecError(Exception):
    """The base of the family. Its message names the cause and, where there is one, the cure."""


class InputError(AgentSecError, ValueError):
    """An argument has the wrong type or an unsupported value."""


class StoreError(AgentSecError):
    """Stored state cannot be read or written. The message starts with the file."""


class ConfigError(AgentSecError):
    """Settings or rules cannot be used. The message starts with the file and line where known."""


class PinError(ConfigError):
    """A pack differs from what the settings pin."""


class IntegrityError(ConfigError):
    """A signed pack was changed after signing, or its signature is unreadable."""
