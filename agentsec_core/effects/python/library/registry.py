"""The Windows registry, whose keys are treated as paths such as `hkcu:/Software`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agentsec_core.effects.python.library.table import function
from agentsec_core.effects.python.objects import Arguments, Obj, Thing, text_of
from agentsec_core.effects.value import EMPTY, UNKNOWN, Value, join

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python


def _key(key: Obj, below: Value = EMPTY) -> Value:
    hive = key.name.rpartition(".")[2] if isinstance(key, Thing) else ""
    root = Value(hive) if hive.startswith("HKEY_") else text_of(key)
    return join([root, below], "/") if below.text else root


@function("OpenKey OpenKeyEx CreateKey CreateKeyEx", "winreg")
def _open(_: Python, arguments: Arguments) -> Obj:
    return _key(arguments.get(0, "key"), arguments.text(1, "sub_key", default=EMPTY))


@function("winreg.ConnectRegistry")
def _connect(_: Python, arguments: Arguments) -> Obj:
    return _key(arguments.get(1))


@function("SetValue SetValueEx DeleteValue DeleteKey DeleteKeyEx QueryValue QueryValueEx SaveKey", "winreg")
def _access(py: Python, arguments: Arguments) -> Obj:
    files, verb = py.analysis.files, arguments.name.removeprefix("winreg.")
    path = _key(arguments.get(0), EMPTY if verb == "SaveKey" else arguments.text(1, default=EMPTY))
    if verb.startswith("Set"):
        files.write(path, arguments.text(4 if verb.endswith("Ex") else 3))
    elif verb.startswith("Delete"):
        files.delete(path, ["recursive"] if "Key" in verb else [])
    else:
        return files.read(path)
    return UNKNOWN
