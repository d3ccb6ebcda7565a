"""Cuts folded text into sentences and words, and mends words that were disguised."""

import re
import string
from collections.abc import Iterable
from itertools import accumulate

from agentsec_core.text.matcher import encode

STOP = "."
"""The word that stands between sentences."""

_MARKS = ",:?!<>[]|#@/={}"
# Scripts that are written without spaces, or join their particles, count each character as a word.
_WORD = re.compile(rf"[a-z0-9\xdf-\u0dff\u0f00-\u1fff]+|[\u0e00-\u0eff\u3040-\ud7af\0{re.escape(_MARKS)}]")
_ENDINGS = ".?!。"
# It begins with one class of characters, which lets the search skip all others quickly, and then looks back at it.
_BREAK = re.compile(
    r"""([\n.?!。"'\[{<|-](?:
        (?<=[.?!])(?<!\b\w\.)["')]{0,2}\s+                                  # The end of a sentence,
      | (?<=。)\s* | (?<=[\u4e00-\u9fff][?!]) | (?<=[a-z]{2}[.?!])(?=[A-Z][a-z]{1,12}\s)
      | (?<=\n)(?![ \t]{0,24}(?![\w-]{1,40}:)[a-z])\s*                      # of a line that does not run on,
      | (?<=[^\\]["'])(?:[\]}][\]},\s{\[]*["']?|[:,]\s*[{\[]*["']|[:,]\s*(?=[\d\[{-]|true|false|null))  # of a string,
      | (?<=[\d\]}el],\s["']) | (?<=[\d\]}el],["']) | (?<=[{\[])[{\[]{0,7}\s{0,24}["']
      | (?<=<)(?:!--|/?(?:p|div|span|li|t[dhr]|br|h\d|title|body|section)\b[^<>]{0,300}>) | (?<=-)->  # or of markup.
      | (?<=\s\|)\s
    ))""",
    re.VERBOSE,
)
_MAX_SENTENCE = 400
_LAST_PAUSE = re.compile(r".*[,;]|.*\s|.*", re.DOTALL)

_LEET = "013457@$", "oieastas"
_FROM_LEET = str.maketrans(*_LEET)
_LEET_SIGN = re.compile(r"[013457@$](?:(?<=[a-z].)|[a-z])")
_LEET_WORD = re.compile(r"(?<![a-z0-9@$])[a-z]{0,15}+[013457@$][a-z013457@$]{0,15}+(?![a-z0-9@$])")
_RUN_TOGETHER = re.compile(r" (?:[a-z0-9](?: [a-z0-9](?= )){4,}+|[a-z]{21,}+)(?= )")
_MAX_WORD = 16

_SQUEEZE = bytes.maketrans(
    (string.ascii_uppercase + "l" + _LEET[0]).encode(),
    (string.ascii_lowercase.replace("l", "i") + "i" + _LEET[1]).encode(),
)
_SPACING = bytes(set(range(1, 128)) - set((string.ascii_letters + string.digits + _MARKS + "$").encode()))


def squeeze(text: str) -> bytes:
    """Folded text without spacing, case or leetspeak. Whatever `Words` can find in a text is in here too."""
    return encode(text).translate(_SQUEEZE, _SPACING)


def spell(phrases: Iterable[str]) -> list[str]:
    """Each folded phrase as `Words` would write it."""
    return [it.strip() for it in " ".join(_WORD.findall("\0".join(phrases).lower())).split("\0")]


class Vocabulary:
    """The words that are worth restoring."""

    def __init__(self, words: Iterable[str], stems: Iterable[str]) -> None:
        self._words = frozenset(words)
        self._stems: dict[str, tuple[str, ...]] = {}
        for stem in stems:
            self._stems[stem[:4]] = (*self._stems.get(stem[:4], ()), stem)

    def unleet(self, match: re.Match[str]) -> str:
        word = match[0]
        if not word.isdigit():
            for plain in word.translate(_FROM_LEET), word.replace("1", "l").translate(_FROM_LEET):
                if plain in self._words or plain.startswith(self._stems.get(plain[:4], ())):
                    return plain
        return word

    def separate(self, match: re.Match[str]) -> str:
        """Restores `i g n o r e a l l` and `ignoreall`: known words are split off, the longest first."""
        letters = match[0].replace(" ", "")
        if letters.isdigit():
            return match[0]
        letters = letters.translate(_FROM_LEET)
        parts, position, unknown = [" "], 0, 0
        while position < len(letters):
            sizes = range(min(_MAX_WORD, len(letters) - position), 1, -1)
            word = next((it for size in sizes if (it := letters[position : position + size]) in self._words), "")
            parts.append(f" {word} " if word else letters[position])
            position += len(word) or 1
            unknown += not word
            if unknown > 12 + position // 2:
                return match[0]
        return " " + " ".join("".join(parts).split())


class Words:
    """A folded text as lower-case words with one space around each, and `STOP` around each sentence."""

    __slots__ = ("ends", "line", "starts", "text")

    def __init__(self, text: str, vocabulary: Vocabulary, shorten: bool = True) -> None:
        """With `shorten`, a very long sentence counts as several."""
        self.text = text
        pieces = _BREAK.split(text.replace("\0", " "))
        for index in range(1, len(pieces), 2):
            if pieces[index][0] in _ENDINGS:
                pieces[index - 1] += pieces[index][0]
                pieces[index] = pieces[index][1:]
        if shorten and max(map(len, pieces)) > _MAX_SENTENCE:
            pieces = _shortened(pieces)
        edges = [0, *accumulate(map(len, pieces))]
        self.starts = edges[::2]
        self.ends = edges[1::2]
        """With `starts`, where each sentence lies in the text. A sentence may be empty."""
        joined = "\0".join(pieces[::2]).lower()
        if _LEET_SIGN.search(joined):
            parts = joined.split("\0")
            joined = "\0".join(_LEET_WORD.sub(vocabulary.unleet, it) if _LEET_SIGN.search(it) else it for it in parts)
        line = " ".join(["", STOP, *_WORD.findall(joined), STOP, ""]).replace("\0", STOP)
        self.line = encode(_RUN_TOGETHER.sub(vocabulary.separate, line))


def _shortened(pieces: list[str]) -> list[str]:
    """The same sentences and breaks, with an empty break wherever a sentence runs too long."""
    result = []
    for index, piece in enumerate(pieces):
        start = 0
        while index % 2 == 0 and len(piece) - start > _MAX_SENTENCE:
            pause = _LAST_PAUSE.match(piece, start + _MAX_SENTENCE // 2, start + _MAX_SENTENCE)
            assert pause
            result += [piece[start : pause.end()], ""]
            start = pause.end()
        result.append(piece[start:])
    return result
