"""What the benchmarks share: scratch surroundings for each guard, and Markdown tables."""

import argparse
import contextlib
import os
import tempfile
from pathlib import Path


def parser(description):
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument(
        "--peers", type=lambda path: Path(path).absolute(), help="where install_peers.sh put them; else ours alone"
    )
    return arguments


@contextlib.contextmanager
def scratch():
    """Keyword arguments for `subprocess` that give a guard an empty home, an empty project and no model."""
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder, "project")
        project.mkdir()
        variables = {
            "PATH": os.environ["PATH"],
            "HOME": folder,
            "LANG": "C.UTF-8",
            "AGENT_MOSS_DATA_DIR": os.path.join(folder, "agentmoss"),
            "AGENT_MOSS_DISABLE_LLM": "1",
            "AGENT_MOSS_DISABLE_CACHE": "1",
            "AGENT_MOSS_SAVE_POLICY": "0",
        }
        yield {"env": variables, "cwd": project}


def table(title, header, rows):
    print(f"\n### {title}\n")
    for cells in (header, ["---", *["--:"] * (len(header) - 1)], *rows):
        print("| " + " | ".join(map(str, cells)) + " |")
