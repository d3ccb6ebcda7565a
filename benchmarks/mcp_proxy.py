"""What the MCP proxy adds to a tool call, against a server that answers at once."""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

import harness

SERVER = """
import json, sys
for line in sys.stdin:
    request = json.loads(line)
    text = "The parcel left the depot this morning and should arrive by noon. " * request["params"]["arguments"]["n"]
    answer = {"jsonrpc": "2.0", "id": request["id"], "result": {"content": [{"type": "text", "text": text}]}}
    print(json.dumps(answer), flush=True)
"""
CALLS = 1000


def median_seconds(command, sentences):
    with harness.scratch() as surroundings:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, **pipes, **surroundings) as process:
            times = []
            for number in range(CALLS):
                params = {"name": "get_tracking", "arguments": {"parcel": f"P{number}", "n": sentences}}
                line = json.dumps({"jsonrpc": "2.0", "id": number, "method": "tools/call", "params": params})
                started = time.perf_counter()
                print(line, file=process.stdin, flush=True)
                answer = process.stdout.readline()
                times.append(time.perf_counter() - started)
                if "The parcel left" not in answer:
                    sys.exit(f"unexpected answer: {answer[:200]}")
    return statistics.median(times)


def main():
    server = [sys.executable, "-c", SERVER]
    proxy = [Path(sys.executable).parent / "agent-sec-cli", "mcp-proxy", "--", *server]
    rows = []
    for sentences in (1, 15, 150):
        direct, guarded = median_seconds(server, sentences), median_seconds(proxy, sentences)
        rows.append([sentences * 66, *(f"{it * 1000:.2f}" for it in (direct, guarded, guarded - direct))])
    harness.table("Median milliseconds a call", ["Result, characters", "Direct", "Through the proxy", "Added"], rows)


if __name__ == "__main__":
    main()
