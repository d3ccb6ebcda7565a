"""Lays out our view of the policy as AgentMoss's runtime document."""

import os

from agentsec_core.rulepack.live import SINGLY
from agentsec_core.settings import agentmoss
from agentsec_core.settings.agentmoss import CATEGORIES, LAYERS, LOGIC, RULES, SECTIONS
from agentsec_core.settings.live import CHECKLIST_GROUPS, LISTS, OWN, TRUSTS, Changes
from agentsec_integrations.service.console_api.shared import Json

CHAINS, DATA_FLOW = "ltl_rules", "data_flow"
GROUPS = {
    "L1_rules": {
        "dangerous_commands": "Rules on commands, code and tool calls",
        "injection_detection": "Prompt injection",
        "sensitive_path_access": "Protected paths",
        OWN: "Your own rules",
    },
    "L2_rules": {
        "intent_consistency": "Calls that the request did not ask for",
        "password_modify_consent": "Consent to changes of accounts",
        "user_deletion_consent": "Consent to changes of accounts",
        "read_before_write": "Overwriting a file that was never read",
        DATA_FLOW: "Where destinations came from, and where secrets go",
        OWN: "Your own rules",
    },
    "L2_2": {CHAINS: "Steps that are worse together than apart"},
}
_SECTIONS = {"rules": "dangerous_commands", "prompts": "injection_detection", "places": "sensitive_path_access"}


def config(view: Json) -> Json:
    parts = {layer: {name: _category(view, layer, name) for name in names} for layer, names in GROUPS.items()}
    chains = parts.pop("L2_2")[CHAINS]
    return {
        "version": 1,
        "policy_version": view["version"],
        "layers": layers(view),
        **parts,
        "L2_2": {
            "enabled_via": "L2_logic_rules",
            "description": chains["category_desc"],
            "category_enabled": chains["category_enabled"],
            CHAINS: [
                rule | {"type": "ltl", "formula": "", "action": "block", "human": rule["reason"]}
                for rule in chains["rules"]
            ],
        },
        "L3_skills": skills(view),
        **{section: owners(view, owner) for owner, section in agentmoss.OWNERS.items()},
        **mode(),
    }


def layers(view: Json) -> dict[str, bool]:
    ours = {row["key"]: row["enabled"] for row in view["layers"]}
    sections = {name: is_on(view, key) for name, key in SECTIONS.items()}
    return {name: ours[key] for name, (key, _) in LAYERS.items()} | sections


def mode() -> Json:
    name, _ = agentmoss.rules_mode(os.environ)
    return {"builtin_only": name == "builtin", "rules_mode": name}


def overrides(view: Json) -> Json:
    pinned = {row["pin"]["name"] for row in view["layers"] if row["pin"]}
    return {
        name: {
            "env_var": variable,
            "env_value": os.environ[variable],
            "overridden": variable in pinned,
            "effect": "disabled" if variable in pinned else "no_override",
        }
        for name, (_, variable) in LAYERS.items()
        if variable in os.environ
    }


def is_on(view: Json, category: str) -> bool:
    return Changes(categories=view["switches"]).category_on(category)


def rows_of(view: Json, layer: str, category: str) -> list[Json]:
    group = agentmoss.group_of(layer, category)
    return [row for row in view["rules"] if group in _groups(row)]


def _groups(row: Json) -> list[str]:
    if row["section"] == "custom":
        known = row["group"] == LOGIC or any(row["group"] in names for names in GROUPS.values())
        return [] if row["agent"] or row["scenario"] else [row["group"] if known else OWN]
    if row["section"] != "sessions":
        return [OWN if row["category"] == "custom/variable" else _SECTIONS.get(row["section"], "")]
    if row["agents"] or row["category"] == "sessions/policy":
        return []
    named = [name for name, rules in RULES.items() if row["id"] in rules]
    return named or [CHAINS if row["category"] == CATEGORIES[CHAINS] else DATA_FLOW]


def _category(view: Json, layer: str, name: str) -> Json:
    rows = rows_of(view, layer, name)
    if name in RULES or name == DATA_FLOW:
        enabled = any(row["enabled"] for row in rows if row["builtin"] and row["id"] not in SINGLY)
    else:
        enabled = is_on(view, CATEGORIES.get(name) or f"custom/{agentmoss.group_of(layer, name)}")
    field = {"injection_detection": "keyword", "sensitive_path_access": "path"}.get(name, "pattern")
    words: Json = {"intent_keywords": [], "dangerous_actions": []} if name == "intent_consistency" else {}
    rules = [_rule(row, field) | words for row in rows]
    return {"category_enabled": enabled, "category_desc": GROUPS[layer][name], "rules": rules}


def _rule(row: Json, field: str) -> Json:
    """A built-in rule is no regular expression, so its id stands where one would."""
    kind = row.get("kind", "")
    field = "value" if kind in TRUSTS else kind if kind in ("keyword", "path") else "pattern" if kind else field
    rule = {
        "id": row["id"],
        field: value_of(row),
        "risk_level": "high" if row["severity"] == "deny" else "medium",
        "risk_type": row["risk_type"],
        "reason": row["message"]["en"],
        "reason_zh": row["message"]["zh"],
        "enabled": row["enabled"],
        "user_disabled": not row["enabled"],
        "builtin": row["builtin"],
        "os": "all",
        "skip_l3_on_disabled": row["tell_model"],
        "pinned": row["pin"] is not None,
    }
    if field == "keyword":
        rule["lang"] = "en" if rule[field].isascii() else "zh"
    if field == "path":
        modes = {"deny_mode": row["deny_mode"], "source_deny_mode": row.get("default_deny_mode", row["deny_mode"])}
        flags = {"credential": row["deny_mode"] == "deny_both", "read_only": row["deny_mode"] == "deny_read"}
        rule |= modes | flags | {"desc": rule["reason"]}
    return rule


def value_of(row: Json) -> str:
    value: str = row.get("value") or ", ".join(row.get("paths", ())) or row.get("path") or row["id"]
    return value.removesuffix("*") if row.get("kind") == "trusted_tool" and value.endswith("-*") else value


def skills(view: Json) -> Json:
    groups: dict[str, list[Json]] = {name: [] for name in (*CHECKLIST_GROUPS, OWN)}
    for row in view["checklists"]:
        skill = {"id": skill_id(row), **{name: row[name] for name in ("keywords", "enabled", "builtin")}}
        groups.setdefault(row["category"].partition("/")[2], []).append(skill)
    return {
        name: {"category_enabled": is_on(view, f"checklists/{name}"), "category_desc": "", "skills": listed}
        for name, listed in groups.items()
    }


def skill_id(row: Json) -> str:
    return f"{row['id']}_guard" if row["builtin"] else str(row["id"])


def owned_rows(view: Json, owner: str) -> dict[tuple[str, str], list[Json]]:
    """The rules of each agent or scenario, by its name and their list."""
    found: dict[tuple[str, str], list[Json]] = {}
    for row in view["rules"]:
        if row.get(owner):
            found.setdefault((row[owner], row["category"].rpartition("/")[2]), []).append(row)
        elif owner == "agent":
            for name in row["agents"]:
                found.setdefault((name, LISTS["pattern"]), []).append(row)
    return found


def owners(view: Json, owner: str) -> Json:
    rows = owned_rows(view, owner)
    return {
        name: {
            group: {
                "category_enabled": is_on(view, f"{owner}s/{name}/{group}"),
                "category_desc": "",
                "rules": [_rule(row, "pattern") for row in rows.get((name, group), ())],
            }
            for group in LISTS.values()
        }
        for name in sorted({name for name, _ in rows})
    }
