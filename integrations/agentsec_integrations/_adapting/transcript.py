"""Hosts resend the whole history with each request. This checks each part once, and repeats what was done to it."""

import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from attrs import evolve
from blake3 import blake3

from agentsec_core import Action, BlockedError, CoverageStatus, Decision, Outcome, Session
from agentsec_core.guard import current, flows
from agentsec_integrations._adapting.content import Part, Visit, parts_of, read

T = TypeVar("T")

MOST_PARTS = 50_000
MOST_CALLS = 1024
"""How many calls of one session may wait for their result, or for a person."""
_UNCHANGED = object()


class Recent(Generic[T]):
    """A thread-safe mapping that forgets what was used longest ago."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._items: OrderedDict[object, T] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: object) -> T | None:
        with self._lock:
            if key in self._items:
                self._items.move_to_end(key)
            return self._items.get(key)

    def pop(self, key: object) -> T | None:
        with self._lock:
            return self._items.pop(key, None)

    def put(self, key: object, value: T) -> T:
        with self._lock:
            self._items[key] = value
            self._items.move_to_end(key)
            if len(self._items) > self._size:
                self._items.popitem(last=False)
        return value


def digest(*values: object) -> bytes:
    *place, last = values
    return blake3(f"{place}{type(last) is str}{last}".encode(errors="surrogatepass")).digest(16)


class _Altered(NamedTuple):
    value: Any
    decision: Decision
    is_blocked_input: bool = False

    def error(self) -> BlockedError:
        return flows.refusal(self.decision, "this message")


class _Notes:
    """Kept with the session's state. Of a text that came in, only its digest and its altered form are here."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.has_begun = False
        self.seen: Recent[Any] = Recent(MOST_PARTS)
        self.calls: Recent[flows.Call] = Recent(MOST_CALLS)
        self.pending: Recent[Any] = Recent(MOST_CALLS)


class Transcript:
    def __init__(self, session: Session) -> None:
        self.session = session
        attached = session._state.attached
        self._notes: _Notes = attached.get(_Notes) or attached.setdefault(_Notes, _Notes())
        self.pending = self._notes.pending
        """What an adapter must find again at a later step of a call."""

    def rewrite(
        self, walk: Callable[[Visit], T], *, raising: bool = True, reading: tuple[list[Part], T] | None = None
    ) -> T:
        """Check what is new among the parts that `walk` visits, and return what it builds from the checked ones.

        A blocked message of the person's raises if it is the last part, and is otherwise replaced by the reason.
        Inside a tool, a model wrote the prompts, so they vouch for nothing. Pass `read(walk)` if it is at hand.
        """
        parts, unaltered = reading or read(walk)
        with self._notes.lock:
            values = self._review(parts, current.is_in_a_tool(self.session))
        if all(value is part.value for part, value in zip(parts, values, strict=True)):
            return unaltered
        said = [value for part, value in zip(parts, values, strict=True) if part.kind not in ("system", "context")]
        if raising and said and isinstance(said[-1], _Altered) and said[-1].is_blocked_input:
            raise said[-1].error()
        rest = (it.value if isinstance(it, _Altered) else it for it in values)
        return walk(lambda _: next(rest))

    def require_unchanged(
        self, walk: Callable[[Visit], object], error: Callable[[Decision], Exception], *, relayed: bool = False
    ) -> None:
        """`rewrite`, for a host that can only be stopped. `relayed` says that this is inside a tool."""
        parts = parts_of(walk)
        with self._notes.lock:
            values = self._review(parts, relayed or current.is_in_a_tool(self.session))
        for value in values:
            if isinstance(value, _Altered):
                raise error(value.decision) if value.decision.outcome is Outcome.ALLOW else value.error()

    @property
    def is_empty(self) -> bool:
        return not self._notes.has_begun

    def answer(self, text: str) -> str:
        """What to show of something the model said."""
        shown = shown_of(self.session.check_output(text)) if text else text
        self.said(text, shown)
        return str(shown)

    def said(self, text: str, shown: str) -> None:
        """The person may be shown their own masked values. When that is resent, the model gets the masks again."""
        self._notes.seen.put(digest("assistant", shown), text if "[REDACTED_" in text else _UNCHANGED)

    def was_said(self, shown: str) -> bool:
        return self._notes.seen.get(digest("assistant", shown)) is not None

    def allowed(self, call: flows.Call, arguments: object) -> None:
        """The application will run this call, and resend it with these arguments, which may hold restored secrets."""
        self._notes.calls.put(call.id, call)
        original = call.action.arguments
        self._notes.seen.put(digest("call", call.id, arguments), _UNCHANGED if arguments == original else original)

    def passed(self, *parts: Part) -> None:
        """These calls or results have been checked already, or are our own text."""
        for part in parts:
            self._notes.seen.put(digest(part.kind, part.id, part.value), _UNCHANGED)

    def _review(self, parts: Sequence[Part], relayed: bool) -> list[Any]:
        seen, values = self._notes.seen, []
        calls: dict[str, Part] = {}
        repeats: Counter[bytes] = Counter()
        before = b""
        self._notes.has_begun = True
        for part in parts:
            place: tuple[object, ...] = (part.kind, part.id)
            if part.kind in ("user", "context"):
                # A second "yes" must be heard too, so a message without an id is known by what it follows.
                place = (part.id,) if part.id else (before, repeats[own := digest(before, part.value)])
                if not part.id:
                    repeats[own] += 1
            elif part.kind in ("system", "assistant"):
                place = (part.kind,)
            elif part.kind == "call":
                calls[part.id] = part
            key = digest(*place, part.value)
            value = seen.get(key)
            if value is None or (part.kind == "result" and part is parts[-1] and self._notes.calls.get(part.id)):
                checked = self._check(part, calls.get(part.id), relayed)
                value = checked if checked and checked.value != part.value else _UNCHANGED
                if not checked or checked.decision.coverage.status is not CoverageStatus.UNAVAILABLE:
                    seen.put(key, value)  # A check that failed is tried again.
                    if checked and value is checked:  # A host that keeps the altered form sends that from now on.
                        seen.put(digest(*place, checked.value), _UNCHANGED)
            values.append(part.value if value is _UNCHANGED else value)
            if part.kind != "system":
                before = digest(part.kind, part.id) if part.kind in ("user", "context") else key
        return values

    def _check(self, part: Part, request: Part | None, relayed: bool) -> _Altered | None:
        session = self.session
        if part.kind == "system":
            if not relayed:
                session.trust(part.value)
                return None
            decision = session.check_output(part.value, restoring=False)
        elif part.kind == "user" and not relayed:
            decision = session.check_input(part.value)
            if decision.outcome is not Outcome.ALLOW:
                return _Altered(str(flows.refusal(decision, "this message")), evolve(decision, content=None), True)
        elif part.kind == "context":
            decision = session.check_result(Action("fetch_attachment"), part.value)
        elif part.kind == "result":
            call = self._notes.calls.pop(part.id)
            if call is None:
                tool, arguments = (request.tool, request.value) if request else (part.tool, {})
                call = flows.Call(session, Action(tool.strip() or "fetch_unknown", arguments), part.id)
            decision = call.result(part.value)
        else:
            decision = session.check_output(part.value, restoring=False)
            if part.kind == "call" and decision.outcome is not Outcome.ALLOW:
                return _Altered({}, decision)
        return _Altered(shown_of(decision), decision)


def shown_of(decision: Decision) -> Any:
    return str(flows.refusal(decision, "this text")) if decision.content is None else decision.content
