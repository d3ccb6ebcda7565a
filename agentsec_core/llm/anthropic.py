"""Anthropic's Messages API."""

import inspect
import json
from typing import Any

from agentsec_core.llm.hosted import Hosted, events
from agentsec_core.llm.protocol import Reply, Request, Usage


class Anthropic(Hosted):
    library = "anthropic"

    def _client(self, library: Any, **options: Any) -> Any:
        if "open_telemetry" in inspect.signature(library.Anthropic).parameters:
            options["open_telemetry"] = False  # A variable could otherwise copy each prompt into a trace.
        options["base_url"] = options["base_url"].removesuffix("/v1")  # The library adds it.
        return library.Anthropic(**options)

    def _open(self, client: Any, request: Request, plain: bool, stream: bool) -> Any:
        shape = {"output_config": {"format": {"type": "json_schema", "schema": request.schema}}}
        return client.messages.with_streaming_response.create(
            model=request.model,
            max_tokens=request.max_tokens or self._settings.max_tokens,
            system="\n".join(it.content for it in request.messages if it.role == "system"),
            messages=[it._asdict() for it in request.messages if it.role != "system"],
            stream=stream,
            extra_body=(shape if request.schema and not plain else {}) | self._extra,
        )

    def _read(self, body: bytes, stream: bool) -> Reply:
        chunks = [json.loads(it) for it in (events(body) if stream else [body])]
        blocks = [it["delta"] for it in chunks if "delta" in it] if stream else chunks[0]["content"]
        usage: dict[str, Any] = {}
        for chunk in chunks:
            usage |= chunk.get("message", chunk).get("usage") or {}
        text = "".join(block["text"] for block in blocks if block.get("type") in ("text", "text_delta"))
        return Reply(text.strip(), usage=Usage.of(usage.get("input_tokens"), usage.get("output_tokens")))
