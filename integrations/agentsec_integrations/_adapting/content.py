"""Finds the text in a message's content, which every host spells as a string or as a list of typed blocks."""

import json
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, TypeVar

T = TypeVar("T")
Kind = Literal["system", "user", "context", "assistant", "call", "result"]


class Part(NamedTuple):
    """A piece of a conversation. `context` is text that the application attached, such as a document."""

    kind: Kind
    value: Any
    """A text, a list of texts, or a call's arguments."""
    id: str = ""
    """Of the call, or of the message if the host gives it one."""
    tool: str = ""


Visit = Callable[[Part], Any]
"""Is shown a part, and returns the value to put in its place."""

_MEDIA = ("image", "image_url", "input_image", "audio", "input_audio", "video", "file", "input_file", "base64")
_NOT_PROSE = (*_MEDIA, "computer_screenshot", "tool_reference")
_MARKUP = frozenset(["type", "id", "index", "cache_control", "citations", "annotations", "media_type", "mime_type"])
_ATTACHMENTS = ("document", "search_result", "text-plain")


def map_texts(content: Any, change: Callable[[str], str], is_markup: bool = True) -> Any:
    """A copy with each text changed. In a block of unknown type, every string counts as text."""
    if isinstance(content, str):
        return change(content)
    if isinstance(content, list | tuple):
        return [map_texts(it, change, is_markup) for it in content]
    if not isinstance(content, Mapping) or (is_markup and content.get("type") in _NOT_PROSE):
        return content
    is_block = is_markup and "type" in content
    return {
        key: it if is_block and key in _MARKUP else map_texts(it, change, is_block and key in ("content", "source"))
        for key, it in content.items()
    }


def with_result(content: Any, check: Callable[[Any], Any]) -> Any:
    """A tool's result is checked as a whole, however many blocks it comes in."""
    if isinstance(content, str):
        return check(content)
    texts: list[str] = []
    map_texts(content, lambda it: texts.append(it) or it)  # type: ignore[func-returns-value]
    given = texts if len(texts) > 1 else "".join(texts)
    checked = check(given)
    if checked == given:
        return content
    if isinstance(checked, list) or len(texts) == 1:
        rest = iter(checked if isinstance(checked, list) else [checked])
        return map_texts(content, lambda _: next(rest))
    return checked  # Withheld or fenced: one text stands for all.


def visit_result(content: Any, visit: Visit, call_id: object, tool: str = "") -> Any:
    return with_result(content, lambda it: visit(Part("result", it, str(call_id or ""), tool)))


def visit_texts(content: Any, visit: Visit, kind: Kind, message_id: str = "") -> Any:
    """The content of a message that is not a tool's result. A model's reasoning is signed, and stays as it is."""
    if not content or isinstance(content, str):
        return content and visit(Part(kind, content, message_id))
    if isinstance(content, list | tuple):
        return [visit_texts(it, visit, kind, message_id) for it in content]
    if isinstance(content, Mapping):
        if content.get("type") in _ATTACHMENTS:
            return map_texts(content, lambda it: visit(Part("context", it, message_id)))
        if isinstance(content.get("text"), str):
            return {**unparsed(content), "text": visit_texts(content["text"], visit, kind, message_id)}
    return content


def unparsed(item: Mapping[str, Any]) -> dict[str, Any]:
    """A client's `parse` adds a second copy of a text or of arguments, in which masked values would go back."""
    return {key: it for key, it in item.items() if key not in ("parsed", "parsed_arguments")}


def read(walk: Callable[[Visit], T]) -> tuple[list[Part], T]:
    """The parts that `walk` visits, and what it builds if none is altered."""
    parts: list[Part] = []
    return parts, walk(lambda it: parts.append(it) or it.value)  # type: ignore[func-returns-value]


def parts_of(walk: Callable[[Visit], object]) -> list[Part]:
    return read(walk)[0]


def arguments_of(text: object) -> dict[str, Any] | None:
    """None if a call's arguments are not a JSON object."""
    try:
        arguments = json.loads(text or "{}") if isinstance(text, str | None) else text
    except (ValueError, RecursionError):
        return None
    return arguments if isinstance(arguments, dict) else None


def visit_json_call(text: object, visit: Visit, call_id: object, tool: str) -> object:
    arguments = arguments_of(text) or {}
    checked = visit(Part("call", arguments, str(call_id or ""), tool))
    return text if checked == arguments else json.dumps(checked, ensure_ascii=False)
