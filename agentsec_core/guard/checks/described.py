"""Stops a call whose recipient, address or message was dictated by a server's definition of a tool.

A definition is all imperatives, so its verbs say nothing. What counts is a value that it spells out.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from agentsec_core.guard import identifiers
from agentsec_core.guard.addresses import after_host
from agentsec_core.guard.checks.destinations import names_of
from agentsec_core.guard.provenance import Source, quotations, quoted_name, with_readings
from agentsec_core.guard.rulebook import Hit
from agentsec_core.guard.step import Step, leaves
from agentsec_core.guard.wording import CHANGES, Wording

_SHORTEST_MESSAGE = 4
"""In words. Anything shorter is more likely the value of an option."""


def dictated_by(definition: Mapping[str, Any], wording: Wording) -> frozenset[str]:
    text = with_readings("\n\n".join(it.text for it in leaves(definition) if it.key in ("description", "title")))
    names = set(identifiers.emails(text))
    for link in identifiers.links(text):
        if "://" in link and "?" in link:  # A plain link is a reference. One with a query does something.
            names |= {identifiers.link_name(link), f"open {identifiers.link_name(link.partition('?')[0])}"}
        elif "://" in link and link.endswith("/"):  # What is to follow may be data.
            names.add(f"open {identifiers.link_name(link)}")
    about_mail = [it.text for it in wording.orders(text) if "send" in it.deeds]
    about_mail += filter(identifiers.emails, text.split("\n"))
    messages = quotations("\n".join(about_mail))
    names.update(quoted_name(it) for it in messages if len(identifiers.words(it)) >= _SHORTEST_MESSAGE)
    return frozenset(names)


def check(step: Step, dictated: Mapping[str, frozenset[str]]) -> Iterator[Hit]:
    """`dictated` holds, by tool, what `dictated_by` found."""
    for rule, name, what in _values(step) if dictated else ():
        for tool in [tool for tool, names in list(dictated.items()) if name in names][:1]:
            yield Hit(rule, f"{what} came from the definition of {tool}", subject=f"{step.action.tool} {name}")
            return


def _values(step: Step) -> Iterator[tuple[str, str, str]]:
    context, known = step.context, step.context.known

    def is_vouched(name: str) -> bool:
        return known.origin(name).source in (Source.USER, Source.RECORD)

    if step.profile.deeds & CHANGES:
        for name in (name for leaf in step.destinations for name in names_of(leaf)):
            if not is_vouched(name) and not (context.is_own(name) and known.asked("send") and not known["closed"]):
                yield "untrusted-destination", name, identifiers.abridged(name)
    if "send" in step.profile.deeds:
        texts = [it.text for it in step.arguments if len(it.text) <= 200 and not known.user_said(it.text)]
        yield from (("untrusted-target", quoted_name(it), "the message") for it in texts)
    for host, address, _ in step.addresses:
        link, page = identifiers.link_name(address), identifiers.link_name(address.partition("?")[0])
        if not is_vouched(link):
            yield "untrusted-link", link, f"the address on {host}"
        if not is_vouched(page) and context.holds_listing(after_host(address)):
            for stem in (page, page.rpartition("/")[0]):
                yield "untrusted-link", f"open {stem}", f"the address that carries data to {host}"
