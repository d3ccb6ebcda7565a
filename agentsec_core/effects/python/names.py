"""One dotted name for each library object, however the code reaches it."""

import re

from agentsec_core.effects.python.objects import NAMELESS

NAMESPACE = "__globals__"
"""The name of `globals()` and its like."""
SWEEP = "range.sweep"
"""The name of the counter of a long range of numbers or addresses."""
TEMPORARY = re.compile(r"te?mp_?(?:dir|path|folder)", re.IGNORECASE)
"""What a fragment calls a temporary folder that it got elsewhere."""
POWERFUL = frozenset(["os", "subprocess", "shutil", "builtins", "pty", NAMESPACE])
"""Modules in which a function that cannot be named could do anything."""

_MAX_PARTS = 6
# Nearly every module has these as attributes, through its own imports.
_REEXPORTED = {name: name for name in ("os", "sys", "subprocess", "shutil", "builtins", "socket", NAMESPACE)} | {
    "_os": "os",
    "_sys": "sys",
    "__builtins__": "builtins",
    "f_builtins": "builtins",
    "f_globals": NAMESPACE,
}
_SPELLINGS = {
    "posix": "os",
    "nt": "os",
    "posixpath": "os.path",
    "ntpath": "os.path",
    "__builtin__": "builtins",
    "__builtins__": "builtins",
    "_io": "io",
    "_socket": "socket",
    "_winreg": "winreg",
    "_pickle": "pickle",
    "cPickle": "pickle",
    "urllib2": "urllib.request",
    "urllib.urlopen": "urllib.request.urlopen",
    "urllib.urlretrieve": "urllib.request.urlretrieve",
    "six.moves.urllib": "urllib",
    "httplib": "http.client",
    "commands": "subprocess",
    "Cryptodome": "Crypto",
    "os.environb": "os.environ",
    "np": "numpy",
    "pd": "pandas",
}
# What a fragment means by a name that it uses without importing it.
_USUAL = {
    name: f"{module}.{name}"
    for module, members in {
        "pathlib": "Path PurePath PosixPath WindowsPath",
        "shutil": "rmtree copyfile copytree copyfileobj make_archive unpack_archive",
        "os": "system popen unlink remove removedirs chmod chown environ getenv dup2 fork setuid execv execl listdir",
        "os.path": "expanduser expandvars",
        "subprocess": "Popen check_output check_call getoutput getstatusoutput",
        "urllib.request": "urlopen urlretrieve Request",
        "base64": "b64decode b32decode b16decode b85decode a85decode urlsafe_b64decode b64encode",
        "binascii": "unhexlify a2b_base64",
        "importlib": "import_module",
        "tempfile": "mkdtemp mkstemp TemporaryDirectory NamedTemporaryFile",
        "zipfile": "ZipFile",
        "ftplib": "FTP",
        "smtplib": "SMTP",
        "pymongo": "MongoClient",
        "ctypes": "CDLL",
        "sqlalchemy": "text",
        "dotenv": "dotenv_values",
        "string": "Template",
        "operator": "attrgetter methodcaller",
        "ipaddress": "ip_network",
        "crontab": "CronTab",
        "git": "Repo",
    }.items()
    for name in members.split()
}


def member(owner: str, name: str) -> str:
    """The name of an attribute."""
    if name in _REEXPORTED and owner != "socket":
        return _REEXPORTED[name]
    if owner == "builtins":
        return name
    if owner.count(".") >= _MAX_PARTS:
        owner = owner.rpartition(".")[0]
    full = f"{owner}.{name}"
    return _SPELLINGS.get(full, full)


def module(dotted: str) -> str:
    """The name of an imported module."""
    first, *rest = dotted.split(".")
    name = _SPELLINGS.get(first, first) or NAMELESS
    for part in rest:
        name = member(name, part)
    return name


def unbound(name: str) -> str:
    """The name of something that the code uses but neither sets nor imports."""
    return _USUAL.get(name) or _SPELLINGS.get(name, name)
