"""Gets an answer to one prompt: from the cache, or from the model within a deadline."""

import logging
import random
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence

from blake3 import blake3

from agentsec_core._threads import new_lock
from agentsec_core.errors import StoreError
from agentsec_core.guard.review.replies import SCHEMA, Objection, UnreadableError, objection_in
from agentsec_core.guard.review.usage import TokenStats
from agentsec_core.llm import Flow, Message, ModelError, ModelServer, Ollama, Reply, Request, Usage, run
from agentsec_core.llm.anthropic import Anthropic
from agentsec_core.llm.detached import Detached
from agentsec_core.llm.hosted import BusyError, RefusedError
from agentsec_core.llm.http import Pause
from agentsec_core.llm.openai import OpenAIStyle
from agentsec_core.settings.review import ReviewSettings

FAILURES_TO_OPEN, OPEN_SECONDS = 3, 30.0
CACHE_SECONDS = 3600.0
_FIRST_PAUSE = 0.25
_STORE_SECONDS = 2.0


class Breaker:
    """After a few failures in a row, calls fail at once. From time to time one is let through to try."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = new_lock()
        self._failures, self._until, self._why = 0, 0.0, ""

    def admit(self) -> None:
        with self._lock:
            if self._failures >= FAILURES_TO_OPEN:
                if self._clock() < self._until:
                    raise ModelError(f"it is left alone for up to {OPEN_SECONDS:g} s after failing: {self._why}")
                self._until = self._clock() + OPEN_SECONDS

    def succeed(self) -> None:
        with self._lock:
            self._failures = 0

    def fail(self, why: str) -> None:
        with self._lock:
            self._failures, self._until, self._why = self._failures + 1, self._clock() + OPEN_SECONDS, why


class Asker:
    def __init__(
        self, settings: ReviewSettings, stats: TokenStats, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._settings, self._stats, self._clock = settings, stats, clock
        self._complete = _provider(settings)
        self._breaker = Breaker(clock)
        self._lock = new_lock()
        self._cache: OrderedDict[bytes, tuple[float, Objection | None]] = OrderedDict()

    def ask(
        self, messages: tuple[Message, ...], topics: Sequence[str], principal: str, session_id: str, deadline: float
    ) -> Flow[Objection | None]:
        """Raises `ModelError`. The model and its options are fixed, so the messages are all that it sees."""
        key = blake3(ascii((principal, messages)).encode()).digest()
        with self._lock:
            if key in self._cache and self._clock() < self._cache[key][0]:
                self._cache.move_to_end(key)
                return self._cache[key][1]
        self._breaker.admit()
        settings = self._settings
        request = Request(
            settings.model, messages, settings.max_tokens, temperature=settings.temperature, schema=SCHEMA
        )
        usage, outcome = Usage(), "failed"
        try:
            reply = yield from self._with_retries(request, deadline)
            self._breaker.succeed()
            usage, outcome = reply.usage, "unreadable"
            objection = objection_in(reply.text, topics)
        except ModelError as error:
            # One person's odd text must not shut the model off for everybody.
            if not isinstance(error, UnreadableError | RefusedError):
                self._breaker.fail(str(error))
            yield from self._count(session_id, usage, outcome)
            raise
        with self._lock:
            self._cache[key] = self._clock() + CACHE_SECONDS, objection
            if len(self._cache) > settings.cache_size:
                self._cache.popitem(last=False)
        yield from self._count(session_id, usage, "objected" if objection else "allowed")
        return objection

    def _with_retries(self, request: Request, deadline: float) -> Flow[Reply]:
        retries = 0
        while True:
            try:
                if (left := deadline - time.monotonic()) <= 0:
                    raise TimeoutError
                reply: Reply = yield Detached(lambda: run(self._complete(request)), left)
                return reply
            except TimeoutError:
                raise ModelError(f"no answer within {self._settings.timeout:g} s") from None
            except BusyError as error:
                pause = max(error.seconds, _FIRST_PAUSE * 2**retries * random.uniform(0.5, 1))
                if retries == self._settings.retries or time.monotonic() + pause >= deadline:
                    raise
            retries += 1
            yield Pause(pause)

    def _count(self, session_id: str, usage: Usage, outcome: str) -> Flow[None]:
        try:
            yield Detached(lambda: self._stats.add(session_id, self._settings.model, usage, outcome), _STORE_SECONDS)
        except (StoreError, TimeoutError) as error:
            logging.getLogger("agentsec").warning(
                "agent-sec: token statistics were not written: %s", str(error) or "store busy"
            )


def _provider(settings: ReviewSettings) -> Callable[[Request], Flow[Reply]]:
    service = settings.service
    if service.name in ("anthropic", "minimax-anthropic"):
        return Anthropic(settings).complete
    if service.name == "ollama" and not service.base_url.endswith("/v1"):
        return Ollama(ModelServer(service.base_url, settings.timeout)).complete
    return OpenAIStyle(settings).complete
