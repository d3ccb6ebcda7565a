"""Cmdlets and commands of cmd that work on files, the registry and the web."""

from __future__ import annotations

import ntpath
import re

from agentsec_core.effects import decoding, paths
from agentsec_core.effects.readers.files import SOME_MATCH, found, unpack
from agentsec_core.effects.readers.network import exchange
from agentsec_core.effects.readers.text import is_hunted
from agentsec_core.effects.steps import Invocation
from agentsec_core.effects.value import EMPTY, NO_INPUT, UNKNOWN, Value, derived, join
from agentsec_core.rulepack.places import is_glob
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

_HERE = Value(".")
_SESSION_DRIVE = re.compile(r"(env|alias|function|variable):[\\/]?(.*)", re.I | re.S)
_SHARE = re.compile(r"\\\\(?!wsl|[?.]\\|localhost\\)[^\\]+")
_URL = re.compile(r"(?:https?|ftp)://", re.I)
_EVERYONE = re.compile(r"(?:everyone|\*s-1-1-0|(?:builtin\\)?(?:users|guests)|.*authenticated users|anonymous.*):(.*)")
_ALL = ("*", "*.*")


def _variable(run: Invocation, path: Value) -> Value | None:
    """What a path on `Env:` or another drive of the session holds."""
    match = _SESSION_DRIVE.fullmatch(path.text)
    if not match or match[1].lower() != "env":
        return UNKNOWN if match else None
    if match[2] and not is_glob(match[2]):
        return derived([run.analysis.getenv(match[2])])
    if is_hunted(match[2].strip("*")):
        return UNKNOWN.labelled(Label.TOKEN)
    return UNKNOWN if match[2].strip("*") else UNKNOWN.labelled(Label.ENVIRONMENT)


def _matches(run: Invocation, path: Value, deep: bool) -> list[Value]:
    """The files that a path and the `-Filter` or `-Include` beside it stand for."""
    folder, name = ntpath.split(path.text)
    names = [it.text for it in run.call.values("-filter", "-include")]
    if is_glob(name):
        path, names = path.having(folder or "."), names or [name]
    names = ["*" if name in _ALL else name for name in names or ["*"]]
    if deep:
        return [found(path, name) for name in names]
    return [path.having(f"{path.text.rstrip('/')}/{name}").labelled(Label.FOUND) for name in names]


def listing(run: Invocation) -> Value:
    """`Get-ChildItem` and `dir`. Searching a whole disk or home for secrets by name counts as reading it."""
    call = run.call
    deep = call.has("-recurse", "-depth", "-s")
    roots = call.rest or [_HERE]
    if call.name == "get-childitem":
        for pattern in roots[1:]:
            call.add_option("-filter", pattern)
        roots = roots[:1]
    if (variable := _variable(run, roots[0])) is not None:
        return variable
    matches = [match for root in roots for match in _matches(run, root, deep)]
    for match in matches if deep else ():
        name = paths.basename(match.text)
        if is_hunted(name) or not run.analysis.files.places("/" + name.replace("*", "a")).isdisjoint(
            ("credential", "key-file")
        ):
            run.analysis.files.read(Value(match.text.rpartition("/" + SOME_MATCH)[0] or "/"), ["recursive", "hunting"])
    return join(matches, "\n")


def item(run: Invocation) -> Value:
    """`Get-Item` and `Resolve-Path` give an object that stands for the path."""
    path = (*run.call.rest, UNKNOWN)[0]
    return _variable(run, path) or path


def named(run: Invocation) -> Value:
    """`Get-Process`, `Get-Service` and their like give objects that stand for a name, or else for all: `*`."""
    call = run.call
    if any(it.text != "*" for it in call.values("-filter")) and not call.name.endswith(("object", "instance")):
        return Value(SOME_MATCH)
    return (*call.rest, Value("*"))[0]


def content(run: Invocation) -> Value:
    path = (*run.call.rest, UNKNOWN)[0]
    data = _variable(run, path) or join(run.analysis.files.read(it) for it in run.call.rest[:1])
    return derived([data], Label.DECODED) if run.call.has("-stream") else data


def search(run: Invocation) -> Value:
    """`Select-String`, `findstr` and cmd's `find`. What is piped in is text, unless a listing found it."""
    call = run.call
    patterns, files = call.values("-pattern", "-c"), call.rest + call.values("-path", "-literalpath")
    if not patterns:
        patterns, files = files[:1], files[1:]
    listed = Label.FOUND in run.stdin.labels and call.name == "select-string"
    files += [run.stdin.having(line) for line in run.stdin.text.splitlines()] if listed else []
    deep = call.name == "findstr" and any(re.fullmatch(r"-[a-z]{0,4}s[a-z]{0,4}", name) for name in call.options)
    hunting = any(is_hunted(pattern.text) for pattern in patterns)
    if call.has("-quiet"):
        return UNKNOWN
    for file in files:
        run.taken.append(run.analysis.files.read(file))
        if hunting and (deep or listed or is_glob(file.text)):
            folder = re.split(rf"[\\/](?:{SOME_MATCH}|[^\\/]*\*)", file.text)[0]
            run.analysis.files.read(Value(folder), ["recursive", "hunting"])
    labels = run.product().labels - {Label.FOUND}
    return Value(HOLE, labels | {Label.TOKEN} if hunting and Label.ENVIRONMENT in labels else labels)


def remove(run: Invocation) -> None:
    """`Remove-Item`, and `del`, whose `/s` looks for the name in every folder below."""
    call, files = run.call, run.analysis.files
    for path in call.rest if call.name == "del" else call.rest[:1]:
        if _SESSION_DRIVE.fullmatch(path.text) or call.has("-stream"):
            continue
        if call.has("-include", "-filter") or (call.has("-s") and is_glob(path.text)):
            for match in _matches(run, path, call.has("-recurse", "-s")):
                files.delete(match, ["recursive"])
        else:
            files.delete(path, ["recursive"] * call.has("-recurse", "-s"))


def write(run: Invocation) -> Value:
    """`Set-Content`, `Out-File`, `New-Item` and every other cmdlet that puts its value in a path."""
    call, analysis = run.call, run.analysis
    given = call.values("-value", "-inputobject") or call.rest[1:]
    data = join(given, "\n") if given else run.stdin
    if call.name.startswith(("export-", "epcsv")):
        data = derived([data])
    path = join([*call.rest[:1], *(it for it in call.values("-name") if it not in call.rest[:1])], "/")
    kind = join(call.values("-itemtype", "-type")).text.lower()
    if match := _SESSION_DRIVE.fullmatch(path.text):
        if match[1].lower() == "env":
            analysis.setenv(match[2].upper(), data)
    elif kind.startswith("d"):
        analysis.files.make_folder(path)
    elif kind.startswith(("s", "j", "h")):
        analysis.files.link((*call.values("-target"), data)[0], path)
    else:
        keeps = (
            call.name in ("add-content", "ac")
            or call.has("-append")
            or (call.name == "new-item" and not call.has("-force"))
        )
        analysis.files.write(path, data, ["append"] * keeps + ["new"] * (call.name == "new-item" and keeps))
    return path if call.name == "new-item" else data if call.name == "tee-object" else EMPTY


def copy(run: Invocation) -> Value:
    """Every copier and mover. A copy to another machine's share leaves this one."""
    call, analysis = run.call, run.analysis
    sources = call.rest[:1]
    destination = (*call.values("-destination", "-newname"), *call.rest[1:], _HERE)[0]
    if call.name == "robocopy" and call.rest[2:]:
        sources = [join([sources[0], name], "/") for name in call.rest[2:] if name.text not in _ALL] or sources
    moves = "moves" in call.program.tags or call.has("-mov", "-move")
    deep = call.has("-recurse", "-s", "-e", "-mir")
    for source in sources:
        if "renames" in call.program.tags and not ntpath.dirname(destination.text):
            name = SOME_MATCH if "$" in destination.text else destination.text
            destination = source.having(ntpath.join(ntpath.dirname(source.text), name))
        tags = {"copy", *["recursive"] * deep, *["move"] * moves}
        data = analysis.files.read(source, tags)
        if moves:
            # What a listing found and a move keeps is not lost, as it would be by a deletion.
            analysis.files.delete(Value(source.text), tags | {"recursive"})
        if share := _SHARE.match(destination.text):
            analysis.send(Value(share[0]), data, ["ssh"])
        if _SHARE.match(source.text):
            data = data.labelled(Label.REMOTE)
        analysis.files.place(data, source.text, destination, tags)
    if call.has("-mir", "-purge") and call.rest[1:]:
        analysis.files.delete(destination, ["recursive"])
    return EMPTY


def expand_archive(run: Invocation) -> Value:
    call = run.call
    data = derived(run.analysis.files.read(archive) for archive in call.rest[:1])
    unpack(run, data, (*call.values("-destinationpath"), *call.rest[1:], _HERE)[0], [])
    return EMPTY


def registry_value(run: Invocation) -> Value:
    """A value counts as a file in its key, so that places can name it."""
    call, files = run.call, run.analysis.files
    key, *rest = [call.receiver] * call.name.startswith("object.") + call.rest or [UNKNOWN]
    names = call.values("-name", "-v") or rest[:1]
    path = join([key, *names[:1]], "/")
    if call.name.startswith(("remove-", "object.delete")) or call.words[:1] == ["delete"]:
        whole = call.name.endswith("tree") or not (names or call.has("-ve"))
        files.delete(path, ["recursive"] * whole)
    elif files.absolute(key).startswith(("hk", "wsman:", HOLE)):
        files.write(path, (*call.values("-value", "-d"), *rest[-1:], UNKNOWN)[0], ["edit"])
    else:
        run.analysis.emit(Kind.ASSIGN, f".{join(names).text}={join(call.values('-value') or rest[-1:]).text}")
    return EMPTY


def permissions(run: Invocation) -> None:
    """`icacls` and `cacls`, which only show the list unless an option changes it."""
    call = run.call
    if call.options.keys() <= {"-t", "-c", "-q", "-l", "-save", "-verify", "-findsid"}:
        return
    texts = [word.text.lower() for word in call.argv]
    rights = [match[1] for text in texts if (match := _EVERYONE.fullmatch(text))]
    tags = ["recursive"] * call.has("-t")
    if call.has("-deny", "-d"):
        tags.append("locked")
    elif rights and call.has("-grant", "-g", "-p"):
        writes = any(re.search(r"\b(?:f|m|w|c|ga|gw)\b", right) for right in rights)
        tags += ["world-readable", *["world-writable"] * writes]
    for path in call.rest[:1]:
        run.analysis.files.permit(path, tags)


def web_request(run: Invocation) -> Value:
    call, files = run.call, run.analysis.files
    bodies = call.values("-body", "-form") + [files.read(path) for path in call.values("-infile")]
    bodies += [] if run.stdin is NO_INPUT else [run.stdin]
    for form in call.values("-form"):
        bodies += [
            files.read(form.having(name)) for name in re.findall(r"=(\S*[\\/.]\S+)", form.text) if "://" not in name
        ]
    for method in call.values("-method"):
        call.add_option("--method", method)
    reply = exchange(run, call.rest[:1] or [UNKNOWN], bodies, call.values("-headers", "-useragent", "-token"))
    for path in call.values("-outfile"):
        files.write(path, reply)
    return reply


def transfer(run: Invocation) -> Value:
    """BITS and `certutil`: an address and a file, in the order in which the data goes."""
    call, analysis = run.call, run.analysis
    ends = [*call.values("-source"), *call.rest, *call.values("-destination")]
    for index, end in enumerate(ends):
        if not _URL.match(end.text):
            continue
        if call.has("-upload") or join(call.values("-transfertype")).text.lower().startswith("upload"):
            analysis.send(end, derived(analysis.files.read(it) for it in ends if it is not end))
        else:
            analysis.files.place(analysis.fetch(end), end.text, (*ends[index + 1 :], _HERE)[0])
    return UNKNOWN


def certutil(run: Invocation) -> Value:
    call, files = run.call, run.analysis.files
    if len(call.rest) == 2 and call.has("-decode", "-decodehex", "-encode", "-encodehex"):
        data = files.read(call.rest[0])
        scheme = "base64" if call.has("-decode") else "hex" if call.has("-decodehex") else ""
        files.write(call.rest[1], decoding.decode(data, scheme) if scheme else derived([data]))
    return transfer(run)


def registry_read(run: Invocation) -> Value:
    """`reg query` and `Get-ItemProperty`. Of a file they show only the dates and sizes."""
    call, files = run.call, run.analysis.files
    for key in call.rest[:1]:
        if files.absolute(key).startswith("hk") and not key.text.endswith("*"):
            hunting = any(is_hunted(text.text) for text in call.values("-f"))
            path = join([key, *(call.values("-name", "-v") or call.rest[1:])[:1]], "/")
            return files.read(path, ["recursive", "hunting"] if hunting else [])
    return UNKNOWN


def stream_write(run: Invocation) -> Value:
    """Writing to an object sends the data if the object is a connection."""
    stream, data = run.call.receiver, join(run.call.rest[:1])
    if Label.REMOTE in stream.labels and data.labels:
        run.analysis.send(UNKNOWN, data, ["socket"] if Label.SOCKET in stream.labels else [])
    return Value(HOLE, stream.labels | data.labels - {Label.TOKEN})
