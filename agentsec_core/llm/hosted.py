"""What the providers that go through an official client library share. It is imported at the first call."""

import contextlib
import importlib
import importlib.util
import json
import time
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar

from agentsec_core._threads import new_lock
from agentsec_core._version import __version__
from agentsec_core.errors import ConfigError
from agentsec_core.llm.detached import Detached
from agentsec_core.llm.flow import Flow
from agentsec_core.llm.http import append_chunk
from agentsec_core.llm.protocol import ModelError, Reply, Request
from agentsec_core.settings.review import ReviewSettings, is_nearby

_KEPT_HEADERS = ("content-length", "anthropic-version", "x-stainless-raw-response")
_HINTS = {401: "check the key", 403: "check the key", 404: "check the model's name and the base URL"}


class BusyError(ModelError):
    """A failure that may pass. `seconds` is how long the service asked to be left alone."""

    def __init__(self, message: str, seconds: float = 0) -> None:
        super().__init__(message)
        self.seconds = seconds


class RefusedError(ModelError):
    """The service does not take the request in this form."""

    def __init__(self, message: str, wants_stream: bool) -> None:
        super().__init__(message)
        self.wants_stream = wants_stream


class Hosted(ABC):
    """Asks in the fullest form first, and keeps to a plainer or a streamed one if only that is answered."""

    library: ClassVar[str]

    def __init__(self, settings: ReviewSettings, headers: Mapping[str, str] | None = None) -> None:
        if importlib.util.find_spec(self.library) is None:
            raise ConfigError(
                f"review: {settings.service.name} needs the {self.library} library; "
                f"run `pip install {self.library}`, or install agent-sec with its extra [{self.library}]"
            )
        self._settings = settings
        self._url, self._key = settings.service.base_url, settings.key()
        self._headers = {"User-Agent": f"agent-sec/{__version__}", **(headers or {})}
        self._extra = json.loads(settings.extra_body)
        self._form = {"plain": False, "stream": False}
        self._lock = new_lock()
        self._made: Any = None

    def complete(self, request: Request) -> Flow[Reply]:
        form = dict(self._form)
        while True:
            try:
                reply: Reply = yield Detached(lambda: self._exchange(request, **form), self._settings.timeout)
            except TimeoutError:
                raise ModelError(f"{self._url} did not answer within {self._settings.timeout:g} s") from None
            except RefusedError as error:
                change = "stream" if error.wants_stream and not form["stream"] else "plain"
                if form[change]:
                    raise
                form[change] = True
            else:
                self._form = form
                return reply

    @abstractmethod
    def _client(self, library: Any, **options: Any) -> Any: ...

    @abstractmethod
    def _open(self, client: Any, request: Request, plain: bool, stream: bool) -> Any:
        """The library's context manager for the raw response."""

    @abstractmethod
    def _read(self, body: bytes, stream: bool) -> Reply: ...

    def _exchange(self, request: Request, plain: bool, stream: bool) -> Reply:
        library = importlib.import_module(self.library)
        client = self._connect(library)
        deadline, body = time.monotonic() + self._settings.timeout, bytearray()
        with self._errors(library), self._open(client, request, plain, stream) as response:
            for chunk in response.iter_bytes():
                append_chunk(body, chunk, deadline)
        try:
            return self._read(bytes(body), stream)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise ModelError(f"the answer of {self._url} is not in the format of the {self.library} API") from None

    def _connect(self, library: Any) -> Any:
        with self._lock:
            if self._made is None:
                # Only a tunnel to a public host may go through the user's proxy, which then sees nothing of it.
                direct = {"trust_env": False, "mounts": dict.fromkeys(["all://", "http://", "https://"])}
                http = library.DefaultHttpxClient(follow_redirects=False, **(direct if is_nearby(self._url) else {}))
                options = {"base_url": self._url, "timeout": self._settings.timeout, "max_retries": 0}
                client = self._client(library, api_key=self._key or "unused", http_client=http, **options)
                login = client.auth_headers if self._key else {}
                http.event_hooks["request"].append(_only({**self._headers, **login}))
                weakref.finalize(self, http.close)
                self._made = client
            return self._made

    @contextlib.contextmanager
    def _errors(self, library: Any) -> Iterator[None]:
        """A service's own message may quote the key or the prompt, so it is never passed on."""
        try:
            yield
        except library.APIStatusError as error:
            status = error.status_code
            message = "; ".join(filter(None, [f"{self._url} answered with status {status}", _HINTS.get(status)]))
            if status in (400, 422):
                raise RefusedError(message, "stream" in str(error).lower()) from None
            if status in (408, 409, 429) or status >= 500:
                wait = error.response.headers.get("retry-after", "")
                raise BusyError(message, int(wait) if wait.isdecimal() and len(wait) < 9 else 0) from None
            raise ModelError(message) from None
        except (ModelError, TimeoutError):
            raise
        except library.APITimeoutError:
            raise TimeoutError from None
        except library.APIConnectionError:
            raise BusyError(f"cannot connect to {self._url}") from None
        except Exception as error:  # What breaks while the body is read comes from the library's own HTTP client.
            raise BusyError(f"the exchange with {self._url} failed ({type(error).__name__})") from None


def _only(headers: Mapping[str, str]) -> Callable[[Any], None]:
    """Both libraries always add headers from variables, which may hold the login to another service."""

    def replace(request: Any) -> None:
        kept = {name: request.headers[name] for name in _KEPT_HEADERS if name in request.headers}
        request.headers.clear()
        request.headers.update({"Host": request.url.netloc.decode(), "Content-Type": "application/json"})
        request.headers.update({"Accept": "application/json", **kept, **headers})

    return replace


def events(body: bytes) -> Iterator[bytes]:
    """The data of each server-sent event."""
    return (line[5:] for line in body.splitlines() if line.startswith(b"data:") and line[5:].strip() != b"[DONE]")
