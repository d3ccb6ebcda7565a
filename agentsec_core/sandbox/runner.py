"""One confined run, from laying out its view to explaining how it ended."""

from __future__ import annotations

import contextlib
import os
import shutil
import signal
import sys
import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING

from agentsec_core.errors import InputError, SandboxError
from agentsec_core.sandbox import refusals, seccomp
from agentsec_core.sandbox.knowledge import Knowledge
from agentsec_core.sandbox.results import Request, SandboxResult
from agentsec_core.sandbox.sieve import Sieve
from agentsec_core.sandbox.survey import Survey
from agentsec_core.sandbox.view import Access, View
from agentsec_core.scanner import Scanner
from agentsec_core.scanner.evidence import excerpt

if TYPE_CHECKING:
    from agentsec_core.sandbox.process import Ending, Launch, Process

SYSTEM_PATH = "/usr/bin:/bin:/usr/local/bin"
_FORWARDED = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2", "SIGWINCH", "SIGTSTP")
_TIMED_OUT, _NOT_STARTED = 124, 127


class Runner:
    def __init__(self, knowledge: Knowledge, scanner: Scanner, state: list[str]) -> None:
        self._knowledge, self._state = knowledge, state
        self._survey, self._sieve = Survey(knowledge), Sieve(knowledge, scanner)

    @contextlib.contextmanager
    def process(self, signals: bool) -> Iterator[Process]:
        """A process yet to be run, which with `signals` gets those that this one is sent."""
        if sys.platform != "linux":
            raise SandboxError("the sandbox needs Linux, so the command was not run; use WSL 2 or a Linux machine")
        if signals and threading.current_thread() is not threading.main_thread():
            raise InputError("only the main thread can pass signals on")
        from agentsec_core.sandbox.process import Process

        process = Process()

        def forward(number: int, _: object) -> None:
            if number == signal.SIGTSTP:  # A process group without a terminal would ignore it.
                process.send(signal.SIGSTOP)
                signal.raise_signal(signal.SIGSTOP)
                number = signal.SIGCONT
            process.send(number)

        with contextlib.ExitStack() as stack:
            for number in (signal.Signals[name] for name in _FORWARDED if signals):
                if signal.getsignal(number) is not signal.SIG_IGN:
                    stack.callback(signal.signal, number, signal.signal(number, forward))
            yield process

    def run(self, request: Request, process: Process) -> SandboxResult:
        from agentsec_core.sandbox import upkeep
        from agentsec_core.sandbox.process import Launch, memory_file

        policy = request.policy
        variables, removed = self._sieve.split(request.variables, policy.variables)
        variables |= {name: "/tmp" for name in ("TMPDIR", "TMP", "TEMP") if name in variables}
        view = View(self._knowledge, policy, request.workspace, self._state)
        view.show(_program_folders(request))
        if view.access(request.cwd) not in (Access.READ, Access.WRITE):
            raise InputError(f"the command would start in {request.cwd}, outside the working folder {view.workspace}")
        bubblewrap, program = _bubblewrap(view), seccomp.program(policy.network)
        with contextlib.ExitStack() as stack:
            proxy = None
            if policy.hosts and not policy.network:
                from agentsec_core.sandbox.proxy import Proxy

                proxy = stack.enter_context(contextlib.closing(Proxy(policy.hosts)))
                variables |= proxy.variables()
            stack.enter_context(upkeep.stand_ins(view))
            view.restrict(self._survey, self._sieve.secret_files())
            held: list[int] = []

            def hold(path: str) -> int:
                held.append(stack.enter_context(upkeep.held(path)))
                return held[-1]

            def offer(content: bytes) -> int:
                held.append(memory_file(content))
                stack.callback(os.close, held[-1])
                return held[-1]

            options = view.arguments(stack.enter_context(upkeep.temporary_folder(view)), hold, offer)
            options += ["--chdir", request.cwd, *([] if policy.network else ["--unshare-net"])]
            options += [word for name, value in variables.items() for word in ("--setenv", name, value)]
            prepare = proxy.attach if proxy else None
            launch = Launch(
                bubblewrap, options, held, program, request.words, policy, request.input, request.capture, prepare
            )
            links, fixed = upkeep.links_among(view.settings), upkeep.fixed_settings(view)
            try:
                ending = process.run(launch)
            finally:
                moved = upkeep.set_aside(view, self._survey, links, fixed)
            code = _exit_code(ending, process, launch)
        notes = [refusals.of_limit(ending.limit, view)] if ending.limit else []
        notes += map(refusals.of_host, proxy.refused if proxy else ())
        notes += [
            f"{path} would decide what runs outside the sandbox, so it was renamed to *{upkeep.SET_ASIDE}. "
            "Ask the person to review it."
            for path in moved
        ]
        errors = ending.stderr[-8192:].decode(errors="replace")
        if code or "Read-only file system" in errors:
            notes += refusals.of_errors(errors, view, request.cwd, removed)
        outputs = (ending.stdout, ending.stderr) if request.capture else (b"", b"")
        return SandboxResult(code, *outputs, tuple(excerpt(it, width=600) for it in dict.fromkeys(notes)), ending.limit)


def _program_folders(request: Request) -> list[str]:
    """The folders on PATH, and the `bin` of a program that is named by its path."""
    folders = request.variables.get("PATH", "").split(":")
    if "/" in request.words[0]:
        named = os.path.dirname(os.path.join(request.cwd, request.words[0]))
        folders += [named] if named.endswith("/bin") else []
    return [os.path.normpath(it) for it in dict.fromkeys(folders) if it.startswith("/")]


def _bubblewrap(view: View) -> str:
    """The system's before any on PATH, and never one that a confined command could have put there."""
    for folder in f"{SYSTEM_PATH}:{os.environ.get('PATH', '')}".split(":"):
        found = folder.startswith("/") and shutil.which("bwrap", path=folder)
        if found and view.access(real := os.path.realpath(found)) is not Access.WRITE:
            return real
    raise SandboxError(
        "the sandbox needs bubblewrap, so the command was not run; "
        "install it with `apt install bubblewrap`, `dnf install bubblewrap` or from conda-forge"
    )


def _exit_code(ending: Ending, process: Process, launch: Launch) -> int:
    if ending.code is not None:
        return ending.code
    if ending.limit or process.stopped_by:
        return _TIMED_OUT if ending.limit == "timeout" else 128 + (process.stopped_by or signal.SIGKILL)
    # Either the program is missing or the sandbox could not be set up. One that is sure to be there tells which.
    trial = type(process)().run(launch._replace(command=["/bin/sh", "-c", ":"], capture=True, prepare=None))
    if trial.code is not None:
        return _NOT_STARTED
    why = excerpt(os.fsdecode(trial.stderr).strip(), width=300)
    raise SandboxError(
        f"the sandbox could not be set up, so the command was not run ({why}). "
        "It needs bubblewrap 0.10 or later and unprivileged user namespaces, which a container's or AppArmor's "
        "profile may forbid"
    )
