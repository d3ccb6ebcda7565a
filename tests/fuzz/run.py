"""Fuzzes our parsers and decoders with atheris. Each distinct fault is saved, and fuzzing goes on."""

import argparse
import os
import pkgutil
import subprocess
import sys
import tempfile
import traceback
import warnings
from pathlib import Path

PACKAGES = ["agentsec_core.effects", "agentsec_core.text", "agentsec_core.scanner.skill"]


def fuzz(options):
    """The first byte of an input picks its target. libFuzzer ends this process itself."""
    import atheris

    with atheris.instrument_imports(include=PACKAGES):
        from targets import TARGETS

        for module in pkgutil.walk_packages(sys.modules[PACKAGES[0]].__path__, PACKAGES[0] + "."):
            __import__(module.name)  # Most are imported lazily, when it would be too late to instrument them.
    names = options.targets or list(TARGETS)
    if unknown := set(names) - set(TARGETS):
        sys.exit(f"no target is named {min(unknown)}; there are {', '.join(TARGETS)}")
    corpus = options.folder / "corpus" / "+".join(options.targets or ["all"])
    corpus.mkdir(parents=True, exist_ok=True)
    for index, name in enumerate(names):
        for number, sample in enumerate(TARGETS[name][1][: options.samples]):
            (corpus / f"{name}-{number}").write_bytes(bytes([index]) + sample)

    def check(data):
        name = names[data[0] % len(names)] if data else names[0]
        try:
            TARGETS[name][0](data[1:])
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            report = options.folder / "faults" / f"{name}-{Path(place.filename).stem}-{place.lineno}.txt"
            text = f"{data[1:]!r}\n{''.join(traceback.format_exception(error, limit=-4))}"
            if not report.exists() or len(text) < report.stat().st_size:
                report.write_text(text, errors="backslashreplace")

    warnings.simplefilter("error")
    limits = [f"-max_total_time={options.seconds}", f"-runs={options.runs}", "-max_len=2100", "-timeout=10"]
    limits += ["-seed=1"] if options.runs > 0 else []  # A counted run is repeatable.
    atheris.Setup([sys.argv[0], str(corpus), *limits, f"-artifact_prefix={options.folder}/faults/"], check)
    atheris.Fuzz()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help="all of them by default")
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--runs", type=int, default=-1, help="stop after this many inputs")
    parser.add_argument("--samples", type=int, help="start from at most this many inputs for each target")
    parser.add_argument("--folder", type=Path, default=Path(".fuzz"), help="keeps the corpus and the faults")
    parser.add_argument("--child", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        fuzz(options)
    faults = options.folder / "faults"
    faults.mkdir(parents=True, exist_ok=True)
    for old in faults.iterdir():
        old.unlink()
    with tempfile.TemporaryDirectory() as state:
        variables = {"AGENT_SEC_DATA_DIR": state} | dict(os.environ)
        status = subprocess.call([sys.executable, __file__, "--child", *sys.argv[1:]], env=variables)
    for fault in sorted(faults.iterdir()):
        print(f"\n{fault}\n{fault.read_text(errors='backslashreplace')}")
    sys.exit(status or any(faults.iterdir()))


if __name__ == "__main__":
    main()
