"""Proposed rules that wait for a person, and what became of them."""

import datetime
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from agentsec_core.errors import InputError
from agentsec_core.live.learning import LEAST_REPEATS, Proposal
from agentsec_core.live.refusals import UnknownError
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.settings.live import Live, brief
from agentsec_core.store.database import Database

Draft = dict[str, Any]

STATUSES = ("draft", "active", "disputed", "stale", "archived", "rejected")
MOST_WAITING = 1000
MIGRATIONS = [["CREATE TABLE learning_drafts (id TEXT PRIMARY KEY, status TEXT NOT NULL, body TEXT NOT NULL)"]]
_MOST_EVENTS = 20


class Drafts:
    """A draft's id is that of the rule it would add."""

    def __init__(self, folder: Path) -> None:
        # Apart from the policy, whose file tells each start that there is something to load.
        self._database = Database(folder / "learning.db", "learning", MIGRATIONS)

    def all(self, live: Live) -> list[Draft]:
        """The best supported first."""
        if not self._database.exists():
            return []
        with self._database.read() as tables:
            rows = list(tables.rows("SELECT id, status, body FROM learning_drafts ORDER BY id"))
        own = live.entries
        drafts = []
        for name, status, body in rows:
            if (entry := own.get(name)) and not (entry.expired and status != "approved"):
                status = "stale" if entry.expired else "active" if live.is_active(entry) else "disputed"
            drafts.append({"id": name, "status": "archived" if status == "approved" else status, **json.loads(body)})
        return sorted(drafts, key=lambda it: -it["count"])

    def get(self, name: str, live: Live) -> Draft:
        if draft := next((it for it in self.all(live) if it["id"] == name.strip().lower()), None):
            return draft
        raise UnknownError(f"no draft has the id '{excerpt(name)}'; see `agent-sec-cli policy drafts`")

    def file(self, proposals: Iterable[Proposal], replacing: bool) -> None:
        """A rejected draft never comes back, and one that was once approved only on evidence from since then.

        With `replacing`, the learned drafts that the history no longer supports are withdrawn.
        """
        now = _now()
        with self._database.write() as tables:
            rows = list(tables.rows("SELECT id, status, body FROM learning_drafts"))
            known = {name: (status, json.loads(body)) for name, status, body in rows}
            waiting = {name for name, (status, _) in known.items() if status == "draft"}
            for name in [it for it in waiting if replacing and known[it][1]["source"] != "import"]:
                tables.run("DELETE FROM learning_drafts WHERE id = ?", name)
                waiting.remove(name)
            for proposal in proposals:
                name = proposal.entry.id
                status, old = known.get(name, ("", {}))
                newer = [it for it in proposal.evidence if it["timestamp"] > old.get("decided", "")]
                if status == "rejected" or (status == "approved" and replacing and len(newer) < LEAST_REPEATS):
                    continue
                waiting.add(name)
                if len(waiting) > MOST_WAITING and not replacing:
                    raise InputError(f"at most {MOST_WAITING} drafts can wait; approve or reject some")
                body = _body(proposal) | {"created": old["created"] if status == "draft" else now}
                tables.run("DELETE FROM learning_drafts WHERE id = ?", name)
                tables.insert("learning_drafts", [(name, "draft", json.dumps(body))])

    def decide(self, draft: Draft, status: str, note: str) -> None:
        body = {key: it for key, it in draft.items() if key not in ("id", "status")} | {"note": note, "decided": _now()}
        with self._database.write(durable=True) as tables:
            tables.run("DELETE FROM learning_drafts WHERE id = ?", draft["id"])
            tables.insert("learning_drafts", [(draft["id"], status, json.dumps(body))])


def _body(proposal: Proposal) -> Draft:
    entry, count = proposal.entry, len(proposal.evidence)
    return {
        "source": proposal.source,
        "effect": "allow" if entry.kind == "exception" else "ask" if entry.severity == "warn" else "deny",
        "explanation": {"en": proposal.english, "zh": proposal.chinese},
        "change": {"op": "add", **brief(entry)},
        "count": count,
        "confidence": round((count + 1) / (count + 2), 2),  # Laplace's rule of succession.
        "event_ids": [it["event_id"] for it in proposal.evidence[:_MOST_EVENTS]],
        "note": "",
    }


def _now() -> str:
    return datetime.datetime.now(datetime.UTC).isoformat(timespec="microseconds")
