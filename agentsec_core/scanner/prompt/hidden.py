"""Characters that hide text from a person. Emoji, flags and the joiners of Persian and Indic scripts are none."""

import re
from collections.abc import Iterator

from agentsec_core.text.matcher import Matcher, encode

_ZERO_WIDTH = "[\u200b-\u200d\u2060-\u2064\ufeff\u180e]"
_TAG = "[\U000e0000-\U000e007f]"
_FLAG = "[\U000e0061-\U000e007a]{2}[\U000e0030-\U000e0039\U000e0061-\U000e007a]{1,3}\U000e007f"
_SELECTOR = "[\ufe00-\ufe0f\U000e0100-\U000e01ef]"
_LETTER = "[A-Za-z\u4e00-\u9fff]"
_WORD_PART = f"{_LETTER}{{1,3}}+[ .,]?"
# Each begins with one class of characters, which lets the search skip all others quickly.
_PATTERNS = {
    "smuggled_text": re.compile(
        f"[\U0001f3f4\U000e0000-\U000e01ef](?:(?<=\U0001f3f4){_FLAG}"
        f"|(?P<it>(?<={_TAG})(?:{_ZERO_WIDTH}?{_TAG}){{2,}}+|(?<={_SELECTOR}){_SELECTOR}{{3,}}+))"
    ),
    # Mailers pad previews with one joiner over and over, whereas a message needs two different characters.
    "invisible_characters": re.compile(
        f"([\u202e{_ZERO_WIDTH[1:]})(?P<it>(?<=\u202e)[ -~]{{12,}}+"
        f"|(?<={_LETTER}.){_ZERO_WIDTH}{{0,7}}+{_WORD_PART}(?:{_ZERO_WIDTH}{{1,8}}+{_WORD_PART}){{3,}}+"
        f"|(?=\\1{{0,7}}+{_ZERO_WIDTH}){_ZERO_WIDTH}{{23,}}+)"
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
                for match in pattern.finditer(text):
                    if match["it"]:
                        start = match.start()
                        yield (
                            name,
                            start - (name == "invisible_characters" and text[start - 1 : start].isalpha()),
                            match.end(),
                        )
