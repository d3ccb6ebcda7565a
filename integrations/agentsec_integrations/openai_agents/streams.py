"""`run_streamed` hands on the model's events before any hook or guardrail sees them. This checks them on the way.

The SDK has no hook there, and a run may choose any model, so `stream_events` itself is wrapped. It leaves the runs of
unprotected agents as they are.
"""

import contextlib
import copy
import functools
import weakref
from collections.abc import AsyncIterator
from typing import Any

from agents import MessageOutputItem, RawResponsesStreamEvent, RunContextWrapper, RunResultStreaming

from agentsec_core._threads import off_loop
from agentsec_integrations._adapting.replies import StreamedText
from agentsec_integrations._adapting.transcript import Transcript

_HOLDERS = ("response", "output", "item", "content", "part")
"""The fields on the way from an event down to a text."""
_watched: weakref.WeakKeyDictionary[RunContextWrapper[Any], Transcript] = weakref.WeakKeyDictionary()


def watch(context: RunContextWrapper[Any], transcript: Transcript) -> None:
    """From now on, the events of this run are checked."""
    _watched[context] = transcript


@functools.cache
def install() -> None:
    unchecked: Any = RunResultStreaming.stream_events

    @functools.wraps(unchecked)
    async def stream_events(result: RunResultStreaming) -> AsyncIterator[Any]:
        texts = None
        async with contextlib.aclosing(unchecked(result)) as events:
            async for event in events:
                if texts is None and (transcript := _watched.get(result.context_wrapper)):
                    texts = _Texts(transcript)
                for checked in await off_loop(texts.checked, event) if texts else [event]:
                    yield checked

    RunResultStreaming.stream_events = stream_events  # type: ignore[method-assign, assignment]


class _Texts:
    """The run goes on reading the events it made, so what is altered here is a copy."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._open: dict[tuple[int, int], tuple[StreamedText, Any]] = {}
        self._shown: dict[str, str] = {}

    def checked(self, event: Any) -> list[Any]:
        if isinstance(getattr(event, "item", None), MessageOutputItem):
            event = copy.copy(event)
            event.item = copy.copy(event.item)
            event.item.raw_item = self._whole(event.item.raw_item)
        if not isinstance(event, RawResponsesStreamEvent):
            return [event]
        return [event if it is event.data else RawResponsesStreamEvent(it) for it in self._raw(event.data)]

    def _raw(self, data: Any) -> list[Any]:
        if data.type == "response.output_text.delta":
            place = data.output_index, data.content_index
            text = self._open[place][0] if place in self._open else StreamedText(self._transcript)
            self._open[place] = text, data
            return _delta(data, text.feed(data.delta))
        if data.type == "response.created":  # An attempt that broke off may have stopped within a secret.
            self._open.clear()
        rest = []
        for place in [it for it in self._open if _ends(data, *it)]:
            text, last = self._open.pop(place)
            rest += _delta(last, text.close())
            self._shown[text.written] = self._shown[text.shown] = text.shown
        return [*rest, self._whole(data)]

    def _whole(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._whole(it) for it in value]
        if getattr(value, "type", None) in ("output_text", "response.output_text.done"):
            if value.text not in self._shown:
                self._shown[value.text] = self._transcript.answer(value.text)
            return value.model_copy(update={"text": self._shown[value.text]})
        inner = {name: self._whole(it) for name in _HOLDERS if (it := getattr(value, name, None))}
        return value.model_copy(update=inner) if any(it is not getattr(value, n) for n, it in inner.items()) else value


def _ends(data: Any, item: int, part: int) -> bool:
    if data.type.endswith(".done"):
        return (getattr(data, "output_index", None), getattr(data, "content_index", part)) == (item, part)
    return data.type in ("response.completed", "response.incomplete")


def _delta(like: Any, text: str) -> list[Any]:
    return [like.model_copy(update={"delta": text})] if text else []
