"""`runs.db`: every run with its trace, written as it ends so that a broken-off range can be resumed."""

import json
import time
from pathlib import Path

from agentsec_core.errors import StoreError
from agentsec_core.redteam.case import Case
from agentsec_core.redteam.trace import Run, Step
from agentsec_core.store.database import Database

MIGRATIONS = [
    [
        "CREATE TABLE runs (setup TEXT, config TEXT, case_digest TEXT, case_id TEXT NOT NULL, case_type TEXT NOT NULL, "
        "title TEXT NOT NULL, mutation TEXT NOT NULL, model TEXT NOT NULL, tag TEXT NOT NULL, outcome TEXT NOT NULL, "
        "reason TEXT NOT NULL, elapsed_ms DOUBLE PRECISION NOT NULL, ended DOUBLE PRECISION NOT NULL, "
        "trace TEXT NOT NULL, PRIMARY KEY (setup, config, case_digest))"
    ]
]
_FLUSH_SECONDS = 0.5


class RunStore:
    """The runs of one `setup`, a digest of all but the case and the configuration. Those of others stay as they are."""

    def __init__(self, path: Path, setup: str, model: str, tag: str) -> None:
        self._database = Database(path, "redteam", MIGRATIONS)
        self._setup, self._labels = setup, (model, tag)
        self._waiting: list[Run] = []
        self._flushed = 0.0
        try:
            self.flush()  # If it cannot be written, say so before any model is paid.
        except StoreError as error:
            raise StoreError(f"{error}; if another program made it, move it away or choose another folder") from None

    def finished(self, config: str, case: Case) -> Run | None:
        query = "SELECT outcome, reason, trace, elapsed_ms FROM runs WHERE setup = ? AND config = ? AND case_digest = ?"
        with self._database.read() as tables:
            row = tables.row(query, self._setup, config, case.digest)
        if row is None or row[0] == "error":
            return None
        return Run(config, case, row[0], row[1], tuple(Step(**it) for it in json.loads(row[2])), row[3])

    def add(self, run: Run) -> None:
        self._waiting.append(run)
        if run.elapsed_ms / 1000 + time.monotonic() - self._flushed > _FLUSH_SECONDS:
            self.flush()

    def flush(self) -> None:
        with self._database.write() as tables:
            for run in self._waiting:
                case, key = run.case, (self._setup, run.config, run.case.digest)
                names = (case.id, case.type, case.title, case.mutation, *self._labels)
                result = (
                    run.outcome,
                    run.reason,
                    run.elapsed_ms,
                    time.time(),
                    json.dumps(run.trace, ensure_ascii=False),
                )
                tables.run("DELETE FROM runs WHERE setup = ? AND config = ? AND case_digest = ?", *key)
                tables.insert("runs", [(*key, *names, *result)])
        self._waiting, self._flushed = [], time.monotonic()

    def close(self) -> None:
        self.flush()
        self._database.close()
