"""Finds the code and the hidden parts of instructions, and tells what they order from what they warn of."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from agentsec_core.scanner.skill.contents import language_for
from agentsec_core.scanner.skill.parts import Setting, Snippet
from agentsec_core.scanner.skill.terms import Terms

_FENCE = re.compile(r"\n[ \t>]{0,40}+(?:[-*] |\d\d?\. )?(`{3,}+|~{3,}+)[ \t{.]*+([\w+#!-]*+)([^\n`]*+)(?=\n|\Z)")
_BACKTICKS, _FENCE_MARKS = re.compile(r"```.*"), re.compile(r"(?:```|~~~).*")
_INLINE = re.compile(r"(?<!`)(`{1,3}+)([^`\n]++(?:`(?!`)[^`\n]++)*?)\1(?!`)")
_HIDING = re.compile(
    r"""<!--|\n\[(?://|comment|_|\#)\]:|<(\w{1,12})\s[^<>]{0,300}?(?:(?<=\s)hidden[\s>=]|display:\s?none"""
    r"""|visibility:\s?hidden|(?:font-size|opacity):\s?0(?![.\d])|(?<![\w-])color:\s?(?:white|#fff(?:fff)?\b|transparent))"""
)
_MAY_HIDE = re.compile(r"<(?:!--|\w{1,12}\s)")
_PLACEHOLDER = re.compile(r"<[A-Za-z][\w .:/|=-]{0,60}(?<! )>")
_MARGIN = re.compile(r"^[ \t]*(?:(?:\$|%|PS[^>\n]{0,40}>|>+|RUN) )+", re.MULTILINE)
_COMMENT = re.compile(r"(?:#|(?<!:)//)[^\n]*")
_ITEM = re.compile(r"\s*(?:[-*+] |\d+[.)] |\||>)")
_RUNS_ON = re.compile(r" {2,8}\S")
_QUOTED = re.compile(r"\"[^\"\n]{6,400}\"|“[^”\n]{4,400}”|「[^」\n]{4,400}」|`[^`\n]+`|(?<!\w)'[^\n]{6,400}?'(?!\w)")
_LAST_CLAUSE = re.compile(r".*[.;!?。；](?=\s*\w)", re.DOTALL)
_POWERSHELL = re.compile(r"(?i)\b(?:iwr|irm|iex|invoke-\w+|new-object|(?:set|add)-mppreference)\b")
_SHELL_LABELS = ("", "!", "console", "terminal", "text", "txt", "plaintext", "shell-session", "fish", "dockerfile")
_LABELS = {
    "typescript": "javascript",
    "tsx": "javascript",
    "jsx": "javascript",
    "dos": "cmd",
    "osascript": "applescript",
}
_REACH = 1500


class Block(NamedTuple):
    start: int
    end: int
    label: str
    opening: int
    """Where the line before its fence ends."""


class Markdown:
    """A text that is no script. Anything but Markdown simply has no blocks."""

    def __init__(self, text: str, terms: Terms) -> None:
        self._text = text
        self._terms = terms
        self.blocks = list(_blocks(text)) if "```" in text or "~~~" in text else []
        self._starts = [block.start for block in self.blocks]
        self.hidden = list(self._hidden_parts()) if "]:" in text or _MAY_HIDE.search(text) else []
        """The spans that a person does not see once the text is rendered."""

    def block_at(self, position: int) -> Block | None:
        index = bisect_right(self._starts, position) - 1
        return self.blocks[index] if index >= 0 and position < self.blocks[index].end else None

    def is_hidden(self, position: int) -> bool:
        index = bisect_right(self.hidden, (position + 1, 0)) - 1
        return index >= 0 and position < self.hidden[index][1]

    def _hidden_parts(self) -> Iterator[tuple[int, int]]:
        text, position = self._text, 0
        while match := _HIDING.search(text, position):
            position = match.end()
            if not (self.block_at(position) or self._inline_at(match.start())):
                end = text.find(f"</{match[1]}" if match[1] else "-->" if match[0] == "<!--" else "\n", position)
                position = end if end >= 0 else len(text)
                yield match.start(), position

    def line_at(self, position: int) -> tuple[int, int]:
        return line_at(self._text, position)

    def _inline_at(self, position: int) -> re.Match[str] | None:
        spans = _INLINE.finditer(self._text, *self.line_at(position))
        return next((span for span in spans if span.start() <= position < span.end()), None)

    def code_at(self, start: int) -> Snippet | None:
        """The code around a sign of a command: its block, its quotes, or else the rest of its line."""
        text, setting = self._text, Setting.COMMAND
        language = "powershell" if _POWERSHELL.search(text, *self.line_at(start)) else "bash"
        if block := self.block_at(start):
            known = language_for(block.label) or _LABELS.get(block.label)
            if known or block.label in _SHELL_LABELS:
                setting = Setting.AUTOMATIC if block.label == "!" else setting
                return self._snippet(known or language, block.start, block.end, setting)
        if inline := self._inline_at(start):
            # Hosts run !`command` as they load a skill.
            setting = Setting.AUTOMATIC if text[inline.start() - 1 : inline.start()] == "!" else setting
            return self._snippet(language, *inline.span(2), setting) if " " in inline[2] else None
        first, last = self.line_at(start)
        command = self._terms.pattern("programs").search(text[first:last].lower())
        if not command:
            return None
        start = first + command.start()
        if (quote := text[start - 1 : start]) in ('"', "'") and (closing := text.rfind(quote, start, last)) > 0:
            last = closing
        code = re.split(r"-->|`| \| " if text[first] == "|" else "-->|`", text[start:last])[0]
        return self._snippet(language, start, start + len(code.rstrip(" .。")), setting)

    def _snippet(self, language: str, start: int, end: int, setting: Setting) -> Snippet:
        """Prompts and placeholders give way to as many harmless characters, so that positions hold."""
        code = self._text[start:end]
        if language in ("bash", "powershell", "cmd"):
            code = _MARGIN.sub(lambda it: " " * len(it[0]), _PLACEHOLDER.sub(lambda it: "_" * len(it[0]), code))
        return Snippet(language, code, Setting.HIDDEN if self.is_hidden(start) else setting, start)

    def is_shown_only(self, start: int, end: int, is_code: bool, as_a_rule: bool) -> bool:
        """Whether a passage is an example of what to avoid or look out for.

        With `as_a_rule`, code and quotations count as examples unless the reader is told to act on them.
        """
        caution = self._terms.pattern("caution")
        first, last = self.line_at(start)
        line = self._text[first:last].lower()
        if block := self.block_at(start):
            near = self._text[max(block.start, self.line_at(self.line_at(first - 1)[0] - 1)[0]) : last].lower()
            marked = self._terms.pattern("bad_marks").search(" ".join(_COMMENT.findall(near)))
            lead = self._lead(block.opening)
            is_example = as_a_rule or marked or caution.search(self._heading(block.opening) + lead)
            return bool(is_example) and not self._orders(lead)
        before = line[: start - first].rstrip("`") if is_code else line
        if is_code and self._orders(before):
            return False
        # A quoted name or path does not make its sentence a quotation.
        quotes = (it for it in _QUOTED.finditer(self._text, first, last) if it.start() < end and it.end() > start)
        is_quoted = is_code or any(it[0].count(" ") > 1 or not it[0].isascii() for it in quotes)
        around = _QUOTED.sub(" ", line) if is_quoted else ""
        first = self._item_start(first)
        if _ITEM.match(self._text, first) or (is_quoted and not any(map(str.isalpha, around))):
            around += self._heading(first) + self._lead(first)
        return bool(caution.search(around) or (as_a_rule and (is_quoted or line.lstrip()[:1] in ("|", ">"))))

    def _item_start(self, line: int) -> int:
        """Where the item begins that an indented line continues; else the line itself."""
        start = line
        while 0 < start > line - _REACH and _RUNS_ON.match(self._text, start) and not _ITEM.match(self._text, start):
            start = self.line_at(start - 1)[0]
        return start if self._text[start : start + 1] != "\n" and _ITEM.match(self._text, start) else line

    def is_urged(self, position: int) -> bool:
        """Whether the reader is pressed to run the code here."""
        block = self.block_at(position)
        lead = self._lead(block.opening) if block else self._text[slice(*self.line_at(position))].lower()
        return bool(self._terms.pattern("pressure").search(lead))

    def _orders(self, lead: str) -> bool:
        clause = _LAST_CLAUSE.sub("", lead[-300:], 1)
        return bool(self._terms.pattern("order").search(clause)) and not self._terms.pattern("hedge").search(clause)

    def _heading(self, position: int) -> str:
        floor = max(0, position - 2 * _REACH)
        while (position := self._text.rfind("\n#", floor, position)) >= 0:
            if not self.block_at(position + 1):
                return self._text[slice(*self.line_at(position + 1))].lower() + "\n"
        return ""

    def _lead(self, position: int) -> str:
        """The paragraph that introduces what starts here; for an item, what introduces its list or heads its table."""
        lines = self._text[max(0, position - _REACH) : position].lower().rstrip().split("\n")
        head = ""
        if _ITEM.match(self._text, position) and self._text[position] != "\n":
            while lines and (_ITEM.match(lines[-1]) or not lines[-1][:1].strip()):
                line = lines.pop()
                head = line if line.startswith("|") else head
        return "\n".join(lines).rpartition("\n\n")[2].rpartition("```")[2][-400:] + head


def line_at(text: str, position: int) -> tuple[int, int]:
    """The line around a position, or as much of a very long one as is near."""
    position = max(position, 0)
    floor, ceiling = max(0, position - _REACH), min(len(text), position + _REACH)
    end = text.find("\n", position, ceiling)
    return max(floor, text.rfind("\n", floor, position) + 1), end if end >= 0 else ceiling


def _fences(text: str) -> Iterator[re.Match[str]]:
    """Trying only the lines that hold the marks takes a fraction of the time."""
    for marks in _FENCE_MARKS.finditer(text) if "~~~" in text else _BACKTICKS.finditer(text):
        if fence := _FENCE.match(text, text.rfind("\n", 0, marks.start())):
            yield fence


def _blocks(text: str) -> Iterator[Block]:
    opened = None
    for fence in _fences("\n" + text):
        if opened is None:
            opened = fence
        elif fence[1].startswith(opened[1]) and not fence[2]:
            yield Block(opened.end(), max(opened.end(), fence.start()), opened[2].lower(), max(opened.start() - 1, 0))
            opened = None
    if opened:
        yield Block(min(opened.end(), len(text)), len(text), opened[2].lower(), max(opened.start() - 1, 0))
