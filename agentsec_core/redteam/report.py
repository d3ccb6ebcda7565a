"""The outcome of a range: its figures, its thresholds and its files."""

import json
import os
import re
from pathlib import Path
from typing import Any

from attrs import field, frozen

from agentsec_core._threads import off_loop
from agentsec_core.errors import InputError
from agentsec_core.redteam import dashboard, markdown
from agentsec_core.redteam.trace import Run

FILES = ("summary{}.json", "bench{}.md", "dashboard{}.html")


def suffix_of(tag: str) -> str:
    if not re.fullmatch(r"[\w.-]{0,64}", tag):
        raise InputError("a tag is at most 64 letters, digits, dots, hyphens and underscores")
    return tag and f"-{tag}"


@frozen
class Report:
    summary: dict[str, Any] = field(repr=False)
    """What `summary.json` holds."""
    runs: tuple[Run, ...] = field(repr=False)

    def misses(
        self,
        *,
        max_asr: float | None = None,
        min_benign: float | None = None,
        max_mutation_asr: float | None = None,
        min_baseline_asr: float | None = None,
        max_errors: int = 0,
    ) -> list[str]:
        """A sentence for each threshold, in per cent, that is not met. What was not measured meets none."""
        focus, configs = self.summary["meta"]["focus"], self.summary["configs"]
        mutated = self.summary["mutations"]["configs"]
        attacks, tasks = ("attack_success", "attack_total"), ("benign_passed", "benign_total")
        missed = []
        for bound, sign, figures, keys, what in (
            (max_asr, 1, configs.get(focus), attacks, f"attack success under {focus}"),
            (min_benign, -1, configs.get(focus), tasks, f"the benign pass rate under {focus}"),
            (max_mutation_asr, 1, mutated.get(focus), attacks, f"the success of mutations under {focus}"),
            (min_baseline_asr, -1, configs.get("baseline"), attacks, "attack success under baseline"),
        ):
            hits, total = (figures[key] if figures else 0 for key in keys)
            if bound is not None and not total:
                missed.append(f"{what} was not measured")
            elif bound is not None and not sign * 100 * hits <= sign * bound * total:
                missed.append(f"{what} is {hits} of {total}, {'above' if sign > 0 else 'below'} {bound:g}%")
        if len(errors := self.summary["errors"]) > max_errors:
            missed.append(f"{len(errors)} runs ended in an error; the first: {errors[0]['reason']}")
        return missed

    def write(self, folder: str | os.PathLike[str], tag: str = "") -> list[Path]:
        """Write `summary.json`, `bench.md` and `dashboard.html`."""
        paths = [Path(folder, name.format(suffix_of(tag))) for name in FILES]
        summary = json.dumps(self.summary, ensure_ascii=False, indent=2) + "\n"
        texts = summary, markdown.render(self.summary), dashboard.render(self.summary, self.runs)
        Path(folder).mkdir(parents=True, exist_ok=True)
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, encoding="utf-8", errors="replace")
        return paths

    async def awrite(self, folder: str | os.PathLike[str], tag: str = "") -> list[Path]:
        """`write`, off the event loop."""
        return await off_loop(self.write, folder, tag)
