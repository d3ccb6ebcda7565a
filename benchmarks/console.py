"""How long the console waits for each of its reads, on a large store."""

import argparse
import datetime
import os
import statistics
import tempfile
import time
from pathlib import Path

import audit
import harness
from fastapi.testclient import TestClient

from agentsec_integrations.service import Options, create_app

VIEW = "/console/api/view"


def reads(auditor):
    total = auditor.count()
    [newest], [old], [oldest] = (auditor.events(limit=1, offset=offset) for offset in (0, total * 9 // 10, total - 1))
    first, last = (datetime.datetime.fromisoformat(it["timestamp"]).timestamp() for it in (oldest, newest))
    edges = [first + (last + 0.001 - first) * index / 30 for index in range(31)]
    return {
        "Overview of all events, in 30 slots": (f"{VIEW}/posture", {"edge": edges}),
        "A page of events, and their count": ("/api/v1/events", {"limit": 50}),
        "The menus of filters": (f"{VIEW}/kinds", {}),
        "The latest sessions": (f"{VIEW}/sessions", {}),
        "The latest sessions with a stop": (f"{VIEW}/sessions", {"stopped": True}),
        "An old session's timeline": (f"{VIEW}/timeline", {"session_id": old["session_id"]}),
    }


def measure(folder):
    app, rows = create_app(Options(folder=folder)), []
    service = app.state.service
    headers = {"Authorization": f"Bearer {service.tokens.person}"}
    with TestClient(app, base_url="http://localhost", headers=headers) as client:
        for name, (path, values) in reads(service.auditor).items():
            times = []
            for _ in range(7):
                started = time.perf_counter(), time.process_time()
                client.get(path, params=values).raise_for_status()
                times.append((time.perf_counter() - started[0], time.process_time() - started[1]))
            rows.append([name, *(f"{statistics.median(column) * 1000:.0f}" for column in zip(*times, strict=True))])
        harness.table(f"Among {service.auditor.count():,} events, median ms", ["Read", "Elapsed", "Processor"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the store, and to find it next time")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["AGENT_SEC_DATA_DIR"] = scratch
        folder = arguments.keep or Path(scratch, "store")
        if not (folder / "security-events.db").exists():
            audit.fill(folder, arguments.events)
        measure(folder)


if __name__ == "__main__":
    main()
