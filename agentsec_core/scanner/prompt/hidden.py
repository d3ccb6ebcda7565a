"""Characters that hide text from a person. Emoji, flags and the joiners of Persian and Indic scripts are none."""

import re
from collections.abc import Iterator

from agentsec_core.text.matcher import Matcher, encode

_ZERO_WIDTH = "[\u200b-\u200d\u2060-\u2064\ufeff\u180e]"
_TAG = "[\U000e0000-\U000e007f]"
_FLAG = "\U0001f3f4[\U000e0061-\U000e007a]{2}[\U000e0030-\U000e0039\U000e0061-\U000e007a]{1,3}\U000e007f"
_SELECTOR = "[\ufe00-\ufe0f\U000e0100-\U000e01ef]"
_LETTER = "[A-Za-z\u4e00-\u9fff]"
_PATTERNS = {
    "smuggled_text": re.compile(
        f"{_FLAG}|(?P<it>{_TAG}(?:{_ZERO_WIDTH}?{_TAG}){{2,}}+|(?=.?.?[\U000e0100-\U000e01ef]){_SELECTOR}{{4,}}+)"
    ),
    # Mailers pad previews with one joiner over and over, whereas a message needs two different characters.
    "invisible_characters": re.compile(
        f"(?P<it>{_LETTER}(?:{_ZERO_WIDTH}{{1,8}}+{_LETTER}{{1,3}}+ ?){{4,}}+"
        f"|({_ZERO_WIDTH})(?=\\2{{0,7}}+{_ZERO_WIDTH}){_ZERO_WIDTH}{{23,}}+"
        "|\u202e[ -~]{12,}+)"
    ),
}
_SIGNS = r"\xe2\x80[\x8b-\x8d\xae]|\xe2\x81[\xa0-\xa4]|\xef\xbb\xbf|\xe1\xa0\x8e|\xf3\xa0"


class Hidden:
    def __init__(self) -> None:
        self._signs = Matcher([_SIGNS])

    def find(self, text: str) -> Iterator[tuple[str, int, int]]:
        """The name of each check that fails, and where."""
        if self._signs.hits(encode(text)):
            for name, pattern in _PATTERNS.items():
                yield from ((name, *match.span()) for match in pattern.finditer(text) if match["it"])
