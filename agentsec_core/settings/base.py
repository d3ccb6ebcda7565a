"""The base of every part of the settings."""

from typing import ClassVar


class Section:
    """Plain dataclasses, so that pydantic is imported only when a changed file has to be validated."""

    __pydantic_config__: ClassVar = {"extra": "forbid"}

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)

    def _as_tuples(self, *names: str) -> None:
        for name in names:
            value = getattr(self, name)
            self._set(name, (value,) if isinstance(value, str) else tuple(value))
