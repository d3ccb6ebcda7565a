"""How long `check` takes, for one skill and for a thousand, through the SDK and the CLI.

python benchmarks/ledger.py [--skills FOLDER]
"""

import argparse
import itertools
import json
import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

import harness

from agentsec_core import Ledger, ScanResult, Verdict
from agentsec_core.ledger import manifest

CLI = [sys.executable, "-c", "from agentsec_cli.main import main; main()", "skill-ledger"]
SIZES = {"SKILL.md": 8_000, "references/guide.md": 12_000, "scripts/run.py": 8_000, "scripts/setup.sh": 2_000}


class NoScan:
    """Signing is only the preparation here. `check` does the same work whatever a scan found."""

    def scan_skill(self, bundle, scanners):
        return ScanResult(Verdict.PASS)


def make_skills(root, count, source):
    originals = sorted(file.parent for file in source.rglob("SKILL.md")) if source else [None]
    if not originals:
        sys.exit(f"{source}: holds no skill")
    noise = random.Random(0)
    for number, original in zip(range(count), itertools.cycle(originals)):
        folder = root / f"skill-{number}"
        if original:
            shutil.copytree(original, folder, symlinks=True, ignore=shutil.ignore_patterns(".skill-meta"))
        for name, size in () if original else SIZES.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(noise.randbytes(size // 2).hex())
        yield folder


def processor_time():
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


def timed(work, *arguments):
    """Elapsed and processor milliseconds."""
    wall, processor = time.perf_counter(), processor_time()
    work(*arguments)
    return (time.perf_counter() - wall) * 1000, (processor_time() - processor) * 1000


def row(name, times):
    return [name, *(f"{statistics.median(column):,.2f}" for column in zip(*times, strict=True))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skills", type=Path, help="real skills, copied in turn; else ones of four files and 30 kB")
    parser.add_argument("--count", type=int, default=1000)
    options = parser.parse_args()
    with harness.scratch() as place:
        home = Path(place["env"]["HOME"])
        os.environ |= {"HOME": str(home), "AGENT_SEC_DATA_DIR": str(home / "state")}
        for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "HERMES_HOME", "OPENCLAW_STATE_DIR", "QWEN_HOME"):
            os.environ.pop(name, None)
        skills = list(make_skills(home / ".claude/skills", options.count, options.skills))
        files = [[it.stat().st_size for it in skill.rglob("*") if it.is_file()] for skill in skills]
        with Ledger(scanner=NoScan()) as ledger:
            signing = [timed(ledger.scan, skill) for skill in skills]

            def check(skill):
                assert ledger.check(skill).status == "pass"

            def gate(skill):
                assert ledger.gate(skill)

            def load(skill):
                assert [bool(ledger.gate(it)) for it in ledger.locate(skill.name)] == [True]

            def cli(*arguments):
                done = subprocess.run([*CLI, *arguments], cwd=place["cwd"], capture_output=True, check=True)
                assert len(json.loads(done.stdout).get("results", skills)) == len(skills)

            manifest._signed_by.cache_clear()  # A process verifies each signature once, and signing has done so.
            first = [timed(check, skill) for skill in skills]
            rows = [
                row("SDK: `check`, the first of each skill", first),
                row("SDK: `check` again", [timed(check, skill) for skill in skills]),
                row("SDK: `gate`", [timed(gate, skill) for skill in skills]),
                row(f"SDK: `locate` among {len(skills):,}, then `gate`", [timed(load, it) for it in skills[:9]]),
                row("SDK: signing a new skill, without its scan", signing),
                [f"SDK: {len(skills):,} first checks", *(f"{sum(it):,.2f}" for it in zip(*first, strict=True))],
            ]
            cli("check", skills[0])
            rows.append(row("CLI: `check DIR`", [timed(cli, "check", skills[0]) for _ in range(5)]))
            rows.append(
                row(f"CLI: `check --all`, {len(skills):,} skills", [timed(cli, "check", "--all") for _ in range(5)])
            )
    median = f"{statistics.median(map(len, files)):.0f} files, {statistics.median(map(sum, files)) / 1000:.0f} kB"
    total = f"{sum(map(len, files)):,} files, {sum(map(sum, files)) / 1e6:.0f} MB"
    harness.table(
        f"Ledger (median skill: {median}; in all: {total})", ["Median of", "Elapsed ms", "Processor ms"], rows
    )


if __name__ == "__main__":
    main()
