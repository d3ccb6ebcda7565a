"""Lists every switch of the policy: how it stands, and what pins it."""

from collections import Counter
from typing import Any

from agentsec_core._threads import cached_property
from agentsec_core.guard.context import MODE_ORDER, Policies
from agentsec_core.live.refusals import ADMINISTRATOR, SELF_PROTECTION, Pin, by_variable
from agentsec_core.rulepack.entries import message_of
from agentsec_core.rulepack.live import PLACES, category_of, protected_places, rules_on
from agentsec_core.rulepack.ruleset import RuleSet
from agentsec_core.settings import Settings
from agentsec_core.settings.live import TRUSTS, Entry, Live, is_from_variable
from agentsec_core.settings.policy import CAPABILITIES, LAYERS, Policy

Row = dict[str, Any]

_ABOUT = {
    "actions": ("The packs' rules on commands, code and tool calls.", "规则包中针对命令、代码和工具调用的规则。"),
    "sessions": ("The rules that need a session's history.", "需要会话历史的规则。"),
    "review": ("A model reviews the calls that no rule settles.", "由模型审查规则未能判定的调用。"),
    "provenance": ("Follows where values came from.", "追踪数据的来源。"),
    "prompts": ("Looks for injection in input and tool results.", "检测输入和工具结果中的提示词注入。"),
    "fence": ("Wraps outside text in markers.", "用标记隔离外部文本。"),
    "allowlist": ("Limits which tools may be called.", "限制可调用的工具。"),
    "arguments": ("Checks paths, SQL, addresses and sizes.", "检查路径、SQL、地址和大小。"),
    "gates": ("Limits recipients and hosts.", "限制收件人和主机。"),
    "masking": ("Masks credentials in what passes through.", "对经过的凭据进行脱敏。"),
}
_ENTRY_FIELDS = ("kind", "value", "agent", "scenario", "group", "expires", "origin", "rule", "project", "path")
_OWN_SETTINGS = Pin("settings", "An override in settings.yaml switches it off.")
_NO_MODEL = Pin("settings", "No model is configured under `review` in settings.yaml.")


class View:
    """Rows are by id, and their pins are `Pin`s until `as_data` makes JSON of them."""

    def __init__(self, admin: Settings, user: Settings, live: Live, has_model: bool) -> None:
        self.live, self.changes = live, live.changes
        self._admin, self._user, self._has_model = admin, user, has_model
        self.in_force = RuleSet(admin, user, live=live)
        assert self.in_force.overlay
        self._overlay = self.in_force.overlay
        self.policies = policies_of(admin, user, live)
        self._floor = Policies(admin.policy) if admin.policy else None

    @cached_property
    def usual(self) -> RuleSet:
        """The rules without live policy."""
        return RuleSet(self._admin, self._user)

    @property
    def read_only(self) -> Pin | None:
        if self._admin.live is False:
            return ADMINISTRATOR
        if not self._user.live:
            return Pin("settings", "settings.yaml says `live: false`.")
        if self.changes.managed_by:
            return Pin("fleet", "This machine takes its policy from its fleet.")
        return by_variable(self.live.frozen_by) if self.live.frozen_by else None

    @property
    def trust_pin(self) -> Pin | None:
        """What keeps live policy from trusting a tool or instructing the model."""
        may_loosen = any(may for pack, may in self.in_force.stack if pack not in self.in_force.packs.values())
        return None if may_loosen else ADMINISTRATOR

    @property
    def observe(self) -> Row:
        return {"enabled": self.policies.observes, "pin": ADMINISTRATOR if self._overlay.enforced else None}

    @cached_property
    def modes(self) -> dict[str, Row]:
        rows = {}
        for name in CAPABILITIES:
            choices = MODE_ORDER[MODE_ORDER.index(self._floor.mode(name)) if self._floor else 0 :]
            mode = self.policies.chosen.modes.get(name, "")
            pin = ADMINISTRATOR if len(choices) == 1 else None
            shown = mode if mode in choices else choices[0]
            rows[name] = {"capability": name, "mode": shown, "choices": list(choices), "pin": pin}
        return rows

    @cached_property
    def layers(self) -> dict[str, Row]:
        rows = {}
        for key, (english, chinese) in _ABOUT.items():
            if key in LAYERS:
                enabled, held = key in self.policies.on, bool(self._floor and key in self._floor.on)
            else:
                enabled = self._overlay.layer_on(key)
                held = self._overlay.reviewed if key == "review" else self._overlay.enforced
            pin = ADMINISTRATOR if held else by_variable(self.live.pins[key]) if key in self.live.pins else None
            if key == "review" and not self._has_model:
                enabled, pin = False, pin or _NO_MODEL
            rows[key] = {"key": key, "enabled": enabled, "pin": pin, "about": {"en": english, "zh": chinese}}
        return rows

    @cached_property
    def categories(self) -> dict[str, Row]:
        counts = Counter(row["category"] for row in [*self.rules.values(), *self.checklists.values()])
        rows = {}
        for key, count in sorted(counts.items()):
            pin = self.category_pin(key)
            rows[key] = {"key": key, "enabled": bool(pin) or self._overlay.category_on(key), "rules": count, "pin": pin}
        return rows

    def category_pin(self, key: str) -> Pin | None:
        if {row["pin"] for row in self.rules.values() if row["category"] == key} == {SELF_PROTECTION}:
            return SELF_PROTECTION
        return ADMINISTRATOR if self._overlay.holds_category(key) else None

    @cached_property
    def rules(self) -> dict[str, Row]:
        usual = self.usual
        rows = [self._rule(name) for name in usual.rules]
        rows += [self._place(name, mode) for name, mode in protected_places(usual).items()]
        trusted = [
            Entry(kind, name, agent=agent.lower(), origin="built-in")
            for pack, may_loosen in usual.stack
            for agent, traits in (pack.content["agents"].items() if may_loosen else ())
            for kind, key in TRUSTS.items()
            for name in dict(traits).get(key, ())  # type: ignore[attr-defined]
        ]
        rows += map(self._entry, [*trusted, *self.live.entries.values()])
        return {row["id"]: row for row in rows}

    @cached_property
    def checklists(self) -> dict[str, Row]:
        overlay, own = self._overlay, self.changes.checklists
        every: dict[str, Any] = {}
        for pack, may_loosen in self.usual.stack:
            every |= pack.content["checklists"] if may_loosen else {}
        usable = {*every, *(() if self.trust_pin or overlay.reviewed else own)}
        every |= {name: {"text": it.text, "keywords": it.keywords} for name, it in own.items()}
        review = self._admin.review or self._user.review
        skipped = {it.strip().lower().removesuffix("_guard") for it in (review.skip if review else ())}
        skip_pin = Pin("settings", "`skip` under `review` in settings.yaml names it.")
        return {
            name: {
                "id": name,
                "category": self.changes.checklist_category(name),
                "text": it["text"],
                "keywords": list(it.get("keywords", ())),
                "enabled": name not in skipped and (overlay.reviewed or f"checklist-{name}" not in self.changes.off),
                "active": name in usable and name not in skipped and not overlay.skips(name),
                "builtin": name not in own,
                "pin": ADMINISTRATOR if overlay.reviewed else skip_pin if name in skipped else None,
            }
            for name, it in every.items()
        }

    def as_data(self) -> dict[str, Any]:
        def plain(row: Row) -> Row:
            return row | {"pin": row["pin"] and row["pin"]._asdict()}

        parts = {name: getattr(self, name) for name in ("modes", "layers", "categories", "rules", "checklists")}
        return {
            "version": self.changes.version,
            "read_only": self.read_only and self.read_only._asdict(),
            "notices": list(self.in_force.notices),
            "observe": plain(self.observe),
            "switches": {key: on or self._overlay.holds_category(key) for key, on in self.changes.categories.items()},
            "scenarios": list(self.live.scenarios),
            **{name: [plain(row) for row in rows.values()] for name, rows in parts.items()},
        }

    def _row(self, name: str, section: str, category: str, **fields: Any) -> Row:
        changes = self.changes
        return {
            "id": name,
            "section": section,
            "category": category,
            "safer": "",
            "advisory": False,
            "enabled": name not in changes.off,
            "builtin": True,
            "changed": name in changes.off or name in changes.severities or name in changes.deny_modes,
            "tell_model": name not in changes.untold,
            "pin": None,
            "agents": [],
        } | fields

    def _rule(self, name: str) -> Row:
        usual, rules = self.usual, self.in_force
        rule: Any = usual.rules[name]

        def overridden(ruleset: RuleSet) -> str:
            def everywhere(it: Any) -> bool:
                return not (it.exception or it.override.paths or it.override.commands or it.override.projects)

            return ruleset.overridden(rule, name, rule["severity"], everywhere) or rule["severity"]

        before, now = overridden(usual), overridden(rules)
        held = self._overlay.is_held(rules, name)
        pin = SELF_PROTECTION if rule.get("locked") else ADMINISTRATOR if held else None
        if name not in usual.sources:
            pin = by_variable("AGENT_MOSS_CUSTOM_RULES")
        default = rule["severity"] if before == "off" else before
        return self._row(
            name,
            usual.section_of(name),
            category_of(usual, name) if name in usual.sources else "custom/variable",
            severity=self.changes.severities.get(name, default) if now == "off" else now,
            default_severity=default,
            message={language: text.strip() for language, text in rule["message"].items()},
            safer=rule.get("safer", {}).get("text", "").strip(),
            risk_type=rule.get("risk_type", ""),
            advisory=rule.get("advisory", False),
            enabled=before != "off" and (held or name not in self.changes.off),
            active=now != "off",
            pin=pin or (_OWN_SETTINGS if before == "off" else None),
            agents=list(rule.get("agents", ())),
        )

    def _place(self, place: str, mode: str) -> Row:
        name = f"place-{place}"
        entries = [it for pack, _ in self.usual.stack for it in pack.content["places"] if it["name"] == place]
        held = any(self.usual.is_locked(rule) for rule in rules_on(self.usual, place))
        guards = [rule["id"] for rule in rules_on(self.in_force, place)]
        return self._row(
            name,
            "places",
            PLACES,
            severity="warn",
            default_severity="warn",
            message={"en": f"The protected place `{place}`.", "zh": f"受保护的位置 `{place}`。"},
            risk_type="file_access",
            active=any(it == name or not self._overlay.is_off(self.in_force, it) for it in guards),
            pin=ADMINISTRATOR if held else None,
            paths=[path for it in entries for path in it["paths"]],
            deny_mode=self.changes.deny_modes.get(name, mode),
            default_deny_mode=mode,
        )

    def _entry(self, entry: Entry) -> Row:
        builtin = entry.origin == "built-in"
        active = self.live.is_active(entry) if builtin else entry in self._overlay.active
        return self._row(
            entry.id,
            "custom",
            entry.category,
            severity=entry.severity,
            default_severity=entry.severity,
            message=message_of(entry),
            risk_type=entry.risk_type or "custom_rule",
            active=active and not (entry.kind in TRUSTS and not builtin and self.trust_pin),
            builtin=builtin,
            pin=by_variable(entry.origin) if is_from_variable(entry) else None,
            agents=[entry.agent] if entry.agent else [],
            deny_mode=entry.deny_mode if entry.kind == "path" else "",
            **{name: getattr(entry, name) for name in _ENTRY_FIELDS},
        )


def policies_of(admin: Settings, user: Settings, live: Live) -> Policies:
    return Policies(live.changes.applied_to(user.policy or Policy()), filter(None, [admin.policy]))
