"""The hook process. While a resident process answers, it imports nothing that Python has not loaded by itself."""

import os
import sys
import time

from agentsec_integrations.resident import client

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

MAX_INPUT_BYTES = 32 * 1024 * 1024
SECONDS, MOST_SECONDS, HOST_SECONDS = 25, 55, 60
"""The hook's own deadline, and the host's. A host lets the call through when its own passes, so ours comes first."""
TIMEOUTS = ("PROMPT_SCANNER_TIMEOUT", "CODE_SCANNER_TIMEOUT", "PII_CHECKER_TIMEOUT", "SKILL_LEDGER_TIMEOUT")
_PER_CALLER = (
    *("PROMPT_SCANNER_", "CODE_SCANNER_", "PII_CHECKER_", "SKILL_LEDGER_MODE", "SKILL_LEDGER_HOOK_", "OBSERVABILITY_"),
    *("AGENT_SEC_INVOCATION_ID", "CLAUDE_CODE_ENTRYPOINT"),
)
_USAGE = """\
Usage: agent-sec-hook [--trace-context JSON] HOST

Reads one event of an agent host from standard input, and answers in that host's format.
HOST is claude-code, codex, qwen, qoder, cosh or xiaoo. `agent-sec-cli hooks install` registers it.
"""


def seconds_in(text: str) -> float:
    """0 for a value that is no timeout."""
    try:
        return min(float(text), MOST_SECONDS) if float(text) > 0 else 0
    except ValueError:
        return 0


def deadline(variables: "Mapping[str, str]") -> float:
    """One check does the work of all four scanners, so it gets the longest time that any was given."""
    return max(seconds_in(variables.get(name, "0")) for name in TIMEOUTS) or SECONDS


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or arguments[0] in ("-h", "--help"):
        _finish((0, _USAGE, "") if arguments else (2, "", _USAGE))
    data = sys.stdin.buffer.read(MAX_INPUT_BYTES + 1)
    environment = dict(os.environ)
    variables = {name: value for name, value in environment.items() if name.startswith(_PER_CALLER)}
    try:
        folder = os.getcwd()
    except OSError:  # It has been deleted.
        folder = os.path.abspath(os.sep)
    request, seconds = (arguments, variables, folder, data), deadline(variables)
    if "xiaoo" in arguments:  # It waits 30 seconds, and no setting changes that.
        seconds = min(seconds, SECONDS)
    until = time.monotonic() + seconds
    try:
        answer = client.ask(request, environment, until)
        if answer is None:
            from agentsec_integrations.hooks.alone import decide

            answer = decide(request, client.left(until))
    except TimeoutError:
        from agentsec_integrations.hooks.faults import late

        answer = late(request, seconds)
    _finish(answer)


def _finish(answer: client.Answer) -> None:
    status, output, errors = answer
    for stream, text in ((sys.stdout, output), (sys.stderr, errors)):
        if text:
            stream.buffer.write(text.encode(errors="backslashreplace"))
            stream.buffer.flush()
    os._exit(status)  # Tearing the interpreter down would be a tenth of the run.
