"""Applies operations to the document. Nothing here is stored, and a refusal leaves nothing half done."""

import dataclasses
import os
from collections.abc import Callable
from typing import Any

from agentsec_core.errors import InputError
from agentsec_core.live import operations as ops
from agentsec_core.live import vetting
from agentsec_core.live.refusals import ADMINISTRATOR, BUILT_IN, SELF_PROTECTION, Pin, PinnedError, UnknownError
from agentsec_core.live.view import Row, View
from agentsec_core.rulepack.entries import EFFECTS
from agentsec_core.rulepack.pack import RULE_SECTIONS
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.settings import last_day
from agentsec_core.settings.live import OWN, TRUSTS, Changes, Checklist, Entry

_OPEN_SECTIONS = ("custom", "agents", "scenarios", "checklists")
"""Their categories can be switched before they hold anything."""


class Editor:
    """`view` shows the policy before the first operation, and `earlier` fetches a version."""

    def __init__(self, view: View, earlier: Callable[[int], Changes | None]) -> None:
        self._view, self._earlier = view, earlier
        self.changes = view.changes

    def apply(self, operations: list[ops.Operation]) -> Changes:
        for operation in operations:
            getattr(self, f"_{operation.op}")(operation)
        vetting.check_size(self.changes)
        return self.changes

    def _layer(self, op: ops.SetLayer) -> None:
        row = _named(self._view.layers, op.key, "layer")
        _check_switch(f"the layer {op.key}", row["pin"], op.enabled)
        self._set(layers=self.changes.layers | {op.key: op.enabled})

    def _observe(self, op: ops.SetObserve) -> None:
        _check_switch("`observe`", self._view.observe["pin"], not op.enabled)
        self._set(observe=op.enabled)

    def _mode(self, op: ops.SetMode) -> None:
        if op.mode not in self._view.modes[op.capability]["choices"]:
            raise PinnedError(f"the mode of {op.capability}", ADMINISTRATOR)
        self._set(modes=self.changes.modes | {op.capability: op.mode})

    def _category(self, op: ops.SetCategory) -> None:
        section, _, name = op.key.partition("/")
        whole = name == "*" and section in (*RULE_SECTIONS, "places", *_OPEN_SECTIONS)
        if not (whole or (name and section in _OPEN_SECTIONS and op.key.isprintable())):
            _named(self._view.categories, op.key, "category")
        _check_switch(f"the category {excerpt(op.key)}", self._view.category_pin(op.key), op.enabled)
        covered = [key for key in self.changes.categories if key == op.key or (whole and key.startswith(section + "/"))]
        self._set(categories={key: it for key, it in self.changes.categories.items() if key not in covered})
        if self.changes.category_on(op.key) != op.enabled:
            self._set(categories=self.changes.categories | {op.key: op.enabled})

    def _rule(self, op: ops.SetRule) -> None:
        own = next((it for it in self.changes.entries if it.id == op.id), None)
        alias = self._view.usual.rule_named(op.id)
        name = alias["id"] if alias else op.id
        row: Row = {} if own else _named(self._view.rules, name, "rule")
        what, pin = f"the rule {name}", row.get("pin")
        if op.enabled is not None:
            _check_switch(what, pin, op.enabled)
            self._set(off=_listed(self.changes.off, name, not op.enabled))
        if op.tell_model is not None:
            self._set(untold=_listed(self.changes.untold, name, not op.tell_model))
        if op.deny_mode and not (own.kind == "path" if own else row.get("deny_mode")):
            raise InputError(f"{what} is not about a path, so it has no deny mode")
        if own:
            edited = dataclasses.replace(
                own, severity=op.severity or own.severity, deny_mode=op.deny_mode or own.deny_mode
            )
            self._set(entries=tuple(edited if it is own else it for it in self.changes.entries))
        elif (op.severity or op.deny_mode) and row["section"] == "custom":
            raise PinnedError(what, pin or BUILT_IN)
        elif op.severity and row["section"] == "places":
            raise InputError(f"{what} is a place, whose severity is that of the rules on it")
        else:
            if op.severity is not None:
                _check_switch(what, pin, op.severity != "warn")
                self._set(severities=_with(self.changes.severities, name, op.severity))
            if op.deny_mode:
                usual = row["default_deny_mode"]
                _check_switch(what, pin, set(EFFECTS[op.deny_mode]) >= set(EFFECTS[usual]))
                self._set(deny_modes=_with(self.changes.deny_modes, name, op.deny_mode != usual and op.deny_mode))

    def _add(self, op: ops.Add) -> None:
        entry = entry_of(op)
        vetting.vet(entry)
        if entry.kind in TRUSTS and self._view.trust_pin:
            raise PinnedError("what an agent is trusted with", self._view.trust_pin)
        if entry.kind == "exception":
            self._check_exception(entry)
        if pin := self._view.rules.get(entry.id, {}).get("pin"):
            raise PinnedError(f"the rule {entry.id}", pin)
        others = [it for it in self.changes.entries if it.id != entry.id]
        self._set(entries=(*others, entry), off=_listed(self.changes.off, entry.id, False))

    def _check_exception(self, entry: Entry) -> None:
        rules = self._view.usual
        rule = rules.rule_named(entry.rule)
        if rule is None or rules.section_of(rule["id"]) != "rules":
            raise UnknownError("an exception must name a `rule` on actions")
        if rules.is_locked(rule):
            raise PinnedError(f"the rule {entry.rule}", SELF_PROTECTION if rule.get("locked") else ADMINISTRATOR)
        if not os.path.isabs(entry.project) or entry.agent:
            raise InputError("an exception needs the absolute path of its `project`, and is for every agent there")

    def _remove(self, op: ops.Remove) -> None:
        changes, name = self.changes, op.id
        if any(it.id == name for it in changes.entries):
            self._set(entries=tuple(it for it in changes.entries if it.id != name))
        elif name in changes.checklists:
            self._set(checklists=_with(changes.checklists, name, None))
            name = f"checklist-{name}"
        else:
            row = _named(self._view.rules | self._view.checklists, name, "rule or checklist")
            raise PinnedError(name, row["pin"] or BUILT_IN)
        self._set(off=_listed(changes.off, name, False), untold=_listed(changes.untold, name, False))

    def _checklist(self, op: ops.SetChecklist) -> None:
        what = f"the checklist {op.id}"
        if op.text is not None:
            if pin := self._view.category_pin(f"checklists/{OWN}") or self._view.trust_pin:
                raise PinnedError(what, pin)
            if self._view.checklists.get(op.id, {}).get("builtin"):
                raise PinnedError(what, BUILT_IN)
            vetting.refuse_secrets(op.id, op.group, op.text, *op.keywords)
            checklist = Checklist(op.text.strip(), tuple(op.keywords), op.group or OWN)
            self._set(checklists=self.changes.checklists | {op.id: checklist})
        if op.id not in self.changes.checklists:
            _check_switch(what, _named(self._view.checklists, op.id, "checklist")["pin"], op.enabled is not False)
        if op.enabled is not None:
            self._set(off=_listed(self.changes.off, f"checklist-{op.id}", not op.enabled))

    def _restore(self, op: ops.Restore) -> None:
        earlier = self._earlier(op.version) if op.version else Changes()
        if earlier is None:
            raise UnknownError(f"version {op.version} is not among those that are kept")
        self.changes = dataclasses.replace(earlier, version=self.changes.version, managed_by="", managed_version=0)

    def _reset(self, _: ops.Reset) -> None:
        self.changes = Changes(version=self.changes.version)

    def _set(self, **parts: Any) -> None:
        self.changes = dataclasses.replace(self.changes, **parts)


def entry_of(op: ops.Add) -> Entry:
    fields = op.model_dump(exclude={"op"})
    fields |= {"agent": op.agent.lower(), "scenario": op.scenario.lower(), "group": op.group or OWN}
    fields |= {"value": op.value if op.kind in ("pattern", "keyword") else op.value.strip()}
    fields["expires"] = last_day(op.expires)
    return Entry(**fields)


def _check_switch(what: str, pin: Pin | None, tightens: bool) -> None:
    """A floor lets anything be tightened. A variable or a file decides either way."""
    if pin and not (tightens and pin in (ADMINISTRATOR, SELF_PROTECTION)):
        raise PinnedError(what, pin)


def _named(rows: dict[str, Row], name: str, what: str) -> Row:
    if name not in rows:
        raise UnknownError(f"no {what} is named '{excerpt(name)}'; see `agent-sec-cli policy show --all`")
    return rows[name]


def _listed(names: tuple[str, ...], name: str, wanted: bool) -> tuple[str, ...]:
    return tuple(sorted({*names, name} if wanted else set(names) - {name}))


def _with(mapping: dict[str, Any], name: str, value: object) -> dict[str, Any]:
    return mapping | {name: value} if value else {key: it for key, it in mapping.items() if key != name}
