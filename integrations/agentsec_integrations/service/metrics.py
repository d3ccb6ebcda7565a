"""What Prometheus reads. No label holds anything that a caller chose."""

import functools
import os

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.multiprocess import MultiProcessCollector

_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5, 10)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            MultiProcessCollector(self.registry)  # type: ignore[no-untyped-call]
            registry = CollectorRegistry()
        else:
            ProcessCollector(registry=registry)
        requests = Counter("agent_sec_requests", "HTTP requests.", ["route", "status"], registry=registry)
        seconds = Histogram(
            "agent_sec_request_seconds", "Time to answer.", ["route"], registry=registry, buckets=_BUCKETS
        )
        verdicts = Counter("agent_sec_verdicts", "Decisions and scans.", ["check", "verdict"], registry=registry)
        self._requests, self._verdicts = functools.cache(requests.labels), functools.cache(verdicts.labels)
        self._seconds = functools.cache(seconds.labels)

    def answered(self, route: str, status: int, seconds: float) -> None:
        self._requests(route, status).inc()
        self._seconds(route).observe(seconds)

    def decided(self, check: str, verdict: str) -> None:
        self._verdicts(check, verdict).inc()
