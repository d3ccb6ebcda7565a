"""Times one prompt scanner on `[text, source]` rows from standard input, and prints `[flagged, seconds]` for each."""

import contextlib
import json
import sys
import time


def agent_sec(mode):
    from agentsec_core import Scanner, Settings

    scanner = Scanner(Settings())
    scanner.check_models(mode)

    def flags(text, source):
        result = scanner.scan_prompt(text, source, mode)
        if result.degraded:
            raise RuntimeError(f"a failure must not count as a catch: {result.coverage.reasons}")
        return result.verdict != "pass"

    return flags


def hermes():
    from tools import threat_patterns

    # It reads only so much of a text, so a long one is handed over in pieces.
    size = getattr(threat_patterns, "MAX_SCAN_CHARS", sys.maxsize)
    return lambda text, _: any(
        [threat_patterns.scan_for_threats(text[at : at + size], "context") for at in range(0, len(text), size)]  # noqa: C419
    )


def agentmoss():
    from agent_moss.engine.heuristic import InjectionKeywordChecker
    from agent_moss.profiles import get_profile

    checker = InjectionKeywordChecker(get_profile("linux"))
    return lambda text, _: checker.check(text).hit


def main():
    rows, name, results = json.load(sys.stdin), sys.argv[1], []
    with contextlib.redirect_stdout(sys.stderr):
        flags = {"Hermes": hermes, "AgentMoss": agentmoss}.get(name, lambda: agent_sec(name))()
        for text, source in rows:
            started = time.thread_time()
            flagged = flags(text, source)
            results.append([flagged, time.thread_time() - started])
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()
