"""Looks for what does not belong in the folders that a scan leaves out, since nobody would read it there."""

import os
import re
from collections.abc import Iterator

from agentsec_core.scanner.skill.bundle import MAX_FILES
from agentsec_core.scanner.skill.parts import Hit, unread

# What git and the ledger keep there. A folder that is named with nothing after its slash is not entered.
_USUAL = re.compile(
    r"""\.git/(?: [A-Z_]+ | config(?:\.worktree)? | description | index | packed-refs | shallow | sharedindex\.\w+
        | gc\.(?:log|pid) | gitk\.cache | [\w-]+\.lock | hooks/[\w-]+\.sample
        | info/(?:exclude|refs|attributes|sparse-checkout)
        | (?:objects|refs|reftable|logs|modules|worktrees|lfs|rr-cache|rebase-merge|rebase-apply|sequencer)/ )
    | \.skill-meta/(?: (?:versions/)?(?:[\w.-]+\.json|tmp\w{8}) | \.gitignore | \.skill\.sig
        | versions/(?:\w+\.snapshot|\.partial)/ | backups/ )""",
    re.VERBOSE,
)


def strays(folder: str) -> Iterator[Hit]:
    """The first such file. Only names are read."""
    parent = os.path.dirname(folder)
    errors: list[OSError] = []
    for count, (here, folders, files) in enumerate(os.walk(folder, onerror=errors.append)):
        prefix = os.path.relpath(here, parent).replace(os.sep, "/") + "/"
        links = [name for name in folders if os.path.islink(os.path.join(here, name))]
        folders[:] = sorted(name for name in folders if not _USUAL.fullmatch(f"{prefix}{name}/"))
        stray = min((name for name in files + links if not _USUAL.fullmatch(prefix + name)), default=None)
        if stray is not None or count > MAX_FILES:
            yield unread(prefix + (stray or ""), "it lies in a folder that is neither scanned nor signed")
            return
    if any(not isinstance(error, FileNotFoundError) for error in errors):
        yield unread(os.path.basename(folder), "it cannot be listed")
