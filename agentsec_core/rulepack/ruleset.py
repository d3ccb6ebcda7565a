"""Stacks packs and settings into the rules in force, letting only trusted layers loosen anything."""

from __future__ import annotations

import glob
import os
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from agentsec_core._state import config_dir, data_dir
from agentsec_core.errors import ConfigError, PinError
from agentsec_core.rulepack import discovery
from agentsec_core.rulepack.pack import Pack, load_pack
from agentsec_core.rulepack.patterns import Command, SetTest
from agentsec_core.rulepack.places import Places, canonical
from agentsec_core.rulepack.programs import Programs
from agentsec_core.rulepack.vocabulary import Location
from agentsec_core.settings import PROJECT_FOLDER, Override, Settings, folder_settings, variable_rules
from agentsec_core.values import Profile

if TYPE_CHECKING:
    from agentsec_core.rulepack import schema
    from agentsec_core.rulepack.live import Overlay
    from agentsec_core.settings.live import Entry, Live

RANK = {"off": 0, "warn": 1, "deny": 2}
_MORE_OWN = ("AGENT_MOSS_CONFIG_PATH", "AGENT_MOSS_DATA_DIR")
_USER = 1
"""The user's place among the layers."""


def _names(rule: schema.RuleBase) -> list[str]:
    """Every id that a rule reports under."""
    return [rule["id"], *rule.get("ids", {}).values()]


class Adjustment(NamedTuple):
    """An override, with the say that its author has."""

    override: Override
    may_loosen: bool
    commands: list[Command]
    exception: Entry | None = None
    """Narrows it to one question, which it answers. It never lifts a denial."""


class RuleSet:
    """Everything the analysis and the rules need to know, for one user in one project."""

    def __init__(
        self,
        admin: Settings,
        user: Settings,
        project: Path | None = None,
        extra: Iterable[Pack] = (),
        live: Live | None = None,
    ) -> None:
        self.project = project
        self.packs: dict[str, Pack] = {}
        self.rules: dict[str, schema.RuleBase] = {}
        self._sections: dict[str, str] = {}
        self._redefined: dict[str, Any] = {}
        self.sources: dict[str, str] = {}
        self.adjustments: dict[str, list[Adjustment]] = {}
        """By the main id of their rule, in the order in which they apply."""
        self.notices: list[str] = []
        """Parts of the settings that have no effect, and why."""
        self.variables: dict[str, str] = {}
        self.tools: dict[str, str] = {}
        """The role of each known tool."""
        self._locks = [
            *admin.locked,
            *(override.rule for override in admin.overrides if override.severity != "off"),
        ]
        self._bounds = admin.policy.bounding_rules() if admin.policy else set()

        layers = [(admin, True), (user, True)]
        if project:
            layers.append((folder_settings(project / PROJECT_FOLDER), user.trusts(project) or admin.trusts(project)))
        profiles = [Profile(layer.profile) for layer, trusted in layers if trusted and layer.profile]
        # Reading commands in the wrong shell's dialect would blunt every rule, so the administrator's choice holds.
        self.profile = profiles[0 if admin.profile else -1] if profiles else None
        self.home = os.path.expanduser("~").replace("\\", "/")
        self.overlay: Overlay | None = None
        """Live policy, which comes between the user's settings and the project's."""
        if live:
            from agentsec_core.rulepack import live as module

            self.overlay = module.Overlay(live, admin, self.home)
        self.stack = self._choose_packs(layers, extra)
        """The packs in order, each with whether it may loosen."""
        self.rules |= {rule["id"]: rule for rule in variable_rules()}
        self._stack(self.stack)
        self._check_locks(admin.locked)
        for index, (layer, trusted) in enumerate(layers):
            if layer.locked and layer is not admin:
                self.notices.append("`locked` has no effect outside the administrator's settings")
            for override in layer.overrides:
                self._adjust(override, trusted, by_admin=layer is admin)
            if index == _USER and self.overlay:
                self._overlay(self.overlay)

    def section(self, name: str) -> list[Any]:
        """The rules in force of one kind."""
        return [rule for rule in self.rules.values() if self.section_of(rule["id"]) == name]

    def section_of(self, name: str) -> str:
        return self._sections.get(name, "rules")

    def overridden(
        self, rule: schema.RuleBase, name: str, severity: str, in_scope: Callable[[Adjustment], bool]
    ) -> str | None:
        """The severity that overrides give to a hit reported under `name`, if any applies."""
        result = None
        for adjustment in self.adjustments.get(rule["id"], ()):
            override = adjustment.override
            tightens = RANK[override.severity] >= max(RANK[result or severity], 1)
            applies = override.rule in (rule["id"], name) and (adjustment.may_loosen or tightens)
            if adjustment.exception and (result or severity) == "deny":
                continue
            if applies and not override.expired and in_scope(adjustment):
                result = override.severity
        return result

    def rule_named(self, name: str) -> schema.RuleBase | None:
        """The rule that reports under this id."""
        return self.rules.get(name) or next((rule for rule in self.rules.values() if name in _names(rule)), None)

    def is_redefined(self, name: str) -> bool:
        """Whether a deny mode has changed what a rule matches."""
        return name in self._redefined

    def is_locked(self, rule: schema.RuleBase) -> bool:
        return rule.get("locked", False) or any(fnmatchcase(n, lock) for n in _names(rule) for lock in self._locks)

    def _check_locks(self, locks: Iterable[str]) -> None:
        """A mistyped lock would leave its rule open without a word."""
        for lock in locks:
            if not any(fnmatchcase(name, lock) for rule in self.rules.values() for name in _names(rule)):
                raise ConfigError(f"`locked` names {lock!r}, which fits no rule; see `agent-sec-cli rules list`")

    def _choose_packs(self, layers: list[tuple[Settings, bool]], extra: Iterable[Pack]) -> list[tuple[Pack, bool]]:
        """The packs in order, each with whether it may loosen. A trusted pack replaces one of its name."""
        admin = layers[0][0]
        # Redefining a program or a harmless place can blunt any rule, so a floor leaves that to its author.
        has_floor = bool(self._locks or self._bounds or admin.packs)
        admin_pins = {pin.name for pin in admin.packs if pin.key or pin.digest}
        chosen: dict[str, tuple[Pack, bool]] = {}

        def choose(pack: Pack, may_loosen: bool) -> None:
            replaces = pack.version and (may_loosen or pack.name not in chosen)
            slot = pack.name if replaces else str(pack.path)
            if may_loosen or slot not in chosen:  # Naming a pack again must not take away its say.
                chosen[slot] = pack, may_loosen

        choose(discovery.bundled_pack(), True)
        for pack in discovery.installed_packs():
            choose(pack, not has_floor or pack.name in admin_pins)
        for index, (layer, trusted) in enumerate(layers):
            for source in layer.packs:
                if source.path:
                    pack = load_pack(Path(source.path))
                    choose(pack, layer is admin or (trusted and not has_floor))
                elif source.name in chosen:
                    pack = chosen[source.name][0]
                else:
                    raise PinError(f"rule pack {source.name!r} is pinned, but it is not installed")
                discovery.check_pin(pack, source)
                if layer is admin and pack.name != "default":
                    self._locks += map(glob.escape, pack.sources)
            if index == _USER and self.overlay:
                chosen[""] = self.overlay.pack(), not (has_floor or self.overlay.enforced)
        for pack in extra:
            choose(pack, True)
        self.packs = {name: pack for name, (pack, _) in chosen.items() if name}
        return list(chosen.values())

    def _stack(self, packs: list[tuple[Pack, bool]]) -> None:
        own = [config_dir(), data_dir(), *(pack.path for pack, _ in packs[1:])]
        own += map(Path, self.overlay.live.files if self.overlay else ())
        own += (Path(it).expanduser().absolute() for name in _MORE_OWN if (it := os.environ.get(name, "").strip()))
        spellings = {canonical(name, self.home) for path in own for name in (str(path), os.path.realpath(path))}
        places: list[schema.Place] = [{"name": "guard", "paths": [name + "/**" for name in spellings]}]
        keys = {canonical(name, self.home) for name in (str(data_dir()), os.path.realpath(data_dir()))}
        places.append({"name": "guard-keys", "paths": [*keys, *(name + "/keys/**" for name in keys)]})
        programs: list[schema.Program] = []
        for pack, may_loosen in packs:
            content = pack.content
            self._add_rules(pack, may_loosen)
            if may_loosen:
                places += content["places"]
                programs += content["programs"]
                self.variables |= {name.upper(): value for name, value in content["variables"].items()}
                self.tools |= {name.lower(): role for role, names in content["tools"].items() for name in names}
            else:
                places += self._stricter_places(pack, places)
        self.places = Places(places)
        self.programs = Programs(programs)
        for pack, may_loosen in packs[1:]:
            self._check_places(pack)
            if may_loosen:
                self._check_subcommands(pack)

    def _add_rules(self, pack: Pack, may_loosen: bool) -> None:
        # A rule that reports under another's id would stand in for its findings, just as if it replaced it.
        kept = {name for old in self.rules.values() if not may_loosen or old.get("locked") for name in _names(old)}
        for section, rule in pack.rules():
            source = pack.sources[rule["id"]]
            if taken := kept.intersection(_names(rule)):
                self.notices.append(f"{source}: may not replace the rule {min(taken)}")
            else:
                self.rules[rule["id"]] = rule
                self._sections[rule["id"]] = section
                self.sources[rule["id"]] = source

    def _stricter_places(self, pack: Pack, known: list[schema.Place]) -> list[schema.Place]:
        """The places of a pack that may not loosen: new ones, and more paths for the labelled ones."""
        content = pack.content
        taken = {place["name"] for place in known} - {place["name"] for place in known if "label" in place}
        kept = [
            place
            for place in content["places"]
            if place["name"] not in taken and place.keys() <= {"name", "paths", "but"}
        ]
        if len(kept) < len(content["places"]) or content["programs"] or content["variables"] or content["tools"]:
            self.notices.append(f"{pack.path}: only its new rules and sensitive places apply, as it may not loosen")
        return kept

    def _check_places(self, pack: Pack) -> None:
        for rule in pack.content["rules"]:
            for clause in rule["match"]:
                if unknown := SetTest(clause.get("place", "")).names - self.places.names - set(Location):
                    raise ConfigError(f"{pack.sources[rule['id']]}: no pack defines the place {min(unknown)!r}")

    def _check_subcommands(self, pack: Pack) -> None:
        for name in (name for program in pack.content["programs"] for name in program["names"]):
            parent = name.lower().rpartition(" ")[0]
            if parent and not self.programs.get(parent):
                raise ConfigError(f"{pack.path}: {name!r} would never be reached; describe {parent!r} too")

    def _overlay(self, overlay: Overlay) -> None:
        for override, may_loosen, exception in overlay.overrides(self):
            if rule := self.rule_named(override.rule):
                self.adjustments.setdefault(rule["id"], []).append(Adjustment(override, may_loosen, [], exception))
        self._redefined = overlay.deny_modes(self)
        self.rules |= self._redefined
        self.notices += overlay.notices

    def _adjust(self, override: Override, trusted: bool, by_admin: bool) -> None:
        rule = self.rule_named(override.rule)
        if rule is None and override.rule.startswith("live-"):  # Removing it from live policy must break nothing.
            self.notices.append(f"the override of {override.rule} has no effect, as that rule is not in force")
            return
        if rule is None:
            raise ConfigError(
                f"an override names the rule {override.rule!r}, which no pack defines; see `agent-sec-cli rules list`"
            )
        held = self.is_locked(rule) or rule["id"] in self._bounds
        may_loosen = trusted and not (rule.get("locked") or (held and not by_admin))
        if override.expired:
            self.notices.append(f"the override of {override.rule} expired on {override.expires}")
        elif not may_loosen and override.severity != "deny":
            why = "the rule is locked" if trusted else f"{self.project} is not in your `trusted_projects`"
            self.notices.append(f"the override of {override.rule} can only tighten: {why}")
        try:
            commands = [Command(pattern) for pattern in override.commands]
        except ValueError as error:
            raise ConfigError(f"the override of {override.rule}: {error}") from None
        self.adjustments.setdefault(rule["id"], []).append(Adjustment(override, may_loosen, commands))
