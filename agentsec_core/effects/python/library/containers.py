"""Lists and dictionaries, and the functions that call other functions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agentsec_core.effects.python import members, names
from agentsec_core.effects.python.library.table import function, method
from agentsec_core.effects.python.objects import (
    ENVIRONMENT,
    PARAMETER,
    Arguments,
    Function,
    Items,
    Obj,
    Partial,
    Table,
    Thing,
    any_element,
    either,
    elements,
    is_environment,
    options_of,
    text_of,
    unknown_from,
)
from agentsec_core.effects.python.searches import SOME_MATCH
from agentsec_core.effects.value import UNKNOWN, Value
from agentsec_core.rulepack.vocabulary import HOLE, Label

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python

_LONG_RANGE = 16


@function("len bool isinstance issubclass hasattr callable id hash type any all os.environ.keys", pure=True)
@function("exists isfile isdir islink getsize getmtime", "os.path", pure=True)
def _answer(_: Python, __: Arguments) -> Obj:
    return UNKNOWN


@function("range xrange", pure=True)
def _range(_: Python, arguments: Arguments) -> Obj:
    start, stop = [0, *arguments.positional[:2]][-2:] if arguments.positional else [0, 0]
    short = isinstance(start, int) and isinstance(stop, int) and stop - start < _LONG_RANGE
    return Items([UNKNOWN if short else Thing(names.SWEEP, made=True)], exact=False)


@function("list tuple set frozenset sorted reversed iter tqdm.tqdm collections.deque", pure=True)
def _sequence(_: Python, arguments: Arguments) -> Obj:
    if not arguments.positional:
        return Items()
    first = arguments.get(0)
    if arguments.name == "iter" and isinstance(first, Thing) and first.name == "int":
        return Thing("iter.endless", made=True)
    items = elements(first)
    if arguments.name == "reversed":
        backwards = items.items[::-1]
        disguised = isinstance(first, Value) and first.known
        return Items([text_of(it).labelled(Label.DECODED) for it in backwards] if disguised else backwards, items.exact)
    return Items(items.items, items.exact and arguments.name not in ("sorted", "set", "frozenset"))


@function("next min max random.choice", pure=True)
def _pick(_: Python, arguments: Arguments) -> Obj:
    return either([any_element(arguments.get(0)), *arguments.positional[1:]])


@function("enumerate", pure=True)
def _enumerate(_: Python, arguments: Arguments) -> Obj:
    items = elements(arguments.get(0))
    return Items([Items([UNKNOWN, item]) for item in items.items], items.exact)


@function("zip", pure=True)
def _zip(_: Python, arguments: Arguments) -> Obj:
    columns = [elements(obj) for obj in arguments.positional]
    if all(column.exact for column in columns):
        return Items(map(Items, zip(*[column.items for column in columns], strict=False)))
    return Items([Items(map(any_element, columns))], exact=False)


@function("itertools.chain", pure=True)
def _chain(_: Python, arguments: Arguments) -> Obj:
    total = Items()
    for obj in arguments.positional:
        members.extend(total, elements(obj))
    return total


@function("dict collections.OrderedDict", pure=True)
def _dictionary(_: Python, arguments: Arguments) -> Obj:
    if is_environment(arguments.get(0)) and not arguments.keywords:
        return Thing(ENVIRONMENT, text_of(arguments.get(0)))
    table = Table(dict(arguments.keywords))
    for obj in arguments.positional:
        members.update(table, obj)
    return table


@function("copy.copy copy.deepcopy contextlib.closing asyncio.run", pure=True)
def _same(_: Python, arguments: Arguments) -> Obj:
    return arguments.get(0)


@function("map", pure=True)
def _map(py: Python, arguments: Arguments) -> Obj:
    rows = elements(_zip(py, Arguments(arguments.positional[1:])))
    return Items([py.calls.call(arguments.get(0), Arguments(elements(row).items)) for row in rows.items], rows.exact)


@method("map imap imap_unordered map_async", Thing)
def _map_in_pool(py: Python, _: Thing, arguments: Arguments) -> Obj:
    return _map(py, arguments) if arguments.positional[1:] else None


@function("filter", pure=True)
def _filter(_: Python, arguments: Arguments) -> Obj:
    items = [it for item in elements(arguments.get(1)).items for it in options_of(item)]
    if isinstance(arguments.get(0), Function):  # It picks some of what a search found.
        items = [
            it.having(it.text[:-1] + SOME_MATCH) if _is_everything(it) and isinstance(it, Value) else it for it in items
        ]
    return Items(items, exact=False)


def _is_everything(obj: Obj) -> bool:
    return isinstance(obj, Value) and Label.FOUND in obj.labels and obj.text.endswith("*")


@function("functools.partial", pure=True)
def _partial(_: Python, arguments: Arguments) -> Obj:
    return Partial(arguments.get(0), Arguments(arguments.positional[1:], arguments.keywords))


@function("atexit.register asyncio.to_thread operator.call", pure=True)
def _apply(py: Python, arguments: Arguments) -> Obj:
    return py.calls.call(arguments.get(0), Arguments(arguments.positional[1:], arguments.keywords))


@method("submit addCleanup callback call_soon run_in_executor call_later", Thing)
def _apply_later(py: Python, _: Thing, arguments: Arguments) -> Obj:
    skipped = arguments.name in ("run_in_executor", "call_later")
    return _apply(py, Arguments(arguments.positional[skipped:], arguments.keywords)) or UNKNOWN


@function("threading.Timer _thread.start_new_thread")
def _start_thread(py: Python, arguments: Arguments) -> Obj:
    at = arguments.name == "threading.Timer"
    keywords = {"target": arguments.get(at, "function"), "args": arguments.get(at + 1, "args")}
    call_back(py, Arguments(keywords=keywords))
    return Thing(arguments.name, made=True)


def call_back(py: Python, arguments: Arguments) -> None:
    """Call what an unknown function is given as `target=`, the way threads and processes do."""
    target = arguments.keywords.get("target") or arguments.keywords.get("func")
    given, keywords = arguments.keywords.get("args"), Table({})
    if isinstance(target, Function | Partial) or (isinstance(target, Thing) and given):
        members.update(keywords, arguments.keywords.get("kwargs") or Table({}))
        positional = elements(given).items if given else [] if "target" in arguments.keywords else [PARAMETER]
        py.calls.call(target, Arguments(positional, keywords.entries))


@method("append add appendleft extend update insert", Items)
def _add(_: Python, items: Items, arguments: Arguments) -> Obj:
    last, index = arguments.positional[-1:], arguments.get(0)
    if arguments.name == "insert" and isinstance(index, int) and abs(index) <= len(items.items):
        items.items[index:index] = last
    else:
        members.extend(items, elements(index) if arguments.name in ("extend", "update") else Items(last))
    return UNKNOWN


@method("pop popleft remove sort reverse copy", Items)
def _rearrange(_: Python, items: Items, arguments: Arguments) -> Obj:
    if arguments.name == "copy":
        return Items(items.items, items.exact)
    if arguments.name == "reverse":
        items.items.reverse()
    else:
        items.exact = False
    return any_element(items)


@method("get pop setdefault", Table)
def _look_up(py: Python, table: Table, arguments: Arguments) -> Obj:
    keys, default = options_of(arguments.get(0)), arguments.get(1)
    if arguments.name == "setdefault":
        members.set_item(py, table, arguments.get(0), default)
    present = [key for key in keys if default is None or not text_of(key).known or text_of(key).text in table.entries]
    return either([*(members.item(py, table, key) for key in present), default, table.entries.get(HOLE)]) or UNKNOWN


@method("keys values items copy update", Table)
def _view(_: Python, table: Table, arguments: Arguments) -> Obj:
    keys = elements(table)
    if arguments.name == "update":
        members.update(table, arguments.get(0) or Table(arguments.keywords))
        return unknown_from()
    if arguments.name == "copy":
        return Table(dict(table.entries))
    if arguments.name == "items":
        return Items(map(Items, zip(keys.items, table.entries.values(), strict=True)), keys.exact)
    return keys if arguments.name == "keys" else Items(table.entries.values(), keys.exact)
