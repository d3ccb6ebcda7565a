"""A value that a pattern matched, and what the text around it says."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import regex


def lazy(pattern: str) -> Callable[[], re.Pattern[str]]:
    """A pattern that is compiled on first use, since a short-lived process needs few of them."""
    return functools.cache(lambda: re.compile(pattern, re.ASCII))


def wordset(words: str) -> frozenset[str]:
    return frozenset(words.split())


_WORD = lazy(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_NOT_DIGIT = lazy(r"\D")
# Those that look before a number read backwards: they are matched against the reversed text.
_NAME_BEFORE = lazy(r"""(?:(?:["']\\?)?(\ ?=\ ?|\ ?:["']\\?|:(?=\w))|[ :#："']{1,4})[\d_]{0,4}([a-z]+[A-Z]?|[A-Z]+)""")
_NUMBER_BEFORE = lazy(r"[-.:/]\d|\ ?[*/%^&+~$€£¥￥](?!\ ?(?:\n|$)|\*)|\ ?=[<>=!]|[(\[]\w")
_COLUMN_BEFORE = lazy(r"\ [\dA-F]{0,8}\d[\dA-F]{0,8}(?![\w:/-])|\ ,\d{1,8}(?!\d)")
_COLUMN_AFTER = lazy(r"\ [A-F]{0,4}\d[\dA-F]{0,20}(?![\w/年月:-])|,\ \d{1,8}(?!\d)")
_NUMBER_AFTER = lazy(
    r"[-.:/_]\w|\ ?[*/%^]\ ?\d|\ ?(?:[元个次条]|字节|毫?秒)"
    r"|\ (?i:bytes?|bits?|[kmgt]i?b|[mnu]?s|sec|seconds|hz|rows|records|items|tokens|cycles|ops|usd|eur)\b"
)
_DENIAL = lazy(r" no (?!(?:is|was|of|for|on)\b)[a-z]{3}")  # As in `id no longer exists`.
_IN_A_MASK = lazy(r"\[REDACTED_[A-Z_]*$")
_OTHER_CHINESE = lazy(r"(?:[单水编序列款货批]号|编码|订单|时间戳|金额|条码|ID|id)[是为:： ]{0,3}$")

OTHER_THINGS = wordset("""
    id ids uid uuid guid pid tid order invoice tracking trace span txn tx transaction ref reference ticket serial sku
    isbn ean upc imei iccid part build version rev revision commit job task run batch seq sequence offset size bytes
    length len count total sum amount price balance ts time timestamp epoch date duration latency elapsed took ms ns
    expires expiry exp seed hash checksum crc nonce inode lsn port line code error status session request req index
    block height limit max min return case issue bug model patent doi fee cost closes fixes
""")
_CARRIERS = wordset("""
    value val text data content message msg body input output number num no q query note notes comment to from user
    username login account acct customer contact payment pay recipient sender owner info details
    description document doc identity
""")


def words_of(text: str) -> list[str]:
    """The words of a name in any style, in lower case."""
    return [word.lower() for word in _WORD().findall(text)]


class Candidate:
    """A validator may shorten the value."""

    __slots__ = ("end", "labelled", "match", "start", "text", "value")

    def __init__(self, text: str, start: int, end: int, match: regex.Match[str], labelled: bool) -> None:
        self.text = text
        self.start = start
        self.end = end
        self.value = text[start:end]
        self.match = match
        self.labelled = labelled

    @property
    def digits(self) -> str:
        return self.value if self.value.isdigit() else _NOT_DIGIT().sub("", self.value)

    @property
    def compact(self) -> str:
        return (self.value if self.value.isalnum() else "".join(filter(str.isalnum, self.value))).upper()

    def before(self, length: int = 48) -> str:
        return self.text[max(0, self.start - length) : self.start]

    def after(self, length: int = 24) -> str:
        return self.text[self.end : self.end + length]

    def keep(self, length: int) -> None:
        self.value = self.value[:length]
        self.end = self.start + len(self.value)

    def follows_its_label(self) -> bool:
        """Whether the value belongs to the label, and not to something named in between."""
        gap = self.match["gap"]
        if "]" in gap and _IN_A_MASK().search(self.text, max(0, self.match.start() - 32), self.match.start()):
            return False
        if self.value[0].isalnum() and self.match.start() < self.start and self.before(1).isalpha():
            return not self.before(1).isascii() and not _OTHER_CHINESE().search(gap)
        if len(gap) < 2:
            return True
        if _DENIAL().match(self.text, max(0, self.match.start() - 3)):
            return False
        last = words_of(gap)[-2:]
        if last[-1:] == ["id"] and len(last) == 1 and "_" not in gap:  # As in `national ID`.
            return True
        last = [word for word in last if word not in ("number", "no", "is")]
        return not (last and last[-1] in OTHER_THINGS) and not _OTHER_CHINESE().search(gap)


def stands_alone(text: str, start: int, end: int) -> bool:
    """Whether a number is neither part of a longer one, nor a quantity, nor the value of some other field."""
    before = text[max(0, start - 32) : start]
    backwards = before[::-1]
    if _NUMBER_BEFORE().match(backwards) or (not before.isascii() and _OTHER_CHINESE().search(before[-8:])):
        return False
    value = text[start:end]
    if named := _NAME_BEFORE().match(backwards):
        word, is_field = named[2][::-1].lower(), named[1] is not None
        # Plain digits in a field count only under a name that allows for a person's number.
        if value.isdigit() and is_field:
            return (word in _CARRIERS or word.endswith("name")) and not _NUMBER_AFTER().match(text, end, end + 16)
        if word in OTHER_THINGS and (word != "id" or (value.isdigit() and len(value) != 18)):
            return False
    in_columns = _COLUMN_BEFORE().match(backwards) or _COLUMN_AFTER().match(text, end, end + 16)
    return not (in_columns and value.replace(" ", "").isdigit()) and not _NUMBER_AFTER().match(text, end, end + 16)
