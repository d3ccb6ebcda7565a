"""What every part of the settings shares."""

import os
from pathlib import Path
from typing import Any, ClassVar

from agentsec_core._state import cached
from agentsec_core.errors import ConfigError
from agentsec_core.limits import MAX_DOCUMENT_BYTES


class Section:
    """Plain dataclasses, so that pydantic is imported only when a changed file has to be validated."""

    __pydantic_config__: ClassVar = {"extra": "forbid"}

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)

    def _as_tuples(self, *names: str) -> None:
        for name in names:
            value = getattr(self, name)
            self._set(name, (value,) if isinstance(value, str) else tuple(value))


def read_document(file: str | os.PathLike[str], shape: type[Section], what: str) -> Any:
    """The validated content of a YAML file, as JSON data."""
    path = Path(file).absolute()
    try:
        if path.stat().st_size > MAX_DOCUMENT_BYTES or not path.is_file():
            raise ConfigError(f"{path}: {what} must be a plain file of at most {MAX_DOCUMENT_BYTES} bytes")
        content = path.read_bytes()
    except OSError as error:
        raise ConfigError(f"{path}: cannot read {what}: {error.strerror}") from None

    def validate() -> Any:
        from agentsec_core._documents import Document

        return Document(str(path), content).validate(shape)

    return cached(f"{what} {path}", content, validate)
