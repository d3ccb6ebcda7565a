"""The cmdlets that are part of the language: they run blocks, pass objects on or change the session."""

from __future__ import annotations

import contextlib
import ntpath
import re
from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from agentsec_core.effects.powershell import binding, dotnet
from agentsec_core.effects.powershell.binding import Argument, bind
from agentsec_core.effects.powershell.expressions import type_name
from agentsec_core.effects.powershell.objects import Items, Thing, text_of, unknown, values_of
from agentsec_core.effects.powershell.syntax import Block
from agentsec_core.effects.readers.text import is_hunted
from agentsec_core.effects.value import UNKNOWN, Value, join
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

if TYPE_CHECKING:
    from agentsec_core.effects.powershell.interpreter import Session

Cmdlet = Callable[["Session", list[Argument], Items | None], Items]

_NAME_TEST = re.compile(
    r"(?<![\w-])(\w*name|extension|path|id|length|mainwindowtitle|commandline|count|cpu|ws|workingset\w*|localport)\b\)?\s*"
    r"(?:-[ic]?(eq|like|match|in|gt)\s+['\"]?([^\s'\"]*)|\.(?:ends|starts|contains))",
    re.I,
)
_WIDENS = re.compile(r"-not\s|!", re.I)
_SESSION_ITEM = re.compile(r"(function|alias|variable)::?[\\/]?(?:(?:global|script|local):)?([^\\/]*)")
ITEM_SETTERS = frozenset(["new-item", "ni", "set-item", "si", "set-content"])


def _for_each(session: Session, given: list[Argument], piped: Items | None) -> Items:
    bound = bind(given, ["-process", "-begin", "-end", "-parallel", "-membername", "-inputobject"], [])
    items = bound.named.get("-inputobject", unknown() if piped is None else piped)
    every = [it for items in (*bound.named.values(), *bound.positional) for it in items]
    blocks = [it for it in every if isinstance(it, Block)]
    if blocks:
        return [it for block in blocks for it in session.for_each(block, items)]
    name = text_of(bound.get(0, "-membername")).text.lower()
    if session.analysis.rules.programs.get("object." + name, "powershell"):
        return session.evaluator.call(items, name, bound.positional[1:])
    return [it for item in items for it in dotnet.property_of(item, name)]


def _where(session: Session, given: list[Argument], piped: Items | None) -> Items:
    if piped is None:
        return [UNKNOWN]  # `where.exe`
    session.run_blocks(given, piped)
    condition = " ".join("-" + name if name else text_of(items or []).text for name, items, _ in given)
    return narrow(piped, condition)


def narrow(items: Items, condition: str) -> Items:
    """What is left of "all the files here" or "all processes" after a test of their names."""
    tests = [] if _WIDENS.search(condition) else _NAME_TEST.findall(condition)
    names = []
    for field, operator, text in tests:
        spelt = operator.lower() in ("eq", "like") and "$" not in text and field.lower().endswith(("name", "extension"))
        names.append("*" * (field.lower() == "extension") + ntpath.basename(text) if spelt else "match" + HOLE)
    found: Items = []
    for item, value in zip(items, values_of(items), strict=True):
        if Label.ENVIRONMENT in value.labels and is_hunted(condition):
            found.append(value.labelled(Label.TOKEN))
        elif names and ntpath.basename(value.text) == "*":
            found += [value.having(value.text[:-1] + name) for name in names]
        else:
            found.append(item)
    return found


def _select(session: Session, given: list[Argument], piped: Items | None) -> Items:
    session.run_blocks(given, piped)
    name = text_of(bind(given, ["-expandproperty"], []).named.get("-expandproperty", [])).text.lower()
    return [it for item in piped or () for it in (dotnet.property_of(item, name) if name else [item])]


def _out_string(_: Session, given: list[Argument], piped: Items | None) -> Items:
    return [text_of(piped or bind(given, ["-inputobject"], []).get(0, "-inputobject"), "\n")]


def _echo(_: Session, given: list[Argument], piped: Items | None) -> Items:
    return [it for argument in given for it in argument.items or ()] + (piped or [])


def _show(session: Session, given: list[Argument], piped: Items | None) -> Items:
    session.show(_echo(session, given, piped))
    return []


def _invoke_expression(session: Session, given: list[Argument], piped: Items | None) -> Items:
    code = bind(given, ["-command"], []).get(0, "-command") or piped or []
    return session.run_text(text_of(code, "\n"))


def _invoke_command(session: Session, given: list[Argument], piped: Items | None) -> Items:
    remote = ["-computername", "-cn", "-session", "-hostname", "-vmname", "-connectionuri"]
    bound = bind(given, ["-scriptblock", "-argumentlist", "-args", "-filepath", *remote], [])
    blocks: Items = [it for items in bound.positional for it in items if not isinstance(it, Value)]
    code = bound.named.get("-scriptblock") or bound.named.get("-filepath") or blocks or bound.get(0)
    passed = [Argument("", [it]) for it in bound.named.get("-argumentlist") or bound.named.get("-args") or ()]
    binding.start(session.analysis, Value("invoke-command"), given, None)
    far = any(name in bound.named for name in remote) or len(bound.positional) > ("-scriptblock" not in bound.named)
    with session.elsewhere() if far else contextlib.nullcontext():
        if isinstance(code[:1] and code[0], Value) and "-filepath" not in bound.named:
            return session.run_text(text_of(code))
        return session.invoke(code, passed, piped)


def _start_job(session: Session, given: list[Argument], piped: Items | None) -> Items:
    session.note_start()
    session.jobs += 1
    output = _invoke_command(session, given, piped)
    session.jobs -= 1
    return unknown(output)


def _new_object(session: Session, given: list[Argument], _: Items | None) -> Items:
    named, positional = bind(given, ["-typename", "-comobject", "-argumentlist", "-args", "-property"], [])
    kind = named.get("-typename") or named.get("-comobject") or (positional.pop(0) if positional else [])
    passed = named.get("-argumentlist") or named.get("-args") or (positional[0] if positional else [])
    made = dotnet.construct(session.analysis, type_name(text_of(kind).text), [[it] for it in passed])
    for table in named.get("-property", ()):
        if isinstance(table, Thing) and isinstance(made[0], Thing):
            made[0].members |= table.members
            made[0].absorb(table.value.labels)
    return made


def _name_and_value(given: list[Argument]) -> tuple[str, Items]:
    bound = bind(given, ["-name", "-value"], [])
    return text_of(bound.get(0, "-name")).text.lower(), bound.get("-name" not in bound.named, "-value")


def _set_alias(session: Session, given: list[Argument], _: Items | None) -> Items:
    name, value = _name_and_value(given)
    session.aliases[name] = text_of(value)
    session.analysis.emit(Kind.DEFINE, f"{name}={text_of(value).text}", data=text_of(value))
    return []


def _set_variable(session: Session, given: list[Argument], piped: Items | None) -> Items:
    name, value = _name_and_value(given)
    session.variables.set(name, value or piped or [])
    return []


def set_session_item(session: Session, given: list[Argument], piped: Items | None) -> bool:
    """`Set-Item function:name` and its like; returns whether the path was such a one."""
    named, positional = bind(given, ["-path", "-literalpath", "-name", "-value", "-options"], ["-force"])
    path = named.get("-path") or named.get("-literalpath") or (positional.pop(0) if positional else [])
    spelt = text_of(path).text + text_of(named.get("-name", [])).text
    if len(path) != 1 or not (match := _SESSION_ITEM.fullmatch(spelt.lower())):
        return False
    value = named.get("-value") or (positional[0] if positional else piped or [])
    if match[1] == "function":
        session.define(match[2], value)
    else:
        setter = _set_alias if match[1] == "alias" else _set_variable
        setter(session, [Argument("", [Value(match[2])]), Argument("", value)], None)
    return True


def _get_variable(session: Session, given: list[Argument], _: Items | None) -> Items:
    return session.variables.get(_name_and_value(given)[0])


def _get_command(session: Session, given: list[Argument], _: Items | None) -> Items:
    name = text_of(bind(given, ["-name"], []).get(0, "-name"))
    if "*" not in name.text and "?" not in name.text:
        return [name]
    names = [*CMDLETS, "remove-item", "invoke-webrequest", "invoke-restmethod", "start-process"]
    found = [other for other in names if fnmatchcase(other, name.text.lower()[:64])]
    return [name.having(found[0] if len(found) == 1 else HOLE)]


def _join_path(_: Session, given: list[Argument], piped: Items | None) -> Items:
    named, positional = bind(given, ["-path", "-childpath", "-additionalchildpath"], ["-resolve"])
    roots = named.get("-path") or piped or (positional.pop(0) if positional else [])
    parts = [it for items in (named.get("-childpath", []), *positional) for it in items]
    tail = values_of(parts + named.get("-additionalchildpath", []))
    return [join([root, *tail], "/") for root in values_of(roots)]


def _split_path(session: Session, given: list[Argument], piped: Items | None) -> Items:
    bound = bind(given, ["-path"], ["-parent", "-leaf", "-resolve"])
    paths = values_of(bound.get(0, "-path", "-literalpath") or piped or [])
    if "-leaf" in bound.named:
        return [path.having(ntpath.basename(path.text)) for path in paths]
    return [*map(dotnet.parent_of, paths)]


def _push_location(session: Session, given: list[Argument], piped: Items | None) -> Items:
    session.variables.push_folder()
    return binding.start(session.analysis, Value("set-location"), given, piped)


def _pop_location(session: Session, _: list[Argument], __: Items | None) -> Items:
    session.variables.pop_folder()
    return []


def _import_module(session: Session, given: list[Argument], piped: Items | None) -> Items:
    for name in values_of(bind(given, ["-name"], []).get(0, "-name") or piped or []):
        if name.text.lower().endswith((".ps1", ".psm1")):
            session.run_text(session.analysis.files.content(name))
        else:
            binding.start(session.analysis, Value("import-module"), [Argument("", [name])], None)
    return []


_NAMED: dict[str, Cmdlet] = {
    "foreach-object foreach %": _for_each,
    "where-object where ?": _where,
    "select-object select sort-object get-unique": _select,
    "out-string": _out_string,
    "out-null": lambda *_: [],
    "write-output write echo": _echo,
    "write-host out-host write-warning write-error write-information": _show,
    "invoke-expression iex": _invoke_expression,
    "invoke-command icm": _invoke_command,
    "start-job sajb start-threadjob": _start_job,
    "new-object": _new_object,
    "set-alias new-alias sal nal": _set_alias,
    "set-variable new-variable sv nv": _set_variable,
    "get-variable gv": _get_variable,
    "get-command gcm get-alias gal": _get_command,
    "get-location gl pwd": lambda session, *_: [Value(session.analysis.cwd)],
    "join-path": _join_path,
    "split-path": _split_path,
    "push-location pushd": _push_location,
    "pop-location popd": _pop_location,
    "import-module ipmo": _import_module,
}
CMDLETS = {name: cmdlet for names, cmdlet in _NAMED.items() for name in names.split()}
