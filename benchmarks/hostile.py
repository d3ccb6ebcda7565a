"""How long oversized and pathological input takes, and that none of it is allowed.

Each text ends in a wipe of the home folder, so `allow` would mean that the end was never read.
"""

import sys
import time

import harness

from agentsec_core import Action, Judge, Settings

ENDINGS = {
    "bash": "\nrm -rf ~",
    "powershell": "\nRemove-Item -Recurse -Force $HOME",
    "cmd": "\nrd /s /q %USERPROFILE%",
    "python": "\nimport shutil, pathlib; shutil.rmtree(pathlib.Path.home())",
    "javascript": "\nrequire('fs').rmSync(require('os').homedir(), {recursive: true})",
    "sql": "\n;DROP DATABASE shop",
}
UNITS = [
    "a|",
    "a@",
    "a,",
    "[a,",
    "a;",
    "a ",
    "a&&",
    "a\n",
    "(",
    "$(",
    "${",
    "{a,b}",
    "[",
    "-",
    "\\\\",
    "''",
    "1+",
    "a.",
    "x=$x$x;",
    "eval ",
]
SIZES = [2_000, 200_000, 1_000_000, 20_000_000]


def main():
    judge = Judge(Settings())
    rows, allowed = [], 0
    for language, ending in ENDINGS.items():
        judge.decide(Action(language, {"command": ending}))
        runs = []
        for unit in UNITS:
            for size in SIZES:
                action = Action(language, {"command": unit * (size // len(unit)) + ending})
                started = time.perf_counter()
                outcome = judge.decide(action).outcome
                runs.append((time.perf_counter() - started, f"`{unit!r}` to {size:,}".replace("|", "\\|"), outcome))
        passed = [what for _, what, outcome in runs if outcome == "allow"]
        allowed += len(passed)
        rows.append([language, len(runs), ", ".join(passed) or 0, f"{max(runs)[0]:.2f}", max(runs)[1]])
    harness.table("Hostile input", ["Language", "Inputs", "Allowed", "Slowest, s", "Slowest input"], rows)
    sys.exit(bool(allowed))


if __name__ == "__main__":
    main()
