"""AgentMoss's routes for the tokens that the model layer has used."""

from agentsec_integrations.service.console_api.shared import Json, new_router
from agentsec_integrations.service.context import Current

router = new_router("/token-stats")


@router.get("")
def token_summary(service: Current, days: int = 0, start_date: str = "", end_date: str = "") -> Json:
    """`days=0` means all. The dates, as YYYY-MM-DD, are inclusive and override it."""
    return service.guard.token_stats.summary(days, start_date, end_date)


@router.get("/trend")
def token_trend(service: Current, days: int = 0, start_date: str = "", end_date: str = "") -> Json:
    return service.guard.token_stats.trend(days, start_date, end_date)


@router.get("/recent")
def recent_tokens(service: Current, limit: int = 20, offset: int = 0) -> Json:
    return service.guard.token_stats.recent(limit, offset)


@router.post("/reset")
def reset_tokens(service: Current) -> Json:
    service.guard.token_stats.reset()
    return {"detail": "The token statistics are reset."}
