"""What every provider is asked, and what it answers."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple, Protocol, Self

from attrs import field, frozen

from agentsec_core.errors import AgentSecError
from agentsec_core.llm.flow import Flow


class ModelError(AgentSecError):
    """A model could not be reached, or its answer could not be read. The message never quotes either text."""


class Message(NamedTuple):
    role: str
    content: str


@frozen
class Request:
    """One question."""

    model: str
    messages: tuple[Message, ...] = field(repr=False)
    max_tokens: int | None = None
    alternatives: int = 0
    """How many likely tokens to report at each place, where the service can."""
    raw: bool = False
    """Send the only message as it is, for a model whose template the caller has applied."""
    temperature: float = 0
    schema: Mapping[str, object] | None = None
    """The JSON Schema to hold the answer to, where the service can."""


@frozen
class Token:
    text: str
    alternatives: tuple[tuple[str, float], ...] = ()
    """Tokens that could have stood here, each with its log probability."""

    def shares(self, labels: Iterable[str]) -> dict[str, float]:
        """The probability of each label among the labels, by the tokens that begin it. Empty if none does."""
        weights = {
            label: sum(
                math.exp(min(chance, 0))
                for text, chance in self.alternatives
                if text.strip() and label.startswith(text.strip().lower())
            )
            for label in labels
        }
        total = sum(weights.values())
        return {label: weight / total for label, weight in weights.items()} if total > 0 else {}


class Usage(NamedTuple):
    """The tokens that a service says it has counted."""

    prompt: int = 0
    completion: int = 0

    @classmethod
    def of(cls, *counts: object) -> Self:
        return cls(*(it if type(it) is int and 0 <= it < 2**31 else 0 for it in counts))


@frozen
class Reply:
    text: str = field(repr=False)
    tokens: tuple[Token, ...] = field(default=(), repr=False)
    usage: Usage = field(factory=Usage)


class Provider(Protocol):
    """Both methods raise `ModelError`."""

    def complete(self, request: Request) -> Flow[Reply]: ...

    def check(self, model: str) -> Flow[None]:
        """Make sure that the model is there, without loading it."""
