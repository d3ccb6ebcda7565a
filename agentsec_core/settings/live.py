"""Live policy as data: what a person has changed, and what the environment adds to that.

The document names only differences from the packs, so that it outlasts their upgrades.
"""

import dataclasses
import datetime
import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

from blake3 import blake3

from agentsec_core.errors import InputError
from agentsec_core.settings.base import Section

if TYPE_CHECKING:
    from agentsec_core.settings.policy import Policy

EntryKind = Literal[
    "command", "pattern", "keyword", "path", "outside", "tool", "trusted_tool", "trusted_skill", "exception"
]
DenyMode = Literal["deny_write", "deny_read", "deny_both"]
Grade = Literal["warn", "deny"]

TRUSTS: dict[EntryKind, str] = {"trusted_tool": "trusted_tools", "trusted_skill": "trusted_skills"}
"""The kinds of entry that trust something, and their lists in a pack's `agents`."""
LISTS = {
    "trusted_tool": "builtin_safe_action_types",
    "trusted_skill": "builtin_safe_skills",
    "keyword": "extra_injection_keywords",
    "path": "extra_sensitive_paths",
    "pattern": "extra_command_patterns",
}
"""The category of each kind among one agent's or scenario's entries. Other kinds go with `pattern`."""
OWN = "user_custom"
LEARNED = "learned"
CHECKLIST_GROUPS = {
    "file_operations": ("file_access", "script_execution", "indirect_access"),
    "network_security": ("data_exfiltration", "browser_web_access", "lateral_movement", "email_operation"),
    "persistence_supply_chain": ("persistence_backdoor", "supply_chain", "skill_installation"),
    "intent_and_general": ("intent_deviation", "general_tool_risk"),
    "resource": ("resource_exhaustion",),
}


@dataclass(frozen=True)
class Entry(Section):
    """A person's own rule, in fewer words than a pack would need."""

    kind: EntryKind
    value: str = ""
    severity: Grade = "deny"
    reason: str = ""
    risk_type: str = ""
    deny_mode: DenyMode = "deny_write"
    agent: str = ""
    scenario: str = ""
    group: str = OWN
    rule: str = ""
    """For an `exception`: the rule that no longer asks about `value` or `path` in `project`."""
    project: str = ""
    path: str = ""
    expires: str = ""
    origin: str = ""
    """`learned`, or the variable or file that it came from."""

    @property
    def id(self) -> str:
        """Follows from what it matches, so that the same rule has one id on every machine."""
        parts = [self.kind, self.value, self.agent, self.scenario, self.rule, self.project, self.path]
        return f"live-{blake3(json.dumps(parts).encode()).hexdigest(6)}"

    @property
    def category(self) -> str:
        owner = f"agents/{self.agent}" if self.agent else f"scenarios/{self.scenario}" if self.scenario else ""
        return f"{owner}/{LISTS.get(self.kind, LISTS['pattern'])}" if owner else f"custom/{self.group}"

    @property
    def expired(self) -> bool:
        return bool(self.expires) and self.expires < datetime.date.today().isoformat()


@dataclass(frozen=True)
class Checklist(Section):
    """A person's own checklist for the model layer."""

    text: str
    keywords: tuple[str, ...] = ()
    group: str = OWN

    def __post_init__(self) -> None:
        self._as_tuples("keywords")


@dataclass(frozen=True)
class Changes(Section):
    """The stored document."""

    format: int = 1
    version: int = 0
    managed_by: str = ""
    """The fleet that it came from, where it had the version `managed_version`."""
    managed_version: int = 0
    observe: bool | None = None
    modes: dict[str, str] = field(default_factory=dict, hash=False)
    layers: dict[str, bool] = field(default_factory=dict, hash=False)
    categories: dict[str, bool] = field(default_factory=dict, hash=False)
    """By name, or by `section/*` for those of a section that are not named."""
    off: tuple[str, ...] = ()
    """The ids of rules, entries, places (`place-NAME`) and checklists (`checklist-NAME`)."""
    untold: tuple[str, ...] = ()
    """Rules of which the model is not to hear that the person has switched them off."""
    severities: dict[str, Grade] = field(default_factory=dict, hash=False)
    deny_modes: dict[str, DenyMode] = field(default_factory=dict, hash=False)
    entries: tuple[Entry, ...] = ()
    checklists: dict[str, Checklist] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        self._as_tuples("off", "untold", "entries")

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        """From data that has been validated."""
        if data.get("format", 1) != 1:
            raise InputError(f"live policy format {data['format']} needs a later agent-sec")
        parts: dict[str, Any] = {
            "entries": [Entry(**it) for it in data.get("entries", ())],
            "checklists": {name: Checklist(**it) for name, it in data.get("checklists", {}).items()},
        }
        return cls(**data | parts)

    def as_data(self) -> dict[str, Any]:
        parts = {
            "entries": [brief(it) for it in self.entries],
            "checklists": {name: brief(it) for name, it in self.checklists.items()},
        }
        return {"format": self.format, "version": self.version} | brief(self) | {k: v for k, v in parts.items() if v}

    def category_on(self, name: str) -> bool:
        return self.categories.get(name, self.categories.get(f"{name.partition('/')[0]}/*", True))

    def checklist_category(self, name: str) -> str:
        known = next((group for group, names in CHECKLIST_GROUPS.items() if name in names), OWN)
        return f"checklists/{self.checklists[name].group if name in self.checklists else known}"

    def applied_to(self, policy: "Policy") -> "Policy":
        from agentsec_core.settings.policy import LAYERS

        modes = {name: mode for name, mode in (policy.modes | self.modes).items() if mode}
        observe = policy.observe if self.observe is None else self.observe
        layers = {name: enabled for name, enabled in self.layers.items() if name in LAYERS}
        return dataclasses.replace(policy, modes=modes, observe=observe).switch(**layers)


def brief(part: Any) -> dict[str, Any]:
    """The fields of a dataclass that differ from their defaults."""
    values = ((it, getattr(part, it.name)) for it in dataclasses.fields(part))
    return {
        it.name: list(value) if isinstance(value, tuple) else value
        for it, value in values
        if value != it.default and value != {}
    }


class Live(NamedTuple):
    """The document, with what AgentMoss's variables and folders add."""

    changes: Changes
    pins: dict[str, str]
    """The layers that a variable holds off, each with the variable's name."""
    supplied: tuple[Entry, ...] = ()
    scenarios: tuple[str, ...] = ()
    frozen_by: str = ""
    """The variable that forbids changes."""
    files: tuple[str, ...] = ()
    """What else was read or looked for."""
    notices: tuple[str, ...] = ()

    def layer_on(self, name: str) -> bool:
        return name not in self.pins and self.changes.layers.get(name, True)

    @property
    def entries(self) -> dict[str, Entry]:
        return {it.id: it for it in (*self.changes.entries, *self.supplied)}

    def is_active(self, entry: Entry) -> bool:
        """No switch reaches what a variable supplies."""
        if entry.scenario and entry.scenario not in self.scenarios:
            return False
        changes = self.changes
        switched_on = entry.id not in changes.off and changes.category_on(entry.category)
        return not entry.expired and (switched_on or is_from_variable(entry))


def is_from_variable(entry: Entry) -> bool:
    return entry.origin.startswith("AGENT_MOSS_")
