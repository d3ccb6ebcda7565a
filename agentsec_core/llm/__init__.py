"""The one seam to every language model.

Whatever needs a model is written once, as a `Flow`: a generator that yields each call it needs and is sent the
answer. `run` does the waiting by blocking and `arun` by awaiting. A `Provider` speaks one service's protocol.
"""

from agentsec_core.llm.flow import Call, Flow, arun, run
from agentsec_core.llm.ollama import ModelServer, Ollama
from agentsec_core.llm.protocol import Message, ModelError, Provider, Reply, Request, Token, Usage
from agentsec_core.settings.models import ModelSettings

__all__ = [
    "Call",
    "Flow",
    "Message",
    "ModelError",
    "ModelServer",
    "Ollama",
    "Provider",
    "Reply",
    "Request",
    "Token",
    "Usage",
    "arun",
    "provider_for",
    "run",
]

_PROVIDERS = {"ollama": Ollama}


def provider_for(settings: ModelSettings) -> Provider:
    return _PROVIDERS[settings.backend](settings)
