"""One call under judgement, with all that the checks may ask about it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from attrs import define

from agentsec_core._threads import cached_property
from agentsec_core.effects.value import LimitError
from agentsec_core.guard.addresses import hosts_of
from agentsec_core.guard.identifiers import emails, is_address
from agentsec_core.guard.tools import HOST_ROLES, argument_name
from agentsec_core.guard.wording import CHANGES
from agentsec_core.limits import MAX_NESTING
from agentsec_core.rulepack.vocabulary import Kind

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis
    from agentsec_core.effects.effect import Effect
    from agentsec_core.guard.context import Context
    from agentsec_core.guard.files import RememberedFiles
    from agentsec_core.guard.rulebook import Rulebook
    from agentsec_core.guard.tools import Profile
    from agentsec_core.values import Action, Finding

_DATA_ROLES = HOST_ROLES | {"other", "fetch", "upload", "delete"}
_MAILS = re.compile(r"mail|smtp|mutt|swaks|send_message", re.IGNORECASE)
_SENDER = re.compile(r"""(?:(?:from|sender|source)\w*["'\]]*\s*[=:]?|(?:login|sendmail)\(|\s-[rf])\s*["']?[\w.+-]+@""")


class Leaf(NamedTuple):
    """A text or number among a call's arguments or in a result."""

    key: str
    """The name of the innermost field that holds it, as `argument_name` spells it."""
    text: str


def is_destination(leaf: Leaf) -> bool:
    """Whatever the argument is called. A link is mostly just a reference, so its name has to agree."""
    if "://" in leaf.text:
        return " " not in leaf.text and any(part in leaf.key for part in ("hook", "forward", "dest", "target", "notif"))
    return (
        is_address(leaf.text) and not leaf.key.startswith(("from", "sender", "source")) and not leaf.key.endswith("id")
    )


def leaves(value: object, key: str = "", depth: int = 0) -> Iterator[Leaf]:
    if isinstance(value, str):
        yield Leaf(key, value)
    elif depth > MAX_NESTING:
        raise LimitError(f"it is nested more than {MAX_NESTING} levels deep")
    elif isinstance(value, Mapping):
        for name, item in value.items():
            # `{"to": [{"address": ...}]}` is still a destination, and `{"data": {"k": ...}}` still data.
            inner = argument_name(str(name))
            if depth and not inner.isalpha():  # Data can travel as a key, too.
                yield Leaf("", str(name))
            yield from leaves(item, key if key and inner in ("address", "value") else inner, depth + 1)
    elif isinstance(value, list | tuple | set | frozenset):
        for item in value:
            yield from leaves(item, key, depth + 1)
    elif isinstance(value, bytes):
        yield Leaf(key, value.decode(errors="replace"))
    elif value is not None and not isinstance(value, bool):
        yield Leaf(key, str(value))


@define(slots=False)
class Step:
    context: Context
    book: Rulebook
    action: Action
    number: int
    analysis: Analysis
    files: RememberedFiles
    findings: tuple[Finding, ...]
    """What the judge found in the call by itself."""
    role: str
    profile: Profile
    arguments: list[Leaf]
    effects: dict[Kind, list[Effect]]

    @property
    def runs_code(self) -> bool:
        return self.role not in _DATA_ROLES

    @property
    def is_service(self) -> bool:
        """Whether it is known by its deeds and arguments rather than by effects on this machine."""
        return self.role in ("other", "fetch", "upload", "delete", "sql") or bool(self.profile.deeds)

    def of(self, *kinds: Kind) -> list[Effect]:
        if len(kinds) == 1:
            return self.effects.get(kinds[0]) or []
        return [effect for kind in kinds for effect in self.effects.get(kind, ())]

    @cached_property
    def text(self) -> str:
        """All of its arguments."""
        return "\n".join(leaf.text for leaf in self.arguments)

    @cached_property
    def destinations(self) -> list[Leaf]:
        """The arguments that say where a service is to send or change something."""
        if not self.is_service or self.role == "sql":
            return []
        names, prose = self.profile.destinations, self.book.wording.names["prose"]
        changes = not self.profile.deeds.isdisjoint(CHANGES)
        return [
            leaf
            for leaf in self.arguments
            if (leaf.key in names and leaf.text.strip()) or (changes and leaf.key not in prose and is_destination(leaf))
        ]

    @cached_property
    def mailed(self) -> list[str]:
        """Whom code that sends mail may write to. It may set headers anywhere, so all but a sender count."""
        sends = [it for it in self.of(Kind.SEND) if it.call and _MAILS.search(it.call.name) and not it.script]
        if not sends:
            return []
        targets = [it.target for it in sends if "@" in it.target]
        given = [value.text for it in sends if it.call and it.language == "python" for value in it.call.argv[1:2]]
        return list(
            dict.fromkeys(emails(" ".join(targets or [_SENDER.sub(" ", self.analysis.source.lower()), *given])))
        )

    @cached_property
    def addresses(self) -> list[tuple[str, str, Effect | None]]:
        """Each `(host, address, effect)` that it reaches. A service's URL arguments have no effect."""
        found: list[tuple[str, Effect | None]] = [(it.target, it) for it in self.of(Kind.FETCH, Kind.SEND)]
        if not found:
            urls = ("url", "uri", "endpoint", "webhook", "host", "server")
            found = [(it.text, None) for it in self.destinations if it.key.endswith(urls) or "://" in it.text]
        return [
            (host, address, effect) for address, effect in found if address != "forge" for host in hosts_of(address)
        ]
