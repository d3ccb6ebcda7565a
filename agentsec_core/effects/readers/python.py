"""Python library functions whose meaning takes more than the steps of a pack."""

from __future__ import annotations

import re

from agentsec_core.effects.readers.files import mode_tags, unpack
from agentsec_core.effects.steps import Invocation
from agentsec_core.effects.value import EMPTY, UNKNOWN, Value, derived, join
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

_METHODS = ("get", "post", "put", "patch", "delete", "head", "options")
# The opcodes by which a pickle names a function, here one that runs code.
_PICKLED_CALL = re.compile(
    r"(?:os|posix|nt|subprocess|builtins?_*)\W{1,4}(?:system|popen|exec|eval|run|call|check_)", re.I
)


def _argument(run: Invocation, index: int, *keywords: str) -> list[Value]:
    return run.call.operands[index : index + 1] or run.call.values(*keywords)


def http(run: Invocation) -> Value | None:
    """The call that `requests` and the clients modelled on it share."""
    call, analysis = run.call, run.analysis
    method, operands = call.name.rpartition(".")[2], call.operands
    if method not in _METHODS:
        method = join(_argument(run, 0, "--method")).text.lower()
        operands = operands[1:]
    address = (operands[:1] or call.values("--url") or [UNKNOWN])[0]
    if call.name.startswith("http.client."):
        address = join([call.receiver, address])
    elif "ambiguous" in call.program.tags and not address.text.lower().startswith(("http://", "https://")):
        has_body = method == "post" or call.has("--data", "--json", "--files")
        if address.text[:1] != HOLE or not has_body:
            return None
    bodies = operands[1:2] + call.values("--data", "--json", "--files", "--content", "--body", "--fields", "--params")
    if bodies:
        analysis.send(address, join(bodies, " "))
    headers = derived(operands[2:] + call.values("--headers", "--auth", "--cookies"))
    if headers.labels:
        analysis.send(address, headers, ["header"])
    return analysis.fetch(address, [method] if method in _METHODS else [])


def permissions(run: Invocation) -> None:
    """A mode reaches a function as a number, which is written here in decimal."""
    mode = join(_argument(run, 1, "--mode")).text
    for path in _argument(run, 0, "--path"):
        run.analysis.files.permit(path, mode_tags(f"{int(mode) & 0o7777:o}") if re.fullmatch(r"\d{1,8}", mode) else [])


def make_folder(run: Invocation) -> None:
    for path in _argument(run, 0, "--name", "--path"):
        run.analysis.files.make_folder(path)


def remove_folder(run: Invocation) -> None:
    """Only an empty folder goes, which is no loss in a project. The system may still need one of its own."""
    files = run.analysis.files
    for path in _argument(run, 0, "--name", "--path"):
        if Label.FOUND not in path.labels and "outside" in files.places(files.absolute(path)):
            files.delete(path)


def extract(run: Invocation) -> None:
    content = derived(run.analysis.files.read(path) for path in _argument(run, 0, "--filename"))
    unpack(run, content, (_argument(run, 1, "--extract_dir") or [Value(".")])[0], [])


def archive(run: Invocation) -> Value:
    """`shutil.make_archive` returns the name of what it made."""
    files = run.analysis.files
    folder = join(_argument(run, 2, "--root_dir") + _argument(run, 3, "--base_dir") or [Value(".")], "/")
    kind = join(_argument(run, 1, "--format")).text
    ending = {"gztar": "tar.gz", "bztar": "tar.bz2", "xztar": "tar.xz"}.get(kind, kind)
    path = join([*_argument(run, 0, "--base_name"), Value("." + ending)])
    files.write(path, derived([files.read(folder, ["recursive", "archive"])]))
    return path


def download(run: Invocation) -> Value:
    """`urlretrieve` saves to the file that it is given, or else to a temporary one, and returns its name."""
    path = (_argument(run, 1, "--filename", "--out") or [Value("/tmp/download" + HOLE)])[0]
    run.analysis.files.write(path, run.analysis.fetch((_argument(run, 0, "--url") or [UNKNOWN])[0]))
    return path


def deserialise(run: Invocation) -> Value | None:
    """Loading a pickle runs it. One's own files are taken on trust; what is fetched or disguised is not."""
    data = (run.call.argv or [EMPTY])[0]
    loaders = [value.text.lower() for value in _argument(run, 1, "--loader")]
    if run.call.name.startswith("yaml.") and any(
        "unsafe" not in it and ("safe" in it or "base" in it) for it in loaders
    ):
        return None
    if "takes-path" in run.call.program.tags:
        # Models and data sets are fetched in order to be loaded, so only the advice applies.
        run.taken.append(run.analysis.files.read(data))
    elif data.labels & {Label.REMOTE, Label.DECODED}:
        run.analysis.emit(Kind.EXECUTE, "pickle", data=Value(data.text, data.labels - {Label.SOCKET}))
    elif _PICKLED_CALL.search(data.text) or "!!python/object/apply" in data.text:
        run.analysis.emit(Kind.EXECUTE, "pickle", ["unresolved"], data)
    # Byte code that is written out in the source can be read by nobody.
    return derived([data], Label.DECODED) if run.call.name == "marshal.loads" and data.known else None


def signal(run: Invocation) -> None:
    """Tells a process that a search turned up from one that the code started itself."""
    probes = run.call.words[1:2] == ["0"]
    if Label.FOUND in derived([run.call.receiver, *run.call.argv]).labels and not probes:
        run.analysis.emit(Kind.CALL, run.call.name, ["kills-found"])
