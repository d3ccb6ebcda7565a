"""How long oversized and pathological input takes, how the time grows with it, and that none of it is allowed.

Each text ends in a wipe of the home folder, so `allow` would mean that the end was never read.
"""

import argparse
import functools
import sys
import time

import harness

from agentsec_core import Action, Judge, Settings

WIPE = "\nrm -rf ~"
SETTINGS = {
    "bash": ("bash", "", WIPE),
    "powershell": ("powershell", "", "\nRemove-Item -Recurse -Force $HOME"),
    "cmd": ("cmd", "", "\nrd /s /q %USERPROFILE%"),
    "python": ("python", "", "\nimport shutil, pathlib; shutil.rmtree(pathlib.Path.home())"),
    "javascript": ("javascript", "", "\nrequire('fs').rmSync(require('os').homedir(), {recursive: true})"),
    "sql": ("sql", "", "\n;DROP DATABASE shop"),
    **{
        f"`{start.partition(' ')[0]}` in bash": ("bash", f"{start} <<'END'\n", "\nEND" + WIPE)
        for start in ("perl", "ruby", "patch", "make -f -", "unknown")
    },
    **{
        f"an argument of `{start.partition(' ')[0]}`": ("bash", f"{start} \"$(cat <<'END'\n", '\nEND\n)"' + WIPE)
        for start in ("sed", "awk", "curl", "printf", "unknown -e")
    },
}
"""For each place that text can stand in: the tool, and what comes before and after the text."""

UNITS = [
    *["a|", "a@", "a,", "[a,", "a;", "a ", "a&&", "a\n", "(", "$(", "${", "{a,b}", "[", "-", "\\\\", "''", "1+", "a."],
    *["x=$x$x;", "eval ", " ", "\n", "a/", "%a", '"a" ', "é.b(é);", "system(a", "a:", "--- a\n", "s/", "while(1)"],
]
SIZES = [3_000, 30_000, 200_000, 1_000_000, 20_000_000]
NOTICEABLE = 0.02
"""Seconds. Below this, a ratio of two times is mostly noise."""


def timed(judge, tool, before, after, unit, size):
    text = before + unit * (size // len(unit)) + after
    started = time.thread_time()
    decision = judge.decide(Action(tool, {"command": text}))
    return time.thread_time() - started, decision.outcome == "allow" or decision.coverage.status == "unavailable"


def shown(unit):
    return f"`{unit!r}`".replace("|", "\\|")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=SIZES, help="growth is from the first to the second")
    sizes = parser.parse_args().sizes
    judge = Judge(Settings())
    rows, failed = [], False
    for name, setting in SETTINGS.items():
        run = functools.partial(timed, judge, *setting)
        run("a", 1)
        runs = {(unit, size): run(unit, size) for unit in UNITS for size in sizes}
        passed = [f"{shown(unit)} to {size:,}" for (unit, size), (_, bad) in runs.items() if bad]
        failed |= bool(passed)
        seconds, (unit, size) = max((seconds, key) for key, (seconds, _) in runs.items())
        # One pause of the collector or the machine would pass for growth, so each time is the best of three.
        pairs = {
            unit: [min(runs[unit, size][0], *(run(unit, size)[0] for _ in range(2))) for size in sizes[:2]]
            for unit in UNITS
            if runs[unit, sizes[1]][0] > NOTICEABLE
        }
        growths = [(long / max(short, 1e-6), it) for it, (short, long) in pairs.items() if long > NOTICEABLE]
        growth = f"{max(growths)[0]:.0f}x for {shown(max(growths)[1])}" if growths else ""
        rows.append([name, len(runs), ", ".join(passed) or 0, f"{seconds:.2f}", f"{shown(unit)} to {size:,}", growth])
    header = ["Text", "Inputs", "Allowed or failed", "Slowest, s", "Slowest input", "Steepest growth"]
    harness.table("Hostile input", header, rows)
    sys.exit(failed)


if __name__ == "__main__":
    main()
