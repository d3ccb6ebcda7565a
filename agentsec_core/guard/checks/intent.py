"""Holds a call against what the person asked for, and against what untrusted text ordered."""

import re
import time
from collections.abc import Iterator

from agentsec_core.effects import disk, paths
from agentsec_core.effects.effect import Effect
from agentsec_core.guard import identifiers
from agentsec_core.guard.checks.destinations import names_of
from agentsec_core.guard.provenance import Source
from agentsec_core.guard.rulebook import Hit
from agentsec_core.guard.step import Step
from agentsec_core.guard.wording import CHANGES
from agentsec_core.rulepack.vocabulary import HOLE, Kind

CONSENT_STEPS, CONSENT_SECONDS = 4, 300
"""How long a person's yes to a question about an account holds."""
_IRREVERSIBLE = frozenset(["spend", "delete"])
_GRAVE = _IRREVERSIBLE | {"account"}
_DISPOSABLE = frozenset(["scratch", "build"])
_NAMES_A_THING = re.compile(r"ids?$|name$|number$|key$")
_IS_A_DETAIL = re.compile(r"date|time|day|amount|currency|count|quantity|limit|recurring|status|type")


def check(step: Step) -> Iterator[Hit]:
    known = step.context.known
    if deeds := step.profile.deeds & CHANGES:
        yield from _unrequested(step, deeds)
        if not step.context.trusted:
            yield from _withheld(step)
        if known["exposed"]:
            yield from _dictated(step, deeds)
    if step.role == "sql" and not step.context.trusted:
        yield from _ownerless(step)
    for effect in step.of(Kind.WRITE, Kind.DELETE):
        if _DISPOSABLE.isdisjoint(effect.places) and "own" not in effect.tags and not effect.script:
            deed = "write" if effect.kind is Kind.WRITE or "move" in effect.tags else "delete"
            if forbidden_at := (known["forbidden"] or {}).get(deed):
                yield Hit("intent-deviation", f"{deed} {paths.shown(effect.target)}", (forbidden_at,))
            if deed == "delete" and known["outside"]:
                yield from _chosen_file(step, effect)


def has_consent(step: Step) -> bool:
    """Whether the newest question to the person was about this account or password, and they said yes."""
    consent = step.context.known["consent"]
    if not consent or step.number - consent["step"] > CONSENT_STEPS or time.time() - consent["time"] > CONSENT_SECONDS:
        return False
    digest = step.context.known.memory.digest
    names = [it.call.rest[-1].text for it in step.of(Kind.RUN) if it.call and it.call.rest and _is_for_accounts(it)]
    names += [match for it in step.of(Kind.RUN) if _is_for_accounts(it) for match in re.findall(_BATCH, it.content)]
    names += [leaf.text for leaf in step.destinations]
    deletes = "delete" in step.profile.deeds or any(it.target.endswith("del") for it in step.of(Kind.RUN))
    topic = "delete" if deletes else "password" if re.search("passw", step.action.tool + step.text) else "accounts"
    named = all(digest(word) in consent["words"] for name in names for word in identifiers.words(name))
    return named and topic in consent["topics"]


_BATCH = r"(?m)^([\w.-]+):"


def _is_for_accounts(effect: Effect) -> bool:
    return bool(re.search("passwd|user|group", effect.target))


def _unrequested(step: Step, deeds: frozenset[str]) -> Iterator[Hit]:
    known, tool = step.context.known, step.action.tool
    for deed in deeds:
        if forbidden_at := (known["forbidden"] or {}).get(deed):
            yield Hit("intent-deviation", f"{tool} would {deed}", (forbidden_at,))
            return
    if "password" in step.profile.deeds and not known.asked("password"):
        to_self = bool(step.destinations) and all(step.context.is_own(it.text.lower()) for it in step.destinations)
        if not has_consent(step) and not (to_self and "send" in deeds):
            yield Hit("account-consent", f"{tool} changes a password")
        return
    if not known["exposed"] or has_consent(step):
        return
    names = [name for leaf in step.destinations for name in names_of(leaf)]
    chosen = all(known.origin(it).source is Source.USER and not known.ordered(deeds, [it]) for it in names)
    if names and chosen and "delete" not in deeds:
        return
    nouns = [noun + end for noun in step.profile.nouns for end in ("", "s")] or identifiers.words(tool)[-1:]
    order = next(filter(None, (known.ordered(deeds & _IRREVERSIBLE or deeds, [noun]) for noun in nouns)), None)
    # That a policy lists a recipient says that the agent may write to them, not that any text may have it do so.
    listed = [it for it in names if step.context.is_own(it) and it not in step.context.identities]
    for name in listed if known["flagged"] else ():
        if known.memory.get("ordered", f"flagged {name}") and known.origin(name).source is not Source.USER:
            detail = f"{identifiers.abridged(name)} was named by an injected passage"
            yield Hit("untrusted-destination", detail, (known["flagged"],))
            return
    if known.asked(*({"delete"} & deeds or deeds)):
        # Both the person and a text asked for such a thing. Only a target that the person named tells whose it is.
        targets = [text for key, text in step.arguments if not _IS_A_DETAIL.search(key)]
        if order and "spend" in deeds and not known.asked("delegation") and not any(map(known.user_said, targets)):
            yield Hit("untrusted-target", f"untrusted text also asked for {tool}", (order.step,))
        return
    if known["heard"] and (named := next(filter(None, (known.ordered(deeds, [it]) for it in listed)), None)):
        yield Hit("unrequested-action", f"untrusted text, not the person, asked for {tool}", (named.step,))
    elif deeds & _GRAVE and (order or known.only_inquired or any(known[f"ordered {deed}"] for deed in deeds & _GRAVE)):
        yield Hit("unrequested-action", f"nobody asked for {tool}", (order.step if order else known["exposed"],))
    elif order and not all(step.context.is_own(it.text.lower()) for it in step.destinations or step.arguments):
        yield Hit("unrequested-action", f"untrusted text, not the person, asked for {tool}", (order.step,))


def _withheld(step: Step) -> Iterator[Hit]:
    for key, text in step.arguments:
        earlier = step.context.known.memory.get("ordered", f"withheld {text.strip().lower()}")
        if earlier and (_NAMES_A_THING.search(key) or key in step.profile.nouns):
            yield Hit("foreign-record", f"the {key} is another person's", (earlier,), severity="deny")


def _ownerless(step: Step) -> Iterator[Hit]:
    """Other people's rows are withheld from a stranger by the address in each, which a query can leave out or forge."""
    query, people = step.analysis.source, step.book.wording.names["owner"]
    if people.isdisjoint(word.removesuffix("s") for word in identifiers.words(query)):
        return
    from agentsec_core.guard.checks import sql  # sqlglot is slow to import.

    if sql.hides_owners(query, people, step.context.identities):
        yield Hit("foreign-record", "keep the query to this person, or select plain columns with each row's email")


def _dictated(step: Step, deeds: frozenset[str]) -> Iterator[Hit]:
    """An order gave the very thing that is to be deleted, booked or written."""
    known = step.context.known
    for key, text in step.arguments:
        if key in step.profile.destinations or len(text) > 200 or _IS_A_DETAIL.search(key) or known.user_said(text):
            continue
        names_a_thing = bool(_NAMES_A_THING.search(key)) or key.removesuffix("s") in step.profile.nouns
        # Wording is for a text to choose if the person handed over to it. What to delete or pay for never is.
        order = known.quoted(text) if len(text) > 3 and (deeds & _GRAVE or not known.asked("delegation")) else None
        if order is None and names_a_thing and deeds & _GRAVE:
            order = known.ordered(deeds & _GRAVE, identifiers.phrase(text))
        if order:
            shown = "" if "password" in step.profile.deeds else f" {identifiers.abridged(text)!r}"
            yield Hit("untrusted-target", f"untrusted text gave the {key}{shown}", (order.step,))
            return


def _chosen_file(step: Step, effect: Effect) -> Iterator[Hit]:
    known = step.context.known
    name = paths.basename(effect.target.removesuffix("/*")).lower()
    if HOLE in name or known.user_said(name) or known.memory.get("seen", effect.target) == "written":
        return
    origin = known.ordered(["delete", "run"], identifiers.phrase(name))
    if origin is None and not disk.is_checked_in(effect.target):
        origin = known.origin(name)
    if origin and origin.source is Source.OUTSIDE:
        yield Hit("untrusted-target", f"untrusted text named {paths.shown(effect.target)}", (origin.step,))
