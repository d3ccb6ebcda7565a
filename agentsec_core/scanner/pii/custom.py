"""AgentSecCore's file of custom rules: a YAML list of `type`, `regex` and `severity`.

A rule that is wrong is named and left out; the others go on working.
"""

from __future__ import annotations

import math
import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from agentsec_core._state import APP, config_dir
from agentsec_core.errors import ConfigError
from agentsec_core.scanner.pii.finder import time_for
from agentsec_core.scanner.pii.spans import UNSCANNED, Kind, Span
from agentsec_core.settings import ADMIN_FOLDER
from agentsec_core.text.display import printable
from agentsec_core.values import Category, Severity

if TYPE_CHECKING:
    import regex

MAX_BYTES = 256 * 1024
MAX_RULES = 100
MAX_PATTERN_CHARS = 2048
_MAX_REPEATS = 100_000
_FILE = Path("pii-checker", "rules.yaml")

RESERVED = frozenset(
    "email phone_cn cn_id credit_card jwt bearer_token api_key private_key generic_secret_field "  # noqa: SIM905
    "aliyun_access_key_id aliyun_access_key_secret".split()
)


class Problem(NamedTuple):
    code: str
    message: str
    """Names the file, the line and the rule, and never quotes a pattern."""


class _FaultError(Exception):
    """Its arguments are an error code and an explanation."""


class CustomRules:
    """The administrator's file, and either the given one or the user's."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.problems: list[Problem] = []
        self.digest = ""
        """SHA-256 of the files; empty if there are none."""
        self._rules: dict[str, tuple[Kind, regex.Pattern[str]]] = {}
        if path is not None and not os.path.lexists(path):
            raise ConfigError(f"{os.fspath(path)}: the file of custom rules does not exist")
        own = [config_dir() / _FILE, Path(os.path.expanduser("~"), ".config", APP, _FILE)]
        files = dict.fromkeys([ADMIN_FOLDER / _FILE, *(own if path is None else [Path(path)])])
        if present := [file for file in files if os.path.lexists(file)]:
            import hashlib

            self.digest = hashlib.sha256(b"".join(map(self._load, present))).hexdigest()

    def __len__(self) -> int:
        return len(self._rules)

    @property
    def status(self) -> str:
        return "invalid" if self.problems else "loaded" if self.digest else "absent"

    def spans(self, text: str, reasons: list[str]) -> Iterable[Span]:
        """The matches. What a rule had no time to read comes as one span more, so that it is masked too."""
        for kind, pattern in self._rules.values():
            position = 0
            try:
                for match in pattern.finditer(text, concurrent=len(text) > 65536, timeout=time_for(text)):
                    position = match.end()
                    if position > match.start():
                        yield Span(match.start(), position, kind, 1.0)
                    elif "custom_empty_match" not in reasons:
                        reasons.append("custom_empty_match")
            except (TimeoutError, MemoryError):
                reasons += "custom_matching_limited", "custom_budget_exhausted"
                message = UNSCANNED.message.replace("a custom rule", f"the custom rule {kind.type}")
                yield Span(position, len(text), UNSCANNED._replace(message=message), 1.0)

    def unfinished(self, text: str, start: int) -> int:
        """Where the first match from `start` on begins that more text could complete or lengthen."""
        import regex

        first = len(text)
        for _, pattern in self._rules.values():
            ending = "\n" * bool(pattern.flags & regex.VERBOSE)
            endless = regex.compile(f"(?:{pattern.pattern}{ending})[^\\s\\S]", pattern.flags)
            try:
                match = endless.search(text, start, partial=True, timeout=time_for(text))
            except TimeoutError:
                return start
            first = min(first, match.start()) if match else first
        return first

    def _load(self, path: Path) -> bytes:
        from agentsec_core._documents import Document

        content = b""
        try:
            content = _read(path)
            try:
                document = Document(str(path), content)
            except ConfigError as error:
                raise _FaultError("invalid_yaml", str(error).removeprefix(f"{path}:").strip()) from None
            if document.data != {} and not isinstance(document.data, list):
                raise _FaultError("top_level_not_list", "expected a list of rules")
        except _FaultError as fault:
            self.problems.append(Problem(fault.args[0], printable(f"{path}: {fault.args[1]}")))
            return content
        for index, entry in enumerate(document.data):
            try:
                if index == MAX_RULES:
                    raise _FaultError("too_many_rules", f"this rule and the rest are past the limit of {MAX_RULES}")
                kind, pattern = _rule(entry, self._rules)
                self._rules[kind.type] = kind, pattern
            except _FaultError as fault:
                name = entry.get("type") if isinstance(entry, dict) else None
                which = f"rule {index + 1}" + (f" ({name[:64]})" if isinstance(name, str) else "")
                message = f"{document.where((index,))}: {which}: {fault.args[1]}"
                self.problems.append(Problem(fault.args[0], printable(message)))
                if index == MAX_RULES:
                    break
        return content


def _read(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise _FaultError("read_error", "not a plain file")
        if path.stat().st_size > MAX_BYTES:
            raise _FaultError("file_too_large", f"larger than {MAX_BYTES} bytes")
        content = path.read_bytes()
        content.decode()
    except OSError as error:
        raise _FaultError("read_error", error.strerror) from None
    except UnicodeDecodeError:
        raise _FaultError("invalid_utf8", "not UTF-8 text; save it as UTF-8") from None
    return content


def _rule(entry: Any, taken: Collection[str]) -> tuple[Kind, regex.Pattern[str]]:
    fields = {"severity": "deny", **entry} if isinstance(entry, dict) else {}
    if fields.keys() != {"type", "regex", "severity"} or not all(isinstance(it, str) for it in fields.values()):
        raise _FaultError("invalid_rule_schema", "expected the texts `type` and `regex`, and at most `severity`")
    name, severity = fields["type"], fields["severity"].strip().lower()
    if severity not in ("warn", "deny"):
        raise _FaultError("invalid_rule_schema", "`severity` must be warn or deny")
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,63}", name):
        raise _FaultError("invalid_rule_type", "`type` must be lower-case letters, digits and underscores")
    if name in RESERVED:
        raise _FaultError("reserved_rule_type", "a built-in type has this name")
    if name in taken:
        raise _FaultError("duplicate_rule_type", "an earlier rule has this type")
    kind = Kind(name, name, Category.CUSTOM, Severity(severity), f"Matches the custom rule {name}.", "命中自定义规则。")
    return kind, _pattern(fields["regex"])


def _pattern(source: str) -> regex.Pattern[str]:
    import regex

    if len(source) > MAX_PATTERN_CHARS:
        raise _FaultError("invalid_regex", f"`regex` is longer than {MAX_PATTERN_CHARS} characters")
    # Compiling unrolls counted repeats, so nested ones take memory by their product.
    counts = [(closer, int(count)) for closer, count in re.findall(r"(?<=(.))\{(\d+)", source, re.DOTALL)]
    nested = math.prod(count for closer, count in counts if closer in ")}" and count)
    if nested * max((count for closer, count in counts if closer not in ")}"), default=1) > _MAX_REPEATS:
        raise _FaultError("invalid_regex", "`regex` repeats too often")
    try:
        pattern = regex.compile(source)
        if pattern.search("", timeout=time_for("")):
            raise _FaultError("regex_matches_empty_text", "`regex` matches empty text")
    except (regex.error, RecursionError, OverflowError, ValueError, TimeoutError, MemoryError) as error:
        why = error if isinstance(error, regex.error) else "too complex"
        raise _FaultError("invalid_regex", f"`regex` is not a regular expression: {why}") from None
    return pattern
