"""Times one scanner on the skill folders named on standard input, and prints `[verdict, seconds]` for each.

It runs in that scanner's own environment. Time is processor time, after one scan that loads the rules.
"""

import contextlib
import json
import os
import sys
import time
from pathlib import Path


def agent_sec():
    sys.path[:0] = [sys.argv[2], os.path.join(sys.argv[2], "rules")]
    from agentsec_core import Scanner, Settings

    scanner = Scanner(Settings())
    return lambda path: scanner.scan_skill(path).verdict


def hermes():
    from tools.skills_guard import scan_skill

    return lambda path: {"safe": "pass", "caution": "warn", "dangerous": "deny"}[scan_skill(path, "community").verdict]


def cisco():
    os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"  # Else importing it downloads a price list.
    from skill_scanner import SkillScanner
    from skill_scanner.core.exceptions import SkillLoadError

    scanner = SkillScanner()

    def verdict(path):
        try:
            result = scanner.scan_skill(path)
        except SkillLoadError:
            return "error"
        return "deny" if not result.is_safe else "warn" if result.max_severity.value == "MEDIUM" else "pass"

    return verdict


def main():
    paths = [Path(path) for path in json.load(sys.stdin)]
    results = []
    with contextlib.redirect_stdout(sys.stderr):
        verdict = {"agent-sec": agent_sec, "Hermes": hermes, "Cisco": cisco}[sys.argv[1]]()
        verdict(paths[0])
        for path in paths:
            started = time.process_time()
            results.append([verdict(path), time.process_time() - started])
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()
