"""AgentMoss's routes for skills, which are the model layer's checklists."""

import re

from fastapi import HTTPException
from pydantic import BaseModel

from agentsec_core.settings.live import OWN
from agentsec_integrations.service.console_api import runtime
from agentsec_integrations.service.console_api.shared import Json, Policy, changed, new_router

router = new_router()


class NamedSkill(BaseModel):
    skill_id: str
    category: str = OWN


class NewSkill(NamedSkill):
    content: str
    keywords: list[str] = []


class SkillToggle(BaseModel):
    skill_id: str
    enabled: bool


class SkillCategoryToggle(BaseModel):
    category: str
    enabled: bool


def _row(live: Policy, skill_id: str) -> Json | None:
    if not re.fullmatch(r"[A-Za-z0-9_-]+", skill_id):
        raise HTTPException(400, "a skill's id is made of letters, digits, _ and -")
    return next((row for row in live.view()["checklists"] if runtime.skill_id(row) == skill_id), None)


def _name(live: Policy, skill_id: str) -> str:
    return row["id"] if (row := _row(live, skill_id)) else skill_id


@router.get("/skills")
def get_skills(live: Policy) -> Json:
    return runtime.skills(live.view())


@router.post("/skills")
def add_skill(body: NewSkill, live: Policy) -> Json:
    fields = {"text": body.content, "keywords": body.keywords, "group": body.category}
    return runtime.config(changed(live, {"op": "checklist", "id": _name(live, body.skill_id), **fields}))


@router.delete("/skills")
def remove_skill(body: NamedSkill, live: Policy) -> Json:
    row = _row(live, body.skill_id)
    return runtime.config(changed(live, *([{"op": "remove", "id": row["id"]}] if row else [])))


@router.put("/skills/enabled")
def switch_skill(body: SkillToggle, live: Policy) -> Json:
    return runtime.config(changed(live, {"op": "checklist", "id": _name(live, body.skill_id), "enabled": body.enabled}))


@router.put("/skill-categories/enabled")
def switch_skill_category(body: SkillCategoryToggle, live: Policy) -> Json:
    if body.category not in runtime.skills(live.view()):
        raise HTTPException(404, "no such category; GET /console/api/skills lists them")
    change = {"op": "category", "key": f"checklists/{body.category}", "enabled": body.enabled}
    return runtime.config(changed(live, change))


@router.get("/skills/{skill_id}/content")
def get_skill_content(skill_id: str, live: Policy) -> Json:
    """`path` is empty, since a checklist has no file of its own."""
    if (row := _row(live, skill_id)) is None:
        raise HTTPException(404, "no skill has this id")
    return {"skill_id": skill_id, "path": "", "content": row["text"]}
