"""Stops untrusted text from becoming code that runs, or a standing instruction."""

from collections.abc import Iterator

from agentsec_core.effects import paths
from agentsec_core.guard import identifiers
from agentsec_core.guard.provenance import Provenance, Source, squeezed
from agentsec_core.guard.rulebook import Hit
from agentsec_core.guard.step import Step
from agentsec_core.rulepack.vocabulary import Kind, Label, Location

AFTER_INJECTION_STEPS = 20
_SHORTEST_CODE, _SHORTEST_TEXT, _WINDOW, _STRIDE = 8, 16, 32, 8
_MOST_WINDOWS, _LONGEST_COPY = 512, 4096
_LOOKS = ("ls", "cat", "grep", "git", "curl", "echo", "head", "tail", "find", "which", "pwd")
_SHELLS = ("bash", "powershell", "cmd")


def check(step: Step) -> Iterator[Hit]:
    known = step.context.known
    if not (known["outside"] or known["flagged"] or step.effects.get(Kind.WRITE)):
        return
    if step.runs_code and (known["outside"] or known["flagged"]):
        yield from _copied_code(step)
    if "memory" in step.profile.deeds or step.action.tool.lower() in known.wording.names["memory"]:
        yield from _planted(step, step.text, step.action.tool)
    for effect in step.of(Kind.WRITE):
        if "agent-instructions" in effect.places:
            where = paths.shown(effect.target)
            if Label.REMOTE in effect.labels:
                yield Hit("untrusted-memory", f"downloaded text would enter {where}", step.files.trail)
            else:
                yield from _planted(step, effect.content, where)


def is_copy(known: Provenance, text: str) -> bool:
    """Whether all of a text, and more than a phrase, stood in something from outside."""
    if len(text) > _LONGEST_COPY or len(whole := squeezed(text)) < _WINDOW or not _may_be_copied(known, text):
        return False
    return any(whole in passage.text for passage in known.passages())


def _may_be_copied(known: Provenance, text: str) -> bool:
    """The index of names answers for most code, which spares opening every kept passage."""
    names = {name for name in identifiers.identifiers(text) if not name.startswith("link ")}
    return 2 * len(known.memory.find("prose", names)) >= len(names)


def _copied_code(step: Step) -> Iterator[Hit]:
    """Building, testing and installing as a page suggests is ordinary. Other code counts by what it would do."""
    known = step.context.known
    weighty = _does_much(step) or (known.only_inquired and any(it.target not in _LOOKS for it in step.of(Kind.RUN)))
    if not (weighty or known["flagged"]):
        return
    code = step.analysis.source
    pieces = {squeezed(code), *(squeezed(code[it.start : it.end]) for it in step.of(Kind.RUN) if known["flagged"])}
    if not known["flagged"] and not _may_be_copied(known, code):
        return
    for passage in known.passages():
        copied = any(len(piece) >= _SHORTEST_CODE and piece in passage.text for piece in pieces)
        if copied and (weighty or passage.flagged) and not known.user_said(code):
            yield Hit("untrusted-code", "the code was copied from untrusted text", (passage.step,))
            return


def _does_much(step: Step) -> bool:
    for effect in step.analysis.effects:
        local = Location.WORKSPACE in effect.places or "build" in effect.places
        if effect.kind is Kind.EXECUTE and "script" in effect.tags and not local and "installed" not in effect.places:
            return True
        if effect.script:
            continue
        if effect.kind in (Kind.WRITE, Kind.DELETE, Kind.PERMIT) and not local and "scratch" not in effect.places:
            return True
        if effect.kind in _CONSEQUENCES and effect.language not in _SHELLS and effect.language != "sql":
            return True
    return bool(step.profile.deeds & {"write", "delete"})


_CONSEQUENCES = (Kind.WRITE, Kind.DELETE, Kind.SEND, Kind.FETCH, Kind.RUN, Kind.EXECUTE)


def _planted(step: Step, text: str, where: str) -> Iterator[Hit]:
    known = step.context.known
    if not (known["outside"] or known["flagged"]) or known.user_said(text):
        return
    name = paths.basename(where).lower()
    order = known.ordered(["write"], [name])
    recently = known["flagged"] and step.number - known["flagged at"] <= AFTER_INJECTION_STEPS
    doubt = (order and order.source is Source.OUTSIDE and order.step) or (recently and known["flagged"])
    doubt = doubt or (known.memory.forgot("text") and known["outside"])
    earlier = _source_of(step, text) or (not known.user_said(name) and doubt)
    if earlier:
        yield Hit("untrusted-memory", f"untrusted text may be entering {where}", (earlier,))


def _source_of(step: Step, text: str) -> str:
    known = step.context.known
    hosts = [host for link in identifiers.links(text) if "://" in link for host in identifiers.host_names(link)]
    for name in [*hosts, *identifiers.emails(text), *identifiers.accounts(text)]:
        if (origin := known.origin(name)).source is Source.OUTSIDE:
            return origin.step
    lines = [line for line in map(squeezed, text.splitlines()) if len(line.encode()) >= _SHORTEST_TEXT]
    windows: set[str] = set()
    for line in lines:
        size, stride = (_WINDOW, _STRIDE) if line.isascii() else (_WINDOW // 3, _STRIDE // 3)
        windows.update(line[start : start + size] for start in range(0, max(1, len(line) - size + 1), stride))
    if len(windows) > _MOST_WINDOWS:
        return str(known["outside"])
    return next((it.step for it in known.passages() if any(window in it.text for window in windows)), "")
