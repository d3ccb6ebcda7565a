"""OpenAI-style chat completions, which most providers speak."""

import json
from typing import Any

from agentsec_core.llm.hosted import Hosted, events
from agentsec_core.llm.protocol import Reply, Request, Usage
from agentsec_core.settings.review import ReviewSettings

_REFERER = {"HTTP-Referer": "https://agent-sec.invalid"}
"""The project has no site to name, and a reserved name cannot be somebody else's."""
_HEADERS = {"openrouter": {**_REFERER, "X-OpenRouter-Title": "agent-sec"}, "xai": _REFERER}


class OpenAIStyle(Hosted):
    library = "openai"

    def __init__(self, settings: ReviewSettings) -> None:
        super().__init__(settings, _HEADERS.get(settings.service.name))

    def _client(self, library: Any, **options: Any) -> Any:
        return library.OpenAI(admin_api_key="", **options)

    def _open(self, client: Any, request: Request, plain: bool, stream: bool) -> Any:
        # OpenAI's reasoning models refuse the older name, and many other services do not know the newer.
        limit = "max_completion_tokens" if self._settings.service.name == "openai" else "max_tokens"
        options: dict[str, Any] = {limit: request.max_tokens} if request.max_tokens else {}
        if stream:
            options["stream"] = True
        if not plain:
            options["temperature"] = request.temperature
            if stream:
                options["stream_options"] = {"include_usage": True}
            if request.schema:
                shape = {"name": "answer", "strict": True, "schema": request.schema}
                options["response_format"] = {"type": "json_schema", "json_schema": shape}
        return client.chat.completions.with_streaming_response.create(
            model=request.model,
            messages=[message._asdict() for message in request.messages],
            extra_body=self._extra,
            **options,
        )

    def _read(self, body: bytes, stream: bool) -> Reply:
        chunks = [json.loads(it) for it in (events(body) if stream else [body])]
        parts = [choice["delta" if stream else "message"] for chunk in chunks for choice in chunk["choices"][:1]]
        usage: Any = next((chunk["usage"] for chunk in reversed(chunks) if chunk.get("usage")), {})
        text = "".join(part.get("content") or "" for part in parts)
        return Reply(text.strip(), usage=Usage.of(usage.get("prompt_tokens"), usage.get("completion_tokens")))
