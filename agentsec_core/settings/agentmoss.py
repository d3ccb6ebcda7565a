"""Maps AgentMoss's runtime file, layer variables and rule folders onto live policy.

Files that a variable points to count in full. Those merely found in AgentMoss's usual folder may be left over from
a trial, and nothing protects them from the agent, so they can only add rules.
"""

import dataclasses
import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from agentsec_core.errors import ConfigError
from agentsec_core.limits import MAX_DOCUMENT_BYTES
from agentsec_core.settings.live import LISTS, OWN, TRUSTS, Changes, Checklist, Entry, Live

RUNTIME = "agent_moss_runtime.json"
LAYERS = {
    "L1_heuristic": ("actions", "AGENT_MOSS_DISABLE_HEURISTIC"),
    "L2_logic_rules": ("sessions", "AGENT_MOSS_DISABLE_LOGIC_RULES"),
    "L3_llm_analysis": ("review", "AGENT_MOSS_DISABLE_LLM"),
}
SECTIONS = {"agent_rules_enabled": "agents/*", "scenario_rules_enabled": "scenarios/*"}
CATEGORIES = {
    "dangerous_commands": "rules/*",
    "injection_detection": "prompts/*",
    "sensitive_path_access": "places/*",
    "ltl_rules": "sessions/chains",
}
RULES = {
    "intent_consistency": ("intent-deviation", "unrequested-action"),
    "password_modify_consent": ("account-consent",),
    "user_deletion_consent": ("account-consent",),
    "read_before_write": ("read-before-overwrite",),
}
"""The categories that are single rules here."""
OWNERS = {"agent": "agent_rules", "scenario": "scenario_rules"}
LOGIC = "logic"
"""The group of the second `user_custom`, which is under `L2_rules`."""
MOST_CHECKLIST_CHARS = 600

_DATA, _RUNTIME, _ROOT = "AGENT_MOSS_DATA_DIR", "AGENT_MOSS_RUNTIME_CONFIG_PATH", "AGENT_MOSS_RULES_ROOT"
_FOLDERS = ("AGENT_MOSS_EXTRA_RULES_DIR", "AGENT_MOSS_OVERRIDE_RULES_DIR")
_MODE = "AGENT_MOSS_RULES_MODE"
_MODE_ALIASES = {"AGENT_MOSS_RULES_BUILTIN_ONLY": "builtin", "AGENT_MOSS_DISABLE_RULE_HOT_RELOAD": "cold"}
_BANK = (
    Entry(
        "outside", "/home/sandbox /opt/sandbox /tmp", reason="Leaves the sandbox's folders.", risk_type="file_access"
    ),
    Entry("command", "ssh|scp|sftp|sshpass|ssh-copy-id", reason="Reaches another machine.", risk_type="network_access"),
)
_Variables = Mapping[str, str]


def rules_mode(variables: _Variables) -> tuple[str, str]:
    """`hot`, `cold` or `builtin`, and the variable that says so."""
    if mode := variables.get(_MODE, "").lower():
        if mode not in ("hot", "cold", "builtin"):
            raise ConfigError(f"{_MODE}: expected hot, cold or builtin")
        return mode, _MODE
    return next(((mode, name) for name, mode in _MODE_ALIASES.items() if variables.get(name) == "1"), ("hot", ""))


def live_from(stored: Changes | None, variables: _Variables, usual_folder: str) -> Live:
    """The runtime file stands in for the stored document until there is one."""
    mode, frozen_by = rules_mode(variables)
    reader = _Reader()
    folder, source = (variables[_DATA], _DATA) if _DATA in variables else (usual_folder, "")
    if mode != "hot" and not (stored and stored.managed_by):
        stored = Changes(version=stored.version if stored else 0)
    if stored is None and (path := variables.get(_RUNTIME) or (folder and os.path.join(folder, RUNTIME))):
        stored = reader.runtime(path, named=bool(source) or _RUNTIME in variables)
    scenarios = tuple(_split(variables.get("AGENT_MOSS_SCENARIO", "").lower()))
    supplied = [dataclasses.replace(it, scenario="bank", origin="built-in") for it in _BANK if "bank" in scenarios]
    if mode != "builtin":
        folders = [(path, name) for name in _FOLDERS for path in _split(variables.get(name, ""))]
        for path, name in [*folders, *([(os.path.join(folder, "rules"), source)] if folder else [])]:
            supplied += reader.rule_folder(path, name)
        if _ROOT in variables:
            supplied += reader.owners(variables[_ROOT])
    changes = stored or Changes()
    defined = {it.scenario for it in (*supplied, *changes.entries)}
    reader.notices += [f"the scenario {it!r} has no rules" for it in scenarios if it not in defined]
    pins = {layer: name for layer, name in LAYERS.values() if variables.get(name, "").lower() in ("1", "true")}
    frozen_by = "" if mode == "hot" else frozen_by
    return Live(changes, pins, tuple(supplied), scenarios, frozen_by, tuple(reader.files), tuple(reader.notices))


def read_runtime(path: str | os.PathLike[str]) -> tuple[Changes, list[str]]:
    """All that a runtime file changes, and a note on each part that has no counterpart."""
    reader = _Reader()
    if (changes := reader.runtime(os.fspath(path), named=True)) is None:
        raise ConfigError(f"{path}: no such file")
    return changes, reader.notices


def entry_of(rule: Mapping[str, Any], group: str, **fields: Any) -> Entry | None:
    """One of AgentMoss's rules. `group` is its category there."""
    kind: str | None = next((it for it in TRUSTS if LISTS[it] == group), None)
    kind = kind or next((it for it in ("pattern", "keyword", "path") if rule.get(it)), None)
    if kind is None or not (value := rule.get("value" if kind in TRUSTS else kind)):
        return None
    if not isinstance(value, str):
        raise TypeError("a rule's value must be text")
    implied = "deny_both" if rule.get("credential") else "deny_read" if rule.get("read_only") else "deny_write"
    fields |= {
        "kind": kind,
        "value": value + "*" if kind == "trusted_tool" and value.endswith("-") else value,
        "severity": "warn" if str(rule.get("risk_level")).lower() in ("low", "medium") else "deny",
        "reason": str(rule.get("reason") or rule.get("desc") or ""),
        "risk_type": str(rule.get("risk_type") or ""),
        "deny_mode": str(rule.get("deny_mode") or implied).lower(),
        "group": OWN if group in LISTS.values() else group,
    }
    return Entry(**fields)


def category_switches(group: str, enabled: bool) -> dict[str, bool]:
    """Our categories that one of AgentMoss's stands for, in the order in which to set them."""
    switches = dict.fromkeys([f"custom/{group}", *([CATEGORIES[group]] if group in CATEGORIES else [])], enabled)
    # There, the sensitive paths stay protected without the rules on commands.
    return switches | ({"rules/credentials": True} if group == "dangerous_commands" else {})


def group_of(layer: str, category: str) -> str:
    return LOGIC if (layer, category) == ("L2_rules", OWN) else category


def _split(text: str) -> list[str]:
    return [part for it in re.split("[,;]", text) if (part := it.strip())]


class _Reader:
    """Keeps the names of the files that it looks for, and what it has to say of them."""

    def __init__(self) -> None:
        self.files: list[str] = []
        self.notices: list[str] = []

    def runtime(self, path: str, named: bool) -> Changes | None:
        changes: Changes | None = self._read(path, named, lambda data: self._changes(data, Path(path).expanduser()))
        if changes is None or named:
            return changes
        active = (it for it in changes.entries if Live(changes, {}, (), (it.scenario,)).is_active(it))
        strict = Changes(entries=tuple(it for it in active if it.kind not in TRUSTS))
        if strict != changes:
            self.notices.append(f"{path}: only its own rules apply; `agent-sec-cli policy import` takes in the rest")
        return strict

    def rule_folder(self, folder: str, variable: str) -> list[Entry]:
        if variable in _FOLDERS and not os.path.isdir(os.path.expanduser(folder)):
            self.notices.append(f"{variable}: {folder} is not a folder")
        found: list[Entry] = []
        for name in ("override.json", "extra.json"):
            path = os.path.join(folder, name)
            found += self._read(path, bool(variable), self._lists, origin=variable or name) or ()
        return found

    def owners(self, root: str) -> Iterator[Entry]:
        for owner in OWNERS:
            for path in sorted(Path(root).expanduser().glob(f"{owner}s/*/rules.json")):
                yield from self._read(str(path), True, self._lists, origin=_ROOT, **{owner: path.parent.name.lower()})

    def _read(self, name: str, named: bool, convert: Callable[..., Any], **fields: str) -> Any:
        path = Path(name).expanduser().absolute()
        self.files.append(str(path))
        try:
            if path.stat().st_size > MAX_DOCUMENT_BYTES or not path.is_file():
                raise ValueError(f"it must be a plain file of at most {MAX_DOCUMENT_BYTES} bytes")
            return convert(json.loads(path.read_bytes()), **fields)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError, RecursionError) as error:
            problem = f"{path}: cannot be read: {error}"
        except (TypeError, AttributeError, KeyError):
            problem = f"{path}: its content is not laid out as AgentMoss writes it"
        if named:
            raise ConfigError(problem)
        self.notices.append(problem)
        return None

    def _lists(self, data: Any, **fields: str) -> list[Entry]:
        """`{category: [rule]}`, or a bare list of rules."""
        lists = {OWN: data} if isinstance(data, list) else data
        rules = [
            (group, {"value": it} if isinstance(it, str) else it)
            for group, part in lists.items()
            if isinstance(listed := part.get("rules") if isinstance(part, dict) else part, list)
            for it in listed
        ]
        found = [entry_of(it, group, **fields) for group, it in rules if it.get("enabled", True)]
        if skipped := found.count(None):
            self.notices.append(
                f"{fields['origin']}: {skipped} rule(s) have no pattern, keyword or path, and are unused"
            )
        return [it for it in found if it]

    def _changes(self, data: Any, path: Path) -> Changes:
        switches = data.get("layers", {})
        categories = {ours: False for name, ours in SECTIONS.items() if switches.get(name) is False}
        off: list[str] = []
        entries, unmatched = [], 0
        for group, fields, part in _categories(data):
            if part.get("category_enabled") is False:
                whose = "".join(f"{owner}s/{name}/{group}" for owner, name in fields.items())
                categories |= {whose: False} if whose else category_switches(group, False)
                off += RULES.get(group, ())
            for rule in part.get("rules", ()):
                entry = entry_of(rule, group, origin=RUNTIME, **fields)
                if entry and not rule.get("builtin", True):
                    entries.append(entry)
                    off += [] if rule.get("enabled", True) else [entry.id]
                elif entry and entry.kind in TRUSTS and not rule.get("enabled", True):
                    off.append(entry.id)
                elif not rule.get("source_removed"):
                    moved = rule.get("deny_mode") != rule.get("source_deny_mode", rule.get("deny_mode"))
                    unmatched += moved or not rule.get("enabled", True) or not rule.get("builtin", True)
        if unmatched:
            self.notices.append(f"{path}: {unmatched} change(s) to single rules have no counterpart here")
        checklists = {}
        for group, part in data.get("L3_skills", {}).items():
            categories |= {f"checklists/{group}": False} if part.get("category_enabled") is False else {}
            for skill in part.get("skills", ()):
                name = skill["id"].removesuffix("_guard") if skill.get("builtin", True) else skill["id"]
                off += [] if skill.get("enabled", True) else [f"checklist-{name}"]
                if not skill.get("builtin", True) and (text := self._checklist(path.parent, name)):
                    checklists[name] = Checklist(text, tuple(map(str, skill.get("keywords", ()))), group)
        layers = {ours: False for name, (ours, _) in LAYERS.items() if switches.get(name) is False}
        return Changes(
            layers=layers, categories=categories, off=tuple(off), entries=tuple(entries), checklists=checklists
        )

    def _checklist(self, folder: Path, name: str) -> str:
        path = folder / "agent_moss_skills" / f"{name}.md"
        usable = re.fullmatch(r"[\w-]+", name) and path.is_file() and path.stat().st_size <= MAX_DOCUMENT_BYTES
        text = path.read_text(encoding="utf-8-sig").strip() if usable else ""
        if not 0 < len(text) <= MOST_CHECKLIST_CHARS:
            self.notices.append(f"{path}: unused, since a checklist has 1 to {MOST_CHECKLIST_CHARS} characters")
            return ""
        return text


def _categories(data: Any) -> Iterator[tuple[str, dict[str, str], Any]]:
    """Each category of a runtime file, with the agent or scenario that it belongs to."""
    for layer in ("L1_rules", "L2_rules", "L2_2", "L2_4"):
        for name, part in data.get(layer, {}).items():
            if isinstance(part, dict):
                yield group_of(layer, name), {}, part
    for owner, section in OWNERS.items():
        for whose, parts in data.get(section, {}).items():
            for name, part in parts.items():
                yield name, {owner: whose.lower()}, part
