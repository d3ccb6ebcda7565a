"""Shows the rules what a stretch of text says once its disguise is off.

A disguise is base64, or a respelling of single characters: percent and backslash escapes, HTML entities, full-width
forms, other scripts' digits, odd spaces and dashes between digits, invisible characters and terminal colours.
"""

import binascii
import functools
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from agentsec_core._threads import cached_property
from agentsec_core.limits import MAX_SECRET_CHARS

# Four groups that each decode to printable ASCII. Hashes and random ids hardly ever start like that.
BASE64_TRIGGER = (
    r"(?:^|[^A-Za-z0-9]|\\[nrt])(?:[CDI-Za-f][AC-HQS-Xgi-nwyz0-3][ABEFIJMNQRUVYZcdghklopstwx014589][\w+/-]){4}"
)
RESPELLING_TRIGGER = (
    r"%(?:[2-7][0-9A-Fa-f]|0[9ADad])|\\u00[2-7][0-9A-Fa-f]|\\u[0-9A-Fa-f]{4}[ :=]{0,2}[\w@.+-]{4}|\\/\\/|&#[0-9x]"
    r"|\x1b\[[0-9;]{0,16}[mK]"
    r"|\\[nrt][0-9(]|\\[nrt][A-Z]{1,6}[0-9]"
    r"|\xd9[\xa0-\xa9]|\xdb[\xb0-\xb9]|\xe0[\xa5\xa7\xa9\xab\xad\xaf\xb1\xb3\xb5][\xa6-\xaf]|\xe0\xb9[\x90-\x99]"
    r"|[0-9](?:\xc2\xa0|\xe2\x80[\x87\x89\x90-\x93\xaf]|\xe2\x88\x92|\xe3\x80\x80|\xef\xbc\x8d)[0-9]"
    r"|\xef\xbc\x88[0-9]{2,4}\xef\xbc\x89[0-9]{3}"
    r"|[!-~](?:\xc2\xad|\xe2\x80[\x8b-\x8d]|\xe2\x81\xa0|\xef\xbb\xbf)|"
    # Full-width digits, letters and @, one by one: as a range they would stop the matcher at every Chinese comma.
) + "|".join(chr(0xFEE0 + code) for code in range(0x30, 0x7B) if chr(code).isalnum() or chr(code) == "@")

_REACH = 256
_BASE64_HEAD = 16
_ESCAPES = {"/": "/", "n": "\n", "r": "\r", "t": "\t"}
_GAPS = "\xa0\u2007\u2009\u202f\u3000"
_DASHES = "\u2010\u2011\u2012\u2013\u2212\uff0d"
_DIGITS = "".join(f"{chr(zero)}-{chr(zero + 9)}" for zero in (0x660, 0x6F0, *range(0x966, 0xD67, 0x80), 0xE50, 0xFF10))
_WIDE = "\uff20-\uff3a\uff41-\uff5a" + _DIGITS


@functools.cache
def _respelt() -> re.Pattern[str]:
    return re.compile(
        r"%(?:25)?(?:[2-7][0-9A-Fa-f]|0[9ADad])|\\u[0-9A-Fa-f]{4}|\\[/nrt]|&#(?:\d{2,3}|x[0-9A-Fa-f]{2});"
        r"|\x1b\[[0-9;]{0,16}[mK]|[\xad\u200b-\u200d\u2060\ufeff]"
        rf"|[{_WIDE}]{{1,256}}|[{_GAPS}{_DASHES}＋（）．＿／＝](?:(?=[0-9{_WIDE}])|(?<=[{_WIDE}].))"
    )


@functools.cache
def _base64_run() -> re.Pattern[str]:
    return re.compile(
        r"(?:[\w+/-]{60,76}(?:\r?\n[ \t]{0,16}|\\n)(?=[\w+/-]{4})){0,400}[\w+/-]{0,30000}={0,2}", re.ASCII
    )


@functools.lru_cache(maxsize=4096)
def _plain(spelling: str) -> str:
    match spelling[0]:
        case "%":
            return chr(int(spelling[-2:], 16))
        case "\\":
            return chr(int(spelling[2:], 16)) if spelling[1] == "u" else _ESCAPES[spelling[1]]
        case "&":
            return chr(int(spelling[3:-1], 16) if spelling[2] == "x" else int(spelling[2:-1]))
        case "\x1b" | "\xad" | "\u200b" | "\u200c" | "\u200d" | "\u2060" | "\ufeff":
            return ""
        case dash if dash in _DASHES:
            return "-"
    return "".join(str(int(char)) if char.isdigit() else unicodedata.normalize("NFKC", char) for char in spelling)


class Respelling:
    """A stretch of text in plain spelling, with the way back to the original."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self._start = start
        self._source = text[start:end]
        self.text = _respelt().sub(lambda match: _plain(match[0]), self._source)
        self._cut = start > 0, end < len(text)

    @cached_property
    def _changes(self) -> tuple[list[int], list[int]]:
        """Where each change ends in the plain text, and how far the original is ahead from there on."""
        ends, leads = [0], [0]
        for match in _respelt().finditer(self._source):
            if shrunk := len(match[0]) - len(_plain(match[0])):
                leads.append(leads[-1] + shrunk)
                ends.append(match.end() - leads[-1])
        return ends, leads

    def original(self, start: int, end: int) -> tuple[int, int] | None:
        """Where a span of the plain text came from, unless it touches an edge at which the text was cut."""
        if (self._cut[0] and start == 0) or (self._cut[1] and end == len(self.text)):
            return None
        ends, leads = self._changes
        first = start + leads[bisect_right(ends, start) - 1]
        last = end - 1 + leads[bisect_right(ends, end - 1) - 1]
        escape = _respelt().match(self._source, last)
        escaped = escape is not None and len(_plain(escape[0])) < len(escape[0])
        return self._start + first, self._start + (escape.end() if escape and escaped else last + 1)


def respellings(text: str, hits: Iterable[int]) -> Iterator[Respelling]:
    """The surroundings of the hits, in whole lines where they are short."""
    start = end = 0
    for hit in hits:
        if not end or hit - _REACH > end:
            if end:
                yield Respelling(text, start, end)
            start = _edge(text, hit - _REACH, -1)
        if hit + _REACH // 2 > end:
            end = _edge(text, hit + _REACH, 1)
    if end:
        yield Respelling(text, start, end)


def _edge(text: str, position: int, step: int) -> int:
    if not 0 < position < len(text):
        return max(0, min(position, len(text)))
    if step > 0:
        line = text.find("\n", position, position + _REACH)
        return line + 1 if line >= 0 else min(len(text), position + _REACH)
    line = text.rfind("\n", max(0, position - _REACH), position)
    return line if line >= 0 else max(0, position - _REACH)


def base64_runs(text: str, hits: Iterable[int]) -> Iterator[tuple[int, int, str]]:
    """Start, end and content of each run of base64 that starts like text."""
    end = 0
    for hit in hits:
        start = hit - _BASE64_HEAD
        if start >= end and (run := _base64_run().match(text, start, start + MAX_SECRET_CHARS)):
            end = run.end()
            yield start, end, decoded(run[0].replace("\\n", ""))


def is_login(code: str) -> bool:
    """Whether it is base64 of `user:password`."""
    content = decoded(code)
    return ":" in content[1:] and content.isprintable() and "\ufffd" not in content


def decoded(code: str) -> str:
    """What base64 in either alphabet says, with or without its padding."""
    digits = "".join(code.split()).rstrip("=").replace("-", "+").replace("_", "/")
    try:
        return binascii.a2b_base64(digits[: -1 if len(digits) % 4 == 1 else None] + "==").decode("utf-8", "replace")
    except ValueError:
        return ""
