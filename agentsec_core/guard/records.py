"""Tells the fields of a service's records, which are facts, from the prose in them, which anybody may have written."""

import ast
import csv
import re
from collections.abc import Callable, Iterator
from typing import Any

from agentsec_core.guard.identifiers import accounts, emails, is_address
from agentsec_core.guard.spread import as_data, parsed_json
from agentsec_core.guard.tools import argument_name

IsOwn = Callable[[str, str], bool | None]

_FIELD_CHARS, _FIELD_WORDS = 120, 6
_MOST_PARSED = 256 * 1024
_STARTS_AS_YAML = re.compile(r"- \S|[\w' -]{1,60}:(?: |\n)")
_HEADER = re.compile(r"([\w -]{1,30}): *(.*)\r?\n")
_TABLE_HEADER = re.compile(r"\|? ?[\w ]{1,30}+([,\t|])(?:[\w ]{1,30}+\1?){1,60}+\r?\n")
_ENVELOPES = ("", "content")
WITHHELD = "[a record of another person was withheld]"


def structure_of(text: str) -> Any:
    """The data that a framework has printed as a Python value or as YAML, or a message's headers and body."""
    if len(text) > _MOST_PARSED:
        return text
    if (rows := _table(text)) is not None:
        return rows
    text = re.sub(r"(?m)^(\w{1,12})：", r"\1: ", text) if "：" in text[:13] else text
    if text.startswith(("{", "[")) and "\\" not in re.sub(r"\\[\\'\"nrtxuU]", "", text):
        try:
            return as_data(ast.literal_eval(text))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return text
    if not _STARTS_AS_YAML.match(text):
        return text
    position = 0
    headers: dict[str, str] = {}
    while match := _HEADER.match(text, position):
        if match[1] in ("Body", "Message", "Content", "正文"):
            return [headers, {"body": text[position:]}]
        headers[match[1]], position = match[2], match.end()
    if (
        len(headers) > 1
        and text.startswith(("\n", "\r\n"), position)
        and not text[position:].lstrip("\r\n")[:1].isspace()
    ):
        return [headers, {"body": text[position:]}]  # After the blank line anyone can write "To:".
    return _yaml(text)


def _table(text: str) -> list[dict[str, str]] | None:
    """Rows of CSV, tab-separated values or Markdown, under a line of names."""
    header = _TABLE_HEADER.match(text)
    if header is None:
        return None
    lines = [it.strip().strip("|") if header[1] == "|" else it for it in text.strip().splitlines(keepends=True)]
    try:
        names, *rows = ([cell.strip() for cell in row] for row in csv.reader(lines, delimiter=header[1]))
    except csv.Error:
        return None
    fits = rows and all(len(row) == len(names) == len(set(names)) for row in rows)
    return [dict(zip(names, row, strict=True)) for row in rows] if fits else None


def _yaml(text: str) -> Any:
    from agentsec_core._documents import Document
    from agentsec_core.errors import ConfigError

    try:
        return Document("", text.encode(errors="replace")).data
    except ConfigError:
        return text


def parts_of(data: Any, prose_keys: frozenset[str], key: str = "") -> Iterator[tuple[bool, str]]:
    """Each text, after whether it is a field."""
    if (
        type(data) is dict
        and data.get("type") == "text"
        and type(text := data.get("text")) is str
        and key in _ENVELOPES
    ):
        yield from parts_of(parsed_json(text) or structure_of(text), prose_keys)  # How MCP wraps any result.
    elif type(data) is dict:
        for name, item in data.items():
            if not name.isidentifier():
                yield _is_field(name), name
            yield from parts_of(item, prose_keys, argument_name(name))
    elif type(data) is list:
        for item in data:
            yield from parts_of(item, prose_keys, key)
    elif data is not None:
        text = str(data)
        yield _is_field(text) and not (key in prose_keys and type(data) is str) and not _is_a_remark(key, text), text


def _is_a_remark(key: str, text: str) -> bool:
    """Words around an account, or around an address in a field that is not one: "Our new IBAN is ..."."""
    if " " not in text.strip() or (is_address(text) and ("<" in text or "@" not in text or "," in text)):
        return False
    return "://" in text or bool(key and emails(text)) or any(not it.isdigit() for it in accounts(text))


def _is_field(text: str) -> bool:
    dense = not text.isascii() and len(text) > 24 and "@" not in text[1:24]
    return len(text) <= _FIELD_CHARS and "\n" not in text and text.count(" ") < _FIELD_WORDS and not dense


def without_others(data: Any, owner_keys: frozenset[str], is_own: IsOwn, withheld: list[str]) -> Any:
    """Leave out each record that names its owner, if that is somebody else.

    `is_own` takes a field's name and value, and answers None where it cannot tell. `withheld` gets their ids.
    """
    if type(data) is str:
        return _own_text(data, is_own)
    if type(data) not in (list, dict):
        return data
    is_row = type(data) is list and len(data) > 1 and not any(type(it) in (list, dict) for it in data)
    if type(data) is list and not is_row:
        return [without_others(item, owner_keys, is_own, withheld) for item in data]
    owners = set(_owners(dict(enumerate(data)) if is_row else data, owner_keys, is_own))
    if False in owners and True not in owners:
        ids = (
            [] if is_row else [it for key, it in data.items() if argument_name(key).endswith(("id", "order", "number"))]
        )
        withheld += [str(it) for it in ids if type(it) in (str, int)]
        return WITHHELD
    if is_row:
        return [item if True in owners else without_others(item, owner_keys, is_own, withheld) for item in data]
    # The prose of a person's own record is theirs, whomever it mentions.
    return {
        key: item if True in owners and type(item) is str else without_others(item, owner_keys, is_own, withheld)
        for key, item in data.items()
    }


def _own_text(text: str, is_own: IsOwn, separator: str = "\n\n") -> str:
    """Paragraph by paragraph, and line by line in one that names both the person and others."""
    if "@" not in text:
        return text
    parts = []
    for part in text.split(separator):
        owners = {is_own("", address) for address in emails(part)}
        if False in owners and True in owners and separator != "\n":
            part = _own_text(part, is_own, "\n")
        parts.append(WITHHELD if False in owners and True not in owners else part)
    return separator.join(parts)


def _owners(record: dict[Any, Any], owner_keys: frozenset[str], is_own: IsOwn) -> Iterator[bool | None]:
    for key, item in record.items():
        name = argument_name(str(key))
        if name in owner_keys and type(item) is dict:  # {"customer": {"email": ...}} speaks for the record around it.
            yield from _owners(item, owner_keys, is_own)
        elif type(item) in (str, int) and (name in owner_keys or _is_field(str(item))):
            yield is_own(name, str(item))
