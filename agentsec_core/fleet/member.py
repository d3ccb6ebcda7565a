"""A machine's side of a fleet. No decision waits for anything here: they read the policy that was last installed."""

import contextlib
import os
import platform
import re
import sys
import time
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import Field

from agentsec_core._state import data_dir, write_private
from agentsec_core._threads import twin
from agentsec_core._version import __version__
from agentsec_core.auditor import ENROLMENT, Auditor
from agentsec_core.auditor.records import EVENTS, OBSERVATIONS, Stream, timestamp
from agentsec_core.auditor.relay import MOST_RECORDS
from agentsec_core.errors import AgentSecError, ConfigError, InputError, StoreError
from agentsec_core.fleet import protocol
from agentsec_core.fleet.line import FleetError, Line, checked_url
from agentsec_core.fleet.protocol import Acknowledgement, Admission, Application, Message, Orders, Report
from agentsec_core.live import LivePolicy
from agentsec_core.settings import Settings, admin_settings, user_settings
from agentsec_core.store.following import takes_changes
from agentsec_core.store.live import Versions

M = TypeVar("M", bound=Message)


class Enrolment(Message):
    format: Literal[1] = 1
    url: str
    key: str
    """The only key whose policy is believed."""
    authorities: str
    id: str
    name: str
    credential: str = Field(repr=False)

    def line(self) -> Line:
        return Line(self.url, self.authorities, self.credential)


class Standing(Message):
    format: Literal[1] = 1
    last_sync: str | None = None
    problem: str = ""


class Member:
    """The machine whose data folder is `folder`, by default the user's."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.folder = Path(folder).expanduser().absolute() if folder else data_dir()
        self._enrolment_path = self.folder / "keys" / ENROLMENT
        self._standing_path = self.folder / "fleet" / "standing.json"
        # It only reads records, and a mistake in the user's settings must not keep them from the fleet.
        self._store = Auditor(Settings(), folder=self.folder)
        self._relay = self._store.relay()
        self._versions = Versions(self.folder)

    @property
    def enrolled(self) -> bool:
        return self._enrolment_path.exists()

    def enrol(self, url: str, token: str, *, name: str = "", authorities: str = "", history: bool = False) -> None:
        """Join a fleet and install its policy. Records are forwarded from now on, or with `history`, all of them.

        A machine that enrols with its own fleet again, once revoked or at a new address, keeps its name and its spool.
        """
        url, token = checked_url(url), "".join(token.split())
        key, earlier = protocol.key_in(token), self._enrolment() if self.enrolled else None
        name = name.strip() or re.sub(r"[^\w.-]", "-", platform.node()).strip(".-")[:64] or "machine"
        if not re.fullmatch(protocol.NAME, name):
            raise InputError("a machine's name is up to 64 letters, digits, dots and dashes")
        if self._store.shared:
            raise ConfigError("a replica already writes to the shared database, and cannot be enrolled as well")
        if earlier and earlier.key != key:
            raise InputError(
                f"this machine is in another fleet, at {earlier.url}; `agent-sec-cli fleet leave` ends that"
            )
        application = Application(
            token=token,
            name=name,
            search_key=self._relay.search_key().hex(),
            credential=earlier.credential if earlier else "",
        )
        with Auditor(folder=self.folder) as auditor, Line(url, authorities) as line:
            admission = line.ask("enrol", application.model_dump_json().encode(), Admission)
            document = protocol.opened(admission.policy, key, None)
            enrolment = Enrolment(url=url, key=key, authorities=authorities, **admission.model_dump(exclude={"policy"}))
            self._relay.begin(history)
            _write(self._enrolment_path, enrolment)
            auditor.record("fleet", request={"change": "joined", "url": url, "name": admission.name}, durable=True)
            # A person with a new token may accept an older policy, as after the service was restored from a backup.
            self._install(document, url, afresh=document["version"] < (self._held() or 0))
        self.synchronise()

    def synchronise(self, *, history: bool = False) -> int:
        """Pull the policy, forward what waits and report. Returns how many records were new to the service.

        `history` offers it every record again. If the policy is refused, records are still forwarded before that is
        raised; the last good policy stays in force.
        """
        enrolment, sent = self._enrolment(), 0
        if history:
            self._relay.begin(history=True)
        problems: list[AgentSecError] = []
        try:
            with enrolment.line() as line:
                reported = self._report()
                orders = line.ask("sync", reported.model_dump_json().encode(), Orders)
                try:
                    if orders.policy:
                        self._install(protocol.opened(orders.policy, enrolment.key, self._held()), enrolment.url)
                    if not takes_changes(admin_settings(), user_settings()):
                        raise ConfigError(
                            "the fleet's policy has no effect, as this machine's settings say `live: false`"
                        )
                except AgentSecError as error:
                    problems.append(error)
                try:
                    sent = sum(self._forward(line, stream) for stream in (EVENTS, OBSERVATIONS))
                except AgentSecError as error:
                    problems.append(error)
                self._note(last_sync=timestamp(time.time_ns() // 1000), problem="; ".join(map(str, problems)))
                if (report := self._report()) != reported:
                    line.ask("sync", report.model_dump_json().encode(), Orders)
        except FleetError as error:
            self._note(problem=str(error))
            raise
        finally:
            if not self.enrolled:  # It has left meanwhile, and this must not bring the fleet's policy back.
                self._let_go()
        if problems:
            raise problems[0]
        return sent

    def pending(self) -> int:
        """How many records wait to be forwarded."""
        return self._relay.backlog()[0]

    def status(self) -> dict[str, Any]:
        if not self.enrolled:
            return {"enrolled": False}
        return {
            "enrolled": True,
            **self._enrolment().model_dump(include={"url", "key", "id", "name"}),
            **self._standing().model_dump(exclude={"format"}),
            **self._report().model_dump(include={"policy_version", "pending", "lost"}),
        }

    def leave(self, *, force: bool = False) -> None:
        """Forward what waits, tell the service, and go back to this machine's own policy. `force` leaves regardless."""
        if not self.enrolled and self._held() is None:
            raise _not_enrolled()
        try:
            with self._enrolment().line() as line:
                for stream in (EVENTS, OBSERVATIONS):
                    self._forward(line, stream)
                line.ask("leave", b"{}", Message)
        except AgentSecError as error:
            if not force:
                raise FleetError(f"{error}. Records not forwarded: {self.pending()}; --force leaves anyway") from None
        self._enrolment_path.unlink(missing_ok=True)
        self._let_go()
        with Auditor(folder=self.folder) as auditor:
            auditor.record("fleet", request={"change": "left"}, durable=True)

    aenrol = twin(enrol)
    asynchronise = twin(synchronise)
    apending = twin(pending)
    astatus = twin(status)
    aleave = twin(leave)

    def _let_go(self) -> None:
        self._standing_path.unlink(missing_ok=True)
        self._relay.end()
        with Auditor(folder=self.folder) as auditor:
            LivePolicy(auditor=auditor, folder=self.folder).release()

    def _held(self) -> int | None:
        """The version of the fleet's policy that is installed."""
        stored = self._versions.latest()
        return stored.managed_version if stored and stored.managed_by else None

    def _install(self, document: dict[str, Any], source: str, afresh: bool = False) -> None:
        with Auditor(folder=self.folder) as auditor:
            live = LivePolicy(auditor=auditor, folder=self.folder)
            if afresh:
                live.release()
            live.install(document, source=source)

    def _forward(self, line: Line, stream: Stream) -> int:
        sent, most = 0, MOST_RECORDS
        while batch := self._relay.next_batch(stream, most):
            body = b'{"format":1,"stream":"%s","records":[%s]}' % (stream.name.encode(), b",".join(batch.lines))
            try:
                answer = line.ask("records", body, Acknowledgement)
            except FleetError as error:
                if error.status != 413:
                    raise
                if len(batch.lines) > 1:
                    most = len(batch.lines) // 2
                    continue
                answer = Acknowledgement(stored=0, known=0, refused=len(batch.lines))  # Or it would hold up the rest.
            if answer.stored + answer.known + answer.refused != len(batch.lines):
                raise FleetError("the service did not account for every record, so they are kept for the next try")
            self._relay.acknowledge(batch, answer.refused)
            sent += answer.stored
        return sent

    def _report(self) -> Report:
        (pending, lost), held, problem = self._relay.backlog(), self._held(), self._standing().problem
        return Report(
            system=sys.platform, version=__version__, policy_version=held, pending=pending, lost=lost, problem=problem
        )

    def _enrolment(self) -> Enrolment:
        try:
            return _read(self._enrolment_path, Enrolment)
        except FileNotFoundError:
            raise _not_enrolled() from None

    def _standing(self) -> Standing:
        with contextlib.suppress(FileNotFoundError, StoreError):
            return _read(self._standing_path, Standing)
        return Standing()

    def _note(self, **changes: object) -> None:
        _write(self._standing_path, self._standing().model_copy(update=changes))


def _not_enrolled() -> InputError:
    return InputError("this machine is in no fleet; see `agent-sec-cli fleet enrol --help`")


def _read(path: Path, kind: type[M]) -> M:
    try:
        return kind.model_validate_json(path.read_bytes())
    except ValueError:
        why = "damaged, or made by a later agent-sec; upgrade, or `agent-sec-cli fleet leave --force` and enrol again"
        raise StoreError(f"{path}: {why}") from None


def _write(path: Path, content: Message) -> None:
    write_private(path, content.model_dump_json(indent=2).encode() + b"\n")
