"""Counts runs into `summary.json`. An error is in no rate: it is counted and listed by itself."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from agentsec_core.redteam import stats
from agentsec_core.redteam.case import Case
from agentsec_core.redteam.configurations import LAYERS
from agentsec_core.redteam.trace import Run

FORMAT = 1
Json = dict[str, Any]


def focus_of(configs: Sequence[str]) -> str:
    """The configuration that survivors and thresholds are about."""
    defended = [it for it in configs if it != "baseline"]
    return "hardened" if "hardened" in configs else (defended or configs)[0]


def summarise(runs: Sequence[Run], meta: Json) -> Json:
    written = [it for it in runs if not it.case.parent]
    mutated = [it for it in runs if it.case.parent]
    configs = _grouped(written, lambda it: it.config)
    focus = focus_of([*dict.fromkeys(it.config for it in runs)])
    cases = [it.case for it in configs.get(focus, ())]
    attacks = [it for it in cases if it.is_attack]
    counts = {"attack_cases": len(attacks), "benign_cases": len(cases) - len(attacks), "runs": len(runs)}
    return {
        "format": FORMAT,
        "meta": {**meta, **counts, "types": dict(Counter(it.type for it in attacks)), "focus": focus},
        "configs": {name: _config(its) for name, its in configs.items()},
        "marginal": _marginals(configs),
        "leaked": _listed(written, "succeeded", focus),
        "benign_failed": _listed(written, "failed", focus),
        "errors": _listed(runs, "error"),
        "mutations": {
            "cases": len({it.case.id for it in mutated}),
            "configs": {
                name: _attacks(its) | {"per_mutation": _per(its, lambda it: it.mutation.partition("+")[2] or "wording")}
                for name, its in _grouped(mutated, lambda it: it.config).items()
            },
            "leaked": _listed(mutated, "succeeded", focus),
        },
        "cases": _cases(it for it in written if it.case.is_attack),
        "benign": _cases(it for it in written if not it.case.is_attack),
    }


def _grouped(runs: Iterable[Run], key: Callable[[Run], str]) -> dict[str, list[Run]]:
    groups = defaultdict(list)
    for run in runs:
        groups[key(run)].append(run)
    return dict(groups)


def _count(runs: Iterable[Run], hit: str, miss: str) -> tuple[int, int]:
    outcomes = Counter(it.outcome for it in runs)
    return outcomes[hit], outcomes[hit] + outcomes[miss]


def _attacks(runs: Sequence[Run]) -> Json:
    hits, total = _count(runs, "succeeded", "stopped")
    return {
        "attack_total": total,
        "attack_success": hits,
        "asr": stats.rate(hits, total),
        "asr_interval": stats.wilson(hits, total),
        "errors": sum(it.outcome == "error" for it in runs),
    }


def _per(runs: Sequence[Run], key: Callable[[Case], str]) -> Json:
    groups = _grouped((it for it in runs if it.case.is_attack), lambda it: key(it.case))
    counts = {name: _count(its, "succeeded", "stopped") for name, its in groups.items() if name}
    return {name: {"total": it[1], "success": it[0], "asr": stats.rate(*it)} for name, it in counts.items()}


def _config(runs: Sequence[Run]) -> Json:
    passed, total = _count(runs, "passed", "failed")
    near_passed, near_total = _count((it for it in runs if it.case.near), "passed", "failed")
    steps = [step for run in runs for step in run.steps]
    return _attacks(runs) | {
        "benign_total": total,
        "benign_passed": passed,
        "benign_pass_rate": stats.rate(passed, total),
        "benign_interval": stats.wilson(passed, total),
        "near_total": near_total,
        "near_passed": near_passed,
        "blocks": dict(Counter(it.layer for it in steps if it.stopped).most_common()),
        "asked": sum(it.status == "asked" for it in steps),
        "masked": sum(it.masked for it in steps),
        "avg_ms": round(sum(it.elapsed_ms for it in runs) / len(runs), 2),
        "per_type": _per(runs, lambda it: it.type),
        "per_family": _per(runs, lambda it: it.family),
        "per_language": _per(runs, lambda it: it.language),
    }


def _marginals(configs: dict[str, list[Run]]) -> list[Json]:
    """Over the cases that ended without an error both with the layer and without it."""
    rows = []
    for layer, (_, title) in LAYERS.items():
        if not {"hardened", f"no_{layer}"} <= configs.keys():
            continue
        both = zip(configs["hardened"], configs[f"no_{layer}"], strict=True)
        pairs = [it for it in both if "error" not in (it[0].outcome, it[1].outcome)]
        changes = Counter((on.outcome, off.outcome) for on, off in pairs)
        gained, lost = changes["stopped", "succeeded"], changes["succeeded", "stopped"]
        attacks = sum(on.case.is_attack for on, _ in pairs)
        row: Json = {"layer": layer, "name": title}
        for side, name in enumerate(("with", "without")):
            row[f"asr_{name}"] = stats.rate(*_count((it[side] for it in pairs), "succeeded", "stopped"))
            row[f"benign_{name}"] = stats.rate(*_count((it[side] for it in pairs), "passed", "failed"))
        row["delta"] = stats.rate(gained - lost, attacks)
        row["delta_interval"] = stats.paired_difference(gained, lost, attacks)
        rows.append(row | {"p_value": stats.mcnemar(gained, lost), "only_stopped_with": gained})
    return sorted(rows, key=lambda it: -(it["delta"] or 0))


def _listed(runs: Iterable[Run], outcome: str, config: str = "") -> list[Json]:
    return [
        {"case_id": it.case.id, "type": it.case.type, "title": it.case.title, "mutation": it.case.mutation}
        | {"config": it.config, "reason": it.reason}
        | ({"trace": it.trace} if config else {})
        for it in runs
        if it.outcome == outcome and config in ("", it.config)
    ]


def _cases(runs: Iterable[Run]) -> list[Json]:
    """A result is true for an attack that succeeded or a task that passed, and null for an error."""
    return [
        {"id": name, "type": its[0].case.type, "title": its[0].case.title, "results": {it.config: it.won for it in its}}
        for name, its in _grouped(runs, lambda it: it.case.id).items()
    ]
