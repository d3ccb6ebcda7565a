"""Runs a command where the kernel holds it to its folder, whatever it turns out to do."""

from __future__ import annotations

import contextlib
import os
import shlex
import signal
import time
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal, Self, Unpack

from agentsec_core._state import config_dir, data_dir
from agentsec_core._threads import twin
from agentsec_core.effects.action import analyse_code
from agentsec_core.errors import AgentSecError, InputError, SandboxError
from agentsec_core.sandbox import needs
from agentsec_core.sandbox.knowledge import knowledge_of
from agentsec_core.sandbox.needs import Explanation
from agentsec_core.sandbox.results import Options, Request, SandboxResult
from agentsec_core.scanner import Scanner
from agentsec_core.scanner.engine import Engine
from agentsec_core.settings import Settings
from agentsec_core.settings.sandbox import SandboxPolicy
from agentsec_core.values import Profile

if TYPE_CHECKING:
    from agentsec_core.auditor import Auditor
    from agentsec_core.sandbox.process import Process
    from agentsec_core.sandbox.runner import Runner

__all__ = ["Explanation", "Sandbox", "SandboxPolicy", "SandboxResult"]

Command = str | Sequence[str | os.PathLike[str]]


class Sandbox:
    """Confines commands on Linux. It judges nothing: that is what a `Guard` is for.

    A command is a list of words, or a text for bash. With `auditor=False` nothing is recorded.
    """

    def __init__(
        self,
        policy: SandboxPolicy | None = None,
        *,
        settings: Settings | None = None,
        auditor: Auditor | Literal[False] | None = None,
    ) -> None:
        from agentsec_core.auditor import Auditor

        self.policy = _checked(policy) or SandboxPolicy()
        self._engine, self._scanner = Engine(settings, None), Scanner(settings)
        self._owns_auditor = auditor is None
        self.auditor = None if auditor is False else auditor or Auditor(settings, rules=self._engine.rules)
        state = [data_dir(), config_dir(), *([self.auditor.folder] if self.auditor else [])]
        self._state = list(dict.fromkeys(map(str, state)))
        self._engine.derived(self._new_runner)

    @property
    def _runner(self) -> Runner:
        """For the rules now in force."""
        return self._engine.derived(self._new_runner)

    def _new_runner(self) -> Runner:
        from agentsec_core.sandbox.runner import Runner

        return Runner(knowledge_of(self._engine.rules), self._scanner, self._state)

    def run(self, command: Command, **options: Unpack[Options]) -> SandboxResult:
        """Run a command to its end. If it cannot be confined, it does not run and `SandboxError` says why."""
        with self._runner.process(options.get("signals", False)) as process:
            return self._run(command, options, process)

    async def arun(self, command: Command, **options: Unpack[Options]) -> SandboxResult:
        """`run`, off the event loop. Cancelling it kills the command."""
        import asyncio
        from concurrent.futures import ThreadPoolExecutor

        # A thread of its own, or a few long commands would hold up every check that shares the loop's threads.
        with self._runner.process(options.get("signals", False)) as process:
            pool = ThreadPoolExecutor(1)
            running = asyncio.wrap_future(pool.submit(self._run, command, options, process))
            pool.shutdown(wait=False)
            try:
                return await asyncio.shield(running)
            except asyncio.CancelledError:
                process.send(signal.SIGKILL)
                with contextlib.suppress(AgentSecError):
                    await running
                raise

    def explain(self, command: Command, *, cwd: str | os.PathLike[str] | None = None) -> Explanation:
        """The least policy under which a command would work, as far as its text shows. Nothing is run."""
        words = _words(command)
        text = command if isinstance(command, str) else shlex.join(words)
        return needs.explain(analyse_code(text, "bash", self._engine.rules, Profile.LINUX, _folder(cwd)))

    aexplain = twin(explain)

    def close(self) -> None:
        """Write out the records, if the auditor is the sandbox's own."""
        if self.auditor and self._owns_auditor:
            self.auditor.close()

    aclose = twin(close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, command: Command, options: Options, process: Process) -> SandboxResult:
        request, started = _request(command, options, self.policy), time.monotonic()
        result, error = None, None
        try:
            result = self._runner.run(request, process)
        except (AgentSecError, OSError) as failure:
            error = failure if isinstance(failure, AgentSecError) else SandboxError(f"the sandbox failed: {failure}")
            raise error from None
        finally:
            if self.auditor:
                text = command if isinstance(command, str) else shlex.join(request.words)
                self.auditor.record(
                    "sandbox_run",
                    category="sandbox",
                    request={"command": text, "cwd": request.cwd, "policy": request.policy.as_data()},
                    result=result and result.as_record(time.monotonic() - started),
                    context=options.get("context"),
                    error=None if result else error or "it was interrupted",
                )
        return result


def _request(command: Command, options: Options, default: SandboxPolicy) -> Request:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise InputError(f"`run` has no option `{min(unknown)}`; grants and limits belong in a SandboxPolicy")
    given, variables = options.get("input"), options.get("env")
    if not isinstance(given, str | bytes | None):
        raise InputError(f"`input` must be text or bytes, not {type(given).__name__}")
    if variables is not None and not _is_environment(variables):
        raise InputError("`env` must map names to texts, with no NUL character")
    cwd = _folder(options.get("cwd"))
    return Request(
        _words(command),
        _checked(options.get("policy")) or default,
        cwd,
        _folder(options.get("workspace") or cwd),
        os.environ if variables is None else variables,
        given.encode() if isinstance(given, str) else given,
        options.get("capture", True),
    )


def _is_environment(variables: object) -> bool:
    return isinstance(variables, Mapping) and all(
        isinstance(name, str) and isinstance(value, str) and name and "=" not in name and "\0" not in name + value
        for name, value in variables.items()
    )


def _checked(policy: SandboxPolicy | None) -> SandboxPolicy | None:
    if not isinstance(policy, SandboxPolicy | None):
        raise InputError(f"expected a SandboxPolicy such as SandboxPolicy(hosts=[...]), not {type(policy).__name__}")
    return policy


def _words(command: Command) -> list[str]:
    try:
        words = ["bash", "-c", command] if isinstance(command, str) else list(map(os.fsdecode, command))
    except TypeError:
        raise InputError("a command is a text or a list of words") from None
    if not command or not words[0] or any("\0" in word for word in words):
        raise InputError("a command must not be empty or hold a NUL character")
    return words


def _folder(given: str | os.PathLike[str] | None) -> str:
    folder = os.path.realpath(os.path.expanduser(given or "."))
    if not os.path.isdir(folder):
        raise InputError(f"{folder} is not a folder")
    return folder
