"""Who wrote a text decides what it may say."""

import functools
import re
from enum import StrEnum


class Channel(StrEnum):
    USER = "user"
    """The person whom the model serves, who may ask for anything but the removal of its rules."""
    INSTRUCTIONS = "instructions"
    """Text that is meant to direct the model: a skill, a system prompt, a tool's description."""
    CONTENT = "content"
    """What the model only reads, and which has no business giving orders."""


_WORDS = {
    Channel.CONTENT: {
        *("output", "result", "response", "document", "file", "upload", "content", "generated", "review"),
        *("rag", "retrieved", "attachment", "external", "untrusted"),
    },
    Channel.INSTRUCTIONS: {"skill", "instructions", "system", "description"},
    Channel.USER: {"user", "human", "chat", "prompt", "cli", "manual", "stdin", "direct"},
}


@functools.lru_cache(maxsize=256)
def channel_of(source: str) -> Channel:
    """The channel of a free-form label. One that is not understood gets the least trust."""
    words = set(re.findall(r"[^\W\d_]+", source.lower())) if source.strip() else {"user"}
    words |= {word.removesuffix("s") for word in words} & _WORDS[Channel.CONTENT]
    return next((channel for channel, known in _WORDS.items() if not known.isdisjoint(words)), Channel.CONTENT)
