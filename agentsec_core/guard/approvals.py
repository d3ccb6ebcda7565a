"""Questions that wait for a person, and the answers that are remembered.

A stored question names its call by a keyed digest, and shows it only masked.
"""

import json
import os
import time
from collections.abc import Awaitable, Callable, Sequence
from enum import StrEnum
from typing import Any

from attrs import field, frozen

from agentsec_core.errors import InputError
from agentsec_core.store.database import Database
from agentsec_core.values import Action, Decision

WAIT_HOURS = 24
"""How long a question waits, and how long an approval of it stays usable."""
RULE_DAYS = 7.0
MOST_WAITING = 10_000
MIGRATIONS = [
    [
        "CREATE TABLE approvals (id TEXT PRIMARY KEY, call TEXT NOT NULL, status TEXT NOT NULL, "
        "expires DOUBLE PRECISION NOT NULL, body TEXT NOT NULL)",
        "CREATE INDEX approvals_by_call ON approvals (call)",
        "CREATE INDEX approvals_by_expiry ON approvals (expires)",
        "CREATE TABLE approval_grants (name TEXT PRIMARY KEY, approval TEXT NOT NULL, "
        "expires DOUBLE PRECISION NOT NULL)",
    ]
]


class Remember(StrEnum):
    """How far a yes reaches. Beyond `once` it covers the same findings about the same thing, and nothing else."""

    ONCE = "once"
    SESSION = "session"
    RULE = "rule"


def _remember(name: str) -> Remember:
    try:
        return Remember(str(name).strip().lower())
    except ValueError:
        raise InputError(f"an approval is remembered for one of {', '.join(Remember)}") from None


@frozen
class Approval:
    """A yes. An approver may also return plain `True`, which is a yes for once."""

    remember: Remember = field(default=Remember.ONCE, converter=_remember)
    days: float = RULE_DAYS
    """How long a `rule` lasts."""

    def __attrs_post_init__(self) -> None:
        if not 0 < self.days <= 366:
            raise InputError("an approval lasts more than 0 and at most 366 days")


@frozen
class Question:
    """What an approver is asked."""

    action: Action
    decision: Decision
    summary: str
    """The call on one line, masked and safe to print."""
    session_id: str
    principal: str


Approver = Callable[[Question], bool | Approval | Awaitable[bool | Approval | None] | None]
"""Answers yes, no, or None if nobody could be asked."""


@frozen
class StoredQuestion:
    """A question in the store. Every part is safe to print."""

    id: str
    status: str
    """`waiting`, `approved`, `used`, `remembered` or `refused`."""
    expires: float
    asked: float
    summary: str
    reason: str
    chain: tuple[str, ...]
    rules: tuple[str, ...]
    principal: str
    session_id: str


class Approvals:
    def __init__(self, database: Database) -> None:
        self._database = database

    def ask(self, call: str, body: dict[str, Any], grants: Sequence[Sequence[str]]) -> tuple[str, str]:
        """Use up an approval of this call, or else file the question once. Returns its id and status.

        `grants` holds, for each finding, the names under which a remembered yes would stand: for the session, and
        as a rule.
        """
        now = time.time()
        with self._database.write() as tables:
            query = "SELECT id, status FROM approvals WHERE call = ? AND status <> 'used' AND expires > ?"
            if row := tables.row(query, call, now):
                if row[1] == "approved":
                    tables.run("UPDATE approvals SET status = 'used' WHERE id = ?", row[0])
                return row[0], row[1]
            name = os.urandom(6).hex()
            text = json.dumps(body | {"asked": now, "grants": grants})
            tables.insert("approvals", [(name, call, "waiting", now + WAIT_HOURS * 3600, text)])
            tables.run("DELETE FROM approvals WHERE expires < ?", now)
            if name.endswith("00"):  # Now and then is enough to hold the bound.
                waiting = "FROM approvals WHERE status IN ('waiting', 'used')"
                cut = tables.value(f"SELECT expires {waiting} ORDER BY expires DESC LIMIT 1 OFFSET ?", MOST_WAITING)
                tables.run(f"DELETE {waiting} AND expires <= ?", cut or 0)
            return name, "waiting"

    def granted(self, grants: Sequence[Sequence[str]]) -> str:
        """The id of a remembered approval, if every finding has one."""
        if not self._database.exists():
            return ""
        query = "SELECT approval FROM approval_grants WHERE name IN (?, ?) AND expires > ?"
        with self._database.read() as tables:
            found = [tables.value(query, *names, time.time()) for names in grants]
        return found[0] if found and all(found) else ""

    def answer(self, name: str, approval: Approval | None) -> StoredQuestion:
        """Approve a waiting question, or with None refuse it. A refusal also takes back an earlier yes."""
        now, name = time.time(), name.strip().lower()
        with self._database.write(durable=True) as tables:
            row = tables.row("SELECT * FROM approvals WHERE id = ? AND expires > ?", name, now)
            if row is None:
                raise InputError(f"no question has the id {name!r}; it may have expired")
            if approval and row[2] != "waiting":
                raise InputError(f"the question {name} is already {row[2]}")
            tables.run("DELETE FROM approval_grants WHERE approval = ? OR expires < ?", name, now)
            status, expires = "approved" if approval else "refused", now + WAIT_HOURS * 3600
            if approval and approval.remember is not Remember.ONCE:
                is_rule = approval.remember is Remember.RULE
                status, expires = "remembered", now + approval.days * 86_400 if is_rule else expires
                for names in json.loads(row[4])["grants"]:
                    tables.run("DELETE FROM approval_grants WHERE name = ?", names[is_rule])
                    tables.insert("approval_grants", [(names[is_rule], name, expires)])
            call = "" if status == "remembered" else row[1]
            tables.run(
                "UPDATE approvals SET status = ?, expires = ?, call = ? WHERE id = ?", status, expires, call, name
            )
        return _question((name, call, status, expires, row[4]))

    def get(self, name: str) -> StoredQuestion | None:
        return next(iter(self._select("id = ?", name.strip().lower())), None)

    def having(self, *statuses: str) -> list[StoredQuestion]:
        return self._select(f"status IN ({','.join('?' * len(statuses))})", *statuses)

    def _select(self, condition: str, *values: str) -> list[StoredQuestion]:
        if not self._database.exists():
            return []
        with self._database.read() as tables:
            query = f"SELECT * FROM approvals WHERE {condition} AND expires > ? ORDER BY expires"
            return [_question(row) for row in tables.rows(query, *values, time.time())]


def _question(row: Sequence[Any]) -> StoredQuestion:
    body = json.loads(row[4])
    return StoredQuestion(
        row[0], row[2], row[3], body["asked"], body["summary"], body["reason"], tuple(body["chain"]),
        tuple(body["rules"]), body["principal"], body["session_id"],
    )  # fmt: skip
