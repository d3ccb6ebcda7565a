"""AgentMoss's routes for layers, rules and the whole configuration."""

from typing import Any

from fastapi import HTTPException
from pydantic import BaseModel

from agentsec_core.rulepack.live import SINGLY
from agentsec_core.settings import agentmoss
from agentsec_core.settings.live import brief
from agentsec_integrations.service.console_api import runtime
from agentsec_integrations.service.console_api.shared import Json, Policy, changed, new_router

router = new_router()


class LayerToggle(BaseModel):
    layer_key: str
    enabled: bool


class InCategory(BaseModel):
    layer: str
    category: str

    def group(self) -> str:
        if self.category not in runtime.GROUPS.get(self.layer, ()):
            raise HTTPException(400, "no such layer and category; GET /console/api/rules lists them")
        return agentmoss.group_of(self.layer, self.category)


class CategoryToggle(InCategory):
    enabled: bool


class NamedRule(InCategory):
    rule_id: str


class RuleToggle(NamedRule):
    enabled: bool


class DenyModeUpdate(NamedRule):
    deny_mode: str


class SkipUpdate(NamedRule):
    skip_l3_on_disabled: bool


class RuleFields(BaseModel):
    pattern: str | None = None
    keyword: str | None = None
    path: str | None = None
    risk_level: str | None = None
    risk_type: str | None = None
    reason: str | None = None
    lang: str | None = None
    desc: str | None = None
    credential: bool | None = None
    deny_mode: str | None = None

    def addition(self, group: str, **whose: Any) -> Json:
        if self.credential and self.deny_mode not in (None, "", "deny_both"):
            raise HTTPException(400, "a credential's `deny_mode` must be deny_both")
        if (entry := agentmoss.entry_of(self.model_dump(), group, **whose)) is None:
            raise HTTPException(400, "a rule needs a `pattern`, `keyword` or `path`, and one that trusts a `value`")
        return {"op": "add", **brief(entry)}


class NewRule(InCategory, RuleFields):
    pass


@router.get("/layers")
def get_layers(live: Policy) -> Json:
    view = live.view()
    return {"layers": runtime.layers(view), "env_overrides": runtime.overrides(view), **runtime.mode()}


@router.put("/layers")
def set_layer(body: LayerToggle, live: Policy) -> Json:
    if body.layer_key not in agentmoss.LAYERS:
        raise HTTPException(400, f"`layer_key` must be one of {', '.join(agentmoss.LAYERS)}")
    view = changed(live, {"op": "layer", "key": agentmoss.LAYERS[body.layer_key][0], "enabled": body.enabled})
    return {"layers": runtime.layers(view), "env_overrides": runtime.overrides(view)}


@router.get("/rules")
def get_rules(live: Policy, layer: str = "", category: str = "") -> Json:
    config = runtime.config(live.view())
    found = {
        name: {key: part for key, part in config[name].items() if category in ("", key)}
        for name in ("L1_rules", "L2_rules")
        if layer in ("", name)
    }
    return {name: part for name, part in found.items() if part} | ({} if category else {"L2_2": config["L2_2"]})


@router.post("/rules")
def add_rule(body: NewRule, live: Policy) -> Json:
    return runtime.config(changed(live, body.addition(body.group())))


@router.delete("/rules")
def remove_rule(body: NamedRule, live: Policy) -> Json:
    present = any(row["id"] == body.rule_id for row in live.view()["rules"])
    return runtime.config(changed(live, *[{"op": "remove", "id": body.rule_id}] * present))


@router.put("/rules/enabled")
def switch_rule(body: RuleToggle, live: Policy) -> Json:
    return runtime.config(changed(live, {"op": "rule", "id": body.rule_id, "enabled": body.enabled}))


@router.put("/rules/deny_mode")
def set_deny_mode(body: DenyModeUpdate, live: Policy) -> Json:
    return runtime.config(changed(live, {"op": "rule", "id": body.rule_id, "deny_mode": body.deny_mode}))


@router.put("/rules/skip_l3")
def set_skip_l3(body: SkipUpdate, live: Policy) -> Json:
    """Whether the model is told that what this rule stops is permitted, while the rule is switched off."""
    return runtime.config(changed(live, {"op": "rule", "id": body.rule_id, "tell_model": body.skip_l3_on_disabled}))


@router.put("/categories/enabled")
def switch_category(body: CategoryToggle, live: Policy) -> Json:
    group = body.group()
    switches = agentmoss.category_switches(group, body.enabled)
    changes = [{"op": "category", "key": key, "enabled": enabled} for key, enabled in switches.items()]
    if group in agentmoss.RULES or group == runtime.DATA_FLOW:
        rows = runtime.rows_of(live.view(), body.layer, body.category)
        names = [row["id"] for row in rows if row["builtin"] and row["id"] not in SINGLY]
        changes += [{"op": "rule", "id": name, "enabled": body.enabled} for name in names]
    return runtime.config(changed(live, *changes))


@router.get("/config")
def get_config(live: Policy) -> Json:
    return runtime.config(live.view())


@router.post("/reset")
def reset(live: Policy) -> Json:
    """Drop every change. The history keeps the earlier versions."""
    return runtime.config(changed(live, {"op": "reset"}))


@router.get("/env-overrides")
def get_overrides(live: Policy) -> Json:
    return {"overrides": runtime.overrides(live.view())}
