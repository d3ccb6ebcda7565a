"""The console's page, and what it reads."""

from fastapi import APIRouter

router = APIRouter(prefix="/console", tags=["console"])
