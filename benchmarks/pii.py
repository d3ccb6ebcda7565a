"""Recall, near misses, false alarms and speed of `scan_pii` and `redact`, beside the peers."""

import hashlib
import json
import os
import statistics
import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import harness
import pii_texts

from agentsec_core import Scanner, Settings

WORKER = Path(__file__).absolute().parent / "workers/pii_peers.py"
MB = 1_000_000
SLOW = ("Presidio", "detect-secrets")
"""These are timed on a twentieth of each text."""
STRUCTURED = {
    "CN_ID": "Chinese id",
    "CREDIT_CARD": "card",
    "EMAIL": "email",
    "EMAIL_ADDRESS": "email",
    "IBAN_CODE": "IBAN",
    "ID_NUM": "other ids",
    "IP_ADDRESS": "IP address",
    "PHONE": "phone",
    "PHONE_NUMBER": "phone",
    "US_DRIVER_LICENSE": "other ids",
    "US_SSN": "US SSN",
}
PROSE = {
    "English prose": ["reports_papers_clean"],
    "Chinese prose": ["crosswoz_requests_zh", "followbench_zh", "role_prompts_zh", "cyberseceval_zh"],
    "Chinese API manuals": ["docs_weknora_zh"],
}


def rows_of(file):
    return [json.loads(line) for line in file.read_text(encoding="utf-8").split("\n") if line.strip()]


def labelled(folder, which):
    """`(text, [(kind, start, end)])`. Rows whose hash is odd are kept from whoever writes rules."""
    for file in sorted(folder.glob("*.jsonl")):
        for row in rows_of(file):
            if which == "all" or hashlib.sha256(row["text"].encode()).digest()[0] % 2 == (which == "held-out"):
                kinds = [
                    ("secret" if "secrets" in file.stem else STRUCTURED.get(it["type"]), it) for it in row["spans"]
                ]
                yield row["text"], [(kind, span["start"], span["end"]) for kind, span in kinds if kind]


def megabyte(text):
    return (text.encode() * (MB // len(text) + 1))[:MB].decode(errors="ignore")


def ask(python, name, rows, timed):
    request = json.dumps({"rows": rows, "timed": timed})
    with harness.scratch() as surroundings:
        surroundings["env"]["PYTHONPATH"] = os.environ.get("PYTHONPATH", "") if name == "agent-sec" else ""
        command = [python, WORKER, name]
        done = subprocess.run(command, input=request, capture_output=True, text=True, check=False, **surroundings)
    if done.returncode:
        sys.exit(done.stderr[-2000:])
    return json.loads(done.stdout)


def share(count, total):
    return f"{count / total:.1%}"


def recall(rows, answers):
    """A value counts as found if a finding overlaps it."""
    found = defaultdict(list)
    for index, (_, spans) in enumerate(rows):
        for kind, start, end in spans:
            hits = [any(a < end and b > start for a, b in answer["rows"][index]) for answer in answers.values()]
            for group in (kind, "~all", "~all but secrets") if kind != "secret" else (kind, "~all"):
                found[group].append(hits)
    for kind, hits in sorted(found.items()):
        yield [kind.lstrip("~"), len(hits), *(share(sum(column), len(hits)) for column in zip(*hits, strict=True))]


def flagged(misses, answers, skip):
    for kind in [*dict.fromkeys(kind for kind, _ in misses), "all"]:
        chosen = [skip + index for index, (other, _) in enumerate(misses) if kind in (other, "all")]
        counts = (sum(bool(answer["rows"][index]) for index in chosen) for answer in answers.values())
        yield [kind, len(chosen), *(share(count, len(chosen)) for count in counts)]


def texts_in(path):
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.is_file() and (file == path or file.suffix in (".py", ".js", ".h", ".pm", ".rs", ".go", ".log")):
            yield file.read_text(encoding="utf-8", errors="replace")


def alarms(name, texts, scanner):
    """Source code holds its authors' addresses, which are no false alarms, so those are counted apart."""
    size, counts = 0, Counter()
    for text in texts:
        size += len(text.encode())
        counts.update(finding.rule_id for finding in scanner.scan_pii(text).findings)
    emails = counts.pop("email", 0)
    rules = ", ".join(f"{rule} {count}" for rule, count in counts.most_common())
    return [name, f"{size / MB:.1f}", emails, f"{counts.total() / size * 10 * MB:.1f}", rules]


def growth(scanner):
    for piece in pii_texts.HOSTILE:
        seconds = []
        for size in (1000, 40_000, 160_000):
            text = piece * (size // len(piece))
            started = time.process_time()
            scanner.redact(text)
            seconds.append(time.process_time() - started)
        yield seconds[2] / 160_000 * 1e6, seconds[2] / seconds[1], piece


def main():
    arguments = harness.parser(__doc__)
    arguments.add_argument("data", type=Path, help="holds pii/*.jsonl (text, spans) and prompt/*.jsonl (text)")
    arguments.add_argument("--rows", choices=["held-out", "tuning", "all"], default="held-out")
    arguments.add_argument("--ordinary", type=Path, nargs="*", default=[], help="logs, and folders of source code")
    options = arguments.parse_args()
    rows = list(labelled(options.data / "pii", options.rows))
    if not rows:
        sys.exit(f"{options.data / 'pii'} holds no such rows")
    misses = list(pii_texts.near_misses(100, seed=int(options.rows == "held-out")))
    long = {
        name: megabyte(
            "\n".join(row["text"] for file in files for row in rows_of(options.data / f"prompt/{file}.jsonl"))
        )
        for name, files in PROSE.items()
    } | {"Number-heavy logs": megabyte(pii_texts.log(MB, seed=1))}
    short = [(text, bool(spans)) for text, spans in rows[::8] if len(text) <= 200]

    pythons = {"agent-sec": sys.executable}
    if options.peers:
        pythons |= {name: options.peers / name.lower() / "bin/python" for name in ("Hermes", *SLOW)}
    answers, speeds = {}, {}
    for name, python in pythons.items():
        timed = [text[: len(text) // 20] if name in SLOW else text for text in long.values()]
        texts = [text for text, _ in rows] + [text for _, text in misses]
        answers[name] = ask(python, name, texts, timed + [text for text, _ in short])
        speeds[name] = [
            len(text.encode()) / MB / took for text, took in zip(timed, answers[name]["timed"], strict=False)
        ]

    harness.table("Recall", ["Kind", "Values", *answers], recall(rows, answers))
    harness.table("Near misses flagged", ["Kind", "Texts", *answers], flagged(misses, answers, len(rows)))
    ours, hermes = speeds["agent-sec"], speeds.get("Hermes")
    lines = (
        [name, *(f"{speed[at]:.3g}" for speed in speeds.values()), f"{ours[at] / hermes[at]:.0f}x" if hermes else ""]
        for at, name in enumerate(long)
    )
    harness.table("Masking 1 MB, in MB/s", ["Text", *speeds, "Ours against Hermes"], lines)
    lines = []
    for name, wanted in (("All", (False, True)), ("Without a value", (False,)), ("With values", (True,))):
        chosen = [len(long) + at for at, (_, has_values) in enumerate(short) if has_values in wanted]
        medians = (statistics.median(answer["timed"][at] for at in chosen) for answer in answers.values())
        lines.append([name, len(chosen), *(f"{median * 1e6:.0f}" for median in medians)])
    harness.table("Masking a short message, median µs", ["Messages", "Count", *answers], lines)

    scanner = Scanner(Settings())
    lines = [alarms("Generated logs", [pii_texts.log(20 * MB, seed=1)], scanner)]
    lines += [alarms(path.name, texts_in(path), scanner) for path in options.ordinary]
    harness.table("Findings in ordinary text", ["Text", "MB", "Emails", "Others per 10 MB", "Which"], lines)
    worst = sorted(growth(scanner), reverse=True)
    lines = ([f"`{piece!a}`", f"{cost:.1f}", f"{ratio:.1f}x"] for cost, ratio, piece in worst[:5])
    harness.table(
        f"The slowest of {len(worst)} hostile texts", ["Repeats", "µs a character", "At 4x the length"], lines
    )


if __name__ == "__main__":
    main()
