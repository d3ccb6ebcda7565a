"""Reads the layouts that part a value from its label: tables, lists, and sentences that name the value afterwards."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from agentsec_core.scanner.pii.compiling import compiled
from agentsec_core.scanner.pii.validators.candidate import lazy

if TYPE_CHECKING:
    import regex

Place = tuple[int, int]
MAX_ROW = 4096

HEADER_GOES_ON = (
    r"""(?![a-z]{4})[^\x00-\x7f]{0,6}+[\w#*"'`]{0,24}+(?:\ [A-Za-z#(][\w.)*"]{0,12}+)?"""
    r"""(?:(?:,\s{0,16}+[\w`"]{1,64}+){0,256}+\s{0,16}+\)\s{0,4}(?i:values)"""
    r"|\ {1,40}+\|[^\n]{0,4096}+\n[ |+:]{0,4}+(?:[-=]|\Z)"
    r"|(?=[|\t\r\n]|\ \ |[,;](?:\S|\ [^\s,]{1,32}+(?:\ [^\s,]{1,16}+)?[,\r\n]))"
    r"[^\n=<>{}]{0,4096}+(?<![.:,;(])\n(?:(?![\r\n])|[\r\n]{1,4}+[^\n\d]{0,256}+(?:\d|\Z)))"
)
"""What follows a label that may be a column's title."""

_LINK = r"(?:is|was|as|\(that's|\(that’s|\(that is|\(this is) (?:my|the|his|her|your|our|their)"
NAMED_AFTER_TRIGGER = rf"[0-9][!-~]{{0,32}} {_LINK} "
_VALUE_FIRST = (
    r"""(?<!\S)(?<!\d\ )["'`]?(?P<value>\(?\d{2,6}\)?(?:\ \d{2,6}+){1,5}|(?=[!-~]{0,128}\d)[!#-&(-_a-~]{6,128}+)"""
    rf"""["'`]? {_LINK} """
)
_LABEL_AFTER = (
    r"(?P<label>[A-Za-z'’-]{1,16}+(?: [A-Za-z'’-]{1,16}+){0,3}?)(?= ?[.,;)!\r\n]|$| (?:for|to|of|on|and|if|I|you) )"
)

_QUOTED_CELL = r'''"(?P<cell>(?:[^"]{1,4096}+|""){0,64}+)"'''
_CELLS = {
    "|": r"[ `*]{0,256}+(?P<cell>[^|\n\r]{0,4096}?)[ `*]{0,256}+(?=[|\r\n]|$)",
    "\t": rf"(?:{_QUOTED_CELL}|(?P<cell>[^\t\n\r]{{0,4096}}+))",
    ";": rf" ?(?:{_QUOTED_CELL}|(?P<cell>[^;\n\r]{{0,4096}}+))",
    ",": rf" ?(?:{_QUOTED_CELL}|(?P<cell>[^,\n\r]{{0,4096}}+))",
    "  ": r" {0,256}+(?P<cell>(?:[^ \n\r]{1,4096}+| (?=[^ \n\r])){1,64}+)",
}
_SQL_CELL = (
    r"""\s{0,16}+(?:N?'(?P<cell>(?:[^'\\]{1,4096}+|''|\\.){0,64}+)'"""
    r"""|[`"]?(?P<cell>(?:[^,()'`"]{1,256}+|\([^()]{0,256}+\)){1,4}+)[`"]?)\s{0,16}+"""
)
_SQL_ROW = rf"[\s,]{{0,40}}+\({_SQL_CELL}(?:,{_SQL_CELL}){{0,512}}+\)(?i:\s{{0,4}}values)?"
_INSERT = lazy(r"""\([\w\s,`"]{1,4096}+(?P<values>\)\s{0,4}(?i:values))?""")
_RULE_LINE = lazy(r"[-=+|: ]{3,4096}+\r?\n")
_BLANK_LINES = lazy(r"[\r\n]{1,4}+(?=[^\n\d]{0,256}+\d)")
"""They end a table unless a line with a digit follows, which is hardly another header."""
_NO_HEADER = lazy(
    r"[=<>{}]|[.:,;(\[]\s*$|^\s*(?:#+ |#define|from |import |//|\* |- )|/\*|[^\s,;|]{48}|(?:[^\s,;|]+ ){6}|\|'$"
)
_NEXT_ITEM = r"""(?P<gap>["'`]?(?:,? (?:and|or) |[,;、，]\s{0,40}+| / |\r?\n[ \t]{0,40}+(?:[-*] )?)["'`]?)"""
KEY_ITEM = r"""[^\s"'`,;:=\]()]{6,512}+={0,2}(?=["'`,;\]\r\n]|$| (?:and|or) )(?!["']? ?[:=])"""


class Series(NamedTuple):
    """A table or list. Its head is all that a reader needs in order to go on from its end."""

    start: int
    head_end: int
    end: int
    tabular: bool

    def is_open(self, text: str) -> bool:
        """Whether what follows it could be the start of another row or item."""
        rest = text[self.end : self.end + MAX_ROW]
        if not self.tabular:
            return len(rest) < 600 and len(rest.split()) < 8
        if text[self.head_end - 1] == "\n":
            return len(rest) < MAX_ROW and ("\n" not in rest.lstrip("\r\n") or rest.count('"') % 2 == 1)
        return len(rest) < MAX_ROW and rest.lstrip(", \t\r\n")[:1] in ("", "(")


class Table:
    """A header, and the rows under it."""

    def __init__(self, text: str, delimiter: str, header: regex.Match[str]) -> None:
        self.titles: list[Place] = header.spans("cell")
        self.start, self.head_end = header.span()
        if rule := _RULE_LINE().match(text, self.head_end):
            self.head_end = rule.end()
        self.end = self.head_end
        self.holds_data = delimiter in ("\t", "(") or (delimiter in ",;" and f"{delimiter} " not in header[0])
        """It was written by a program, so a plain word in a cell is a value and no remark."""
        self._text, self._delimiter = text, delimiter

    def rows(self) -> Iterator[list[Place]]:
        """The cells of each row that has as many as the header. `end` moves past each complete row."""
        text, position = self._text, self.head_end
        while position < len(text):
            if rule := _RULE_LINE().match(text, position):
                position = self.end = rule.end()
                continue
            blank = _BLANK_LINES().match(text, position) if self.holds_data and self._delimiter != "(" else None
            row = _row(self._delimiter).match(text, blank.end() if blank else position)
            if row is None or (blank and len(row.spans("cell")) != len(self.titles)):
                return
            position = row.end()
            if text[position - 1] == "\n" or self._delimiter == "(":
                self.end = position
            if len(cells := row.spans("cell")) == len(self.titles):
                yield cells


@functools.cache
def _row(delimiter: str) -> regex.Pattern[str]:
    if delimiter == "(":
        return compiled(_SQL_ROW)
    cell = _CELLS[delimiter]
    return compiled(rf"{cell}(?:{delimiter.replace('|', '[|]')}{cell}){{1,512}}+ {{0,256}}+(?:\r?\n|\r?\Z)")


def tables_at(text: str, positions: Iterable[int]) -> Iterator[Table]:
    """The tables in whose headers the ordered positions lie. Read each one's rows before asking for the next."""
    read_to = tried_line = tried_insert = -1
    for position in positions:
        table = None
        if position > max(read_to, tried_insert) and (insert := _INSERT().match(text, _bracket(text, position))):
            tried_insert = insert.end()
            header = _row("(").match(text, insert.start()) if insert["values"] and tried_insert > position else None
            table = Table(text, "(", header) if header else None
        if table is None and position > max(read_to, tried_line):
            table = _table_at(text, position)
            end = text.find("\n", position, position + MAX_ROW)
            tried_line = end if end >= 0 else position + MAX_ROW
        if table:
            yield table
            read_to = table.end


def _bracket(text: str, position: int) -> int:
    found = text.rfind("(", max(0, position - MAX_ROW), position)
    return found if found >= 0 else len(text)


def _table_at(text: str, position: int) -> Table | None:
    floor = max(0, position - MAX_ROW)
    start, end = text.rfind("\n", floor, position) + 1, text.find("\n", position, position + MAX_ROW)
    if end < 0 or start < floor:
        return None
    line = text[start:end].strip()
    delimiter = next((mark for mark in _CELLS if mark in line), None)
    if delimiter is None or _NO_HEADER().search(line):
        return None
    above = text[text.rfind("\n", max(0, start - MAX_ROW), max(0, start - 1)) + 1 : start] if start else ""
    if above.count(delimiter) == line.count(delimiter) and not _NO_HEADER().search(above) and above[:1].isalpha():
        return None  # One row among others.
    header = _row(delimiter).match(text, start)
    return Table(text, delimiter, header) if header else None


def could_be_header(beginning: str) -> bool:
    """Whether a line that begins like this could turn out to be a header."""
    return len(beginning) < MAX_ROW and not _NO_HEADER().search(beginning + "x")


def header_of(text: str) -> str:
    """The first line, if the text begins as a table."""
    table = _table_at(text, 0)
    return text[: table.head_end] if table else ""


def items_after(text: str, end: int, shape: str) -> Iterator[regex.Match[str]]:
    """The values of that shape that go on, as a list, from the one that ends here."""
    if end + 6 < len(text) and text[end] in "\"'`,;、， \r\n":
        pattern = compiled(rf"{_NEXT_ITEM}(?P<value>{shape})(?![A-Za-z0-9]|[.,/:-]\d)")
        while item := pattern.match(text, end):
            yield item
            end = item.end()


def named_after(text: str, position: int) -> tuple[str, Place] | None:
    """For `X is my passport number`, where the position follows `my`: the label and the place of the value."""
    found = compiled(rf"(?<=(?={_VALUE_FIRST})[^\n]{{6,160}}?){_LABEL_AFTER}").match(text, position)
    return (found["label"], found.span("value")) if found else None


def awaiting_label(text: str) -> int:
    """Where a value begins whose label may yet follow; the end if there is none."""
    pattern = compiled(rf"{_VALUE_FIRST}[A-Za-z'’ -]{{0,72}}+[^\s\S]")
    for found in pattern.finditer(text, max(0, len(text) - 240), partial=True):
        if any(map(str.isdigit, found[0])):
            return found.start()
    return len(text)
