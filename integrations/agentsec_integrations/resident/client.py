"""Reaches the resident process. Importing `socket`, `json` or `pathlib` here would double the time of a hook."""

import _socket
import marshal
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

Request = tuple[list[str], dict[str, str], str, bytes]
"""A hook's arguments, mode variables, folder and input."""
Answer = tuple[int, str, str]
"""Its exit status, output and error output."""

AVAILABLE = os.name == "posix"
SWITCH, IDLE = "AGENT_SEC_RESIDENT", "AGENT_SEC_RESIDENT_IDLE"
_READ_ONCE = (
    *("AGENT_SEC_", "AGENT_MOSS_", "ACTRAIL_", "OTEL_EXPORTER_OTLP_", "OTEL_SERVICE_NAME", "XDG_CONFIG_HOME"),
    *("XDG_DATA_HOME", "PROMPT_SCANNER_L2_MODEL", "SKILL_LEDGER_PASSPHRASE", "CLAUDE_CONFIG_DIR", "CODEX_HOME"),
    *("HERMES_HOME", "OPENCLAW_STATE_DIR", "QWEN_HOME"),
)
"""The variables that the core reads for a whole process. Callers that differ in them get a process each."""
_NO_DIFFERENCE = ("AGENT_SEC_INVOCATION_ID", SWITCH, IDLE)
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}
"""Or numpy would start a thread for each core, to multiply a few small matrices."""
_PRIME = 2**64 - 59
_ATTEMPTS = 4


def folder() -> str:
    """Where the sockets are. The rules keep an agent from writing here, as they could not in a shared folder."""
    data = os.environ.get("AGENT_SEC_DATA_DIR", "").strip() or "~/.local/share/agent-sec"
    return os.path.abspath(os.path.join(os.path.expanduser(data), "run"))


def name_for(environment: dict[str, str]) -> str:
    """Names the process that would decide just as this one would."""
    variables = sorted(it for it in environment.items() if it[0].startswith(_READ_ONCE) and it[0] not in _NO_DIFFERENCE)
    # A home folder may be shared with other machines and containers, which see other files.
    machine = os.uname().nodename, os.stat("/").st_dev, environment.get("HOME")
    identity = ascii((machine, sys.prefix, sys.hexversion, __file__, variables))
    return f"{int.from_bytes(identity.encode()) % _PRIME:016x}"


def is_private(path: str) -> bool:
    status = os.stat(path)
    return status.st_uid == os.getuid() and not status.st_mode & 0o077


def is_wanted(environment: dict[str, str]) -> bool:
    return AVAILABLE and environment.get(SWITCH, "").strip().lower() not in ("0", "off", "false", "no")


def left(until: float) -> float:
    """The seconds to a deadline. Every step shares one, or together they could outlast the host's patience."""
    if (seconds := until - time.monotonic()) <= 0:
        raise TimeoutError
    return seconds


def ask(request: Request, environment: dict[str, str], until: float) -> Answer | None:
    """The resident process's answer, starting one if need be. None if there can be none; `TimeoutError` if late."""
    if not is_wanted(environment):
        return None
    place, name = folder(), name_for(environment)
    for _ in range(_ATTEMPTS):  # One whose rules or code have changed hangs up, and makes way for the next.
        try:
            answer: Answer = exchange(place, name, request, until)  # type: ignore[assignment]
            return answer
        except TimeoutError:
            raise
        except (OSError, EOFError):
            from agentsec_integrations.resident import control

            try:
                control.start(place, name)
            except OSError:
                break
    return None


def exchange(place: str, name: str, message: object, until: float) -> object:
    """One message each way. Both ends are one user's and one Python's, so `marshal` is safe, and free to import."""
    if not is_private(place):
        raise PermissionError(f"{place} is open to other users")
    link = _socket.socket(_socket.AF_UNIX)
    try:
        link.settimeout(left(until))
        within(place, link.connect, f"{name}.sock")
        link.sendall(marshal.dumps(message))  # type: ignore[arg-type]
        link.shutdown(_socket.SHUT_WR)
        link.settimeout(left(until))
        return receive(link)
    finally:
        link.close()


def receive(link: _socket.socket) -> object:
    parts = []
    while part := link.recv(1 << 16):
        parts.append(part)
    return marshal.loads(b"".join(parts))


def within(place: str, use: "Callable[[str], None]", file: str) -> None:
    """A socket's address holds about 100 bytes, so one in a deep folder is named from inside that folder."""
    if len(os.fsencode(path := os.path.join(place, file))) < 100:
        use(path)
        return
    here = os.open(".", os.O_RDONLY)
    try:
        os.chdir(place)
        use(file)
    finally:
        os.fchdir(here)
        os.close(here)
