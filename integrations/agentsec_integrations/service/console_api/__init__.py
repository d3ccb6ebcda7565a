"""AgentMoss's console routes, by which the person changes policy."""

from fastapi import APIRouter

router = APIRouter(prefix="/console/api", tags=["policy"])
