"""AgentMoss's routes for learned rules."""

from fastapi import APIRouter

router = APIRouter(prefix="/api/v1/brain", tags=["learning"])
