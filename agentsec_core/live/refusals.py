"""Why a change of policy is refused, where the change itself is well formed."""

from typing import NamedTuple

from agentsec_core.errors import InputError


class Pin(NamedTuple):
    """What holds a switch in place."""

    by: str
    """`variable`, `administrator`, `self-protection`, `fleet` or `settings`."""
    reason: str
    name: str = ""
    """The variable's."""


class PinnedError(InputError):
    """It is not for live policy to change. `.pin` says whose it is."""

    def __init__(self, what: str, pin: Pin) -> None:
        super().__init__(f"{what} cannot be changed here. {pin.reason}")
        self.what, self.pin = what, pin

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.what, self.pin)


class UnknownError(InputError):
    """No rule, category, checklist, version or draft has that name."""


class StaleError(InputError):
    """The policy has changed since the version that the caller saw."""


SELF_PROTECTION = Pin("self-protection", "No setting loosens a locked rule.")
ADMINISTRATOR = Pin("administrator", "The administrator's settings hold it.")
BUILT_IN = Pin("settings", "It is built in, so it can only be switched off.")


def by_variable(name: str) -> Pin:
    return Pin("variable", f"The variable {name} sets it.", name)
