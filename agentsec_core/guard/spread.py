"""Lays JSON-like data out as one text to scan, and carries edits to that text back into the data."""

import bisect
import dataclasses
import enum
import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from agentsec_core.errors import InputError
from agentsec_core.limits import MAX_NESTING

_PLAIN_MODULES = ("datetime", "decimal", "uuid", "pathlib", "fractions", "ipaddress")


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def as_data(value: object, depth: int = 0) -> Any:
    """Plain JSON-like data. Any other object becomes what a framework would show the model of it."""
    if value is None or type(value) in (str, int, float, bool):
        return value
    if depth > MAX_NESTING:
        raise InputError(f"it is nested more than {MAX_NESTING} levels deep")
    if isinstance(value, Mapping):
        return {key if type(key) is str else str(key): as_data(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [as_data(item, depth + 1) for item in value]
    if isinstance(value, bytes | bytearray):
        return value.decode(errors="replace")
    if hasattr(value, "model_dump") and not isinstance(value, type):
        return as_data(value.model_dump(mode="json"), depth + 1)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return as_data({it.name: getattr(value, it.name) for it in dataclasses.fields(value)}, depth + 1)
    if isinstance(value, Iterator):
        raise InputError("it is a stream, which cannot be checked without using it up; collect it first")
    # Within a list or mapping, a host prints an object's `repr`.
    is_plain = isinstance(value, str | enum.Enum) or type(value).__module__ in _PLAIN_MODULES
    if depth and not is_plain and type(value).__repr__ is not object.__repr__ and repr(value) != str(value):
        return f"{value} {value!r}"
    return str(value)


def parsed_json(text: str) -> Any:
    """The object or list that a text spells in JSON, if it does and nothing of it would be lost."""
    if text.lstrip()[:1] not in ("{", "["):
        return None
    try:
        return as_data(json.loads(text, object_pairs_hook=unique_keys))
    except (ValueError, RecursionError):
        return None


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(mapping := dict(pairs)) < len(pairs):
        raise ValueError("a key appears twice")
    return mapping


def applied(text: str, edits: Iterable[Edit], offset: int = 0) -> str:
    """`edits` are in order of start. Where two overlap, the first covers both."""
    pieces: list[str] = []
    position = 0
    for start, end, replacement in edits:
        if start - offset >= position or not pieces:
            pieces += [text[position : max(0, start - offset)], replacement]
        position = max(position, end - offset)
    return "".join(pieces) + text[position:]


class Spread:
    """Each value stands after its key, which may be what gives a secret away."""

    def __init__(self, data: Any) -> None:
        self.data = data
        self._pieces: list[str] = []
        self._starts: list[int] = []
        self._size = 0
        self._lay(data, "")
        self.text = data if type(data) is str else "".join(self._pieces)

    def _add(self, text: str, after: str) -> None:
        self._starts.append(self._size)
        self._pieces += (text, after)
        self._size += len(text) + len(after)

    def _lay(self, value: Any, after: str = "\n\n", outer: str = "") -> None:
        if type(value) is dict:
            for key, item in value.items():
                name = value.get("name", value.get("key")) if key == "value" else None  # {"name": "DB_PASSWORD", ...
                name = outer if key in ("new", "old", "current", "default") else name
                label = f" {name}" if type(name) is str and name.isidentifier() else ""
                self._add(key, ":\n\n" if type(item) is dict else f"{label}: ")
                self._lay(item, outer=key)
        elif type(value) is list:
            for item in value:
                self._lay(item)
            if not value:
                self._pieces.append("\n\n")
                self._size += 2
        else:
            self._add(str(value), after)

    def rewritten(self, edits: Iterable[Edit]) -> Any:
        """A copy of the data. An edit that reaches over several values is made in each, and spares the keys between."""
        touched: dict[int, list[Edit]] = {}
        for edit in sorted(edits, key=lambda it: (it.start, -it.end)):
            first = bisect.bisect_right(self._starts, edit.start) - 1
            for index in range(first, max(first + 1, bisect.bisect_left(self._starts, edit.end))):
                touched.setdefault(index, []).append(edit)
        places = iter(enumerate(self._starts))

        def piece(value: Any, is_key: bool = False) -> Any:
            index, start = next(places)
            text = str(value)
            here = [it for it in touched.get(index, ()) if it.start < start + len(text)]
            if is_key and text.isidentifier():
                here = [it for it in here if it.start >= start and it.end <= start + len(text)]
            return applied(text, here, start) if here else value

        def rebuild(value: Any) -> Any:
            if type(value) is dict:
                return {piece(key, True): rebuild(item) for key, item in value.items()}
            return [rebuild(item) for item in value] if type(value) is list else piece(value)

        return rebuild(self.data)
