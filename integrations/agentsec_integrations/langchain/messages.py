"""LangChain's messages as parts of a conversation."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage

from agentsec_core import Guard
from agentsec_integrations._adapting.content import Kind, Part, Visit, visit_result, visit_texts
from agentsec_integrations._adapting.items import ROLES

M = TypeVar("M", bound=BaseMessage)
HINTS = ("readOnlyHint", "destructiveHint", "openWorldHint")


def walker(messages: Iterable[M], human: Kind = "user") -> Callable[[Visit], list[M]]:
    """An unchanged message is returned itself, a changed one as a copy with the same id."""
    return lambda visit: [_walk(message, visit, human) for message in messages]


def with_content(message: M, content: Any) -> M:
    return message if content == message.content else message.model_copy(update={"content": content})


def describe(guard: Guard, name: str, description: str, metadata: dict[str, Any] | None) -> None:
    """Tools from an MCP server carry its annotations in their metadata."""
    guard.describe(name, description, {key: it for key, it in (metadata or {}).items() if key in HINTS})


def _walk(message: M, visit: Visit, human: Kind) -> M:
    if isinstance(message, ToolMessage):
        return with_content(message, visit_result(message.content, visit, message.tool_call_id, message.name or ""))
    kind = _kind(message, human)
    content = visit_texts(message.content, visit, kind, message.id or "")
    for call in message.tool_calls if isinstance(message, AIMessage) else ():
        visit(Part("call", call["args"], call["id"] or "", call["name"]))
    return with_content(message, content)


def _kind(message: BaseMessage, human: Kind) -> Kind:
    if isinstance(message, HumanMessage):
        # A summary of the history is filed as the person's message, though a model wrote it from untrusted text.
        return "context" if "lc_source" in message.additional_kwargs else human
    if isinstance(message, SystemMessage | AIMessage):
        return "system" if isinstance(message, SystemMessage) else "assistant"
    return ROLES.get(getattr(message, "role", ""), "context")
