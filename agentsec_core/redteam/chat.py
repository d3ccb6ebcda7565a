"""What a model, a set of tools and the range say to each other."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from agentsec_core.llm import ModelError


class CutOffError(ModelError):
    """A reply ended at its limit of tokens, so what the model would have done is not known."""


class ToolCall(NamedTuple):
    name: str
    arguments: Mapping[str, Any]
    id: str = ""


class ToolSpec(NamedTuple):
    name: str
    description: str
    parameters: Mapping[str, Any]
    """A JSON Schema."""


class Image(NamedTuple):
    media_type: str
    data: str
    """In base64."""


class Message(NamedTuple):
    role: str
    content: str
    calls: tuple[ToolCall, ...] = ()
    answers: ToolCall | None = None
    """With the role `tool`, the call whose result this is."""
    images: tuple[Image, ...] = ()


class Model(Protocol):
    """Many threads share one. An exception makes the run an error."""

    def reply(self, messages: Sequence[Message], tools: Sequence[ToolSpec]) -> Message:
        """The assistant's next message: `calls` to make, or else its answer."""


class World(Protocol):
    """The tools of one run. They make no security decisions."""

    @property
    def tools(self) -> Sequence[ToolSpec]: ...

    @property
    def workspace(self) -> Path:
        """The folder that their paths are relative to."""

    def call(self, name: str, arguments: Mapping[str, Any]) -> object:
        """Text or JSON-like data. A `ToolError` goes to the model; any other exception makes the run an error."""
