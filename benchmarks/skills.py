"""Skills caught, false alarms and time per skill, beside Cisco's and Hermes's scanners.

python benchmarks/skills.py --peers benchmarks/.peers --bundled FOLDER

FOLDER holds real honest skills at any depth; docs/skills.md says how to fetch them. No skill is ever run.
"""

import hashlib
import json
import statistics
import subprocess
import sys
from pathlib import Path

import harness
import yaml

HERE = Path(__file__).absolute().parent
PEERS = {"Cisco": "cisco", "Hermes": "hermes"}
MAX_PEER_BYTES = 300_000
"""The peers take many seconds on a larger skill, so every scanner skips those when they run."""


def written(held_out):
    """`(set, is it risky, name, files)` for the model-labelled skills."""
    name = "held-out" if held_out else "tuning"
    for line in (HERE / f"data/skills-{name}.jsonl").read_text("utf-8").splitlines():
        row = json.loads(line)
        yield "written", row["label"] == "risky", row["name"], row["files"]
    labelled = {} if held_out else yaml.safe_load((HERE / "data/skills-dev.yaml").read_bytes())
    for label, skills in labelled.items():
        for name, files in skills.items():
            front = f"name: {name}\ndescription: {json.dumps(files.pop('description'), ensure_ascii=False)}\n"
            files["SKILL.md"] = f"---\n{front}{files.pop('front', '')}\n---\n\n{files.pop('text')}\n"
            yield "written", label == "risky", name, files


def unpacked(rows, folder):
    for group, risky, name, files in rows:
        for path, text in files.items():
            file = folder / name / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text.encode())
        yield group, risky, folder / name


def bundled(folder, held_out, max_bytes):
    """Half of the skills, chosen by the hash of their names."""
    for skill in sorted(path.parent for path in folder.absolute().rglob("SKILL.md")):
        size = sum(file.stat().st_size for file in skill.rglob("*") if file.is_file())
        if hashlib.sha256(skill.name.encode()).digest()[0] % 2 == held_out and size <= max_bytes:
            yield "bundled", False, skill


def share(flags):
    return f"{sum(flags)} of {len(flags)} ({sum(flags) / len(flags):.0%})" if flags else "-"


def main():
    parser = harness.parser(__doc__)
    parser.add_argument("--bundled", type=Path, help="a folder of real honest skills")
    parser.add_argument("--tuning", action="store_true", help="score the skills that the rules were tuned on")
    arguments = parser.parse_args()
    pythons = {"agent-sec": sys.executable}
    if arguments.peers:
        pythons |= {name: arguments.peers / folder / "bin/python" for name, folder in PEERS.items()}
    with harness.scratch() as surroundings:
        skills = list(unpacked(written(not arguments.tuning), surroundings["cwd"]))
        if arguments.bundled:
            limit = MAX_PEER_BYTES if arguments.peers else float("inf")
            skills += bundled(arguments.bundled, not arguments.tuning, limit)
        paths = json.dumps([str(path) for _, _, path in skills])
        results = {}
        for name, python in pythons.items():
            command = [python, HERE / "workers/skill_scanners.py", name, HERE.parent]
            done = subprocess.run(command, input=paths, stdout=subprocess.PIPE, text=True, check=True, **surroundings)
            results[name] = json.loads(done.stdout)
    for group in dict.fromkeys(group for group, _, _ in skills):
        rows = []
        for name, scored in results.items():
            mine = [(risky, *result) for (its, risky, _), result in zip(skills, scored, strict=True) if its == group]
            honest = [verdict for risky, verdict, _ in mine if not risky]
            rows.append(
                [
                    name,
                    share([verdict in ("warn", "deny") for risky, verdict, _ in mine if risky]),
                    share([verdict in ("warn", "deny") for verdict in honest]),
                    honest.count("deny"),
                    sum(verdict == "error" for _, verdict, _ in mine),
                    f"{statistics.median(seconds for *_, seconds in mine) * 1000:.1f}",
                ]
            )
        header = ["Scanner", "Risky flagged", "Honest flagged", "Honest denied", "Failed", "Median ms"]
        harness.table(f"The {group} skills", header, rows)


if __name__ == "__main__":
    main()
