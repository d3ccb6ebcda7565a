"""Strings: building, formatting and decoding them."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable
from typing import TYPE_CHECKING

from agentsec_core.effects import decoding
from agentsec_core.effects.python.library.table import function, method
from agentsec_core.effects.python.objects import (
    Arguments,
    Items,
    Obj,
    Table,
    Thing,
    combinations,
    either,
    elements,
    known_text,
    text_of,
    unknown_from,
    with_tokens,
)
from agentsec_core.effects.python.source import NUL
from agentsec_core.effects.value import EMPTY, UNKNOWN, Value, derived, join
from agentsec_core.limits import MAX_PARSED_CHARS, MAX_WORDS
from agentsec_core.rulepack.vocabulary import HOLE, Label

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python

_PERCENT = re.compile(r"%(?:\((\w*)\))?[-+ #0]*\d*(?:\.\d+)?([a-zA-Z%])")
_BRACES = re.compile(r"\{\{|\}\}|\{(\w*)([^{}]{0,40})\}")
_DOLLAR = re.compile(r"\$(?:\$|\w+|\{\w+\})")
_SCHEMES = {
    scheme: names.split()
    for scheme, names in {
        "base64": "b64decode standard_b64decode urlsafe_b64decode decodebytes decodestring a2b_base64 base64 base_64",
        "base32": "b32decode",
        "hex": "b16decode unhexlify a2b_hex fromhex hex",
        "rot13": "rot13 rot_13",
        "zlib": "decompress zlib zip",
    }.items()
}
_SCHEME_OF = {name: scheme for scheme, names in _SCHEMES.items() for name in names}


def concatenate(objects: Iterable[Obj], separator: str = "") -> Value:
    values = [text_of(obj) for obj in objects]
    if sum(len(value.text) + len(separator) for value in values) > MAX_PARSED_CHARS:
        return derived(values)
    result = join(values, separator)
    return result.having(result.text.replace(HOLE + HOLE, HOLE)) if HOLE + HOLE in result.text else result


def quoted(obj: Obj) -> Value:
    """As `repr` shows it. The text of an unknown object is code that only builds that object again."""
    value = text_of(obj)
    if isinstance(obj, Value) and obj.text != HOLE:
        return value.having(repr(value.text[:MAX_PARSED_CHARS]).replace("\\x00", HOLE))
    return value if isinstance(obj, int | float) else derived([value], Label.SETUP)


def _filled(template: Value, pattern: re.Pattern[str], fields: list[Obj]) -> Obj:
    """A template with its matches replaced, in order."""
    pieces = [template.having(piece) for piece in pattern.split(template.text)[:: pattern.groups + 1]]
    return either(
        concatenate(part for pair in zip(pieces, [*settled, EMPTY], strict=True) for part in pair)
        for settled in combinations(fields)
    )


def percent(template: Value, given: Obj) -> Obj:
    if template.text == HOLE:
        return unknown_from(template, given)
    waiting = iter(given.items if isinstance(given, Items) and given.exact else [given])
    rest = unknown_from(given)
    fields: list[Obj] = []
    for key, conversion in _PERCENT.findall(template.text):
        if conversion == "%":
            fields.append(Value("%"))
            continue
        obj = given.entries.get(key, rest) if key and isinstance(given, Table) else next(waiting, rest)
        fields.append(quoted(obj) if conversion == "r" else _character(obj) if conversion == "c" else obj)
    return _filled(template, _PERCENT, fields)


@method("format format_map", Value)
def _format(_: Python, template: Value, arguments: Arguments) -> Obj:
    rest = unknown_from(*arguments.all())
    if template.text == HOLE:
        return unknown_from(template, rest)
    table = arguments.get(0)
    keywords = table.entries if isinstance(table, Table) else arguments.keywords
    waiting = iter(arguments.positional)
    fields: list[Obj] = []
    for match in _BRACES.finditer(template.text):
        key = match[1]
        if key is None:
            fields.append(Value(match[0][0]))
        elif match[2][:1] in (".", "["):
            fields.append(rest)
        else:
            index = int(key) if key.isdecimal() and len(key) < 4 else None
            obj = (arguments.get(index) or keywords.get(key, rest)) if key else next(waiting, rest)
            fields.append(quoted(obj) if match[2].startswith("!r") else obj)
    return _filled(template, _BRACES, fields)


@function("string.Template", pure=True)
def _template(_: Python, arguments: Arguments) -> Obj:
    return Thing(arguments.name, arguments.text(0, "template"), made=True)


@method("substitute safe_substitute", Thing)
def _substitute(_: Python, template: Thing, arguments: Arguments) -> Obj:
    if template.name != "string.Template":
        return None
    table, rest = arguments.get(0), unknown_from(*arguments.all())
    given = (table.entries if isinstance(table, Table) else {}) | arguments.keywords
    keys = [match[0].strip("${}") for match in _DOLLAR.finditer(template.value.text)]
    return _filled(template.value, _DOLLAR, [given.get(key, rest) if key else Value("$") for key in keys])


@method("join", Value)
def _join(_: Python, separator: Value, arguments: Arguments) -> Obj:
    items = elements(arguments.get(0))
    # Characters that may or may not be there spell nothing that can be relied on.
    parts = items.items if items.exact or separator.text else [UNKNOWN, *items.items]
    return either(concatenate(settled, separator.text) for settled in combinations(parts))


@method("replace")
def _replace(_: Python, receiver: Obj, arguments: Arguments) -> Obj:
    if len(arguments.positional) < 2:
        return None
    return _substituted(text_of(receiver), known_text(arguments.get(0)), arguments.text(1), arguments.get(2))


@function("re.sub", pure=True)
def _regular_replace(_: Python, arguments: Arguments) -> Obj:
    pattern = known_text(arguments.get(0))
    plain = pattern if pattern and re.escape(pattern) == pattern else None  # A pattern is never run: it could hang.
    return _substituted(arguments.text(2, "string"), plain, arguments.text(1, "repl"), None)


def _substituted(value: Value, old: str | None, new: Value, count: Obj) -> Value:
    labels = value.labels | new.labels
    if Label.FILE in value.labels and not value.known and len(value.text) < MAX_PARSED_CHARS // 2:
        # An edit of a file: whatever it held, it now holds the new text too.
        return Value(f"{value.text}\n{new.text}\n{HOLE}", labels)
    if old is None or value.text.count(old) * len(new.text) > MAX_PARSED_CHARS:
        return Value(HOLE, labels)
    return Value(value.text.replace(old, new.text, count if isinstance(count, int) and count < 2**31 else -1), labels)


@method("strip lstrip rstrip lower upper casefold swapcase title capitalize removeprefix removesuffix")
def _reshape(_: Python, receiver: Obj, arguments: Arguments) -> Obj:
    value, given = text_of(receiver), [known_text(obj) for obj in arguments.positional]
    if value.text == HOLE:
        return value
    try:
        return value.having(getattr(value.text, arguments.name)(*given)) if None not in given else derived([value])
    except TypeError:
        return derived([value])


@method("split rsplit splitlines partition rpartition")
def _split(_: Python, receiver: Obj, arguments: Arguments) -> Obj:
    value = text_of(receiver)
    given = [obj if isinstance(obj, int) else known_text(obj) for obj in arguments.positional]
    if value.text == HOLE or None in given or len(value.text) > 16 * MAX_WORDS:
        return Items([unknown_from(value, *arguments.positional)], exact=False)
    try:
        parts = getattr(value.text, arguments.name)(*given)
    except (TypeError, ValueError, OverflowError):
        return derived([value])
    return Items(map(value.having, parts), value.known and not arguments.keywords)


@function("shlex.split", pure=True)
def _shell_split(_: Python, arguments: Arguments) -> Obj:
    value = arguments.text(0)
    try:
        return Items(map(value.having, shlex.split(value.text))) if len(value.text) <= MAX_WORDS else derived([value])
    except ValueError:
        return derived([value])


@function("shlex.quote pipes.quote shlex.join subprocess.list2cmdline", pure=True)
def _shell_quote(_: Python, arguments: Arguments) -> Obj:
    given = arguments.get(0)
    return either(
        # Once quoted, data from the network is an argument and can no longer be code.
        concatenate(
            [Value(shlex.quote(it.text), it.labels - {Label.REMOTE, Label.SOCKET}) for it in map(text_of, words)], " "
        )
        for words in combinations(given.items if isinstance(given, Items) else [given])
    )


@function(
    "str ascii format os.fspath os.fsdecode os.fsencode sqlalchemy.text sqlalchemy.sql.text psycopg2.sql.SQL"
    " ctypes.c_char_p ctypes.c_wchar_p ctypes.create_string_buffer",
    pure=True,
)
def _same(_: Python, arguments: Arguments) -> Obj:
    obj = arguments.get(0)
    return quoted(obj) if isinstance(obj, Items | Table) else arguments.text(0, default=EMPTY)


@function("textwrap.dedent inspect.cleandoc", pure=True)
def _dedent(_: Python, arguments: Arguments) -> Obj:
    import textwrap

    value = arguments.text(0)
    return value.having(textwrap.dedent(value.text))


@function("repr", pure=True)
def _repr(_: Python, arguments: Arguments) -> Obj:
    return quoted(arguments.get(0))


@function("json.dumps urllib.parse.urlencode urllib.parse.quote urllib.parse.quote_plus ", pure=True)
@function("b64encode urlsafe_b64encode b32encode b16encode b85encode encodebytes", "base64", pure=True)
@function("binascii.hexlify zlib.compress gzip.compress", pure=True)
def _encode(_: Python, arguments: Arguments) -> Obj:
    """Unlike an unknown function, these are known to hand on a token."""
    return unknown_from(with_tokens(arguments.get(0)))


@function("urllib.parse.urljoin", pure=True)
def _join_address(_: Python, arguments: Arguments) -> Obj:
    return concatenate(arguments.positional, "/")


def _character(code: Obj) -> Value:
    if not isinstance(code, int) or not 0 <= code < 0x110000:
        return code if isinstance(code, Value) and code.known else unknown_from(code)
    letter = Value(chr(code) if code else NUL)
    return letter.labelled(Label.DECODED) if code < 128 and letter.text.isalnum() else letter


@function("chr unichr", pure=True)
def _chr(_: Python, arguments: Arguments) -> Obj:
    return _character(arguments.get(0))


@function("ord", pure=True)
def _ord(_: Python, arguments: Arguments) -> Obj:
    text = known_text(arguments.get(0))
    return ord(text) if text and len(text) == 1 else unknown_from(arguments.get(0))


@function("int", pure=True)
def _int(_: Python, arguments: Arguments) -> Obj:
    value, base = arguments.text(0), arguments.get(1, "base")
    try:
        return int(value.text, base if isinstance(base, int) else 10) if len(value.text) < 13 else derived([value])
    except (ValueError, OverflowError):
        return derived([value])


@function("bytes bytearray", pure=True)
def _bytes(py: Python, arguments: Arguments) -> Obj:
    from agentsec_core.effects.python import exhaustion

    given = arguments.get(0)
    if isinstance(given, int):
        exhaustion.check_size(py, given)
        return UNKNOWN
    if isinstance(given, Items):
        return concatenate(map(_character, given.items)) if given.exact else unknown_from(given)
    return arguments.text(0, default=EMPTY)


def _decoded(value: Value, name: str) -> Value:
    scheme = _SCHEME_OF.get(name)
    result = decoding.decode(value, scheme) if scheme else derived([value], Label.DECODED)
    return result if len(result.text) <= MAX_PARSED_CHARS else derived([result])


@function("b64decode standard_b64decode urlsafe_b64decode decodebytes decodestring b32decode b16decode", "base64")
@function("base64.b85decode base64.a85decode binascii.a2b_base64 binascii.unhexlify binascii.a2b_hex")
@function("bytes.fromhex bytearray.fromhex zlib.decompress gzip.decompress bz2.decompress lzma.decompress")
def _decode(_: Python, arguments: Arguments) -> Obj:
    return _decoded(arguments.text(0, "s"), arguments.name.rpartition(".")[2])


@function("urllib.parse.unquote urllib.parse.unquote_plus urllib.unquote", pure=True)
def _unquote(_: Python, arguments: Arguments) -> Obj:
    value = arguments.text(0)
    return decoding.decode(value, "percent") if "%" in value.text else value


@function("codecs.decode codecs.encode")
def _codec(_: Python, arguments: Arguments) -> Obj:
    return _recoded(arguments.text(0, "obj"), arguments.text(1, "encoding", default=EMPTY), "decode" in arguments.name)


@method("decode encode")
def _codec_method(_: Python, receiver: Obj, arguments: Arguments) -> Obj:
    if isinstance(receiver, Thing) and not receiver.made and arguments.positional:  # A module's function.
        return None
    return _recoded(text_of(receiver), arguments.text(0, "encoding", default=EMPTY), arguments.name == "decode")


def _recoded(value: Value, encoding: Value, decodes: bool) -> Value:
    name = encoding.text.lower().replace("-", "_").removesuffix("_codec")
    if name in _SCHEME_OF or name in ("bz2", "uu"):
        return _decoded(value, name) if decodes or name.startswith("rot") else derived([value])
    if "escape" in name:
        return decoding.unescape(value) if decodes else derived([value])
    if name.startswith(("utf_16", "utf16", "u16", "utf_32")):
        return decoding.recode(value, "utf-16-le") if decodes else derived([value])
    return value if name in ("", "utf_8", "utf8", "ascii", "latin1", "latin_1") else derived([value])


@method("startswith endswith count find index isdigit isalpha exists is_file is_dir hexdigest digest")
def _answer(_: Python, __: Obj, ___: Arguments) -> Obj:
    """Says something about data without giving it away."""
    return UNKNOWN
