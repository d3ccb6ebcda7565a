"""What a host is told when a check could not be made: nothing goes on, and the message says why and what to do."""

import contextlib
from typing import Any

from agentsec_core.errors import AgentSecError
from agentsec_core.settings import admin_settings, user_settings
from agentsec_core.text.display import printable
from agentsec_integrations.hooks import pause
from agentsec_integrations.hooks.dialects import Exchange
from agentsec_integrations.hooks.events import Point, Reply
from agentsec_integrations.resident.client import Answer, Request

_CURE = "The person can find the cause with `agent-sec-cli doctor`, or go on unguarded with `agent-sec-cli pause 10m`."


def late(request: Request, seconds: float) -> Answer:
    return refusal(request, f"no answer came in {seconds:g} s; `agent-sec-cli daemon stop` ends a stuck process")


def refusal(request: Request, why: str) -> Answer:
    exchange = Exchange.of(request)
    return exchange.answer(reply_to(exchange, why))


def reply_to(exchange: Exchange, why: str) -> Reply:
    event, message = exchange.event, f"agent-sec could not check this: {printable(why).rstrip('.')}."
    if event is None and not exchange.problem:
        return Reply()
    if _is_lenient():
        return Reply(notice=message)
    message = f"{message} {_CURE}"
    if event is None or event.point in (Point.CALL, Point.PROMPT):
        return Reply("deny", message)
    if event.point is Point.RESULT and exchange.host and (exchange.host.rewrites_failures or not event.failed):
        return Reply("deny", message, withheld(event.output, f"[{message}]"))
    return Reply("deny", message, notice=message)


def withheld(output: Any, message: str) -> Any:
    """The message in place of a result's text. A host ignores a replacement that has lost its shape or its tags."""
    if isinstance(output, dict):
        return {key: it if key == "type" or it == "" else withheld(it, message) for key, it in output.items()}
    if isinstance(output, list):
        return [withheld(it, message) for it in output[:1]]
    return message if isinstance(output, str) else output


def has_floor() -> bool:
    """Whether an administrator demands more than observing, which no pause may undo."""
    try:
        admin = admin_settings()
    except (AgentSecError, OSError):
        return True
    return bool(admin.locked or admin.overrides or admin.packs or (admin.policy and not admin.policy.observe))


def _is_lenient() -> bool:
    lenient = pause.ends() is not None
    with contextlib.suppress(AgentSecError, OSError):
        lenient = lenient or bool((policy := user_settings().policy) and policy.observe)
    return lenient and not has_floor()
