"""The console's page, and what it reads."""

from fastapi import APIRouter, Depends

from agentsec_integrations.service.access import anyone, person
from agentsec_integrations.service.console import files, posture, runs, trial

router = APIRouter(prefix="/console", tags=["console"])
router.include_router(files.router, dependencies=[Depends(anyone)], include_in_schema=False)
for _part in (posture, runs, trial):
    router.include_router(_part.router, prefix="/api/view", dependencies=[Depends(person)])
