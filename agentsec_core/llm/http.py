"""JSON over HTTP as a call in a flow. httpx is imported only when one is made."""

import contextlib
import json
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from attrs import field, frozen

from agentsec_core._threads import off_loop
from agentsec_core.llm.flow import Flow
from agentsec_core.llm.protocol import ModelError

_MAX_ANSWER_BYTES = 4 * 1024 * 1024
_RETRY_SECONDS = 0.2


class Answer(NamedTuple):
    status: int
    body: bytes


class _UnreachableError(ModelError):
    pass


@frozen
class Exchange:
    """A POST of `body`, or a GET if there is none. It follows no redirect and uses no proxy."""

    url: str
    timeout: float
    body: object = field(default=None, repr=False)

    def wait(self) -> Answer:
        import httpx

        deadline, body = time.monotonic() + self.timeout, bytearray()
        with self._errors(), httpx.Client(**self._options()) as client, client.stream(**self._request()) as response:
            for chunk in response.iter_bytes():
                append_chunk(body, chunk, deadline)
        return Answer(response.status_code, bytes(body))

    async def await_(self) -> Answer:
        client = await off_loop(self._async_client)  # Importing httpx and loading certificates both take a while.
        deadline, body = time.monotonic() + self.timeout, bytearray()
        with self._errors():
            async with client, client.stream(**self._request()) as response:
                async for chunk in response.aiter_bytes():
                    append_chunk(body, chunk, deadline)
        return Answer(response.status_code, bytes(body))

    def _async_client(self) -> Any:
        import httpx

        return httpx.AsyncClient(**self._options())

    def _options(self) -> dict[str, Any]:
        # Plain HTTP has no certificate to verify, and is spared the loading of the trusted ones.
        return {"timeout": self.timeout, "trust_env": False, "verify": not self.url.startswith("http://")}

    def _request(self) -> dict[str, Any]:
        if self.body is None:
            return {"method": "GET", "url": self.url}
        content = json.dumps(self.body).encode()  # ASCII escapes carry a lone surrogate, which UTF-8 cannot.
        return {"method": "POST", "url": self.url, "content": content, "headers": {"Content-Type": "application/json"}}

    @contextlib.contextmanager
    def _errors(self) -> Iterator[None]:
        import httpx

        try:
            yield
        except httpx.ConnectError:
            raise _UnreachableError(f"cannot connect to {self.url}; is the service running?") from None
        except (httpx.TimeoutException, TimeoutError):
            raise ModelError(f"{self.url} did not answer within {self.timeout:g} s") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise ModelError(f"the exchange with {self.url} failed ({type(error).__name__})") from None


@frozen
class Pause:
    seconds: float

    def wait(self) -> None:
        time.sleep(self.seconds)

    async def await_(self) -> None:
        import asyncio

        await asyncio.sleep(self.seconds)


def with_retry(exchange: Exchange) -> Flow[Answer]:
    """Try once more after a failed connection or a server's error."""
    with contextlib.suppress(_UnreachableError):
        answer: Answer = yield exchange
        if answer.status < 500:
            return answer
    yield Pause(_RETRY_SECONDS)
    second: Answer = yield exchange
    return second


def append_chunk(body: bytearray, chunk: bytes, deadline: float) -> None:
    body += chunk
    if time.monotonic() > deadline:
        raise TimeoutError
    if len(body) > _MAX_ANSWER_BYTES:
        raise ModelError(f"the answer is longer than {_MAX_ANSWER_BYTES} bytes")
