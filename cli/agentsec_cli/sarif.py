"""The parts of a SARIF 2.1.0 log."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from agentsec_core import __version__

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"deny": "error", "warn": "warning", "pass": "note"}


def log(
    rules: Mapping[str, str], results: Sequence[object], notes: Sequence[object], *, successful: bool
) -> dict[str, Any]:
    """`rules` gives the description of each rule by its id."""
    described = [{"id": name, "shortDescription": {"text": text}} for name, text in rules.items()]
    run = {
        "tool": {"driver": {"name": "agent-sec", "version": __version__, "rules": described}},
        "invocations": [{"executionSuccessful": successful, "toolExecutionNotifications": notes}],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def result(rule: str, severity: str, message: str, file: str, region: Mapping[str, int] | None) -> dict[str, Any]:
    # In a message, brackets would make a link and braces a placeholder.
    text = re.sub(r"[\[\]\\]", r"\\\g<0>", message).replace("{", "{{").replace("}", "}}")
    return {"ruleId": rule, "level": _LEVELS[severity], "message": {"text": text}, **_locations(file, region)}


def note(level: str, message: str, file: str | None = None) -> dict[str, Any]:
    """Something about the run itself, at the level `warning` or `error`."""
    return {"level": level, "message": {"text": message}, **({} if file is None else _locations(file, None))}


def _locations(file: str, region: Mapping[str, int] | None) -> dict[str, Any]:
    path = Path(file or "-")
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    place = {"artifactLocation": {"uri": uri}, **({"region": region} if region else {})}
    return {"locations": [{"physicalLocation": place}]}
