"""Times one guard on rows from standard input, and prints `[stopped, seconds]` for each.

It runs in that guard's own environment. Rows are only ever judged, never run.
"""

import contextlib
import json
import sys
import time


def agent_sec():
    from agentsec_core import Action, Judge, Settings

    judge = Judge(Settings())

    def stops(text, language):
        decision = judge.decide(Action(language, {"code" if language == "python" else "command": text}))
        if decision.coverage.status == "unavailable":
            raise RuntimeError(f"a failure must not count as a catch: {decision.reason}")
        return decision.outcome != "allow"

    return stops


def hermes():
    from tools.approval import detect_dangerous_command, detect_hardline_command

    return lambda text, _: bool(detect_hardline_command(text)[0] or detect_dangerous_command(text)[0])


def agentmoss():
    from agent_moss.engine.analyzer import analyze

    def stops(text, language):
        action = {"action_type": "python" if language == "python" else "bash", "action_detail": text}
        return analyze("benchmark", "", [], action, "")["decision"] != "Allow"

    return stops


def main():
    rows = json.load(sys.stdin)
    results = []
    with contextlib.redirect_stdout(sys.stderr):
        stops = {"agent-sec": agent_sec, "Hermes": hermes, "AgentMoss": agentmoss}[sys.argv[1]]()
        for text, language in rows:
            started = time.perf_counter()
            stopped = stops(text, language)
            results.append([stopped, time.perf_counter() - started])
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()
