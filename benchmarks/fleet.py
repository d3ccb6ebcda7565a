"""What belonging to a fleet costs a hook, and how fast a spool is forwarded."""

import json
import os
import socket
import statistics
import subprocess
import sys
import time
from pathlib import Path

import audit
import harness
import hooks

from agentsec_core import Auditor, Judge, Settings
from agentsec_core.fleet.member import Member

ROUNDS = 101
SPOOLED = 20_000


def folder_of(surroundings):
    return Path(json.loads(hooks.cli(surroundings, "audit", "status", "--format", "json"))["folder"])


def hook_times(alone, enrolled):
    event = hooks.EVENTS["An ordinary call"]
    # Taking turns spreads the machine's noise evenly. The first rounds fill caches and are dropped.
    rounds = [[hooks.run(hooks.HOOK, event, it)[0] for it in (alone, enrolled)] for _ in range(ROUNDS + 5)]
    return [f"{statistics.median(column) * 1000:.1f}" for column in zip(*rounds[5:], strict=True)]


def forwarding(url, token, surroundings):
    folder = folder_of(surroundings)
    with Auditor(Settings(), folder=folder) as auditor:
        for item, _ in zip(audit.workload(Judge(Settings())), range(SPOOLED), strict=False):
            audit.record(auditor, item)
    member, started = Member(folder), time.perf_counter()
    member.enrol(url, token, name="spooled", history=True)
    seconds = time.perf_counter() - started
    member.leave()
    return seconds


def main():
    arguments = harness.parser(__doc__)
    arguments.add_argument("--database", metavar="URL", help="an empty PostgreSQL database for the service")
    options = arguments.parse_args()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with (
        harness.scratch() as central,
        harness.scratch() as alone,
        harness.scratch() as laptop,
        harness.scratch() as full,
    ):
        os.environ["AGENT_SEC_DATA_DIR"] = str(folder_of(full))
        central["env"]["AGENT_SEC_DATABASE_URL"] = options.database or ""
        command = [hooks.BIN / "agent-sec-cli", "server", "--mode", "http", "--port", str(port)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **central) as server:
            try:
                url = server.stdout.readline().split()[-1]
                token = hooks.cli(central, "fleet", "token", "--uses", "2").strip()
                seconds = forwarding(url, token, full)
                hooks.cli(laptop, "fleet", "enrol", url, "--token", token, "--name", "laptop")
                rows = [["The service is up", *hook_times(alone, laptop)]]
                hooks.cli(laptop, "fleet", "sync")
                events = {
                    it["name"]: it["events"]
                    for it in json.loads(hooks.cli(central, "fleet", "machines", "--json"))["machines"]
                }
                if events["spooled"] < SPOOLED or events["laptop"] < ROUNDS:
                    sys.exit(f"records are missing: {events}")
                server.terminate()
                server.wait()
                rows.append(["It is away", *hook_times(alone, laptop)])
            finally:
                server.terminate()
                for surroundings in (alone, laptop):
                    hooks.cli(surroundings, "daemon", "stop")
                hooks.cli(laptop, "fleet", "leave", "--force")
    harness.table("A whole hook process, median in ms", ["", "In no fleet", "Enrolled"], rows)
    harness.table(
        "Forwarding a spool",
        ["Events", "Seconds", "A second"],
        [[SPOOLED, f"{seconds:.1f}", f"{SPOOLED / seconds:.0f}"]],
    )


if __name__ == "__main__":
    main()
