"""Keeps what no model reads as text, and a client needs unchanged, away from a check."""

from collections.abc import Callable
from typing import Any

from agentsec_core.limits import MAX_NESTING


def checked_around(value: Any, check: Callable[[Any], Any]) -> Any:
    """What `check` makes of the value, with its media and handles as they were."""
    bare = _without(value)
    checked = check(bare)
    return value if checked == bare else _put_back(value, checked)


def _is_opaque(holder: dict[str, Any], key: str) -> bool:
    value = holder.get(key)
    if not isinstance(value, str) or " " in value:
        return False
    return (
        key in ("blob", "progressToken", "taskId")
        or (key == "data" and holder.get("type") in ("image", "audio"))
        or (key == "url" and holder.get("mode") == "url")  # A page for the person, such as a sign-in.
    )


def _without(value: Any, depth: int = 0) -> Any:
    if depth > MAX_NESTING:
        return value  # The check refuses it.
    if isinstance(value, dict):
        return {key: "" if _is_opaque(value, key) else _without(it, depth + 1) for key, it in value.items()}
    return [_without(it, depth + 1) for it in value] if isinstance(value, list) else value


def _put_back(original: Any, checked: Any) -> Any:
    if isinstance(original, dict) and isinstance(checked, dict):
        return {
            key: original[key] if _is_opaque(original, key) else _put_back(original.get(key), it)
            for key, it in checked.items()
        }
    if isinstance(original, list) and isinstance(checked, list):
        return list(map(_put_back, original, checked))
    return checked
