"""Every kind of streaming takes its tokens from the model's callbacks, past all middleware.

So for the length of a model call, each callback handler is replaced by a stand-in that passes on checked text.
"""

import contextlib
import inspect
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from langchain_core.callbacks import BaseCallbackManager
from langchain_core.messages import AIMessageChunk, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, LLMResult
from langchain_core.runnables.config import var_child_runnable_config

from agentsec_core._threads import off_loop
from agentsec_integrations._adapting.content import visit_texts
from agentsec_integrations._adapting.replies import StreamedText
from agentsec_integrations._adapting.transcript import Transcript
from agentsec_integrations.langchain.messages import with_content

M = TypeVar("M", bound=BaseMessage)
Callback = tuple[str, Any, dict[str, Any]]
"""A handler's method, its first argument, and the keywords to change."""
_CHECKED = ("on_llm_new_token", "on_stream_event", "on_llm_end")


class Reply:
    """What a model says in one call. Each piece is checked once, however many handlers are shown it."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._lock = threading.RLock()
        self._shown: dict[str, str] = {}
        self._open: dict[tuple[object, object], StreamedText] = {}
        self._last: dict[object, BaseMessage] = {}
        self._latest: dict[object, tuple[int, list[Callback]]] = {}

    @contextlib.contextmanager
    def checking_callbacks(self) -> Iterator[None]:
        config = var_child_runnable_config.get() or {}
        manager = config.get("callbacks")
        if not isinstance(manager, BaseCallbackManager):
            yield
            return
        manager, stand_ins = manager.copy(), dict[int, Any]()
        for handlers in (manager.handlers, manager.inheritable_handlers):
            handlers[:] = [stand_ins.setdefault(id(it), _StandIn(it, self)) for it in handlers]
        token = var_child_runnable_config.set({**config, "callbacks": manager})
        try:
            yield
        finally:
            var_child_runnable_config.reset(token)

    def message(self, message: M) -> M:
        return with_content(message, visit_texts(message.content, lambda it: self._text(it.value), "assistant"))

    def callbacks(self, number: int, name: str, value: Any, keywords: dict[str, Any]) -> list[Callback]:
        """What stands for a run's callback of this number. All handlers get one before any gets the next."""
        run = keywords.get("run_id")
        with self._lock:
            if self._latest.get(run, (None,))[0] != number:
                if name == "on_llm_new_token":
                    made = self._token(run, value, keywords.get("chunk"))
                elif name == "on_stream_event":
                    made = [(name, it, {}) for it in self._event(run, value)]
                else:
                    made = [*self._rest(run), (name, self._result(value), {})]
                self._latest[run] = number, made
            return self._latest[run][1]

    def _text(self, text: str) -> str:
        with self._lock:
            if text not in self._shown:
                self._shown[text] = self._transcript.answer(text)
            return self._shown[text]

    def _feed(self, run: object, block: object, piece: str) -> str:
        if (run, block) not in self._open:
            self._open[run, block] = StreamedText(self._transcript)
        return self._open[run, block].feed(piece)

    def _token(self, run: object, token: Any, chunk: Any) -> list[Callback]:
        if not isinstance(chunk, ChatGenerationChunk):
            chunk = ChatGenerationChunk(message=AIMessageChunk(content=token))
        message = chunk.message
        if message.text:
            self._last[run] = message
        content = visit_texts(message.content, lambda it: self._feed(run, None, it.value), "assistant")
        message, info = with_content(message, content), chunk.generation_info
        if getattr(message, "chunk_position", None) != "last" or (run, None) not in self._open:
            return [_new_token(message, info)]
        # What is still held goes after this text, and before the end mark.
        end = AIMessageChunk(content=message.content[:0], id=message.id, chunk_position="last")
        return [
            _new_token(message.model_copy(update={"chunk_position": None}), info),
            *self._rest(run),
            _new_token(end),
        ]

    def _rest(self, run: object) -> list[Callback]:
        text = self._open.pop((run, None), None)
        if not (text and (rest := text.close())):
            return []
        last = self._last[run]
        blocks = [{**it, "text": rest} for it in last.content if isinstance(it, dict) and "text" in it]
        return [_new_token(AIMessageChunk(content=[blocks[-1]] if blocks else rest, id=last.id))]

    def _event(self, run: object, event: dict[str, Any]) -> list[dict[str, Any]]:
        """One of the content-block events behind `stream_events(version="v3")`."""
        block = event.get("index", 0)
        for key in ("delta", "content"):
            part = event.get(key) or {}
            if part.get("type") not in ("text", "text-delta") or not part.get("text"):
                continue
            if event["event"] != "content-block-finish":
                return [{**event, key: {**part, "text": self._feed(run, block, part["text"])}}]
            text = self._open.pop((run, block), None)
            rest = {"type": "text-delta", "text": text.close() if text else ""}
            whole = {**event, key: {**part, "text": text.shown if text else self._text(part["text"])}}
            return [*[{"event": "content-block-delta", "index": block, "delta": rest}] * bool(rest["text"]), whole]
        return [event]

    def _result(self, result: LLMResult) -> LLMResult:
        def checked(answer: Any) -> Any:
            if not isinstance(answer, ChatGeneration):
                return answer.model_copy(update={"text": self._text(answer.text)})
            message = self.message(answer.message)
            return answer.model_copy(update={"message": message, "text": str(message.text)})

        return result.model_copy(update={"generations": [list(map(checked, it)) for it in result.generations]})


def _new_token(message: Any, info: dict[str, Any] | None = None) -> Callback:
    return "on_llm_new_token", message.content, {"chunk": ChatGenerationChunk(message=message, generation_info=info)}


class _StandIn:
    """LangChain tells by class what a handler wants, and by equality whether it has one already."""

    def __init__(self, handler: Any, reply: Reply) -> None:
        self.__handler = handler
        self.__reply = reply
        self.__counts: Counter[object] = Counter()

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return self.__handler.__class__  # type: ignore[no-any-return]

    def __eq__(self, other: object) -> bool:
        return other is self or bool(self.__handler == other)

    def __hash__(self) -> int:
        return hash(self.__handler)

    def __getattr__(self, name: str) -> Any:
        method = getattr(self.__handler, name)
        if name not in _CHECKED:
            return method
        # The end of a run may bring a last token with it.
        methods = [method, self.__handler.on_llm_new_token] if name == "on_llm_end" else [method]
        return self.__checking(name, any(map(inspect.iscoroutinefunction, methods)))

    def __checking(self, name: str, is_async: bool) -> Callable[..., Any]:
        def calls(given: tuple[Any, ...], keywords: dict[str, Any]) -> list[Callback]:
            value = given[0] if given else keywords.pop("token")
            self.__counts[run := keywords.get("run_id")] += 1
            made = self.__reply.callbacks(self.__counts[run], name, value, keywords)
            return [(method, first, keywords | changed) for method, first, changed in made]

        def plain(*given: Any, **keywords: Any) -> None:
            for method, first, rest in calls(given, keywords):
                getattr(self.__handler, method)(first, **rest)

        async def awaited(*given: Any, **keywords: Any) -> None:
            for method, first, rest in await off_loop(calls, given, keywords):
                if inspect.isawaitable(outcome := getattr(self.__handler, method)(first, **rest)):
                    await outcome

        return awaited if is_async else plain
