"""`stream_mode="messages"` takes tokens straight from the model, past all middleware. This checks them on the way."""

import contextlib
import copy
from collections.abc import Iterator
from typing import Any

from langchain_core.callbacks import BaseCallbackManager
from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_core.runnables.config import var_child_runnable_config
from langgraph.pregel._messages import StreamMessagesHandler

from agentsec_integrations._adapting.content import visit_texts
from agentsec_integrations._adapting.replies import StreamedText
from agentsec_integrations._adapting.transcript import Transcript
from agentsec_integrations.langchain.messages import with_content


@contextlib.contextmanager
def checked_tokens(transcript: Transcript) -> Iterator[None]:
    config = var_child_runnable_config.get() or {}
    manager = config.get("callbacks")
    if not isinstance(manager, BaseCallbackManager):
        yield
        return
    manager = manager.copy()
    relays = {id(it): _Relay(it, transcript) for it in manager.handlers if isinstance(it, StreamMessagesHandler)}
    for handlers in (manager.handlers, manager.inheritable_handlers):
        handlers[:] = [relays[id(it)].handler if id(it) in relays else it for it in handlers]
    token = var_child_runnable_config.set({**config, "callbacks": manager})
    try:
        yield
    finally:
        var_child_runnable_config.reset(token)
        for relay in relays.values():
            relay.close()


class _Relay:
    def __init__(self, handler: StreamMessagesHandler, transcript: Transcript) -> None:
        self._send = handler.stream
        self._transcript = transcript
        self._text: StreamedText | None = None
        self._last: Any = None
        self.handler = copy.copy(handler)
        self.handler.stream = self._relay

    def close(self) -> None:
        if self._text and (rest := self._text.close()):
            place, mode, message, metadata, block = self._last
            content: Any = rest if block is None else [{"type": "text", "text": rest, "index": block}]
            self._send((place, mode, (AIMessageChunk(content=content, id=message.id), metadata)))
        self._text = None

    def _relay(self, chunk: Any) -> None:
        place, mode, (message, metadata) = chunk
        if isinstance(message, AIMessageChunk):
            if message.text:
                text = self._text = self._text or StreamedText(self._transcript)
                blocks = [it.get("index") for it in message.content if isinstance(it, dict) and "text" in it]
                self._last = place, mode, message, metadata, blocks[-1] if blocks else None
                content = visit_texts(message.content, lambda it: text.feed(it.value), "assistant")
                message = with_content(message, content)
            if message.chunk_position == "last":  # What is still held goes after this text, and before the end mark.
                self._send((place, mode, (message.model_copy(update={"chunk_position": None}), metadata)))
                self.close()
                message = AIMessageChunk(content=message.content[:0], id=message.id, chunk_position="last")
        elif isinstance(message, AIMessage):
            content = visit_texts(message.content, lambda it: self._transcript.answer(it.value), "assistant")
            message = with_content(message, content)
        self._send((place, mode, (message, metadata)))
