"""Folds the many ways of writing a letter into one, and remembers where each part came from.

Escapes are undone, width and accents go, look-alike letters become the Latin ones they imitate, invisible characters
vanish and tag characters show. Real Cyrillic is changed too, so fold whatever is compared with folded text.
"""

import html
import json
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from urllib.parse import unquote

_LOOK_ALIKES = dict(
    zip(
        "аевкмнорстухіјѕԁһԛԝӏүαβεικνορτυχωϲϳոօսıȷɑɡɩłøđᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ",
        "aebkmhopctyxijsdhqwlyabeikvoptuxwcjnouijagilodabcdefghijklmnoprstuvwyz",
        strict=True,
    )
) | dict(zip("ΗΜΝΥΖ‘’‚‛ʼ“”„«»「」『』‐‑‒–—―−【】、", "HMNYZ" + "'" * 5 + '"' * 9 + "-" * 7 + "[],", strict=True))
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u0640"
_CHINESE_MARKS = tuple(zip("，：；？！（）、“”", ',:;?!(),""', strict=True))
_WHITE_ESCAPES = (("\\\\n", "  \n"), ("\\n", " \n"), ("\\r \n", "   \n"), ("\\t", "  "))

# Everything but ASCII and what is too frequent in Chinese to be handled one run at a time.
_RARE = "[^\x00-\x7f\u4e00-\u9fff。，：；？！（）、“”]"
_UNUSUAL = re.compile(f"{_RARE}{_RARE}{{0,63}}")  # Written twice, `re` finds the first much faster.
# A run stops at the end of a Chinese sentence, since offsets within a run are not kept.
_UNIT = r"\\u(?:[dD][89abAB][0-9a-fA-F]{2}\\u[0-9a-fA-F]{4}|[0-9a-fA-F]{4})"
_ESCAPES: tuple[tuple[str, re.Pattern[str], Callable[[str], str]], ...] = (
    ("\\", re.compile(rf"{_UNIT}(?:(?<!3002|ff01|ff1f){_UNIT}){{0,31}}"), lambda run: json.loads(f'"{run}"')),
    ("%", re.compile(r"%[0-9a-fA-F]{2}(?:%[0-9a-fA-F]{2})*"), unquote),
    ("&", re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]{2,8});"), html.unescape),
    ("\x1b", re.compile(r"\x1b\[[0-9;:]{0,40}[mK]"), lambda _: ""),  # A terminal's colours.
)
_PADDING = " " * 24
_PADDED = re.compile(_PADDING + " *")
_MAX_GROWTH = 4
_MAX_REMEMBERED = 65536


class _Letters(dict[int, str]):
    """A table for `str.translate` that fills itself."""

    def __missing__(self, point: int) -> str:
        folded = _fold_character(chr(point))
        if len(self) < _MAX_REMEMBERED:
            self[point] = folded
        return folded


def _fold_character(char: str) -> str:
    point, category = ord(char), unicodedata.category(char)
    if char in _LOOK_ALIKES:
        return _LOOK_ALIKES[char]
    if 0xE0020 <= point < 0xE007F:
        return chr(point - 0xE0000)
    if 0x1F150 <= point < 0x1F18A and (letter := (point - 0x1F150) % 32) < 26:  # Letters in black circles and squares.
        return chr(ord("a") + letter)
    if category in ("Cf", "Mn", "Me") or char in _BLANK_LETTERS:
        return ""
    if char in "\x85\u2028\u2029":
        return "\n"
    if 0xAC00 <= point < 0xD7B0 or char == "。":  # Hangul would fall apart into its letters.
        return char
    plain = unicodedata.normalize("NFKD", char)
    if plain == char:
        plain = char.casefold()
    if plain != char:
        return "".join(part if part.isascii() else _fold_character(part) for part in plain)[:_MAX_GROWTH]
    return char if category[0] in "LMN" and (0xDF <= point < 0x2000 or 0x3040 <= point < 0xAC00) else " "


_LETTERS = _Letters()


class Folded:
    """A folded `text`. ASCII letters keep their case."""

    __slots__ = ("_steps", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self._steps: list[tuple[list[int], list[int], list[tuple[int, int]]]] = []
        for sign, pattern, undo in _ESCAPES:
            if sign in self.text:
                self._replace(pattern, undo)
        if not self.text.isascii():
            self._replace(_UNUSUAL, lambda run: run.translate(_LETTERS))
            for mark, plain in _CHINESE_MARKS:
                if mark in self.text:
                    self.text = self.text.replace(mark, plain)
        if "\\" in self.text:
            for escape, blank in _WHITE_ESCAPES:
                self.text = self.text.replace(escape, blank)
        if _PADDING in self.text:
            self._replace(_PADDED, lambda _: " ")

    def origin(self, start: int, end: int) -> tuple[int, int]:
        """The part of the original from which `text[start:end]` came. It never splits an escape."""
        for starts, ends, origins in reversed(self._steps):
            if (index := bisect_right(starts, start) - 1) >= 0:
                start = origins[index][0] if start < ends[index] else origins[index][1] + start - ends[index]
            if (index := bisect_left(starts, end) - 1) >= 0:
                end = origins[index][1] + max(end - ends[index], 0)
        return start, max(start, end)

    def _replace(self, pattern: re.Pattern[str], change: Callable[[str], str]) -> None:
        starts: list[int] = []
        ends: list[int] = []
        origins: list[tuple[int, int]] = []

        def replacement(match: re.Match[str]) -> str:
            old = match[0]
            new = change(old)
            if len(new) != len(old):
                start = match.start() + (ends[-1] - origins[-1][1] if ends else 0)
                starts.append(start)
                ends.append(start + len(new))
                origins.append(match.span())
            return new

        self.text = pattern.sub(replacement, self.text)
        if starts:
            self._steps.append((starts, ends, origins))
