"""Files, buffers and archives. A stream is a `Thing` whose value is what it yields and whose sink takes writes."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from agentsec_core.effects.python import library
from agentsec_core.effects.python.library import paths, system, text
from agentsec_core.effects.python.library.table import function, method
from agentsec_core.effects.python.objects import Arguments, Items, Obj, Thing, elements, text_of, unknown_from
from agentsec_core.effects.python.searches import SOME_MATCH
from agentsec_core.effects.value import EMPTY, UNKNOWN, Value, derived
from agentsec_core.limits import MAX_PATH_CHARS
from agentsec_core.rulepack.vocabulary import HOLE, Label

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python

_READING = Value("r")
_MODE = re.compile(r"[rwaxbtU+]{1,4}")
_SECRET_FILE = re.compile(r"\.pem|\.key|\.env|id_|wallet|secret|token|passw|credential", re.IGNORECASE)
_ARCHIVES = ("zipfile.ZipFile", "tarfile.open", "tarfile.TarFile", "tarfile.TarFile.open", "pyzipper.AESZipFile")


def _read(py: Python, path: Value, *tags: str) -> Value:
    everything = Label.FOUND in path.labels and path.text.endswith("/*")
    folder, narrowed, pattern = path.text.partition(SOME_MATCH)
    if narrowed:  # Say what is read as a plain pattern too, for those who look up where files came from.
        py.analysis.files.read(path.having(folder + (pattern.lstrip("/").replace(SOME_MATCH, "*") or "*")), tags)
    if narrowed and _SECRET_FILE.search(pattern):
        py.analysis.files.read(path.having(folder + "*"), ["recursive", "hunting"])
    content = py.analysis.files.read(path, [*tags, "recursive", "hunting"] if everything else tags, py.stdin)
    # What a caller's file holds is the caller's choice as much as its name is.
    return content.labelled(Label.PARAMETER) if Label.PARAMETER in path.labels else content


def _write(py: Python, path: Value, data: Value, tags: list[str]) -> None:
    files = py.analysis.files
    if not tags and Label.FILE in data.labels and not data.text.strip(HOLE + "\n"):
        # Made from files in a way that is not followed. Run later, it is no more unknown than they are.
        data = Value(HOLE, data.labels, files.absolute(path))
    files.write(path, data, [*tags, "encrypted"] if py.encrypts and Label.FILE in data.labels else tags)


@method("encrypt encrypt_and_digest")
def _encrypt(py: Python, _: Obj, arguments: Arguments) -> Obj:
    py.encrypts |= Label.FILE in arguments.text(0).labels
    return None


def _open(py: Python, name: str, path: Obj, mode: str) -> Obj:
    if isinstance(path, Thing) and (path.sink or path.name == "open"):  # A descriptor, or a stream to wrap.
        stream = Thing(name, path.value, made=True, sink=path.sink)
        stream.attributes = path.attributes
        return stream
    target = text_of(path) if not isinstance(path, int) else Value("/dev/stdin" if path == 0 else "/dev/stdout")
    if len(target.text) > MAX_PATH_CHARS:
        target = derived([target])
    mode = mode.partition(":")[0]
    stream = Thing(name, _read(py, target) if "r" in mode or HOLE in mode else UNKNOWN, made=True)
    stream.attributes["name"] = target
    if mode.strip("rbtU"):
        tags = ["append"] if "a" in mode else ["edit"] if "r" in mode else []
        where, cwd = (py.analysis.start, py.analysis.end), py.analysis.cwd

        def write(data: Value) -> None:
            py.at_exit.pop(stream, None)
            here, py.analysis.cwd = py.analysis.cwd, cwd
            _write(py, target, data, tags)
            py.analysis.cwd, tags[:] = here, ["append"]

        def leave_unwritten() -> None:
            py.analysis.start, py.analysis.end = where
            write(EMPTY)

        stream.sink = write
        if HOLE not in mode:
            py.at_exit[stream] = leave_unwritten
    return stream


@function("open file io.open io.FileIO codecs.open os.fdopen aiofiles.open gzip.open bz2.open lzma.open gzip.GzipFile")
@function(" ".join(_ARCHIVES))
def _open_function(py: Python, arguments: Arguments) -> Obj:
    path = arguments.get(0, "file", "filename", "name", "fileobj")
    name = arguments.name if arguments.name in _ARCHIVES else "open"
    return _open(py, name, path, arguments.text(1, "mode", default=_READING).text)


@function("os.open")
def _open_descriptor(py: Python, arguments: Arguments) -> Obj:
    flags = arguments.get(1, "flags")
    mode = HOLE if not isinstance(flags, int) else "a" if flags & system.APPENDING else "w" if flags else "r"
    return _open(py, "open", arguments.get(0, "path"), mode)


@method("open")
def _open_method(py: Python, owner: Obj, arguments: Arguments) -> Obj:
    mode = arguments.text(0, "mode", default=_READING).text
    if isinstance(owner, Thing) and "sftp" in owner.name.lower() and arguments.positional:
        with py.analysis.elsewhere():
            remote = _open(py, "open", arguments.get(0), arguments.text(1, "mode", default=_READING).text)
            if remote in py.at_exit:
                py.at_exit.pop(remote)()
        return Thing("open", made=True, sink=lambda data: py.analysis.send(Value("sftp"), data, ["ssh"]))
    if isinstance(owner, Value) or (isinstance(owner, Thing) and _MODE.fullmatch(mode)):
        return _open(py, "open", owner, mode)
    return None


@function("NamedTemporaryFile TemporaryFile mkstemp", "tempfile")
def _open_temporary(py: Python, arguments: Arguments) -> Obj:
    path = paths.temporary(py, arguments)
    stream = _open(py, "open", path, "w")
    py.at_exit.pop(stream)
    return Items([stream, path]) if arguments.name == "tempfile.mkstemp" else stream


@function("io.StringIO io.BytesIO", pure=True)
def _buffer(_: Python, arguments: Arguments) -> Obj:
    buffer = Thing("open", arguments.text(0, default=EMPTY), made=True)

    def write(data: Value) -> None:
        buffer.value = text.concatenate([buffer.value, data])

    buffer.sink = write
    return buffer


@method("read_text read_bytes")
def _read_path(py: Python, path: Obj, _: Arguments) -> Obj:
    return _read(py, text_of(path))


@method("write_text write_bytes")
def _write_path(py: Python, path: Obj, arguments: Arguments) -> Obj:
    _write(py, text_of(path), arguments.text(0, "data"), [])
    return UNKNOWN


@method("read getvalue readline readlines", Thing)
def _read_stream(_: Python, stream: Thing, arguments: Arguments) -> Obj:
    if stream.name not in ("open", "sys.stdin"):
        return None
    if arguments.name == "readlines":
        return Items(map(text_of, elements(stream).items), exact=False)
    if arguments.positional or arguments.name == "readline":
        return Value(HOLE, stream.value.labels - {Label.ENDLESS})
    return stream.value


@function("os.read", pure=True)
def _read_descriptor(_: Python, arguments: Arguments) -> Obj:
    return unknown_from(arguments.get(0))


@function("os.write shutil.copyfileobj")
def _pour(_: Python, arguments: Arguments) -> Obj:
    at = arguments.name == "shutil.copyfileobj"
    if isinstance(stream := arguments.get(at), Thing) and stream.sink:
        stream.sink(arguments.text(not at))
    return UNKNOWN


@method("write writelines writerow writerows writestr send sendall sendline sendfile communicate add", Thing)
def _write_stream(py: Python, stream: Thing, arguments: Arguments) -> Obj:
    if not stream.sink:
        return None
    data = arguments.get(arguments.name == "writestr", "input", "data", "filename", "name")
    if stream.name in _ARCHIVES and arguments.name in ("write", "add"):
        data = derived([_read(py, text_of(data), "recursive", "archive")])
    elif isinstance(data, Items):
        data = text.concatenate(data.items, "" if data.exact else "\n")
    if data is not None:
        stream.sink(text_of(data))
    return Items([stream.value, UNKNOWN]) if arguments.name == "communicate" else UNKNOWN


@method("truncate", Thing)
def _truncate(_: Python, stream: Thing, __: Arguments) -> Obj:
    if stream.sink:
        stream.sink(EMPTY)
    return UNKNOWN


@method("fileno makefile __enter__", Thing)
def _same_stream(_: Python, stream: Thing, __: Arguments) -> Obj:
    return stream


@method("extractall extract", Thing)
def _extract(py: Python, archive: Thing, arguments: Arguments) -> Obj:
    if archive.name not in _ARCHIVES and arguments.name == "extract":
        return None
    kind = "zipfile.ZipFile" if "zip" in archive.name.lower() else "tarfile.TarFile"
    library.record(py, f"{kind}.{arguments.name}", arguments)
    folder = arguments.text(arguments.name == "extract", "path", default=Value("."))
    py.analysis.files.unpack(derived([archive.value]), folder, [SOME_MATCH])
    return UNKNOWN


@function("fileinput.input fileinput.FileInput")
def _file_input(py: Python, arguments: Arguments) -> Obj:
    given = arguments.get(0, "files")
    targets = [text_of(it) for it in (given.items if isinstance(given, Items) else [given or Value("-")])]
    content = derived([_read(py, path) for path in targets])
    for path in targets if arguments.get(1, "inplace") else ():
        py.analysis.files.write(path, EMPTY.having("\n"), ["edit"])
    return Thing("open", content, made=True)
