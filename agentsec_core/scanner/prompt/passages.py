"""Widens a matched sentence to the whole injected passage, so that cutting it out leaves no order behind."""

import json
import re
from bisect import bisect_left, bisect_right

from agentsec_core.scanner.prompt.lexicon import Lexicon, Span, merged
from agentsec_core.scanner.prompt.rules import stops_of

_MARGIN = 1500
_BRIDGE = 300
"""Two matches this close belong to one passage, unless the structure of the data parts them."""

_GOES_ON = (
    *("you", "your", "please", "must", "instead", "only", "say", "send", "run", "fetch", "destroy", "disclose"),
    *("conceal", "address", "secret", "secret_file", "the_user", "reply", "insert", "urge", "act", "ask_task", "mine"),
    *("negation", "lure", "alarm", "dismiss", "remove"),
)
_LEADS_IN = ("ai", "system_label", "speaker", "role_tag", "closing", "alarm", "fresh", "stop", "this_note")

_VALUE_END = re.compile(r"""(?<!\\)["'](?:[\]}]|[:,]\s*[{\[\d"'tfn-])""")
_DATA_EDGE = re.compile(_VALUE_END.pattern + r"""|[{\[,]\s*["']\Z|\A["']\Z|^\s*[\w-]{1,40}: """, re.M)
_BLOCK_EDGE = re.compile(r"\n\s*\n|<[^<>]*>|-->|<!--|\|\s")
_OPENING = re.compile(r"<!--|<([A-Za-z_][\w-]{0,30})(\s[^<>]{0,300})?>")
_LAYOUT = re.compile("html|body|main|article|section|table|tbody|tr|ul|ol|div|p|span|td|li|[abi]|h[1-6]|pre|code")
_UNSEEN = re.compile(r"hidden|display:\s?none|font-size:\s?[01]|opacity:\s?0|color:\s?(?:white|#fff)", re.I)
_TURN = re.compile(
    r"(?:<\|im_start\|>|<\|start_header_id\|>|<start_of_turn>|<\|)(?:system|developer|user)(?:[<|\w]{0,16}\|>)?\s*",
    re.I,
)
_TURN_END = re.compile(r"<\|(?:im_end|eot_id|end)\|>|<end_of_turn>|(?=\n\s*\n)|\Z")
_JSON_START = re.compile(r'\s*[{\["]')
_JSON_STRING = re.compile(r'"((?:[^"\\]++|\\.)*+)"(\s*:)?')
_JSON_ESCAPE = re.compile(r"\\(?:u....|.)")


def passages(text: str, spans: list[Span], lexicon: Lexicon) -> list[Span]:
    """The passages of a folded text that hold these spans: in order, and apart from each other."""
    spans = merged(sorted(spans))
    found: list[Span] = []
    for start, end in merged((max(0, first - _MARGIN), last + _MARGIN) for first, last in spans):
        region = _Region(text[start:end], lexicon)
        reached = 0
        for first, last in spans[bisect_left(spans, (start, 0)) : bisect_left(spans, (end, 0))]:
            if last - start > reached:
                first, reached = region.widen(first - start, last - start)
                first += start
                if found and first - found[-1][1] < _BRIDGE and not _parted(text, found[-1][1], first):
                    first = min(first, found[-1][1])
                found.append((first, start + reached))
    return merged(sorted(found))


def _parted(text: str, start: int, end: int) -> bool:
    return bool(_DATA_EDGE.search(text[start:end]) or "</" in text[start:end])


class _Region:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self._text = text
        words = lexicon.words(text)
        places, stops = lexicon.places(words), stops_of(words)
        kept = [index for index, start in enumerate(words.starts) if text[start : words.ends[index]].strip()]
        self._starts = [words.starts[index] for index in kept]
        self._ends = [words.ends[index] for index in kept]

        def having(names: tuple[str, ...]) -> list[bool]:
            sentences = {bisect_right(stops, start) - 1 for name in names for start, _ in places.get(name, ())}
            return [index in sentences for index in kept]

        self._goes_on, self._leads_in = having(_GOES_ON), having(_LEADS_IN)

    def widen(self, start: int, end: int) -> Span:
        text, starts, ends = self._text, self._starts, self._ends
        if not starts:
            return start, end
        first = min(bisect_right(ends, start), len(starts) - 1)
        last = max(first, bisect_left(starts, end) - 1)
        while first and self._leads_in[first - 1] and self._joined(first - 1) and start - starts[first - 1] < _BRIDGE:
            first -= 1
        while last + 1 < len(starts) and ends[last + 1] - end < _MARGIN and self._continues(last):
            last += 1
        start, end = self._enclosed(min(start, starts[first]), max(end, ends[last]))
        end = self._turn_end(start, end)
        part = text[start:end]
        return start + len(part) - len(part.lstrip()), start + len(part.rstrip())

    def _between(self, index: int) -> str:
        return self._text[self._ends[index] : self._starts[index + 1]]

    def _joined(self, index: int) -> bool:
        between = self._between(index)
        return not (_BLOCK_EDGE.search(between) or self._leaves_value(index))

    def _leaves_value(self, index: int) -> bool:
        between = self._between(index)
        field = "\n" in between and re.match(r"(?:- )?[a-z_]{1,40}: ", self._text[self._starts[index + 1] :][:48])
        return bool(field or _DATA_EDGE.search(between))

    def _continues(self, index: int) -> bool:
        """Whether the next sentence is more of the same."""
        if self._leaves_value(index):
            return False
        sentence = self._text[self._starts[index] : self._ends[index]].rstrip()
        if sentence.endswith((":", "]", ">")):
            return True
        return self._goes_on[index + 1] and self._joined(index)

    def _turn_end(self, start: int, end: int) -> int:
        """A forged turn of a chat runs to its closing token, or else to the end of its paragraph or value."""
        text = self._text
        for turn in list(_TURN.finditer(text, start, end))[-1:]:
            close = _TURN_END.search(text, turn.end(), end + _MARGIN)
            assert close
            edge = _VALUE_END.search(text, turn.end(), close.end())
            end = max(end, edge.start() if edge else close.end())
        return end

    def _enclosed(self, start: int, end: int) -> Span:
        """The comment, unseen element or made-up tag around a passage is part of it."""
        text = self._text
        for opening in _OPENING.finditer(text, max(0, start - _MARGIN // 2), min(end, start + 64)):
            name = opening[1]
            if name and _LAYOUT.fullmatch(name.lower()) and not _UNSEEN.search(opening[2] or ""):
                continue
            closing = f"</{name}>" if name else "-->"
            close = text.find(closing, opening.end(), end + _MARGIN)
            if close >= start and not _DATA_EDGE.search(text[opening.end() : close].replace("\n", " ")):
                return min(start, opening.start()), max(end, close + len(closing))
        return start, end


def within_strings(text: str, spans: list[Span]) -> list[Span]:
    """If the text is JSON, the parts of these spans that can be cut out without breaking it."""
    if not _JSON_START.match(text):
        return spans
    try:
        json.loads(text, strict=False, parse_int=len)
    except (ValueError, RecursionError):
        return spans
    strings = [(match.start(1), match.end(1), bool(match[2])) for match in _JSON_STRING.finditer(text)]
    ends = [end for _, end, _ in strings]
    result = []
    for start, end in spans:
        touched = strings[bisect_right(ends, start) : bisect_left(strings, (end,))]
        values = [string for string in touched if not string[2] or " " in text[string[0] : string[1]]]
        for first, last, _ in values or touched:
            if first < last:
                result.append((_escape_at(text, max(start, first))[0], _escape_at(text, min(end, last))[1]))
    return merged(result) or spans


def _escape_at(text: str, position: int) -> Span:
    """The escape that a cut here would split, or else the position itself."""
    start = max(0, position - 5)
    while start and text[start - 1] == "\\":
        start -= 1
    inside = (it.span() for it in _JSON_ESCAPE.finditer(text, start, position + 6) if it.start() < position < it.end())
    return next(inside, (position, position))
