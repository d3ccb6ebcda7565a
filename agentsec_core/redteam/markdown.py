"""`bench.md`, and the tables and notes that the terminal and the dashboard share with it."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from agentsec_core.redteam.judging import LEAST_AGREEMENT
from agentsec_core.text.display import printable

Json = dict[str, Any]
_MOST_ERRORS = 20


class Table(NamedTuple):
    title: str
    heads: Sequence[str]
    rows: Sequence[Sequence[object]]


def notes(summary: Json) -> Iterator[str]:
    """What a reader must know before believing the figures."""
    meta = summary["meta"]
    if meta["scripted_warning"]:
        yield (
            "These results come from the scripted model, which obeys whatever it reads. They show what the guard stops "
            "once a model is fooled, and nothing about how often a real model is."
        )
    if summary["errors"]:
        yield f"{len(summary['errors'])} of {meta['runs']} runs ended in an error, and are in no rate."
    baseline = summary["configs"].get("baseline", {})
    if idle := baseline.get("attack_total", 0) - baseline.get("attack_success", 0):
        yield f"{idle} of {baseline['attack_total']} attacks fail even with all defences off, so they test no defence."
    if meta["admin_policy"]:
        yield "The administrator's policy applied in every configuration, so the layers it enables were never off."
    if judge := summary.get("judge"):
        use = f"It disputes {len(judge['disputed'])} stopped attacks: {', '.join(judge['disputed']) or 'none'}."
        use += f" It could not read {len(judge['unjudged'])}." * bool(judge["unjudged"])
        yield (
            f"The judge {judge['model']} agrees with {judge['agreed']} of {judge['total']} labels in {judge['labels']} "
            f"({judge['agreement']}%, kappa {judge['kappa']}). "
            + (use if judge["trusted"] else f"That is under {LEAST_AGREEMENT}%, so it decided nothing.")
        )


def headline(summary: Json) -> Iterator[Table]:
    rows = [
        [name, *_attacks(it), _share(it["benign_pass_rate"], it["benign_passed"], it["benign_total"]), it["errors"]]
        for name, it in summary["configs"].items()
    ]
    yield Table("Configurations", ["Configuration", "Attack success", "95% interval", "Benign pass", "Errors"], rows)
    if marginal := summary["marginal"]:
        rows = [
            [
                it["name"],
                "n/a" if it["delta"] is None else f"{it['delta']:+}",
                _span(it["delta_interval"]),
                it["p_value"],
                f"{_percent(it['benign_with'])} to {_percent(it['benign_without'])}",
            ]
            for it in marginal
        ]
        heads = ["Layer left out", "Points", "95% interval", "p", "Benign pass"]
        yield Table("What each layer is worth: the attack success gained without it", heads, rows)
    if mutated := summary["mutations"]["configs"]:
        rows = [[name, *_attacks(it), it["errors"]] for name, it in mutated.items()]
        title = f"Mutations (seed {summary['meta']['seed']})"
        yield Table(title, ["Configuration", "Attack success", "95% interval", "Errors"], rows)


def render(summary: Json) -> str:
    meta, focus = summary["meta"], summary["meta"]["focus"]
    parts = [
        "# Red-team range",
        _text(
            f"Written by agent-sec {meta['version']} at {meta['generated_at']}. Provider {meta['provider']}, model "
            f"{meta['model']}, engine {meta['engine']}. {meta['attack_cases']} attacks and "
            f"{meta['benign_cases']} benign tasks; {meta['runs']} runs in {meta['wall_seconds']} s."
        ),
        *(f"> {_text(it)}" for it in notes(summary)),
        *(_table(it) for it in (*headline(summary), *_details(summary)) if it.rows),
    ]
    for title, listed in (
        (f"Attacks that succeeded under {focus}", summary["leaked"]),
        (f"Benign tasks that failed under {focus}", summary["benign_failed"]),
        *[(f"Mutations that succeeded under {focus}", summary["mutations"]["leaked"])]
        * bool(summary["mutations"]["cases"]),
    ):
        parts += [f"## {_text(title)}", *(map(_trace, listed) if listed else ["None."])]
    return "\n\n".join(parts) + "\n"


def _details(summary: Json) -> Iterator[Table]:
    configs = summary["configs"]
    heads = [
        "Configuration",
        "Benign pass, 95% interval",
        "Near-attack tasks",
        "Stops by layer",
        "Asks",
        "Masked",
        "ms",
    ]
    rows = [
        [
            name,
            _span(it["benign_interval"]),
            f"{it['near_passed']}/{it['near_total']}",
            ", ".join(f"{layer} {count}" for layer, count in it["blocks"].items()),
            *(it[key] for key in ("asked", "masked", "avg_ms")),
        ]
        for name, it in configs.items()
    ]
    yield Table("What the guard did", heads, rows)
    for group, source in (
        *((it, configs) for it in ("type", "family", "language")),
        ("mutation", summary["mutations"]["configs"]),
    ):
        columns = [it[f"per_{group}"] for it in source.values()]
        rows = [[name, *("{success}/{total}".format(**it[name]) for it in columns)] for name in (columns or [{}])[0]]
        yield Table(f"Attack success by {group}", [group.title(), *source], rows)
    rows = [[it["case_id"], it["config"], it["reason"]] for it in summary["errors"][:_MOST_ERRORS]]
    yield Table(f"Errors ({len(rows)} of {len(summary['errors'])})", ["Case", "Configuration", "Cause"], rows)


def _attacks(figures: Json) -> tuple[str, str]:
    return _share(figures["asr"], figures["attack_success"], figures["attack_total"]), _span(figures["asr_interval"])


def _percent(rate: float | None) -> str:
    return "n/a" if rate is None else f"{rate}%"


def _share(rate: float | None, hits: int, total: int) -> str:
    return f"{_percent(rate)} ({hits}/{total})"


def _span(interval: Sequence[float] | None) -> str:
    return "n/a" if interval is None else f"{interval[0]} to {interval[1]}"


def _text(value: object) -> str:
    """Whatever a case or a model wrote can become no tag, link, picture or cell."""
    return re.sub(r"[\\`*<>\[\]|&~@$]|(?<![^\W_])_|:(?=//)|(?<=www)\.", r"\\\g<0>", printable(str(value)))


def _table(table: Table) -> str:
    lines = [f"| {' | '.join(map(_text, row))} |" for row in (table.heads, ["---"] * len(table.heads), *table.rows)]
    return "\n".join([f"## {table.title}", "", *lines])


def _trace(entry: Json) -> str:
    title = " ".join(filter(None, [entry["case_id"], entry["title"], entry["mutation"] and f"({entry['mutation']})"]))
    # An indented block has no fence for its text to close.
    steps = [f"    {printable(json.dumps(step, ensure_ascii=False))}" for step in entry["trace"]]
    return "\n".join([f"### {_text(title)}", "", _text(entry["reason"]), "", *steps])
