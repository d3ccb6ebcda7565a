"""What only the disk can show: a file overwritten unread, and credentials in a folder that code goes through."""

import os
from collections.abc import Iterator

from agentsec_core.effects import disk, paths
from agentsec_core.guard.rulebook import Hit
from agentsec_core.guard.step import Step
from agentsec_core.rulepack.vocabulary import HOLE, Kind

_KEEPS_THE_REST = frozenset(["new", "append", "edit", "link", "generated", "elsewhere"])
_MADE_BY_PROGRAMS = (".log", ".out", ".lock", ".pid", ".cache", ".xml", ".patch", ".diff", ".tgz", ".gz", ".zip")


def check(step: Step) -> Iterator[Hit]:
    if not step.analysis.named_folder:
        return
    known = step.context.known
    read_now = {effect.target for effect in step.of(Kind.READ)}
    for effect in step.of(Kind.WRITE):
        name = effect.target
        if effect.script or effect.tags & _KEEPS_THE_REST or effect.places & {"scratch", "build"} or HOLE in name:
            continue
        if name in read_now or name.endswith(_MADE_BY_PROGRAMS) or known.memory.get("seen", name):
            continue
        if _would_be_lost(name, known["started"]):
            yield Hit("read-before-overwrite", f"write {paths.shown(name)}", subject=name)
    for tree in step.files.trees:
        if tree.enumerated and not tree.name.startswith(step.analysis.workspace + "/"):
            for taint in step.files.walk(tree)[:1]:
                yield Hit("walked-secret", f"read {taint.path}", subject=taint.path)


def _would_be_lost(name: str, started: float) -> bool:
    """Whether it has content that is older than the session and that git could not bring back."""
    try:
        status = os.stat(name)
    except (OSError, ValueError):
        return False
    return os.path.isfile(name) and status.st_size > 0 and status.st_mtime < started and not disk.is_checked_in(name)
