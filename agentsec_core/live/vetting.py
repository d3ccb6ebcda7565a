"""Refuses what must not be kept: a rule that could not run or would stall, a secret, or too much."""

import dataclasses
import json
import re

import regex
from pydantic import TypeAdapter

from agentsec_core.errors import InputError
from agentsec_core.limits import MAX_DOCUMENT_BYTES, MAX_PATTERN_SECONDS
from agentsec_core.live.operations import MOST_VERSION, validated
from agentsec_core.rulepack import entries
from agentsec_core.scanner import Scanner
from agentsec_core.settings import Settings
from agentsec_core.settings.live import LEARNED, TRUSTS, Changes, Entry, is_from_variable
from agentsec_core.settings.policy import Policy

MOST_ENTRIES = 2000
MOST_PATTERNS = 400
"""Each is tried on every action."""
_PROBE_CHARS = 256
_DOCUMENT = TypeAdapter(Changes)


def vet(entry: Entry) -> None:
    """For an entry that is about to be added."""
    _check(entry)
    if entry.agent and entry.scenario:
        raise InputError("a rule is for an agent or for a scenario, not both")
    if entry.kind in TRUSTS and not (entry.agent or entry.scenario):
        raise InputError("trust is for one agent; name it")
    if entry.kind in ("command", "tool", *TRUSTS) and not entry.value.strip("*|. "):
        raise InputError("this would match everything; name a program or tool")
    if entry.kind != "exception" and (entry.rule or entry.project or entry.path):
        raise InputError("`rule`, `project` and `path` belong to an exception; other kinds take a `value`")
    if entry.kind == "pattern":
        _probe(entry)
    refuse_secrets(*dataclasses.astuple(entry))


def refuse_secrets(*texts: str) -> None:
    if (text := "\n".join(texts).strip()) and Scanner(Settings()).scan_pii(text, categories="credential").findings:
        raise InputError("this holds what looks like a credential, and policy is stored in the clear; match it by form")


def check_size(changes: Changes) -> None:
    patterns = sum(it.kind in ("pattern", "keyword") for it in changes.entries)
    if len(changes.entries) > MOST_ENTRIES or patterns > MOST_PATTERNS:
        raise InputError(
            f"live policy holds at most {MOST_ENTRIES} rules, {MOST_PATTERNS} of them patterns or keywords; use a pack"
        )
    try:
        size = len(json.dumps(changes.as_data(), ensure_ascii=False).encode())
    except UnicodeEncodeError:
        raise InputError("policy must be valid Unicode text") from None
    if size > MAX_DOCUMENT_BYTES:
        raise InputError(f"live policy holds at most {MAX_DOCUMENT_BYTES} bytes")


def document_of(data: object) -> Changes:
    """A whole document that came from elsewhere."""
    if isinstance(data, dict) and data.get("format") != 1:
        raise InputError("this policy's format is not 1; a later format needs a later agent-sec")
    changes = validated(_DOCUMENT, data, "policy")
    if not 0 <= changes.version <= MOST_VERSION or any(map(is_from_variable, changes.entries)):
        raise InputError("this is not a policy that `export` made")
    check_size(changes)
    changes.applied_to(Policy())
    for entry in changes.entries:
        if entry.origin in ("", LEARNED):  # Any other is checked whenever it is loaded.
            _check(entry)
    return changes


def _check(entry: Entry) -> None:
    try:
        entries.check(entry)
    except ValueError as error:
        raise InputError(str(error)) from None


def _probe(entry: Entry) -> None:
    """Backtracking explodes on runs of what a pattern nearly matches, so its own letters and words are tried."""
    pattern = regex.compile(entry.value, regex.IGNORECASE)
    words = re.findall(r"[^\W_]+", re.sub(r"\\[A-Za-z]", " ", entry.value))
    units = dict.fromkeys(["a", "1", " ", "a ", "a/", "a.", *words, "".join(words), " ".join(words), *entry.value])
    try:
        if pattern.search("", timeout=MAX_PATTERN_SECONDS):
            raise InputError("this pattern matches empty text, so it would stop every action")
        for unit in list(filter(None, units))[:100]:
            for start in dict.fromkeys(["", *words[:1], *(f"{it} " for it in words[:1])]):
                text = f"{start}{(unit * _PROBE_CHARS)[:_PROBE_CHARS]}\x01"
                pattern.search(text, timeout=MAX_PATTERN_SECONDS / 4)
    except (TimeoutError, MemoryError):
        raise InputError(
            "this pattern is too slow on text that nearly matches; avoid a repeat within a repeat"
        ) from None
