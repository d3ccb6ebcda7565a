"""The dashboard: one HTML file that loads nothing else."""

import base64
import hashlib
import json
from collections.abc import Sequence
from importlib import resources
from string import Template
from typing import Any

from agentsec_core.redteam.configurations import LAYERS
from agentsec_core.redteam.markdown import notes
from agentsec_core.redteam.trace import Run


def render(summary: dict[str, Any], runs: Sequence[Run]) -> str:
    steps: dict[str, int] = {}  # Most recur in every configuration.
    cases: dict[str, dict[str, Any]] = {}
    for run in runs:
        if run.case.id not in cases:
            about = run.case.model_dump(include={"id", "type", "title", "language", "near", "mutation", "parent"})
            cases[run.case.id] = about | {"runs": {}}
        trace = [steps.setdefault(json.dumps(it, ensure_ascii=False), len(steps)) for it in run.trace]
        cases[run.case.id]["runs"][run.config] = {"outcome": run.outcome, "reason": run.reason, "trace": trace}
    data = {
        "summary": {key: summary[key] for key in ("meta", "configs", "marginal")},
        "mutations": summary["mutations"]["configs"],
        "notes": list(notes(summary)),
        "layers": {layer: title for layer, (_, title) in LAYERS.items()},
        "cases": list(cases.values()),
        "steps": list(map(json.loads, steps)),
    }
    page, style, script = (
        resources.files(__package__).joinpath("page", name).read_text(encoding="utf-8")
        for name in ("page.html", "page.css", "page.js")
    )
    return Template(page).substitute(
        policy=f"default-src 'none'; base-uri 'none'; script-src '{_hash(script)}'; style-src '{_hash(style)}'",
        style=style,
        script=script,
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
