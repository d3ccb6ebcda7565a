"""Guards an `openai` client: chat completions and responses, sync and async, streamed or not."""

from typing import TypeVar

from agentsec_integrations._adapting import require

require("openai", "openai")
# ruff: noqa: E402

import openai

from agentsec_core import Guard, InputError, Session
from agentsec_core.guard.flows import OnBlock
from agentsec_integrations._adapting.clients import guarded_client
from agentsec_integrations.openai.chat import Chat
from agentsec_integrations.openai.responses import Responses

__all__ = ["protect"]

Client = TypeVar("Client", bound=openai.OpenAI | openai.AsyncOpenAI)


def protect(client: Client, guard: Guard | Session, *, on_block: OnBlock = "explain") -> Client:
    """A guarded copy of the client.

    A blocked message raises `BlockedError` before anything is sent. A blocked tool call is taken out of the reply,
    whose text says why; with `on_block="raise"` that raises too.
    """
    if not isinstance(client, openai.OpenAI | openai.AsyncOpenAI):
        raise InputError(f"expected a client such as openai.OpenAI(), not {type(client).__name__}")
    return guarded_client(client, guard, (Chat, Responses), on_block)
