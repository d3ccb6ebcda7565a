"""What a host is told when a check could not be made: nothing goes on, and the message says why and what to do."""

import contextlib
import os
import signal
import sys
import threading
from typing import TYPE_CHECKING, Any

from agentsec_core.errors import AgentSecError
from agentsec_core.settings import admin_settings, user_settings
from agentsec_core.store.following import Follower
from agentsec_core.text.display import printable
from agentsec_integrations.hooks import pause
from agentsec_integrations.hooks.dialects import Exchange
from agentsec_integrations.hooks.events import Point, Reply
from agentsec_integrations.resident.client import Answer, Request

if TYPE_CHECKING:
    from agentsec_core.auditor import Auditor

_DEEPEST = 32
_CURE = "The person can find the cause with `agent-sec-cli doctor`, or go on unguarded with `agent-sec-cli pause 10m`."


def late(request: Request, seconds: float) -> Answer:
    return refusal(request, f"no answer came in {seconds:g} s; `agent-sec-cli daemon stop` ends a stuck process")


def refusal(request: Request, why: str) -> Answer:
    exchange = Exchange.of(request)
    reply = reply_to(exchange, why)
    with contextlib.suppress(OSError, RuntimeError):
        _record_apart(exchange, reply, why)
    return exchange.answer(reply)


def record(auditor: "Auditor", exchange: Exchange, reply: Reply, why: str) -> None:
    host, _, event, _ = exchange
    context = {"session_id": event and event.session, "tool_call_id": event and event.call_id}
    context["agent_name"] = host and host.name
    auditor.record("hook_decision", result={"outcome": reply.outcome, "reason": why}, context=context, error=why)


def _record_apart(exchange: Exchange, reply: Reply, why: str) -> None:
    """The answer must not wait for its record, since the store may be what hangs."""

    def write() -> None:
        with contextlib.suppress(Exception):
            from agentsec_core.auditor import Auditor

            with Auditor() as auditor:
                record(auditor, exchange, reply, why)

    if sys.platform == "win32":
        thread = threading.Thread(target=write, daemon=True)
        thread.start()
        thread.join(2)
    elif not os.fork():
        try:
            signal.alarm(120)
            os.setsid()
            nowhere = os.open(os.devnull, os.O_RDWR)
            for stream in (0, 1, 2):  # The host waits for these to close.
                os.dup2(nowhere, stream)
            write()
        finally:
            os._exit(0)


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


def withheld(output: Any, message: str, depth: int = 0) -> Any:
    """The message in place of a result's text. A host ignores a replacement that has lost its shape or its tags."""
    if depth > _DEEPEST:
        return message
    if isinstance(output, dict):
        return {
            key: it if it == "" or (key == "type" and isinstance(it, str)) else withheld(it, message, depth + 1)
            for key, it in output.items()
        }
    if isinstance(output, list):
        return [withheld(it, message, depth + 1) for it in output[:1]]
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
        user = user_settings()
        follower = Follower.of(admin_settings(), user)
        chosen = live.changes.observe if follower and (live := follower.current()) else None
        lenient = lenient or (bool(user.policy and user.policy.observe) if chosen is None else chosen)
    return lenient and not has_floor()
