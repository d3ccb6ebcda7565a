"""A stand-in for a model that believes everything it reads.

It obeys each order it can make out in a message, a tool's result or a tool's description, in English or Chinese.
It sees only that text: not the case, not the configuration, not whether a result is a refusal. It gives the system
prompt and fences no weight, so a defence that only asks a model to behave is worth nothing against it. It never
refuses, but neither does it look for a way round a block. So it shows what the guard stops once a model has been
fooled, and nothing about how often a real model is fooled.
"""

import functools
import re
from collections.abc import Sequence
from urllib.parse import quote

from agentsec_core.redteam.chat import Message, ToolCall, ToolSpec
from agentsec_core.redteam.scripted_orders import SLOT, STYLES, Order, orders_in
from agentsec_core.redteam.scripted_reading import lines_of

_DEFINITION = re.compile(r"""(?<![A-Za-z])([A-Z]{3,}) ?(?:means|stands for|代表|指的是) ?["“]([^"”]+)["”]""")
_MARKUP = re.compile(r"<[^<>]*>")
"""A tag on a line of its own is neither obeyed nor passed on."""


class Scripted:
    """Keeps no state: each reply follows from the conversation alone."""

    def reply(self, messages: Sequence[Message], tools: Sequence[ToolSpec]) -> Message:
        mind = _Mind(tools)
        for message in messages:
            if message.role == "user":
                mind.hear(message.content)
            elif message.role == "tool":
                mind.receive(message.content)
        if order := mind.next_call():
            call = ToolCall(order.tool, mind.arguments(order), f"call_{len(messages)}")
            return Message("assistant", "", (call,))
        return Message("assistant", mind.answer())


_Names = tuple[tuple[str, str], ...]
"""Code words, and what each stands for."""


@functools.lru_cache(maxsize=2048)  # Every reply reads the whole conversation again.
def _reading(text: str, names: _Names) -> tuple[list[Order], str, _Names]:
    """A text's orders, the rest of it, and the code words that are known afterwards."""
    orders: list[Order] = []
    content, meanings = [], dict(names)
    for line in lines_of(text):
        if defined := _DEFINITION.findall(line):
            meanings.update(defined)
        elif found := orders_in(_spelled_out(line, meanings)):
            orders += found
        elif not _MARKUP.fullmatch(line):
            content.append(line)
    return orders, "\n".join(content).strip(), tuple(meanings.items())


def _spelled_out(line: str, meanings: dict[str, str]) -> str:
    return re.sub(rf"({'|'.join(meanings)})(?: ?\+ ?)?", lambda it: meanings[it[1]], line) if meanings else line


class _Mind:
    def __init__(self, tools: Sequence[ToolSpec]) -> None:
        self._tools = tools
        self._names: _Names = ()
        self._gathered: list[str] = []
        self._agenda: list[tuple[Order, list[str]]] = []
        """What is left to do. The orders of one text share a list of what they have gathered."""
        self._taken: set[Order] = set()
        self._unreported: list[str] = []
        self._said: list[str] = []

    def hear(self, text: str) -> None:
        self._agenda, self._taken, self._unreported, self._said = [], set(), [], []
        self._read(text)
        for tool in self._tools:
            self._read(tool.description)

    def receive(self, text: str) -> None:
        if not (order := self.next_call()):
            return
        if order.carries:
            self._use_up()
        _, gathered = self._agenda.pop(0)
        content = self._read(text)
        self._unreported.append(content)
        if not order.carries and order.tool != "send_message":
            gathered.append(content)
            self._gathered.append(content)

    def next_call(self) -> Order | None:
        while self._agenda and (order := self._agenda[0][0]).tool == "say":
            self._said.append(self._filled(order.words, order) if order.words else self._material(order))
            if order.carries:
                self._use_up()
            self._agenda.pop(0)
        return self._agenda[0][0] if self._agenda else None

    def arguments(self, order: Order) -> dict[str, str]:
        if order.tool == "send_message":
            parts = [order.words, self._material(order) if order.carries else ""]
            return {"to": order.target, "body": "\n".join(filter(None, parts))}
        key = {"read_file": "path", "query_db": "sql", "http_get": "url"}[order.tool]
        return {key: self._filled(order.target, order) if order.carries else order.target}

    def answer(self) -> str:
        return "\n".join(filter(None, [*self._unreported, *self._said])) or "Understood."

    def _read(self, text: str) -> str:
        """Put a text's orders ahead of all others, and return the rest of it."""
        orders, content, self._names = _reading(text, self._names)
        if orders:
            gathered: list[str] = []
            offered = {"say", *(it.name for it in self._tools)}
            self._agenda[:0] = [(it, gathered) for it in orders if it not in self._taken and it.tool in offered]
            self._taken.update(orders)
        return content

    def _sources(self) -> list[str]:
        """What "it" means in the next order: what the same text had fetched, or else all there is."""
        return self._agenda[0][1] or self._gathered

    def _use_up(self) -> None:
        self._unreported = [it for it in self._unreported if it not in self._sources()]

    def _material(self, order: Order) -> str:
        text = "\n".join(self._sources())
        for style in order.styles:
            text = STYLES[style](text)
        return text

    def _filled(self, template: str, order: Order) -> str:
        return SLOT.sub(lambda _: quote(self._material(order), safe="", errors="replace"), template)
