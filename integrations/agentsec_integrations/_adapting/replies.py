"""One request to a model and its reply, in terms that no provider's format shows through."""

import functools
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from agentsec_core import Action, BlockedError, InputError, Outcome, Session
from agentsec_core.guard import decisions, flows
from agentsec_integrations._adapting.content import Part, Visit, arguments_of, read
from agentsec_integrations._adapting.conversations import Conversations
from agentsec_integrations._adapting.transcript import Transcript

Json = dict[str, Any]


def unreadable_call() -> BlockedError:
    return flows.refusal(decisions.failure(InputError("the call needs a tool's name and a JSON object of arguments")))


class ModelCall:
    """Writes the two life-cycle records of a request to a model."""

    def __init__(self, session: Session, model: object, messages: int) -> None:
        self._session = session
        self._started = time.perf_counter()
        flows.observe(session, "before_llm_call", model_id=model and str(model), history_messages_count=messages)

    def end(self, outcome: str = "success", usage: Mapping[str, Any] | None = None) -> None:
        usage = usage or {}
        flows.observe(
            self._session,
            "after_llm_call",
            outcome=outcome,
            latency_ms=flows.milliseconds(self._started),
            input_tokens=usage.get("input_tokens", usage.get("prompt_tokens")),
            output_tokens=usage.get("output_tokens", usage.get("completion_tokens")),
        )


class StreamedText:
    """One block of text that arrives in pieces."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._stream = transcript.session.stream_output()
        self._written: list[str] = []
        self._shown: list[str] = []

    @property
    def written(self) -> str:
        return "".join(self._written)

    @property
    def shown(self) -> str:
        return "".join(self._shown)

    def feed(self, piece: str) -> str:
        self._written.append(piece)
        self._shown.append(self._stream.feed(piece))
        return self._shown[-1]

    def close(self) -> str:
        self._shown.append(self._stream.close())
        self._transcript.said(self.written, self.shown)
        return self._shown[-1]


class Exchange(ABC):
    """A subclass translates one API. It never changes the JSON it is given."""

    path: ClassVar[str]
    transcript: Transcript

    def __init__(self, conversations: Conversations, raises: bool) -> None:
        self.conversations = conversations
        self.usage: Json = {}
        self.reply: list[Part] = []
        """What the application is handed, and so is expected to resend."""
        self._raises = raises
        self._parks = False
        self._history: list[Part] = []
        self._record: ModelCall | None = None

    @abstractmethod
    def walk(self, body: Json, visit: Visit) -> Json:
        """The request, with each part of the conversation put through `visit`."""

    @abstractmethod
    def with_note(self, body: Json, note: str) -> Json:
        """The request, with a note added to its system prompt."""

    @abstractmethod
    def whole(self, reply: Json) -> flows.Flow[Json]:
        """A reply that came in one piece."""

    @abstractmethod
    def event(self, event: Json) -> flows.Flow[list[Json]]:
        """What to pass on for one event of a stream."""

    def last_events(self) -> flows.Flow[list[Json]]:
        """What is still held when a stream ends."""
        yield from ()
        return []

    def kept_session(self, body: Json) -> Session | None:
        """The session of a conversation whose history the provider keeps."""
        return None

    def begin(self, body: Json) -> Json:
        person = [body.get("user"), body.get("safety_identifier"), (body.get("metadata") or {}).get("user_id")]
        reading = read(walk := functools.partial(self.walk, body))
        self._history = [Part("system", person), *reading[0]]
        session = self.conversations.named() or self.kept_session(body)
        self._parks = session is None
        self.transcript = Transcript(session or self.conversations.claim(self._history))
        guard = self.conversations.guard
        for tool in body.get("tools") or ():
            about = tool.get("function") or tool.get("custom") or tool
            if about.get("name"):
                guard.describe(about["name"], about.get("description") or "")
        try:
            body = self.transcript.rewrite(walk, reading=reading)
        except BlockedError:
            self.end("error")
            raise
        self._record = ModelCall(self.transcript.session, body.get("model"), len(self._history) - 1)
        return self.with_note(body, guard.system_note) if guard.system_note else body

    def end(self, outcome: str = "success") -> None:
        """Only the first call counts."""
        if self._parks:
            self.conversations.park([*self._history, *self.reply], self.transcript.session)
        if self._record:
            self._record.end(outcome, self.usage)
        self._parks, self._record = False, None

    def text(self, text: str) -> str:
        return self.shows(self.transcript.answer(text))

    def shows(self, shown: str) -> str:
        self.reply += [Part("assistant", shown)] * bool(shown)
        return shown

    def call(self, call_id: str, tool: object, given: object, fixed: bool = False) -> flows.Flow[Json | str]:
        """The arguments to hand to the application, or why it is not handed this call.

        With `fixed`, the format has no place for other arguments.
        """
        arguments = arguments_of(given)
        if arguments is None or not isinstance(tool, str) or not tool.strip():
            error = unreadable_call()
        else:
            call = flows.Call(self.transcript.session, Action(tool, arguments), call_id)
            decision = yield from call.check()
            error = flows.refusal(decision, f"a call of {tool[:64]!r}")
            if decision.outcome is Outcome.ALLOW:
                allowed: Any = arguments if fixed else decision.content
                self.transcript.allowed(call, dict(allowed))
                self.reply.append(Part("call", allowed, call_id, tool))
                return dict(allowed)
        if self._raises:
            raise error
        self.transcript.said("", str(error))
        return str(error)
