"""What a session keeps for the model, only if there is one: masked, bounded and sealed."""

import json
from typing import Any

from agentsec_core.guard.memory import Memory

REQUEST_CHARS, STEP_CHARS = 1200, 160
_MOST_REQUESTS, _MOST_STEPS, _MOST_OBJECTIONS = 2, 6, 32


class Notes:
    """A view of a session's memory."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def hear(self, speaker: str, text: str) -> None:
        """The first request is kept beside the latest, since it tends to be the task and they the details."""
        said = [it for it in self._read("said") if it != [speaker, text]] + [[speaker, text]]
        self._write("said", said[:1] + said[1:][-_MOST_REQUESTS:])
        self._write("objections", [])

    def said(self) -> list[tuple[str, str]]:
        """Each `(speaker, text)`, oldest first."""
        return [(speaker, text) for speaker, text in self._read("said")]

    def add_step(self, key: str, text: str, ran: bool) -> None:
        self._write("steps", [*(it for it in self._read("steps") if it[0] != key), [key, text, ran]][-_MOST_STEPS:])

    def steps(self) -> list[tuple[str, str, bool]]:
        """The latest different calls, oldest first, each with its key and whether it ran."""
        return [(key, text, ran) for key, text, ran in self._read("steps")]

    def object_to(self, key: str, objection: list[str]) -> None:
        """It stands until the person speaks again, or an agent could repeat a call until the model gave in."""
        others = [it for it in self._read("objections") if it[0] != key]
        self._write("objections", [*others, [key, objection]][-_MOST_OBJECTIONS:])

    def objection(self, key: str) -> list[str] | None:
        return next((objection for name, objection in self._read("objections") if name == key), None)

    def _read(self, name: str) -> Any:
        sealed = self._memory.get("state", f"review {name}")
        return json.loads(self._memory.unseal(sealed)) if sealed else []

    def _write(self, name: str, value: object) -> None:
        self._memory.put("state", {f"review {name}": self._memory.seal(json.dumps(value, ensure_ascii=False))})
