"""Properties and methods. Those that only compute are worked out here; those that act are in the packs.

Packs know a static method as `io.file.delete`, a constructor as `net.webclient.new`, and a method of any
object as `object.downloadstring`.
"""

from __future__ import annotations

import ntpath
import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from agentsec_core.effects import decoding
from agentsec_core.effects.powershell import operators
from agentsec_core.effects.powershell.objects import (
    TABLE,
    TYPE,
    Item,
    Items,
    Thing,
    bounded,
    number_of,
    text_of,
    unknown,
    values_of,
)
from agentsec_core.effects.value import EMPTY, UNKNOWN, Value, derived, join
from agentsec_core.rulepack.vocabulary import HOLE, Label

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

_START_MENU = "Microsoft/Windows/Start Menu/Programs/Startup"
_SPECIAL_FOLDERS = {
    "userprofile": "~",
    "desktop": "~/Desktop",
    "mydocuments": "~/Documents",
    "personal": "~/Documents",
    "mypictures": "~/Pictures",
    "applicationdata": "~/AppData/Roaming",
    "localapplicationdata": "~/AppData/Local",
    "startup": f"~/AppData/Roaming/{_START_MENU}",
    "commonstartup": f"C:/ProgramData/{_START_MENU}",
    "commonapplicationdata": "C:/ProgramData",
    "programfiles": "C:/Program Files",
    "windows": "C:/Windows",
    "system": "C:/Windows/System32",
}
_HIVES = {"currentuser": "HKCU:", "localmachine": "HKLM:", "classesroot": "HKCR:", "users": "HKU:"}
_CHARSETS = {"unicode": "utf-16-le", "bigendianunicode": "utf-16-be", "utf32": "utf-32-le"}
_SAME = frozenset(["fullname", "path", "pspath", "providerpath", "source", "definition", "content", "value"])
_PROFILES = ("currentuser", "allusers")
_HISTORY = "~/AppData/Roaming/Microsoft/Windows/PowerShell/PSReadLine/ConsoleHost_history.txt"
_PERCENT = re.compile(r"%([\w()]+)%")


def property_of(item: Item, name: str) -> Items:
    if isinstance(item, Thing) and name in item.members:
        return item.members[name]
    if isinstance(item, Thing) and item.kind == TYPE:
        return [Thing(item.value.text + "." + name, Value(name))]
    if isinstance(item, Thing) and item.kind != TABLE:
        return [item]  # What is put into a part, such as `.Headers`, is in the whole.
    value = text_of([item])
    if name in _SAME or name.startswith(_PROFILES) or (name in ("name", "id") and Label.FOUND not in value.labels):
        return [value]
    if name in ("length", "count"):
        return [len(value.text)] if value.known and not value.labels else [UNKNOWN]
    if name in ("parent", "directory", "directoryname"):
        return [parent_of(value)]
    if name == "name":
        return [value.having(ntpath.basename(value.text))]
    return [Value(_HISTORY)] if name == "historysavepath" else [derived([value])]


def parent_of(path: Value) -> Value:
    return path.having(HOLE if path.text == HOLE else ntpath.dirname(path.text.rstrip("\\/")))


def expand_percents(analysis: Analysis, value: Value) -> Value:
    """Put in the usual `%NAME%` variables. PowerShell would not, but the line may be meant for cmd."""

    def replace(match: re.Match[str]) -> str:
        return analysis.getenv(match[1]).text if match[1].upper() in analysis.rules.variables else match[0]

    return value.having(_PERCENT.sub(replace, value.text)) if "%" in value.text else value


def construct(analysis: Analysis, kind: str, arguments: list[Items]) -> Items:
    given = [text_of(items) for items in arguments]
    if kind in ("io.fileinfo", "io.directoryinfo", "string", "uri"):
        return [text_of(arguments[0], "")] if arguments else [EMPTY]
    if kind == "io.streamreader" and arguments and isinstance(arguments[0][:1] and arguments[0][0], Value):
        given = given if given[0].labels else [analysis.files.read(given[0])]
    made = analysis.call_function(kind + ".new", given)
    thing = Thing(kind, derived(given) if made is None else made)
    if kind == "diagnostics.processstartinfo":
        thing.members = dict(zip(("filename", "arguments"), arguments, strict=False))
    return [thing]


def call_static(analysis: Analysis, kind: str, name: str, arguments: list[Items]) -> Items:
    name = f"{kind}.{name}"
    given = [text_of(items) for items in arguments]
    if name.endswith(".new"):
        return construct(analysis, kind, arguments)
    if arguments and name in _STATIC:
        return _STATIC[name](arguments[0], [item for items in arguments[1:] for item in items])
    if name == "environment.getenvironmentvariable" and given:
        return [analysis.getenv(given[0].text)]
    if name == "environment.expandenvironmentvariables" and given:
        return [expand_percents(analysis, given[0])]
    if name == "io.path.gettemppath":
        return [join([analysis.getenv("TEMP"), Value("/")])]
    if name == "diagnostics.process.start" and arguments and (started := _start_process(analysis, arguments[0])):
        return started
    return [_or_unknown(analysis.call_function(name, given), given)]


def _or_unknown(result: Value | None, given: list[Value]) -> Value:
    # A token that is given to a method is used, and does not come out again.
    return Value(HOLE, derived(given).labels - {Label.TOKEN}) if result is None else result


def _start_process(analysis: Analysis, items: Items) -> Items:
    """Start what a `Process` or `ProcessStartInfo` has been set up to run."""
    for item in items:
        if isinstance(item, Thing) and "filename" in item.members:
            given = [text_of(item.members.get(name, [])) for name in ("filename", "arguments")]
            return [analysis.call_function("diagnostics.process.start", given) or UNKNOWN]
        if isinstance(item, Thing) and "startinfo" in item.members:
            return _start_process(analysis, item.members["startinfo"])
    return []


def call_method(analysis: Analysis, item: Item, name: str, arguments: list[Items]) -> Items:
    receiver, given = text_of([item]), [text_of(items) for items in arguments]
    if name in ("opensubkey", "createsubkey") and given:
        return [join([Value(_HIVES.get(receiver.text, receiver.text)), given[0]], "/")]
    if name == "getstring" and arguments:
        return [_string_of(arguments[0], receiver.text)]
    if name in ("getbytes", "specialfolders") and arguments:
        return unknown(arguments[0]) if name == "getbytes" else _special_folder(arguments[0], [])
    if not isinstance(item, Thing) and (text := _string_method(receiver, name, given)) is not None:
        return text
    if name == "start" and (started := _start_process(analysis, [item])):
        return started
    if isinstance(item, Thing) and item.kind == TABLE and name == "add" and len(arguments) == 2:
        item.members[given[0].text.lower()] = arguments[1]
    result = _or_unknown(analysis.call_function("object." + name, given, receiver=receiver), [receiver, *given])
    if isinstance(item, Thing):
        item.absorb(result.labels)
        if name.startswith(("get", "accept", "create", "add")) and not result.known:
            return [Thing("object", result)]
    return [result]


def _string_of(data: Items, charset: str) -> Value:
    text = text_of(operators.characters(data), "") if len(data) > 1 else text_of(data)
    return decoding.recode(text, _CHARSETS[charset]) if charset in _CHARSETS else text


def _string_method(value: Value, name: str, given: list[Value]) -> Items | None:
    text, first = value.text, given[0].text if given else None
    numbers = [number for it in given if (number := number_of([it])) is not None]
    if name in ("tostring", "clone", "normalize"):
        return [value]
    if name in _SIMPLE:
        return [value.having(_SIMPLE[name](text, first))]
    if name in ("contains", "startswith", "endswith", "equals", "indexof"):
        return [UNKNOWN]
    if name == "tochararray":
        return operators.characters([value])
    if name == "replace" and first and len(given) > 1:
        return [operators.interleave([*map(value.having, text.split(first))], given[1])]
    if name == "split":
        return bounded([*map(value.having, text.split(first or None))])
    if not numbers or not value.known:
        return None
    start, end = numbers[0], sum(numbers) if len(numbers) > 1 else len(text)
    if name == "insert":
        return [join([value.having(text[:start]), given[-1], value.having(text[start:])])]
    cuts = {"substring": text[start:end], "remove": text[:start] + text[end:]}
    return [value.having(cuts[name])] if name in cuts else None


def _special_folder(name: Items, _: Items) -> Items:
    return [Value(_SPECIAL_FOLDERS.get(text_of(name).text.lower(), HOLE))]


def _from_base(digits: Items, base: Items) -> Items:
    try:
        return [int(text_of(digits).text[:64], number_of(base) or 10)]
    except ValueError:
        return unknown(digits)


_SIMPLE: dict[str, Callable[[str, str | None], str]] = {
    "tolower": lambda text, _: text.lower(),
    "toupper": lambda text, _: text.upper(),
    "trim": str.strip,
    "trimstart": str.lstrip,
    "trimend": str.rstrip,
}
# Each takes the first argument and the items of all the others.
_STATIC: dict[str, Callable[[Items, Items], Items]] = {
    "string.join": lambda first, rest: [operators.interleave(values_of(rest), text_of(first))],
    "string.concat": lambda first, rest: [text_of(first + rest, "")],
    "string.format": operators.format_text,
    "io.path.combine": lambda first, rest: [text_of(first + rest, "/")],
    "io.path.getfullpath": lambda first, _: first,
    "io.path.getdirectoryname": lambda first, _: [parent_of(text_of(first))],
    "environment.getfolderpath": _special_folder,
    "convert.frombase64string": lambda first, _: [decoding.decode(text_of(first), "base64")],
    "convert.fromhexstring": lambda first, _: [decoding.decode(text_of(first), "hex")],
    "convert.tobase64string": lambda first, _: unknown(first),
    "convert.tochar": lambda first, _: operators.characters(first),
    "convert.toint16": _from_base,
    "convert.toint32": _from_base,
    "convert.tobyte": _from_base,
    "uri.unescapedatastring": lambda first, _: [decoding.decode(text_of(first), "percent")],
    "uri.escapedatastring": lambda first, _: unknown(first),
    "scriptblock.create": lambda first, _: [Thing("scriptblock", text_of(first, "\n"))],
    "management.automation.scriptblock.create": lambda first, _: [Thing("scriptblock", text_of(first, "\n"))],
    "text.encoding.getencoding": lambda first, _: [Thing("text.encoding", text_of(first))],
}
