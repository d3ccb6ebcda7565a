"""Starts bubblewrap and sees one command through: its streams, signals and limits."""

import contextlib
import json
import os
import resource
import select
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from agentsec_core.settings.sandbox import SandboxPolicy

MOST_CAPTURED = 64 << 20
_TAIL = 8192
_WATCH_SECONDS = 0.02
_ISOLATION = (
    "--unshare-user", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try",
    "--cap-drop", "ALL", "--new-session", "--die-with-parent",
)  # fmt: skip


class Launch(NamedTuple):
    bubblewrap: str
    options: list[str]
    descriptors: list[int]
    """Those that the options name."""
    filter: bytes
    command: Sequence[str]
    policy: SandboxPolicy
    input: bytes | None = None
    capture: bool = True
    prepare: Callable[[int], None] | None = None
    """Is given the sandbox's first process, before the command starts."""


class Ending(NamedTuple):
    code: int | None
    """None if the command never started, or was stopped from outside."""
    stdout: bytes
    stderr: bytes
    """If it was passed through, only its end."""
    limit: str
    """The limit that stopped it."""


class Process:
    """`run` blocks in one thread, to whose life the sandbox is tied. `send` may come from any, at any time."""

    def __init__(self) -> None:
        self.stopped_by = 0
        """A signal that ended the run before the command could handle it."""
        self._outer: subprocess.Popen[bytes] | None = None
        self._first = 0
        self._limit = ""
        self._ended = False

    def send(self, number: int) -> None:
        """Signal the command and its process group, as a terminal would."""
        with contextlib.suppress(ProcessLookupError):
            if number != signal.SIGKILL and "2" in self._members():
                os.killpg(self._first, number)
            elif number not in (signal.SIGWINCH, signal.SIGCONT, signal.SIGSTOP):
                self.stopped_by = self.stopped_by or number
                self._kill()

    def run(self, launch: Launch) -> Ending:
        with contextlib.ExitStack() as ours:
            with contextlib.ExitStack() as theirs:
                status, status_end = os.pipe()
                gate_end, gate = os.pipe()
                # In a file, the options and so the variables stay out of the machine's process list.
                options = os.fsencode("\0".join([*_ISOLATION, *launch.options, ""]))
                given = {"--args": memory_file(options), "--seccomp": memory_file(launch.filter)}
                given |= {"--json-status-fd": status_end, "--block-fd": gate_end}
                stdin = memory_file(launch.input or b"") if launch.capture or launch.input is not None else None
                for stack, descriptors in ((ours, (status, gate)), (theirs, (*given.values(), stdin))):
                    for descriptor in descriptors:
                        if descriptor is not None:
                            stack.callback(os.close, descriptor)
                stdout, stderr = _outputs(launch.capture)
                words = [word for option, descriptor in given.items() for word in (option, str(descriptor))]
                self._outer = outer = subprocess.Popen(
                    [launch.bubblewrap, *words, "--", *launch.command],
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    env={},
                    pass_fds=[*given.values(), *launch.descriptors],
                    start_new_session=True,
                )
            ours.enter_context(outer)
            ours.callback(self._finish)
            return self._supervise(launch, outer, status, gate)

    def _supervise(self, launch: Launch, outer: "subprocess.Popen[bytes]", status: int, gate: int) -> Ending:
        reports = b""
        while b"\n" not in reports and (more := os.read(status, 4096)):
            reports += more
        if reports:
            self._first = json.loads(reports.partition(b"\n")[0])["child-pid"]
            with contextlib.suppress(ProcessLookupError, BrokenPipeError):  # Setting up has failed, and will say why.
                _set_limits(self._first, launch.policy)
                if launch.prepare:
                    launch.prepare(self._first)
                if self.stopped_by:
                    self._kill()
                else:
                    os.write(gate, b".")
        read = self._pump(launch, outer, status)
        lines = map(json.loads, (reports + read[0]).splitlines())
        code = next((it["exit-code"] for it in lines if "exit-code" in it), None)
        self._ended = code is not None
        stopped = self._limit or self.stopped_by
        return Ending(
            None if stopped else code, bytes(read[1]), bytes(read[2] or read[1] * (not launch.capture)), self._limit
        )

    def _pump(self, launch: Launch, outer: "subprocess.Popen[bytes]", status: int) -> list[bytearray]:
        """Read the status and both outputs to their ends, watching the limits meanwhile."""
        policy, read, poll = launch.policy, [bytearray(), bytearray(), bytearray()], select.poll()
        streams = {status: 0} | {pipe.fileno(): at for at, pipe in ((1, outer.stdout), (2, outer.stderr)) if pipe}
        for descriptor in streams:
            poll.register(descriptor, select.POLLIN)
        watches = bool(policy.timeout or policy.memory_mb or policy.processes)
        started = looked = time.monotonic()
        while streams:
            for descriptor, _ in poll.poll(_WATCH_SECONDS * 1000 if watches else None):
                at, data = streams[descriptor], os.read(descriptor, 1 << 16)
                read[at] += data
                if at and not launch.capture:
                    del read[at][:-_TAIL]
                    self._pass_on(at, data, started + policy.timeout if policy.timeout else 0)
                elif len(read[at]) > MOST_CAPTURED:
                    self._stop("output")
                if not data:
                    poll.unregister(descriptor)
                    del streams[descriptor]
            if watches and 0 in streams.values() and time.monotonic() - looked >= _WATCH_SECONDS:
                looked = time.monotonic()
                self._watch(policy, looked - started)
        return read

    def _pass_on(self, descriptor: int, data: bytes, deadline: float) -> None:
        """A reader that stalls holds the command up, but not past its time."""
        try:
            while data:
                wait = max(deadline - time.monotonic(), 0) if deadline else None
                if not select.select([], [descriptor], [], wait)[1]:
                    self._stop("timeout")
                    return
                data = data[os.write(descriptor, data[: select.PIPE_BUF]) :]
        except OSError:
            self.send(signal.SIGPIPE)

    def _watch(self, policy: SandboxPolicy, seconds: float) -> None:
        """The kernel limits each process's memory, not their sum, and lets root start any number of them."""
        members = self._members() if policy.memory_mb or policy.processes else []
        if policy.timeout and seconds > policy.timeout:
            self._stop("timeout")
        elif policy.processes and len(members) > policy.processes + 1:
            self._stop("processes")
        elif policy.memory_mb and sum(map(self._kilobytes, members)) > policy.memory_mb << 10:
            self._stop("memory_mb")

    def _members(self) -> list[str]:
        """The ids that the sandbox's processes have inside it."""
        folder = f"/proc/{self._first}/root/proc"
        with contextlib.suppress(OSError):
            if os.stat(folder).st_dev != os.stat("/proc").st_dev:  # Until it is set up, that is the machine's.
                return list(filter(str.isdigit, os.listdir(folder)))
        return []

    def _kilobytes(self, member: str) -> int:
        with contextlib.suppress(OSError), open(f"/proc/{self._first}/root/proc/{member}/status", "rb") as file:
            return sum(int(line.split()[1]) for line in file if line.startswith((b"RssAnon:", b"RssShmem:")))
        return 0

    def _stop(self, limit: str) -> None:
        self._limit = self._limit or limit
        self._kill()

    def _kill(self) -> None:
        """With its first process, a PID namespace loses all."""
        if self._first and self._outer and self._outer.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._first, signal.SIGKILL)

    def _finish(self) -> None:
        """Return only once nothing is left that could write."""
        with contextlib.suppress(OSError):
            first = os.pidfd_open(self._first)
            try:
                self._kill()
                if not self._ended or self._has_children():  # Otherwise the kernel is only tidying up.
                    poll = select.poll()
                    poll.register(first, select.POLLIN)
                    poll.poll(5000)
            finally:
                os.close(first)
        self._first = 0
        if self._outer:
            self._outer.kill()

    def _has_children(self) -> bool:
        """Every process that the command left behind descends from the first."""
        with contextlib.suppress(OSError), open(f"/proc/{self._first}/task/{self._first}/children", "rb") as file:
            return bool(file.read(1))
        return True


def memory_file(content: bytes) -> int:
    descriptor = os.memfd_create("agent-sec")
    with open(descriptor, "wb", closefd=False) as file:
        file.write(content)
        file.seek(0)
    return descriptor


def _outputs(capture: bool) -> tuple[int | None, int | None]:
    """Errors are read on their way, to explain refusals. A terminal is left alone; a shared stream stays one."""
    if capture:
        return subprocess.PIPE, subprocess.PIPE
    if os.isatty(2):
        return None, None
    return (subprocess.PIPE, subprocess.STDOUT) if os.path.sameopenfile(1, 2) else (None, subprocess.PIPE)


def _set_limits(pid: int, policy: SandboxPolicy) -> None:
    # Set inside the new user namespace, the count of processes is the sandbox's alone. One is bubblewrap's own.
    wanted = {
        resource.RLIMIT_DATA: policy.memory_mb << 20,
        resource.RLIMIT_NPROC: policy.processes + bool(policy.processes),
    }
    for kind, value in wanted.items():
        if value:
            ceiling = resource.getrlimit(kind)[1]
            value = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
            resource.prlimit(pid, kind, (value, value))
