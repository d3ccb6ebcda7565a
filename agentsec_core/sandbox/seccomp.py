"""The system-call filter, compiled by libseccomp once and then cached."""

import errno
import functools
import os
import sys

from agentsec_core._state import cached_bytes
from agentsec_core.errors import SandboxError

_REFUSED = (
    # Other processes' memory and files
    "ptrace process_vm_readv process_vm_writev process_madvise pidfd_getfd kcmp "
    # Ways into the kernel that ordinary work does without; io_uring also goes round this filter
    "io_uring_setup io_uring_enter io_uring_register bpf perf_event_open userfaultfd fanotify_init "
    # The person's keyrings, which no namespace separates
    "add_key keyctl request_key "
    # Another view of the file system
    "mount umount umount2 pivot_root chroot setns open_tree move_mount fsopen fsconfig fsmount fspick mount_setattr "
    "open_by_handle_at "
    # The machine itself
    "reboot kexec_load kexec_file_load init_module finit_module delete_module swapon swapoff acct quotactl syslog "
    "settimeofday clock_settime iopl ioperm vhangup"
)
_ALLOW, _ERRNO = 0x7FFF0000, 0x00050000
_GREATER, _MASKED_EQUAL = 6, 7
_INT = 0xFFFFFFFF  # The kernel ignores the upper half of an `int` argument, so a comparison must too.
_NEW_USER_NAMESPACE = 0x10000000
_TIOCSTI, _TIOCLINUX = 0x5412, 0x541C
_UNIX, _INET, _INET6, _NETLINK = 1, 2, 10, 16
_DATAGRAM, _RAW = 2, 3

_Rule = tuple[str, int, tuple[int, int, int, int] | None]
"""A call, the error it gets, and a comparison: argument, operator and two operands."""


@functools.cache
def program(shares_network: bool) -> bytes:
    """The filter in the form that bubblewrap loads. A call of another architecture ends its thread."""
    rules = _rules(shares_network)
    source = repr((os.uname().machine, sys.maxsize, rules)).encode()
    return cached_bytes(f"seccomp {shares_network}", source, lambda: _compile(rules))


def _rules(shares_network: bool) -> list[_Rule]:
    def refuse(call: str, argument: int, mask: int, value: int) -> _Rule:
        return call, errno.EPERM, (argument, _MASKED_EQUAL, mask, value)

    # Abstract sockets belong to the network, so with the host's network they would lead to its services.
    families = {_INET, _INET6, _NETLINK} | (set() if shares_network else {_UNIX})
    return [
        *((call, errno.EPERM, None) for call in _REFUSED.split()),
        ("clone3", errno.ENOSYS, None),  # Its flags cannot be inspected. On this error, libc uses `clone`.
        refuse("clone", int(os.uname().machine.startswith("s390")), _NEW_USER_NAMESPACE, _NEW_USER_NAMESPACE),
        refuse("unshare", 0, _NEW_USER_NAMESPACE, _NEW_USER_NAMESPACE),
        *(refuse("ioctl", 1, _INT, request) for request in (_TIOCSTI, _TIOCLINUX)),
        *(refuse("socket", 0, _INT, family) for family in range(_NETLINK) if family not in families),
        ("socket", errno.EPERM, (0, _GREATER, _NETLINK, 0)),
        *(refuse("socketpair", 1, 0xF, kind) for kind in (_DATAGRAM, _RAW) if shares_network),
    ]


def _compile(rules: list[_Rule]) -> bytes:
    import ctypes as c
    import ctypes.util

    class Comparison(c.Structure):
        _fields_ = (("argument", c.c_uint), ("operator", c.c_int), ("a", c.c_uint64), ("b", c.c_uint64))

    def check(status: int) -> None:
        if status < 0:
            raise SandboxError(f"libseccomp could not build the filter: {os.strerror(-status)}")

    try:
        library = c.CDLL(ctypes.util.find_library("seccomp") or "libseccomp.so.2")
    except OSError:
        raise SandboxError("the sandbox needs libseccomp: `apt install libseccomp2`, or conda-forge's") from None
    library.seccomp_init.restype = c.c_void_p
    context = c.c_void_p(library.seccomp_init(c.c_uint32(_ALLOW)))
    try:
        for call, error, comparison in rules:
            number = library.seccomp_syscall_resolve_name(call.encode())
            if number == -1:
                raise SandboxError(f"this libseccomp does not know `{call}`; install version 2.5.2 or later")
            given = c.byref(Comparison(*comparison)) if comparison else None
            check(library.seccomp_rule_add_array(context, c.c_uint32(_ERRNO | error), number, bool(given), given))
        with open(os.memfd_create("filter"), "rb") as file:
            check(library.seccomp_export_bpf(context, file.fileno()))
            file.seek(0)
            return file.read()
    finally:
        library.seccomp_release(context)
