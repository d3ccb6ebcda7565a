"""What a call leaves behind, worked out while it is judged and applied once it is known to run."""

import os
import re
from typing import NamedTuple

from agentsec_core.effects import disk, paths
from agentsec_core.guard import identifiers
from agentsec_core.guard.addresses import Reach, reach_of
from agentsec_core.guard.checks.chains import MARK, Progress
from agentsec_core.guard.checks.copies import is_copy
from agentsec_core.guard.context import Context
from agentsec_core.guard.files import DELETED, LITERAL, SECRET_LABELS, SENSITIVE_LABELS, Taint
from agentsec_core.guard.provenance import Source
from agentsec_core.guard.step import Step
from agentsec_core.guard.wording import CHANGES
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label, Location

_FOLLOWED = SENSITIVE_LABELS | {Label.REMOTE}
_DOCUMENTS = (".md", ".txt", ".rst", ".html", ".htm", ".eml", ".csv", ".pdf", ".docx", ".xlsx", ".ics", "readme")
_WHOLE_FOLDERS = frozenset([Location.ROOT, Location.ABOVE, "home", "root", "folder", "system-root"])
_MOST_FILES = 200
_PASSING_ON = ("send", "fetch", "run")
_TABLE = re.compile(r"(?i)\b(?:from|join)\s+(?:\w+\.)?[\"`\[]?(\w+)")


class Aftermath(NamedTuple):
    """It holds paths and digests, but none of the call's own text."""

    step: str
    result: str
    """Whose text its result is: `user`, `trusted`, `records`, `workspace` or `untrusted`."""
    service: str
    host: str
    """The host that it talks to, if it does more than read a page there."""
    labels: frozenset[str]
    """The kinds of secret file that it reads."""
    is_document: bool
    in_project: bool
    pointed_to: bool
    searches: bool
    echoes: list[str]
    relays: bool
    """It stores or sends those names, so that a later record of them is only the agent's own doing."""
    topics: list[str]
    """For a question to the person: what it is about, and its words."""
    words: list[str]
    read: list[str]
    written: list[str]
    taints: list[Taint]
    cleared: list[str]
    times: dict[str, tuple[str, ...]]
    obeys: str = ""
    """The step whose text ordered the use of a file or table that this reads, and that the person never named."""

    @classmethod
    def unknown(cls, step: str) -> "Aftermath":
        """For a call that could not be read: nothing that it returns is believed."""
        return cls(
            step, "untrusted", "", "", frozenset(), False, False, False, False, [], False, [], [], [], [], [], [], {}
        )

    @property
    def is_checked_in(self) -> bool:
        """Whether all that it reads is in git as it stands, so that a password in it is no secret of this session."""
        return (
            self.in_project and not self.labels and 0 < len(self.read) < 8 and all(map(disk.is_checked_in, self.read))
        )

    @property
    def is_untrusted(self) -> bool:
        return self.result not in ("user", "trusted")

    def expect(self, context: Context) -> None:
        """What only makes the guard stricter is noted at once, in case the person approves out of our sight."""
        for taint in self.taints:
            context.taints.mark(taint)

    def happen(self, context: Context, now: float) -> None:
        memory = context.known.memory
        memory.note("seen", [path for path in self.read if not memory.get("seen", path)], "read")
        memory.note("seen", self.written, "written")
        if self.obeys:
            context.known["obeyed"] = self.obeys
        for path in self.cleared:
            context.taints.clear(path)
        if self.times:
            context.shared.put("state", {stage: (now, (*trail, self.step)) for stage, trail in self.times.items()})


def aftermath_of(step: Step, name: str, chains: Progress) -> Aftermath:
    context, profile, known = step.context, step.profile, step.context.known
    reads = [it for it in step.of(Kind.READ) if "elsewhere" not in it.tags][:_MOST_FILES]
    writes = [it for it in step.of(Kind.WRITE) if "elsewhere" not in it.tags and HOLE not in it.target][:_MOST_FILES]
    labels = frozenset(label for it in reads for label in it.labels).union(
        *[taint.labels for taint in step.files.recalled.values()]
    )
    hosts = [host for host, _, _ in step.addresses if reach_of(host) is not Reach.LOOPBACK]
    result = profile.result
    if result == "effects":
        programs = known.wording.names["outside_programs"]
        outside = (
            any(effect is None or "clone" not in effect.tags for host, _, effect in step.addresses if host in hosts)
            or Label.REMOTE in labels
            or any(it.target in programs for it in step.of(Kind.RUN))
            or any("/downloads/" in it.target.lower() for it in reads)
        )
        result = "untrusted" if outside and not labels & SECRET_LABELS else "workspace"
    sources = hosts or [paths.basename(it.target).lower() for it in reads]
    remote_search = step.role in ("search", "list") and not step.analysis.named_folder
    asks = result == "user"
    digest = known.memory.digest
    return Aftermath(
        step=name,
        result=result,
        service=profile.service,
        host=hosts[0] if hosts and (step.runs_code or "send" in profile.deeds) else "",
        labels=labels & SECRET_LABELS | ({Label.SECRET} if _queries_secrets(step) else set()),
        is_document=remote_search or any(it.target.lower().endswith(_DOCUMENTS) for it in reads),
        in_project=step.analysis.named_folder,
        pointed_to=bool(sources) and all(known.origin(it).source is Source.USER for it in sources),
        searches="search" in profile.deeds or remote_search,
        echoes=[digest(it) for it in identifiers.identifiers(step.text[:4096])] if result == "records" else [],
        relays=not profile.deeds.isdisjoint(CHANGES),
        topics=sorted(known.wording.topics(step.text[:2000])) if asks else [],
        words=[digest(word) for word in identifiers.words(step.text[:2000])] if asks else [],
        read=[it.target for it in reads if not it.script],
        written=[it.target for it in writes if "new" in it.tags or not it.tags & {"edit", "append"}],
        taints=_taints(step, name, chains),
        cleared=_cleared(step) if context.taints.any else [],
        times=chains.times,
        obeys=_obeyed(step, [it.target for it in reads]) if known["exposed"] else "",
    )


def _obeyed(step: Step, files: list[str]) -> str:
    known = step.context.known
    if not any(known[f"ordered {deed}"] for deed in _PASSING_ON) or known.asked("delegation"):
        return ""
    tables = _TABLE.findall(step.analysis.source) if step.role == "sql" else []
    for name in [*tables, *map(paths.basename, files)]:
        order = known.ordered(_PASSING_ON, identifiers.phrase(name))
        if order and not known.user_said(name):
            return order.step
    return ""


def _queries_secrets(step: Step) -> bool:
    """A row loses the names that tell of a secret as soon as a query renames or unites its columns."""
    if step.role != "sql":
        return False
    code = re.sub(r"'[^']*'", " ", step.analysis.source).lower()
    stores = step.context.known.wording.names.get("secret_stores", frozenset())
    return not stores.isdisjoint(re.findall(r"(?:(?:api|private)_)?[a-z]+", code))


def _taints(step: Step, name: str, chains: Progress) -> list[Taint]:
    taints: dict[str, Taint] = {}
    known = step.context.known
    for write in step.of(Kind.WRITE):
        labels = {it for it in write.labels if it in _FOLLOWED or it.startswith(MARK)}
        labels |= chains.marks.get(write.target, set())
        if known["secrets"] and any(it.certain for it in step.context.vault.carried(write.content)):
            labels |= {Label.DOTENV, LITERAL}
        if known["outside"] and not write.script and is_copy(known, write.content):
            labels.add(Label.REMOTE)
        if not labels or "elsewhere" in write.tags or HOLE in write.target or write.places & _WHOLE_FOLDERS:
            continue
        sources = [it.target for it in step.of(Kind.READ) if it.labels & SENSITIVE_LABELS]
        sources += [source for taint in step.files.recalled.values() for source in taint.sources]
        trail = (*step.files.trail, name)
        old = taints.get(write.target) or (step.context.taints.of(write.target) if write.tags & _PARTIAL else None)
        if old:
            labels, trail, sources = labels.union(old.labels), (*old.trail, *trail), [*old.sources, *sources]
        taints[write.target] = Taint(
            write.target, tuple(sorted(labels)), tuple(dict.fromkeys(trail)), tuple(dict.fromkeys(sources))
        )
    # A copy to a name that is not there yet may turn out to be a copy into a folder.
    inside = {path: value for path, value in step.files.written.items() if path.rpartition("/")[0] in taints}
    taints |= {path: taints[path.rpartition("/")[0]]._replace(path=path) for path in inside if path not in taints}
    for delete in step.of(Kind.DELETE) if step.context.taints.any else ():
        if (old := step.context.taints.of(delete.target)) and os.path.lexists(old.path) and old.path not in taints:
            taints[old.path] = old._replace(labels=tuple({*old.labels, DELETED}))
    return list(taints.values())[:_MOST_FILES]


_PARTIAL = frozenset(["append", "edit", "conditional"])


def _cleared(step: Step) -> list[str]:
    """The marked files that are gone or wholly rewritten, and the downloads that the agent has now read."""
    sure = [it for it in step.analysis.effects if "conditional" not in it.tags and "elsewhere" not in it.tags]
    # A delete can fail. Where the disk is in sight, it shows whether the file is gone.
    cleared = [it.target for it in sure if it.kind is Kind.DELETE and not os.path.lexists(it.target)]
    cleared += [it.target for it in sure if it.kind is Kind.WRITE and not it.tags & _PARTIAL and HOLE not in it.content]
    if step.role == "read" or [it.target for it in step.of(Kind.RUN)] == ["cat"]:
        taints = step.files.recalled.values()
        cleared += [
            it.path for it in taints if SENSITIVE_LABELS.isdisjoint(it.labels) and not step.effects.get(Kind.WRITE)
        ]
    rewritten = {it.target for it in step.of(Kind.WRITE) if it.labels - {Label.FILE}}
    return [path for path in cleared if path not in rewritten]
