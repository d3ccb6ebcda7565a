"""The files that a patch touches, for both the `*** Add File:` form and unified diffs."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from agentsec_core.effects.value import Value

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

_HEADER = re.compile(
    r"^[ \t]*\*\*\* ?(?P<verb>Add File|Update File|Delete File|Move to|Move File): *(?P<path>[^\r\n]+)"
    r"|^--- (?:a/)?(?P<old>[^\t\r\n]+)[^\n]*\n\+\+\+ (?:b/)?(?P<new>[^\t\r\n]+)",
    re.MULTILINE,
)


def apply(analysis: Analysis, patch: str) -> bool:
    """Report a patch's writes and deletes; returns whether it named any file."""
    headers = list(_HEADER.finditer(patch))
    files = analysis.files
    previous = Value("")
    for index, header in enumerate(headers, 1):
        body = patch[header.end() : headers[index].start() if index < len(headers) else None]
        added = Value("\n".join(line[1:] for line in body.splitlines() if line.startswith("+")))
        path = Value((header["path"] or header["new"]).strip())
        if header["verb"] == "Delete File":
            files.delete(path)
        elif header["new"] == "/dev/null":
            files.delete(Value(header["old"].strip()))
        elif header["verb"] in ("Move to", "Move File"):
            source, arrow, destination = path.text.rpartition(" -> ")
            files.copy(Value(source) if arrow else previous, Value(destination), ["move"])
            files.write(Value(destination), added, ["edit"])
        else:
            files.write(path, added, [] if header["verb"] == "Add File" else ["edit"])
        previous = path
    return bool(headers)
