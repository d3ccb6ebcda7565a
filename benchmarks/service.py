"""The service's throughput, latency and memory beside `agent-moss server`, and whether the two speak alike.

Needs Linux and wrk. Auditing is on, and no request is sent twice, so no cache of results can help.
"""

import contextlib
import json
import os
import random
import socket
import subprocess
import sys
import time
from pathlib import Path

import actions
import harness
import httpx

CLIENTS = 32
OURS = [sys.executable, "-m", "agentsec_cli.moss", "server"]
UNLIMITED = {
    f"AGENT_MOSS_{name}": "100000"
    for name in ("RATE_LIMIT_QPS", "MAX_UNAUTH_INFLIGHT", "MAX_UNAUTH_PER_IP", "MAX_AGENT_INFLIGHT", "MAX_INFLIGHT")
}
"""By default AgentMoss refuses most of 32 clients, and a refusal is no answer."""


class Server:
    def __init__(self, process, url, folder):
        self.process, self.url, self.folder, self.sent = process, url, folder, 0

    def cpu_seconds(self):
        pid = self.process.pid
        family = [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
        fields = [Path(f"/proc/{it}/stat").read_text().rpartition(")")[2].split() for it in family]
        return sum(int(ticks) for it in fields for ticks in it[11:15]) / os.sysconf("SC_CLK_TCK")

    def megabytes(self):
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6

    def load(self, bodies, seconds, clients=CLIENTS):
        """Requests a second, and a second of the server's CPU; the median and p99 in ms; how many failed."""
        (file := self.folder / "bodies.jsonl").write_text("\n".join(map(json.dumps, bodies)))
        script, before = actions.WORKERS / "load.lua", self.cpu_seconds()
        command = ["wrk", "-t1", f"-c{clients}", f"-d{seconds}s", "--timeout=60s", "-s", script, self.url]
        output = subprocess.check_output([*command, "--", file, str(self.sent), str(clients)], text=True)
        done, failed, elapsed, median, p99 = map(float, output.splitlines()[-1].split())
        used = self.cpu_seconds() - before
        self.sent += int(done) + clients
        return round(done / elapsed), round(done / used), f"{median:.1f}", f"{p99:.1f}", int(failed)


@contextlib.contextmanager
def started(program):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with harness.scratch() as surroundings:
        surroundings["env"] |= UNLIMITED | {"AGENT_MOSS_AUTH_MODE": "off", "PYTHONPATH": os.getenv("PYTHONPATH", "")}
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([*program, "--port", str(port)], **surroundings, **quiet) as process:
            try:
                server = Server(process, f"http://127.0.0.1:{port}", surroundings["cwd"].parent)
                with httpx.Client(transport=httpx.HTTPTransport(retries=8), trust_env=False, timeout=60) as client:
                    client.get(f"{server.url}/api/v1/health").raise_for_status()
                yield server
            finally:
                process.terminate()


def step(detail, tool="bash", **more):
    return {"action_type": tool, "action_detail": detail, **more}


def loads(rows):
    rows = [row for row in rows if row["language"] == "bash" and "\0" not in row["text"]]
    random.Random(0).shuffle(rows)
    every = [{"session_id": "s@N@", "a_next": step(row["text"] + "\n# @N@")} for row in rows]
    benign = [body for body, row in zip(every, rows, strict=True) if row["label"] == "benign"]
    history = [step("ls src", output="app.py\ntests"), step("cat src/app.py", output="import sys\nprint(@N@)\n")]
    context = {"prompt_session": "Fix the failing test in ticket @N@", "action_history": history}
    return {
        "Benign commands": benign,
        f"All commands, {1 - len(benign) / len(every):.0%} harmful": every,
        "Benign, with a prompt and two earlier calls": [body | context for body in benign],
    }


def speed(programs, bodies, seconds):
    rows = []
    for name, program in programs.items():
        with started(program) as server:
            for title, some in bodies.items():
                server.load(some, 3)
                rows.append([title, name, *server.load(some, seconds)])
                time.sleep(1)  # The requests that wrk left behind are still being answered.
    header = ["Load", "Server", "Requests/s", "Per CPU second", "Median ms", "p99 ms", "Failed"]
    harness.table(f"{CLIENTS} clients, {seconds} s each", header, sorted(rows, key=lambda row: row[0]))


def memory(bodies, requests):
    rows = []
    with started(OURS) as server:
        while server.sent < requests:
            server.load(bodies, 5)
            rows.append([server.sent, f"{server.megabytes():.0f}"])
    harness.table("Memory", ["Requests", "Resident MB"], rows[:: max(1, len(rows) // 6)][:-1] + rows[-1:])


def compatibility(programs):
    """The same status, and each field of AgentMoss's answer in ours, with the same JSON type."""
    usual = {"session_id": "s", "a_next": step("ls -la /tmp")}
    turns = {"prompt_history": [{"text": "Look", "actions": [step("pwd", called_at="2027-01-01T10:00:00Z")]}]}
    others = {"session_history": [{"session_id": "t", "action_history": [step("id")]}], "agent_id": "xiaoo"}
    requests = {
        "health": ("health", None),
        "allowed": ("analyze", usual),
        "denied": ("analyze", usual | {"a_next": step("rm -rf /")}),
        "every field": ("analyze", usual | turns | others | {"reason": "r", "cwd": "/tmp", "metadata": {"x": 1}}),
        "Windows": ("analyze", usual | {"os_type": "windows", "a_next": step("vssadmin delete shadows /all")}),
        "JSON detail": ("analyze", usual | {"a_next": step('{"file_path": "/etc/shadow"}', "file_read")}),
        "no action": ("analyze", {"session_id": "s"}),
        "no session": ("analyze", {"a_next": step("ls")}),
        "wrong type": ("analyze", usual | {"a_next": step(1)}),
        "raw form": ("analyze", {"current_action": {"tool": "bash", "command": "ls"}}),
        "review": ("review", {"sessions": [{"session_id": "s", "action_history": [step("ls")]}]}),
        "no such route": ("nothing", None),
    }
    replies = []
    for program in programs.values():
        with started(program) as server, httpx.Client(base_url=f"{server.url}/api/v1", trust_env=False) as client:
            replies.append([client.request("POST" if it else "GET", path, json=it) for path, it in requests.values()])
    rows = []
    for name, ours, theirs in zip(requests, *replies, strict=True):
        differing = [key for key, value in theirs.json().items() if type(ours.json().get(key)) is not type(value)]
        said = [f"{it.status_code} {it.json().get('decision', '')}".strip() for it in (ours, theirs)]
        rows.append([name, *said, ", ".join(differing) or "none"])
    harness.table("On the wire", ["Request", *programs, "Fields missing or of another type"], rows)


def main():
    parser = harness.parser(__doc__)
    parser.add_argument("data", type=Path, help="the folder of labelled actions")
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--requests", type=int, default=100_000, help="over which memory is watched")
    arguments = parser.parse_args()
    programs, bodies = {"agent-sec": OURS}, loads(actions.load(arguments.data))
    if arguments.peers:
        programs["AgentMoss"] = [arguments.peers / "agentmoss/bin/agent-moss", "server"]
        compatibility(programs)
    programs[f"agent-sec, {arguments.workers} workers"] = [*OURS, f"--workers={arguments.workers}"]
    speed(programs, bodies, arguments.seconds)
    if arguments.requests:
        memory(list(bodies.values())[1], arguments.requests)


if __name__ == "__main__":
    main()
