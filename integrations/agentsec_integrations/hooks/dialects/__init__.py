"""Each module here reads one family of hosts' input as an `Event`, and words a `Reply` for it."""

import importlib
import json
import os
from typing import Any, NamedTuple, Protocol, cast

from agentsec_core.errors import InputError
from agentsec_integrations.hooks.events import Event, Reply
from agentsec_integrations.hooks.hosts import Host, host_named
from agentsec_integrations.hooks.main import MAX_INPUT_BYTES
from agentsec_integrations.resident.client import Answer, Request

Json = dict[str, Any]


class Dialect(Protocol):
    def read(self, host: Host, data: Json, variables: dict[str, str]) -> Event | None:
        """None for an event that is no concern of ours."""

    def outline(self, data: Json) -> Event | None:
        """What is known of an event that `read` has refused, if a plain refusal would not do at its point."""

    def write(self, host: Host, data: Json, event: Event | None, reply: Reply) -> Json:
        """Without an event, a `deny` is about input that could not be read."""

    def example(self, host: Host, command: str, cwd: str) -> Json:
        """What the host would send before it runs a shell command."""


def dialect_of(host: Host) -> Dialect:
    return cast("Dialect", importlib.import_module(f"{__name__}.{host.dialect}"))


class Exchange(NamedTuple):
    """One run of the hook, as far as it could be read."""

    host: Host | None
    data: Json
    event: Event | None
    problem: str = ""

    @classmethod
    def of(cls, request: Request) -> "Exchange":
        arguments, variables, folder, content = request
        host, data = None, {}
        try:
            name, trace = _arguments(arguments)
            host = host_named(name)
            if len(content) > MAX_INPUT_BYTES:
                raise InputError(f"the host's input is larger than {MAX_INPUT_BYTES >> 20} MB")
            data = _object(content, "the host's input")
            if event := dialect_of(host).read(host, data, variables):
                ids = {"trace_id": variables.get("AGENT_SEC_INVOCATION_ID"), **event.ids}
                cwd = os.path.normpath(os.path.join(folder, event.cwd))
                event = event._replace(cwd=cwd, ids=ids | _object(trace, "--trace-context"))
        except InputError as error:
            return cls(host, data, dialect_of(host).outline(data) if host else None, str(error))
        return cls(host, data, event)

    def answer(self, reply: Reply) -> Answer:
        output = dialect_of(self.host).write(self.host, self.data, self.event, reply) if self.host else {}
        if output:
            return 0, json.dumps(output) + "\n", ""
        # Where the event is not known, no JSON fits it, but this status is a refusal at every point.
        return (2, "", reply.reason + "\n") if self.problem and reply.outcome == "deny" else (0, "", "")


def _arguments(arguments: list[str]) -> tuple[str, str]:
    words = [part for word in arguments for part in (word.split("=", 1) if word.startswith("--") else [word])]
    trace = "{}"
    if "--trace-context" in words[:-1]:
        at = words.index("--trace-context")
        trace, words = words[at + 1].strip() or trace, words[:at] + words[at + 2 :]
    if len(words) != 1:
        raise InputError("the hook takes one host's name, and perhaps --trace-context JSON")
    return words[0], trace


def _object(text: str | bytes, what: str) -> Json:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise InputError(f"{what} is not a JSON object")
    return data
