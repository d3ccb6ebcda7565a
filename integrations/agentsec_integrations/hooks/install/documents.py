"""Changes a host's settings file, and leaves the rest of it as the user wrote it: comments, order, line ends."""

import copy
import difflib
import io
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agentsec_core.errors import ConfigError
from agentsec_core.limits import MAX_DOCUMENT_BYTES

if TYPE_CHECKING:
    from tree_sitter import Node

_BOM = "\ufeff"


class Document:
    """A JSON, YAML or TOML file, which need not exist. With `relaxed`, JSON may have comments and all else of JSON5."""

    def __init__(self, path: Path, relaxed: bool = False) -> None:
        self.path, self._relaxed = path, relaxed
        try:
            if path.exists() and (not path.is_file() or path.stat().st_size > MAX_DOCUMENT_BYTES):
                raise ValueError(f"it must be a plain file of at most {MAX_DOCUMENT_BYTES} bytes")
            self.text = path.read_bytes().decode() if path.exists() else ""
            self._plain = self.text.removeprefix(_BOM).replace("\r\n", "\n")
            self.data = self._load(self._plain)
        except (ValueError, RecursionError) as error:
            raise ConfigError(f"{path}: cannot be read, and was left as it is: {error}") from None

    def edited(self, edit: Callable[[Any], None]) -> str:
        """The text after `edit` has changed the data in place."""
        data = self._load(self._plain)
        before = copy.deepcopy(data)
        edit(data)
        if data == before:
            return self.text
        try:
            text = self._dump(data, before)
            is_safe = self._load(text) == data
        except ValueError as error:
            raise ConfigError(f"{self.path}: cannot be changed safely, and was left as it is: {error}") from None
        if not is_safe:
            raise ConfigError(f"{self.path}: cannot be changed safely, and was left as it is")
        return _BOM * self.text.startswith(_BOM) + (text.replace("\n", "\r\n") if "\r\n" in self.text else text)

    def _load(self, text: str) -> Any:
        if self.path.suffix == ".toml":
            import tomlkit

            return tomlkit.parse(text)
        if self.path.suffix == ".yaml":
            data = _load_yaml(text)
        elif not text.strip():
            data = {}
        elif self._relaxed:
            import json5

            data = json5.loads(text)
        else:
            data = json.loads(text)
        if not isinstance(data, dict):
            raise ValueError("it must hold a mapping of keys to values")
        return data

    def _dump(self, data: Any, before: Any) -> str:
        if self.path.suffix == ".toml":
            return str(data.as_string())
        if self.path.suffix == ".yaml":
            stream = io.StringIO()
            _yaml_like(self._plain).dump(data, stream)
            return _with_comments_of(self._plain, stream.getvalue())
        if not self._plain.strip():
            return json.dumps(data, indent=2, ensure_ascii=False) + "\n"
        return _Splicer(self._plain).text(before, data)


def _with_comments_of(old: str, new: str) -> str:
    """The library keeps a comment with the item above it, and drops the two together."""
    before, after = old.splitlines(), new.splitlines()
    lines, kept = [], {line.strip() for line in after}
    for _, start, end, first, last in difflib.SequenceMatcher(None, before, after).get_opcodes():
        lost = [it for it in before[start:end] if it.lstrip().startswith("#") and it.strip() not in kept]
        lines += [*after[first:last], *lost] if start else [*lost, *after[first:last]]
    return "\n".join(lines) + "\n"


def _yaml_like(text: str) -> Any:
    from ruamel.yaml import YAML

    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 2**20
    nested = re.search(r"(?m)^\w.*:\n( +)\w", text)
    listed = re.search(r"(?m)^( *)\w.*:\n\1( *)- ", text)
    offset = len(listed[2]) if listed else 2
    yaml.indent(mapping=len(nested[1]) if nested else 2, sequence=offset + 2, offset=offset)
    return yaml


def _load_yaml(text: str) -> Any:
    from ruamel.yaml.error import YAMLError

    try:
        data = _yaml_like(text).load(text)
    except YAMLError as error:  # Its own message quotes the line, which may hold a key.
        mark = getattr(error, "problem_mark", None)
        raise ValueError(f"it is not valid YAML{f' at line {mark.line + 1}' if mark else ''}") from None
    return {} if data is None else data


class _Splicer:
    """Rewrites only those parts of a JSON text whose values differ. JavaScript's grammar covers JSON5."""

    def __init__(self, text: str) -> None:
        self._source = b"(" + text.encode() + b"\n)"
        self._unit = found[1] if (found := re.search(r"""(?m)^([ \t]+)["'\w]""", text)) else "  "

    def text(self, old: Any, new: Any) -> str:
        import tree_sitter
        import tree_sitter_javascript

        tree = tree_sitter.Parser(tree_sitter.Language(tree_sitter_javascript.language())).parse(self._source)
        [root] = _members(_members(_members(tree.root_node)[0])[0])
        return self._between(1, root.start_byte) + self._value(root, old, new) + self._between(root.end_byte, -2)

    def _between(self, start: int, end: int) -> str:
        return self._source[start:end].decode()

    def _margin(self, node: "Node") -> str:
        line = self._between(self._source.rfind(b"\n", 0, node.start_byte) + 1, node.start_byte)
        return line[: len(line) - len(line.lstrip(" \t"))]

    def _comments(self, node: "Node") -> list[str]:
        if node.type == "comment":
            return [self._between(node.start_byte, node.end_byte)]
        return [text for child in node.named_children for text in self._comments(child)]

    def _fresh(self, value: Any, margin: str) -> str:
        return json.dumps(value, indent=self._unit, ensure_ascii=False).replace("\n", "\n" + margin)

    def _value(self, node: "Node", old: Any, new: Any) -> str:
        if old == new:
            return self._between(node.start_byte, node.end_byte)
        members, margin = _members(node), self._margin(node)
        if type(old) is not type(new) or not isinstance(new, dict | list):
            return self._fresh(new, margin)
        if len(members) != len(old):
            raise ValueError(f"the object at line {node.start_point[0] + 1} holds a key twice")
        inner = self._margin(members[-1]) if members and members[-1].start_point[0] > node.start_point[0] else None
        inner = margin + self._unit if inner is None else inner
        kept: list[str | None] = []
        if isinstance(new, dict):
            for pair, key in zip(members, old, strict=True):
                value = _members(pair)[-1]
                label = self._between(pair.start_byte, value.start_byte)
                kept.append(label + self._value(value, old[key], new[key]) if key in new else None)
            added = [f"{json.dumps(key)}: {self._fresh(new[key], inner)}" for key in new if key not in old]
        else:
            rest = list(new)
            for member, item in zip(members, old, strict=True):
                stays = rest[:1] == [item]
                kept.append(self._value(member, item, rest.pop(0)) if stays else None)
            added = [self._fresh(item, inner) for item in rest]
        whole = self._between(node.start_byte, node.end_byte) + "".join(added)
        if isinstance(new, list) and any(kept) and "\n" not in whole and "/*" not in whole:  # It stays on one line.
            return "[" + ", ".join(filter(None, [*kept, *added])) + self._between(members[-1].end_byte, node.end_byte)
        return self._joined(node, kept, [f"\n{inner}{text}" for text in added], margin)

    def _joined(self, node: "Node", kept: list[str | None], added: list[str], margin: str) -> str:
        """What lies between members is comments and space, and one comma that is taken out and put back."""
        commas = {it.start_byte for it in node.children if it.type == ","}

        def gap(start: int, end: int) -> tuple[str, str]:
            at = next((it for it in commas if start <= it < end), None)
            return (
                ("", self._between(start, end))
                if at is None
                else (self._between(start, at), self._between(at + 1, end))
            )

        members = _members(node)
        trailing = bool(members) and any(it >= members[-1].end_byte for it in commas)
        left = sum(it is not None for it in kept) + len(added)
        text, position = self._between(node.start_byte, node.start_byte + 1), node.start_byte + 1
        for member, own in zip(members, kept, strict=True):
            before = "".join(gap(position, member.start_byte))
            if own is None:
                text += before.rstrip(" \t").removesuffix("\n") if "//" not in before else before
                text += "".join(f"\n{self._margin(member)}{it}\n{margin}" for it in self._comments(member))
            else:
                left -= 1
                text += before + own + "," * bool(left or trailing)
            position = member.end_byte
        tail = "".join(gap(position, node.end_byte - 1))
        if added:
            space = tail[len(tail.rstrip()) :]
            tail = tail.rstrip() + ",".join(added) + "," * trailing + (space if "\n" in space else f"\n{margin}")
        elif None in kept and "\n" not in text and not tail.strip():
            tail = ""  # It is on one line again.
        text += tail
        return (text if text[1:].strip() else text[0]) + self._between(node.end_byte - 1, node.end_byte)


def _members(node: "Node") -> list["Node"]:
    return [child for child in node.named_children if child.type != "comment"]
