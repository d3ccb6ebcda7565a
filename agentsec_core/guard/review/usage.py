"""How many tokens the model layer has used: a total for each day and model, and the latest calls one by one."""

import datetime
import os
from pathlib import Path
from typing import Any

from agentsec_core._threads import twin
from agentsec_core.errors import InputError
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.store.database import ROW_NUMBER, Database
from agentsec_core.text.display import printable

MIGRATIONS = [
    [
        f"CREATE TABLE usage_calls (number {ROW_NUMBER}, timestamp TEXT NOT NULL, session_id TEXT NOT NULL, "
        "step TEXT NOT NULL, model TEXT NOT NULL, prompt_tokens BIGINT NOT NULL, completion_tokens BIGINT NOT NULL, "
        "outcome TEXT NOT NULL)",
        "CREATE TABLE usage_days (day TEXT, step TEXT, model TEXT, prompt_tokens BIGINT NOT NULL, completion_tokens "
        "BIGINT NOT NULL, calls BIGINT NOT NULL, failures BIGINT NOT NULL, PRIMARY KEY (day, step, model))",
    ],
    [
        "ALTER TABLE usage_calls ADD COLUMN instance TEXT NOT NULL DEFAULT ''",
        "CREATE TABLE usage_totals (day TEXT, step TEXT, model TEXT, prompt_tokens BIGINT NOT NULL, completion_tokens "
        "BIGINT NOT NULL, calls BIGINT NOT NULL, failures BIGINT NOT NULL, instance TEXT, "
        "PRIMARY KEY (instance, day, step, model))",
        "INSERT INTO usage_totals SELECT usage_days.*, '' FROM usage_days",
        "DROP TABLE usage_days",
    ],
]
MOST_RECORDS = 10_000
_STEP = "L3_security_judge"
_FIELDS = ("timestamp", "session_id", "step", "model", "prompt_tokens", "completion_tokens", "outcome")
_COUNTS = ("prompt_tokens", "completion_tokens", "total_tokens", "calls", "failures")
_MOST_DAYS = 36_500

Day = datetime.date | str | None


class TokenStats:
    """`Guard.token_stats`. Days are UTC. `days=0` means all of them, and dates, which are inclusive, override it.

    Each `AGENT_MOSS_INSTANCE` has counts of its own.
    """

    def __init__(self, folder: Path) -> None:
        self._database = Database(folder / "usage.db", "usage", MIGRATIONS)
        self._instance = printable(os.environ.get("AGENT_MOSS_INSTANCE", "").strip())

    def summary(self, days: int = 0, start_date: Day = None, end_date: Day = None) -> dict[str, Any]:
        """The totals, and the same counts `by_step`, `by_model` and `by_date`."""
        total = dict.fromkeys(_COUNTS, 0)
        groups: dict[str, dict[str, dict[str, int]]] = {"by_date": {}, "by_step": {}, "by_model": {}}
        for *names, prompt, completion, calls, failures in self._days(days, start_date, end_date):
            named = zip(groups.values(), names, strict=True)
            for bucket in [total, *(group.setdefault(name, dict.fromkeys(_COUNTS, 0)) for group, name in named)]:
                for name, count in zip(
                    _COUNTS, (prompt, completion, prompt + completion, calls, failures), strict=True
                ):
                    bucket[name] += count
        return {f"total_{name.removeprefix('total_')}": count for name, count in total.items()} | groups

    def trend(self, days: int = 0, start_date: Day = None, end_date: Day = None) -> dict[str, Any]:
        """Each model's tokens on each day on which any model was called."""
        rows = self._days(days, start_date, end_date)
        dates, models = sorted({row[0] for row in rows}), sorted({row[2] for row in rows})
        series = {model: dict.fromkeys(dates, 0) for model in models}
        for day, _, model, prompt, completion, *_ in rows:
            series[model][day] += prompt + completion
        return {"dates": dates, "models": models, "series": series}

    def recent(self, limit: int = 20, offset: int = 0) -> dict[str, Any]:
        """The latest calls as `records`, newest first, and the `total` that are kept."""
        if not all(isinstance(it, int) and 0 <= it <= MOST_RECORDS for it in (limit, offset)):
            raise InputError(f"`limit` and `offset` must be whole numbers from 0 to {MOST_RECORDS}")
        if not self._database.exists():
            return {"records": [], "total": 0}
        with self._database.read() as tables:
            own = "FROM usage_calls WHERE instance = ?"
            query = f"SELECT {', '.join(_FIELDS)} {own} ORDER BY number DESC LIMIT ? OFFSET ?"
            records = [
                dict(zip(_FIELDS, row, strict=True)) for row in tables.rows(query, self._instance, limit, offset)
            ]
            total = tables.value(f"SELECT count(*) {own}", self._instance)
        for record in records:
            record["total_tokens"] = record["prompt_tokens"] + record["completion_tokens"]
        return {"records": records, "total": total}

    def reset(self) -> None:
        """Forget all counts."""
        with self._database.write() as tables:
            tables.run("DELETE FROM usage_calls WHERE instance = ?", self._instance)
            tables.run("DELETE FROM usage_totals WHERE instance = ?", self._instance)

    asummary = twin(summary)
    atrend = twin(trend)
    arecent = twin(recent)
    areset = twin(reset)

    def add(self, session_id: str, model: str, usage: tuple[int, int], outcome: str) -> None:
        """Count one prompt. For the reviewer; not a stable interface."""
        now = datetime.datetime.now(datetime.UTC)
        record = (now.isoformat(timespec="seconds"), excerpt(session_id), _STEP, model, *usage, outcome)
        with self._database.write() as tables:
            number = (tables.value("SELECT max(number) FROM usage_calls") or 0) + 1
            tables.insert("usage_calls", [(number, *record, self._instance)])
            tables.run("DELETE FROM usage_calls WHERE number <= ?", number - MOST_RECORDS)
            sums = ", ".join(f"{it} = usage_totals.{it} + excluded.{it}" for it in _COUNTS if it != "total_tokens")
            tables.run(
                "INSERT INTO usage_totals VALUES (?,?,?,?,?,1,?,?) "
                f"ON CONFLICT (instance, day, step, model) DO UPDATE SET {sums}",
                *(now.date().isoformat(), _STEP, model, *usage, int(outcome in ("failed", "unreadable"))),
                self._instance,
            )

    def _days(self, days: int, start_date: Day, end_date: Day) -> list[Any]:
        if not isinstance(days, int) or not 0 <= days <= _MOST_DAYS:
            raise InputError(f"`days` must be a whole number from 0 to {_MOST_DAYS}")
        if days and not start_date and not end_date:
            start_date = datetime.datetime.now(datetime.UTC).date() - datetime.timedelta(days - 1)
        first, last = _day(start_date or datetime.date.min), _day(end_date or datetime.date.max)
        if first > last:
            raise InputError(f"the start date {first} is after the end date {last}")
        if not self._database.exists():
            return []
        with self._database.read() as tables:
            query = "SELECT * FROM usage_totals WHERE instance = ? AND day BETWEEN ? AND ? ORDER BY day"
            return [row[:-1] for row in tables.rows(query, self._instance, first, last)]


def _day(day: datetime.date | str) -> str:
    try:
        date = datetime.datetime.strptime(day.strip(), "%Y-%m-%d") if isinstance(day, str) else day
        return date.isoformat()[:10]
    except (ValueError, AttributeError):
        raise InputError("a date must be written as YYYY-MM-DD, such as 2027-03-31") from None
