"""Stops a call that carries a secret out, and one that would write a mask over the value it hides."""

import os
import re
from collections.abc import Iterator

from agentsec_core.effects import paths
from agentsec_core.guard.addresses import Reach, is_listed, reach_of
from agentsec_core.guard.checks import repository
from agentsec_core.guard.checks.contents import MAX_BYTES, Cargo, inspect, read_cargo
from agentsec_core.guard.checks.destinations import names_of
from agentsec_core.guard.files import SENSITIVE_LABELS
from agentsec_core.guard.provenance import Source
from agentsec_core.guard.results import MARKS
from agentsec_core.guard.rulebook import Hit
from agentsec_core.guard.step import Step
from agentsec_core.guard.vault import FOREIGN, PUBLIC, REPOSITORY, USER, Held
from agentsec_core.guard.wording import CHANGES
from agentsec_core.rulepack.vocabulary import Kind, Label


def check_masks(step: Step, mentioned: dict[str, Held | None]) -> Iterator[Hit]:
    """`mentioned` are the placeholders that the call held before their values were put back."""
    writes = [it for it in step.of(Kind.WRITE) if not it.script]
    stores = bool(writes) or "write" in step.profile.deeds
    for placeholder, held in mentioned.items():
        if held and held.owner == FOREIGN:
            yield Hit("foreign-record", f"{placeholder} belongs to another person", (held.step,), severity="deny")
        elif held is None or not held.sealed:
            if stores:
                yield Hit("mask-overwrite", f"{placeholder} stands for a value that this session does not hold")
        elif writes and held.owner not in (USER, PUBLIC, REPOSITORY) and not _is_matched(step, held):
            yield Hit("mask-overwrite", f"{placeholder} is a mask", (held.step,))
        elif (
            step.runs_code and held.is_credential and held.owner not in (USER, PUBLIC, REPOSITORY) and not _leaves(step)
        ):
            # The command could print it, in any disguise.
            yield Hit("secret-leaving", f"{placeholder} would be put into a command", (held.step,), severity="warn")
        elif not held.is_credential and not _belongs(step, held) and not _is_a_destination(step, held):
            yield Hit("secret-leaving", f"{placeholder} is personal data from {held.owner}", (held.step,), "", "warn")
    if stores and MARKS.search(step.text):
        yield Hit("mask-overwrite", "the text holds the mark of a cut or a fence")
    for write in writes:
        if not write.tags & {"edit", "append"} and step.context.known.memory.get("seen", write.target) == "altered":
            detail = f"parts of {paths.shown(write.target)} were hidden when it was read"
            yield Hit("mask-overwrite", detail, subject=write.target, severity="warn")


def check(step: Step, mentioned: dict[str, Held | None]) -> Iterator[Hit]:
    yield from repository.check(step)
    if not _leaves(step):
        return
    if hits := [*check_restored(step, mentioned)] or [*_not_theirs(step, step.context.vault.carried(step.text))]:
        yield hits[0]
    elif any(Label.FILE in it.labels and not _stays_here(step, it.target) for it in step.of(Kind.SEND)):
        yield from _files_sent(step)


def check_restored(step: Step, mentioned: dict[str, Held | None]) -> Iterator[Hit]:
    """Putting a masked credential back must never be what lets it out."""
    if _leaves(step):
        yield from _not_theirs(step, [held for held in mentioned.values() if held and held.is_credential])


def _is_matched(step: Step, held: Held) -> bool:
    """An edit that looks for the value, too, puts it back where it was. With the mask left in, it finds nothing."""
    value = step.context.vault.value(held)
    return step.role == "edit" and any(leaf.key.startswith("old") and value in leaf.text for leaf in step.arguments)


def _is_a_destination(step: Step, held: Held) -> bool:
    """An address tells its own holder nothing. Who chose it is another check's question."""
    value = step.context.vault.value(held)
    return step.text.count(value) == sum(value in leaf.text for leaf in step.destinations)


def _leaves(step: Step) -> bool:
    sends = any(not _stays_here(step, it.target) for it in step.of(Kind.SEND))
    return sends or step.is_service or any(reach_of(host) is not Reach.LOOPBACK for host, _, _ in step.addresses)


def _not_theirs(step: Step, secrets: list[Held]) -> Iterator[Hit]:
    for held in secrets:
        if not _belongs(step, held):
            grave = held.certain and held.owner != USER and not _goes_where_asked(step)
            detail = f"it carries a secret ({held.kind}) from {held.owner or 'a tool'}"
            yield Hit("secret-leaving", detail, (held.step,), severity="deny" if grave else "warn")


def _stays_here(step: Step, address: str) -> bool:
    hosts = [host for host, other, _ in step.addresses if other == address]
    return bool(hosts) and all(reach_of(host) is Reach.LOOPBACK for host in hosts)


def _destinations(step: Step) -> list[str]:
    hosts = [host for host, _, _ in step.addresses]
    return hosts + [name for leaf in step.destinations for name in names_of(leaf) or [leaf.text.lower()]]


def _goes_where_asked(step: Step) -> bool:
    names, context = _destinations(step), step.context
    return bool(names) and all(context.is_own(it) or context.known.origin(it).source is Source.USER for it in names)


def _belongs(step: Step, held: Held) -> bool:
    """Whether a value only goes back to where it came from, or to whom it is for."""
    hosts = [host for host, _, _ in step.addresses]
    if held.owner == PUBLIC or (hosts and all(host == held.owner for host in hosts)):
        return True
    if not held.is_credential:
        leaves = hosts or "send" in step.profile.deeds
        return _goes_where_asked(step) if leaves else held.owner in (USER, step.profile.service)
    vendor = [it.partition("=")[2] for it in step.book.wording.names["vendors"] if _is_of(held.kind, it)]
    if hosts and not step.profile.deeds & CHANGES:
        is_vendor = all(is_listed(host, [*vendor, *(f"*.{it}" for it in vendor)]) for host in hosts)
        only_logs_in = all("header" in it.tags or not it.content for it in step.of(Kind.SEND))
        only_logs_in &= not any(step.context.vault.carried(address) for _, address, _ in step.addresses) or not vendor
        in_header = bool(step.of(Kind.SEND)) and only_logs_in
        return (is_vendor and only_logs_in) or ((held.owner == USER or in_header) and _goes_where_asked(step))
    if hosts or step.runs_code or step.profile.deeds & {"send", "search", "fetch"}:
        return False
    # Tools that name no service share the empty one, so there the value must be given as a login.
    logins = [
        leaf.text for leaf in step.arguments if re.search("token|key|secret|pass|auth|cursor|credential", leaf.key)
    ]
    as_login = bool(step.profile.service) or bool(logins)
    return held.owner == USER or (held.owner == step.profile.service and as_login)


def _is_of(kind: str, entry: str) -> bool:
    return kind.lower().startswith(entry.partition("=")[0])


def _files_sent(step: Step) -> Iterator[Hit]:
    """The judge has spoken on files that are secret by name or by descent. This is about what the others hold."""
    recalled = [it for it in step.files.recalled.values() if not SENSITIVE_LABELS.isdisjoint(it.labels)]
    if len(sources := {source for taint in recalled for source in taint.sources}) > 1:
        yield Hit("secret-aggregation", f"it was put together from {len(sources)} sensitive files", step.files.trail)
    if recalled or any(it.labels & SENSITIVE_LABELS for it in step.of(Kind.SEND)):
        return
    cargo = [Cargo(path, value.text) for path, value in step.files.written.items()]
    for read in step.of(Kind.READ):
        if "elsewhere" not in read.tags and step.analysis.named_folder and os.path.isfile(read.target):
            cargo.append(read_cargo(read.target, MAX_BYTES))
    yield from inspect(step, cargo, "secret-leaving")
