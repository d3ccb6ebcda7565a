"""Ollama's own API."""

import contextlib
import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from agentsec_core.llm.flow import Flow
from agentsec_core.llm.http import Exchange, with_retry
from agentsec_core.llm.protocol import ModelError, Reply, Request, Token, Usage
from agentsec_core.settings.models import ModelSettings


class ModelServer(NamedTuple):
    base_url: str
    timeout: float


class Ollama:
    def __init__(self, settings: ModelSettings | ModelServer) -> None:
        self._settings = settings

    def complete(self, request: Request) -> Flow[Reply]:
        # Left to itself, Ollama drops what does not fit the model's context and answers about the rest.
        body: dict[str, Any] = {"model": request.model, "stream": False, "truncate": False}
        body["options"] = {"temperature": request.temperature}
        if request.max_tokens:
            body["options"]["num_predict"] = request.max_tokens
        if request.schema:
            body["format"] = request.schema
        if request.alternatives:
            body |= {"logprobs": True, "top_logprobs": request.alternatives}
        if request.raw:
            body |= {"raw": True, "prompt": request.messages[0].content}
        else:
            body |= {"think": False, "messages": [message._asdict() for message in request.messages]}
        data = yield from self._ask("generate" if request.raw else "chat", request.model, body)
        with _reading():
            text = data["response"] if request.raw else data["message"]["content"]
            usage = Usage.of(data.get("prompt_eval_count"), data.get("eval_count"))
            return Reply(text.strip(), tuple(map(_token, data.get("logprobs") or ())), usage)

    def check(self, model: str) -> Flow[None]:
        data = yield from self._ask("tags", model)
        with _reading():
            names = [entry["name"].lower() for entry in data["models"] or ()]
        if not any(model.lower() in (name, name.rpartition(":")[0]) for name in names):
            raise _missing(model)

    def _ask(self, route: str, model: str, body: object = None) -> Flow[Any]:
        url = f"{self._settings.base_url.rstrip('/')}/api/{route}"
        status, content = yield from with_retry(Exchange(url, self._settings.timeout, body))
        if status == 404 and body:
            raise _missing(model)
        if status != 200:
            raise ModelError(f"{url} answered with status {status}")
        with _reading():
            return json.loads(content)


def _token(entry: Any) -> Token:
    others = entry.get("top_logprobs") or ()
    return Token(str(entry["token"]), tuple((str(other["token"]), float(other["logprob"])) for other in others))


def _missing(model: str) -> ModelError:
    return ModelError(f"Ollama does not have the model; run `ollama pull {model}`")


@contextlib.contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ModelError("the answer is not in Ollama's format") from None
