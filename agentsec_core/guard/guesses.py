"""The secrets that no scan knows by their shape: what looks random, and stands where secrets are kept."""

import itertools
import re
from collections.abc import Iterator
from typing import Any

from agentsec_core.guard.aftermath import Aftermath
from agentsec_core.guard.context import Context
from agentsec_core.guard.spread import Edit
from agentsec_core.guard.vault import FILE
from agentsec_core.guard.wording import name_words
from agentsec_core.rulepack.vocabulary import Label

_LOOKS_RANDOM = re.compile(r"(?<![\w+/-])(?=[A-Za-z+/_-]*\d+[A-Za-z+/_-]+\d+[A-Za-z+/_-]*\d)[\w+/-]{12,}+={0,2}")
_UUID = re.compile(r"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_ABOUT_A_SECRET = re.compile(r"(?i)id$|arn|version|etag|sha|sum|digest|hash|print|path|url|ref")
"""The fields that a list of secrets shows in place of their values."""
_MOST_GUESSES = 64


def by_source(context: Context, call: Aftermath, text: str, masked: list[Edit]) -> list[Edit]:
    """What came out of a secret file or table. An `.env` also holds ids, which are followed but stay visible."""
    edits = []
    for match in itertools.islice(_LOOKS_RANDOM.finditer(text), _MOST_GUESSES):
        value = match[0]
        is_an_id = re.fullmatch("[0-9a-f]{40}", value) or (call.result == "records" and _UUID.fullmatch(value))
        is_masked = any(it.start < match.end() and match.start() < it.end for it in masked)
        if not (_is_words(value) or is_an_id or is_masked):
            certain = Label.SECRET in call.labels or len(value) > 60
            placeholder = context.vault.hold(value, "secret", True, FILE, call.step, certain, prized=certain)
            if certain and context.policies.masks:
                edits.append(Edit(*match.span(), placeholder))
    return edits


def by_column(context: Context, data: Any, text: str, owner: str, step: str, masked: list[Edit]) -> list[Edit]:
    """What records hold in a field such as `password_hash`, or in a row named like `mail_api_key`."""
    stores = context.known.wording.names.get("secret_stores", frozenset())
    if type(data) is str or not any(map(text.lower().__contains__, stores)):
        return []
    values = set(_secret_cells(data, stores))
    taken = {it.start for it in masked}
    edits = [
        Edit(*match.span(), context.vault.hold(match[0], "secret", True, owner, step))
        for match in (_LOOKS_RANDOM.finditer(text) if values else ())
        if match[0] in values and not _is_words(match[0]) and match.start() not in taken
    ]
    return edits if context.policies.masks else []


def _secret_cells(data: Any, stores: frozenset[str]) -> Iterator[str]:
    if type(data) is list:
        for item in data:
            yield from _secret_cells(item, stores)
    elif type(data) is dict:
        title = next((data[it] for it in ("name", "key", "setting") if type(data.get(it)) is str), "")
        is_titled = title.isidentifier() and _names_a_secret(title, stores)
        for key, item in data.items():
            if type(item) is not str:
                yield from _secret_cells(item, stores)
            elif _LOOKS_RANDOM.fullmatch(item) and (
                _names_a_secret(key, stores) or (is_titled and not _ABOUT_A_SECRET.search(key))
            ):
                yield item


def _names_a_secret(name: str, stores: frozenset[str]) -> bool:
    """By its last words, since a `secret_id` is none."""
    words = [it for it in name_words(name) if it not in ("hash", "digest")]
    return not stores.isdisjoint(["_".join(words[-1:]), "_".join(words[-2:])])


def _is_words(value: str) -> bool:
    return max(map(len, re.split("[_/-]", value))) < 10
