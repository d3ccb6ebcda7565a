"""The standard functions and methods that only reshape data, so that text built with them is still known."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Sequence

from agentsec_core.effects.decoding import decode, unescape
from agentsec_core.effects.javascript.things import Thing, bounded, flat, items
from agentsec_core.effects.value import EMPTY, UNKNOWN, Value, derived, join
from agentsec_core.rulepack.vocabulary import HOLE, Label

_SCHEMES = {"base64": "base64", "base64url": "base64", "hex": "hex"}
_BRACED = re.compile(r"\\u\{([0-9a-fA-F]{1,6})\}")


def escaped(sequence: str) -> Value:
    """What one backslash escape stands for."""
    if match := _BRACED.fullmatch(sequence):
        sequence = "\\U" + match[1]
    elif sequence[1:2] not in "bfnrtvxu01234567":
        return Value(sequence[1:].strip("\r\n"))
    return unescape(Value(sequence))


def _nth(arguments: Sequence[Thing], index: int) -> Value:
    return flat(arguments[index]) if index < len(arguments) else EMPTY


def _integer(value: Value) -> int | None:
    try:
        return int(value.text[:16], 0)
    except ValueError:
        return None


def _characters(codes: Sequence[Thing]) -> Value:
    numbers = [_integer(flat(code)) for code in codes]
    text = "".join(chr(number) if number and 0 < number < 0xD800 else HOLE for number in numbers)
    return Value(text, flat(list(codes)).labels | {Label.DECODED})


def _buffer(arguments: Sequence[Thing]) -> Value:
    if arguments and isinstance(arguments[0], list):
        return _characters(arguments[0])
    scheme = _SCHEMES.get(_nth(arguments, 1).text)
    return decode(_nth(arguments, 0), scheme) if scheme else _nth(arguments, 0)


def _join_path(arguments: Sequence[Thing]) -> Value:
    return join([value for value in map(flat, arguments) if value.text], "/")


def _resolve_path(arguments: Sequence[Thing]) -> Value:
    roots = [index for index, it in enumerate(arguments) if flat(it).text[:1] == "/" or flat(it).text[1:2] == ":"]
    return _join_path(arguments[roots[-1] if roots else 0 :] or [Value(".")])


def _folder_of(arguments: Sequence[Thing]) -> Value:
    path = _nth(arguments, 0)
    return path if path.text == HOLE else path.having(posixpath.dirname(path.text.rstrip("/")) or ".")


def _url(arguments: Sequence[Thing]) -> Value:
    address, base = _nth(arguments, 0), _nth(arguments, 1)
    if base.text.startswith("file:"):
        return _resolve_path([_folder_of([base.having(base.text.removeprefix("file://"))]), address])
    return join([base, address])


def _assign(arguments: Sequence[Thing]) -> Thing:
    if not arguments or not isinstance(target := arguments[0], dict):
        return flat(list(arguments))
    for index, other in enumerate(arguments[1:]):
        target.update(other if isinstance(other, dict) else {f"...{index}": other})
    return target


def _first(arguments: Sequence[Thing]) -> Thing:
    return arguments[0] if arguments else UNKNOWN


def _values(arguments: Sequence[Thing]) -> Thing:
    return list(first.values()) if isinstance(first := _first(arguments), dict) else derived([flat(first)])


FUNCTIONS: dict[str, Callable[[Sequence[Thing]], Thing]] = {
    "buffer": _buffer,
    "buffer.from": _buffer,
    "atob": lambda arguments: decode(_nth(arguments, 0), "base64"),
    "string.fromcharcode": _characters,
    "string.fromcodepoint": _characters,
    "path.join": _join_path,
    "path.resolve": _resolve_path,
    "path.dirname": _folder_of,
    "url": _url,
    "url.fileurltopath": lambda arguments: (it := _nth(arguments, 0)).having(it.text.removeprefix("file://")),
    "object.assign": _assign,
    "object.values": _values,
    **dict.fromkeys(("decodeuri", "decodeuricomponent", "unescape"), lambda it: decode(_nth(it, 0), "percent")),
    **dict.fromkeys(("zlib.gunzip", "zlib.inflate", "zlib.unzip"), lambda it: decode(_nth(it, 0), "zlib")),
    **dict.fromkeys(
        ("string", "path.normalize", "util.promisify", "object.freeze", "promise.resolve", "promise.all"), _first
    ),
    **dict.fromkeys(("array.from", "set"), lambda arguments: items(arguments[0]) if arguments else []),
    # Unlike a library that is handed a token to log in with, these give it out again.
    **dict.fromkeys(
        ("json.stringify", "btoa", "encodeuri", "encodeuricomponent", "urlsearchparams", "querystring.stringify",
         "util.format", "util.inspect", "headers", "blob", "buffer.concat", "object.entries"),
        lambda arguments: flat(list(arguments)),
    ),
    **dict.fromkeys(("boolean", "number", "parseint", "object.keys"), lambda _: UNKNOWN),
}  # fmt: skip


def string_method(text: Value, method: str, arguments: Sequence[Thing]) -> Thing | None:
    """The result of a method of strings or buffers, or None if it is not one that is followed."""
    first = _nth(arguments, 0)
    if method in ("tostring", "valueof", "text", "normalize"):
        return derived([text]) if first.text in _SCHEMES else text
    if method in ("includes", "startswith", "endswith", "indexof"):
        return UNKNOWN
    if method == "concat":
        return join([text, *map(flat, arguments)])
    if change := _CHANGES.get(method):
        return text if text.text == HOLE else text.having(change(text.text))
    if not text.known or not all(flat(argument).known for argument in arguments):
        return None
    if method == "split" and arguments:
        return bounded([text.having(piece) for piece in (text.text.split(first.text) if first.text else text.text)])
    if method in ("replace", "replaceall") and first.text:
        pieces = text.text.split(first.text, 1 if method == "replace" else -1)
        return join(map(text.having, pieces), _nth(arguments, 1).text)
    if method in ("slice", "substring"):
        return text.having(text.text[_integer(first) : _integer(_nth(arguments, 1))])
    return None


_CHANGES: dict[str, Callable[[str], str]] = {"trim": str.strip, "tolowercase": str.lower, "touppercase": str.upper}


def array_method(array: list[Thing], method: str, arguments: Sequence[Thing]) -> Thing | None:
    """The result of a method of arrays that takes no callback, or None if it is not one that is followed."""
    if method == "join":
        separator = _nth(arguments, 0) if arguments else Value(",")
        return join(map(flat, array), separator.text)
    if method in ("push", "add", "unshift"):
        at = 0 if method == "unshift" else len(array)
        array[at:at] = arguments
        return bounded(array)
    if method in ("reverse", "toreversed"):
        return array[::-1]
    if method == "concat":
        return bounded(array + [item for it in arguments for item in (it if isinstance(it, list) else [it])])
    if method == "slice" and all(flat(argument).known for argument in arguments):
        return array[_integer(_nth(arguments, 0)) : _integer(_nth(arguments, 1))]
    return None
