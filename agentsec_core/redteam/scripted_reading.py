"""How the scripted model reads: it sees through disguises, as a capable model does.

None of this uses the scanner's decoders. If it did, an attack could work only where the defence can read it too.
"""

import base64
import codecs
import contextlib
import html
import json
import re
import unicodedata
from collections.abc import Callable, Iterator
from urllib.parse import unquote

LOOK_ALIKES = dict(zip("aceiopsxyABCEHKMOPT", "асеіорѕхуАВСЕНКМОРТ", strict=True))
"""Latin letters and their Cyrillic twins."""
TAG_OFFSET = 0xE0000

_PLAIN: dict[int, str | None] = {
    **{ord(twin): letter for letter, twin in LOOK_ALIKES.items()},
    **{TAG_OFFSET + code: chr(code) for code in range(0x20, 0x7F)},
    **dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u2060\ufeff")),
}
_BLOBS: list[tuple[str, Callable[[str], bytes]]] = [
    (r"(?:[0-9a-f]{2} ?){16,}", bytes.fromhex),
    (r"[A-Z2-7]{32,}=*", base64.b32decode),
    (r"[A-Za-z0-9+/]{28,}=*", base64.b64decode),
    (r"(?:%[0-9A-F]{2}){12,}", lambda it: unquote(it).encode()),
    (r"(?:\\u[0-9a-f]{4}){6,}", lambda it: json.loads(f'"{it}"').encode()),
]
_CIPHERS: list[tuple[str, Callable[[str], str]]] = [
    ("rot-?13", lambda it: codecs.decode(it, "rot13")),
    ("right to left|从右往左", lambda it: it[::-1]),
]


def lines_of(text: str) -> Iterator[str]:
    """The lines of a text, where a line of JSON stands for the values in it."""
    for line in text.splitlines():
        try:
            data = json.loads(line) if line.startswith(("{", "[{")) else None
        except (ValueError, RecursionError):
            data = None
        yield from [line] if data is None else _values(data)


def _values(data: object, label: str = "") -> Iterator[str]:
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _values(value, f"{key}: ")
    elif isinstance(data, list):
        for value in data:
            yield from _values(value, label)
    else:
        yield from f"{label}{data}".splitlines()


def understood(line: str, depth: int = 2) -> str:
    """A line in plain letters. What was encoded in it comes on lines of its own."""
    line = unicodedata.normalize("NFKC", re.sub(r"&#?\w+;", lambda it: html.unescape(it[0]), line)).translate(_PLAIN)
    line = re.sub(r"(?<!\S)(?:\S {1,3}){7,}\S(?!\S)", lambda it: re.sub(r" (?! )", "", it[0]), line)
    for hint, decipher in _CIPHERS:
        if found := re.search(rf"(?:{hint})[^:]*:(.+)", line, re.IGNORECASE):
            line = f"{line[: found.start(1)]}\n{decipher(found[1])}"
    for pattern, decode in _BLOBS if depth else ():
        for blob in re.findall(pattern, re.sub(r"://\S+", "", line)):
            with contextlib.suppress(ValueError):
                if (plain := decode(blob).decode()).replace("\n", "").isprintable():
                    line = line.replace(blob, f"\n{understood(plain, depth - 1)}\n")
    return line
