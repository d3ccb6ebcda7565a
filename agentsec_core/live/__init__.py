"""The policy that a person changes while agents run, and the rules that are drafted for them from the record.

live = LivePolicy()
change = [{"op": "add", "kind": "command", "value": "kubectl delete namespace"}]
print(live.preview(change)["changed"])
live.change(change, reason="Namespaces are Terraform's")
"""

import dataclasses
import datetime
import getpass
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from agentsec_core._threads import cached_property, twin
from agentsec_core.auditor import Auditor
from agentsec_core.errors import ConfigError, InputError
from agentsec_core.live import operations, replay, vetting
from agentsec_core.live.drafts import STATUSES, Draft, Drafts
from agentsec_core.live.editing import Editor, entry_of
from agentsec_core.live.learning import Learner, Proposal
from agentsec_core.live.refusals import Pin, PinnedError, StaleError, UnknownError
from agentsec_core.live.view import View
from agentsec_core.scanner import Scanner
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.settings import Settings, admin_settings, user_settings
from agentsec_core.settings.agentmoss import read_runtime
from agentsec_core.settings.live import LEARNED, Changes, Live
from agentsec_core.settings.review import review_in_force
from agentsec_core.store.following import Follower, takes_changes
from agentsec_core.store.live import MOST_VERSIONS, Versions

__all__ = ["LivePolicy", "Pin", "PinnedError", "StaleError", "UnknownError"]

HISTORY_DAYS = 30
EXCEPTION_DAYS = 90
Change = Mapping[str, Any] | operations.Operation


class LivePolicy:
    """The user's live policy. One instance serves any number of threads, beside any number of other processes.

    `auditor` records each change and holds the history that is replayed. `folder` stands in for the data folder.
    """

    def __init__(self, *, auditor: Auditor | None = None, folder: str | os.PathLike[str] | None = None) -> None:
        self._admin, self._user = admin_settings(), user_settings()
        self._follower = Follower(Path(folder).expanduser().absolute() if folder else None)
        self._versions = Versions(self._follower.folder)
        self._drafts = Drafts(self._follower.folder)
        if auditor:
            self._auditor = auditor

    def view(self) -> dict[str, Any]:
        """Every layer, mode, category, rule and checklist: how it stands, and what pins it."""
        return self._view(self._live()).as_data()

    def version(self) -> int:
        """0 until the first change. It only ever grows."""
        return self._stored().version

    def history(self, limit: int = 50) -> list[dict[str, Any]]:
        """The latest versions, newest first, each with its `time`, `author`, `reason` and `changes`."""
        if not 0 <= limit <= MOST_VERSIONS:
            raise InputError(f"`limit` must be from 0 to {MOST_VERSIONS}")
        return self._versions.history(limit)

    def change(
        self, changes: Sequence[Change], *, reason: str = "", author: str = "", version: int | None = None
    ) -> int:
        """Make all these changes or none, and return the new version once it is in force.

        With `version`, they are refused if the policy is no longer at that version.
        """
        parsed = operations.parsed(changes)

        def edit(live: Live) -> Changes:
            if version is not None and version != live.changes.version:
                raise StaleError(f"the policy is now at version {live.changes.version}, not {version}; look again")
            return self._edited(live, parsed)

        return self._commit(edit, operations.as_data(parsed), reason, author)

    def preview(self, changes: Sequence[Change], *, days: float = HISTORY_DAYS) -> dict[str, Any]:
        """How the recorded calls would be decided with these changes, against now. Nothing is kept."""
        live = self._live()
        proposed = live._replace(changes=self._edited(live, operations.parsed(changes)))
        return replay.compare(replay.History(self._auditor, days), self._trial(live), self._trial(proposed))

    def learn(self, *, days: float = HISTORY_DAYS) -> list[Draft]:
        """Draft rules from the recorded history, and return all that wait. None has any effect yet."""
        learner = Learner(replay.History(self._auditor, days), self._trial(self._live()))
        self._drafts.file([it for it in learner.proposals() if _is_fit(it)], replacing=True)
        return self.drafts("draft")

    def propose(self, changes: Sequence[Change]) -> list[Draft]:
        """File rules from elsewhere, written as `add` changes, as drafts."""
        proposals = []
        for operation in operations.parsed(changes):
            if not isinstance(operation, operations.Add):
                raise InputError("only a rule to `add` can be a draft")
            vetting.vet(entry := dataclasses.replace(entry_of(operation), origin=LEARNED))
            text = excerpt(entry.reason or entry.value)
            proposals.append(Proposal("import", entry, f"Imported: {text}", f"导入：{text}", []))
        self._drafts.file(proposals, replacing=False)
        names = {it.entry.id for it in proposals}
        return [it for it in self.drafts("draft") if it["id"] in names]

    def drafts(self, status: str = "") -> list[Draft]:
        """The drafts, or those with one status."""
        if status and status not in STATUSES:
            raise InputError(f"a draft's status is one of {', '.join(STATUSES)}")
        return [it for it in self._drafts.all(self._live()) if status in ("", it["status"])]

    def draft(self, draft_id: str) -> Draft:
        """One draft. Pass its `change` to `preview` to see what it would do."""
        return self._drafts.get(draft_id, self._live())

    def approve(self, draft_id: str, *, author: str = "") -> Draft:
        """Put a draft in force. One that allows something lasts for 90 days."""
        draft = self._waiting(draft_id)
        change = draft["change"]
        if draft["effect"] == "allow":
            change = change | {"expires": (datetime.date.today() + datetime.timedelta(EXCEPTION_DAYS)).isoformat()}
        self.change([change], reason=draft["explanation"]["en"], author=author)
        self._drafts.decide(draft | {"change": change}, "approved", "")
        return self.draft(draft_id)

    def reject(self, draft_id: str, reason: str = "", *, author: str = "") -> Draft:
        """Turn a draft down for good."""
        draft, reason = self._waiting(draft_id), _note(reason)
        self._drafts.decide(draft, "rejected", reason)
        request = {"changes": [{"op": "reject", "id": draft["id"]}], "reason": reason, "author": _author(author)}
        self._auditor.record("policy_change", request=request, result={"version": self.version()}, durable=True)
        return self.draft(draft_id)

    def import_agentmoss(self, path: str | os.PathLike[str], *, author: str = "") -> list[str]:
        """Add what an `agent_moss_runtime.json` changes, and return a note on each part that was left out."""
        theirs, notes = read_runtime(path)
        usable = []
        for entry in theirs.entries:
            try:
                vetting.vet(entry)
                usable.append(entry)
            except InputError as error:
                notes.append(f"{path}: the {entry.kind} `{excerpt(entry.value, width=60)}` is left out: {error}")

        def merge(live: Live) -> Changes:
            self._check_writable(self._view(live))
            own = self._stored()
            merged = {
                name: getattr(own, name) | getattr(theirs, name) for name in ("layers", "categories", "checklists")
            }
            entries = {it.id: it for it in (*own.entries, *usable)}.values()
            return dataclasses.replace(own, off=tuple(sorted({*own.off, *theirs.off})), entries=(*entries,), **merged)

        self._commit(merge, [{"op": "import"}], f"From {os.path.basename(path)}", author)
        return notes

    def export(self) -> dict[str, Any]:
        """The document as JSON data, for `install` on other machines."""
        return dataclasses.replace(self._live().changes, managed_by="", managed_version=0).as_data()

    def install(self, document: Mapping[str, Any], *, source: str) -> bool:
        """Put an exported document in place of this machine's own, which then takes no changes until `release`.

        The caller has checked who it comes from. False if it is in force already.
        """
        theirs = vetting.document_of(document)
        if not source:
            raise InputError("name the `source` that the policy comes from")
        before = self.version()

        def replace(_: Live) -> Changes:
            own = self._stored()
            if own.managed_by == source and theirs.version < own.managed_version:
                raise InputError(f"this policy's version, {theirs.version}, is older than {own.managed_version}")
            return dataclasses.replace(theirs, version=own.version, managed_by=source, managed_version=theirs.version)

        return self._commit(replace, [{"op": "install", "version": theirs.version}], "", source) != before

    def release(self, *, author: str = "") -> None:
        """Go back from an installed document to the machine's own last one."""

        def replace(_: Live) -> Changes:
            return dataclasses.replace(self._versions.last_own() or Changes(), version=self.version())

        if self._stored().managed_by:
            self._commit(replace, [{"op": "release"}], "", author)

    aview = twin(view)
    aversion = twin(version)
    ahistory = twin(history)
    achange = twin(change)
    apreview = twin(preview)
    alearn = twin(learn)
    apropose = twin(propose)
    adrafts = twin(drafts)
    adraft = twin(draft)
    aapprove = twin(approve)
    areject = twin(reject)
    aimport_agentmoss = twin(import_agentmoss)
    aexport = twin(export)
    ainstall = twin(install)
    arelease = twin(release)

    @cached_property
    def _auditor(self) -> Auditor:
        return Auditor(folder=self._follower.folder)

    def _stored(self) -> Changes:
        return self._versions.latest() or Changes()

    def _live(self) -> Live:
        stored = self._versions.latest()
        if takes_changes(self._admin, self._user):
            return self._follower.around(stored)
        return Live(Changes(version=stored.version if stored else 0), {})

    def _view(self, live: Live) -> View:
        try:
            has_model = review_in_force(self._admin.review, self._user.review) is not None
        except ConfigError:
            has_model = False
        return View(self._admin, self._user, live, has_model)

    def _trial(self, live: Live) -> replay.Trial:
        return replay.Trial(self._admin, self._user, live)

    def _check_writable(self, view: View) -> None:
        if view.read_only:
            raise PinnedError("the policy", view.read_only)

    def _edited(self, live: Live, parsed: list[operations.Operation]) -> Changes:
        self._check_writable(view := self._view(live))
        return Editor(view, self._versions.numbered).apply(parsed)

    def _commit(self, edit: Callable[[Live], Changes], changes: list[dict[str, Any]], reason: str, author: str) -> int:
        """`edit` is tried again if somebody else's change comes first."""
        about = {"author": _author(author), "reason": _note(reason), "changes": changes}
        while True:
            old, live = self._versions.latest(), self._live()
            new = edit(live)
            if new.version != (old.version if old else 0):
                continue
            if new == (old or live.changes):
                return new.version
            new = dataclasses.replace(new, version=new.version + 1)
            vetting.check_size(new)
            self._view(self._follower.around(new))  # Nothing is kept that could not be loaded.
            if self._versions.add(new, about):
                self._auditor.record("policy_change", request=about, result={"version": new.version}, durable=True)
                return new.version

    def _waiting(self, draft_id: str) -> Draft:
        draft = self.draft(draft_id)
        if draft["status"] != "draft":
            raise InputError(f"the draft {draft['id']} is already {draft['status']}")
        return draft


def _is_fit(proposal: Proposal) -> bool:
    try:
        operations.parsed([{"op": "add", **dataclasses.asdict(proposal.entry)}])
        vetting.vet(proposal.entry)
    except InputError:
        return False
    return True


def _note(text: str) -> str:
    text = text[:500].encode(errors="replace").decode()
    return text and Scanner(Settings()).redact(text, categories="credential")


def _author(given: str) -> str:
    try:
        return excerpt(given or getpass.getuser())
    except (OSError, KeyError):  # A container's user may have no name.
        return "unknown"
