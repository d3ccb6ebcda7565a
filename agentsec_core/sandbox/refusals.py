"""Tells whoever ran a command what the sandbox kept from it, and what to do instead.

The kernel does not report refusals, so these are read from the command's own errors and checked against the view.
"""

import os
import re
from collections.abc import Iterator, Sequence

from agentsec_core.sandbox.view import Access, View

_PATHS = re.compile(r"""['"‘`]([^'"’`\n]{1,512})['"’`]|([^\s'":,()]{1,512})""")
_FILE_ERRORS = re.compile(
    r"Read-only file system|Permission denied|No such file|nonexistent|resource busy|not found|Fail\w+ to open|"
    r"could not write|unsupported file type"
)
_NETWORK_ERRORS = re.compile(
    r"(?i)could not resolve|name resolution|name or service not known|network is unreachable|connection refused|"
    r"(?:failed to|couldn't) connect|EAI_AGAIN|ENOTFOUND|ECONNREFUSED"
)
_MOST_PATHS = 5
_LIMITS = {
    "timeout": "It ran for longer than {0.timeout:g} s and was stopped. Do less at a time, or raise `--timeout`.",
    "memory_mb": "Its memory is limited to {0.memory_mb} MB. Use less, or raise `--memory-mb`.",
    "processes": "It is limited to {0.processes} processes and threads. Start fewer, or raise `--processes`.",
    "output": "It printed more than can be kept and was stopped. Send its output to a file.",
}


def of_limit(limit: str, view: View) -> str:
    return _LIMITS[limit].format(view.policy)


def of_host(host: str) -> str:
    return f"{host} is not among the granted hosts. Use one that is, or ask for `--host {host}`."


def of_errors(errors: str, view: View, cwd: str, removed: Sequence[str]) -> Iterator[str]:
    """What explains the errors of a command that failed."""
    policy, notes = view.policy, dict[str, None]()
    for line in filter(_FILE_ERRORS.search, errors.splitlines()[-50:]):
        names = [quoted or bare for quoted, bare in _PATHS.findall(line)]
        for name in names[1:] or names:  # The first is the program that speaks.
            if note := _of_path(os.path.join(cwd, name.replace("\0", "")), view, line):
                notes[note] = None
    yield from list(notes)[:_MOST_PATHS]
    if not notes and "Read-only file system" in errors:
        writable = "/tmp is" if policy.read_only else "the working folder and /tmp are"
        yield f"That path cannot be written: only {writable} writable. Write there, or ask for `--write PATH`."
    if not policy.network and _NETWORK_ERRORS.search(errors):
        yield (
            "The granted hosts are reached only through the proxy in $HTTPS_PROXY. Use it, or ask for `--network`."
            if policy.hosts
            else "There is no network. Work with local files, or ask for `--host NAME`."
        )
    if "Operation not permitted" in errors:
        yield "Debugging, mounting, new namespaces and an administrator's calls are refused. Do without them."
    if policy.memory_mb and re.search(r"(?i)MemoryError|allocate|out of memory|bad_alloc|No space left", errors):
        yield of_limit("memory_mb", view)
    if policy.processes and re.search(r"(?i)fork|temporarily unavailable|new thread", errors):
        yield of_limit("processes", view)
    for name in removed:
        if name in errors:
            yield f"${name} looks secret and was removed. Do without it, or ask for `--variable {name}`."


def _of_path(given: str, view: View, line: str) -> str:
    path = os.path.realpath(given)
    access, exists = view.access(path), os.path.exists(path)
    is_secret = exists and not view.knowledge.secret.isdisjoint(view.knowledge.places(path))
    if access is Access.HIDDEN or (is_secret and access in (Access.ABSENT, Access.PRIVATE)):
        return f"{path} is hidden, as credentials, sockets and the guard's state are. Do without it, or ask the person."
    refused = re.search("Read-only|busy|Permission denied|Fail|could not write", line)
    fixed = access is Access.READ or (access is Access.WRITE and path in view.mounts and "busy" in line)
    if fixed and refused and not view.policy.read_only and path.startswith(view.workspace + "/"):
        if exists or os.path.dirname(path) in view.mounts:
            return f"{path} decides what runs outside the sandbox, so it is read-only. Ask the person to change it."
    elif access in (Access.READ, Access.ABSENT) and refused and not path.startswith((view.workspace, "/dev", "/proc")):
        return f"{path} cannot be written. Write in the working folder or /tmp, or ask for `--write PATH`."
    if access in (Access.ABSENT, Access.PRIVATE) and not path.startswith(("/dev", "/proc")) and path != "/":
        if exists and path not in view.mounts:
            return f"{path} is outside the sandbox. Work in the working folder, or ask for `--read` or `--write` on it."
        if os.path.isdir(folder := os.path.dirname(path)) and access is Access.ABSENT:
            return f"{folder} is outside the sandbox. Work in the working folder, or ask for `--write` on it."
    return ""
