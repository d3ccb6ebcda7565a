"""Each way to call agent-sec or a peer, as a function from inputs to the seconds that each took and the peak MB."""

import contextlib
import http.client
import json
import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

BIN = Path(sys.executable).parent
WORKERS = Path(__file__).absolute().parent / "workers"
CLI = BIN / "agent-sec-cli"
MOST_PROCESSES = 12
_JSON = {"Content-Type": "application/json"}
ECHO_SERVER = """
import json, sys
texts = json.load(open(sys.argv[1]))
for line in sys.stdin:
    number = json.loads(line)["id"]
    result = {"content": [{"type": "text", "text": texts[number]}]}
    print(json.dumps({"jsonrpc": "2.0", "id": number, "result": result}), flush=True)
"""


def run(command, stdin, surroundings):
    """One whole process: its seconds, peak MB and output. Exit code 1 is a verdict."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    started = time.perf_counter()
    with subprocess.Popen(command, **pipes, **surroundings) as process:
        with process.stdin:
            process.stdin.write(stdin.encode())
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1) or (process.returncode and not output):
        sys.exit(f"{command[:2]} exited with {process.returncode}")
    return time.perf_counter() - started, usage.ru_maxrss / 1024, output


def peak_of(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def worker(command, request=lambda inputs: inputs, seconds=lambda answer: answer):
    """One process that takes all the inputs, and times each itself."""

    def measure(inputs, surroundings):
        _, peak, output = run(command, json.dumps(request(inputs)), surroundings)
        return seconds(json.loads(output)), peak

    return measure


def sdk(feature, style):
    return worker([sys.executable, WORKERS / "sdk.py", feature, style])


def processes(command, stdin=lambda item, cwd: ""):
    """A process for each input."""

    def measure(inputs, surroundings):
        runs = [run(command(it), stdin(it, str(surroundings["cwd"])), surroundings) for it in inputs[:MOST_PROCESSES]]
        return [seconds for seconds, _, _ in runs], max(peak for _, peak, _ in runs[1:])

    return measure


def cli(*arguments):
    return processes(lambda item: [CLI, *arguments, item])


def hook(event, program=(sys.executable, "-E", BIN / "agent-sec-hook", "claude-code")):
    return processes(lambda _: program, lambda item, cwd: json.dumps({"session_id": "s", "cwd": cwd} | event(item)))


def resident_hook(event):
    """The peak is that of the resident process."""

    def measure(inputs, surroundings):
        try:
            seconds, _ = hook(event)(inputs, surroundings)
            (status,) = json.loads(run([CLI, "daemon", "status", "--json"], "", surroundings)[2])
            return seconds, peak_of(status["pid"])
        finally:
            run([CLI, "daemon", "stop"], "", surroundings)

    return measure


def lone_hook(event):
    """It has no peak, since the hook does not wait for the child that does the work."""

    def measure(inputs, surroundings):
        return hook(event)(inputs, surroundings | {"env": surroundings["env"] | {"AGENT_SEC_RESIDENT": "off"}})[0], 0

    return measure


@contextlib.contextmanager
def _started(command, surroundings):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(command, **pipes, **surroundings) as process:
        try:
            yield process
        finally:
            process.terminate()


def _timed(call, inputs):
    for item in inputs:
        started = time.perf_counter()
        call(item)
        yield time.perf_counter() - started


def proxy(call, result):
    """The whole round trip to a server that answers at once, which checks both a call and its result."""

    def measure(inputs, surroundings):
        texts = Path(surroundings["env"]["HOME"], "results.json")
        texts.write_text(json.dumps([result(it) for it in inputs]))
        with _started([CLI, "mcp-proxy", "--", sys.executable, "-c", ECHO_SERVER, texts], surroundings) as process:

            def ask(number):
                message = {"jsonrpc": "2.0", "id": number, "method": "tools/call", "params": call(inputs[number])}
                print(json.dumps(message), file=process.stdin, flush=True)
                if "result" not in json.loads(process.stdout.readline()):
                    sys.exit("the proxy answered with an error")

            return list(_timed(ask, range(len(inputs)))), peak_of(process.pid)

    return measure


def service(route, body, program=(CLI, "server"), session=False):
    """One client on one connection. With `session`, it opens one first."""

    def measure(inputs, surroundings):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        variables = surroundings["env"] | {"AGENT_MOSS_AUTH_MODE": "off", "AGENT_MOSS_RATE_LIMIT_QPS": "100000"}
        with _started([*program, "--port", str(port)], surroundings | {"env": variables}) as process:
            link = http.client.HTTPConnection("127.0.0.1", port)
            while not link.sock and process.poll() is None:
                time.sleep(0.1)
                with contextlib.suppress(ConnectionRefusedError):
                    link.connect()

            def post(path, fields):
                link.request("POST", f"/api/v1/{path}", json.dumps(fields).encode(), _JSON)
                if (reply := link.getresponse()).status != 200:
                    sys.exit(f"{path} answered {reply.status}: {reply.read()[:200]}")
                return json.load(reply)

            handle = {"session": post("sessions", {"task": "Read the manual"})["session"]} if session else {}
            requests = [handle | body(it) for it in inputs]
            return list(_timed(lambda it: post(route, it), requests)), peak_of(process.pid)

    return measure
