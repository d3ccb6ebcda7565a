"""The routes by which the person changes policy: ours under `/policy`, and AgentMoss's beside them."""

from fastapi import APIRouter

from agentsec_integrations.service.console_api import owners, policy, rules, skills, tokens

router = APIRouter(prefix="/console/api", tags=["policy"])
for _part in (policy, rules, skills, owners, tokens):
    router.include_router(_part.router)
