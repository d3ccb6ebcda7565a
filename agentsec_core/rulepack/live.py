"""Says what live policy means for a rule set: one more pack, overrides, and other modes for the protected places."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from agentsec_core._state import data_dir
from agentsec_core.errors import ConfigError
from agentsec_core.rulepack import entries
from agentsec_core.rulepack.entries import EFFECTS
from agentsec_core.settings import Override, Settings
from agentsec_core.settings.live import LEARNED, TRUSTS, Entry, Live, is_from_variable

if TYPE_CHECKING:
    from agentsec_core.rulepack.pack import Pack
    from agentsec_core.rulepack.ruleset import RuleSet

PLACES = "places/builtin"
SINGLY = ("mask-overwrite",)
"""Without it a mask could replace the user's data, so no layer or category takes it along."""


class Overlay:
    """Whatever the document says, this is where the administrator's floor and the locked rules hold."""

    def __init__(self, live: Live, admin: Settings, home: str) -> None:
        self.live, self.changes = live, live.changes
        self.notices = list(live.notices)
        self.enforced = bool(admin.policy and not admin.policy.observe)
        """Whether the administrator has a policy, which rules cannot be switched off wholesale to get around."""
        self.reviewed = admin.review is not None
        self.active = [it for it in live.entries.values() if live.is_active(it) and self._is_usable(it)]
        self._home = home

    def pack(self) -> Pack:
        checklists = {} if self.reviewed else self.changes.checklists
        return entries.pack_of(self.active, checklists, data_dir() / "live-policy", self._home)

    def layer_on(self, name: str) -> bool:
        return self.live.layer_on(name) or (self.reviewed if name == "review" else self.enforced)

    def category_on(self, name: str) -> bool:
        return self.changes.category_on(name) or self.holds_category(name)

    def holds_category(self, name: str) -> bool:
        if name.startswith("checklists/"):
            return self.reviewed
        return self.enforced and not name.startswith(("custom/", "agents/", "scenarios/"))

    def skips(self, checklist: str) -> bool:
        on = self.category_on(self.changes.checklist_category(checklist))
        return not self.reviewed and (f"checklist-{checklist}" in self.changes.off or not on)

    def distrusts(self, agent: str, kind: str, name: str) -> bool:
        """Whether the person has withdrawn what a pack trusts for one agent."""
        entry = Entry(next(it for it in TRUSTS if TRUSTS[it] == kind), name, agent=agent)
        return not self.live.is_active(entry) and not any(it.id == entry.id for it in self.active)

    def is_held(self, rules: RuleSet, name: str) -> bool:
        """Whether a rule may not be loosened. The administrator's policy acts through all but the rules on actions."""
        return rules.is_locked(rules.rules[name]) or (self.enforced and rules.section_of(name) != "rules")

    def is_off(self, rules: RuleSet, name: str) -> bool:
        if self.is_held(rules, name):
            return False
        category = category_of(rules, name)
        layer = {"rules": "actions", "sessions": "sessions"}.get(rules.section_of(name), "")
        # The checks of `sessions/policy` carry out the policy's own layers, which have switches of their own.
        together = self.category_on(category) and (category == "sessions/policy" or self.layer_on(layer))
        return name in self.changes.off or not (together or name in SINGLY)

    def overrides(self, rules: RuleSet) -> Iterator[tuple[Override, bool, Entry | None]]:
        """Each with whether it may loosen, and the exception that narrows it."""
        own = self.live.entries
        for name in sorted({*self.changes.off, *self.changes.severities} - rules.rules.keys()):
            if not name.startswith(("live-", "place-", "checklist-")):
                self.notices.append(f"live policy changes the rule {name}, which no pack defines any more")
        for name in rules.sources.keys() - own.keys():
            if self.is_off(rules, name):
                yield Override(name, "off", entries.SOURCE), True, None
            elif severity := self.changes.severities.get(name):
                yield Override(name, severity, entries.SOURCE), not self.is_held(rules, name), None
        for entry in self.active:
            if entry.kind == "exception" and (rule := rules.rule_named(entry.rule)):
                override = Override(entry.rule, "off", entry.reason or entries.SOURCE, entry.expires)
                if rules.section_of(rule["id"]) == "rules" and not rules.is_locked(rule):
                    yield override, True, entry

    def deny_modes(self, rules: RuleSet) -> dict[str, Any]:
        """The rules that differ under the modes chosen for the packs' places."""
        changed: dict[str, Any] = {}
        for place, usual in protected_places(rules).items():
            name = f"place-{place}"
            mode = self.changes.deny_modes.get(name, usual)
            wanted = set(EFFECTS[mode] if name not in self.changes.off and self.category_on(PLACES) else ())
            if lifted := set(EFFECTS[usual]) - wanted:
                for rule in rules.section("rules"):
                    if not rules.is_locked(rule):
                        old = changed.get(rule["id"], rule)
                        if (clauses := list(_without(old["match"], place, lifted))) != old["match"]:
                            changed[rule["id"]] = {**old, "match": clauses}
            if added := wanted - set(EFFECTS[usual]):
                rule = {"id": name, "severity": "warn", "risk_type": "file_access", "examples": {"hit": [], "pass": []}}
                message = entries.message_of(Entry("path"))
                changed[name] = {**rule, "message": message, "match": [{"effect": sorted(added), "place": place}]}
        return changed

    def _is_usable(self, entry: Entry) -> bool:
        """What came from a file was never validated."""
        try:
            if entry.origin not in ("", LEARNED):
                entries.check(entry)
        except ValueError as error:
            if is_from_variable(entry):
                raise ConfigError(f"{entry.origin}: one of its {entry.kind} rules: {error}") from None
            self.notices.append(f"{entry.origin}: the rule {entry.id} is unused: {error}")
            return False
        return True


def category_of(rules: RuleSet, name: str) -> str:
    """A rule's section and the name of its file, such as `rules/git`."""
    file = os.path.basename(rules.sources[name].rpartition(":")[0])
    return f"{rules.section_of(name)}/{os.path.splitext(file)[0].lower()}"


def protected_places(rules: RuleSet) -> dict[str, str]:
    """The places that unlocked rules guard against being read or written at all, each with its mode."""
    kinds: dict[str, set[str]] = {}
    for rule in rules.section("rules"):
        if not rule.get("locked") and not rule["id"].startswith("live-"):
            for clause in rule["match"]:
                for place in _guarded(clause):
                    kinds.setdefault(place, set()).update({"read", "write"}.intersection(clause["effect"]))
    return {
        place: "deny_both" if len(found) > 1 else f"deny_{min(found)}"
        for place, found in sorted(kinds.items())
        if found and place in rules.places.names
    }


def rules_on(rules: RuleSet, place: str) -> list[Any]:
    """The rules that guard a place against being read or written at all, but for self-protection."""
    return [
        rule
        for rule in rules.section("rules")
        if not rule.get("locked") and any(place in _guarded(clause) for clause in rule["match"] if "place" in clause)
    ]


def _guarded(clause: Any) -> list[str]:
    """The places that a clause is about, unless it looks for something more particular in them."""
    if not {"effect", "place"} <= clause.keys() <= {"effect", "place", "tags", "data", "severity"}:
        return []
    needed = [term for key in ("place", "tags", "data") for term in clause.get(key, "").split() if term[0] != "!"]
    return needed[0].split("|") if len(needed) == 1 and clause["place"].startswith(needed[0]) else []


def _without(clauses: list[Any], place: str, lifted: set[str]) -> Iterator[Any]:
    for clause in clauses:
        places = _guarded(clause)
        if place not in places or lifted.isdisjoint(clause["effect"]):
            yield clause
            continue
        if kept := [kind for kind in clause["effect"] if kind not in lifted]:
            yield clause | {"effect": kept}
        if others := "|".join(it for it in places if it != place):
            effects = [kind for kind in clause["effect"] if kind in lifted]
            yield clause | {"effect": effects, "place": " ".join([others, *clause["place"].split()[1:]])}
