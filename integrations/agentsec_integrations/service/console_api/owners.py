"""AgentMoss's routes for the rules of one agent or one scenario."""

from fastapi import HTTPException
from pydantic import BaseModel, Field

from agentsec_core.settings.live import LISTS
from agentsec_integrations.service.console_api import runtime
from agentsec_integrations.service.console_api.rules import RuleFields
from agentsec_integrations.service.console_api.shared import Json, Policy, changed, new_router

router = new_router()


def _add_routes(owner: str) -> None:
    class Owned(BaseModel):
        name: str = Field(validation_alias=f"{owner}_id", pattern=r"^[\w.-]{1,64}$")
        category: str

        def key(self) -> tuple[str, str]:
            if self.category not in LISTS.values():
                raise HTTPException(400, f"`category` must be one of {', '.join(LISTS.values())}")
            return self.name.lower(), self.category

    class OwnedRule(Owned, RuleFields):
        value: str | None = None

        def rows(self, live: Policy) -> list[Json]:
            named = {self.value, self.pattern, self.keyword, self.path}
            rows = runtime.owned_rows(live.view(), owner).get(self.key(), ())
            return [row for row in rows if runtime.value_of(row) in named]

    class OwnedRuleToggle(OwnedRule):
        enabled: bool

    class OwnedCategoryToggle(Owned):
        enabled: bool

    def answer(view: Json) -> Json:
        return {f"{owner}s": runtime.owners(view, owner)} | ({"enabled": view["scenarios"]} if owner != "agent" else {})

    @router.get(f"/{owner}s")
    def get_owned(live: Policy) -> Json:
        """Of the scenarios, only those that `AGENT_MOSS_SCENARIO` names."""
        found = answer(live.view())
        if "enabled" in found:
            found["scenarios"] = {name: it for name, it in found["scenarios"].items() if name in found["enabled"]}
        return found

    @router.post(f"/{owner}s/rules")
    def add_owned(body: OwnedRule, live: Policy) -> Json:
        name, group = body.key()
        return answer(changed(live, body.addition(group, **{owner: name})))

    @router.delete(f"/{owner}s/rules")
    def remove_owned(body: OwnedRule, live: Policy) -> Json:
        return answer(changed(live, *({"op": "remove", "id": row["id"]} for row in body.rows(live))))

    @router.put(f"/{owner}s/rules/enabled")
    def switch_owned(body: OwnedRuleToggle, live: Policy) -> Json:
        if not (rows := body.rows(live)):
            raise HTTPException(404, f"the {owner} has no such rule")
        return answer(changed(live, *({"op": "rule", "id": row["id"], "enabled": body.enabled} for row in rows)))

    @router.put(f"/{owner}s/categories/enabled")
    def switch_owned_category(body: OwnedCategoryToggle, live: Policy) -> Json:
        rows = runtime.owned_rows(live.view(), owner).get(body.key(), ())
        changes = [{"op": "category", "key": "/".join([f"{owner}s", *body.key()])}]
        changes += [{"op": "rule", "id": row["id"]} for row in rows if row["section"] != "custom"]
        return answer(changed(live, *({**it, "enabled": body.enabled} for it in changes)))


_add_routes("agent")
_add_routes("scenario")
