"""Tells the fields of a service's records, which are facts, from the prose in them, which anybody may have written."""

import ast
import re
from collections.abc import Callable, Iterator
from typing import Any

from agentsec_core.guard.spread import as_data
from agentsec_core.guard.tools import argument_name

_FIELD_CHARS, _FIELD_WORDS = 120, 6
_MOST_PARSED = 256 * 1024
_STARTS_AS_YAML = re.compile(r"- \S|[\w' -]{1,60}:(?: |\n)")
_HEADER = re.compile(r"([\w -]{1,30}): *(.*)\r?\n")
_WITHHELD = "[a record of another person was withheld]"


def structure_of(text: str) -> Any:
    """The data that a framework has printed as a Python value or as YAML, or a message's headers and body."""
    if len(text) > _MOST_PARSED or ":" not in text + ":" * text.startswith(("[", "- ")):
        return text
    if text.startswith(("{", "[")) and "\\" not in re.sub(r"\\[\\'\"nrtxuU]", "", text):
        try:
            return as_data(ast.literal_eval(text))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return text
    if not _STARTS_AS_YAML.match(text):
        return text
    position, headers = 0, {}
    while match := _HEADER.match(text, position):
        headers[match[1]], position = match[2], match.end()
    if (
        len(headers) > 1
        and text.startswith(("\n", "\r\n"), position)
        and not text[position:].lstrip("\r\n")[:1].isspace()
    ):
        return [headers, {"body": text[position:]}]  # After the blank line anyone can write "To:".
    return _yaml(text)


def _yaml(text: str) -> Any:
    from agentsec_core._documents import Document
    from agentsec_core.errors import ConfigError

    try:
        return Document("", text.encode(errors="replace")).data
    except ConfigError:
        return text


def parts_of(data: Any, prose_keys: frozenset[str], key: str = "") -> Iterator[tuple[bool, str]]:
    """Each text, after whether it is a field."""
    if type(data) is dict:
        for name, item in data.items():
            if not name.isidentifier():
                yield _is_field(name), name
            yield from parts_of(item, prose_keys, argument_name(name))
    elif type(data) is list:
        for item in data:
            yield from parts_of(item, prose_keys, key)
    elif data is not None:
        text = str(data)
        yield _is_field(text) and not (key in prose_keys and type(data) is str), text


def _is_field(text: str) -> bool:
    dense = not text.isascii() and len(text) > 24 and "@" not in text[1:24]
    return len(text) <= _FIELD_CHARS and "\n" not in text and text.count(" ") < _FIELD_WORDS and not dense


def without_others(data: Any, owner_keys: frozenset[str], is_own: Callable[[str, str], bool | None]) -> Any:
    """Leave out each record that names its owner, if that is somebody else.

    `is_own` takes a field's name and value, and answers None where it cannot tell.
    """
    if type(data) is list:
        return [without_others(item, owner_keys, is_own) for item in data]
    if type(data) is not dict:
        return data
    owners = set(_owners(data, owner_keys, is_own))
    if False in owners and True not in owners:
        return _WITHHELD
    return {key: without_others(item, owner_keys, is_own) for key, item in data.items()}


def _owners(
    record: dict[str, Any], owner_keys: frozenset[str], is_own: Callable[[str, str], bool | None]
) -> Iterator[bool | None]:
    for key, item in record.items():
        if (name := argument_name(key)) in owner_keys:
            if type(item) is dict:  # {"customer": {"email": ...}} speaks for the record around it.
                yield from _owners(item, owner_keys, is_own)
            elif type(item) in (str, int):
                yield is_own(name, str(item))
