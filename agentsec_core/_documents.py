"""Reads a YAML file into a validated shape, and blames a line when it cannot.

Importing this module loads pydantic, so callers do so only after missing the cache.
"""

import functools
from typing import Any

import yaml
from pydantic import TypeAdapter, ValidationError

from agentsec_core.errors import ConfigError
from agentsec_core.limits import MAX_NESTING

Location = tuple[str | int, ...]

_adapter = functools.cache(TypeAdapter)
_PLAINER = {
    "extra_forbidden": "unknown key",
    "unexpected_keyword_argument": "unknown key",
    "missing": "this key is required",
    "dataclass_type": "expected a mapping of keys to values",
}


class Document:
    """One YAML file, with the line of every value.

    Scalars stay text until the schema says otherwise, so `off`, `no` and `1.10` mean what they say.
    """

    def __init__(self, name: str, content: bytes) -> None:
        self.name = name
        self._lines: dict[Location, int] = {}
        try:
            self._events = yaml.parse(content, yaml.CBaseLoader)
            roots = [
                self._read(next(self._events), ())
                for event in self._events
                if isinstance(event, yaml.DocumentStartEvent)
            ]
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            raise ConfigError(f"{name}:{line}: not valid YAML: {error.problem}") from None
        except yaml.reader.ReaderError as error:
            raise ConfigError(f"{name}: not UTF-8 text ({error.reason}); save it as UTF-8") from None
        roots = [root for root in roots if root is not None]
        if len(roots) > 1:
            raise ConfigError(f"{name}: holds {len(roots)} YAML documents; remove the `---` between them")
        self.data = roots[0] if roots else {}

    @classmethod
    def of(cls, name: str, data: object) -> "Document":
        """For data that did not come from a file."""
        document = cls(name, b"")
        document.data = data
        return document

    def validate(self, shape: Any) -> Any:
        """Return the content as JSON data of the given shape."""
        adapter = _adapter(shape)
        try:
            return adapter.dump_python(adapter.validate_python(self.data), mode="json", exclude_defaults=True)
        except ValidationError as error:
            raise ConfigError(
                "\n".join(
                    self.blame(fault["loc"], _PLAINER.get(fault["type"], fault["msg"])) for fault in error.errors()[:10]
                )
            ) from None

    def where(self, location: Location) -> str:
        """`file:line` of a value, or of the nearest one around it."""
        while location and location not in self._lines:
            location = location[:-1]
        return f"{self.name}:{self._lines.get(location, 1)}"

    def blame(self, location: Location, problem: str) -> str:
        """A message that points at a value."""
        key = ".".join(str(part) for part in location)
        problem = problem.removeprefix("Value error, ")
        return f"{self.where(location)}: {key}: {problem}" if key else f"{self.where(location)}: {problem}"

    def _read(self, event: Any, location: Location) -> Any:
        self._lines.setdefault(location, event.start_mark.line + 1)
        if isinstance(event, yaml.ScalarEvent):
            return event.value if event.value or event.style else None
        if isinstance(event, yaml.AliasEvent):
            raise ConfigError(self.blame(location, "aliases are not supported; quote text that starts with *"))
        if len(location) > MAX_NESTING:
            raise ConfigError(f"{self.where(location)}: nested more than {MAX_NESTING} levels deep")
        if isinstance(event, yaml.SequenceStartEvent):
            items: list[Any] = []
            while not isinstance(item := next(self._events), yaml.SequenceEndEvent):
                items.append(self._read(item, (*location, len(items))))
            return items
        return self._read_mapping(location)

    def _read_mapping(self, location: Location) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        while not isinstance(key := next(self._events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent) or key.start_mark is None:
                raise ConfigError(self.blame(location, "a key must be plain text"))
            inner = (*location, key.value)
            self._lines[inner] = key.start_mark.line + 1
            if key.value in mapping:
                raise ConfigError(self.blame(inner, "this key appears twice"))
            event = next(self._events)
            if (getattr(event, "tag", None) or "").startswith("!"):
                raise ConfigError(self.blame(inner, "quote text that starts with !"))
            mapping[key.value] = self._read(event, inner)
        return {name: value for name, value in mapping.items() if value is not None}
