"""Masks JSON-like data, in which a key says as much about its value as a label does in text."""

from collections.abc import Callable, Mapping
from typing import Any

from agentsec_core.errors import InputError
from agentsec_core.limits import MAX_NESTING
from agentsec_core.scanner.pii.spans import Masker, Span, distinct, replaced
from agentsec_core.values import Category

Find = Callable[[str], list[Span]]
Change = Callable[[Any, str], Any]
"""Gives what replaces a text or a number, from it and the name under which it stands."""

_SHORT = 256
_QUOTING = str.maketrans('"\\\n\r', "!!!!")


def mapped(data: Any, change: Change, name: str = "", depth: int = 0) -> Any:
    """A copy of the data with every key, text and number changed."""
    if isinstance(data, str):
        return change(data, name)
    if data is None or isinstance(data, bool):
        return data
    if isinstance(data, int | float):
        return change(data, name)
    if isinstance(data, bytes):
        return change(data.decode("utf-8", "surrogateescape"), name).encode("utf-8", "surrogateescape")
    if depth >= MAX_NESTING:
        raise InputError(f"the data holds itself, or is nested more than {MAX_NESTING} levels deep")
    if isinstance(data, Mapping):
        return _mapping(data, change, name, depth + 1)
    if isinstance(data, list | tuple):
        items = [mapped(item, change, _name_of(data, index, name), depth + 1) for index, item in enumerate(data)]
        return items if isinstance(data, list) else tuple(items)
    raise InputError(f"expected text or JSON-like data, not {type(data).__name__}")


def _mapping(data: Mapping[Any, Any], change: Change, outer: str, depth: int) -> dict[Any, Any]:
    result: dict[Any, Any] = {}
    for key, value in data.items():
        name = key if isinstance(key, str) else ""
        if name.lower() in ("value", "number"):  # As in {"name": "DB_PASSWORD", "value": ...}.
            named = (data.get(word) for word in ("name", "key", "Name", "Key"))
            name = next((it for it in named if isinstance(it, str)), outer or name)
        elif outer and name.lower() in ("new", "old", "current", "default"):
            name = outer
        new = mapped(key, change, "", depth)
        if new != key and (new in result or new in data):  # Two keys may have one mask.
            new = f"{new}#{len(result) + 1}"
        result[new] = mapped(value, change, name, depth)
    return result


def _name_of(items: list[Any] | tuple[Any, ...], index: int, outer: str) -> str:
    """The option before an argument, the first of a pair, or else the name of the list."""
    previous = items[index - 1] if index else None
    if isinstance(previous, str) and (previous.startswith("--") or (len(items) == 2 and not outer)):
        return previous
    return outer


def masked(data: Any, find: Find, masker: Masker) -> Any:
    """The data with its sensitive values replaced. A number that is masked becomes text."""

    def change(value: Any, name: str) -> Any:
        if isinstance(value, float) or (isinstance(value, int) and value.bit_length() > 128):
            return value
        text = value if isinstance(value, str) else str(value)
        spans = spans_under(name, text, find) if name else find(text)
        return replaced(text, spans, masker) if spans else value

    return mapped(data, change)


def spans_under(name: str, text: str, find: Find) -> list[Span]:
    """The spans in a value, found by reading it as it would stand in a JSON text."""
    head = text[:_SHORT].translate(_QUOTING)
    opening = f'"{name[-64:].translate(_QUOTING)}": "'
    shift = len(opening)
    spans = [
        span._replace(start=max(0, span.start - shift), end=min(len(head), span.end - shift))
        for span in find(f'{opening}{head}"')
        if span.end > shift and span.start < shift + len(head)
    ]
    if head == text:
        return spans
    whole = (span for span in spans if span[:2] == (0, len(head)) and span.kind.category == Category.CREDENTIAL)
    return distinct([span._replace(end=len(text)) for span in whole if span.kind.fallback] + find(text))
