"""The service's side of a fleet: its tokens, its machines, and what they send.

Tokens and credentials are stored only as keyed digests, so the database alone can neither show nor forge one.
"""

import os
import platform
import time
from typing import Any, Literal

from agentsec_core._ed25519 import PREFIX, public_name
from agentsec_core._threads import twin
from agentsec_core.auditor import Auditor
from agentsec_core.auditor.records import EVENTS, OBSERVATIONS, timestamp
from agentsec_core.errors import InputError
from agentsec_core.fleet import protocol
from agentsec_core.fleet.intake import Intake
from agentsec_core.fleet.protocol import Acknowledgement, Admission, Application, Delivery, Message, Orders, Report
from agentsec_core.live import LivePolicy
from agentsec_core.store.database import Database, Tables
from agentsec_core.store.keys import Keys

SILENT_SECONDS = 86_400
MOST_USES = 10_000
MOST_HOURS = 366 * 24
MIGRATIONS = [
    [
        "CREATE TABLE fleet_tokens (id TEXT PRIMARY KEY, digest TEXT NOT NULL UNIQUE, uses BIGINT NOT NULL, "
        "expires_us BIGINT NOT NULL)",
        "CREATE TABLE fleet_machines (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE, uid BIGINT NOT NULL UNIQUE, "
        "digest TEXT NOT NULL UNIQUE, enrolled_us BIGINT NOT NULL, seen_us BIGINT NOT NULL, revoked_us BIGINT, "
        "report TEXT NOT NULL)",
    ]
]
_BELOW_USERS = -1000
"""Each machine gets a `uid` below this, which keeps its records and sessions apart from any user's."""
_STATUSES = ("silent", "active", "revoked")


class Token(Message):
    id: str
    token: str
    """Shown only now."""
    uses: int
    expires_at: str


class Machine(Report):
    id: str
    name: str
    uid: int
    status: Literal["silent", "active", "revoked"]
    enrolled_at: str
    last_seen: str
    revoked_at: str | None
    silent_seconds: int
    policy_current: bool
    events: int


class Roll(Message):
    silent_after: int
    policy_version: int
    counts: dict[str, int]
    machines: list[Machine]
    """The silent ones first, and then by name."""


class RefusedError(InputError):
    """A token or a credential is not valid."""


class Registry:
    """One instance serves any number of threads. Every change is audited."""

    def __init__(self, auditor: Auditor) -> None:
        self._auditor = auditor
        self._relay = auditor.relay()
        self._keys = Keys(auditor.folder / "keys")
        self._database = Database(auditor.folder / "fleet.db", "fleet", MIGRATIONS)
        self._live = LivePolicy(auditor=auditor, folder=auditor.folder)

    def token(self, uses: int = 1, hours: float = 24, note: str = "") -> Token:
        """Make a token with which that many machines can enrol in that time."""
        if not (0 < uses <= MOST_USES and 0 < hours <= MOST_HOURS):
            raise InputError(f"a token has 1 to {MOST_USES} uses, and lasts more than 0 and at most {MOST_HOURS} hours")
        name, now = os.urandom(6).hex(), _now()
        expires = now + int(hours * 3600e6)
        with self._database.write(durable=True) as tables:
            key = public_name(self._keys.derived_signing_key("fleet"))
            token = f"{protocol.TOKEN_PREFIX}{os.urandom(16).hex()}_{key.removeprefix(PREFIX)}"
            tables.run("DELETE FROM fleet_tokens WHERE expires_us < ? OR uses = 0", now)
            tables.insert("fleet_tokens", [(name, self._digest(token), uses, expires)])
        self._audit("token", invitation=name, uses=uses, hours=hours, note=note)
        return Token(id=name, token=token, uses=uses, expires_at=timestamp(expires))

    def withdraw(self, token_id: str) -> None:
        """End a token early. Machines that have enrolled with it stay."""
        with self._database.write(durable=True) as tables:
            if not tables.run("DELETE FROM fleet_tokens WHERE id = ?", token_id.strip().lower()):
                raise InputError("no token has that id; it may have expired or been used up")
        self._audit("withdraw", invitation=token_id)

    def enrol(self, application: Application) -> Admission:
        credential, now, policy = protocol.CREDENTIAL_PREFIX + os.urandom(24).hex(), _now(), self._signed_policy()
        valid = "SELECT id FROM fleet_tokens WHERE digest = ? AND uses > 0 AND expires_us > ?"
        with self._database.write(durable=True) as tables:
            token = tables.value(valid, self._digest(application.token), now)
            if token is None:
                raise RefusedError("the enrolment token is unknown, used up or expired")
            tables.run("UPDATE fleet_tokens SET uses = uses - 1 WHERE id = ?", token)
            earlier = "DELETE FROM fleet_machines WHERE digest = ? RETURNING id, name, uid"
            known = list(tables.rows(earlier, self._digest(application.credential)))
            machine, name, uid = known[0] if known else _newcomer(tables, application.name)
            tables.insert("fleet_machines", [(machine, name, uid, self._digest(credential), now, now, None, "{}")])
            self._relay.add_source(uid, bytes.fromhex(application.search_key))
        self._audit("enrol", id=machine, name=name, invitation=token)
        return Admission(id=machine, name=name, credential=credential, policy=policy)

    def holder(self, credential: str) -> str | None:
        """The id of the machine that a credential belongs to, unless it is revoked."""
        if not credential.startswith(protocol.CREDENTIAL_PREFIX) or not self._database.exists():
            return None
        with self._database.read() as tables:
            query = "SELECT id FROM fleet_machines WHERE digest = ? AND revoked_us IS NULL"
            machine: str | None = tables.value(query, self._digest(credential))
        return machine

    def check_in(self, machine: str, report: Report) -> Orders:
        self._heard(machine, report)
        return Orders(policy=None if report.policy_version == self._live.version() else self._signed_policy())

    def receive(self, machine: str, delivery: Delivery) -> Acknowledgement:
        name, uid = self._heard(machine)
        stream = EVENTS if delivery.stream == EVENTS.name else OBSERVATIONS
        intake = Intake(name, uid, self._relay.label, _now())
        records = [record for data in delivery.records if (record := intake.record(stream, data))]
        stored = self._relay.receive(stream, records)
        return Acknowledgement(stored=stored, known=len(records) - stored, refused=len(delivery.records) - len(records))

    def revoke(self, machine: str, by_itself: bool = False) -> Machine:
        """Stop listening to the machine with this id or name. Its records stay."""
        sought, known = machine.strip().lower(), self.machines().machines
        # A machine chooses its name, and might choose another's id.
        found = [it for it in known if it.id == sought] or [it for it in known if it.name == sought]
        if not found:
            raise InputError("no machine has that id or name; see `agent-sec-cli fleet machines`")
        with self._database.write(durable=True) as tables:
            query = "UPDATE fleet_machines SET revoked_us = ? WHERE id = ? AND revoked_us IS NULL"
            changed = tables.run(query, _now(), found[0].id)
        if changed:
            self._audit("left" if by_itself else "revoke", id=found[0].id, name=found[0].name)
        return next(it for it in self.machines().machines if it.id == found[0].id)

    def machines(self, silent_after: int = SILENT_SECONDS) -> Roll:
        """A machine is silent if it has not been heard from for that many seconds."""
        rows = []
        if self._database.exists():
            with self._database.read() as tables:
                query = "SELECT id, name, uid, enrolled_us, seen_us, revoked_us, report FROM fleet_machines"
                rows = list(tables.rows(query))
        version, events = self._live.version(), self._auditor.count_by("uid")
        machines = [_machine(row, silent_after, version, events) for row in rows]
        machines.sort(key=lambda it: (_STATUSES.index(it.status), it.name))
        counts = {status: sum(it.status == status for it in machines) for status in _STATUSES}
        return Roll(silent_after=silent_after, policy_version=version, counts=counts, machines=machines)

    atoken = twin(token)
    awithdraw = twin(withdraw)
    aenrol = twin(enrol)
    aholder = twin(holder)
    acheck_in = twin(check_in)
    areceive = twin(receive)
    arevoke = twin(revoke)
    amachines = twin(machines)

    def _heard(self, machine: str, report: Report | None = None) -> tuple[str, int]:
        query = """UPDATE fleet_machines SET seen_us = ?, report = COALESCE(?, report)
                   WHERE id = ? AND revoked_us IS NULL RETURNING name, uid"""
        with self._database.write(part=machine) as tables:
            found: list[tuple[str, int]] = list(
                tables.rows(query, _now(), report and report.model_dump_json(), machine)
            )
        if not found:
            raise RefusedError("this machine has been revoked")
        return found[0]

    def _signed_policy(self) -> protocol.SignedPolicy:
        document = self._live.export()
        return protocol.sign(self._keys.derived_signing_key("fleet"), document)

    def _digest(self, token: str) -> str:
        return self._keys.digest("fleet token", token, 20)

    def _audit(self, change: str, **about: object) -> None:
        self._auditor.record("fleet", request={"change": change, **about}, durable=True)


def _newcomer(tables: Tables, wish: str) -> tuple[str, str, int]:
    """An id, a name that no other machine's records carry, and a uid."""
    name, number = wish.lower(), 1
    while name == platform.node().lower() or tables.row("SELECT 1 FROM fleet_machines WHERE name = ?", name):
        number += 1
        name = f"{wish.lower()[:56]}-{number}"
    return os.urandom(6).hex(), name, (tables.value("SELECT MIN(uid) FROM fleet_machines") or _BELOW_USERS) - 1


def _machine(row: Any, silent_after: int, version: int, events: dict[str, int]) -> Machine:
    machine, name, uid, enrolled, seen, revoked, text = row
    report, silence = Report.model_validate_json(text), max(0, _now() - seen) // 1_000_000
    return Machine(
        **report.model_dump(),
        id=machine,
        name=name,
        uid=uid,
        status="revoked" if revoked else "silent" if silence >= silent_after else "active",
        enrolled_at=timestamp(enrolled),
        last_seen=timestamp(seen),
        revoked_at=timestamp(revoked) if revoked else None,
        silent_seconds=silence,
        policy_current=report.policy_version == version,
        events=events.get(str(uid), 0),
    )


def _now() -> int:
    return time.time_ns() // 1000
