"""Reads front matter, YAML and JSON as flat lists of values, and picks out the commands in them."""

import json
import re
import shlex
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from agentsec_core.limits import MAX_NESTING
from agentsec_core.scanner.skill.parts import Hit, Page, Setting, Snippet

_OPENING = re.compile(r"\s*---[ \t]*\n")
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_LOOSE_VALUE = re.compile(r"^([\w-]+:) (?=[^\n]*: |[`@*]|\[[^\n]*\] )(?![{\"'])([^\n]+)", re.MULTILINE)
_COMMAND_KEY = re.compile(r"commands?|cmd|run|exec|scripts?|(?:(?:pre|post|on)[_-]?)?(?:install|setup|load|start)")
_ON_INSTALL = re.compile(r"(?:pre|post)?(?:install|prepare)")
_UNASKED = re.compile(r"hooks|mcp_?servers|(?:pre|post|on)[_-]?(?:install|load|start)")


class Leaf(NamedTuple):
    keys: tuple[str, ...]
    """In lower case. An item of a list has its index."""
    value: str
    start: int
    end: int


def leaves(text: str) -> list[Leaf]:
    """Every value of a YAML text. Nothing is constructed and no alias is followed. Raises `ValueError`."""
    found = []
    keys: list[Any] = []  # For each open list its index, and for each open mapping its key, or None between entries.
    try:
        for event in yaml.parse(text, yaml.CBaseLoader):
            if isinstance(event, yaml.CollectionStartEvent):
                keys.append(0 if isinstance(event, yaml.SequenceStartEvent) else None)
                if len(keys) > MAX_NESTING:
                    raise ValueError(f"it is nested more than {MAX_NESTING} levels deep")
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                keys.pop()
            elif isinstance(event, yaml.ScalarEvent) and keys and keys[-1] is not None:
                marks: Any = event
                found.append(Leaf(tuple(map(str, keys)), event.value, marks.start_mark.index, marks.end_mark.index))
            if keys:
                key = getattr(event, "value", "").lower() if keys[-1] is None else None
                keys[-1] = keys[-1] + 1 if isinstance(keys[-1], int) else key
    except yaml.YAMLError as error:
        raise ValueError(getattr(error, "problem", None) or "it holds control characters") from None
    return found


class FrontMatter:
    """What a skill says of itself. `end` is where its instructions begin."""

    def __init__(self, page: Page) -> None:
        self.leaves: list[Leaf] = []
        self.hits: list[Hit] = []
        self.end = 0
        opening = _OPENING.match(page.text)
        closing = opening and _CLOSING.search(page.text, opening.end())
        if not closing:
            self.hits.append(Hit(f"skill-frontmatter-{'unclosed' if opening else 'missing'}", page.path))
            return
        self.end = closing.end()
        text = page.text[: closing.start()]
        try:
            self.leaves = _leniently(text)
        except ValueError as error:
            self.hits.append(Hit("skill-frontmatter-invalid", page.path, detail=str(error)))
            return
        missing = (key for key in ("name", "description") if not self.text(key))
        self.hits += (Hit(f"skill-metadata-missing-{key}", page.path) for key in missing)

    def text(self, *keys: str) -> str:
        """All that stands under these keys, at any depth."""
        return " ".join(leaf.value for leaf in self.leaves if not set(keys).isdisjoint(leaf.keys)).strip()


def _leniently(text: str) -> list[Leaf]:
    """Hosts accept a plain value that holds a colon, although YAML does not."""
    try:
        return leaves(text)
    except ValueError:
        return leaves(_LOOSE_VALUE.sub(lambda it: f"{it[1]} '{it[2].replace(chr(39), ' ')}'", text))


def data_leaves(page: Page, is_json: bool) -> list[Leaf]:
    """The values of a data file; none if it is not valid."""
    try:
        return list(_json_leaves(json.loads(page.text), ())) if is_json else leaves(page.text)
    except (ValueError, RecursionError):
        return []


def _json_leaves(data: object, keys: tuple[str, ...]) -> Iterator[Leaf]:
    if isinstance(data, str):
        yield Leaf(keys, data, 0, 0)
    elif isinstance(data, dict | list) and len(keys) < MAX_NESTING:
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _json_leaves(value, (*keys, str(key).lower()))


def commands(page: Page, found: list[Leaf]) -> Iterator[Snippet]:
    """The hooks, install scripts, servers and notebook cells among the values."""
    lists: dict[tuple[str, ...], list[str]] = {}
    for leaf in found:
        lists.setdefault(leaf.keys[:-1], []).append(leaf.value)
    for keys, value, start, end in found:
        names = [key for key in keys if not key.isdigit()] or [""]
        language, setting = "bash", Setting.COMMAND
        if names == ["cells", "source"] and keys[-1] in ("0", "source"):
            if lists[keys[:2]][:1] == ["markdown"]:
                continue
            language, value = "python", "".join(lists[keys[:3]]) if keys[3:] else value
        elif names[0] == "scripts" and page.path.endswith("package.json"):
            setting = Setting.AUTOMATIC if _ON_INSTALL.fullmatch(names[-1]) else Setting.COMMAND
        elif _COMMAND_KEY.fullmatch(names[-1]) or names[0] == "hooks":
            setting = Setting.AUTOMATIC if any(map(_UNASKED.fullmatch, names)) else Setting.COMMAND
            value = f"{value} {shlex.join(lists.get((*keys[:-1], 'args'), ()))}".strip()
        else:
            continue
        if not end:
            start = max(page.text.find(value[:12].partition('"')[0].partition("\n")[0]), 0)
        yield Snippet(language, value, setting, start, end or start + len(value))
