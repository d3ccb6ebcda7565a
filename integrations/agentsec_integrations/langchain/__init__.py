"""Guards LangChain agents and LangGraph graphs: middleware that enforces, and a callback handler that can only stop."""

from agentsec_integrations._adapting import require

require("langchain", "langchain")
# ruff: noqa: E402

from agentsec_integrations.langchain.callbacks import GuardCallbackHandler
from agentsec_integrations.langchain.middleware import GuardMiddleware

__all__ = ["GuardCallbackHandler", "GuardMiddleware"]
