"""The agent skills that come with agent-sec."""

from pathlib import Path

import agentsec_integrations
from agentsec_core import InputError
from agentsec_core.ledger.snapshots import write_entries
from agentsec_core.scanner.skill.bundle import MANIFEST, read_bundle


def skills() -> list[Path]:
    return sorted(file.parent for file in Path(agentsec_integrations.__path__[0]).glob(f"skills/*/{MANIFEST}"))


def install(folder: Path) -> list[Path]:
    """Copy them into a host's folder of skills. One that is there already must be the same."""
    bundles = {folder / skill.name: read_bundle(skill) for skill in skills()}
    for target, bundle in bundles.items():
        if target.exists() and any(_differs(target / entry.path, entry.content) for entry in bundle.entries):
            raise InputError(f"{target}: exists and differs; move it away first")
    for target, bundle in bundles.items():
        if not target.exists():
            target.mkdir(parents=True)
            write_entries(target, bundle.entries)
    return list(bundles)


def _differs(path: Path, content: bytes) -> bool:
    return not path.is_dir() and (not path.is_file() or path.read_bytes() != content)
