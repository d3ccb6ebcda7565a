"""Finds the verdicts that belong to one step of an agent's run."""

from collections.abc import Callable, Iterable, Iterator

from agentsec_core.auditor.observations import CODE_KEYS
from agentsec_core.auditor.records import Record, flat, time_of

WINDOW_US = 10_000_000
_NO_ID = "00000000-0000-0000-0000-000000000000"

CANDIDATES = {
    "before_agent_run": ("prompt_scan", "pii_scan", "input_decision"),
    "before_tool_call": ("code_scan", "skill_ledger", "pii_scan", "action_decision"),
    "after_tool_call": ("pii_scan", "result_decision"),
    "after_agent_run": ("output_decision",),
}


def known_id(value: str | None) -> str | None:
    """Some hosts send the zero UUID where they have no id."""
    return None if value in ("", _NO_ID) else value


def matches(observation: Record, events: Iterable[Record]) -> list[Record]:
    """The best event of each category, each with its `match`. The events must be of the same user and session."""
    step, time = flat(observation), time_of(observation)
    best: dict[str, tuple[tuple[bool, int, int, int, str], Record]] = {}
    for event in events:
        if event["category"] in CANDIDATES.get(step["hook"], ()):
            delta = time_of(event) - time
            if found := _match(step, event, delta):
                reason, rank = found
                order = (reason == "field+time", rank, abs(delta), delta, event["event_id"])
                match = {"reason": reason, "rank": rank, "time_delta_seconds": delta / 1e6}
                if event["category"] not in best or order < best[event["category"]][0]:
                    best[event["category"]] = (order, event | {"match": match})
    return sorted((event for _, event in best.values()), key=time_of)


def _match(step: Record, event: Record, delta: int) -> tuple[str, int] | None:
    runs = known_id(step["run_id"]), known_id(event["run_id"])
    calls = known_id(step["tool_call_id"]), known_id(event["tool_call_id"])
    if all(runs) and runs[0] != runs[1]:
        return None
    if step["hook"].endswith("agent_run"):
        if calls[1]:
            return None  # It is about a tool call, however near in time.
        if all(runs):
            return "run_id", 0
    elif all(calls):
        if calls[0] != calls[1]:
            return None
        if all(runs):
            return "tool_call_id", 0
    rank = _likeness(step, event) if abs(delta) <= WINDOW_US else None
    return None if rank is None else ("field+time", rank)


def _likeness(step: Record, event: Record) -> int | None:
    """0 if the event scanned this step's text, 1 if the one ends with the other, and 2 if it starts with it."""
    request = event["details"].get("request")
    if not isinstance(request, dict) or event["category"] == "skill_ledger":
        return None
    if event["category"] == "pii_scan":
        return 0 if request.get("text_sha256") in step.get("digests", ()) else None
    metrics = step["metrics"]
    ours = [*_texts(metrics, ("user_input", "prompt", "parameters")), *_texts(metrics.get("parameters"), CODE_KEYS)]
    theirs = [*_texts(request, ("text", "code")), *_texts(request.get("arguments"), CODE_KEYS)]
    pairs = [(a, b) for a in ours for b in theirs]
    tests: tuple[Callable[[str, str], bool], ...] = (str.__eq__, str.endswith, str.startswith)
    for rank, alike in enumerate(tests):
        if any(alike(a, b) or alike(b, a) for a, b in pairs):
            return rank
    return None


def _texts(fields: object, names: Iterable[str]) -> Iterator[str]:
    if isinstance(fields, dict):
        yield from (
            " ".join(text.split()) for name in names if isinstance(text := fields.get(name), str) and text.strip()
        )
