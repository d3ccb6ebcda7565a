"""Undoes the literal encodings that code hides behind. Every result carries the `decoded` label."""

import binascii
import codecs
import re
import zlib
from collections.abc import Callable

from agentsec_core.effects.value import Value, derived
from agentsec_core.limits import MAX_CODE_CHARS
from agentsec_core.rulepack.vocabulary import Label


def _base64(data: bytes) -> bytes:
    return binascii.a2b_base64(data.translate(bytes.maketrans(b"-_", b"+/")) + b"==")


def _base32(data: bytes) -> bytes:
    import base64

    return base64.b32decode(b"".join(data.split()), casefold=True)


def _percent(data: bytes) -> bytes:
    import urllib.parse

    return urllib.parse.unquote_to_bytes(data)


def _inflate(data: bytes) -> bytes:
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)  # Either a zlib or a gzip header.
    text = stream.decompress(data, MAX_CODE_CHARS)
    if not stream.eof:
        raise ValueError("cut short or too long")
    return text


_DECODERS: dict[str, Callable[[bytes], bytes]] = {
    "base64": _base64,
    "base32": _base32,
    "hex": lambda data: binascii.unhexlify(b"".join(data.split())),
    "percent": _percent,
    "rot13": lambda data: codecs.encode(data.decode(), "rot13").encode(),
    "zlib": _inflate,
}
# Decoded bytes that are not UTF-8 are kept as escapes, and so is NUL, which would read as a hole.
_NUL = "\udc00"


def decode(value: Value, scheme: str, charset: str = "utf-8") -> Value:
    """Decode `base64`, `base32`, `hex`, `percent`, `rot13` or `zlib`. Results can be decoded again."""
    if value.known:
        try:
            data = _DECODERS[scheme](value.text.replace(_NUL, "\0").encode("utf-8", "surrogateescape"))
            text = data.decode(charset, "surrogateescape").replace("\0", _NUL)
            return Value(text, value.labels | {Label.DECODED})
        except (ValueError, zlib.error):
            pass
    return derived([value], Label.DECODED)


def recode(value: Value, charset: str) -> Value:
    """Read decoded bytes in another character set, such as `utf-16-le`."""
    if not value.known:
        return value
    try:
        return value.having(value.text.replace(_NUL, "\0").encode("utf-8", "surrogateescape").decode(charset))
    except (ValueError, LookupError):
        return derived([value])


_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{1,2})|u([0-9a-fA-F]{1,4})|U([0-9a-fA-F]{1,8})|([0-7]{1,4})|(.))", re.S)
_LETTERS = dict(zip("abeEfnrtv\\'\"", "\a\b\x1b\x1b\f\n\r\t\v\\'\"", strict=True))


def unescape(value: Value, leading_zero: bool = False) -> Value:
    """Apply C-style backslash escapes. With `leading_zero`, octal is `\\0nnn`, as for `echo -e`."""
    disguised = False

    def replace(match: re.Match[str]) -> str:
        nonlocal disguised
        if match[5]:
            return _LETTERS.get(match[5], match[0])
        rest = ""
        if digits := match[4]:
            length = 4 if leading_zero and digits[0] == "0" else 3
            code, rest = int(digits[:length], 8) & 0xFF, digits[length:]
        else:
            code = min(int(match[1] or match[2] or match[3], 16), 0x10FFFF)
        disguised |= code < 128 and chr(code).isalnum()
        return (chr(code) if code else _NUL) + rest

    text = _ESCAPE.sub(replace, value.text)
    return Value(text, value.labels | {Label.DECODED} if disguised else value.labels)
