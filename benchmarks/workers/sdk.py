"""Times one feature of the SDK on inputs from standard input, and prints the seconds that each took."""

import asyncio
import json
import sys
import time

import agentsec_core
from agentsec_core import Action

FETCH = Action("web_fetch", {"url": "https://docs.example.com/manual"})


def method(feature, prefix):
    """The feature as a function of one input. With the prefix `a`, it is the async twin."""

    def of(owner, name):
        return getattr(owner, prefix + name)

    match feature:
        case "judge":
            decide = of(agentsec_core.Judge(), "decide")
            return lambda text: decide(Action("bash", {"command": text}))
        case "call":
            check = of(agentsec_core.Guard().session("Tidy the project"), "check_action")
            return lambda text: check(Action("bash", {"command": text}))
        case "result":
            check = of(agentsec_core.Guard().session("Read the manual"), "check_result")
            return lambda text: check(FETCH, text)
        case "code":
            scan = of(agentsec_core.Scanner(), "scan_code")
            return lambda text: scan(text, "python")
        case "prompt" | "pii" | "skill":
            return of(agentsec_core.Scanner(), f"scan_{feature}")
        case "ledger":
            return of(agentsec_core.Ledger(), "gate")
        case "audit":
            record = of(agentsec_core.Auditor(), "record")
            return lambda text: record("prompt_scan", request={"text": text}, result={"verdict": "pass"})


async def main():
    feature, style = sys.argv[1:]
    call, seconds = method(feature, "a" * (style == "async")), []
    for item in json.load(sys.stdin):
        started = time.perf_counter()
        answer = call(item)
        if style == "async":
            await answer
        seconds.append(time.perf_counter() - started)
    json.dump(seconds, sys.stdout)


if __name__ == "__main__":
    asyncio.run(main())
