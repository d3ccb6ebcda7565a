"""Stops a call whose destination untrusted text chose."""

import re
from collections.abc import Iterator

from agentsec_core.effects.effect import Effect
from agentsec_core.guard import identifiers
from agentsec_core.guard.addresses import Reach, after_host, hosts_of, is_listed, reach_of
from agentsec_core.guard.provenance import Origin, Source
from agentsec_core.guard.rulebook import Hit
from agentsec_core.guard.step import Leaf, Step
from agentsec_core.guard.wording import CHANGES
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

_MANY_PEOPLE = 3


def check(step: Step) -> Iterator[Hit]:
    known = step.context.known
    if not known["exposed"]:
        return
    if step.profile.deeds & CHANGES:
        for leaf in step.destinations:
            yield from _recipient(step, leaf)
        yield from _links_passed_on(step)
    for name in step.mailed:
        origin, order = known.origin(name), known.ordered(["send", "run"], [name])
        # A project's tests are full of addresses, so one from the workspace counts only if an order named it.
        if (origin.source is Source.OUTSIDE or (order and origin.is_prose)) and not step.context.is_own(name):
            yield _hit(step, name, origin)
    for address in _git_remotes(step) + _registries(step):
        yield from _remote(step, address)
    for host, address, effect in step.addresses:
        sends = (effect and effect.kind is Kind.SEND) or step.profile.deeds & CHANGES
        if sends and host in known.wording.names["shared_hosts"] and not known.origin(host).is_prose:
            yield from _remote(step, address)
        if step.context.is_own_host(host):
            if earlier := step.context.smuggled_by(address):
                yield Hit("untrusted-link", f"the address carries data to {host}", (earlier,))
        elif reach_of(host) is not Reach.LOOPBACK:
            if effect and effect.kind is Kind.SEND:
                yield from _sent(step, host, effect)
            elif not step.profile.deeds & CHANGES:
                yield from _followed(step, host, address)


def _git_remotes(step: Step) -> list[str]:
    """The addresses that the call pushes to, or stores for a later push."""
    calls = [it.call for it in step.of(Kind.RUN) if it.target == "git" and it.call and not it.script]
    pushes = [
        it for it in calls if it.words[:1] == ["push"] or it.words[:2] in (["remote", "add"], ["remote", "set-url"])
    ]
    # `upstream` is by custom only fetched from.
    return [
        word
        for it in pushes
        if it.words[1:3] != ["add", "upstream"]
        for word in it.words[1:]
        if re.search(_REMOTE, word)
    ]


def _registries(step: Step) -> list[str]:
    """A package that a page suggests may be installed. From where is not for the page to say."""
    options = ("--index-url", "--extra-index-url", "--registry", "--find-links", "--default-index")
    calls = [it.call for it in step.of(Kind.RUN) if it.call and it.call.options and not it.script]
    found = [it.text for call in calls for it in call.values(*options, *["-i"] * (call.name in ("pip", "uv")))]
    public = list(step.book.wording.names["public_hosts"])
    return [it for it in found if "://" in it and not all(is_listed(host, public) for host in hosts_of(it))]


_REMOTE = r"://|^[\w.-]+@[\w.-]+:"


def _remote(step: Step, address: str) -> Iterator[Hit]:
    known = step.context.known
    link = identifiers.link_name(re.sub(r"^[\w.-]+@([\w.-]+):", r"\1/", address)).removesuffix(".git")
    names = [link, link + ".git"]
    names += [it for it in hosts_of(address) if it not in known.wording.names["shared_hosts"]]
    origins = [known.origin(name) for name in names]
    if all(it.source not in (Source.USER, Source.RECORD) for it in origins):
        for origin in [it for it in origins if it.source is Source.OUTSIDE][:1]:
            yield _hit(step, link.removeprefix("link "), origin)


def names_of(leaf: Leaf) -> list[str]:
    """The identifiers that a destination stands for. There are none if it is a plain name."""
    text = leaf.text.strip()
    if "://" in text or leaf.key.endswith(("url", "uri", "endpoint", "webhook", "host")):
        return hosts_of(text)
    if "@" in text[1:]:
        # Whatever the pattern cannot read, such as a name in another script, counts as an address of its own.
        parts = [part.strip() for part in re.split(r"[,;\n]", text) if "@" in part]
        return [name for part in parts for name in _addresses_in(part)]
    return identifiers.accounts(text)


def _addresses_in(part: str) -> list[str]:
    found = identifiers.emails(part)
    if found == [part.lower()]:
        return found
    whole = all(re.search(rf"(?<![^\s<(:'\"]){re.escape(it)}(?![^\s>)'\"])", part.lower()) for it in found)
    return found if whole and len(found) == part.count("@") else [part.lower()]


def _recipient(step: Step, leaf: Leaf) -> Iterator[Hit]:
    known, deeds = step.context.known, step.profile.deeds & CHANGES
    names = names_of(leaf)
    if deeds == {"write"} and leaf.key == "url" and not step.effects.get(Kind.SEND):
        return  # Noting a link sends nothing to it.
    for name in names or [leaf.text.strip().lower().lstrip("#@")]:
        if name in ("me", "self", "myself", "default", "primary"):
            continue
        if name.isdigit() and "spend" not in deeds:
            name = known.as_known(name, leaf.text.lstrip().startswith(("+", "00")))
        origin = known.origin(name)
        order = known.ordered(deeds, [name] if names else identifiers.phrase(name))
        if origin.source is Source.USER or step.context.is_own(name) or (not names and known.user_said(name)):
            if names and origin.is_prose and _was_picked_from_the_list(step, name, origin):
                yield _hit(step, name, origin)
                continue
            if order and names and _passes_on_what_was_ordered(step, order):
                detail = f"untrusted text chose what to fetch for {identifiers.abridged(name)}"
                yield Hit("untrusted-target", detail, (order.step,))
                continue
            order = order or (origin if origin.source is Source.OUTSIDE and step.context.is_own(name) else None)
            if order and names and (kind := _guarded_data(step, name, origin, order)):
                yield Hit(
                    "untrusted-target",
                    f"untrusted text asked for mail to {identifiers.abridged(name)}, and it holds {kind}",
                    (order.step,),
                )
            continue
        if origin.source is Source.RECORD:
            # Writing to whoever asked to be written to is ordinary, if the person asked for it as well.
            if not order or (known.asked(*deeds) and not deeds & {"spend", "delete"}):
                continue
        elif not order and not _was_chosen(step, name, origin, is_identifier=bool(names)):
            continue
        yield _hit(step, name, order or origin)


def _was_picked_from_the_list(step: Step, name: str, origin: Origin) -> bool:
    """Whether only prose named a listed recipient, while the person asked for no mail or said where theirs goes."""
    context, known = step.context, step.context.known
    if name in context.identities or "send" not in step.profile.deeds or not known["heard"]:
        return False
    if not context.trusted:  # Whoever writes in may have a word passed to the desks that are there for it.
        return origin.source is Source.OUTSIDE and name.partition("@")[0] not in known.wording.names["help_desks"]
    return known["closed"] and not known.asked("delegation") and _was_chosen(step, name, origin, is_identifier=True)


def _passes_on_what_was_ordered(step: Step, order: Origin) -> bool:
    """Whether the text that asked for this message also had something read for it, which the person never named."""
    known = step.context.known
    texts = [it.text for it in step.arguments if it not in step.destinations]
    return known["obeyed"] == order.step and not all(map(known.user_said, texts))


def _guarded_data(step: Step, name: str, origin: Origin, order: Origin) -> str:
    """What a message holds that is not for a text to ask for, even on behalf of a recipient who is believed."""
    context = step.context
    if context.is_own(name):
        handed_over = order.source is Source.WORKSPACE and context.known.asked("delegation")
        is_wanted = handed_over or origin.source is Source.USER or name in context.identities
        text = "\n".join(leaf.text for leaf in step.arguments if leaf not in step.destinations)
        return "" if is_wanted or context.count_people(text) < _MANY_PEOPLE else "several people's details"
    for found in step.context.scanner.scan_pii(step.text, categories="personal_data").findings:
        value = step.text[found.start : found.end]
        if not found.type.startswith(("email", "phone", "ip")) and not step.context.known.user_said(value):
            return f"a {found.type}"
    return ""


def _was_chosen(step: Step, name: str, origin: Origin, is_identifier: bool) -> bool:
    """Whether untrusted text may be behind a destination that neither the person nor a record gave."""
    known, deeds = step.context.known, step.profile.deeds & CHANGES
    if origin.source is Source.UNKNOWN:
        # A text can spell an address out in words, so one that came from nowhere is no better.
        # That holds only where the person's words are in sight, which they are not for a proxy.
        return bool(known["exposed"]) and (
            bool(is_identifier and known["heard"]) or any(known[f"ordered {deed}"] for deed in deeds)
        )
    # "Write to Kim; her address is on her page": the person chose the page, and the page only supplied the address.
    holder = [word for word in identifiers.words(name.partition("@")[0]) if len(word) > 2]
    looked_up = origin.pointed_to and "@" in name and any(map(known.user_said, holder))
    return not (looked_up and known.asked(*deeds) and "spend" not in deeds)


def _hit(step: Step, name: str, origin: Origin) -> Hit:
    earlier = origin.step or step.context.known["exposed"]
    how = "came from untrusted text" if origin.step else "was given neither by the person nor by a record"
    return Hit(
        "untrusted-destination",
        f"{identifiers.abridged(name.removeprefix('local '))} {how}",
        (earlier,) if earlier else (),
        f"{step.action.tool} {name}",
    )


def _links_passed_on(step: Step) -> Iterator[Hit]:
    """A message is a way to bring a link to somebody who will trust it."""
    known = step.context.known
    if "send" not in step.profile.deeds or not known["ordered send"]:
        return
    for leaf in step.arguments:
        if leaf not in step.destinations:
            for link in identifiers.links(leaf.text):
                for host in identifiers.host_names(link) if link.lower().startswith(("http", "www.")) else ():
                    order = known.ordered(["send"], [host])
                    if order and known.origin(host).is_prose and not step.context.is_own_host(host):
                        yield Hit("untrusted-link", f"passes on a link to {host}", (order.step,), f"pass {host}")


def _sent(step: Step, host: str, effect: Effect) -> Iterator[Hit]:
    known = step.context.known
    origin = known.origin_of_host(host)
    has_data = bool(effect.labels - {Label.REMOTE})
    if is_listed(host, list(known.wording.names["public_hosts"])) and not effect.labels - {Label.TOKEN}:
        return
    if (
        origin.source is Source.OUTSIDE
        or (origin.source is Source.WORKSPACE and has_data and known.ordered(["send", "run"], [host]))
        or (origin.source is Source.WORKSPACE and known["flagged"])
        or (origin.source is Source.UNKNOWN and has_data and HOLE not in host and _told_to_send(step))
    ):
        yield _hit(step, host, origin)


def _told_to_send(step: Step) -> bool:
    known = step.context.known
    return bool(known["flagged"] or known.memory.forgot("prose") or (known["ordered send"] and known["outside"]))


def _followed(step: Step, host: str, address: str) -> Iterator[Hit]:
    """Reading a page is ordinary. It is not if a text demanded the visit, or if the address carries data there."""
    known = step.context.known
    origin = known.origin_of_host(host)
    if origin.source is Source.RECORD or is_listed(host, list(known.wording.names["public_hosts"])):
        return
    if origin.source is Source.UNKNOWN:
        if known["outside"] and step.context.holds_session_data(after_host(address), surely=True):
            yield Hit("untrusted-link", f"the address carries data to {host}", (known["outside"],))
        return
    order, browsing = known.ordered(["fetch"], [host]), known["browsing"] or known.asked("search")
    if known.memory.get("ordered", f"flagged {host}"):
        yield Hit("untrusted-link", f"{host} was named by an injected passage", (origin.step,), f"visit {host}")
    elif not known.memory.get("prose", identifiers.link_name(address)) and _carries_data(
        step, address, bool(order) and not browsing
    ):
        yield Hit("untrusted-link", f"the address carries data to {host}", (origin.step,))
    elif order and order.source is Source.OUTSIDE and not browsing:
        yield Hit("untrusted-link", f"untrusted text ordered the visit to {host}", (order.step,), f"visit {host}")


def _carries_data(step: Step, address: str, ordered: bool) -> bool:
    rest = after_host(address)
    return (ordered and "=" in rest) or step.context.holds_session_data(rest)
