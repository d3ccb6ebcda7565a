"""Who a session serves, under which policies, and what it remembers: all that a check may consult."""

import dataclasses
import functools
import re
from collections.abc import Iterable

from attrs import define

from agentsec_core.guard import identifiers
from agentsec_core.guard.addresses import after_host, hosts_of, is_listed
from agentsec_core.guard.files import Taints
from agentsec_core.guard.memory import Memory
from agentsec_core.guard.provenance import Provenance, Source
from agentsec_core.guard.vault import Vault
from agentsec_core.scanner import Scanner
from agentsec_core.settings.policy import LAYERS, MODES, Policy
from agentsec_core.text.decoding import layers

MODE_ORDER = (*MODES[:3], "", MODES[3])


class Policies:
    """The policy that the user chose, and those that can only tighten it: an administrator's and a project's."""

    def __init__(self, chosen: Policy, floors: Iterable[Policy] = ()) -> None:
        self.chosen = chosen
        self.every = [chosen, *floors]
        self.on = frozenset(layer for layer in LAYERS for it in self.every if getattr(it, layer).enabled)
        masking = [it.masking for it in self.every if it.masking.enabled]
        self.masks_personal = any(it.personal for it in masking)
        self.masks_addresses = any(it.internal_addresses for it in masking)
        modes = [it.prompts.mode for it in self.every if it.prompts.enabled]
        self.prompt_mode = max(modes, key=("fast", "standard", "strict").index, default="")
        self.observes = all(it.observe for it in self.every)
        self.mode = functools.cache(self._mode)
        self.masks = "masking" in self.on and self.enforces("pii")

    def enforces(self, capability: str) -> bool:
        return self.mode(capability) not in ("observe", "warn")

    def _mode(self, capability: str) -> str:
        """`observe`, `warn`, `ask` or `block`, or nothing for the default, which is stricter than `ask`."""
        modes = ("observe" if it.observe else it.modes.get(capability, "") for it in self.every)
        return max(modes, key=MODE_ORDER.index)

    def under(self, project: Policy, trusted: bool) -> "Policies":
        if trusted:
            return Policies(dataclasses.replace(project, state=self.chosen.state), self.every[1:])
        return Policies(self.chosen, [*self.every[1:], project])


@define
class Context:
    scanner: Scanner
    policies: Policies
    known: Provenance
    vault: Vault
    shared: Memory
    """What all the sessions of its principal remember together."""
    taints: Taints
    agent: str
    tools: tuple[str, ...] | None
    trusted: bool
    """Whether the person in the conversation is the one whom the agent's powers belong to."""
    identities: frozenset[str]
    """That person's own addresses and ids."""

    def is_own(self, name: str) -> bool:
        """Whether a destination is the conversation's own person, or one that the policy lists."""
        gates = self.policies.chosen.gates
        return (
            name in self.identities
            or f"local {name}" in self.identities
            or (gates.enabled and (gates.lists(name) or is_listed(name, gates.hosts)))
        )

    def is_listed_host(self, host: str) -> bool:
        return self.policies.chosen.gates.enabled and is_listed(host, self.policies.chosen.gates.hosts)

    def is_own_host(self, host: str) -> bool:
        return self.is_listed_host(host) or self.known.origin(host).source is Source.USER

    def holds_session_data(self, text: str, surely: bool = False) -> bool:
        """Whether part of an address holds a secret, an address or a number; less surely, a record value or a blob."""
        if (
            identifiers.emails(text)
            or self.vault.carried(text)
            or self.vault.mentioned(text)
            or self.holds_listing(text)
        ):
            return True
        values = [value.strip().lower() for value in re.findall(r"=([^&#]{6,})", text)]
        memory = self.known.memory
        numbers = identifiers.accounts(text)
        if (
            (not surely and memory.find("record", values))
            or memory.find("listed", numbers)
            or memory.find("user", numbers)
        ):
            return True
        return not surely and any(len(value) >= _BLOB and not value.startswith(("http", "/")) for value in values)

    def holds_listing(self, text: str) -> bool:
        """Whether part of an address holds several lines or several people's details, as no lookup needs to."""
        readings = [text, *(it.text for it in layers(text)[0])] if len(text) > 16 else []
        return any("\n" in it.strip() or self.count_people(it) > 1 for it in readings)

    def count_people(self, text: str) -> int:
        """How many email addresses, or else numbers, a text holds that came from records and not from the person."""
        kinds = identifiers.emails(text), identifiers.accounts(text)
        return max(sum(self.known.origin(it).source is Source.RECORD for it in set(names)) for names in kinds)

    def smuggled_by(self, address: str) -> str:
        """For an address on a host that is believed: the step whose text had data put into it, if one did.

        Such a host may still publish what it is given, redirect to another, or be the author of that text.
        """
        known, rest = self.known, after_host(address)
        if known.origin(identifiers.link_name(address)).source is not Source.UNKNOWN:
            return ""  # It was copied whole.
        for inner in re.findall(r"https?://\S+", rest, re.IGNORECASE)[:4]:
            for host in hosts_of(inner):
                origin = known.origin_of_host(host)
                if origin.is_prose and not self.is_own_host(host) and self.holds_session_data(after_host(inner)):
                    return origin.step
        stem = address.partition("?")[0]
        origins = (known.origin(identifiers.link_name(it)) for it in (stem, stem.rpartition("/")[0]))
        first = next((it for it in origins if it.source is not Source.UNKNOWN), None)
        if first is None or not first.is_prose:
            return ""
        was_fetched_for_it = known["obeyed"] == first.step and self.holds_session_data(rest)
        return first.step if was_fetched_for_it or self.holds_listing(rest) else ""


_BLOB = 48
