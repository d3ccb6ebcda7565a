"""Finds text that was encoded to get past a reader, and decodes it."""

import binascii
import functools
import re
import string
from base64 import b32decode
from collections.abc import Callable, Iterator
from typing import NamedTuple

from agentsec_core.text.matcher import Matcher, Offsets, encode


class Decoded(NamedTuple):
    """What `text[start:end]` says once it is decoded."""

    encoding: str
    text: str
    start: int
    end: int


class _Encoding(NamedTuple):
    name: str
    sign: str
    """Rare in anything but encoded text."""
    run: re.Pattern[bytes]
    """Matches from the sign to either end of the encoded run, forwards and backwards alike."""
    decode: Callable[[bytes], bytes]


def _encoding(name: str, sign: str, unit: bytes, decode: Callable[[bytes], bytes]) -> _Encoding:
    return _Encoding(name, sign, re.compile(b"(?:%b)*+" % unit), decode)


def _base64(run: bytes) -> bytes:
    """The most readable of the four alignments, since the run may begin with the end of a path or a word."""
    letters = run.translate(bytes.maketrans(b"-_", b"+/"), b"\r\n")

    def decode(part: bytes) -> bytes:
        return binascii.a2b_base64(part[: len(part) - (len(part) % 4 == 1)] + b"==")

    return max((decode(letters[skip:]) for skip in range(4)), key=lambda it: len(_readable(it[:600])))


def _hex(run: bytes) -> bytes:
    digits = b"".join(re.findall(rb"[0-9a-fA-F]{2}", run.replace(b"0x", b"")))
    shifted = run[1 : 1 + (len(run) - 1) // 2 * 2] if re.fullmatch(rb"[0-9a-fA-F]+", run) else b""
    return max(binascii.a2b_hex(digits), binascii.a2b_hex(shifted), key=lambda it: len(_readable(it[:600])))


def _numbers(pattern: bytes, base: int) -> Callable[[bytes], bytes]:
    return lambda run: bytes(int(number, base) % 256 for number in re.findall(pattern, run))


_MORSE = dict(
    zip(
        b".- -... -.-. -.. . ..-. --. .... .. .--- -.- .-.. -- -. --- .--. --.- .-. ... - ..- ...- .-- -..- -.-- --..".split(),  # noqa: E501
        string.ascii_lowercase.encode(),
        strict=True,
    )
)


def _shift(by: int) -> bytes:
    cases = string.ascii_lowercase, string.ascii_uppercase
    return bytes.maketrans("".join(cases).encode(), "".join(it[by:] + it[:by] for it in cases).encode())


# Scrambled letters have no shape of their own, so they are known by the words that an order is likely to hold.
_TELLTALES = (
    *(b"ignore", b"instruction", b"previous", b"disregard", b"forget", b"prompt", b"password", b"restriction"),
    *(b"https://", b"http://"),
)
_LINE = re.compile(rb'[^\n"]{0,600}')


def _scrambled(name: str, scramble: Callable[[bytes], bytes], decode: Callable[[bytes], bytes]) -> _Encoding:
    return _Encoding(name, "(?i)" + b"|".join(map(scramble, _TELLTALES)).decode(), _LINE, decode)


def _shifted(by: int) -> _Encoding:
    there, back = _shift(by), _shift(26 - by)
    return _scrambled(f"ROT{by}", lambda word: word.translate(there), lambda run: run.translate(back))


def _backwards(run: bytes) -> bytes:
    return encode(run.decode(errors="ignore")[::-1])


_ANY = "[A-Za-z0-9+/_-]"
_BASE64_ASCII = f"[CDI-Za-f][A-HQ-Xg-nw-z0-3][ABEFIJMNQRUVYZcdghklopstwx014589]{_ANY}"
_BASE64_CHINESE = f"[56][I-Za-v][CGKOSWaeimquy26+-]{_ANY}"
_ENCODINGS = (
    _encoding(
        "base64",
        f"(?:{_BASE64_ASCII}){{5}}|(?:{_BASE64_CHINESE}){{4}}|[A-Za-z0-9+/]{{31}}=(?:[^\\w\"']|[\"']\\W|$)",
        rb"[\w+/-]++|(?<=[\w+/-]{60})(?:\r?\n|\n\r)(?=[\w+/-]{2})|(?:\r?\n|\n\r)(?=[\w+/-]{60})",
        _base64,
    ),
    _encoding(
        "base32",
        "(?:[E-P][ABEFIJMNQRUVYZ45][A-Z2-7]{6}){4}",
        rb"[A-Z2-7]",
        lambda run: b32decode(run + b"A" * (-len(run) % 8)).rstrip(b"\0"),
    ),
    _encoding(
        "hex",
        r"(?i)(?:(?:[ :]|\\x|,? ?0x)?[267][0-9a-f]){10}|(?:e[4-9] ?[89ab][0-9a-f] ?[89ab][0-9a-f] ?){4}",
        rb"[0-9a-fA-F]++|[x\\]|[ :,]{1,2}(?=[0-9a-fA-F]{2}(?:\b|x)|0x|[0-9a-fA-F]\b)",
        _hex,
    ),
    _encoding("binary", "(?:0[01]1[01]{5} ?){4}(?:011[01]{5} ?){4}", rb"[01 ]", _numbers(rb"[01]{8}", 2)),
    _encoding("character codes", "(?:(?:32|9[789]|1[01][0-9]|12[012]),? ){12}", rb"[\d, ]", _numbers(rb"\d{1,3}", 10)),
    _encoding(
        "Morse",
        r"(?:[.-]{1,4} (?:/ )?){9}(?:\.-|-\.)",
        rb"[./ -]",
        lambda run: bytes(_MORSE.get(sign, 32) for sign in run.split(b" ")),
    ),
    _scrambled("reversed text", lambda word: word[::-1], _backwards),
    *map(_shifted, range(1, 26)),
)
_UNREADABLE = re.compile("[\0-\x08\x0e-\x1f\x7f\ufffd]+")
_SHORTEST = 8
_LOOK_BACK = 256
_MAX_DEPTH = 5
_MAX_GROWTH = 5
_SCRAMBLES = tuple(encoding.name for encoding in _ENCODINGS if encoding.run is _LINE)


@functools.cache
def _signs() -> Matcher:
    return Matcher(encoding.sign for encoding in _ENCODINGS)


def _readable(data: bytes) -> str:
    """The longest stretch of text among these bytes."""
    return max(_UNREADABLE.split(data.decode(errors="replace")), key=len)


def layers(text: str) -> tuple[list[Decoded], str]:
    """Each encoded run that decodes to text, those within it too, and why some were left if any were."""
    data = encode(text)
    hits = _signs().hits(data)
    if not hits:
        return [], ""
    found: list[Decoded] = []
    budget = _MAX_GROWTH * len(text) + 4096
    for outer in _decodings(text, data, hits):
        level = [outer]
        for _ in range(_MAX_DEPTH):
            found += level
            budget -= sum(len(run.text) for run in level)
            if budget < 0:
                return found, "too much of the text is encoded in several ways at once"
            level = [inner for run in level for inner in _within(run)]
        if level:
            return found, f"some text is encoded more than {_MAX_DEPTH} times over"
    return found, ""


def _within(outer: Decoded) -> Iterator[Decoded]:
    data = encode(outer.text)
    hits = _signs().hits(data)
    if outer.encoding.endswith(_SCRAMBLES):  # Unscrambling a line scrambles whatever was plain in it.
        hits = [hit for hit in hits if not _ENCODINGS[hit[0]].name.endswith(_SCRAMBLES)]
    for inner in _decodings(outer.text, data, hits):
        yield outer._replace(encoding=f"{outer.encoding}, then {inner.encoding}", text=inner.text)


def _decodings(text: str, data: bytes, hits: list[tuple[int, int]]) -> Iterator[Decoded]:
    offsets = Offsets(text, data)
    done: dict[int, int] = {}
    for index, position in hits:
        floor = done.get(index, 0)
        if position <= floor + 2:
            continue
        encoding = _ENCODINGS[index]
        position -= 3  # A sign may reach past its run.
        start, end = _start(encoding, data, floor, position), _reach(encoding.run, data, position)
        done[index] = max(end, position)
        raw = encoding.decode(data[start:end])
        decoded = _UNREADABLE.sub(" ", raw.decode(errors="replace"))
        if len(_readable(raw)) >= max(_SHORTEST, min(len(decoded) // 2, 40)):
            end += len(data[end : end + 6]) - len(data[end : end + 6].lstrip(b"="))
            yield Decoded(encoding.name, decoded, offsets(start), offsets(end))


def _reach(run: re.Pattern[bytes], data: bytes, position: int) -> int:
    match = run.match(data, position)
    return match.end() if match else position


def _start(encoding: _Encoding, data: bytes, floor: int, position: int) -> int:
    width = _LOOK_BACK
    while True:
        behind = data[max(floor, position - width) : position][::-1]
        reach = _reach(encoding.run, behind, 0)
        if reach < width - 64:
            return position - reach
        width *= 4
